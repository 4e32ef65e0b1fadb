//! Something to do in a position, and what the coach says to an attempt.

use gomoku_engine::{Limits, Score, SolverResult, Stop, WinBy, solve, solve_defence};
use gomoku_rules::{Action, ActionError, Colour, Opening, Point, State, Symmetry};
use serde::{Deserialize, Serialize};

use super::{
    ForcedWin, Judge, Reason, RowShape, ThreatKind, after, best_move, direct_threats, passed, rows,
    think,
};

/// For each question about an attempt. Puzzles are mined with a small part of this.
const NODES: u64 = 1_000_000;
/// In an even position, neither side expects less than this.
pub(super) const EVEN: f32 = 0.35;
/// So much is shown of a line that forces nothing.
pub(super) const QUIET_PLIES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub state: State,
    pub goal: Goal,
    /// The first move of a solution, where that is a move.
    pub solution: Option<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Play on to five, with no more moves than these.
    WinIn(usize),
    /// Play on to five. Any move that is proved to win is right, however slowly.
    Win(WinBy),
    /// Every move but these loses.
    Hold(Vec<Point>),
    /// Any move that the review would call good enough is right.
    Improve,
    /// Make all these shapes with one stone.
    Make(Vec<RowShape>),
    /// Point at a forbidden move.
    Foul,
    /// Place the third stone of this opening.
    Open(Opening),
    /// Leave neither side better off.
    Even,
    /// Take the colour that stands better, which is this one.
    Choose(Colour),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Solved,
    /// Right so far, and the opponent replies here.
    Reply(Point),
    Refuted(Refutation),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refutation {
    /// How the move fails to do what was asked.
    pub missed_goal: Option<MissedGoal>,
    /// What else is wrong with it.
    pub reason: Option<Reason>,
    /// What follows it.
    pub line: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MissedGoal {
    /// It does not make this shape.
    ShapeMissing(RowShape),
    /// It makes this shape once, and two were asked for.
    OnlyOne(RowShape),
    /// It threatens nothing that the solver can prove.
    NoThreat,
    /// It is answered here, and no win is found after that.
    RunsOut(Point),
    /// It leaves no five for the next move.
    Slow,
    /// It is not forbidden.
    NotForbidden,
    /// It makes this opening, or none of the 26.
    OtherOpening(Option<Opening>),
    /// This colour stands better.
    Favours(Colour),
}

impl Problem {
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let turn = |point| symmetry.apply(point, self.state.size());
        let goal = match &self.goal {
            Goal::Hold(points) => Goal::Hold(points.iter().copied().map(turn).collect()),
            goal => goal.clone(),
        };
        let (state, board) = (&self.state, self.state.board().transformed(symmetry));
        let state = State::set_up(state.rule(), board, state.turn());
        Self { state, goal, solution: self.solution.map(turn) }
    }

    /// Answers an action in `state`, which is the problem's position or one that a right move and
    /// its reply led to. A stone must be legal, unless a foul is asked for.
    pub fn answer(&self, state: &State, action: Action, stop: &Stop) -> Answer {
        let refuted = match (&self.goal, action) {
            (&Goal::Choose(right), Action::Choose(taken)) if taken == right => None,
            (&Goal::Choose(right), _) => Some(favouring(right, state, stop)),
            (Goal::Foul, Action::Place(point)) => {
                let is_foul = matches!(state.check(point), Err(ActionError::Forbidden(..)));
                (!is_foul).then(|| MissedGoal::NotForbidden.into())
            }
            (&Goal::WinIn(moves), Action::Place(point)) => {
                let made = state.board().stones().count() - self.state.board().stones().count();
                return win_in(moves.saturating_sub(made / 2), state, point, stop);
            }
            (&Goal::Win(by), Action::Place(point)) => return win(by, state, point, stop),
            (_, Action::Place(point)) if self.solution == Some(point) => None,
            (goal, Action::Place(point)) => goal.refute(state, point, stop),
            _ => Some(Refutation::default()),
        };
        refuted.map_or(Answer::Solved, Answer::Refuted)
    }

    /// A right move in `state`, for a player who gives up.
    pub fn reveal(&self, state: &State, stop: &Stop) -> Option<Point> {
        if *state == self.state {
            return self.solution;
        }
        let by_solver = |by| match solve(state, by, &Limits::nodes(NODES / 4), stop) {
            SolverResult::Win(line) => line.first().copied(),
            SolverResult::NoWin | SolverResult::Unknown => None,
        };
        [WinBy::Fours, WinBy::Threats]
            .into_iter()
            .find_map(by_solver)
            .or_else(|| Some(think(state, NODES, stop)?.moves[0]))
    }
}

impl From<MissedGoal> for Refutation {
    fn from(missed_goal: MissedGoal) -> Self {
        Self { missed_goal: Some(missed_goal), ..Self::default() }
    }
}

