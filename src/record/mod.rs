//! Games as they are kept in files. Nothing here prints, or opens a file other than a font.
//!
//! [`Source`] reads any format, a game at a time. [`Exporter`] writes any, and says what is lost.

mod builder;
mod contest;
pub mod diagram;
mod encoding;
mod error;
mod export;
mod format;
mod input;
mod limit;
mod loss;
mod moves;
mod naming;
mod plain;
mod playok;
mod pos;
mod psq;
mod renlib;
mod rif;
pub mod ron;
mod sav;
mod scan;
mod sgf;
mod source;
#[cfg(test)]
mod tests;

use std::time::{Duration, SystemTime};

pub use error::{Cause, LeftOut, Place, ReadError, Wanted, Warning};
pub use export::{Exporter, Target, WriteError, lead_up};
pub use format::Format;
pub use limit::Limit;
pub use loss::{Loss, Losses};
pub use source::{Found, Hints, Source};

use crate::game::{Colour, Game, NodeId, Opening, Player, Seat, State, Step, TimeControl};

/// A game with what is known about it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The name that the user gave the game, or empty.
    pub title: String,
    pub started: Option<SystemTime>,
    pub details: Details,
    pub first: Player,
    pub second: Player,
    /// The result as a file states it. [`Record::verdict`] also looks at the board.
    pub result: Option<Verdict>,
    /// A study is browsed, so its cursor is only a bookmark; every imported game is one. Any other
    /// game stands at its cursor: the steps beyond were taken back, and are kept only for redo.
    pub study: bool,
    /// Played with hints, undo or other help, so that it does not count towards a rating.
    pub aided: bool,
    pub clock: Option<TimeControl>,
    /// What the player to act has used of their time so far.
    pub spent: Duration,
    pub game: Game,
}

/// What another program's file says about a game, in that file's words. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    pub event: String,
    pub round: String,
    pub site: String,
    pub date: String,
    /// What the file says beyond our own rule, such as `Soosyrv-8`.
    pub rules: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(Colour),
    Draw,
}

impl Verdict {
    /// What the position itself shows. A foul loses.
    fn of(state: &State) -> Option<Self> {
        if state.last_foul().is_some() {
            return Some(Self::Win(state.turn()));
        }
        state.outcome().map(|outcome| outcome.winner().map_or(Self::Draw, Self::Win))
    }
}

impl Record {
    /// A game to be played, with no title and no date.
    pub fn new(first: Player, second: Player, game: Game) -> Self {
        let (title, details) = Default::default();
        Self {
            title,
            started: None,
            details,
            first,
            second,
            result: None,
            study: false,
            aided: false,
            clock: None,
            spent: Duration::ZERO,
            game,
        }
    }

    /// A study with no names.
    pub fn study(game: Game) -> Self {
        let nobody = || Player::Person(String::new());
        Self { study: true, ..Self::new(nobody(), nobody(), game) }
    }

    /// Who has `colour` at the [end](Self::end).
    pub fn player(&self, colour: Colour) -> &Player {
        let start = self.game.start();
        self.seated(match start.duty() {
            None => start.seat(colour),
            Some(_) => self.game.procedure_at(self.end()).seat(colour),
        })
    }

    pub fn seated(&self, seat: Seat) -> &Player {
        match seat {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }

    pub fn seated_mut(&mut self, seat: Seat) -> &mut Player {
        match seat {
            Seat::First => &mut self.first,
            Seat::Second => &mut self.second,
        }
    }

    /// The last position of the game proper.
    pub fn end(&self) -> NodeId {
        let cursor = self.game.cursor();
        let stands_there = !self.study && self.game.tree().main_line().any(|id| id == cursor);
        if stands_there { cursor } else { self.game.end() }
    }

    /// The steps that lead to the [end](Self::end).
    pub fn main_line(&self) -> impl Iterator<Item = &Step> {
        self.game.steps_to(self.end())
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.result.or_else(|| Verdict::of(&self.game.state_at(self.end())))
    }

    pub fn opening(&self) -> Option<Opening> {
        Opening::of(&self.game, self.end())
    }

    /// The date in the file's words, or else the day in UTC on which the game began, or empty.
    pub fn date(&self) -> String {
        let started = self.started.and_then(|time| jiff::Timestamp::try_from(time).ok());
        match started.filter(|_| self.details.date.is_empty()) {
            Some(time) => time.strftime("%Y-%m-%d").to_string(),
            None => self.details.date.clone(),
        }
    }

    fn with_names(self, black: &str, white: &str) -> Self {
        let [first, second] = [black, white].map(|name| Player::Person(scan::field(name)));
        Self { first, second, ..self }
    }
}
