//! The network, kept in step with a search.
//!
//! A move changes only the points in line with it. Most positions are leaves, so a new position's
//! points are first worked out aside, and only for the side to move. They are put in place if the
//! search goes deeper, and swapped out again when it comes back.

use gomoku_rules::{ByColour, Colour};
use serde::{Deserialize, Serialize};

use super::layers::{self, REGIONS, Regions, Summary};
use super::look::Offsets;
use super::{Weights, boxed};
use crate::board::{Cell, CellSet, Position};
use crate::simd::{Simd, Vector};

/// The points that changed between one position on the search's path and the next.
#[derive(Clone, Default)]
struct Step {
    ply: usize,
    cells: Vec<Cell>,
    /// The new vectors until the step is taken, and the old ones after.
    vectors: Vec<Vector>,
    sums: [Vector; REGIONS],
    summary: Summary,
}

impl Step {
    #[inline(always)]
    fn change(&mut self, cell: Cell, [old, new]: [Vector; 2], regions: &Regions, simd: Simd) {
        let sum = &mut self.sums[regions.of(cell)];
        *sum = simd.add(*sum, simd.subtract(new, old));
        self.cells.push(cell);
        self.vectors.push(new);
    }
}

/// The board as one colour sees it.
struct View<'a> {
    colour: Colour,
    weights: &'a layers::Weights,
    /// Zero for a stone, and for a point that no stone reaches.
    points: Box<[Vector; Cell::COUNT]>,
    /// The first is an empty board. The one after `taken` is worked out aside.
    steps: Vec<Step>,
    taken: usize,
}

impl View<'_> {
    /// Works out the step to `position`.
    #[inline(always)]
    fn look_ahead(&mut self, position: &Position, regions: &Regions, simd: Simd) {
        if self.steps.len() == self.taken + 1 {
            self.steps.push(Step::default());
        }
        let [last, next, ..] = &mut self.steps[self.taken..] else { return };
        (next.ply, next.sums) = (position.ply(), last.sums);
        next.cells.clear();
        next.vectors.clear();
        let reached = if self.taken == 0 {
            position.reached_by(position.stones())
        } else {
            for stone in position.played_since(last.ply) {
                next.change(stone, [self.points[stone.index()], Vector::ZERO], regions, simd);
            }
            position.reached_by(position.played_since(last.ply))
        };
        let (weights, points, colour) = (self.weights, &*self.points, self.colour);
        for cell in reached {
            let new = weights.point(layers::point_rows(position, colour, cell), simd);
            next.change(cell, [points[cell.index()], new], regions, simd);
        }
    }

    /// Swaps the vectors of the step after the last one taken with those in place.
    #[inline(always)]
    fn swap(&mut self) {
        let step = &mut self.steps[self.taken + 1];
        for (cell, vector) in step.cells.iter().zip(&mut step.vectors) {
            (self.points[cell.index()], *vector) = (*vector, self.points[cell.index()]);
        }
    }
}

/// The chances of each result, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    pub win: f32,
    pub draw: f32,
    pub loss: f32,
}

impl Odds {
    /// For an expected result of `chance`, at most twice the lesser side's part can be draws.
    /// `draw_logit` is the log-odds of the share of that which is.
    pub fn new(chance: f32, draw_logit: i32) -> Self {
        let share = 1.0 / (1.0 + (-draw_logit as f32 / layers::ONE as f32).exp());
        let half = chance.min(1.0 - chance) * share;
        Self { win: chance - half, draw: 2.0 * half, loss: 1.0 - chance - half }
    }
}

pub struct Evaluator<'a> {
    views: ByColour<View<'a>>,
    regions: Regions,
    simd: Simd,
}

impl<'a> Evaluator<'a> {
    /// An evaluator that has [entered](Self::enter) `position`.
    pub fn new(weights: &'a Weights, position: &Position, simd: Simd) -> Self {
        let view = |colour| View {
            colour,
            weights: &weights.role(position.rule(), colour).network,
            points: boxed(|| Vector::ZERO),
            steps: vec![Step::default()],
            taken: 0,
        };
        let regions = Regions::new(position.size());
        let mut evaluator = Self { views: ByColour::from_fn(view), regions, simd };
        evaluator.evaluate(position);
        evaluator.enter(position);
        evaluator
    }

