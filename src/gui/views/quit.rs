//! The dialog that is shown on quitting, when a game or an opening book could not be saved.
//!
//! A *rescue* saves such a game elsewhere: in a file that the user picks, or on the clipboard.

use gomoku_app::services::picker::Purpose;
use gomoku_app::services::quit::{self, Quitting, Rescue, UnsavedGames};
use gomoku_app::{App, Event};
use gomoku_catalogue::tr;
use slint::ComponentHandle;

use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::file_errors::{Access, books_error, disk_error};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::QuitView>();
    view.on_save_elsewhere(port.on_look(|app| {
        let unsaved = app.quitting.unsaved_games()?;
        let name = unsaved.games.first()?.file_stem();
        Some(Event::Pick(Purpose::Rescue(format!("{name}.ron"))))
    }));
    view.on_copy(port.on(|| Event::QuitAnswer(quit::Event::Copy)));
    view.on_give_up(port.on(|| Event::QuitAnswer(quit::Event::QuitAnyway)));
    view.on_stay(port.on(|| Event::QuitAnswer(quit::Event::Stay)));
}

pub fn show(window: &ui::AppWindow, app: &App) {
    let view = window.global::<ui::QuitView>();
    let mut unsaved_games = 0;
    let mut is_book_unsaved = false;
    match &app.quitting {
        Quitting::No => {}
        Quitting::WaitingForBooks => {
            if let Some(error) = app.cx.book_saves.failure() {
                is_book_unsaved = true;
                view.set_cause(books_error(error).into());
            }
        }
        Quitting::GamesRefused(unsaved) => {
            unsaved_games = unsaved.games.len();
            show_unsaved_games(&view, unsaved);
        }
    }
    view.set_unsaved_games(unsaved_games as i32);
    view.set_is_book_unsaved(is_book_unsaved);
}

fn show_unsaved_games(view: &ui::QuitView, unsaved: &UnsavedGames) {
    let rescue = match &unsaved.rescue {
        Rescue::Untried => String::new(),
        Rescue::Copied => tr!(
            "Copied. Paste it somewhere safe before you quit, as the clipboard may be emptied then."
        ),
        Rescue::NoClipboard => tr!("The system's clipboard cannot be reached."),
        Rescue::NotWritten(error) => {
            tr!("That place cannot be used either: {}.", disk_error(error, Access::Write))
        }
    };
    view.set_cause(disk_error(&unsaved.error, Access::Write).into());
    view.set_rescue(rescue.into());
    view.set_is_rescued(matches!(unsaved.rescue, Rescue::Copied));
}
