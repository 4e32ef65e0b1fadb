//! Who is at a table, and what follows from that: whose clock runs, and who is waited for.
//!
//! - A *step* is any action in the game, and the *actor* is the seat that has to take the next.
//! - Once both players have taken a step, an actor who stays away while the other waits can lose:
//!   the other may *claim* the win.
//! - A *challenge* is a public game with a free seat. A *no-show* takes that seat and goes away
//!   before the game's first step. They lose only the seat.
//! - A player is *excused* if the host cut them off, by restarting or freezing. Their clock stands
//!   still until they are back.
//! - A *key* is what the host knows a player by.

use std::time::{Duration, Instant};

use gomoku_protocol::{CallReason, ErrorCode, HostError, Offer, OfferEnd, OpenOffer, Presence};
use gomoku_rules::Seat;

use super::{Table, Urgency};
use crate::by_seat::BySeat;
use crate::clock::HostTime;
use crate::limits;

const MOST_NO_SHOWS_REMEMBERED: usize = 16;

/// One player is away, and the other is waiting for them.
#[derive(Clone, Copy)]
pub struct Absence {
    absent_seat: Seat,
    since: Instant,
}

impl Table {
    /// Notes where the players are, and starts or stops the clock and the waits accordingly.
    pub fn set_presence(&mut self, presence: BySeat<Presence>, now: HostTime) {
        if self.presence != presence {
            self.presence = presence;
            self.mark_to_send(Urgency::Low);
        }
        for seat in Seat::BOTH {
            if self.stored.is_excused[seat] && !self.is_away(seat) {
                self.stored.is_excused[seat] = false;
                self.mark_to_save();
            }
        }
        // An offer of a rematch stands only while its maker is looking at the game.
        if let Some(OpenOffer { maker, what: Offer::Rematch }) = self.stored.offer
            && presence[maker] != Presence::Table
        {
            self.end_offer(OfferEnd::Lapsed);
        }
        self.start_or_stop_clock(now);

        let absent_seat = self.seat_waited_for();
        if absent_seat != self.absence.map(|absence| absence.absent_seat) {
            self.absence =
                absent_seat.map(|absent_seat| Absence { absent_seat, since: now.instant });
            self.mark_to_send(Urgency::Low);
        }
    }

    /// Excuses a player whom the host cut off `lost_time` ago. If it is their turn, they get that
    /// time back.
    pub fn excuse_absence(&mut self, seat: Seat, lost_time: Duration, now: HostTime) {
        if self.stored.terms.clock.is_none() || self.is_over() {
            return;
        }
        if self.actor() == Some(seat) {
            let spent = self.referee.spent(now.instant);
            self.referee.set_spent(spent.saturating_sub(lost_time), now.instant);
        }
        self.stored.is_excused[seat] = true;
        self.mark_to_save_and_send(Urgency::Low);
    }

    /// Whether the host can reach at least one of the players.
    pub fn is_attended(&self) -> bool {
        Seat::BOTH.into_iter().any(|seat| !self.is_away(seat))
    }

    /// Whether a clock, or the wait for an absent player, is running.
    pub fn is_time_running(&self, now: HostTime) -> bool {
        self.absence.is_some() || self.referee.running_clock(now.instant).is_some()
    }

    /// Returns what the game needs of the player in `seat`.
    pub fn call_reason(&self, seat: Seat) -> Option<CallReason> {
        if let Some(offer) = self.stored.offer
            && offer.maker != seat
        {
            return Some(match offer.what {
                Offer::Draw => CallReason::Draw,
                Offer::Takeback => CallReason::Takeback,
                Offer::Rematch => CallReason::Rematch,
            });
        }
        let actor = self.actor()?;
        if !self.stored.has_acted[seat] {
            return Some(CallReason::Start);
        }
        (actor == seat).then_some(CallReason::Move)
    }

    /// Gives `claimant` the win, if the other player has been waited for long enough.
    pub fn claim(&mut self, claimant: Seat, now: HostTime) -> Result<(), HostError> {
        let absent_seat = !claimant;
        if self.time_until_claim(absent_seat, now) != Some(Duration::ZERO) {
            let reason = "the other player has not been away long enough";
            return Err(ErrorCode::NotAllowed.because(reason));
        }
        // The rules know of no claims, so one is stored as a resignation with this flag.
        self.resign(absent_seat, now)?;
        self.stored.abandoned = true;
        Ok(())
    }

    /// Whether the player with this key has been a no-show here.
    pub fn counts_as_no_show(&self, key: &str) -> bool {
        self.no_shows.iter().any(|no_show| no_show == key)
    }

    /// Returns how long it is until the game can be claimed from `absent_seat`, or `None` if no
    /// such wait is running.
    pub(super) fn time_until_claim(&self, absent_seat: Seat, now: HostTime) -> Option<Duration> {
        let absence = self.absence?;
        if absence.absent_seat != absent_seat || !self.have_both_acted() {
            return None;
        }
        let claimable_at = absence.since + limits::WAIT_BEFORE_CLAIM;
        Some(claimable_at.saturating_duration_since(now.instant))
    }

    /// Returns the seat whose player would be a no-show if they went away.
    pub(super) fn provisional_seat(&self) -> Option<Seat> {
        let is_about_to_start = self.stored.is_before_first_step() && self.actor().is_some();
        self.stored.challenge_taker.filter(|_| is_about_to_start)
    }

    /// Returns when the player who is waited for will count as a no-show.
    pub(super) fn no_show_deadline(&self) -> Option<Instant> {
        let absence = self.absence?;
        self.stored.is_before_first_step().then_some(absence.since + limits::WAIT_FOR_NO_SHOW)
    }

    /// Frees the seat of a no-show.
    pub(super) fn reopen_challenge(&mut self) {
        let Some(absence) = self.absence.take() else { return };
        if let Some(no_show) = self.stored.seats[absence.absent_seat].take() {
            if self.no_shows.len() >= MOST_NO_SHOWS_REMEMBERED {
                self.no_shows.remove(0);
            }
            self.no_shows.push(no_show.key);
        }
        self.stored.challenge_taker = None;
        self.mark_to_save_and_send(Urgency::Low);
    }

    fn is_away(&self, seat: Seat) -> bool {
        self.presence[seat] == Presence::Away
    }

    fn start_or_stop_clock(&mut self, now: HostTime) {
        let should_run = self.actor().is_some_and(|actor| self.does_time_count_for(actor));
        if should_run == self.referee.is_running() {
            return;
        }
        if should_run {
            self.referee.resume(now.instant);
        } else {
            self.referee.pause(now.instant);
        }
        self.mark_to_save_and_send(Urgency::Low);
    }

    /// A player's clock runs only after their own first step, and not while they are excused.
    /// In a game with no clocks, the time is always counted, for the record.
    fn does_time_count_for(&self, seat: Seat) -> bool {
        let is_ready = self.stored.has_acted[seat] && !self.stored.is_excused[seat];
        is_ready || self.stored.terms.clock.is_none()
    }

    /// Returns the seat of a player who is away while the other waits for them: for a step or, in a
    /// challenge with no step yet, to turn up at all. While only one player has taken a step,
    /// nobody is waited for, and either may abort the game instead.
    fn seat_waited_for(&self) -> Option<Seat> {
        let wanted = if self.have_both_acted() { self.actor()? } else { self.provisional_seat()? };
        (self.is_away(wanted) && !self.is_away(!wanted)).then_some(wanted)
    }
}
