//! Points as indices into a 32x32 grid, whose margin lets a line be read without bounds checks.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use gomoku_rules::{Direction, Point};

const WIDTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    pub const COUNT: usize = WIDTH * WIDTH;
    /// A shape depends on cells up to five steps away.
    pub const MARGIN: usize = 5;
    pub const RINGS: usize = 4;

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline]
    pub const fn x(self) -> usize {
        self.index() % WIDTH
    }

    #[inline]
    pub const fn y(self) -> usize {
        self.index() / WIDTH
    }

    #[inline]
    pub fn step(self, direction: Direction, steps: isize) -> Self {
        let (x, y) = direction.vector();
        Self::from_index(self.index().wrapping_add_signed((x + y * WIDTH as isize) * steps))
    }

    /// Whether `other` shares a row of five with this cell.
    #[inline]
    pub fn in_line_with(self, other: Self) -> bool {
        let (x, y) = (self.x().abs_diff(other.x()), self.y().abs_diff(other.y()));
        x.max(y) <= 4 && (x == 0 || y == 0 || x == y)
    }

    /// The indices of the four cells beside this one and of the four at its corners, and then the
    /// same at two steps.
    #[inline(always)]
    pub fn rings(self) -> [[usize; 4]; Self::RINGS] {
        const ROW: isize = WIDTH as isize;
        let at = |offset: isize| self.index().wrapping_add_signed(offset) % Self::COUNT;
        let ring = |a: isize, b: isize| [at(-b), at(-a), at(a), at(b)];
        [ring(1, ROW), ring(ROW - 1, ROW + 1), ring(2, 2 * ROW), ring(2 * ROW - 2, 2 * ROW + 2)]
    }

    pub fn point(self) -> Point {
        Point::new(self.x() - Self::MARGIN, self.y() - Self::MARGIN)
            .expect("the grid is smaller than 26x26")
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::from_index((point.row() + Self::MARGIN) * WIDTH + point.column() + Self::MARGIN)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet([u64; Cell::COUNT / 64]);

impl CellSet {
    pub const EMPTY: Self = Self([0; _]);
    pub const ALL: Self = Self([u64::MAX; _]);

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    #[inline]
    pub fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / 64] ^= 1 << (cell.index() % 64);
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    /// Adds the cells of any five through `centre` in this direction, and those that could cap it.
    pub fn insert_line(&mut self, centre: Cell, direction: Direction) {
        (-5..=5).for_each(|steps| self.insert(centre.step(direction, steps)));
    }

    /// Adds the cells up to `reach` steps from `centre` along its four lines. `reach` is 4 or 5.
    #[inline(always)]
    pub fn insert_star(&mut self, centre: Cell, reach: usize) {
        /// By the reach and by whether the top row is the second in its word: six words, each of two
        /// rows, for a centre that is [`Cell::MARGIN`] from the left.
        static STARS: [[[u64; 6]; 2]; 2] = {
            let mut stars = [[[0; _]; _]; _];
            let mut i = 0;
            while i < 4 * 121 {
                let (long, odd, x, y) = (i / 242, i / 121 % 2, i % 11, i % 121 / 11);
                let (across, up) = (usize::abs_diff(x, 5), usize::abs_diff(y, 5));
                if (across == 0 || up == 0 || across == up) && across <= 4 + long && up <= 4 + long
                {
                    stars[long][odd][(y + odd) / 2] |= 1 << (x + (y + odd) % 2 * WIDTH);
                }
                i += 1;
            }
            stars
        };
        let (left, top) = (centre.x() - Cell::MARGIN, centre.y() - Cell::MARGIN);
        for (word, bits) in self.0[top / 2..][..6].iter_mut().zip(STARS[reach % 2][top % 2]) {
            *word |= bits << left;
        }
    }

    /// Adds the cells within two steps of `centre`, or three along a line.
    #[inline]
    pub fn insert_around(&mut self, centre: Cell) {
        const ROWS: [u64; 7] =
            [0b1001001, 0b0111110, 0b0111110, 0b1111111, 0b0111110, 0b0111110, 0b1001001];
        for (row, bits) in ROWS.into_iter().enumerate() {
            let start = Cell::from_index(centre.index() + row * WIDTH - 3 * WIDTH - 3).index();
            self.0[start / 64] |= bits << (start % 64);
        }
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl BitOrAssign for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        let occupied = |(i, &word): (usize, &u64)| u32::from(word != 0) << i;
        Cells { words_left: self.0.iter().enumerate().map(occupied).sum(), set: self }
    }
}

pub struct Cells {
    set: CellSet,
    /// A bit for each word that still has a cell. Most sets are nearly empty.
    words_left: u32,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let index = self.words_left.trailing_zeros() as usize;
        let word = self.set.0.get_mut(index)?;
        let cell = Cell::from_index(index * 64 + word.trailing_zeros() as usize);
        *word &= *word - 1;
        self.words_left ^= u32::from(*word == 0) << index;
        Some(cell)
    }
}
