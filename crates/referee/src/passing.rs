//! When a player may pass, and when they must.

use gomoku_rules::State;

/// Whether the side to move may pass, by choice or for lack of any move.
pub fn may_pass(state: &State) -> bool {
    let may_choose_to = is_under_way(state) && state.rule().allows_passing();
    may_choose_to || must_pass(state)
}

/// Whether the opening is over and three stones are down. Nobody passes or offers a draw before
/// that.
pub(crate) fn is_under_way(state: &State) -> bool {
    let is_opening_over = state.duty().is_none();
    is_opening_over && state.board().stones().take(3).count() == 3
}

/// Whether the side to move has no legal stone. Under Renju, every free point can be forbidden.
pub(crate) fn must_pass(state: &State) -> bool {
    let is_game_over = state.outcome().is_some();
    let is_in_opening = state.duty().is_some();
    let is_normal_play = !is_game_over && !is_in_opening;
    is_normal_play && state.size().points().all(|point| state.check(point).is_err())
}
