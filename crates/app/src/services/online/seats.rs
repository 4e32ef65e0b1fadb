//! What the app remembers of hosts: the token that each knows it by, and a game to come back to.

use gomoku_protocol::link::Link;
use gomoku_store::{OnlineSeat, Settings, StoreRequest};

use crate::context::Context;

/// A host, as the user would tell it from another.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub link: Link,
    /// Whether it is the app itself, whose port may change.
    pub is_own_host: bool,
}

impl Place {
    fn of(seat: &OnlineSeat) -> Option<Self> {
        Some(Self { link: seat.link.parse().ok()?, is_own_host: seat.is_own_host })
    }

    /// Names the host, whichever game the link is to.
    pub fn host_name(&self) -> String {
        if self.is_own_host { String::new() } else { self.link.socket_url() }
    }

    pub fn has_same_host(&self, other: &Self) -> bool {
        self.host_name() == other.host_name()
    }
}

/// The unfinished game that the menu leads back to.
pub fn saved_game(settings: &Settings) -> Option<Place> {
    Place::of(settings.online_seat.as_ref()?)
}

/// The hosts at which the user has had a seat, the latest first.
pub fn known_hosts(settings: &Settings) -> impl Iterator<Item = Place> {
    settings.online_hosts.iter().rev().filter_map(Place::of)
}

/// A host knows a player's games by the token, which no other host may learn.
pub(super) fn token_for(place: &Place, settings: &Settings) -> Option<String> {
    let mut seats = settings.online_seat.iter().chain(&settings.online_hosts);
    seats.find(|seat| is_at(seat, place)).map(|seat| seat.token.clone())
}

pub(super) fn keep_token(place: &Place, token: &str, cx: &mut Context) {
    if !cx.settings.online_hosts.iter().any(|seat| is_at(seat, place)) {
        cx.settings.online_hosts.push(seat(place, &place.link.to_host(), token));
        cx.ask_disk(StoreRequest::SaveSettings(cx.settings.clone()));
    }
}

pub(super) fn save_game(place: &Place, game: &str, token: &str, cx: &mut Context) {
    set_saved_game(Some(seat(place, &place.link.to_game(game), token)), cx);
}

pub(super) fn forget_game(cx: &mut Context) {
    set_saved_game(None, cx);
}

fn set_saved_game(seat: Option<OnlineSeat>, cx: &mut Context) {
    if cx.settings.online_seat == seat {
        return;
    }
    // Settings of version 4 have the token nowhere else.
    if let Some(old) = std::mem::replace(&mut cx.settings.online_seat, seat)
        && let Some(place) = Place::of(&old)
    {
        keep_token(&place, &old.token, cx);
    }
    cx.ask_disk(StoreRequest::SaveSettings(cx.settings.clone()));
}

fn seat(place: &Place, link: &Link, token: &str) -> OnlineSeat {
    OnlineSeat { link: link.to_string(), token: token.into(), is_own_host: place.is_own_host }
}

fn is_at(seat: &OnlineSeat, place: &Place) -> bool {
    Place::of(seat).is_some_and(|its| its.has_same_host(place))
}
