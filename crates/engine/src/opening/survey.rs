//! The searches that make the book.

use gomoku_rules::{Action, OpeningRule, Point, Rule, Size, State};

use super::book::Entry;
use super::duties::{different_moves, value};
use super::{Book, EVEN};
use crate::{Engine, Limits, SearchRequest, Stop, splitmix64};

/// How many of White's fourth moves are followed in Renju, and how many fifth moves after each.
const FOURTHS: usize = 3;
const FIFTHS: usize = 10;
/// A Swap2 opening must stay even through searches of these parts of the nodes.
const SIEVES: [u64; 4] = [100, 20, 4, 1];

impl Engine {
    /// Searches Renju's 26 openings, and finds so many even Swap2 `openings` under each of freestyle and
    /// standard. Each position gets `nodes`, and `progress` hears of each opening.
    pub(crate) fn write_book(
        &mut self,
        openings: usize,
        nodes: u64,
        stop: &Stop,
        progress: impl Fn(),
    ) -> Book {
        let mut entries = Vec::new();
        for rule in [Rule::Freestyle, Rule::Standard] {
            let seeds =
                (0..).take_while(|_| !stop.is_raised()).map(|it| splitmix64(it) ^ rule as u64);
            let even = seeds.filter_map(|seed| self.even_entry(rule, nodes, seed, stop));
            entries.extend(even.take(openings).inspect(|_| progress()));
        }
        for moves in renju_openings() {
            let Some(opening) = self.entry(Rule::Renju, moves, (FOURTHS, nodes), stop) else {
                break;
            };
            let fourths = opening.answers.iter().map(|it| [&opening.moves[..], &[it.0]].concat());
            let fourths: Vec<_> = fourths
                .map_while(|moves| self.entry(Rule::Renju, moves, (FIFTHS, nodes), stop))
                .collect();
            entries.extend([opening].into_iter().chain(fourths));
            progress();
        }
        Book(entries)
    }

    fn even_entry(&mut self, rule: Rule, nodes: u64, seed: u64, stop: &Stop) -> Option<Entry> {
        let moves =
            self.balanced_opening((rule, Size::DEFAULT), 3, Limits::nodes(40_000), seed, stop);
        SIEVES.into_iter().try_fold(None, |_, part| {
            let entry = self.entry(rule, moves.clone(), (1, nodes / part), stop)?;
            (entry.answers[0].1.abs() <= EVEN).then_some(Some(entry))
        })?
    }

    /// `None` if the search was stopped.
    fn entry(
        &mut self,
        rule: Rule,
        moves: Vec<Point>,
        (lines, nodes): (usize, u64),
        stop: &Stop,
    ) -> Option<Entry> {
        let mut state = State::new(rule, Size::DEFAULT);
        moves.iter().try_for_each(|&point| state.apply(Action::Place(point))).ok()?;
        let request = SearchRequest { lines, ..SearchRequest::new(Limits::nodes(nodes)) };
        // Only under Renju's opening rules does a move count as its mirror image.
        let among = (rule == Rule::Renju).then(|| different_moves(&state));
        let found = self.analyse_among(&state, among.as_deref(), &request, stop, |_| {});
        let answers = found.lines.iter().map(|line| (line.moves[0], value(line))).collect();
        (!stop.is_raised()).then_some(Entry { rule, moves, answers })
    }
}

/// The three stones of each opening that RIF's rule allows.
fn renju_openings() -> Vec<Vec<Point>> {
    let mut openings =
        vec![(State::with_opening_rule(Rule::Renju, Size::DEFAULT, OpeningRule::Rif), Vec::new())];
    for _ in 0..3 {
        let longer = |(state, moves): &(State, Vec<Point>)| {
            let step = |point| {
                let mut state = state.clone();
                state.apply(Action::Place(point)).ok()?;
                Some((state, [moves, &[point][..]].concat()))
            };
            Vec::from_iter(different_moves(state).into_iter().filter_map(step))
        };
        openings = openings.iter().flat_map(longer).collect();
    }
    openings.into_iter().map(|(_, moves)| moves).collect()
}

#[test]
fn renju_has_26_openings() {
    assert_eq!(renju_openings().len(), 26);
}
