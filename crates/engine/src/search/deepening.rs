//! Iterative deepening: the root is searched to one depth after another, until a limit is met or
//! more depth would tell nothing new.
//!
//! A search for *balance* looks for the moves whose values are nearest to a wanted one. A value is
//! *decided* if it is a win or a loss.

use std::cmp::Reverse;

use gomoku_rules::{Line, Point, SearchGoal};

use super::Searcher;
use super::depth::Depth;
use super::root::RootMove;
use super::transposition::{Bound, TableEntry};
use super::value::Value;
use crate::board::{Cell, CellSet, Forced};
use crate::request::SearchRequest;
use crate::result::SearchResult;

const MAX_DEPTH: usize = 99;
/// A win or a loss whose length stands for this many more depths is taken as final.
const DEPTHS_TO_CONFIRM: usize = 6;
/// With one move to choose from, a search of this depth gives it a score.
const DEPTH_FOR_AN_ONLY_MOVE: usize = 4;
/// From this depth on, a search for balance drops the most lopsided third of its moves after each
/// depth.
const DEPTH_TO_NARROW: usize = 3;
/// A search for balance keeps at least this many moves.
const MIN_BALANCING_MOVES: usize = 8;
/// The nodes for finding the fours that end a winning line.
const ENDING_NODES: u64 = 1000;

