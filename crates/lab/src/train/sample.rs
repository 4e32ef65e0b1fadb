//! What there is to learn from a searched game: a sample for each position, with the network's
//! inputs and the outputs that it should give.

use gomoku_engine::internals::board::{Cell, Position};
use gomoku_engine::internals::has_shallow_win;
use gomoku_engine::internals::net::layout::{Regions, point_rows};
use gomoku_engine::internals::net::{MoveFeatures, RecentMoves, WeightSet};
use gomoku_rules::{Score, State};
use rand::{Rng, RngExt};

use crate::selfplay::LONG_GAME;
use crate::shard::{SearchedGame, SearchedMove};

/// How much of a position's target comes from what followed it, rather than from its own search.
const HINDSIGHT: f32 = 0.7;
/// Late in a long game there is more hindsight, so that the targets show the coming draw.
const LATE_HINDSIGHT: f32 = 0.9;
/// The share of a long game's late positions that are learned, as they are all much alike.
const LATE_SHARE: f64 = 0.25;
/// The share of positions that also teach the local policy. That is a small model, which scores a
/// move from its own cell and has far less to learn.
const LOCAL_POLICY_SHARE: f64 = 0.2;
/// The share of positions whose last moves are hidden, as they are in a position that was set up.
const SET_UP_SHARE: f64 = 0.03;

/// A position as the side to move sees it, and what was found there.
pub(crate) struct Sample {
    /// Which weights judge the position. That depends on the rule and, under Renju, on the colour.
    pub weight_set: WeightSet,
    /// The free points whose shapes or patterns depend on some stone. The others count for nothing.
    pub points: Vec<PointInput>,
    pub target: ValueTarget,
    /// The index in `moves` of the search's move. If there is none to learn, there are no moves.
    pub best: Option<usize>,
    /// The moves among which the network's *policy* is to pick the search's.
    pub moves: Vec<MoveInput>,
    /// The local policy's features of each move, or none if the sample does not teach it.
    pub move_features: Vec<[u16; 5]>,
}

/// What the value and the draw outputs should say.
#[derive(Clone, Copy)]
pub(crate) struct ValueTarget {
    /// The expected result, from 0 for a loss to 1 for a win.
    pub expected_result: f32,
    pub game_was_drawn: bool,
}

/// What the network reads of one free point. Its *region* is the ninth of the board that it is in.
pub(crate) struct PointInput {
    pub cell: Cell,
    pub region: u8,
    /// The rows of weights whose sum describes the point.
    pub rows: [u16; 6],
}

pub(crate) struct MoveInput {
    pub cell: Cell,
    pub region: u8,
    /// The rows for its offsets from the last two moves.
    pub offset_rows: [u8; 2],
}

impl Sample {
    /// Whether the sample has a best move to learn, and not only a value.
    #[inline(always)]
    pub(crate) fn teaches_policy(&self) -> bool {
        self.best.is_some()
    }

    /// The samples of a game. Positions in which a five is threatened or a win is a few moves away
    /// are left out, since the search settles those without the network.
    pub(crate) fn all_of(game: &SearchedGame, rng: &mut impl Rng) -> Vec<Self> {
        let empty = State::new(game.rule, game.size);
        let mut position = Position::new(&empty).expect("a new game is not over");
        for &point in &game.opening {
            position.play(point.into());
        }
        let expected_results = expected_results(&game.moves);
        let mut samples = Vec::new();
        for (index, &searched) in game.moves.iter().enumerate() {
            let is_kept = index < LONG_GAME || rng.random_bool(LATE_SHARE);
            if is_kept && position.forced().is_none() && !has_shallow_win(&mut position) {
                let target = ValueTarget {
                    expected_result: expected_results[index],
                    game_was_drawn: game.is_drawn(),
                };
                samples.push(Self::new(&mut position, searched, target, rng));
            }
            position.play(searched.played.into());
        }
        samples
    }

    pub(crate) fn new(
        position: &mut Position,
        searched: SearchedMove,
        target: ValueTarget,
        rng: &mut impl Rng,
    ) -> Self {
        // In a lost position the best move only puts off the end, and is not worth learning.
        let is_lost = matches!(searched.score, Score::LossIn(_));
        let mut cells = if is_lost { Vec::new() } else { position.sensible_moves() };
        let best = cells.iter().position(|&cell| cell == searched.best.into());
        if best.is_none() {
            cells.clear();
        }

        let is_set_up = rng.random_bool(SET_UP_SHARE);
        let recent_moves = if is_set_up { RecentMoves::UNKNOWN } else { RecentMoves::of(position) };
        let mut move_features = Vec::new();
        if rng.random_bool(LOCAL_POLICY_SHARE) {
            let features = MoveFeatures::new(position, recent_moves);
            let of_cell = |&cell| features.of(position, cell).map(|feature| feature as u16);
            move_features = cells.iter().map(of_cell).collect();
        }

        let us = position.to_move();
        let regions = Regions::new(position.size());
        let point_input = |cell| PointInput {
            cell,
            region: regions.of(cell) as u8,
            rows: point_rows(position, us, cell).map(|row| row as u16),
        };
        let move_input = |cell| MoveInput {
            cell,
            region: regions.of(cell) as u8,
            offset_rows: recent_moves.offset_rows(cell).map(|row| row as u8),
        };
        Self {
            weight_set: WeightSet::of(position.rule(), us),
            points: position.reached_by(position.stones()).into_iter().map(point_input).collect(),
            target,
            best,
            moves: cells.into_iter().map(move_input).collect(),
            move_features,
        }
    }
}

/// The result that the side to move should expect at each move. It is the search's own estimate,
/// blended with what the next position is worth, which is blended in its turn.
fn expected_results(moves: &[SearchedMove]) -> Vec<f32> {
    let mut results: Vec<f32> = moves.iter().map(|searched| searched.score.expectation()).collect();
    for next in (1..moves.len()).rev() {
        let index = next - 1;
        let searched = moves[index];
        // What follows a random move says nothing of the position before it, and a proof needs no
        // hindsight.
        if searched.played == searched.best && matches!(searched.score, Score::Value(_)) {
            let hindsight = if next > LONG_GAME { LATE_HINDSIGHT } else { HINDSIGHT };
            // The next position's result is the opponent's.
            let in_hindsight = 1.0 - results[next];
            results[index] += hindsight * (in_hindsight - results[index]);
        }
    }
    results
}
