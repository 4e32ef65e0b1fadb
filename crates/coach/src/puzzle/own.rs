//! The problems in a player's own file.

use std::collections::HashSet;

use gomoku_engine::Stop;
use gomoku_rules::{Action, Game, NodeId, Point, Rule, State};
use serde::{Deserialize, Serialize};

use super::{Puzzle, Theme};
use crate::{ForcedWin, rows};

/// A file with more positions is an opening library or a collection of games.
pub const MAX_PROBLEMS: usize = 2000;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct OwnProblems {
    pub puzzles: Vec<Puzzle>,
    /// The positions that have no solution in the file, and no win that the solver finds.
    pub left_out: usize,
    /// How many things the reader of the file had to guess or pass over.
    pub warnings: usize,
    /// The rule of the problems whose file names none.
    pub assumed_rule: Option<Rule>,
}

impl OwnProblems {
    /// `None` if there are too many.
    pub fn of(games: impl Iterator<Item = Game>, stop: &Stop) -> Option<Self> {
        let posed: Vec<_> = games.flat_map(|it| posed(&it)).take(MAX_PROBLEMS + 1).collect();
        let (mut found, mut seen) = (Self::default(), HashSet::new());
        if posed.len() > MAX_PROBLEMS {
            return None;
        }
        for (state, given) in posed.into_iter().take_while(|_| !stop.is_raised()) {
            let puzzle = match (ForcedWin::find_hard(&state, stop), given) {
                (Some(win), _) => Puzzle::of_win(&state, win.line),
                (None, Some(point)) => Puzzle::new(Theme::Given, &state, vec![point]),
                (None, None) => {
                    found.left_out += 1;
                    continue;
                }
            };
            if seen.insert(puzzle.id) {
                found.puzzles.push(puzzle);
            }
        }
        Some(found)
    }
}

/// Each problem of a game, with the first move of the file's solution if it has one. Stones that
/// are set up pose a problem. Where none are, the end of each line does.
fn posed(game: &Game) -> Vec<(State, Option<Point>)> {
    let (tree, first_move) = (game.tree(), |id| game.tree().children(id).next());
    let is_set_up = |id| tree.get(id).is_some_and(|it| matches!(it.action, Action::SetUp(_)));
    let start = game.start().has_stones().then_some(NodeId::ROOT);
    let set_ups = start.into_iter().chain(game.set_ups());
    let mut places: Vec<_> = set_ups.filter(|&id| !first_move(id).is_some_and(is_set_up)).collect();
    if places.is_empty() {
        let ends = tree.walk().map(|it| it.id).filter(|&id| first_move(id).is_none());
        places.extend(ends.take(MAX_PROBLEMS + 1).map(|id| before_the_win(game, id)));
    }
    let pose = |id| {
        let state = game.state_at(id).without_opening_rule();
        let given = match first_move(id).and_then(|next| tree.get(next)).map(|it| it.action) {
            Some(Action::Place(point)) => state.check(point).is_ok().then_some(point),
            _ => None,
        };
        (state, given)
    };
    places.into_iter().map(pose).collect()
}

/// A line that is played out to five has its solution in it. That starts where the winner's last run
/// of fours and open threes does.
fn before_the_win(game: &Game, end: NodeId) -> NodeId {
    let (tree, mut start, mut last) = (game.tree(), end, Some(end));
    let forces = |&id: &NodeId| {
        let state = game.state_at(id);
        let Some(stone) = state.last_stone() else { return false };
        let made = rows(state.rule(), state.board(), stone, !state.turn());
        made.first().is_some_and(|row| row.shape.is_forcing())
    };
    last.take_if(|_| game.state_at(end).five().is_none());
    while let Some(before) = last.filter(forces).and_then(|id| tree.parent(id)) {
        (start, last) = (before, tree.parent(before));
    }
    start
}
