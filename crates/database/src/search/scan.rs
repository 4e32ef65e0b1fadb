//! One pass over the index's entries, which gathers the games that fit a query and their totals.

use gomoku_library::{
    GAMES_PER_PAGE, GameCounts, LibraryError, NextMove, PositionMatch, Query, ResultKind, SortOrder,
};

use super::GameRef;
use super::copies::OwnCopies;
use super::filter::Filter;
use super::order::{SortKey, sort_key};
use super::position::PositionSearch;
use super::suggestions::Suggestions;
use crate::index::Entry;

/// A game that fits the query.
pub struct FoundGame {
    sort_key: SortKey,
    pub game: GameRef,
    /// If this is an imported opening book and no game, the number of moves in its whole tree.
    pub book_moves: Option<u32>,
    /// Where the game has the query's position, if the query has one.
    pub position_match: Option<PositionMatch>,
}

impl FoundGame {
    fn place_in_list(&self) -> (SortKey, GameRef) {
        (self.sort_key, self.game)
    }
}

pub struct Scan {
    filter: Filter,
    position: Option<PositionSearch>,
    order: SortOrder,
    own_copies: OwnCopies,
    found: Vec<FoundGame>,
    pub results: GameCounts,
    /// The players whose names have the query's words.
    pub suggestions: Suggestions,
}

impl Scan {
    pub fn new(query: &Query) -> Self {
        Self {
            filter: Filter::new(query),
            position: query.position.as_ref().map(PositionSearch::new),
            order: query.order,
            own_copies: OwnCopies::default(),
            found: Vec::new(),
            results: GameCounts::default(),
            suggestions: Suggestions::default(),
        }
    }

    /// Looks at packed entries that lie end to end. `game_with_id` says which game an entry's id
    /// means. The player's own games must come before any imported one.
    pub fn add_entries(
        &mut self,
        mut entries: &[u8],
        game_with_id: impl Fn(u32) -> GameRef,
    ) -> Result<(), LibraryError> {
        while !entries.is_empty() {
            let entry = Entry::read(&mut entries)?;
            if self.filter.admits(&entry) {
                self.add(&entry, game_with_id(entry.id));
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, entry: &Entry, game: GameRef) {
        // The player's own copy of a game, which may have their notes, is listed instead of an
        // imported one. A second copy of their own is listed, but does not count towards the
        // totals.
        let is_imported = matches!(game, GameRef::Imported(_));
        let is_copy = self.own_copies.has_copy_of(entry);
        if is_copy && is_imported && !entry.is_book {
            return;
        }
        let is_counted = !is_copy && !entry.is_book;

        let mut position_match = None;
        if let Some(position) = &mut self.position {
            position_match = position.find_and_count(entry, is_counted);
            if position_match.is_none() {
                return;
            }
        }

        self.found.push(FoundGame {
            sort_key: sort_key(self.order, entry),
            game,
            book_moves: (entry.is_book && is_imported).then_some(entry.moves),
            position_match,
        });
        if is_counted {
            self.count(entry, game, position_match);
        }
    }

    #[inline]
    fn count(&mut self, entry: &Entry, game: GameRef, position_match: Option<PositionMatch>) {
        if let GameRef::Own(_) = game {
            self.own_copies.add(entry);
        }
        if self.filter.has_words() {
            self.suggestions.add_players(entry, game, &self.filter);
        }
        // A game's result says nothing about a position that was never played in it.
        let in_variation = position_match.is_some_and(|found| found.in_variation);
        self.results.count(if in_variation { ResultKind::Unfinished } else { entry.result });
    }

    pub fn match_count(&self) -> usize {
        self.found.len()
    }

    pub fn last_page(&self) -> usize {
        self.found.len().saturating_sub(1) / GAMES_PER_PAGE
    }

    pub fn next_moves(&self) -> Vec<NextMove> {
        self.position.as_ref().map(PositionSearch::next_moves).unwrap_or_default()
    }

    /// Returns the games on a page, which must be no later than the last. Only those are sorted.
    pub fn page(&mut self, page: usize) -> &[FoundGame] {
        let mut games = self.found.as_mut_slice();
        if page > 0 {
            let last_skipped = page * GAMES_PER_PAGE - 1;
            let (_, _, later) =
                games.select_nth_unstable_by_key(last_skipped, FoundGame::place_in_list);
            games = later;
        }
        if games.len() > GAMES_PER_PAGE {
            let (earlier, _, _) =
                games.select_nth_unstable_by_key(GAMES_PER_PAGE, FoundGame::place_in_list);
            games = earlier;
        }
        games.sort_unstable_by_key(FoundGame::place_in_list);
        games
    }

    /// Returns all the games, in order.
    pub fn all_pages(&mut self) -> &[FoundGame] {
        self.found.sort_unstable_by_key(FoundGame::place_in_list);
        &self.found
    }
}
