//! The file that keeps the player's progress, which several windows may add to.

mod schema;

use std::io;
use std::path::PathBuf;

use gomoku_coach::progress::Progress;
pub(super) use schema::Stored;
use schema::{File, VERSION};

use super::saver::Saver;
use super::versioned::{self, Loaded};
use super::{BadFile, FileKind, Folders, IoError, StoreReply, lessons};

pub(super) struct ProgressFile {
    path: PathBuf,
    saver: Saver,
    lessons: PathBuf,
    pub unsaved: Option<Progress>,
    /// What was last reported.
    health: Result<(), IoError>,
    reported: Option<BadFile>,
}

impl ProgressFile {
    pub fn open(folders: &Folders) -> Self {
        Self {
            path: folders.data.join("progress.ron"),
            saver: Saver::open(&folders.data, folders.spares("progress")),
            lessons: folders.lessons(),
            unsaved: None,
            health: Ok(()),
            reported: None,
        }
    }

    /// Reads the file, and adds to it what is unsaved.
    pub fn sync(&mut self) -> Vec<StoreReply> {
        let mut reports = Vec::new();
        let blank = Stored { progress: Progress::default(), version: VERSION };
        let stored = match versioned::load::<Stored>(&self.path, VERSION) {
            Loaded::Read(stored) => Ok(stored),
            Loaded::Missing => Ok(blank),
            Loaded::SetAside(file, rest) => {
                reports.push(StoreReply::ProgressSetAside(file));
                Ok(rest.unwrap_or(blank))
            }
            Loaded::LeftAlone(file) => {
                if self.reported.replace(file.clone()).is_none_or(|known| known != file) {
                    reports.push(StoreReply::ProgressUnread(file.clone()));
                }
                Err(io::Error::other(file))
            }
        };
        let saved = stored.and_then(|Stored { mut progress, version }| {
            let before = progress.clone();
            if version < 3 {
                lessons::renumber(&mut progress.done_lessons, &self.lessons);
            }
            progress.merge(self.unsaved.clone().unwrap_or_default());
            reports.push(StoreReply::Progress(progress.clone()));
            if progress != before {
                self.saver.save(&self.path, &versioned::write(&File::from(&progress)))?;
            }
            self.unsaved = None;
            Ok(())
        });
        // With nothing to add, a file that cannot be read is no reason to try again.
        self.unsaved.take_if(|unsaved| *unsaved == Progress::default());
        let health = if self.unsaved.is_some() { saved.map_err(IoError::from) } else { Ok(()) };
        if std::mem::replace(&mut self.health, health.clone()) != health {
            reports.push(StoreReply::SaveStatus(FileKind::Progress, health));
        }
        reports
    }
}
