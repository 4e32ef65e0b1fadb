//! The shapes and patterns of every free cell, kept up to date as stones come and go.
//!
//! A stone changes only the cells in line with it. What they held before goes into an [`UndoLog`],
//! so taking the stone back needs no look-ups.
//!
//! A *shape* is what a stone on a cell would make along one line, such as an open three. A
//! *pattern* is the exact stones along that line, and a *threat* is what the four shapes amount to.

use std::{iter, mem};

use gomoku_rules::{ByColour, Colour, Direction, Rule};

use super::bitboard::Bitboard;
use super::cell::Cell;
use super::cell_set::CellSet;
use super::pattern::{LinePattern, PatternKey};
use super::shape_code::{CellShapes, CodeTable};
use super::threat_index::ThreatIndex;

/// A cell and one of the four directions through it, as one index.
#[derive(Clone, Copy, Default)]
struct CellLine(u16);

impl CellLine {
    const COUNT: usize = 4 * Cell::COUNT;

    #[inline(always)]
    fn new(cell: Cell, direction: Direction) -> Self {
        Self((4 * cell.index() + direction as usize) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        // The remainder changes nothing, but lets the compiler drop a bounds check.
        usize::from(self.0) % Self::COUNT
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        Cell::from_index(usize::from(self.0) / 4)
    }
}

/// A cell's shapes, and the pattern key of one of its lines, as they were before a move.
#[derive(Clone, Copy, Default)]
struct OldCell {
    line: CellLine,
    shapes: CellShapes,
    pattern_key: PatternKey,
}

/// A move changes at most 41 cells: its own, and ten along each line. A power of two spares the
/// bounds checks.
const LOG_CAPACITY: usize = 64;

/// What one move changed.
#[derive(Clone)]
pub(crate) struct UndoLog {
    entries: [OldCell; LOG_CAPACITY],
    len: usize,
    /// A bit for each entry whose cell's threats changed. Those are few and hard to predict, so
    /// they get a loop of their own instead of a branch for each cell.
    threat_changes: u64,
}

impl UndoLog {
    pub(crate) fn new() -> Self {
        Self { entries: [OldCell::default(); _], len: 0, threat_changes: 0 }
    }

    #[inline(always)]
    fn entries_with_changed_threats(&self) -> impl Iterator<Item = &OldCell> {
        let mut bits = self.threat_changes;
        iter::from_fn(move || {
            // Once no bit is left, this index is out of range.
            let entry = self.entries.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(entry)
        })
    }
}

#[derive(Clone)]
pub(crate) struct CellTable {
    /// These look up the threat that any four shapes amount to.
    code_tables: ByColour<&'static CodeTable>,
    shapes: Box<[CellShapes; Cell::COUNT]>,
    /// For each line through each cell, one number that gives both colours' patterns.
    pattern_keys: Box<[PatternKey; CellLine::COUNT]>,
    pub threats: ThreatIndex,
}

impl CellTable {
    /// Reads each of the `free` cells from the board.
    pub(crate) fn new(rule: Rule, board: &Bitboard, free: CellSet) -> Self {
        let mut table = Self {
            code_tables: ByColour::from_fn(|colour| CodeTable::of(rule, colour)),
            shapes: Box::new([CellShapes::default(); _]),
            pattern_keys: Box::new([PatternKey::default(); _]),
            threats: ThreatIndex::new(),
        };
        for cell in free {
            let mut shapes = CellShapes::default();
            for direction in Direction::ALL {
                let reading = board.read(cell, direction);
                shapes = shapes.with_line(direction, reading.shapes, table.code_tables);
                table.pattern_keys[CellLine::new(cell, direction).index()] = reading.pattern_key;
            }
            table.shapes[cell.index()] = shapes;
            table.threats.update(cell, CellShapes::default(), shapes);
        }
        table
    }

    #[inline(always)]
    pub(crate) fn shapes(&self, cell: Cell) -> CellShapes {
        self.shapes[cell.index()]
    }

    #[inline(always)]
    pub(crate) fn pattern(&self, colour: Colour, cell: Cell, direction: Direction) -> LinePattern {
        self.pattern_keys[CellLine::new(cell, direction).index()].pattern(colour)
    }

    /// Updates the cells in line with `stone`, which `board` already holds, and overwrites `log`.
    #[inline(always)]
    pub(crate) fn add_stone(&mut self, stone: Cell, board: &Bitboard, log: &mut UndoLog) {
        // The stone's own cell is logged first, and loses its shapes. Its pattern keys do not
        // change, so any one of them will do for the entry.
        let any_line = CellLine::new(stone, Direction::Across);
        log.entries[0] = OldCell {
            line: any_line,
            shapes: mem::take(&mut self.shapes[stone.index()]),
            pattern_key: self.pattern_keys[any_line.index()],
        };

        let mut update = Update {
            code_tables: self.code_tables,
            shapes: &mut self.shapes,
            pattern_keys: &mut self.pattern_keys,
            entries: &mut log.entries,
            len: 1,
            // The stone's own entry always counts as a change of threats.
            threat_changes: 1,
        };
        // A loop would keep each direction's shifts and strides from being constants.
        update.reread_line(board, stone, Direction::Across);
        update.reread_line(board, stone, Direction::Up);
        update.reread_line(board, stone, Direction::Rising);
        update.reread_line(board, stone, Direction::Falling);
        log.len = update.len;
        log.threat_changes = update.threat_changes;

        for old in log.entries_with_changed_threats() {
            let cell = old.line.cell();
            self.threats.update(cell, old.shapes, self.shapes[cell.index()]);
        }
    }

    /// Takes back the [`add_stone`](Self::add_stone) that wrote `log`.
    #[inline(always)]
    pub(crate) fn undo(&mut self, log: &UndoLog) {
        for old in log.entries_with_changed_threats() {
            let cell = old.line.cell();
            self.threats.update(cell, self.shapes[cell.index()], old.shapes);
        }
        for old in &log.entries[..log.len] {
            self.shapes[old.line.cell().index()] = old.shapes;
            self.pattern_keys[old.line.index()] = old.pattern_key;
        }
    }
}

/// The table and the log while a stone is being added. The log's counters are copies, so that they
/// can stay in registers.
struct Update<'a> {
    code_tables: ByColour<&'static CodeTable>,
    shapes: &'a mut [CellShapes; Cell::COUNT],
    pattern_keys: &'a mut [PatternKey; CellLine::COUNT],
    entries: &'a mut [OldCell; LOG_CAPACITY],
    len: usize,
    threat_changes: u64,
}

impl Update<'_> {
    /// Updates the free cells along one line through `stone`, and logs what they held.
    #[inline(always)]
    fn reread_line(&mut self, board: &Bitboard, stone: Cell, direction: Direction) {
        board.read_neighbours(
            stone,
            direction,
            #[inline(always)]
            |cell, reading| {
                let old = self.shapes[cell.index()];
                let new = old.with_line(direction, reading.shapes, self.code_tables);
                self.shapes[cell.index()] = new;

                let line = CellLine::new(cell, direction);
                let old_key =
                    mem::replace(&mut self.pattern_keys[line.index()], reading.pattern_key);

                let slot = self.len % LOG_CAPACITY;
                self.entries[slot] = OldCell { line, shapes: old, pattern_key: old_key };
                self.threat_changes |= u64::from(new.threats_differ_from(old)) << slot;
                self.len += 1;
            },
        );
    }
}
