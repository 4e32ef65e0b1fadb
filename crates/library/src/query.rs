//! What to search the library for, and in which order to list what is found.

use gomoku_record::Period;
use gomoku_rules::{Colour, Opening, Rule, State};

use crate::collection::CollectionId;
use crate::hits::GameLocation;
use crate::results::ResultKind;

/// A search. A game must fit every part that is given, so the default query finds all games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// The part of the library to search.
    pub scope: Scope,
    /// Words that must each be part of a player's name, the title or the event.
    pub words: String,
    /// One player's whole name, as a [`PlayerPattern`](crate::PlayerPattern) reads it.
    pub player: Option<String>,
    /// The colour that [`player`](Self::player) had.
    pub colour: Option<Colour>,
    /// The first year, month or day.
    pub from: Option<Period>,
    /// The last year, month or day.
    pub to: Option<Period>,
    /// The rule that the game was played by.
    pub rule: Option<Rule>,
    /// How the game ended.
    pub result: Option<ResultKind>,
    /// The named opening that the game began with.
    pub opening: Option<Opening>,
    /// A position that the game reaches, however it is turned or mirrored. Only its stones and the
    /// side to move count.
    pub position: Option<State>,
    /// The order in which the games are listed.
    pub order: SortOrder,
}

/// A part of the library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// The player's own games, and every collection.
    #[default]
    All,
    /// The player's own games.
    Own,
    /// One imported collection.
    Collection(CollectionId),
}

/// The order of a list of games. Names and openings run from A, and dates and numbers from the
/// highest. A game that lacks the value comes last, even if the order is reversed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SortOrder {
    /// The value to sort by.
    pub column: SortColumn,
    /// Whether the list runs the other way than is usual for the column.
    pub is_reversed: bool,
}

/// A value by which games can be sorted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SortColumn {
    /// When the game was played.
    #[default]
    Date,
    /// Black's name.
    Black,
    /// Black's rating.
    BlackRating,
    /// White's name.
    White,
    /// White's rating.
    WhiteRating,
    /// How the game ended, in the order of [`ResultKind::ALL`].
    Result,
    /// How many moves the game has.
    Moves,
    /// The number of the named opening.
    Opening,
    /// The game's title, or its event if it has none.
    Event,
}

/// Games to be exported, or merged into a book.
#[derive(Clone, Debug)]
pub enum Selection {
    /// These games, in this order.
    Games(Vec<GameLocation>),
    /// All the games that fit a query, in its order.
    Hits(Box<Query>),
}
