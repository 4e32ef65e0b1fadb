//! One hosted game: its seats, who is there, and what the referee is asked.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::game::{Action, Player, Seat};
use crate::online::limits::{self, Rate};
use crate::online::protocol::{ChatLine, Code, Offer, Refused, Terms, Word, plain};
use crate::record::Record;
use crate::referee::{Match, Proposal, Refusal, Request, Ruling};

/// All that is stored of a game. These names are on hosts' disks: a change needs a new version.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored {
    pub terms: Terms,
    pub public: bool,
    /// In seconds since 1970.
    pub created: u64,
    pub seats: [Option<Sitter>; 2],
    pub turn: u32,
    /// Each with its milliseconds.
    pub steps: Vec<(Word, u32)>,
    /// Whether the resignation that ends the steps is a claim against an absent player.
    pub abandoned: bool,
    pub rematch: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sitter {
    /// A hash of the player's token, so that the database gives no seat away.
    pub key: String,
    pub name: String,
    pub half_points: u32,
}

/// What is known of a seat only while the host runs.
#[derive(Clone, Copy)]
pub struct Presence {
    pub away_since: Option<Instant>,
    lag_quota: Duration,
    chat: Rate,
    /// The turn in which the seat last offered each kind of thing. It may not ask twice.
    offered: [Option<u32>; 3],
}

pub struct Table {
    pub stored: Stored,
    pub referee: Match,
    pub presence: [Presence; 2],
    pub rematch_offer: Option<Seat>,
    pub chat: Vec<ChatLine>,
}

pub fn millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NotYourTurn => Code::NotYourTurn,
            Refusal::Illegal(_) => Code::Illegal,
            Refusal::NotAllowed | Refusal::NoOffer => Code::NotAllowed,
        }
        .because(refusal)
    }
}

impl Stored {
    pub fn new(terms: Terms, public: bool, seats: [Option<Sitter>; 2]) -> Self {
        let created = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Self {
            terms,
            public,
            created,
            seats,
            turn: 0,
            steps: Vec::new(),
            abandoned: false,
            rematch: None,
        }
    }
}

impl Table {
    /// `None` if the steps are no game. The clock waits until the player to act is back, so that
    /// the host's downtime costs nobody anything.
    pub fn open(stored: Stored, now: Instant) -> Option<Self> {
        let game = stored.terms.replay(stored.steps.iter().copied())?;
        let record =
            Record { clock: stored.terms.time_control(), study: false, ..Record::study(game) };
        let mut referee = Match::new(record, now);
        referee.pause(now);
        let away = Presence {
            away_since: Some(now),
            lag_quota: limits::LAG,
            chat: Rate::CHAT,
            offered: [None; 3],
        };
        Some(Self { stored, referee, presence: [away; 2], rematch_offer: None, chat: Vec::new() })
    }

