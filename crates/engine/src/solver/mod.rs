//! Proofs of forced wins. The solver may fail to find a win, but what it claims is true.
//!
//! The side that is to win is the *attacker*, and the other the *defender*. A *VCF* is a victory by
//! continuous fours, and a *VCT* one by continuous threats.
//!
//! In a winning line, the defender's replies are *natural*: each works against what the attacker
//! threatens, and none is a four that merely delays the end.

mod line;
mod replies;
#[cfg(test)]
mod tests;
mod vcf;
mod vct;

use gomoku_rules::{Colour, Point, State};
use line::LineBuilder;
pub(crate) use replies::natural_replies;
use serde::{Deserialize, Serialize};
pub(crate) use vcf::{VcfScope, VcfSearch};
use vct::{VctOutcome, VctSearch};

use crate::board::{Cell, Position};
use crate::budget::Budget;
use crate::limits::Limits;
use crate::net::Weights;
use crate::stop::Stop;

/// The nodes for a first look for a VCF, in the narrow scope, which tries only promising fours.
const NARROW_VCF_NODES: u64 = 100_000;
/// The nodes for finding a shorter VCF, once there is one.
const SHORTENING_NODES: u64 = 100_000;
/// An open four, a vain block and the five. Only an immediate five is shorter.
const SHORTEST_VCF_PLIES: usize = 3;

/// What each of the attacker's moves must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WinBy {
    /// Each move is a four: a victory by continuous fours (VCF).
    Fours,
    /// Each move is a four, or a three that threatens a VCF: a victory by continuous threats (VCT).
    Threats,
}

/// What the solver found out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SolverResult {
    /// The attacker wins by these moves, which include the replies. The line ends with five, or
    /// with a four that Black is forbidden to block.
    Win(Vec<Point>),
    /// There is no win of the kind asked for. One that needs a quiet move may still exist.
    NoWin,
    /// A limit was met, or the search was stopped, before it could tell.
    Unknown,
}

impl SolverResult {
    fn win(line: impl IntoIterator<Item = Cell>) -> Self {
        Self::Win(line.into_iter().map(Cell::point).collect())
    }
}

/// Looks for a forced win for the side to move. A win by threats is the first that is proved, which
/// may be far from the shortest.
pub fn solve(state: &State, kind: WinBy, limits: &Limits, stop: &Stop) -> SolverResult {
    solve_and_shorten(state, kind, limits, 0, stop)
}

/// Looks for a forced win as [`solve`] does. It then spends up to `shortening_nodes` more, within
/// the time of `limits`, on finding the shortest win by threats and the most stubborn replies.
pub fn solve_and_shorten(
    state: &State,
    kind: WinBy,
    limits: &Limits,
    shortening_nodes: u64,
    stop: &Stop,
) -> SolverResult {
    let Some(mut position) = Position::new(state) else { return SolverResult::NoWin };
    let mut budget = Budget::start(limits, stop);
    match kind {
        WinBy::Fours => solve_vcf(&mut position, &mut budget),
        WinBy::Threats => {
            solve_vct(position.to_move(), &mut position, &mut budget, shortening_nodes)
        }
    }
}

/// Looks for a win by threats against the side to move, whatever it plays. `shortening_nodes` are
/// spent as in [`solve_and_shorten`].
///
/// The line starts with the most stubborn reply. It is empty if Black is to move and may not block
/// a four.
pub fn solve_defence(
    state: &State,
    limits: &Limits,
    shortening_nodes: u64,
    stop: &Stop,
) -> SolverResult {
    let Some(mut position) = Position::new(state) else { return SolverResult::NoWin };
    let mut budget = Budget::start(limits, stop);
    solve_vct(!position.to_move(), &mut position, &mut budget, shortening_nodes)
}

/// The free points that are fouls for the side to move. This is far quicker than asking the rules
/// about each point.
pub fn forbidden_points(state: &State) -> Vec<Point> {
    let Some(mut position) = Position::new(state) else { return Vec::new() };
    let free = position.free().into_iter();
    free.filter(|&cell| !position.is_legal(cell)).map(Cell::point).collect()
}

fn solve_vcf(position: &mut Position, budget: &mut Budget) -> SolverResult {
    let mut narrow = VcfSearch::new(VcfScope::Connected);
    let mut full = VcfSearch::new(VcfScope::All);
    let narrow_win =
        narrow.find(position, |nodes| nodes > NARROW_VCF_NODES || budget.must_stop(nodes));
    let mut line: Vec<Cell>;
    let mut plies = if let Some(plies) = narrow_win {
        line = narrow.line().collect();
        plies
    } else if let Some(plies) = full.find(position, |nodes| budget.must_stop(nodes)) {
        line = full.line().collect();
        plies
    } else if full.gave_up() {
        return SolverResult::Unknown;
    } else {
        return SolverResult::NoWin;
    };

    // Look for ever shorter wins. Each must save a four and its block, which are two plies.
    let node_limit = position.nodes() + SHORTENING_NODES;
    let mut must_stop = |nodes| nodes > node_limit || budget.must_stop(nodes);
    while plies > SHORTEST_VCF_PLIES
        && let Some(fewer) = full.find_within(position, plies - 2, &mut must_stop)
    {
        plies = fewer;
        line = full.line().collect();
    }
    SolverResult::win(line)
}

fn solve_vct(
    attacker: Colour,
    position: &mut Position,
    budget: &mut Budget,
    shortening_nodes: u64,
) -> SolverResult {
    let weights = Weights::built_in();
    // The narrow scope finds most wins far sooner, but only the full one can show that there is
    // none.
    for scope in [VcfScope::Connected, VcfScope::All] {
        let mut search = VctSearch::new(attacker, position, &weights, budget, scope);
        match search.run() {
            VctOutcome::AttackerWins => {
                let line = LineBuilder::new(&mut search, shortening_nodes).build();
                return line.map_or(SolverResult::Unknown, SolverResult::win);
            }
            VctOutcome::DefenderHolds => {}
            VctOutcome::Unfinished => return SolverResult::Unknown,
        }
    }
    SolverResult::NoWin
}
