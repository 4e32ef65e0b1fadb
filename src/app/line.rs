//! A game as the list of its moves.

use std::time::Duration;

use crate::game::{Action, Colour, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who was to move. A resignation may come from the other side.
    pub turn: Colour,
    pub action: Action,
    pub took: Option<Duration>,
}

/// The moves up to the cursor, then those that redo would play.
pub fn line(game: &Game) -> Vec<Move> {
    let turns = [game.start().turn(), !game.start().turn()].into_iter().cycle();
    let steps = game.past().chain(game.future()).zip(turns);
    steps.map(|(step, turn)| Move { turn, action: step.action, took: step.took }).collect()
}
