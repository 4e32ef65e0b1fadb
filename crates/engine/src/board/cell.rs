//! Points as indices into a 32x32 grid. The board lies inside it, with a margin that lets a line be
//! read without bounds checks.

use gomoku_rules::{Direction, Point};

/// A point of the board or of its margin, as an index into the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    /// The number of cells in a row of the grid.
    pub(crate) const WIDTH: usize = 32;
    /// The number of cells in the grid.
    pub const COUNT: usize = Self::WIDTH * Self::WIDTH;
    /// The width of the margin. A shape depends on cells up to this many steps away.
    pub(crate) const MARGIN: usize = 5;
    /// The number of [rings](Self::rings) around a cell.
    pub(crate) const RINGS: usize = 4;

    /// The cell at `index`. An index outside the grid wraps around into it.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// The cell's place in a table of [`Cell::COUNT`] entries.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but lets the compiler drop the table's bounds check.
        self.0 as usize % Self::COUNT
    }

    #[inline]
    pub(crate) const fn x(self) -> usize {
        self.index() % Self::WIDTH
    }

    #[inline]
    pub(crate) const fn y(self) -> usize {
        self.index() / Self::WIDTH
    }

    /// The cell that lies `steps` along a direction, or against it if that is negative.
    #[inline]
    pub(crate) fn step(self, direction: Direction, steps: isize) -> Self {
        let (x, y) = direction.vector();
        let stride = x + y * Self::WIDTH as isize;
        Self::from_index(self.index().wrapping_add_signed(stride * steps))
    }

    /// Whether five stones in a row could cover both cells.
    #[inline]
    pub(crate) fn is_in_line_with(self, other: Self) -> bool {
        let across = self.x().abs_diff(other.x());
        let up = self.y().abs_diff(other.y());
        across.max(up) <= 4 && (across == 0 || up == 0 || across == up)
    }

    /// The indices of the 16 cells within two steps along this cell's lines, in four rings of four:
    /// straight at one step, diagonal at one step, straight at two, and diagonal at two.
    #[inline(always)]
    pub fn rings(self) -> [[usize; 4]; Self::RINGS] {
        const ROW: isize = Cell::WIDTH as isize;
        let at = |offset: isize| self.index().wrapping_add_signed(offset) % Self::COUNT;
        let ring = |near: isize, far: isize| [at(-far), at(-near), at(near), at(far)];
        [ring(1, ROW), ring(ROW - 1, ROW + 1), ring(2, 2 * ROW), ring(2 * ROW - 2, 2 * ROW + 2)]
    }

    /// The point of a cell that lies on the board.
    pub fn point(self) -> Point {
        Point::new(self.x() - Self::MARGIN, self.y() - Self::MARGIN)
            .expect("a board has at most 26 lines")
    }
}

impl From<Point> for Cell {
    #[inline]
    fn from(point: Point) -> Self {
        let x = point.column() + Self::MARGIN;
        let y = point.row() + Self::MARGIN;
        Self::from_index(y * Self::WIDTH + x)
    }
}
