//! A game at a host, as this app follows it.
//!
//! The host sends a *snapshot* of the whole game whenever anything in it changes. The app does not
//! take that on trust, but plays its steps through its own rules. A *step* is any action, such as a
//! stone or a swap. In a snapshot, `turn` is a counter that grows with each change of position, and
//! `actor` is the seat that must act.

use std::time::{Duration, Instant, UNIX_EPOCH};

use gomoku_protocol::limits::{CHAT_CHARACTERS, CHAT_LINES, NAME_CHARACTERS};
use gomoku_protocol::link::is_game_id;
use gomoku_protocol::{ChatLine, EndReason, GameSnapshot, Offer, SeatedPlayer, sanitise};
use gomoku_record::{ONLINE_SITE, Record};
use gomoku_referee::Match;
use gomoku_rules::{Action, Player, Point, Seat};

use crate::context::{Context, until_next_second};
use crate::effect::Sound;
use crate::game_sounds::{self, LowTimeAlarm};
use crate::player_request::GiveUp;

/// The latest snapshot of a game, and what the app has worked out from it.
pub struct RemoteGame {
    pub snapshot: GameSnapshot,
    /// The game and its clocks. Only the host may end the game on time, so this copy is never
    /// ticked.
    pub referee: Match,
    pub chat: Vec<ChatLine>,
    /// When the snapshot came. The times that it gives count from then.
    received_at: Instant,
    /// When the first snapshot of the present turn came.
    turn_began: Instant,
    low_time_alarm: LowTimeAlarm,
}

impl RemoteGame {
    /// Returns `None` if the snapshot is not that of a legal game.
    pub(super) fn new(snapshot: GameSnapshot, now: Instant) -> Option<Self> {
        let has_valid_ids =
            is_game_id(&snapshot.id) && snapshot.rematch.as_deref().is_none_or(is_game_id);
        if !has_valid_ids {
            return None;
        }
        let mut referee = Match::new(record_of(&snapshot)?, now);
        let is_clock_running = snapshot.running;
        if !is_clock_running {
            referee.pause(now);
        }
        Some(Self {
            snapshot,
            referee,
            chat: Vec::new(),
            received_at: now,
            turn_began: now,
            low_time_alarm: LowTimeAlarm::default(),
        })
    }

    /// Takes over, from an older snapshot of the same game, what no snapshot holds.
    pub(super) fn inherit_from(&mut self, old: Self) {
        if !self.has_moved_on_from(&old) {
            self.turn_began = old.turn_began;
            self.low_time_alarm = old.low_time_alarm;
        }
        self.chat = old.chat;
    }

    /// Whether the position, or the seat that must act, has changed since the `old` snapshot.
    pub(super) fn has_moved_on_from(&self, old: &Self) -> bool {
        self.snapshot.turn != old.snapshot.turn || self.snapshot.actor != old.snapshot.actor
    }

    pub(super) fn has_same_names_as(&self, old: &Self) -> bool {
        let has_same_name =
            |seat| self.referee.record().player_in(seat) == old.referee.record().player_in(seat);
        Seat::BOTH.into_iter().all(has_same_name)
    }

    pub fn id(&self) -> &str {
        &self.snapshot.id
    }

    /// The user's seat. A spectator has none.
    pub fn seat(&self) -> Option<Seat> {
        self.snapshot.seat
    }

    pub fn player(&self, seat: Seat) -> Option<&SeatedPlayer> {
        self.snapshot.players[seat as usize].as_ref()
    }

    pub fn opponent(&self) -> Option<&SeatedPlayer> {
        self.player(!self.seat()?)
    }

    /// The opponent's name, made safe to show. It may be empty.
    pub fn opponent_name(&self) -> String {
        self.opponent().map(safe_name).unwrap_or_default()
    }

    /// Whether the game was called off, with no result.
    pub fn is_aborted(&self) -> bool {
        self.snapshot.ending == Some(EndReason::Aborted)
    }

    pub fn is_over(&self) -> bool {
        self.is_aborted() || self.referee.state().outcome().is_some()
    }

    /// Whether the game still has a free seat. Until both are taken, it has no actor.
    pub fn has_free_seat(&self) -> bool {
        self.snapshot.actor.is_none() && !self.is_over()
    }

    /// Whether both seats are taken, and the game has not ended.
    pub fn is_under_way(&self) -> bool {
        !self.has_free_seat() && !self.is_over()
    }

    pub fn is_user_playing(&self) -> bool {
        self.seat().is_some() && self.is_under_way()
    }

    /// Whether the host waits for the user's step, which may be on its way already.
    pub fn is_users_turn(&self) -> bool {
        self.is_user_playing() && self.seat() == self.referee.state().acting_seat()
    }

    pub(crate) fn way_to_give_up(&self) -> Option<GiveUp> {
        // A game has `begun` once both players have taken a step.
        let way = if self.snapshot.begun { GiveUp::Resign } else { GiveUp::Abort };
        self.is_user_playing().then_some(way)
    }

