//! The lobby. Away from any host it lists the tables nearby and the known hosts, and at a host it
//! lists that host's games.
//!
//! A *table* is a game with a free seat that is announced on the local network, and a *session* is
//! the connection to a host.

use gomoku_app::online::{Event, Online, Session};
use gomoku_catalogue::tr;
use gomoku_store::Settings;
use slint::{ComponentHandle, SharedString};

use super::rows;
use crate::gui::port::Port;
use crate::gui::ui::{self, LobbyAction, LobbyButton, OnlineCommand, Weight};
use crate::gui::views::sync;
use crate::gui::words::one_line;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::LobbyView>();
    view.on_connect(port.on_value(|text: SharedString| Event::Connect(text.into())));
    view.on_open(port.on_value(|row: ui::LobbyRow| match row.action {
        LobbyAction::Connect => Event::Connect(row.target.into()),
        LobbyAction::OpenOwnHost => Event::OpenOwnHost,
        LobbyAction::Join => Event::Join(row.target.into()),
        LobbyAction::Visit => Event::Visit(row.target.into()),
    }));
}

pub fn show(window: &ui::AppWindow, online: &Online, settings: &Settings) -> ui::Page {
    let rows = rows::all(online, settings, &window.global());
    let is_connected = online.session.as_ref().is_some_and(Session::is_connected);
    let title = if online.is_hosting() { tr!("Play a friend online") } else { tr!("Join a game") };

    let view = window.global::<ui::LobbyView>();
    view.set_title(title.into());
    view.set_has_link_field(!online.is_hosting());
    view.set_list_title(list_title(online).into());
    view.set_has_seat_code_field(is_connected);
    view.set_is_nothing_nearby(!has_chosen_host(online) && online.nearby.is_empty());
    view.set_is_host_empty(is_connected && rows.is_empty());
    view.set_rows(sync(view.get_rows(), rows));
    view.set_can_leave(online.session.is_some() || online.hosting.is_some());
    view.set_buttons(sync(view.get_buttons(), buttons(online)));
    ui::Page::Lobby
}

/// Whether the user is connected or connecting to a host, which may be the app's own.
fn has_chosen_host(online: &Online) -> bool {
    online.session.is_some() || online.is_hosting()
}

/// The session, if it is connected and is not in the middle of opening a game.
fn idle_session(online: &Online) -> Option<&Session> {
    online.session.as_ref().filter(|session| session.is_connected() && !session.is_opening_game())
}

fn list_title(online: &Online) -> String {
    if !has_chosen_host(online) {
        return tr!("Open tables on your network");
    }
    match idle_session(online) {
        Some(_) if online.is_hosting() => tr!("The games that you have hosted"),
        Some(session) => tr!("Games at {}", one_line(&session.host.link.address)),
        None if online.error().is_some() => tr!("Not connected"),
        None => tr!("Connecting…"),
    }
}

/// The ways to start a game.
fn buttons(online: &Online) -> Vec<LobbyButton> {
    let enabled = !has_chosen_host(online) || idle_session(online).is_some();
    let button = |command, label: String, weight| LobbyButton {
        command,
        label: label.into(),
        weight,
        enabled,
    };
    if !has_chosen_host(online) {
        vec![button(OnlineCommand::Host, tr!("Play a friend online"), Weight::Normal)]
    } else if online.is_hosting() {
        // A game at the app's own host is always public, so that a friend finds it without a link.
        vec![button(OnlineCommand::Challenge, tr!("Invite a friend"), Weight::Primary)]
    } else {
        vec![
            button(OnlineCommand::Challenge, tr!("Challenge anyone"), Weight::Normal),
            button(OnlineCommand::Invite, tr!("Invite a friend"), Weight::Primary),
        ]
    }
}
