//! How promising a move looks from its own point alone: the log-odds that a search would choose it,
//! as a sum of weights. The first levels play by it, and the solver orders its moves by it.

use gomoku_rules::Colour;

use super::boxed;
use crate::board::{Cell, Code, Position, Threat};

/// Each [`Pressure`] has a block of weights: for our code on the cell, for the opponent's, and then
/// three small tables.
pub const BLOCK: usize = 2 * Code::ROWS + 3 * SMALL_TABLE;
const SMALL_TABLE: usize = Threat::ROWS * Threat::ROWS;
pub const FEATURES: usize = 3 * BLOCK;

/// What the opponent threatens, which changes what a good move looks like.
#[derive(Clone, Copy)]
enum Pressure {
    Calm,
    DoubleThreat,
    OpenFour,
}

/// The kinds of offset from an earlier move. The last is for a move that is not known.
pub const OFFSET_KINDS: usize = 16;

/// By the difference of two cells' indices: 0 if they are over four steps apart, else a number for
/// the offset that is the same under every symmetry.
static OFFSETS: [u8; Cell::COUNT] = {
    let mut table = [0; _];
    let mut i = 0_isize;
    while i < 81 {
        let (x, y) = (i % 9 - 4, i / 9 - 4);
        let (long, short) = if x.abs() > y.abs() { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
        table[Cell::from_index((x + 32 * y) as usize).index()] =
            (long * (long + 1) / 2 + short) as u8;
        i += 1;
    }
    table
};

/// The opponent's last move and our own, from which a move's offsets are taken.
#[derive(Clone, Copy)]
pub struct Offsets([Option<Cell>; 2]);

impl Offsets {
    /// As in a position that was set up.
    pub const UNKNOWN: Self = Self([None; 2]);

    #[inline]
    pub fn new(position: &Position) -> Self {
        Self([position.recent(1), position.recent(2)])
    }

    #[inline(always)]
    fn kinds(&self, cell: Cell) -> [usize; 2] {
        let kind = |from: Option<Cell>| {
            let Some(from) = from else { return OFFSET_KINDS - 1 };
            let difference = Cell::from_index(cell.index().wrapping_sub(from.index()));
            usize::from(OFFSETS[difference.index()]) % OFFSET_KINDS
        };
        [kind(self.0[0]), kind(self.0[1])]
    }

    /// The two offsets, numbered apart.
    #[inline(always)]
    pub fn rows(&self, cell: Cell) -> [usize; 2] {
        let [theirs, ours] = self.kinds(cell);
        [theirs, OFFSET_KINDS + ours]
    }
}

pub struct Weights(Box<[i16; FEATURES]>);

impl Weights {
    pub(super) fn from_fn(next: &mut impl FnMut() -> i16) -> Self {
        Self(boxed(next))
    }

    #[inline]
    pub fn score(&self, context: &Context, position: &Position, cell: Cell) -> i32 {
        context.features(position, cell).iter().map(|&feature| i32::from(self.0[feature])).sum()
    }
}

/// What all the moves of a position have in common.
pub struct Context {
    us: Colour,
    pressure: Pressure,
    offsets: Offsets,
}

impl Context {
    #[inline]
    pub fn new(position: &Position) -> Self {
        Self::with_offsets(position, Offsets::new(position))
    }

    pub fn with_offsets(position: &Position, offsets: Offsets) -> Self {
        let us = position.to_move();
        let has = |threat| position.has(!us, threat);
        let double_three = has(Threat::DoubleThree) && !position.rule().has_fouls(!us);
        let pressure = if has(Threat::OpenFour) {
            Pressure::OpenFour
        } else if has(Threat::FourThree) || double_three {
            Pressure::DoubleThreat
        } else {
            Pressure::Calm
        };
        Self { us, pressure, offsets }
    }

    /// The view of a player who has not noticed the opponent's threats.
    pub fn unaware(self) -> Self {
        Self { pressure: Pressure::Calm, ..self }
    }

    /// The weights that add up to the score of `cell`.
    #[inline]
    pub fn features(&self, position: &Position, cell: Cell) -> [usize; 5] {
        let (ours, theirs) = (position.code(self.us, cell), position.code(!self.us, cell));
        let [from_theirs, from_ours] = self.offsets.kinds(cell);
        let small = |table, code: Code, column| {
            2 * Code::ROWS + table * SMALL_TABLE + code.threat_row() * Threat::ROWS + column
        };
        [
            ours.index(),
            Code::ROWS + theirs.index(),
            small(0, ours, theirs.threat_row()),
            small(1, ours, from_ours),
            small(2, theirs, from_theirs),
        ]
        .map(|feature| self.pressure as usize * BLOCK + feature)
    }
}
