//! A game with what is known about it: its players, its date, its clock and its result.
//!
//! A record names its players by *seat*, since an opening rule may swap their colours. The methods
//! that take a colour mean the colour that a player has at the end.

mod date;
mod heading;
mod naming;
mod outcome;
mod plain;
mod ranks;

use std::time::{Duration, SystemTime};

pub use date::PlayedAt;
use gomoku_rules::{
    Colour, Game, NodeId, Opening, OpeningRule, Player, Rule, Seat, Step, TimeControl,
};
pub use heading::Heading;
pub(crate) use plain::{OFFERS_PROPERTY, lists_offers};

use crate::{GameResult, scan};

/// The [site](Details::site) of a game that this app has played online.
pub const ONLINE_SITE: &str = "Online";

/// A game with what is known about it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The name that the user or the file gave the game, or empty.
    pub title: String,
    /// When the game began.
    pub started: Option<SystemTime>,
    /// What else a file says about the game.
    pub details: Details,
    /// The player in the first seat, who begins.
    pub first: Player,
    /// The player in the second seat.
    pub second: Player,
    /// The seat that this app's user had in an online game. Names cannot tell, as nobody needs one.
    pub own_seat: Option<Seat>,
    /// The result as a file states it. [`Record::result`] also looks at the board.
    pub stated_result: Option<GameResult>,
    /// Whether the game is a study, as every imported game is. A study is browsed, so its cursor is
    /// only a bookmark. Any other game stands at its cursor: the steps beyond were taken back, and
    /// are kept only for redo.
    pub study: bool,
    /// Whether the game was played with hints, undo or other help, and so counts for no rating.
    pub aided: bool,
    /// The time control, if the game has one.
    pub clock: Option<TimeControl>,
    /// The time that the player to act has used on the present step.
    pub spent: Duration,
    /// Whether the file named no rule, so that the rule by which the game is judged is only
    /// assumed.
    pub rule_is_assumed: bool,
    /// The encoding of the RenLib library that the game came from, to write it in the same one
    /// again.
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// The moves, with their variations and notes.
    pub game: Game,
}

/// What another program's file says about a game, in that file's words. Any field may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The tournament or other occasion.
    pub event: String,
    /// The round of that event.
    pub round: String,
    /// Where the game was played.
    pub site: String,
    /// When the game was played. [`Period::within`](crate::Period::within) makes sense of it.
    pub date: String,
    /// What the file says about the rules beyond the game's [`Rule`], such as `Soosyrv-8`.
    pub rules: String,
    /// The rank or rating of the player in each seat, such as `5d`.
    pub ranks: [String; 2],
    /// How a database lists the player in each seat.
    pub profiles: [PlayerProfile; 2],
    /// The result in SGF's form, where that says more than who won, such as `B+R`.
    pub result: String,
}

/// What a database says of a player besides the name. Either field may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerProfile {
    /// The database's id for the player, which tells players of one name apart.
    pub id: String,
    /// The name in the player's own script.
    pub native_name: String,
}

impl Record {
    /// A game to be played, with no title and no date.
    pub fn new(first: Player, second: Player, game: Game) -> Self {
        Self {
            title: String::new(),
            started: None,
            details: Details::default(),
            first,
            second,
            own_seat: None,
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

    /// A study whose players have no names.
    pub fn study(game: Game) -> Self {
        let nobody = Player::Person(String::new());
        Self { study: true, ..Self::new(nobody.clone(), nobody, game) }
    }

    /// A copy of this record with another game in it. The old game's moves, which may be many, are
    /// not copied.
    pub fn with_game(&self, game: Game) -> Self {
        Self {
            title: self.title.clone(),
            details: self.details.clone(),
            first: self.first.clone(),
            second: self.second.clone(),
            game,
            ..*self
        }
    }

    /// Seats two people, by their names as a file gives them.
    pub(crate) fn with_names(self, first: &str, second: &str) -> Self {
        Self {
            first: Player::Person(scan::clean_field(first)),
            second: Player::Person(scan::clean_field(second)),
            ..self
        }
    }

    /// The last position of the game as it was played.
    pub fn end(&self) -> NodeId {
        let cursor = self.game.cursor();
        let ends_at_cursor = !self.study && self.game.tree().main_line().any(|id| id == cursor);
        if ends_at_cursor { cursor } else { self.game.end() }
    }

    /// The steps that lead to the [end](Self::end).
    pub fn main_line(&self) -> impl Iterator<Item = Step> {
        self.game.steps_to(self.end())
    }

    /// The named opening that the main line begins with.
    pub fn opening(&self) -> Option<Opening> {
        Opening::of(&self.game, self.end())
    }

    /// The seat that has `colour` at the end.
    fn seat(&self, colour: Colour) -> Seat {
        self.game.procedure_at(self.end()).seat(colour)
    }

    /// The player in `seat`.
    pub fn player_in(&self, seat: Seat) -> &Player {
        match seat {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }

    /// The player in `seat`, to be changed.
    pub fn player_in_mut(&mut self, seat: Seat) -> &mut Player {
        match seat {
            Seat::First => &mut self.first,
            Seat::Second => &mut self.second,
        }
    }

    /// The player who has `colour` at the [end](Self::end).
    pub fn player(&self, colour: Colour) -> &Player {
        self.player_in(self.seat(colour))
    }

    /// The name of the player who has `colour`, or empty.
    pub(crate) fn name(&self, colour: Colour) -> String {
        self.player(colour).to_string()
    }

    /// The rank or rating of the player who has `colour`, or empty.
    pub fn rank(&self, colour: Colour) -> &str {
        &self.details.ranks[self.seat(colour) as usize]
    }

    /// How a database lists the player who has `colour`.
    pub fn profile(&self, colour: Colour) -> &PlayerProfile {
        &self.details.profiles[self.seat(colour) as usize]
    }

    /// Makes the players change seats, with all that is known about them.
    pub(crate) fn swap_seats(&mut self) {
        std::mem::swap(&mut self.first, &mut self.second);
        self.own_seat = self.own_seat.map(|seat| !seat);
        self.details.ranks.reverse();
        self.details.profiles.reverse();
    }

    fn is_person(&self, seat: Seat) -> bool {
        matches!(self.player_in(seat), Player::Person(_))
    }

    /// The seat of the person, in a game between a person and a program.
    pub fn lone_person(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.is_person(seat) && !self.is_person(!seat))
    }

    /// Whether a person has a game to go on with here. An online game does not count, as it can go
    /// on only at its host.
    pub fn is_unfinished(&self) -> bool {
        let person_count = Seat::BOTH.into_iter().filter(|&seat| self.is_person(seat)).count();
        let is_online = self.details.site == ONLINE_SITE && person_count == 2;
        !self.study && !is_online && person_count > 0 && self.game.state().to_move().is_some()
    }

    /// The rule, if the file or the player has named it.
    pub fn stated_rule(&self) -> Option<Rule> {
        if self.rule_is_assumed { None } else { Some(self.game.start().rule()) }
    }

    /// Judges the game by `rule`, unless it has a [stated rule](Self::stated_rule).
    pub fn assume_rule(&mut self, rule: Rule) {
        if self.rule_is_assumed && self.game.start().rule() != rule {
            self.game.change_rule(rule);
        }
    }

    /// What the file says about the rules, or else the name of the game's opening rule, or empty.
    pub(crate) fn variant(&self) -> String {
        let opening = self.game.start().procedure().rule();
        if self.details.rules.is_empty() && opening != OpeningRule::Free {
            opening.to_string()
        } else {
            self.details.rules.clone()
        }
    }
}
