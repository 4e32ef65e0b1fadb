//! What the coach has to say of one move: its grade and, for a mistake, advice.

use std::mem::discriminant;

use gomoku_engine::Score;
use gomoku_rules::{Colour, Point};
use serde::{Deserialize, Serialize};

use crate::grade::{self, Grade};
use crate::reason::Reason;
use crate::win::ForcedWin;

/// What the coach has to say of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// The side that made the move.
    pub colour: Colour,
    /// The move. It is `None` for a pass.
    pub played: Option<Point>,
    /// How good it was.
    pub grade: Grade,
    /// The mover's score before the move, which is that of the best move.
    pub before: Score,
    /// The mover's score after the move.
    pub after: Score,
    /// Whether the mover had a real choice. They have none for the first stone, under an opening
    /// rule, or when they block a four. Such a move is always graded as best.
    pub is_choice: bool,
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
    /// The mover's own win, where the mistake both lets that go and loses by force.
    pub also_missed: Option<ForcedWin>,
}

impl Judgement {
    /// How much of the expected result the move gave away, where a win is 1 and a loss is 0.
    pub(crate) fn cost(&self) -> f32 {
        grade::cost(self.before, self.after)
    }

    /// Takes in that the move allows this `win`, which the judge may not have seen. `reason` says
    /// so, and `better` is the move to play instead.
    pub(crate) fn note_loss(&mut self, win: ForcedWin, reason: Reason, better: Point) {
        if !matches!(self.after, Score::LossIn(_)) {
            self.after = Score::WinIn(win.line.len()).for_last_mover();
        }
        self.grade = Grade::from_scores(self.before, self.after).max(Grade::Inaccuracy);
        let also_missed = self.advice.as_ref().and_then(Advice::missed_win).cloned();
        let better = also_missed.as_ref().map_or(better, |missed| missed.line[0]);
        self.advice = Some(Advice { better, reason, continuation: win.line, also_missed });
    }

    /// Black's expected result after the move, from 0 to 1.
    pub fn black_chance(&self) -> f32 {
        let movers_chance = self.after.chance();
        if self.colour == Colour::Black { movers_chance } else { 1.0 - movers_chance }
    }
}

impl Advice {
    /// The win that the mover had, whether or not that is the main reason.
    pub fn missed_win(&self) -> Option<&ForcedWin> {
        match &self.reason {
            Reason::Missed(win) => Some(win),
            _ => self.also_missed.as_ref(),
        }
    }

    /// Whether two mistakes overlook the same thing: one better move, one threat or one win.
    pub(crate) fn is_same_oversight(&self, other: &Self) -> bool {
        if self.better == other.better && discriminant(&self.reason) == discriminant(&other.reason)
        {
            return true;
        }
        match (&self.reason, &other.reason) {
            (Reason::Unblocked(one), Reason::Unblocked(other)) => one.stones == other.stones,
            (Reason::Allows(one), Reason::Allows(other)) => one.line[0] == other.line[0],
            _ => false,
        }
    }
}
