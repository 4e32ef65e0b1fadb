//! The one rule for which level the user should play next. Every screen that names a level asks here.

use gomoku_coach::rating;
use gomoku_rules::Level;

use crate::computer_game::ComputerGame;
use crate::context::Context;

/// This many losses in a row against one level call for an easier one.
const LOSING_RUN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelAdvice {
    pub level: Level,
    /// Whether one level has won the user's last few games, rated or not.
    pub is_losing_run: bool,
}

impl LevelAdvice {
    /// The level nearest to the user's rating, as far as their last games bear it out. It is not
    /// below a level that they have just beaten without help, nor above one that has just beaten
    /// them, and it is below one that keeps doing so.
    pub fn of(cx: &Context) -> Self {
        let by_rating = rating::nearest_level(cx.progress.rating());
        let finished =
            || ComputerGame::among(&cx.recent).filter(|game| game.half_points().is_some());
        let Some(last) = finished().next() else {
            return Self { level: by_rating, is_losing_run: false };
        };
        let losses = finished().take_while(|game| game.is_lost() && game.level == last.level);
        let is_losing_run = losses.count() >= LOSING_RUN;

        let level = if is_losing_run {
            let easier = Level::new(last.level.get() - 1).unwrap_or(Level::MIN);
            by_rating.min(easier)
        } else if last.is_lost() {
            by_rating.min(last.level)
        } else if last.is_won() && last.is_rated() {
            by_rating.max(last.level)
        } else {
            by_rating
        };
        Self { level, is_losing_run }
    }
}
