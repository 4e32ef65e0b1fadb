//! The real desktop: its file dialog, clipboard, speakers, language and network.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use arboard::Clipboard;
use gomoku_app::Sound;
use gomoku_app::task::Want;
use gomoku_engine::Stop;
use gomoku_host::server::Network;
use gomoku_protocol::link::Nearby;
use gomoku_runtime::System;
use gomoku_store::opened::Origin;

use super::sound;
use crate::gui::discovery;

/// A missing dialog gives the same answer as a cancelled one. Only its speed gives it away.
const TOO_SOON: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct NativeSystem {
    /// Opened when first needed, and kept: under X11, what was copied goes with it.
    clipboard: Mutex<Option<Clipboard>>,
}

impl NativeSystem {
    fn with_clipboard<T>(&self, work: impl FnOnce(&mut Clipboard) -> Option<T>) -> Option<T> {
        let mut slot = self.clipboard.lock().unwrap_or_else(PoisonError::into_inner);
        *slot = slot.take().or_else(|| Clipboard::new().ok());
        work(slot.as_mut()?)
    }
}

impl System for NativeSystem {
    fn pick(&self, want: Want, folder: Option<PathBuf>) -> Option<Vec<PathBuf>> {
        // No filter: files are told by their content, and often have the wrong extension.
        let dialog = folder.into_iter().fold(rfd::FileDialog::new(), |it, at| it.set_directory(at));
        let asked = Instant::now();
        let paths = match want {
            Want::File => Vec::from_iter(dialog.pick_file()),
            Want::Files => dialog.pick_files().unwrap_or_default(),
            Want::Folder => Vec::from_iter(dialog.pick_folder()),
            Want::Save(name) => Vec::from_iter(dialog.set_file_name(name).save_file()),
        };
        (!paths.is_empty() || asked.elapsed() >= TOO_SOON).then_some(paths)
    }

    fn copy(&self, text: String) -> Option<()> {
        self.with_clipboard(|clipboard| clipboard.set_text(text).ok())
    }

    fn paste(&self) -> Option<Origin> {
        self.with_clipboard(|clipboard| {
            // A file manager copies a file as its path.
            if let Some(path) = clipboard.get().file_list().unwrap_or_default().into_iter().next() {
                return Some(Origin::File(path, None));
            }
            match clipboard.get_text() {
                Err(arboard::Error::ContentNotAvailable) => Some(Origin::Text(String::new())),
                text => text.ok().map(Origin::Text),
            }
        })
    }

    fn play(&self, sound: Sound) {
        sound::play(sound);
    }

    fn locale(&self) -> String {
        sys_locale::get_locale().unwrap_or_default()
    }

    fn networks(&self) -> Vec<Network> {
        discovery::networks()
    }

    fn advertise(&self, port: u16, game: &str, name: &str, stop: &Stop) {
        discovery::advertise(port, game, name, stop);
    }

    fn find_tables(&self, stop: &Stop, tell: &dyn Fn(Vec<Nearby>)) {
        discovery::browse(stop, tell);
    }
}
