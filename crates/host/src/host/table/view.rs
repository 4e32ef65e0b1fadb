//! A table as its clients are told of it.

use std::time::{Duration, UNIX_EPOCH};

use gomoku_catalogue::{Locale, OPENING_NAME_CONTEXT};
use gomoku_engine::forbidden_points;
use gomoku_protocol::{
    DutyKind, EndReason, FoulPoint, GameSnapshot, GameSummary, Offer, OpenOffer, OpeningDecision,
    OpeningName, PositionInfo, SeatedPlayer,
};
use gomoku_record::{GameResult, Record};
use gomoku_referee::may_pass;
use gomoku_rules::{Action, ActionError, Colour, Duty, Game, Opening, Outcome, Seat, State, Zone};

use super::Table;
use crate::host::clock::{Moment, millis};

impl Table {
    /// As a spectator sees it.
    pub fn view(&self, id: &str, now: Moment) -> GameSnapshot {
        let stored = &self.stored;
        let record = self.referee.record();
        let steps = stored.steps.iter().map(|step| step.0);
        GameSnapshot {
            id: id.into(),
            you: None,
            seat: None,
            moves: steps.clone().filter(|word| word.is_move()).collect(),
            result: self.result(),
            ending: self.ending(),
            terms: stored.terms,
            public: stored.public,
            created: stored.created,
            turn: stored.turn,
            steps: steps.collect(),
            times: stored.steps.iter().map(|step| step.1).collect(),
            decisions: decisions(&record.game),
            opening_name: record.opening().map(name_opening),
            players: Seat::BOTH.map(|seat| self.player(seat, now)),
            actor: self.actor(),
            begun: self.has_begun(),
            spent: millis(self.referee.spent(now.instant)),
            running: self.referee.running_clock(now.instant).is_some(),
            low_time: record.clock.map(|clock| millis(clock.low_time())),
            need: None,
            offer: stored.offer,
            undoes: match stored.offer {
                Some(OpenOffer { maker, what: Offer::Takeback }) => {
                    self.referee.steps_taken_back(maker)
                }
                _ => 0,
            },
            offer_ended: stored.offer_ended,
            rematch: stored.rematch.clone(),
            position: guide(self.referee.state()),
            may_offer: Vec::new(),
        }
    }

    /// Makes a view that of `seat`, or of a spectator.
    pub fn address(&self, view: &mut GameSnapshot, seat: Option<Seat>) {
        view.you = seat.map(|seat| self.colour(seat));
        view.seat = seat;
        view.need = seat.and_then(|seat| self.need(seat));
        let all = [Offer::Draw, Offer::Takeback, Offer::Rematch].into_iter();
        view.may_offer =
            all.filter(|&what| seat.is_some_and(|seat| self.may_offer(seat, what))).collect();
    }

    /// As the player who has this key sees it in a list.
    pub fn listed(&self, id: &str, key: &str) -> GameSummary {
        let seat = self.seat_of(key);
        GameSummary {
            id: id.into(),
            names: self.stored.seats.iter().flatten().map(|sitter| sitter.name.clone()).collect(),
            terms: self.stored.terms,
            public: self.stored.public,
            you: seat.map(|seat| self.colour(seat)),
            seat,
            actor: self.actor(),
            need: seat.and_then(|seat| self.need(seat)),
            result: self.result(),
            ending: self.ending(),
            plies: self.plies(),
            date: self.stored.played.unwrap_or(self.stored.created),
        }
    }

