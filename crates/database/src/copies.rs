//! Telling the user's annotated copy of a game from another game.

use gomoku_book::PositionMap;

use super::entry::{Entry, Token};

/// The user's own games that a search has met so far.
#[derive(Default)]
pub struct Copies(PositionMap<Vec<Likeness>>);

/// What no note changes.
#[derive(PartialEq)]
struct Likeness {
    /// The players, or the title of a game that has none.
    names: Vec<u8>,
    size: u8,
    main_line: Vec<Token>,
}

/// Most games differ in this, which is quick to compare.
fn key(entry: &Entry) -> u64 {
    u64::from(entry.day) << 32 ^ u64::from(entry.millisecond) << 10 ^ u64::from(entry.moves)
}

fn likeness(entry: &Entry) -> Likeness {
    let (mut tokens, mut main_line) = (entry.tokens, Vec::new());
    while let Some(token) = tokens.next() {
        if token == Token::FORK {
            tokens.split_off_others();
        } else {
            main_line.push(token);
        }
    }
    let players = [entry.field(0), entry.field(1)].join(&b'\n');
    let names = if players == b"\n" { entry.field(2).into() } else { players };
    Likeness { names, size: entry.size, main_line }
}

impl Copies {
    pub fn has(&self, entry: &Entry) -> bool {
        self.0.get(&key(entry)).is_some_and(|alike| alike.contains(&likeness(entry)))
    }

    pub fn add(&mut self, entry: &Entry) {
        self.0.entry(key(entry)).or_default().push(likeness(entry));
    }
}
