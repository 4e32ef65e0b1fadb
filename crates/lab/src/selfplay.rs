//! Games of the engine against itself, to learn from. The same seed gives the same game.

use gomoku_engine::internals::board::Position;
use gomoku_engine::internals::{EngineParameters, IntuitivePlayer, balanced_opening, seeded_rng};
use gomoku_engine::{Engine, Limits, Personality, SearchRequest, Stop};
use gomoku_rules::{Action, Point, Rule, Score, Size, State};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::shard::{SearchedGame, SearchedMove};

/// The size of the engine's transposition table.
const TABLE_BYTES: usize = 1 << 20;
/// A game with this many searched moves is likely to fill the board.
pub(crate) const LONG_GAME: usize = 70;
/// Each rule, with its percentage of the games.
const RULE_SHARES: [(Rule, u32); 5] = [
    (Rule::Freestyle, 48),
    (Rule::Standard, 15),
    (Rule::Renju, 27),
    (Rule::Caro, 6),
    (Rule::CaroExact, 4),
];
/// This share of the games starts in the centre as people's games do, even if that favours one
/// side.
const CENTRE_OPENING_CHANCE: f64 = 0.12;
/// The network must also judge the bad moves that a search tries, which good games lack. So this
/// share of the moves is played at random.
const RANDOM_MOVE_CHANCE: f64 = 0.06;
/// The player of those moves, who overlooks nothing but chooses wildly.
const RANDOM_MOVER: IntuitivePlayer =
    IntuitivePlayer { alertness: 1.0, focus: 0.0, haste: 0.0, temperature: 1.3 };
/// A little noise breaks ties between moves. With blank weights, all moves would tie.
const NOISE: u16 = 4;

/// Plays a game to train on, and searches `nodes` for each move. With no `rule`, the seed picks
/// one.
pub fn play(
    parameters: &EngineParameters,
    rule: Option<Rule>,
    nodes: u64,
    seed: u64,
) -> SearchedGame {
    SelfPlayer { parameters, nodes, seed, random_move_chance: RANDOM_MOVE_CHANCE }.play(rule)
}

/// Plays a game in which every move is the search's, so that its result is what the scores should
/// have foretold. The seed picks the rule.
pub fn play_without_random_moves(
    parameters: &EngineParameters,
    nodes: u64,
    seed: u64,
) -> SearchedGame {
    SelfPlayer { parameters, nodes, seed, random_move_chance: 0.0 }.play(None)
}

struct SelfPlayer<'a> {
    parameters: &'a EngineParameters,
    nodes: u64,
    seed: u64,
    random_move_chance: f64,
}

impl SelfPlayer<'_> {
    /// Plays to the very end, so that the network learns what draws look like.
    fn play(&self, rule: Option<Rule>) -> SearchedGame {
        let mut rng = seeded_rng(self.seed);
        let rule = rule.unwrap_or_else(|| random_rule(&mut rng));
        let size = random_size(rule, &mut rng);
        let mut engine = Engine::with_parameters(TABLE_BYTES, self.parameters.clone());
        let mut state = State::new(rule, size);
        let opening = self.opening(&mut engine, &state, &mut rng);
        for &point in &opening {
            state.apply(Action::Place(point)).expect("an opening's moves are legal");
        }

        let mut moves = Vec::new();
        loop {
            let result =
                engine.analyse(&state, &self.request_after(&moves), &Stop::default(), |_| {});
            // The search gives no line once the game is over, or no move is legal.
            let Some(line) = result.lines.first() else { break };
            let best = line.moves[0];
            let is_random = rng.random_bool(self.random_move_chance);
            let played = if is_random { self.random_move(&state).unwrap_or(best) } else { best };
            moves.push(SearchedMove { played, best, score: line.score });
            state.apply(Action::Place(played)).expect("the engine's moves are legal");
        }
        SearchedGame { rule, size, opening, moves }
    }

    fn opening(&self, engine: &mut Engine, empty: &State, rng: &mut impl Rng) -> Vec<Point> {
        if rng.random_bool(CENTRE_OPENING_CHANCE) {
            return stones_around_the_centre(empty.size(), rng);
        }
        let stones = rng.random_range(2..=8);
        let limits = Limits::nodes(4 * self.nodes);
        balanced_opening(engine, empty, stones, limits, rng.random(), &Stop::default())
    }

    fn personality(&self) -> Personality {
        Personality { noise: NOISE, seed: self.seed, ..Personality::default() }
    }

    /// A game that is decided, or long, goes on at a quarter of the nodes.
    fn request_after(&self, moves: &[SearchedMove]) -> SearchRequest {
        let is_undecided = moves.last().is_none_or(|last| matches!(last.score, Score::Value(_)));
        let is_worth_full_effort = is_undecided && moves.len() < LONG_GAME;
        let nodes = if is_worth_full_effort { self.nodes } else { self.nodes.div_ceil(4) };
        SearchRequest {
            personality: self.personality(),
            ..SearchRequest::new(Limits::nodes(nodes))
        }
    }

    fn random_move(&self, state: &State) -> Option<Point> {
        let mut position = Position::new(state)?;
        let weights = &self.parameters.weights;
        let cell = RANDOM_MOVER.choose(&mut position, None, weights, self.personality())?;
        Some(cell.point())
    }
}

fn random_rule(rng: &mut impl Rng) -> Rule {
    let (rule, _) = RULE_SHARES.choose_weighted(rng, |&(_, share)| share).expect("there are rules");
    *rule
}

/// Renju is played on 15x15, and the other rules mostly on the two sizes that tournaments use.
fn random_size(rule: Rule, rng: &mut impl Rng) -> Size {
    let roll = rng.random_range(0..100);
    let lines = if rule == Rule::Renju || roll < 70 {
        15
    } else if roll < 88 {
        20
    } else {
        rng.random_range(Size::MIN.get()..=Size::MAX.get())
    };
    Size::new(lines).expect("the size is in range")
}

/// The centre, and up to four stones within two steps of it.
fn stones_around_the_centre(size: Size, rng: &mut impl Rng) -> Vec<Point> {
    let centre = size.centre();
    let near: Vec<_> =
        size.points().filter(|point| matches!(point.distance(centre), 1 | 2)).collect();
    let count = rng.random_range(1..=4);
    let mut stones = vec![centre];
    stones.extend(near.sample(rng, count));
    stones
}
