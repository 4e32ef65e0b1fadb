//! Turns a win that the search has seen into a whole line.
//!
//! The search's own line may stop short, and its loser delays the end with useless fours. So the
//! search plays the win out, move by move, against *natural* replies, which work against what the
//! winner threatens. The solver takes over as soon as it proves a win that is no slower.

use gomoku_engine::{Engine, Limits, Line, Score, Stop, WinBy};
use gomoku_rules::{Point, State};

use crate::lookahead::after_line;
use crate::search::{
    SHORTENING_NODES, STANDARD_NODES, TABLE_BYTES, prove_short_win, prove_win, thorough_request,
};

/// The nodes for each of the solver's attempts to take over.
const TAKEOVER_NODES: u64 = 10_000;
/// The nodes for seeing the win again after a move. Each number is tried only if the one before it
/// was too few.
const SEARCH_NODES: [u64; 3] = [STANDARD_NODES / 10, STANDARD_NODES, 10 * STANDARD_NODES];

/// The shortest whole line that is found by following `best`, which is the search's winning line in
/// `state`. It is `None` if the win is lost from sight before the solver has proved one.
pub fn play_out(state: &State, mut best: Line, stop: &Stop) -> Option<Vec<Point>> {
    let mut engine = Engine::new(TABLE_BYTES);
    let mut played = Vec::new();
    let mut whole_lines = Vec::new();
    while let Score::WinIn(plies) = best.score {
        let current = after_line(state, &played).ok()?;
        if let Some(rest) = solvers_line(&current, stop) {
            whole_lines.push([&played[..], &rest[..]].concat());
            if rest.len() <= plies {
                break;
            }
        }
        let Some((exchange, next)) = next_exchange(&mut engine, &current, &best, stop) else {
            break;
        };
        played.extend(exchange);
        best = next;
    }
    whole_lines.into_iter().min_by_key(Vec::len)
}

/// The solver's shortest line. Of two that are as short, the one by fours is the easier to follow.
fn solvers_line(state: &State, stop: &Stop) -> Option<Vec<Point>> {
    let by_fours = prove_win(state, WinBy::Fours, TAKEOVER_NODES, stop);
    let by_threats = prove_short_win(state, TAKEOVER_NODES, SHORTENING_NODES, stop);
    by_fours.into_iter().chain(by_threats).min_by_key(Vec::len)
}

/// The first move of the winning line `best` and the most stubborn natural reply, with the search's
/// winning line after those two.
fn next_exchange(
    engine: &mut Engine,
    state: &State,
    best: &Line,
    stop: &Stop,
) -> Option<([Point; 2], Line)> {
    let attack = *best.moves.first()?;
    let attacked = after_line(state, &[attack]).ok()?;
    SEARCH_NODES.into_iter().find_map(|nodes| {
        let request = thorough_request(Limits::nodes(nodes));
        let defence = engine.analyse_natural_replies(&attacked, &request, stop);
        let Some(Score::LossIn(_)) = defence.score() else { return None };
        let reply = defence.best_move()?;

        let defended = after_line(&attacked, &[reply]).ok()?;
        let next = engine.analyse(&defended, &request, stop, |_| {}).lines.into_iter().next()?;
        matches!(next.score, Score::WinIn(_)).then_some(([attack, reply], next))
    })
}
