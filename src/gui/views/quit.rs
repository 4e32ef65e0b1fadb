//! The question about games that quitting would lose.

use slint::ComponentHandle;

use super::notices;
use crate::app::Event;
use crate::app::picker::Purpose;
use crate::app::quit::{self, Rescue, Unsaved};
use crate::gui::port::Port;
use crate::gui::ui::{self, NoticeKind};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::QuitView>();
    view.on_save_elsewhere(port.on_look(|app| {
        let name = app.unsaved.as_ref()?.games.first()?.file_stem();
        Some(Event::Pick(Purpose::Rescue(format!("{name}.ron"))))
    }));
    view.on_copy(port.on(|| Event::Unsaved(quit::Event::Copy)));
    view.on_give_up(port.on(|| Event::Unsaved(quit::Event::GiveUp)));
    view.on_stay(port.on(|| Event::Unsaved(quit::Event::Stay)));
}

pub fn show(window: &ui::AppWindow, unsaved: Option<&Unsaved>) {
    let view = window.global::<ui::QuitView>();
    view.set_games(unsaved.map_or(0, |unsaved| unsaved.games.len() as i32));
    let Some(unsaved) = unsaved else { return };
    view.set_fault(notices::fault(NoticeKind::NotSaved, &unsaved.fault));
    view.set_rescue(match &unsaved.rescue {
        Rescue::Untried => ui::Rescue::Untried,
        Rescue::Copied => ui::Rescue::Copied,
        Rescue::NoClipboard => ui::Rescue::NoClipboard,
        Rescue::NotWritten(fault) => {
            view.set_rescue_fault(notices::fault(NoticeKind::NotExported, fault));
            ui::Rescue::NotWritten
        }
    });
}
