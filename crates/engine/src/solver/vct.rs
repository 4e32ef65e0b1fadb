//! A depth-first proof-number search (df-pn) for a victory by continuous threats (VCT).
//!
//! The attacker plays fours, and threes, open or not, after which it would win by fours (VCF) if
//! the defender passed. The defender tries every move that could spoil that win.
//!
//! Each node has two [numbers](ProofNumbers), which estimate the work left to settle it either way.
//! The search always works on the move that looks easiest to prove, until another looks easier.
//!
//! A search can be run again, from any position and for a win within a number of plies. What one
//! run has settled stays known to the next.

use std::cmp::Reverse;

use gomoku_rules::Colour;
use rustc_hash::FxHashMap;

use super::vcf::{VcfScope, VcfSearch};
use crate::board::{Cell, CellSet, Forced, Position};
use crate::budget::Budget;
use crate::net::{MoveFeatures, RecentMoves, Weights};

/// The search gives up at this many nodes, which take about 100 MB.
const MAX_NODES: usize = 900_000;
const INFINITE: u32 = u32::MAX / 4;
/// The quickest win for an attacker who cannot make five at once: an open four, a vain block and
/// the five.
const PLIES_OF_OPEN_FOUR: usize = 3;
/// The quickest win that starts with a three: that three, a reply, and then an open four's plies.
const PLIES_OF_DOUBLE_THREE: usize = 5;

/// A node's numbers, from the view of its side to move. The attacker succeeds by winning, and the
/// defender by holding out. A move is thus proved when the node after it is disproved.
#[derive(Clone, Copy)]
struct ProofNumbers {
    /// The work left to show that the side to move succeeds.
    proof: u32,
    /// The work left to show that it fails.
    disproof: u32,
}

impl ProofNumbers {
    const PROVED: Self = Self { proof: 0, disproof: INFINITE };
    const DISPROVED: Self = Self { proof: INFINITE, disproof: 0 };
}

struct ProofNode {
    numbers: ProofNumbers,
    /// The moves, best-looking first. There are none if the node was settled without trying any.
    moves: Vec<Cell>,
    /// Once the attacker is shown to win from here, the most plies that it takes. Until then, it is
    /// the plies in which a defender loses by any move that is not listed.
    plies_to_win: usize,
}

impl ProofNode {
    fn settled(numbers: ProofNumbers, plies_to_win: usize) -> Self {
        Self { numbers, moves: Vec::new(), plies_to_win }
    }
}

/// What a node's children say about it, and which of them to work on.
struct Selection {
    numbers: ProofNumbers,
    /// The move that looks easiest to prove.
    best_move: Cell,
    /// The numbers of the node after that move.
    best_child: ProofNumbers,
    /// The work left to prove the second easiest move.
    runner_up: u32,
}

/// A win that the attacker is proved to have in a position, whichever side is to move there.
#[derive(Clone, Copy)]
pub(super) struct ProvedWin {
    /// The most plies until five, even if the defender delays it with fours.
    pub plies: usize,
    /// The attacker's quickest move, or the defender's slowest. It is `None` if the position was
    /// settled without trying a move, as it is where the attacker has a VCF.
    pub next: Option<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum VctOutcome {
    AttackerWins,
    DefenderHolds,
    /// The budget or the memory ran out.
    Unfinished,
}

pub(crate) struct VctSearch<'a> {
    pub(super) position: &'a mut Position,
    pub(super) vcf: VcfSearch,
    pub(super) budget: &'a mut Budget,
    weights: &'a Weights,
    attacker: Colour,
    /// In this run, no five may come later than this ply.
    last_ply: usize,
    /// This run gives up once the position's node count reaches this.
    node_limit: u64,
    /// This run's nodes, by their position's hash.
    nodes: FxHashMap<u64, ProofNode>,
    /// The quickest win that any run has proved in a position, by its hash.
    wins: FxHashMap<u64, ProvedWin>,
    /// The most plies for which a run has shown the defender to hold out in a position, by its
    /// hash.
    holds: FxHashMap<u64, usize>,
}

