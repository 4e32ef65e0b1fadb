//! Which moves a node tries, and in what order.

use std::collections::VecDeque;

use super::node::Node;
use super::{Depth, History, Searcher};
use crate::board::{Cell, CellSet, Threat};
use crate::net::POLICY_ONE;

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
    /// The moves that are scored with the rest, but not picked from among them.
    passed_over: [Option<Cell>; 2],
    /// The score that gaps are measured from, once the moves have been scored.
    top_score: Option<i32>,
    moves: Vec<Scored>,
    pub tried: Vec<Cell>,
    /// Moves that another thread was searching, with their reductions.
    put_off: VecDeque<(Cell, Option<Depth>)>,
}

impl Picker {
    #[inline]
    pub fn start(&mut self, hint: Option<Cell>, left_out: Option<Cell>) {
        (self.hint, self.passed_over, self.top_score) = (hint, [hint, left_out], None);
        self.tried.clear();
        self.put_off.clear();
    }
}

/// The cells that need a look. If the opponent threatens a forced win, those are few.
pub struct Relevant {
    pub cells: CellSet,
    /// The plies in which any other move then loses.
    pub others_lose_in: Option<usize>,
}

impl Searcher<'_> {
    pub(super) fn relevant_cells(&mut self, depth: Depth) -> Relevant {
        if let Some(defences) = self.position.defences() {
            return Relevant { cells: defences, others_lose_in: Some(4) };
        }
        self.position.pass();
        let threat = self.win_by_fours(depth);
        self.position.pass();
        let (cells, others_lose_in) = match threat.map(|plies| (self.fours.zone(), plies)) {
            Some((zone, plies)) if zone != CellSet::ALL => {
                (zone & self.position.free(), Some(plies + 1))
            }
            _ => match self.position.candidates() {
                CellSet::EMPTY => (self.position.free(), None),
                candidates => (candidates, None),
            },
        };
        Relevant { cells, others_lose_in }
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
                let top_score = match picker.top_score {
                    Some(score) => score,
                    None => *picker.top_score.insert(self.score_moves(*cells, &mut picker.moves)),
                };
                let Some(next) = take_best(&mut picker.moves) else { break };
                if picker.passed_over.contains(&Some(next.cell())) {
                    continue;
                }
                (next.cell(), top_score - next.score())
            };
            let rank = picker.tried.len();
            if may_prune && self.tuning.is_hopeless(node, rank, gap) {
                break;
            }
            if self.position.is_legal(cell) {
                picker.tried.push(cell);
                let reduction = (rank > 0).then(|| self.reduction(node, cell, rank, gap));
                if rank == 0 || !self.is_claimed(node, cell) {
                    return Some((cell, reduction));
                }
                picker.put_off.push_back((cell, reduction));
            }
        }
        picker.put_off.pop_front()
    }

    fn reduction(&self, node: Node, cell: Cell, rank: usize, gap: i32) -> Depth {
        let by_threat = match self.position.threat(self.position.to_move(), cell) {
            threat if threat >= Threat::Four => self.tuning.reduce_four,
            threat if threat >= Threat::OpenThree => self.tuning.reduce_three,
            _ => 0,
        };
        self.tuning.reduction(node, rank, gap) + Depth::hundredths(by_threat)
    }

    /// Returns the score that a move would have if it were sure to be the best. A move's gap below
    /// that grows with minus the logarithm of its probability.
    fn score_moves(&self, cells: CellSet, moves: &mut Vec<Scored>) -> i32 {
        let us = self.position.to_move();
        moves.clear();
        self.evaluator.score_moves(
            &self.position,
            cells,
            #[inline(always)]
            |cell, score| {
                let history = self.history.get(us, cell, self.position.threat(us, cell));
                moves.push(Scored::new(
                    cell,
                    score + history * self.tuning.history / History::LIMIT,
                ));
            },
        );
        let top = moves.iter().map(|it| it.score()).max().unwrap_or(0);
        // Each move's odds against the best-looking one, to the nearest power of two, in 256ths.
        let halvings = |it: &Scored| ((top - it.score()) * 369 / POLICY_ONE + 128) >> 8;
        let odds: i32 = moves.iter().map(|it| 256 >> halvings(it).min(16)).sum();
        top + (super::late::ln(odds) - super::late::ln(256)) * self.tuning.spread / 100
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
