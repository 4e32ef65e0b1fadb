//! Whether a local game counts towards the user's rating, and what it did to that rating.
//!
//! [`ComputerGame`] has the rules for what counts. A game that is *broken off*, as by taking help,
//! is judged where it stands, and counts as a loss if the user stood lost.

use gomoku_coach::progress::{Progress, RatedGame, unix_millis};
use gomoku_coach::rating::{self, PROVISIONAL_GAMES};
use gomoku_rules::Level;

use super::{GameMode, LocalGame};
use crate::computer_game::{ComputerGame, VoidResult};
use crate::context::{Command, Context};
use crate::level_advice::LevelAdvice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingStatus {
    Rated,
    /// The game has counted as a loss already, and nothing that follows changes that.
    CountedAsLoss,
    /// What help was taken is not saved, so such a game has no reason once it has been resumed.
    Unrated(Option<UnratedReason>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnratedReason {
    Hint,
    Undo,
    /// Threats on the board, or warnings of a losing move.
    Aids,
    NewOpponent,
    /// The computer has played from the user's book.
    Book,
    SmallBoard,
    Void(VoidResult),
}

/// What the user is told of their strength after a game.
pub struct RatingReport {
    /// The new rating, if the game has counted and the rating is not provisional any more.
    pub rating: Option<Rating>,
    /// How many more games it takes until the rating is shown.
    pub provisional_games_left: usize,
    /// Whether this level has won the last few games.
    pub is_losing_run: bool,
    /// Whether the user has won, but is rated too far above this level to gain any more from it.
    pub is_level_outgrown: bool,
    /// The level to play next, if that is not the one in the settings.
    pub suggested_level: Option<Level>,
}

pub struct Rating {
    pub value: i32,
    /// The difference that this game has made. It is 0 for the first rating.
    pub change: i32,
}

impl LocalGame {
    /// Only a game between the user and a program has a status.
    pub fn rating_status(&self, cx: &Context) -> Option<RatingStatus> {
        if self.mode() != GameMode::Computer {
            return None;
        }
        let unrated = |reason| Some(RatingStatus::Unrated(reason));
        let Some(game) = self.computer_game() else { return unrated(self.unrated_reason) };
        let stored = stored_result(game, cx);
        if stored.is_some_and(|result| result.half_points == 0) && !has_counted(game, cx) {
            return Some(RatingStatus::CountedAsLoss);
        }
        if game.record.aided {
            return unrated(self.unrated_reason);
        }
        if game.is_on_small_board() {
            return unrated(Some(UnratedReason::SmallBoard));
        }
        if let Some(void) = game.void_result(&cx.recent) {
            return unrated(Some(UnratedReason::Void(void)));
        }
        if self.has_aids(&cx.settings) && !self.is_over() {
            // The record is marked as aided only at the user's next move, but the status warns now.
            return unrated(Some(UnratedReason::Aids));
        }
        Some(RatingStatus::Rated)
    }

    /// Whether this is a rated game in which both sides have played, and whose result is to come.
    pub(crate) fn is_rating_at_stake(&self, cx: &Context) -> bool {
        let is_under_way = self.referee.steps() > 1 && !self.is_over();
        is_under_way && self.rating_status(cx) == Some(RatingStatus::Rated)
    }

    /// Whether the game is rated, but would not be if it were drawn now.
    pub fn is_too_early_for_a_rated_draw(&self, cx: &Context) -> bool {
        let is_too_short = self.computer_game().is_some_and(ComputerGame::is_too_short_for_a_draw);
        is_too_short && self.rating_status(cx) == Some(RatingStatus::Rated)
    }

    /// What to tell the user of their strength. There is a report only after a game that has
    /// counted, and after a run of losses where there is an easier level.
    pub fn rating_report(&self, cx: &Context) -> Option<RatingReport> {
        let game = self.computer_game().filter(|_| self.is_over())?;
        let has_counted = has_counted(game, cx);
        let advice = LevelAdvice::of(cx);
        let is_losing_run = advice.is_losing_run && game.is_lost() && advice.level < game.level;
        if !has_counted && !is_losing_run {
            return None;
        }

        let progress = &cx.progress;
        let rating = match progress.settled_ratings()[..] {
            [] => None,
            [first] => Some(Rating { value: first, change: 0 }),
            [.., before, now] => Some(Rating { value: now, change: now - before }),
        };
        Some(RatingReport {
            rating: rating.filter(|_| has_counted),
            provisional_games_left: PROVISIONAL_GAMES.saturating_sub(progress.rated_games.len()),
            is_losing_run,
            is_level_outgrown: game.is_won() && progress.rating() >= rating::ceiling(game.level),
            suggested_level: Some(advice.level).filter(|&level| level != cx.settings.level),
        })
    }

    /// Marks the game as aided for good, which breaks it off as a rated game. Call this before the
    /// position or the opponent changes. The first reason is the one that is shown.
    pub(super) fn unrate(&mut self, reason: UnratedReason, cx: &mut Context) {
        if !self.record().aided {
            cx.command(Command::Adjudicate(Box::new(self.record().clone())));
            self.referee.edit_heading(|record| record.aided = true);
            self.unrated_reason = Some(reason);
        }
    }

    /// Adds the game that has just ended to the user's progress, if it is one that counts.
    pub(super) fn count_towards_rating(&self, cx: &mut Context) {
        if let Some(game) = self.computer_game()
            && game.is_rated()
            && game.void_result(&cx.recent).is_none()
            && let Some(key) = game.key()
            && let Some(half_points) = game.half_points()
        {
            let result =
                RatedGame { ended: unix_millis(cx.now.wall), level: game.level, half_points };
            let rated_games = [(key, result)].into();
            cx.save_progress(Progress { rated_games, ..Progress::default() });
        }
    }

    fn computer_game(&self) -> Option<ComputerGame<'_>> {
        ComputerGame::of(self.record())
    }
}

/// The result that the rating has for this game, which is the first that it had.
fn stored_result(game: ComputerGame, cx: &Context) -> Option<RatedGame> {
    cx.progress.rated_games.get(&game.key()?).copied()
}

/// Whether the result on the board is the one that the rating has.
fn has_counted(game: ComputerGame, cx: &Context) -> bool {
    let stored = stored_result(game, cx).map(|result| result.half_points);
    game.is_rated() && stored.is_some() && stored == game.half_points()
}
