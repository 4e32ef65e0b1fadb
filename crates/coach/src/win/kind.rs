//! The name that a player would give a forced win.

use gomoku_engine::{Stop, WinBy};
use gomoku_rules::{ActionError, FoulKind, Point, State};
use serde::{Deserialize, Serialize};

use crate::lookahead::{after_line, after_move, with_turn};
use crate::search::prove_win;
use crate::threat::{DirectThreat, ThreatKind, has_four, threats_of};

/// The plies (moves of either side) of a win whose first move cannot be blocked: that move, a
/// block, and five.
const PLIES_OF_WIN_IN_TWO: usize = 3;
/// The plies of a four-three: the four, its block, an open four, a block, and five.
const PLIES_OF_FOUR_THREE: usize = 5;
/// The nodes for finding the win by fours that a move threatens.
const THREAT_NODES: u64 = 10_000;

/// The plainest name for a win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WinKind {
    /// The first move makes five.
    Five,
    /// The first move makes an open four.
    OpenFour,
    /// The first move makes two fours.
    DoubleFour,
    /// The first move makes a four and an open three.
    FourThree,
    /// The first move makes two open threes.
    DoubleThree,
    /// White makes fours, the last of which Black could block only by a foul.
    Trap {
        /// The point that Black would have to play.
        block: Point,
        /// Why Black may not play there.
        foul: FoulKind,
    },
    /// Every move of the winner is a four, which players call a VCF.
    Fours,
    /// Every move of the winner is a threat, which players call a VCT.
    Threats,
    /// One of the winner's moves is *quiet*: it is no four, and threatens no win by fours. Only the
    /// search finds such a win.
    Quiet,
}

impl WinKind {
    /// Whether each of the winner's moves is a four or the five.
    pub(super) fn is_by_fours(&self) -> bool {
        !matches!(self, Self::DoubleThree | Self::Threats | Self::Quiet)
    }
}

/// What each of the winner's moves in a legal `line` is, at the least. It is `None` if one of them
/// is quiet.
pub fn means_of_win(state: &State, line: &[Point], stop: &Stop) -> Option<WinBy> {
    let winner = state.turn();
    let mut means = WinBy::Fours;
    let mut state = state.clone();
    for &point in line {
        let is_winners_move = state.turn() == winner;
        state = after_move(&state, point);
        if !is_winners_move || state.five().is_some() || has_four(&state, winner) {
            continue;
        }
        prove_win(&with_turn(&state, winner), WinBy::Fours, THREAT_NODES, stop)?;
        means = WinBy::Threats;
    }
    Some(means)
}

/// Names a winning `line` whose first move makes these `threats`, and no five. `by` is
/// its [`means_of_win`].
pub fn name_of_win(
    state: &State,
    by: Option<WinBy>,
    line: &[Point],
    threats: &[DirectThreat],
) -> WinKind {
    let fours: Vec<_> = threats.iter().filter(|threat| threat.kind == ThreatKind::Four).collect();
    let open_threes = threats.len() - fours.len();

    if line.len() <= PLIES_OF_WIN_IN_TWO {
        if fours.len() >= 2 {
            return WinKind::DoubleFour;
        }
        // A four with two points that make five is open.
        if fours.iter().any(|four| four.points.len() >= 2) {
            return WinKind::OpenFour;
        }
    }
    let general_kind = match by {
        Some(WinBy::Fours) => WinKind::Fours,
        Some(WinBy::Threats) => WinKind::Threats,
        None => WinKind::Quiet,
    };
    // A win that rests on a foul is no plain four-three or double three. Only a win by fours is
    // called a trap, and any other gets its general name.
    if let Some(trap) = trap_at_end(state, line) {
        return if by == Some(WinBy::Fours) { trap } else { general_kind };
    }
    if fours.len() == 1 && open_threes >= 1 && line.len() == PLIES_OF_FOUR_THREE {
        return WinKind::FourThree;
    }
    if fours.is_empty() && open_threes >= 2 {
        return WinKind::DoubleThree;
    }
    general_kind
}

/// The [`WinKind::Trap`] that `line` ends in, if blocking its last four would be a foul.
fn trap_at_end(state: &State, line: &[Point]) -> Option<WinKind> {
    let end = after_line(state, line).ok()?;
    let defender = end.to_move()?;
    let four = threats_of(&end, !defender).into_iter().next()?;
    match end.check(four.points[0]) {
        Err(ActionError::Forbidden(block, foul)) => Some(WinKind::Trap { block, foul: foul.kind }),
        _ => None,
    }
}
