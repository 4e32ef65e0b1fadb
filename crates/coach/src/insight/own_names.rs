//! Tells which games are the player's own: those played in this app, against the computer or
//! online, and those in which one of the two players has one of the player's names. A *seat* is one
//! of a game's two players, whichever colour a swap leaves them with.

use gomoku_record::Record;
use gomoku_rules::Seat;
use serde::{Deserialize, Serialize};

/// The names under which the player is found in imported games. Letter case and spacing
/// do not matter in them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnNames(Vec<String>);

impl OwnNames {
    /// Reads a list of names with semicolons between them, since a name may hold a comma. The
    /// full-width semicolon of Chinese and Japanese keyboards will do too.
    pub fn new(list: &str) -> Self {
        let names = list.split([';', '；']).map(normalise);
        Self(names.filter(|name| !name.is_empty()).collect())
    }

    /// The names, in lower case.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.0.contains(&normalise(name))
    }

    /// The player's seat, if this is a game of theirs.
    pub fn seat(&self, record: &Record) -> Option<Seat> {
        let has_own_name = |&seat: &Seat| self.contains(&record.player_in(seat).to_string());
        seat_in_this_app(record).or_else(|| Seat::BOTH.into_iter().find(has_own_name))
    }
}

/// The seat of the person who played a program or online in this app, whatever they were called
/// then.
pub(super) fn seat_in_this_app(record: &Record) -> Option<Seat> {
    let seat = record.own_seat.or_else(|| record.lone_person())?;
    // A study may have come from elsewhere, so a person who is named in one may be anybody.
    let may_be_somebody_else = record.study && !record.player_in(seat).to_string().is_empty();
    if may_be_somebody_else { None } else { Some(seat) }
}

fn normalise(name: &str) -> String {
    let words: Vec<_> = name.split_whitespace().collect();
    words.join(" ").to_lowercase()
}
