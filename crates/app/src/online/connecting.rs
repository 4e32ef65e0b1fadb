//! Coming to a host, which may be the app's own, and leaving it.
//!
//! The *remembered game* is the unfinished online game that the menu leads back to. A host's
//! *lists* are its lists of games, which the lobby shows. A *session* is the connection to one
//! host.

use std::net::Ipv4Addr;

use gomoku_protocol::link::Link;

use super::hosting::{Hosting, HostingPurpose};
use super::seats::{self, HostLink};
use super::{Departure, Destination, Online, Session};
use crate::context::Context;
use crate::pending::Reply;
use crate::task::NetworkTask;

impl Online {
    /// Starts to host a game, unless there is a session to go back to.
    pub(super) fn host_from_menu(&mut self, cx: &mut Context) -> Destination {
        let is_resumed = self.resume_session_or_disconnect(cx);
        if !is_resumed {
            self.start_hosting(HostingPurpose::Play, cx);
        }
        Destination::Online
    }

    /// Looks for games on the local network, unless there is a session to go back to.
    pub(super) fn browse_from_menu(&mut self, cx: &mut Context) -> Destination {
        let is_resumed = self.resume_session_or_disconnect(cx);
        if !is_resumed {
            self.search_nearby(cx);
        }
        Destination::Online
    }

    /// Goes back to the session, or else to the remembered game. With neither, it looks for games
    /// on the local network.
    pub(super) fn return_from_menu(&mut self, cx: &mut Context) -> Destination {
        let is_resumed = self.resume_session_or_disconnect(cx);
        if !is_resumed {
            match seats::remembered_link(&cx.settings) {
                Some(host) if host.is_own_host => self.start_hosting(HostingPurpose::Play, cx),
                Some(host) => self.session = Some(Session::open(host, cx)),
                None => self.search_nearby(cx),
            }
        }
        Destination::Online
    }

    /// Keeps the session if the user has a game at its host, goes to the remembered game if it is
    /// there, and returns `true`. Otherwise it closes every socket, and returns `false`.
    fn resume_session_or_disconnect(&mut self, cx: &mut Context) -> bool {
        let kept = self.session.as_mut().filter(|session| session.is_worth_keeping());
        match kept {
            Some(session) if !self.is_closing => {
                if let Some(id) = seats::remembered_game_id_at(&session.host, &cx.settings) {
                    session.visit(&id, cx);
                }
                true
            }
            _ => {
                self.disconnect();
                false
            }
        }
    }

    fn search_nearby(&mut self, cx: &mut Context) {
        self.nearby_search = Some(cx.start(|ticket| NetworkTask::FindTables { ticket }));
    }

    /// Goes to a link or to a server's address. A session with the same host is kept.
    pub(super) fn connect(&mut self, typed_link: &str, cx: &mut Context) {
        let Ok(link) = typed_link.parse::<Link>() else {
            self.is_link_invalid = true;
            return;
        };
        let host = HostLink { link: link.to_host(), is_own_host: false };
        self.hosting = None;
        // A session with any other host is closed.
        self.session.take_if(|session| !session.host.is_same_host(&host));
        let session = self.session.get_or_insert_with(|| Session::open(host, cx));
        match &link.game {
            Some(id) => session.join(id, cx),
            None => session.show_lists(cx),
        }
    }

    pub(super) fn open_own_lists(&mut self, cx: &mut Context) {
        self.start_hosting(HostingPurpose::ShowLists, cx);
    }

    fn start_hosting(&mut self, purpose: HostingPurpose, cx: &mut Context) {
        self.disconnect();
        // While a friend may hold a link to a game here, the port has to stay the same.
        let port = seats::remembered_link_at_own_host(&cx.settings).and_then(|link| link.port());
        self.hosting = Some(Hosting::start(port, purpose, cx));
    }

    /// Once its own host listens, the app connects to it as any other client would.
    pub(super) fn on_own_host_reply(&mut self, reply: Reply, cx: &mut Context) {
        let Some(hosting) = &mut self.hosting else { return };
        let has_started_or_stopped = hosting.on_reply(reply, cx);
        if !has_started_or_stopped {
            return;
        }
        // Any session was with a host that no longer listens.
        self.session = None;
        let Some(address) = hosting.address() else { return };

        let mut link = Link::local(Ipv4Addr::LOCALHOST, address.port);
        let wants_to_play = hosting.purpose == HostingPurpose::Play;
        if wants_to_play {
            link.game = seats::remembered_link_at_own_host(&cx.settings)
                .and_then(|remembered| remembered.game);
        }
        let needs_new_game = wants_to_play && link.game.is_none();
        let session = self.session.insert(Session::open(HostLink { link, is_own_host: true }, cx));
        if needs_new_game {
            let public = true;
            session.create_game(public, cx);
        }
    }

    /// Leaves the host, unless the user has to confirm that first. Their seats there are kept.
    pub(super) fn leave(&mut self, cx: &mut Context) -> Option<Destination> {
        let may_leave = self.request_departure(Departure::Leave);
        if !may_leave {
            return None;
        }
        if self.has_failed_to_reach_remembered_game(cx) {
            // The user has given up on the game for now. Its host is still among the known ones.
            seats::clear_remembered_game(cx);
        }
        if self.hosting.is_some()
            && let Some(session) = &mut self.session
        {
            // An invitation at the app's own host is of no use once that has stopped.
            session.cancel_invitation(cx);
        }
        self.is_closing = true;
        Some(Destination::Home)
    }

    /// Whether the app is trying for the remembered game's host, and has not got the game from it.
    fn has_failed_to_reach_remembered_game(&self, cx: &Context) -> bool {
        let Some(remembered) = seats::remembered_link(&cx.settings) else { return false };
        match &self.session {
            Some(session) => {
                remembered.is_same_host(&session.host)
                    && !session.is_connected()
                    && session.game.is_none()
            }
            None => remembered.is_own_host && self.hosting.is_some(),
        }
    }
}
