//! How the engine starts a game: its decisions under an opening rule, the book that it consults for
//! them, and the random even openings from which the lab's games start.

mod book;
mod generate;
mod opener;
mod random;

pub use generate::generate_book;
use gomoku_rules::{Point, Score, State, are_mirrored};
pub(crate) use opener::Opener;
pub use random::balanced_opening;

/// A score within this of zero counts as even.
const EVEN_MARGIN: i32 = 60;

/// A score as one number, in which a win and a loss lie beyond every estimate.
fn as_number(score: Score) -> i32 {
    match score {
        Score::Value(value) => value,
        Score::WinIn(_) => i16::MAX.into(),
        Score::LossIn(_) => i16::MIN.into(),
    }
}

/// The legal points within `steps` of a stone, or all of them on an empty board.
fn points_near_stones(state: &State, steps: usize) -> Vec<Point> {
    let stones: Vec<Point> = state.board().stones().map(|(point, _)| point).collect();
    let is_near = |point: Point| {
        stones.is_empty() || stones.iter().any(|stone| stone.distance(point) <= steps)
    };
    state.size().points().filter(|&point| is_near(point) && state.check(point).is_ok()).collect()
}

/// The legal points near the stones, without those that mirror an earlier one.
fn distinct_moves(state: &State) -> Vec<Point> {
    let mut distinct: Vec<Point> = Vec::new();
    for point in points_near_stones(state, 3) {
        if !distinct.iter().any(|&other| are_mirrored(state.board(), point, other)) {
            distinct.push(point);
        }
    }
    distinct
}
