//! Plays one game of a match, under a referee that keeps the clocks and refuses illegal moves.
//!
//! The first *seat* begins the game. The two contestants swap seats from game to game, so that each
//! pair of games shares an opening.

use std::time::{Duration, Instant, SystemTime};

use gomoku_engine::{Limits, Stop, splitmix64};
use gomoku_piskvork::ProcessError;
use gomoku_record::Record;
use gomoku_referee::{Match, SeatRequest};
use gomoku_rules::{Action, Player, Seat, TimeControl};

use super::conditions::MatchConditions;
use super::contestant::{Contestant, RunningContestant};
use super::contestant_in;
use super::finished::{FinishedGame, Forfeit, ForfeitReason};
use crate::shard::SearchedMove;

/// How long an outside engine with no time limit may think before it is taken to hang.
const TIMEOUT_WITHOUT_A_LIMIT: Duration = Duration::from_secs(60);

/// Plays game `number` of a match. Returns `None` if it was stopped.
pub(super) fn play(
    contestants: [&Contestant; 2],
    conditions: &MatchConditions,
    number: usize,
    stop: &Stop,
) -> Option<FinishedGame> {
    let by_seat = Seat::BOTH.map(|seat| contestants[contestant_in(seat, number)]);
    let mut game = RunningGame {
        referee: new_referee(by_seat, conditions, number),
        conditions,
        stop,
        searched_moves: Vec::new(),
    };
    let seed = splitmix64(splitmix64(conditions.seed) ^ number as u64);
    let forfeit = match game.play_to_the_end(by_seat, seed) {
        Ok(()) => None,
        Err(SeatForfeit { seat, reason }) => {
            game.resign(seat, &reason);
            Some(Forfeit { contestant: contestant_in(seat, number), reason })
        }
    };
    if stop.is_raised() {
        return None;
    }
    let record = game.referee.record().clone();
    Some(FinishedGame { number, record, forfeit, searched_moves: game.searched_moves })
}

/// A referee whose clocks are paused. They are charged only for the time that a contestant thinks.
fn new_referee(by_seat: [&Contestant; 2], conditions: &MatchConditions, number: usize) -> Match {
    let [first, second] = by_seat.map(|contestant| Player::Person(contestant.name.clone()));
    let mut record = Record::new(first, second, conditions.opening(number / 2));
    record.started = Some(SystemTime::now());
    record.title = format!("Game {}", number + 1);

    let clocks = by_seat.map(|contestant| {
        let clock = contestant.request.limits.clock?;
        Some(TimeControl::Game { total: clock.left, increment: clock.increment })
    });
    let mut referee = Match::new(record, Instant::now()).with_clocks(clocks, conditions.grace);
    referee.pause(Instant::now());
    referee
}

struct SeatForfeit {
    seat: Seat,
    reason: ForfeitReason,
}

struct RunningGame<'a> {
    referee: Match,
    conditions: &'a MatchConditions,
    stop: &'a Stop,
    searched_moves: Vec<SearchedMove>,
}

impl RunningGame<'_> {
    fn play_to_the_end(&mut self, by_seat: [&Contestant; 2], seed: u64) -> Result<(), SeatForfeit> {
        let start = |seat: Seat| {
            let seed = splitmix64(seed ^ seat as u64);
            RunningContestant::start(by_seat[seat as usize], self.referee.state(), seed, self.stop)
                .map_err(|error| SeatForfeit { seat, reason: error.into() })
        };
        let mut running = [start(Seat::First)?, start(Seat::Second)?];

        while !self.stop.is_raised()
            && let Some(seat) = self.referee.state().acting_seat()
        {
            let state = self.referee.state();
            // Not every engine knows what a pass is, so one pass ends the game.
            if state.last_action() == Some(Action::Pass) || self.conditions.is_drawn(state) {
                self.referee.declare_draw(Instant::now());
                break;
            }
            self.play_turn(seat, &mut running[seat as usize])
                .map_err(|reason| SeatForfeit { seat, reason })?;
        }
        Ok(())
    }

    fn play_turn(
        &mut self,
        seat: Seat,
        contestant: &mut RunningContestant,
    ) -> Result<(), ForfeitReason> {
        contestant.wait_until_ready();
        let asked_at = Instant::now();
        let clock = self.referee.limits(seat, asked_at).and_then(|limits| limits.clock);
        let limits = Limits { clock, ..contestant.request.limits };
        let allowed = time_allowed(limits);
        let timeout =
            allowed.unwrap_or(TIMEOUT_WITHOUT_A_LIMIT).saturating_add(self.conditions.grace);

        let chosen = contestant.choose(&self.referee.record().game, limits, timeout, self.stop)?;
        let answered_at = Instant::now();
        if allowed.is_some() && answered_at - asked_at >= timeout {
            return Err(ProcessError::Timeout.into());
        }

        let request = SeatRequest::Act(chosen.action);
        self.referee.check(seat, request)?;
        // The clock is run after the event, from the question to the answer, and paused again.
        self.referee.resume(asked_at);
        self.referee.apply(seat, request, answered_at)?;
        self.referee.pause(answered_at);
        if let Action::Place(point) = chosen.action
            && let Some(score) = chosen.score
        {
            self.searched_moves.push(SearchedMove { played: point, best: point, score });
        }
        Ok(())
    }

    /// Resigns for a seat that has forfeited, and says why in the game's title.
    fn resign(&mut self, seat: Seat, reason: &ForfeitReason) {
        let colour = self.referee.state().colour(seat);
        self.referee
            .edit_heading(|record| record.title += &format!(": {colour} forfeits, as {reason}"));
        self.referee
            .apply(seat, SeatRequest::Resign, Instant::now())
            .expect("a game under way can be resigned");
    }
}

/// The most time that `limits` allow for a move, if they limit the time at all.
fn time_allowed(limits: Limits) -> Option<Duration> {
    let on_the_clock = limits.clock.map(|clock| clock.left);
    [limits.move_time, on_the_clock].into_iter().flatten().min()
}
