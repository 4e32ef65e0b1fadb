//! The cells on one side of a point, reduced to what matters for one colour's shape there.
//!
//! A *shape* is what a stone on the point would make along one line, such as an open three. Under
//! the rule Caro, a five that the opponent's stones *cap* at both ends does not win.

use super::square::Square;

/// Up to five cells on one side of a point, as far as the opponent's first stone or the edge.
///
/// From the lowest bit, there is a bit for each cell, nearest first, which is set for an own stone.
/// A set bit above those marks the length. [`HalfLine::CAPPED`] is set if a stone ends the
/// half-line.
#[derive(Clone, Copy)]
pub(crate) struct HalfLine(u8);

impl HalfLine {
    /// The size of a table with an entry for each half-line.
    pub(crate) const COUNT: usize = 128;
    const CAPPED: u8 = 64;

    /// Reads five [`Square`]s that are packed with the nearest in the lowest bits.
    pub(crate) const fn read(packed: usize) -> Self {
        let mut bits = 0;
        let mut length = 0;
        while length < 5 {
            match Square::unpack(packed, length) {
                // An empty cell's bit stays clear.
                Square::Empty => {}
                Square::Own => bits |= 1 << length,
                Square::Opponent => {
                    bits |= Self::CAPPED;
                    break;
                }
                Square::Wall => break,
            }
            length += 1;
        }
        Self(bits | (1 << length))
    }

    /// A mask for [`HalfLine::masked`]. Only under Caro does it matter whether a stone or the edge
    /// ends a half-line, and forgetting that halves the number of half-lines.
    pub(crate) const fn mask(five_can_be_capped: bool) -> u8 {
        if five_can_be_capped { 2 * Self::CAPPED - 1 } else { Self::CAPPED - 1 }
    }

    #[inline]
    pub(crate) fn masked(self, mask: u8) -> Self {
        Self(self.0 & mask)
    }

    /// Every half-line that is possible under `mask`. Each comes before those that have only some
    /// of its stones.
    pub(crate) fn all_fullest_first(mask: u8) -> impl Iterator<Item = Self> {
        let has_length_mark = |&bits: &u8| bits & !Self::CAPPED != 0;
        (0..=mask).rev().filter(has_length_mark).map(Self)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        // The remainder changes nothing, but lets the compiler drop a bounds check.
        usize::from(self.0) % Self::COUNT
    }

    fn length(self) -> u32 {
        (self.0 & !Self::CAPPED).ilog2()
    }

    fn is_empty_at(self, index: u32) -> bool {
        (self.0 >> index) & 1 == 0
    }

    /// The number of own stones that touch the point in an unbroken row.
    pub(crate) fn run(self) -> u32 {
        self.0.trailing_ones().min(self.length())
    }

    /// Whether the opponent's stone touches the end of the [run](Self::run).
    pub(crate) fn is_run_capped(self) -> bool {
        self.0 & Self::CAPPED != 0 && self.run() == self.length()
    }

    /// The half-line after the opponent has played on each of its empty cells in turn.
    pub(crate) fn after_each_block(self) -> impl Iterator<Item = Self> {
        let empty = (0..self.length()).filter(move |&index| self.is_empty_at(index));
        empty.map(move |index| {
            let nearer_cells = self.0 & ((1 << index) - 1);
            Self(nearer_cells | (1 << index) | Self::CAPPED)
        })
    }

    /// The distance of each empty cell that could share a five with the point.
    pub(crate) fn empty_distances(self) -> impl Iterator<Item = u32> {
        (1..=self.length().min(4)).filter(move |&distance| self.is_empty_at(distance - 1))
    }

    /// The half-line with one more own stone, at `distance` from the point.
    pub(crate) fn with_stone(self, distance: u32) -> Self {
        Self(self.0 | (1 << (distance - 1)))
    }
}
