//! What a search finds.

use std::ffi::OsString;
use std::sync::Arc;

use gomoku_record::Record;
use gomoku_rules::Action;
use gomoku_store::{BadFile, GameId, SavedGame};

use crate::{Collection, GameCounts, ImportedId, LibraryError};

pub const GAMES_PER_PAGE: usize = 50;

/// Where a game is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameLocation {
    File(OsString),
    /// One of the player's that has no file yet.
    Unsaved(GameId),
    Imported(ImportedId),
}

impl GameLocation {
    pub fn of(game: &SavedGame) -> Self {
        game.file.clone().map_or(Self::Unsaved(game.id), Self::File)
    }
}

#[derive(Clone, Debug)]
pub struct Hit {
    pub location: GameLocation,
    /// Of a large game, only the heading and the main line.
    pub outline: Arc<Record>,
    /// Where it has the position that was asked for.
    pub position_match: Option<PositionMatch>,
    /// Of an imported opening book, how many moves it has.
    pub book_moves: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Hits {
    /// The page that was asked for, or the last. The first is 0.
    pub page: usize,
    pub games: Vec<Hit>,
    /// Of all the games that fit.
    pub results: GameCounts,
    pub next_moves: Vec<NextMove>,
    /// The rows of all pages. A book has one, though it is no game.
    pub listed: usize,
    /// The players whose names have the words, with their games. A whole name comes first, and then those with most.
    pub players: Vec<PlayerSuggestion>,
    pub collections: Vec<Collection>,
    pub own_games: usize,
    /// The player's files that are not yet indexed. The next search reads more of them.
    pub unread: usize,
    pub bad_files: Vec<BadFile>,
    /// Why imported games are missing. The player's own never depend on the database.
    pub failure: Option<LibraryError>,
}

/// A move that was played in the position, as the position was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextMove {
    pub action: Action,
    pub results: GameCounts,
}

/// Where a game has a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionMatch {
    /// Counted from the start, or from the last set-up.
    pub moves: u16,
    pub in_variation: bool,
}

/// A player whose name has the words of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSuggestion {
    pub name: String,
    pub games: usize,
}
