//! Tests a game's entry in the index against a query's words, player, dates, rule, result and
//! opening. The query's scope and position are dealt with elsewhere.

use gomoku_library::{PlayerPattern, Query, ResultKind, fold};
use gomoku_record::Period;
use gomoku_rules::Colour;
use memchr::memmem::Finder;

use crate::index::{Entry, opening_code, rule_code};

/// A query, in the terms of the index.
pub struct Filter {
    words: Vec<Finder<'static>>,
    player: Option<PlayerPattern>,
    /// The colour that `player` must have had.
    colour: Option<Colour>,
    first_day: Option<u32>,
    last_day: Option<u32>,
    rule: Option<u8>,
    result: Option<ResultKind>,
    opening: Option<u8>,
}

impl Filter {
    pub fn new(query: &Query) -> Self {
        // The index has its texts *folded*, which is without case or accents.
        let words = fold(&query.words);
        Self {
            words: words.split_whitespace().map(|word| Finder::new(word).into_owned()).collect(),
            player: query.player.as_deref().map(PlayerPattern::new),
            colour: query.colour,
            first_day: query.from.map(Period::first),
            last_day: query.to.map(Period::last),
            rule: query.rule.map(rule_code),
            result: query.result,
            opening: query.opening.map(opening_code),
        }
    }

    /// Whether the game passes every test.
    pub fn admits(&self, entry: &Entry) -> bool {
        self.admits_date(entry)
            && self.admits_players(entry)
            && self.rule.is_none_or(|rule| rule == entry.rule)
            && self.result.is_none_or(|result| result == entry.result)
            && self.opening.is_none_or(|opening| opening == entry.opening)
            && self.finds_all_words_in(entry.text)
    }

    fn admits_date(&self, entry: &Entry) -> bool {
        if self.first_day.is_none() && self.last_day.is_none() {
            return true;
        }
        // A game that is dated only by its year or its month may be from any day of it.
        let has_date = entry.day != 0;
        has_date
            && self.last_day.is_none_or(|last| entry.day <= last)
            && self.first_day.is_none_or(|first| Period::from_number(entry.day).last() >= first)
    }

    fn admits_players(&self, entry: &Entry) -> bool {
        let Some(player) = &self.player else { return true };
        let played_as = |colour| player.matches(entry.names(colour), entry.player_ids[colour]);
        match self.colour {
            Some(colour) => played_as(colour),
            None => played_as(Colour::Black) || played_as(Colour::White),
        }
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn finds_all_words_in(&self, folded_text: &[u8]) -> bool {
        self.words.iter().all(|word| word.find(folded_text).is_some())
    }
}
