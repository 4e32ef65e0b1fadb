//! The system's file dialog. It blocks, so it runs off the UI thread.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use crate::app::picker::{self, Want};
use crate::app::{Event, Favour, Post};

/// A missing dialog answers just as a cancelled one does, only sooner than a person could.
const TOO_SOON: Duration = Duration::from_millis(700);

pub struct System {
    post: Post,
}

impl System {
    pub fn new(post: Post) -> Self {
        Self { post }
    }

    /// A window that is not `on_screen` leaves the system alone.
    pub fn ask(&self, favour: Favour, on_screen: bool) {
        let post = self.post.clone();
        match favour {
            Favour::Dialog(..) if !on_screen => post(Event::Picker(picker::Event::Browse)),
            Favour::Dialog(want, folder) => {
                thread::spawn(move || post(Event::Picker(dialog(want, folder))));
            }
        }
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
