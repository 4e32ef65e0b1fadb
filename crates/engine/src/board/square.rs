//! What stands on a cell, in the two bits that a packed line gives it.

use gomoku_rules::Colour;

/// What stands on a cell, as one colour sees it.
///
/// The board packs a line into a word with two bits for each cell. It uses these numbers as Black
/// sees them, so that 1 is a black stone and 2 a white one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// No stone.
    Empty = 0,
    /// A stone of the colour that is looking.
    Own = 1,
    /// A stone of the other colour.
    Opponent = 2,
    /// Off the board.
    Wall = 3,
}

impl Square {
    /// The square at `index` of a packed line, which has the first in its lowest bits.
    pub(super) const fn unpack(packed: usize, index: usize) -> Self {
        match (packed >> (2 * index)) & 0b11 {
            0 => Self::Empty,
            1 => Self::Own,
            2 => Self::Opponent,
            _ => Self::Wall,
        }
    }

    /// The two bits with which the board stores a stone.
    #[inline]
    pub(super) const fn stone_bits(colour: Colour) -> u64 {
        colour as u64 + 1
    }
}

/// The first `count` squares of a packed line, in the opposite order.
pub(super) const fn reversed(packed: usize, count: usize) -> usize {
    let mut reversed = 0;
    let mut index = 0;
    while index < count {
        reversed = (reversed << 2) | Square::unpack(packed, index) as usize;
        index += 1;
    }
    reversed
}

/// A packed line of up to eight squares, as the other colour sees it.
pub(super) const fn colours_swapped(packed: usize) -> usize {
    const LOW_BITS: usize = 0x5555;
    ((packed >> 1) & LOW_BITS) | ((packed & LOW_BITS) << 1)
}

/// Packs a diagram, in which `x` is an own stone, `o` the opponent's and `#` the wall.
#[cfg(test)]
pub(super) fn packed(diagram: &str) -> usize {
    let bits = |symbol| ".xo#".find(symbol).unwrap();
    diagram.chars().enumerate().map(|(index, symbol)| bits(symbol) << (2 * index)).sum()
}
