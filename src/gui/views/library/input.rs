//! Turns the buttons of the library's bars and rows into events.
//!
//! Each row is a *hit*: a game, or an opening book, that the library's search has found.

use gomoku_app::services::library::{Event as LibraryEvent, RowAction};
use gomoku_app::services::picker::Purpose;
use gomoku_app::task::{BookSource, ImportJob};
use gomoku_app::{App, Event as AppEvent};
use gomoku_catalogue::tr;
use slint::{ComponentHandle, SharedString};

use crate::gui::port::Port;
use crate::gui::ui::{self, LibraryCommand, RowCommand};
use crate::gui::views::{details, hit_key};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::LibraryView>();
    view.on_step(port.on_value(|by: i32| LibraryEvent::StepThroughHits(by as isize)));
    view.on_command({
        let port = port.clone();
        move |command| port.send_with(|app| event_for(command, app))
    });
    view.on_row_command({
        let weak_window = window.as_weak();
        let port = port.clone();
        move |command, key| {
            if let Some(window) = weak_window.upgrade() {
                run_on_row(command, key, &window, &port);
            }
        }
    });
    view.on_open_book({
        let port = port.clone();
        move |index| port.send_with(|app| Some(open_book(app, index)))
    });
    view.on_add_to_book({
        let port = port.clone();
        move |index| port.send_with(|app| Some(add_to_book(app, index)))
    });
}

fn event_for(command: LibraryCommand, app: &App) -> Option<AppEvent> {
    let page = app.library.hits().map_or(0, |hits| hits.page);
    Some(match command {
        LibraryCommand::ToggleExplorer => LibraryEvent::ToggleExplorer.into(),
        LibraryCommand::PreviousPage => LibraryEvent::ShowPage(page.checked_sub(1)?).into(),
        LibraryCommand::NextPage => LibraryEvent::ShowPage(page + 1).into(),
        LibraryCommand::UntickAll => LibraryEvent::UntickAll.into(),
        // `Pick` asks the user for a file or a folder, which is then used for the given purpose.
        LibraryCommand::Export => {
            AppEvent::Pick(Purpose::ExportGames("games.sgf".into(), app.library.selection()))
        }
        LibraryCommand::ImportFiles => AppEvent::Pick(Purpose::ImportFiles),
        LibraryCommand::ImportFolder => AppEvent::Pick(Purpose::ImportFolder),
        LibraryCommand::RemoveCollection => LibraryEvent::RemoveCollection.into(),
        LibraryCommand::Rebuild => LibraryEvent::StartImport(ImportJob::Rebuild).into(),
        LibraryCommand::CancelImport => LibraryEvent::CancelImport.into(),
        LibraryCommand::DismissReport => LibraryEvent::DismissReport.into(),
    })
}

fn run_on_row(command: RowCommand, key: SharedString, window: &ui::AppWindow, port: &Port) {
    let location = port.look(|app| {
        let hit = hit_key::find(&app.library, &key)?;
        Some(hit.location.clone())
    });
    // The list may have changed since the row was drawn, and lost this hit.
    let Some(location) = location else { return };
    match command {
        RowCommand::Open => port.send(LibraryEvent::Act(location, RowAction::Open)),
        RowCommand::Resume => port.send(LibraryEvent::Act(location, RowAction::Resume)),
        RowCommand::Delete => port.send(LibraryEvent::Act(location, RowAction::Delete)),
        RowCommand::ToggleTick => port.send(LibraryEvent::ToggleTick(location)),
        RowCommand::EditDetails => details::open_for_hit(window, port, key),
    }
}

fn open_book(app: &App, index: i32) -> LibraryEvent {
    let new_book = || app.library.new_book(tr!("New book"), &app.cx.settings);
    LibraryEvent::OpenBook(stored_book(app, index).unwrap_or_else(new_book))
}

fn add_to_book(app: &App, index: i32) -> LibraryEvent {
    let new_book = || app.library.new_book_for_selection(tr!("New book"), &app.cx.settings);
    LibraryEvent::AddToBook(stored_book(app, index).unwrap_or_else(new_book))
}

/// The book at this index of the list. The index after the last book stands for a new one.
fn stored_book(app: &App, index: i32) -> Option<BookSource> {
    let book = app.library.books().get(usize::try_from(index).ok()?)?;
    Some(BookSource::Stored(book.id))
}
