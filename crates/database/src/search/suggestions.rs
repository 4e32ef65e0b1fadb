//! Gathers the players whose names have the words of a search, to suggest them to the user.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use gomoku_library::{PlayerPattern, PlayerSuggestion, fold};
use gomoku_record::Record;
use gomoku_rules::Colour;

use super::GameRef;
use super::filter::Filter;
use crate::index::Entry;

const MAX_SUGGESTIONS: usize = 8;
/// The hash of the id of a player who has none.
const NO_ID: u32 = 0;

#[derive(Default)]
pub struct Suggestions {
    /// A *folded* name has no case or accents.
    by_folded_name: HashMap<Vec<u8>, Namesakes>,
}

/// The players of one name, by the hashes of their ids.
type Namesakes = BTreeMap<u32, SeenPlayer>;

/// A player whose name has the words. The index has a name only in lower case and without accents.
/// So this notes a game in which the name can be read as it is written.
#[derive(Clone, Copy)]
struct SeenPlayer {
    game: GameRef,
    colour: Colour,
    /// Whether it is the player's name in their own script that has the words.
    is_native_name: bool,
    game_count: usize,
}

struct Candidate<'a> {
    folded_name: &'a [u8],
    player: SeenPlayer,
    shows_id: bool,
}

impl Suggestions {
    /// Counts a game for each of its players whose name has the filter's words.
    pub fn add_players(&mut self, entry: &Entry, game: GameRef, filter: &Filter) {
        for colour in Colour::BOTH {
            let [name, native_name] = entry.names(colour);
            let is_native_name = !filter.finds_all_words_in(name);
            if is_native_name && !filter.finds_all_words_in(native_name) {
                continue;
            }
            let name = if is_native_name { native_name } else { name };
            // The map's `entry` needs a copy of the name, so it is called only for a new name.
            let namesakes = match self.by_folded_name.get_mut(name) {
                Some(namesakes) => namesakes,
                None => self.by_folded_name.entry(name.to_vec()).or_default(),
            };
            let first_seen = SeenPlayer { game, colour, is_native_name, game_count: 0 };
            namesakes.entry(entry.player_ids[colour]).or_insert(first_seen).game_count += 1;
        }
    }

    /// Returns the players to suggest. A name that is exactly `words` comes first, and then those
    /// with the most games.
    pub fn best_players(
        &self,
        words: &str,
        mut load_game: impl FnMut(GameRef) -> Option<Arc<Record>>,
    ) -> Vec<PlayerSuggestion> {
        let mut candidates = Vec::new();
        for (folded_name, namesakes) in &self.by_folded_name {
            add_candidates(folded_name, namesakes, &mut candidates);
        }
        let typed_name = fold(words.trim());
        candidates.sort_by_key(|candidate| {
            let is_exact = candidate.folded_name == typed_name.as_bytes();
            (!is_exact, Reverse(candidate.player.game_count), candidate.folded_name)
        });

        let mut suggestions = Vec::new();
        for candidate in candidates.iter().take(MAX_SUGGESTIONS) {
            if let Some(record) = load_game(candidate.player.game) {
                let name = candidate.written_name(&record);
                suggestions.push(PlayerSuggestion { name, games: candidate.player.game_count });
            }
        }
        suggestions
    }
}

/// Adds the bare name, or each player's name with their id if several of that name have ids.
fn add_candidates<'a>(
    folded_name: &'a [u8],
    namesakes: &Namesakes,
    candidates: &mut Vec<Candidate<'a>>,
) {
    let with_ids = || namesakes.range(NO_ID + 1..).map(|(_, &player)| player);
    let needs_ids = with_ids().count() > 1;
    if needs_ids {
        for player in with_ids() {
            candidates.push(Candidate { folded_name, player, shows_id: true });
        }
    }
    // The bare name finds the games of all who bear it, and is the only way to those with no id.
    let needs_bare_name = !needs_ids || namesakes.contains_key(&NO_ID);
    if needs_bare_name && let Some(&first) = namesakes.values().next() {
        let game_count = namesakes.values().map(|player| player.game_count).sum();
        let player = SeenPlayer { game_count, ..first };
        candidates.push(Candidate { folded_name, player, shows_id: false });
    }
}

impl Candidate<'_> {
    fn written_name(&self, record: &Record) -> String {
        let profile = record.profile(self.player.colour);
        let name = if self.player.is_native_name {
            profile.native_name.clone()
        } else {
            record.player(self.player.colour).to_string()
        };
        if self.shows_id { PlayerPattern::text_with_id(&name, &profile.id) } else { name }
    }
}
