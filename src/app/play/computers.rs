//! The turns of the built-in engine and of outside ones.

use std::time::{Duration, Instant};

use super::{Activity, Help, Mode, Play};
use crate::app::Context;
use crate::app::context::beat;
use crate::app::guest::{Guest, Mishap, News, Report};
use crate::app::search::{JobId, Pending, Reply};
use crate::engine::Limits;
use crate::game::{Action, Computer, Player, Seat};
use crate::store::Settings;

/// An answer that comes sooner feels like part of the person's own click.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

impl Play {
    /// An outside engine's last messages. They give its score and its plan away, so a person who
    /// plays against it does not see them.
    pub fn talk(&self) -> &[String] {
        if self.mode() == Mode::Watch { &self.talk } else { &[] }
    }

    /// Asks whatever program has `seat`.
    pub(super) fn think(&mut self, seat: Seat, cx: &mut Context) -> Activity {
        let limits = self.limits(seat, cx.now.instant);
        match self.record.seated(seat) {
            Player::Person(_) => Activity::Waiting,
            &Player::Computer(computer) => Activity::Thinking(Pending::start(
                self.state(),
                computer,
                limits.unwrap_or_default(),
                cx,
            )),
            Player::Engine(name) => {
                let Some(engine) = cx.settings.engines.named(name).cloned() else {
                    self.stopwatch.stop(cx.now.instant);
                    return Activity::GuestFailed(Mishap::Unknown);
                };
                let limits = limits.unwrap_or(Limits::move_time(cx.settings.engines.move_time));
                let guest = Guest::seat(&mut self.guests[seat as usize], engine, cx);
                Activity::Thinking(guest.ask(self.record.game.clone(), limits, cx))
            }
        }
    }

    /// Whether this is the search in progress. Any other was for a position that has since changed.
    fn awaits(&self, id: JobId) -> bool {
        matches!(&self.activity, Activity::Thinking(search) if search.id() == id)
    }

    pub(super) fn hear(&mut self, reply: Reply, cx: &mut Context) {
        match reply.action {
            _ if !self.awaits(reply.id) => {}
            Some(action) => self.choose(action, cx),
            None => self.halt(Activity::EngineFailed, cx),
        }
    }

    pub(in crate::app) fn hear_guest(&mut self, report: Report, cx: &mut Context) {
        self.watch_flag(cx);
        match report.news {
            _ if !self.awaits(report.id) => {}
            News::Talk(lines) if lines.is_empty() => {}
            News::Talk(lines) => self.talk = lines,
            News::Acted(action) => self.choose(action, cx),
            News::Failed(mishap) => self.halt(Activity::GuestFailed(mishap), cx),
        }
    }

    /// The clock stops here, so that the pause before the move costs the program no time.
    fn choose(&mut self, action: Action, cx: &mut Context) {
        self.halt(Activity::Chosen(self.timed(action, cx)), cx);
        self.play_chosen(cx);
    }

    pub(super) fn reply_due(&self, settings: &Settings) -> Option<Instant> {
        let pause = if self.mode() == Mode::Watch { beat(settings.pace) } else { REPLY_PAUSE };
        matches!(self.activity, Activity::Chosen(_)).then(|| self.turn_began + pause)
    }

    pub(super) fn play_chosen(&mut self, cx: &mut Context) {
        if let Activity::Chosen(step) = &self.activity
            && self.reply_due(&cx.settings).is_some_and(|due| due <= cx.now.instant)
        {
            self.commit(*step, cx);
        }
    }

    pub(super) fn take_over(&mut self, cx: &mut Context) {
        if let (Activity::GuestFailed(_), Some(seat)) = (&self.activity, self.state().acting_seat())
        {
            *self.record.seated_mut(seat) = Player::Computer(cx.settings.computer);
            self.guests[seat as usize] = None;
            self.unrate(Help::NewOpponent);
            self.talk.clear();
            self.begin_turn(cx);
        }
    }

    /// A game keeps its own computer, but for what the user changes while it is on the board: that
    /// takes over at once, even in the middle of a search. `before` is the setting until now.
    pub(in crate::app) fn follow_settings(&mut self, before: Computer, cx: &mut Context) {
        self.note_threats(cx);
        if self.state().to_move().is_none() {
            return;
        }
        let (now, mut changed) = (cx.settings.computer, false);
        for player in [&mut self.record.first, &mut self.record.second] {
            if let Player::Computer(own) = player {
                let level = if now.level == before.level { own.level } else { now.level };
                let style = if now.style == before.style { own.style } else { now.style };
                changed |= std::mem::replace(own, Computer { level, style }) != *own;
            }
        }
        if !changed {
            return;
        }
        if self.played() > 1 {
            self.unrate(Help::NewOpponent);
        }
        self.save(cx);
        if matches!(self.activity, Activity::Thinking(_) | Activity::Chosen(_)) {
            self.begin_turn(cx);
        }
    }
}
