//! The outside engines in the settings.

use gomoku_app::services::engines::{self, Stage, Trial};
use gomoku_app::services::picker::Purpose;
use gomoku_app::{App, Event};
use gomoku_store::EngineRole;
use slint::{ComponentHandle, ToSharedString};

use super::sync;
use crate::gui::port::Port;
use crate::gui::ui::{self, TrialStage};
use crate::gui::words::{self, one_line};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::EnginesView>();
    view.on_add(port.on(|| Event::Pick(Purpose::AddEngine)));
    view.on_test(port.on_value(|index| Event::Engines(engines::Event::Test(index as usize))));
    view.on_remove(port.on_value(|index| Event::Engines(engines::Event::Remove(index as usize))));
    let port = port.clone();
    view.on_give(move |role, place| {
        let index = usize::try_from(place - 1).ok();
        port.send(Event::Engines(engines::Event::Assign(EngineRole::ALL[role as usize], index)));
    });
}

pub fn show(window: &ui::AppWindow, app: &App) {
    let (view, engines) = (window.global::<ui::EnginesView>(), &app.cx.settings.engines);
    let known = engines.known.iter();
    let known =
        known.map(|it| ui::KnownEngine { name: one_line(&it.name), path: one_line(&it.path) });
    let names = [view.get_built_in()].into_iter().chain(known.clone().map(|it| it.name));
    let place = |role| engines.known.iter().position(|it| Some(it) == engines.in_role(role));
    view.set_known(sync(view.get_known(), known));
    view.set_names(sync(view.get_names(), names));
    view.set_cast(sync(
        view.get_cast(),
        EngineRole::ALL.map(|it| place(it).map_or(0, |at| at as i32 + 1)),
    ));
    view.set_trial(app.engine_trial.as_ref().map(describe).unwrap_or_default());
}

fn describe(trial: &Trial) -> ui::Trial {
    let at = |stage| ui::Trial { stage, name: one_line(&trial.name), ..Default::default() };
    match &trial.stage {
        Stage::Running(_) => at(TrialStage::Running),
        Stage::Passed(reply) => {
            ui::Trial { reply: reply.to_shared_string(), ..at(TrialStage::Passed) }
        }
        Stage::Failed(why) => ui::Trial {
            failure: words::engine_failure(&trial.name, why).into(),
            ..at(TrialStage::Failed)
        },
    }
}