impl<'a> VctSearch<'a> {
    pub(crate) fn new(
        attacker: Colour,
        position: &'a mut Position,
        weights: &'a Weights,
        budget: &'a mut Budget,
        scope: VcfScope,
    ) -> Self {
        Self {
            position,
            vcf: VcfSearch::new(scope),
            weights,
            budget,
            attacker,
            last_ply: usize::MAX,
            node_limit: u64::MAX,
            nodes: FxHashMap::default(),
            wins: FxHashMap::default(),
            holds: FxHashMap::default(),
        }
    }

    /// Looks for a win of any length, for as long as the budget lasts.
    pub(crate) fn run(&mut self) -> VctOutcome {
        self.run_until(usize::MAX, u64::MAX)
    }

    /// Looks for a win in at most `plies`, until the position's node count reaches `node_limit`.
    pub(super) fn run_within(&mut self, plies: usize, node_limit: u64) -> VctOutcome {
        self.run_until(self.position.ply() + plies, node_limit)
    }

    fn run_until(&mut self, last_ply: usize, node_limit: u64) -> VctOutcome {
        self.last_ply = last_ply;
        self.node_limit = node_limit;
        self.nodes.clear();
        self.search(ProofNumbers { proof: INFINITE, disproof: INFINITE });
        match self.nodes.get(&self.position.hash()) {
            Some(root) => self.outcome(root.numbers),
            None => VctOutcome::Unfinished,
        }
    }

    /// The quickest win that any run has proved in the current position.
    pub(super) fn proved_win(&self) -> Option<ProvedWin> {
        self.wins.get(&self.position.hash()).copied()
    }

    /// Keeps a win in the current position, unless one that is as quick is known.
    pub(super) fn keep_win(&mut self, win: ProvedWin) {
        if self.proved_win().is_none_or(|known| win.plies < known.plies) {
            self.wins.insert(self.position.hash(), win);
        }
    }

    pub(super) fn is_attackers_turn(&self) -> bool {
        self.position.to_move() == self.attacker
    }

    /// What the current node's `numbers` mean for the attack.
    fn outcome(&self, numbers: ProofNumbers) -> VctOutcome {
        let is_proved = numbers.proof == 0;
        let is_disproved = numbers.disproof == 0;
        if !is_proved && !is_disproved {
            VctOutcome::Unfinished
        } else if is_proved == self.is_attackers_turn() {
            VctOutcome::AttackerWins
        } else {
            VctOutcome::DefenderHolds
        }
    }

    /// The plies within which the attacker must make five, from the current position.
    fn plies_left(&self) -> usize {
        self.last_ply.saturating_sub(self.position.ply())
    }

    fn current_node(&self) -> &ProofNode {
        &self.nodes[&self.position.hash()]
    }

    fn child(&self, cell: Cell) -> Option<&ProofNode> {
        self.nodes.get(&self.position.hash_after(cell))
    }

    fn must_stop(&mut self) -> bool {
        let nodes = self.position.nodes();
        self.budget.must_stop(nodes) || nodes >= self.node_limit || self.nodes.len() >= MAX_NODES
    }

    /// Works on the current node until one of its numbers reaches its `threshold`.
    fn search(&mut self, threshold: ProofNumbers) {
        let hash = self.position.hash();
        if !self.nodes.contains_key(&hash) {
            let node = self.recall().unwrap_or_else(|| self.expand());
            // A node is not to be trusted if its search for a VCF was broken off.
            if self.must_stop() {
                return;
            }
            let numbers = node.numbers;
            self.nodes.insert(hash, node);
            self.update(numbers);
        }
        while let Some(Selection { numbers, best_move, best_child, runner_up }) = self.select() {
            self.update(numbers);
            if numbers.proof >= threshold.proof
                || numbers.disproof >= threshold.disproof
                || self.must_stop()
            {
                return;
            }
            self.position.play(best_move);
            self.search(ProofNumbers {
                // The child's side to move is the other one, so proof and disproof change places.
                proof: threshold.disproof - numbers.disproof + best_child.proof,
                // Staying a little past the runner-up saves switching back and forth.
                disproof: threshold.proof.min(runner_up + runner_up / 4 + 1),
            });
            self.position.undo();
        }
    }

