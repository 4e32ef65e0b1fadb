//! The history heuristic: a move that has caused cutoffs in other positions is tried sooner.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use gomoku_rules::Colour;

use crate::board::{Cell, Threat};

/// How well each cell has done lately. A cell has four scores: for each colour, one as a quiet move
/// and one as a move that makes an open three or more.
pub(crate) struct History(Box<[[AtomicI16; 4]; Cell::COUNT]>);

impl History {
    /// The size that a score approaches, and never passes.
    pub(crate) const LIMIT: i32 = 4096;

    pub(crate) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// Keeps only `percent` of each score.
    pub(crate) fn fade(&mut self, percent: i32) {
        for score in self.0.as_flattened_mut() {
            let score = score.get_mut();
            *score = (i32::from(*score) * percent.clamp(0, 100) / 100) as i16;
        }
    }

    #[inline]
    fn score(&self, colour: Colour, cell: Cell, threat: Threat) -> &AtomicI16 {
        let attacks = threat >= Threat::OpenThree;
        &self.0[cell.index()][2 * colour as usize + usize::from(attacks)]
    }

    #[inline]
    pub(crate) fn get(&self, colour: Colour, cell: Cell, threat: Threat) -> i32 {
        self.score(colour, cell, threat).load(Relaxed).into()
    }

    /// Adds `bonus` to a score. The nearer the score is to the limit, the less it gains. If two
    /// threads do so at once, one bonus is lost, which does no harm.
    #[inline]
    pub(crate) fn update(&self, colour: Colour, cell: Cell, threat: Threat, bonus: i32) {
        let score = self.score(colour, cell, threat);
        let old = i32::from(score.load(Relaxed));
        let new = old + bonus - old * bonus.abs() / Self::LIMIT;
        score.store(new as i16, Relaxed);
    }
}
