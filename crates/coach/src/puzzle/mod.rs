//! Positions with a proved solution, and the ideas that they turn on.

mod bank;
mod grade;
mod mine;
mod own;

pub use bank::{bank, built_in, write_bank};
use gomoku_engine::{WinBy, splitmix64};
use gomoku_rules::{Point, State, Symmetry};
pub use mine::Miner;
pub use own::{MAX_PROBLEMS, OwnProblems};
use serde::{Deserialize, Serialize};

use super::problem::{Goal, Problem};
use super::{RowShape, ThreatKind, after, direct_threats, rows};

/// In the order of the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Theme {
    Five,
    OpenFour,
    /// Only one block of an open three holds.
    WhichEnd,
    DoubleFour,
    FourThree,
    DoubleThree,
    Fours,
    Threats,
    /// A win that must get past a four of the defender's.
    CounterFour,
    OnlyDefence,
    /// A win that starts with neither a four nor an open three.
    Quiet,
    /// White wins by fours, the last of which Black may not block.
    Trap,
    /// Where the player once went wrong.
    OwnMistake,
    /// From the player's own file, with its author's solution and no proof.
    Given,
}

impl Theme {
    /// The themes of the built-in puzzles, with their names in the bank.
    pub const MINED: [(Self, &str); 12] = [
        (Self::Five, "five"),
        (Self::OpenFour, "open-four"),
        (Self::WhichEnd, "which-end"),
        (Self::DoubleFour, "double-four"),
        (Self::FourThree, "four-three"),
        (Self::DoubleThree, "double-three"),
        (Self::Fours, "fours"),
        (Self::Threats, "threats"),
        (Self::CounterFour, "counter-four"),
        (Self::OnlyDefence, "defence"),
        (Self::Quiet, "quiet"),
        (Self::Trap, "trap"),
    ];

    /// Empty for one that is not mined.
    pub fn name(self) -> &'static str {
        Self::MINED.iter().find(|it| it.0 == self).map_or("", |it| it.1)
    }

    /// What a forced win turns on. `line` is the solver's.
    pub(super) fn of_win(state: &State, line: &[Point]) -> Self {
        use RowShape::{Five, Four, OpenFour, OpenThree};
        let mut state = state.clone();
        let mut play = |&point: &Point| {
            let made = rows(state.rule(), state.board(), point, state.turn());
            state = after(&state, point);
            made.into_iter().map(|row| row.shape).collect::<Vec<_>>()
        };
        let made: Vec<_> = line.iter().map(&mut play).collect();
        let is_four = |shapes: &Vec<RowShape>| shapes.first() >= Some(&Four);
        let is_all_fours = made.iter().step_by(2).all(is_four);
        match (&made[0][..], line.len()) {
            ([Five, ..], _) => Self::Five,
            _ if is_all_fours && state.outcome().is_none() => Self::Trap,
            ([OpenFour, ..], 3) => Self::OpenFour,
            ([Four, Four, ..], 3) => Self::DoubleFour,
            ([Four, OpenThree, ..], 5) => Self::FourThree,
            ([OpenThree, OpenThree, ..], _) => Self::DoubleThree,
            (first, _) if first.first() < Some(&OpenThree) => Self::Quiet,
            // A four that only puts off the end is no obstacle, but one that blocks a four is.
            _ if is_all_fours && made.iter().skip(1).step_by(2).any(is_four) => Self::CounterFour,
            _ if is_all_fours => Self::Fours,
            _ => Self::Threats,
        }
    }

    fn of_defence(state: &State) -> Self {
        let theirs = direct_threats(state.rule(), state.board(), !state.turn());
        let has_three = theirs.iter().any(|it| it.kind == ThreatKind::OpenThree);
        if has_three { Self::WhichEnd } else { Self::OnlyDefence }
    }

    pub fn is_defence(self) -> bool {
        matches!(self, Self::WhichEnd | Self::OnlyDefence)
    }

    pub(super) fn goal(self, solution: Point) -> Goal {
        match self {
            Self::Five => Goal::WinIn(1),
            Self::OpenFour | Self::DoubleFour => Goal::WinIn(2),
            Self::FourThree | Self::Fours | Self::CounterFour | Self::Trap => {
                Goal::Win(WinBy::Fours)
            }
            Self::DoubleThree | Self::Threats | Self::Quiet => Goal::Win(WinBy::Threats),
            Self::WhichEnd | Self::OnlyDefence => Goal::Hold(vec![solution]),
            Self::OwnMistake | Self::Given => Goal::Improve,
        }
    }
}

/// The same for a position in all its symmetries, and in every release.
pub type PuzzleId = u64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub id: PuzzleId,
    pub theme: Theme,
    /// On the levels' scale. Only a built-in puzzle has one.
    pub rating: Option<i32>,
    pub state: State,
    /// Of a win, the solver's line. Otherwise the one move.
    pub line: Vec<Point>,
}

impl Puzzle {
    /// `line` is legal, and not empty.
    pub fn new(theme: Theme, state: &State, line: Vec<Point>) -> Self {
        let state = State::set_up(state.rule(), state.board().clone(), state.turn());
        Self { id: id(&state), theme, rating: None, state, line }
    }

    fn of_win(state: &State, line: Vec<Point>) -> Self {
        Self::new(Theme::of_win(state, &line), state, line)
    }

    pub fn problem(&self) -> Problem {
        let (state, solution) = (self.state.clone(), self.line[0]);
        Problem { state, goal: self.theme.goal(solution), solution: Some(solution) }
    }

    /// How many moves a win by fours takes. A defender can draw out any other win with fours.
    pub fn moves(&self) -> Option<usize> {
        let is_exact = matches!(self.problem().goal, Goal::WinIn(_) | Goal::Win(WinBy::Fours));
        is_exact.then(|| self.line.len().div_ceil(2))
    }
}

fn id(state: &State) -> PuzzleId {
    let stones: Vec<_> = state.board().stones().collect();
    let key = |symmetry: Symmetry| {
        let keys = stones.iter().map(|&(point, colour)| {
            let point = symmetry.apply(point, state.size());
            let is_ours = Some(colour) == state.to_move();
            splitmix64(((point.column() * 32 + point.row()) * 2 + usize::from(is_ours)) as u64)
        });
        keys.fold(0, u64::wrapping_add)
    };
    Symmetry::all().map(key).min().unwrap_or_default()
}
