//! Which moves a node tries, and in what order.
//!
//! The transposition table's move comes first. The rest follow by their *policy score*, which is
//! how good the network thinks they look, with a bonus from the history heuristic. A move's *gap*
//! is how far that score lies below the best-looking move's.

use std::collections::VecDeque;

use super::Searcher;
use super::depth::Depth;
use super::history::History;
use super::node::Node;
use super::pruning::{is_pruned, late_move_reduction, ln_hundredths};
use crate::board::{Cell, CellSet, Threat};
use crate::net::POLICY_ONE;

/// The plies in which a side loses if it leaves an open three unanswered.
pub(crate) const PLIES_TO_LOSE_TO_A_THREE: usize = 4;

/// The cells that a node must consider. If the opponent threatens a forced win, they are few.
pub(crate) struct RelevantCells {
    pub cells: CellSet,
    /// If the opponent threatens a forced win, the plies in which any other move loses.
    pub others_lose_in: Option<usize>,
}

/// A move with its score in the higher bits, so that the best move is the largest number.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ScoredMove(i32);

impl ScoredMove {
    #[inline]
    fn new(cell: Cell, score: i32) -> Self {
        Self(score * Cell::COUNT as i32 + cell.index() as i32)
    }

    #[inline]
    fn cell(self) -> Cell {
        Cell::from_index(self.0 as usize)
    }

    #[inline]
    fn score(self) -> i32 {
        self.0 >> Cell::COUNT.ilog2()
    }
}

/// Takes out the best move. Most nodes need only a few, so the list is never sorted.
#[inline]
fn take_best(moves: &mut Vec<ScoredMove>) -> Option<ScoredMove> {
    let best = moves.iter().fold(i32::MIN, |best, scored| best.max(scored.0));
    let index = moves.iter().position(|&scored| scored == ScoredMove(best))?;
    Some(moves.swap_remove(index))
}

/// A move to search.
#[derive(Clone, Copy)]
pub(crate) struct PickedMove {
    pub cell: Cell,
    /// How much less deeply to search it at first. A node's first move has no reduction.
    pub reduction: Option<Depth>,
}

/// How far a node has got through its moves.
#[derive(Clone, Default)]
pub(crate) struct MovePicker {
    /// The transposition table's move, until it has been picked.
    table_move: Option<Cell>,
    /// The table's move and the excluded move. They are scored with the rest, but skipped when they
    /// come up.
    skipped: [Option<Cell>; 2],
    /// The score that gaps are measured from. It is `None` until the moves have been scored.
    top_score: Option<i32>,
    remaining: Vec<ScoredMove>,
    pub tried: Vec<Cell>,
    /// The moves that another thread was searching when their turn came. They are picked last.
    deferred: VecDeque<PickedMove>,
}

impl MovePicker {
    /// Starts on a new node. The `excluded` move is never picked.
    #[inline]
    pub(crate) fn reset(&mut self, table_move: Option<Cell>, excluded: Option<Cell>) {
        self.table_move = table_move;
        self.skipped = [table_move, excluded];
        self.top_score = None;
        self.tried.clear();
        self.deferred.clear();
    }
}

