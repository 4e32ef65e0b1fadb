//! Carrying a seat to another device.
//!
//! The player asks for a short *seat code* on one device and types it on the other, so that no link
//! ever holds a seat. Each device counts as a player of its own, known by its *key*.

use std::time::Instant;

use gomoku_protocol::{ErrorCode, HostError, HostMessage};
use gomoku_rules::Seat;

use super::clients::Requester;
use super::{ClientId, Host};
use crate::limits;
use crate::secrets::{self, HostedGameId, PlayerKey};

/// The seat that a code gives to whoever types it.
#[derive(Clone)]
pub struct SeatGrant {
    game: HostedGameId,
    seat: Seat,
    /// The player who asked for the code.
    giver: PlayerKey,
    /// The player who has used the code, after which nobody else can.
    taker: Option<PlayerKey>,
    expires: Instant,
}

impl Host {
    /// Sends the requester a code for their seat. Asking again renews a code that is unused.
    pub(super) fn give_seat_code(
        &mut self,
        requester: Requester,
        id: &str,
        seat: Seat,
    ) -> Result<(), HostError> {
        self.check_seat_code_rate(requester.client)?;
        self.forget_expired_seat_codes();
        let giver = requester.player.key.clone();
        let unused = self
            .seat_codes
            .iter()
            .find(|(_, grant)| grant.game == id && grant.giver == giver && grant.taker.is_none());
        let code = match unused {
            Some((code, _)) => code.clone(),
            None => secrets::new_seat_code(),
        };
        let expires = self.clock.now().instant + limits::SEAT_CODE_LIFE;
        let grant = SeatGrant { game: id.into(), seat, giver, taker: None, expires };
        self.seat_codes.insert(code.clone(), grant);
        self.outbox.send(requester.client, &HostMessage::SeatCode { game: id.into(), code });
        Ok(())
    }

    /// Gives the requester the seat for a code, and returns the game's id. The player who has used
    /// a code may send it again, in case the answer was lost.
    pub(super) fn use_seat_code(
        &mut self,
        requester: Requester,
        typed: &str,
    ) -> Result<HostedGameId, HostError> {
        self.check_seat_code_rate(requester.client)?;
        self.forget_expired_seat_codes();
        let key = &requester.player.key;
        let code = secrets::normalise_seat_code(typed);
        let grant = self.seat_codes.get(&code).ok_or_else(no_such_code)?.clone();
        if grant.taker.as_ref().is_some_and(|taker| taker != key) {
            return Err(no_such_code());
        }
        self.load(&grant.game, requester.address)?;
        if let Err(error) = self.hand_over(requester, &grant) {
            // This puts the game that was just loaded away again, if nobody needs it.
            self.refresh(&grant.game);
            return Err(error);
        }
        self.refresh_and_send_to(&grant.game, requester.client);
        // A giver who types their own code does not use it up.
        if *key != grant.giver
            && let Some(grant) = self.seat_codes.get_mut(&code)
        {
            grant.taker = Some(key.clone());
        }
        Ok(grant.game)
    }

    fn hand_over(&mut self, requester: Requester, grant: &SeatGrant) -> Result<(), HostError> {
        let key = &requester.player.key;
        let holder = grant.taker.as_ref().unwrap_or(&grant.giver);
        let table = self.table(&grant.game)?;
        // The seat may have moved on since, by another code.
        if table.stored().key(grant.seat) != Some(holder) {
            return Err(no_such_code());
        }
        if table.seat_of(key) == Some(!grant.seat) {
            return Err(ErrorCode::NotAllowed.because("you have the other seat in that game"));
        }
        self.follow(requester.client, &grant.game, Some(grant.seat))?;
        if holder != key {
            self.table(&grant.game)?.hand_over(grant.seat, key);
        }
        Ok(())
    }

    /// Keeps a client from guessing codes.
    fn check_seat_code_rate(&mut self, client: ClientId) -> Result<(), HostError> {
        let now = self.clock.now().instant;
        if let Some(connection) = self.clients.get_mut(&client)
            && connection.seat_code_rate.try_acquire(now)
        {
            return Ok(());
        }
        Err(ErrorCode::TooFast.because("that is too many seat codes; wait a moment"))
    }

    fn forget_expired_seat_codes(&mut self) {
        let now = self.clock.now().instant;
        self.seat_codes.retain(|_, grant| grant.expires > now);
    }
}

fn no_such_code() -> HostError {
    ErrorCode::NoSuchCode.because("that seat code is mistyped, used or too old")
}
