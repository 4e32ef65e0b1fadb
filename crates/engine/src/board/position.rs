//! A position that is played and taken back incrementally.

use gomoku_rules::{ByColour, Colour, Direction, Rule, Size, State};

use super::code::{CodeTable, Spot};
use super::lines::Lines;
use super::pattern::{Ray, Sight};
use super::{Cell, CellSet, Code, Pattern, Shape, Threat};
use crate::{Simd, splitmix64};

/// A cell's spot and one of its sights, as they were before a move.
#[derive(Clone, Copy, Default)]
struct Change {
    ray: Ray,
    spot: Spot,
    sight: Sight,
}

/// What `undo` needs to take back one move.
#[derive(Clone)]
struct Played {
    cell: Cell,
    near: CellSet,
    /// Its own cell, and up to ten along each line.
    changes: [Change; 64],
    changed: usize,
    /// A bit for each of those whose threat did change. They are few, and hard to foretell, so they
    /// get a loop of their own.
    new_threats: u64,
}

/// Which cells make which threat.
#[derive(Clone)]
struct Index {
    cells: ByColour<[CellSet; Threat::ROWS]>,
    counts: ByColour<[u16; Threat::ROWS]>,
    /// A hash of the cells that make a double three or more.
    keys: ByColour<u64>,
}

impl Index {
    #[inline(always)]
    fn change(&mut self, cell: Cell, from: Spot, to: Spot) {
        let key = (cell.index() as u64).wrapping_mul(THREAT_KEY);
        let is_strong = |row| row >= Threat::DoubleThree as usize;
        for colour in Colour::BOTH {
            // The row of `Threat::None` is never read, so it may wrap.
            let (from, to) = (from.code(colour).threat_row(), to.code(colour).threat_row());
            self.cells[colour][from].toggle(cell);
            self.cells[colour][to].toggle(cell);
            self.counts[colour][from] = self.counts[colour][from].wrapping_sub(1);
            self.counts[colour][to] = self.counts[colour][to].wrapping_add(1);
            self.keys[colour] ^= if is_strong(from) == is_strong(to) { 0 } else { key };
        }
    }
}

impl Played {
    #[inline(always)]
    fn with_new_threats(&self) -> impl Iterator<Item = (Cell, Spot)> {
        let mut bits = self.new_threats;
        std::iter::from_fn(move || {
            let change = self.changes.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some((change.ray.cell(), change.spot))
        })
    }
}

#[derive(Clone)]
pub struct Position {
    rule: Rule,
    size: Size,
    to_move: Colour,
    pub(super) lines: Lines,
    code_tables: ByColour<&'static CodeTable>,
    spots: Box<[Spot; Cell::COUNT]>,
    sights: Box<[Sight; Ray::COUNT]>,
    index: Index,
    board: CellSet,
    free: CellSet,
    free_count: usize,
    /// The cells around any stone.
    near: CellSet,
    hash: u64,
    /// The first `ply` entries are the moves since set-up; the rest are kept for reuse.
    played: Vec<Played>,
    ply: usize,
    /// The last stone before set-up, and the one before it, as far as they are known.
    earlier: [Option<Cell>; 2],
    nodes: u64,
    simd: Simd,
}

const SIDE_KEY: u64 = splitmix64(u64::MAX);
/// A threat's key is its cell's index times this.
const THREAT_KEY: u64 = splitmix64(u64::MAX);

#[inline]
fn stone_key(cell: Cell, colour: Colour) -> u64 {
    splitmix64(2 * cell.index() as u64 + colour as u64)
}

impl Position {
    /// `None` if the game is over.
    pub fn new(state: &State) -> Option<Self> {
        let (rule, size, to_move) = (state.rule(), state.size(), state.to_move()?);
        let free_points = size.points().filter(|&point| state.board().is_free(point));
        let free: CellSet = free_points.map(Cell::from).collect();
        let mut position = Self {
            rule,
            size,
            to_move,
            lines: Lines::new(rule, size),
            code_tables: ByColour::from_fn(|colour| CodeTable::of(rule.has_fouls(colour))),
            spots: Box::new([Spot::default(); _]),
            sights: Box::new([Sight::default(); _]),
            index: Index {
                cells: ByColour::from_fn(|_| [CellSet::EMPTY; _]),
                counts: ByColour::default(),
                keys: ByColour::default(),
            },
            board: size.points().map(Cell::from).collect(),
            free,
            free_count: free.into_iter().count(),
            near: CellSet::EMPTY,
            // Positions under another rule or size must not be taken for these.
            hash: splitmix64((size.get() as u64) << 32 | (rule as u64) << 16)
                ^ (SIDE_KEY * to_move as u64),
            played: Vec::new(),
            ply: 0,
            earlier: state.last_stones().map(|point| point.map(Cell::from)),
            nodes: 0,
            simd: Simd::in_use(),
        };
        for (point, colour) in state.board().stones() {
            position.lines.toggle(point.into(), colour);
            position.near.insert_around(point.into());
            position.hash ^= stone_key(point.into(), colour);
        }
        for cell in free {
            let spot = Direction::ALL.into_iter().fold(Spot::default(), |spot, direction| {
                let (line, sight) = position.lines.read(cell, direction);
                position.sights[Ray::new(cell, direction).index()] = sight;
                spot.with(direction, line, position.code_tables)
            });
            position.spots[cell.index()] = spot;
            position.index.change(cell, Spot::default(), spot);
        }
        Some(position)
    }

