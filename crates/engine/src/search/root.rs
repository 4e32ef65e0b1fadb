//! Iterative deepening over the root's moves.

use std::cmp::Reverse;
use std::collections::VecDeque;

use gomoku_rules::Point;

use super::node::{Kind, Node};
use super::table::{Bound, Entry};
use super::{Depth, Searcher};
use crate::board::{Cell, CellSet, Forced, Threat};
use crate::score::Value;
use crate::solver::last_moves;
use crate::{Line, SearchGoal, SearchRequest, SearchResult};

const DEEPEST: usize = 99;
/// A win or loss whose length stands for this many more depths is taken as the final word.
const DEPTHS_TO_CONFIRM: usize = 6;
/// With one move to choose from, a search this deep gives it a score.
const DEPTH_FOR_AN_ONLY_MOVE: usize = 4;
/// A search for balance drops the most lopsided third of its moves after each depth from this one on,
/// until this many are left.
const DEPTH_TO_NARROW: usize = 3;
const BALANCING_MOVES: usize = 8;

struct RootMove {
    cell: Cell,
    /// How far the policy puts it below the best-looking move.
    gap: i32,
    /// Known only for the best moves, each from its own last finished search.
    value: Option<Value>,
    line: Vec<Cell>,
    /// The nodes that its searches have taken.
    nodes: u64,
}

