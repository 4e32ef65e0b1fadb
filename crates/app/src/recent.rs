//! The recent saved games as this window knows them, so that no screen waits for the disk.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::time::SystemTime;

use gomoku_record::Record;
use gomoku_store::{GameId, RECENT_GAMES, SavedGame, StoreRequest};

#[derive(Default)]
pub struct RecentGames {
    /// The newest first.
    pub games: Vec<SavedGame>,
    /// Counts this window's changes. A listing asked for before the last of them is out of date.
    pub revision: u64,
}

impl RecentGames {
    /// The game to continue: of the unfinished ones that a person plays, the last to be touched.
    pub fn unfinished(&self) -> Option<&SavedGame> {
        let open = self.games.iter().filter(|game| game.record.is_unfinished());
        open.min_by_key(|game| Reverse(game.changed))
    }

    pub(super) fn get(&self, id: GameId) -> Option<&Record> {
        self.games.iter().find(|game| game.id == id).map(|game| &*game.record)
    }

    pub fn id_of(&self, file: &OsStr) -> Option<GameId> {
        self.games.iter().find(|game| game.file.as_deref() == Some(file)).map(|game| game.id)
    }

    /// Takes in an older game. What this window already has of it is at least as new.
    pub(super) fn add(&mut self, game: SavedGame) {
        if self.get(game.id).is_none() {
            self.games.push(game);
            self.sort();
        }
    }

    pub(super) fn replace(&mut self, games: Vec<SavedGame>) {
        self.games = games;
        self.sort();
    }

    /// Does here what `request` will do on disk.
    pub(super) fn anticipate(&mut self, request: &StoreRequest, now: SystemTime) {
        let (id, record) = match request {
            StoreRequest::SaveGame(id, record)
            | StoreRequest::SaveOnlineGame { id, record, .. } => (*id, Some(record.clone())),
            StoreRequest::DiscardGame(id) | StoreRequest::TrashGame(id) => (*id, None),
            StoreRequest::SaveGameIfMissing(..)
            | StoreRequest::Flush
            | StoreRequest::ListGames { .. }
            | StoreRequest::LoadGame(_)
            | StoreRequest::SaveSettings(_)
            | StoreRequest::SaveProgress(_) => return,
        };
        self.revision += 1;
        let old = self.games.extract_if(.., |game| game.id == id).last();
        let file = match request {
            StoreRequest::SaveOnlineGame { file: name, .. } => Some(name.clone()),
            _ => old.and_then(|old| old.file),
        };
        self.games.extend(record.map(|record| SavedGame { id, file, record, changed: now }));
        // Game after game may be played with no listing in between. The library has the older ones.
        if self.games.len() > 2 * RECENT_GAMES {
            self.games.sort_by_key(|game| Reverse(game.changed));
            self.games.truncate(RECENT_GAMES);
        }
        self.sort();
    }

    fn sort(&mut self) {
        self.games
            .sort_by_key(|game| Reverse((game.record.started.unwrap_or(game.changed), game.id)));
    }
}
