//! How the engine plays a position that it knows to be lost.
//!
//! The search prefers whatever loses last, which is often a four that merely delays the end. A
//! person plays a *natural* reply, which works against what the winner threatens.

use gomoku_rules::{Point, Score, SearchGoal, State};

use crate::board::{Cell, Position};
use crate::budget::Budget;
use crate::engine::Engine;
use crate::limits::Limits;
use crate::request::SearchRequest;
use crate::result::SearchResult;
use crate::solver::{VcfScope, VcfSearch, natural_replies};
use crate::stop::Stop;

/// The choice among the natural replies gets a move's limits divided by this.
const SHARE_OF_LIMITS: u32 = 4;
/// The most nodes for that choice.
const MAX_NODES: u64 = 200_000;

impl Engine {
    /// Searches as [`Engine::analyse`] does, but only the natural replies: those that stop the
    /// opponent's quickest threat, or else block a part of it. In a lost position, the best of them
    /// is the most stubborn one.
    pub fn analyse_natural_replies(
        &mut self,
        state: &State,
        request: &SearchRequest,
        stop: &Stop,
    ) -> SearchResult {
        self.analyse_among(state, Some(&natural_points(state)), request, stop, |_| {})
    }

    /// Searches for a move to play, as [`Engine::analyse`] does. If the position proves to be lost,
    /// the one line starts with the most stubborn natural reply, and has the position's score.
    pub fn analyse_for_play(
        &mut self,
        state: &State,
        request: &SearchRequest,
        stop: &Stop,
        report: impl FnMut(&SearchResult),
    ) -> SearchResult {
        let budget = Budget::start(&request.limits, stop);
        let mut result = self.analyse(state, request, stop, report);
        let [best] = &mut result.lines[..] else { return result };
        // While an opening rule has a duty for the player, that decides which moves are allowed.
        let is_free_to_choose = state.duty().is_none() && request.goal == SearchGoal::Best;
        if !is_free_to_choose || !matches!(best.score, Score::LossIn(_)) {
            return result;
        }
        let replies = natural_points(state);
        if replies.contains(&best.moves[0]) {
            return result;
        }

        let share = budget.share(SHARE_OF_LIMITS).with_max_nodes(MAX_NODES);
        let limits = Limits { depth: request.limits.depth, ..share };
        let request = SearchRequest { limits, threads: 1, ..*request };
        let natural = self.analyse_among(state, Some(&replies), &request, stop, |_| {});
        if let Some(line) = natural.lines.into_iter().next() {
            best.moves = line.moves;
        }
        result.nodes += natural.nodes;
        result.elapsed = budget.elapsed();
        result
    }
}

/// The natural replies of the side to move. There are none if it has no move.
pub fn natural_points(state: &State) -> Vec<Point> {
    let Some(mut position) = Position::new(state) else { return Vec::new() };
    let replies = natural_replies(&mut position, &mut VcfSearch::new(VcfScope::Connected));
    replies.into_iter().map(Cell::point).collect()
}
