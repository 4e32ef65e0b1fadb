//! Puzzles: positions with a known solution. They come from the built-in [`bank()`], from the
//! player's own mistakes, or from a file of [`OwnProblems`]. A [`Miner`] finds new ones for the
//! bank.

mod bank;
mod difficulty;
mod mine;
mod own;
mod theme;

pub(crate) use bank::built_in;
pub use bank::{bank, write_bank};
use gomoku_engine::{WinBy, splitmix64};
use gomoku_rules::{Point, State, Symmetry};
pub use mine::{Miner, PositionToMine};
pub use own::{MAX_PROBLEMS, OwnProblems, TeachersNote};
use serde::{Deserialize, Serialize};
pub use theme::Theme;

use crate::lookahead::with_turn;
use crate::problem::{Goal, Method, Problem};

/// Identifies a puzzle by its position, however that is turned. A player's progress stores these,
/// so they must be the same in every release.
pub type PuzzleId = u64;

/// A position with a known solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// What the player's progress knows it by.
    pub id: PuzzleId,
    /// The idea that it turns on.
    pub theme: Theme,
    /// How hard it is, on the scale of the levels' ratings. Only a built-in puzzle has one.
    pub rating: Option<i32>,
    /// The position, with the player's side to move. Its last stone is the opponent's last move,
    /// where that is known.
    pub state: State,
    /// The solution: all the moves and replies of a win, and otherwise just one move.
    pub line: Vec<Point>,
}

impl Puzzle {
    /// An unrated puzzle. `line` must be legal, and not empty.
    pub fn new(theme: Theme, state: &State, line: Vec<Point>) -> Self {
        // Of how the position came about, a puzzle keeps only the opponent's last move.
        let state = with_turn(state, state.turn()).with_last_stones([state.last_stone(), None]);
        Self { id: puzzle_id(&state), theme, rating: None, state, line }
    }

    /// An unrated puzzle whose theme is read from its winning `line`.
    fn of_win(state: &State, line: Vec<Point>) -> Self {
        Self::new(Theme::of_win(state, &line), state, line)
    }

    /// The puzzle in the form in which it is put to a player.
    pub fn problem(&self) -> Problem {
        let solution = self.line[0];
        let goal = self.theme.goal(solution);
        Problem { state: self.state.clone(), goal, method: Method::Any, solution: Some(solution) }
    }

    /// How many moves the win takes, if it is by fours. The length of any other win is uncertain,
    /// as the defender can draw it out with fours of their own.
    pub fn moves(&self) -> Option<usize> {
        match self.theme.goal(self.line[0]) {
            Goal::WinIn(_) | Goal::Win(WinBy::Fours) => Some(self.line.len().div_ceil(2)),
            _ => None,
        }
    }
}

/// The least of the position's hashes under the eight symmetries.
fn puzzle_id(state: &State) -> PuzzleId {
    let stones: Vec<_> = state.board().stones().collect();
    let hash_under = |symmetry: Symmetry| {
        let mut hash = 0_u64;
        for &(point, colour) in &stones {
            let point = symmetry.apply(point, state.size());
            let is_movers = Some(colour) == state.to_move();
            let stone_number = (point.column() * 32 + point.row()) * 2 + usize::from(is_movers);
            hash = hash.wrapping_add(splitmix64(stone_number as u64));
        }
        hash
    };
    Symmetry::all().map(hash_under).min().unwrap_or_default()
}
