//! Turning and mirroring a board.

use super::{Point, Size};

/// One of the eight ways to turn or mirror a square board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Symmetry {
    mirror_columns: bool,
    mirror_rows: bool,
    transpose: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { mirror_columns: false, mirror_rows: false, transpose: false };
    pub const CLOCKWISE: Self = Self { mirror_columns: true, mirror_rows: false, transpose: true };
    pub const LEFT_RIGHT: Self = Self { transpose: false, ..Self::CLOCKWISE };
    pub const UP_DOWN: Self = Self { mirror_columns: false, mirror_rows: true, transpose: false };

    pub fn inverse(self) -> Self {
        let Self { mirror_columns, mirror_rows, transpose } = self;
        let swapped = Self { mirror_columns: mirror_rows, mirror_rows: mirror_columns, transpose };
        if transpose { swapped } else { self }
    }

    /// The identity comes first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self {
            mirror_columns: bits & 1 != 0,
            mirror_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Where `point` goes. A point that is off the board stays where it is.
    pub fn apply(self, point: Point, size: Size) -> Point {
        if !size.contains(point) {
            return point;
        }
        let last = size.get() as u8 - 1;
        let mirror = |n, on| if on { last - n } else { n };
        let mut column = mirror(point.column, self.mirror_columns);
        let mut row = mirror(point.row, self.mirror_rows);
        if self.transpose {
            (column, row) = (row, column);
        }
        Point { column, row }
    }
}

#[test]
fn the_eight_symmetries_differ() {
    let point = "b3".parse().unwrap();
    let images = Symmetry::all().map(|symmetry| symmetry.apply(point, Size::DEFAULT));
    assert_eq!(images.collect::<std::collections::HashSet<_>>().len(), 8);
}
