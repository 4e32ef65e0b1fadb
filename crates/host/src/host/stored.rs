//! All that is stored of a game. These names are on hosts' disks: a change needs a new version.

use std::time::Duration;

use gomoku_protocol::limits;
use gomoku_protocol::{EndedOffer, OpenOffer, Terms, wire};
use gomoku_rules::{Action, Seat};
use serde::{Deserialize, Serialize};

use super::clock::{Moment, millis};

/// A client that has lost its connection asks again for no more than this many things.
const REFERENCES: usize = 8;

/// The fields with a default are those that version 1 lacks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored {
    pub terms: Terms,
    pub public: bool,
    /// In seconds since 1970.
    pub created: u64,
    pub seats: [Option<Sitter>; 2],
    pub turn: u32,
    pub steps: Vec<TimedAction>,
    /// Whether the resignation that ends the steps is a claim against an absent player.
    pub abandoned: bool,
    pub rematch: Option<String>,
    #[serde(default)]
    pub aborted: bool,
    /// The date of the last step, in seconds since 1970.
    #[serde(default)]
    pub played: Option<u64>,
    /// The host's uptime, in seconds, from which an invitation's life is counted.
    #[serde(default)]
    pub invited_at: u64,
    /// The seat that was taken by answering a public challenge.
    #[serde(default)]
    pub taker: Option<Seat>,
    /// Whether each seat has ever taken a step, even one that was taken back.
    #[serde(default)]
    pub acted: [bool; 2],
    /// Whether each seat was cut off by the host's own trouble, and has not been back since.
    #[serde(default)]
    pub awaited: [bool; 2],
    /// The milliseconds that the present step had taken when the game was saved.
    #[serde(default)]
    pub spent: u32,
    /// The host's uptime then, in milliseconds, if that time was running.
    #[serde(default)]
    pub running_since: Option<u64>,
    #[serde(default)]
    pub offer: Option<OpenOffer>,
    #[serde(default)]
    pub offer_ended: Option<EndedOffer>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sitter {
    /// A hash of the player's token, so that the database gives no seat away.
    pub key: String,
    pub name: String,
    pub half_points: u32,
    /// Of the seat's last messages that were carried out.
    #[serde(default)]
    pub references: Vec<String>,
}

/// A step, and its milliseconds.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimedAction(#[serde(with = "wire")] pub Action, pub u32);

impl Stored {
    pub fn new(terms: Terms, public: bool, seats: [Option<Sitter>; 2], now: Moment) -> Self {
        Self {
            terms,
            public,
            created: now.date,
            seats,
            turn: 0,
            steps: Vec::new(),
            abandoned: false,
            rematch: None,
            aborted: false,
            played: None,
            invited_at: now.uptime.as_secs(),
            taker: None,
            acted: [false; 2],
            awaited: [false; 2],
            spent: 0,
            running_since: None,
            offer: None,
            offer_ended: None,
        }
    }

    pub fn key(&self, seat: Seat) -> Option<&str> {
        self.seats[seat as usize].as_ref().map(|sitter| sitter.key.as_str())
    }

    /// How much longer the game is kept if nobody comes. Only a game with no step ever expires.
    pub fn life_left(&self, now: Moment) -> Option<Duration> {
        let age = now.uptime.saturating_sub(Duration::from_secs(self.invited_at));
        (self.turn == 0 && !self.aborted).then(|| limits::INVITATION_LIFE.saturating_sub(age))
    }

    /// The time that the present step has taken.
    pub fn spent(&self, now: Moment) -> Duration {
        let saved_at = self.running_since.map_or(now.uptime, Duration::from_millis);
        Duration::from_millis(self.spent.into()) + now.uptime.saturating_sub(saved_at)
    }

    /// Whether a restart of the host has to stop a clock here, or keep one from starting.
    pub fn is_on_the_clock(&self) -> bool {
        self.terms.clock.is_some() && self.turn > 0 && self.awaited != [true; 2]
    }

    /// Stops the clock where it stands. Each player's starts again once they are back.
    pub fn await_players(&mut self, now: Moment) {
        self.spent = millis(self.spent(now));
        self.running_since = None;
        self.awaited = [true; 2];
    }
}

impl Sitter {
    pub fn new(key: &str, name: &str) -> Self {
        Self { key: key.into(), name: name.into(), half_points: 0, references: Vec::new() }
    }

    pub fn remember(&mut self, reference: &str) {
        if self.references.len() >= REFERENCES {
            self.references.remove(0);
        }
        self.references.push(reference.into());
    }
}
