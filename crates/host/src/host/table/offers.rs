//! Draws, takebacks and rematches, which each need both players' consent.

use gomoku_protocol::{EndedOffer, ErrorCode, HostError, Offer, OfferEnd, OpenOffer};
use gomoku_referee::{Proposal, RefereeError, SeatRequest};
use gomoku_rules::Seat;

use super::{News, Table, stale};
use crate::host::clock::Moment;
use crate::host::stored::{Sitter, Stored};

impl Table {
    pub fn check_turn(&self, turn: Option<u32>) -> Result<(), HostError> {
        if turn.is_some_and(|turn| turn != self.stored.turn) { Err(stale()) } else { Ok(()) }
    }

    pub fn is_offered(&self, seat: Seat, what: Offer) -> bool {
        self.stored.offer == Some(OpenOffer { maker: !seat, what })
    }

    pub fn offer(&mut self, seat: Seat, what: Offer, now: Moment) -> Result<(), HostError> {
        // It was sent twice.
        if self.stored.offer == Some(OpenOffer { maker: seat, what }) {
            return Ok(());
        }
        if !self.may_offer(seat, what) {
            return Err(ErrorCode::NotAllowed.because("that cannot be offered now"));
        }
        let quota = &mut self.quotas[seat as usize];
        // The others are held to one in a turn.
        if what == Offer::Rematch && !quota.offers.allows(now.instant) {
            return Err(ErrorCode::TooFast.because("that is too many offers; wait a moment"));
        }
        quota.offered[what as usize] = Some(self.stored.turn);
        self.stored.offer = Some(OpenOffer { maker: seat, what });
        self.stored.offer_ended = None;
        self.touch(News::Minor);
        Ok(())
    }

    /// Accepts the draw or the takeback that is offered to `seat`.
    pub fn agree(&mut self, seat: Seat, what: Offer, now: Moment) -> Result<(), HostError> {
        let proposal = proposal(what).filter(|_| self.is_offered(seat, what));
        let offer = SeatRequest::Offer(proposal.ok_or(RefereeError::NoOffer)?);
        // The referee hears of an offer only with its answer, since it has to outlast a restart.
        self.request(!seat, offer, self.lag(), now)?;
        self.request(seat, SeatRequest::Accept, self.lag(), now)
    }

    /// Accepts the rematch that is on offer. Returns that game: the same players in the other seats,
    /// with this game's result in their score.
    pub fn agree_to_rematch(&mut self, next_id: &str, now: Moment) -> Stored {
        self.stored.rematch = Some(next_id.into());
        self.stored.offer = None;
        self.touch(News::Urgent);
        let seats = [Seat::Second, Seat::First].map(|seat| {
            let old = self.sitter(seat)?;
            let half_points = old.half_points.saturating_add(self.referee.half_points(seat));
            Some(Sitter { half_points, ..Sitter::new(&old.key, &old.name) })
        });
        Stored::new(self.stored.terms, self.stored.public, seats, now)
    }

    pub fn decline(&mut self, seat: Seat, what: Offer) -> Result<(), HostError> {
        if !self.is_offered(seat, what) {
            return Err(RefereeError::NoOffer.into());
        }
        self.end_offer(OfferEnd::Declined);
        Ok(())
    }

    pub fn withdraw(&mut self, seat: Seat, what: Offer) -> Result<(), HostError> {
        if !self.is_offered(!seat, what) {
            return Err(ErrorCode::NotAllowed.because("you have no such offer open"));
        }
        self.end_offer(OfferEnd::Withdrawn);
        Ok(())
    }

    pub(super) fn may_offer(&self, seat: Seat, what: Offer) -> bool {
        if self.stored.offer.is_some() {
            return false;
        }
        let Some(proposal) = proposal(what) else {
            return self.is_over() && self.stored.rematch.is_none();
        };
        let is_new = self.quotas[seat as usize].offered[what as usize] != Some(self.stored.turn);
        is_new && self.check(seat, SeatRequest::Offer(proposal)).is_ok()
    }

    pub(super) fn end_offer(&mut self, end: OfferEnd) {
        self.stored.offer_ended = self
            .stored
            .offer
            .take()
            .map(|OpenOffer { maker, what }| EndedOffer { maker, what, end });
        self.touch(News::Minor);
    }

    /// To play on is to decline. Only a draw outlives its maker's own step, since a takeback would
    /// then undo something else.
    pub(super) fn carry_offer_past_step(&mut self, stepper: Seat) {
        self.stored.offer_ended = None;
        match self.stored.offer {
            None => {}
            Some(_) if self.is_over() => self.stored.offer = None,
            Some(OpenOffer { maker, .. }) if maker != stepper => self.end_offer(OfferEnd::Declined),
            Some(OpenOffer { what: Offer::Draw, .. }) => {}
            Some(_) => self.end_offer(OfferEnd::Lapsed),
        }
    }
}

fn proposal(what: Offer) -> Option<Proposal> {
    match what {
        Offer::Draw => Some(Proposal::Draw),
        Offer::Takeback => Some(Proposal::Takeback),
        Offer::Rematch => None,
    }
}