    /// With the players' names, for a file.
    pub fn record(&self) -> Record {
        let mut record = self.referee.record().clone();
        for seat in Seat::BOTH {
            let name = self.sitter(seat).map(|sitter| sitter.name.clone());
            *record.player_in_mut(seat) = gomoku_rules::Player::Person(name.unwrap_or_default());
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

    fn player(&self, seat: Seat, now: Moment) -> Option<SeatedPlayer> {
        let sitter = self.sitter(seat)?;
        Some(SeatedPlayer {
            name: sitter.name.clone(),
            colour: self.colour(seat),
            half_points: sitter.half_points,
            time_left: self.referee.time_left(seat, now.instant).map(millis),
            presence: self.presence[seat as usize],
            claim_in: self.claim_in(seat, now).map(millis),
        })
    }

    fn result(&self) -> Option<GameResult> {
        let winner = self.referee.state().outcome()?.winner();
        Some(winner.map_or(GameResult::Draw, GameResult::Win))
    }

    fn ending(&self) -> Option<EndReason> {
        if self.stored.aborted {
            return Some(EndReason::Aborted);
        }
        let state = self.referee.state();
        Some(match state.outcome()? {
            _ if self.stored.abandoned => EndReason::Abandoned,
            Outcome::Win(_, gomoku_rules::Ending::Five(_)) => EndReason::Five,
            Outcome::Win(_, gomoku_rules::Ending::Resignation) => EndReason::Resignation,
            Outcome::Win(_, gomoku_rules::Ending::Time) => EndReason::Time,
            Outcome::Draw if state.last_action() == Some(Action::Agree) => EndReason::Agreed,
            Outcome::Draw => EndReason::Exhausted,
        })
    }
}

fn decisions(game: &Game) -> Vec<OpeningDecision> {
    let mut procedure = game.start().procedure().clone();
    let mut decisions = Vec::new();
    for (step, action) in game.past().map(|step| step.action).enumerate() {
        if procedure.duty().is_none() {
            break;
        }
        // While the opening has a duty, the next stone's colour has no say in who acts.
        let actor = procedure.actor(Colour::Black);
        if !action.is_move() && !action.is_ending() {
            let swapped = procedure.swaps_colours(action);
            decisions.push(OpeningDecision { step, seat: procedure.seat(actor), swapped });
        }
        procedure.advance(action);
    }
    decisions
}

fn name_opening(opening: Opening) -> OpeningName {
    let name_in = |code| Locale::best_for(code).translate(OPENING_NAME_CONTEXT, opening.name());
    OpeningName {
        number: opening.to_string(),
        latin: opening.name().into(),
        kanji: opening.kanji().into(),
        hanzi: name_in("zh_CN").into(),
        hangul: name_in("ko").into(),
    }
}

fn guide(state: &State) -> PositionInfo {
    let (duty, procedure) = (state.duty(), state.procedure());
    let foul = |point| {
        let Err(ActionError::Forbidden(_, foul)) = state.check(point) else { return None };
        Some(FoulPoint { point, kind: foul.kind, lines: foul.lines })
    };
    let choices: Vec<_> = match duty {
        Some(Duty::Choose { .. }) => {
            vec![Action::Choose(Colour::Black), Action::Choose(Colour::White), Action::Waive]
        }
        Some(Duty::Declare { most }) => (1..=most).map(Action::Declare).collect(),
        _ => Vec::from_iter(may_pass(state).then_some(Action::Pass)),
    };
    let is_narrowed = duty.is_some_and(|duty| duty != Duty::Place(Zone::Anywhere));
    PositionInfo {
        next: state.turn(),
        duty: duty.map(DutyKind::from),
        points: is_narrowed
            .then(|| Vec::from_iter(state.size().points().filter(|&it| state.check(it).is_ok()))),
        fouls: forbidden_points(state).into_iter().filter_map(foul).collect(),
        choices: choices.into_iter().filter(|&it| state.allows(it).is_ok()).collect(),
        offers: Vec::from_iter(procedure.offers().iter().copied()),
        offers_wanted: procedure.offers_wanted(),
        five: match state.outcome() {
            Some(Outcome::Win(_, gomoku_rules::Ending::Five(row))) => {
                Vec::from_iter(row.iter().copied())
            }
            _ => Vec::new(),
        },
        stars: Vec::from_iter(state.size().stars()),
    }
}
