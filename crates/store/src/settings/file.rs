//! `settings.ron`, which several windows may share.

use std::io;
use std::path::PathBuf;

use gomoku_record::ReadError;

use super::{Settings, VERSION};
use crate::saver::Saver;
use crate::versioned::{self, Loaded};
use crate::{BadFile, FileError, Folders};

/// Why some defaults apply, or all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnusableSettings {
    /// The file was damaged, and now has this name.
    SetAside(BadFile),
    /// The file stays where it is, so changes last only until the app quits.
    LeftAlone(BadFile),
}

pub struct SettingsFile {
    /// `None` where the file must not be replaced.
    path: Option<PathBuf>,
    saver: Saver,
    /// This window's settings, as it last loaded or saved them.
    seen: Settings,
}

impl SettingsFile {
    pub fn load(folders: &Folders) -> (Self, Settings, Option<UnusableSettings>) {
        let saver = Saver::open(&folders.config, folders.spares("settings"));
        let path = folders.config.join("settings.ron");
        let mut seen = Settings::default();
        let (path, unusable) = match versioned::load(&path, VERSION) {
            Loaded::Read(saved) => {
                seen = saved;
                (Some(path), None)
            }
            Loaded::Missing => (Some(path), None),
            Loaded::SetAside(file, rest) => {
                seen = rest.unwrap_or_default();
                (Some(path), Some(UnusableSettings::SetAside(file)))
            }
            Loaded::LeftAlone(file) => (None, Some(UnusableSettings::LeftAlone(file))),
        };
        (Self { path, saver, seen: seen.clone() }, seen, unusable)
    }

    /// Writes only what this window has changed, as another may have changed the rest.
    pub fn save(&mut self, settings: &Settings) -> io::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let merged = match versioned::load::<Settings>(path, VERSION) {
            Loaded::Read(saved) => {
                // A token that is lost takes its seats with it, so each window's are kept.
                let mut online_hosts = saved.online_hosts.clone();
                let is_new = |host: &&_| !saved.online_hosts.contains(host);
                online_hosts.extend(settings.online_hosts.iter().filter(is_new).cloned());
                Settings { online_hosts, ..saved.changed_as(&self.seen, settings) }
            }
            Loaded::LeftAlone(BadFile {
                error: FileError::Content(ReadError::Newer(_)), ..
            }) => {
                return Ok(());
            }
            _ => settings.clone(),
        };
        self.saver.save(path, &versioned::write(&merged))?;
        self.seen = settings.clone();
        Ok(())
    }
}
