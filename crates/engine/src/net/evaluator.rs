//! Runs the network incrementally along a search.
//!
//! A move changes only the points in line with it, so the evaluator keeps each point's vector and
//! each region's sum. Most positions are leaves. A new position's points are therefore first worked
//! out aside, as a *pending* update, and only for the side to move. They are swapped in if the
//! search *enters* the position to try its moves, and swapped out again when it leaves.
//!
//! The board is divided into nine *regions*. A move's *policy* score says how promising it looks,
//! and is the dot product of a *key*, from the points around the move, and a *query*, from its
//! region. [`super::layout`] describes the network's stages.

use std::mem;

use gomoku_rules::{ByColour, Colour};

use super::boxed_array;
use super::layout::{REGIONS, Regions, point_rows};
use super::network::{Activations, Network};
use super::recent_moves::RecentMoves;
use super::weights::Weights;
use crate::board::{Cell, CellSet, Position};
use crate::simd::{Simd, Vector};

/// What changes between one position that the search has entered and the next.
#[derive(Clone, Default)]
struct Update {
    /// The ply of the position that it leads to.
    ply: usize,
    cells: Vec<Cell>,
    /// A vector for each of `cells`: the new one while the update is pending, and the old one
    /// after.
    vectors: Vec<Vector>,
    region_sums: [Vector; REGIONS],
    activations: Activations,
}

impl Update {
    #[inline(always)]
    fn change_point(&mut self, cell: Cell, region: usize, old: Vector, new: Vector, simd: Simd) {
        let sum = &mut self.region_sums[region];
        *sum = simd.add(*sum, simd.subtract(new, old));
        self.cells.push(cell);
        self.vectors.push(new);
    }
}

/// The board as one colour sees it.
struct Accumulator<'a> {
    colour: Colour,
    network: &'a Network,
    /// Each cell's vector in the position last entered. It is zero for a stone, and for a point
    /// that no stone reaches.
    points: Box<[Vector; Cell::COUNT]>,
    /// A stack whose first entry stands for an empty board.
    updates: Vec<Update>,
    /// The index of the update that led to the position last entered. The next one is pending.
    current: usize,
}

impl Accumulator<'_> {
    /// Works out the update that leads to `position`, and leaves it pending.
    #[inline(always)]
    fn prepare(&mut self, position: &Position, regions: &Regions, simd: Simd) {
        if self.updates.len() == self.current + 1 {
            self.updates.push(Update::default());
        }
        // The push above sees to it that there are two.
        let [current, pending, ..] = &mut self.updates[self.current..] else { return };
        pending.ply = position.ply();
        pending.region_sums = current.region_sums;
        pending.cells.clear();
        pending.vectors.clear();

        let points = &*self.points;
        // Coming from the empty board, every stone is new. Otherwise only the moves since the
        // position last entered are, and their own cells lose their vectors.
        let changed = if self.current == 0 {
            position.reached_by(position.stones())
        } else {
            for stone in position.moves_since(current.ply) {
                let old = points[stone.index()];
                pending.change_point(stone, regions.of(stone), old, Vector::ZERO, simd);
            }
            position.reached_by(position.moves_since(current.ply))
        };
        // Copies stay in registers through the loop, where fields would be read again for each
        // cell.
        let network = self.network;
        let colour = self.colour;
        for cell in changed {
            let new = network.point(point_rows(position, colour, cell), simd);
            pending.change_point(cell, regions.of(cell), points[cell.index()], new, simd);
        }
    }

    /// Swaps the pending update's vectors with those in place. A second swap takes that back.
    #[inline(always)]
    fn swap_pending(&mut self) {
        let pending = &mut self.updates[self.current + 1];
        for (cell, vector) in pending.cells.iter().zip(&mut pending.vectors) {
            *vector = mem::replace(&mut self.points[cell.index()], *vector);
        }
    }
}

/// Gives the network's value of each position in a search, and its scores for the moves.
pub struct Evaluator<'a> {
    accumulators: ByColour<Accumulator<'a>>,
    regions: Regions,
    simd: Simd,
}

impl<'a> Evaluator<'a> {
    /// Makes an evaluator that has entered `position`.
    pub fn new(weights: &'a Weights, position: &Position, simd: Simd) -> Self {
        let accumulators = ByColour::from_fn(|colour| Accumulator {
            colour,
            network: weights.network(position.rule(), colour),
            points: boxed_array(|_| Vector::ZERO),
            updates: vec![Update::default()],
            current: 0,
        });
        let mut evaluator = Self { accumulators, regions: Regions::new(position.size()), simd };
        // The value is not needed, but `enter` relies on the update that this leaves pending.
        evaluator.evaluate(position);
        evaluator.enter(position);
        evaluator
    }

