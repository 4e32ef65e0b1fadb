//! The games that the library exports or adds to a book: those that are ticked, or else all its
//! *hits*, which are the games that its search has found.

use gomoku_library::{GameLocation, Selection};
use gomoku_rules::State;
use gomoku_store::Settings;

use super::Library;
use crate::task::BookSource;

impl Library {
    /// The games that are ticked, or else all that were found.
    pub fn selection(&self) -> Selection {
        if self.ticked.is_empty() {
            Selection::Hits(self.query().into())
        } else {
            Selection::Games(self.ticked.clone())
        }
    }

    /// An empty book that suits the filters. It is named after the chosen player, or else
    /// `default_name`.
    pub fn new_book(&self, default_name: String, settings: &Settings) -> BookSource {
        self.new_book_like(None, default_name, settings)
    }

    /// A [new book](Self::new_book) with the rule and the size of the selected games.
    pub fn new_book_for_selection(&self, default_name: String, settings: &Settings) -> BookSource {
        self.new_book_like(self.first_selected_start(), default_name, settings)
    }

    pub(super) fn toggle_tick(&mut self, location: GameLocation) {
        if self.ticked.contains(&location) {
            self.ticked.retain(|ticked| *ticked != location);
        } else {
            self.ticked.push(location);
        }
    }

    /// An empty book with the rule and the size of `start`, or else of the filters or the settings.
    fn new_book_like(
        &self,
        start: Option<&State>,
        default_name: String,
        settings: &Settings,
    ) -> BookSource {
        BookSource::New {
            name: self.filters.player.clone().unwrap_or(default_name),
            rule: start.map(State::rule).or(self.filters.rule).unwrap_or(settings.rule),
            size: start.map_or(settings.size, State::size),
        }
    }

    /// The starting position of the first ticked game on this page, or else of its first game.
    fn first_selected_start(&self) -> Option<&State> {
        let games = &self.hits()?.games;
        let first_ticked = games.iter().find(|hit| self.ticked.contains(&hit.location));
        let hit = first_ticked.or(games.first())?;
        Some(hit.outline.game.start())
    }
}
