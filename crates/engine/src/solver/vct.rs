//! A depth-first proof-number search (df-pn) for a victory by continuous threats (VCT).
//!
//! The attacker plays fours, and threes, open or not, after which it would win by fours (VCF) if
//! the defender passed. The defender tries every move that could spoil that win.
//!
//! Each node has two [numbers](ProofNumbers), which estimate the work left to settle it either way.
//! The search always works on the move that looks easiest to prove, until another looks easier.

use std::cmp::Reverse;
use std::collections::HashMap;

use gomoku_rules::Colour;

use super::vcf::{VcfScope, VcfSearch};
use crate::board::{Cell, CellSet, Forced, Position, Threat};
use crate::budget::Budget;
use crate::net::{MoveFeatures, RecentMoves, Weights};

/// The search gives up at this many nodes, which take about 100 MB.
const MAX_NODES: usize = 900_000;
const INFINITE: u32 = u32::MAX / 4;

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
    /// Once the attacker is shown to win from here, the plies that it takes.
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

/// A move after which the attacker is shown to win.
struct WinningStep {
    cell: Cell,
    plies_to_win: usize,
}

pub(crate) enum VctOutcome {
    AttackerWins,
    DefenderHolds,
    /// The budget or the memory ran out.
    Unfinished,
}

pub(crate) struct VctSearch<'a> {
    position: &'a mut Position,
    weights: &'a Weights,
    budget: &'a mut Budget,
    attacker: Colour,
    vcf: VcfSearch,
    /// The nodes, by their position's hash.
    nodes: HashMap<u64, ProofNode>,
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
            weights,
            budget,
            attacker,
            vcf: VcfSearch::new(scope),
            nodes: HashMap::new(),
        }
    }

    pub(crate) fn run(&mut self) -> VctOutcome {
        self.search(ProofNumbers { proof: INFINITE, disproof: INFINITE });
        let Some(root) = self.nodes.get(&self.position.hash()) else {
            return VctOutcome::Unfinished;
        };
        let is_proved = root.numbers.proof == 0;
        let is_disproved = root.numbers.disproof == 0;
        if !is_proved && !is_disproved {
            VctOutcome::Unfinished
        } else if is_proved == self.is_attackers_turn() {
            VctOutcome::AttackerWins
        } else {
            VctOutcome::DefenderHolds
        }
    }

    /// The win that [`VctSearch::run`] proved: the attacker's quickest way against the longest
    /// defence.
    pub(crate) fn winning_line(&mut self) -> Vec<Cell> {
        let mut line = Vec::new();
        while let Some(step) = self.next_winning_step() {
            self.position.play(step.cell);
            line.push(step.cell);
        }
        // The nodes end where a VCF starts or a five cannot be stopped, so that ending is added.
        let moves_played = line.len();
        if self.is_attackers_turn() {
            if self.vcf.find(self.position, |_| false).is_some() {
                line.extend(self.vcf.line());
            }
        } else if let Some(ending) = self.position.vain_block_and_five() {
            line.extend(ending);
        }
        for _ in 0..moves_played {
            self.position.undo();
        }
        line
    }

    fn is_attackers_turn(&self) -> bool {
        self.position.to_move() == self.attacker
    }

    fn current_moves(&self) -> &[Cell] {
        &self.nodes[&self.position.hash()].moves
    }

    fn child(&self, cell: Cell) -> Option<&ProofNode> {
        self.nodes.get(&self.position.hash_after(cell))
    }

    /// Among the moves after which the attacker is shown to win, its quickest or the defender's
    /// slowest.
    fn next_winning_step(&self) -> Option<WinningStep> {
        let is_attacking = self.is_attackers_turn();
        let steps = self.current_moves().iter().filter_map(|&cell| {
            let child = self.child(cell)?;
            let work_left = if is_attacking { child.numbers.disproof } else { child.numbers.proof };
            (work_left == 0).then_some(WinningStep { cell, plies_to_win: child.plies_to_win + 1 })
        });
        if is_attacking {
            steps.min_by_key(|step| step.plies_to_win)
        } else {
            steps.min_by_key(|step| Reverse(step.plies_to_win))
        }
    }

    fn must_stop(&mut self) -> bool {
        self.budget.must_stop(self.position.nodes()) || self.nodes.len() >= MAX_NODES
    }

    /// Works on the current node until one of its numbers reaches its `threshold`.
    fn search(&mut self, threshold: ProofNumbers) {
        let hash = self.position.hash();
        if !self.nodes.contains_key(&hash) {
            let node = self.expand();
            // A node is not to be trusted if its search for a VCF was broken off.
            if self.must_stop() {
                return;
            }
            self.nodes.insert(hash, node);
        }
        while let Some(Selection { numbers, best_move, best_child, runner_up }) = self.select() {
            let plies_to_win = self.next_winning_step().map_or(0, |step| step.plies_to_win);
            if let Some(node) = self.nodes.get_mut(&hash) {
                node.numbers = numbers;
                node.plies_to_win = plies_to_win;
            }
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

    /// Sums up the current node's children. Returns `None` if the node has no moves.
    fn select(&self) -> Option<Selection> {
        let mut best: Option<(Cell, ProofNumbers)> = None;
        let mut runner_up = INFINITE;
        let mut to_refute_all = 0;
        for (rank, &cell) in self.current_moves().iter().enumerate() {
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

    /// Makes the node for the current position, which is either settled at once or has its moves
    /// listed.
    fn expand(&mut self) -> ProofNode {
        let cells = match self.position.forced() {
            Some(Forced::Five(_)) => return ProofNode::settled(ProofNumbers::PROVED, 1),
            Some(Forced::Lost) => return ProofNode::settled(ProofNumbers::DISPROVED, 2),
            Some(forced) => forced.blocks().iter().copied().collect(),
            None if self.is_attackers_turn() => {
                if let Some(plies) = self.find_vcf() {
                    return ProofNode::settled(ProofNumbers::PROVED, plies);
                }
                self.attacking_cells()
            }
            // The defender is to move. It has held out unless the attacker would win by fours
            // after a pass.
            None => {
                self.position.pass();
                let is_threatened = self.find_vcf().is_some();
                self.position.pass();
                if !is_threatened {
                    return ProofNode::settled(ProofNumbers::PROVED, 0);
                }
                self.vcf.defence_zone() & self.position.defences().unwrap_or(self.position.free())
            }
        };

        let mut moves = self.position.legal_among(cells);
        if moves.is_empty() && !self.is_attackers_turn() {
            // Nothing helps the defender, but the winning line needs a reply.
            moves = self.position.sensible_moves();
            moves.truncate(1);
        }
        if moves.is_empty() {
            return ProofNode::settled(ProofNumbers::DISPROVED, 0);
        }
        self.sort_best_first(&mut moves);
        ProofNode { numbers: ProofNumbers { proof: 1, disproof: 1 }, moves, plies_to_win: 0 }
    }

    /// The attacker's fours and threes, without those that would lose to the defender's open three.
    fn attacking_cells(&self) -> CellSet {
        let mut cells = self.position.fours(self.attacker);
        for three in [Threat::Three, Threat::OpenThree, Threat::DoubleThree] {
            cells |= self.position.cells_making(self.attacker, three);
        }
        cells & self.position.defences().unwrap_or(CellSet::ALL)
    }

    fn sort_best_first(&self, moves: &mut [Cell]) {
        let position = &*self.position;
        let policy = self.weights.local_policy(position.rule(), position.to_move());
        let features = MoveFeatures::new(position, RecentMoves::of(position));
        moves.sort_by_cached_key(|&cell| Reverse(policy.score(features.of(position, cell))));
    }

    fn find_vcf(&mut self) -> Option<usize> {
        self.vcf.find(self.position, |nodes| self.budget.must_stop(nodes))
    }
}
