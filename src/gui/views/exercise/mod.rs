//! A board on which the player has something to do: a lesson, a puzzle, the placement test, a
//! drill, or a retry in a review.
//!
//! These screens share one layout, `ExerciseScreen` in the markup. Each describes what stands
//! beside its board as a [`Panel`](panel::Panel), whose buttons carry that screen's own type of
//! event.

mod attempt;
pub mod drill;
pub mod lesson;
mod panel;
pub mod placement;
pub mod practice;
pub mod retry;

use gomoku_app::screens::Screen;
use gomoku_app::{App, Event};
use panel::ButtonSlot;
use slint::ComponentHandle;

use crate::gui::port::Port;
use crate::gui::ui;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::ExerciseView>();
    view.on_watch_again_clicked(port.on_look(|app| event_of(ButtonSlot::WatchAgain, app)));
    view.on_extra_clicked(port.on_look(|app| event_of(ButtonSlot::Extra, app)));
    view.on_previous_clicked(port.on_look(|app| event_of(ButtonSlot::Previous, app)));
    view.on_next_clicked(port.on_look(|app| event_of(ButtonSlot::Next, app)));
    let port = port.clone();
    view.on_answer_clicked(move |index| {
        port.send_with(|app| event_of(ButtonSlot::Answer(index as usize), app));
    });
}

/// The event of the button that the screen in front has in `slot`.
fn event_of(slot: ButtonSlot, app: &App) -> Option<Event> {
    match app.screen() {
        Screen::Lesson(screen) => lesson::panel(screen).event_of(slot),
        Screen::Practice(screen) => practice::panel(screen, &app.cx).event_of(slot),
        Screen::PlacementTest(test) => placement::panel(test).event_of(slot),
        Screen::Drill(screen) => drill::panel(screen).event_of(slot),
        Screen::Review(screen) => retry::panel(screen)?.event_of(slot),
        _ => None,
    }
}
