//! The engine's own opening book: what long searches have found on the 15x15 board.
//!
//! Each line of `book.txt` has a rule, the moves that lead to a position, and after a colon the
//! best moves there with their scores: `renju h8 h9 i9: g7 -120, i8 -204`. An entry also stands for
//! each rotation and reflection of its position.

use std::cmp::Reverse;
use std::fmt;
use std::sync::LazyLock;

use gomoku_rules::{
    Colour, Line, Point, Rule, Score, Size, State, Symmetry, are_mirrored, parse_moves,
};

use super::EVEN_MARGIN;

pub(crate) struct EngineBook {
    pub openings: Vec<BookOpening>,
}

/// One entry of the book, which is one line of `book.txt`.
pub(crate) struct BookOpening {
    pub rule: Rule,
    pub moves: Vec<Point>,
    /// The best moves from there, best first. None of them mirrors another.
    pub replies: Vec<BookReply>,
}

#[derive(Clone, Copy)]
pub(crate) struct BookReply {
    pub point: Point,
    /// The score for the side that plays it.
    pub score: i32,
}

impl EngineBook {
    pub(crate) fn built_in() -> &'static Self {
        static BOOK: LazyLock<EngineBook> = LazyLock::new(|| {
            let parse = |line| BookOpening::parse(line).expect("the built-in book is well formed");
            EngineBook { openings: include_str!("book.txt").lines().map(parse).collect() }
        });
        &BOOK
    }

    /// The openings whose moves begin with the stones of `state`, each turned to fit those stones.
    /// An opening comes once for each symmetry in which it fits.
    fn openings_through(&self, state: &State) -> Vec<BookOpening> {
        let stones = state.board().stones().count();
        let colour_of_move = |index: usize| Colour::BOTH[index % 2];
        if state.size() != Size::DEFAULT || state.turn() != colour_of_move(stones) {
            return Vec::new();
        }
        let fits = |opening: &BookOpening| {
            let is_on_board = |index: usize| {
                state.board().get(opening.moves[index]) == Some(colour_of_move(index))
            };
            opening.moves.len() >= stones && (0..stones).all(is_on_board)
        };
        self.openings
            .iter()
            .filter(|opening| opening.rule == state.rule())
            .flat_map(|opening| Symmetry::all().map(|symmetry| opening.turned(symmetry)))
            .filter(fits)
            .collect()
    }

    /// The best `count` moves in `state`, taken from `first_moves` if those are given. Returns
    /// `None` unless the book knows that many.
    pub(crate) fn lines(
        &self,
        state: &State,
        first_moves: Option<&[Point]>,
        count: usize,
    ) -> Option<Vec<Line>> {
        let stones = state.board().stones().count();
        let mut openings = self.openings_through(state).into_iter();
        let mut replies = openings.find(|opening| opening.moves.len() == stones)?.replies;
        if let Some(points) = first_moves {
            let reply_on = |&point: &Point| {
                let mirrors = |reply: &&BookReply| are_mirrored(state.board(), reply.point, point);
                Some(BookReply { point, score: replies.iter().find(mirrors)?.score })
            };
            replies = points.iter().filter_map(reply_on).collect();
            replies.sort_by_key(|reply| Reverse(reply.score));
        }
        let line =
            |reply: &BookReply| Line { score: Score::Value(reply.score), moves: vec![reply.point] };
        Some(replies.get(..count)?.iter().map(line).collect())
    }

    /// The next stone of each *even* opening, one that favours neither side, that has `length`
    /// stones and begins as `state` does.
    ///
    /// Under Renju this returns nothing. The book has Renju's few openings only to judge them, and
    /// games would soon repeat if the engine played them.
    pub(crate) fn stones_towards_even_openings(&self, state: &State, length: usize) -> Vec<Point> {
        if state.rule() == Rule::Renju {
            return Vec::new();
        }
        let stones = state.board().stones().count();
        self.openings_through(state)
            .iter()
            .filter(|opening| opening.moves.len() == length && opening.is_even())
            .filter_map(|opening| opening.moves.get(stones).copied())
            .collect()
    }
}

impl BookOpening {
    fn parse(line: &str) -> Option<Self> {
        let (position, replies) = line.split_once(": ")?;
        let (rule_name, moves) = position.split_once(' ')?;
        Some(Self {
            rule: Rule::ALL.into_iter().find(|rule| rule.to_string() == rule_name)?,
            moves: parse_moves(moves).ok()?,
            replies: replies.split(", ").map(BookReply::parse).collect::<Option<_>>()?,
        })
    }

    pub(crate) fn is_even(&self) -> bool {
        self.replies.first().is_some_and(|best| best.score.abs() <= EVEN_MARGIN)
    }

    fn turned(&self, symmetry: Symmetry) -> Self {
        let turn_point = |point| symmetry.apply(point, Size::DEFAULT);
        let turn_reply = |reply: &BookReply| BookReply { point: turn_point(reply.point), ..*reply };
        Self {
            rule: self.rule,
            moves: self.moves.iter().copied().map(turn_point).collect(),
            replies: self.replies.iter().map(turn_reply).collect(),
        }
    }
}

impl BookReply {
    fn parse(text: &str) -> Option<Self> {
        let (point, score) = text.split_once(' ')?;
        Some(Self { point: point.parse().ok()?, score: score.parse().ok()? })
    }
}

/// Writes the book as `book.txt` has it.
impl fmt::Display for EngineBook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for BookOpening { rule, moves, replies } in &self.openings {
            let moves: Vec<_> = moves.iter().map(Point::to_string).collect();
            let replies: Vec<_> = replies
                .iter()
                .map(|BookReply { point, score }| format!("{point} {score}"))
                .collect();
            writeln!(f, "{rule} {}: {}", moves.join(" "), replies.join(", "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::Action;
    use gomoku_rules::testing::state;

    use super::*;

    #[test]
    fn the_built_in_book_is_written_as_it_is_read_and_its_moves_are_legal() {
        let book = EngineBook::built_in();
        assert_eq!(book.to_string(), include_str!("book.txt"));
        for opening in &book.openings {
            let mut state = State::new(opening.rule, Size::DEFAULT);
            for &point in &opening.moves {
                state.apply(Action::Place(point)).unwrap();
            }
            assert!(opening.replies.iter().all(|reply| state.check(reply.point).is_ok()));
        }
    }

    #[test]
    fn a_position_is_found_turned_and_a_move_by_its_mirror_image() {
        let line = format!("{} h8 h9 h10: g9 40, g11 -10", Rule::Renju);
        let book = EngineBook { openings: vec![BookOpening::parse(&line).unwrap()] };
        let scored_moves = |moves, first_moves, count| {
            let first_moves = parse_moves(first_moves).unwrap();
            let lines = book.lines(&state(Rule::Renju, moves), Some(&first_moves), count)?;
            let texts: Vec<_> = lines.iter().map(|line| format!("{line} {}", line.score)).collect();
            Some(texts.join(", "))
        };
        // This is the book's column turned into a row, where i7 stands for g9 and k7 for g11. The
        // book does not know a1.
        assert_eq!(scored_moves("h8 i8 j8", "k7 a1 i7", 2).unwrap(), "i7 +40, k7 -10");
        assert_eq!(scored_moves("h8 i8 j8", "k7 a1", 2), None);
        // These are the same points, but White's stone is at the end of the row.
        assert_eq!(scored_moves("h8 j8 i8", "i7", 1), None);
    }
}
