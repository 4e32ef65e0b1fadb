//! The library screen.

mod filters;
mod hits;
mod run;

use slint::{ComponentHandle, SharedString};

use super::{info, sync};
use crate::app;
use crate::app::aim::Input;
use crate::app::picker::Purpose;
use crate::app::screens::library::{Event, Library, RowAction};
use crate::app::task::Filling;
use crate::game::{Action, Size};
use crate::gui::port::Port;
use crate::gui::ui;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let (view, weak) = (window.global::<ui::LibraryView>(), window.as_weak());
    view.on_filtered(port.on_look(move |app| {
        Some(Event::Filter(filters::read(&weak.upgrade()?, &app.screens.library)))
    }));
    view.on_turn_to(port.on_value(|page: i32| Event::Page(page.max(0) as usize)));

    let act = |port: &Port, key: SharedString, action| {
        port.send_with(|app| Some(Event::Act(hits::find(&app.screens.library, &key)?, action)));
    };
    let [open, resume, delete, rename] = [port; 4].map(Port::clone);
    view.on_open(move |key| act(&open, key, RowAction::Open));
    view.on_resume(move |key| act(&resume, key, RowAction::Resume));
    view.on_delete(move |key| act(&delete, key, RowAction::Delete));
    view.on_rename(move |key, title| act(&rename, key, RowAction::Rename(title.into())));
    view.on_named(port.on(|| Event::Named));

    view.on_toggle_board(port.on(|| Event::ToggleBoard));
    view.on_resize(
        port.on_value(|lines| Event::Resize(Size::new(lines as usize).unwrap_or(Size::DEFAULT))),
    );
    view.on_point(
        port.on_value(|at: SharedString| app::Event::Board(Input::Hover(at.parse().ok()))),
    );
    view.on_play(
        port.on_value(|at: SharedString| {
            Event::Play(at.parse().map_or(Action::Pass, Action::Place))
        }),
    );
    view.on_take_back(port.on(|| Event::TakeBack(1)));
    view.on_clear_board(port.on(|| Event::TakeBack(usize::MAX)));

    view.on_import_files(port.on(|| app::Event::Pick(Purpose::ImportFiles)));
    view.on_import_folder(port.on(|| app::Event::Pick(Purpose::ImportFolder)));
    view.on_remove(port.on(|| Event::Remove));
    view.on_rebuild(port.on(|| Event::Fill(Filling::Rebuild)));
    view.on_cancel(port.on(|| Event::Cancel));
    view.on_acknowledge(port.on(|| Event::Acknowledge));
}

pub fn show(window: &ui::AppWindow, library: &Library) -> ui::Page {
    let view = window.global::<ui::LibraryView>();
    filters::show(window, library);
    hits::show(&view, library);
    run::show(&view, library);
    view.set_exploring(library.explorer.is_some());
    library.explorer.iter().for_each(|it| view.set_turn(it.game.state().turn().into()));
    ui::Page::Library
}