impl Searcher<'_> {
    /// Searches until a limit is met, and reports each finished depth. If `first_moves` are given,
    /// no other first move is considered.
    pub(crate) fn run(
        &mut self,
        request: &SearchRequest,
        first_moves: Option<&[Point]>,
        mut report: impl FnMut(&SearchResult),
    ) -> SearchResult {
        let cells = self.root_cells(request, first_moves);
        let mut moves = self.root_moves(cells);
        moves.truncate(request.breadth.unwrap_or(usize::MAX));
        let line_count = match request.goal {
            SearchGoal::Defences => moves.len(),
            SearchGoal::Best | SearchGoal::Balance(_) => request.lines.max(1).min(moves.len()),
        };
        // This many moves get a value of their own.
        let mut valued_count =
            if matches!(request.goal, SearchGoal::Balance(_)) { moves.len() } else { line_count };
        let is_unrestricted = first_moves.is_none()
            && request.goal == SearchGoal::Best
            && request.left_out.cells() == CellSet::EMPTY;

        let mut finished_depth = 0;
        let mut confirmations = 0;
        for depth in 1..=max_depth(request, moves.len()) {
            let values_before: Vec<_> = moves[..line_count].iter().map(|best| best.value).collect();
            self.search_to_depth(
                &mut moves,
                valued_count,
                request.goal,
                Depth::plies(depth as i32),
            );
            if self.budget.is_spent() {
                break;
            }
            finished_depth = depth;
            // Only a search for balance is narrowed. In any other, `valued_count` is `line_count`
            // already.
            if depth >= DEPTH_TO_NARROW {
                let two_thirds = (valued_count * 2 / 3).max(MIN_BALANCING_MOVES).max(line_count);
                valued_count = valued_count.min(two_thirds);
            }
            if is_unrestricted {
                self.store_root(&moves[0], Depth::plies(depth as i32));
            }
            report(&self.result(&moves[..line_count], depth));

            confirmations =
                if are_confirmed(&moves, &values_before) { confirmations + 1 } else { 0 };
            let time_percent = self.deserved_time_percent(&moves[0], values_before[0]);
            if confirmations >= DEPTHS_TO_CONFIRM || !self.budget.allows_another_depth(time_percent)
            {
                break;
            }
        }
        self.result(&moves[..line_count], finished_depth)
    }

    fn root_cells(&mut self, request: &SearchRequest, first_moves: Option<&[Point]>) -> CellSet {
        let left_out = request.left_out.cells();
        if let Some(points) = first_moves {
            let cells: CellSet = points.iter().copied().map(Cell::from).collect();
            return cells - left_out;
        }
        let sensible = CellSet::from_iter(self.position.sensible_moves()) - left_out;
        if request.goal == SearchGoal::Best && sensible != CellSet::EMPTY {
            return sensible;
        }
        CellSet::from_iter(self.position.legal_among(self.position.free() - left_out))
    }

    /// Gives `valued_count` of the moves a value at this depth, and puts first those that suit the
    /// goal.
    fn search_to_depth(
        &mut self,
        moves: &mut [RootMove],
        valued_count: usize,
        goal: SearchGoal,
        depth: Depth,
    ) {
        let must_pick_out_the_best = goal == SearchGoal::Best && valued_count < moves.len();
        for index in 0..valued_count {
            if must_pick_out_the_best {
                self.find_best(&mut moves[index..], depth);
            } else if goal == SearchGoal::Best || !moves[index].value.is_some_and(Value::is_decided)
            {
                // Only a search for the best cares whether a known win or loss could be shorter.
                self.find_best(&mut moves[index..=index], depth);
            }
        }
        let valued_moves = &mut moves[..valued_count];
        match goal {
            SearchGoal::Best | SearchGoal::Defences => {
                valued_moves.sort_by_key(|best| Reverse(best.value))
            }
            SearchGoal::Balance(wanted) => {
                let distance = |value: Value| value.minus(Value::estimate(wanted.into())).abs();
                valued_moves.sort_by_key(|best| best.value.map_or(i32::MAX, distance));
            }
        }
    }

    /// Keeps the root in the table. That helps a later search of an earlier position of the game,
    /// such as a review makes.
    fn store_root(&self, best: &RootMove, depth: Depth) {
        if let Some(value) = best.value {
            let entry =
                TableEntry { best_move: Some(best.cell), value, bound: Bound::Exact, depth };
            self.table.put(self.key(), 0, entry);
        }
    }

    /// The percentage of a usual move's time that this one deserves. It is more if the other moves
    /// were hard to refute, or if the value has just fallen.
    fn deserved_time_percent(&self, best: &RootMove, value_before: Option<Value>) -> u32 {
        let percent_on_best = (100 * best.nodes / self.position.nodes().max(1)) as i32;
        let percent_for_rivals = 50 + 3 * (100 - percent_on_best) / 2;
        let fall = match (value_before, best.value) {
            (Some(before), Some(now)) => before.minus(now),
            _ => 0,
        };
        let percent_for_fall = 100 + fall.clamp(-20, 100) / 2;
        let doubt = percent_for_rivals * percent_for_fall / 100;
        (100 + (doubt - 100) * self.tuning.doubt / 100).max(0) as u32
    }

    fn result(&mut self, moves: &[RootMove], depth: usize) -> SearchResult {
        SearchResult {
            lines: moves.iter().map(|root_move| self.line(root_move)).collect(),
            depth,
            nodes: self.position.nodes(),
            elapsed: self.budget.elapsed(),
            draw_logit: self.evaluator.draw_logit(&self.position),
        }
    }

    fn line(&mut self, root_move: &RootMove) -> Line {
        let value = root_move.value.unwrap_or_else(|| self.evaluate());
        let mut cells = root_move.pv.clone();
        if value.is_decided() && value != Value::win_at(1) {
            cells.extend(self.ending_after(&root_move.pv));
        }
        Line { score: value.into(), moves: cells.into_iter().map(Cell::point).collect() }
    }

    /// The fours and the five that follow `line`, which the search foresaw without playing them.
    fn ending_after(&mut self, line: &[Cell]) -> Vec<Cell> {
        let mut position = self.position.clone();
        for &cell in line {
            position.play(cell);
        }
        if position.forced() == Some(Forced::Lost) {
            return position.vain_block_and_five().map(Vec::from).unwrap_or_default();
        }
        let node_limit = position.nodes() + ENDING_NODES;
        match self.vcf.find(&mut position, |nodes| nodes > node_limit) {
            Some(_) => self.vcf.line().collect(),
            None => Vec::new(),
        }
    }
}

fn max_depth(request: &SearchRequest, move_count: usize) -> usize {
    let useful = match move_count {
        0 => 0,
        1 if !request.thorough => DEPTH_FOR_AN_ONLY_MOVE,
        _ => MAX_DEPTH,
    };
    let allowed = request.limits.depth.unwrap_or(MAX_DEPTH).max(1);
    useful.min(allowed)
}

/// Whether each line is the same win or loss that it was a depth before.
fn are_confirmed(moves: &[RootMove], values_before: &[Option<Value>]) -> bool {
    let mut pairs = moves.iter().zip(values_before);
    pairs.all(|(now, &before)| now.value == before && before.is_some_and(Value::is_decided))
}
