//! What the rules say of a position. The host sends it, so that a client needs no rules of its own.
//!
//! Under some opening rules, Black *offers* several fifth moves, and White picks the one that
//! stays.

use gomoku_rules::{Action, Colour, Duty, FoulKind, Point, Waiver};
use serde::{Deserialize, Serialize};

use crate::wire;

/// What may be played in a position, and what is marked on its board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionInfo {
    /// The colour of the next stone.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub next: Colour,
    /// What the opening rule asks for, until play is normal.
    pub duty: Option<DutyKind>,
    /// The legal points. If there is no list, every free point is legal but the fouls.
    #[cfg_attr(test, ts(as = "Option<Vec<String>>"))]
    pub points: Option<Vec<Point>>,
    /// The points that are forbidden to the next stone.
    pub fouls: Vec<FoulPoint>,
    /// The legal steps that are not points, such as `pass` or `take-black`.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub choices: Vec<Action>,
    /// The fifth moves that are on offer.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub offers: Vec<Point>,
    /// How many fifth moves have to be offered in all, once that is settled.
    pub offers_wanted: Option<usize>,
    /// The row that has won the game, from end to end.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub five: Vec<Point>,
    /// The board's star points.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub stars: Vec<Point>,
    /// While fifth moves are to be offered, the groups of points that mirror each other. Only one
    /// point of a group may be offered.
    #[cfg_attr(test, ts(as = "Vec<Vec<String>>"))]
    pub mirrors: Vec<Vec<Point>>,
    /// What the step `waive` stands for in this game, once it has come to a choice that allows it.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub waiver: Option<Waiver>,
    /// Whether the opening rule can swap the players' colours.
    pub has_swaps: bool,
    /// Whether the rule lets a player pass by choice. One with no legal move can pass in any game.
    pub has_passes: bool,
}

impl Default for PositionInfo {
    fn default() -> Self {
        Self {
            next: Colour::Black,
            duty: None,
            points: None,
            fouls: Vec::new(),
            choices: Vec::new(),
            offers: Vec::new(),
            offers_wanted: None,
            five: Vec::new(),
            stars: Vec::new(),
            mirrors: Vec::new(),
            waiver: None,
            has_swaps: false,
            has_passes: false,
        }
    }
}

/// What an opening rule asks a player to do, without the details that a [`Duty`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum DutyKind {
    /// Place the next stone, whichever colour it has.
    Place,
    /// Choose a colour.
    Choose,
    /// Choose a colour, or waive the choice and place more stones.
    ChooseOrPlace,
    /// Choose a colour, or waive the choice and offer fifth moves.
    ChooseOrOffer,
    /// Say how many fifth moves are to be offered.
    Declare,
    /// Offer fifth moves.
    Offer,
    /// Pick one of the fifth moves on offer.
    Pick,
}

impl From<Duty> for DutyKind {
    fn from(duty: Duty) -> Self {
        match duty {
            Duty::Place(_) => Self::Place,
            Duty::Choose { waiver: None } => Self::Choose,
            Duty::Choose { waiver: Some(Waiver::TenOffers) } => Self::ChooseOrOffer,
            Duty::Choose { waiver: Some(Waiver::TwoStones) } => Self::ChooseOrPlace,
            Duty::Declare { .. } => Self::Declare,
            Duty::Offer(_) => Self::Offer,
            Duty::Pick => Self::Pick,
        }
    }
}

/// A point that Renju forbids to Black, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoulPoint {
    /// The forbidden point.
    #[cfg_attr(test, ts(as = "String"))]
    pub point: Point,
    /// What a stone there would make.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub kind: FoulKind,
    /// The stones of each line that takes part in the foul.
    #[cfg_attr(test, ts(as = "Vec<Vec<String>>"))]
    pub lines: Vec<Vec<Point>>,
}
