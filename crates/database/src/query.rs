//! What to search for, and whether a game's entry fits.

use gomoku_library::PlayerPattern;
use gomoku_record::Period;
use gomoku_rules::Colour;
use memchr::memmem::Finder;

use super::entry::{self, Entry, ResultKind, fold};
use crate::Query;

/// All of a query but its scope and position, in the terms of the index.
pub struct Filter {
    words: Vec<Finder<'static>>,
    player: Option<(PlayerPattern, Option<Colour>)>,
    /// The first and the last.
    days: Option<(u32, u32)>,
    rule: Option<u8>,
    finish: Option<ResultKind>,
    opening: Option<u8>,
}

impl Filter {
    pub fn new(query: &Query) -> Self {
        let words = fold(&query.words);
        let (first, last) = (query.from.map(Period::first), query.to.map(Period::last));
        Self {
            words: words.split_whitespace().map(|word| Finder::new(word).into_owned()).collect(),
            player: query.player.as_deref().map(PlayerPattern::new).zip(Some(query.colour)),
            days: first.or(last).map(|_| (first.unwrap_or(0), last.unwrap_or(u32::MAX))),
            rule: query.rule.map(entry::rule_code),
            finish: query.result,
            opening: query.opening.map(entry::opening_code),
        }
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// Whether a folded text has every word.
    pub fn completes(&self, text: &[u8]) -> bool {
        self.words.iter().all(|word| word.find(text).is_some())
    }

    pub fn admits(&self, entry: &Entry) -> bool {
        // A game dated only by its year may be from any part of it. One with no date is in no period.
        let overlaps = |(first, last)| {
            (1..=last).contains(&entry.day) && Period::from_number(entry.day).last() >= first
        };
        let has_played = |(player, only): &(PlayerPattern, Option<Colour>)| {
            let has = |it: Colour| {
                only.is_none_or(|only| only == it)
                    && player.is(entry.names(it), entry.ids[it as usize])
            };
            Colour::BOTH.into_iter().any(has)
        };
        self.days.is_none_or(overlaps)
            && self.player.as_ref().is_none_or(has_played)
            && self.rule.is_none_or(|rule| rule == entry.rule)
            && self.finish.is_none_or(|finish| finish == entry.finish)
            && self.opening.is_none_or(|opening| opening == entry.opening)
            && self.completes(entry.text)
    }
}
