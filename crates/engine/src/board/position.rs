//! A position in which moves are played and taken back incrementally.
//!
//! - A *shape* is what a stone on a free cell would make along one line, such as an open three.
//! - The cell's *code* stands for its four shapes, and its *threat* is what they amount to.
//! - A *pattern* is the exact stones along one line.

use gomoku_rules::{Colour, Direction, Rule, Size, State};

use super::bitboard::Bitboard;
use super::cell::Cell;
use super::cell_set::CellSet;
use super::cell_table::{CellTable, UndoLog};
use super::pattern::LinePattern;
use super::shape::Shape;
use super::shape_code::ShapeCode;
use super::threat::Threat;
use crate::random::splitmix64;
use crate::simd::Simd;

/// The Zobrist key that a hash includes when White is to move.
const SIDE_KEY: u64 = splitmix64(u64::MAX);

/// The Zobrist key of a stone.
#[inline]
fn stone_key(cell: Cell, colour: Colour) -> u64 {
    splitmix64(2 * cell.index() as u64 + colour as u64)
}

/// A move, with what it takes to undo it.
#[derive(Clone)]
struct PlayedMove {
    cell: Cell,
    near_stones_before: CellSet,
    log: UndoLog,
}

/// The stones and the side to move, with the threat that each colour would make on each free cell.
///
/// The position from which it was made is its *root*, and plies are counted from there.
#[derive(Clone)]
pub struct Position {
    rule: Rule,
    size: Size,
    to_move: Colour,
    /// The stones, packed line by line.
    pub(super) bitboard: Bitboard,
    /// The shapes, threats and patterns of the free cells.
    cell_table: CellTable,
    on_board: CellSet,
    free: CellSet,
    free_count: usize,
    /// The cells around any stone, free or not.
    near_stones: CellSet,
    hash: u64,
    /// The first `ply` entries are the moves since the root. The rest are kept for reuse.
    moves: Vec<PlayedMove>,
    ply: usize,
    /// The last two moves before the root, the latest first, as far as they are known.
    moves_before_root: [Option<Cell>; 2],
    /// The number of moves ever played, taken back or not.
    nodes: u64,
    /// The processor's vector instructions, for which `play` is compiled.
    simd: Simd,
}

impl Position {
    /// Sets up the stones and the side to move of `state`. Returns `None` if the game is over.
    pub fn new(state: &State) -> Option<Self> {
        let to_move = state.to_move()?;
        let rule = state.rule();
        let size = state.size();
        let on_board: CellSet = size.points().map(Cell::from).collect();

        let mut bitboard = Bitboard::new(rule, size);
        let mut free = on_board;
        let mut near_stones = CellSet::EMPTY;
        // The same stones under another rule or on another board must have another hash.
        let mut hash = splitmix64(((size.get() as u64) << 32) | ((rule as u64) << 16));
        if to_move == Colour::White {
            hash ^= SIDE_KEY;
        }
        for (point, colour) in state.board().stones() {
            let cell = Cell::from(point);
            bitboard.toggle(cell, colour);
            free.toggle(cell);
            near_stones.insert_around(cell);
            hash ^= stone_key(cell, colour);
        }

        Some(Self {
            rule,
            size,
            to_move,
            cell_table: CellTable::new(rule, &bitboard, free),
            bitboard,
            on_board,
            free,
            free_count: free.into_iter().count(),
            near_stones,
            hash,
            moves: Vec::new(),
            ply: 0,
            moves_before_root: state.last_stones().map(|point| point.map(Cell::from)),
            nodes: 0,
            simd: Simd::in_use(),
        })
    }

    /// Puts a stone of the side to move on `cell`, which must be free.
    pub fn play(&mut self, cell: Cell) {
        self.simd.run(
            #[inline(always)]
            |_| self.play_inlined(cell),
        );
    }

    /// The body of [`Position::play`], which is compiled once for each instruction set.
    #[inline(always)]
    fn play_inlined(&mut self, cell: Cell) {
        debug_assert!(self.free.contains(cell));
        if self.ply == self.moves.len() {
            let spare =
                PlayedMove { cell, near_stones_before: CellSet::EMPTY, log: UndoLog::new() };
            self.moves.push(spare);
        }
        self.toggle_stone(cell, self.to_move);
        let played = &mut self.moves[self.ply];
        played.cell = cell;
        played.near_stones_before = self.near_stones;
        self.cell_table.add_stone(cell, &self.bitboard, &mut played.log);

        self.near_stones.insert_around(cell);
        self.free_count -= 1;
        self.ply += 1;
        self.nodes += 1;
        // This only hands the turn over.
        self.pass();
    }

