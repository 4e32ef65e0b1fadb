//! All that is stored of one game. It is written as JSON, so the names of these fields are on
//! hosts' disks, and changing one needs a new version of the schema.
//!
//! A *step* is a move or any other action in the game. A player's *key* is the hash of their token,
//! and the host's *uptime* is its running time over all its runs.

use std::time::{Duration, Instant};

use gomoku_protocol::{EndedOffer, OpenOffer, Terms, wire};
use gomoku_rules::{Action, Seat, Step};
use serde::{Deserialize, Serialize};

use crate::by_seat::BySeat;
use crate::clock::{HostTime, millis};
use crate::limits;
use crate::secrets::{HostedGameId, PlayerKey};

/// A game as the database has it. The fields with a default are those that version 1 lacks.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredGame {
    pub terms: Terms,
    /// Whether everyone sees the game in their lists.
    pub public: bool,
    /// When the game was made, in seconds since 1970.
    pub created: u64,
    pub seats: BySeat<Option<StoredPlayer>>,
    /// How often the position has changed, by a step or a takeback.
    pub turn: u32,
    pub steps: Vec<StoredStep>,
    /// Whether the resignation that ends the steps stands for a claim against an absent player.
    pub abandoned: bool,
    /// The next game between these players.
    pub rematch: Option<HostedGameId>,
    /// Whether the game was called off, with no result.
    #[serde(default)]
    pub aborted: bool,
    /// When the last step was taken, in seconds since 1970.
    #[serde(default, rename = "played")]
    pub last_played: Option<u64>,
    /// The host's uptime, in seconds, from which the life of a game with no step is counted.
    #[serde(default)]
    pub invited_at: u64,
    /// The seat that was taken by answering a public challenge.
    #[serde(default, rename = "taker")]
    pub challenge_taker: Option<Seat>,
    /// Whether each seat has ever taken a step, even one that was taken back.
    #[serde(default, rename = "acted")]
    pub has_acted: BySeat<bool>,
    /// Whether each seat was cut off by the host's restarting or freezing, and has not been back.
    /// Its clock stands still meanwhile.
    #[serde(default, rename = "awaited")]
    pub is_excused: BySeat<bool>,
    /// How long the present step had taken when the game was saved.
    #[serde(default, rename = "spent")]
    pub spent_ms: u32,
    /// The host's uptime when the game was saved, if the step's time was running then.
    #[serde(default, rename = "running_since")]
    pub running_since_ms: Option<u64>,
    /// The draw, takeback or rematch that waits for an answer.
    #[serde(default)]
    pub offer: Option<OpenOffer>,
    /// The last offer, if it has just ended without being accepted.
    #[serde(default)]
    pub offer_ended: Option<EndedOffer>,
}

impl StoredGame {
    pub fn new(
        terms: Terms,
        public: bool,
        seats: BySeat<Option<StoredPlayer>>,
        now: HostTime,
    ) -> Self {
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
            last_played: None,
            invited_at: now.uptime.as_secs(),
            challenge_taker: None,
            has_acted: BySeat::default(),
            is_excused: BySeat::default(),
            spent_ms: 0,
            running_since_ms: None,
            offer: None,
            offer_ended: None,
        }
    }

    /// Returns the key of the player in `seat`, unless it is free.
    pub fn key(&self, seat: Seat) -> Option<&str> {
        self.seats[seat].as_ref().map(|player| player.key.as_str())
    }

    /// Whether no step has ever been taken, not even one that was taken back.
    pub fn is_before_first_step(&self) -> bool {
        self.turn == 0
    }

    /// Returns when the game is deleted if nobody comes. Only one with no step ever expires.
    pub fn expiry(&self, now: HostTime) -> Option<Instant> {
        if !self.is_before_first_step() || self.aborted {
            return None;
        }
        let age = now.uptime.saturating_sub(Duration::from_secs(self.invited_at));
        Some(now.instant + limits::INVITATION_LIFE.saturating_sub(age))
    }

    /// Returns how long the present step has taken by `now`.
    pub fn spent(&self, now: HostTime) -> Duration {
        let since_saving = match self.running_since_ms {
            Some(saved_at) => now.uptime.saturating_sub(Duration::from_millis(saved_at)),
            None => Duration::ZERO,
        };
        Duration::from_millis(self.spent_ms.into()) + since_saving
    }

    /// Whether a restart of the host has to stop a clock here, or keep one from starting.
    pub fn has_clock_to_stop(&self) -> bool {
        let are_both_excused = Seat::BOTH.into_iter().all(|seat| self.is_excused[seat]);
        self.terms.clock.is_some() && !self.is_before_first_step() && !are_both_excused
    }

    /// Stops the clock where it stands. Each player's clock starts again once they are back.
    pub fn excuse_both_players(&mut self, now: HostTime) {
        self.spent_ms = millis(self.spent(now));
        self.running_since_ms = None;
        self.is_excused = BySeat::new(true, true);
    }
}

/// The holder of a seat.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredPlayer {
    pub key: PlayerKey,
    pub name: String,
    /// The score in this series of rematches, before this game. A win counts 2, and a draw 1.
    pub half_points: u32,
    /// The client's own ids for the seat's last messages that were carried out, the oldest first.
    /// By these, a message that is sent twice is recognised.
    #[serde(default)]
    pub references: Vec<String>,
}

impl StoredPlayer {
    pub fn new(key: &str, name: &str) -> Self {
        Self { key: key.into(), name: name.into(), half_points: 0, references: Vec::new() }
    }

    pub fn remember_reference(&mut self, reference: &str) {
        if self.references.len() >= limits::REMEMBERED_REFERENCES {
            self.references.remove(0);
        }
        self.references.push(reference.into());
    }
}

/// A step and the time that it took. It is written as an array, such as `["h8", 900]`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "StepAsArray", into = "StepAsArray")]
pub struct StoredStep {
    pub action: Action,
    pub took_ms: u32,
}

#[derive(Serialize, Deserialize)]
struct StepAsArray(#[serde(with = "wire")] Action, u32);

impl From<StepAsArray> for StoredStep {
    fn from(StepAsArray(action, took_ms): StepAsArray) -> Self {
        Self { action, took_ms }
    }
}

impl From<StoredStep> for StepAsArray {
    fn from(step: StoredStep) -> Self {
        Self(step.action, step.took_ms)
    }
}

impl From<Step> for StoredStep {
    fn from(step: Step) -> Self {
        Self { action: step.action, took_ms: millis(step.took.unwrap_or_default()) }
    }
}

impl From<StoredStep> for Step {
    fn from(step: StoredStep) -> Self {
        Self { action: step.action, took: Some(Duration::from_millis(step.took_ms.into())) }
    }
}
