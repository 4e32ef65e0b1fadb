//! Who sits where in a new game.

use rand::RngExt;

use crate::app::Context;
use crate::game::{Colour, Game, Player, State};
use crate::record::Record;
use crate::store::{Role, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Computer,
    TwoPlayers,
    Watch,
}

impl Mode {
    pub fn of(record: &Record) -> Self {
        match (record.first.is_person(), record.second.is_person()) {
            (true, true) => Self::TwoPlayers,
            (false, false) => Self::Watch,
            _ => Self::Computer,
        }
    }
}

pub fn new_game(mode: Mode, cx: &mut Context) -> Record {
    let person = Player::Person(String::new());
    let [opponent, first, second] = [Role::Opponent, Role::First, Role::Second].map(|role| {
        let engine = cx.settings.engines.in_role(role);
        engine.map_or(Player::Computer(cx.settings.computer), |it| Player::Engine(it.name.clone()))
    });
    let person_first = match cx.settings.side {
        Side::Black => true,
        Side::White => false,
        Side::Random => cx.rng.random(),
    };
    match mode {
        Mode::TwoPlayers => seat(person.clone(), person, cx),
        Mode::Watch => seat(first, second, cx),
        Mode::Computer if person_first => seat(person, opponent, cx),
        Mode::Computer => seat(opponent, person, cx),
    }
}

/// The same players, in the other seats.
pub fn rematch(old: &Record, cx: &Context) -> Record {
    seat(successor(&old.second, cx), successor(&old.first, cx), cx)
}

/// Who takes a player's place in a new game. That game is the user's own, so a file's names stay
/// behind, and the computer plays as it is set to now.
fn successor(player: &Player, cx: &Context) -> Player {
    match player {
        Player::Person(_) => Player::Person(String::new()),
        Player::Engine(name) if cx.settings.engines.named(name).is_some() => player.clone(),
        Player::Engine(_) | Player::Computer(_) => Player::Computer(cx.settings.computer),
    }
}

/// A new game from the position at the cursor, unless it is over there. Where two computers played,
/// the person takes the side to move.
pub fn branch(old: &Record, cx: &Context) -> Option<Record> {
    let to_move = old.game.state().to_move()?;
    let mut record = seat(successor(&old.first, cx), successor(&old.second, cx), cx);
    // There is no clock, since the old players' times would be charged to the new ones.
    (record.game, record.clock) = (Game::new(old.game.start().clone()), None);
    // A record may hold a foul, or go on after a five. Then only its position can be played on.
    if old.game.past().any(|step| record.game.play(step).is_err()) {
        let state = old.game.state();
        record.game = Game::new(State::set_up(state.rule(), state.board().clone(), to_move));
        [record.first, record.second] =
            Colour::BOTH.map(|it| successor(old.seated(state.seat(it)), cx));
    }
    if Mode::of(old) == Mode::Watch {
        let seat = record.game.state().acting_seat()?;
        *record.seated_mut(seat) = Player::Person(String::new());
    }
    Some(record)
}

fn seat(first: Player, second: Player, cx: &Context) -> Record {
    let game = Game::new(State::opened(cx.settings.rule, cx.settings.size, cx.settings.opening));
    Record {
        started: Some(cx.now.wall),
        clock: cx.settings.clock,
        ..Record::new(first, second, game)
    }
}
