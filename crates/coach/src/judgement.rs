//! What the coach has to say of one move: its grade and, for a mistake, advice.

use gomoku_engine::Score;
use gomoku_rules::{Colour, Point, Size};
use serde::{Deserialize, Serialize};

use crate::grade::{self, Grade};
use crate::reason::Reason;

/// What the coach has to say of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// The side that made the move.
    pub colour: Colour,
    /// The move.
    pub played: Point,
    /// How good it was.
    pub grade: Grade,
    /// The mover's score before the move, which is that of the best move.
    pub before: Score,
    /// The mover's score after the move.
    pub after: Score,
    /// It is `None` if the move was [good enough](Grade::is_good_enough).
    pub advice: Option<Advice>,
}

/// What should have been played in place of a mistake, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    /// The move that should have been played.
    pub better: Point,
    /// Why the played move is worse.
    pub reason: Reason,
    /// The line that punishes the mistake, from the position after it. For [`Reason::Missed`], it
    /// is the win that was missed, from the position before the mistake.
    pub continuation: Vec<Point>,
}

impl Judgement {
    /// How much of the expected result the move gave away, where a win is 1 and a loss is 0.
    pub(crate) fn cost(&self) -> f32 {
        grade::cost(self.before, self.after)
    }

    /// Black's expected result after the move, from 0 to 1.
    pub fn black_chance(&self) -> f32 {
        let movers_chance = self.after.chance();
        if self.colour == Colour::Black { movers_chance } else { 1.0 - movers_chance }
    }

    /// Whether its scores and points are safe to use. Those of a judgement that was read from a
    /// damaged file may not be.
    pub(crate) fn is_well_formed(&self, size: Size) -> bool {
        // A score is negated to give the other side's, and `i32::MIN` alone would overflow then.
        let overflows = [self.before, self.after].contains(&Score::Value(i32::MIN));
        !overflows && self.advice.as_ref().is_none_or(|advice| advice.is_well_formed(size))
    }
}

impl Advice {
    /// Whether two mistakes overlook the same thing: one better move, one threat or one win.
    pub(crate) fn is_same_oversight(&self, other: &Self) -> bool {
        if self.better == other.better {
            return true;
        }
        match (&self.reason, &other.reason) {
            (Reason::Unblocked(one), Reason::Unblocked(other)) => one.stones == other.stones,
            (Reason::Allows(one), Reason::Allows(other)) => one.line[0] == other.line[0],
            _ => false,
        }
    }

    /// Whether its points are on the board, and none of its wins, threats and rows is empty.
    fn is_well_formed(&self, size: Size) -> bool {
        let on_board = |points: &[Point]| points.iter().all(|&point| size.contains(point));
        let some_on_board = |points: &[Point]| !points.is_empty() && on_board(points);
        let is_reason_whole = match &self.reason {
            Reason::Missed(win) | Reason::Allows(win) => some_on_board(&win.line),
            Reason::Unblocked(threat) => {
                some_on_board(&threat.stones) && some_on_board(&threat.points)
            }
            Reason::Differs(comparison) => comparison.rows().all(|row| some_on_board(&row.stones)),
            Reason::Foul { .. } | Reason::Preference => true,
        };
        is_reason_whole
            && size.contains(self.better)
            && on_board(&self.continuation)
            && on_board(&self.reason.stones())
    }
}
