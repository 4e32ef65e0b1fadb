//! Rates a newly mined puzzle, by how often the computer's levels fail at it, and by how much a
//! person has to read to solve it.

use std::collections::HashMap;

use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
use gomoku_rules::{Board, Computer, Level, Point, State};

use super::Puzzle;
use crate::lookahead::{after_move, stone_count};
use crate::problem::Goal;
use crate::rating;
use crate::search::prove_loss;

/// How often each level tries a puzzle, with another random seed each time.
const TRIES_PER_LEVEL: u64 = 4;
/// The nodes for the proof of a move that departs from the known solution.
const PROOF_NODES: u64 = 10_000;
/// The highest rating that the levels' failures can give.
const MAX_RATING_BY_LEVELS: i32 = 2800;
/// The share of a rating that comes from how much there is to read. The levels alone would rate a
/// long run of fours too low: a search sees it at once, where a person reads it move by move.
const READING_SHARE: f32 = 0.4;

/// A puzzle's rating. `plies_to_read` is the length of the longest line that a player has to see.
pub fn rate(puzzle: &Puzzle, plies_to_read: usize, stop: &Stop) -> i32 {
    let by_levels = rating_by_levels(puzzle, stop) as f32;
    let by_reading = rating_by_reading(plies_to_read, stone_count(&puzzle.state));
    (by_levels * (1.0 - READING_SHARE) + by_reading * READING_SHARE).round() as i32
}

/// A rating that grows ever more slowly with the line's length, and steadily with the stones.
fn rating_by_reading(plies: usize, stones: usize) -> f32 {
    let moves = 0.5 + plies as f32 / 2.0;
    1100.0 * moves.ln() + 15.0 * stones as f32
}

/// Lets each level but the strongest try the puzzle, and finds the rating at which as many failures
/// are to be expected as there were.
fn rating_by_levels(puzzle: &Puzzle, stop: &Stop) -> i32 {
    let mut tester = LevelTester { puzzle, engine: Engine::new(0), proofs: HashMap::new(), stop };
    let mut rating_of_each_try = Vec::new();
    let mut failures = 0;
    for level in (Level::MIN.get()..Level::MAX.get()).filter_map(|number| Level::new(number).ok()) {
        for seed in 0..TRIES_PER_LEVEL {
            rating_of_each_try.push(rating::of_level(level) as f32);
            if !tester.is_solved_by(level, seed) {
                failures += 1;
            }
        }
    }

    let error_in_thousandths = |&puzzle_rating: &i32| {
        // A failure of the level is a win for the puzzle.
        let chance_of_failure = |&level| rating::expected_score(puzzle_rating as f32, level);
        let expected_failures: f32 = rating_of_each_try.iter().map(chance_of_failure).sum();
        ((expected_failures - failures as f32).abs() * 1000.0) as u32
    };
    (0..=MAX_RATING_BY_LEVELS).step_by(10).min_by_key(error_in_thousandths).unwrap_or(0)
}

/// Lets the levels play one puzzle.
struct LevelTester<'a> {
    puzzle: &'a Puzzle,
    engine: Engine,
    /// The solver's answer for each board that a level's own move has led to: the rest of the win,
    /// or `None` if it proves none.
    proofs: HashMap<Board, Option<Vec<Point>>>,
    stop: &'a Stop,
}

impl LevelTester<'_> {
    /// Whether the level plays the puzzle through to its end.
    fn is_solved_by(&mut self, level: Level, seed: u64) -> bool {
        let computer = Computer { level, ..Computer::default() };
        let request = SearchRequest::for_move(computer, Limits::default(), seed);
        let mut state = self.puzzle.state.clone();
        let mut solution = self.puzzle.line.clone();
        // `solution` includes the replies, so it is about twice as long as the moves needed.
        let moves_allowed = match self.puzzle.problem().goal {
            Goal::WinIn(moves) => moves,
            // A level that takes twice as many moves as it needs has not seen the idea.
            _ => solution.len() + 1,
        };

        for _ in 0..moves_allowed {
            let Some(point) = self.engine.choose_move(&state, level, request, self.stop) else {
                return false;
            };
            state = after_move(&state, point);
            let Some(rest) = self.rest_of_solution(&solution, point, &state) else { return false };
            // With no reply left to play, the puzzle is solved.
            let Some((&reply, after_reply)) = rest.split_first() else { return true };
            state = after_move(&state, reply);
            solution = after_reply.to_vec();
        }
        false
    }

    /// How the puzzle goes on after the level has `played` a move that led to `state`, starting
    /// with the reply. It is empty if the puzzle is solved, and `None` if the move is wrong.
    fn rest_of_solution(
        &mut self,
        solution: &[Point],
        played: Point,
        state: &State,
    ) -> Option<Vec<Point>> {
        if solution.first() == Some(&played) {
            return Some(solution[1..].to_vec());
        }
        if self.puzzle.theme.is_defence() {
            return None;
        }
        if state.five().is_some() {
            return Some(Vec::new());
        }
        let proof = self.proofs.entry(state.board().clone());
        proof.or_insert_with(|| prove_loss(state, PROOF_NODES, self.stop)).clone()
    }
}