    pub fn seat_of(&self, key: &str) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.sitter(seat).is_some_and(|it| it.key == key))
    }

    pub fn sitter(&self, seat: Seat) -> Option<&Sitter> {
        self.stored.seats[seat as usize].as_ref()
    }

    pub fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.sitter(seat).is_none())
    }

    pub fn is_over(&self) -> bool {
        self.referee.state().outcome().is_some()
    }

    /// The seat that must act, once the game has begun.
    pub fn actor(&self) -> Option<Seat> {
        self.referee.state().acting_seat().filter(|_| self.free_seat().is_none())
    }

    /// Says whether that is news.
    pub fn set_present(&mut self, seat: Seat, is_present: bool, now: Instant) -> bool {
        let away_since = &mut self.presence[seat as usize].away_since;
        let is_news = away_since.is_none() != is_present;
        *away_since = (!is_present).then(|| away_since.unwrap_or(now));
        self.wake_clock(now);
        is_news
    }

    pub fn wake_clock(&mut self, now: Instant) {
        if self.actor().is_some_and(|seat| self.presence[seat as usize].away_since.is_none()) {
            self.referee.resume(now);
        }
    }

    /// When the flag falls, with the lag that the player may yet be forgiven.
    pub fn deadline(&self) -> Option<Instant> {
        self.referee.deadline()?.checked_add(self.lag())
    }

    /// When the table may be put away, if nobody sits at it meanwhile.
    pub fn expiry(&self) -> Option<Instant> {
        let life =
            if self.free_seat().is_some() { limits::INVITATION_LIFE } else { limits::GAME_LIFE };
        let [first, second] = self.presence.map(|it| it.away_since);
        (!self.is_over()).then_some(first?.max(second?) + life)
    }

    /// Says whether the game has changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        let at = now.checked_sub(self.lag()).unwrap_or(now);
        self.referee.tick(at).map(|ruling| self.note(ruling, at, now)).is_some()
    }

    pub fn play(
        &mut self,
        seat: Seat,
        action: Action,
        took: Option<u32>,
        now: Instant,
    ) -> Result<(), Refused> {
        let action = if let Action::Place(point) = action {
            self.referee.state().action_at(point)
        } else {
            action
        };
        self.check(seat, Request::Act(action))?;
        let thought = took.map_or(Duration::MAX, |it| Duration::from_millis(it.into()));
        let forgiven = self.referee.spent(now).saturating_sub(thought).min(self.lag());
        let quota = &mut self.presence[seat as usize].lag_quota;
        *quota = (quota.saturating_sub(forgiven) + limits::LAG_REFILL).min(limits::LAG);
        self.ask(seat, Request::Act(action), forgiven, now)
    }

    pub fn resign(&mut self, seat: Seat, now: Instant) -> Result<(), Refused> {
        self.ask(seat, Request::Resign, self.lag(), now)
    }

    pub fn claim(&mut self, seat: Seat, now: Instant) -> Result<(), Refused> {
        if self.claim_in(!seat, now) != Some(Duration::ZERO) {
            return Err(Code::NotAllowed.because("the other player has not been away long enough"));
        }
        self.resign(!seat, now).map(|()| self.stored.abandoned = true)
    }

    /// `None` while `seat` is there.
    pub fn claim_in(&self, seat: Seat, now: Instant) -> Option<Duration> {
        Some(
            (self.presence[seat as usize].away_since? + limits::ABSENCE)
                .saturating_duration_since(now),
        )
    }

    pub fn open_offer(&self) -> Option<(Seat, Offer)> {
        let of_match = self.referee.offer().map(|(by, proposal)| match proposal {
            Proposal::Draw => (by, Offer::Draw),
            Proposal::Takeback => (by, Offer::Takeback),
        });
        of_match.or(self.rematch_offer.zip(Some(Offer::Rematch)))
    }

    pub fn may_offer(&self, seat: Seat, what: Offer) -> bool {
        let is_new = self.presence[seat as usize].offered[what as usize] != Some(self.stored.turn);
        is_new
            && match proposal(what) {
                Some(proposal) => self.check(seat, Request::Offer(proposal)).is_ok(),
                None => {
                    self.is_over() && self.stored.rematch.is_none() && self.rematch_offer.is_none()
                }
            }
    }

    /// Returns the next game, if this accepts a rematch.
    pub fn offer(
        &mut self,
        seat: Seat,
        what: Offer,
        now: Instant,
    ) -> Result<Option<Stored>, Refused> {
        match (self.open_offer(), proposal(what)) {
            // It was sent twice.
            (Some(open), _) if open == (seat, what) => return Ok(None),
            (Some(open), None) if open == (!seat, what) => return Ok(Some(self.next_game())),
            (Some(open), Some(_)) if open == (!seat, what) => {
                return self.ask(seat, Request::Answer(true), self.lag(), now).map(|()| None);
            }
            _ if !self.may_offer(seat, what) => {
                return Err(Code::NotAllowed.because("that cannot be offered now"));
            }
            (_, Some(proposal)) => self.ask(seat, Request::Offer(proposal), self.lag(), now)?,
            (_, None) => self.rematch_offer = Some(seat),
        }
        self.presence[seat as usize].offered[what as usize] = Some(self.stored.turn);
        Ok(None)
    }

    pub fn decline(&mut self, seat: Seat, what: Offer, now: Instant) -> Result<(), Refused> {
        if self.open_offer() != Some((!seat, what)) {
            return Err(Refusal::NoOffer.into());
        }
        match self.rematch_offer.take() {
            Some(_) => Ok(()),
            None => self.ask(seat, Request::Answer(false), self.lag(), now),
        }
    }

    pub fn say(&mut self, seat: Seat, text: &str, now: Instant) -> Result<ChatLine, Refused> {
        let most = limits::CHAT_CHARACTERS;
        if !(1..=most).contains(&text.trim().chars().count()) {
            return Err(
                Code::Malformed.because(format_args!("a line of chat has 1 to {most} characters"))
            );
        }
        if !self.presence[seat as usize].chat.allows(now) {
            return Err(Code::TooFast.because("that is too much chat; wait a moment"));
        }
        let line = ChatLine { seat: seat as usize, text: plain(text, most) };
        self.chat.drain(..(self.chat.len() + 1).saturating_sub(limits::CHAT_LINES));
        self.chat.push(line.clone());
        Ok(line)
    }

    /// With the players' names, for a file.
    pub fn record(&self) -> Record {
        let name =
            |seat| Player::Person(self.sitter(seat).map(|it| it.name.clone()).unwrap_or_default());
        let started = UNIX_EPOCH.checked_add(Duration::from_secs(self.stored.created));
        Record {
            first: name(Seat::First),
            second: name(Seat::Second),
            started,
            ..self.referee.record().clone()
        }
    }

    /// The same players in the other seats, with this game's result in their score.
    fn next_game(&self) -> Stored {
        let state = self.referee.state();
        let winner = state.outcome().and_then(|it| Some(state.seat(it.winner()?)));
        let seats = [Seat::Second, Seat::First].map(|seat| {
            let (old, earned) =
                (self.sitter(seat)?, winner.map_or(1, |it| if it == seat { 2 } else { 0 }));
            Some(Sitter { half_points: old.half_points.saturating_add(earned), ..old.clone() })
        });
        Stored::new(self.stored.terms, self.stored.public, seats)
    }

    fn lag(&self) -> Duration {
        self.actor().map_or(Duration::ZERO, |seat| self.presence[seat as usize].lag_quota)
    }

    fn check(&self, seat: Seat, request: Request) -> Result<(), Refused> {
        if self.free_seat().is_some() {
            return Err(Code::NotStarted.because("the game has no second player yet"));
        }
        Ok(self.referee.check(seat, request)?)
    }

    /// Puts a request to the referee as if it had come `forgiven` earlier.
    fn ask(
        &mut self,
        seat: Seat,
        request: Request,
        forgiven: Duration,
        now: Instant,
    ) -> Result<(), Refused> {
        self.check(seat, request)?;
        let at = now.checked_sub(forgiven).unwrap_or(now);
        let ruling = self.referee.apply(seat, request, at)?;
        self.note(ruling, at, now);
        Ok(())
    }

    fn note(&mut self, ruling: Ruling, at: Instant, now: Instant) {
        if let Ruling::Played(_) | Ruling::TakenBack = ruling {
            // The next player's time begins now, whatever was forgiven.
            self.referee.pause(at);
            self.referee.resume(now);
            let steps = self.referee.record().game.past();
            self.stored.steps =
                steps.map(|it| (Word(it.action), millis(it.took.unwrap_or_default()))).collect();
            self.stored.turn = self.stored.turn.wrapping_add(1);
        }
    }
}

fn proposal(what: Offer) -> Option<Proposal> {
    match what {
        Offer::Draw => Some(Proposal::Draw),
        Offer::Takeback => Some(Proposal::Takeback),
        Offer::Rematch => None,
    }
}
