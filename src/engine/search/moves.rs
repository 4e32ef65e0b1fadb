//! Which moves a node tries, and in what order.

use std::collections::VecDeque;

use super::node::Node;
use super::{Depth, Searcher};
use crate::engine::board::{Cell, CellSet, Threat};
use crate::engine::net::policy::Context;
use crate::game::{ByColour, Colour};

/// A move above its score in one number, so that finding the best is finding the largest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored(i32);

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
fn take_best(moves: &mut Vec<Scored>) -> Option<Scored> {
    let best = Scored(moves.iter().fold(i32::MIN, |best, next| best.max(next.0)));
    let index = moves.iter().position(|&other| other == best)?;
    Some(moves.swap_remove(index))
}

/// How far a node has got through its moves. Its lists are reused, so that they are allocated once.
#[derive(Clone, Default)]
pub struct Picker {
    hint: Option<Cell>,
    /// The score of the best-looking move, once the moves have been scored.
    top_score: Option<i32>,
    moves: Vec<Scored>,
    pub tried: Vec<Cell>,
    /// Moves that another thread was searching, with their reductions.
    put_off: VecDeque<(Cell, Option<Depth>)>,
}

impl Picker {
    #[inline]
    pub fn start(&mut self, hint: Option<Cell>) {
        (self.hint, self.top_score) = (hint, None);
        self.tried.clear();
        self.put_off.clear();
    }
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

    /// The next legal move, the hint and then the best-looking of `cells`, with its reduction.
    #[inline]
    pub(super) fn pick(
        &mut self,
        picker: &mut Picker,
        cells: &CellSet,
        node: Node,
        may_prune: bool,
    ) -> Option<(Cell, Option<Depth>)> {
        loop {
            // Most nodes are refuted by the hint, and never score their moves.
            let (cell, gap) = if let Some(cell) = picker.hint.take() {
                (cell, 0)
            } else {
                if picker.top_score.is_none() {
                    self.score_moves(*cells, &mut picker.moves);
                }
                let next = take_best(&mut picker.moves);
                let top_score = *picker.top_score.get_or_insert(next.map_or(0, Scored::score));
                let Some(next) = next else { break };
                (next.cell(), top_score - next.score())
            };
            let rank = picker.tried.len();
            if may_prune && self.tuning.is_hopeless(node, rank, gap) {
                break;
            }
            if self.position.is_legal(cell) {
                picker.tried.push(cell);
                let reduction = (rank > 0).then(|| self.tuning.reduction(node, rank, gap));
                if rank == 0 || !self.is_claimed(node, cell) {
                    return Some((cell, reduction));
                }
                picker.put_off.push_back((cell, reduction));
            }
        }
        picker.put_off.pop_front()
    }

    fn score_moves(&self, cells: CellSet, moves: &mut Vec<Scored>) {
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
