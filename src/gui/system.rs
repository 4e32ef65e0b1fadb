//! The system's file dialog and clipboard. Both can block, so they are used off the UI thread.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::app::picker::{self, Want};
use crate::app::{Event, Favour, Notice, Post, files};
use crate::record::{self, Record, Target};

/// A missing dialog gives the same answer as a cancelled one. Only its speed gives it away.
const TOO_SOON: Duration = Duration::from_millis(700);

pub struct System {
    post: Post,
    clipboard: Arc<Mutex<Clipboard>>,
}

#[derive(Default)]
struct Clipboard {
    /// Opened when first needed, and kept: under X11, what was copied goes with it.
    system: Option<arboard::Clipboard>,
    /// For a window that is on no screen.
    own: String,
}

impl System {
    pub fn new(post: Post) -> Self {
        Self { post, clipboard: Arc::default() }
    }

    /// A window that is not `on_screen` leaves the system alone.
    pub fn ask(&self, favour: Favour, on_screen: bool) {
        let (post, clipboard) = (self.post.clone(), self.clipboard.clone());
        thread::spawn(move || {
            let clipboard = || clipboard.lock().unwrap_or_else(PoisonError::into_inner);
            let event = match favour {
                Favour::Dialog(..) if !on_screen => Some(Event::Picker(picker::Event::Browse)),
                Favour::Dialog(want, folder) => Some(Event::Picker(dialog(want, folder))),
                Favour::Copy(records, target) => clipboard().copy(&records, target, on_screen),
                Favour::Paste => clipboard().paste(on_screen).map(Event::Files),
            };
            post(event.unwrap_or(Event::Notify(Notice::NoClipboard)));
        });
    }
}

impl Clipboard {
    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.system = self.system.take().or_else(|| arboard::Clipboard::new().ok());
        self.system.as_mut()
    }

    fn copy(&mut self, records: &[Arc<Record>], target: Target, on_screen: bool) -> Option<Event> {
        let text = String::from_utf8(record::export_all(records, target).ok()?).ok()?;
        if on_screen {
            self.open()?.set_text(text).ok()?
        } else {
            self.own = text
        }
        Some(Event::Copied(target))
    }

    fn paste(&mut self, on_screen: bool) -> Option<files::Event> {
        if !on_screen {
            return Some(files::Event::Pasted(self.own.clone()));
        }
        let system = self.open()?;
        // A file manager copies a file as its path.
        if let Some(path) = system.get().file_list().unwrap_or_default().into_iter().next() {
            return Some(files::Event::Open(path));
        }
        match system.get_text() {
            Err(arboard::Error::ContentNotAvailable) => Some(String::new()),
            text => text.ok(),
        }
        .map(files::Event::Pasted)
    }
}

fn dialog(want: Want, folder: Option<PathBuf>) -> picker::Event {
    // No filter: files are told by their content, and often have the wrong extension.
    let mut dialog = rfd::FileDialog::new();
    if let Some(folder) = folder {
        dialog = dialog.set_directory(folder);
    }
    let asked = Instant::now();
    let paths = match want {
        Want::File => Vec::from_iter(dialog.pick_file()),
        Want::Files => dialog.pick_files().unwrap_or_default(),
        Want::Folder => Vec::from_iter(dialog.pick_folder()),
        Want::Save(name) => Vec::from_iter(dialog.set_file_name(name).save_file()),
    };
    if paths.is_empty() && asked.elapsed() < TOO_SOON {
        picker::Event::Browse
    } else {
        picker::Event::Picked(paths)
    }
}
