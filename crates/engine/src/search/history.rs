//! What the search has learned of each cell, to try the good ones sooner.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use gomoku_rules::Colour;

use crate::board::{Cell, Threat};

/// How well each cell has done lately: for each colour, for quiet moves and for threats.
pub struct History(Box<[[AtomicI16; 4]; Cell::COUNT]>);

impl History {
    pub(super) const LIMIT: i32 = 4096;

    pub fn new() -> Self {
        Self(Box::new(std::array::from_fn(|_| Default::default())))
    }

    /// Keeps `percent` of each record, for the search of a later position.
    pub fn fade(&mut self, percent: i32) {
        for entry in self.0.as_flattened_mut().iter_mut().map(AtomicI16::get_mut) {
            *entry = (i32::from(*entry) * percent.clamp(0, 100) / 100) as i16;
        }
    }

    #[inline]
    fn entry(&self, colour: Colour, cell: Cell, threat: Threat) -> &AtomicI16 {
        &self.0[cell.index()][2 * colour as usize + usize::from(threat >= Threat::OpenThree)]
    }

    #[inline]
    pub(super) fn get(&self, colour: Colour, cell: Cell, threat: Threat) -> i32 {
        self.entry(colour, cell, threat).load(Relaxed).into()
    }

    /// Moves an entry towards a limit, the more slowly the nearer it is. If two threads do so at
    /// once, one's nudge is lost, which does no harm.
    #[inline]
    pub(super) fn nudge(&self, colour: Colour, cell: Cell, threat: Threat, by: i32) {
        let entry = self.entry(colour, cell, threat);
        let old = i32::from(entry.load(Relaxed));
        entry.store((old + by - old * by.abs() / Self::LIMIT) as i16, Relaxed);
    }
}