impl Searcher<'_> {
    /// Searches until a limit is met, and reports each finished depth.
    pub fn run(
        &mut self,
        request: &SearchRequest,
        among: Option<&[Point]>,
        mut report: impl FnMut(&SearchResult),
    ) -> SearchResult {
        let cells = self.root_cells(request, among);
        let mut moves = self.root_moves(cells);
        moves.truncate(request.breadth);
        let wanted = if request.goal == SearchGoal::Defences { usize::MAX } else { request.lines };
        let lines = wanted.max(1).min(moves.len());
        // How many of the moves get a score of their own.
        let mut scored =
            if matches!(request.goal, SearchGoal::Balance(_)) { moves.len() } else { lines };
        let deepest = match moves.len() {
            0 => 0,
            1 if !request.thorough => DEPTH_FOR_AN_ONLY_MOVE,
            _ => DEEPEST,
        };
        let is_whole = among.is_none()
            && request.goal == SearchGoal::Best
            && request.left_out.0 == CellSet::EMPTY;
        let (mut finished, mut confirmed) = (0, 0);
        while finished < deepest.min(request.limits.depth.unwrap_or(DEEPEST).max(1)) {
            let before: Vec<_> = moves[..lines].iter().map(|best| best.value).collect();
            self.deepen(&mut moves, scored, request.goal, Depth::plies(finished as i32 + 1));
            if self.budget.is_spent() {
                break;
            }
            finished += 1;
            if finished >= DEPTH_TO_NARROW {
                scored = scored.min((scored * 2 / 3).max(BALANCING_MOVES).max(lines));
            }
            if let Some(value) = moves[0].value.filter(|_| is_whole) {
                // For a search of an earlier position, as in a review.
                let (best, depth) = (Some(moves[0].cell), Depth::plies(finished as i32));
                self.table.put(self.key(), 0, Entry { best, value, bound: Bound::Exact, depth });
            }
            report(&self.analysis(&moves[..lines], finished));

            let doubt = self.doubt(&moves[0], before[0]);
            let stands = |(best, before): (&RootMove, Option<Value>)| {
                best.value == before && before.is_some_and(Value::is_decided)
            };
            confirmed = if moves.iter().zip(before).all(stands) { confirmed + 1 } else { 0 };
            if confirmed >= DEPTHS_TO_CONFIRM || !self.budget.allows_another_depth(doubt) {
                break;
            }
        }
        self.analysis(&moves[..lines], finished)
    }

    /// Gives `scored` of the moves a value at this depth, and puts those that suit the aim first.
    fn deepen(&mut self, moves: &mut [RootMove], scored: usize, goal: SearchGoal, depth: Depth) {
        for first in 0..scored {
            // Unless the best are wanted, and only some of them, none has to be picked out from the rest.
            let end = if goal == SearchGoal::Best && scored < moves.len() {
                moves.len()
            } else {
                first + 1
            };
            if goal == SearchGoal::Best || !moves[first].value.is_some_and(Value::is_decided) {
                self.find_best(&mut moves[first..end], depth);
            }
        }
        match goal {
            SearchGoal::Best | SearchGoal::Defences => {
                moves[..scored].sort_by_key(|best| Reverse(best.value))
            }
            SearchGoal::Balance(wanted) => {
                let off = |value: Value| value.over(Value::estimate(wanted.into())).abs();
                moves[..scored].sort_by_key(|it| it.value.map_or(i32::MAX, off));
            }
        }
    }

    /// The percentage of a usual move's time that this one deserves. It is more if the other moves
    /// were hard to refute, or if the value has just fallen.
    fn doubt(&self, best: &RootMove, before: Option<Value>) -> u32 {
        let others = 100 - (100 * best.nodes / self.position.nodes().max(1)) as i32;
        let fall = before.zip(best.value).map_or(0, |(before, now)| before.over(now));
        let doubt = (50 + 3 * others / 2) * (100 + fall.clamp(-20, 100) / 2) / 100;
        (100 + (doubt - 100) * self.tuning.doubt / 100).max(0) as u32
    }

    fn root_cells(&mut self, request: &SearchRequest, among: Option<&[Point]>) -> CellSet {
        if let Some(points) = among {
            return points.iter().copied().map(Cell::from).collect::<CellSet>()
                - request.left_out.0;
        }
        let sensible = CellSet::from_iter(self.position.sensible_moves()) - request.left_out.0;
        if request.goal == SearchGoal::Best && sensible != CellSet::EMPTY {
            return sensible;
        }
        self.position.legal_among(self.position.free() - request.left_out.0).into_iter().collect()
    }

    /// Best-looking first, so that even a search that is stopped at once has a fair move.
    fn root_moves(&self, cells: CellSet) -> Vec<RootMove> {
        let threat = |cell| self.position.threat(self.position.to_move(), cell);
        let mut scored = Vec::new();
        self.evaluator.score_moves(&self.position, cells, |cell, score| scored.push((cell, score)));
        scored.sort_by_key(|&(cell, score)| Reverse((threat(cell).max(Threat::FourThree), score)));
        let top = scored.iter().map(|it| it.1).max().unwrap_or(0);
        let root_move = |(cell, score)| {
            let value = (threat(cell) == Threat::Five).then_some(Value::win_at(1));
            RootMove { cell, gap: top - score, value, line: vec![cell], nodes: 0 }
        };
        scored.into_iter().map(root_move).collect()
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
            moves.iter().enumerate().map(|(rank, it)| (rank, it.cell, it.gap, false)).collect();
        while let Some((rank, cell, gap, was_put_off)) = queue.pop_front() {
            if rank > 0 && !was_put_off && self.is_claimed(node, cell) {
                queue.push_back((rank, cell, gap, true));
                continue;
            }
            let gap = gap * self.tuning.reduce_root_gap / 100;
            let reduction = (rank > 0).then(|| self.tuning.reduction(node, rank, gap));
            let attacks = self.position.threat(self.position.to_move(), cell) >= Threat::OpenThree;
            let aggression = if attacks { self.personality.aggression.into() } else { 0 };
            let window = Node {
                alpha: node.alpha.nudged(-aggression),
                beta: node.beta.nudged(-aggression),
                ..node
            };
            let (index, nodes) = (
                moves.iter().position(|it| it.cell == cell).unwrap_or(rank),
                self.position.nodes(),
            );
            let value = self
                .search_move(window, cell, node.depth - Depth::PLY, reduction)
                .nudged(aggression);
            moves[index].nodes += self.position.nodes() - nodes;
            if self.budget.is_spent() {
                break;
            }
            best_value = best_value.max(value);
            if value > node.alpha {
                node.alpha = value;
                self.extend_line(cell);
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

    fn analysis(&mut self, moves: &[RootMove], depth: usize) -> SearchResult {
        let line = |best: &RootMove| {
            let value = best.value.unwrap_or_else(|| self.evaluate());
            let mut cells = best.line.clone();
            if value.is_decided() && value != Value::win_at(1) {
                cells.extend(self.ending(&best.line));
            }
            Line { score: value.into(), moves: cells.into_iter().map(Cell::point).collect() }
        };
        let lines = moves.iter().map(line).collect();
        let (nodes, elapsed) = (self.position.nodes(), self.budget.elapsed());
        SearchResult {
            lines,
            depth,
            nodes,
            elapsed,
            draw_logit: self.evaluator.draw_logit(&self.position),
        }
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
