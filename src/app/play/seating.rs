//! Who sits where in a new game.

use rand::RngExt;

use crate::app::Context;
use crate::game::{Colour, Game, Player, Seat, State};
use crate::record::Record;
use crate::store::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Computer,
    TwoPlayers,
    Watch,
}

impl Mode {
    pub fn of(record: &Record) -> Self {
        match (&record.first, &record.second) {
            (Player::Person(_), Player::Person(_)) => Self::TwoPlayers,
            (Player::Computer(_), Player::Computer(_)) => Self::Watch,
            _ => Self::Computer,
        }
    }
}

pub fn new_game(mode: Mode, cx: &mut Context) -> Record {
    let (person, computer) =
        (Player::Person(String::new()), Player::Computer(cx.settings.computer));
    let person_first = match cx.settings.side {
        Side::Black => true,
        Side::White => false,
        Side::Random => cx.rng.random(),
    };
    match mode {
        Mode::TwoPlayers => seat(person.clone(), person, cx),
        Mode::Watch => seat(computer.clone(), computer, cx),
        Mode::Computer if person_first => seat(person, computer, cx),
        Mode::Computer => seat(computer, person, cx),
    }
}

/// The same players, with the other colours.
pub fn rematch(old: &Record, cx: &Context) -> Record {
    seat(old.second.clone(), old.first.clone(), cx)
}

/// A new game from the position at the cursor, unless it is over there. Where two computers played,
/// the person takes the side to move.
pub fn branch(old: &Record, cx: &Context) -> Option<Record> {
    let to_move = old.game.state().to_move()?;
    let mut record = seat(old.first.clone(), old.second.clone(), cx);
    record.game = Game::new(old.game.start().clone());
    // A record may hold a foul, or go on after a five. Then only its position can be played on.
    if old.game.past().any(|step| record.game.play(step.clone()).is_err()) {
        let state = old.game.state();
        record.game = Game::new(State::set_up(state.rule(), state.board().clone(), to_move));
    }
    if Mode::of(old) == Mode::Watch {
        *player_mut(&mut record, to_move) = Player::Person(String::new());
    }
    Some(record)
}

pub fn player_mut(record: &mut Record, colour: Colour) -> &mut Player {
    match record.game.state().seat(colour) {
        Seat::First => &mut record.first,
        Seat::Second => &mut record.second,
    }
}

fn seat(first: Player, second: Player, cx: &Context) -> Record {
    let game = Game::new(State::new(cx.settings.rule, cx.settings.size));
    Record { started: Some(cx.now.wall), ..Record::new(first, second, game) }
}
