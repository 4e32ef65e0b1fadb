//! Asks the programs in a local game for their steps, and handles their replies.
//!
//! A *program* is the built-in engine or an outside one. To *ponder* is to think on the opponent's
//! time.

use std::time::{Duration, Instant};

use gomoku_engine::SearchRequest;
use gomoku_piskvork::OutsideEngineError;
use gomoku_referee::SeatRequest;
use gomoku_rules::{Action, Computer, Level, Seat, State};
use gomoku_store::Settings;
use rand::RngExt;

use super::{Activity, Controller, LocalGame, UnratedReason};
use crate::context::Context;
use crate::engine_process::EngineProcess;
use crate::job;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::{EngineReply, SearchTask};

/// An answer that comes sooner than this feels like part of the user's own click.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

/// What the programs keep from one turn to the next.
#[derive(Default)]
pub(super) struct Programs {
    /// The process of the outside engine in each seat, once it has been asked.
    processes: [Option<EngineProcess>; 2],
    /// The last messages of the outside engine that thought last.
    messages: Vec<String>,
    pondering: Option<Pondering>,
}

struct Pondering {
    position: State,
    _search: Pending<()>,
}

impl Programs {
    pub fn end_processes(&mut self) {
        self.processes = [None, None];
    }

    pub fn stop_pondering(&mut self) {
        self.pondering = None;
    }
}

impl LocalGame {
    /// An outside engine's last messages. They give its score and its plan away, so a person who
    /// plays against it gets none.
    pub fn engine_messages(&self) -> &[String] {
        if self.is_watched() { &self.programs.messages } else { &[] }
    }

    /// Asks the seat's controller for its step, unless that is the user, who needs no asking.
    pub(super) fn ask_for_step(&mut self, seat: Seat, cx: &mut Context) {
        match self.controller(seat).clone() {
            Controller::User => {}
            _ if self.preparation.is_loading() => self.stop_clock_for(Activity::ReadingBook, cx),
            Controller::BuiltIn(computer) => {
                if !self.follow_preparation(cx) {
                    self.ask_built_in_engine(seat, computer, cx);
                }
            }
            Controller::Outside(name) => {
                // An outside engine has a book of its own, and follows ours only in a sparring
                // game, which plays out a position from another screen.
                let is_prepared = self.is_sparring() && self.follow_preparation(cx);
                if !is_prepared {
                    self.ask_outside_engine(seat, &name, cx);
                }
            }
        }
    }

    fn ask_built_in_engine(&mut self, seat: Seat, computer: Computer, cx: &mut Context) {
        let limits = self.referee.limits(seat, cx.now.instant).unwrap_or_default();
        let request = SearchRequest::for_move(computer, limits, cx.rng.random());
        let job = job::FindMove { state: self.state().clone(), computer, request };
        self.activity = Activity::Thinking(cx.start(|ticket| SearchTask::FindMove(job, ticket)));
    }

    fn ask_outside_engine(&mut self, seat: Seat, name: &str, cx: &mut Context) {
        let Some(engine) = cx.settings.engines.named(name).cloned() else {
            self.stop_clock_for(Activity::EngineFailed(OutsideEngineError::NotRegistered), cx);
            return;
        };
        let game = self.record().game.clone();
        let limits = self.referee.limits(seat, cx.now.instant);
        let process = EngineProcess::ensure(&mut self.programs.processes[seat as usize], engine);
        self.activity = Activity::AskingEngine(process.ask(game, limits, cx));
    }

    /// Puts the open offer of a draw to the other seat. The built-in engine answers on behalf of an
    /// outside one too.
    pub(super) fn ask_for_answer_to_offer(&mut self, cx: &mut Context) {
        let Some(offer) = self.referee.offer() else { return };
        self.activity = match self.controller(!offer.by) {
            Controller::User => Activity::DrawOffered,
            Controller::BuiltIn(_) | Controller::Outside(_) => {
                let job = job::WeighDraw { state: self.state().clone() };
                Activity::WeighingDraw(cx.start(|ticket| SearchTask::WeighDraw(job, ticket)))
            }
        };
    }

    pub(super) fn on_program_reply(&mut self, reply: Reply, cx: &mut Context) {
        match &self.activity {
            Activity::Thinking(search) => match search.accept(reply) {
                Some(Ok(action)) => self.choose_step(action, cx),
                Some(Err(Panicked)) => self.stop_clock_for(Activity::SearchFailed, cx),
                None => {}
            },
            Activity::AskingEngine(search) => match search.accept(reply) {
                Some(Ok(engine_reply)) => self.on_outside_engine_reply(engine_reply, cx),
                Some(Err(Panicked)) => self.stop_clock_for(Activity::SearchFailed, cx),
                None => {}
            },
            Activity::WeighingDraw(decision) => match decision.accept(reply) {
                Some(Ok(true)) => self.answer_offer(SeatRequest::Accept, cx),
                Some(Ok(false) | Err(Panicked)) => self.answer_offer(SeatRequest::Decline, cx),
                None => {}
            },
            _ => {}
        }
    }

