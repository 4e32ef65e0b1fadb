//! The file that keeps the player's progress, which several windows may add to.

mod schema;

use std::io;
use std::path::PathBuf;

use schema::{File, Stored, VERSION};

use super::versioned::{self, Loaded};
use super::{BadFile, Fault, Report, Subject, file};
use crate::coach::progress::Progress;

pub(super) struct ProgressFile {
    path: PathBuf,
    pub unsaved: Option<Progress>,
    /// What was last reported.
    health: Result<(), Fault>,
    reported: Option<BadFile>,
}

impl ProgressFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, unsaved: None, health: Ok(()), reported: None }
    }

    /// Reads the file, and adds to it what is unsaved.
    pub fn sync(&mut self) -> Vec<Report> {
        let mut reports = Vec::new();
        let stored = match versioned::load::<Stored>(&self.path, VERSION) {
            Loaded::Read(stored) => Ok(stored.0),
            Loaded::Missing => Ok(Progress::default()),
            Loaded::SetAside(file) => {
                reports.push(Report::ProgressSetAside(file));
                Ok(Progress::default())
            }
            Loaded::LeftAlone(file) => {
                if self.reported.replace(file.clone()).is_none_or(|known| known != file) {
                    reports.push(Report::ProgressUnread(file.clone()));
                }
                Err(io::Error::other(file))
            }
        };
        let saved = stored.and_then(|mut progress| {
            let before = progress.clone();
            progress.merge(self.unsaved.clone().unwrap_or_default());
            reports.push(Report::Progress(progress.clone()));
            if progress != before {
                file::write(&self.path, &versioned::write(&File::from(&progress)))?;
            }
            self.unsaved = None;
            Ok(())
        });
        // With nothing to add, a file that cannot be read is no reason to try again.
        self.unsaved.take_if(|unsaved| *unsaved == Progress::default());
        let health = if self.unsaved.is_some() { saved.map_err(Fault::from) } else { Ok(()) };
        if std::mem::replace(&mut self.health, health.clone()) != health {
            reports.push(Report::Saving(Subject::Progress, health));
        }
        reports
    }
}
