//! Tests of the library of games, on real files. Each [`Home`](crate::testing::Home) is a temporary
//! folder, and each `Database` made there stands for one window of the app.

mod editing;
mod importing;
mod players;
mod positions;
mod rebuilding;
mod searching;

use gomoku_engine::Stop;
use gomoku_library::{GameLocation, Hit, ImportReport, ImportedId, Query};
use gomoku_record::Record;

use crate::testing::Home;

fn imported_id(hit: &Hit) -> ImportedId {
    let GameLocation::Imported(id) = hit.location else { panic!("{:?}", hit.location) };
    id
}

/// Loads the whole of the game that is listed first, which must be an imported one.
fn load_first_game(home: &Home) -> Record {
    let id = imported_id(&home.all().games[0]);
    home.library().load_game(id).unwrap()
}

fn with_words(words: &str) -> Query {
    Query { words: words.into(), ..Query::default() }
}

fn rebuild(home: &Home) -> ImportReport {
    home.library().rebuild(&Stop::default(), |_| {})
}

/// Returns how many games the library has in all.
fn game_count(home: &Home) -> usize {
    home.all().results.games()
}
