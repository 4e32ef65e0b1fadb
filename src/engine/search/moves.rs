//! Which moves a node tries, and in what order.

use super::{Depth, Searcher};
use crate::engine::board::{Cell, CellSet, Threat};
use crate::engine::net::policy::Context;
use crate::game::{ByColour, Colour};

/// A move above its score in one number, so that finding the best is finding the largest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored(i32);

impl Scored {
    #[inline]
    fn new(cell: Cell, score: i32) -> Self {
        Self(score * Cell::COUNT as i32 + cell.index() as i32)
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::from_index(self.0 as usize)
    }

    #[inline]
    pub fn score(self) -> i32 {
        self.0 >> Cell::COUNT.ilog2()
    }
}

/// Takes out the best move. Most nodes need only a few, so they are never sorted.
#[inline]
pub fn take_best(moves: &mut Vec<Scored>) -> Option<Scored> {
    let best = Scored(moves.iter().fold(i32::MIN, |best, next| best.max(next.0)));
    let index = moves.iter().position(|&other| other == best)?;
    Some(moves.swap_remove(index))
}

/// How well each cell has done lately, for quiet moves and for threats.
pub struct History(Box<ByColour<[[i16; 2]; Cell::COUNT]>>);

impl History {
    const LIMIT: i32 = 4096;

    pub fn new() -> Self {
        Self(Box::new(ByColour::from_fn(|_| [[0; _]; _])))
    }

    #[inline]
    fn get(&self, colour: Colour, cell: Cell, threat: Threat) -> i32 {
        self.0[colour][cell.index()][usize::from(threat >= Threat::OpenThree)].into()
    }

    /// Moves an entry towards a limit, the more slowly the nearer it is.
    #[inline]
    fn nudge(&mut self, colour: Colour, cell: Cell, threat: Threat, by: i32) {
        let entry = &mut self.0[colour][cell.index()][usize::from(threat >= Threat::OpenThree)];
        *entry += (by - i32::from(*entry) * by.abs() / Self::LIMIT) as i16;
    }
}

impl Searcher<'_> {
    /// The cells that need a look. If the opponent threatens a forced win, those are few, and the
    /// second value is the number of plies in which every other move loses.
    pub(super) fn relevant_cells(&mut self) -> (CellSet, Option<usize>) {
        if let Some(defences) = self.position.defences() {
            return (defences, Some(4));
        }
        self.position.pass();
        let threat = self.win_by_fours();
        self.position.pass();
        match threat.map(|plies| (self.fours.zone(), plies)) {
            Some((zone, plies)) if zone != CellSet::ALL => {
                (zone & self.position.free(), Some(plies + 1))
            }
            _ => match self.position.candidates() {
                CellSet::EMPTY => (self.position.free(), None),
                candidates => (candidates, None),
            },
        }
    }

    pub(super) fn score_moves(&self, cells: CellSet, moves: &mut Vec<Scored>) {
        let us = self.position.to_move();
        let (policy, context) = (self.policies[us], Context::new(&self.position));
        moves.clear();
        for cell in cells {
            let history = self.history.get(us, cell, self.position.threat(us, cell));
            let score = policy.score(&context, &self.position, cell);
            moves.push(Scored::new(cell, score + history * self.tuning.history / History::LIMIT));
        }
    }

    /// Credits the move that refuted the position, and debits those tried before it.
    pub(super) fn reward(&mut self, best: Cell, tried: &[Cell], depth: Depth) {
        let us = self.position.to_move();
        let bonus = depth.times(self.tuning.history_bonus).clamp(0, History::LIMIT / 2);
        for &cell in tried {
            let by = if cell == best { bonus } else { -bonus / 2 };
            self.history.nudge(us, cell, self.position.threat(us, cell), by);
        }
    }
}