    /// Puts a stone of the side to move on the free `cell`.
    pub fn play(&mut self, cell: Cell) {
        self.simd.run(
            #[inline(always)]
            |_| self.place(cell),
        );
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell) {
        debug_assert!(self.free.contains(cell));
        if self.ply == self.played.len() {
            let changes = [Change::default(); _];
            self.played.push(Played { cell, near: self.near, changes, changed: 0, new_threats: 0 });
        }
        self.toggle_stone(cell, self.to_move);
        let played = &mut self.played[self.ply];
        (played.cell, played.near) = (cell, self.near);

        let (spots, sights, tables) = (&mut *self.spots, &mut *self.sights, self.code_tables);
        let (ray, spot) =
            (Ray::new(cell, Direction::Across), std::mem::take(&mut spots[cell.index()]));
        played.changes[0] = Change { ray, spot, sight: sights[ray.index()] };
        let (mut changed, mut new_threats) = (1, 1);
        // Written out, so that each line's shifts and steps are constants.
        macro_rules! update {
            ($($direction:expr),*) => {$(
                self.lines.visit_neighbours(cell, $direction, #[inline(always)] |neighbour, (line, sight)| {
                    let old = spots[neighbour.index()];
                    let new = old.with($direction, line, tables);
                    spots[neighbour.index()] = new;
                    let ray = Ray::new(neighbour, $direction);
                    let sight = std::mem::replace(&mut sights[ray.index()], sight);
                    played.changes[changed % 64] = Change { ray, spot: old, sight };
                    new_threats |= u64::from(new.has_other_threats_than(old)) << (changed % 64);
                    changed += 1;
                });
            )*};
        }
        update!(Direction::Across, Direction::Up, Direction::Rising, Direction::Falling);
        (played.changed, played.new_threats) = (changed, new_threats);
        for (cell, old) in played.with_new_threats() {
            self.index.change(cell, old, spots[cell.index()]);
        }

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
        for (cell, old) in played.with_new_threats() {
            self.index.change(cell, self.spots[cell.index()], old);
        }
        for &Change { ray, spot, sight } in &played.changes[..played.changed] {
            (self.spots[ray.cell().index()], self.sights[ray.index()]) = (spot, sight);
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

    #[inline(always)]
    fn toggle_stone(&mut self, cell: Cell, colour: Colour) {
        self.lines.toggle(cell, colour);
        self.free.toggle(cell);
        self.hash ^= stone_key(cell, colour);
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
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
        match self.ply.checked_sub(back) {
            Some(ply) => Some(self.played[ply].cell),
            None => self.earlier[back - self.ply - 1],
        }
    }

    #[inline(always)]
    pub fn played_since(&self, ply: usize) -> impl Iterator<Item = Cell> {
        self.played[ply..self.ply].iter().map(|played| played.cell)
    }

    pub fn stones(&self) -> CellSet {
        self.board - self.free
    }

    /// The free cells whose shapes and patterns depend on any of `stones`.
    #[inline(always)]
    pub fn reached_by(&self, stones: impl IntoIterator<Item = Cell>) -> CellSet {
        let mut reached = CellSet::EMPTY;
        for stone in stones {
            reached.insert_star(stone, self.lines.reach);
        }
        reached & self.free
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
        self.spots[cell.index()].shapes(colour)
    }

    #[inline(always)]
    pub fn code(&self, colour: Colour, cell: Cell) -> Code {
        self.spots[cell.index()].code(colour)
    }

    #[inline(always)]
    pub fn patterns(&self, colour: Colour, cell: Cell) -> [Pattern; 4] {
        let pattern = |direction| self.sights[Ray::new(cell, direction).index()].pattern(colour);
        let [a, b, c, d] = Direction::ALL;
        [pattern(a), pattern(b), pattern(c), pattern(d)]
    }

    #[inline]
    pub fn threat(&self, colour: Colour, cell: Cell) -> Threat {
        self.code(colour, cell).threat()
    }

    #[inline]
    pub fn count(&self, colour: Colour, threat: Threat) -> u16 {
        self.index.counts[colour][threat as usize]
    }

    #[inline]
    pub fn has(&self, colour: Colour, threat: Threat) -> bool {
        self.count(colour, threat) > 0
    }

    /// A hash of where `colour` would make a four or a double three.
    #[inline]
    pub fn threats_hash(&self, colour: Colour) -> u64 {
        self.index.keys[colour]
    }

    /// Where `colour` would make just this threat.
    #[inline]
    pub fn cells(&self, colour: Colour, threat: Threat) -> CellSet {
        self.index.cells[colour][threat as usize]
    }
}
