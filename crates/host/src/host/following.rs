//! Which clients *follow* which games. A follower is sent the game whenever it changes.

use gomoku_protocol::{ErrorCode, HostError};
use gomoku_rules::Seat;

use super::rooms::{Follower, no_such_game};
use super::{ClientId, Host};
use crate::limits;
use crate::secrets::HostedGameId;

impl Host {
    /// Makes a client follow a game: as the player in `seat` or, with no seat, as a spectator.
    pub(super) fn follow(
        &mut self,
        client: ClientId,
        id: &str,
        seat: Option<Seat>,
    ) -> Result<(), HostError> {
        let room = self.rooms.get(id).ok_or_else(no_such_game)?;
        if room.is_followed_by(client) {
            return Ok(());
        }
        // Each seat is a role, and so is watching, so spectators can never shut a player out.
        let in_same_role = room.followers.iter().filter(|follower| follower.seat == seat);
        if in_same_role.count() >= limits::FOLLOWERS_PER_ROLE {
            return Err(ErrorCode::Full.because("the table has no room for another spectator"));
        }
        self.make_space_to_follow(client)?;
        if let Some(room) = self.rooms.get_mut(id)
            && let Some(connection) = self.clients.get_mut(&client)
        {
            room.followers.push(Follower { client, seat });
            connection.followed.push(id.into());
        }
        Ok(())
    }

    pub(super) fn unfollow(&mut self, client: ClientId, id: &str) {
        if let Some(connection) = self.clients.get_mut(&client) {
            connection.followed.retain(|followed| followed != id);
        }
        if let Some(room) = self.rooms.get_mut(id) {
            room.followers.retain(|follower| follower.client != client);
        }
    }

    /// Makes sure that a client may follow one more game. If it is at its limit, it stops following
    /// the finished game that it has followed longest.
    pub(super) fn make_space_to_follow(&mut self, client: ClientId) -> Result<(), HostError> {
        let most = limits::FOLLOWED_GAMES_PER_CONNECTION;
        let Some(connection) = self.clients.get(&client) else { return Ok(()) };
        if connection.followed.len() < most {
            return Ok(());
        }
        let is_over =
            |id: &&HostedGameId| self.rooms.get(*id).is_some_and(|room| room.table.is_over());
        let Some(finished) = connection.followed.iter().find(is_over).cloned() else {
            let reason = format_args!("a connection may follow {most} unfinished games; leave one");
            return Err(ErrorCode::Full.because(reason));
        };
        self.unfollow(client, &finished);
        self.refresh(&finished);
        Ok(())
    }
}
