//! The idea that a puzzle turns on, and how it is read from the puzzle's solution.

use gomoku_engine::WinBy;
use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use crate::lookahead::after_move;
use crate::problem::{Goal, Method};
use crate::row::{RowShape, rows_made};
use crate::threat::{ThreatKind, threats_of};

/// The idea that a puzzle turns on. Themes sort in the order in which the course teaches them.
///
/// These names are in the files of lessons and of progress, so a change needs new versions of
/// those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Theme {
    /// Make five.
    Five,
    /// Make an open four.
    OpenFour,
    /// Find the only block of an open three that holds.
    WhichEnd,
    /// Make two fours with one stone.
    DoubleFour,
    /// Make a four and an open three with one stone.
    FourThree,
    /// Make two open threes with one stone.
    DoubleThree,
    /// Win by continuous fours.
    Fours,
    /// Win by continuous threats.
    Threats,
    /// Win by fours, although one of the defender's blocks makes a four too.
    CounterFour,
    /// Find the only move that stops a win by fours.
    OnlyDefence,
    /// Win with a first move that is neither a four nor an open three.
    Quiet,
    /// Win as White by fours, the last of which Black may not block.
    Trap,
    /// Do better in a position where the player once went wrong.
    OwnMistake,
    /// Solve a problem from the player's own file, which has its author's solution and no proof.
    Given,
}

impl Theme {
    /// The themes of the built-in puzzles.
    pub const MINED: [Self; 12] = [
        Self::Five,
        Self::OpenFour,
        Self::WhichEnd,
        Self::DoubleFour,
        Self::FourThree,
        Self::DoubleThree,
        Self::Fours,
        Self::Threats,
        Self::CounterFour,
        Self::OnlyDefence,
        Self::Quiet,
        Self::Trap,
    ];

    /// Its name in the bank's file. It is empty for a theme that no built-in puzzle has.
    pub fn name(self) -> &'static str {
        match self {
            Self::Five => "five",
            Self::OpenFour => "open-four",
            Self::WhichEnd => "which-end",
            Self::DoubleFour => "double-four",
            Self::FourThree => "four-three",
            Self::DoubleThree => "double-three",
            Self::Fours => "fours",
            Self::Threats => "threats",
            Self::CounterFour => "counter-four",
            Self::OnlyDefence => "defence",
            Self::Quiet => "quiet",
            Self::Trap => "trap",
            Self::OwnMistake | Self::Given => "",
        }
    }

    /// Whether its puzzles ask for a defence.
    pub fn is_defence(self) -> bool {
        matches!(self, Self::WhichEnd | Self::OnlyDefence)
    }

    /// What a puzzle of this theme asks for. `solution` is the first move of its solution.
    pub(crate) fn goal(self, solution: Point) -> Goal {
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

    /// How a problem must be solved, if it is to practise this theme and no other.
    pub(crate) fn method(self) -> Method {
        match self {
            Self::OpenFour | Self::DoubleFour | Self::FourThree | Self::DoubleThree => {
                Method::LikeSolution
            }
            Self::Fours | Self::CounterFour | Self::Trap | Self::Threats => Method::Forcing,
            Self::Quiet => Method::Quiet,
            Self::Five | Self::WhichEnd | Self::OnlyDefence | Self::OwnMistake | Self::Given => {
                Method::Any
            }
        }
    }

    /// The theme of a forced win. `line` has the winner's moves with the replies, and is not empty.
    pub(crate) fn of_win(state: &State, line: &[Point]) -> Self {
        use RowShape::{Five, Four, OpenFour, OpenThree};

        // For each move of the line, the shapes that it makes, the strongest first.
        let mut shapes: Vec<Vec<RowShape>> = Vec::new();
        let mut end = state.clone();
        for &point in line {
            shapes.push(rows_made(&end, point).iter().map(|row| row.shape).collect());
            end = after_move(&end, point);
        }
        let has_four = |shapes: &Vec<RowShape>| shapes.iter().any(|&shape| shape >= Four);
        let attacks_only_with_fours = shapes.iter().step_by(2).all(has_four);
        let defender_makes_four = shapes.iter().skip(1).step_by(2).any(has_four);
        let first_shapes = &shapes[0][..];

        if first_shapes.first() == Some(&Five) {
            return Self::Five;
        }
        // The line of a win by fours stops short of five only where Black's block of the last four
        // would be a foul.
        if attacks_only_with_fours && end.outcome().is_none() {
            return Self::Trap;
        }
        // A line of exactly 3 or 5 moves is the plain case, in which the defender has nothing to
        // try.
        match (first_shapes, line.len()) {
            ([OpenFour, ..], 3) => return Self::OpenFour,
            ([Four, Four, ..], 3) => return Self::DoubleFour,
            ([Four, OpenThree, ..], 5) => return Self::FourThree,
            ([OpenThree, OpenThree, ..], _) => return Self::DoubleThree,
            _ => {}
        }
        if !first_shapes.iter().any(|shape| shape.is_forcing()) {
            Self::Quiet
        } else if !attacks_only_with_fours {
            Self::Threats
        } else if defender_makes_four {
            Self::CounterFour
        } else {
            Self::Fours
        }
    }

    /// The theme of a position in which only one move holds.
    pub(crate) fn of_defence(state: &State) -> Self {
        let threats = threats_of(state, !state.turn());
        let faces_open_three = threats.iter().any(|threat| threat.kind == ThreatKind::OpenThree);
        if faces_open_three { Self::WhichEnd } else { Self::OnlyDefence }
    }
}
