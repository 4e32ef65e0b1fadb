//! A game as a client is told of it: whole, or as a row of a list.

use gomoku_rules::Seat;
use serde::{Deserialize, Serialize};

use super::{Offer, Terms, Word};

/// A whole game, as one client sees it. It replaces any earlier one. Times are in milliseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub id: String,
    /// The client's colour and seat. A spectator has neither.
    pub you: Option<String>,
    pub seat: Option<Seat>,
    /// The stones and passes, Black's first.
    pub moves: Vec<Word>,
    pub result: Option<String>,
    pub ending: Option<Ending>,
    #[serde(flatten)]
    pub terms: Terms,
    pub public: bool,
    /// In seconds since 1970.
    pub created: u64,
    /// Grows whenever the position changes.
    pub turn: u32,
    /// Every action, and the time that each took.
    pub steps: Vec<Word>,
    pub times: Vec<u32>,
    pub decisions: Vec<Decision>,
    pub opening_name: Option<OpeningName>,
    pub players: [Option<Player>; 2],
    /// The seat that must act. `None` until both are taken, and after the end.
    pub actor: Option<Seat>,
    /// Whether both players have taken a step.
    pub begun: bool,
    /// The time that the actor has taken so far, and whether their clock is running.
    pub spent: u32,
    pub running: bool,
    pub low_time: Option<u32>,
    pub need: Option<Need>,
    /// With the seat that made it.
    pub offer: Option<(Seat, Offer)>,
    /// How many steps the takeback that is asked for would undo.
    pub undoes: usize,
    pub offer_ended: Option<(Seat, Offer, OfferEnd)>,
    /// The id of the next game between these players.
    pub rematch: Option<String>,
    #[serde(flatten)]
    pub guide: Guide,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub colour: String,
    /// In this series of rematches, before this game. A win is 2, and a draw 1.
    pub half_points: u32,
    pub time_left: Option<u32>,
    pub presence: Presence,
    /// The time until the game can be claimed from this player, while that wait runs.
    pub claim_in: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    /// Following the game.
    Table,
    /// Connected, and called to the game when it needs them.
    Elsewhere,
    Away,
}

/// What a game needs of one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    /// Both seats are taken, and this player has yet to take a step.
    Start,
    Move,
    /// An answer to that offer.
    Draw,
    Takeback,
    Rematch,
}

/// How an offer ended with no deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OfferEnd {
    Declined,
    Withdrawn,
    Lapsed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Five,
    Resignation,
    Time,
    /// The game was claimed from an absent player.
    Abandoned,
    Agreed,
    Exhausted,
    /// The game was called off before it had begun, and has no result.
    Aborted,
}

/// A step of the opening that is no stone, and who took it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub step: usize,
    pub seat: Seat,
    pub swapped: bool,
}

/// One of Renju's 26 openings, in each script that a client may want.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpeningName {
    pub number: String,
    pub latin: String,
    pub kanji: String,
    pub hanzi: String,
    pub hangul: String,
}

/// What the rules say of the position, so that a client needs none of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guide {
    /// The colour of the next stone.
    pub next: String,
    /// What the opening rule asks for.
    pub duty: Option<String>,
    /// The legal points, unless they are all the free ones but the fouls.
    pub points: Option<Vec<Word>>,
    pub fouls: Vec<FoulPoint>,
    /// What else the actor may do, such as `pass` or `take-black`.
    pub choices: Vec<Word>,
    /// The fifth moves on offer, and how many there are to be.
    pub offers: Vec<Word>,
    pub offers_wanted: Option<usize>,
    pub five: Vec<Word>,
    pub stars: Vec<Word>,
    /// What this client may offer.
    pub may_offer: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoulPoint {
    pub point: Word,
    pub kind: String,
    /// The stones of each line that makes it one.
    pub lines: Vec<Vec<Word>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The client's own games, public or not.
    pub yours: Vec<Listed>,
    pub finished: Vec<Listed>,
    pub open: Vec<Listed>,
    pub live: Vec<Listed>,
}

/// A game in brief. The fields that a [`View`] has too mean the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub id: String,
    /// Of those who are seated, the opener's first.
    pub names: Vec<String>,
    #[serde(flatten)]
    pub terms: Terms,
    pub public: bool,
    pub you: Option<String>,
    pub seat: Option<Seat>,
    pub actor: Option<Seat>,
    pub need: Option<Need>,
    pub result: Option<String>,
    pub ending: Option<Ending>,
    pub plies: usize,
    /// Of the last step, in seconds since 1970.
    pub date: u64,
}
