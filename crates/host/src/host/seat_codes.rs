//! Carrying a seat to another device. The player types a short code there, so that no link ever
//! holds a seat.

use std::time::Instant;

use gomoku_protocol::limits;
use gomoku_protocol::{ErrorCode, HostError, HostMessage};
use gomoku_rules::Seat;

use super::{ClientId, Host, secrets};

pub struct SeatCode {
    game: String,
    seat: Seat,
    /// The key of the player who asked for it, and of the one who has used it.
    giver: String,
    taker: Option<String>,
    until: Instant,
}

fn no_such_code() -> HostError {
    ErrorCode::NoSuchCode.because("that seat code is mistyped, used or too old")
}

impl Host {
    pub(super) fn give_seat_code(
        &mut self,
        client: ClientId,
        key: &str,
        game: &str,
        seat: Seat,
    ) -> Result<(), HostError> {
        self.allow_seat_code(client)?;
        let until = self.clock.now().instant + limits::SEAT_CODE_LIFE;
        let is_same = |it: &SeatCode| it.game == game && it.giver == key && it.taker.is_none();
        let old = self.seat_codes.iter().find(|(_, it)| is_same(it));
        let code = old.map_or_else(secrets::new_code, |(code, _)| code.clone());
        let issued = SeatCode { game: game.into(), seat, giver: key.into(), taker: None, until };
        self.seat_codes.insert(code.clone(), issued);
        self.tell(client, &HostMessage::SeatCode { game: game.into(), code });
        Ok(())
    }

    /// Returns the game's id. The player who has used a code may send it again.
    pub(super) fn use_seat_code(
        &mut self,
        client: ClientId,
        key: &str,
        typed: &str,
    ) -> Result<String, HostError> {
        self.allow_seat_code(client)?;
        let code = secrets::read_code(typed);
        let issued = self.seat_codes.get(&code).ok_or_else(no_such_code)?;
        let (game, seat) = (issued.game.clone(), issued.seat);
        let holder = match &issued.taker {
            None => issued.giver.clone(),
            Some(taker) if taker == key => taker.clone(),
            Some(_) => return Err(no_such_code()),
        };
        self.load(&game, Some(client))?;
        let handed_over = self.hand_over(client, key, &game, seat, &holder);
        self.refresh(&game, handed_over.is_ok().then_some(client));
        handed_over?;
        if let Some(issued) = self.seat_codes.get_mut(&code).filter(|it| it.giver != key) {
            issued.taker = Some(key.into());
        }
        Ok(game)
    }

    fn hand_over(
        &mut self,
        client: ClientId,
        key: &str,
        game: &str,
        seat: Seat,
        holder: &str,
    ) -> Result<(), HostError> {
        let table = self.table(game)?;
        if table.stored.key(seat) != Some(holder) {
            return Err(no_such_code());
        }
        if table.seat_of(key) == Some(!seat) {
            return Err(ErrorCode::NotAllowed.because("you have the other seat in that game"));
        }
        self.follow(client, game, Some(seat))?;
        if holder != key {
            self.table(game)?.hand_over(seat, key);
        }
        Ok(())
    }

    /// Keeps a client from guessing codes, and forgets those that have run out.
    fn allow_seat_code(&mut self, client: ClientId) -> Result<(), HostError> {
        let now = self.clock.now().instant;
        if !self.clients.get_mut(&client).is_some_and(|it| it.seat_codes.allows(now)) {
            return Err(ErrorCode::TooFast.because("that is too many seat codes; wait a moment"));
        }
        self.seat_codes.retain(|_, code| code.until > now);
        Ok(())
    }
}
