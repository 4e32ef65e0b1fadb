//! Games of the engine against itself, to learn from.

use gomoku_engine::internals::board::Position;
use gomoku_engine::internals::{EngineParameters, IntuitivePlayer, seeded};
use gomoku_engine::{Engine, Limits, Personality, Score, SearchRequest, Stop};
use gomoku_rules::{Action, Point, Rule, Size, State};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::shard::{SearchedGame, Turn};

const TABLE_BYTES: usize = 1 << 20;
/// Every game is played to its end, so that draws are taught. One that has lasted this long is
/// likely to fill the board, and goes on at a quarter of the nodes, as one that is decided does.
pub const LONG_GAME: usize = 70;
/// Each rule, with its share of the games.
const RULES: [(Rule, u32); 5] = [
    (Rule::Freestyle, 48),
    (Rule::Standard, 15),
    (Rule::Renju, 27),
    (Rule::Caro, 6),
    (Rule::CaroExact, 4),
];
/// People start in the centre, even or not, and so does this share of the games.
const CENTRE_CHANCE: f64 = 0.12;
/// A search meets far worse moves than a game has, so now and then one is played on a whim.
const WHIM_CHANCE: f64 = 0.06;
const WHIM: IntuitivePlayer =
    IntuitivePlayer { alertness: 1.0, focus: 0.0, haste: 0.0, temperature: 1.3 };

/// The game for a seed, searched at `nodes` a move. With no `rule`, the seed picks one.
pub fn play(
    parameters: &EngineParameters,
    rule: Option<Rule>,
    nodes: u64,
    seed: u64,
) -> SearchedGame {
    play_with(parameters, rule, nodes, seed, WHIM_CHANCE)
}

/// The same with no whims, so that the result is what the scores should have foretold.
pub fn play_without_random_moves(
    parameters: &EngineParameters,
    nodes: u64,
    seed: u64,
) -> SearchedGame {
    play_with(parameters, None, nodes, seed, 0.0)
}

fn play_with(
    parameters: &EngineParameters,
    rule: Option<Rule>,
    nodes: u64,
    seed: u64,
    whim_chance: f64,
) -> SearchedGame {
    let mut random = seeded(seed);
    let rule = rule.unwrap_or_else(|| {
        RULES.choose_weighted(&mut random, |it| it.1).expect("there are rules").0
    });
    let lines = match random.random_range(0..100) {
        _ if rule == Rule::Renju => 15,
        ..70 => 15,
        70..88 => 20,
        _ => random.random_range(Size::MIN.get()..=Size::MAX.get()),
    };
    let size = Size::new(lines).expect("the size is in range");

    let (mut engine, stop) =
        (Engine::with_parameters(TABLE_BYTES, parameters.clone()), Stop::default());
    let opening = if random.random_bool(CENTRE_CHANCE) {
        around_the_centre(size, &mut random)
    } else {
        let (stones, limits) = (random.random_range(2..=8), Limits::nodes(4 * nodes));
        engine.balanced_opening((rule, size), stones, limits, random.random(), &stop)
    };
    let mut state = State::new(rule, size);
    let place = |state: &mut State, point| {
        state.apply(Action::Place(point)).expect("the engine's moves are legal");
    };
    opening.iter().for_each(|&point| place(&mut state, point));

    // The noise breaks ties, which is all that blank weights have.
    let personality = Personality { noise: 4, seed, ..Personality::default() };
    let request = |turns: &[Turn]| {
        let is_open = turns.last().is_none_or(|last| matches!(last.score, Score::Value(_)));
        let nodes = if is_open && turns.len() < LONG_GAME { nodes } else { nodes.div_ceil(4) };
        SearchRequest { personality, ..SearchRequest::new(Limits::nodes(nodes)) }
    };
    let mut turns = Vec::new();
    while let Some(line) = engine.analyse(&state, &request(&turns), &stop, |_| {}).lines.first() {
        let whim =
            || WHIM.pick(&mut Position::new(&state)?, None, &parameters.weights, personality);
        let whim = random.random_bool(whim_chance).then(whim).flatten();
        let (best, score) = (line.moves[0], line.score);
        let played = whim.map_or(best, |cell| cell.point());
        turns.push(Turn { played, best, score });
        place(&mut state, played);
    }
    SearchedGame { rule, size, opening, turns }
}

/// The centre, and up to four stones within two steps of it.
fn around_the_centre(size: Size, random: &mut impl Rng) -> Vec<Point> {
    let centre = size.centre();
    let near: Vec<_> = size.points().filter(|it| (1..=2).contains(&it.distance(centre))).collect();
    let count = random.random_range(1..=4);
    [centre].into_iter().chain(near.sample(random, count).copied()).collect()
}
