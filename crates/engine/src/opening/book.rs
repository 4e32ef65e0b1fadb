//! What long searches have found in openings on the usual board.
//!
//! Each line of `book.txt` has a rule, the moves that lead to a position, and after a colon the best
//! moves there with their scores: `renju h8 h9 i9: g7 -120, i8 -204`. It holds in every symmetry.

use std::cmp::Reverse;
use std::fmt;
use std::sync::LazyLock;

use gomoku_rules::{
    Colour, Line, Point, Rule, Score, Size, State, Symmetry, are_mirrored, parse_moves,
};

use super::EVEN;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Book(pub(super) Vec<Entry>);

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub rule: Rule,
    pub moves: Vec<Point>,
    /// The best first. None mirrors another.
    pub answers: Vec<(Point, i32)>,
}

impl Book {
    pub(super) fn built_in() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            let entries = include_str!("book.txt").lines().map(Entry::parse);
            Book(entries.collect::<Option<_>>().expect("the built-in book is well formed"))
        });
        &BOOK
    }

    /// Each entry whose moves begin with the stones of `state`, with the symmetry in which they do.
    fn through(&self, state: &State) -> impl Iterator<Item = (&Entry, Symmetry)> {
        let stones = state.board().stones().count();
        let is_usual = state.size() == Size::DEFAULT && state.turn() == Colour::BOTH[stones % 2];
        let entries = self.0.iter().filter(move |it| is_usual && it.rule == state.rule());
        let turned = entries.flat_map(|entry| Symmetry::all().map(move |way| (entry, way)));
        turned.filter(move |(entry, way)| {
            let colours =
                entry.moves.iter().map(|&at| state.board().get(way.apply(at, Size::DEFAULT)));
            colours.take(stones).eq(Colour::BOTH.map(Some).into_iter().cycle().take(stones))
        })
    }

    /// The best `count` moves, from `among` if that is given. `None` unless the book has so many.
    pub(super) fn lines(
        &self,
        state: &State,
        among: Option<&[Point]>,
        count: usize,
    ) -> Option<Vec<Line>> {
        let stones = state.board().stones().count();
        let (entry, way) = self.through(state).find(|(entry, _)| entry.moves.len() == stones)?;
        let mut answers: Vec<_> = entry
            .answers
            .iter()
            .map(|&(at, score)| (way.apply(at, Size::DEFAULT), score))
            .collect();
        if let Some(points) = among {
            let score = |&point: &Point| {
                let twin = answers.iter().find(|it| are_mirrored(state.board(), it.0, point))?;
                Some((point, twin.1))
            };
            answers = points.iter().filter_map(score).collect();
            answers.sort_by_key(|&(_, score)| Reverse(score));
        }
        let line = |&(point, score)| Line { score: Score::Value(score), moves: vec![point] };
        Some(answers.get(..count)?.iter().map(line).collect())
    }

    /// The next stone of each even opening of `length` stones that begins as `state` does. Renju has
    /// none, as its few are there to be judged, and would soon repeat.
    pub(super) fn even_stones(&self, state: &State, length: usize) -> Vec<Point> {
        let is_even = |entry: &Entry| {
            let is_level = entry.answers.first().is_some_and(|best| best.1.abs() <= EVEN);
            is_level && entry.moves.len() == length && entry.rule != Rule::Renju
        };
        let stones = state.board().stones().count();
        let next = |(entry, way): (&Entry, Symmetry)| {
            Some(way.apply(*entry.moves.get(stones)?, Size::DEFAULT))
        };
        self.through(state).filter(|(entry, _)| is_even(entry)).filter_map(next).collect()
    }
}

impl Entry {
    fn parse(line: &str) -> Option<Self> {
        let (position, answers) = line.split_once(": ")?;
        let (rule, moves) = position.split_once(' ')?;
        let answer = |text: &str| {
            let (point, score) = text.split_once(' ')?;
            Some((point.parse().ok()?, score.parse().ok()?))
        };
        Some(Self {
            rule: Rule::ALL.into_iter().find(|it| it.to_string() == rule)?,
            moves: parse_moves(moves).ok()?,
            answers: answers.split(", ").map(answer).collect::<Option<_>>()?,
        })
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Entry { rule, moves, answers } in &self.0 {
            let moves = Vec::from_iter(moves.iter().map(Point::to_string)).join(" ");
            let answers = Vec::from_iter(answers.iter().map(|(at, score)| format!("{at} {score}")));
            writeln!(f, "{rule} {moves}: {}", answers.join(", "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::state;

    use super::*;

    #[test]
    fn the_built_in_book_is_written_as_it_is_read_and_its_moves_are_legal() {
        assert_eq!(Book::built_in().to_string(), include_str!("book.txt"));
        for Entry { rule, moves, answers } in &Book::built_in().0 {
            let state = state(*rule, &Vec::from_iter(moves.iter().map(Point::to_string)).join(" "));
            assert!(answers.iter().all(|&(point, _)| state.check(point).is_ok()));
        }
    }

    #[test]
    fn a_position_is_found_turned_and_a_move_by_its_mirror_image() {
        let line = format!("{} h8 h9 h10: g9 40, g11 -10", Rule::Renju);
        let book = Book(vec![Entry::parse(&line).unwrap()]);
        let scores = |moves, among: &str, count| {
            let lines =
                book.lines(&state(Rule::Renju, moves), Some(&parse_moves(among).unwrap()), count)?;
            Some(Vec::from_iter(lines.iter().map(|it| format!("{it} {}", it.score))).join(", "))
        };
        assert_eq!(scores("h8 i8 j8", "k7 a1 i7", 2).unwrap(), "i7 +40, k7 -10");
        assert_eq!(scores("h8 i8 j8", "k7 a1", 2), None);
        assert_eq!(scores("h8 j8 i8", "i7", 1), None);
    }
}
