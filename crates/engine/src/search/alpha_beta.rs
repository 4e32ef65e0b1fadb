//! The principal variation search below the root.
//!
//! `search` tries to settle a node in several ways, the quickest first: the threats on the board,
//! the transposition table, the static evaluation, a win by continuous fours (VCF), and only then
//! the moves. Once the budget of time or nodes is spent, the values returned mean nothing, and none
//! is stored.

use std::mem;

use super::corrections::CorrectionKey;
use super::depth::Depth;
use super::node::{Node, NodeKind};
use super::picker::{PLIES_TO_LOSE_TO_A_THREE, PickedMove, RelevantCells};
use super::transposition::{Bound, TableEntry};
use super::value::Value;
use super::{MAX_PLY, Searcher};
use crate::board::{Cell, Forced};

/// A table entry that is shallower than its node by more than this says little about the node.
const STALE_DEPTH: Depth = Depth::plies(3);

/// What the search of a node's moves found.
#[derive(Clone, Copy)]
struct Best {
    value: Value,
    /// The move that has the value, if that beats alpha.
    cell: Option<Cell>,
}

/// The moves that a node treats specially.
#[derive(Clone, Copy, Default)]
struct SpecialMoves {
    /// The transposition table's move, which is tried first.
    table_move: Option<Cell>,
    table_move_extension: Depth,
    /// A move that is not tried at all.
    excluded: Option<Cell>,
}

