//! Finds the latest games that the player has played, among their own and the imported ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use gomoku_coach::insight::{GameKey, OwnNames};
use gomoku_engine::Stop;
use gomoku_library::{GAMES_PER_PAGE, Query, Scope};
use gomoku_record::Record;
use gomoku_rules::Seat;
use gomoku_store::SavedGame;

use crate::Database;

/// No more than this many pages of each search are looked through.
const MAX_PAGES: usize = 20;

/// A finished game that the player took part in.
pub struct PlayedGame {
    /// The key under which the player's progress knows the game.
    pub key: GameKey,
    /// The seat that the player had.
    pub seat: Seat,
    /// The game. A large one has only its main line.
    pub record: Arc<Record>,
}

impl Database {
    /// Returns the last `count` finished games of the player who has these `names`, the oldest
    /// first. `held` is the games that the window has in memory, used instead of their files.
    pub fn latest_played(
        &mut self,
        names: &OwnNames,
        held: &[SavedGame],
        count: usize,
        stop: &Stop,
    ) -> Vec<PlayedGame> {
        self.refresh();
        let by_name = |name: &str| Query { player: Some(name.into()), ..Query::default() };
        let mut queries: Vec<_> = names.iter().map(by_name).collect();
        // In their own saved games the player may have no name at all, so all of those are
        // searched.
        queries.push(Query { scope: Scope::Own, ..Query::default() });

        // Keys sort by time, and a game that two queries find has one key.
        let mut by_key = BTreeMap::new();
        for query in queries {
            for game in self.search_played(&query, names, held, count, stop) {
                by_key.insert(game.key, game);
            }
        }
        let too_many = by_key.len().saturating_sub(count);
        by_key.into_values().skip(too_many).collect()
    }

    /// Goes through the pages of a search until it has found `count` of the player's games.
    fn search_played(
        &mut self,
        query: &Query,
        names: &OwnNames,
        held: &[SavedGame],
        count: usize,
        stop: &Stop,
    ) -> Vec<PlayedGame> {
        let mut games = Vec::new();
        for page in (0..MAX_PAGES).take_while(|_| !stop.is_raised()) {
            let hits = self.search(query, page, held);
            // A search for a page past the end returns the last page.
            let is_last_page = hits.page < page || hits.games.len() < GAMES_PER_PAGE;
            for hit in hits.games {
                if let Some(key) = GameKey::of(&hit.outline)
                    && let Some(seat) = names.seat(&hit.outline)
                {
                    games.push(PlayedGame { key, seat, record: hit.outline });
                }
            }
            if is_last_page || games.len() >= count {
                break;
            }
        }
        games
    }
}