    /// The draw, takeback or rematch that the opponent offers.
    pub fn opponents_offer(&self) -> Option<Offer> {
        self.offer_by(!self.seat()?)
    }

    pub fn users_offer(&self) -> Option<Offer> {
        self.offer_by(self.seat()?)
    }

    fn offer_by(&self, seat: Seat) -> Option<Offer> {
        self.snapshot.offer.filter(|offer| offer.maker == seat).map(|offer| offer.what)
    }

    /// The stones and fifth moves that the takeback which is asked for would remove.
    pub fn points_to_take_back(&self) -> Vec<Point> {
        let steps = &self.snapshot.steps;
        let undone_count = self.snapshot.undoes;
        let kept_count = steps.len().saturating_sub(undone_count);
        let point_of = |action: &Action| match *action {
            Action::Place(point) | Action::Offer(point) => Some(point),
            _ => None,
        };
        steps[kept_count..].iter().filter_map(point_of).collect()
    }

    /// How long it is until the user can claim the win from an absent opponent, while that wait
    /// runs.
    pub(super) fn time_until_claim(&self, now: Instant) -> Option<Duration> {
        if !self.is_user_playing() {
            return None;
        }
        let wait = Duration::from_millis(self.opponent()?.claim_in?.into());
        Some(wait.saturating_sub(now.saturating_duration_since(self.received_at)))
    }

    /// Each seat's score in half points, if the game belongs to a series of rematches that has one.
    /// This game is included once it is over.
    pub fn series_score(&self) -> Option<[u32; 2]> {
        let earlier = |seat| self.player(seat).map_or(0, |player| player.half_points);
        let total = |seat| earlier(seat).saturating_add(self.referee.half_points(seat));
        let is_series = Seat::BOTH.into_iter().any(|seat| earlier(seat) > 0);
        is_series.then(|| Seat::BOTH.map(total))
    }

    /// How many milliseconds the user has had this turn on their screen. The host measures a longer
    /// time, and forgives some of the difference as lag.
    pub(super) fn thinking_time(&self, now: Instant) -> Option<u32> {
        now.saturating_duration_since(self.turn_began).as_millis().try_into().ok()
    }

    /// When a clock, or the wait for a claim, next shows another second.
    pub(super) fn next_clock_change(&self, now: Instant) -> Option<Instant> {
        let clock = self.referee.running_clock(now).map(|clock| clock.left);
        let countdowns = [clock, self.time_until_claim(now)].into_iter().flatten();
        let running = countdowns.filter(|left| !left.is_zero());
        running.map(|left| now + until_next_second(left)).min()
    }

    pub(super) fn warn_of_low_time(&mut self, cx: &mut Context) {
        let seat_short_of_time = self.low_time_alarm.check(&self.referee, cx.now.instant);
        if self.is_user_playing() && seat_short_of_time == self.seat() {
            cx.sound(Sound::LowTime);
        }
    }

    /// The sounds for the turn that has just begun.
    pub(super) fn sounds(&self) -> Vec<Sound> {
        if self.is_aborted() {
            return vec![Sound::End];
        }
        let is_user = |seat| self.seat() == Some(seat);
        let sounds = game_sounds::for_last_step(self.referee.state(), is_user);
        // The opponent is out of sight, so a swap, a pass or their arrival has to be heard too.
        if sounds.is_empty() { vec![Sound::Stone] } else { sounds }
    }

    /// Adds lines to the chat, and drops the oldest beyond the limit.
    pub(super) fn add_chat(&mut self, lines: Vec<ChatLine>) {
        for line in lines {
            self.chat.push(ChatLine { text: sanitise(&line.text, CHAT_CHARACTERS), ..line });
        }
        let surplus = self.chat.len().saturating_sub(CHAT_LINES);
        self.chat.drain(..surplus);
    }
}

/// The snapshot's game as a record. Returns `None` if one of its steps is illegal.
fn record_of(snapshot: &GameSnapshot) -> Option<Record> {
    let person = |seat: Seat| {
        let player = snapshot.players[seat as usize].as_ref();
        Player::Person(player.map(safe_name).unwrap_or_default())
    };
    let mut record = Record::new(person(Seat::First), person(Seat::Second), snapshot.replay()?);
    record.own_seat = snapshot.seat;
    record.clock = snapshot.terms.clock;
    record.spent = Duration::from_millis(snapshot.spent.into());
    record.details.site = ONLINE_SITE.into();
    // A larger number of seconds than this is no date that a file could hold.
    if let Ok(seconds) = u32::try_from(snapshot.created) {
        record.started = Some(UNIX_EPOCH + Duration::from_secs(seconds.into()));
    }
    if snapshot.ending == Some(EndReason::Abandoned) {
        // The win was claimed from a player who had gone away.
        record.mark_as_forfeited();
    }
    Some(record)
}

fn safe_name(player: &SeatedPlayer) -> String {
    sanitise(&player.name, NAME_CHARACTERS)
}
