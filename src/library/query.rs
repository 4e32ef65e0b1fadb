//! What to search for, and whether a game's entry fits.

use memchr::memmem::Finder;

use super::CollectionId;
use super::entry::{self, Entry, Finish, fold};
use crate::game::{Opening, Rule, State};
use crate::record::Period;

/// A game must fit every part. The default finds all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub scope: Scope,
    /// Each must be part of a player's name, the title or the event.
    pub words: String,
    pub from: Option<Period>,
    pub to: Option<Period>,
    pub rule: Option<Rule>,
    pub finish: Option<Finish>,
    pub opening: Option<Opening>,
    /// Only its stones and the side to move count.
    pub position: Option<State>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    All,
    Own,
    Collection(CollectionId),
}

/// All of a query but its scope and position, in the terms of the index.
pub struct Filter {
    words: Vec<Finder<'static>>,
    /// The first and the last.
    days: Option<(u32, u32)>,
    rule: Option<u8>,
    finish: Option<Finish>,
    opening: Option<u8>,
}

impl Filter {
    pub fn new(query: &Query) -> Self {
        let words = fold(&query.words);
        let (first, last) = (query.from.map(Period::first), query.to.map(Period::last));
        Self {
            words: words.split_whitespace().map(|word| Finder::new(word).into_owned()).collect(),
            days: first.or(last).map(|_| (first.unwrap_or(0), last.unwrap_or(u32::MAX))),
            rule: query.rule.map(entry::rule_code),
            finish: query.finish,
            opening: query.opening.map(entry::opening_code),
        }
    }

    pub fn admits(&self, entry: &Entry) -> bool {
        // A game dated only by its year may be from any part of it. One with no date is in no period.
        let overlaps = |(first, last)| {
            (1..=last).contains(&entry.day) && Period::from_number(entry.day).last() >= first
        };
        self.days.is_none_or(overlaps)
            && self.rule.is_none_or(|rule| rule == entry.rule)
            && self.finish.is_none_or(|finish| finish == entry.finish)
            && self.opening.is_none_or(|opening| opening == entry.opening)
            && self.words.iter().all(|word| word.find(entry.text).is_some())
    }
}
