//! A hint, which a player uncovers in three steps: the idea, then the area, then the move.

use gomoku_engine::{Score, Stop, splitmix64};
use gomoku_rules::{Point, Size, State};
use serde::{Deserialize, Serialize};

use crate::lookahead::{after_move, after_pass};
use crate::search::{STANDARD_NODES, best_line};
use crate::threat::{ThreatKind, is_threat, threats_of};
use crate::win::{ForcedWin, WinKind};

/// A good move, with two lesser clues to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    /// What the move is for.
    pub idea: HintIdea,
    /// Roughly where it is.
    pub area: HintArea,
    /// The move.
    pub point: Point,
}

/// What the hinted move is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HintIdea {
    /// It starts a forced win.
    Win(WinKind),
    /// The opponent wins by force whatever is played. Of the moves that work against their
    /// threat, it holds out longest.
    Lost,
    /// It blocks the opponent's four or open three.
    Block(ThreatKind),
    /// It stops the forced win that the opponent would have if left alone.
    Prevent,
    /// It makes a four or an open three, to keep the initiative.
    Press(ThreatKind),
    /// It improves the position, as nothing is urgent.
    Develop,
}

/// A square of points that holds the hinted move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HintArea {
    /// The square's corner. The whole square is on the board.
    pub bottom_left: Point,
}

impl Hint {
    /// A hint at a short win if there is one, or else at the engine's move. It is `None` if the
    /// position has no move.
    pub fn find(state: &State, stop: &Stop) -> Option<Self> {
        if let Some(win) = ForcedWin::find(state, stop) {
            return Some(Self::at_win(win.shorten(state, stop), state.size()));
        }
        let best = best_line(state, STANDARD_NODES, stop)?;
        if let Some(win) = ForcedWin::from_search(state, &best, stop) {
            return Some(Self::at_win(win, state.size()));
        }
        let point = best.moves[0];
        let idea = match best.score {
            // The solver has found no win by threats, and the search's win could not be played out.
            Score::WinIn(_) => HintIdea::Win(WinKind::Quiet),
            Score::LossIn(_) => HintIdea::Lost,
            Score::Value(_) => idea_behind(state, point, stop),
        };
        Some(Self::new(idea, point, state.size()))
    }

    fn at_win(win: ForcedWin, size: Size) -> Self {
        Self::new(HintIdea::Win(win.kind), win.line[0], size)
    }

    fn new(idea: HintIdea, point: Point, size: Size) -> Self {
        Self { idea, area: HintArea::around(point, size), point }
    }
}

/// What a move is for, in a position that is neither proved to be won nor lost.
fn idea_behind(state: &State, point: Point, stop: &Stop) -> HintIdea {
    let Some(mover) = state.to_move() else { return HintIdea::Develop };
    let next = after_move(state, point);

    let mut opposing_threats = threats_of(state, !mover).into_iter();
    if let Some(blocked) = opposing_threats.find(|threat| !is_threat(&next, !mover, &threat.stones))
    {
        return HintIdea::Block(blocked.kind);
    }
    let mut own_threats = threats_of(&next, mover).into_iter();
    if let Some(made) = own_threats.find(|threat| threat.stones.contains(&point)) {
        return HintIdea::Press(made.kind);
    }
    if ForcedWin::exists(&after_pass(state), stop) {
        return HintIdea::Prevent;
    }
    HintIdea::Develop
}

impl HintArea {
    /// How many points the square has along each side.
    pub const SIDE: usize = 4;

    /// A square in which `point` may lie anywhere, so that it does not give the move away. The same
    /// point always gets the same square.
    pub(crate) fn around(point: Point, size: Size) -> Self {
        let point_number = point.column() * 32 + point.row();
        let random = splitmix64(point_number as u64) as usize;
        let columns_left_of_point = random % Self::SIDE;
        let rows_below_point = random / Self::SIDE % Self::SIDE;

        let last_start = size.get() - Self::SIDE;
        let column = point.column().saturating_sub(columns_left_of_point).min(last_start);
        let row = point.row().saturating_sub(rows_below_point).min(last_start);
        Self { bottom_left: size.point(column, row).expect("the area is on the board") }
    }
}
