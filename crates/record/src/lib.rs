//! Games as they are kept in files. Nothing here prints, or opens a file other than a font.
//!
//! [`Source`] reads any format, a game at a time. [`Exporter`] writes any, and says what is lost.

mod archive;
mod builder;
mod contest;
mod date;
pub mod diagram;
mod document;
mod encoding;
mod error;
mod export;
mod flatten;
mod format;
mod heading;
mod hints;
mod html;
mod input;
mod json;
mod limit;
mod loss;
mod moves;
mod naming;
mod other_games;
mod plain;
mod players;
mod playok;
mod pos;
mod psq;
pub mod renlib;
mod result;
mod rif;
pub mod ron;
mod sav;
mod scan;
#[cfg(any(test, feature = "testing"))]
pub mod schema_check;
mod sgf;
mod source;
#[cfg(test)]
mod tests;

use std::time::{Duration, SystemTime};

pub use date::{Period, PeriodError, PlayedAt};
pub use document::ParsedRecord;
pub use error::{ContentError, Expected, LeftOut, Location, ReadError, Warning};
pub use export::{ExportFormat, ExportedFile, Exporter, export_all};
pub use flatten::{WriteError, moves_leading_to};
pub use format::Format;
use gomoku_rules::{Colour, Game, NodeId, Opening, Player, Rule, Seat, Step, TimeControl};
pub use heading::Heading;
pub use hints::ReadHints;
pub use input::Warnings;
pub use limit::ReadLimit;
pub use loss::{Loss, Losses};
pub use players::PlayerProfile;
pub use result::WinReason;
pub use scan::is_control_or_bidi;
pub use source::{Source, read_own_format};

/// The site of a game that this app has played at a host.
pub const ONLINE_SITE: &str = "Online";

/// A game with what is known about it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The name that the user gave the game, or empty.
    pub title: String,
    pub started: Option<SystemTime>,
    pub details: Details,
    pub first: Player,
    pub second: Player,
    /// The result as a file states it. [`Record::result`] also looks at the board.
    pub stated_result: Option<GameResult>,
    /// A study is browsed, so its cursor is only a bookmark; every imported game is one. Any other
    /// game stands at its cursor: the steps beyond were taken back, and are kept only for redo.
    pub study: bool,
    /// Played with hints, undo or other help, so that it does not count towards a rating.
    pub aided: bool,
    pub clock: Option<TimeControl>,
    /// What the player to act has used of their time so far.
    pub spent: Duration,
    /// The file named no rule, so the game's rule is only the one that it is being judged by.
    pub rule_is_assumed: bool,
    /// That of the RenLib library that it came from, in which it is written as one again.
    pub encoding: Option<&'static encoding_rs::Encoding>,
    pub game: Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename = "Verdict")]
pub enum GameResult {
    Win(Colour),
    Draw,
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
    /// The rank or rating of the player in each seat, such as `5d`.
    pub ranks: [String; 2],
    /// How a database lists the player in each seat.
    pub profiles: [PlayerProfile; 2],
    /// SGF's result where it says more than who won, such as `B+R`.
    pub result: String,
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
            stated_result: None,
            study: false,
            aided: false,
            clock: None,
            spent: Duration::ZERO,
            rule_is_assumed: false,
            encoding: None,
            game,
        }
    }

    /// A study with no names.
    pub fn study(game: Game) -> Self {
        let nobody = || Player::Person(String::new());
        Self { study: true, ..Self::new(nobody(), nobody(), game) }
    }

    /// The same heading over another game. The old game, which may be large, is not copied.
    pub fn with_game(&self, game: Game) -> Self {
        let (title, details) = (self.title.clone(), self.details.clone());
        Self {
            title,
            details,
            first: self.first.clone(),
            second: self.second.clone(),
            game,
            ..*self
        }
    }

    /// Who has `colour` at the [end](Self::end).
    pub fn player(&self, colour: Colour) -> &Player {
        self.player_in(self.seat(colour))
    }

    pub fn rank(&self, colour: Colour) -> &str {
        &self.details.ranks[self.seat(colour) as usize]
    }

    pub fn profile(&self, colour: Colour) -> &PlayerProfile {
        &self.details.profiles[self.seat(colour) as usize]
    }

    fn seat(&self, colour: Colour) -> Seat {
        self.game.procedure_at(self.end()).seat(colour)
    }

    /// The rule, if the file or the player has named it.
    pub fn stated_rule(&self) -> Option<Rule> {
        (!self.rule_is_assumed).then(|| self.game.start().rule())
    }

    /// Judges the game by `rule`, unless it has a rule of its own.
    pub fn assume_rule(&mut self, rule: Rule) {
        if self.rule_is_assumed && self.game.start().rule() != rule {
            self.game.change_rule(rule);
        }
    }

    /// Whether a person has a game to go on with here. An online game goes on only at its host.
    pub fn is_unfinished(&self) -> bool {
        let is_local = !self.study && !self.is_online();
        is_local && self.people().next().is_some() && self.game.state().to_move().is_some()
    }

    fn is_online(&self) -> bool {
        self.details.site == ONLINE_SITE && self.people().count() == 2
    }

    /// The seat of the person, in a game between a person and a program.
    pub fn lone_person(&self) -> Option<Seat> {
        self.people().next().filter(|_| self.people().count() == 1)
    }

    fn people(&self) -> impl Iterator<Item = Seat> {
        Seat::BOTH.into_iter().filter(|&seat| matches!(self.player_in(seat), Player::Person(_)))
    }

    pub fn player_in(&self, seat: Seat) -> &Player {
        match seat {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }

    pub fn player_in_mut(&mut self, seat: Seat) -> &mut Player {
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
    pub fn main_line(&self) -> impl Iterator<Item = Step> {
        self.game.steps_to(self.end())
    }

    pub fn winner(&self) -> Option<Colour> {
        if let Some(GameResult::Win(winner)) = self.result() { Some(winner) } else { None }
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
