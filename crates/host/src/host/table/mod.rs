//! One hosted game: its seats, its steps and its clocks.

mod attendance;
mod offers;
mod view;

use std::time::{Duration, Instant};

use gomoku_protocol::limits::{self, Rate};
use gomoku_protocol::{ErrorCode, HostError, Presence};
use gomoku_record::Record;
use gomoku_referee::{Match, RefereeError, Ruling, SeatRequest};
use gomoku_rules::{Action, Duty, Seat, Step};

use super::clock::{Moment, millis};
use super::stored::{Sitter, Stored, TimedAction};

pub struct Table {
    pub stored: Stored,
    referee: Match,
    presence: [Presence; 2],
    quotas: [Quota; 2],
    /// The absent player whom the other is waiting for, and since when.
    missed: Option<(Seat, Instant)>,
    /// The keys of the last players who took this challenge and did not stay.
    no_shows: Vec<String>,
    /// What has changed since the hall last looked.
    pub is_unsaved: bool,
    pub news: News,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum News {
    None,
    /// One client can cause any amount of it, so the others may be told a little later.
    Minor,
    Urgent,
}

/// What a seat may still ask for.
#[derive(Clone, Copy)]
struct Quota {
    lag: Duration,
    offers: Rate,
    /// The turn in which the seat last offered each kind of thing.
    offered: [Option<u32>; 3],
}

fn stale() -> HostError {
    ErrorCode::Stale.because("the position has changed; that was meant for another")
}

impl Table {
    /// `None` if the steps are no game.
    pub fn open(mut stored: Stored, now: Moment) -> Option<Self> {
        let steps = stored.steps.iter().map(|&TimedAction(action, took)| Step {
            action,
            took: Some(Duration::from_millis(took.into())),
        });
        let game = stored.terms.replay(steps)?;
        for step in game.played().iter().filter(|step| !step.action.is_ending()) {
            stored.acted[step.seat as usize] = true;
        }
        let clock = stored.terms.clock;
        let record =
            Record { clock, spent: stored.spent(now), study: false, ..Record::study(game) };
        let mut referee = Match::new(record, now.instant);
        if stored.running_since.is_none() {
            referee.pause(now.instant);
        }
        Some(Self {
            stored,
            referee,
            presence: [Presence::Away; 2],
            quotas: [Quota { lag: limits::LAG, offers: Rate::OFFERS, offered: [None; 3] }; 2],
            missed: None,
            no_shows: Vec::new(),
            is_unsaved: false,
            news: News::None,
        })
    }

    /// Brings the stored clock up to date, for saving.
    pub fn note_clock(&mut self, now: Moment) {
        self.stored.spent = millis(self.referee.spent(now.instant));
        self.stored.running_since =
            self.referee.is_running().then_some(now.uptime.as_millis() as u64);
    }

