//! Draws, takebacks and rematches, which each need both players' consent.
//!
//! An offer has to outlast a restart, so it lives in the stored game. The referee learns of an
//! offer only at the moment when it is accepted.

use gomoku_protocol::{EndedOffer, ErrorCode, HostError, Offer, OfferEnd, OpenOffer, RateLimiter};
use gomoku_referee::{Proposal, RefereeError, SeatRequest};
use gomoku_rules::Seat;

use super::{Table, Urgency};
use crate::by_seat::BySeat;
use crate::clock::HostTime;
use crate::limits;
use crate::storage::{StoredGame, StoredPlayer};

/// Keeps a player from pestering the other. A draw and a takeback may each be asked for once in a
/// *turn*, which lasts until the position changes. A finished game has no more turns, so offers of
/// a rematch are limited by time.
pub struct OfferAllowance {
    last_draw_turn: Option<u32>,
    last_takeback_turn: Option<u32>,
    rematch_rate: RateLimiter,
}

impl Default for OfferAllowance {
    fn default() -> Self {
        Self {
            last_draw_turn: None,
            last_takeback_turn: None,
            rematch_rate: limits::REMATCH_OFFER_RATE,
        }
    }
}

impl Table {
    /// Whether the other player has offered this to `seat`.
    pub fn is_offered_to(&self, seat: Seat, what: Offer) -> bool {
        self.is_offered_by(!seat, what)
    }

    /// Makes an offer. Repeating an open offer is no error, since the message may have been sent
    /// twice.
    pub fn offer(&mut self, seat: Seat, what: Offer, now: HostTime) -> Result<(), HostError> {
        if self.is_offered_by(seat, what) {
            return Ok(());
        }
        if !self.may_offer(seat, what) {
            return Err(ErrorCode::NotAllowed.because("that cannot be offered now"));
        }
        let allowance = &mut self.offer_allowances[seat];
        match what {
            Offer::Draw => allowance.last_draw_turn = Some(self.stored.turn),
            Offer::Takeback => allowance.last_takeback_turn = Some(self.stored.turn),
            Offer::Rematch => {
                if !allowance.rematch_rate.try_acquire(now.instant) {
                    let reason = "that is too many offers; wait a moment";
                    return Err(ErrorCode::TooFast.because(reason));
                }
            }
        }
        self.stored.offer = Some(OpenOffer { maker: seat, what });
        self.stored.offer_ended = None;
        self.mark_to_save_and_send(Urgency::Low);
        Ok(())
    }

    /// Accepts the draw or the takeback that is offered to `seat`.
    pub fn accept(&mut self, seat: Seat, what: Offer, now: HostTime) -> Result<(), HostError> {
        let proposal = match what {
            Offer::Draw => Proposal::Draw,
            Offer::Takeback => Proposal::Takeback,
            Offer::Rematch => return Err(RefereeError::NoOffer.into()),
        };
        if !self.is_offered_to(seat, what) {
            return Err(RefereeError::NoOffer.into());
        }
        // The referee has yet to hear of the offer, so it is made again in its maker's name.
        self.submit(!seat, SeatRequest::Offer(proposal), self.forgivable_lag(), now)?;
        self.submit(seat, SeatRequest::Accept, self.forgivable_lag(), now)
    }

    /// Accepts the rematch that is on offer, which gets the id `next_id`. Returns that game: the
    /// same players in each other's seats, with this game's result in their score.
    pub fn accept_rematch(&mut self, next_id: &str, now: HostTime) -> StoredGame {
        self.stored.rematch = Some(next_id.into());
        self.stored.offer = None;
        self.mark_to_save_and_send(Urgency::High);
        let seats = BySeat::from_fn(|new_seat| {
            let old_seat = !new_seat;
            let player = self.stored.seats[old_seat].as_ref()?;
            let half_points = self.total_half_points(old_seat);
            Some(StoredPlayer { half_points, ..StoredPlayer::new(&player.key, &player.name) })
        });
        StoredGame::new(self.stored.terms, self.stored.public, seats, now)
    }

    pub fn decline(&mut self, seat: Seat, what: Offer) -> Result<(), HostError> {
        if !self.is_offered_to(seat, what) {
            return Err(RefereeError::NoOffer.into());
        }
        self.end_offer(OfferEnd::Declined);
        Ok(())
    }

    pub fn withdraw(&mut self, seat: Seat, what: Offer) -> Result<(), HostError> {
        if !self.is_offered_by(seat, what) {
            return Err(ErrorCode::NotAllowed.because("you have no such offer open"));
        }
        self.end_offer(OfferEnd::Withdrawn);
        Ok(())
    }

    pub(super) fn may_offer(&self, seat: Seat, what: Offer) -> bool {
        if self.stored.offer.is_some() {
            return false;
        }
        let may_propose = |proposal, last_turn| {
            let is_new_turn = last_turn != Some(self.stored.turn);
            is_new_turn && self.check(seat, SeatRequest::Offer(proposal)).is_ok()
        };
        let allowance = &self.offer_allowances[seat];
        match what {
            Offer::Draw => may_propose(Proposal::Draw, allowance.last_draw_turn),
            Offer::Takeback => may_propose(Proposal::Takeback, allowance.last_takeback_turn),
            Offer::Rematch => self.is_over() && self.stored.rematch.is_none(),
        }
    }

    /// Returns the seat's score in this series of rematches, with this game if it is over.
    pub(super) fn total_half_points(&self, seat: Seat) -> u32 {
        let earlier = self.stored.seats[seat].as_ref().map_or(0, |player| player.half_points);
        earlier.saturating_add(self.referee.half_points(seat))
    }

    /// Ends the open offer, and keeps how it ended for the players to see.
    pub(super) fn end_offer(&mut self, end: OfferEnd) {
        let offer = self.stored.offer.take();
        self.stored.offer_ended =
            offer.map(|OpenOffer { maker, what }| EndedOffer { maker, what, end });
        self.mark_to_save_and_send(Urgency::Low);
    }

    /// Forgets any offer, open or ended.
    pub(super) fn clear_offer(&mut self) {
        self.stored.offer = None;
        self.stored.offer_ended = None;
    }

    /// A player who plays on declines what they were offered. If the offer's maker plays on, an
    /// offer of a draw stands. A takeback lapses, since it would then undo something else.
    pub(super) fn update_offer_after_step(&mut self, seat: Seat) {
        self.stored.offer_ended = None;
        let Some(offer) = self.stored.offer else { return };
        if self.is_over() {
            self.clear_offer();
        } else if offer.maker != seat {
            self.end_offer(OfferEnd::Declined);
        } else if offer.what != Offer::Draw {
            self.end_offer(OfferEnd::Lapsed);
        }
    }

    fn is_offered_by(&self, seat: Seat, what: Offer) -> bool {
        self.stored.offer == Some(OpenOffer { maker: seat, what })
    }
}