impl Searcher<'_> {
    pub(super) fn relevant_cells(&mut self, depth: Depth) -> RelevantCells {
        if let Some(cells) = self.position.defences() {
            return RelevantCells { cells, others_lose_in: Some(PLIES_TO_LOSE_TO_A_THREE) };
        }

        // If the opponent would win by fours after a pass, only a move that disturbs that win can
        // help.
        self.position.pass();
        let their_vcf = self.find_vcf(depth);
        self.position.pass();
        if let Some(plies) = their_vcf
            && self.vcf.defence_zone() != CellSet::ALL
        {
            let cells = self.vcf.defence_zone() & self.position.free();
            return RelevantCells { cells, others_lose_in: Some(plies + 1) };
        }

        let candidates = self.position.candidates();
        let cells = if candidates == CellSet::EMPTY { self.position.free() } else { candidates };
        RelevantCells { cells, others_lose_in: None }
    }

    /// The next legal move among `cells`. If `may_prune`, the moves end at the first that comes too
    /// late in the order or looks too poor.
    #[inline]
    pub(super) fn next_move(
        &mut self,
        picker: &mut MovePicker,
        cells: &CellSet,
        node: Node,
        may_prune: bool,
    ) -> Option<PickedMove> {
        while let Some((cell, gap)) = self.next_cell_and_gap(picker, cells) {
            let rank = picker.tried.len();
            if may_prune && is_pruned(&self.tuning, node, rank, gap) {
                break;
            }
            if !self.position.is_legal(cell) {
                continue;
            }
            picker.tried.push(cell);
            if rank == 0 {
                return Some(PickedMove { cell, reduction: None });
            }
            let picked =
                PickedMove { cell, reduction: Some(self.reduction(node, cell, rank, gap)) };
            if !self.is_busy(node, cell) {
                return Some(picked);
            }
            picker.deferred.push_back(picked);
        }
        picker.deferred.pop_front()
    }

    #[inline]
    fn next_cell_and_gap(&self, picker: &mut MovePicker, cells: &CellSet) -> Option<(Cell, i32)> {
        // At most nodes the table's move causes a cutoff, so the other moves are scored only when
        // they are needed.
        if let Some(cell) = picker.table_move.take() {
            return Some((cell, 0));
        }
        let top_score = match picker.top_score {
            Some(score) => score,
            None => {
                self.score_moves(*cells, &mut picker.remaining);
                let score = self.score_of_a_sure_move(&picker.remaining);
                picker.top_score = Some(score);
                score
            }
        };
        loop {
            let best = take_best(&mut picker.remaining)?;
            if !picker.skipped.contains(&Some(best.cell())) {
                return Some((best.cell(), top_score - best.score()));
            }
        }
    }

    fn reduction(&self, node: Node, cell: Cell, rank: usize, gap: i32) -> Depth {
        let threat = self.position.threat(self.position.to_move(), cell);
        let for_threat = if threat >= Threat::Four {
            self.tuning.reduction_four
        } else if threat >= Threat::OpenThree {
            self.tuning.reduction_three
        } else {
            0
        };
        late_move_reduction(&self.tuning, node, rank, gap) + Depth::hundredths(for_threat)
    }

    /// Replaces `moves` by the scored `cells`.
    fn score_moves(&self, cells: CellSet, moves: &mut Vec<ScoredMove>) {
        let us = self.position.to_move();
        moves.clear();
        self.evaluator.score_moves(
            &self.position,
            cells,
            #[inline(always)]
            |cell, policy| {
                let history = self.history.get(us, cell, self.position.threat(us, cell));
                let bonus = history * self.tuning.history_weight / History::LIMIT;
                moves.push(ScoredMove::new(cell, policy + bonus));
            },
        );
    }

    /// The score that a move would have if it were sure to be the best. It lies above the best of
    /// `moves`, and further above if many of them look about equally good.
    fn score_of_a_sure_move(&self, moves: &[ScoredMove]) -> i32 {
        /// The odds are in fixed point, and this is their 1.
        const EVEN_ODDS: i32 = 256;
        /// 256 / ln 2, which turns log-odds into 256ths of a halving.
        const HALVINGS_PER_LOGIT: i32 = 369;

        let best = moves.iter().map(|scored| scored.score()).max().unwrap_or(0);
        // A move's odds against the best-looking one are rounded to a power of two.
        let odds = |scored: &ScoredMove| {
            let halvings = ((best - scored.score()) * HALVINGS_PER_LOGIT / POLICY_ONE + 128) >> 8;
            EVEN_ODDS >> halvings.min(16)
        };
        let total_odds: i32 = moves.iter().map(odds).sum();
        let ln_likely_moves = ln_hundredths(total_odds) - ln_hundredths(EVEN_ODDS);
        best + ln_likely_moves * self.tuning.gap_spread / 100
    }

    /// Credits the move that caused a beta cutoff, and debits the others that were tried.
    pub(super) fn update_history(&mut self, cutoff: Cell, tried: &[Cell], depth: Depth) {
        let us = self.position.to_move();
        let bonus = depth.times(self.tuning.history_bonus).clamp(0, History::LIMIT / 2);
        for &cell in tried {
            let change = if cell == cutoff { bonus } else { -bonus / 2 };
            self.history.update(us, cell, self.position.threat(us, cell), change);
        }
    }
}
