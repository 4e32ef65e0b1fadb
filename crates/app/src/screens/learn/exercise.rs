//! The attempts to solve one problem, in a lesson, a puzzle, a test or a review.
//!
//! The player makes a move, and the coach checks it in the background. It then calls the problem
//! solved, replies so that the player can go on, or *refutes* the move: it says what is wrong, and
//! plays out what would follow. Help comes in steps: first the idea of a right move, then its area,
//! and at last the move.

use std::time::Instant;

use gomoku_coach::problem::{Answer, Goal, KeyMove, Problem, Purpose, Refutation, RightMove};
use gomoku_coach::progress::AttemptResult;
use gomoku_rules::{Action, ActionError, Colour, Game, Point};

use super::exercise_marks;
use super::playback::Playback;
use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::effect::Sound;
use crate::job;
use crate::pending::{Pending, Reply};
use crate::scene::{Marks, Scene};
use crate::screens::game::HintStep;
use crate::task::SearchTask;

/// What the user does in an [`Exercise`], other than to play a stone.
#[derive(Clone, Copy, Debug)]
pub enum ExerciseEvent {
    /// Takes back a wrong move.
    TryAgain,
    /// Asks for the [next step of help](Exercise::next_help), which counts as a failure.
    Help,
    /// Plays out again what follows a wrong move.
    WatchRefutation,
    /// Answers a problem that asks which colour stands better.
    Choose(Colour),
}

/// Where the present attempt stands.
pub enum ExerciseStage {
    /// It is the player's turn.
    Open,
    /// The coach is checking the player's action.
    Checking {
        action: Action,
        answer: Pending<Answer>,
    },
    /// The coach is looking for a right move, to give away this much of it.
    Revealing(Pending<Option<RightMove>>, HintStep),
    /// It is the player's turn, and they are shown this much of a right move.
    Revealed(RightMove, HintStep),
    Wrong {
        refutation: Box<Refutation>,
        playback: Playback,
    },
    Solved,
    /// The coach has found no answer, or its task has hit a bug.
    CoachFailed,
}

/// What Enter or a click on the board asks for when there is no move to make. The screen decides
/// whether to allow it.
pub(super) enum Shortcut {
    TryAgain,
    Next,
}

/// A problem that is being solved.
pub struct Exercise {
    pub problem: Problem,
    /// The problem's position, and the moves that have been made from it.
    pub game: Game,
    pub stage: ExerciseStage,
    /// What the attempts so far count as. Only the first can count as `Solved`.
    pub result: Option<AttemptResult>,
    /// The moves that explain the solution, while the problem is solved.
    pub key_moves: Vec<KeyMove>,
    /// What the solution is for, while the problem is solved, if there is more to it than its rows.
    pub purpose: Option<Purpose>,
    /// How much the player's next request for help gives away. It starts afresh with each turn.
    pub next_help: HintStep,
    cursor: Cursor,
}

impl Exercise {
    pub(super) fn new(problem: Problem) -> Self {
        Self {
            game: Game::new(problem.state.clone()),
            problem,
            stage: ExerciseStage::Open,
            result: None,
            key_moves: Vec::new(),
            purpose: None,
            next_help: HintStep::Idea,
            cursor: Cursor::default(),
        }
    }

    pub fn is_solved(&self) -> bool {
        matches!(self.stage, ExerciseStage::Solved)
    }

    /// Whether the attempt has come to a bad end, so that the player must try again or go on.
    pub fn is_stuck(&self) -> bool {
        matches!(self.stage, ExerciseStage::Wrong { .. } | ExerciseStage::CoachFailed)
    }

    /// Whether the answer is a colour, and not a move.
    pub fn asks_for_colour(&self) -> bool {
        matches!(self.problem.goal, Goal::Choose(_))
    }

