//! Where each of the app's files is kept.

use std::path::{Path, PathBuf};

use etcetera::{AppStrategy, AppStrategyArgs};

use crate::crash_log::CrashLog;
use crate::reviews::ReviewCache;

/// The app's two folders: one for the settings, and one for everything else.
#[derive(Clone, Debug)]
pub struct Folders {
    pub(crate) config: PathBuf,
    pub(crate) data: PathBuf,
}

impl Folders {
    /// Returns the folder that `GOMOKU_HOME` names, or else the platform's usual folders. A user
    /// with no home folder has neither.
    pub fn locate() -> Option<Self> {
        if let Some(home) = std::env::var_os("GOMOKU_HOME")
            && !home.is_empty()
        {
            return Some(Self::under(Path::new(&home)));
        }
        let names = AppStrategyArgs {
            top_level_domain: String::new(),
            author: String::new(),
            app_name: "Gomoku".into(),
        };
        let platform = etcetera::app_strategy::choose_native_strategy(names).ok()?;
        Some(Self { config: platform.config_dir(), data: platform.data_dir() })
    }

    /// Keeps everything in the one folder `home`.
    pub fn under(home: &Path) -> Self {
        Self { config: home.into(), data: home.into() }
    }

    /// The folder of the player's saved games.
    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    /// The folder into which a teacher's lessons are put.
    pub fn lessons(&self) -> PathBuf {
        self.data.join("lessons")
    }

    /// The folder in which `gomoku-server` keeps its games, unless it is given another.
    pub fn server(&self) -> PathBuf {
        self.data.join("server")
    }

    /// The database of the online games that the app itself hosts.
    pub fn hosted(&self) -> PathBuf {
        self.data.join("hosted.db")
    }

    /// The database of opening books.
    pub fn books(&self) -> PathBuf {
        self.data.join("books.db")
    }

    /// The database of imported games.
    pub fn library(&self) -> PathBuf {
        self.data.join("library.db")
    }

    /// The reviews that have been finished.
    pub fn reviews(&self) -> ReviewCache {
        ReviewCache { folder: self.data.join("reviews") }
    }

    /// The log in which panics are written down.
    pub fn crash_log(&self) -> CrashLog {
        CrashLog { path: self.data.join("crash.log") }
    }

    /// The folder to which deleted games are moved.
    pub(crate) fn trash(&self) -> PathBuf {
        self.data.join("trash")
    }

    /// The folder in which a [`Saver`](crate::saver::Saver) keeps the last versions of one kind of
    /// file.
    pub(crate) fn spares(&self, kind: &str) -> PathBuf {
        self.data.join("spares").join(kind)
    }
}
