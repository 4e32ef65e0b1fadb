//! What the words around a text diagram say: who is to move, and what the answer is.

use gomoku_rules::{Colour, Point};

use crate::ReadLimit;
use crate::scan::{self, TokenKind};

// The phrases that are known, in Chinese, Japanese, Korean, English and Russian.
const BLACK_TO_MOVE: [&str; 10] = [
    "黑先",
    "黒先",
    "黑棋先",
    "黑方先",
    "黒番",
    "흑선",
    "black to",
    "black first",
    "ход черных",
    "ход чёрных",
];
const WHITE_TO_MOVE: [&str; 8] =
    ["白先", "白棋先", "白方先", "白番", "백선", "white to", "white first", "ход белых"];
const ANSWER: [&str; 9] =
    ["answer", "solution", "答案", "解答", "正解", "정답", "ответ", "Ответ", "Решение"];

/// The colour that `line` says is to move, unless it names both.
pub fn named_turn(line: &str) -> Option<Colour> {
    let line = line.to_lowercase();
    let names_black = BLACK_TO_MOVE.iter().any(|words| line.contains(words));
    let names_white = WHITE_TO_MOVE.iter().any(|words| line.contains(words));
    match (names_black, names_white) {
        (true, false) => Some(Colour::Black),
        (false, true) => Some(Colour::White),
        _ => None,
    }
}

/// The moves of a line such as `Answer: 1. h8 i9`, or of one that has nothing but moves.
pub fn parse_answer(line: &str) -> Option<Vec<Point>> {
    // `h8/i9` and `h8, i9` may be two alternative answers, and so are not read as one line of play.
    if line.contains(|c| scan::is_one_of(c, "/,;(")) {
        return None;
    }
    let after_label = ANSWER.iter().find_map(|label| scan::strip_prefix(line, label));
    let mut moves = Vec::new();
    for token in scan::tokens(after_label.unwrap_or(line)).take(ReadLimit::Line.get()) {
        let next_move = moves.len() + 1;
        let next_pair = moves.len() / 2 + 1;
        match token.kind {
            TokenKind::Point(point) => moves.push(point),
            // A number is passed over if it counts the next move, or the next pair of moves.
            TokenKind::Number(number) if number == next_move || number == next_pair => {}
            _ => return None,
        }
    }
    // With no label, a lone `A1` may be the number of a problem.
    let fewest = if after_label.is_some() { 1 } else { 2 };
    (moves.len() >= fewest).then_some(moves)
}