    fn awaits_move(&self) -> bool {
        use ExerciseStage::{Open, Revealed, Revealing};
        matches!(self.stage, Open | Revealing(..) | Revealed(..)) && !self.asks_for_colour()
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let state = self.game.state();
        let mut marks =
            if self.awaits_move() { Marks::aiming(&self.cursor, state) } else { Marks::default() };
        if self.problem.goal == Goal::Foul && !self.is_solved() {
            // A cross on the forbidden point would give it away, and so would a missing preview.
            marks.hides_fouls = true;
            marks.preview = None;
        }
        match &self.stage {
            ExerciseStage::Revealed(right, step) => {
                exercise_marks::add_help(&mut marks, right, *step)
            }
            ExerciseStage::Wrong { refutation, playback } => {
                exercise_marks::add_refutation(&mut marks, refutation, state);
                playback.draw_as_ghosts(&mut marks);
            }
            ExerciseStage::Solved => {
                exercise_marks::add_key_moves(&mut marks, &self.key_moves);
                if let Some(purpose) = &self.purpose {
                    exercise_marks::add_solutions_purpose(&mut marks, purpose);
                }
            }
            _ => {}
        }
        marks.targets.retain(|target| state.board().is_free(target.point));
        Scene { game: &self.game, cursor: Some(&self.cursor), marks }
    }

    /// Handles the pointer and the keys on the board.
    pub(super) fn input(&mut self, input: Input, cx: &mut Context) -> Option<Shortcut> {
        if self.awaits_move() || matches!(input, Input::Hover(_)) {
            if let Some(point) = self.cursor.handle(input, self.game.state()) {
                self.try_point(point, cx);
            }
            return None;
        }
        match input {
            Input::Enter | Input::Press(_) if self.is_stuck() => Some(Shortcut::TryAgain),
            Input::Enter if self.is_solved() => Some(Shortcut::Next),
            _ => None,
        }
    }

    fn try_point(&mut self, point: Point, cx: &mut Context) {
        let seeks_foul = self.problem.goal == Goal::Foul;
        match self.game.state().check(point) {
            Ok(_) => self.submit(Action::Place(point), cx),
            Err(ActionError::Forbidden(..)) if seeks_foul => self.submit(Action::Place(point), cx),
            Err(error) => self.cursor.rejection = Some(error.into()),
        }
    }

    /// Has the coach check `action`. A legal stone goes on the board meanwhile.
    fn submit(&mut self, action: Action, cx: &mut Context) {
        let job = job::JudgeAttempt {
            problem: self.problem.clone(),
            state: self.game.state().clone(),
            action,
        };
        if matches!(action, Action::Place(_)) {
            let played = self.game.play(action);
            if played.is_ok() {
                cx.sound(Sound::Stone);
            }
        }
        let answer = cx.start(|ticket| SearchTask::JudgeAttempt(job, ticket));
        self.stage = ExerciseStage::Checking { action, answer };
    }

    /// Handles a button. Returns the new [`result`](Self::result), if that has changed.
    pub(super) fn update(
        &mut self,
        event: ExerciseEvent,
        cx: &mut Context,
    ) -> Option<AttemptResult> {
        match event {
            ExerciseEvent::TryAgain => self.take_back(),
            ExerciseEvent::Help => {
                self.start_revealing(cx);
                return self.count_failure();
            }
            ExerciseEvent::WatchRefutation => {
                if let ExerciseStage::Wrong { playback, .. } = &mut self.stage {
                    playback.restart(cx);
                }
            }
            ExerciseEvent::Choose(colour) => {
                if matches!(self.stage, ExerciseStage::Open | ExerciseStage::Wrong { .. }) {
                    self.submit(Action::Choose(colour), cx);
                }
            }
        }
        None
    }

    fn start_revealing(&mut self, cx: &mut Context) {
        self.take_back();
        let job =
            job::RevealAnswer { problem: self.problem.clone(), state: self.game.state().clone() };
        let answer = cx.start(|ticket| SearchTask::RevealAnswer(job, ticket));
        self.stage = ExerciseStage::Revealing(answer, self.next_help);
    }

