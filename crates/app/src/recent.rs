//! The recent saved games as this window knows them, so that no screen waits for the disk.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::time::SystemTime;

use gomoku_record::Record;
use gomoku_store::{GameId, RECENT_GAMES, SavedGame, StoreRequest};

/// A copy of the saved games that were changed last.
#[derive(Default)]
pub struct RecentGames {
    /// The game that was begun last comes first.
    pub games: Vec<SavedGame>,
    /// Counts this window's changes. A listing asked for before the last of them is out of date.
    pub revision: u64,
    /// Whether the games on the disk have been read since the app started.
    pub(crate) is_listed: bool,
}

impl RecentGames {
    /// The game to continue: of the unfinished ones that a person plays, the last to be touched.
    pub fn unfinished(&self) -> Option<&SavedGame> {
        let unfinished = self.games.iter().filter(|game| game.record.is_unfinished());
        unfinished.min_by_key(|game| Reverse(game.changed))
    }

    pub(super) fn get(&self, id: GameId) -> Option<&Record> {
        self.games.iter().find(|game| game.id == id).map(|game| &*game.record)
    }

    /// The id of the game whose file has this name, if it is among the recent ones.
    pub fn id_of(&self, file: &OsStr) -> Option<GameId> {
        self.games.iter().find(|game| game.file.as_deref() == Some(file)).map(|game| game.id)
    }

    /// Takes in a game that was read from the disk, unless this window has it already. The window's
    /// copy is never older than the disk's.
    pub(super) fn add(&mut self, game: SavedGame) {
        if self.get(game.id).is_none() {
            self.games.push(game);
            self.sort();
        }
    }

    pub(super) fn replace(&mut self, games: Vec<SavedGame>) {
        self.games = games;
        self.is_listed = true;
        self.sort();
    }

    /// Does to this list what `request` is about to do on the disk.
    pub(super) fn anticipate(&mut self, request: &StoreRequest, now: SystemTime) {
        match request {
            StoreRequest::SaveGame(id, record) => {
                let file = self.remove(*id).and_then(|old| old.file);
                self.insert_and_trim(SavedGame {
                    id: *id,
                    file,
                    record: record.clone(),
                    changed: now,
                });
            }
            StoreRequest::SaveOnlineGame { id, file, record } => {
                self.remove(*id);
                let file = Some(file.clone());
                self.insert_and_trim(SavedGame {
                    id: *id,
                    file,
                    record: record.clone(),
                    changed: now,
                });
            }
            StoreRequest::DiscardGame(id) | StoreRequest::TrashGame(id) => {
                self.remove(*id);
            }
            StoreRequest::SaveGameIfMissing(..)
            | StoreRequest::Flush
            | StoreRequest::ListGames { .. }
            | StoreRequest::LoadGame(_)
            | StoreRequest::SaveSettings(_)
            | StoreRequest::SaveProgress(_) => return,
        }
        self.revision += 1;
    }

    fn remove(&mut self, id: GameId) -> Option<SavedGame> {
        let index = self.games.iter().position(|game| game.id == id)?;
        Some(self.games.remove(index))
    }

    fn insert_and_trim(&mut self, game: SavedGame) {
        self.games.push(game);
        // The list would grow without end if many games were played and the folder were not listed
        // again. The games that are dropped here can still be found in the library.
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
