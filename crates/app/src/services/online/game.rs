//! A game at a host, as this app follows it. The host's word is played through our own rules.

use std::time::{Duration, Instant, UNIX_EPOCH};

use gomoku_protocol::limits::{CHAT_CHARACTERS, CHAT_LINES, NAME_CHARACTERS};
use gomoku_protocol::link::is_game_id;
use gomoku_protocol::{
    ChatLine, ClientMessage, EndReason, GameSnapshot, Offer, Presence, sanitise,
};
use gomoku_record::Record;
use gomoku_referee::{Match, RefereeError, SeatRequest};
use gomoku_rules::{Action, Duty, Player, Point, Seat};

use crate::context::until_next_second;
use crate::effect::Sound;
use crate::fifth_moves::FifthMoves;

pub struct RemoteGame {
    pub snapshot: GameSnapshot,
    /// Only the host lets a flag fall, so this one is never ticked.
    pub referee: Match,
    pub chat: Vec<ChatLine>,
    /// Fifth moves that are on the board here, until the host has taken the set.
    pub fifth_moves: FifthMoves,
    /// When the view came, and when its turn did.
    heard: Instant,
    turn_began: Instant,
    /// Whether this player's clock was short of time when it was last looked at.
    was_low: bool,
}

impl RemoteGame {
    /// `None` if the view is no legal game.
    pub(super) fn new(snapshot: GameSnapshot, now: Instant) -> Option<Self> {
        let has_sound_ids = snapshot.rematch.iter().chain([&snapshot.id]).all(|it| is_game_id(it));
        if !has_sound_ids {
            return None;
        }
        let game = snapshot.replay()?;
        let [first, second] = snapshot.players.each_ref().map(|player| {
            let name = player.as_ref().map(|it| sanitise(&it.name, NAME_CHARACTERS));
            Player::Person(name.unwrap_or_default())
        });
        let mut record = Record {
            clock: snapshot.terms.clock,
            spent: Duration::from_millis(snapshot.spent.into()),
            started: u32::try_from(snapshot.created)
                .ok()
                .map(|it| UNIX_EPOCH + Duration::from_secs(it.into())),
            ..Record::new(first, second, game)
        };
        record.details.site = gomoku_record::ONLINE_SITE.into();
        if snapshot.ending == Some(EndReason::Abandoned) {
            record.mark_as_forfeited();
        }
        let mut referee = Match::new(record, now);
        if !snapshot.running {
            referee.pause(now);
        }
        Some(Self {
            snapshot,
            referee,
            chat: Vec::new(),
            fifth_moves: FifthMoves::default(),
            heard: now,
            turn_began: now,
            was_low: false,
        })
    }

    /// Takes the place of an older view of the same game.
    pub(super) fn after(mut self, old: Self) -> Self {
        if !self.has_moved_on_from(&old) {
            self.turn_began = old.turn_began;
            self.fifth_moves = old.fifth_moves;
        }
        Self { chat: old.chat, was_low: old.was_low, ..self }
    }

    pub(super) fn has_moved_on_from(&self, old: &Self) -> bool {
        self.snapshot.turn != old.snapshot.turn || self.snapshot.actor != old.snapshot.actor
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.snapshot.seat
    }

    pub fn is_aborted(&self) -> bool {
        self.snapshot.ending == Some(EndReason::Aborted)
    }

    pub fn is_over(&self) -> bool {
        self.is_aborted() || self.referee.state().outcome().is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.snapshot.actor.is_none() && !self.is_over()
    }

    pub fn is_under_way(&self) -> bool {
        !self.is_waiting() && !self.is_over()
    }

    /// Whether the user has a seat in a game under way.
    pub fn is_playing(&self) -> bool {
        self.seat().is_some() && self.is_under_way()
    }

    pub fn is_our_turn(&self) -> bool {
        self.is_playing() && self.seat() == self.referee.state().acting_seat()
    }

    pub fn may(&self, action: Action) -> Result<(), RefereeError> {
        let seat = self.seat().filter(|_| self.is_playing());
        self.referee.check(seat.ok_or(RefereeError::NotYourTurn)?, SeatRequest::Act(action))
    }

    /// What the other player has offered the user.
    pub fn their_offer(&self) -> Option<Offer> {
        self.offer_by(!self.seat()?)
    }

