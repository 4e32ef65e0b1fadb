//! A whole game, as a host sends it to one client.
//!
//! A *step* is any action in a game, and a *move* is a step that is a stone or a pass. A player
//! keeps one *seat* for the whole game, while an opening rule may swap the colours. The *actor* is
//! the seat that has to take the next step.

use std::time::Duration;

use gomoku_record::GameResult;
use gomoku_rules::{Action, Colour, Game, Seat, Step};
use serde::{Deserialize, Serialize};

use crate::offer::{EndedOffer, Offer, OpenOffer};
use crate::position::PositionInfo;
use crate::terms::Terms;
use crate::wire;

/// A game as it stands. It replaces any earlier snapshot. Times are in milliseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSnapshot {
    /// The game's id.
    pub id: String,
    /// The client's colour. A spectator has none.
    #[serde(default, with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub you: Option<Colour>,
    /// The client's seat. A spectator has none.
    #[cfg_attr(test, ts(as = "Option<u8>"))]
    pub seat: Option<Seat>,
    /// The stones and passes. Their colours alternate, Black's first.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub moves: Vec<Action>,
    /// Who has won. A game that goes on has no result, and nor has an aborted one.
    #[serde(default, with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub result: Option<GameResult>,
    /// Why the game is over, if it is.
    pub ending: Option<EndReason>,
    /// The rules, the board and the clock.
    #[serde(flatten)]
    pub terms: Terms,
    /// Whether everyone sees the game in their lists.
    pub public: bool,
    /// When the game was made, in seconds since 1970.
    pub created: u64,
    /// A number that grows whenever the position changes.
    pub turn: u32,
    /// Every step, in order.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub steps: Vec<Action>,
    /// How long each of the steps took.
    pub times: Vec<u32>,
    /// The steps of the opening that are no stones.
    pub decisions: Vec<OpeningDecision>,
    /// Which of Renju's 26 openings the first three stones make, if any.
    pub opening_name: Option<OpeningName>,
    /// The player in each seat that is taken.
    pub players: [Option<SeatedPlayer>; 2],
    /// The seat that must act. There is none while a seat is free, or after the end.
    #[cfg_attr(test, ts(as = "Option<u8>"))]
    pub actor: Option<Seat>,
    /// Whether both players have taken a step.
    pub begun: bool,
    /// The time that the actor has taken over this step so far.
    pub spent: u32,
    /// Whether the actor's clock is running.
    pub running: bool,
    /// A player with no more time left than this is to be warned.
    pub low_time: Option<u32>,
    /// What the game needs of the client's player.
    pub need: Option<CallReason>,
    /// The offer that waits for an answer.
    pub offer: Option<OpenOffer>,
    /// While a takeback is asked for, how many of the last steps it would undo. Otherwise 0.
    pub undoes: usize,
    /// The last offer, if it has just ended without being accepted.
    pub offer_ended: Option<EndedOffer>,
    /// The id of the next game between these players, once they have agreed to one.
    pub rematch: Option<String>,
    /// What the rules say of the position.
    #[serde(flatten)]
    pub position: PositionInfo,
    /// What the client may offer now.
    #[serde(default)]
    pub may_offer: Vec<Offer>,
    /// Whether the client may call the game off, with no result.
    #[serde(default)]
    pub may_abort: bool,
    /// The seat that would be freed if its player went away now. It was taken by answering a public
    /// challenge, and no step has been played.
    #[cfg_attr(test, ts(as = "Option<u8>"))]
    pub provisional_seat: Option<Seat>,
}

impl GameSnapshot {
    /// Plays the steps by the rules. Returns `None` if one is illegal, or lacks its time.
    pub fn replay(&self) -> Option<Game> {
        if self.times.len() < self.steps.len() {
            return None;
        }
        let steps = self.steps.iter().zip(&self.times).map(|(&action, &milliseconds)| Step {
            action,
            took: Some(Duration::from_millis(milliseconds.into())),
        });
        self.terms.replay(steps)
    }
}

/// A player in a game. Times are in milliseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatedPlayer {
    /// The name that the player gave, which may be empty.
    pub name: String,
    /// The colour that the player has at present.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub colour: Colour,
    /// The score in this series of rematches, before this game. A win counts 2, and a draw 1.
    pub half_points: u32,
    /// The time on the player's clock, if the game has clocks.
    pub time_left: Option<u32>,
    /// Whether the player is there.
    pub presence: Presence,
    /// How long it is until the game can be claimed from this player, while that wait runs.
    pub claim_in: Option<u32>,
    /// The score in this series of rematches, with this game once it is over.
    #[serde(default)]
    pub total_half_points: u32,
}

/// Where a player is, as far as one game is concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Presence {
    /// The player follows the game.
    Table,
    /// The player is connected, and will be called to the game when it needs them.
    Elsewhere,
    /// The host has no way to reach the player.
    Away,
}

/// What a game needs of a player, and so why the host calls them to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum CallReason {
    /// Both seats are taken, and the player has yet to take a step.
    Start,
    /// It is the player's turn.
    Move,
    /// The other player offers a draw.
    Draw,
    /// The other player asks for a takeback.
    Takeback,
    /// The other player offers a rematch.
    Rematch,
}

/// Why an online game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EndReason {
    /// A player made five in a row.
    Five,
    /// A player resigned.
    Resignation,
    /// A player ran out of time.
    Time,
    /// The game was claimed from an absent player.
    Abandoned,
    /// The players agreed to a draw.
    Agreed,
    /// The board is full, or both players passed.
    Exhausted,
    /// The game was called off before it had begun, and has no result.
    Aborted,
}

/// A step of the opening that is no stone, such as a choice of colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpeningDecision {
    /// The index of the step.
    pub step: usize,
    /// The seat that took the step.
    #[cfg_attr(test, ts(as = "u8"))]
    pub seat: Seat,
    /// Whether the step swapped the players' colours.
    pub swapped: bool,
}

/// The name of one of Renju's 26 openings, in each script that a client may want.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpeningName {
    /// The opening's number, such as `D4`.
    pub number: String,
    /// The Japanese name in Latin letters.
    pub latin: String,
    /// The name in Japanese and in traditional Chinese.
    pub kanji: String,
    /// The name in simplified Chinese.
    pub hanzi: String,
    /// The name in Korean.
    pub hangul: String,
}
