//! What the threats on the board decide without any search: forced moves, legal moves, and wins
//! that are a move or two away.
//!
//! `us` is the side to move, and `them` its opponent. A colour *can make* a threat if one more of
//! its stones would make it, so a side that can make an open four has an open three on the board. A
//! *foul* is a move that Renju forbids Black, and a *ply* is one side's move.

use gomoku_rules::{Colour, Direction};

use super::cell::Cell;
use super::cell_set::CellSet;
use super::position::Position;
use super::shape::Shape;
use super::threat::Threat;

/// What is left for the side to move when either side could make five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forced {
    /// The side to move makes five here.
    Five(Cell),
    /// The side to move must block here.
    Block(Cell),
    /// The side to move must block on one of these. Under Caro, a five also fails if the opponent's
    /// stones cap both its ends, which can give a second way to stop it.
    EitherBlock([Cell; 2]),
    /// The opponent makes five next, because it has two ways or the block is forbidden.
    Lost,
}

impl Forced {
    /// The cells that stop the opponent's five.
    pub(crate) fn blocks(&self) -> &[Cell] {
        match self {
            Self::Block(block) => std::slice::from_ref(block),
            Self::EitherBlock(blocks) => blocks,
            Self::Five(_) | Self::Lost => &[],
        }
    }
}

impl Position {
    /// What the side to move must do, or `None` if neither side could make five.
    #[inline]
    pub fn forced(&mut self) -> Option<Forced> {
        let us = self.to_move();
        if let Some(five) = self.first_five(us) {
            return Some(Forced::Five(five));
        }
        let their_five = self.first_five(!us)?;
        if self.rule().five_can_be_capped() {
            Some(self.forced_under_caro(their_five))
        } else if self.ways_to_make(!us, Threat::Five) > 1 || !self.is_legal(their_five) {
            // One stone cannot block two fives, and a forbidden one blocks none.
            Some(Forced::Lost)
        } else {
            Some(Forced::Block(their_five))
        }
    }

    #[inline]
    fn first_five(&self, colour: Colour) -> Option<Cell> {
        if !self.can_make(colour, Threat::Five) {
            return None;
        }
        self.cells_making(colour, Threat::Five).into_iter().next()
    }

    /// Tries each stone that could stop `their_five`, to see whether it stops all their fives.
    #[cold]
    fn forced_under_caro(&mut self, their_five: Cell) -> Forced {
        let them = !self.to_move();
        let mut in_line = CellSet::EMPTY;
        for direction in self.directions_making(them, their_five, Shape::Five) {
            in_line.insert_line(their_five, direction);
        }
        let fives = self.cells_making(them, Threat::Five);
        let tries = (in_line & self.free()).into_iter();
        let mut blocks = tries.filter(|&cell| self.five_left_after(cell, fives).is_none());
        match (blocks.next(), blocks.next()) {
            (Some(first), Some(second)) => Forced::EitherBlock([first, second]),
            (Some(block), None) => Forced::Block(block),
            (None, _) => Forced::Lost,
        }
    }

    /// One of the opponent's `fives` that our stone on `block` would not stop.
    fn five_left_after(&mut self, block: Cell, fives: CellSet) -> Option<Cell> {
        let us = self.to_move();
        self.bitboard.toggle(block, us);
        let still_makes_five = |cell| {
            let shape = |direction| self.bitboard.shape(cell, direction, !us);
            Direction::ALL.into_iter().any(|direction| shape(direction) == Shape::Five)
        };
        let left = fives.into_iter().find(|&five| five != block && still_makes_five(five));
        self.bitboard.toggle(block, us);
        left
    }

    /// How a position that is [`Forced::Lost`] ends: with a vain block, and then the opponent's
    /// five. Returns `None` if every block is forbidden.
    pub(crate) fn vain_block_and_five(&mut self) -> Option<[Cell; 2]> {
        let fives = self.cells_making(!self.to_move(), Threat::Five);
        let block = fives.into_iter().find(|&five| self.is_legal(five))?;
        let five = self.five_left_after(block, fives)?;
        Some([block, five])
    }

    /// The directions in which `colour` would make at least `shape` on `cell`.
    #[inline]
    pub(crate) fn directions_making(
        &self,
        colour: Colour,
        cell: Cell,
        shape: Shape,
    ) -> impl Iterator<Item = Direction> + use<> {
        let shapes = self.shapes(colour, cell);
        Direction::ALL.into_iter().filter(move |&direction| shapes[direction as usize] >= shape)
    }

    /// Whether a stone on `cell` would make two open threes, for a colour that has fouls. Whether
    /// that is a foul depends on stones off its four lines.
    #[inline]
    pub(crate) fn may_be_foul(&self, colour: Colour, cell: Cell) -> bool {
        self.rule().has_fouls(colour)
            && self.threat(colour, cell) >= Threat::DoubleThree
            && self.shapes(colour, cell).iter().filter(|shape| shape.is_open_three()).count() > 1
    }

