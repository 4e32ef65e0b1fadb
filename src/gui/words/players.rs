//! What the screens call the players of a game.

use gomoku_catalogue::tr;
use gomoku_record::Record;
use gomoku_rules::{Colour, Computer, Level, Player, Seat, State, Style};

use super::{colour, one_line};

/// A player of a game, as the user sees them.
#[derive(Clone, Debug)]
pub struct Participant {
    pub kind: ParticipantKind,
    pub colour: Colour,
    /// The seat, if the opening rule lets the colours change hands. Such a player is called "Player
    /// 1" or "Player 2", since a colour cannot name them.
    pub seat: Option<Seat>,
    /// The name in the record, which may be empty.
    pub given_name: String,
    pub rank: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParticipantKind {
    Person,
    /// The user, in a game against the computer or against someone online.
    You,
    Computer(Computer),
    OutsideEngine,
}

impl Participant {
    /// Whoever has `colour` in `state`, which is a position of `record`.
    pub fn new(record: &Record, state: &State, colour: Colour) -> Self {
        let seat = state.seat(colour);
        let (kind, given_name) = match record.player_in(seat) {
            Player::Engine(name) => (ParticipantKind::OutsideEngine, name.as_str()),
            Player::Computer(computer) => (ParticipantKind::Computer(*computer), ""),
            Player::Person(name) => {
                // A lone person who plays a program is the user, unless the game is someone else's.
                // It counts as the user's if the person has no name, or if it has a starting time,
                // which only this app records.
                let is_from_this_app = name.is_empty() || record.started.is_some();
                let is_user = record.lone_person().is_some() && is_from_this_app;
                let kind = if is_user { ParticipantKind::You } else { ParticipantKind::Person };
                (kind, name.as_str())
            }
        };
        Self {
            kind,
            colour,
            seat: state.procedure().rule().has_choice().then_some(seat),
            given_name: one_line(given_name).into(),
            rank: one_line(&record.details.ranks[seat as usize]).into(),
        }
    }

    pub fn is_you(&self) -> bool {
        self.kind == ParticipantKind::You
    }

    /// The given name, or else the best that can be said: "Computer", "You", "Player 1" or "Black".
    pub fn name(&self) -> String {
        if !self.given_name.is_empty() {
            return self.given_name.clone();
        }
        match self.kind {
            ParticipantKind::Computer(_) => tr!("Computer"),
            ParticipantKind::You => tr!("You"),
            ParticipantKind::Person | ParticipantKind::OutsideEngine => match self.seat {
                Some(seat) => tr!("Player {}", seat as usize + 1),
                None => colour(self.colour),
            },
        }
    }

    /// The name in a list of games, where the computer goes by its level.
    pub fn listed_name(&self) -> String {
        match self.kind {
            ParticipantKind::Computer(computer) => computer_at(computer.level),
            _ => self.name(),
        }
    }
}

pub fn level(level: Level) -> String {
    tr!("Level {}", level.get())
}

/// The computer as a player. In Chinese and Japanese, a bare level would read as a person's rank.
fn computer_at(level: Level) -> String {
    tr!("a player" => "Level {}", level.get())
}

pub fn style(style: Style) -> String {
    match style {
        Style::Attacking => tr!("Attacking"),
        Style::Balanced => tr!("Balanced"),
        Style::Defending => tr!("Defending"),
    }
}

/// The computer's level and style: "Level 3 · Balanced".
pub fn strength(computer: Computer) -> String {
    tr!("Level {} · {}", computer.level.get(), style(computer.style))
}
