//! The filters above the library's list, as the user has set them.

use gomoku_library::{Query, ResultKind, Scope};
use gomoku_record::Period;
use gomoku_rules::{Colour, Opening, Rule};

/// What a game must have to be listed. `None`, or an empty text, lets every game through.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filters {
    /// Where to search: in all games, in the user's own, or in one imported collection.
    pub scope: Scope,
    /// Each word must be part of a player's name, the title or the event.
    pub words: String,
    /// The whole name of one player.
    pub player: Option<String>,
    /// The colour that `player` had.
    pub colour: Option<Colour>,
    /// The earliest date, as it has been typed. A text that is no date is ignored.
    pub from: String,
    /// The latest date, as it has been typed.
    pub to: String,
    pub rule: Option<Rule>,
    pub result: Option<ResultKind>,
    pub opening: Option<Opening>,
}

impl Filters {
    /// Whether either of the date fields has a text that is no date.
    pub fn has_unreadable_date(&self) -> bool {
        let is_unreadable = |text: &str| !text.trim().is_empty() && text.parse::<Period>().is_err();
        is_unreadable(&self.from) || is_unreadable(&self.to)
    }

    /// The query for the games that pass the filters, in any position and in the usual order.
    pub(super) fn query(&self) -> Query {
        Query {
            scope: self.scope,
            words: self.words.clone(),
            player: self.player.clone(),
            colour: self.colour,
            from: self.from.parse().ok(),
            to: self.to.parse().ok(),
            rule: self.rule,
            result: self.result,
            opening: self.opening,
            ..Query::default()
        }
    }

    /// The query for the chosen player's statistics, if a player is chosen. The statistics keep to
    /// the filters' collection, dates and rule, and ignore the other filters.
    pub(super) fn player_query(&self) -> Option<Query> {
        let Query { scope, player, from, to, rule, .. } = self.query();
        player.is_some().then(|| Query { scope, player, from, to, rule, ..Query::default() })
    }
}