    /// Whether the side to move may play the free `cell`.
    #[inline]
    pub(crate) fn is_legal(&mut self, cell: Cell) -> bool {
        let us = self.to_move();
        if !self.rule().has_fouls(us) {
            return true;
        }
        let is_foul = self.threat(us, cell) == Threat::Foul
            || (self.may_be_foul(us, cell) && self.bitboard.is_foul(cell));
        !is_foul
    }

    pub(crate) fn legal_among(&mut self, cells: CellSet) -> Vec<Cell> {
        cells.into_iter().filter(|&cell| self.is_legal(cell)).collect()
    }

    /// Where `colour` would make a four of any kind, a forbidden double four among them.
    #[inline]
    pub(crate) fn fours(&self, colour: Colour) -> CellSet {
        let cells = |threat| self.cells_making(colour, threat);
        cells(Threat::Four)
            | cells(Threat::FourPlus)
            | cells(Threat::FourThree)
            | cells(Threat::OpenFour)
            | cells(Threat::Foul)
    }

    /// Where `colour` would make a three of any kind, and no four.
    #[inline]
    pub(crate) fn threes(&self, colour: Colour) -> CellSet {
        let cells = |threat| self.cells_making(colour, threat);
        cells(Threat::Three) | cells(Threat::OpenThree) | cells(Threat::DoubleThree)
    }

    /// Whether `colour` can make an open four, or a four that makes something else too.
    #[inline]
    pub(crate) fn can_make_strong_four(&self, colour: Colour) -> bool {
        let ways = |threat| self.ways_to_make(colour, threat);
        ways(Threat::FourPlus) + ways(Threat::FourThree) + ways(Threat::OpenFour) > 0
    }

    /// The cells that would make five after `colour` played `cell`.
    #[inline]
    pub(crate) fn fives_after(&self, colour: Colour, cell: Cell) -> impl Iterator<Item = Cell> {
        self.directions_making(colour, cell, Shape::Four)
            .flat_map(move |direction| self.bitboard.follow_ups(cell, direction, colour))
    }

    /// The plies in which the side to move wins by an open four, or by a double threat that the
    /// opponent has no four to answer. Call this only if neither side can make five.
    #[inline]
    pub(crate) fn quick_win(&mut self) -> Option<usize> {
        let us = self.to_move();
        if self.can_make(us, Threat::OpenFour)
            && self.cells_making(us, Threat::OpenFour).into_iter().any(|cell| self.is_legal(cell))
        {
            // These are the open four, a vain block, and the five.
            return Some(3);
        }
        // A side that has fouls is left to the search, since its double threat may be forbidden.
        let double_threats =
            self.ways_to_make(us, Threat::FourThree) + self.ways_to_make(us, Threat::DoubleThree);
        if double_threats == 0 || self.rule().has_fouls(us) {
            return None;
        }
        let they_can_make_a_four = self.can_make_strong_four(!us)
            || self.can_make(!us, Threat::Four)
            || self.can_make(!us, Threat::Foul);
        // The double threat and its answer come before the three plies of an open four.
        if they_can_make_a_four { None } else { Some(5) }
    }

    /// The only moves that do not lose to the opponent's open three: those that spoil every open
    /// four that it could make, and our own fours. Returns `None` if the opponent can make no open
    /// four, or only ones that may be fouls.
    pub(crate) fn defences(&self) -> Option<CellSet> {
        let us = self.to_move();
        if !self.can_make(!us, Threat::OpenFour) {
            return None;
        }
        let open_fours = self.cells_making(!us, Threat::OpenFour).into_iter();
        let sure_fours = open_fours.filter(|&four| !self.may_be_foul(!us, four));
        let spoiling_all =
            sure_fours.map(|four| self.cells_spoiling(four)).reduce(|all, these| all & these)?;
        Some(spoiling_all | self.fours(us))
    }

    /// Where our stone could keep the opponent from making an open four on `four`.
    #[inline]
    pub(crate) fn cells_spoiling(&self, four: Cell) -> CellSet {
        let them = !self.to_move();
        let mut cells: CellSet = self.fives_after(them, four).collect();
        cells.insert(four);
        // Under Caro, a stone beyond the end of the five may spoil it too.
        if self.rule().five_can_be_capped() {
            for direction in self.directions_making(them, four, Shape::Four) {
                cells.insert_line(four, direction);
            }
            cells = cells & self.free();
        }
        cells
    }

    /// The legal moves that are worth searching, which the opponent's threats may narrow to a few.
    /// There are none only if every free cell is forbidden.
    pub fn sensible_moves(&mut self) -> Vec<Cell> {
        let us = self.to_move();
        let blocks = match self.forced() {
            Some(forced) => forced.blocks().iter().copied().collect(),
            None => CellSet::EMPTY,
        };
        let most_urgent_first = [
            self.cells_making(us, Threat::Five),
            blocks,
            self.cells_making(!us, Threat::Five),
            self.defences().unwrap_or(CellSet::EMPTY),
            self.candidates(),
            self.free(),
        ];
        for cells in most_urgent_first {
            let moves = self.legal_among(cells);
            if !moves.is_empty() {
                return moves;
            }
        }
        Vec::new()
    }
}
