//! The size of a board, and the geometry that follows from it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Point;

/// The number of lines along one side of a board. It displays as `15x15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Size(u8);

/// A number of lines that no board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has {min} to {max} lines, not {lines}", min = Size::MIN.0, max = Size::MAX.0)]
pub struct SizeError {
    /// The number that was asked for.
    pub lines: usize,
}

impl Size {
    /// The smallest board, 9x9.
    pub const MIN: Self = Self(9);
    /// The usual board, 15x15.
    pub const DEFAULT: Self = Self(15);
    /// The largest board, 22x22.
    pub const MAX: Self = Self(22);

    /// Fails unless `lines` is from [`MIN`](Self::MIN) to [`MAX`](Self::MAX).
    pub fn new(lines: usize) -> Result<Self, SizeError> {
        if (Self::MIN.get()..=Self::MAX.get()).contains(&lines) {
            Ok(Self(lines as u8))
        } else {
            Err(SizeError { lines })
        }
    }

    /// The number of lines.
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// Whether a board of this size has `point`.
    pub fn contains(self, point: Point) -> bool {
        point.column() < self.get() && point.row() < self.get()
    }

    /// The point at a column from the left and a row from the bottom, if the board has it.
    pub fn point(self, column: usize, row: usize) -> Option<Point> {
        Point::new(column, row).filter(|&point| self.contains(point))
    }

    /// The point at `x`, `y` from the top left, as screens, files and engines count.
    pub fn point_from_top(self, x: usize, y: usize) -> Option<Point> {
        let top_row = self.get() - 1;
        self.point(x, top_row.checked_sub(y)?)
    }

    /// The `x`, `y` of `point`, counted from the top left.
    pub fn top_down(self, point: Point) -> (usize, usize) {
        let top_row = self.get() - 1;
        (point.column(), top_row.saturating_sub(point.row()))
    }

    /// The middle point. A board with an even number of lines has four, and this is the lower
    /// right.
    pub fn centre(self) -> Point {
        let half = self.get() / 2;
        self.point_from_top(half, half).expect("a board contains its centre")
    }

    /// The points that a board marks with a dot.
    pub fn stars(self) -> impl Iterator<Item = Point> {
        // The four corner dots lie on these lines, counted from 0.
        let near = if self.get() < 13 { 2 } else { 3 };
        let far = self.get() - 1 - near;
        let corners = [(near, near), (near, far), (far, near), (far, far)];
        let has_true_centre = self.get() % 2 == 1;
        let centre = has_true_centre.then_some(self.centre());
        corners.into_iter().filter_map(move |(x, y)| self.point_from_top(x, y)).chain(centre)
    }

    /// Every point, row by row from the bottom left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let lines = self.get();
        (0..lines * lines).filter_map(move |index| Point::new(index % lines, index / lines))
    }
}

impl TryFrom<usize> for Size {
    type Error = SizeError;

    fn try_from(lines: usize) -> Result<Self, SizeError> {
        Self::new(lines)
    }
}

impl From<Size> for usize {
    fn from(size: Size) -> Self {
        size.get()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.0)
    }
}
