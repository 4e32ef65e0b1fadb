//! Why a move was a mistake, in the game's own terms.

use gomoku_engine::{Score, Stop};
use gomoku_rules::{FoulKind, Point, State};
use serde::{Deserialize, Serialize};

use crate::comparison::{Drawback, MoveComparison};
use crate::grade::is_useful_delay;
use crate::lookahead::after_line;
use crate::search::{STANDARD_NODES, best_line};
use crate::threat::{DirectThreat, threats_of};
use crate::win::{ForcedWin, WinKind};

/// Why a move was a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The mover had this win, and the move is not shown to win as plainly.
    Missed(ForcedWin),
    /// The opponent's four or open three still stands, and now wins by force.
    Unblocked(DirectThreat),
    /// The opponent has this win after the move.
    Allows(ForcedWin),
    /// The move was forbidden. Only the record of a game played elsewhere can hold such a move.
    Foul {
        /// The rule that it breaks.
        kind: FoulKind,
        /// The stones of the rows that make it a foul.
        stones: Vec<Point>,
    },
    /// Nothing is forced, but the better move does something else on the board.
    Differs(MoveComparison),
    /// There is only the engine's estimate to go by.
    Preference,
}

impl Reason {
    /// The reason against a move from `before` to `after`, which leaves the opponent this `win`.
    pub(crate) fn for_loss(before: &State, after: &State, win: &ForcedWin) -> Self {
        match ignored_threat(before, after, win) {
            Some(threat) => Self::Unblocked(threat),
            None => Self::Allows(win.clone()),
        }
    }

    /// The free points on which the opponent punishes the mistake, to mark on the board.
    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Allows(win) => match win.kind {
                WinKind::Trap { block, .. } => vec![win.line[0], block],
                _ => vec![win.line[0]],
            },
            Self::Unblocked(threat) => threat.points.clone(),
            Self::Differs(comparison) => {
                comparison.drawback.iter().flat_map(Drawback::points).collect()
            }
            Self::Missed(_) | Self::Foul { .. } | Self::Preference => Vec::new(),
        }
    }

    /// The stones to highlight on the board.
    pub fn stones(&self) -> Vec<Point> {
        match self {
            Self::Missed(win) | Self::Allows(win) => win.stones.clone(),
            Self::Unblocked(threat) => threat.stones.clone(),
            Self::Foul { stones, .. } => stones.clone(),
            Self::Differs(comparison) => comparison.stones(),
            Self::Preference => Vec::new(),
        }
    }
}

/// The threat that `win` carries out, if it stood `before` the move and could have been blocked.
fn ignored_threat(before: &State, after: &State, win: &ForcedWin) -> Option<DirectThreat> {
    if !win.is_obvious() {
        return None;
    }
    let mut threats = threats_of(after, win.winner).into_iter();
    let threat = threats.find(|threat| threat.points.contains(&win.line[0]))?;
    let could_block = threat.points.iter().any(|&point| before.check(point).is_ok());
    // A threat that was blocked at one end has lost a point, and so is not the same.
    let is_unchanged = threats_of(before, win.winner).contains(&threat);
    (could_block && is_unchanged).then_some(threat)
}

/// Why a move at `point` loses by force, for a warning before it is played.
///
/// It is `None` unless the solver or the search proves the loss. It is also `None` if the engine's
/// own move loses too, since a warning would then be no help. The exception is a move that leaves an
/// obvious win, where the opponent would otherwise have had to find a longer one.
pub fn why_move_loses(state: &State, point: Point, stop: &Stop) -> Option<Reason> {
    let after = after_line(state, &[point]).ok()?;
    let win = ForcedWin::find_short(&after, stop)?;
    let best = best_line(state, STANDARD_NODES, stop)?;
    let after_best = after_line(state, &best.moves[..1]).ok()?;
    let is_worth_a_warning = match ForcedWin::find_short(&after_best, stop) {
        Some(slower) => win.is_obvious() && is_useful_delay(win.line.len(), slower.line.len()),
        None => !matches!(best.score, Score::LossIn(_)),
    };
    is_worth_a_warning.then(|| Reason::for_loss(state, &after, &win))
}
