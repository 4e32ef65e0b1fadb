//! A game at a host, as this app follows it. The host's word is played through our own rules.

use std::time::{Duration, Instant, SystemTime};

use crate::app::context::until_next_second;
use crate::app::offers::Offers;
use crate::game::{Action, Player, Seat};
use crate::online::limits::{CHAT_CHARACTERS, CHAT_LINES, NAME_CHARACTERS};
use crate::online::link::is_id;
use crate::online::protocol::{Ask, ChatLine, Offer, View, Word, plain};
use crate::record::Record;
use crate::referee::{Match, Refusal, Request};

pub struct RemoteGame {
    pub view: View,
    /// Only the host lets a flag fall, so this one is never ticked.
    pub referee: Match,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    pub chat: Vec<ChatLine>,
    /// When the view came, and when its turn did.
    heard: Instant,
    turn_began: Instant,
    /// A move that the host has not answered. It is sent again after a cut.
    pub(super) unanswered: Option<Ask>,
    /// The host takes offers one at a time, so a confirmed set waits here for its answers.
    pub offers: Offers,
    pub(super) are_offers_confirmed: bool,
}

impl RemoteGame {
    /// `None` if the view is no legal game.
    pub(super) fn new(view: View, now: Instant, wall: SystemTime) -> Option<Self> {
        let seats = [view.seat, view.actor, view.offer.map(|offer| offer.0)];
        let is_sound = seats.iter().flatten().all(|&seat| seat < 2)
            && view.rematch.iter().chain([&view.id]).all(|it| is_id(it));
        let steps = view.steps.iter().copied().zip(view.times.iter().copied());
        let game = (is_sound && view.times.len() >= view.steps.len())
            .then(|| view.terms.replay(steps))??;
        let [first, second] = view.players.each_ref().map(|player| {
            Player::Person(
                player.as_ref().map(|it| plain(&it.name, NAME_CHARACTERS)).unwrap_or_default(),
            )
        });
        let (clock, spent) = (view.terms.time_control(), Duration::from_millis(view.spent.into()));
        let mut referee = Match::new(
            Record { clock, spent, started: Some(wall), ..Record::new(first, second, game) },
            now,
        );
        if !view.running {
            referee.pause(now);
        }
        let (seat, chat) = (view.seat.map(|seat| Seat::BOTH[seat]), Vec::new());
        let (heard, turn_began) = (now, now);
        let (unanswered, offers, are_offers_confirmed) = Default::default();
        Some(Self {
            view,
            referee,
            seat,
            chat,
            heard,
            turn_began,
            unanswered,
            offers,
            are_offers_confirmed,
        })
    }

    /// Takes the place of an older view of the same game.
    pub(super) fn after(mut self, old: Self) -> Self {
        if (self.view.turn, self.view.actor) == (old.view.turn, old.view.actor) {
            (self.turn_began, self.unanswered) = (old.turn_began, old.unanswered);
        }
        // After a takeback, the same stones may ask for another number of offers.
        let (was, is) = (old.referee.state(), self.referee.state());
        if (was.board(), was.procedure().offers_wanted())
            == (is.board(), is.procedure().offers_wanted())
        {
            self.offers = old.offers;
            self.offers.catch_up(is);
            self.are_offers_confirmed = old.are_offers_confirmed && !self.offers.0.is_empty();
        }
        self.referee.edit_heading(|record| record.started = old.referee.record().started);
        Self { chat: old.chat, ..self }
    }

    pub fn is_over(&self) -> bool {
        self.referee.state().outcome().is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.view.actor.is_none() && !self.is_over()
    }

    /// Whether this desk has a seat in a game under way.
    pub fn is_playing(&self) -> bool {
        self.seat.is_some() && !self.is_waiting() && !self.is_over()
    }

    pub fn is_our_turn(&self) -> bool {
        self.is_playing()
            && self.seat == self.referee.state().acting_seat()
            && self.unanswered.is_none()
    }

    pub fn may(&self, action: Action) -> Result<(), Refusal> {
        let seat = self.seat.filter(|_| self.is_our_turn() || self.is_over());
        self.referee.check(seat.ok_or(Refusal::NotYourTurn)?, Request::Act(action))
    }

    /// What the other player has offered this one.
    pub fn offered(&self) -> Option<Offer> {
        self.view.offer.filter(|&(by, _)| self.view.seat == Some(1 - by)).map(|(_, what)| what)
    }

    /// Only while the other player is away: how long until the game can be claimed.
    pub fn claim_in(&self, now: Instant) -> Option<Duration> {
        let other =
            self.view.players[!self.seat.filter(|_| self.is_playing())? as usize].as_ref()?;
        Some(
            Duration::from_millis(other.claim_in?.into())
                .saturating_sub(now.saturating_duration_since(self.heard)),
        )
    }

    /// When a clock or the wait for a claim next shows another second.
    pub(super) fn next_second(&self, now: Instant) -> Option<Instant> {
        let times =
            self.referee.running_clock(now).map(|it| it.1).into_iter().chain(self.claim_in(now));
        times.filter(|time| !time.is_zero()).map(|time| now + until_next_second(time)).min()
    }

    pub(super) fn play(&mut self, action: Action, now: Instant) -> Result<Ask, Refusal> {
        self.may(action)?;
        let ply = self.view.steps.iter().filter(|step| step.0.is_move()).count();
        let took = now.saturating_duration_since(self.turn_began).as_millis().try_into().ok();
        let ask = Ask::Move {
            game: self.view.id.clone(),
            ply,
            point: Word(action),
            turn: Some(self.view.turn),
            took,
        };
        Ok(self.unanswered.insert(ask).clone())
    }

    /// The next of a confirmed set, once the host has taken the one before.
    pub(super) fn next_offer(&mut self, now: Instant) -> Option<Ask> {
        let point = *self.offers.0.first().filter(|_| self.are_offers_confirmed)?;
        self.play(Action::Offer(point), now).ok()
    }

    pub(super) fn hear_chat(&mut self, lines: Vec<ChatLine>, is_whole: bool) {
        if is_whole {
            self.chat.clear();
        }
        let sound = lines.into_iter().filter(|line| line.seat < 2);
        self.chat.extend(
            sound.map(|line| ChatLine { text: plain(&line.text, CHAT_CHARACTERS), ..line }),
        );
        self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES));
    }
}
