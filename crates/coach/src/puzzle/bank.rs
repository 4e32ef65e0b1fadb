//! The built-in puzzles, which `gomoku-cli puzzles` mines.
//!
//! Each is a line of words: the theme, the rating, the solution, and then the
//! [position](crate::position).

use std::collections::HashMap;
use std::sync::LazyLock;

use gomoku_rules::{Point, parse_moves};

use super::{Puzzle, PuzzleId, Theme};
use crate::position;

/// By theme, and easiest first.
pub fn bank() -> &'static [Puzzle] {
    static BANK: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let read = |line| read(line).expect("the built-in puzzles are well formed");
        include_str!("bank.txt").lines().map(read).collect()
    });
    &BANK
}

pub fn built_in(id: PuzzleId) -> Option<&'static Puzzle> {
    static BY_ID: LazyLock<HashMap<PuzzleId, &Puzzle>> =
        LazyLock::new(|| bank().iter().map(|puzzle| (puzzle.id, puzzle)).collect());
    BY_ID.get(&id).copied()
}

fn read(line: &str) -> Option<Puzzle> {
    let mut words = line.splitn(4, ' ');
    let (theme, rating, line) = (words.next()?, words.next()?, words.next()?);
    let (theme, _) = Theme::MINED.into_iter().find(|known| known.1 == theme)?;
    let puzzle = Puzzle::new(theme, &position::read(words.next()?).ok()?, parse_moves(line).ok()?);
    Some(Puzzle { rating: Some(rating.parse().ok()?), ..puzzle })
}

pub fn write_bank(puzzles: &[Puzzle]) -> String {
    let line = |Puzzle { theme, rating, state, line, .. }: &Puzzle| {
        let line: String = line.iter().map(Point::to_string).collect();
        format!("{} {} {line} {}\n", theme.name(), rating.unwrap_or(0), position::write(state))
    };
    puzzles.iter().map(line).collect()
}
