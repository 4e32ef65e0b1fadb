//! Principal variation search below the root.

use super::corrections::Likeness;
use super::moves::Relevant;
use super::table::{Bound, Entry};
use super::{Depth, MAX_PLY, Searcher};
use crate::board::{Cell, Forced, Threat};
use crate::score::Value;

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Have a value inside the window: it is on a best line.
    Principal,
    /// Find a move that reaches beta.
    Cut,
    /// Find none above alpha.
    All,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub kind: Kind,
    pub alpha: Value,
    pub beta: Value,
    pub depth: Depth,
}

impl Node {
    /// The node after the expected move.
    #[inline]
    fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { kind, alpha: -self.beta, beta: -self.alpha, depth }
    }

    /// The node that asks only whether a move beats alpha.
    #[inline]
    fn scout(self, depth: Depth) -> Self {
        Self { kind: Kind::Cut, alpha: -self.alpha - 1, beta: -self.alpha, depth }
    }
}

impl Searcher<'_> {
    /// The value of the current position. It means nothing if the budget ran out meanwhile.
    fn search(&mut self, mut node: Node) -> Value {
        let ply = self.position.ply();
        if node.kind == Kind::Principal {
            self.frames[ply].line.clear();
        }
        match self.position.forced() {
            Some(Forced::Five(_)) => return Value::win_at(ply + 1),
            Some(Forced::Lost) => return Value::loss_at(ply + 2),
            Some(forced) if ply < MAX_PLY => return self.search_blocks(node, forced.blocks()),
            Some(_) => return Value::DRAW,
            None => {}
        }
        if let Some(plies) = self.position.quick_win() {
            return Value::win_at(ply + plies);
        }
        if self.position.is_full() || ply >= MAX_PLY || self.budget.check(self.position.nodes()) {
            return Value::DRAW;
        }

        // With no five or open four to make, neither side can win sooner than this.
        node.alpha = node.alpha.max(Value::loss_at(ply + 4));
        node.beta = node.beta.min(Value::win_at(ply + 5));
        if node.alpha >= node.beta {
            return node.alpha.min(Value::win_at(ply + 5));
        }

        let entry = self.table.get(self.key(), ply);
        if let Some(entry) = entry
            && node.kind != Kind::Principal
            && entry.settles(node.alpha, node.beta)
            && (entry.depth >= node.depth || entry.is_proof())
        {
            return entry.value;
        }

        let known = self.estimates.get(self.key());
        let estimate = known.unwrap_or_else(|| self.evaluate());
        if known.is_none() {
            self.estimates.put(self.key(), estimate);
        }
        let likeness = Likeness::of(&self.position);
        let estimate = estimate + self.corrections.get(likeness) * self.tuning.correction / 100;
        if let Some(value) = self.try_to_settle(node, estimate, entry) {
            return value;
        }
        if node.depth >= Depth::hundredths(self.tuning.fours_depth)
            && let Some(plies) = self.win_by_fours(node.depth)
            && Value::win_at(ply + plies) >= node.beta
        {
            let first = self.fours.line().next();
            return self.remember(node, Value::win_at(ply + plies), first);
        }
        if known.is_some() {
            self.evaluator.evaluate(&self.position);
        }
        let (hint, asked) = (entry.and_then(|entry| entry.best), node);
        if hint.is_none() && node.depth > Depth::plies(3) {
            node.depth -= Depth::hundredths(self.tuning.no_hint);
        }
        let is_stale = |entry: Entry| entry.depth + Depth::plies(3) < node.depth;
        if node.kind == Kind::Principal && hint.is_some() && entry.is_some_and(is_stale) {
            node.depth -= Depth::hundredths(self.tuning.stale_hint);
        }
        self.evaluator.enter(&self.position);
        let cells = self.relevant_cells(node.depth);
        let extension = self.singular_extension(node, &cells, entry);
        let (value, best) = self.search_moves(node, &cells, hint, extension, None);
        self.evaluator.leave();
        // A bound shows the estimate wrong only if that lies beyond it.
        let refutes = if value > estimate { best.is_some() } else { value < node.beta };
        if refutes && !self.budget.is_spent() {
            self.corrections.learn(likeness, value.over(estimate), node.depth);
        }
        self.remember(asked, value, best)
    }

    /// A forced block is no choice, so it costs no depth. A choice of two costs a little.
    fn search_blocks(&mut self, mut node: Node, blocks: &[Cell]) -> Value {
        let gain = if blocks.len() == 1 { self.tuning.block } else { -self.tuning.block };
        let (depth, mut best) = (node.depth + Depth::hundredths(gain), -Value::INFINITE);
        for &block in blocks {
            let value = self.search_move(node, block, depth, None);
            if value > best && node.kind == Kind::Principal {
                self.extend_line(block);
            }
            best = best.max(value);
            node.alpha = node.alpha.max(value);
            if best >= node.beta {
                break;
            }
        }
        best
    }

    /// The value, if the node is a leaf or its estimate lies so far outside the window that the
    /// depth left is unlikely to bring it back.
    fn try_to_settle(
        &mut self,
        node: Node,
        estimate: Value,
        entry: Option<Entry>,
    ) -> Option<Value> {
        let threatened = self.position.has(!self.position.to_move(), Threat::OpenFour);
        let leaf_depth = if threatened { -self.tuning.leaf_defence } else { 0 };
        if node.depth <= Depth::hundredths(leaf_depth) {
            return Some(self.leaf(node, estimate));
        }
        if node.kind == Kind::Principal || node.beta.is_decided() {
            return None;
        }
        // An earlier search knows better than the estimate, as far as its bound goes.
        let known = entry.filter(|entry| entry.settles(estimate, estimate));
        let estimate = known.map_or(estimate, |entry| entry.value);
        if estimate.is_decided() {
            return None;
        }
        let margin = node.depth.times(self.tuning.futility) + self.tuning.futility_base;
        let margin = margin + if threatened { self.tuning.futility_threatened } else { 0 };
        if estimate - margin >= node.beta {
            return Some(estimate);
        }
        let margin = node.depth.times(self.tuning.razor) + self.tuning.razor_base;
        (estimate + margin <= node.alpha).then(|| self.leaf(node, estimate))
    }

    fn leaf(&mut self, node: Node, estimate: Value) -> Value {
        if estimate >= node.beta {
            return estimate;
        }
        self.win_by_fours(node.depth)
            .map_or(estimate, |plies| Value::win_at(self.position.ply() + plies))
    }

    /// More depth for the table's move if every other falls well short of it.
    fn singular_extension(&mut self, node: Node, cells: &Relevant, entry: Option<Entry>) -> Depth {
        let Some(Entry { best: Some(best), value, bound, depth }) = entry else {
            return Depth::ZERO;
        };
        if node.depth < Depth::hundredths(self.tuning.singular_depth)
            || bound == Bound::Upper
            || value.is_decided()
            || depth < node.depth - Depth::plies(3)
        {
            return Depth::ZERO;
        }
        let beta = value - node.depth.times(self.tuning.singular_margin);
        let others = Node { kind: Kind::All, alpha: beta - 1, beta, depth: node.depth.halved() };
        let runner_up = self.search_moves(others, cells, None, Depth::ZERO, Some(best)).0;
        Depth::hundredths(match beta.over(runner_up) {
            ..=0 => 0,
            lead if lead > self.tuning.sole_margin && node.kind != Kind::Principal => {
                self.tuning.sole
            }
            _ => self.tuning.singular,
        })
    }

    /// The best value, and the move that has it if that beats alpha. The `hint` is tried first, with
    /// its `extension`.
    fn search_moves(
        &mut self,
        mut node: Node,
        &Relevant { ref cells, others_lose_in }: &Relevant,
        hint: Option<Cell>,
        extension: Depth,
        left_out: Option<Cell>,
    ) -> (Value, Option<Cell>) {
        let ply = self.position.ply();
        let mut best_value =
            others_lose_in.map_or(-Value::INFINITE, |plies| Value::loss_at(ply + plies));
        if best_value >= node.beta {
            return (best_value, None);
        }
        let hint = hint.filter(|&cell| cells.contains(cell));
        let refund = match others_lose_in {
            Some(..=4) => self.tuning.answer,
            Some(_) => self.tuning.answer_to_fours,
            None => 0,
        };
        let mut depth = node.depth - Depth::PLY + Depth::hundredths(refund);

        let mut picker = std::mem::take(&mut self.frames[ply].picker);
        picker.start(hint, left_out);
        let mut best = None;
        // A loss is claimed only once every move has been seen to lose.
        while let Some((cell, reduction)) =
            self.pick(&mut picker, cells, node, !best_value.is_loss())
        {
            let extension = if Some(cell) == hint { extension } else { Depth::ZERO };
            let value = self.search_move(node, cell, depth + extension, reduction);
            if self.budget.is_spent() {
                break;
            }
            best_value = best_value.max(value);
            if value > node.alpha {
                (node.alpha, best) = (value, Some(cell));
                if node.kind == Kind::Principal {
                    self.extend_line(cell);
                }
                if value >= node.beta {
                    self.reward(cell, &picker.tried, node.depth);
                    break;
                }
                // With one good move in hand, the rest are less likely to matter.
                if depth > Depth::plies(2) && !value.is_decided() {
                    depth -= Depth::hundredths(self.tuning.improved);
                }
            }
        }
        self.frames[ply].picker = picker;
        // With every move forbidden, Black passes.
        (if best_value == -Value::INFINITE { Value::DRAW } else { best_value }, best)
    }

    /// The value of one move. A node's first move has no `reduction`; a later one must first beat
    /// alpha at a reduced depth to earn the full search.
    pub(super) fn search_move(
        &mut self,
        node: Node,
        cell: Cell,
        mut depth: Depth,
        reduction: Option<Depth>,
    ) -> Value {
        let key = self.position.hash_after(cell) ^ self.salt;
        self.table.warm(key);
        self.estimates.warm(key);
        let _claim = self.claims_at(node).map(|claims| claims.claim(key));
        self.position.play(cell);
        let mut value = Value::INFINITE;
        if let Some(reduction) = reduction {
            if reduction > Depth::ZERO && depth > Depth::ZERO {
                value = -self.search(node.scout(depth - reduction));
                if node.kind != Kind::Principal && value - self.tuning.surprise_margin > node.alpha
                {
                    depth += Depth::hundredths(self.tuning.surprise);
                }
            }
            if value > node.alpha && node.kind == Kind::Principal {
                value = -self.search(node.scout(depth));
            }
        }
        if value > node.alpha {
            value = -self.search(node.child(depth));
        }
        self.position.undo();
        value
    }

    fn remember(&mut self, node: Node, value: Value, best: Option<Cell>) -> Value {
        let bound = match best {
            _ if value >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        if !self.budget.is_spent() {
            let entry = Entry { best, value, bound, depth: node.depth };
            self.table.put(self.key(), self.position.ply(), entry);
        }
        value
    }

    /// Makes `cell`, and the line found after it, this ply's best line.
    pub(super) fn extend_line(&mut self, cell: Cell) {
        let (frame, deeper) = self.frames[self.position.ply()..].split_at_mut(1);
        frame[0].line.clear();
        frame[0].line.push(cell);
        frame[0].line.extend(&deeper[0].line);
    }
}
