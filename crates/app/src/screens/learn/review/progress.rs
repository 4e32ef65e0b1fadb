//! What a finished review adds to the player's progress, so that their mistakes come back as
//! puzzles.

use gomoku_coach::Review;
use gomoku_coach::insight::{self, GameKey, ReviewedGame};
use gomoku_coach::progress::{KeptPuzzle, Progress, unix_millis};
use gomoku_record::Record;
use gomoku_rules::Seat;

/// The progress from `review`, for the player who had `seat` in the game. The record's cursor is at
/// its end. Returns `None` if the record says too little about the game.
pub(super) fn from_review(record: &Record, seat: Seat, review: &Review) -> Option<Progress> {
    let mut progress = Progress::default();
    if let Some(key) = GameKey::of(record) {
        progress.reviewed_games.insert(key, ReviewedGame::new(record, seat, review)?);
    } else {
        // A game with no result does not count in the statistics, but its mistakes are worth
        // keeping.
        let since = unix_millis(record.started?);
        let colour = record.game.state().colour(seat);
        for mistake in insight::own_mistakes(record, colour, review) {
            let puzzle = mistake.puzzle;
            progress.kept.insert(puzzle.id, KeptPuzzle { since, puzzle });
        }
    }
    Some(progress)
}
