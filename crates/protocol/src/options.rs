//! What a client has to know of a host before it can show a form for a new game.

use gomoku_rules::{OpeningRule, Rule, Size};
use serde::Serialize;

use crate::{limits, wire};

/// The games that a host offers, and its limits. The host serves this as `/options.json`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HostOptions {
    /// Every rule that a game can have.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    rules: Vec<Rule>,
    /// Every opening rule that a game can have.
    #[serde(with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    openings: Vec<OpeningRule>,
    /// Every size that a board can have.
    sizes: Vec<usize>,
    /// The size of a board for which none is given.
    default_size: usize,
    /// The longest name.
    name_characters: usize,
    /// The longest line of chat.
    chat_characters: usize,
    /// How many messages with a `ref` may be unanswered at once.
    remembered_refs: usize,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            rules: Rule::ALL.into(),
            openings: OpeningRule::ALL.into(),
            sizes: (Size::MIN.get()..=Size::MAX.get()).collect(),
            default_size: Size::DEFAULT.get(),
            name_characters: limits::NAME_CHARACTERS,
            chat_characters: limits::CHAT_CHARACTERS,
            remembered_refs: limits::REMEMBERED_REFERENCES,
        }
    }
}

impl HostOptions {
    /// Returns the text to serve.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("the options have only plain values")
    }
}
