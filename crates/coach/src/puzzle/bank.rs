//! The built-in puzzles, which are compiled in from `bank.txt`. `gomoku-cli puzzles` writes that
//! file.
//!
//! Each line of it is one puzzle: its theme, its rating, its solution, and then the five words of
//! its [position](crate::position).
//!
//! ```text
//! five 48 f8 renju 15 black g8h8i8j8 i7k8m8h9
//! ```

use std::collections::HashMap;
use std::sync::LazyLock;

use gomoku_rules::{Point, parse_moves};

use super::{Puzzle, PuzzleId, Theme};
use crate::position;

/// The built-in puzzles, sorted by theme, and within a theme from the easiest to the hardest.
pub fn bank() -> &'static [Puzzle] {
    static BANK: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let lines = include_str!("bank.txt").lines();
        lines.map(|line| read_puzzle(line).expect("the built-in puzzles are well formed")).collect()
    });
    &BANK
}

/// The built-in puzzle that has this id, if any has.
pub fn built_in(id: PuzzleId) -> Option<&'static Puzzle> {
    static BY_ID: LazyLock<HashMap<PuzzleId, &Puzzle>> =
        LazyLock::new(|| bank().iter().map(|puzzle| (puzzle.id, puzzle)).collect());
    BY_ID.get(&id).copied()
}

/// The text of a bank's file that holds these puzzles.
pub fn write_bank(puzzles: &[Puzzle]) -> String {
    puzzles.iter().map(write_puzzle).collect()
}

fn read_puzzle(line: &str) -> Option<Puzzle> {
    let (theme_name, rest) = line.split_once(' ')?;
    let (rating, rest) = rest.split_once(' ')?;
    let (solution, position) = rest.split_once(' ')?;

    let theme = Theme::MINED.into_iter().find(|theme| theme.name() == theme_name)?;
    let rating = rating.parse().ok()?;
    let solution = parse_moves(solution).ok()?;
    let state = position::read(position).ok()?;
    Some(Puzzle { rating: Some(rating), ..Puzzle::new(theme, &state, solution) })
}

fn write_puzzle(puzzle: &Puzzle) -> String {
    let theme = puzzle.theme.name();
    let rating = puzzle.rating.unwrap_or(0);
    let solution: String = puzzle.line.iter().map(Point::to_string).collect();
    let position = position::write(&puzzle.state);
    format!("{theme} {rating} {solution} {position}\n")
}
