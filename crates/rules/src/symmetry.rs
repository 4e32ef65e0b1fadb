//! The eight ways to rotate or mirror a square board.

use serde::{Deserialize, Serialize};

use crate::{Point, Size};

/// A rotation or a mirroring of the board.
///
/// It mirrors the columns, then mirrors the rows, then swaps columns with rows. Leaving out any of
/// those three steps gives all eight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symmetry {
    mirror_columns: bool,
    mirror_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// Leaves the board as it is.
    pub const IDENTITY: Self = Self { mirror_columns: false, mirror_rows: false, transpose: false };
    /// A quarter turn clockwise.
    pub const CLOCKWISE: Self = Self { mirror_columns: true, transpose: true, ..Self::IDENTITY };
    /// Swaps left with right.
    pub const LEFT_RIGHT: Self = Self { mirror_columns: true, ..Self::IDENTITY };
    /// Swaps top with bottom.
    pub const UP_DOWN: Self = Self { mirror_rows: true, ..Self::IDENTITY };

    /// All eight symmetries, the identity first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self {
            mirror_columns: bits & 1 != 0,
            mirror_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        // Done in reverse, the mirroring comes after the swap, where columns and rows have changed
        // places. Without a swap, each mirroring undoes itself.
        if self.transpose {
            Self { mirror_columns: self.mirror_rows, mirror_rows: self.mirror_columns, ..self }
        } else {
            self
        }
    }

    /// Where `point` goes. A point that is off the board stays where it is.
    pub fn apply(self, point: Point, size: Size) -> Point {
        if !size.contains(point) {
            return point;
        }
        let last = size.get() as u8 - 1;
        let column = if self.mirror_columns { last - point.column } else { point.column };
        let row = if self.mirror_rows { last - point.row } else { point.row };
        if self.transpose { Point { column: row, row: column } } else { Point { column, row } }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::point;

    #[test]
    fn the_eight_symmetries_differ() {
        let image = |symmetry: Symmetry| symmetry.apply(point("b3"), Size::DEFAULT);
        let images: HashSet<_> = Symmetry::all().map(image).collect();
        assert_eq!(images.len(), 8);
    }
}
