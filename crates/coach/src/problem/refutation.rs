//! Why an attempt at a problem is wrong, and what to look for instead.

use gomoku_engine::Stop;
use gomoku_rules::{Colour, Opening, Point, State};
use serde::{Deserialize, Serialize};

use super::Idea;
use crate::comparison::MoveComparison;
use crate::reason::Reason;
use crate::row::{RowShape, StoneRow};
use crate::win::ForcedWin;

/// Why an attempt is wrong, as far as the coach can tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refutation {
    /// How the attempt fails to do what was asked, in the order in which to say it.
    pub missed_goals: Vec<MissedGoal>,
    /// What is wrong with it as a move, whatever was asked.
    pub reason: Option<Reason>,
    /// The moves that follow it.
    pub line: Vec<Point>,
    /// What a right move does.
    pub clue: Option<Idea>,
    /// Whether the attempt does all that the clue says, but from the wrong point.
    pub fits_clue: bool,
}

/// How an attempt fails to do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MissedGoal {
    /// It does not make this shape.
    ShapeMissing(RowShape),
    /// It makes the closed form of the open shape that was asked for.
    Closed {
        /// The shape that it makes.
        made: RowShape,
        /// The shape that was asked for.
        wanted: RowShape,
    },
    /// It makes this shape once, and two were asked for.
    OnlyOne(RowShape),
    /// It makes neither a four nor an open three, where the win needs one.
    NoThreat,
    /// It leaves the opponent time to play here.
    GivesTime(Point),
    /// It is answered here, and no win is found after that.
    RunsOut(Point),
    /// It is answered here by a stone that makes a four.
    CounterFour(Point),
    /// No win is found once that four is blocked.
    NoWinLeft,
    /// It makes a four that is blocked here, and so does not win within the moves that are left.
    Slow(Point),
    /// It blocks this open three, but in a place that does not hold.
    WrongEnd(StoneRow),
    /// It wins, but not by the problem's [method](super::Method).
    OtherWin,
    /// It is a good move, but not by the problem's [method](super::Method).
    OtherGoodMove,
    /// It is not forbidden, and is nothing like a foul.
    NotForbidden,
    /// It makes a four and one open three, which is not forbidden.
    FourThreeAllowed,
    /// It makes two threes, of which only one is open, and so is not forbidden.
    FalseThree,
    /// It does not make the opening that was asked for.
    OtherOpening {
        /// The opening that it makes, if that is one of the 26.
        made: Option<Opening>,
        /// A point that makes the right one. It is told, since a name cannot be worked out.
        right: Option<Point>,
    },
    /// This colour stands better.
    Favours(Colour, Advantage),
    /// The stone does too much for its side to leave the game even.
    TooStrong,
    /// The stone does too little for its side to leave the game even.
    TooWeak,
}

/// What the board shows of why a side stands better.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Advantage {
    /// It has more open rows than the other side. These are their stones.
    OpenRows(Vec<Point>),
    /// Its stones, which are these, are nearer the centre on average.
    Centre(Vec<Point>),
    /// There is only the engine's estimate to go by.
    Estimate,
}

impl MissedGoal {
    /// The free point on which it says that the opponent answers.
    pub fn reply(&self) -> Option<Point> {
        match *self {
            Self::GivesTime(reply)
            | Self::RunsOut(reply)
            | Self::CounterFour(reply)
            | Self::Slow(reply) => Some(reply),
            _ => None,
        }
    }

    /// The stones that it names.
    pub fn stones(&self) -> &[Point] {
        match self {
            Self::WrongEnd(row) => &row.stones,
            Self::Favours(_, Advantage::OpenRows(stones) | Advantage::Centre(stones)) => stones,
            _ => &[],
        }
    }
}

impl Refutation {
    /// Whether the attempt was sound, and only did not practise the problem's idea.
    pub fn is_beside_the_point(&self) -> bool {
        matches!(self.missed_goals[..], [MissedGoal::OtherWin | MissedGoal::OtherGoodMove])
    }

    /// A refutation that says only how the goal was missed.
    pub(super) fn of_missed_goal(missed_goal: MissedGoal) -> Self {
        Self { missed_goals: vec![missed_goal], ..Self::default() }
    }

    /// Says how the move from `before` to `after` misses a simple goal. The opponent's win is
    /// added only if it is obvious, since a longer one would bury the point.
    pub(super) fn of_simple_goal(
        missed_goal: MissedGoal,
        before: &State,
        after: &State,
        stop: &Stop,
    ) -> Self {
        match ForcedWin::find(after, stop).filter(ForcedWin::is_obvious) {
            Some(win) => Self::by_win(Some(missed_goal), before, after, win),
            None => Self::of_missed_goal(missed_goal),
        }
    }

    /// Refutes the move from `before` to `after` by this `win` of the opponent's.
    pub(super) fn by_win(
        missed_goal: Option<MissedGoal>,
        before: &State,
        after: &State,
        win: ForcedWin,
    ) -> Self {
        Self {
            missed_goals: Vec::from_iter(missed_goal),
            reason: Some(Reason::for_loss(before, after, &win)),
            line: win.line,
            ..Self::default()
        }
    }

    /// Adds what a right move does, next to what the attempt did. The clue replaces whatever the
    /// reason says of a better move, which may be another one.
    pub(super) fn add_clue(&mut self, clue: Idea, attempted: Option<Idea>) {
        let is_wrong_end =
            matches!((&clue, &self.missed_goals[..]), (Idea::Blocks(_), [MissedGoal::WrongEnd(_)]));
        self.fits_clue = is_wrong_end || attempted.as_ref() == Some(&clue);
        self.clue = Some(clue);
        match &mut self.reason {
            Some(Reason::Preference | Reason::Differs(MoveComparison { drawback: None, .. })) => {
                self.reason = Some(Reason::Preference);
                self.line.clear();
            }
            Some(Reason::Differs(comparison)) => comparison.benefit = None,
            _ => {}
        }
    }
}
