//! The players whose names have the words of a search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use gomoku_library::with_id;
use gomoku_record::Record;
use gomoku_rules::Colour;

use super::entry::{Entry, fold};
use super::query::Filter;

/// So many players are offered.
const OFFERED: usize = 8;

/// `Game` says where to find a game, in which a name can be read as it is written.
pub struct Completions<Game> {
    /// By the folded name, and then by the id.
    players: HashMap<Vec<u8>, BTreeMap<u32, Seen<Game>>>,
}

#[derive(Clone, Copy)]
struct Seen<Game> {
    games: usize,
    game: Game,
    colour: Colour,
    is_native: bool,
}

impl<Game: Copy> Completions<Game> {
    pub fn new() -> Self {
        Self { players: HashMap::new() }
    }

    pub fn note(&mut self, entry: &Entry, game: Game, filter: &Filter) {
        for colour in Colour::BOTH {
            let names = entry.names(colour);
            let Some(place) = names.iter().position(|name| filter.completes(name)) else {
                continue;
            };
            let namesakes = match self.players.get_mut(names[place]) {
                Some(known) => known,
                None => self.players.entry(names[place].into()).or_default(),
            };
            let first = Seen { games: 0, game, colour, is_native: place > 0 };
            namesakes.entry(entry.ids[colour as usize]).or_insert(first).games += 1;
        }
    }

    /// Each player with their games. A name that is just `words` comes first, and then those with
    /// most. An id is added only where a name has several.
    pub fn best<R: AsRef<Record>>(
        &self,
        words: &str,
        mut read: impl FnMut(Game) -> Option<R>,
    ) -> Vec<crate::PlayerSuggestion> {
        let mut players = Vec::new();
        for (name, namesakes) in &self.players {
            let listed = namesakes.range(1..).map(|(_, &seen)| seen);
            let is_shared = listed.clone().count() > 1;
            if is_shared {
                players.extend(listed.map(|seen| (name, seen, true)));
            }
            // The bare name finds the games of all who bear it.
            if let Some((_, &seen)) =
                namesakes.first_key_value().filter(|it| !is_shared || *it.0 == 0)
            {
                let games = namesakes.values().map(|seen| seen.games).sum();
                players.push((name, Seen { games, ..seen }, false));
            }
        }
        let whole = fold(words.trim());
        players
            .sort_by_key(|&(name, seen, _)| (name != whole.as_bytes(), Reverse(seen.games), name));
        let written = |(_, seen, has_id): (_, Seen<Game>, bool)| {
            let record = read(seen.game)?;
            let (player, profile) =
                (record.as_ref().player(seen.colour), record.as_ref().profile(seen.colour));
            let name =
                if seen.is_native { profile.native_name.clone() } else { player.to_string() };
            Some(crate::PlayerSuggestion {
                name: if has_id { with_id(&name, &profile.id) } else { name },
                games: seen.games,
            })
        };
        players.into_iter().take(OFFERED).filter_map(written).collect()
    }
}
