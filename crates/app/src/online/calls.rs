//! Calls: the banner that says that a game needs the user while they look at something else.
//!
//! The host gives a game's reason for calling in its `need` field. The *followed* game is the one
//! whose every change the host sends, and of the others it sends only summaries.

use gomoku_protocol::limits::NAME_CHARACTERS;
use gomoku_protocol::{CallReason, GameSummary, sanitise};

use super::{Destination, Online, RemoteGame};
use crate::context::Context;

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub game_id: String,
    /// The other player's name, which may be empty.
    pub opponent: String,
    pub reason: CallReason,
}

impl Call {
    fn from_followed_game(game: &RemoteGame) -> Option<Self> {
        let reason = game.snapshot.need?;
        Some(Self { game_id: game.id().into(), opponent: game.opponent_name(), reason })
    }

    fn from_summary(game: &GameSummary) -> Option<Self> {
        let opponents_seat = !game.seat?;
        let opponent = game.names.get(opponents_seat as usize).map_or("", String::as_str);
        Some(Self {
            game_id: game.id.clone(),
            opponent: sanitise(opponent, NAME_CHARACTERS),
            reason: game.need?,
        })
    }
}

impl Online {
    /// The first call that the user has not dismissed.
    pub fn call(&self) -> Option<Call> {
        self.all_calls().into_iter().find(|call| !self.dismissed_calls.contains(call))
    }

    pub(super) fn answer_call(&mut self, cx: &mut Context) -> Option<Destination> {
        let call = self.call()?;
        self.session.as_mut()?.visit(&call.game_id, cx);
        Some(Destination::Online)
    }

    pub(super) fn dismiss_call(&mut self) {
        if let Some(call) = self.call() {
            self.dismissed_calls.push(call);
        }
    }

    /// Forgets that a call was dismissed once it has ended, so that the same game can call again
    /// for the same reason.
    pub(super) fn forget_ended_calls(&mut self) {
        let calls = self.all_calls();
        self.dismissed_calls.retain(|dismissed| calls.contains(dismissed));
    }

    /// Every call, dismissed or not. The followed game calls only while another screen hides it.
    fn all_calls(&self) -> Vec<Call> {
        let Some(session) = &self.session else { return Vec::new() };
        let hidden_game = session.game.as_ref().filter(|_| !self.is_shown);
        let from_hidden_game = hidden_game.and_then(Call::from_followed_game);
        let from_other_games = session.calling_games.iter().filter_map(Call::from_summary);
        from_hidden_game.into_iter().chain(from_other_games).collect()
    }
}
