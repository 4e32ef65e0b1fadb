//! A position that is played and taken back incrementally.

use super::code::{CodeTable, Shapes};
use super::lines::Lines;
use super::{Cell, CellSet, Code, Shape, Threat};
use crate::engine::mix;
use crate::game::{ByColour, Colour, Direction, Rule, State};

/// What each colour would make on a cell. An occupied cell makes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Spot {
    shapes: ByColour<Shapes>,
    codes: ByColour<Code>,
}

/// What `undo` needs to take back one move.
#[derive(Clone)]
struct Played {
    cell: Cell,
    near: CellSet,
    /// The spots that the move changed, as they were: its own, and up to ten along each line.
    changes: [(Cell, Spot); 64],
    changed: usize,
}

impl Played {
    #[inline]
    fn changes(&self) -> &[(Cell, Spot)] {
        &self.changes[..self.changed]
    }
}

/// Which cells make which threat.
#[derive(Clone)]
struct Index {
    cells: ByColour<[CellSet; Threat::ROWS]>,
    counts: ByColour<[u16; Threat::ROWS]>,
}

impl Index {
    #[inline(always)]
    fn change(&mut self, cell: Cell, from: ByColour<Code>, to: ByColour<Code>) {
        for colour in Colour::BOTH {
            // The row of `Threat::None` is never read, so it may wrap.
            let (from, to) = (from[colour].threat_row(), to[colour].threat_row());
            if from != to {
                self.cells[colour][from].toggle(cell);
                self.cells[colour][to].toggle(cell);
                self.counts[colour][from] = self.counts[colour][from].wrapping_sub(1);
                self.counts[colour][to] = self.counts[colour][to].wrapping_add(1);
            }
        }
    }
}

#[derive(Clone)]
pub struct Position {
    rule: Rule,
    to_move: Colour,
    pub(super) lines: Lines,
    code_tables: ByColour<&'static CodeTable>,
    spots: Box<[Spot; Cell::COUNT]>,
    index: Index,
    free: CellSet,
    free_count: usize,
    /// The cells around any stone.
    near: CellSet,
    hash: u64,
    /// The first `ply` entries are the moves since set-up; the rest are kept for reuse.
    played: Vec<Played>,
    ply: usize,
    nodes: u64,
}

const SIDE_KEY: u64 = mix(u64::MAX);

#[inline]
fn stone_key(cell: Cell, colour: Colour) -> u64 {
    mix(2 * cell.index() as u64 + colour as u64)
}

impl Position {
    /// `None` if the game is over.
    pub fn new(state: &State) -> Option<Self> {
        let (rule, size, to_move) = (state.rule(), state.size(), state.to_move()?);
        let free_points = size.points().filter(|&point| state.board().is_free(point));
        let free: CellSet = free_points.map(Cell::from).collect();
        let mut position = Self {
            rule,
            to_move,
            lines: Lines::new(rule, size),
            code_tables: ByColour::from_fn(|colour| CodeTable::of(rule.has_fouls(colour))),
            spots: Box::new([Spot::default(); _]),
            index: Index {
                cells: ByColour::from_fn(|_| [CellSet::EMPTY; _]),
                counts: ByColour::default(),
            },
            free,
            free_count: free.into_iter().count(),
            near: CellSet::EMPTY,
            // Positions under another rule or size must not be taken for these.
            hash: mix((size.get() as u64) << 32 | (rule as u64) << 16)
                ^ (SIDE_KEY * to_move as u64),
            played: Vec::new(),
            ply: 0,
            nodes: 0,
        };
        for (point, colour) in state.board().stones() {
            position.lines.toggle(point.into(), colour);
            position.near.insert_around(point.into());
            position.hash ^= stone_key(point.into(), colour);
        }
        for cell in free {
            let shapes = ByColour::from_fn(|colour| {
                Direction::ALL.into_iter().fold(Shapes::default(), |shapes, direction| {
                    shapes.with(direction, position.lines.shape(cell, direction, colour))
                })
            });
            let codes = ByColour::from_fn(|c| position.code_tables[c].code(shapes[c]));
            position.spots[cell.index()] = Spot { shapes, codes };
            position.index.change(cell, ByColour::default(), codes);
        }
        Some(position)
    }

