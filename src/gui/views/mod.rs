//! One module to a Slint global. Each `connect`s its callbacks to events, and `show`s its part of
//! the app. Setting a property to the value that it has redraws nothing.

mod analysis;
mod board;
mod engines;
mod files;
mod flaws;
mod game;
mod home;
mod info;
mod lazy;
mod learn;
mod library;
mod notes;
mod notices;
mod opening;
mod picker;
mod preferences;
mod quit;
mod study;
mod table;

use slint::{CloseRequestResponse, ComponentHandle, Model, ModelRc, VecModel};

use super::desktop::Port;
use super::ui;
use crate::app::{App, Event, Screen};
use crate::store::Folders;

/// Sets what never changes.
pub fn introduce(window: &ui::AppWindow, folders: &Folders) {
    let shell = window.global::<ui::Shell>();
    shell.set_version(env!("CARGO_PKG_VERSION").into());
    shell.set_games_folder(folders.games().to_string_lossy().as_ref().into());
    window
        .global::<ui::LibraryView>()
        .set_file(folders.library().to_string_lossy().as_ref().into());
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let shell = window.global::<ui::Shell>();
    shell.on_back(port.on(|| Event::Back));
    shell.on_dismiss(port.on(|| Event::Dismiss));
    shell.on_restore(port.on(|| Event::Restore));
    shell.on_quit(port.on(|| Event::Quit));
    let quit = port.on(|| Event::Quit);
    window.window().on_close_requested(move || {
        quit();
        CloseRequestResponse::KeepWindowShown
    });

    board::connect(window, port);
    engines::connect(window, port);
    files::connect(window, port);
    game::connect(window, port);
    home::connect(window, port);
    learn::connect(window, port);
    library::connect(window, port);
    opening::connect(window, port);
    picker::connect(window, port);
    preferences::connect(window, port);
    quit::connect(window, port);
    study::connect(window, port);
}

/// Shows the board and nothing else, which is the quickest answer to a move.
pub fn show_board(window: &ui::AppWindow, app: &App) {
    match app.screen() {
        Screen::Play(play) => board::show(window, play),
        Screen::Study(study) => notes::show(window, study),
        Screen::Home | Screen::Library | Screen::Learn(_) => {}
    }
}

pub fn show(window: &ui::AppWindow, app: &App) {
    preferences::show(window, app.settings());
    engines::show(window, app);
    picker::show(window, app.picker().browser());
    quit::show(window, app.unsaved());
    files::show_reading(window, app);
    let page = match app.screen() {
        Screen::Home => {
            home::show(window, app.shelf());
            ui::Page::Home
        }
        Screen::Library => {
            library::show(window, app.library());
            ui::Page::Library
        }
        Screen::Play(play) => {
            game::show(window, play, app.now());
            learn::aids::show(window, app, play);
            ui::Page::Game
        }
        Screen::Learn(it) => {
            learn::show(window, it, app.progress());
            ui::Page::Learn
        }
        Screen::Study(study) => {
            study::show(window, study);
            ui::Page::Study
        }
    };
    let shell = window.global::<ui::Shell>();
    shell.set_page(page);
    shell.set_notices(sync(shell.get_notices(), app.notices().iter().map(notices::describe)));
}

/// Makes `model` hold `rows`, touching only those that differ, so that only they are drawn again.
fn sync<T: Clone + PartialEq + 'static>(
    model: ModelRc<T>,
    rows: impl IntoIterator<Item = T>,
) -> ModelRc<T> {
    let Some(list) = model.as_any().downcast_ref::<VecModel<T>>() else {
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
