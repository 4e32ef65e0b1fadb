//! Proofs of forced wins. The solver may fail to find one, but what it claims is so.

mod fours;
#[cfg(test)]
mod tests;
mod threats;

pub(super) use fours::{Fours, Scope, last_moves};
use gomoku_rules::{Colour, Point, State};
use serde::{Deserialize, Serialize};
use threats::Threats;

use super::board::{Cell, Position};
use super::budget::Budget;
use super::{Limits, Stop, Weights};

/// What each of the attacker's moves must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WinBy {
    /// A four (VCF).
    Fours,
    /// A four, or a three that threatens a win by fours (VCT).
    Threats,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SolverResult {
    /// The attacker's moves with the replies. The line ends with five, or with a four that Black
    /// is forbidden to block.
    Win(Vec<Point>),
    /// There is no win of this kind.
    NoWin,
    Unknown,
}

/// The nodes for a first, narrow try, and for shortening a win once there is one.
const SIDE_EFFORT: u64 = 100_000;

/// Looks for a forced win for the side to move.
pub fn solve(state: &State, kind: WinBy, limits: &Limits, stop: &Stop) -> SolverResult {
    let Some(mut position) = Position::new(state) else { return SolverResult::NoWin };
    let mut budget = Budget::start(limits, stop);
    match kind {
        WinBy::Fours => by_fours(&mut position, &mut budget),
        WinBy::Threats => by_threats(position.to_move(), &mut position, &mut budget),
    }
}

/// Looks for a win by threats against the side to move. Its line starts with the longest defence, and
/// is empty if Black may not block a four.
pub fn solve_defence(state: &State, limits: &Limits, stop: &Stop) -> SolverResult {
    let Some(mut position) = Position::new(state) else { return SolverResult::NoWin };
    by_threats(!position.to_move(), &mut position, &mut Budget::start(limits, stop))
}

fn win(line: impl IntoIterator<Item = Cell>) -> SolverResult {
    SolverResult::Win(line.into_iter().map(Cell::point).collect())
}

fn by_fours(position: &mut Position, budget: &mut Budget) -> SolverResult {
    let (mut narrow, mut all) = (Fours::new(Scope::Connected), Fours::new(Scope::All));
    let (mut plies, mut verdict) =
        if let Some(plies) = narrow.find(position, |n| n > SIDE_EFFORT || budget.check(n)) {
            (plies, win(narrow.line()))
        } else if let Some(plies) = all.find(position, |nodes| budget.check(nodes)) {
            (plies, win(all.line()))
        } else {
            return if all.gave_up() { SolverResult::Unknown } else { SolverResult::NoWin };
        };

    let end = position.nodes() + SIDE_EFFORT;
    while plies > 3
        && let Some(fewer) = all.find_within(position, plies - 2, |n| n > end || budget.check(n))
    {
        (plies, verdict) = (fewer, win(all.line()));
    }
    verdict
}

fn by_threats(attacker: Colour, position: &mut Position, budget: &mut Budget) -> SolverResult {
    let weights = Weights::built_in();
    // The narrow scope finds most wins far sooner, but only the full one can show that there is none.
    for scope in [Scope::Connected, Scope::All] {
        let mut threats = Threats::new(attacker, position, &weights, budget, scope);
        match threats.prove() {
            Some(true) => return win(threats.line()),
            Some(false) => {}
            None => return SolverResult::Unknown,
        }
    }
    SolverResult::NoWin
}