    /// Puts a stone of the side to move on the free `cell`.
    pub fn play(&mut self, cell: Cell) {
        debug_assert!(self.free.contains(cell));
        if self.ply == self.played.len() {
            let changes = [(cell, Spot::default()); _];
            self.played.push(Played { cell, near: self.near, changes, changed: 0 });
        }
        self.toggle_stone(cell, self.to_move);
        let played = &mut self.played[self.ply];
        (played.cell, played.near) = (cell, self.near);

        let own_spot = std::mem::take(&mut self.spots[cell.index()]);
        self.index.change(cell, own_spot.codes, ByColour::default());
        played.changes[0] = (cell, own_spot);
        let mut changed = 1;

        let (spots, tables) = (&mut *self.spots, self.code_tables);
        for direction in Direction::ALL {
            self.lines.visit_neighbours(cell, direction, |neighbour, line: ByColour<Shape>| {
                // Made whole before it is stored: reading it back after partial stores would stall.
                let old = spots[neighbour.index()];
                let shapes = ByColour::from_fn(|c| old.shapes[c].with(direction, line[c]));
                let codes = ByColour::from_fn(|c| tables[c].code(shapes[c]));
                spots[neighbour.index()] = Spot { shapes, codes };
                // Written always and kept only if changed, as a branch here is a coin toss.
                let differs = |colour| shapes[colour] != old.shapes[colour];
                played.changes[changed % 64] = (neighbour, old);
                changed += usize::from(differs(Colour::Black) | differs(Colour::White));
                self.index.change(neighbour, old.codes, codes);
            });
        }
        played.changed = changed;

        self.near.insert_around(cell);
        self.free_count -= 1;
        self.ply += 1;
        self.nodes += 1;
        self.pass();
    }

    /// Takes back the last `play`.
    pub fn undo(&mut self) {
        self.pass();
        self.ply -= 1;
        self.free_count += 1;
        let played = &self.played[self.ply];
        for &(cell, old) in played.changes() {
            let spot = std::mem::replace(&mut self.spots[cell.index()], old);
            self.index.change(cell, spot.codes, old.codes);
        }
        self.near = played.near;
        self.toggle_stone(played.cell, self.to_move);
    }

    /// Hands the turn over. A second pass takes it back.
    #[inline]
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.hash ^= SIDE_KEY;
    }

    #[inline]
    fn toggle_stone(&mut self, cell: Cell, colour: Colour) {
        self.lines.toggle(cell, colour);
        self.free.toggle(cell);
        self.hash ^= stone_key(cell, colour);
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The hash that `play(cell)` would give.
    #[inline]
    pub fn hash_after(&self, cell: Cell) -> u64 {
        self.hash ^ SIDE_KEY ^ stone_key(cell, self.to_move)
    }

    /// The moves played since set-up and not taken back.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// All the stones ever played, which is the measure of a search's work.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The last move for `back` of 1, the one before it for 2.
    #[inline]
    pub fn recent(&self, back: usize) -> Option<Cell> {
        Some(self.played[self.ply.checked_sub(back)?].cell)
    }

    #[inline]
    pub fn free(&self) -> CellSet {
        self.free
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.free_count == 0
    }

    /// The free cells near enough to a stone to be worth a thought.
    #[inline]
    pub fn candidates(&self) -> CellSet {
        self.near & self.free
    }

    #[inline]
    pub fn shapes(&self, colour: Colour, cell: Cell) -> [Shape; 4] {
        self.spots[cell.index()].shapes[colour].all()
    }

    #[inline]
    pub fn codes(&self, cell: Cell) -> ByColour<Code> {
        self.spots[cell.index()].codes
    }

    /// The codes that the last move changed, before and after.
    #[inline]
    pub fn changes(&self) -> impl Iterator<Item = (ByColour<Code>, ByColour<Code>)> {
        let changes = self.played[self.ply - 1].changes().iter();
        changes.map(|&(cell, old)| (old.codes, self.codes(cell)))
    }

    #[inline]
    pub fn threat(&self, colour: Colour, cell: Cell) -> Threat {
        self.codes(cell)[colour].threat()
    }

    #[inline]
    pub fn count(&self, colour: Colour, threat: Threat) -> u16 {
        self.index.counts[colour][threat as usize]
    }

    #[inline]
    pub fn has(&self, colour: Colour, threat: Threat) -> bool {
        self.count(colour, threat) > 0
    }

    /// Where `colour` would make just this threat.
    #[inline]
    pub fn cells(&self, colour: Colour, threat: Threat) -> CellSet {
        self.index.cells[colour][threat as usize]
    }
}
