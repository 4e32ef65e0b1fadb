//! A step of a game as a short text.

use std::fmt;

use gomoku_rules::{Action, Colour};
use serde::{Deserialize, Serialize, Serializer};

use super::Wire;
use super::names::Named;

/// A step as text, such as `h8`, `pass` or `take-white`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Action", as = "String"))]
pub struct ActionText(Action);

impl Wire for Action {
    type Form = ActionText;

    fn to_wire(&self) -> ActionText {
        ActionText(*self)
    }

    fn from_wire(ActionText(action): ActionText) -> Self {
        action
    }
}

impl fmt::Display for ActionText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Action::Place(point) => point.fmt(f),
            Action::Pass => f.write_str("pass"),
            Action::Choose(colour) => write!(f, "take-{}", colour.wire_name()),
            Action::Waive => f.write_str("waive"),
            Action::Declare(count) => write!(f, "declare-{count}"),
            Action::Offer(point) => write!(f, "offer-{point}"),
            Action::Resign(colour) => write!(f, "resign-{}", colour.wire_name()),
            Action::TimeOut(colour) => write!(f, "time-{}", colour.wire_name()),
            Action::Agree => f.write_str("draw"),
            // No online game has this step, so `try_from` below does not read it.
            Action::SetUp(_) => f.write_str("set-up"),
        }
    }
}

impl Serialize for ActionText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for ActionText {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let verb_and_object = text.split_once('-').unwrap_or((&text, ""));
        let action = match verb_and_object {
            ("pass", "") => Some(Action::Pass),
            ("waive", "") => Some(Action::Waive),
            ("draw", "") => Some(Action::Agree),
            ("take", colour) => Colour::from_wire_name(colour).map(Action::Choose),
            ("resign", colour) => Colour::from_wire_name(colour).map(Action::Resign),
            ("time", colour) => Colour::from_wire_name(colour).map(Action::TimeOut),
            ("declare", count) => count.parse().ok().map(Action::Declare),
            ("offer", point) => point.parse().ok().map(Action::Offer),
            _ => text.parse().ok().map(Action::Place),
        };
        action.map(Self).ok_or("that is neither a point, such as h8, nor a choice")
    }
}
