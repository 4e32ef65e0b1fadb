//! One number for a position, however the board is turned or mirrored, and whatever the order of
//! moves.
//!
//! A board has eight symmetries. A position has a Zobrist hash under each: the XOR of one fixed
//! random number for each stone. Its key is the least of the eight, with the side to move mixed in.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::OnceLock;

use gomoku_engine::splitmix64;
use gomoku_rules::{Action, Board, Colour, Point, Size, State, Symmetry};

use crate::line::{StoneOrPass, to_action};

/// Identifies a position. Keys are stored, so they must be the same in every release. Among 20
/// million positions, some two share a key with a chance of about 1 in 10,000.
pub type PositionKey = u64;

/// A hash map from positions, which is faster than the standard one for such keys.
pub type PositionMap<T> = HashMap<PositionKey, T, BuildHasherDefault<KeyHasher>>;

/// A set of positions.
pub type PositionSet = HashSet<PositionKey, BuildHasherDefault<KeyHasher>>;

/// Hashes a [`PositionKey`] with one multiplication. A key is random enough already, except that
/// its high bits are mostly zero, as it is the least of eight numbers.
#[derive(Default)]
pub struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(self.0 ^ u64::from(byte));
        }
    }

    fn write_u64(&mut self, key: u64) {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0 = key.wrapping_mul(GOLDEN_RATIO);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// One hash for each symmetry, in the order of [`Symmetry::all`].
type Hashes = [u64; 8];

/// Every board has fewer rows and columns than this.
const LINE_LIMIT: usize = 32;

/// A number for each stone that a board could have.
fn stone_number(point: Point, colour: Colour) -> usize {
    (point.column() * LINE_LIMIT + point.row()) * 2 + colour as usize
}

/// The hashes of each stone on a board of this size, by its [`stone_number`].
fn stone_hashes(size: Size) -> &'static [Hashes] {
    static BY_SIZE: [OnceLock<Vec<Hashes>>; LINE_LIMIT] = [const { OnceLock::new() }; _];
    BY_SIZE[size.get()].get_or_init(|| {
        let mut table = vec![Hashes::default(); LINE_LIMIT * LINE_LIMIT * 2];
        for point in size.points() {
            for colour in Colour::BOTH {
                let hashes = &mut table[stone_number(point, colour)];
                for (hash, symmetry) in hashes.iter_mut().zip(Symmetry::all()) {
                    let image = symmetry.apply(point, size);
                    *hash = splitmix64(stone_number(image, colour) as u64);
                }
            }
        }
        table
    })
}

/// A position's hash under each symmetry. It is cheap to update move by move, and gives the
/// position's [key](Self::key).
#[derive(Clone, Copy)]
pub struct SymmetryKeys {
    hashes: Hashes,
    stone_hashes: &'static [Hashes],
    /// The side to move.
    pub turn: Colour,
}

/// A position from which one stone leads to another position.
pub struct Predecessor {
    /// Where that stone goes.
    pub point: Point,
    pub board: Board,
    pub keys: SymmetryKeys,
}

impl SymmetryKeys {
    /// The keys of the empty board, with Black to move.
    pub(crate) fn empty_board(size: Size) -> Self {
        Self { hashes: Hashes::default(), stone_hashes: stone_hashes(size), turn: Colour::Black }
    }

    /// The keys of the position after a line of moves.
    pub(crate) fn of_line(line: &[StoneOrPass], size: Size) -> Self {
        line.iter().fold(Self::empty_board(size), |keys, &step| keys.after_move(step))
    }

    /// The keys of a position.
    pub fn of(state: &State) -> Self {
        let mut keys = Self { turn: state.turn(), ..Self::empty_board(state.size()) };
        for (point, colour) in state.board().stones() {
            keys.toggle_stone(point, colour);
        }
        keys
    }

    /// The keys after a stone or a pass. Any other action changes nothing.
    pub fn after(mut self, action: Action) -> Self {
        match action {
            Action::Place(point) => self.toggle_stone(point, self.turn),
            Action::Pass => {}
            _ => return self,
        }
        self.turn = !self.turn;
        self
    }

    pub(crate) fn after_move(self, step: StoneOrPass) -> Self {
        self.after(to_action(step))
    }

    /// The positions that this one, which has this `board`, can be reached from by a stone.
    pub(crate) fn predecessors(self, board: &Board) -> impl Iterator<Item = Predecessor> {
        let last_mover = !self.turn;
        let stones = board.stones().filter(move |&(_, colour)| colour == last_mover);
        stones.map(move |(point, _)| {
            let mut board = board.clone();
            board.set(point, None);
            let mut keys = Self { turn: last_mover, ..self };
            keys.toggle_stone(point, last_mover);
            Predecessor { point, board, keys }
        })
    }

    /// Adds a stone, or takes it away again.
    fn toggle_stone(&mut self, point: Point, colour: Colour) {
        let of_stone = &self.stone_hashes[stone_number(point, colour)];
        for (hash, stone_hash) in self.hashes.iter_mut().zip(of_stone) {
            *hash ^= stone_hash;
        }
    }

    /// The position's key, which all its turned and mirrored images share.
    pub fn key(&self) -> PositionKey {
        let least = self.hashes.into_iter().fold(u64::MAX, u64::min);
        least ^ self.turn as u64
    }

    /// Whether the two have the same stones, and are also turned the same way.
    pub(crate) fn has_same_orientation(&self, other: &Self) -> bool {
        self.hashes == other.hashes
    }

    /// The symmetry that turns the position into its *canonical* image, the one with the least
    /// hash.
    pub(crate) fn canonical_symmetry(&self) -> Symmetry {
        let least = self.hashes.into_iter().zip(Symmetry::all()).min_by_key(|&(hash, _)| hash);
        least.map_or(Symmetry::IDENTITY, |(_, symmetry)| symmetry)
    }
}
