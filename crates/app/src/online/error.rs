//! Which of the things that can be wrong online the user is told about.

use gomoku_protocol::connection::ConnectionError;

use super::{ConnectionState, Online, RemoteGame, SessionError};

/// Something that is wrong with online play. A *host* is whoever keeps and referees the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnlineError<'a> {
    /// What the user typed is neither a link nor a server's address.
    NotALink,
    /// The app's own host has stopped, or could not start, for this reason.
    CannotHost(&'a str),
    /// The connection is lost, and is being tried again.
    Connection(ConnectionError),
    /// The host cannot save its games, and does nothing until it can.
    HostPaused,
    /// The host is reached, but something that the user has done there has gone wrong.
    Session(SessionError),
}

impl Online {
    /// The most pressing thing that is wrong.
    pub fn error(&self) -> Option<OnlineError<'_>> {
        if self.is_link_invalid {
            return Some(OnlineError::NotALink);
        }
        if let Some(reason) = self.hosting.as_ref().and_then(|hosting| hosting.failure()) {
            return Some(OnlineError::CannotHost(reason));
        }
        let session = self.session.as_ref()?;
        // Only the user can shorten their message, so no trouble with the host may hide this error.
        if session.error == Some(SessionError::ChatTooLong) {
            return Some(OnlineError::Session(SessionError::ChatTooLong));
        }
        // Once the game is over and all is sent, a lost connection is not worth hiding the result
        // for.
        let is_all_done = self.game().is_some_and(RemoteGame::is_over) && session.outbox.is_empty();
        match session.connection {
            ConnectionState::Lost(_) if is_all_done => None,
            ConnectionState::Lost(error) => Some(OnlineError::Connection(error)),
            ConnectionState::Paused => Some(OnlineError::HostPaused),
            ConnectionState::Connecting | ConnectionState::Open => {
                session.error.map(OnlineError::Session)
            }
        }
    }

    /// Forgets the error that the user's last action caused, since they have gone on to something
    /// else.
    pub(crate) fn clear_error(&mut self) {
        self.is_link_invalid = false;
        if let Some(session) = &mut self.session {
            session.error = None;
        }
    }
}
