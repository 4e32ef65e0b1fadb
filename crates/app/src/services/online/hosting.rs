//! The app as a host: its server, and its advert on the local network.

use crate::context::Context;
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::task::{HostAddress, HostStatus, NetworkTask};

pub struct Hosting {
    life: Pending<HostStatus>,
    /// Once it listens, or has failed to.
    pub outcome: Option<Result<HostAddress, String>>,
    /// Whether the user wants a new game there, or is coming back to their old ones.
    pub(super) invites: bool,
    advert: Option<(Advert, Pending<()>)>,
}

/// A table with a free seat, and the name of the player who waits at it.
#[derive(Clone, PartialEq)]
pub(super) struct Advert {
    pub game: String,
    pub name: String,
}

impl Hosting {
    /// With no port given, the host finds one.
    pub(super) fn start(port: Option<u16>, invites: bool, cx: &mut Context) -> Self {
        let life = cx.start(|ticket| NetworkTask::Host { port, ticket });
        Self { life, outcome: None, invites, advert: None }
    }

    pub fn hosted(&self) -> Option<&HostAddress> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    pub fn failure(&self) -> Option<&str> {
        self.outcome.as_ref()?.as_ref().err().map(String::as_str)
    }

    /// Says whether the host has just begun to listen, or has stopped.
    pub(super) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> bool {
        let Some(news) = self.life.accept(reply) else { return false };
        match news.unwrap_or(HostStatus::Failed(String::new())) {
            HostStatus::Listening(hosted) => self.outcome = Some(Ok(hosted)),
            HostStatus::Failed(why) => self.outcome = Some(Err(why)),
            HostStatus::Damage(what) => {
                cx.notices.show(Notice::HostedDamage(what));
                return false;
            }
        }
        true
    }

    pub(super) fn advertise(&mut self, wanted: Option<Advert>, cx: &mut Context) {
        if self.advert.as_ref().map(|(advert, _)| advert) == wanted.as_ref() {
            return;
        }
        let port = self.hosted().map(|hosted| hosted.port);
        self.advert = wanted.zip(port).map(|(advert, port)| {
            let Advert { game, name } = advert.clone();
            (advert, cx.start(|ticket| NetworkTask::Advertise { port, game, player: name, ticket }))
        });
    }
}
