//! A player's Elo rating, from games against the computer's levels or from puzzles.

use gomoku_rules::Level;

/// The rating of each level, from matches between them. The top level's is what it measures with a
/// hundredth of its nodes, and so is a lower bound. Where the scale starts is arbitrary.
const LEVEL_RATINGS: [i32; 10] = [275, 505, 800, 1115, 1430, 1695, 1970, 2155, 2370, 3000];
/// No run of wins against one level lifts a rating further than this above the level's own.
const MOST_ABOVE_A_LEVEL: i32 = 400;

/// A new player's rating for games, which lies between levels 2 and 3.
pub(crate) const GAME_START: i32 = 750;
/// A new player's rating for puzzles, which lies among the wins in one move.
pub const PUZZLE_START: i32 = 200;
/// What each lesson that the placement test skips adds to [`PUZZLE_START`].
pub(crate) const SKIPPED_LESSON_BONUS: i32 = 45;
/// A rating is too unsure to show until it rests on this many results.
pub const PROVISIONAL_GAMES: usize = 5;

/// A game or a puzzle that counts towards a rating.
#[derive(Clone, Copy)]
pub(crate) struct RatedResult {
    /// The rating of the level or the puzzle.
    pub opponent: i32,
    /// The player's score, from 0 for a loss to 1 for a win.
    pub score: f32,
    /// The rating beyond which this result cannot lift the player's, if there is one.
    pub ceiling: Option<i32>,
}

impl RatedResult {
    pub(crate) fn against(level: Level, score: f32) -> Self {
        Self { opponent: of_level(level), score, ceiling: Some(ceiling(level)) }
    }
}

pub(crate) fn of_level(level: Level) -> i32 {
    LEVEL_RATINGS[level.get() - 1]
}

/// The highest rating that games against `level` can give.
pub fn ceiling(level: Level) -> i32 {
    of_level(level) + MOST_ABOVE_A_LEVEL
}

/// The score, from 0 to 1, that `rating` is expected to make against `opponent`.
pub(crate) fn expected_score(rating: f32, opponent: f32) -> f32 {
    1.0 / (1.0 + 10_f32.powf((opponent - rating) / 400.0))
}

/// The most that one result can move a rating. Early results move it most, so that it soon finds
/// its place.
fn k_factor(earlier_results: usize) -> f32 {
    (900.0 / (earlier_results as f32 + 4.0)).max(40.0)
}

/// The rating at the `start`, and after each of the `results`.
pub(crate) fn history(start: i32, results: impl IntoIterator<Item = RatedResult>) -> Vec<i32> {
    let mut history = vec![start];
    let mut rating = start as f32;
    for (earlier_results, result) in results.into_iter().enumerate() {
        let surprise = result.score - expected_score(rating, result.opponent as f32);
        let highest = result.ceiling.map_or(f32::MAX, |ceiling| rating.max(ceiling as f32));
        rating = (rating + k_factor(earlier_results) * surprise).min(highest).max(1.0);
        history.push(rating.round() as i32);
    }
    history
}

/// The level that gives a player of this `rating` the most even game.
pub fn nearest_level(rating: i32) -> Level {
    let levels = (1..=LEVEL_RATINGS.len()).filter_map(|number| Level::new(number).ok());
    levels.min_by_key(|&level| of_level(level).abs_diff(rating)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_results_lead_to_the_level_that_gave_them() {
        for number in [1, 5, 8] {
            let level = Level::new(number).unwrap();
            let loss = RatedResult::against(level, 0.0);
            let win = RatedResult { score: 1.0, ..loss };
            let ratings = history(GAME_START, [loss, win].repeat(60));
            assert_eq!(nearest_level(*ratings.last().unwrap()), level);
        }
    }

    #[test]
    fn endless_wins_against_one_level_stop_at_its_ceiling_and_lead_to_a_higher_level() {
        for level in (1..Level::MAX.get()).map(|number| Level::new(number).unwrap()) {
            let ratings = history(GAME_START, [RatedResult::against(level, 1.0); 2000]);
            assert_eq!(ratings[2000], ceiling(level).max(GAME_START));
            assert!(nearest_level(ratings[2000]) > level);
        }
    }

    #[test]
    fn three_wins_at_the_first_suggested_level_suggest_the_next() {
        let level = nearest_level(GAME_START);
        let win = RatedResult::against(level, 1.0);
        let ratings = history(GAME_START, [win; 3]);
        assert_eq!(nearest_level(ratings[3]).get(), level.get() + 1);
    }
}
