//! Asking each kind of controller for its move, and hearing the programs among them.

use std::time::{Duration, Instant};

use gomoku_library::LibraryError;
use gomoku_piskvork::OutsideEngineError;
use gomoku_referee::SeatRequest;
use gomoku_rules::{Action, Computer, Level, Seat};
use gomoku_store::Settings;
use rand::RngExt;

use super::{Activity, Controller, GameMode, LocalGame, Preparation, UnratedReason};
use crate::context::Context;
use crate::engine_process::EngineProcess;
use crate::job;
use crate::notice::Notice;
use crate::pending::Reply;
use crate::task::{EngineReply, SearchTask};

/// An answer that comes sooner feels like part of the person's own click.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

impl LocalGame {
    /// An outside engine's last messages. They give its score and its plan away, so a person who
    /// plays against it does not see them.
    pub fn talk(&self) -> &[String] {
        if self.mode() == GameMode::Watch { &self.talk } else { &[] }
    }

    pub(super) fn ask_controller(&mut self, seat: Seat, cx: &mut Context) {
        let limits = self.referee.limits(seat, cx.now.instant);
        if !self.is_at_desk(seat) {
            if self.reading_book.is_some() {
                return self.halt(Activity::ReadingBook, cx);
            }
            // An outside engine has its own book, unless it is to spar with this one.
            let follows = matches!(self.controllers[seat as usize], Controller::BuiltIn(_))
                || self.sparring.is_some();
            if follows && let Some(action) = self.consult_guide(cx) {
                self.unrate(UnratedReason::Book);
                return self.halt(Activity::Chosen(action), cx);
            }
        }
        self.activity = match &self.controllers[seat as usize] {
            Controller::User => Activity::Waiting,
            &Controller::BuiltIn(computer) => {
                let request = gomoku_engine::SearchRequest::for_move(
                    computer,
                    limits.unwrap_or_default(),
                    cx.rng.random(),
                );
                Activity::Thinking(cx.start(|ticket| {
                    SearchTask::FindMove(
                        job::FindMove { state: self.state().clone(), computer, request },
                        ticket,
                    )
                }))
            }
            Controller::Outside(name) => {
                let Some(engine) = cx.settings.engines.named(name).cloned() else {
                    return self
                        .halt(Activity::EngineFailed(OutsideEngineError::NotRegistered), cx);
                };
                let process = EngineProcess::ensure(&mut self.processes[seat as usize], engine);
                Activity::AskingEngine(process.ask(self.referee.record().game.clone(), limits, cx))
            }
        };
    }

    /// A book that has been deleted is no longer followed.
    pub(super) fn hear_book(&mut self, reply: Reply, cx: &mut Context) {
        match reply.complete(&mut self.reading_book) {
            None => return,
            Some(Ok(Ok(gomoku_library::StoredBook { book, .. }))) => {
                self.guide = Some(Preparation::Book(book))
            }
            Some(Ok(Err(LibraryError::Gone)) | Err(_)) => {}
            Some(Ok(Err(failure))) => cx.notices.show(Notice::BookNotOpened(failure)),
        }
        if matches!(self.activity, Activity::ReadingBook) {
            self.begin_turn(cx);
        }
    }

    /// Has the top level think on a person's time, where that is wanted, and not otherwise.
    pub(super) fn ponder(&mut self, cx: &mut Context) {
        let is_wanted = cx.settings.ponders
            && self.is_shown
            && self.state().duty().is_none()
            && !matches!(self.activity, Activity::Paused);
        let person = self.state().acting_seat().filter(|&seat| is_wanted && self.is_at_desk(seat));
        self.pondering = match person.map(|seat| &self.controllers[!seat as usize]) {
            Some(&Controller::BuiltIn(computer)) if computer.level == Level::MAX => {
                let state = self.state().clone();
                self.pondering.take().filter(|it| it.0 == state).or_else(|| {
                    Some((
                        state.clone(),
                        cx.start(|ticket| {
                            SearchTask::Ponder(job::Ponder { state, computer }, ticket)
                        }),
                    ))
                })
            }
            _ => None,
        };
    }

