//! One number for a position, however it is turned and whatever the order of its moves.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::OnceLock;

use gomoku_engine::splitmix64;
use gomoku_rules::{Action, Colour, Point, Size, State, Symmetry};

use super::to_action;

/// It is on users' disks, so it must not change. Among 20 million positions, two share one with a
/// chance of about 1 in 10,000.
pub type PositionKey = u64;

pub type PositionMap<T> = HashMap<PositionKey, T, BuildHasherDefault<Spread>>;

/// A key is the least of eight hashes, so its high bits are mostly zero.
#[derive(Default)]
pub struct Spread(u64);

impl Hasher for Spread {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(self.0 ^ u64::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A position's hash under each symmetry.
#[derive(Clone, Copy)]
pub struct SymmetryKeys {
    hashes: [u64; 8],
    stones: &'static [[u64; 8]],
    pub turn: Colour,
}

fn code(point: Point, colour: Colour) -> usize {
    (point.column() * 32 + point.row()) * 2 + colour as usize
}

/// Each stone's hash under each symmetry, by its code.
fn stones(size: Size) -> &'static [[u64; 8]] {
    static TABLES: [OnceLock<Vec<[u64; 8]>>; 32] = [const { OnceLock::new() }; _];
    TABLES[size.get()].get_or_init(|| {
        let mut table = vec![[0; 8]; 32 * 32 * 2];
        for (point, colour) in size.points().flat_map(|at| Colour::BOTH.map(|it| (at, it))) {
            for (hash, symmetry) in table[code(point, colour)].iter_mut().zip(Symmetry::all()) {
                *hash = splitmix64(code(symmetry.apply(point, size), colour) as u64);
            }
        }
        table
    })
}

impl SymmetryKeys {
    /// Of the empty board.
    pub fn start(size: Size) -> Self {
        Self { hashes: [0; 8], stones: stones(size), turn: Colour::Black }
    }

    /// Of the position after these moves.
    pub fn along(way: &[Option<Point>], size: Size) -> Self {
        way.iter().fold(Self::start(size), |keys, &step| keys.after(to_action(step)))
    }

    pub fn of(state: &State) -> Self {
        let empty = Self { turn: state.turn(), ..Self::start(state.size()) };
        state.board().stones().fold(empty, |keys, (point, colour)| keys.toggled(point, colour))
    }

    fn toggled(mut self, point: Point, colour: Colour) -> Self {
        let stone = &self.stones[code(point, colour)];
        self.hashes.iter_mut().zip(stone).for_each(|(hash, stone)| *hash ^= stone);
        self
    }

    /// For a stone or a pass. Any other action changes nothing.
    pub fn after(self, action: Action) -> Self {
        match action {
            Action::Place(point) => Self { turn: !self.turn, ..self.toggled(point, self.turn) },
            Action::Pass => Self { turn: !self.turn, ..self },
            _ => self,
        }
    }

    /// Had the last move been this stone of the side that is not to move.
    pub fn before(self, point: Point) -> Self {
        Self { turn: !self.turn, ..self.toggled(point, !self.turn) }
    }

    pub fn key(&self) -> PositionKey {
        self.hashes.into_iter().fold(u64::MAX, u64::min) ^ self.turn as u64
    }

    /// Whether the two are one position, turned the same way.
    pub(super) fn lies_as(&self, other: &Self) -> bool {
        self.hashes == other.hashes
    }

    /// What turns the position as the book keeps it.
    pub fn upright(&self) -> Symmetry {
        let least = self.hashes.into_iter().zip(Symmetry::all()).min_by_key(|it| it.0);
        least.map_or(Symmetry::IDENTITY, |it| it.1)
    }
}
