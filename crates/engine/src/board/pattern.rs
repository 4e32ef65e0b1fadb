//! The exact stones on the four cells to each side of a point, as the network reads them.

use gomoku_rules::{Colour, Direction};

use super::Cell;

/// One side of a pattern ends at the edge, or once it holds both colours: no five through the point
/// reaches further. That leaves this many different sides.
const SIDES: usize = 79;

/// Two sides in no order, numbered densely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(u16);

/// Four cells of two bits each, nearest lowest: 0 empty, 1 a friend, 2 a foe, 3 the end.
type Side = u8;

/// Fills in everything past the end of a side, so that sides which are alike are equal.
const fn trimmed(side: Side) -> Side {
    let (mut seen, mut cell) = (0, 0);
    while cell < 4 {
        if seen == 3 {
            return side | u8::MAX << (2 * cell);
        }
        seen |= side >> (2 * cell) & 3;
        cell += 1;
    }
    side
}

/// Each side's place among the trimmed ones.
static NUMBERS: [u8; 256] = {
    let (mut table, mut count, mut side) = ([0; _], 0, 256);
    while side > 0 {
        side -= 1;
        let trimmed = trimmed(side as Side) as usize;
        count += (trimmed == side) as usize;
        table[side] = if trimmed == side { (SIDES - count) as u8 } else { table[trimmed] };
    }
    table
};

/// By the number of the side behind times [`SIDES`], plus that of the side ahead.
static PAIRS: [Pattern; 1 << 13] = {
    let (mut table, mut index) = ([Pattern(0); _], 0);
    while index < SIDES * SIDES {
        let (a, b) = (index / SIDES, index % SIDES);
        let (high, low) = if a > b { (a, b) } else { (b, a) };
        table[index] = Pattern((high * (high + 1) / 2 + low) as u16);
        index += 1;
    }
    table
};

/// What each colour sees along one line through a point, Black in the low half. It is the sum of
/// what it sees [behind](Self::behind) and [ahead](Self::ahead).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight(pub(super) u32);

impl Sight {
    /// `cells` are four of a line, two bits each as the board has them, with the nearest highest.
    pub(super) fn behind(cells: u8) -> Self {
        let reversed = (cells >> 2 & 0x33 | (cells & 0x33) << 2).rotate_left(4);
        Self(Self::ahead(reversed).0 * SIDES as u32)
    }

    /// The same with the nearest lowest.
    pub(super) fn ahead(cells: u8) -> Self {
        let swapped = cells >> 1 & 0x55 | (cells & 0x55) << 1;
        let number = |side| u32::from(NUMBERS[usize::from(side)]);
        Self(number(cells) | number(swapped) << 16)
    }

    #[inline(always)]
    pub(super) fn pattern(self, colour: Colour) -> Pattern {
        PAIRS[usize::from((self.0 >> (16 * colour as u32)) as u16) % PAIRS.len()]
    }
}

/// One of the four lines through a cell.
#[derive(Clone, Copy, Default)]
pub struct Ray(u16);

impl Ray {
    pub const COUNT: usize = 4 * Cell::COUNT;

    #[inline(always)]
    pub fn new(cell: Cell, direction: Direction) -> Self {
        Self((4 * cell.index() + direction as usize) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::from_index(usize::from(self.0) / 4)
    }
}

impl Pattern {
    pub const COUNT: usize = SIDES * (SIDES + 1) / 2;

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT.next_power_of_two()
    }

    /// Each pattern's two sides, in the order of [`Pattern::index`]. A side is its four cells, nearest
    /// first: 0 empty, 1 a friend, 2 a foe, 3 past the end.
    pub fn all() -> impl Iterator<Item = [[u8; 4]; 2]> {
        let sides = || (0..=Side::MAX).filter(|&side| trimmed(side) == side);
        let cells = |side: Side| [0, 2, 4, 6].map(|shift| side >> shift & 3);
        sides().flat_map(move |high| {
            sides().take_while(move |&low| low <= high).map(move |low| [high, low].map(cells))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(diagram: &str, colour: Colour) -> Pattern {
        let cell = |(i, c)| ".xo#".find(c).unwrap_or(0) << (2 * i);
        let cells: usize = diagram.chars().enumerate().map(cell).sum();
        Sight(Sight::behind(cells as u8).0 + Sight::ahead((cells >> 10) as u8).0).pattern(colour)
    }

    #[test]
    fn a_pattern_is_the_same_mirrored_or_with_the_colours_swapped() {
        let plain = pattern("#.x.*xx.o", Colour::Black);
        assert_eq!(plain, pattern("o.xx*.x.#", Colour::Black));
        assert_eq!(plain, pattern("#.o.*oo.x", Colour::White));
        assert_ne!(plain, pattern("#.x.*x.xo", Colour::Black));
        assert_eq!(Pattern::all().nth(plain.index()), Some([[0, 1, 0, 3], [1, 1, 0, 2]]));
        assert_eq!(Pattern::all().count(), Pattern::COUNT);
    }

    #[test]
    fn stones_that_no_five_could_reach_make_no_difference() {
        assert_eq!(pattern("....*xo..", Colour::Black), pattern("....*xoxo", Colour::Black));
    }
}