    /// The value for the side to move, in units of [`Score::LOGIT`](crate::Score::LOGIT).
    /// `position` must follow from the one last entered.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let (view, regions) = (&mut self.views[position.to_move()], &self.regions);
        self.simd.run(
            #[inline(always)]
            |simd| {
                view.look_ahead(position, regions, simd);
                let step = &mut view.steps[view.taken + 1];
                view.weights.summarise(&step.sums, &mut step.summary, simd);
                view.weights.value(&step.summary, simd)
            },
        )
    }

    /// Goes into the position that was just evaluated, to search its moves.
    #[inline]
    pub fn enter(&mut self, position: &Position) {
        let (views, regions) = (&mut self.views, &self.regions);
        self.simd.run(
            #[inline(always)]
            |simd| {
                views[!position.to_move()].look_ahead(position, regions, simd);
                for colour in Colour::BOTH {
                    views[colour].swap();
                    views[colour].taken += 1;
                }
            },
        );
    }

    /// Takes back the last `enter`.
    #[inline]
    pub fn leave(&mut self) {
        let views = &mut self.views;
        self.simd.run(
            #[inline(always)]
            |_| {
                for colour in Colour::BOTH {
                    views[colour].taken -= 1;
                    views[colour].swap();
                }
            },
        );
    }

    /// How likely a draw is in the position last entered, as [`Odds::new`] takes it.
    pub fn draw_logit(&self, position: &Position) -> i32 {
        let view = &self.views[position.to_move()];
        view.weights.draw_logit(&view.steps[view.taken].summary, self.simd)
    }

    /// Tells the policy's score for each of `cells`, in the position last entered.
    #[inline]
    pub fn score_moves(
        &self,
        position: &Position,
        cells: CellSet,
        mut tell: impl FnMut(Cell, i32),
    ) {
        let (view, offsets) = (&self.views[position.to_move()], Offsets::new(position));
        self.simd.run(
            #[inline(always)]
            |simd| {
                let wants = view.weights.wants(&view.steps[view.taken].summary, simd);
                for cell in cells {
                    let (at, want) = ((&*view.points, cell), wants[self.regions.of(cell)]);
                    tell(cell, view.weights.score(at, want, offsets.rows(cell), simd));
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

    fn scores(evaluator: &Evaluator, position: &Position) -> Vec<i32> {
        let mut scores = vec![evaluator.draw_logit(position)];
        evaluator.score_moves(position, position.free(), |_, score| scores.push(score));
        scores
    }

    proptest! {
        #![proptest_config(seeded(16))]

        #[test]
        fn on_every_path_following_a_game_gives_the_numbers_of_a_fresh_scalar_start(
            mut game in any_game(),
            skipped: u64,
        ) {
            game.undo();
            let (weights, scalar) = (Weights::built_in(), Simd::available().next().unwrap());
            for simd in Simd::available() {
                let mut position = Position::new(game.start()).unwrap();
                let mut evaluator = Evaluator::new(&weights, &position, simd);
                let (at_start, mut entered) = (scores(&evaluator, &position), 0);
                for step in game.past() {
                    let Action::Place(point) = step.action else { unreachable!() };
                    position.play(point.into());
                    evaluator.evaluate(&position);
                    if skipped >> (position.ply() % 64) & 1 == 0 {
                        evaluator.enter(&position);
                        entered += 1;
                    }
                }
                let mut fresh = Evaluator::new(&weights, &position, scalar);
                prop_assert_eq!(evaluator.evaluate(&position), fresh.evaluate(&position));
                evaluator.enter(&position);
                prop_assert_eq!(scores(&evaluator, &position), scores(&fresh, &position));

                (0..=entered).for_each(|_| evaluator.leave());
                prop_assert_eq!(scores(&evaluator, &Position::new(game.start()).unwrap()), at_start);
            }
        }
    }
}
