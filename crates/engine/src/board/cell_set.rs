//! A set of cells, with one bit for each cell of the 32x32 grid. A word holds two rows.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use gomoku_rules::Direction;

use super::cell::Cell;

/// A set of cells. `|`, `&` and `-` give the union, the intersection and the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet([u64; Cell::COUNT / 64]);

/// A *star* is the cells on the four lines through a centre. These are the words of a set that
/// cover its 11 rows.
type Star = [u64; 6];

/// The cells up to `reach` steps along the four lines through a centre that lies [`Cell::MARGIN`]
/// from the left and from the star's first row. `first_row` is that row's place in its word, 0 or
/// 1.
const fn star(reach: usize, first_row: usize) -> Star {
    const SPAN: usize = 2 * Cell::MARGIN + 1;
    let mut words = [0; _];
    let mut index = 0;
    while index < SPAN * SPAN {
        let x = index % SPAN;
        let y = index / SPAN;
        let across = x.abs_diff(Cell::MARGIN);
        let up = y.abs_diff(Cell::MARGIN);
        let is_on_a_line = across == 0 || up == 0 || across == up;
        if is_on_a_line && across <= reach && up <= reach {
            let bit = (first_row + y) * Cell::WIDTH + x;
            words[bit / 64] |= 1 << (bit % 64);
        }
        index += 1;
    }
    words
}

impl CellSet {
    pub(crate) const EMPTY: Self = Self([0; _]);
    /// Every cell of the grid, the margin's too.
    pub(crate) const ALL: Self = Self([u64::MAX; _]);

    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline]
    pub(crate) fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (self.0[cell.index() / 64] >> (cell.index() % 64)) & 1 != 0
    }

    /// Adds the cells of every five through `centre` in one direction, and those at its two ends.
    pub(crate) fn insert_line(&mut self, centre: Cell, direction: Direction) {
        for steps in -5..=5 {
            self.insert(centre.step(direction, steps));
        }
    }

    /// Adds the cells up to `reach` steps from `centre` along its four lines. `reach` is 4 or 5.
    #[inline(always)]
    pub(crate) fn insert_star(&mut self, centre: Cell, reach: usize) {
        static STARS: [[Star; 2]; 2] = [[star(4, 0), star(4, 1)], [star(5, 0), star(5, 1)]];
        let left = centre.x() - Cell::MARGIN;
        let first_row = centre.y() - Cell::MARGIN;
        // A reach of 4 picks the first pair of stars, and 5 the second.
        let star = STARS[reach % 2][first_row % 2];
        let words = &mut self.0[first_row / 2..][..star.len()];
        for (word, bits) in words.iter_mut().zip(star) {
            *word |= bits << left;
        }
    }

    /// Adds the cells within two steps of `centre`, and those three steps away along a line.
    #[inline]
    pub(crate) fn insert_around(&mut self, centre: Cell) {
        #[rustfmt::skip]
        const ROWS: [u64; 7] = [
            0b1001001,
            0b0111110,
            0b0111110,
            0b1111111,
            0b0111110,
            0b0111110,
            0b1001001,
        ];
        let corner = centre.index() - 3 * Cell::WIDTH - 3;
        for (row, bits) in ROWS.into_iter().enumerate() {
            let start = Cell::from_index(corner + row * Cell::WIDTH).index();
            self.0[start / 64] |= bits << (start % 64);
        }
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = IntoIter;

    #[inline]
    fn into_iter(self) -> IntoIter {
        let mut nonzero_words = 0;
        for (index, &word) in self.0.iter().enumerate() {
            nonzero_words += u32::from(word != 0) << index;
        }
        IntoIter { set: self, nonzero_words }
    }
}

/// The cells of a set, in the order of their indices.
pub struct IntoIter {
    set: CellSet,
    /// A bit for each word that still holds a cell. Most sets are nearly empty.
    nonzero_words: u32,
}

impl Iterator for IntoIter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        // Once no word is left, this index is out of range.
        let index = self.nonzero_words.trailing_zeros() as usize;
        let word = self.set.0.get_mut(index)?;
        let cell = Cell::from_index(index * 64 + word.trailing_zeros() as usize);
        // Clear the cell's bit, and then the word's own bit if that was its last cell.
        *word &= *word - 1;
        self.nonzero_words ^= u32::from(*word == 0) << index;
        Some(cell)
    }
}
