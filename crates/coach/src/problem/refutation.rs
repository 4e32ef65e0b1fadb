//! Why an attempt at a problem is wrong, and what to look for instead.

use gomoku_engine::Stop;
use gomoku_rules::{Colour, FoulKind, Opening, Point, State};
use serde::{Deserialize, Serialize};

use super::{Idea, Purpose};
use crate::comparison::{Drawback, MoveComparison};
use crate::reason::Reason;
use crate::row::{RowShape, StoneRow};
use crate::story::{Attack, FinishShape};
use crate::win::ForcedWin;

/// A win of more plies (moves of either side) than this is shown only as far as its fork.
const PLIES_SHOWN_WHOLE: usize = 7;

/// Why an attempt is wrong, as far as the coach can tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refutation {
    /// How the attempt fails to do what was asked, in the order in which to say it.
    pub missed_goals: Vec<MissedGoal>,
    /// What is wrong with it as a move, whatever was asked.
    pub reason: Option<Reason>,
    /// The moves that follow it.
    pub line: Vec<Point>,
    /// The opponent's win that it allows, unless that is obvious.
    pub attack: Option<Box<Attack>>,
    /// What a right move does.
    pub clue: Option<Idea>,
    /// Whether the attempt does all that the clue says, but from the wrong point.
    pub fits_clue: bool,
    /// What that right move is for.
    pub purpose: Option<Box<Purpose>>,
    /// Whether the attempt is a later move of the attack that the right move prepares.
    pub is_too_early: bool,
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
    /// It makes more than was asked for.
    TooMuch {
        /// The shape that it makes.
        made: RowShape,
        /// The shape that was asked for.
        wanted: RowShape,
    },
    /// It does no more than this, from this point.
    DoesOnly(Point, Idea),
    /// It makes this point, which a right move needs, a foul.
    Forbids(Point, FoulKind),
    /// It makes this shape once, and two were asked for.
    OnlyOne(RowShape),
    /// It makes neither a four nor an open three, where the win needs one.
    NoThreat,
    /// It leaves the opponent time to play here.
    GivesTime(Point),
    /// It only puts off a win that is there to take.
    Delays,
    /// It is answered here, by a stone with this idea, and no win is found after that.
    RunsOut(Point, Option<Idea>),
    /// It is a four that wins, but fours alone do not win once it is blocked here.
    FoursRunOut(Point),
    /// It is answered here by a stone that makes this four or open four.
    CounterFour(Point, RowShape),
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
    /// The stone does not leave the game even, and should be placed in this way.
    Unbalances(Adjustment),
}

/// How a stone that leaves the game even differs from one that does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Adjustment {
    /// It does less for its side, as it makes no open row.
    NoOpenRow,
    /// It does less for its side, and is nearer the edge.
    NearerEdge,
    /// It does less for its side, though the board does not show why.
    Weaker,
    /// It does more for its side, and is nearer the centre.
    NearerCentre,
    /// It does more for its side, and is no nearer the centre.
    Stronger,
}

/// What the board shows of why a side stands better.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Advantage {
    /// It has this open row.
    OpenRow(StoneRow),
    /// Its stones, which are these, are nearer the centre: both on average, and the nearest.
    Centre(Vec<Point>),
    /// There is only the engine's estimate to go by.
    Estimate,
}

impl MissedGoal {
    /// The free point on which it says that the opponent answers.
    pub fn reply(&self) -> Option<Point> {
        match *self {
            Self::GivesTime(reply)
            | Self::RunsOut(reply, _)
            | Self::FoursRunOut(reply)
            | Self::CounterFour(reply, _)
            | Self::Slow(reply) => Some(reply),
            _ => None,
        }
    }

    /// The stones that it names.
    pub fn stones(&self) -> &[Point] {
        match self {
            Self::WrongEnd(row) | Self::Favours(_, Advantage::OpenRow(row)) => &row.stones,
            Self::Favours(_, Advantage::Centre(stones)) => stones,
            _ => &[],
        }
    }
}

impl Refutation {
    /// Whether the attempt was sound, and only did not practise the problem's idea.
    pub fn is_beside_the_point(&self) -> bool {
        use MissedGoal::{FoursRunOut, OtherGoodMove, OtherWin};
        matches!(self.missed_goals[..], [OtherWin | OtherGoodMove | FoursRunOut(_), ..])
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

    /// Describes the win that the attempt allows in the position `after` it, and cuts the line where
    /// its point has shown.
    pub(super) fn describe_attack(&mut self, after: &State) {
        match &self.reason {
            Some(Reason::Allows(win)) if !win.is_obvious() => {
                self.attack = Attack::describe(after, &win.line).map(Box::new);
                self.line = win.line.clone();
            }
            // What follows the reply that these name is only a sample of a game.
            Some(Reason::Differs(MoveComparison {
                drawback: Some(Drawback::AllowsThreat { .. } | Drawback::WastedThreat { .. }),
                ..
            })) => self.line.truncate(1),
            _ => {}
        }
        if let Some(Attack { finish, .. }) = self.attack.as_deref()
            && !matches!(finish.shape, FinishShape::Five(_) | FinishShape::OpenFour(_))
            && self.line.len() > PLIES_SHOWN_WHOLE
        {
            self.line.truncate(finish.ply + 1);
        }
    }

    /// Adds what a right move does, next to what the attempt at `point` did. The clue replaces
    /// whatever the reason says of a better move, which may be another one.
    pub(super) fn add_clue(&mut self, clue: Idea, point: Point, attempted: Option<Idea>) {
        let is_wrong_end =
            matches!((&clue, &self.missed_goals[..]), (Idea::Blocks(_), [MissedGoal::WrongEnd(_)]));
        self.fits_clue = is_wrong_end || attempted.as_ref().is_some_and(|idea| idea.covers(&clue));
        self.clue = Some(clue);
        let does_only = attempted.map(|idea| MissedGoal::DoesOnly(point, idea));
        match &mut self.reason {
            Some(Reason::Preference | Reason::Differs(MoveComparison { drawback: None, .. })) => {
                self.reason = Some(Reason::Preference);
                self.line.clear();
                self.missed_goals.extend(does_only);
            }
            Some(Reason::Missed(_)) => self.missed_goals.extend(does_only),
            Some(Reason::Differs(comparison)) => comparison.benefit = None,
            _ => {}
        }
    }

    /// Adds what a right move is for, next to the attempt at `point`.
    pub(super) fn add_purpose(&mut self, purpose: Option<Purpose>, point: Point) {
        if let Some(attack) = purpose.as_ref().and_then(Purpose::attack) {
            let mut own_moves = attack.line[..=attack.finish.ply].iter().step_by(2);
            self.is_too_early = own_moves.any(|&later| later == point);
        }
        self.purpose = purpose.map(Box::new);
    }
}