    /// Takes back the last [`Position::play`].
    pub fn undo(&mut self) {
        self.pass();
        self.ply -= 1;
        self.free_count += 1;
        let played = &self.moves[self.ply];
        self.cell_table.undo(&played.log);
        self.near_stones = played.near_stones_before;
        self.toggle_stone(played.cell, self.to_move);
    }

    /// Gives the move to the other side, which does not count as a ply. A second pass takes that
    /// back.
    #[inline]
    pub(crate) fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.hash ^= SIDE_KEY;
    }

    #[inline(always)]
    fn toggle_stone(&mut self, cell: Cell, colour: Colour) {
        self.bitboard.toggle(cell, colour);
        self.free.toggle(cell);
        self.hash ^= stone_key(cell, colour);
    }

    /// The rule under which shapes and threats are judged.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour of the next stone.
    #[inline]
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    /// The hash that playing `cell` would give.
    #[inline]
    pub(crate) fn hash_after(&self, cell: Cell) -> u64 {
        self.hash ^ SIDE_KEY ^ stone_key(cell, self.to_move)
    }

    /// The number of moves between the root and this position.
    #[inline]
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    /// The number of moves ever played, taken back or not. It measures a search's work.
    #[inline]
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The move that was played `plies` ago, if it is known. `plies` is 1 or 2.
    #[inline]
    pub(crate) fn move_ago(&self, plies: usize) -> Option<Cell> {
        match self.ply.checked_sub(plies) {
            Some(ply) => Some(self.moves[ply].cell),
            None => self.moves_before_root[plies - self.ply - 1],
        }
    }

    #[inline(always)]
    pub(crate) fn moves_since(&self, ply: usize) -> impl Iterator<Item = Cell> {
        self.moves[ply..self.ply].iter().map(|played| played.cell)
    }

    /// The occupied cells.
    #[inline]
    pub fn stones(&self) -> CellSet {
        self.on_board - self.free
    }

    #[inline]
    pub(crate) fn free(&self) -> CellSet {
        self.free
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.free_count == 0
    }

    /// The free cells that are near enough to a stone to be worth searching.
    #[inline]
    pub(crate) fn candidates(&self) -> CellSet {
        self.near_stones & self.free
    }

    /// The free cells whose shapes and patterns depend on any of `stones`.
    #[inline(always)]
    pub fn reached_by(&self, stones: impl IntoIterator<Item = Cell>) -> CellSet {
        let mut reached = CellSet::EMPTY;
        for stone in stones {
            reached.insert_star(stone, self.bitboard.reach);
        }
        reached & self.free
    }

    /// What `colour` would make on `cell`, in the order of [`Direction::ALL`].
    #[inline]
    pub(crate) fn shapes(&self, colour: Colour, cell: Cell) -> [Shape; 4] {
        self.cell_table.shapes(cell).shapes(colour)
    }

    #[inline(always)]
    pub(crate) fn code(&self, colour: Colour, cell: Cell) -> ShapeCode {
        self.cell_table.shapes(cell).code(colour)
    }

    #[inline(always)]
    pub(crate) fn pattern(&self, colour: Colour, cell: Cell, direction: Direction) -> LinePattern {
        self.cell_table.pattern(colour, cell, direction)
    }

    /// What a stone of `colour` on `cell` would make.
    #[inline]
    pub fn threat(&self, colour: Colour, cell: Cell) -> Threat {
        self.code(colour, cell).threat()
    }

    /// The cells on which `colour` would make exactly `threat`.
    #[inline]
    pub(crate) fn cells_making(&self, colour: Colour, threat: Threat) -> CellSet {
        self.cell_table.threats.cells(colour, threat)
    }

    /// The number of cells on which `colour` would make exactly `threat`.
    #[inline]
    pub(crate) fn ways_to_make(&self, colour: Colour, threat: Threat) -> u16 {
        self.cell_table.threats.count(colour, threat)
    }

    #[inline]
    pub(crate) fn can_make(&self, colour: Colour, threat: Threat) -> bool {
        self.ways_to_make(colour, threat) > 0
    }

    /// A hash of the cells on which `colour` would make a four or a double three.
    #[inline]
    pub(crate) fn threats_hash(&self, colour: Colour) -> u64 {
        self.cell_table.threats.strong_hash(colour)
    }
}
