//! How promising a move looks: the log-odds that a search would choose it, as a sum of weights.

use super::boxed;
use crate::engine::board::{Cell, Code, Position, Threat};
use crate::game::Colour;

/// A policy score is a fixed-point number, and this is its 1.
pub const ONE: i32 = 64;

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
    their_last: Cell,
    our_last: Cell,
}

impl Context {
    #[inline]
    pub fn new(position: &Position) -> Self {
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
        // The grid's corner is far from every cell of the board.
        let recent = |back| position.recent(back).unwrap_or(Cell::from_index(0));
        Self { us, pressure, their_last: recent(1), our_last: recent(2) }
    }

    /// The view of a player who has not noticed the opponent's threats.
    pub fn unaware(self) -> Self {
        Self { pressure: Pressure::Calm, ..self }
    }

    /// The weights that add up to the score of `cell`.
    #[inline]
    pub fn features(&self, position: &Position, cell: Cell) -> [usize; 5] {
        let codes = position.codes(cell);
        let (ours, theirs) = (codes[self.us], codes[!self.us]);
        let offset = |from: Cell| {
            let difference = Cell::from_index(cell.index().wrapping_sub(from.index()));
            usize::from(OFFSETS[difference.index()]) % Threat::ROWS
        };
        let small = |table, code: Code, column| {
            2 * Code::ROWS + table * SMALL_TABLE + code.threat_row() * Threat::ROWS + column
        };
        [
            ours.index(),
            Code::ROWS + theirs.index(),
            small(0, ours, theirs.threat_row()),
            small(1, ours, offset(self.our_last)),
            small(2, theirs, offset(self.their_last)),
        ]
        .map(|feature| self.pressure as usize * BLOCK + feature)
    }
}
