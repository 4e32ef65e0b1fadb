//! Which cells make which threat, so that the search finds a five or a four without scanning.
//!
//! A cell's *shapes* are what a stone there would make along each of its four lines, and its
//! *threat* is what they amount to.

use gomoku_rules::{ByColour, Colour};

use super::cell::Cell;
use super::cell_set::CellSet;
use super::shape_code::CellShapes;
use super::threat::Threat;
use crate::random::splitmix64;

/// A cell's part in a hash is its index times this.
const HASH_FACTOR: u64 = splitmix64(u64::MAX);

/// For each colour, the cells that make each threat, and their number. A threat's *row* is its
/// index in those tables. The rows of [`Threat::None`] mean nothing. They are written, to save a
/// branch, and never read.
#[derive(Clone)]
pub(crate) struct ThreatIndex {
    cells: ByColour<[CellSet; Threat::ROWS]>,
    counts: ByColour<[u16; Threat::ROWS]>,
    /// A hash of the cells with a *strong* threat, which is a double three or more.
    strong_hashes: ByColour<u64>,
}

impl ThreatIndex {
    pub(crate) fn new() -> Self {
        Self {
            cells: ByColour::from_fn(|_| [CellSet::EMPTY; _]),
            counts: ByColour::default(),
            strong_hashes: ByColour::default(),
        }
    }

    /// Moves `cell` from the threats of its `old` shapes to those of its `new` ones.
    #[inline(always)]
    pub(crate) fn update(&mut self, cell: Cell, old: CellShapes, new: CellShapes) {
        let cell_hash = (cell.index() as u64).wrapping_mul(HASH_FACTOR);
        let is_strong = |row| row >= Threat::DoubleThree as usize;
        for colour in Colour::BOTH {
            let old = old.code(colour).threat_row();
            let new = new.code(colour).threat_row();
            self.cells[colour][old].toggle(cell);
            self.cells[colour][new].toggle(cell);
            // The count of `Threat::None` starts at zero, whatever the board, and so may wrap.
            self.counts[colour][old] = self.counts[colour][old].wrapping_sub(1);
            self.counts[colour][new] = self.counts[colour][new].wrapping_add(1);
            // The cell enters or leaves the hash only when its threat becomes strong, or ceases to
            // be.
            self.strong_hashes[colour] ^=
                if is_strong(old) == is_strong(new) { 0 } else { cell_hash };
        }
    }

    #[inline]
    pub(crate) fn cells(&self, colour: Colour, threat: Threat) -> CellSet {
        self.cells[colour][threat as usize]
    }

    #[inline]
    pub(crate) fn count(&self, colour: Colour, threat: Threat) -> u16 {
        self.counts[colour][threat as usize]
    }

    /// A hash of the cells on which `colour` would make a double three or more.
    #[inline]
    pub(crate) fn strong_hash(&self, colour: Colour) -> u64 {
        self.strong_hashes[colour]
    }
}
