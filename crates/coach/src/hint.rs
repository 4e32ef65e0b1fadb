//! A hint in three steps: the idea, then the area, then the move.

use gomoku_engine::{Score, Stop, splitmix64};
use gomoku_rules::{Point, Size, State};
use serde::{Deserialize, Serialize};

use super::{ForcedWin, Judge, ThreatKind, WinKind, after, direct_threats, passed, think};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HintIdea {
    /// There is a forced win.
    Win(WinKind),
    /// The opponent wins by force whatever is played. The move only holds out longest.
    Lost,
    /// The opponent's four or open three must be blocked.
    Block(ThreatKind),
    /// Left alone, the opponent would win by force.
    Prevent,
    /// Make a four or an open three, to keep the initiative.
    Press(ThreatKind),
    /// Nothing is urgent.
    Develop,
}

/// A square of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HintArea {
    pub bottom_left: Point,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub idea: HintIdea,
    pub area: HintArea,
    pub point: Point,
}

impl HintArea {
    pub const SIDE: usize = 4;

    /// The point may be anywhere in it, so that the area does not give the move away.
    fn around(point: Point, size: Size) -> Self {
        let roll = splitmix64((point.column() * 32 + point.row()) as u64) as usize;
        let start =
            |at: usize, roll| at.saturating_sub(roll % Self::SIDE).min(size.get() - Self::SIDE);
        let corner = size.point(start(point.column(), roll), start(point.row(), roll / Self::SIDE));
        Self { bottom_left: corner.expect("the area is on the board") }
    }
}

impl Hint {
    /// A proved win if there is one, or else the engine's move. `None` if there is no move.
    pub fn find(state: &State, stop: &Stop) -> Option<Self> {
        let (idea, point) = match ForcedWin::find(state, stop) {
            Some(win) => (HintIdea::Win(win.kind), win.line[0]),
            None => {
                let best = think(state, Judge::NODES, stop)?;
                let idea = match best.score {
                    Score::LossIn(_) => HintIdea::Lost,
                    _ => idea_of(state, best.moves[0], stop).unwrap_or(HintIdea::Develop),
                };
                (idea, best.moves[0])
            }
        };
        Some(Self { idea, area: HintArea::around(point, state.size()), point })
    }
}

fn idea_of(state: &State, point: Point, stop: &Stop) -> Option<HintIdea> {
    let (us, rule, next) = (state.to_move()?, state.rule(), after(state, point));
    let remaining = direct_threats(rule, next.board(), !us);
    let mut theirs = direct_threats(rule, state.board(), !us).into_iter();
    if let Some(blocked) = theirs.find(|figure| remaining.iter().all(|f| f.stones != figure.stones))
    {
        return Some(HintIdea::Block(blocked.kind));
    }
    let mut ours = direct_threats(rule, next.board(), us).into_iter();
    if let Some(made) = ours.find(|figure| figure.stones.contains(&point)) {
        return Some(HintIdea::Press(made.kind));
    }
    ForcedWin::find(&passed(state), stop).map(|_| HintIdea::Prevent)
}
