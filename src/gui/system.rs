//! The real desktop: its file dialog, clipboard, speakers, language and network.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use arboard::Clipboard;
use gomoku_app::Sound;
use gomoku_app::task::{ClipboardError, DialogKind};
use gomoku_engine::Stop;
use gomoku_host::LocalNetwork;
use gomoku_protocol::link::{Advert, NearbyTable};
use gomoku_runtime::System;
use gomoku_store::FileOrText;

use super::sound;
use crate::gui::discovery;

/// A system with no file dialog answers as if the dialog were cancelled. An answer that comes
/// sooner than this cannot be a person's, and so means that there is no dialog.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct NativeSystem {
    /// It is opened when first needed, and kept open: under X11, closing it loses what was copied.
    clipboard: Mutex<Option<Clipboard>>,
}

impl NativeSystem {
    fn with_clipboard<T>(
        &self,
        work: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>,
    ) -> Result<T, ClipboardError> {
        let mut slot = self.clipboard.lock().unwrap_or_else(PoisonError::into_inner);
        if slot.is_none() {
            *slot = Clipboard::new().ok();
        }
        let clipboard = slot.as_mut().ok_or(ClipboardError)?;
        work(clipboard).map_err(|_| ClipboardError)
    }
}

impl System for NativeSystem {
    fn pick(&self, kind: DialogKind, folder: Option<PathBuf>) -> Option<Vec<PathBuf>> {
        // The dialog has no filter: a file is known by its content, and often has the wrong
        // extension.
        let mut dialog = rfd::FileDialog::new();
        if let Some(folder) = folder {
            dialog = dialog.set_directory(folder);
        }
        let asked = Instant::now();
        let paths = match kind {
            DialogKind::File => Vec::from_iter(dialog.pick_file()),
            DialogKind::Files => dialog.pick_files().unwrap_or_default(),
            DialogKind::Folder => Vec::from_iter(dialog.pick_folder()),
            DialogKind::Save(name) => Vec::from_iter(dialog.set_file_name(name).save_file()),
        };
        let is_dialog_missing = paths.is_empty() && asked.elapsed() < QUICKEST_CANCEL;
        if is_dialog_missing { None } else { Some(paths) }
    }

    fn copy(&self, text: String) -> Result<(), ClipboardError> {
        self.with_clipboard(|clipboard| clipboard.set_text(text))
    }

    fn paste(&self) -> Result<FileOrText, ClipboardError> {
        self.with_clipboard(|clipboard| {
            // A file manager copies a file as its path.
            let files = clipboard.get().file_list().unwrap_or_default();
            if let Some(path) = files.into_iter().next() {
                return Ok(FileOrText::file(path));
            }
            match clipboard.get_text() {
                Err(arboard::Error::ContentNotAvailable) => Ok(FileOrText::Text(String::new())),
                text => text.map(FileOrText::Text),
            }
        })
    }

    fn play(&self, sound: Sound) {
        sound::play(sound);
    }

    fn locale(&self) -> String {
        sys_locale::get_locale().unwrap_or_default()
    }

    fn networks(&self) -> Vec<LocalNetwork> {
        discovery::networks()
    }

    fn advertise(&self, port: u16, advert: &Advert, stop: &Stop) {
        discovery::advertise(port, advert, stop);
    }

    fn find_tables(&self, stop: &Stop, report: &dyn Fn(Vec<NearbyTable>)) {
        discovery::browse(stop, report);
    }
}
