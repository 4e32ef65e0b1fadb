//! One refereed game.

use std::time::{Duration, Instant};

use gomoku_engine::internals::board::{Position, Threat};
use gomoku_engine::{ClockReading, Stop, splitmix64};
use gomoku_piskvork::ProcessError;
use gomoku_record::Record;
use gomoku_referee::{Match, RefereeError, SeatRequest};
use gomoku_rules::{Action, Colour, Game, Seat, TimeControl};

use super::player::Player;
use super::{Contestant, MatchConditions};
use crate::shard::{SearchedGame, Turn};

/// How long a program with no time limit may think before it is taken to hang.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, thiserror::Error)]
pub enum ForfeitReason {
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error("it played an illegal move: {0}")]
    IllegalAction(#[from] RefereeError),
}

pub struct Forfeit {
    pub contestant: usize,
    pub reason: ForfeitReason,
}

pub struct ThinkingTime {
    pub contestant: usize,
    pub took: Duration,
}

pub struct FinishedGame {
    /// From 0. The first contestant has the first seat in the even games.
    pub number: usize,
    /// A forfeit stands in it as a resignation.
    pub record: Record,
    /// Which contestant forfeited, and why.
    pub forfeit: Option<Forfeit>,
    /// The moves that our engine searched at its best.
    pub turns: Vec<Turn>,
}

/// Which contestant has a seat in a game.
fn contestant(number: usize, seat: Seat) -> usize {
    (number + seat as usize) % 2
}

impl FinishedGame {
    pub fn winning_seat(&self) -> Option<Seat> {
        let state = self.record.game.state();
        Some(state.seat(state.outcome()?.winner()?))
    }

    /// Which contestant won.
    pub fn winner(&self) -> Option<usize> {
        Some(contestant(self.number, self.winning_seat()?))
    }

    /// The game to learn from, if all its moves after the opening were searched.
    pub fn searched(&self) -> Option<SearchedGame> {
        let (game, turns) = (&self.record.game, self.turns.clone());
        let stone = |step: gomoku_rules::PlayedStep| match step.action {
            Action::Place(point) => Some(point),
            _ => None,
        };
        let stones: Vec<_> = game.played().into_iter().filter_map(stone).collect();
        let (opening, rest) = stones.split_at(stones.len().checked_sub(turns.len())?);
        let is_whole = self.forfeit.is_none()
            && turns.len() > 1
            && opening.len() <= u8::MAX.into()
            && rest.iter().eq(turns.iter().map(|turn| &turn.played));
        let (rule, size) = (game.state().rule(), game.state().size());
        is_whole.then(|| SearchedGame { rule, size, opening: opening.into(), turns })
    }

    /// The time of each action that a contestant thought about, with that contestant.
    pub fn times(&self) -> impl Iterator<Item = ThinkingTime> {
        let steps = self.record.game.played().into_iter().filter(|it| !it.action.is_ending());
        steps.filter_map(|step| {
            Some(ThinkingTime { contestant: contestant(self.number, step.seat), took: step.took? })
        })
    }

    /// The contestant of each stone that made an open three or more. Their share shows a style.
    pub fn attacks(&self) -> Vec<usize> {
        let Some(mut position) = Position::new(self.record.game.start()) else { return Vec::new() };
        let mut attacks = Vec::new();
        for step in self.record.game.played() {
            match step.action {
                Action::Place(point) => {
                    let threat = position.threat(step.turn, point.into());
                    if threat >= Threat::OpenThree && step.took.is_some() {
                        attacks.push(contestant(self.number, step.seat));
                    }
                    if threat < Threat::Five {
                        position.play(point.into());
                    }
                }
                Action::Pass => break,
                _ => {}
            }
        }
        attacks
    }
}