impl Goal {
    /// For a goal that one move meets. `None` if this one does.
    fn refute(&self, state: &State, point: Point, stop: &Stop) -> Option<Refutation> {
        let next = after(state, point);
        match self {
            Self::Hold(points) if points.contains(&point) => None,
            Self::Hold(_) => Some(punished(None, state, &next, stop)),
            Self::Make(shapes) => {
                Some(punished(Some(lacking(shapes, state, point)?), state, &next, stop))
            }
            &Self::Open(wanted) => {
                let made = Opening::of_board(next.board());
                (made != Some(wanted)).then(|| MissedGoal::OtherOpening(made).into())
            }
            Self::Even => {
                let theirs = think(&next, Judge::NODES, stop)?.score.expectation();
                let ahead = if theirs > 0.5 { next.turn() } else { state.turn() };
                (theirs.min(1.0 - theirs) < EVEN).then(|| favouring(ahead, &next, stop))
            }
            _ => {
                let advice = Judge::new(Judge::NODES).judge(state, point, stop)?.advice?;
                // The win that was missed is the answer, and is not shown.
                let line = if let Reason::Missed(_) = advice.reason {
                    best_move(&next, stop).into_iter().collect()
                } else {
                    advice.continuation
                };
                Some(Refutation { missed_goal: None, reason: Some(advice.reason), line })
            }
        }
    }
}

/// The first of `shapes` that a stone at `point` does not make. An open four is a four too.
pub(super) fn lacking(shapes: &[RowShape], state: &State, point: Point) -> Option<MissedGoal> {
    let mut made = rows(state.rule(), state.board(), point, state.turn());
    for (place, &shape) in shapes.iter().enumerate() {
        let fits = |made| made == shape || (made, shape) == (RowShape::OpenFour, RowShape::Four);
        match made.iter().position(|row| fits(row.shape)) {
            Some(index) => drop(made.remove(index)),
            None if shapes[..place].contains(&shape) => return Some(MissedGoal::OnlyOne(shape)),
            None => return Some(MissedGoal::ShapeMissing(shape)),
        }
    }
    None
}

fn favouring(colour: Colour, state: &State, stop: &Stop) -> Refutation {
    let best = think(state, Judge::NODES, stop).into_iter().flat_map(|line| line.moves);
    Refutation { line: best.take(QUIET_PLIES).collect(), ..MissedGoal::Favours(colour).into() }
}

/// With the opponent's forced win if there is one, or else their best reply.
fn punished(
    missed_goal: Option<MissedGoal>,
    state: &State,
    next: &State,
    stop: &Stop,
) -> Refutation {
    match Reason::loss(state, next, ForcedWin::find_hard(next, stop)) {
        Some((reason, line)) => Refutation { missed_goal, reason: Some(reason), line },
        None => Refutation {
            missed_goal,
            reason: None,
            line: best_move(next, stop).into_iter().collect(),
        },
    }
}

fn win_in(moves: usize, state: &State, point: Point, stop: &Stop) -> Answer {
    let next = after(state, point);
    if next.five().is_some() {
        return Answer::Solved;
    }
    let is_four = direct_threats(state.rule(), next.board(), state.turn())
        .first()
        .is_some_and(|it| it.kind == ThreatKind::Four);
    let missed_goal = match solve_defence(&next, &Limits::nodes(NODES / 100), stop) {
        _ if moves <= 1 => MissedGoal::ShapeMissing(RowShape::Five),
        SolverResult::Win(line) if line.len() < 2 * moves => {
            return line.first().map_or(Answer::Solved, |&reply| Answer::Reply(reply));
        }
        _ if is_four => MissedGoal::Slow,
        _ => MissedGoal::ShapeMissing(RowShape::Four),
    };
    Answer::Refuted(punished(Some(missed_goal), state, &next, stop))
}

fn win(by: WinBy, state: &State, point: Point, stop: &Stop) -> Answer {
    let next = after(state, point);
    if let Some(outcome) = next.outcome() {
        return outcome.winner().map_or(Answer::Refuted(Refutation::default()), |_| Answer::Solved);
    }
    let made = rows(state.rule(), state.board(), point, state.turn()).first().map(|it| it.shape);
    let missed_goal = match by {
        WinBy::Fours if made < Some(RowShape::Four) => {
            Some(MissedGoal::ShapeMissing(RowShape::Four))
        }
        _ if made.is_some_and(RowShape::is_forcing) => None,
        _ => ForcedWin::find(&passed(&next), stop).is_none().then_some(MissedGoal::NoThreat),
    };
    if let Some((reason, line)) = Reason::loss(state, &next, ForcedWin::find(&next, stop)) {
        return Answer::Refuted(Refutation { missed_goal, reason: Some(reason), line });
    }
    if let SolverResult::Win(line) = solve_defence(&next, &Limits::nodes(NODES / 4), stop) {
        return line.first().map_or(Answer::Solved, |&reply| Answer::Reply(reply));
    }
    // The search also finds the wins that need a quiet move.
    match think(&next, NODES, stop) {
        Some(best) if matches!(best.score, Score::LossIn(_)) => Answer::Reply(best.moves[0]),
        Some(best) => Answer::Refuted(Refutation {
            missed_goal: missed_goal.or(Some(MissedGoal::RunsOut(best.moves[0]))),
            reason: None,
            line: best.moves.into_iter().take(QUIET_PLIES / 2).collect(),
        }),
        None => Answer::Refuted(Refutation { missed_goal, ..Refutation::default() }),
    }
}
