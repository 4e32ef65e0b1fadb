//! How games ended, as the library filters and counts them.

use std::fmt;
use std::ops::AddAssign;

use gomoku_record::{GameResult, Record};
use gomoku_rules::Colour;

/// How a game ended, if it has. The numbers are stored in the search index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultKind {
    /// Black won.
    BlackWon = 0,
    /// White won.
    WhiteWon = 1,
    /// The game was drawn.
    Draw = 2,
    /// The game has no result.
    Unfinished = 3,
}

impl ResultKind {
    /// Every kind, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::BlackWon, Self::WhiteWon, Self::Draw, Self::Unfinished];

    /// Returns how `record` ended.
    pub fn of(record: &Record) -> Self {
        match record.result() {
            Some(GameResult::Win(Colour::Black)) => Self::BlackWon,
            Some(GameResult::Win(Colour::White)) => Self::WhiteWon,
            Some(GameResult::Draw) => Self::Draw,
            None => Self::Unfinished,
        }
    }
}

/// These are the words that the command line reads and prints.
impl fmt::Display for ResultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::BlackWon => "black",
            Self::WhiteWon => "white",
            Self::Draw => "draw",
            Self::Unfinished => "unfinished",
        })
    }
}

/// How many games ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameCounts {
    by_result: [usize; ResultKind::ALL.len()],
}

impl GameCounts {
    /// Returns how many games ended with `result`.
    #[inline]
    pub fn get(self, result: ResultKind) -> usize {
        self.by_result[result as usize]
    }

    /// Returns how many games there are in all.
    #[inline]
    pub fn games(self) -> usize {
        self.by_result.iter().sum()
    }

    /// Counts one more game.
    #[inline]
    pub fn count(&mut self, result: ResultKind) {
        self.by_result[result as usize] += 1;
    }
}

impl AddAssign for GameCounts {
    fn add_assign(&mut self, other: Self) {
        for result in ResultKind::ALL {
            self.by_result[result as usize] += other.get(result);
        }
    }
}
