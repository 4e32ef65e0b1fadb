//! The home screen, with the game to continue and the recent ones.

use gomoku_app::online;
use gomoku_app::screens::game::GameMode;
use gomoku_app::screens::{Nav, Route};
use gomoku_app::{App, Event, RecentGames};
use gomoku_store::{GameId, SavedGame};
use slint::ComponentHandle;

use super::{info, sync};
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::{self, GameOverview, GameStatus, When};

mirror!(GameMode, ui::Mode { Computer, TwoPlayers, Watch });

/// How many recent games have a tile, besides the game to continue.
const RECENT_TILES: usize = 3;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let home = window.global::<ui::HomeView>();
    home.on_start(
        port.on_value(|mode: ui::Mode| Event::Go(Nav::Reset(Route::NewGame(mode.mirror())))),
    );
    home.on_show_library(port.on(|| Event::Go(Nav::Push(Route::Library))));
    let opener = port.clone();
    home.on_open(move |id| opener.send_with(|app| Some(open(GameId(id), app))));
    home.on_resume(port.on_value(|id| Event::Go(Nav::Push(Route::Resume(GameId(id))))));
}

/// The event that opens a saved game. If it is this computer's copy of the online game in
/// which the user still has a seat, the user goes back to that game instead.
fn open(id: GameId, app: &App) -> Event {
    if online::is_copy_of_remembered_game(id, &app.cx) {
        online::Event::Return.into()
    } else {
        let position_to_show = None;
        Event::Go(Nav::Push(Route::Saved(id, position_to_show)))
    }
}

pub fn show(window: &ui::AppWindow, recent: &RecentGames) -> ui::Page {
    let home = window.global::<ui::HomeView>();
    let unfinished = recent.unfinished();
    let unfinished_id = unfinished.map(|game| game.id);
    let others = recent.games.iter().filter(|game| Some(game.id) != unfinished_id);
    // The markup takes the game to continue as a list, of one row or none.
    home.set_unfinished(sync(home.get_unfinished(), unfinished.map(describe)));
    home.set_recent(sync(home.get_recent(), others.take(RECENT_TILES).map(describe)));
    ui::Page::Home
}

fn describe(saved: &SavedGame) -> ui::SavedGame {
    let record = &saved.record;
    let overview = GameOverview::new(record, record.end());
    let to_move = match overview.status {
        GameStatus::Unfinished { actor } => words::to_move(actor),
        _ => String::new(),
    };
    ui::SavedGame {
        id: saved.id.0,
        title: overview.title().into(),
        to_move: to_move.into(),
        result: overview.result().into(),
        moves: words::move_count(overview.moves).into(),
        started: words::when(When::started(record)).into(),
        position: info::thumbnail(record.game.state_at(record.end()).board()),
    }
}
