//! The coach's part in a game: hints, warnings, and the rating that they forgo.

use gomoku_coach::progress::{Progress, RatedGame, UnixMillis, unix_millis};
use gomoku_coach::{HintIdea, Reason};
use gomoku_record::Record;
use gomoku_rules::{Level, Player, Seat, State};
use gomoku_store::Settings;

use super::{Activity, Controller, GameMode, LocalGame};
use crate::context::Context;
use crate::job;
use crate::pending::Reply;
use crate::scene::Marks;
use crate::task::SearchTask;

/// So many losses running bring an offer of an easier level.
const LOSING_RUN: usize = 3;

/// How much of a hint is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintStep {
    Idea,
    Area,
    Move,
}

/// What makes a game unrated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnratedReason {
    Hint,
    Undo,
    /// Threats on the board, or warnings of a losing move.
    Aids,
    NewOpponent,
    /// The computer has played from the user's book.
    Book,
}

/// Whether a person's game against a program counts towards their rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingStatus {
    Rated,
    /// With the reason, where that is known.
    Unrated(Option<UnratedReason>),
}

/// The level that a person played, and whether they lost, once such a game is over.
fn against_a_level(record: &Record) -> Option<(Level, bool)> {
    let (seat, state) = (record.lone_person()?, record.game.state());
    let Player::Computer(computer) = record.player_in(!seat) else { return None };
    Some((computer.level, state.outcome()?.winner() == Some(state.colour(!seat))))
}

impl LocalGame {
    /// The level to offer after a run of losses at this one.
    pub fn easier_level(&self, cx: &Context) -> Option<Level> {
        let (level, _) = against_a_level(self.record()).filter(|it| it.1)?;
        let games = cx.recent.games.iter().filter_map(|game| against_a_level(&game.record));
        let losses = games.take_while(|&game| game == (level, true)).count();
        Level::new(level.get() - 1).ok().filter(|_| losses >= LOSING_RUN)
    }

    pub fn rating_status(&self, settings: &Settings) -> Option<RatingStatus> {
        let is_aided = self.is_aided(settings) && self.state().outcome().is_none();
        (self.mode() == GameMode::Computer).then(|| match self.rating_key() {
            Some(_) if is_aided => RatingStatus::Unrated(Some(UnratedReason::Aids)),
            Some(_) => RatingStatus::Rated,
            None => RatingStatus::Unrated(self.help),
        })
    }

    /// What [`Progress::rated`] knows this game by, if it is one that counts.
    pub fn rating_key(&self) -> Option<UnixMillis> {
        self.record()
            .started
            .filter(|_| self.permissions().rated && !self.record().aided)
            .map(unix_millis)
    }

    pub fn can_hint(&self) -> bool {
        self.permissions().hints && self.user_to_move().is_some() && self.state().duty().is_none()
    }

    pub(super) fn is_aided(&self, settings: &Settings) -> bool {
        self.permissions().hints && (settings.show_threats || settings.warnings || self.is_coached)
    }

    fn shows_threats(&self, settings: &Settings) -> bool {
        let is_allowed = self.permissions().hints || self.mode() == GameMode::Watch;
        (settings.show_threats || self.is_coached)
            && is_allowed
            && self.is_shown
            && self.state().to_move().is_some()
    }

    pub(super) fn mark_aids(&self, marks: &mut Marks, settings: &Settings) {
        match &self.activity {
            Activity::Warning(reason) => {
                if let Reason::Allows(win) = reason {
                    marks.add_line(&win.line);
                }
                return marks.add_reason(reason, self.state(), true);
            }
            // No move helps, so none is pointed out.
            Activity::Hinting(hint, _) if matches!(hint.idea, HintIdea::Lost) => {}
            Activity::Hinting(hint, HintStep::Area) => marks.area = Some(hint.area),
            Activity::Hinting(hint, HintStep::Move) => marks.ring = Some(hint.point),
            _ => {}
        }
        if self.shows_threats(settings) {
            marks.add_threats(self.state());
        }
    }

    pub(super) fn unrate(&mut self, help: UnratedReason) {
        if !self.record().aided {
            self.referee.edit_heading(|record| record.aided = true);
            self.help = Some(help);
        }
    }

    /// A look at the threats is help, even if they are switched off again before the move.
    pub(super) fn note_threats(&mut self, cx: &mut Context) {
        if self.shows_threats(&cx.settings) && self.referee.steps() > 1 && !self.record().aided {
            self.unrate(UnratedReason::Aids);
            self.save(cx);
        }
    }

    pub(super) fn hint(&mut self, cx: &mut Context) {
        let can_hint = self.can_hint();
        match &mut self.activity {
            Activity::Waiting if can_hint => {
                self.activity = Activity::SeekingHint(cx.start(|ticket| {
                    SearchTask::FindHint(job::FindHint { state: self.state().clone() }, ticket)
                }));
                self.unrate(UnratedReason::Hint);
                self.save(cx);
            }
            Activity::Hinting(_, step @ HintStep::Idea) => *step = HintStep::Area,
            Activity::Hinting(_, step) => *step = HintStep::Move,
            _ => {}
        }
    }

    /// Has the coach look at the move just played, if that is wanted, and says whether it was.
    pub(super) fn check(&mut self, before: State, cx: &mut Context) -> bool {
        let is_wanted = (cx.settings.warnings || self.is_coached)
            && self.permissions().hints
            && before.duty().is_none();
        let point = self.state().to_move().and(self.state().last_stone()).filter(|_| is_wanted);
        let pending = point.map(|point| {
            cx.start(|ticket| {
                SearchTask::CheckMove(job::CheckMove { state: before, point }, ticket)
            })
        });
        pending.map(|pending| self.halt(Activity::Checking(pending), cx)).is_some()
    }

    pub(super) fn hear_coach(&mut self, reply: Reply, cx: &mut Context) -> Option<()> {
        let step =
            if cx.settings.hint_steps || self.is_coached { HintStep::Idea } else { HintStep::Move };
        match &self.activity {
            Activity::SeekingHint(pending) => match pending.accept(reply)? {
                Ok(Some(hint)) => self.activity = Activity::Hinting(hint, step),
                _ => self.halt(Activity::SearchFailed, cx),
            },
            Activity::Checking(pending) => match pending.accept(reply)? {
                Ok(Some(reason)) => self.activity = Activity::Warning(reason),
                _ => self.begin_turn(cx),
            },
            _ => {}
        }
        Some(())
    }

    /// Counts the game that has just ended.
    pub(super) fn rate(&self, cx: &mut Context) {
        let winner = self.state().outcome().and_then(|it| Some(self.state().seat(it.winner()?)));
        let result = |seat: Seat| {
            let Controller::BuiltIn(computer) = self.controllers[seat as usize] else {
                return None;
            };
            let half_points = winner.map_or(1, |winner| if winner == seat { 0 } else { 2 });
            Some(RatedGame { ended: unix_millis(cx.now.wall), level: computer.level, half_points })
        };
        if let Some(game) = self.rating_key().zip(Seat::BOTH.into_iter().find_map(result)) {
            cx.save_progress(Progress { rated_games: [game].into(), ..Progress::default() });
        }
    }
}
