//! The game screen's two rows of players, with their clocks.

use std::time::Duration;

use gomoku_app::screens::game::{RatingStatus, Table};
use gomoku_catalogue::tr;
use gomoku_referee::Match;
use gomoku_rules::{Colour, Seat};

use super::Panel;
use crate::gui::mirror::Mirror;
use crate::gui::ui;
use crate::gui::words::{self, GameStatus, ParticipantKind};

/// Black's row comes first.
pub fn rows(panel: &Panel) -> Vec<ui::GamePlayer> {
    vec![row(panel, Colour::Black), row(panel, Colour::White)]
}

fn row(panel: &Panel, colour: Colour) -> ui::GamePlayer {
    let player = &panel.overview.players[colour];
    let mut row = ui::GamePlayer {
        colour: colour.mirror(),
        name: player.name().into(),
        is_user: player.is_you(),
        is_to_act: panel.overview.status == GameStatus::Unfinished { actor: colour },
        ..Default::default()
    };
    if let ParticipantKind::Computer(computer) = player.kind {
        row.note = words::strength(computer).into();
    } else if player.is_you()
        && let Table::Local(game) = panel.table
        && let Some(status) = game.rating_status(&panel.app.cx)
    {
        row.note = words::local_game::rating_status(status).into();
        row.is_note_highlighted = status == RatingStatus::Rated;
    } else if let Table::Online(table) = panel.table
        && let Some(half_points) = table.game.series_score()
    {
        let seat = panel.table.state().seat(colour);
        row.note = words::online::series_points(half_points[seat as usize]).into();
    }
    add_time(&mut row, panel, colour);
    row
}

fn add_time(row: &mut ui::GamePlayer, panel: &Panel, colour: Colour) {
    let referee = panel.table.referee();
    let seat = referee.state().seat(colour);
    let Some(left) = referee.time_left(seat, panel.app.cx.now.instant) else {
        // The game has no clocks, so the row shows the time that the player has used.
        row.time = time_taken(referee, seat).map(words::duration).unwrap_or_default().into();
        return;
    };
    let time = words::clock(left);
    row.has_clock = true;
    row.is_short_of_time = referee.record().clock.is_some_and(|clock| left <= clock.low_time());
    row.spoken_clock = if row.is_short_of_time {
        tr!("{} is short of time: {}", words::colour(colour), time).into()
    } else {
        tr!("{} has {} left", words::colour(colour), time).into()
    };
    row.time = time.into();
}

/// The time that a seat has taken over all its steps, if any of them was timed.
fn time_taken(referee: &Match, seat: Seat) -> Option<Duration> {
    let steps = referee.record().game.played();
    let times = steps.iter().filter(|step| step.seat == seat).filter_map(|step| step.took);
    times.reduce(Duration::saturating_add)
}
