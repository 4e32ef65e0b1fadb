//! The stones, kept line by line so that a cell's shape is two shifts and three look-ups away.

use super::cell::MARGIN;
use super::shape::{Arm, ShapeTable};
use super::{Cell, Shape, Threat};
use crate::game::{ByColour, Colour, Direction, Rule, Size};

/// The low bit of each cell.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// Each colour's arm for five cells that lie behind a point, and for five that lie ahead.
static BEHIND: [ByColour<Arm>; 1024] = arms(true);
static AHEAD: [ByColour<Arm>; 1024] = arms(false);

const fn arms(behind: bool) -> [ByColour<Arm>; 1024] {
    let mut table = [ByColour::new(Arm::read(0, 1, behind), Arm::read(0, 2, behind)); 1024];
    let mut cells = 0;
    while cells < table.len() {
        table[cells] = ByColour::new(Arm::read(cells, 1, behind), Arm::read(cells, 2, behind));
        cells += 1;
    }
    table
}

#[derive(Clone)]
pub struct Lines {
    /// By direction and line, two bits a cell: 0 empty, 1 black, 2 white, 3 off the board.
    bits: [[u64; 64]; 4],
    tables: ByColour<&'static ShapeTable>,
    /// How far along a line a stone can change a shape: one more where what stands beside a five
    /// matters.
    reach: usize,
}

/// Which line of a direction a cell is on, and how far along it.
#[inline]
fn locate(cell: Cell, direction: Direction) -> (usize, usize) {
    let (x, y) = (cell.x(), cell.y());
    // In the order of `Direction::ALL`. A `match` would be a jump that is hard to predict.
    [(y, x), (x, y), (x + 31 - y, x), (x + y, x)][direction as usize]
}

#[inline]
fn arms_at(line: u64, along: usize) -> (ByColour<Arm>, ByColour<Arm>) {
    let window = (line >> (2 * (along - MARGIN))) as usize;
    (BEHIND[window & 1023], AHEAD[window >> 12 & 1023])
}

impl Lines {
    pub fn new(rule: Rule, size: Size) -> Self {
        let mut lines = Self {
            bits: [[u64::MAX; _]; _],
            tables: ByColour::from_fn(|colour| ShapeTable::of(rule, colour)),
            reach: if rule == Rule::Freestyle { 4 } else { 5 },
        };
        for point in size.points() {
            Colour::BOTH.into_iter().for_each(|colour| lines.toggle(point.into(), colour));
        }
        lines
    }

    /// Puts a stone down, or takes it up again.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, colour: Colour) {
        for direction in Direction::ALL {
            let (line, along) = locate(cell, direction);
            self.bits[direction as usize][line] ^= (colour as u64 + 1) << (2 * along);
        }
    }

    #[inline]
    fn arms(&self, cell: Cell, direction: Direction, colour: Colour) -> (Arm, Arm) {
        let (line, along) = locate(cell, direction);
        let (behind, ahead) = arms_at(self.bits[direction as usize][line], along);
        (behind[colour], ahead[colour])
    }

    #[inline]
    pub fn shape(&self, cell: Cell, direction: Direction, colour: Colour) -> Shape {
        let (behind, ahead) = self.arms(cell, direction, colour);
        self.tables[colour].shape(behind, ahead)
    }

    /// Where the four that `cell` makes becomes five, or its open three an open four.
    #[inline]
    pub fn follow_ups(
        &self,
        cell: Cell,
        direction: Direction,
        colour: Colour,
    ) -> impl Iterator<Item = Cell> + use<> {
        let (behind, ahead) = self.arms(cell, direction, colour);
        self.tables[colour].follow_ups(behind, ahead).map(move |steps| cell.step(direction, steps))
    }

    /// Visits the free cells whose shapes a stone at `cell` may have changed, with their new shapes.
    #[inline(always)]
    pub fn visit_neighbours(
        &self,
        cell: Cell,
        direction: Direction,
        mut visit: impl FnMut(Cell, ByColour<Shape>),
    ) {
        let (line, along) = locate(cell, direction);
        let line = self.bits[direction as usize][line];
        let tables = self.tables;
        let in_reach = ((1 << (4 * self.reach + 2)) - 1) << (2 * (along - self.reach));
        let mut free = !(line | line >> 1) & LOW_BITS & in_reach;
        while free != 0 {
            let at = free.trailing_zeros() as usize / 2;
            free &= free - 1;
            let (behind, ahead) = arms_at(line, at);
            let shape = |colour| tables[colour].shape(behind[colour], ahead[colour]);
            visit(
                cell.step(direction, at as isize - along as isize),
                ByColour::new(shape(Colour::Black), shape(Colour::White)),
            );
        }
    }

    fn black_shapes(&self, cell: Cell) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.shape(cell, direction, Colour::Black))
    }

    /// Whether Renju forbids Black the free `cell`. It tries stones, and takes them up again.
    pub fn is_foul(&mut self, cell: Cell) -> bool {
        let shapes = self.black_shapes(cell);
        match Threat::of(shapes, true) {
            Threat::Five => return false,
            Threat::Foul => return true,
            _ if shapes.iter().filter(|shape| shape.is_open_three()).count() < 2 => return false,
            _ => {}
        }
        self.toggle(cell, Colour::Black);
        let is_real = |&direction: &Direction| {
            shapes[direction as usize].is_open_three()
                && self.follow_ups(cell, direction, Colour::Black).any(|four| {
                    !self.black_shapes(four).contains(&Shape::Five) && !self.is_foul(four)
                })
        };
        let foul = Direction::ALL.into_iter().filter(is_real).nth(1).is_some();
        self.toggle(cell, Colour::Black);
        foul
    }
}
