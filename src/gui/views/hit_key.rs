//! The keys by which the markup names a *hit*, which is a game or a book that the library's search
//! has found. The number of its row would not do, since that changes whenever the list does.

use gomoku_app::services::library::Library;
use gomoku_library::Hit;
use slint::SharedString;

pub fn of(hit: &Hit) -> SharedString {
    slint::format!("{:?}", hit.location)
}

/// The hit with this key, if it is on the page that is shown.
pub fn find<'a>(library: &'a Library, key: &str) -> Option<&'a Hit> {
    library.hits()?.games.iter().find(|hit| of(hit) == key)
}
