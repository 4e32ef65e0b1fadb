//! Iterative deepening over the root's moves.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::node::{Kind, Node};
use super::table::{Bound, Entry};
use super::{Depth, Searcher};
use crate::engine::board::{Cell, Forced, Threat};
use crate::engine::net::policy::Context;
use crate::engine::score::Value;
use crate::engine::solver::last_moves;
use crate::engine::{Analysis, Line, Request};
use crate::game::Point;

const DEEPEST: usize = 99;
/// A win or loss whose length stands for this many more depths is taken as the final word.
const DEPTHS_TO_CONFIRM: usize = 6;
/// With one move to choose from, a search this deep gives it a score.
const DEPTH_FOR_AN_ONLY_MOVE: usize = 4;

struct RootMove {
    cell: Cell,
    /// Known only for the best moves, each from its own last finished search.
    value: Option<Value>,
    line: Vec<Cell>,
}

impl Searcher<'_> {
    /// Searches until a limit is met, and reports each finished depth.
    pub fn run(
        &mut self,
        request: &Request,
        among: Option<&[Point]>,
        mut report: impl FnMut(&Analysis),
    ) -> Analysis {
        let mut moves = self.root_moves(among);
        moves.truncate(request.breadth);
        let lines = request.lines.clamp(1, moves.len().max(1)).min(moves.len());
        let deepest = match moves.len() {
            0 => 0,
            1 if !request.thorough => DEPTH_FOR_AN_ONLY_MOVE,
            _ => DEEPEST,
        };
        let (mut finished, mut confirmed) = (0, 0);
        while finished < deepest.min(request.limits.depth.unwrap_or(DEEPEST).max(1)) {
            let before: Vec<_> = moves[..lines].iter().map(|best| best.value).collect();
            for first in 0..lines {
                // Where every move gets a line, none has to be picked out from the rest.
                let end = if lines == moves.len() { first + 1 } else { moves.len() };
                self.find_best(&mut moves[first..end], Depth::plies(finished as i32 + 1));
            }
            moves[..lines].sort_by_key(|best| Reverse(best.value));
            if self.budget.is_spent() {
                break;
            }
            finished += 1;
            if let Some(value) = moves[0].value.filter(|_| among.is_none()) {
                // For a search of an earlier position, as in a review.
                let (best, depth) = (Some(moves[0].cell), Depth::plies(finished as i32));
                self.table.put(self.key(), 0, Entry { best, value, bound: Bound::Exact, depth });
            }
            report(&self.analysis(&moves[..lines], finished));

            let stands = |(best, before): (&RootMove, Option<Value>)| {
                best.value == before && before.is_some_and(Value::is_decided)
            };
            confirmed = if moves.iter().zip(before).all(stands) { confirmed + 1 } else { 0 };
            if confirmed >= DEPTHS_TO_CONFIRM || !self.budget.allows_another_depth() {
                break;
            }
        }
        self.analysis(&moves[..lines], finished)
    }

    /// Best-looking first, so that even a search that is stopped at once has a fair move.
    fn root_moves(&mut self, among: Option<&[Point]>) -> Vec<RootMove> {
        let mut cells = match among {
            Some(points) => points.iter().copied().map(Cell::from).collect(),
            None => self.position.sensible_moves(),
        };
        let us = self.position.to_move();
        let context = Context::new(&self.position);
        cells.sort_by_cached_key(|&cell| {
            let wins = self.position.threat(us, cell) >= Threat::OpenFour;
            Reverse((wins, self.policies[us].score(&context, &self.position, cell)))
        });
        let five = matches!(self.position.forced(), Some(Forced::Five(_)));
        let value = five.then_some(Value::win_at(1));
        cells.into_iter().map(|cell| RootMove { cell, value, line: vec![cell] }).collect()
    }

    /// Brings the best of `moves` to the front, trying a narrow window around its last value first.
    fn find_best(&mut self, moves: &mut [RootMove], depth: Depth) {
        if moves[0].value == Some(Value::win_at(1)) {
            return;
        }
        let mut node =
            Node { kind: Kind::Principal, alpha: -Value::INFINITE, beta: Value::INFINITE, depth };
        let mut width = self.tuning.window;
        match moves[0].value {
            Some(last) if last.is_win() => node.alpha = last - 1,
            Some(last) if !last.is_loss() && depth >= Depth::plies(4) => {
                (node.alpha, node.beta) = (last - width, last + width);
            }
            _ => {}
        }
        loop {
            let value = self.search_root(moves, node);
            if self.budget.is_spent() {
                return;
            }
            width *= 2;
            let open = value.is_decided() || width > 1000;
            if value <= node.alpha {
                node.alpha = if open { -Value::INFINITE } else { value - width };
            } else if value >= node.beta {
                node.beta = if open { Value::INFINITE } else { value + width };
            } else {
                return;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> Value {
        let mut best_value = -Value::INFINITE;
        let mut queue: VecDeque<_> =
            moves.iter().enumerate().map(|(rank, it)| (rank, it.cell, false)).collect();
        while let Some((rank, cell, was_put_off)) = queue.pop_front() {
            if rank > 0 && !was_put_off && self.is_claimed(node, cell) {
                queue.push_back((rank, cell, true));
                continue;
            }
            let reduction = (rank > 0).then(|| self.tuning.reduction(node, rank, 0));
            let attacks = self.position.threat(self.position.to_move(), cell) >= Threat::OpenThree;
            let zeal = if attacks { self.taste.zeal.into() } else { 0 };
            let window =
                Node { alpha: node.alpha.nudged(-zeal), beta: node.beta.nudged(-zeal), ..node };
            let value =
                self.search_move(window, cell, node.depth - Depth::PLY, reduction).nudged(zeal);
            if self.budget.is_spent() {
                break;
            }
            best_value = best_value.max(value);
            if value > node.alpha {
                node.alpha = value;
                self.extend_line(cell);
                let index = moves.iter().position(|it| it.cell == cell).unwrap_or(rank);
                moves[index].value = Some(value);
                // Past beta, the search stops short of a whole line, so the last one is kept.
                if value < node.beta || value.is_decided() {
                    moves[index].line.clone_from(&self.frames[0].line);
                }
                moves[..=index].rotate_right(1);
                if value >= node.beta {
                    break;
                }
            }
        }
        best_value
    }

    fn analysis(&mut self, moves: &[RootMove], depth: usize) -> Analysis {
        let line = |best: &RootMove| {
            let value = best.value.unwrap_or_else(|| self.evaluate());
            let mut cells = best.line.clone();
            if value.is_decided() && value != Value::win_at(1) {
                cells.extend(self.ending(&best.line));
            }
            Line { score: value.into(), moves: cells.into_iter().map(Cell::point).collect() }
        };
        let lines = moves.iter().map(line).collect();
        Analysis { lines, depth, nodes: self.position.nodes(), elapsed: self.budget.elapsed() }
    }

    /// The fours and the five that follow `line`, which the search saw without playing them.
    fn ending(&mut self, line: &[Cell]) -> Vec<Cell> {
        let mut position = self.position.clone();
        line.iter().for_each(|&cell| position.play(cell));
        let end = position.nodes() + 1000;
        if position.forced() == Some(Forced::Lost) {
            last_moves(&mut position).map(Vec::from).unwrap_or_default()
        } else if self.fours.find(&mut position, |nodes| nodes > end).is_some() {
            self.fours.line().collect()
        } else {
            Vec::new()
        }
    }
}