    /// Goes back to the player's last turn, or to the start if the problem is solved.
    fn take_back(&mut self) {
        let moves_made = self.game.past().count();
        // The player moves first, so it is their turn after an even number of moves.
        let last_own_turn = moves_made - moves_made % 2;
        self.game.seek(if self.is_solved() { 0 } else { last_own_turn });
        self.stage = ExerciseStage::Open;
        self.key_moves.clear();
        self.purpose = None;
        self.cursor = Cursor::default();
    }

    /// Handles a reply from the coach. Returns the new [`result`](Self::result), if that has
    /// changed.
    pub(super) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<AttemptResult> {
        match &self.stage {
            ExerciseStage::Revealing(right_move, step) => {
                match right_move.accept(reply)? {
                    Ok(Some(right)) => self.reveal(right, *step),
                    Ok(None) | Err(_) => self.stage = ExerciseStage::CoachFailed,
                }
                None
            }
            ExerciseStage::Checking { action, answer } => {
                let Ok(answer) = answer.accept(reply)? else {
                    self.stage = ExerciseStage::CoachFailed;
                    return None;
                };
                self.follow_answer(*action, answer, cx)
            }
            _ => None,
        }
    }

    fn reveal(&mut self, right: RightMove, step: HintStep) {
        let has_nothing_to_show = step == HintStep::Idea && right.idea.is_none();
        let step = if has_nothing_to_show { HintStep::Area } else { step };
        self.next_help = if step == HintStep::Idea { HintStep::Area } else { HintStep::Move };
        self.stage = ExerciseStage::Revealed(right, step);
    }

    /// Acts on the coach's answer to `action`, and returns the new result, if that has changed.
    fn follow_answer(
        &mut self,
        action: Action,
        answer: Answer,
        cx: &mut Context,
    ) -> Option<AttemptResult> {
        match answer {
            Answer::Reply(point) => {
                self.next_help = HintStep::Idea;
                self.stage = match self.game.play(Action::Place(point)) {
                    Ok(()) => ExerciseStage::Open,
                    Err(_) => ExerciseStage::CoachFailed,
                };
                None
            }
            Answer::Refuted(refutation) => {
                // A clue has told the idea already.
                if refutation.clue.is_some() && self.next_help == HintStep::Idea {
                    self.next_help = HintStep::Area;
                }
                let playback = Playback::new(refutation.line.clone(), cx);
                self.stage = ExerciseStage::Wrong { refutation: Box::new(refutation), playback };
                self.count_failure()
            }
            Answer::Explained(purpose) => {
                self.purpose = Some(purpose);
                self.follow_answer(action, Answer::Solved, cx)
            }
            Answer::Solved => {
                self.cursor.rejection = None;
                let mut line: Vec<_> =
                    self.game.past().filter_map(|step| step.action.stone()).collect();
                if self.problem.goal == Goal::Foul {
                    // The answer is a forbidden point. The board's usual message for a refused move
                    // explains why it is forbidden.
                    self.cursor.rejection = self.game.state().allows(action).err().map(Into::into);
                    line.extend(action.stone());
                }
                self.key_moves = self.problem.key_moves(&line);
                cx.sound(Sound::Victory);
                self.stage = ExerciseStage::Solved;
                self.count_success()
            }
        }
    }

    /// Counts a failure, if this was the first attempt. Returns the result if it has changed.
    fn count_failure(&mut self) -> Option<AttemptResult> {
        if self.result.is_some() {
            return None;
        }
        self.result = Some(AttemptResult::Failed);
        self.result
    }

    /// Counts a success, unless one has been counted. Returns the result if it has changed.
    fn count_success(&mut self) -> Option<AttemptResult> {
        self.result = match self.result {
            None => Some(AttemptResult::Solved),
            Some(AttemptResult::Failed) => Some(AttemptResult::SolvedOnRetry),
            Some(AttemptResult::Solved | AttemptResult::SolvedOnRetry) => return None,
        };
        self.result
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        let ExerciseStage::Wrong { playback, .. } = &self.stage else { return None };
        playback.deadline()
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        if let ExerciseStage::Wrong { playback, .. } = &mut self.stage {
            playback.tick(cx);
        }
    }
}
