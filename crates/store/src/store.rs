//! Carries out the app's requests, and holds on to whatever the disk refuses until it is accepted.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use gomoku_record::Record;

use crate::error::IoError;
use crate::file::FolderLock;
use crate::folders::Folders;
use crate::games::{GameFolder, GameId, SavedGame, SavedGameList};
use crate::health::SaveHealth;
use crate::progress::ProgressFile;
use crate::request::{FileKind, RefusedGames, StoreReply, StoreRequest};
use crate::settings::{Settings, SettingsFile, UnusableSettings};

/// One window's access to the games, the settings and the progress.
///
/// Pass it every request that is waiting with [`handle`](Self::handle), and then call
/// [`flush`](Self::flush). A game that changed several times meanwhile is thus written once.
pub struct Store {
    folders: Folders,
    games: GameFolder,
    settings: SettingsFile,
    progress: ProgressFile,
    // These two wait for the next flush, and stay for as long as the disk refuses them.
    unsaved_games: BTreeMap<GameId, SavedGame>,
    unsaved_settings: Option<Settings>,
    // These two remember whether saving has failed, so that the app is told only of a change.
    games_health: SaveHealth,
    settings_health: SaveHealth,
    /// Whether the app waits for [`StoreReply::Flushed`].
    owes_flush_reply: bool,
}

/// A new store, and the settings that it found.
pub struct OpenedStore {
    /// The store itself.
    pub store: Store,
    /// The saved settings, with the default for each that is missing.
    pub settings: Settings,
    /// What was wrong with the settings' file, if anything.
    pub unusable_settings: Option<UnusableSettings>,
}

impl Store {
    /// Mends any file that a power cut has torn, and reads the settings.
    pub fn open(folders: Folders) -> OpenedStore {
        let mut settings_file = SettingsFile::open(&folders);
        let unusable_settings = settings_file.load().err();
        let settings = settings_file.current().clone();
        let store = Self {
            games: GameFolder::open(&folders),
            settings: settings_file,
            progress: ProgressFile::open(&folders),
            folders,
            unsaved_games: BTreeMap::new(),
            unsaved_settings: None,
            games_health: SaveHealth::new(FileKind::Games),
            settings_health: SaveHealth::new(FileKind::Settings),
            owes_flush_reply: false,
        };
        OpenedStore { store, settings, unusable_settings }
    }

    /// Carries out a request to read or to remove at once, and returns its reply if it has one.
    /// What is to be saved waits for the next [`flush`](Self::flush).
    pub fn handle(&mut self, request: StoreRequest) -> Option<StoreReply> {
        match request {
            StoreRequest::SaveGame(id, record) => self.queue_game(id, record),
            StoreRequest::SaveOnlineGame { id, file, record } => {
                if let Some(record) = self.games.attach_online_game(id, &file, record) {
                    self.queue_game(id, record);
                }
            }
            StoreRequest::SaveGameIfMissing(id, record) => {
                if self.games.has_vanished(id) {
                    self.queue_game(id, record);
                }
            }
            StoreRequest::SaveSettings(settings) => self.unsaved_settings = Some(settings),
            StoreRequest::SaveProgress(progress) => self.progress.queue(progress),
            StoreRequest::Flush => self.owes_flush_reply = true,
            StoreRequest::DiscardGame(id) => self.discard_game(id),
            StoreRequest::TrashGame(id) => {
                if let Err(error) = self.trash_game(id) {
                    return Some(StoreReply::NotTrashed(error));
                }
            }
            StoreRequest::LoadGame(name) => {
                return Some(StoreReply::GameLoaded(self.games.load(&name)));
            }
            StoreRequest::ListGames { revision } => {
                return Some(StoreReply::GamesListed { revision, list: self.list_games() });
            }
        }
        None
    }

    /// Writes what is unsaved, and reports any change in whether that works. It also goes a little
    /// further in the search for an unfinished game.
    pub fn flush(&mut self) -> Vec<StoreReply> {
        let _lock = if self.has_unsaved() { Some(self.lock()) } else { None };
        let games_saved = self.save_games();
        let settings_saved = self.save_settings();

        let mut replies = Vec::new();
        self.settings_health.report(settings_saved, &mut replies);
        self.games_health.report(games_saved.clone(), &mut replies);
        if self.progress.has_unsaved() {
            self.progress.sync(&mut replies);
        }
        if let Some(game) = self.games.search_older() {
            replies.push(StoreReply::UnfinishedGameFound(game));
        }
        if self.owes_flush_reply {
            self.owes_flush_reply = false;
            let outcome = games_saved.map_err(|error| self.refused_games(error));
            replies.push(StoreReply::Flushed(outcome));
        }
        replies
    }

    /// Whether anything waits to be written. After a flush, this means that the disk refused it,
    /// and that it is worth flushing again later.
    pub fn has_unsaved(&self) -> bool {
        !self.unsaved_games.is_empty()
            || self.unsaved_settings.is_some()
            || self.progress.has_unsaved()
    }

    /// Whether older files are still being searched for an unfinished game. If so,
    /// [`flush`](Self::flush) has more to do at once, even with no new request.
    pub fn is_searching(&self) -> bool {
        self.games.is_searching()
    }

    /// Keeps other windows from writing until the lock is dropped.
    fn lock(&self) -> FolderLock {
        FolderLock::acquire(&self.folders.data)
    }

    /// Holds a game for the next flush, in place of any earlier state of it.
    fn queue_game(&mut self, id: GameId, record: Arc<Record>) {
        let file = self.games.file_name(id);
        self.unsaved_games.insert(id, SavedGame { id, file, record, changed: SystemTime::now() });
    }

    fn discard_game(&mut self, id: GameId) {
        let _lock = self.lock();
        self.games.discard(id);
        self.unsaved_games.remove(&id);
    }

    fn trash_game(&mut self, id: GameId) -> Result<(), IoError> {
        let _lock = self.lock();
        self.games.trash(id)?;
        self.unsaved_games.remove(&id);
        Ok(())
    }

    /// Lists the recent files, with each unsaved game in the place of its file.
    fn list_games(&mut self) -> SavedGameList {
        let mut list = self.games.list();
        list.games.retain(|game| !self.unsaved_games.contains_key(&game.id));
        list.games.extend(self.unsaved_games.values().cloned());
        list
    }

    /// Tries every unsaved game, and returns the last error.
    fn save_games(&mut self) -> Result<(), IoError> {
        let mut outcome = Ok(());
        for game in self.unsaved_games.clone().into_values() {
            match self.games.save(game.id, &game.record) {
                Ok(()) => {
                    self.unsaved_games.remove(&game.id);
                }
                Err(error) => outcome = Err(error.into()),
            }
        }
        outcome
    }

    fn save_settings(&mut self) -> Result<(), IoError> {
        if let Some(settings) = &self.unsaved_settings {
            self.settings.save(settings)?;
            self.unsaved_settings = None;
        }
        Ok(())
    }

    fn refused_games(&self, error: IoError) -> RefusedGames {
        let games = self.unsaved_games.values().map(|game| game.record.clone()).collect();
        RefusedGames { games, error }
    }
}
