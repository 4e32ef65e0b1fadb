//! The computer's answer to an offer of a draw.

use gomoku_engine::Stop;
use gomoku_rules::State;

use crate::lookahead::stone_count;
use crate::search::{STANDARD_NODES, best_line};

/// A game with this many stones is long.
const LONG_GAME_STONES: usize = 40;

// These two are thresholds for the opponent's expected result, where a loss is 0 and a win is 1.
const OPPONENT_ROUGHLY_EVEN: f32 = 0.42;
const OPPONENT_FAR_AHEAD: f32 = 0.8;

/// Whether the computer accepts a draw while its opponent is to move. It does when it stands much
/// worse, or when it has no real advantage in a long game.
pub fn accepts_draw(state: &State, stop: &Stop) -> bool {
    let best = best_line(state, STANDARD_NODES, stop);
    let opponent_expects = best.map_or(0.5, |line| line.score.expectation());
    if stone_count(state) >= LONG_GAME_STONES {
        opponent_expects >= OPPONENT_ROUGHLY_EVEN
    } else {
        opponent_expects >= OPPONENT_FAR_AHEAD
    }
}
