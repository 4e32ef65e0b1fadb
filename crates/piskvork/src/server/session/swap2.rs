//! The opening rule Swap2, as Gomocup's managers ask for it and as Yixin-Board does.
//!
//! One player places three stones. The other takes a colour, or adds two stones and hands the
//! choice back. To *swap* is to take Black. Whoever takes White has the next move.

use std::time::Instant;

use gomoku_engine::Stop;
use gomoku_rules::{Action, Colour, OpeningRule, Point, State};

use super::Session;
use crate::server::error::CommandError;
use crate::server::stones::{Owner, Stones};
use crate::wire::WirePoint;

/// The time for a reply is divided by this, since at most this many of its searches are long.
const SEARCHES_PER_REPLY: u32 = 2;

/// What the engine does after it has taken White.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AsWhite {
    PlayTheNextMove,
    WaitToBeAsked,
}

impl Session<'_> {
    /// Answers `SWAP2BOARD` with the stones that the engine places, or with `SWAP`.
    pub(super) fn answer_swap2_board(
        &mut self,
        given: Vec<Point>,
        stop: &Stop,
    ) -> Result<(), CommandError> {
        let size = self.size()?;
        if !matches!(given.len(), 0 | 3 | 5) {
            return Err(CommandError::Swap2Stones(given.len()));
        }
        self.take_swap2_turn(&given, AsWhite::PlayTheNextMove, stop)?;
        let placed = self.stones.points().split_off(given.len());
        let words: Vec<_> =
            placed.iter().map(|&point| WirePoint::new(point, size).to_string()).collect();
        let reply = if words.is_empty() { "SWAP".to_owned() } else { words.join(" ") };
        self.output.send_unless_ended(&[reply]);
        Ok(())
    }

    /// Answers Yixin-Board's step that follows `expected` stones, from the board as it stands.
    pub(super) fn answer_swap2_step(
        &mut self,
        expected: usize,
        stop: &Stop,
    ) -> Result<(), CommandError> {
        // The first step starts a new game without a `START`, so any stones are from the last game.
        let given = if expected == 0 { Vec::new() } else { self.stones.points() };
        if given.len() != expected {
            return Err(CommandError::Swap2Step { expected, found: given.len() });
        }
        let size = self.size()?;
        let last_action = self.take_swap2_turn(&given, AsWhite::WaitToBeAsked, stop)?;

        // The engine has either chosen a colour, or placed stones.
        let mut messages = Vec::new();
        if let Some(Action::Choose(colour)) = last_action {
            let choice_number = if given.len() == 3 { 1 } else { 2 };
            let swaps = if colour == Colour::Black { "YES" } else { "NO" };
            messages.push(format!("MESSAGE SWAP2 SWAP{choice_number} {swaps}"));
        } else {
            for (point, number) in self.stones.points().into_iter().zip(1..).skip(given.len()) {
                let WirePoint { x, y } = WirePoint::new(point, size);
                messages.push(format!("MESSAGE SWAP2 MOVE{number} {x} {y}"));
            }
        }
        self.output.send_unless_ended(&[messages.join("\n")]);
        Ok(())
    }

    /// Acts after the `given` stones for as long as it is the engine's turn, and stores all the
    /// stones as the session's game. Returns the last action.
    fn take_swap2_turn(
        &mut self,
        given: &[Point],
        as_white: AsWhite,
        stop: &Stop,
    ) -> Result<Option<Action>, CommandError> {
        let started = Instant::now();
        let empty = self.prepare_search(&Stones::default())?;
        let mut state = position_after(&empty, given)?;
        let request = self.request_for_one_of(SEARCHES_PER_REPLY);

        let mut points = given.to_vec();
        let our_seat = state.acting_seat();
        while state.acting_seat() == our_seat {
            let is_opening_over = state.duty().is_none();
            if is_opening_over && as_white == AsWhite::WaitToBeAsked {
                break;
            }
            let action = self.engine.choose_action(&state, self.level, request, stop);
            state.apply(action).map_err(|_| CommandError::NoMove)?;
            if let Action::Place(point) = action {
                points.push(point);
            }
        }
        self.stones = with_the_engine_last(&points);
        self.settings.charge_clock(started.elapsed());
        Ok(state.last_action())
    }
}

fn position_after(empty: &State, stones: &[Point]) -> Result<State, CommandError> {
    let mut actions: Vec<_> = stones.iter().copied().map(Action::Place).collect();
    if stones.len() == 5 {
        // The last two stones were placed by a player who waived the choice of colour, and so
        // handed it back.
        actions.insert(3, Action::Waive);
    }
    let mut state = State::with_opening_rule(empty.rule(), empty.size(), OpeningRule::Swap2);
    for action in actions {
        state.apply(action).map_err(|_| CommandError::GameOver)?;
    }
    Ok(state)
}

/// Gives the points to the two owners in turn, so that the last is the engine's. Until the colours
/// are settled that is a guess, and the manager sends the board again once they are.
fn with_the_engine_last(points: &[Point]) -> Stones {
    let mut stones = Stones::default();
    for (index, &point) in points.iter().enumerate() {
        let later_stones = points.len() - 1 - index;
        let owner = if later_stones.is_multiple_of(2) { Owner::Engine } else { Owner::Opponent };
        stones.push(point, owner);
    }
    stones
}
