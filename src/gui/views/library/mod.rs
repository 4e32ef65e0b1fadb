//! The library screen.

mod filters;
mod hits;
mod player;
mod run;

use gomoku_app::App;
use gomoku_app::cursor::Input;
use gomoku_app::screens::Screen;
use gomoku_app::services::library::{Event, Library, RowAction};
use gomoku_app::services::picker::Purpose;
use gomoku_app::task::{BookSource, ImportJob};
use gomoku_rules::{Action, Size, State};
pub use hits::find as hit;
use slint::{ComponentHandle, SharedString};

use super::sync;
use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let (view, weak) = (window.global::<ui::LibraryView>(), window.as_weak());
    view.on_filtered(
        port.on_look(move |app| Some(Event::Filter(filters::read(&weak.upgrade()?, &app.library)))),
    );
    view.on_turn_to(port.on_value(|page: i32| Event::Page(page.max(0) as usize)));

    let act = |port: &Port, key: SharedString, action| {
        port.send_with(|app| Some(Event::Act(hit(&app.library, &key)?.location.clone(), action)));
    };
    let [open, resume, delete, tick] = [port; 4].map(Port::clone);
    view.on_open(move |key| act(&open, key, RowAction::Open));
    view.on_resume(move |key| act(&resume, key, RowAction::Resume));
    view.on_delete(move |key| act(&delete, key, RowAction::Delete));
    view.on_step(port.on_value(|by| Event::Step(by as isize)));
    view.on_sort(port.on_value(|column: ui::Column| Event::Sort(column.mirror())));

    view.on_tick(move |key| {
        tick.send_with(|app| Some(Event::Tick(hit(&app.library, &key)?.location.clone())))
    });
    view.on_untick_all(port.on(|| Event::UntickAll));
    view.on_export(port.on_look(|app| {
        let games = app.library.selection();
        Some(gomoku_app::Event::Pick(Purpose::ExportGames("games.sgf".into(), games)))
    }));
    let with_book = |event: fn(BookSource) -> Event, first: fn(&Library) -> Option<&State>| {
        let (port, weak) = (port.clone(), window.as_weak());
        move |index: i32| {
            port.send_with(|app| {
                let like = first(&app.library);
                Some(event(book_at(&weak.upgrade()?, app, index as usize, like)))
            })
        }
    };
    view.on_open_book(with_book(Event::OpenBook, |_| None));
    view.on_add_to_book(with_book(Event::AddToBook, Library::first_selected));

    view.on_toggle_board(port.on(|| Event::ToggleBoard));
    view.on_resize(
        port.on_value(|lines| Event::Resize(Size::new(lines as usize).unwrap_or(Size::DEFAULT))),
    );
    view.on_point(
        port.on_value(|at: SharedString| gomoku_app::Event::Board(Input::Hover(at.parse().ok()))),
    );
    view.on_play(
        port.on_value(|at: SharedString| {
            Event::Play(at.parse().map_or(Action::Pass, Action::Place))
        }),
    );
    view.on_take_back(port.on(|| Event::TakeBack(1)));
    view.on_clear_board(port.on(|| Event::TakeBack(usize::MAX)));

    view.on_import_files(port.on(|| gomoku_app::Event::Pick(Purpose::ImportFiles)));
    view.on_import_folder(port.on(|| gomoku_app::Event::Pick(Purpose::ImportFolder)));
    view.on_remove(port.on(|| Event::Remove));
    view.on_rebuild(port.on(|| Event::StartImport(ImportJob::Rebuild)));
    view.on_cancel(port.on(|| Event::Cancel));
    view.on_acknowledge(port.on(|| Event::Acknowledge));
}

/// The place after the last book is that of a new one, which is for games `like` this.
fn book_at(window: &ui::AppWindow, app: &App, index: usize, like: Option<&State>) -> BookSource {
    let (Library { shelf, filters, .. }, settings) = (&app.library, &app.cx.settings);
    shelf.books.get(index).map(|metadata| BookSource::Stored(metadata.id)).unwrap_or_else(|| {
        let name = window.global::<ui::LibraryWords>().get_new_book().into();
        BookSource::New {
            name: filters.player.clone().unwrap_or(name),
            rule: like.map(State::rule).or(filters.rule).unwrap_or(settings.rule),
            size: like.map_or(settings.size, State::size),
        }
    })
}

pub fn show_place(window: &ui::AppWindow, app: &App) {
    let is_hit = matches!((app.screen_behind(), app.screen()), (Screen::Library, Screen::Study(_)));
    let place = app.library.place.filter(|_| is_hit);
    window.global::<ui::LibraryView>().set_place(place.map_or(0, |place| place as i32 + 1));
}

pub fn show(window: &ui::AppWindow, library: &Library) -> ui::Page {
    let view = window.global::<ui::LibraryView>();
    filters::show(window, library);
    hits::show(window, library);
    player::show(window, library);
    let books = library.shelf.books.iter().map(|metadata| words::book_name(&metadata.name).into());
    view.set_books(sync(
        view.get_books(),
        books.chain([window.global::<ui::LibraryWords>().get_new_book()]),
    ));
    run::show(&view, library);
    view.set_exploring(library.explorer.is_some());
    library.explorer.iter().for_each(|it| view.set_turn(it.game.state().turn().mirror()));
    ui::Page::Library
}
