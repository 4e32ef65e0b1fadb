//! What the screens with a board share: the board, the players and the moves.

use std::time::Duration;

use slint::{ComponentHandle, ToSharedString};

use super::{board, info, sync};
use crate::app::play::Play;
use crate::app::{Move, line};
use crate::game::{Action, Colour};
use crate::gui::ui;
use crate::record::Record;

/// Shows `record` at its cursor, and lists its first `listed` moves.
pub fn show(window: &ui::AppWindow, record: &Record, listed: usize, play: Option<&Play>) {
    let (game, line) = (&record.game, line(&record.game));
    let played = &line[..game.past().count()];
    board::show(window, game.start(), played, game.state(), play);
    show_players(window, record, played);
    let table = window.global::<ui::TableView>();
    table.set_moves(sync(table.get_moves(), line.iter().take(listed).map(describe)));
}

/// Shows how `record` stands at its cursor, which `played` led to.
pub fn show_players(window: &ui::AppWindow, record: &Record, played: &[Move]) {
    let total = |colour| {
        let times = played.iter().filter(|step| step.turn == colour).filter_map(|step| step.took);
        seconds(times.reduce(Duration::saturating_add))
    };
    let table = window.global::<ui::TableView>();
    table.set_game(info::game_at(record, record.game.cursor()));
    table.set_shown(played.len() as i32);
    table.set_black_seconds(total(Colour::Black));
    table.set_white_seconds(total(Colour::White));
}

pub fn seconds(time: Option<Duration>) -> f32 {
    time.map_or(-1.0, |time| time.as_secs_f32())
}

fn describe(step: &Move) -> ui::MoveInfo {
    let (kind, colour, point) = match step.action {
        Action::Place(point) => (ui::MoveKind::Stone, step.turn, point.to_shared_string()),
        Action::Pass => (ui::MoveKind::Pass, step.turn, "".into()),
        Action::Resign(loser) => (ui::MoveKind::Resignation, loser, "".into()),
    };
    ui::MoveInfo { kind, colour: colour.into(), point, seconds: seconds(step.took) }
}
