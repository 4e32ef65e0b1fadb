//! Settings and games on disk. Everything here blocks, so the app calls it from a worker thread.

#[cfg(test)]
mod coach_tests;
mod contents;
mod crash_log;
mod error;
mod file;
pub mod folder;
mod games;
pub mod lessons;
mod mirror;
mod progress;
mod reviews;
mod salvage;
mod saver;
mod settings;
pub mod sqlite_files;
#[cfg(test)]
mod tests;
pub mod user_files;
mod versioned;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub use contents::{
    FileContents, FileIssue, FileIssueKind, FileOrText, FileReader, GameSummary, ListedFile,
    LoadedGames,
};
pub use crash_log::CrashLog;
pub use error::{BadFile, FileError, IoError};
use etcetera::{AppStrategy, AppStrategyArgs};
use games::Games;
pub use games::{GameId, RECENT_GAMES, SavedGame, SavedGameList};
use gomoku_coach::progress::Progress;
use gomoku_record::Record;
use progress::ProgressFile;
pub use reviews::ReviewCache;
use settings::SettingsFile;
pub use settings::{
    Appearance, ColourChoice, EngineRole, KnownEngine, Language, OnlineSeat, PlaybackSpeed, Preset,
    Settings, UnusableSettings, WindowSize,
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

    pub fn reviews(&self) -> ReviewCache {
        ReviewCache(self.data.join("reviews"))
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
        CrashLog { path: self.data.join("crash.log") }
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
pub enum StoreRequest {
    SaveGame(GameId, Arc<Record>),
    /// Saves an online game in the file of this name, unless that has the finished game already.
    SaveOnlineGame {
        id: GameId,
        file: OsString,
        record: Arc<Record>,
    },
    /// Saves a game that is being left, if its file has vanished.
    SaveGameIfMissing(GameId, Arc<Record>),
    /// Writes all that is unsaved at once, and says what is left.
    Flush,
    /// Removes the file of a game that has no move left.
    DiscardGame(GameId),
    /// Moves a game to the trash folder.
    TrashGame(GameId),
    /// Reads the games that were changed last. The number comes back with the listing.
    ListGames {
        revision: u64,
    },
    /// Reads an older game, by its file's name.
    LoadGame(OsString),
    SaveSettings(Settings),
    /// Adds to the progress on disk, all of which comes back.
    SaveProgress(Progress),
}

#[derive(Debug)]
pub enum StoreReply {
    GamesListed {
        revision: u64,
        list: SavedGameList,
    },
    GameLoaded(Result<SavedGame, BadFile>),
    /// The last unfinished game, which is older than all that were listed.
    UnfinishedGameFound(SavedGame),
    /// The games that the disk refuses, and why.
    Flushed(Result<(), RefusedGames>),
    /// Saving has begun to fail, or works again.
    SaveStatus(FileKind, Result<(), IoError>),
    NotTrashed(IoError),
    Progress(Progress),
    /// The file was damaged, and now has this name.
    ProgressSetAside(BadFile),
    /// The file stays as it is.
    ProgressUnread(BadFile),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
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
    games_health: Result<(), IoError>,
    settings_health: Result<(), IoError>,
}

/// The games that the disk refuses, and why.
#[derive(Debug)]
pub struct RefusedGames {
    pub games: Vec<Arc<Record>>,
    pub error: IoError,
}

/// What [`Store::open`] finds.
pub struct OpenedStore {
    pub store: Store,
    pub settings: Settings,
    pub unusable_settings: Option<UnusableSettings>,
}

impl Store {
    pub fn open(folders: Folders) -> OpenedStore {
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
        OpenedStore { store, settings, unusable_settings: unusable }
    }

    /// What is to be saved is written with the next [`flush`](Self::flush).
    pub fn handle(&mut self, request: StoreRequest) -> Option<StoreReply> {
        match request {
            StoreRequest::SaveGameIfMissing(id, _) if !self.games.has_vanished(id) => {}
            StoreRequest::Flush => self.must_settle = true,
            StoreRequest::SaveGame(id, record) | StoreRequest::SaveGameIfMissing(id, record) => {
                let (file, changed) = (self.games.file_name(id), SystemTime::now());
                self.unsaved_games.insert(id, SavedGame { id, file, record, changed });
            }
            StoreRequest::SaveOnlineGame { id, file: name, record } => {
                let record = self.games.adopt(id, &name, record)?;
                return self.handle(StoreRequest::SaveGame(id, record));
            }
            StoreRequest::SaveSettings(settings) => self.unsaved_settings = Some(settings),
            StoreRequest::SaveProgress(progress) => {
                self.progress.unsaved.get_or_insert_default().merge(progress)
            }
            StoreRequest::DiscardGame(id) => {
                self.unsaved_games.remove(&id);
                let _turn = file::lock(&self.folders.data);
                self.games.discard(id);
            }
            StoreRequest::TrashGame(id) => {
                let _turn = file::lock(&self.folders.data);
                if let Err(error) = self.games.delete(id) {
                    return Some(StoreReply::NotTrashed(error.into()));
                }
                self.unsaved_games.remove(&id);
            }
            StoreRequest::LoadGame(name) => {
                return Some(StoreReply::GameLoaded(self.games.fetch(&name)));
            }
            StoreRequest::ListGames { revision: number } => {
                let mut listing = self.games.list();
                listing.games.retain(|game| !self.unsaved_games.contains_key(&game.id));
                listing.games.extend(self.unsaved_games.values().cloned());
                return Some(StoreReply::GamesListed { revision: number, list: listing });
            }
        }
        None
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved_games.is_empty()
            || self.unsaved_settings.is_some()
            || self.progress.unsaved.is_some()
    }

    /// Whether [`flush`](Self::flush) has more to do at once, even with no new request.
    pub fn is_searching(&self) -> bool {
        self.games.is_searching()
    }

    /// Writes what is unsaved, and reports any change in whether that works.
    pub fn flush(&mut self) -> Vec<StoreReply> {
        let _turn = self.has_unsaved().then(|| file::lock(&self.folders.data));
        let mut games = Ok(());
        self.unsaved_games.retain(|&id, game| {
            let saved = self.games.save(id, &game.record);
            saved.map_err(|error| games = Err(error.into())).is_err()
        });
        let settings = self.unsaved_settings.as_ref().map_or(Ok(()), |new| self.settings.save(new));
        if settings.is_ok() {
            self.unsaved_settings = None;
        }

        let news = |subject, known: &mut Result<(), IoError>, now: Result<(), IoError>| {
            (std::mem::replace(known, now.clone()) != now)
                .then_some(StoreReply::SaveStatus(subject, now))
        };
        let settings =
            news(FileKind::Settings, &mut self.settings_health, settings.map_err(IoError::from));
        let settled = std::mem::take(&mut self.must_settle).then(|| {
            let unsaved = self.unsaved_games.values().map(|game| game.record.clone());
            StoreReply::Flushed(
                games
                    .clone()
                    .map_err(|fault| RefusedGames { games: unsaved.collect(), error: fault }),
            )
        });
        let games = news(FileKind::Games, &mut self.games_health, games);
        let progress = self.progress.unsaved.is_some().then(|| self.progress.sync());
        let older = self.games.search_older().map(StoreReply::UnfinishedGameFound);
        let reports = settings.into_iter().chain(games).chain(progress.into_iter().flatten());
        reports.chain(older).chain(settled).collect()
    }
}