    pub fn own_offer(&self) -> Option<Offer> {
        self.offer_by(self.seat()?)
    }

    /// The stones and fifth moves that the takeback which is asked for would remove.
    pub fn undone_points(&self) -> Vec<Point> {
        let kept = self.snapshot.steps.len().saturating_sub(self.snapshot.undoes);
        let point = |action: &Action| match *action {
            Action::Place(point) | Action::Offer(point) => Some(point),
            _ => None,
        };
        self.snapshot.steps[kept..].iter().filter_map(point).collect()
    }

    pub fn opponent_name(&self) -> String {
        let opponent = self.seat().map(|seat| self.referee.record().player_in(!seat));
        opponent.map(Player::to_string).unwrap_or_default()
    }

    pub fn opponent_presence(&self) -> Option<Presence> {
        Some(self.snapshot.players[!self.seat()? as usize].as_ref()?.presence)
    }

    /// How long it is until the game can be claimed, while that wait runs.
    pub fn claim_in(&self, now: Instant) -> Option<Duration> {
        let seat = self.seat().filter(|_| self.is_playing())?;
        let wait = self.snapshot.players[!seat as usize].as_ref()?.claim_in?;
        Some(
            Duration::from_millis(wait.into())
                .saturating_sub(now.saturating_duration_since(self.heard)),
        )
    }

    /// When a clock or the wait for a claim next shows another second.
    pub(super) fn next_second(&self, now: Instant) -> Option<Instant> {
        let clock = self.referee.running_clock(now).map(|clock| clock.left);
        let times = clock.into_iter().chain(self.claim_in(now));
        times.filter(|time| !time.is_zero()).map(|time| now + until_next_second(time)).min()
    }

    /// Says whether the user's clock has just become short of time.
    pub(super) fn watch_clock(&mut self, now: Instant) -> bool {
        let left = self.seat().and_then(|seat| self.referee.time_left(seat, now));
        let low = self.referee.record().clock.map(|clock| clock.low_time());
        let is_low = self.is_playing() && left.is_some() && left <= low;
        let was_low = std::mem::replace(&mut self.was_low, is_low);
        is_low && !was_low
    }

    pub(super) fn step(&self, action: Action, now: Instant) -> Result<ClientMessage, RefereeError> {
        self.may(action)?;
        Ok(ClientMessage::Move {
            game: self.snapshot.id.clone(),
            ply: self.snapshot.steps.iter().filter(|step| step.is_move()).count(),
            action,
            turn: Some(self.snapshot.turn),
            took: self.took(now),
        })
    }

    /// `None` until the set is complete.
    pub(super) fn fifth_moves(&self, now: Instant) -> Option<ClientMessage> {
        let state = self.referee.state();
        let is_due = self.is_our_turn() && matches!(state.duty(), Some(Duty::Offer(_)));
        (is_due && self.fifth_moves.is_complete(state)).then(|| ClientMessage::FifthMoves {
            game: self.snapshot.id.clone(),
            offers: self.fifth_moves.points().iter().copied().map(Action::Place).collect(),
            turn: self.snapshot.turn,
            took: self.took(now),
        })
    }

    pub(super) fn hear_chat(&mut self, lines: Vec<ChatLine>, is_whole: bool) {
        if is_whole {
            self.chat.clear();
        }
        let safe =
            |line: ChatLine| ChatLine { text: sanitise(&line.text, CHAT_CHARACTERS), ..line };
        self.chat.extend(lines.into_iter().map(safe));
        self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES));
    }

    /// What goes with the step that has just been taken.
    pub(super) fn sound(&self) -> Sound {
        let state = self.referee.state();
        match state.outcome().and_then(|outcome| outcome.winner()) {
            Some(winner) if self.seat() == Some(state.seat(winner)) => Sound::Victory,
            _ if self.is_over() => Sound::End,
            _ => Sound::Stone,
        }
    }

    fn offer_by(&self, seat: Seat) -> Option<Offer> {
        self.snapshot.offer.filter(|offer| offer.maker == seat).map(|offer| offer.what)
    }

    fn took(&self, now: Instant) -> Option<u32> {
        now.saturating_duration_since(self.turn_began).as_millis().try_into().ok()
    }
}
