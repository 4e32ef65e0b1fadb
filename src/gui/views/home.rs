//! The mode screen, with the game to continue and the recent ones.

use slint::ComponentHandle;

use super::{info, sync};
use crate::app::play::Mode;
use crate::app::{Event, Shelf};
use crate::gui::desktop::Port;
use crate::gui::ui;
use crate::store::{GameId, SavedGame, mirror};

mirror!(Mode, ui::Mode { Computer, TwoPlayers, Watch });

const RECENT_GAMES: usize = 3;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let home = window.global::<ui::HomeView>();
    home.on_start(port.on_value(|mode: ui::Mode| Event::Start(mode.into())));
    home.on_show_library(port.on(|| Event::ShowLibrary));
    home.on_open(port.on_value(|id| Event::Open(GameId(id))));
    home.on_resume(port.on_value(|id| Event::Resume(GameId(id))));
}

pub fn show(window: &ui::AppWindow, shelf: &Shelf) {
    let home = window.global::<ui::HomeView>();
    let unfinished = shelf.unfinished();
    let others = shelf.games().iter().filter(|game| Some(game.id) != unfinished.map(|it| it.id));
    home.set_unfinished(sync(home.get_unfinished(), unfinished.map(describe)));
    home.set_recent(sync(home.get_recent(), others.take(RECENT_GAMES).map(describe)));
}

fn describe(saved: &SavedGame) -> ui::SavedGame {
    ui::SavedGame {
        id: saved.id.0,
        game: info::game(&saved.record),
        position: info::thumbnail(saved.record.game.state_at(saved.record.end()).board()),
    }
}