    /// Gives the current node its `numbers`. If they settle it, that is kept for later runs.
    fn update(&mut self, numbers: ProofNumbers) {
        let hash = self.position.hash();
        let mut plies_to_win = None;
        match self.outcome(numbers) {
            VctOutcome::AttackerWins => {
                let win = self.win_by_children();
                self.keep_win(win);
                plies_to_win = Some(win.plies);
            }
            // A search for a win of any length is usually the only run, and so keeps no more than
            // it must.
            VctOutcome::DefenderHolds if self.last_ply < usize::MAX => {
                let plies_left = self.plies_left();
                let plies = self.holds.entry(hash).or_default();
                *plies = plies_left.max(*plies);
            }
            VctOutcome::DefenderHolds | VctOutcome::Unfinished => {}
        }
        if let Some(node) = self.nodes.get_mut(&hash) {
            node.numbers = numbers;
            node.plies_to_win = plies_to_win.unwrap_or(node.plies_to_win);
        }
    }

    /// The win in the current node, which is settled in the attacker's favour.
    fn win_by_children(&self) -> ProvedWin {
        let node = self.current_node();
        let is_attacking = self.is_attackers_turn();
        let wins = node.moves.iter().filter_map(|&cell| {
            let child = self.child(cell)?;
            let work_left = if is_attacking { child.numbers.disproof } else { child.numbers.proof };
            (work_left == 0)
                .then_some(ProvedWin { plies: child.plies_to_win + 1, next: Some(cell) })
        });
        let without_a_move = ProvedWin { plies: node.plies_to_win, next: None };
        if is_attacking {
            return wins.min_by_key(|win| win.plies).unwrap_or(without_a_move);
        }
        let slowest = wins.min_by_key(|win| Reverse(win.plies)).unwrap_or(without_a_move);
        ProvedWin { plies: slowest.plies.max(node.plies_to_win), ..slowest }
    }

    /// Sums up the current node's children. Returns `None` if the node has no moves.
    fn select(&self) -> Option<Selection> {
        let mut best: Option<(Cell, ProofNumbers)> = None;
        let mut runner_up = INFINITE;
        let mut to_refute_all = 0;
        for (rank, &cell) in self.current_node().moves.iter().enumerate() {
            let child = self.child(cell).map_or(self.guess(rank), |node| node.numbers);
            to_refute_all = (to_refute_all + child.proof).min(INFINITE - 1);
            let best_so_far = best.map_or(INFINITE, |(_, numbers)| numbers.disproof);
            if best.is_none() || child.disproof < best_so_far {
                runner_up = best_so_far;
                best = Some((cell, child));
            } else {
                runner_up = runner_up.min(child.disproof);
            }
        }
        let (best_move, best_child) = best?;
        let numbers = if best_child.disproof == 0 {
            ProofNumbers::PROVED
        } else {
            ProofNumbers { proof: best_child.disproof, disproof: to_refute_all }
        };
        Some(Selection { numbers, best_move, best_child, runner_up })
    }

    /// The numbers of a child that has not been visited. The attacker's later moves count as
    /// harder.
    fn guess(&self, rank: usize) -> ProofNumbers {
        let disproof = if self.is_attackers_turn() { 2 + 2 * rank as u32 } else { 1 };
        ProofNumbers { proof: 1, disproof }
    }