/// Game `number` of a match, unless it is stopped.
pub(super) fn play(
    contestants: [&Contestant; 2],
    conditions: &MatchConditions,
    number: usize,
    stop: &Stop,
) -> Option<FinishedGame> {
    let sides = Seat::BOTH.map(|seat| contestants[contestant(number, seat)]);
    let [first, second] = sides.map(|side| gomoku_rules::Player::Person(side.name.clone()));
    let mut record = Record::new(first, second, conditions.opening(number / 2));
    record.started = Some(std::time::SystemTime::now());
    record.title = format!("Game {}", number + 1);

    let clock = |side: &Contestant| {
        let ClockReading { left: total, increment } = side.request.limits.clock?;
        Some(TimeControl::Game { total, increment })
    };
    let mut referee =
        Match::new(record, Instant::now()).with_clocks(sides.map(clock), conditions.grace);
    let seed = splitmix64(splitmix64(conditions.seed) ^ number as u64);
    let mut turns = Vec::new();
    let forfeit = play_out(&mut referee, sides, conditions, seed, stop, &mut turns).err();
    if let Some((seat, why)) = &forfeit {
        let (colour, now) = (referee.state().colour(*seat), Instant::now());
        referee.edit_heading(|it| it.title += &format!(": {colour} forfeits, as {why}"));
        referee.apply(*seat, SeatRequest::Resign, now).expect("a game under way can be resigned");
    }
    let (record, forfeit) = (
        referee.record().clone(),
        forfeit.map(|(seat, why)| Forfeit { contestant: contestant(number, seat), reason: why }),
    );
    (!stop.is_raised()).then_some(FinishedGame { number, record, forfeit, turns })
}

fn play_out(
    referee: &mut Match,
    sides: [&Contestant; 2],
    conditions: &MatchConditions,
    seed: u64,
    stop: &Stop,
    turns: &mut Vec<Turn>,
) -> Result<(), (Seat, ForfeitReason)> {
    // The clocks run only while a player thinks.
    referee.pause(Instant::now());
    let sit_down = |seat| {
        let (side, seed) = (sides[seat as usize], splitmix64(seed ^ seat as u64));
        let player = Player::sit_down(side, &referee.record().game, seed, stop);
        player.map_err(|fault| (seat, fault.into()))
    };
    let mut players = [sit_down(Seat::First)?, sit_down(Seat::Second)?];

    while let Some(seat) = referee.state().acting_seat().filter(|_| !stop.is_raised()) {
        let (player, mut request) = (&mut players[seat as usize], sides[seat as usize].request);
        let game = &referee.record().game;
        // Not every engine knows a pass, so one pass ends the game.
        let has_passed = game.state().last_action() == Some(Action::Pass);
        if has_passed || game.state().duty().is_none() && is_drawn(game, conditions) {
            referee.declare_draw(Instant::now());
            break;
        }
        if let Player::Outside(engine, _) = player {
            engine.rest();
        }
        let asked = Instant::now();
        let limits = &mut request.limits;
        limits.clock = referee.limits(seat, asked).and_then(|it| it.clock);
        let allowed = limits.move_time.into_iter().chain(limits.clock.map(|it| it.left)).min();
        let patience = allowed.unwrap_or(PATIENCE).saturating_add(conditions.grace);
        let (action, score) =
            player.choose(game, request, patience, stop).map_err(|it| (seat, it.into()))?;
        let answered = Instant::now();
        if allowed.is_some() && answered - asked >= patience {
            return Err((seat, ProcessError::Timeout.into()));
        }
        referee.check(seat, SeatRequest::Act(action)).map_err(|it| (seat, it.into()))?;
        referee.resume(asked);
        referee.apply(seat, SeatRequest::Act(action), answered).map_err(|it| (seat, it.into()))?;
        referee.pause(answered);
        if let (Action::Place(point), Some(score)) = (action, score) {
            turns.push(Turn { played: point, best: point, score });
        }
    }
    Ok(())
}

/// Where Black has fouls, Gomocup calls a draw with 25 points left, before one can be forced on it.
fn is_drawn(game: &Game, conditions: &MatchConditions) -> bool {
    let reserve = if conditions.rule.has_fouls(Colour::Black) { 25 } else { 0 };
    let most = conditions.size.get().pow(2) - reserve;
    game.state().board().stones().count() >= conditions.draw_after.unwrap_or(most).min(most)
}
