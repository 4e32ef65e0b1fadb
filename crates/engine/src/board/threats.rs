//! What the threats on the board decide without any search.

use gomoku_rules::{Colour, Direction};

use super::{Cell, CellSet, Position, Shape, Threat};

/// What fives on the board leave the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forced {
    /// It makes five here.
    Five(Cell),
    /// It must block here.
    Block(Cell),
    /// It must block on one of these. Under Caro, capping a five is a second way to stop it.
    Either([Cell; 2]),
    /// The opponent makes five next: there are two ways, or the block is forbidden.
    Lost,
}

impl Forced {
    /// The cells that stop the opponent's five.
    pub fn blocks(&self) -> &[Cell] {
        match self {
            Self::Block(block) => std::slice::from_ref(block),
            Self::Either(blocks) => blocks,
            Self::Five(_) | Self::Lost => &[],
        }
    }
}

impl Position {
    #[inline]
    fn first(&self, colour: Colour, threat: Threat) -> Option<Cell> {
        self.has(colour, threat).then(|| self.cells(colour, threat).into_iter().next())?
    }

    #[inline]
    pub fn forced(&mut self) -> Option<Forced> {
        let us = self.to_move();
        if let Some(five) = self.first(us, Threat::Five) {
            return Some(Forced::Five(five));
        }
        let block = self.first(!us, Threat::Five)?;
        if self.rule().five_can_be_capped() {
            return Some(self.forced_under_caro(block));
        }
        let lost = self.count(!us, Threat::Five) > 1 || !self.is_legal(block);
        Some(if lost { Forced::Lost } else { Forced::Block(block) })
    }

    /// Tries each stone that could stop the opponent's `five`, to see whether it stops them all.
    #[cold]
    fn forced_under_caro(&mut self, five: Cell) -> Forced {
        let (them, mut near) = (!self.to_move(), CellSet::EMPTY);
        self.lines_making(them, five, Shape::Five).for_each(|way| near.insert_line(five, way));
        let fives = self.cells(them, Threat::Five);
        let cells = (near & self.free()).into_iter();
        let mut blocks = cells.filter(|&cell| self.fives_left(cell, fives).is_none());
        match (blocks.next(), blocks.next()) {
            (Some(one), Some(other)) => Forced::Either([one, other]),
            (Some(block), None) => Forced::Block(block),
            (None, _) => Forced::Lost,
        }
    }

    /// One of the opponent's `fives` that a stone of the side to move on `block` would not stop.
    pub fn fives_left(&mut self, block: Cell, fives: CellSet) -> Option<Cell> {
        let us = self.to_move();
        self.lines.toggle(block, us);
        let is_five = |cell| {
            Direction::ALL.iter().any(|&way| self.lines.shape(cell, way, !us) == Shape::Five)
        };
        let left = fives.into_iter().find(|&five| five != block && is_five(five));
        self.lines.toggle(block, us);
        left
    }

    /// The directions in which `colour` would make at least `shape` on `cell`.
    #[inline]
    fn lines_making(
        &self,
        colour: Colour,
        cell: Cell,
        shape: Shape,
    ) -> impl Iterator<Item = Direction> + use<> {
        let shapes = self.shapes(colour, cell);
        Direction::ALL.into_iter().filter(move |&direction| shapes[direction as usize] >= shape)
    }

    /// Whether a stone at `cell` could be a foul, depending on stones off its four lines.
    #[inline]
    pub fn may_be_foul(&self, colour: Colour, cell: Cell) -> bool {
        self.rule().has_fouls(colour)
            && self.threat(colour, cell) >= Threat::DoubleThree
            && self.shapes(colour, cell).iter().filter(|shape| shape.is_open_three()).count() > 1
    }

    /// Whether the side to move may play the free `cell`.
    #[inline]
    pub fn is_legal(&mut self, cell: Cell) -> bool {
        let us = self.to_move();
        !self.rule().has_fouls(us)
            || self.threat(us, cell) != Threat::Foul
                && !(self.may_be_foul(us, cell) && self.lines.is_foul(cell))
    }

    pub fn legal_among(&mut self, cells: CellSet) -> Vec<Cell> {
        cells.into_iter().filter(|&cell| self.is_legal(cell)).collect()
    }

    /// Where `colour` would make a four of any kind, a forbidden double four among them.
    #[inline]
    pub fn fours(&self, colour: Colour) -> CellSet {
        let cells = |threat| self.cells(colour, threat);
        cells(Threat::Four)
            | cells(Threat::FourPlus)
            | cells(Threat::FourThree)
            | cells(Threat::OpenFour)
            | cells(Threat::Foul)
    }

    /// Whether `colour` has a four that makes something else too.
    #[inline]
    pub fn has_strong_four(&self, colour: Colour) -> bool {
        let has = |threat| self.has(colour, threat);
        has(Threat::FourPlus) | has(Threat::FourThree) | has(Threat::OpenFour)
    }

    /// The cells that would make five after `colour` played `cell`.
    #[inline]
    pub fn fives_after(&self, colour: Colour, cell: Cell) -> impl Iterator<Item = Cell> {
        self.lines_making(colour, cell, Shape::Four)
            .flat_map(move |direction| self.lines.follow_ups(cell, direction, colour))
    }

    /// The plies in which the side to move wins by an open four, or by a double threat that the
    /// opponent has no four to meet. Neither side may have a five to make.
    #[inline]
    pub fn quick_win(&mut self) -> Option<usize> {
        let us = self.to_move();
        if self.has(us, Threat::OpenFour)
            && self.cells(us, Threat::OpenFour).into_iter().any(|cell| self.is_legal(cell))
        {
            return Some(3);
        }
        let double = self.has(us, Threat::FourThree) | self.has(us, Threat::DoubleThree);
        let sure = double
            && !self.rule().has_fouls(us)
            && !self.has_strong_four(!us)
            && !self.has(!us, Threat::Four)
            && !self.has(!us, Threat::Foul);
        sure.then_some(5)
    }

    /// If the opponent threatens an open four, the only moves that do not lose to it: those that
    /// spoil every such four, and fours of our own.
    pub fn defences(&self) -> Option<CellSet> {
        let them = !self.to_move();
        if !self.has(them, Threat::OpenFour) {
            return None;
        }
        let spoilers = |four| {
            let mut cells: CellSet = self.fives_after(them, four).chain([four]).collect();
            if self.rule().five_can_be_capped() {
                let ways = self.lines_making(them, four, Shape::Four);
                ways.for_each(|direction| cells.insert_line(four, direction));
                cells = cells & self.free();
            }
            cells
        };
        let fours = self.cells(them, Threat::OpenFour).into_iter();
        let sure_fours = fours.filter(|&four| !self.may_be_foul(them, four));
        Some(sure_fours.map(spoilers).reduce(|all, these| all & these)? | self.fours(!them))
    }

    /// The legal moves worth a look, where the opponent's threats may leave few. There are none
    /// only if every free cell is forbidden.
    pub fn sensible_moves(&mut self) -> Vec<Cell> {
        let us = self.to_move();
        let choices = [
            self.cells(us, Threat::Five),
            self.forced().iter().flat_map(Forced::blocks).copied().collect(),
            self.cells(!us, Threat::Five),
            self.defences().unwrap_or(CellSet::EMPTY),
            self.candidates(),
            self.free(),
        ];
        let mut legal = choices.into_iter().map(|cells| self.legal_among(cells));
        legal.find(|moves| !moves.is_empty()).unwrap_or_default()
    }
}
