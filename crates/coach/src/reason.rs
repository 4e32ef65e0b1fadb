//! Why a move was a mistake, in the game's own terms.

use gomoku_engine::{Limits, SolverResult, Stop, WinBy, solve, solve_defence};
use gomoku_rules::{Action, ActionError, Colour, FoulKind, Point, State};
use serde::{Deserialize, Serialize};

use super::{DirectThreat, MoveComparison, ThreatKind, after, best_move, direct_threats};

/// For each question put to the solver.
const SOLVER_NODES: u64 = 30_000;

/// A forced win that the solver has proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForcedWin {
    pub kind: WinKind,
    pub winner: Colour,
    /// The winner's moves, with the replies. Never empty.
    pub line: Vec<Point>,
    /// The stones that the first move joins into fours and open threes.
    pub stones: Vec<Point>,
}

/// The plainest name for a win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WinKind {
    Five,
    OpenFour,
    DoubleFour,
    FourThree,
    DoubleThree,
    /// Fours, the last of which Black could block only here, by this foul.
    Trap {
        block: Point,
        foul: FoulKind,
    },
    Fours,
    Threats,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The mover had this win, and the move is not shown to win as plainly.
    Missed(ForcedWin),
    /// The opponent's four or open three still stands, and now wins by force.
    Unblocked(DirectThreat),
    /// The opponent now has this win.
    Allows(ForcedWin),
    /// The move was forbidden, for its rows with these stones. Only a record can hold one.
    Foul { kind: FoulKind, stones: Vec<Point> },
    /// Nothing is forced, but the better move leaves another board.
    Differs(MoveComparison),
    /// There is only the engine's judgement.
    Preference,
}

impl ForcedWin {
    /// A win for the side to move, if the solver proves one quickly.
    pub fn find(state: &State, stop: &Stop) -> Option<Self> {
        Self::within(SOLVER_NODES, state, stop)
    }

    /// The same with more effort, for where there is reason to expect one.
    pub(super) fn find_hard(state: &State, stop: &Stop) -> Option<Self> {
        Self::within(10 * SOLVER_NODES, state, stop)
    }

    pub(super) fn within(nodes: u64, state: &State, stop: &Stop) -> Option<Self> {
        [WinBy::Fours, WinBy::Threats].into_iter().find_map(|by| {
            match solve(state, by, &Limits::nodes(nodes), stop) {
                SolverResult::Win(line) => Self::named(state, by, line),
                SolverResult::NoWin | SolverResult::Unknown => None,
            }
        })
    }

    pub(super) fn named(state: &State, by: WinBy, line: Vec<Point>) -> Option<Self> {
        let (winner, rule, &first) = (state.to_move()?, state.rule(), line.first()?);
        if let Some(mut stones) = rule.winning_row(state.board(), first, winner) {
            stones.retain(|&stone| stone != first);
            return Some(Self { kind: WinKind::Five, winner, line, stones });
        }
        let mut made = direct_threats(rule, after(state, first).board(), winner);
        made.retain(|figure| figure.stones.contains(&first));
        let fours: Vec<_> = made.iter().filter(|figure| figure.kind == ThreatKind::Four).collect();
        let kind = match (&fours[..], made.len() - fours.len(), line.len()) {
            ([four], _, ..=3) if four.points.len() > 1 => WinKind::OpenFour,
            ([_, _, ..], _, ..=3) => WinKind::DoubleFour,
            _ if let Some((point, foul)) = forbidden_block(state, &line) => {
                if by == WinBy::Fours {
                    WinKind::Trap { block: point, foul }
                } else {
                    WinKind::Threats
                }
            }
            ([_], 1.., 5) => WinKind::FourThree,
            ([], 2.., _) => WinKind::DoubleThree,
            _ if by == WinBy::Fours => WinKind::Fours,
            _ => WinKind::Threats,
        };
        let stones = made.into_iter().flat_map(|figure| figure.stones);
        Some(Self { kind, winner, line, stones: stones.filter(|&stone| stone != first).collect() })
    }

    /// Whether a beginner could be expected to see it.
    pub fn is_plain(&self) -> bool {
        matches!(self.kind, WinKind::Five | WinKind::OpenFour)
    }
}

/// The point and the foul, if `line` ends with a four that may not be blocked.
fn forbidden_block(state: &State, line: &[Point]) -> Option<(Point, FoulKind)> {
    let end = line.iter().fold(state.clone(), |state, &point| after(&state, point));
    let four = direct_threats(end.rule(), end.board(), !end.to_move()?).into_iter().next()?;
    match end.check(four.points[0]) {
        Err(ActionError::Forbidden(point, foul)) => Some((point, foul.kind)),
        _ => None,
    }
}

impl Reason {
    /// The win that the mover `had`, if the move to `next` let it go, with its line.
    pub(super) fn missed(
        next: &State,
        had: Option<ForcedWin>,
        stop: &Stop,
    ) -> Option<(Self, Vec<Point>)> {
        let still_wins = || {
            matches!(solve_defence(next, &Limits::nodes(SOLVER_NODES), stop), SolverResult::Win(_))
        };
        let win = had.filter(|win| win.is_plain() || !still_wins())?;
        Some((Self::Missed(win.clone()), win.line))
    }

    /// How the opponent's `win` comes of a move from `before` to `next`, with its line.
    pub(super) fn loss(
        before: &State,
        next: &State,
        win: Option<ForcedWin>,
    ) -> Option<(Self, Vec<Point>)> {
        let win = win?;
        let standing = |state: &State| direct_threats(state.rule(), state.board(), win.winner);
        let (old, first) = (standing(before), win.line[0]);
        let carried_out = standing(next).into_iter().find(|figure| figure.points.contains(&first));
        let ignored = carried_out.filter(|figure| {
            // A threat that could not be blocked, or was blocked at one end, was not left unblocked.
            let could_block = figure.points.iter().any(|&point| before.check(point).is_ok());
            win.is_plain() && could_block && old.contains(figure)
        });
        Some((ignored.map_or(Self::Allows(win.clone()), Self::Unblocked), win.line))
    }

    /// The stones to light on the board.
    pub fn stones(&self) -> Vec<Point> {
        match self {
            Self::Missed(win) | Self::Allows(win) => win.stones.clone(),
            Self::Unblocked(figure) => figure.stones.clone(),
            Self::Foul { stones, .. } => stones.clone(),
            Self::Differs(MoveComparison { drawback, benefit }) => {
                let drawback = drawback.iter().flat_map(|it| it.stones());
                drawback.chain(benefit.iter().flat_map(|it| it.stones())).collect()
            }
            Self::Preference => Vec::new(),
        }
    }
}

/// Why `point` loses by force, if it does and the engine's own move is not shown to lose too.
pub fn why_move_loses(state: &State, point: Point, stop: &Stop) -> Option<Reason> {
    let loss = |point| {
        let mut next = state.clone();
        next.apply(Action::Place(point)).ok()?;
        Some(Reason::loss(state, &next, ForcedWin::find(&next, stop))?.0)
    };
    loss(point).filter(|_| best_move(state, stop).is_some_and(|best| loss(best).is_none()))
}
