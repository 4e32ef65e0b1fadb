//! The library screen. A *hit* is a game, or an opening book, that its search has found.

mod explorer;
mod filters;
mod hits;
mod import;
mod input;
mod player;

use gomoku_app::App;
use gomoku_app::screens::Screen;
use gomoku_app::services::library::Library;
use gomoku_catalogue::{Locale, tr};
use slint::ComponentHandle;

use super::sync;
use crate::gui::port::Port;
use crate::gui::{ui, words};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    input::connect(window, port);
    explorer::connect(window, port);
    filters::connect(window, port);
    hits::connect(window, port);
}

pub fn show(window: &ui::AppWindow, library: &Library) -> ui::Page {
    let view = window.global::<ui::LibraryView>();
    // This runs after every event, even a move of the pointer over the board. Describing the hits
    // is slow, so it is done only when they have changed.
    let version = hits_version(library);
    if view.get_hits_version() != version {
        view.set_hits_version(version.into());
        hits::show_rows(&view, library);
        explorer::show_next_moves(window, library);
    }
    hits::show_headings_and_counts(&view, library);
    filters::show(window, library);
    explorer::show(window, library);
    player::show(window, library);
    import::show(window, library);

    let book_names = library.books().iter().map(|book| words::book_name(&book.name).into());
    view.set_books(sync(view.get_books(), book_names.chain([tr!("New book").into()])));
    ui::Page::Library
}

/// A text made of all that the rows of hits depend on, so that it changes whenever they would.
fn hits_version(library: &Library) -> String {
    let revision = library.hits().map(|_| library.hits_revision());
    let language = Locale::current().code;
    // The number of ticks will do, since no event changes them and leaves it the same.
    format!("{revision:?} {} {:?} {language}", library.ticked.len(), library.filters.colour)
}

/// Shows which of the library's hits is open, if the study board was opened from the library.
pub fn show_number_of_open_game(window: &ui::AppWindow, app: &App) {
    let view = window.global::<ui::LibraryView>();
    let is_from_library =
        matches!(app.screen(), Screen::Study(_)) && matches!(app.screen_behind(), Screen::Library);
    let Some(index) = app.library.open_hit_index().filter(|_| is_from_library) else {
        // Hits are numbered from 1, so 0 means that none is open.
        view.set_open_hit_number(0);
        return;
    };
    let number = index + 1;
    let count = app.library.hits().map_or(0, |hits| hits.listed);
    view.set_open_hit_number(number as i32);
    view.set_open_hit_text(
        tr!("Game {} of {}", words::number(number), words::number(count)).into(),
    );
    view.set_has_next_hit(number < count);
}
