//! Wins by continuous threats (VCT), by depth-first proof-number search.
//!
//! A threat is a four, or a move that makes a three, open or not, after which the attacker would win
//! by fours if the defender passed. The defender tries every move that could spoil that win.

use std::cmp::Reverse;
use std::collections::HashMap;

use gomoku_rules::Colour;

use super::fours::{Fours, Scope, last_moves};
use crate::Weights;
use crate::board::{Cell, CellSet, Forced, Position, Threat};
use crate::budget::Budget;
use crate::net::look::Context;

/// About 100 MB.
const MOST_NODES: usize = 900_000;
const INFINITE: u32 = u32::MAX / 4;

/// Estimates of the work left to show that the side to move gets its way, and that it does not.
#[derive(Clone, Copy)]
struct Numbers {
    succeed: u32,
    fail: u32,
}

impl Numbers {
    const SUCCESS: Self = Self { succeed: 0, fail: INFINITE };
    const FAILURE: Self = Self { succeed: INFINITE, fail: 0 };
}

struct Node {
    numbers: Numbers,
    /// Best first. Empty where the node was settled without trying any.
    moves: Vec<Cell>,
    /// Once the attacker is shown to win, in how many plies.
    plies: usize,
}

impl Node {
    fn settled(numbers: Numbers, plies: usize) -> Self {
        Self { numbers, moves: Vec::new(), plies }
    }
}

pub struct Threats<'a> {
    position: &'a mut Position,
    weights: &'a Weights,
    budget: &'a mut Budget,
    attacker: Colour,
    fours: Fours,
    nodes: HashMap<u64, Node>,
}

impl<'a> Threats<'a> {
    pub fn new(
        attacker: Colour,
        position: &'a mut Position,
        weights: &'a Weights,
        budget: &'a mut Budget,
        scope: Scope,
    ) -> Self {
        Self {
            position,
            weights,
            budget,
            attacker,
            fours: Fours::new(scope),
            nodes: HashMap::new(),
        }
    }

    /// Whether the attacker wins, or `None` if the budget or the memory ran out.
    pub fn prove(&mut self) -> Option<bool> {
        self.descend(Numbers { succeed: INFINITE, fail: INFINITE });
        let numbers = self.nodes.get(&self.position.hash())?.numbers;
        let attacking = self.position.to_move() == self.attacker;
        (numbers.succeed == 0 || numbers.fail == 0).then_some((numbers.succeed == 0) == attacking)
    }

    /// The proved win: the attacker's quickest way against the longest defence.
    pub fn line(&mut self) -> Vec<Cell> {
        let mut line = Vec::new();
        while let Some((cell, _)) = self.best_proved_move() {
            self.position.play(cell);
            line.push(cell);
        }
        let played = line.len();
        if self.position.to_move() != self.attacker {
            line.extend(last_moves(self.position).into_iter().flatten());
        } else if self.fours.find(self.position, |_| false).is_some() {
            line.extend(self.fours.line());
        }
        (0..played).for_each(|_| self.position.undo());
        line
    }

    fn best_proved_move(&self) -> Option<(Cell, usize)> {
        let attacking = self.position.to_move() == self.attacker;
        let proved = self.nodes[&self.position.hash()].moves.iter().filter_map(|&cell| {
            let child = self.nodes.get(&self.position.hash_after(cell))?;
            let left = if attacking { child.numbers.fail } else { child.numbers.succeed };
            (left == 0).then_some((cell, child.plies + 1))
        });
        if attacking {
            proved.min_by_key(|&(_, plies)| plies)
        } else {
            proved.min_by_key(|&(_, plies)| Reverse(plies))
        }
    }

    fn is_spent(&mut self) -> bool {
        self.budget.check(self.position.nodes()) || self.nodes.len() >= MOST_NODES
    }

