//! The question about what quitting would lose.

use gomoku_app::services::picker::Purpose;
use gomoku_app::services::quit::{self, Quitting, Rescue};
use gomoku_app::{App, Event};
use slint::ComponentHandle;

use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::file_errors::{Access, books_error, disk_error};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::QuitView>();
    view.on_save_elsewhere(port.on_look(|app| {
        let name = app.quitting.unsaved_games()?.games.first()?.file_stem();
        Some(Event::Pick(Purpose::Rescue(format!("{name}.ron"))))
    }));
    view.on_copy(port.on(|| Event::Unsaved(quit::Event::Copy)));
    view.on_give_up(port.on(|| Event::Unsaved(quit::Event::GiveUp)));
    view.on_stay(port.on(|| Event::Unsaved(quit::Event::Stay)));
}

pub fn show(window: &ui::AppWindow, app: &App) {
    let view = window.global::<ui::QuitView>();
    let failure =
        app.cx.book_saves.failure().filter(|_| matches!(app.quitting, Quitting::WaitingForBooks));
    view.set_book(failure.is_some());
    if let Some(failure) = failure {
        view.set_fault(books_error(failure).into());
    }
    let unsaved = app.quitting.unsaved_games();
    view.set_games(unsaved.map_or(0, |unsaved| unsaved.games.len() as i32));
    let Some(unsaved) = unsaved else { return };
    view.set_fault(disk_error(&unsaved.fault, Access::Write).into());
    view.set_rescue(match &unsaved.rescue {
        Rescue::Untried => ui::Rescue::Untried,
        Rescue::Copied => ui::Rescue::Copied,
        Rescue::NoClipboard => ui::Rescue::NoClipboard,
        Rescue::NotWritten(fault) => {
            view.set_rescue_fault(disk_error(fault, Access::Write).into());
            ui::Rescue::NotWritten
        }
    });
}
