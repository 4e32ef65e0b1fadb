//! The list of tables nearby and of known hosts, or of one host's games.

use std::time::{Duration, UNIX_EPOCH};

use gomoku_app::Context;
use gomoku_app::services::online::seats::{self, Place};
use gomoku_app::services::online::{Event, Line, Online};
use gomoku_catalogue::tr;
use gomoku_protocol::limits::NAME_CHARACTERS;
use gomoku_protocol::link::NearbyTable;
use gomoku_protocol::{CallReason, EndReason, GameSummary, Terms, sanitise};
use gomoku_record::GameResult;
use gomoku_rules::TimeControl;
use slint::{ComponentHandle, ToSharedString};

use crate::gui::ui::{self, RowKind, RowState};
use crate::gui::views::sync;
use crate::gui::words::{self, When, one_line};

pub fn event_for(row: ui::OnlineRow) -> Event {
    let key = row.key.into();
    match row.kind {
        RowKind::Nearby | RowKind::Host => Event::Connect(key),
        RowKind::OwnHost => Event::OpenOwnHost,
        RowKind::Open => Event::Join(key),
        RowKind::Yours | RowKind::Live | RowKind::Finished => Event::Visit(key),
    }
}

pub fn show(window: &ui::AppWindow, online: &Online, cx: &Context) -> ui::Page {
    let mut rows: Vec<_> = online.nearby.iter().map(nearby_row).collect();
    match &online.session {
        Some(session) if session.line != Line::Connecting => {
            let listing = &session.listing;
            for (kind, games) in [
                (RowKind::Yours, &listing.yours),
                (RowKind::Open, &listing.open),
                (RowKind::Live, &listing.live),
                (RowKind::Finished, &listing.finished),
            ] {
                rows.extend(games.iter().map(|game| game_row(kind, game)));
            }
        }
        None if online.hosting.is_none() => {
            rows.extend(seats::known_hosts(&cx.settings).map(host_row));
        }
        _ => {}
    }
    let mut last_group = None;
    for row in &mut rows {
        let group = if row.kind == RowKind::OwnHost { RowKind::Host } else { row.kind };
        row.opens_group = last_group.replace(group) != Some(group) && group != RowKind::Nearby;
    }
    let view = window.global::<ui::OnlineView>();
    view.set_none_nearby(online.nearby.is_empty());
    view.set_rows(sync(view.get_rows(), rows));
    ui::Page::Lobby
}

pub fn terms_row(terms: Terms) -> ui::OnlineRow {
    let rules = words::terms(terms.rule, terms.size, terms.opening);
    let clock = terms.clock.map(time_control).unwrap_or_default();
    ui::OnlineRow { terms: words::dotted(&[&rules, &clock]).into(), ..Default::default() }
}

fn time_control(control: TimeControl) -> String {
    match control {
        TimeControl::Move(time) => tr!("{} s a move", time.as_secs()),
        TimeControl::Game { total, increment } if increment.is_zero() => words::clock(total),
        TimeControl::Game { total, increment } => {
            format!("{} + {}", words::clock(total), tr!("{} s", increment.as_secs()))
        }
    }
}

fn nearby_row(table: &NearbyTable) -> ui::OnlineRow {
    ui::OnlineRow {
        key: table.link.to_shared_string(),
        kind: RowKind::Nearby,
        names: one_line(&table.name),
        ..Default::default()
    }
}

fn host_row(place: Place) -> ui::OnlineRow {
    ui::OnlineRow {
        key: place.link.to_shared_string(),
        kind: if place.is_own_host { RowKind::OwnHost } else { RowKind::Host },
        names: one_line(&place.link.address),
        ..Default::default()
    }
}

fn game_row(kind: RowKind, game: &GameSummary) -> ui::OnlineRow {
    let own_seat = game.seat.map(|seat| seat as usize);
    let others = game.names.iter().take(2).enumerate().filter(|&(seat, _)| Some(seat) != own_seat);
    let names = others.map(|(_, name)| sanitise(name, NAME_CHARACTERS)).filter(|it| !it.is_empty());
    let date = UNIX_EPOCH.checked_add(Duration::from_secs(game.date));
    ui::OnlineRow {
        key: game.id.as_str().into(),
        kind,
        names: one_line(&Vec::from_iter(names).join(" – ")),
        state: state(game),
        when: words::when(date.and_then(When::at)).into(),
        ..terms_row(game.terms)
    }
}

fn state(game: &GameSummary) -> RowState {
    match (game.ending, game.result) {
        _ if game.seat.is_none() => RowState::None,
        (Some(EndReason::Aborted), _) => RowState::Aborted,
        (_, Some(GameResult::Draw)) => RowState::Drawn,
        (_, Some(GameResult::Win(winner))) if game.you == Some(winner) => RowState::Won,
        (_, Some(_)) => RowState::Lost,
        _ if game.actor.is_none() => RowState::Waiting,
        _ if game.actor == game.seat => RowState::YourMove,
        _ if matches!(game.need, Some(CallReason::Draw | CallReason::Takeback)) => RowState::Offer,
        _ => RowState::TheirMove,
    }
}
