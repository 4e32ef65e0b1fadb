//! Who is at a table, and what follows from that: whose clock runs, and who may be claimed against.

use std::time::{Duration, Instant};

use gomoku_protocol::limits;
use gomoku_protocol::{CallReason, ErrorCode, HostError, Offer, OfferEnd, OpenOffer, Presence};
use gomoku_rules::Seat;

use super::{News, Table};
use crate::host::clock::Moment;

const NO_SHOWS_REMEMBERED: usize = 16;

impl Table {
    /// Takes note of where the players are, and starts or stops what runs against them.
    pub fn attend(&mut self, presence: [Presence; 2], now: Moment) {
        if self.presence != presence {
            self.presence = presence;
            self.news = self.news.max(News::Minor);
        }
        for seat in Seat::BOTH {
            if self.stored.awaited[seat as usize] && !self.is_away(seat) {
                self.stored.awaited[seat as usize] = false;
                self.is_unsaved = true;
            }
        }
        if let Some(OpenOffer { maker, what: Offer::Rematch }) = self.stored.offer
            && presence[maker as usize] != Presence::Table
        {
            self.end_offer(OfferEnd::Lapsed);
        }
        self.set_clock(now);
        let missed = self.missed_seat();
        if missed != self.missed.map(|(seat, _)| seat) {
            self.missed = missed.map(|seat| (seat, now.instant));
            self.news = self.news.max(News::Minor);
        }
    }

    /// The host's own trouble has cut this player off, `lost` ago. They get that time back, and
    /// their clock waits for them.
    pub fn excuse(&mut self, seat: Seat, lost: Duration, now: Moment) {
        if self.stored.terms.clock.is_none() || self.is_over() {
            return;
        }
        if self.actor() == Some(seat) {
            let spent = self.referee.spent(now.instant);
            self.referee.set_spent(spent.saturating_sub(lost), now.instant);
        }
        self.stored.awaited[seat as usize] = true;
        self.touch(News::Minor);
    }

    pub fn is_attended(&self) -> bool {
        self.presence != [Presence::Away; 2]
    }

    /// Whether any time is running against a player.
    pub fn is_timed(&self, now: Moment) -> bool {
        self.missed.is_some() || self.referee.running_clock(now.instant).is_some()
    }

    pub fn need(&self, seat: Seat) -> Option<CallReason> {
        if let Some(OpenOffer { what, .. }) = self.stored.offer.filter(|offer| offer.maker != seat)
        {
            return Some(match what {
                Offer::Draw => CallReason::Draw,
                Offer::Takeback => CallReason::Takeback,
                Offer::Rematch => CallReason::Rematch,
            });
        }
        let actor = self.actor()?;
        if !self.stored.acted[seat as usize] {
            return Some(CallReason::Start);
        }
        (actor == seat).then_some(CallReason::Move)
    }

    pub fn claim(&mut self, seat: Seat, now: Moment) -> Result<(), HostError> {
        if self.claim_in(!seat, now) != Some(Duration::ZERO) {
            return Err(
                ErrorCode::NotAllowed.because("the other player has not been away long enough")
            );
        }
        self.resign(!seat, now)?;
        self.stored.abandoned = true;
        Ok(())
    }

    /// Whether this player took the challenge before, and did not stay.
    pub fn was_left_by(&self, key: &str) -> bool {
        self.no_shows.iter().any(|it| it == key)
    }

    /// `None` unless the wait for a claim against `seat` is running.
    pub(super) fn claim_in(&self, seat: Seat, now: Moment) -> Option<Duration> {
        let (_, since) = self.missed.filter(|&(missed, _)| missed == seat && self.has_begun())?;
        Some((since + limits::ABSENCE).saturating_duration_since(now.instant))
    }

    pub(super) fn no_show_deadline(&self) -> Option<Instant> {
        let (_, since) = self.missed.filter(|_| self.stored.turn == 0)?;
        Some(since + limits::NO_SHOW)
    }

    /// Frees the seat of a player who took a challenge and went away.
    pub(super) fn reopen_challenge(&mut self) {
        let Some((seat, _)) = self.missed.take() else { return };
        let no_show = self.stored.seats[seat as usize].take();
        if self.no_shows.len() >= NO_SHOWS_REMEMBERED {
            self.no_shows.remove(0);
        }
        self.no_shows.extend(no_show.map(|sitter| sitter.key));
        self.stored.taker = None;
        self.touch(News::Minor);
    }

    fn is_away(&self, seat: Seat) -> bool {
        self.presence[seat as usize] == Presence::Away
    }

    /// A player's clock runs only after their own first step, and not while the host awaits them.
    fn set_clock(&mut self, now: Moment) {
        let has_clock = self.stored.terms.clock.is_some();
        let is_ready = |seat: Seat| {
            !has_clock || self.stored.acted[seat as usize] && !self.stored.awaited[seat as usize]
        };
        let runs = self.actor().is_some_and(is_ready);
        if runs == self.referee.is_running() {
            return;
        }
        if runs {
            self.referee.resume(now.instant);
        } else {
            self.referee.pause(now.instant);
        }
        self.touch(News::Minor);
    }

    /// The player who is away while the other waits for them: for a move or, in a public challenge
    /// with no step, to turn up at all.
    fn missed_seat(&self) -> Option<Seat> {
        let actor = self.actor()?;
        let wanted = match self.has_begun() {
            true => actor,
            false => self.stored.taker.filter(|_| self.stored.turn == 0)?,
        };
        (self.is_away(wanted) && !self.is_away(!wanted)).then_some(wanted)
    }
}
