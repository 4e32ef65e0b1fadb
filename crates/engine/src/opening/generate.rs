//! The searches that make the engine's opening book.
//!
//! Under the opening rule Swap2, one player places three stones and the other chooses a colour, so
//! the stones have to be *even*, or favour neither side. Under Renju's opening rules, Black offers
//! several *fifth moves* and White picks one, so the book scores many of those.

use gomoku_rules::{Action, OpeningRule, Point, Rule, Size, State};

use super::book::{BookOpening, BookReply, EngineBook};
use super::random::balanced_opening;
use super::{as_number, distinct_moves};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::random::splitmix64;
use crate::request::SearchRequest;
use crate::stop::Stop;

/// How many of White's fourth moves are followed in each Renju opening.
const FOURTH_MOVES: usize = 3;
/// How many of Black's fifth moves are scored after each of those.
const FIFTH_MOVES: usize = 10;
/// The nodes for finding three stones that may be an even Swap2 opening.
const CANDIDATE_NODES: u64 = 40_000;
/// A Swap2 opening must stay even through ever longer searches. Each takes the full number of nodes
/// divided by one of these.
const SIEVE_DIVISORS: [u64; 4] = [100, 20, 4, 1];

/// Makes the text of the built-in book, `book.txt`.
///
/// The book has `swap2_openings` even openings under each of freestyle and standard, and Renju's 26
/// openings. Each position is searched for `nodes`, and `progress` is called after each opening. If
/// `stop` is raised, the book has what was found until then.
pub fn generate_book(
    engine: &mut Engine,
    swap2_openings: usize,
    nodes: u64,
    stop: &Stop,
    progress: impl Fn(),
) -> String {
    let mut generator = Generator { engine, nodes, stop };
    let mut openings = Vec::new();
    for rule in [Rule::Freestyle, Rule::Standard] {
        let wanted = openings.len() + swap2_openings;
        let mut attempt = 0;
        while openings.len() < wanted && !stop.is_raised() {
            let seed = splitmix64(attempt) ^ rule as u64;
            if let Some(opening) = generator.even_opening(rule, seed) {
                openings.push(opening);
                progress();
            }
            attempt += 1;
        }
    }
    for moves in renju_openings() {
        let Some(opening) = generator.search(Rule::Renju, moves, FOURTH_MOVES, nodes) else {
            break;
        };
        let after_fourth_moves = generator.after_fourth_moves(&opening);
        openings.push(opening);
        openings.extend(after_fourth_moves);
        progress();
    }
    EngineBook { openings }.to_string()
}

struct Generator<'a> {
    engine: &'a mut Engine,
    nodes: u64,
    stop: &'a Stop,
}

impl Generator<'_> {
    /// The three random stones that `seed` gives, if they prove to be even.
    fn even_opening(&mut self, rule: Rule, seed: u64) -> Option<BookOpening> {
        let empty = State::new(rule, Size::DEFAULT);
        let limits = Limits::nodes(CANDIDATE_NODES);
        let moves = balanced_opening(self.engine, &empty, 3, limits, seed, self.stop);
        let mut deepest = None;
        for divisor in SIEVE_DIVISORS {
            let opening = self.search(rule, moves.clone(), 1, self.nodes / divisor)?;
            if !opening.is_even() {
                return None;
            }
            deepest = Some(opening);
        }
        deepest
    }

    /// The positions after each of the fourth moves of a Renju opening.
    fn after_fourth_moves(&mut self, opening: &BookOpening) -> Vec<BookOpening> {
        let search_after = |fourth: &BookReply| {
            let mut moves = opening.moves.clone();
            moves.push(fourth.point);
            self.search(Rule::Renju, moves, FIFTH_MOVES, self.nodes)
        };
        opening.replies.iter().map_while(search_after).collect()
    }

    /// Finds the `reply_count` best replies to `moves`. Returns `None` if the search was stopped.
    fn search(
        &mut self,
        rule: Rule,
        moves: Vec<Point>,
        reply_count: usize,
        nodes: u64,
    ) -> Option<BookOpening> {
        let mut state = State::new(rule, Size::DEFAULT);
        for &point in &moves {
            state.apply(Action::Place(point)).ok()?;
        }
        // Only under Renju's opening rules does a move count as the same as its mirror image.
        let first_moves = (rule == Rule::Renju).then(|| distinct_moves(&state));
        let request =
            SearchRequest { lines: reply_count, ..SearchRequest::new(Limits::nodes(nodes)) };
        let result =
            self.engine.analyse_among(&state, first_moves.as_deref(), &request, self.stop, |_| {});
        if self.stop.is_raised() {
            return None;
        }
        let replies = result
            .lines
            .iter()
            .map(|line| BookReply { point: line.moves[0], score: as_number(line.score) })
            .collect();
        Some(BookOpening { rule, moves, replies })
    }
}

/// The three stones of each opening that RIF's rule allows.
fn renju_openings() -> Vec<Vec<Point>> {
    fn extend(state: &State, moves: &mut Vec<Point>, openings: &mut Vec<Vec<Point>>) {
        if moves.len() == 3 {
            openings.push(moves.clone());
            return;
        }
        for point in distinct_moves(state) {
            let mut next = state.clone();
            if next.apply(Action::Place(point)).is_ok() {
                moves.push(point);
                extend(&next, moves, openings);
                moves.pop();
            }
        }
    }
    let start = State::with_opening_rule(Rule::Renju, Size::DEFAULT, OpeningRule::Rif);
    let mut openings = Vec::new();
    extend(&start, &mut Vec::new(), &mut openings);
    openings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renju_has_26_openings() {
        assert_eq!(renju_openings().len(), 26);
    }
}
