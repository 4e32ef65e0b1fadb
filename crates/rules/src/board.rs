//! A square grid of stones, with no notion of turns or rules.

use serde::{Deserialize, Serialize};

use crate::{Colour, Direction, Point, Size, Symmetry};

/// What a set-up, which changes stones outside the order of play, does to one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// The point that changes.
    pub point: Point,
    /// The stone that is left on the point, or `None` if the point is cleared.
    pub stone: Option<Colour>,
}

/// The stones of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// One cell for each point, row by row from the bottom left.
    cells: Vec<Option<Colour>>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![None; size.get().pow(2)] }
    }

    /// The number of lines along one side.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where `point` is in `cells`, or `None` if it is off the board.
    fn index(&self, point: Point) -> Option<usize> {
        let index = point.row() * self.size.get() + point.column();
        self.size.contains(point).then_some(index)
    }

    /// The stone at `point`. There is none off the board.
    pub fn get(&self, point: Point) -> Option<Colour> {
        self.cells[self.index(point)?]
    }

    /// Puts a stone down or takes it away. A point that is off the board is ignored.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        if let Some(index) = self.index(point) {
            self.cells[index] = stone;
        }
    }

    /// Carries out each of `placements`.
    pub fn arrange(&mut self, placements: &[Placement]) {
        for placement in placements {
            self.set(placement.point, placement.stone);
        }
    }

    /// Whether `point` is on the board and empty.
    pub fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    /// Whether every point has a stone.
    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    /// Every stone, row by row from the bottom left.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// The placements that turn an empty board into this one.
    pub fn placements(&self) -> Vec<Placement> {
        self.stones().map(|(point, colour)| Placement { point, stone: Some(colour) }).collect()
    }

    /// A copy of the board, rotated or mirrored.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut image = Self::new(self.size);
        for (point, colour) in self.stones() {
            image.set(symmetry.apply(point, self.size), Some(colour));
        }
        image
    }

    /// Whose turn the stones suggest: Black's, unless Black has more of them than White.
    pub fn turn_by_count(&self) -> Colour {
        let count = |wanted| self.stones().filter(|&(_, colour)| colour == wanted).count();
        if count(Colour::Black) > count(Colour::White) { Colour::White } else { Colour::Black }
    }

    /// The unbroken row of stones along `direction` through `point`, end to end. `point` itself
    /// counts as a stone of `colour`, whatever is on it.
    pub fn row_through(&self, point: Point, direction: Direction, colour: Colour) -> Vec<Point> {
        let mut row: Vec<_> = self.ray(point, direction, BACKWARDS, colour).collect();
        row.reverse();
        row.push(point);
        row.extend(self.ray(point, direction, FORWARDS, colour));
        row
    }

    /// The length of [`row_through`](Self::row_through), found without allocating.
    pub(crate) fn row_length(&self, point: Point, direction: Direction, colour: Colour) -> usize {
        let behind = self.ray(point, direction, BACKWARDS, colour).count();
        let ahead = self.ray(point, direction, FORWARDS, colour).count();
        behind + 1 + ahead
    }

    /// The unbroken stones of `colour` on one side of `point`, the nearest first. `stride` is
    /// [`FORWARDS`] or [`BACKWARDS`], and says which side.
    fn ray(
        &self,
        point: Point,
        direction: Direction,
        stride: isize,
        colour: Colour,
    ) -> impl Iterator<Item = Point> {
        (1..)
            .map_while(move |distance| point.step(direction, stride * distance))
            .take_while(move |&next| self.get(next) == Some(colour))
    }
}

// The two strides along a direction.
const FORWARDS: isize = 1;
const BACKWARDS: isize = -1;
