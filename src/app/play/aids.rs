//! The coach's part in a game: hints, warnings, and the rating that they forgo.

use super::{Activity, Mode, Play};
use crate::app::Context;
use crate::app::context::moment;
use crate::app::tutor::{Finding, Question, Response, Ticket};
use crate::game::{Colour, Player, State};
use crate::store::{Moment, Progress, Rated, Settings};

/// How much of a hint is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintStep {
    Idea,
    Area,
    Move,
}

/// What makes a game unrated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    Hint,
    Undo,
    /// Threats on the board, or warnings of a losing move.
    Aids,
    NewOpponent,
}

/// Whether a person's game against a program counts towards their rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    Rated,
    /// With the reason, where that is known.
    Unrated(Option<Help>),
}

impl Play {
    pub fn stakes(&self, settings: &Settings) -> Option<Stakes> {
        let is_aided =
            (settings.aids.threats || settings.aids.warnings) && self.state().outcome().is_none();
        (self.mode() == Mode::Computer).then(|| match self.rating_key() {
            Some(_) if is_aided => Stakes::Unrated(Some(Help::Aids)),
            Some(_) => Stakes::Rated,
            None => Stakes::Unrated(self.help),
        })
    }

    pub(super) fn unrate(&mut self, help: Help) {
        if !std::mem::replace(&mut self.record.aided, true) {
            self.help = Some(help);
        }
    }

    /// A look at the threats is help, even if they are switched off again before the move.
    pub(super) fn note_threats(&mut self, cx: &mut Context) {
        let are_shown = cx.settings.aids.threats && self.state().to_move().is_some();
        if are_shown && self.played() > 1 && !self.record.aided {
            self.unrate(Help::Aids);
            self.save(cx);
        }
    }

    pub(super) fn hint(&mut self, cx: &mut Context) {
        if !self.is_open_to_person() {
            return;
        }
        match &mut self.activity {
            Activity::Waiting => {
                let question = Question::Hint(self.state().clone());
                self.activity = Activity::SeekingHint(Ticket::ask(question, cx));
                self.unrate(Help::Hint);
                self.save(cx);
            }
            Activity::Hinting(_, step @ HintStep::Idea) => *step = HintStep::Area,
            Activity::Hinting(_, step) => *step = HintStep::Move,
            _ => {}
        }
    }

    /// Has the coach look at the move just played, if that is wanted, and says whether it was.
    pub(super) fn check(&mut self, before: State, cx: &mut Context) -> bool {
        let is_wanted = cx.settings.aids.warnings
            && before.duty().is_none()
            && self.state().to_move().is_some();
        let Some(point) = self.state().last_stone().filter(|_| is_wanted) else { return false };
        self.activity = Activity::Checking(Ticket::ask(Question::Danger(before, point), cx));
        true
    }

    pub(in crate::app) fn hear_coach(&mut self, response: &Response, cx: &mut Context) {
        let (Activity::SeekingHint(ticket)
        | Activity::Checking(ticket)
        | Activity::WeighingDraw(ticket)) = &self.activity
        else {
            return;
        };
        match ticket.redeem(response) {
            Some(Finding::Hint(hint)) => {
                let step =
                    if cx.settings.aids.hint_steps { HintStep::Idea } else { HintStep::Move };
                self.activity = Activity::Hinting(hint, step);
            }
            Some(Finding::Danger(Some(reason))) => self.activity = Activity::Warning(reason),
            Some(Finding::TakesDraw(agrees)) => self.answer_draw(agrees, cx),
            Some(Finding::Failed) => self.halt(Activity::EngineFailed, cx),
            Some(_) => self.begin_turn(cx),
            None => {}
        }
    }

    /// What [`Progress::rated`] knows this game by, if it is one that counts.
    pub fn rating_key(&self) -> Option<Moment> {
        let has_level = |player: &Player| matches!(player, Player::Computer(_));
        let counts = self.mode() == Mode::Computer
            && (has_level(&self.record.first) || has_level(&self.record.second))
            && !self.record.aided;
        self.record.started.filter(|_| counts).map(moment)
    }

    /// Counts the game that has just ended.
    pub(super) fn rate(&self, cx: &mut Context) {
        let winner = self.state().outcome().and_then(|outcome| outcome.winner());
        let result = |colour| {
            let Player::Computer(computer) = self.record.player(colour) else { return None };
            let half_points = winner.map_or(1, |winner| if winner == colour { 0 } else { 2 });
            Some(Rated { ended: moment(cx.now.wall), level: computer.level, half_points })
        };
        if let Some(game) = self.rating_key().zip(Colour::BOTH.into_iter().find_map(result)) {
            cx.achieve(Progress { rated: [game].into(), ..Progress::default() });
        }
    }
}
