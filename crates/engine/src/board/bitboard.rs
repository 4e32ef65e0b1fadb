//! The stones, kept line by line, so that a cell's shape is two shifts and three look-ups away.
//!
//! Each row, column and diagonal is one word, with a [`Square`] in two bits for each cell. The five
//! cells behind a point and the five ahead of it are ten bits each, which index the tables here.
//!
//! A [`HalfLine`] is one such side of a point, reduced to what decides one colour's [`Shape`]
//! there. A *shape* is what a stone on the point would make along one line, such as an open three,
//! and a *pattern* is the exact stones along that line, which the network reads.

use std::array;
use std::sync::OnceLock;

use gomoku_rules::{ByColour, Colour, Direction, Rule, Size};

use super::cell::Cell;
use super::half_line::HalfLine;
use super::pattern::PatternKey;
use super::shape::Shape;
use super::shape_table::ShapeTable;
use super::square::{Square, colours_swapped, reversed};
use super::threat::{Fouls, Threat};

/// The number of values that five packed squares can have.
const FIVE_SQUARES: usize = 1 << 10;

/// Each colour's half-line for the five squares behind a point, which are packed with the nearest
/// in the highest bits.
static HALF_LINES_BEHIND: [ByColour<HalfLine>; FIVE_SQUARES] = {
    let mut table = [half_lines(0); _];
    let mut squares = 0;
    while squares < FIVE_SQUARES {
        table[squares] = half_lines(reversed(squares, 5));
        squares += 1;
    }
    table
};

/// Each colour's half-line for the five squares ahead of a point, which are packed with the nearest
/// in the lowest bits.
static HALF_LINES_AHEAD: [ByColour<HalfLine>; FIVE_SQUARES] = {
    let mut table = [half_lines(0); _];
    let mut squares = 0;
    while squares < FIVE_SQUARES {
        table[squares] = half_lines(squares);
        squares += 1;
    }
    table
};

/// The board's squares are packed as Black sees them, so White's half-line swaps the colours.
const fn half_lines(nearest_lowest: usize) -> ByColour<HalfLine> {
    ByColour::new(HalfLine::read(nearest_lowest), HalfLine::read(colours_swapped(nearest_lowest)))
}

/// What five squares add to a line's three keys under one rule, so that one addition gives them
/// all.
///
/// From the lowest bit, an entry holds Black's key into its [`ShapeTable`] (16 bits), White's
/// (16 bits), and the [`PatternKey`] (32 bits).
struct KeyTable {
    behind: [u64; FIVE_SQUARES],
    ahead: [u64; FIVE_SQUARES],
}

impl KeyTable {
    fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<KeyTable>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::new(rule))
    }

    fn new(rule: Rule) -> Self {
        let black = ShapeTable::of(rule, Colour::Black);
        let white = ShapeTable::of(rule, Colour::White);
        let pack = |black: u16, white: u16, pattern: PatternKey| {
            u64::from(black) | (u64::from(white) << 16) | (u64::from(pattern.0) << 32)
        };
        // A pattern reads only the nearest four of the five squares.
        let behind = array::from_fn(|squares| {
            let half_lines = HALF_LINES_BEHIND[squares];
            pack(
                black.key_behind(half_lines[Colour::Black]),
                white.key_behind(half_lines[Colour::White]),
                PatternKey::behind((squares >> 2) as u8),
            )
        });
        let ahead = array::from_fn(|squares| {
            let half_lines = HALF_LINES_AHEAD[squares];
            pack(
                black.key_ahead(half_lines[Colour::Black]),
                white.key_ahead(half_lines[Colour::White]),
                PatternKey::ahead(squares as u8),
            )
        });
        Self { behind, ahead }
    }
}

/// The packed squares on the two sides of a point.
struct Window {
    behind: usize,
    ahead: usize,
}

impl Window {
    /// `bit` is where the point's own square starts in `line`.
    #[inline(always)]
    fn around(line: u64, bit: u32) -> Self {
        // The margin keeps `bit` in range, so nothing wraps. These forms only skip overflow checks.
        let eleven_squares = line.wrapping_shr(bit.wrapping_sub(2 * Cell::MARGIN as u32)) as usize;
        // The squares ahead start at bit 12, past the five behind and the point's own.
        Self { behind: eleven_squares % FIVE_SQUARES, ahead: (eleven_squares >> 12) % FIVE_SQUARES }
    }
}

/// What one line through a free cell holds for both colours.
pub(crate) struct LineReading {
    pub shapes: ByColour<Shape>,
    pub pattern_key: PatternKey,
}

/// Which line of a direction a cell is on, and how far along that line it is.
#[inline]
fn locate(cell: Cell, direction: Direction) -> (usize, usize) {
    let x = cell.x();
    let y = cell.y();
    // The entries follow `Direction::ALL`. A `match` would be a jump that is hard to predict.
    [(y, x), (x, y), (x + (Cell::WIDTH - 1) - y, x), (x + y, x)][direction as usize]
}

#[derive(Clone)]
pub(crate) struct Bitboard {
    /// The packed lines of each direction.
    lines: [[u64; 2 * Cell::WIDTH]; 4],
    shape_tables: ByColour<&'static ShapeTable>,
    keys: &'static KeyTable,
    /// How far along a line a stone can change a shape.
    pub reach: usize,
}

