//! The outside engines in the settings. A *role* is a job that an engine can be given, such as
//! being the opponent, and a *trial* is a test of whether an engine works.
//!
//! The markup offers a list of choices: first the built-in engine, and then the user's own. So a
//! choice is one more than its engine's index among the user's.

use gomoku_app::services::engines::{self, Stage};
use gomoku_app::services::picker::Purpose;
use gomoku_app::{App, Event};
use gomoku_catalogue::tr;
use gomoku_store::{EngineRole, Settings};
use slint::ComponentHandle;

use super::choices::item_at;
use super::sync;
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::{self, one_line};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::EnginesView>();
    view.on_add(port.on(|| Event::Pick(Purpose::AddEngine)));
    view.on_test(port.on_value(|index| Event::Engines(engines::Event::Test(index as usize))));
    view.on_remove(port.on_value(|index| Event::Engines(engines::Event::Remove(index as usize))));
    let port = port.clone();
    view.on_assign(move |role, choice| {
        let Some(role) = item_at(&EngineRole::ALL, role) else { return };
        // Choice 0 is the built-in engine, which has no index.
        let index = usize::try_from(choice - 1).ok();
        port.send(Event::Engines(engines::Event::Assign(role, index)));
    });
}

pub fn show(window: &ui::AppWindow, app: &App) {
    let view = window.global::<ui::EnginesView>();
    let settings = &app.cx.settings;
    let known = settings.engines.known.iter().map(|engine| ui::KnownEngine {
        name: one_line(&engine.name),
        path: one_line(&engine.path),
    });
    let names = [tr!("Built-in").into()].into_iter().chain(known.clone().map(|engine| engine.name));
    let roles = EngineRole::ALL.map(|role| ui::EngineRole {
        name: words::engine_role(role).into(),
        choice: choice_for(role, settings),
    });
    view.set_known(sync(view.get_known(), known));
    view.set_names(sync(view.get_names(), names));
    view.set_roles(sync(view.get_roles(), roles));
    view.set_opponent(choice_for(EngineRole::Opponent, settings));

    let trial = app.engine_trial.as_ref();
    view.set_trial(trial.map(words::engine_trial).unwrap_or_default().into());
    view.set_has_trial_failed(trial.is_some_and(|trial| matches!(trial.stage, Stage::Failed(_))));
}

/// The choice that stands for the engine which has `role`.
fn choice_for(role: EngineRole, settings: &Settings) -> i32 {
    let in_role = settings.engines.in_role(role);
    let index = settings.engines.known.iter().position(|engine| Some(engine) == in_role);
    index.map_or(0, |index| index as i32 + 1)
}
