//! What the settings remember of hosts.
//!
//! A host knows the user's seats by a secret *token*, and the settings keep one for each host. They
//! also keep the *remembered game*: the one unfinished online game that the menu leads back to.
//!
//! Both are stored as an [`OnlineSeat`], which is a link with a token: the hosts in `online_hosts`,
//! and the remembered game in `online_seat`.

use gomoku_protocol::link::Link;
use gomoku_store::{OnlineSeat, Settings, StoreRequest};

use crate::context::Context;

/// A link to a host, or to one of its games.
#[derive(Clone, Debug, PartialEq)]
pub struct HostLink {
    pub link: Link,
    /// Whether the host is this app itself, which stays the same host if its port changes.
    pub is_own_host: bool,
}

impl HostLink {
    fn of(seat: &OnlineSeat) -> Option<Self> {
        Some(Self { link: seat.link.parse().ok()?, is_own_host: seat.is_own_host })
    }

    /// A key that identifies the host, whichever game the link is to. The app's own host has the
    /// empty key.
    pub(super) fn host_key(&self) -> String {
        if self.is_own_host { String::new() } else { self.link.socket_url() }
    }

    pub(super) fn is_same_host(&self, other: &Self) -> bool {
        self.host_key() == other.host_key()
    }

    fn is_host_of(&self, seat: &OnlineSeat) -> bool {
        Self::of(seat).is_some_and(|other| self.is_same_host(&other))
    }

    fn to_seat(&self, link: &Link, token: &str) -> OnlineSeat {
        OnlineSeat { link: link.to_string(), token: token.into(), is_own_host: self.is_own_host }
    }
}

/// The hosts at which the user has had a seat, the latest first.
pub fn known_hosts(settings: &Settings) -> impl Iterator<Item = HostLink> {
    settings.online_hosts.iter().rev().filter_map(HostLink::of)
}

/// The link to the remembered game, which names both its host and the game.
pub(super) fn remembered_link(settings: &Settings) -> Option<HostLink> {
    HostLink::of(settings.online_seat.as_ref()?)
}

/// The id of the remembered game, if that is at `host`.
pub(super) fn remembered_game_id_at(host: &HostLink, settings: &Settings) -> Option<String> {
    remembered_link(settings).filter(|remembered| remembered.is_same_host(host))?.link.game
}

/// The link to the remembered game, if this app hosts it.
pub(super) fn remembered_link_at_own_host(settings: &Settings) -> Option<Link> {
    remembered_link(settings)
        .filter(|remembered| remembered.is_own_host)
        .map(|remembered| remembered.link)
}

/// The token that `host` has given the user. No other host may learn it.
pub(super) fn token_for(host: &HostLink, settings: &Settings) -> Option<String> {
    let mut seats = settings.online_seat.iter().chain(&settings.online_hosts);
    seats.find(|seat| host.is_host_of(seat)).map(|seat| seat.token.clone())
}

/// Adds `host` to the known ones, unless it is among them.
pub(super) fn remember_token(host: &HostLink, token: &str, cx: &mut Context) {
    if !cx.settings.online_hosts.iter().any(|seat| host.is_host_of(seat)) {
        cx.settings.online_hosts.push(host.to_seat(&host.link.to_host(), token));
        cx.ask_disk(StoreRequest::SaveSettings(cx.settings.clone()));
    }
}

pub(super) fn set_remembered_game(host: &HostLink, game_id: &str, token: &str, cx: &mut Context) {
    set_remembered_seat(Some(host.to_seat(&host.link.to_game(game_id), token)), cx);
}

pub(super) fn clear_remembered_game(cx: &mut Context) {
    set_remembered_seat(None, cx);
}

fn set_remembered_seat(seat: Option<OnlineSeat>, cx: &mut Context) {
    if cx.settings.online_seat == seat {
        return;
    }
    let old_seat = std::mem::replace(&mut cx.settings.online_seat, seat);
    // Settings of version 4 have the token only in the remembered game, so it is copied to the
    // known hosts before it is lost.
    if let Some(old_seat) = old_seat
        && let Some(host) = HostLink::of(&old_seat)
    {
        remember_token(&host, &old_seat.token, cx);
    }
    cx.ask_disk(StoreRequest::SaveSettings(cx.settings.clone()));
}
