//! What to search for, and in which order to list it.

use gomoku_record::Period;
use gomoku_rules::{Colour, Opening, Rule, State};

use crate::{CollectionId, GameLocation, ResultKind};

/// A game must fit every part. The default finds all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub scope: Scope,
    /// Each must be part of a player's name, the title or the event.
    pub words: String,
    /// One player, as [`PlayerPattern`](crate::PlayerPattern) reads them, and the colour that they had.
    pub player: Option<String>,
    pub colour: Option<Colour>,
    pub from: Option<Period>,
    pub to: Option<Period>,
    pub rule: Option<Rule>,
    pub result: Option<ResultKind>,
    pub opening: Option<Opening>,
    /// Only its stones and the side to move count.
    pub position: Option<State>,
    pub order: SortOrder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    All,
    Own,
    Collection(CollectionId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SortColumn {
    #[default]
    Date,
    Black,
    BlackRating,
    White,
    WhiteRating,
    Result,
    Moves,
    Opening,
    Event,
}

/// Names and openings run from A, and dates and numbers from the highest, unless that is reversed. A
/// game that lacks the value comes last either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SortOrder {
    pub column: SortColumn,
    pub is_reversed: bool,
}

#[derive(Clone, Debug)]
pub enum Selection {
    Games(Vec<GameLocation>),
    /// All that fit.
    Hits(Box<Query>),
}
