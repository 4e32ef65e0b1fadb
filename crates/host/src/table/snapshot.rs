//! A table as it leaves the host: as a snapshot for its followers, a row in a list, or a record.
//!
//! The *actor* is the seat that must act. In what is sent, `you` is the reader's colour, and `need`
//! is what the game waits for from them.

use std::time::{Duration, UNIX_EPOCH};

use gomoku_protocol::{EndReason, GameSnapshot, GameSummary, Offer, OpenOffer, SeatedPlayer};
use gomoku_record::{GameResult, Record};
use gomoku_rules::{Action, Colour, Ending, Outcome, Player, Seat};

use super::{Table, position};
use crate::clock::{HostTime, millis};

impl Table {
    /// Returns the game as a spectator sees it.
    pub fn snapshot(&self, id: &str, now: HostTime) -> GameSnapshot {
        let stored = &self.stored;
        let record = self.referee.record();
        let steps: Vec<Action> = stored.steps.iter().map(|step| step.action).collect();
        GameSnapshot {
            id: id.into(),
            you: None,
            seat: None,
            moves: steps.iter().copied().filter(|step| step.is_move()).collect(),
            result: self.result(),
            ending: self.end_reason(),
            terms: stored.terms,
            public: stored.public,
            created: stored.created,
            turn: stored.turn,
            steps,
            times: stored.steps.iter().map(|step| step.took_ms).collect(),
            decisions: position::opening_decisions(&record.game),
            opening_name: record.opening().map(position::opening_name),
            players: Seat::BOTH.map(|seat| self.seated_player(seat, now)),
            actor: self.actor(),
            begun: self.have_both_acted(),
            spent: millis(self.referee.spent(now.instant)),
            running: self.referee.running_clock(now.instant).is_some(),
            low_time: record.clock.map(|clock| millis(clock.low_time())),
            need: None,
            offer: stored.offer,
            undoes: self.steps_undone_by_offer(),
            offer_ended: stored.offer_ended,
            rematch: stored.rematch.clone(),
            position: position::describe(&record.game),
            may_offer: Vec::new(),
            may_abort: false,
            provisional_seat: self.provisional_seat(),
        }
    }

    /// Sets the few fields of a snapshot that differ between its readers. A spectator has no seat.
    pub fn personalise(&self, snapshot: &mut GameSnapshot, seat: Option<Seat>) {
        let may_offer = |&what: &Offer| seat.is_some_and(|seat| self.may_offer(seat, what));
        snapshot.you = seat.map(|seat| self.colour(seat));
        snapshot.seat = seat;
        snapshot.need = seat.and_then(|seat| self.call_reason(seat));
        snapshot.may_offer = Offer::ALL.into_iter().filter(may_offer).collect();
        snapshot.may_abort = seat.is_some() && self.actor().is_some() && !self.have_both_acted();
    }

    /// Returns the game as the player who has this key sees it in a list.
    pub fn summary(&self, id: &str, key: &str) -> GameSummary {
        let stored = &self.stored;
        let seat = self.seat_of(key);
        GameSummary {
            id: id.into(),
            names: stored.seats.iter().flatten().map(|player| player.name.clone()).collect(),
            terms: stored.terms,
            public: stored.public,
            you: seat.map(|seat| self.colour(seat)),
            seat,
            actor: self.actor(),
            need: seat.and_then(|seat| self.call_reason(seat)),
            result: self.result(),
            ending: self.end_reason(),
            plies: self.plies(),
            date: stored.last_played.unwrap_or(stored.created),
        }
    }

    /// Returns the game with its players' names and its date, to be written to a file.
    pub fn record(&self) -> Record {
        let mut record = self.referee.record().clone();
        for seat in Seat::BOTH {
            let name = self.stored.seats[seat].as_ref().map(|player| player.name.clone());
            *record.player_in_mut(seat) = Player::Person(name.unwrap_or_default());
        }
        record.started = UNIX_EPOCH.checked_add(Duration::from_secs(self.stored.created));
        if self.stored.abandoned {
            record.mark_as_forfeited();
        }
        record
    }

    fn colour(&self, seat: Seat) -> Colour {
        self.referee.state().colour(seat)
    }

    fn seated_player(&self, seat: Seat, now: HostTime) -> Option<SeatedPlayer> {
        let player = self.stored.seats[seat].as_ref()?;
        Some(SeatedPlayer {
            name: player.name.clone(),
            colour: self.colour(seat),
            half_points: player.half_points,
            time_left: self.referee.time_left(seat, now.instant).map(millis),
            presence: self.presence[seat],
            claim_in: self.time_until_claim(seat, now).map(millis),
            total_half_points: self.total_half_points(seat),
        })
    }

    fn steps_undone_by_offer(&self) -> usize {
        match self.stored.offer {
            Some(OpenOffer { maker, what: Offer::Takeback }) => {
                self.referee.steps_taken_back(maker)
            }
            _ => 0,
        }
    }

    fn result(&self) -> Option<GameResult> {
        let outcome = self.referee.state().outcome()?;
        Some(outcome.winner().map_or(GameResult::Draw, GameResult::Win))
    }

    fn end_reason(&self) -> Option<EndReason> {
        if self.stored.aborted {
            return Some(EndReason::Aborted);
        }
        let state = self.referee.state();
        let outcome = state.outcome()?;
        if self.stored.abandoned {
            return Some(EndReason::Abandoned);
        }
        Some(match outcome {
            Outcome::Win(_, Ending::Five(_)) => EndReason::Five,
            Outcome::Win(_, Ending::Resignation) => EndReason::Resignation,
            Outcome::Win(_, Ending::Time) => EndReason::Time,
            Outcome::Draw if state.last_action() == Some(Action::Agree) => EndReason::Agreed,
            Outcome::Draw => EndReason::Exhausted,
        })
    }
}
