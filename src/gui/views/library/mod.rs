//! The library screen.

mod filters;
mod hits;
mod task;

use slint::{ComponentHandle, SharedString};

use super::{board, info, sync};
use crate::app;
use crate::app::library::{Deed, Event, Explorer, Library, Work};
use crate::app::picker::Want;
use crate::game::{Action, Point, Size};
use crate::gui::desktop::Port;
use crate::gui::ui;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    use app::Event::Library as To;
    let view = window.global::<ui::LibraryView>();
    view.on_filtered(with_library(port, |window, library| {
        Some(Event::Filter(filters::read(window, library)))
    }));
    view.on_turn_to(port.on_value(|page: i32| To(Event::Page(page.max(0) as usize))));

    let act = |port: &Port, key: SharedString, deed| {
        port.send_with(|desktop| {
            let key = hits::find(desktop.app.borrow().library(), &key)?;
            Some(To(Event::Act(key, deed)))
        });
    };
    let on_key = |deed: Deed| {
        let port = port.clone();
        move |key| act(&port, key, deed.clone())
    };
    view.on_open(on_key(Deed::Open));
    view.on_resume(on_key(Deed::Resume));
    view.on_delete(on_key(Deed::Delete));
    let renaming = port.clone();
    view.on_rename(move |key, title| act(&renaming, key, Deed::Rename(title.into())));

    view.on_named(port.on(|| To(Event::Named)));
    view.on_find_position(port.on(|| app::Event::FindPosition));
    view.on_toggle_board(port.on(|| To(Event::ToggleBoard)));
    view.on_resize(port.on_value(|lines: i32| {
        To(Event::Resize(Size::new(lines as usize).unwrap_or(Size::DEFAULT)))
    }));
    view.on_point(port.on_value(|point: SharedString| To(Event::Point(point.parse().ok()))));
    view.on_play(port.on_value(|point: SharedString| {
        To(Event::Play(point.parse().map_or(Action::Pass, Action::Place)))
    }));
    view.on_take_back(port.on(|| To(Event::TakeBack(1))));
    view.on_clear_board(port.on(|| To(Event::TakeBack(usize::MAX))));

    view.on_import_files(port.on(|| import(Want::Files)));
    view.on_import_folder(port.on(|| import(Want::Folder)));
    view.on_remove(port.on(|| To(Event::Remove)));
    view.on_rebuild(port.on(|| To(Event::Start(Work::Rebuild))));
    view.on_cancel(port.on(|| To(Event::Cancel)));
    view.on_acknowledge(port.on(|| To(Event::Acknowledge)));
}

fn with_library(
    port: &Port,
    make: fn(&ui::AppWindow, &Library) -> Option<Event>,
) -> impl Fn() + use<> {
    let port = port.clone();
    move || {
        port.send_with(|it| make(&it.window, it.app.borrow().library()).map(app::Event::Library))
    }
}

fn import(want: Want) -> app::Event {
    app::Event::pick(want, |paths| app::Event::Library(Event::Start(Work::Import(paths))))
}

/// `snap` finds the point under the pointer, on a board of a size.
pub fn pointed(library: &Library, snap: impl Fn(Size) -> Option<Point>) -> Option<app::Event> {
    let explorer = library.explorer()?;
    let point = snap(explorer.game().state().size());
    (point != explorer.pointer()).then_some(app::Event::Library(Event::Point(point)))
}

pub fn pressed(library: &Library, snap: impl Fn(Size) -> Option<Point>) -> Option<app::Event> {
    let point = snap(library.explorer()?.game().state().size())?;
    Some(app::Event::Library(Event::Play(Action::Place(point))))
}

pub fn show(window: &ui::AppWindow, library: &Library) {
    let view = window.global::<ui::LibraryView>();
    filters::show(window, library);
    hits::show(&view, library);
    task::show(&view, library);
    view.set_exploring(library.explorer().is_some());
    if let Some(explorer) = library.explorer() {
        show_board(window, explorer);
    }
}

fn show_board(window: &ui::AppWindow, explorer: &Explorer) {
    let (game, state) = (explorer.game(), explorer.game().state());
    window.global::<ui::LibraryView>().set_turn(state.turn().into());
    let free = explorer.pointer().filter(|&point| state.board().is_free(point));
    let preview = free.map(|point| (point, state.turn()));
    let pointing = board::Pointing { preview, ..Default::default() };
    board::show_with(window, game, pointing);
}