impl Bitboard {
    /// An empty board.
    pub(crate) fn new(rule: Rule, size: Size) -> Self {
        let mut board = Self {
            lines: [[u64::MAX; _]; _],
            shape_tables: ByColour::from_fn(|colour| ShapeTable::of(rule, colour)),
            keys: KeyTable::of(rule),
            // Under every other rule, it matters what stands just beyond a five.
            reach: if rule == Rule::Freestyle { 4 } else { 5 },
        };
        // Every square starts as wall, which has the bits of both colours.
        for point in size.points() {
            board.toggle(point.into(), Colour::Black);
            board.toggle(point.into(), Colour::White);
        }
        board
    }

    /// Puts a stone down, or takes it up again.
    #[inline]
    pub(crate) fn toggle(&mut self, cell: Cell, colour: Colour) {
        for direction in Direction::ALL {
            let (line, along) = locate(cell, direction);
            self.lines[direction as usize][line] ^= Square::stone_bits(colour) << (2 * along);
        }
    }

    #[inline(always)]
    fn window(&self, cell: Cell, direction: Direction) -> Window {
        let (line, along) = locate(cell, direction);
        Window::around(self.lines[direction as usize][line], 2 * along as u32)
    }

    #[inline]
    pub(crate) fn shape(&self, cell: Cell, direction: Direction, colour: Colour) -> Shape {
        let window = self.window(cell, direction);
        let behind = HALF_LINES_BEHIND[window.behind][colour];
        let ahead = HALF_LINES_AHEAD[window.ahead][colour];
        self.shape_tables[colour].shape(behind, ahead)
    }

    /// Where the four that `cell` makes becomes five, or its open three an open four.
    #[inline]
    pub(crate) fn follow_ups(
        &self,
        cell: Cell,
        direction: Direction,
        colour: Colour,
    ) -> impl Iterator<Item = Cell> + use<> {
        let window = self.window(cell, direction);
        let behind = HALF_LINES_BEHIND[window.behind][colour];
        let ahead = HALF_LINES_AHEAD[window.ahead][colour];
        let offsets = self.shape_tables[colour].follow_ups(behind, ahead);
        offsets.map(move |offset| cell.step(direction, offset))
    }

    pub(crate) fn read(&self, cell: Cell, direction: Direction) -> LineReading {
        self.read_window(self.window(cell, direction))
    }

    #[inline(always)]
    fn read_window(&self, window: Window) -> LineReading {
        let keys = self.keys.behind[window.behind] + self.keys.ahead[window.ahead];
        let black = self.shape_tables[Colour::Black].shape_by_key(keys as u16);
        let white = self.shape_tables[Colour::White].shape_by_key((keys >> 16) as u16);
        LineReading {
            shapes: ByColour::new(black, white),
            pattern_key: PatternKey((keys >> 32) as u32),
        }
    }

    /// Reads one line afresh for each free cell on it that is within reach of `stone`.
    #[inline(always)]
    pub(crate) fn read_neighbours(
        &self,
        stone: Cell,
        direction: Direction,
        mut visit: impl FnMut(Cell, LineReading),
    ) {
        const LOW_BIT_OF_EACH_SQUARE: u64 = 0x5555_5555_5555_5555;
        let (line, along) = locate(stone, direction);
        let line = self.lines[direction as usize][line];
        let line_start = stone.step(direction, -(along as isize));

        let squares_in_reach = 2 * self.reach + 1;
        let in_reach = ((1 << (2 * squares_in_reach)) - 1) << (2 * (along - self.reach));
        // An empty square has neither of its two bits set.
        let mut free = !(line | (line >> 1)) & LOW_BIT_OF_EACH_SQUARE & in_reach;
        while free != 0 {
            let bit = free.trailing_zeros();
            free &= free - 1;
            let neighbour = line_start.step(direction, (bit / 2) as isize);
            visit(neighbour, self.read_window(Window::around(line, bit)));
        }
    }

    /// Whether Renju forbids Black the free `cell`. This tries stones on the board, but leaves it
    /// as it was.
    pub(crate) fn is_foul(&mut self, cell: Cell) -> bool {
        // A five, an overline and a double four show in the shapes. Only a double three needs more.
        let shapes = self.black_shapes(cell);
        match Threat::of(shapes, Fouls::Apply) {
            Threat::Five => return false,
            Threat::Foul => return true,
            _ => {}
        }
        if shapes.iter().filter(|shape| shape.is_open_three()).count() < 2 {
            return false;
        }

        self.toggle(cell, Colour::Black);
        // Two real threes make the foul, so the count stops there.
        let mut real_threes = 0;
        for direction in Direction::ALL {
            if real_threes < 2
                && shapes[direction as usize].is_open_three()
                && self.is_real_three(cell, direction)
            {
                real_threes += 1;
            }
        }
        self.toggle(cell, Colour::Black);
        real_threes == 2
    }

    /// A three counts towards a double three only if Black may play one of its open fours.
    fn is_real_three(&mut self, stone: Cell, direction: Direction) -> bool {
        self.follow_ups(stone, direction, Colour::Black)
            .any(|four| !self.black_shapes(four).contains(&Shape::Five) && !self.is_foul(four))
    }

    fn black_shapes(&self, cell: Cell) -> [Shape; 4] {
        Direction::ALL.map(|direction| self.shape(cell, direction, Colour::Black))
    }
}