    /// The node for the current position, if an earlier run has settled it.
    fn recall(&self) -> Option<ProofNode> {
        let plies_left = self.plies_left();
        if let Some(win) = self.proved_win()
            && win.plies <= plies_left
        {
            return Some(self.won_in(win.plies));
        }
        let plies_held = *self.holds.get(&self.position.hash())?;
        (plies_held >= plies_left).then(|| self.held())
    }

    /// Makes the node for the current position, which is either settled at once or has its moves
    /// listed.
    fn expand(&mut self) -> ProofNode {
        let is_attacking = self.is_attackers_turn();
        match self.position.forced() {
            Some(Forced::Five(_)) if is_attacking => self.won_in(1),
            Some(Forced::Lost) if !is_attacking => self.won_in(2),
            Some(Forced::Five(_) | Forced::Lost) => self.held(),
            _ if self.plies_left() < PLIES_OF_OPEN_FOUR => self.held(),
            Some(forced) => self.with_moves(forced.blocks().iter().copied().collect(), 0),
            None if is_attacking => self.expand_attack(),
            None => self.expand_defence(),
        }
    }

    fn expand_attack(&mut self) -> ProofNode {
        if let Some(plies) = self.find_vcf(self.plies_left()) {
            return self.won_in(plies);
        }
        if self.plies_left() < PLIES_OF_DOUBLE_THREE {
            return self.held();
        }
        self.with_moves(self.attacking_cells(), 0)
    }

    /// The defender has held out unless the attacker would win by fours after a pass.
    fn expand_defence(&mut self) -> ProofNode {
        let plies_after_reply = self.plies_left() - 1;
        self.position.pass();
        let threat = self.find_vcf(plies_after_reply);
        self.position.pass();
        let Some(plies) = threat else { return self.held() };
        let defences = self.position.defences().unwrap_or(self.position.free());
        self.with_moves(self.vcf.defence_zone() & defences, plies + 1)
    }

    /// A node whose moves are the legal ones among `cells`. A defender's other moves lose in
    /// `others_lose_in` plies.
    fn with_moves(&mut self, cells: CellSet, others_lose_in: usize) -> ProofNode {
        let mut moves = self.position.legal_among(cells);
        if moves.is_empty() {
            return ProofNode::settled(ProofNumbers::DISPROVED, others_lose_in);
        }
        self.sort_best_first(&mut moves);
        let numbers = ProofNumbers { proof: 1, disproof: 1 };
        ProofNode { numbers, moves, plies_to_win: others_lose_in }
    }

    /// A node in which the attacker makes five in `plies`, which counts only if that is in time.
    fn won_in(&self, plies: usize) -> ProofNode {
        if plies > self.plies_left() {
            self.held()
        } else if self.is_attackers_turn() {
            ProofNode::settled(ProofNumbers::PROVED, plies)
        } else {
            ProofNode::settled(ProofNumbers::DISPROVED, plies)
        }
    }

    /// A node in which the defender has held out.
    fn held(&self) -> ProofNode {
        if self.is_attackers_turn() {
            ProofNode::settled(ProofNumbers::DISPROVED, 0)
        } else {
            ProofNode::settled(ProofNumbers::PROVED, 0)
        }
    }

    /// The attacker's fours and threes, without those that would lose to the defender's open three.
    fn attacking_cells(&self) -> CellSet {
        let cells = self.position.fours(self.attacker) | self.position.threes(self.attacker);
        cells & self.position.defences().unwrap_or(CellSet::ALL)
    }

    pub(super) fn sort_best_first(&self, moves: &mut [Cell]) {
        let position = &*self.position;
        let policy = self.weights.local_policy(position.rule(), position.to_move());
        let features = MoveFeatures::new(position, RecentMoves::of(position));
        moves.sort_by_cached_key(|&cell| Reverse(policy.score(features.of(position, cell))));
    }

    fn find_vcf(&mut self, plies: usize) -> Option<usize> {
        let must_stop = |nodes| nodes >= self.node_limit || self.budget.must_stop(nodes);
        self.vcf.find_within(self.position, plies, must_stop)
    }
}