    /// Puts the open offer to the other seat.
    pub(super) fn weigh_offer(&self, cx: &mut Context) -> Activity {
        match self.referee.offer().map(|offer| &self.controllers[!offer.by as usize]) {
            None => Activity::Waiting,
            Some(Controller::User) => Activity::DrawOffered,
            Some(Controller::BuiltIn(_) | Controller::Outside(_)) => {
                Activity::WeighingDraw(cx.start(|ticket| {
                    SearchTask::WeighDraw(job::WeighDraw { state: self.state().clone() }, ticket)
                }))
            }
        }
    }

    pub(super) fn hear_program(&mut self, reply: Reply, cx: &mut Context) -> Option<()> {
        match &self.activity {
            Activity::Thinking(pending) => match pending.accept(reply)? {
                Ok(action) => self.choose(action, cx),
                Err(_) => self.halt(Activity::SearchFailed, cx),
            },
            Activity::AskingEngine(pending) => match pending.accept(reply)? {
                Ok(EngineReply::Thinking(talk)) if talk.messages.is_empty() => {}
                Ok(EngineReply::Thinking(talk)) => self.talk = talk.messages,
                Ok(EngineReply::Acted(action)) => self.choose(action, cx),
                Ok(EngineReply::Failed(failure)) => self.halt(Activity::EngineFailed(failure), cx),
                Err(_) => self.halt(Activity::SearchFailed, cx),
            },
            Activity::WeighingDraw(pending) => {
                self.answer(pending.accept(reply)?.unwrap_or(false), cx)
            }
            _ => {}
        }
        Some(())
    }

    fn choose(&mut self, action: Action, cx: &mut Context) {
        // The clock stops here, so that the pause before the move costs no time.
        self.halt(Activity::Chosen(action), cx);
        self.play_chosen(cx);
    }

    pub(super) fn reply_due(&self, cx: &Context) -> Option<Instant> {
        let pause = if self.mode() == GameMode::Watch {
            cx.settings.speed.time_between_moves()
        } else {
            REPLY_PAUSE
        };
        matches!(self.activity, Activity::Chosen(_)).then(|| self.turn_began + pause)
    }

    pub(super) fn play_chosen(&mut self, cx: &mut Context) {
        if let (&Activity::Chosen(action), Some(seat)) =
            (&self.activity, self.state().acting_seat())
            && self.reply_due(cx).is_some_and(|due| due <= cx.now.instant)
            && self.request(seat, SeatRequest::Act(action), cx).is_err()
        {
            self.halt(Activity::SearchFailed, cx);
        }
    }

    pub(super) fn take_over(&mut self, cx: &mut Context) {
        if let (Activity::EngineFailed(_), Some(seat)) =
            (&self.activity, self.state().acting_seat())
        {
            self.hand_to(seat, cx.settings.computer());
            self.unrate(UnratedReason::NewOpponent);
            self.talk.clear();
            self.begin_turn(cx);
        }
    }

    /// A game keeps its own computer, but for what the user changes while it is on the board: that
    /// takes over at once, even in the middle of a search.
    pub(super) fn retune(&mut self, before: &Settings, cx: &mut Context) {
        let (now, old) = (cx.settings.computer(), self.controllers.clone());
        for seat in Seat::BOTH {
            if let (Controller::BuiltIn(own), Some(_)) = (&old[seat as usize], self.state().actor())
            {
                let level = if now.level == before.level { own.level } else { now.level };
                let style = if now.style == before.style { own.style } else { now.style };
                self.hand_to(seat, Computer { level, style });
            }
        }
        if self.controllers == old {
            return;
        }
        if self.referee.steps() > 1 {
            self.unrate(UnratedReason::NewOpponent);
        }
        self.save(cx);
        if matches!(
            self.activity,
            Activity::Thinking(_) | Activity::AskingEngine(_) | Activity::Chosen(_)
        ) {
            self.begin_turn(cx);
        }
    }

    fn hand_to(&mut self, seat: Seat, computer: Computer) {
        let controller = Controller::BuiltIn(computer);
        self.referee.edit_heading(|record| *record.player_in_mut(seat) = controller.player());
        (self.controllers[seat as usize], self.processes[seat as usize]) = (controller, None);
    }
}