    /// Works on the current node until one of its numbers reaches its `limit`.
    fn descend(&mut self, limit: Numbers) {
        let hash = self.position.hash();
        if !self.nodes.contains_key(&hash) {
            let node = self.expand();
            if self.is_spent() {
                return;
            }
            self.nodes.insert(hash, node);
        }
        while let Some((numbers, cell, child, runner_up)) = self.survey() {
            let plies = self.best_proved_move().map_or(0, |(_, plies)| plies);
            self.nodes.entry(hash).and_modify(|node| (node.numbers, node.plies) = (numbers, plies));
            if numbers.succeed >= limit.succeed || numbers.fail >= limit.fail || self.is_spent() {
                return;
            }
            self.position.play(cell);
            self.descend(Numbers {
                succeed: limit.fail - numbers.fail + child.succeed,
                // Staying a little past the runner-up saves switching back and forth.
                fail: limit.succeed.min(runner_up + runner_up / 4 + 1),
            });
            self.position.undo();
        }
    }

    /// The current node's numbers by its children's, the most promising move with its numbers, and
    /// the work left for the next best. `None` if there are no moves.
    fn survey(&self) -> Option<(Numbers, Cell, Numbers, u32)> {
        let attacking = self.position.to_move() == self.attacker;
        let mut best: Option<(Cell, Numbers)> = None;
        let (mut runner_up, mut all_fail) = (INFINITE, 0);
        for (rank, &cell) in (0..).zip(&self.nodes[&self.position.hash()].moves) {
            let guess = Numbers { succeed: 1, fail: if attacking { 2 + 2 * rank } else { 1 } };
            let known = self.nodes.get(&self.position.hash_after(cell));
            let child = known.map_or(guess, |node| node.numbers);
            all_fail = (all_fail + child.succeed).min(INFINITE - 1);
            match best {
                Some((_, leader)) if leader.fail <= child.fail => {
                    runner_up = runner_up.min(child.fail);
                }
                _ => runner_up = best.replace((cell, child)).map_or(INFINITE, |old| old.1.fail),
            }
        }
        let (cell, child) = best?;
        let numbers = match child.fail {
            0 => Numbers::SUCCESS,
            succeed => Numbers { succeed, fail: all_fail },
        };
        Some((numbers, cell, child, runner_up))
    }

    fn expand(&mut self) -> Node {
        let us = self.position.to_move();
        let cells = match self.position.forced() {
            Some(Forced::Five(_)) => return Node::settled(Numbers::SUCCESS, 1),
            Some(Forced::Lost) => return Node::settled(Numbers::FAILURE, 2),
            Some(forced) => forced.blocks().iter().copied().collect(),
            None if us == self.attacker => {
                if let Some(plies) = self.win_by_fours() {
                    return Node::settled(Numbers::SUCCESS, plies);
                }
                let threes = [Threat::Three, Threat::OpenThree, Threat::DoubleThree];
                threes.iter().fold(self.position.fours(us), |all, &threat| {
                    all | self.position.cells(us, threat)
                }) & self.position.defences().unwrap_or(CellSet::ALL)
            }
            None => {
                self.position.pass();
                let threatened = self.win_by_fours().is_some();
                self.position.pass();
                if !threatened {
                    return Node::settled(Numbers::SUCCESS, 0);
                }
                self.fours.zone() & self.position.defences().unwrap_or(self.position.free())
            }
        };
        let mut moves = self.position.legal_among(cells);
        if moves.is_empty() && us != self.attacker {
            // Nothing helps, but the line needs a reply.
            moves.extend(self.position.sensible_moves().first());
        }
        if moves.is_empty() {
            return Node::settled(Numbers::FAILURE, 0);
        }
        let look = &self.weights.role(self.position.rule(), us).look;
        let context = Context::new(self.position);
        moves.sort_by_cached_key(|&cell| Reverse(look.score(&context, self.position, cell)));
        Node { numbers: Numbers { succeed: 1, fail: 1 }, moves, plies: 0 }
    }

    fn win_by_fours(&mut self) -> Option<usize> {
        self.fours.find(self.position, |nodes| self.budget.check(nodes))
    }
}