    fn on_outside_engine_reply(&mut self, reply: EngineReply, cx: &mut Context) {
        match reply {
            EngineReply::Thinking(progress) => {
                if !progress.messages.is_empty() {
                    self.programs.messages = progress.messages;
                }
            }
            EngineReply::Acted(action) => self.choose_step(action, cx),
            EngineReply::Failed(error) => self.stop_clock_for(Activity::EngineFailed(error), cx),
        }
    }

    fn choose_step(&mut self, action: Action, cx: &mut Context) {
        // The clock stops here, so that the pause before the move costs the program no time.
        self.stop_clock_for(Activity::Chosen(action), cx);
        self.play_chosen_step_if_due(cx);
    }

    /// When the step that a program has chosen is to be played.
    pub(super) fn chosen_step_due(&self, settings: &Settings) -> Option<Instant> {
        let pause =
            if self.is_watched() { settings.speed.time_between_moves() } else { REPLY_PAUSE };
        matches!(self.activity, Activity::Chosen(_)).then_some(self.turn_began + pause)
    }

    pub(super) fn play_chosen_step_if_due(&mut self, cx: &mut Context) {
        let Activity::Chosen(action) = self.activity else { return };
        let Some(seat) = self.state().acting_seat() else { return };
        let is_due = self.chosen_step_due(&cx.settings).is_some_and(|due| due <= cx.now.instant);
        if !is_due {
            return;
        }
        if self.apply(seat, SeatRequest::Act(action), cx).is_err() {
            self.stop_clock_for(Activity::SearchFailed, cx);
        }
    }

    /// Starts or stops pondering, as the settings and the position call for.
    pub(super) fn update_pondering(&mut self, cx: &mut Context) {
        let Some(computer) = self.computer_to_ponder(&cx.settings) else {
            self.programs.stop_pondering();
            return;
        };
        let position = self.state().clone();
        if self.programs.pondering.as_ref().is_some_and(|old| old.position == position) {
            return;
        }
        self.programs.stop_pondering();
        let job = job::Ponder { state: position.clone(), computer };
        let search = cx.start(|ticket| SearchTask::Ponder(job, ticket));
        self.programs.pondering = Some(Pondering { position, _search: search });
    }

    /// Only the top level ponders, and only after the opening, while the user is to move.
    fn computer_to_ponder(&self, settings: &Settings) -> Option<Computer> {
        let is_in_opening = self.state().duty().is_some();
        let is_wanted =
            settings.ponders && self.is_shown && !is_in_opening && self.user_to_move().is_some();
        self.built_in_opponent().filter(|computer| is_wanted && computer.level == Level::MAX)
    }

    /// The built-in engine, if that is who the user plays against.
    pub(super) fn built_in_opponent(&self) -> Option<Computer> {
        match self.controllers {
            [Controller::User, Controller::BuiltIn(computer)]
            | [Controller::BuiltIn(computer), Controller::User] => Some(computer),
            _ => None,
        }
    }

    pub(super) fn replace_failed_engine(&mut self, cx: &mut Context) {
        if let Activity::EngineFailed(_) = self.activity
            && let Some(seat) = self.state().acting_seat()
        {
            self.seat_computer(seat, cx.settings.computer());
            self.unrate(UnratedReason::NewOpponent, cx);
            self.programs.messages.clear();
            self.begin_turn(cx);
        }
    }

    /// A game keeps its own level and style, unless the user changes one while the game is on the
    /// board. The change then applies at once, even in the middle of a search.
    pub(super) fn follow_computer_settings(&mut self, before: &Settings, cx: &mut Context) {
        if self.is_over() {
            return;
        }
        let mut has_changed = false;
        for seat in Seat::BOTH {
            let Controller::BuiltIn(old_computer) = *self.controller(seat) else { continue };
            let mut computer = old_computer;
            if cx.settings.level != before.level {
                computer.level = cx.settings.level;
            }
            if cx.settings.style != before.style {
                computer.style = cx.settings.style;
            }
            if computer == old_computer {
                continue;
            }
            if self.referee.steps() > 1 {
                self.unrate(UnratedReason::NewOpponent, cx);
            }
            self.seat_computer(seat, computer);
            has_changed = true;
        }
        if !has_changed {
            return;
        }
        self.save(cx);
        if self.activity.is_program_moving() {
            self.begin_turn(cx);
        }
    }

    fn seat_computer(&mut self, seat: Seat, computer: Computer) {
        let controller = Controller::BuiltIn(computer);
        self.referee.edit_heading(|record| *record.player_in_mut(seat) = controller.player());
        self.controllers[seat as usize] = controller;
        self.programs.processes[seat as usize] = None;
    }
}
