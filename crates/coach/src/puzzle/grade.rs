//! A puzzle's rating, from which of the levels solve it.

use std::collections::HashMap;

use gomoku_engine::{Engine, Limits, SolverResult, Stop, solve_defence};
use gomoku_rules::{Board, Computer, Level, Point, State};

use super::Puzzle;
use crate::problem::Goal;
use crate::{after, rating};

/// Each level tries this often, with other luck each time.
const TRIES: u64 = 4;
/// For the proof of a move that departs from the solution.
const NODES: u64 = 10_000;
/// A level that searches reads a run of fours at a glance, where a person reads it move by move.
/// This share of a rating therefore comes from how much there is to read.
const READING: f32 = 0.4;

/// `reading` is the plies of the longest line that the solver has to see.
pub fn grade(puzzle: &Puzzle, reading: usize, stop: &Stop) -> i32 {
    let mut trial = Trial { puzzle, engine: Engine::new(0), replies: HashMap::new(), stop };
    let levels = (Level::MIN.get()..Level::MAX.get()).filter_map(|it| Level::new(it).ok());
    let tries = levels.flat_map(|level| (0..TRIES).map(move |seed| (level, seed)));
    let failures = tries.clone().filter(|&(level, seed)| !trial.solves(level, seed)).count();
    // The rating at which that many failures are to be expected.
    let surprise = |&rating: &i32| {
        let fails = |(level, _)| rating::expected(rating as f32, rating::of_level(level) as f32);
        ((tries.clone().map(fails).sum::<f32>() - failures as f32).abs() * 1000.0) as u32
    };
    let by_levels = (0..=2800).step_by(10).min_by_key(surprise).unwrap_or(0) as f32;
    let stones = puzzle.state.board().stones().count() as f32;
    let by_reading = 1100.0 * (0.5 + reading as f32 / 2.0).ln() + 15.0 * stones;
    (by_levels * (1.0 - READING) + by_reading * READING).round() as i32
}

struct Trial<'a> {
    puzzle: &'a Puzzle,
    engine: Engine,
    /// The rest of the win after each move that has been tried, where there is one.
    replies: HashMap<Board, Option<Vec<Point>>>,
    stop: &'a Stop,
}

impl Trial<'_> {
    fn solves(&mut self, level: Level, seed: u64) -> bool {
        let (mut state, mut line) = (self.puzzle.state.clone(), self.puzzle.line.clone());
        let goal = self.puzzle.problem().goal;
        let request = gomoku_engine::SearchRequest::for_move(
            Computer { level, ..Computer::default() },
            Limits::default(),
            seed,
        );
        // A level that dawdles for twice as long as it need has not seen the idea.
        let moves = if let Goal::WinIn(moves) = goal { moves } else { line.len() + 1 };
        for _ in 0..moves {
            let Some(point) = self.engine.choose_move(&state, level, request, self.stop) else {
                return false;
            };
            state = after(&state, point);
            let rest = match line.split_first() {
                Some((&first, rest)) if first == point => Some(rest.to_vec()),
                _ if self.puzzle.theme.is_defence() => None,
                _ if state.five().is_some() => Some(Vec::new()),
                _ => self.rest(&state),
            };
            match rest.as_deref() {
                None => return false,
                Some([]) => return true,
                Some([reply, rest @ ..]) => (state, line) = (after(&state, *reply), rest.to_vec()),
            }
        }
        false
    }

    fn rest(&mut self, state: &State) -> Option<Vec<Point>> {
        let prove = || match solve_defence(state, &Limits::nodes(NODES), self.stop) {
            SolverResult::Win(line) => Some(line),
            SolverResult::NoWin | SolverResult::Unknown => None,
        };
        self.replies.entry(state.board().clone()).or_insert_with(prove).clone()
    }
}
