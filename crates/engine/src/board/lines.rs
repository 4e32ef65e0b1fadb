//! The stones, kept line by line so that a cell's shape is two shifts and three look-ups away.

use std::array::from_fn;
use std::sync::OnceLock;

use gomoku_rules::{ByColour, Colour, Direction, Rule, Size};

use super::pattern::Sight;
use super::shape::{Arm, ShapeTable};
use super::{Cell, Shape, Threat};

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

/// The same for one rule, as Black's and White's places in its shape tables, and above those a
/// [`Sight`]. One addition then gives all that there is to know of a point's line.
struct Places {
    behind: [u64; 1024],
    ahead: [u64; 1024],
}

impl Places {
    fn of(rule: Rule) -> &'static Self {
        static PLACES: [OnceLock<Places>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let places = |arms: ByColour<Arm>, side: usize, Sight(sight)| {
            let place = |colour| u64::from(ShapeTable::of(rule, colour).places(arms[colour])[side]);
            place(Colour::Black) | place(Colour::White) << 16 | u64::from(sight) << 32
        };
        PLACES[rule as usize].get_or_init(|| Self {
            behind: from_fn(|cells| places(BEHIND[cells], 0, Sight::behind((cells >> 2) as u8))),
            ahead: from_fn(|cells| places(AHEAD[cells], 1, Sight::ahead(cells as u8))),
        })
    }
}

#[derive(Clone)]
pub struct Lines {
    /// By direction and line, two bits a cell: 0 empty, 1 black, 2 white, 3 off the board.
    bits: [[u64; 64]; 4],
    tables: ByColour<&'static ShapeTable>,
    places: &'static Places,
    /// How far along a line a stone can change a shape: one more where what stands beside a five
    /// matters.
    pub reach: usize,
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
    let window = (line >> (2 * (along - Cell::MARGIN))) as usize;
    (BEHIND[window & 1023], AHEAD[window >> 12 & 1023])
}

impl Lines {
    pub fn new(rule: Rule, size: Size) -> Self {
        let mut lines = Self {
            bits: [[u64::MAX; _]; _],
            tables: ByColour::from_fn(|colour| ShapeTable::of(rule, colour)),
            places: Places::of(rule),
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

    /// Both colours' shapes and sights on `cell`, along one line.
    pub fn read(&self, cell: Cell, direction: Direction) -> (ByColour<Shape>, Sight) {
        let (line, along) = locate(cell, direction);
        self.read_at(self.bits[direction as usize][line], 2 * along as u32)
    }

    #[inline(always)]
    fn read_at(&self, line: u64, bit: u32) -> (ByColour<Shape>, Sight) {
        let window = line.wrapping_shr(bit.wrapping_sub(2 * Cell::MARGIN as u32)) as usize;
        let all = self.places.behind[window & 1023] + self.places.ahead[window >> 12 & 1023];
        let black = self.tables[Colour::Black].shape_at(all as u16);
        let white = self.tables[Colour::White].shape_at((all >> 16) as u16);
        (ByColour::new(black, white), Sight((all >> 32) as u32))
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

    /// Visits the free cells whose shapes a stone at `cell` may have changed, with what they now read.
    #[inline(always)]
    pub fn visit_neighbours(
        &self,
        cell: Cell,
        direction: Direction,
        mut visit: impl FnMut(Cell, (ByColour<Shape>, Sight)),
    ) {
        let (line, along) = locate(cell, direction);
        let line = self.bits[direction as usize][line];
        let first = cell.step(direction, -(along as isize));
        let in_reach = ((1 << (4 * self.reach + 2)) - 1) << (2 * (along - self.reach));
        let mut free = !(line | line >> 1) & LOW_BITS & in_reach;
        while free != 0 {
            let bit = free.trailing_zeros();
            free &= free - 1;
            visit(first.step(direction, (bit / 2) as isize), self.read_at(line, bit));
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
