//! The way in to learning: the lessons, the puzzles and the player's progress, in three tabs.

mod lessons;
mod progress;
mod puzzles;

use gomoku_app::screens::learn::{LearnEvent, LearnScreen, LearnTab, PracticePlan};
use gomoku_app::screens::{Nav, Route};
use gomoku_app::{App, Context, Event};
use gomoku_coach::progress::unix_millis;
use slint::ComponentHandle;

use crate::gui::port::Port;
use crate::gui::ui;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::LearnView>();
    view.on_open(port.on_value(|tab| open(Route::Learn(read_tab(tab)))));
    view.on_show_tab(port.on_value(|tab| LearnEvent::ShowTab(read_tab(tab))));
    view.on_start_today(port.on(|| practise(PracticePlan::Today)));
    lessons::connect(window, port);
    puzzles::connect(window, port);
    progress::connect(window, port);
}

fn open(route: Route) -> Event {
    Event::Go(Nav::Push(route))
}

fn practise(plan: PracticePlan) -> Event {
    open(Route::Practice(plan))
}

fn read_tab(tab: ui::LearnTab) -> LearnTab {
    match tab {
        ui::LearnTab::Lessons => LearnTab::Lessons,
        ui::LearnTab::Puzzles => LearnTab::Puzzles,
        ui::LearnTab::Progress => LearnTab::Progress,
    }
}

/// Shows how many puzzles are due to come back. The home screen calls only this, so that it need
/// not load the built-in puzzles or the lessons.
pub fn show_due(window: &ui::AppWindow, cx: &Context) {
    let view = window.global::<ui::LearnView>();
    let due = cx.progress.due_ids(&cx.settings.names(), unix_millis(cx.now.wall));
    view.set_due(due.len() as i32);
    view.set_is_new(cx.progress.is_blank());
}

pub fn show(window: &ui::AppWindow, screen: &LearnScreen, app: &App) -> ui::Page {
    let view = window.global::<ui::LearnView>();
    match screen.tab {
        LearnTab::Lessons => {
            view.set_tab(ui::LearnTab::Lessons);
            lessons::show(window, &screen.lessons, &app.cx.progress);
        }
        LearnTab::Puzzles => {
            view.set_tab(ui::LearnTab::Puzzles);
            show_due(window, &app.cx);
            puzzles::show(window, &app.cx.progress);
        }
        LearnTab::Progress => {
            view.set_tab(ui::LearnTab::Progress);
            progress::show(window, app);
        }
    }
    ui::Page::Learn
}
