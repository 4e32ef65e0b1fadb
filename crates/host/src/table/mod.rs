//! One hosted game: its seats, its steps and its clocks.
//!
//! A table knows nothing of connections or of the disk. It notes that it has changed, and the host
//! then saves it and sends it to its clients. A *step* is any action in the game, and the *actor*
//! is the seat that has to take the next one. The host knows a player by a *key*.

mod attendance;
mod offers;
mod position;
mod snapshot;
mod steps;

use std::time::Instant;

use attendance::Absence;
use gomoku_protocol::Presence;
use gomoku_record::Record;
use gomoku_referee::Match;
use gomoku_rules::{Seat, Step};
use offers::OfferAllowance;
use steps::LagAllowance;
pub use steps::SeenPosition;

use crate::by_seat::BySeat;
use crate::clock::{HostTime, millis};
use crate::secrets::PlayerKey;
use crate::storage::{IndexedColumns, StoredGame, StoredPlayer};

pub struct Table {
    stored: StoredGame,
    /// The referee holds the same steps as `stored`, and judges each new one.
    referee: Match,
    presence: BySeat<Presence>,
    /// How much of the network's delay each player can still be spared on the clock.
    lag_allowances: BySeat<LagAllowance>,
    /// Limits how often each player offers a draw, a takeback or a rematch.
    offer_allowances: BySeat<OfferAllowance>,
    /// This is set while one player is away and the other waits for them.
    absence: Option<Absence>,
    /// The last players who took this public game's free seat, and left before the first step.
    no_shows: Vec<PlayerKey>,
    /// Whether `stored` has changed since the host last asked.
    needs_saving: bool,
    /// This is set while the table has changed in a way that its clients have yet to be sent.
    unsent_change: Option<Urgency>,
}

/// How soon the clients have to learn of a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// One client can cause any number of such changes, so they may be sent a little later.
    Low,
    High,
}

impl Table {
    /// Returns `None` if the stored steps are no legal game.
    pub fn open(mut stored: StoredGame, now: HostTime) -> Option<Self> {
        let game = stored.terms.replay(stored.steps.iter().copied().map(Step::from))?;
        // Version 1 of the database does not say who has acted.
        for step in game.played().iter().filter(|step| !step.action.is_ending()) {
            stored.has_acted[step.seat] = true;
        }
        // `Record::study` only supplies the other fields: this is a game between two players.
        let record = Record {
            clock: stored.terms.clock,
            spent: stored.spent(now),
            study: false,
            ..Record::study(game)
        };
        let mut referee = Match::new(record, now.instant);
        if stored.running_since_ms.is_none() {
            referee.pause(now.instant);
        }
        Some(Self {
            stored,
            referee,
            presence: BySeat::new(Presence::Away, Presence::Away),
            lag_allowances: BySeat::default(),
            offer_allowances: BySeat::default(),
            absence: None,
            no_shows: Vec::new(),
            needs_saving: false,
            unsent_change: None,
        })
    }

    pub fn stored(&self) -> &StoredGame {
        &self.stored
    }

    pub fn indexed_columns(&self) -> IndexedColumns {
        IndexedColumns::new(&self.stored, self.is_over())
    }

    /// Copies the referee's clock into the stored game, which is about to be saved.
    pub fn store_clock(&mut self, now: HostTime) {
        let uptime_ms = now.uptime.as_millis() as u64;
        self.stored.spent_ms = millis(self.referee.spent(now.instant));
        self.stored.running_since_ms = self.referee.is_running().then_some(uptime_ms);
    }

    /// Returns whether the stored game has changed since the last call.
    pub fn take_needs_saving(&mut self) -> bool {
        std::mem::take(&mut self.needs_saving)
    }

    pub fn unsent_change(&self) -> Option<Urgency> {
        self.unsent_change
    }

    pub fn mark_as_sent(&mut self) {
        self.unsent_change = None;
    }

    pub fn seat_of(&self, key: &str) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.stored.key(seat) == Some(key))
    }

    pub fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.stored.seats[seat].is_none())
    }

    pub fn is_over(&self) -> bool {
        self.stored.aborted || self.referee.state().outcome().is_some()
    }

    /// Restarts the time after which a game with no steps expires.
    pub fn renew_invitation(&mut self, now: HostTime) {
        self.stored.invited_at = now.uptime.as_secs();
        self.mark_to_save();
    }

    /// Seats the second player. In a public game, they lose the seat again if they do not stay.
    pub fn take_seat(&mut self, seat: Seat, player: StoredPlayer) {
        self.stored.seats[seat] = Some(player);
        self.stored.challenge_taker = self.stored.public.then_some(seat);
        self.mark_to_save_and_send(Urgency::Low);
    }

    /// Gives a seat, with its name and its score, to the player who has this key.
    pub fn hand_over(&mut self, seat: Seat, key: &str) {
        if let Some(player) = &mut self.stored.seats[seat] {
            player.key = key.into();
            self.mark_to_save_and_send(Urgency::High);
        }
    }

    pub fn rename(&mut self, seat: Seat, name: &str) {
        if let Some(player) = &mut self.stored.seats[seat]
            && player.name != name
        {
            player.name = name.into();
            self.mark_to_save_and_send(Urgency::Low);
        }
    }

    /// Whether the seat's message with this reference has been carried out already. A *reference*
    /// is a client's own id for a message, which it repeats if it sends the message again.
    pub fn has_carried_out(&self, seat: Seat, reference: &str) -> bool {
        let Some(player) = &self.stored.seats[seat] else { return false };
        player.references.iter().any(|remembered| remembered == reference)
    }

    pub fn remember_reference(&mut self, seat: Seat, reference: &str) {
        if let Some(player) = &mut self.stored.seats[seat] {
            player.remember_reference(reference);
        }
    }

    /// Returns when [`tick`](Self::tick) next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        [self.time_out_deadline(), self.no_show_deadline()].into_iter().flatten().min()
    }

    /// Does what happens by itself: a clock runs out, or a no-show loses the seat.
    pub fn tick(&mut self, now: HostTime) {
        self.end_if_out_of_time(now);
        if self.no_show_deadline().is_some_and(|deadline| deadline <= now.instant) {
            self.reopen_challenge();
        }
    }

    /// There is no actor while a seat is free, or after the end.
    fn actor(&self) -> Option<Seat> {
        if self.free_seat().is_some() || self.stored.aborted {
            return None;
        }
        self.referee.state().acting_seat()
    }

    /// Whether both players have taken a step.
    fn have_both_acted(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| self.stored.has_acted[seat])
    }

    fn mark_to_save_and_send(&mut self, urgency: Urgency) {
        self.mark_to_save();
        self.mark_to_send(urgency);
    }

    fn mark_to_save(&mut self) {
        self.needs_saving = true;
    }

    fn mark_to_send(&mut self, urgency: Urgency) {
        // The higher urgency wins, and `None` is the lowest.
        self.unsent_change = self.unsent_change.max(Some(urgency));
    }
}
