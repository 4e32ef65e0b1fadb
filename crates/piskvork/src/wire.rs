//! How the protocol writes points, rules and words, at either end.

use std::fmt;

use gomoku_rules::{Point, Rule, Size};

/// A point as the protocol writes it: `x,y`, counted from 0 at the top left. It may lie off the
/// board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WirePoint {
    pub x: i64,
    pub y: i64,
}

impl WirePoint {
    /// The protocol has no pass. This is how Rapfi, the leading engine, writes one.
    pub(crate) const PASS: Self = Self { x: -1, y: -1 };

    pub(crate) fn new(point: Point, size: Size) -> Self {
        let (x, y) = size.top_down(point);
        Self { x: x as i64, y: y as i64 }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        match parse_numbers(text)?[..] {
            [x, y] => Some(Self { x, y }),
            _ => None,
        }
    }

    /// Returns `None` if the point lies off a board of this size.
    pub(crate) fn to_point(self, size: Size) -> Option<Point> {
        let x = self.x.try_into().ok()?;
        let y = self.y.try_into().ok()?;
        size.point_from_top(x, y)
    }
}

impl fmt::Display for WirePoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The number by which `INFO rule` names a rule.
pub(crate) fn rule_number(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 4,
        Rule::Caro => 8,
        Rule::CaroExact => 9,
    }
}

/// Reads whole numbers that have commas or spaces between them. Returns `None` if there is anything
/// else.
pub(crate) fn parse_numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|character: char| character == ',' || character.is_whitespace());
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// A line's first word, and the rest.
pub(crate) fn split_first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim())
}
