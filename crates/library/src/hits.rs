//! What a search of the library finds.

use std::ffi::OsString;
use std::sync::Arc;

use gomoku_record::Record;
use gomoku_rules::Action;
use gomoku_store::{BadFile, GameId, SavedGame};

use crate::collection::{Collection, ImportedId};
use crate::error::LibraryError;
use crate::results::GameCounts;

/// A search lists this many games at a time.
pub const GAMES_PER_PAGE: usize = 50;

/// One page of the games that fit a query, with totals for all of them.
#[derive(Clone, Debug, Default)]
pub struct Hits {
    /// The page that was asked for, or the last if there are fewer. The first page is 0.
    pub page: usize,
    /// The games on that page.
    pub games: Vec<Hit>,
    /// How many items all the pages list. An opening book is listed, though it counts as no game.
    pub listed: usize,
    /// How all the games that fit ended.
    pub results: GameCounts,
    /// What the games played next in the query's position, the most played first.
    pub next_moves: Vec<NextMove>,
    /// The players whose names have the query's words. One whose whole name was typed comes first,
    /// and then those with the most games.
    pub players: Vec<PlayerSuggestion>,
    /// Every collection in the library, whether or not it has a game that fits.
    pub collections: Vec<Collection>,
    /// How many games of the player's own there are, whether or not they fit.
    pub own_games: usize,
    /// How many of the player's files are not indexed yet. The next search reads more of them.
    pub unread: usize,
    /// The player's files that could not be read.
    pub bad_files: Vec<BadFile>,
    /// Why imported games are missing from the results, if any are. The player's own games are
    /// found even if the database fails.
    pub failure: Option<LibraryError>,
}

/// A game that fits a query.
#[derive(Clone, Debug)]
pub struct Hit {
    /// Where the game is kept.
    pub location: GameLocation,
    /// Enough of the game for a list. A large game has only its heading and its main line here.
    pub outline: Arc<Record>,
    /// Where the game has the query's position, if the query has one.
    pub position_match: Option<PositionMatch>,
    /// How many moves it has in all its variations, if it is an imported opening book.
    pub book_moves: Option<u32>,
}

/// Where a game is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameLocation {
    /// It is the player's own, in the file of this name.
    File(OsString),
    /// It is the player's own, and has no file yet.
    Unsaved(GameId),
    /// It is in the database of imported games.
    Imported(ImportedId),
}

impl GameLocation {
    /// Returns where one of the player's own games is kept.
    pub fn of(game: &SavedGame) -> Self {
        match &game.file {
            Some(name) => Self::File(name.clone()),
            None => Self::Unsaved(game.id),
        }
    }
}

/// Where a game has the position that was searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionMatch {
    /// How many moves lead to the position, from the start or from the last set-up of stones.
    pub moves: u16,
    /// Whether the position is only in a variation, and not in the main line.
    pub in_variation: bool,
}

/// A move that games played in the position that was searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextMove {
    /// The move, on the board as the query has it turned.
    pub action: Action,
    /// How the games with this move ended.
    pub results: GameCounts,
}

/// A player whose name has the words of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSuggestion {
    /// The name, in the form that [`Query::player`](crate::Query::player) takes.
    pub name: String,
    /// How many of the games that fit are this player's.
    pub games: usize,
}
