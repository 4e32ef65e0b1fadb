//! The games that the player has played, wherever they are kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use gomoku_coach::insight::{GameKey, OwnNames};
use gomoku_engine::Stop;
use gomoku_record::Record;
use gomoku_rules::Seat;
use gomoku_store::SavedGame;

use super::{Database, GAMES_PER_PAGE, Query, Scope};

/// For each name, no more pages of its games are looked through.
const MOST_PAGES: usize = 20;

impl Database {
    /// Up to `count` finished games, the oldest first, each with the player's seat.
    pub fn latest_played(
        &mut self,
        names: &OwnNames,
        held: &[SavedGame],
        count: usize,
        stop: &Stop,
    ) -> Vec<PlayedGame> {
        self.refresh();
        let own = Query { scope: Scope::Own, ..Query::default() };
        let named =
            names.iter().map(|name| Query { player: Some(name.into()), ..Query::default() });
        let mut found = BTreeMap::new();
        for query in named.chain([own]) {
            let mut matches = 0;
            for page in (0..MOST_PAGES).take_while(|_| !stop.is_raised()) {
                let hits = self.search(&query, page, held);
                let is_last = hits.page < page || hits.games.len() < GAMES_PER_PAGE;
                for record in hits.games.into_iter().map(|hit| hit.outline) {
                    if let Some((key, seat)) = GameKey::of(&record).zip(names.seat(&record)) {
                        found.insert(key, PlayedGame { key, seat, record });
                        matches += 1;
                    }
                }
                if is_last || matches >= count {
                    break;
                }
            }
        }
        let older = found.len().saturating_sub(count);
        found.into_values().skip(older).collect()
    }
}

/// A finished game that the player took part in.
pub struct PlayedGame {
    pub key: GameKey,
    pub seat: Seat,
    pub record: Arc<Record>,
}
