use slint::ComponentHandle;

use super::table;
use crate::app::Event;
use crate::app::replay::{self, Origin, Replay};
use crate::gui::desktop::Port;
use crate::gui::ui;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::ReplayView>();
    view.on_seek(port.on_value(|to: i32| Event::Replay(replay::Event::Seek(to.max(0) as usize))));
    view.on_toggle_autoplay(port.on(|| Event::Replay(replay::Event::ToggleAutoplay)));
    view.on_play_on(port.on(|| Event::Replay(replay::Event::PlayOn)));
}

pub fn show(window: &ui::AppWindow, replay: &Replay) {
    table::show(window, replay.record(), replay.length(), None);
    let view = window.global::<ui::ReplayView>();
    view.set_playing(replay.is_playing());
    view.set_from_library(replay.origin() == Origin::Library);
}
