//! What the screens say of a whole game: who plays it, and how it stands.

use gomoku_catalogue::tr;
use gomoku_record::{GameResult, Record, WinReason};
use gomoku_rules::{
    Action, ByColour, Colour, Ending, NodeId, OpeningRule, Outcome, Rule, Size, State,
};

use super::{Participant, ParticipantKind, move_count, number, one_line, terms};

/// A game in one of its positions, with all that its title and its result depend on.
///
/// Before it asks for the words, a view may fill in what the record cannot know, such as which
/// player of an online game is the user.
#[derive(Clone, Debug)]
pub struct GameOverview {
    /// The title in the record, which may be empty.
    pub given_title: String,
    pub players: ByColour<Participant>,
    pub rule: Rule,
    pub size: Size,
    pub opening_rule: OpeningRule,
    /// How many stones and passes lead to the position.
    pub moves: usize,
    pub status: GameStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStatus {
    Unfinished {
        /// The colour of the player who must act. In an opening, they may place either colour.
        actor: Colour,
    },
    Won {
        winner: Colour,
        by: Victory,
    },
    /// The board is full, or both players have passed.
    Drawn,
    DrawAgreed,
    /// An online game was called off.
    Aborted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    Five,
    Resignation,
    /// The loser went away from an online game.
    Forfeit,
    Time,
}

impl GameOverview {
    /// The game as it stands at `node`.
    pub fn new(record: &Record, node: NodeId) -> Self {
        let state = record.game.state_at(node);
        Self {
            given_title: one_line(&record.title).into(),
            players: ByColour::from_fn(|colour| Participant::new(record, &state, colour)),
            rule: state.rule(),
            size: state.size(),
            opening_rule: state.procedure().rule(),
            moves: record.game.moves_to(node).count(),
            status: status(record, &state),
        }
    }

    /// The given title, or else the players: "You vs Level 3".
    pub fn title(&self) -> String {
        if !self.given_title.is_empty() {
            return self.given_title.clone();
        }
        let black = self.players[Colour::Black].listed_name();
        let white = self.players[Colour::White].listed_name();
        tr!("{} vs {}", black, white)
    }

    pub fn terms(&self) -> String {
        terms(self.rule, self.size, self.opening_rule)
    }

    pub fn is_lost_by_user(&self) -> bool {
        matches!(self.status, GameStatus::Won { winner, .. } if self.players[!winner].is_you())
    }

    /// The result in two or three words: "You won".
    pub fn result(&self) -> String {
        match self.status {
            GameStatus::Unfinished { .. } => tr!("Unfinished"),
            GameStatus::Won { winner, .. } => self.who_won(&self.players[winner]),
            GameStatus::Drawn | GameStatus::DrawAgreed => tr!("Draw"),
            GameStatus::Aborted => tr!("Aborted"),
        }
    }

    fn who_won(&self, winner: &Participant) -> String {
        let goes_by_name = match winner.kind {
            ParticipantKind::OutsideEngine => true,
            // A player has a seat here only if the colours could change, so a colour would not name
            // them.
            ParticipantKind::Person => winner.seat.is_some(),
            ParticipantKind::You | ParticipantKind::Computer(_) => false,
        };
        if goes_by_name {
            tr!("{} won", winner.name())
        } else if winner.is_you() {
            tr!("You won")
        } else if self.is_lost_by_user() {
            tr!("Computer won")
        } else {
            colour_won(winner.colour)
        }
    }

    /// A sentence on how the game ended. It is empty while the game goes on.
    pub fn ending(&self) -> String {
        let is_board_full = self.moves >= self.size.get() * self.size.get();
        match self.status {
            GameStatus::Unfinished { .. } => String::new(),
            GameStatus::Won { winner, by } => match by {
                Victory::Five => tr!("Five in a row, in {}.", move_count(self.moves)),
                Victory::Resignation => resigned(!winner),
                Victory::Forfeit => left_the_game(!winner),
                Victory::Time => ran_out_of_time(!winner),
            },
            GameStatus::Drawn if is_board_full => tr!("The board is full."),
            GameStatus::Drawn => tr!("Both players passed."),
            GameStatus::DrawAgreed => tr!("The players agreed to it."),
            GameStatus::Aborted => tr!("The game was called off, and has no result."),
        }
    }
}

fn status(record: &Record, state: &State) -> GameStatus {
    match state.outcome() {
        None => GameStatus::Unfinished { actor: state.procedure().actor(state.turn()) },
        Some(Outcome::Win(winner, ending)) => {
            let by = match ending {
                Ending::Five(_) => Victory::Five,
                Ending::Resignation if is_forfeited(record) => Victory::Forfeit,
                Ending::Resignation => Victory::Resignation,
                Ending::Time => Victory::Time,
            };
            GameStatus::Won { winner: *winner, by }
        }
        Some(Outcome::Draw) if state.last_action() == Some(Action::Agree) => GameStatus::DrawAgreed,
        Some(Outcome::Draw) => GameStatus::Drawn,
    }
}

/// Whether the resignation that ends the game stands for a player who went away.
pub fn is_forfeited(record: &Record) -> bool {
    record.win_reason() == Some(WinReason::Forfeit)
}

pub fn game_count(count: usize) -> String {
    tr!("{} game" | "{} games" % count, number(count))
}

/// The result that a record states.
pub fn game_result(result: GameResult) -> String {
    match result {
        GameResult::Win(winner) => colour_won(winner),
        GameResult::Draw => tr!("Draw"),
    }
}

/// A sentence on why a record says that `loser` lost. A five has none, since the board shows it.
pub fn win_reason(reason: WinReason, loser: Colour) -> Option<String> {
    let sentence = match reason {
        WinReason::Five => return None,
        WinReason::Foul => tr!("Black played a forbidden move."),
        WinReason::Resignation => resigned(loser),
        WinReason::Time => ran_out_of_time(loser),
        WinReason::Forfeit => match loser {
            Colour::Black => tr!("Black forfeited."),
            Colour::White => tr!("White forfeited."),
        },
    };
    Some(sentence)
}

pub fn colour_won(winner: Colour) -> String {
    match winner {
        Colour::Black => tr!("Black won"),
        Colour::White => tr!("White won"),
    }
}

pub fn resigned(loser: Colour) -> String {
    match loser {
        Colour::Black => tr!("Black resigned."),
        Colour::White => tr!("White resigned."),
    }
}

pub fn ran_out_of_time(loser: Colour) -> String {
    match loser {
        Colour::Black => tr!("Black ran out of time."),
        Colour::White => tr!("White ran out of time."),
    }
}

fn left_the_game(loser: Colour) -> String {
    match loser {
        Colour::Black => tr!("Black left the game."),
        Colour::White => tr!("White left the game."),
    }
}
