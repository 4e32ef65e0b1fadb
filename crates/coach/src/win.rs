//! A forced win that the solver has proved, and the name that a player would give it.

use gomoku_engine::{Stop, WinBy};
use gomoku_rules::{ActionError, Colour, FoulKind, Point, State};
use serde::{Deserialize, Serialize};

use crate::lookahead::{after_line, after_move};
use crate::search::prove_win;
use crate::threat::{DirectThreat, ThreatKind, threats_of};

/// How many nodes the solver gets for an ordinary question.
pub const SOLVER_NODES: u64 = 30_000;

/// The plies (moves of either side) of a win whose first move cannot be blocked: that move, a
/// block, and five.
const PLIES_OF_WIN_IN_TWO: usize = 3;
/// The plies of a four-three: the four, its block, an open four, a block, and five.
const PLIES_OF_FOUR_THREE: usize = 5;

/// A forced win that the solver has proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForcedWin {
    /// What a player would call it.
    pub kind: WinKind,
    /// The side that wins, which is to move.
    pub winner: Colour,
    /// The winner's moves, with the replies. It is never empty.
    pub line: Vec<Point>,
    /// The stones on the board that the first move joins into a five, fours or open threes.
    pub stones: Vec<Point>,
}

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
}

impl ForcedWin {
    /// A win for the side to move, if the solver proves one quickly.
    pub(crate) fn find(state: &State, stop: &Stop) -> Option<Self> {
        Self::find_within(SOLVER_NODES, state, stop)
    }

    /// A win for the side to move, with ten times the usual effort. This is for positions in which
    /// there is reason to expect one.
    pub(crate) fn find_with_effort(state: &State, stop: &Stop) -> Option<Self> {
        Self::find_within(10 * SOLVER_NODES, state, stop)
    }

    /// A win for the side to move: by fours if there is one, since that is the easier to follow.
    pub(crate) fn find_within(nodes: u64, state: &State, stop: &Stop) -> Option<Self> {
        [WinBy::Fours, WinBy::Threats].into_iter().find_map(|by| {
            let line = prove_win(state, by, nodes, stop)?;
            Self::from_line(state, by, line)
        })
    }

    fn from_line(state: &State, by: WinBy, line: Vec<Point>) -> Option<Self> {
        let winner = state.to_move()?;
        let first_move = *line.first()?;
        if let Some(mut stones) = state.rule().winning_row(state.board(), first_move, winner) {
            stones.retain(|&stone| stone != first_move);
            return Some(Self { kind: WinKind::Five, winner, line, stones });
        }

        let mut threats = threats_of(&after_move(state, first_move), winner);
        threats.retain(|threat| threat.stones.contains(&first_move));
        let kind = name_of_win(state, by, &line, &threats);
        let stones = threats.into_iter().flat_map(|threat| threat.stones);
        let stones = stones.filter(|&stone| stone != first_move).collect();
        Some(Self { kind, winner, line, stones })
    }

    /// Whether a beginner could be expected to see it.
    pub(crate) fn is_obvious(&self) -> bool {
        matches!(self.kind, WinKind::Five | WinKind::OpenFour)
    }
}

/// Names a winning `line` whose first move makes these `threats`, and no five.
fn name_of_win(state: &State, by: WinBy, line: &[Point], threats: &[DirectThreat]) -> WinKind {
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
    // A win that rests on a foul is no plain four-three or double three. Only a win by fours is
    // called a trap, and any other just a win by threats.
    if let Some(trap) = trap_at_end(state, line) {
        return if by == WinBy::Fours { trap } else { WinKind::Threats };
    }
    if fours.len() == 1 && open_threes >= 1 && line.len() == PLIES_OF_FOUR_THREE {
        return WinKind::FourThree;
    }
    if fours.is_empty() && open_threes >= 2 {
        return WinKind::DoubleThree;
    }
    match by {
        WinBy::Fours => WinKind::Fours,
        WinBy::Threats => WinKind::Threats,
    }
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
