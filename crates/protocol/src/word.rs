//! A step of a game as text.

use std::fmt;

use gomoku_rules::{Action, Colour, Point};
use serde::{Deserialize, Serialize, Serializer};

/// An action as text, such as `h8`, `pass` or `take-white`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Word(pub Action);

pub fn words(points: impl IntoIterator<Item = Point>) -> Vec<Word> {
    points.into_iter().map(|point| Word(Action::Place(point))).collect()
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Action::Place(point) => point.fmt(f),
            Action::Pass => f.write_str("pass"),
            Action::Choose(colour) => write!(f, "take-{colour}"),
            Action::Waive => f.write_str("waive"),
            Action::Declare(count) => write!(f, "declare-{count}"),
            Action::Offer(point) => write!(f, "offer-{point}"),
            Action::Resign(colour) => write!(f, "resign-{colour}"),
            Action::TimeOut(colour) => write!(f, "time-{colour}"),
            Action::Agree => f.write_str("draw"),
            Action::SetUp(_) => f.write_str("set-up"),
        }
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for Word {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let colour = |name: &str| Colour::BOTH.into_iter().find(|it| it.to_string() == name);
        let action = match text.split_once('-').unwrap_or((&text, "")) {
            ("pass", "") => Some(Action::Pass),
            ("waive", "") => Some(Action::Waive),
            ("draw", "") => Some(Action::Agree),
            ("take", name) => colour(name).map(Action::Choose),
            ("resign", name) => colour(name).map(Action::Resign),
            ("time", name) => colour(name).map(Action::TimeOut),
            ("declare", count) => count.parse().ok().map(Action::Declare),
            ("offer", point) => point.parse().ok().map(Action::Offer),
            _ => text.parse().ok().map(Action::Place),
        };
        action.map(Self).ok_or("that is neither a point, such as h8, nor a choice")
    }
}
