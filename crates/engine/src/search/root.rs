//! The root's moves, and their search to one depth.
//!
//! A search starts with an *aspiration window*, which is a narrow one around the last depth's
//! value, and widens it whenever the value falls outside.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::Searcher;
use super::depth::Depth;
use super::node::{Node, NodeKind};
use super::pruning::late_move_reduction;
use super::value::Value;
use crate::board::{Cell, CellSet, Threat};

/// Below this depth, values swing too much for an aspiration window.
const MIN_ASPIRATION_DEPTH: Depth = Depth::plies(4);
/// A window that would grow wider than this is opened altogether.
const MAX_ASPIRATION_WIDTH: i32 = 1000;

pub(crate) struct RootMove {
    pub cell: Cell,
    /// How far its policy score lies below that of the best-looking move.
    gap: i32,
    /// Its value when it was last the best of the moves searched, if it ever was.
    pub value: Option<Value>,
    /// The principal variation, which starts with the move itself.
    pub pv: Vec<Cell>,
    /// The nodes that its searches have taken in all.
    pub nodes: u64,
}

/// A root move that is waiting to be searched.
struct QueuedMove {
    cell: Cell,
    /// Its place in the order when it was queued.
    rank: usize,
    /// Whether it has already been put off once, because another thread was searching it.
    was_deferred: bool,
}

impl Searcher<'_> {
    /// The moves on `cells`, best-looking first, so that even a search that is stopped at once has
    /// a fair move.
    pub(super) fn root_moves(&self, cells: CellSet) -> Vec<RootMove> {
        let threat = |cell| self.position.threat(self.position.to_move(), cell);
        let mut scored = Vec::new();
        self.evaluator.score_moves(&self.position, cells, |cell, score| scored.push((cell, score)));
        // A five and an open four go first, whatever the policy says.
        scored.sort_by_key(|&(cell, score)| Reverse((threat(cell).max(Threat::FourThree), score)));

        let top_score = scored.iter().map(|&(_, score)| score).max().unwrap_or(0);
        let root_move = |(cell, score)| RootMove {
            cell,
            gap: top_score - score,
            value: (threat(cell) == Threat::Five).then_some(Value::win_at(1)),
            pv: vec![cell],
            nodes: 0,
        };
        scored.into_iter().map(root_move).collect()
    }

    /// Brings the best of `moves` to the front, with its value at `depth`.
    pub(super) fn find_best(&mut self, moves: &mut [RootMove], depth: Depth) {
        let mut node =
            Node { kind: NodeKind::Pv, alpha: -Value::INFINITE, beta: Value::INFINITE, depth };
        let mut width = self.tuning.aspiration_window;
        if let Some(last_value) = moves[0].value {
            if last_value == Value::win_at(1) {
                return;
            }
            if last_value.is_win() {
                // Only a win that is at least as quick is of interest.
                node.alpha = last_value - 1;
            } else if !last_value.is_loss() && depth >= MIN_ASPIRATION_DEPTH {
                node.alpha = last_value - width;
                node.beta = last_value + width;
            }
        }
        let value_before = moves[0].value;
        let mut all_lose = value_before.is_some_and(Value::is_loss);
        loop {
            let value = self.search_root(moves, node);
            if self.budget.is_spent() {
                // The moves that were searched in time may lose while a later one holds.
                if !all_lose && moves[0].value.is_some_and(Value::is_loss) {
                    moves[0].value = value_before;
                }
                return;
            }
            all_lose = value.is_loss();
            width *= 2;
            let opens_fully = value.is_decided() || width > MAX_ASPIRATION_WIDTH;
            if value <= node.alpha {
                node.alpha = if opens_fully { -Value::INFINITE } else { value - width };
            } else if value >= node.beta {
                node.beta = if opens_fully { Value::INFINITE } else { value + width };
            } else {
                return;
            }
        }
    }

    /// Searches each of `moves` once, and returns the best value. Each move that raises alpha goes
    /// to the front.
    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> Value {
        let mut queue = VecDeque::with_capacity(moves.len());
        for (rank, root_move) in moves.iter().enumerate() {
            queue.push_back(QueuedMove { cell: root_move.cell, rank, was_deferred: false });
        }
        let mut best_value = -Value::INFINITE;
        while let Some(QueuedMove { cell, rank, was_deferred }) = queue.pop_front() {
            if rank > 0 && !was_deferred && self.is_busy(node, cell) {
                queue.push_back(QueuedMove { cell, rank, was_deferred: true });
                continue;
            }
            let index = moves.iter().position(|root_move| root_move.cell == cell).unwrap_or(rank);
            let root_move = &mut moves[index];
            let value = self.search_root_move(node, root_move, rank);
            if self.budget.is_spent() {
                break;
            }
            best_value = best_value.max(value);
            if value <= node.alpha {
                continue;
            }
            node.alpha = value;
            root_move.value = Some(value);
            // A search that reaches beta stops short of a whole line, so the move then keeps the
            // line that it had, unless it is a win or a loss.
            if value < node.beta || value.is_decided() {
                self.update_pv(cell);
                root_move.pv.clone_from(&self.frames[0].pv);
            }
            moves[..=index].rotate_right(1);
            if value >= node.beta {
                break;
            }
        }
        best_value
    }

    /// The value of one root move, with the personality's bonus if it attacks.
    fn search_root_move(&mut self, node: Node, root_move: &mut RootMove, rank: usize) -> Value {
        let gap = root_move.gap * self.tuning.reduction_root_gap / 100;
        let reduction = (rank > 0).then(|| late_move_reduction(&self.tuning, node, rank, gap));

        let threat = self.position.threat(self.position.to_move(), root_move.cell);
        let bonus =
            if threat >= Threat::OpenThree { self.personality.aggression.into() } else { 0 };
        // The bonus is added after the search, so the window is moved down by as much.
        let window = Node {
            alpha: node.alpha.with_bonus(-bonus),
            beta: node.beta.with_bonus(-bonus),
            ..node
        };

        let nodes_before = self.position.nodes();
        let value = self.search_move(window, root_move.cell, node.depth - Depth::PLY, reduction);
        root_move.nodes += self.position.nodes() - nodes_before;
        value.with_bonus(bonus)
    }
}
