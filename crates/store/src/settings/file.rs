//! `settings.ron`, which several windows may share. Each writes only the settings that it changed.

use std::io;
use std::path::PathBuf;

use gomoku_record::ReadError;

use super::merge::merge;
use super::{Settings, VERSION};
use crate::error::{BadFile, FileError};
use crate::folders::Folders;
use crate::saver::Saver;
use crate::versioned::{self, Loaded};

/// Why some settings, or all, have their defaults and not their saved values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnusableSettings {
    /// The file was damaged, and has been moved to this name.
    SetAside(BadFile),
    /// The file stays where it is, so changes last only until the app quits.
    LeftAlone(BadFile),
}

/// One window's access to the file.
pub struct SettingsFile {
    path: PathBuf,
    saver: Saver,
    /// This window's settings, as it last loaded or saved them.
    current: Settings,
    /// Whether the file could not be loaded, and so must not be replaced.
    is_left_alone: bool,
}

impl SettingsFile {
    pub fn open(folders: &Folders) -> Self {
        Self {
            path: folders.config.join("settings.ron"),
            saver: Saver::open(&folders.config, folders.spares("settings")),
            current: Settings::default(),
            is_left_alone: false,
        }
    }

    pub fn current(&self) -> &Settings {
        &self.current
    }

    /// Reads the file into the [current](Self::current) settings, as far as it can be read.
    pub fn load(&mut self) -> Result<(), UnusableSettings> {
        match versioned::load(&self.path, VERSION) {
            Loaded::Read(on_disk) => {
                self.current = on_disk;
                Ok(())
            }
            Loaded::Missing => Ok(()),
            Loaded::SetAside { file, salvaged } => {
                self.current = salvaged.unwrap_or_default();
                Err(UnusableSettings::SetAside(file))
            }
            Loaded::LeftAlone(file) => {
                self.is_left_alone = true;
                Err(UnusableSettings::LeftAlone(file))
            }
        }
    }

    /// Writes what differs from the current settings, and keeps what other windows have changed.
    pub fn save(&mut self, new: &Settings) -> io::Result<()> {
        if self.is_left_alone {
            return Ok(());
        }
        // The file is read again, for what other windows have saved. A file that is still there
        // but cannot be used is never replaced.
        let merged = match versioned::load(&self.path, VERSION) {
            Loaded::Read(on_disk) => merge(on_disk, &self.current, new),
            Loaded::LeftAlone(file) if is_newer(&file) => return Ok(()),
            Loaded::LeftAlone(file) => return Err(io::Error::other(file.error)),
            Loaded::Missing | Loaded::SetAside { .. } => new.clone(),
        };
        self.saver.save(&self.path, &versioned::to_text(&merged))?;
        self.current = new.clone();
        Ok(())
    }
}

fn is_newer(file: &BadFile) -> bool {
    matches!(file.error, FileError::Content(ReadError::Newer(_)))
}
