//! Following an engine's messages through one search, in our own coordinates.

use gomoku_rules::{Board, Line, Point, Score};

use super::message::{Message, Notation};

/// So many of the last messages are kept.
const MESSAGES: usize = 3;

/// What an engine has said so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchInfo {
    /// The oldest first.
    pub messages: Vec<String>,
    /// Its best line, if the messages are understood.
    pub line: Option<Line>,
    pub depth: usize,
}

pub(super) struct Listener<'a> {
    board: &'a Board,
    /// The one that this engine's last move bore out.
    pub notation: Option<Notation>,
    messages: Vec<String>,
    pub depth: usize,
    score: Option<Score>,
    /// The last message that had moves.
    plan: Option<Message>,
    played: Option<Point>,
}

impl<'a> Listener<'a> {
    pub fn new(board: &'a Board, notation: Option<Notation>) -> Self {
        let (messages, depth, score, plan, played) = Default::default();
        Self { board, notation, messages, depth, score, plan, played }
    }

    /// Rapfi may give the score and the line in two messages.
    pub fn hear(&mut self, text: &str) {
        self.messages.push(text.into());
        self.messages.drain(..self.messages.len().saturating_sub(MESSAGES));
        let Some(message) = Message::parse(text) else { return };
        (self.depth, self.score) =
            (message.depth.unwrap_or(self.depth), message.score.or(self.score));
        if !message.moves.is_empty() {
            self.plan = Some(message);
        }
    }

    /// The move shows how the engine writes points, as its line must begin with it.
    pub fn hear_move(&mut self, point: Point) {
        self.played = Some(point);
        self.notation = self.reading().map(|it| it.0).or(self.notation);
    }

    pub fn talk(&self) -> SearchInfo {
        let (notation, moves) = self.reading().unzip();
        let reworded = |text: &String| {
            let message = Message::parse(text)?;
            let moves = self.read(&message, notation?)?.into_iter().map(|it| format!(" {it}"));
            Some(message.preamble + &moves.collect::<String>())
        };
        SearchInfo {
            messages: self.messages.iter().map(|it| reworded(it).unwrap_or(it.clone())).collect(),
            line: self.score.zip(moves).map(|(score, moves)| Line { score, moves }),
            depth: self.depth,
        }
    }

    /// The likeliest notation in which the plan makes sense, and its moves.
    fn reading(&self) -> Option<(Notation, Vec<Point>)> {
        let plan = self.plan.as_ref()?;
        let notations = self.notation.into_iter().chain([plan.notation]).chain(Notation::ALL);
        let mut readings = notations.filter_map(|it| Some((it, self.read(plan, it)?)));
        readings.find(|(_, moves)| self.played.is_none_or(|point| moves[0] == point))
    }

    /// `None` unless there are moves, each on a free point of its own.
    fn read(&self, message: &Message, notation: Notation) -> Option<Vec<Point>> {
        let mut moves = Vec::new();
        for &written in &message.moves {
            let point = notation.read(written, self.board.size());
            moves.push(point.filter(|it| self.board.is_free(*it) && !moves.contains(it))?);
        }
        (!moves.is_empty()).then_some(moves)
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::{board, point};

    use super::*;

    /// The depth, the score and the line, once `played` is played.
    fn understood(messages: &[&str], played: Option<&str>) -> Option<String> {
        let board = board("h8 i7 k10", "i9 j6");
        let mut listener = Listener::new(&board, None);
        messages.iter().for_each(|text| listener.hear(text));
        played.into_iter().for_each(|at| listener.hear_move(point(at)));
        let SearchInfo { line, depth, .. } = listener.talk();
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
        for (messages, played, expected) in [
            (&rapfi[..2], "h6", "12 -2 h6 j9 h7"),
            (&rapfi, "h6", "13 -156 h6 j7"),
            (&embryo, "j8", "13 +31 j8 h10"),
            (&ours, "j8", "9 +40 j8 k9"),
        ] {
            for played in [None, Some(played)] {
                assert_eq!(understood(messages, played).as_deref(), Some(expected));
            }
        }
    }

    #[test]
    fn the_move_settles_the_notation_for_later_searches_too() {
        let (board, text) = (board("h8", ""), "Depth 5-7 | Eval 0 | Time 2ms | B3 C3");
        for (played, line) in [("b13", "b13 c13"), ("b3", "b3 c3"), ("m14", "m14 m13")] {
            let mut first = Listener::new(&board, None);
            first.hear(text);
            first.hear_move(point(played));
            let mut second = Listener::new(&board, first.notation);
            second.hear(text);
            assert_eq!(second.talk().messages, [text.replace("B3 C3", line)]);
        }
    }

    #[test]
    fn what_is_not_understood_or_not_borne_out_gives_no_line() {
        for text in
            ["thinking hard", "pv H10", "ev 5 pv", "ev 5 pv Z99", "ev 5 pv A1 A1", "ev 5 | 五"]
        {
            assert_eq!(understood(&[text], None), None, "{text}");
        }
        assert_eq!(understood(&["ev 5 pv H10"], Some("a1")), None);
    }
}
