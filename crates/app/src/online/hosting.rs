//! The app as a host: its server, and its advert on the local network.

use gomoku_protocol::link::{Advert, Link};

use crate::context::Context;
use crate::notice::Notice;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::{HostAddress, HostStatus, NetworkTask};

/// The app's own host, which runs for as long as this is kept.
pub struct Hosting {
    server: Pending<HostStatus>,
    state: ServerState,
    pub(super) purpose: HostingPurpose,
    advertising: Option<Advertising>,
}

enum ServerState {
    Starting,
    Listening(HostAddress),
    Failed { reason: String },
}

/// What the user has started the host for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HostingPurpose {
    /// To go on with their unfinished game there, or else to invite a friend to a new one.
    Play,
    /// To see the games that they have hosted.
    ShowLists,
}

struct Advertising {
    advert: Advert,
    /// Dropping this withdraws the advert.
    _task: Pending<()>,
}

impl Hosting {
    /// With no `port`, the host finds a free one.
    pub(super) fn start(port: Option<u16>, purpose: HostingPurpose, cx: &mut Context) -> Self {
        let server = cx.start(|ticket| NetworkTask::Host { port, ticket });
        Self { server, state: ServerState::Starting, purpose, advertising: None }
    }

    /// Where the host listens, once it does.
    pub(super) fn address(&self) -> Option<&HostAddress> {
        match &self.state {
            ServerState::Listening(address) => Some(address),
            ServerState::Starting | ServerState::Failed { .. } => None,
        }
    }

    /// Why the host has stopped or could not start, if that has happened.
    pub(super) fn failure(&self) -> Option<&str> {
        match &self.state {
            ServerState::Failed { reason } => Some(reason),
            ServerState::Starting | ServerState::Listening(_) => None,
        }
    }

    /// The host's link for others on one of this computer's networks.
    pub(super) fn link_on_network(&self, index: usize) -> Option<Link> {
        let address = self.address()?;
        Some(Link::local(*address.addresses.get(index)?, address.port))
    }

    /// Returns `true` if the reply says that the host has begun to listen, or has stopped.
    pub(super) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> bool {
        let Some(status) = self.server.accept(reply) else { return false };
        self.state = match status {
            Ok(HostStatus::Listening(address)) => ServerState::Listening(address),
            Ok(HostStatus::Failed(reason)) => ServerState::Failed { reason },
            // A panic has no reason to give, but the user gets a notice of it.
            Err(Panicked) => ServerState::Failed { reason: String::new() },
            // The host goes on without the damaged part, so its state stays as it is.
            Ok(HostStatus::Damage(damage)) => {
                cx.notices.show(Notice::HostedDamage(damage));
                return false;
            }
        };
        true
    }

    /// Makes `wanted` the one advert on the local network, or with `None` withdraws the advert.
    pub(super) fn advertise(&mut self, wanted: Option<Advert>, cx: &mut Context) {
        let current = self.advertising.as_ref().map(|advertising| &advertising.advert);
        if current == wanted.as_ref() {
            return;
        }
        self.advertising = None;
        if let Some(advert) = wanted
            && let Some(&HostAddress { port, .. }) = self.address()
        {
            let task =
                cx.start(|ticket| NetworkTask::Advertise { port, advert: advert.clone(), ticket });
            self.advertising = Some(Advertising { advert, _task: task });
        }
    }
}
