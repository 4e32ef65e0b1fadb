//! Games of the engine against itself, to learn from.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::shard::{SearchedGame, Turn};
use crate::engine::board::Position;
use crate::engine::{Brain, Engine, Glance, Limits, Request, Stop, Taste, seeded};
use crate::game::{Action, Rule, Size, State};

const TABLE_BYTES: usize = 1 << 20;
/// By then a game is a dead draw, with little left to teach.
const MOST_TURNS: usize = 110;
/// A search meets far worse moves than a game has, so now and then one is played on a whim.
const WHIM_CHANCE: f64 = 0.06;
const WHIM: Glance = Glance { alertness: 1.0, focus: 0.0, haste: 0.0, temperature: 1.3 };

/// The game for a seed, searched at `nodes` a move.
pub fn play(brain: &Brain, nodes: u64, seed: u64) -> SearchedGame {
    play_with(brain, nodes, seed, WHIM_CHANCE)
}

/// The same with no whims, so that the result is what the scores should have foretold.
pub fn play_in_earnest(brain: &Brain, nodes: u64, seed: u64) -> SearchedGame {
    play_with(brain, nodes, seed, 0.0)
}

fn play_with(brain: &Brain, nodes: u64, seed: u64, whim_chance: f64) -> SearchedGame {
    use Rule::*;
    let mut random = seeded(seed);
    let rules = [Freestyle, Freestyle, Freestyle, Standard, Renju, Renju];
    let rule = *rules.choose(&mut random).expect("there are rules");
    let lines =
        if rule == Renju || random.random_bool(0.75) { 15 } else { random.random_range(11..=22) };
    let size = Size::new(lines).expect("the size is in range");

    let (mut engine, stop) = (Engine::with_brain(TABLE_BYTES, brain.clone()), Stop::default());
    let stones = random.random_range(2..=8);
    let opening = engine.balanced_opening(
        (rule, size),
        stones,
        Limits::nodes(4 * nodes),
        random.random(),
        &stop,
    );
    let mut state = State::new(rule, size);
    let place = |state: &mut State, point| {
        state.apply(Action::Place(point)).expect("the engine's moves are legal");
    };
    opening.iter().for_each(|&point| place(&mut state, point));

    // The noise breaks ties, which is all that blank weights have.
    let taste = Taste { noise: 4, seed, ..Taste::default() };
    let request = Request { taste, ..Request::new(Limits::nodes(nodes)) };
    let mut turns = Vec::new();
    while turns.len() < MOST_TURNS
        && let Some(line) = engine.analyse(&state, &request, &stop, |_| {}).lines.first()
    {
        let whim = || WHIM.pick(&mut Position::new(&state)?, None, &brain.weights, taste);
        let whim = random.random_bool(whim_chance).then(whim).flatten();
        let (best, score) = (line.moves[0], line.score);
        let played = whim.map_or(best, |cell| cell.point());
        turns.push(Turn { played, best, score });
        place(&mut state, played);
    }
    SearchedGame { rule, size, opening, turns }
}