impl Searcher<'_> {
    /// The value of the current position, for the side to move.
    fn search(&mut self, mut node: Node) -> Value {
        let ply = self.position.ply();
        if node.is_pv() {
            self.frames[ply].pv.clear();
        }
        match self.position.forced() {
            Some(Forced::Five(_)) => return Value::win_at(ply + 1),
            Some(Forced::Lost) => return Value::loss_at(ply + 2),
            Some(forced) if ply < MAX_PLY => return self.search_blocks(node, forced.blocks()),
            // A line that has reached `MAX_PLY` is broken off, and counts as even.
            Some(_) => return Value::DRAW,
            None => {}
        }
        if let Some(plies) = self.position.quick_win() {
            return Value::win_at(ply + plies);
        }
        if self.position.is_full() || ply >= MAX_PLY || self.budget.must_stop(self.position.nodes())
        {
            return Value::DRAW;
        }

        // Mate distance pruning: with no five or open four to make, neither side can win sooner
        // than this.
        let soonest_win = Value::win_at(ply + 5);
        node.alpha = node.alpha.max(Value::loss_at(ply + 4));
        node.beta = node.beta.min(soonest_win);
        if node.alpha >= node.beta {
            return node.alpha.min(soonest_win);
        }

        let entry = self.table.get(self.key(), ply);
        if let Some(entry) = entry
            && !node.is_pv()
            && entry.settles(node.alpha, node.beta)
            && (entry.depth >= node.depth || entry.is_proof())
        {
            return entry.value;
        }
        self.evaluate_and_search(node, entry)
    }

    /// Searches a node that neither the threats on the board nor the table's `entry` have settled.
    #[inline(always)]
    fn evaluate_and_search(&mut self, node: Node, entry: Option<TableEntry>) -> Value {
        let cached = self.eval_cache.get(self.key());
        let uncorrected = cached.unwrap_or_else(|| self.evaluate());
        if cached.is_none() {
            self.eval_cache.put(self.key(), uncorrected);
        }
        let correction_key = CorrectionKey::of(&self.position);
        let correction = self.corrections.get(correction_key) * self.tuning.correction_weight / 100;
        let eval = uncorrected + correction;

        if let Some(value) = self.settle_by_evaluation(node, eval, entry) {
            return value;
        }
        if let Some(win) = self.cutoff_by_vcf(node) {
            self.store(node, win);
            return win.value;
        }

        // The evaluator can enter only a position that it has just evaluated.
        if cached.is_some() {
            self.evaluator.evaluate(&self.position);
        }
        self.evaluator.enter(&self.position);
        let reduced = Node { depth: self.depth_for_moves(node, entry), ..node };
        let relevant = self.relevant_cells(reduced.depth);
        let special = SpecialMoves {
            table_move: entry.and_then(|entry| entry.best_move),
            table_move_extension: self.singular_extension(reduced, &relevant, entry),
            excluded: None,
        };
        let best = self.search_moves(reduced, &relevant, special);
        self.evaluator.leave();

        // The value may be only a bound. One above the evaluation shows it wrong only if a move
        // beat alpha, and one below it only if no move reached beta.
        let eval_was_wrong =
            if best.value > eval { best.cell.is_some() } else { best.value < node.beta };
        if eval_was_wrong && !self.budget.is_spent() {
            self.corrections.update(correction_key, best.value.minus(eval), reduced.depth);
        }
        self.store(node, best);
        best.value
    }

    /// Searches the blocks of a four. A block is forced, so it does not use up the usual ply of
    /// depth.
    fn search_blocks(&mut self, mut node: Node, blocks: &[Cell]) -> Value {
        let extension = Depth::hundredths(self.tuning.extension_block);
        let depth = if blocks.len() == 1 { node.depth + extension } else { node.depth - extension };
        let mut best = -Value::INFINITE;
        for &block in blocks {
            let value = self.search_move(node, block, depth, None);
            if value > best && node.is_pv() {
                self.update_pv(block);
            }
            best = best.max(value);
            node.alpha = node.alpha.max(value);
            if best >= node.beta {
                break;
            }
        }
        best
    }

    /// A VCF that reaches beta, if the node is deep enough to look for one before it tries its
    /// moves.
    #[inline]
    fn cutoff_by_vcf(&mut self, node: Node) -> Option<Best> {
        if node.depth < Depth::hundredths(self.tuning.vcf_min_depth) {
            return None;
        }
        let plies = self.find_vcf(node.depth)?;
        let value = Value::win_at(self.position.ply() + plies);
        (value >= node.beta).then(|| Best { value, cell: self.vcf.line().next() })
    }

    /// Internal iterative reduction: a node gets less depth if the table has no good move to try
    /// first.
    #[inline]
    fn depth_for_moves(&self, node: Node, entry: Option<TableEntry>) -> Depth {
        let reduction = match entry {
            Some(TableEntry { best_move: Some(_), depth, .. }) => {
                let is_stale = depth + STALE_DEPTH < node.depth;
                if node.is_pv() && is_stale { self.tuning.reduction_stale_table_move } else { 0 }
            }
            _ if node.depth > Depth::plies(3) => self.tuning.reduction_no_table_move,
            _ => 0,
        };
        node.depth - Depth::hundredths(reduction)
    }

    /// The extra depth for the table's move, if a shallow search finds every other move well short
    /// of it.
    fn singular_extension(
        &mut self,
        node: Node,
        relevant: &RelevantCells,
        entry: Option<TableEntry>,
    ) -> Depth {
        let Some(entry) = entry else { return Depth::ZERO };
        if entry.best_move.is_none()
            || node.depth < Depth::hundredths(self.tuning.singular_min_depth)
            || entry.bound == Bound::Upper
            || entry.value.is_decided()
            || entry.depth + STALE_DEPTH < node.depth
        {
            return Depth::ZERO;
        }
        let beta = entry.value - node.depth.times(self.tuning.singular_margin_per_ply);
        let shallow =
            Node { kind: NodeKind::All, alpha: beta - 1, beta, depth: node.depth.halved() };
        let special = SpecialMoves { excluded: entry.best_move, ..SpecialMoves::default() };
        let runner_up = self.search_moves(shallow, relevant, special);

        let shortfall = beta.minus(runner_up.value);
        if shortfall <= 0 {
            Depth::ZERO
        } else if shortfall > self.tuning.double_singular_margin && !node.is_pv() {
            Depth::hundredths(self.tuning.extension_double_singular)
        } else {
            Depth::hundredths(self.tuning.extension_singular)
        }
    }

    /// Searches the relevant moves until one reaches beta.
    fn search_moves(
        &mut self,
        mut node: Node,
        relevant: &RelevantCells,
        special: SpecialMoves,
    ) -> Best {
        let ply = self.position.ply();
        let (value_of_other_moves, extension) = match relevant.others_lose_in {
            None => (-Value::INFINITE, 0),
            Some(plies @ ..=PLIES_TO_LOSE_TO_A_THREE) => {
                (Value::loss_at(ply + plies), self.tuning.extension_defence)
            }
            Some(plies) => (Value::loss_at(ply + plies), self.tuning.extension_vcf_defence),
        };
        let mut best = Best { value: value_of_other_moves, cell: None };
        if best.value >= node.beta {
            return best;
        }
        let mut depth = node.depth - Depth::PLY + Depth::hundredths(extension);
        let table_move = special.table_move.filter(|&cell| relevant.cells.contains(cell));
        let mut picker = mem::take(&mut self.frames[ply].picker);
        picker.reset(table_move, special.excluded);

        loop {
            // A loss is claimed only once every move has been seen to lose.
            let may_prune = !best.value.is_loss();
            let next = self.next_move(&mut picker, &relevant.cells, node, may_prune);
            let Some(PickedMove { cell, reduction }) = next else { break };
            let is_table_move = Some(cell) == table_move;
            let extension = if is_table_move { special.table_move_extension } else { Depth::ZERO };
            let value = self.search_move(node, cell, depth + extension, reduction);
            if self.budget.is_spent() {
                break;
            }
            best.value = best.value.max(value);
            if value <= node.alpha {
                continue;
            }
            node.alpha = value;
            best.cell = Some(cell);
            if node.is_pv() {
                self.update_pv(cell);
            }
            if value >= node.beta {
                self.update_history(cell, &picker.tried, node.depth);
                break;
            }
            // With one good move in hand, the rest are less likely to matter.
            if depth > Depth::plies(2) && !value.is_decided() {
                depth -= Depth::hundredths(self.tuning.reduction_after_improvement);
            }
        }
        self.frames[ply].picker = picker;

        // If every move is forbidden, Black passes.
        if best.value == -Value::INFINITE {
            best.value = Value::DRAW;
        }
        best
    }

    /// The value of the move on `cell`, searched to `depth`. `reduction` is `None` for a node's
    /// first move, which gets the full search at once. A later move gets it only after beating
    /// alpha in cheaper searches.
    pub(super) fn search_move(
        &mut self,
        node: Node,
        cell: Cell,
        mut depth: Depth,
        reduction: Option<Depth>,
    ) -> Value {
        let key = self.key_after(cell);
        self.table.prefetch(key);
        self.eval_cache.prefetch(key);
        let _busy = self.mark_busy(node, key);
        self.position.play(cell);

        // Until a search says otherwise, the move may beat alpha.
        let mut value = Value::INFINITE;
        if let Some(reduction) = reduction {
            if reduction > Depth::ZERO && depth > Depth::ZERO {
                value = -self.search(node.null_window_child(depth - reduction));
                if !node.is_pv() && value - self.tuning.surprise_margin > node.alpha {
                    depth += Depth::hundredths(self.tuning.extension_surprise);
                }
            }
            if value > node.alpha && node.is_pv() {
                value = -self.search(node.null_window_child(depth));
            }
        }
        if value > node.alpha {
            value = -self.search(node.child(depth));
        }
        self.position.undo();
        value
    }

    /// Keeps what the search of `node` found in the transposition table.
    fn store(&mut self, node: Node, best: Best) {
        if self.budget.is_spent() {
            return;
        }
        let bound = if best.value >= node.beta {
            Bound::Lower
        } else if best.cell.is_some() {
            Bound::Exact
        } else {
            Bound::Upper
        };
        let entry =
            TableEntry { best_move: best.cell, value: best.value, bound, depth: node.depth };
        self.table.put(self.key(), self.position.ply(), entry);
    }
}
