//! Settings and games on disk. Everything here blocks, so the app calls it from a worker thread.

#[cfg(test)]
mod coach_tests;
mod crash_log;
mod file;
pub mod folder;
mod games;
pub mod lessons;
mod mirror;
pub mod opened;
pub mod outside;
mod problem;
mod progress;
mod reviews;
mod salvage;
mod saver;
mod settings;
pub mod sqlite_files;
#[cfg(test)]
mod tests;
mod versioned;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub use crash_log::CrashLog;
use etcetera::{AppStrategy, AppStrategyArgs};
use games::Games;
pub use games::{GameId, Listing, RECENT, SavedGame};
use gomoku_coach::progress::Progress;
use gomoku_record::Record;
pub use problem::{BadFile, Fault, Problem};
use progress::ProgressFile;
pub use reviews::Reviews;
use settings::SettingsFile;
pub use settings::{
    Appearance, KnownEngine, Language, OnlineSeat, Pace, Preset, Role, Settings, Side,
    UnusableSettings, WindowSize,
};

#[derive(Clone, Debug)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// The folder in `GOMOKU_HOME`, or else the platform's own. A user with no home has none.
    pub fn locate() -> Option<Self> {
        if let Some(home) = std::env::var_os("GOMOKU_HOME").filter(|home| !home.is_empty()) {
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

    pub fn under(home: &Path) -> Self {
        Self { config: home.into(), data: home.into() }
    }

    pub fn reviews(&self) -> Reviews {
        Reviews(self.data.join("reviews"))
    }

    /// Where a teacher's lessons go.
    pub fn lessons(&self) -> PathBuf {
        self.data.join("lessons")
    }

    pub fn games(&self) -> PathBuf {
        self.data.join("games")
    }

    /// Where a [`Saver`](saver::Saver) keeps the last versions of this kind of file.
    fn spares(&self, kind: &str) -> PathBuf {
        self.data.join("spares").join(kind)
    }

    pub fn crash_log(&self) -> CrashLog {
        CrashLog(self.data.join("crash.log"))
    }

    /// The games that the app hosts.
    pub fn hosted(&self) -> PathBuf {
        self.data.join("hosted.db")
    }

    pub fn server(&self) -> PathBuf {
        self.data.join("server")
    }

    pub fn books(&self) -> PathBuf {
        self.data.join("books.db")
    }

    pub fn library(&self) -> PathBuf {
        self.data.join("library.db")
    }
}

#[derive(Clone, Debug)]
pub enum Request {
    Save(GameId, Arc<Record>),
    /// Saves an online game in the file of this name, unless that has the finished game already.
    SaveOnline(GameId, OsString, Arc<Record>),
    /// Saves a game that is being left, if its file has vanished.
    Keep(GameId, Arc<Record>),
    /// Writes all that is unsaved at once, and says what is left.
    Settle,
    /// Removes the file of a game that has no move left.
    Discard(GameId),
    /// Moves a game to the trash folder.
    Delete(GameId),
    /// Reads the games that were changed last. The number comes back with the listing.
    List(u64),
    /// Reads an older game, by its file's name.
    Fetch(OsString),
    SaveSettings(Settings),
    /// Adds to the progress on disk, all of which comes back.
    Achieve(Progress),
}

#[derive(Debug)]
pub enum Report {
    Listed(u64, Listing),
    Fetched(Result<SavedGame, BadFile>),
    /// The last unfinished game, which is older than all that were listed.
    Unfinished(SavedGame),
    /// The games that the disk refuses, and why.
    Settled(Result<(), (Vec<Arc<Record>>, Fault)>),
    /// Saving has begun to fail, or works again.
    Saving(Subject, Result<(), Fault>),
    NotDeleted(Fault),
    Progress(Progress),
    /// The file was damaged, and now has this name.
    ProgressSetAside(BadFile),
    /// The file stays as it is.
    ProgressUnread(BadFile),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Games,
    Settings,
    Progress,
}

/// Carries out requests, and holds on to whatever the disk refuses until it is accepted.
pub struct Store {
    folders: Folders,
    games: Games,
    settings: SettingsFile,
    progress: ProgressFile,
    unsaved_games: BTreeMap<GameId, SavedGame>,
    unsaved_settings: Option<Settings>,
    must_settle: bool,
    /// What was last reported.
    games_health: Result<(), Fault>,
    settings_health: Result<(), Fault>,
}

impl Store {
    pub fn open(folders: Folders) -> (Self, Settings, Option<UnusableSettings>) {
        let (file, settings, unusable) = SettingsFile::load(&folders);
        let store = Self {
            games: Games::open(&folders),
            progress: ProgressFile::open(&folders),
            folders,
            settings: file,
            unsaved_games: BTreeMap::new(),
            unsaved_settings: None,
            must_settle: false,
            games_health: Ok(()),
            settings_health: Ok(()),
        };
        (store, settings, unusable)
    }

    /// What is to be saved is written with the next [`flush`](Self::flush).
    pub fn accept(&mut self, request: Request) -> Option<Report> {
        match request {
            Request::Keep(id, _) if !self.games.has_vanished(id) => {}
            Request::Settle => self.must_settle = true,
            Request::Save(id, record) | Request::Keep(id, record) => {
                let (file, changed) = (self.games.file_name(id), SystemTime::now());
                self.unsaved_games.insert(id, SavedGame { id, file, record, changed });
            }
            Request::SaveOnline(id, name, record) => {
                let record = self.games.adopt(id, &name, record)?;
                return self.accept(Request::Save(id, record));
            }
            Request::SaveSettings(settings) => self.unsaved_settings = Some(settings),
            Request::Achieve(progress) => {
                self.progress.unsaved.get_or_insert_default().merge(progress)
            }
            Request::Discard(id) => {
                self.unsaved_games.remove(&id);
                let _turn = file::lock(&self.folders.data);
                self.games.discard(id);
            }
            Request::Delete(id) => {
                let _turn = file::lock(&self.folders.data);
                if let Err(error) = self.games.delete(id) {
                    return Some(Report::NotDeleted(error.into()));
                }
                self.unsaved_games.remove(&id);
            }
            Request::Fetch(name) => return Some(Report::Fetched(self.games.fetch(&name))),
            Request::List(number) => {
                let mut listing = self.games.list();
                listing.games.retain(|game| !self.unsaved_games.contains_key(&game.id));
                listing.games.extend(self.unsaved_games.values().cloned());
                return Some(Report::Listed(number, listing));
            }
        }
        None
    }

    pub fn is_behind(&self) -> bool {
        !self.unsaved_games.is_empty()
            || self.unsaved_settings.is_some()
            || self.progress.unsaved.is_some()
    }

    /// Whether [`flush`](Self::flush) has more to do at once, even with no new request.
    pub fn is_busy(&self) -> bool {
        self.games.is_searching()
    }

    /// Writes what is unsaved, and reports any change in whether that works.
    pub fn flush(&mut self) -> Vec<Report> {
        let _turn = self.is_behind().then(|| file::lock(&self.folders.data));
        let mut games = Ok(());
        self.unsaved_games.retain(|&id, game| {
            let saved = self.games.save(id, &game.record);
            saved.map_err(|error| games = Err(error.into())).is_err()
        });
        let settings = self.unsaved_settings.as_ref().map_or(Ok(()), |new| self.settings.save(new));
        if settings.is_ok() {
            self.unsaved_settings = None;
        }

        let news = |subject, known: &mut Result<(), Fault>, now: Result<(), Fault>| {
            (std::mem::replace(known, now.clone()) != now).then_some(Report::Saving(subject, now))
        };
        let settings =
            news(Subject::Settings, &mut self.settings_health, settings.map_err(Fault::from));
        let settled = std::mem::take(&mut self.must_settle).then(|| {
            let unsaved = self.unsaved_games.values().map(|game| game.record.clone());
            Report::Settled(games.clone().map_err(|fault| (unsaved.collect(), fault)))
        });
        let games = news(Subject::Games, &mut self.games_health, games);
        let progress = self.progress.unsaved.is_some().then(|| self.progress.sync());
        let older = self.games.search_older().map(Report::Unfinished);
        let reports = settings.into_iter().chain(games).chain(progress.into_iter().flatten());
        reports.chain(older).chain(settled).collect()
    }
}
