//! One thread's search. All threads share the table and their claims, and a few share each [`Memory`].

mod claims;
mod corrections;
mod depth;
mod estimates;
mod history;
mod late;
mod moves;
mod node;
mod root;
mod table;
mod tuning;

pub use claims::Claims;
use corrections::Corrections;
use depth::Depth;
use estimates::Estimates;
use gomoku_rules::Colour;
use history::History;
use moves::Picker;
pub use table::Table;
pub use tuning::Tuning;

use super::board::{Cell, Position, Threat};
use super::budget::Budget;
use super::net::Evaluator;
use super::score::Value;
use super::solver::{Fours, Scope};
use super::{EngineParameters, Personality, Simd, splitmix64};

const MAX_PLY: usize = 160;

/// What the search keeps for each ply. The lists are here so that they are allocated only once.
#[derive(Clone, Default)]
struct Frame {
    line: Vec<Cell>,
    picker: Picker,
}

/// What is kept from one search to the next, beside the table.
pub struct Memory {
    history: History,
    estimates: Estimates,
    corrections: Corrections,
}

impl Memory {
    /// The threads that share one. They then order and prune moves alike, so that each can use more
    /// of what the other has stored. More would be for ever writing over one another's caches.
    pub const THREADS: usize = 2;

    /// One that befits a `table` of this size.
    pub fn new(table: &Table) -> Self {
        Self {
            history: History::new(),
            estimates: Estimates::new(table.bytes() / 8),
            corrections: Corrections::new(),
        }
    }

    /// Lets what the last search learned count for less in the next.
    pub fn grow_older(&mut self, tuning: &Tuning) {
        self.history.fade(tuning.history_kept);
    }
}

pub struct Searcher<'a> {
    position: Position,
    table: &'a Table,
    /// `None` for a thread that searches alone.
    claims: Option<&'a Claims>,
    budget: Budget,
    evaluator: Evaluator<'a>,
    tuning: Tuning,
    personality: Personality,
    /// The colour to move at the root, whose personality it is.
    player: Colour,
    /// Keeps the table's values under one personality apart from those under another.
    salt: u64,
    fours: Fours,
    history: &'a History,
    estimates: &'a Estimates,
    corrections: &'a Corrections,
    frames: Vec<Frame>,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(
        EngineParameters { weights, tuning }: &'a EngineParameters,
        (table, claims): (&'a Table, Option<&'a Claims>),
        Memory { history, estimates, corrections }: &'a Memory,
        position: Position,
        personality: Personality,
        budget: Budget,
    ) -> Self {
        Self {
            table,
            claims,
            budget,
            evaluator: Evaluator::new(weights, &position, Simd::in_use()),
            tuning: *tuning,
            personality,
            player: position.to_move(),
            salt: personality.salt(position.to_move()),
            fours: Fours::new(Scope::Connected),
            history,
            estimates,
            corrections,
            frames: vec![Frame::default(); MAX_PLY + 2],
            position,
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.position.hash() ^ self.salt
    }

    #[inline]
    fn evaluate(&mut self) -> Value {
        let mut value = self.evaluator.evaluate(&self.position);
        if self.personality.defence != Personality::EVEN {
            let fear =
                self.menace(!self.player) * (i32::from(self.personality.defence) - 100) / 100;
            value += if self.position.to_move() == self.player { -fear } else { fear };
        }
        if self.personality.noise > 0 {
            let (noise, roll) = (i32::from(self.personality.noise), splitmix64(self.key()) as u16);
            value += i32::from(roll) % (2 * noise + 1) - noise;
        }
        Value::estimate(value)
    }

    /// Roughly what a colour's shapes are worth, by the threats that it could make with them.
    fn menace(&self, colour: Colour) -> i32 {
        const WORTH: [(Threat, i32); 7] = [
            (Threat::Three, 15),
            (Threat::OpenThree, 45),
            (Threat::DoubleThree, 150),
            (Threat::Four, 40),
            (Threat::FourPlus, 90),
            (Threat::FourThree, 200),
            (Threat::OpenFour, 150),
        ];
        WORTH.iter().map(|&(it, worth)| worth * i32::from(self.position.count(colour, it))).sum()
    }

    /// The plies of a win by fours for the side to move, if a look that befits `depth` finds one.
    #[inline]
    fn win_by_fours(&mut self, depth: Depth) -> Option<usize> {
        self.fours.glance(&mut self.position, self.tuning.nodes_for_fours(depth))
    }
}

/// Whether the side to move has a win that a leaf of the search would find.
pub fn has_plain_win(position: &mut Position) -> bool {
    let nodes = Tuning::default().nodes_for_fours(Depth::ZERO);
    position.quick_win().is_some() || Fours::new(Scope::Connected).glance(position, nodes).is_some()
}

impl Tuning {
    #[inline]
    fn nodes_for_fours(&self, depth: Depth) -> u64 {
        (self.leaf_nodes + depth.max(Depth::ZERO).times(self.ply_nodes)).max(0) as u64
    }
}
