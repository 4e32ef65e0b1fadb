//! `progress.ron`, which keeps what the player has learnt and achieved.
//!
//! Progress only ever grows. So a window merges its own with what is in the file, and several
//! windows never undo each other's.

mod schema;

use std::io;
use std::path::PathBuf;

use gomoku_coach::progress::Progress;
pub(crate) use schema::StoredProgress;
use schema::{ProgressSchema, VERSION};

use crate::error::{BadFile, IoError};
use crate::folders::Folders;
use crate::health::SaveHealth;
use crate::lessons;
use crate::request::{FileKind, StoreReply};
use crate::saver::Saver;
use crate::versioned::{self, Loaded};

/// From this version on, the id of a teacher's lesson has the number in its file's name.
const FIRST_VERSION_WITH_NUMBERED_IDS: u32 = 3;

pub struct ProgressFile {
    path: PathBuf,
    saver: Saver,
    lessons_folder: PathBuf,
    /// What waits to be added to the file. Empty progress asks only that the file be read.
    unsaved: Option<Progress>,
    health: SaveHealth,
    /// Why the file could not be read, as the user was last told.
    reported_unreadable: Option<BadFile>,
}

impl ProgressFile {
    pub fn open(folders: &Folders) -> Self {
        Self {
            path: folders.data.join("progress.ron"),
            saver: Saver::open(&folders.data, folders.spares("progress")),
            lessons_folder: folders.lessons(),
            unsaved: None,
            health: SaveHealth::new(FileKind::Progress),
            reported_unreadable: None,
        }
    }

    /// Keeps `progress` for the next [`sync`](Self::sync).
    pub fn queue(&mut self, progress: Progress) {
        self.unsaved.get_or_insert_default().merge(progress);
    }

    pub fn has_unsaved(&self) -> bool {
        self.unsaved.is_some()
    }

    /// Reads the file, adds what is unsaved, and replies with the merged progress.
    pub fn sync(&mut self, replies: &mut Vec<StoreReply>) {
        let outcome = self.merge_into_file(replies);
        // With nothing to add, a file that cannot be read is no reason to try again.
        let had_nothing_to_add = self.unsaved == Some(Progress::default());
        if outcome.is_ok() || had_nothing_to_add {
            self.unsaved = None;
            self.health.report(Ok(()), replies);
        } else {
            self.health.report(outcome.map_err(IoError::from), replies);
        }
    }

    fn merge_into_file(&mut self, replies: &mut Vec<StoreReply>) -> io::Result<()> {
        let stored = self.load(replies).map_err(io::Error::other)?;
        let mut progress = stored.progress.clone();
        if stored.version < FIRST_VERSION_WITH_NUMBERED_IDS {
            lessons::upgrade_ids(&mut progress.done_lessons, &self.lessons_folder);
        }
        progress.merge(self.unsaved.clone().unwrap_or_default());
        replies.push(StoreReply::Progress(progress.clone()));
        if progress == stored.progress {
            return Ok(());
        }
        self.saver.save(&self.path, &versioned::to_text(&ProgressSchema::from(&progress)))
    }

    /// Reads the file. An error means that it must not be replaced.
    fn load(&mut self, replies: &mut Vec<StoreReply>) -> Result<StoredProgress, BadFile> {
        let blank = StoredProgress { progress: Progress::default(), version: VERSION };
        match versioned::load(&self.path, VERSION) {
            Loaded::Read(stored) => Ok(stored),
            Loaded::Missing => Ok(blank),
            Loaded::SetAside { file, salvaged } => {
                replies.push(StoreReply::ProgressSetAside(file));
                Ok(salvaged.unwrap_or(blank))
            }
            Loaded::LeftAlone(file) => {
                if self.reported_unreadable.as_ref() != Some(&file) {
                    self.reported_unreadable = Some(file.clone());
                    replies.push(StoreReply::ProgressUnread(file.clone()));
                }
                Err(file)
            }
        }
    }
}
