//! The coach's help in a local game: hints on request, and the *aids* that the settings switch on,
//! which are threats marked on the board and warnings of a losing move.

use gomoku_coach::{HintIdea, Reason};
use gomoku_rules::{OpeningRule, State};
use gomoku_store::Settings;

use super::{Activity, HintStep, LocalGame, UnratedReason};
use crate::context::Context;
use crate::job;
use crate::pending::{Panicked, Reply};
use crate::scene::Marks;
use crate::task::SearchTask;

/// A player who has chosen no higher level than this may be new to the game.
const HIGHEST_NEWCOMER_LEVEL: usize = 3;

impl LocalGame {
    pub fn can_hint(&self) -> bool {
        let is_in_opening = self.state().duty().is_some();
        self.user_to_move().is_some() && !is_in_opening
    }

    /// Whether to ask the user if they want the aids. That is asked until it is answered, in the
    /// kind of game that a newcomer plays.
    pub fn suggests_aids(&self, settings: &Settings) -> bool {
        let has_plain_terms =
            self.state().procedure().rule() == OpeningRule::Free && self.record().clock.is_none();
        let is_ordinary_game =
            self.built_in_opponent().is_some() && !self.is_sparring() && !self.is_coached;
        let may_be_newcomer =
            !settings.aids_offered && settings.level.get() <= HIGHEST_NEWCOMER_LEVEL;
        has_plain_terms && is_ordinary_game && may_be_newcomer && !self.is_over()
    }

    /// Whether the user plays with any aid.
    pub(super) fn has_aids(&self, settings: &Settings) -> bool {
        !self.is_watched() && (settings.show_threats || settings.warnings || self.is_coached)
    }

    fn shows_threats(&self, settings: &Settings) -> bool {
        let is_wanted = settings.show_threats || self.is_coached;
        is_wanted && self.is_shown && self.state().to_move().is_some()
    }

    /// Marks the warning, or else the hint and the threats.
    pub(crate) fn mark_aids(&self, marks: &mut Marks, settings: &Settings) {
        match &self.activity {
            Activity::Warning(reason) => {
                if let Reason::Allows(win) = reason {
                    marks.add_line(&win.line);
                }
                let is_revealed = true;
                marks.add_reason(reason, self.state(), is_revealed);
                return;
            }
            // No move helps in a lost position, so none is pointed out.
            Activity::Hinting(hint, _) if matches!(hint.idea, HintIdea::Lost) => {}
            Activity::Hinting(hint, HintStep::Area) => marks.area = Some(hint.area),
            Activity::Hinting(hint, HintStep::Move) => marks.ring = Some(hint.point),
            _ => {}
        }
        if self.shows_threats(settings) {
            let state = self.state();
            let player = self.user_seat().map_or(state.turn(), |seat| state.colour(seat));
            marks.add_threats(state, player);
        }
    }

    /// Makes the game unrated if threats are shown after its first step. A look at them is help,
    /// even if they are switched off again before the move.
    pub(super) fn unrate_if_threats_are_shown(&mut self, cx: &mut Context) {
        if self.shows_threats(&cx.settings) && self.referee.steps() > 1 && !self.record().aided {
            self.unrate(UnratedReason::Aids, cx);
            self.save(cx);
        }
    }

    /// Starts to look for a hint, or shows more of the one that has been found.
    pub(super) fn give_hint(&mut self, cx: &mut Context) {
        if let Activity::Hinting(_, step) = &mut self.activity {
            *step = match step {
                HintStep::Idea => HintStep::Area,
                HintStep::Area | HintStep::Move => HintStep::Move,
            };
        } else if matches!(self.activity, Activity::Waiting) && self.can_hint() {
            let job = job::FindHint { state: self.state().clone() };
            let search = cx.start(|ticket| SearchTask::FindHint(job, ticket));
            self.activity = Activity::SeekingHint(search);
            self.unrate(UnratedReason::Hint, cx);
            self.save(cx);
        }
    }

    /// Has the coach look at the move that the user has just made in the position `before`, if they
    /// want warnings. Returns the activity of waiting for the coach, or `None` if the move is not
    /// checked.
    pub(super) fn start_checking_move(&self, before: State, cx: &mut Context) -> Option<Activity> {
        let wants_warnings = cx.settings.warnings || self.is_coached;
        let was_in_opening = before.duty().is_some();
        if !wants_warnings || was_in_opening || self.state().to_move().is_none() {
            return None;
        }
        let job = job::CheckMove { state: before, point: self.state().last_stone()? };
        Some(Activity::Checking(cx.start(|ticket| SearchTask::CheckMove(job, ticket))))
    }

    pub(super) fn on_coach_reply(&mut self, reply: Reply, cx: &mut Context) {
        match &self.activity {
            Activity::SeekingHint(search) => match search.accept(reply) {
                Some(Ok(Some(hint))) => {
                    self.activity = Activity::Hinting(hint, self.first_hint_step(&cx.settings));
                }
                Some(Ok(None) | Err(Panicked)) => self.stop_clock_for(Activity::SearchFailed, cx),
                None => {}
            },
            Activity::Checking(check) => match check.accept(reply) {
                Some(Ok(Some(reason))) => self.activity = Activity::Warning(reason),
                // The coach has found nothing wrong with the move, or has failed to check it.
                Some(Ok(None) | Err(Panicked)) => self.begin_turn(cx),
                None => {}
            },
            _ => {}
        }
    }

    fn first_hint_step(&self, settings: &Settings) -> HintStep {
        if settings.hint_steps || self.is_coached { HintStep::Idea } else { HintStep::Move }
    }
}
