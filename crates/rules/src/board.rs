//! A square grid of stones, with no notion of turns or rules.

use std::fmt;

use super::{Colour, Direction, Point, Symmetry};

/// The number of lines along one side of a board.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "usize", into = "usize")]
pub struct Size(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has {min} to {max} lines, not {lines}", min = Size::MIN.0, max = Size::MAX.0)]
pub struct SizeError {
    pub lines: usize,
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

impl Size {
    pub const MIN: Self = Self(9);
    pub const DEFAULT: Self = Self(15);
    pub const MAX: Self = Self(22);

    pub fn new(lines: usize) -> Result<Self, SizeError> {
        if (Self::MIN.get()..=Self::MAX.get()).contains(&lines) {
            Ok(Self(lines as u8))
        } else {
            Err(SizeError { lines })
        }
    }

    pub const fn get(self) -> usize {
        self.0 as usize
    }

    pub fn contains(self, point: Point) -> bool {
        point.column() < self.get() && point.row() < self.get()
    }

    /// The point at a column from the left and a row from the bottom, if the board has it.
    pub fn point(self, column: usize, row: usize) -> Option<Point> {
        Point::new(column, row).filter(|&point| self.contains(point))
    }

    /// The point at `x`, `y` from the top left, as screens, files and engines count.
    pub fn point_from_top(self, x: usize, y: usize) -> Option<Point> {
        self.point(x, (self.get() - 1).checked_sub(y)?)
    }

    /// The `x`, `y` from the top left of a point of this board.
    pub fn top_down(self, point: Point) -> (usize, usize) {
        (point.column(), (self.get() - 1).saturating_sub(point.row()))
    }

    pub fn centre(self) -> Point {
        self.point_from_top(self.get() / 2, self.get() / 2).expect("a board contains its centre")
    }

    /// The points that a board marks with a dot.
    pub fn stars(self) -> impl Iterator<Item = Point> {
        let near = if self.get() < 13 { 2 } else { 3 };
        let far = self.get() - 1 - near;
        let corners = [(near, near), (near, far), (far, near), (far, far)].into_iter();
        let centre = (self.get() % 2 == 1).then(|| self.centre());
        corners.filter_map(move |(x, y)| self.point_from_top(x, y)).chain(centre)
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.get().pow(2)).filter_map(move |i| Point::new(i % self.get(), i / self.get()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.0)
    }
}

/// A point and what a set-up leaves on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Placement {
    pub point: Point,
    pub stone: Option<Colour>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    cells: Vec<Option<Colour>>,
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![None; size.get().pow(2)] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    fn index(&self, point: Point) -> Option<usize> {
        let index = point.row() * self.size.get() + point.column();
        self.size.contains(point).then_some(index)
    }

    /// The stone at `point`; there is none off the board.
    pub fn get(&self, point: Point) -> Option<Colour> {
        self.cells[self.index(point)?]
    }

    /// Puts down or takes away a stone. Off the board it does nothing.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        if let Some(index) = self.index(point) {
            self.cells[index] = stone;
        }
    }

    /// Whether `point` is on the board and empty.
    pub fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        let points = self.size.points();
        points.filter_map(|point| Some((point, self.get(point)?)))
    }

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut turned = Self::new(self.size);
        self.stones()
            .for_each(|(at, colour)| turned.set(symmetry.apply(at, self.size), Some(colour)));
        turned
    }

    /// Black, unless Black has more stones than White.
    pub fn turn_by_count(&self) -> Colour {
        let count = |colour| self.stones().filter(|stone| stone.1 == colour).count();
        if count(Colour::Black) > count(Colour::White) { Colour::White } else { Colour::Black }
    }

    /// The length of [that row](Self::row_through).
    pub fn row_length(&self, point: Point, direction: Direction, colour: Colour) -> usize {
        let is_own =
            |steps| point.step(direction, steps).and_then(|at| self.get(at)) == Some(colour);
        let ray = |sign: isize| (1..).take_while(|n| is_own(sign * n)).count();
        ray(-1) + 1 + ray(1)
    }

    /// The unbroken row through `point`, end to end, counting `point` as a stone of `colour`.
    pub fn row_through(&self, point: Point, direction: Direction, colour: Colour) -> Vec<Point> {
        let ray = |sign: isize| {
            (1..)
                .map_while(move |n| point.step(direction, sign * n))
                .take_while(|&next| self.get(next) == Some(colour))
        };
        let mut row: Vec<_> = ray(-1).collect();
        row.reverse();
        row.push(point);
        row.extend(ray(1));
        row
    }
}
