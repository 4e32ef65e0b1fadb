//! A player's Elo rating, from games against the levels or from puzzles.

use gomoku_rules::Level;

/// The steps up to level 9 were measured in matches, and the last is an estimate. Where
/// the scale starts is arbitrary.
const LEVELS: [i32; 10] = [275, 505, 800, 1115, 1430, 1695, 1970, 2155, 2370, 3500];
/// Between levels 2 and 3.
pub const START: i32 = 750;
/// Until so many games are rated, the rating is too unsure to show.
pub const PROVISIONAL_GAMES: usize = 5;
/// Among the wins in one. Each lesson that the placement test skips adds to it.
pub const PUZZLE_START: i32 = 200;
pub const FOR_A_SKIPPED_LESSON: i32 = 45;

pub fn of_level(level: Level) -> i32 {
    LEVELS[level.get() - 1]
}

/// The score, from 0 to 1, that a rating is expected to make against another.
pub fn expected(rating: f32, other: f32) -> f32 {
    1.0 / (1.0 + 10_f32.powf((other - rating) / 400.0))
}

/// The rating at the start and after each game, given as the other side's rating and the player's
/// score. Early games move it most, so that it soon finds its place.
pub fn history(start: i32, games: impl IntoIterator<Item = (i32, f32)>) -> Vec<i32> {
    let mut rating = start as f32;
    let play = |(played, (other, score)): (usize, (i32, f32))| {
        let surprise = score - expected(rating, other as f32);
        rating = (rating + (900.0 / (played as f32 + 4.0)).max(40.0) * surprise).max(1.0);
        rating.round() as i32
    };
    [start].into_iter().chain(games.into_iter().enumerate().map(play)).collect()
}

/// The level that gives the most even game.
pub fn suggested_level(rating: i32) -> Level {
    let levels = (1..=LEVELS.len()).filter_map(|number| Level::new(number).ok());
    levels.min_by_key(|&level| of_level(level).abs_diff(rating)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_results_lead_to_the_level_that_gave_them() {
        for level in [1, 5, 8].map(|number| Level::new(number).unwrap()) {
            let games = (0..120).map(|game| (of_level(level), (game % 2) as f32));
            assert_eq!(suggested_level(*history(START, games).last().unwrap()), level);
        }
    }

    #[test]
    fn three_wins_at_the_first_suggested_level_suggest_the_next() {
        let level = suggested_level(START);
        let ratings = history(START, [(of_level(level), 1.0); 3]);
        assert_eq!(suggested_level(ratings[3]).get(), level.get() + 1);
    }
}
