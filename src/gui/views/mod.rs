//! The views, which join the app to the markup. Most modules serve one of Slint's globals, and
//! the rest, such as `choices` and `lazy`, have what those share.
//!
//! - A module's `connect` turns its global's callbacks into events.
//! - Its `show` copies the app's state into the global's properties. If the module is for a whole
//!   screen, `show` also returns the page of the markup that displays it.
//!
//! `show` runs after every event. That is cheap, since setting a property to the value that it has
//! redraws nothing.

mod analysis;
pub mod board;
mod book;
mod choices;
mod details;
mod engines;
mod exercise;
mod export;
mod files;
mod game;
mod hit_key;
mod home;
mod info;
mod lazy;
mod learn;
mod library;
mod notices;
mod online;
mod picker;
mod preferences;
mod quit;
mod review;
mod spar;
mod study;

use gomoku_app::screens::{Nav, Screen};
use gomoku_app::{App, Event};
use gomoku_catalogue::tr;
use gomoku_store::Folders;
use slint::{CloseRequestResponse, ComponentHandle, Model, ModelRc, VecModel};

use super::port::Port;
use super::{ui, words};

/// Sets what never changes.
pub fn introduce(window: &ui::AppWindow, folders: &Folders, system_locale: &str) {
    window.global::<ui::Words>().on_keep_whole(words::keep_whole);
    preferences::introduce(window, system_locale);
    let shell = window.global::<ui::Shell>();
    shell.set_version(env!("CARGO_PKG_VERSION").into());
    shell.set_games_folder(folders.games().to_string_lossy().as_ref().into());
    window
        .global::<ui::LibraryView>()
        .set_database_path(folders.library().to_string_lossy().as_ref().into());
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let shell = window.global::<ui::Shell>();
    shell.on_back(port.on(|| Event::Go(Nav::Back)));
    shell.on_escape(port.on(|| Event::Escape));
    shell.on_dismiss(port.on(|| Event::Dismiss));
    shell.on_restore(port.on(|| Event::Restore));
    shell.on_quit(port.on(|| Event::Quit));
    let quit = port.on(|| Event::Quit);
    // The window stays until the app has saved everything, and asks to end.
    window.window().on_close_requested(move || {
        quit();
        CloseRequestResponse::KeepWindowShown
    });

    analysis::connect(window, port);
    board::connect(window, port);
    book::connect(window, port);
    details::connect(window, port);
    engines::connect(window, port);
    export::connect(window, port);
    files::connect(window, port);
    game::connect(window, port);
    home::connect(window, port);
    learn::connect(window, port);
    exercise::connect(window, port);
    review::connect(window, port);
    library::connect(window, port);
    online::connect(window, port);
    picker::connect(window, port);
    preferences::connect(window, port);
    quit::connect(window, port);
    spar::connect(window, port);
    study::connect(window, port);
}

/// Shows everything but the board, which [`board::show`] does.
pub fn show(window: &ui::AppWindow, app: &App) {
    preferences::show(window, &app.cx.settings);
    info::show_rule_style_and_colour_names(window);
    engines::show(window, app);
    picker::show(window, app.picker.browser.as_ref());
    quit::show(window, app);
    files::show_file_being_read(window, app);
    online::show_connection(window, app);
    let page = match app.screen() {
        Screen::Home => {
            learn::show_due(window, &app.cx);
            home::show(window, &app.cx.recent)
        }
        Screen::Learn(screen) => learn::show(window, screen, app),
        Screen::Library => library::show(window, &app.library),
        Screen::Lobby => online::show_lobby(window, app),
        Screen::Game(screen) => game::show(window, screen, app),
        Screen::Study(study) => study::show(window, study),
        Screen::Book(screen) => book::show(window, screen, app),
        Screen::Review(screen) => review::show(window, screen),
        Screen::Practice(screen) => exercise::practice::panel(screen, &app.cx).show(window),
        Screen::Lesson(screen) => exercise::lesson::panel(screen).show(window),
        Screen::PlacementTest(test) => exercise::placement::panel(test).show(window),
        Screen::Drill(screen) => exercise::drill::panel(screen).show(window),
    };
    window.set_page(page);
    let shell = window.global::<ui::Shell>();
    shell.set_back_label(back_label(app.screen_behind()).into());
    library::show_number_of_open_game(window, app);
    let notices = app.cx.notices.waiting.iter().map(notices::describe);
    shell.set_notices(sync(shell.get_notices(), notices));
}

/// What the button that goes back says, when it leads to `screen`.
fn back_label(screen: &Screen) -> String {
    match screen {
        Screen::Home => tr!("Menu"),
        Screen::Library => tr!("Games"),
        _ => tr!("Return"),
    }
}

/// Makes `model` hold `rows`, touching only those that differ, so that only they are drawn again.
fn sync<T: Clone + PartialEq + 'static>(
    model: ModelRc<T>,
    rows: impl IntoIterator<Item = T>,
) -> ModelRc<T> {
    let Some(list) = model.as_any().downcast_ref::<VecModel<T>>() else {
        // The first time, the property still has the markup's default model, which is replaced.
        return ModelRc::new(VecModel::from_iter(rows));
    };
    let mut count = 0;
    for row in rows {
        match list.row_data(count) {
            None => list.push(row),
            Some(old) if old != row => list.set_row_data(count, row),
            Some(_) => {}
        }
        count += 1;
    }
    for surplus in (count..list.row_count()).rev() {
        list.remove(surplus);
    }
    model
}