    pub fn seat_of(&self, key: &str) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.stored.key(seat) == Some(key))
    }

    pub fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.sitter(seat).is_none())
    }

    pub fn is_over(&self) -> bool {
        self.stored.aborted || self.referee.state().outcome().is_some()
    }

    /// The seat that must act, once both are taken.
    pub fn actor(&self) -> Option<Seat> {
        let is_on = self.free_seat().is_none() && !self.stored.aborted;
        self.referee.state().acting_seat().filter(|_| is_on)
    }

    pub fn has_begun(&self) -> bool {
        self.stored.acted == [true; 2]
    }

    pub fn take_seat(&mut self, seat: Seat, sitter: Sitter) {
        self.stored.seats[seat as usize] = Some(sitter);
        self.stored.taker = self.stored.public.then_some(seat);
        self.touch(News::Minor);
    }

    /// Gives a seat, with its name and its score, to the player who has this key.
    pub fn hand_over(&mut self, seat: Seat, key: &str) {
        if let Some(sitter) = &mut self.stored.seats[seat as usize] {
            sitter.key = key.into();
            self.touch(News::Urgent);
        }
    }

    pub fn rename(&mut self, seat: Seat, name: &str) {
        let sitter = self.stored.seats[seat as usize].as_mut();
        if let Some(sitter) = sitter.filter(|sitter| sitter.name != name) {
            sitter.name = name.into();
            self.touch(News::Minor);
        }
    }

    /// Whether the seat's message with this reference has been carried out.
    pub fn has_done(&self, seat: Seat, reference: &str) -> bool {
        self.sitter(seat).is_some_and(|sitter| sitter.references.iter().any(|it| it == reference))
    }

    pub fn remember(&mut self, seat: Seat, reference: &str) {
        if let Some(sitter) = &mut self.stored.seats[seat as usize] {
            sitter.remember(reference);
        }
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        let flag = self.referee.deadline().and_then(|flag| flag.checked_add(self.lag()));
        flag.into_iter().chain(self.no_show_deadline()).min()
    }

    /// Does what nobody asks for. A flag falls only after the lag that may yet be forgiven.
    pub fn tick(&mut self, now: Moment) {
        let at = now.instant.checked_sub(self.lag()).unwrap_or(now.instant);
        if let Some(actor) = self.actor()
            && let Some(ruling) = self.referee.tick(at)
        {
            self.follow(actor, ruling, now);
        }
        if self.no_show_deadline().is_some_and(|deadline| deadline <= now.instant) {
            self.reopen_challenge();
        }
    }

    /// A move that has been played already is let pass, since a client may send it twice.
    pub fn play(
        &mut self,
        seat: Seat,
        action: Action,
        position: Position,
        took: Option<u32>,
        now: Moment,
    ) -> Result<(), HostError> {
        if self.plies() != position.ply || position.turn.is_some_and(|it| it != self.stored.turn) {
            let played = self.referee.record().game.played();
            let there = played.iter().filter(|step| step.action.is_move()).nth(position.ply);
            let is_repeat = there.is_some_and(|step| step.seat == seat && step.action == action);
            return if is_repeat { Ok(()) } else { Err(stale()) };
        }
        let action = self.meaning(action);
        self.check(seat, SeatRequest::Act(action))?;
        let forgiven = self.forgive(seat, took, now);
        self.request(seat, SeatRequest::Act(action), forgiven, now)
    }

    /// Takes a whole set of offers, or none of them.
    pub fn offer_fifth_moves(
        &mut self,
        seat: Seat,
        points: &[Action],
        turn: u32,
        took: Option<u32>,
        now: Moment,
    ) -> Result<(), HostError> {
        if turn != self.stored.turn {
            return Err(stale());
        }
        let offers: Vec<_> = points.iter().map(|&action| self.meaning(action)).collect();
        let mut state = self.referee.state().clone();
        for &offer in &offers {
            self.check(seat, SeatRequest::Act(offer))?;
            state.apply(offer).map_err(RefereeError::from)?;
        }
        let are_offers = offers.iter().all(|it| matches!(it, Action::Offer(_)));
        if offers.is_empty() || !are_offers || matches!(state.duty(), Some(Duty::Offer(_))) {
            return Err(ErrorCode::Illegal.because("that is not the whole set of fifth moves"));
        }
        let forgiven = self.forgive(seat, took, now);
        for offer in offers {
            // The flag may fall at the first.
            if !self.is_over() {
                self.request(seat, SeatRequest::Act(offer), forgiven, now)?;
            }
        }
        Ok(())
    }

    pub fn resign(&mut self, seat: Seat, now: Moment) -> Result<(), HostError> {
        self.request(seat, SeatRequest::Resign, self.lag(), now)
    }

    pub fn abort(&mut self, seat: Seat, now: Moment) -> Result<(), HostError> {
        self.check(seat, SeatRequest::Resign)?;
        if self.has_begun() {
            return Err(ErrorCode::NotAllowed.because("the game has begun, and cannot be aborted"));
        }
        self.stored.aborted = true;
        self.stored.played = Some(now.date);
        self.stored.offer = None;
        self.stored.offer_ended = None;
        self.touch(News::Urgent);
        Ok(())
    }

    fn sitter(&self, seat: Seat) -> Option<&Sitter> {
        self.stored.seats[seat as usize].as_ref()
    }

    fn plies(&self) -> usize {
        self.stored.steps.iter().filter(|step| step.0.is_move()).count()
    }

    /// Where fifth moves are to be offered, a point is an offer.
    fn meaning(&self, action: Action) -> Action {
        match action {
            Action::Place(point) => self.referee.state().action_at(point),
            other => other,
        }
    }

    /// The game has to be stored, and then told of.
    fn touch(&mut self, news: News) {
        self.is_unsaved = true;
        self.news = self.news.max(news);
    }

    fn lag(&self) -> Duration {
        self.actor().map_or(Duration::ZERO, |seat| self.quotas[seat as usize].lag)
    }

    /// How much of the present step's time is put down to the network.
    fn forgive(&mut self, seat: Seat, took: Option<u32>, now: Moment) -> Duration {
        let thought = took.map_or(Duration::MAX, |it| Duration::from_millis(it.into()));
        let forgiven = self.referee.spent(now.instant).saturating_sub(thought).min(self.lag());
        let quota = &mut self.quotas[seat as usize].lag;
        *quota = (quota.saturating_sub(forgiven) + limits::LAG_REFILL).min(limits::LAG);
        forgiven
    }

    fn check(&self, seat: Seat, request: SeatRequest) -> Result<(), HostError> {
        if self.free_seat().is_some() {
            return Err(ErrorCode::NotStarted.because("the game has no second player yet"));
        }
        if self.stored.aborted {
            return Err(ErrorCode::Illegal.because("the game has been aborted"));
        }
        Ok(self.referee.check(seat, request)?)
    }

    /// Puts a request to the referee as if it had come `forgiven` earlier.
    fn request(
        &mut self,
        seat: Seat,
        request: SeatRequest,
        forgiven: Duration,
        now: Moment,
    ) -> Result<(), HostError> {
        self.check(seat, request)?;
        let at = now.instant.checked_sub(forgiven).unwrap_or(now.instant);
        let ruling = self.referee.apply(seat, request, at)?;
        self.follow(seat, ruling, now);
        Ok(())
    }

    /// Stores what the referee has ruled on a request of `seat`.
    fn follow(&mut self, seat: Seat, ruling: Ruling, now: Moment) {
        match ruling {
            Ruling::Played(action) if !action.is_ending() => {
                self.stored.acted[seat as usize] = true;
                self.carry_offer_past_step(seat);
            }
            Ruling::Played(_) | Ruling::TakenBack => {
                self.stored.offer = None;
                self.stored.offer_ended = None;
            }
            Ruling::Offered(_) | Ruling::Declined(_) => return,
        }
        // The next player's time begins now, whatever was forgiven.
        self.referee.set_spent(Duration::ZERO, now.instant);
        let steps = self.referee.record().game.past();
        self.stored.steps =
            steps.map(|it| TimedAction(it.action, millis(it.took.unwrap_or_default()))).collect();
        self.stored.turn = self.stored.turn.saturating_add(1);
        self.stored.played = Some(now.date);
        self.touch(News::Urgent);
    }
}

/// Which position a client meant a move for.
#[derive(Clone, Copy)]
pub struct Position {
    pub ply: usize,
    pub turn: Option<u32>,
}
