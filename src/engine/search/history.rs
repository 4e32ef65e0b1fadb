//! What the search has learned of each cell, to try the good ones sooner.

use crate::engine::board::{Cell, Threat};
use crate::game::{ByColour, Colour};

/// How well each cell has done lately, for quiet moves and for threats.
pub struct History(Box<ByColour<[[i16; 2]; Cell::COUNT]>>);

impl History {
    pub(super) const LIMIT: i32 = 4096;

    pub fn new() -> Self {
        Self(Box::new(ByColour::from_fn(|_| [[0; _]; _])))
    }

    /// Keeps `percent` of each record, for the search of a later position.
    pub fn fade(&mut self, percent: i32) {
        for colour in Colour::BOTH {
            for entry in self.0[colour].as_flattened_mut() {
                *entry = (i32::from(*entry) * percent.clamp(0, 100) / 100) as i16;
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, colour: Colour, cell: Cell, threat: Threat) -> i32 {
        self.0[colour][cell.index()][usize::from(threat >= Threat::OpenThree)].into()
    }

    /// Moves an entry towards a limit, the more slowly the nearer it is.
    #[inline]
    pub(super) fn nudge(&mut self, colour: Colour, cell: Cell, threat: Threat, by: i32) {
        let entry = &mut self.0[colour][cell.index()][usize::from(threat >= Threat::OpenThree)];
        *entry += (by - i32::from(*entry) * by.abs() / Self::LIMIT) as i16;
    }
}