    /// The value for the side to move, in the units of
    /// [`Score::Value`](gomoku_rules::Score::Value). `position` must follow from the one last
    /// entered. This also leaves the side to move's update pending, for `enter`.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let ours = &mut self.accumulators[position.to_move()];
        let regions = &self.regions;
        self.simd.run(
            #[inline(always)]
            |simd| {
                ours.prepare(position, regions, simd);
                let pending = &mut ours.updates[ours.current + 1];
                ours.network.propagate(&pending.region_sums, &mut pending.activations, simd);
                ours.network.value(&pending.activations, simd)
            },
        )
    }

    /// Goes into the position that was just evaluated, to search its moves.
    #[inline]
    pub(crate) fn enter(&mut self, position: &Position) {
        let accumulators = &mut self.accumulators;
        let regions = &self.regions;
        self.simd.run(
            #[inline(always)]
            |simd| {
                // `evaluate` has already prepared the update of the side to move.
                accumulators[!position.to_move()].prepare(position, regions, simd);
                for colour in Colour::BOTH {
                    accumulators[colour].swap_pending();
                    accumulators[colour].current += 1;
                }
            },
        );
    }

    /// Takes back the last [`Evaluator::enter`].
    #[inline]
    pub(crate) fn leave(&mut self) {
        let accumulators = &mut self.accumulators;
        self.simd.run(
            #[inline(always)]
            |_| {
                for colour in Colour::BOTH {
                    accumulators[colour].current -= 1;
                    accumulators[colour].swap_pending();
                }
            },
        );
    }

    /// The log-odds of the share of draws in `position`, which must be the one last entered.
    pub(crate) fn draw_logit(&self, position: &Position) -> i32 {
        let ours = &self.accumulators[position.to_move()];
        ours.network.draw_logit(&ours.updates[ours.current].activations, self.simd)
    }

    /// Calls `visit` with each of `cells` and its policy score. `position` must be the one last
    /// entered.
    #[inline]
    pub fn score_moves(
        &self,
        position: &Position,
        cells: CellSet,
        mut visit: impl FnMut(Cell, i32),
    ) {
        let ours = &self.accumulators[position.to_move()];
        let recent_moves = RecentMoves::of(position);
        self.simd.run(
            #[inline(always)]
            |simd| {
                let queries = ours.network.queries(&ours.updates[ours.current].activations, simd);
                for cell in cells {
                    let query = queries[self.regions.of(cell)];
                    let offset_rows = recent_moves.offset_rows(cell);
                    let key = ours.network.key(&ours.points, cell, simd);
                    visit(cell, ours.network.move_score(key, query, offset_rows, simd));
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::Action;
    use gomoku_rules::testing::{any_game, seeded};
    use proptest::prelude::*;

    use super::*;

    /// The draw's logit and every move's score, in the position last entered.
    fn outputs(evaluator: &Evaluator, position: &Position) -> Vec<i32> {
        let mut outputs = vec![evaluator.draw_logit(position)];
        evaluator.score_moves(position, position.free(), |_, score| outputs.push(score));
        outputs
    }

    proptest! {
        #![proptest_config(seeded(16))]

        #[test]
        fn on_every_instruction_set_following_a_game_gives_the_numbers_of_a_fresh_scalar_start(
            mut game in any_game(),
            plies_not_entered: u64,
        ) {
            // The last move may have ended the game.
            game.undo();
            let weights = Weights::built_in();
            let start = Position::new(game.start()).unwrap();
            for simd in Simd::available() {
                let mut position = start.clone();
                let mut evaluator = Evaluator::new(&weights, &position, simd);
                let outputs_at_start = outputs(&evaluator, &position);
                let mut entered = 0;
                for step in game.past() {
                    let Action::Place(point) = step.action else { unreachable!() };
                    position.play(point.into());
                    evaluator.evaluate(&position);
                    // Each bit of this random number leaves one ply unentered, so that some updates
                    // span several moves.
                    if (plies_not_entered >> (position.ply() % 64)) & 1 == 0 {
                        evaluator.enter(&position);
                        entered += 1;
                    }
                }

                let mut fresh = Evaluator::new(&weights, &position, Simd::SCALAR);
                prop_assert_eq!(evaluator.evaluate(&position), fresh.evaluate(&position));
                evaluator.enter(&position);
                entered += 1;
                prop_assert_eq!(outputs(&evaluator, &position), outputs(&fresh, &position));

                for _ in 0..entered {
                    evaluator.leave();
                }
                prop_assert_eq!(outputs(&evaluator, &start), outputs_at_start);
            }
        }
    }
}
