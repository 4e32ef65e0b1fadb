//! One thread's search. Threads share only the table and their claims.

mod claims;
mod depth;
mod late;
mod moves;
mod node;
mod root;
mod table;
mod tuning;

pub use claims::Claims;
use depth::Depth;
use moves::{History, Picker};
pub use table::Table;
pub use tuning::Tuning;

use super::board::{Cell, Position};
use super::budget::Budget;
use super::net::policy;
use super::net::value::{Evaluator, Sums};
use super::score::Value;
use super::solver::{Fours, Scope};
use super::{Brain, Engine, Simd, Taste, mix};
use crate::game::{ByColour, Colour};

const MAX_PLY: usize = 160;

/// What the search keeps for each ply. The lists are here so that they are allocated only once.
#[derive(Clone, Default)]
struct Frame {
    sums: Sums,
    line: Vec<Cell>,
    picker: Picker,
}

pub struct Searcher<'a> {
    position: Position,
    table: &'a Table,
    /// `None` for a thread that searches alone.
    claims: Option<&'a Claims>,
    budget: Budget,
    evaluator: Evaluator<'a>,
    policies: ByColour<&'a policy::Weights>,
    tuning: Tuning,
    taste: Taste,
    /// The colour to move at the root, whose taste it is.
    player: Colour,
    /// Keeps the table's values under one taste apart from those under another.
    salt: u64,
    fours: Fours,
    history: History,
    frames: Vec<Frame>,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(
        engine: &'a Engine,
        claims: Option<&'a Claims>,
        position: Position,
        taste: Taste,
        budget: Budget,
    ) -> Self {
        let Engine { table, brain: Brain { weights, tuning } } = engine;
        let evaluator = Evaluator::new(weights, position.rule(), Simd::in_use());
        let mut frames = vec![Frame::default(); MAX_PLY + 2];
        frames[0].sums = evaluator.sums(&position);
        Self {
            table,
            claims,
            budget,
            evaluator,
            policies: ByColour::from_fn(|colour| &weights.role(position.rule(), colour).policy),
            tuning: *tuning,
            taste,
            player: position.to_move(),
            salt: taste.salt(position.to_move()),
            fours: Fours::new(Scope::Connected),
            history: History::new(),
            frames,
            position,
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.position.hash() ^ self.salt
    }

    /// Brings this ply's sums up to date with the last move.
    #[inline]
    fn advance_sums(&mut self) {
        let ply = self.position.ply();
        self.frames[ply].sums = self.evaluator.advance(&self.frames[ply - 1].sums, &self.position);
    }

    #[inline]
    fn evaluate(&self) -> Value {
        let mut sums = self.frames[self.position.ply()].sums;
        if self.taste.defence != Taste::EVEN {
            sums = sums.weighted(!self.player, self.taste.defence.into());
        }
        let mut value = self.evaluator.evaluate(&sums, self.position.to_move());
        if self.taste.noise > 0 {
            let (noise, roll) = (i32::from(self.taste.noise), mix(self.key()) as u16);
            value += i32::from(roll) % (2 * noise + 1) - noise;
        }
        Value::estimate(value)
    }

    /// The plies of a win by fours for the side to move, if a short look finds one.
    #[inline]
    fn win_by_fours(&mut self) -> Option<usize> {
        let us = self.position.to_move();
        if !self.position.has_strong_four(us) && !self.position.rule().has_fouls(!us) {
            return None;
        }
        let end = self.position.nodes() + self.tuning.leaf_nodes as u64;
        self.fours.find(&mut self.position, |nodes| nodes > end)
    }
}
