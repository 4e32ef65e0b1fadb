//! What there is to learn from a searched game.

use gomoku_engine::Score;
use gomoku_engine::internals::board::{Cell, Position};
use gomoku_engine::internals::has_plain_win;
use gomoku_engine::internals::net::Role;
use gomoku_engine::internals::net::layers::{Regions, point_rows};
use gomoku_engine::internals::net::look::{Context, Offsets};
use gomoku_rules::State;
use rand::{Rng, RngExt};

use crate::selfplay::LONG_GAME;
use crate::shard::{SearchedGame, Turn};

/// How much of a position's target comes from what followed it, rather than from its own search.
/// Late in a long game it is more, so that the coming draw is felt.
const HINDSIGHT: [f32; 2] = [0.7, 0.9];
/// The share of a long game's late positions that are learned, as they are all much alike.
const LATE_SHARE: f64 = 0.25;
/// The share of positions that teach the look of a move too, which has far less to learn.
const LOOK_SHARE: f64 = 0.2;
/// The share of positions whose last moves are hidden, as they are in one that was set up.
const SET_UP_SHARE: f64 = 0.03;

/// A position as the side to move sees it, and what was found there.
pub struct Sample {
    pub role: Role,
    pub points: Vec<Point>,
    /// The expected result, from 0 to 1.
    pub target: f32,
    pub is_drawn: bool,
    /// The index of the search's move. If there is none to learn, there are no moves.
    pub best: Option<usize>,
    pub moves: Vec<Move>,
    /// The features of each move's look, or none.
    pub looks: Vec<[u16; 5]>,
}

pub struct Point {
    pub cell: Cell,
    pub region: u8,
    pub rows: [u16; 6],
}

pub struct Move {
    pub cell: Cell,
    pub region: u8,
    pub offsets: [u8; 2],
}

/// Adds a sample for each turn where the search would use its weights: not where a five or a plain
/// win decides matters.
pub fn collect(game: &SearchedGame, random: &mut impl Rng, samples: &mut Vec<Sample>) {
    let mut position = Position::new(&State::new(game.rule, game.size)).expect("a new game is on");
    game.opening.iter().for_each(|&point| position.play(point.into()));
    for (index, (&turn, target)) in game.turns.iter().zip(targets(game)).enumerate() {
        if (index < LONG_GAME || random.random_bool(LATE_SHARE))
            && position.forced().is_none()
            && !has_plain_win(&mut position)
        {
            samples.push(Sample::new(&mut position, turn, (target, game.is_drawn()), random));
        }
        position.play(turn.played.into());
    }
}

fn targets(game: &SearchedGame) -> Vec<f32> {
    let mut targets: Vec<_> = game.turns.iter().map(|turn| turn.score.expectation()).collect();
    for index in (1..targets.len()).rev() {
        // What follows a move played on a whim says nothing of the position before it.
        let (turn, hindsight) = (game.turns[index - 1], HINDSIGHT[usize::from(index > LONG_GAME)]);
        if turn.played == turn.best && matches!(turn.score, Score::Value(_)) {
            targets[index - 1] += hindsight * (1.0 - targets[index] - targets[index - 1]);
        }
    }
    targets
}

impl Sample {
    pub fn new(
        position: &mut Position,
        turn: Turn,
        (target, is_drawn): (f32, bool),
        random: &mut impl Rng,
    ) -> Self {
        let (us, regions) = (position.to_move(), Regions::new(position.size()));
        // In a lost position, the best move only puts off the end.
        let is_lost = matches!(turn.score, Score::LossIn(_));
        let mut cells = if is_lost { Vec::new() } else { position.sensible_moves() };
        let best = cells.iter().position(|&cell| cell == turn.best.into());
        cells.retain(|_| best.is_some());

        let is_set_up = random.random_bool(SET_UP_SHARE);
        let offsets = if is_set_up { Offsets::UNKNOWN } else { Offsets::new(position) };
        let context = Context::with_offsets(position, offsets);
        let region = |cell| regions.of(cell) as u8;
        let point = |cell| {
            let [a, b, c, d, e, f] = point_rows(position, us, cell);
            let rows = [a as u16, b as u16, c as u16, d as u16, e as u16, f as u16];
            Point { cell, region: region(cell), rows }
        };
        let offsets = |cell| offsets.rows(cell).map(|row| row as u8);
        let a_move = |&cell| Move { cell, region: region(cell), offsets: offsets(cell) };
        let look = |&cell| context.features(position, cell).map(|feature| feature as u16);
        let looks = if random.random_bool(LOOK_SHARE) { &cells[..] } else { &[] };
        Self {
            role: Role::of(position.rule(), us),
            points: position.reached_by(position.stones()).into_iter().map(point).collect(),
            target,
            is_drawn,
            best,
            moves: cells.iter().map(a_move).collect(),
            looks: looks.iter().map(look).collect(),
        }
    }
}
