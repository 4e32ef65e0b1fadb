//! How games ended.

use gomoku_record::{GameResult, Record};
use gomoku_rules::Colour;

/// How a game ended. The numbers are in the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultKind {
    BlackWon = 0,
    WhiteWon = 1,
    Draw = 2,
    Unfinished = 3,
}

impl ResultKind {
    pub const ALL: [Self; 4] = [Self::BlackWon, Self::WhiteWon, Self::Draw, Self::Unfinished];

    pub fn of(record: &Record) -> Self {
        match record.result() {
            Some(GameResult::Win(Colour::Black)) => Self::BlackWon,
            Some(GameResult::Win(Colour::White)) => Self::WhiteWon,
            Some(GameResult::Draw) => Self::Draw,
            None => Self::Unfinished,
        }
    }
}

impl std::fmt::Display for ResultKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["black", "white", "draw", "unfinished"][*self as usize])
    }
}

/// How many games ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameCounts([usize; ResultKind::ALL.len()]);

impl GameCounts {
    pub fn get(self, finish: ResultKind) -> usize {
        self.0[finish as usize]
    }

    pub fn games(self) -> usize {
        self.0.iter().sum()
    }

    pub fn add(&mut self, finish: ResultKind, games: usize) {
        self.0[finish as usize] += games;
    }
}
