//! Follows an engine's messages through one search, and puts its best line into our own
//! coordinates.
//!
//! Engines write points in different [notations](PointNotation), and do not say which. A notation
//! is taken to fit if it puts each move of the line on a free point. The engine's move then
//! confirms it, since the line must start with that move.

use std::collections::VecDeque;

use gomoku_rules::{Board, Line, Point, Score};

use super::message::{PointNotation, SearchMessage};

const MOST_MESSAGES_KEPT: usize = 3;

/// What an outside engine has said of its search so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchInfo {
    /// Its last few messages, oldest first, with their points in our notation where they are
    /// understood.
    pub messages: Vec<String>,
    /// Its best line, if the messages are understood.
    pub line: Option<Line>,
    /// The depth that it last reported, or 0.
    pub depth: usize,
}

/// A line's moves, in the notation that fits them.
struct DecodedLine {
    notation: PointNotation,
    moves: Vec<Point>,
}

pub(crate) struct MessageLog<'a> {
    /// The position that is being searched.
    board: &'a Board,
    /// The notation that one of this engine's moves has confirmed.
    confirmed_notation: Option<PointNotation>,
    recent: VecDeque<String>,
    // Rapfi may give the score and the line in two messages, so each part is kept until it is
    // replaced.
    depth: usize,
    score: Option<Score>,
    last_with_moves: Option<SearchMessage>,
    /// The move with which the search has ended.
    played: Option<Point>,
}

impl<'a> MessageLog<'a> {
    /// `confirmed_notation` comes from the engine's earlier searches.
    pub(crate) fn new(board: &'a Board, confirmed_notation: Option<PointNotation>) -> Self {
        Self {
            board,
            confirmed_notation,
            recent: VecDeque::new(),
            depth: 0,
            score: None,
            last_with_moves: None,
            played: None,
        }
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    pub(crate) fn confirmed_notation(&self) -> Option<PointNotation> {
        self.confirmed_notation
    }

    pub(crate) fn add_message(&mut self, text: &str) {
        if self.recent.len() == MOST_MESSAGES_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(text.to_owned());

        let Some(message) = SearchMessage::parse(text) else { return };
        self.depth = message.depth.unwrap_or(self.depth);
        self.score = message.score.or(self.score);
        if !message.moves.is_empty() {
            self.last_with_moves = Some(message);
        }
    }

    /// Notes the move with which the search ended.
    pub(crate) fn add_move(&mut self, point: Point) {
        self.played = Some(point);
        if let Some(line) = self.decode_best_line() {
            self.confirmed_notation = Some(line.notation);
        }
    }

    pub(crate) fn info(&self) -> SearchInfo {
        let Some(DecodedLine { notation, moves }) = self.decode_best_line() else {
            return SearchInfo {
                messages: self.recent.clone().into(),
                line: None,
                depth: self.depth,
            };
        };
        let in_our_notation =
            |text: &String| self.reworded(text, notation).unwrap_or_else(|| text.clone());
        SearchInfo {
            messages: self.recent.iter().map(in_our_notation).collect(),
            line: self.score.map(|score| Line { score, moves }),
            depth: self.depth,
        }
    }

    /// A message with its moves in our notation, or `None` if it has none that fit.
    fn reworded(&self, text: &str, notation: PointNotation) -> Option<String> {
        let message = SearchMessage::parse(text)?;
        let moves = self.decode(&message, notation)?;
        let names: Vec<_> = moves.iter().map(Point::to_string).collect();
        Some(format!("{} {}", message.text_before_moves, names.join(" ")))
    }

    /// The last line that the engine gave, in the likeliest notation that fits it.
    fn decode_best_line(&self) -> Option<DecodedLine> {
        let message = self.last_with_moves.as_ref()?;
        let likeliest = self.confirmed_notation.unwrap_or(message.usual_notation);
        for notation in [likeliest, message.usual_notation].into_iter().chain(PointNotation::ALL) {
            if let Some(moves) = self.decode(message, notation)
                && self.played.is_none_or(|played| moves[0] == played)
            {
                return Some(DecodedLine { notation, moves });
            }
        }
        None
    }

    /// Returns `None` unless the message has moves, and each falls on a free point of its own.
    fn decode(&self, message: &SearchMessage, notation: PointNotation) -> Option<Vec<Point>> {
        let mut moves = Vec::new();
        for &written in &message.moves {
            let point = notation.read(written, self.board.size())?;
            if !self.board.is_free(point) || moves.contains(&point) {
                return None;
            }
            moves.push(point);
        }
        if moves.is_empty() { None } else { Some(moves) }
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::{board, point};

    use super::*;

    /// The depth, the score and the line that are understood from `messages`, and from the move if
    /// one was `played`.
    fn understood(messages: &[&str], played: Option<&str>) -> Option<String> {
        let board = board("h8 i7 k10", "i9 j6");
        let mut log = MessageLog::new(&board, None);
        for text in messages {
            log.add_message(text);
        }
        if let Some(name) = played {
            log.add_move(point(name));
        }
        let SearchInfo { line, depth, .. } = log.info();
        line.map(|line| format!("{depth} {} {line}", line.score))
    }

    #[test]
    fn each_engines_line_is_read_in_our_coordinates_before_and_after_its_move() {
        let rapfi = [
            "OptiTime 502ms | MaxTime 670ms",
            "Depth 12-11 | Eval -2 | Time 45ms | H10 J7 H9",
            "Speed 323K | Depth 13-25 | Eval -125 | Node 218K | Time 674ms",
            "Bestline H10 J9",
        ];
        let embryo = ["depth 13-23 ev 25 n 208k n/ms 294 tm 710 pv Xj7 Oh5"];
        let ours = [
            "line 1 depth 9 score +40 nodes 5000 ms 20 moves j8 k9",
            "line 2 depth 9 score -M4 nodes 5000 ms 20 moves a1",
        ];
        // Rapfi counts rows from 1 at the top, so its `H10` is h6. Embryo counts them from 0 there,
        // so its `j7` is j8. Their scores are put on our scale, on which 125 becomes 156.
        for (messages, played, expected) in [
            (&rapfi[..2], "h6", "12 -2 h6 j9 h7"),
            (&rapfi, "h6", "13 -156 h6 j7"),
            (&embryo, "j8", "13 +31 j8 h10"),
            (&ours, "j8", "9 +40 j8 k9"),
        ] {
            assert_eq!(understood(messages, None).as_deref(), Some(expected));
            assert_eq!(understood(messages, Some(played)).as_deref(), Some(expected));
        }
    }

    #[test]
    fn the_move_settles_the_notation_for_later_searches_too() {
        let board = board("h8", "");
        let text = "Depth 5-7 | Eval 0 | Time 2ms | B3 C3";
        // These moves are `B3` counted from the top, counted from the bottom, and turned.
        for (played, line) in [("b13", "b13 c13"), ("b3", "b3 c3"), ("m14", "m14 m13")] {
            let mut first = MessageLog::new(&board, None);
            first.add_message(text);
            first.add_move(point(played));
            let mut second = MessageLog::new(&board, first.confirmed_notation());
            second.add_message(text);
            assert_eq!(second.info().messages, [text.replace("B3 C3", line)]);
        }
    }

    #[test]
    fn what_is_not_understood_or_not_confirmed_gives_no_line() {
        for text in
            ["thinking hard", "pv H10", "ev 5 pv", "ev 5 pv Z99", "ev 5 pv A1 A1", "ev 5 | 五"]
        {
            assert_eq!(understood(&[text], None), None, "{text}");
        }
        assert_eq!(understood(&["ev 5 pv H10"], Some("a1")), None);
    }
}
