//! Recognises a second copy of one of the player's own games, so that a search counts it once.
//!
//! When the player annotates an imported game, it is saved as a game of their own. The two then
//! differ in their notes and variations, but not in their players, date or main line.

use gomoku_book::PositionMap;

use crate::index::{Entry, TextField, Token};

/// The player's own games that a search has met so far.
#[derive(Default)]
pub struct OwnCopies {
    /// The keys are not positions, but this map has the fast hash for a `u64`.
    by_date_and_length: PositionMap<Vec<BareGame>>,
}

/// A game without its notes and variations.
#[derive(PartialEq)]
struct BareGame {
    /// The players' names, or the title of a game that has none.
    names: Vec<u8>,
    size: u8,
    main_line: Vec<Token>,
}

impl OwnCopies {
    pub fn add(&mut self, entry: &Entry) {
        let games = self.by_date_and_length.entry(date_and_length(entry)).or_default();
        games.push(BareGame::of(entry));
    }

    pub fn has_copy_of(&self, entry: &Entry) -> bool {
        let games = self.by_date_and_length.get(&date_and_length(entry));
        games.is_some_and(|games| games.contains(&BareGame::of(entry)))
    }
}

/// Mixes a game's date, time and number of moves into one number. Most games differ in it, and it
/// is quick to compare.
fn date_and_length(entry: &Entry) -> u64 {
    (u64::from(entry.day) << 32) ^ (u64::from(entry.millisecond) << 10) ^ u64::from(entry.moves)
}

impl BareGame {
    fn of(entry: &Entry) -> Self {
        let black = entry.field(TextField::BlackName);
        let white = entry.field(TextField::WhiteName);
        let names = if black.is_empty() && white.is_empty() {
            entry.field(TextField::Title).to_vec()
        } else {
            [black, white].join(&b'\n')
        };

        let mut main_line = Vec::new();
        let mut tokens = entry.tokens;
        while let Some(token) = tokens.next() {
            if token == Token::FORK {
                // This narrows `tokens` to the fork's first line, which is the main one.
                let _variations = tokens.split_at_fork();
            } else {
                main_line.push(token);
            }
        }
        Self { names, size: entry.size, main_line }
    }
}
