//! The coach's tests, by subject, and the helpers that they share.

mod course;
mod hints;
mod insights;
mod judging;
mod lines;
mod mining;
mod progress;
mod purposes;
mod puzzles;
mod reasons;
mod rows;
mod serialising;
mod story;

use gomoku_engine::Stop;
use gomoku_rules::{Action, Colour, Point, parse_moves};

use crate::insight::{OwnMistake, ReviewedGame};
use crate::lookahead::after_line;
use crate::problem::{Answer, Problem};
use crate::puzzle::{Puzzle, Theme, bank};
use crate::{Habit, position};

/// A search of this many nodes is quick, and sees all that the tests' positions hold.
const NODES: u64 = 1500;

/// A game's result for the player, in half points.
const LOSS: u8 = 0;
const WIN: u8 = 2;

fn points(names: &str) -> Vec<Point> {
    parse_moves(names).unwrap()
}

/// The built-in puzzles of a theme, the easiest first.
fn puzzles_of(theme: Theme) -> impl Iterator<Item = &'static Puzzle> {
    bank().iter().filter(move |puzzle| puzzle.theme == theme)
}

/// A game that the player had Black in against the computer. If it has a `habit`, that shows twice,
/// in the position of the first built-in puzzle.
fn reviewed_game(half_points: u8, habit: Option<Habit>) -> ReviewedGame {
    let mistake = OwnMistake { habit, puzzle: bank()[0].clone() };
    ReviewedGame {
        name: String::new(),
        colour: Colour::Black,
        half_points,
        level: None,
        opening: None,
        accuracy: 50,
        mistakes: if habit.is_some() { vec![mistake; 2] } else { Vec::new() },
    }
}

/// Plays the moves that the problem reveals, and asserts that it accepts them until it is solved.
fn assert_solved_by_revealed_moves(problem: &Problem) {
    const MAX_MOVES: usize = 40;
    let stop = Stop::default();
    let mut state = problem.state.clone();
    for _ in 0..MAX_MOVES {
        let point = problem.reveal(&state, &stop).unwrap();
        match problem.answer(&state, Action::Place(point), &stop) {
            Answer::Solved | Answer::Explained(_) => return,
            Answer::Reply(reply) => state = after_line(&state, &[point, reply]).unwrap(),
            wrong => panic!("{point} is {wrong:?} in {}", position::write(&state)),
        }
    }
    panic!("{} goes on and on", position::write(&problem.state));
}
