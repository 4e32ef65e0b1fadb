//! Where a move lies from the last two moves. Good moves tend to be near them, and in line with
//! them.

use crate::board::{Cell, Position};

/// The number of kinds of offset between two moves. Offsets that mirror each other are of one kind.
pub(crate) const OFFSET_KINDS: usize = 16;
/// The kind of any offset from a move that is not known.
const UNKNOWN_KIND: usize = OFFSET_KINDS - 1;

/// The kind of each offset, by the difference of two cells' indices. It is 0 beyond four steps.
static KINDS: [u8; Cell::COUNT] = {
    let mut kinds = [0; _];
    let mut index: isize = 0;
    while index < 9 * 9 {
        let x = index % 9 - 4;
        let y = index / 9 - 4;
        let (long, short) = if x.abs() > y.abs() { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
        // A negative difference wraps around to the end of the table.
        let difference = Cell::from_index((x + y * Cell::WIDTH as isize) as usize);
        // This numbers the pairs (0, 0), (1, 0), (1, 1), (2, 0) and so on, from 0 to 14.
        kinds[difference.index()] = (long * (long + 1) / 2 + short) as u8;
        index += 1;
    }
    kinds
};

/// The opponent's last move and our own, as far as they are known.
#[derive(Clone, Copy)]
pub struct RecentMoves {
    theirs: Option<Cell>,
    ours: Option<Cell>,
}

impl RecentMoves {
    /// The recent moves of a position that was set up stone by stone.
    pub const UNKNOWN: Self = Self { theirs: None, ours: None };

    /// The moves that led to `position`.
    #[inline]
    pub fn of(position: &Position) -> Self {
        Self { theirs: position.move_ago(1), ours: position.move_ago(2) }
    }

    #[inline(always)]
    pub(super) fn kind_from_theirs(&self, cell: Cell) -> usize {
        offset_kind(self.theirs, cell)
    }

    #[inline(always)]
    pub(super) fn kind_from_ours(&self, cell: Cell) -> usize {
        offset_kind(self.ours, cell)
    }

    /// The network's two rows for the offsets of a move on `cell`, counted from
    /// [`row::OFFSETS`](super::layout::row::OFFSETS).
    #[inline(always)]
    pub fn offset_rows(&self, cell: Cell) -> [usize; 2] {
        [self.kind_from_theirs(cell), OFFSET_KINDS + self.kind_from_ours(cell)]
    }
}

#[inline(always)]
fn offset_kind(from: Option<Cell>, to: Cell) -> usize {
    let Some(from) = from else { return UNKNOWN_KIND };
    // A negative difference wraps around the grid, just as it did when `KINDS` was filled.
    let difference = Cell::from_index(to.index().wrapping_sub(from.index()));
    // The remainder changes nothing, but lets the compiler drop a bounds check.
    usize::from(KINDS[difference.index()]) % OFFSET_KINDS
}
