//! The computer's answer to an offer of a draw.

use gomoku_engine::Stop;
use gomoku_rules::{Score, State};

use crate::lookahead::stone_count;
use crate::search::{STANDARD_NODES, best_line};

/// A game with this many stones is long enough for a draw to have been fought for.
pub const LONG_GAME_STONES: usize = 40;

/// The opponent's expected result, where a loss is 0 and a win is 1, from which the computer has no
/// real advantage.
const OPPONENT_ROUGHLY_EVEN: f32 = 0.42;

/// Whether the computer accepts a draw while its opponent is to move. It does when it sees that it
/// loses by force, or when it has no real advantage in a long game.
pub fn accepts_draw(state: &State, stop: &Stop) -> bool {
    let opponents_score = best_line(state, STANDARD_NODES, stop).map(|line| line.score);
    if stone_count(state) >= LONG_GAME_STONES {
        opponents_score.is_none_or(|score| score.expectation() >= OPPONENT_ROUGHLY_EVEN)
    } else {
        matches!(opponents_score, Some(Score::WinIn(_)))
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::Rule;
    use gomoku_rules::testing::state;

    use super::*;

    #[test]
    fn an_early_draw_is_accepted_only_in_a_lost_game() {
        let accepts = |moves| accepts_draw(&state(Rule::Freestyle, moves), &Stop::default());
        // The first player is far ahead in theory, with nothing forced in sight.
        assert!(!accepts("h8 i9"));
        assert!(accepts("h8 a1 i8 a3 j8 a5"));
    }
}
