//! Going through a game with the coach, which judges its moves in the background.
//!
//! A *step* is a move, or a choice in the opening, and steps are numbered from 1. The screen tells
//! the game's story in *cards*, or else speaks of the last step on the board. After a mistake, the
//! player can watch what follows from it, ask for the better move, or *retry*: look for a better
//! move themselves.

mod cards;
mod navigation;
mod progress;
mod side_line;

use std::time::Instant;

pub use cards::Card;
use cards::CardBoard;
use gomoku_coach::{Advice, Judgement, Review};
use gomoku_record::Record;
use gomoku_rules::{Colour, Point, Score, Seat};
use gomoku_store::Settings;
use side_line::SideLine;

use super::exercise::{Exercise, ExerciseEvent, Shortcut};
use crate::context::Context;
use crate::cursor::Input;
use crate::job::{self, ReviewProgress};
use crate::pending::{Pending, Reply};
use crate::scene::{Marks, Scene};
use crate::screens::game::SparringStart;
use crate::screens::{Behaviour, Nav};
use crate::task::SearchTask;

/// What the user does on the [`ReviewScreen`].
#[derive(Clone, Copy, Debug)]
pub enum ReviewEvent {
    /// Shows the position after this many steps.
    Seek(usize),
    /// Shows the card of the story that has this index.
    ShowCard(usize),
    /// Goes to the next card or mistake, whichever is listed.
    Next,
    Previous,
    ShowList(ReviewList),
    /// Stops the coach's work on the game.
    Cancel,
    Resume,
    RevealBetterMove,
    /// Plays out the final attack, how a mistake is punished, or the win that it missed.
    WatchContinuation,
    /// Plays out what the better move does.
    WatchBetterLine,
    StartRetry,
    Retry(ExerciseEvent),
    /// Starts a game from the better move that a retry has found.
    PlayOn,
}

/// What the screen lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewList {
    /// The cards of the game's story.
    Story,
    Mistakes,
}

/// How far the coach has got with the game.
pub enum ReviewStage {
    Running(Pending<ReviewProgress>),
    /// The work was cancelled, or has hit a bug.
    Stopped,
    Done,
}

/// A game under review.
pub struct ReviewScreen {
    /// The game, with its cursor at the position that is shown.
    pub record: Record,
    /// The same game, with its cursor at the end.
    pub record_at_end: Record,
    /// The user's seat, if they played in this game.
    user_seat: Option<Seat>,
    pub review: Review,
    pub stage: ReviewStage,
    pub list: ReviewList,
    /// The index of the card that was shown last.
    card_index: usize,
    /// Whether the screen speaks of that card, and not of the last step on the board.
    is_on_card: bool,
    /// The numbers of the steps whose better move has been asked for, or found.
    revealed_steps: Vec<usize>,
    /// Whether the user has gone to a step or a side line. If not, the screen goes to the first
    /// card as soon as there is one.
    has_looked_around: bool,
    /// The continuation or the retry that is on the board in the place of the game.
    side_line: Option<SideLine>,
}

fn start_reviewing(record: &Record, cx: &mut Context) -> ReviewStage {
    let job = job::ReviewGame::of(record);
    ReviewStage::Running(cx.start(|ticket| SearchTask::ReviewGame(job, ticket)))
}

impl ReviewScreen {
    pub(crate) fn start(mut record: Record, cx: &mut Context) -> Self {
        record.game.go_to(record.end());
        Self {
            record_at_end: record.clone(),
            user_seat: cx.settings.names().seat(&record),
            review: Review::unjudged(record.game.past().count()),
            stage: start_reviewing(&record, cx),
            list: ReviewList::Story,
            card_index: 0,
            is_on_card: false,
            revealed_steps: Vec::new(),
            has_looked_around: false,
            side_line: None,
            record,
        }
    }

    /// How many steps are on the board, which is also the number of the last.
    pub fn steps_shown(&self) -> usize {
        self.record.game.past().count()
    }

    /// The coach's judgement of the last step on the board, once it has one.
    pub fn judgement(&self) -> Option<&Judgement> {
        let index = self.steps_shown().checked_sub(1)?;
        self.review.judgements.get(index)?.as_ref()
    }

    /// What would have been better, if the last step on the board is a mistake.
    pub fn advice(&self) -> Option<&Advice> {
        self.judgement()?.advice.as_ref()
    }

    /// The move that should have been played in the place of the one that the screen speaks of.
    pub fn better_move(&self) -> Option<Point> {
        match self.card() {
            Some(card) => card.better_move(),
            None => Some(self.advice()?.better),
        }
    }

    /// Whether the last move on the board was played in a position that was lost by force.
    pub fn is_position_lost(&self) -> bool {
        self.judgement().is_some_and(|judgement| matches!(judgement.before, Score::LossIn(_)))
    }

    /// The exercise on the board, during a retry.
    pub fn retry(&self) -> Option<&Exercise> {
        let Some(SideLine::Retry { exercise, .. }) = &self.side_line else { return None };
        Some(exercise)
    }

    /// The user's colour, if they played in this game.
    pub fn user_colour(&self) -> Option<Colour> {
        self.user_seat.map(|seat| self.record_at_end.game.state().colour(seat))
    }

    /// Whether the better move may be shown. For the opponent's mistakes it always is. Otherwise it
    /// is hidden until the user asks for it or finds it, so that they can retry first.
    pub fn is_better_move_revealed(&self) -> bool {
        let is_opponents_move = match (self.user_colour(), self.judgement()) {
            (Some(user), Some(judgement)) => judgement.colour != user,
            _ => false,
        };
        is_opponents_move || self.revealed_steps.contains(&self.steps_shown())
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, ReviewStage::Done)
    }

    /// The number of the step that lost the game. It is not known until the review is done.
    pub fn losing_step(&self) -> Option<usize> {
        Some(self.review.losing_move()? + 1)
    }

    pub(crate) fn update(&mut self, event: ReviewEvent, cx: &mut Context) -> Option<Nav> {
        match event {
            ReviewEvent::Seek(steps) => self.seek(steps),
            ReviewEvent::ShowCard(index) => self.show_card(index, cx),
            ReviewEvent::Next => self.go_to_next(cx),
            ReviewEvent::Previous => self.go_to_previous(cx),
            ReviewEvent::ShowList(list) => self.list = list,
            ReviewEvent::Cancel => self.cancel(),
            ReviewEvent::Resume => {
                if matches!(self.stage, ReviewStage::Stopped) {
                    self.stage = start_reviewing(&self.record_at_end, cx);
                }
            }
            ReviewEvent::RevealBetterMove => {
                self.reveal_better_move();
                self.side_line = None;
            }
            ReviewEvent::WatchContinuation => self.watch_continuation(cx),
            ReviewEvent::WatchBetterLine => self.watch_better_line(cx),
            ReviewEvent::StartRetry => self.start_retry(),
            ReviewEvent::Retry(event) => {
                let result = self.retry_mut()?.update(event, cx)?;
                self.record_retry(result, cx);
            }
            ReviewEvent::PlayOn => return self.play_on(cx),
        }
        None
    }

    fn cancel(&mut self) {
        if matches!(self.stage, ReviewStage::Running(_)) {
            self.stage = ReviewStage::Stopped;
        }
    }

    fn reveal_better_move(&mut self) {
        self.revealed_steps.push(self.steps_shown());
    }

    fn on_review_reply(&mut self, reply: Reply, cx: &mut Context) {
        let ReviewStage::Running(pending) = &self.stage else { return };
        match pending.accept(reply) {
            Some(Ok(ReviewProgress::Update(update))) => {
                self.review.apply(*update);
                self.begin_story(cx);
            }
            Some(Ok(ReviewProgress::Finished(review))) => self.finish(*review, cx),
            Some(Err(_)) => self.stage = ReviewStage::Stopped,
            None => {}
        }
    }

    fn finish(&mut self, review: Review, cx: &mut Context) {
        self.review = review;
        self.stage = ReviewStage::Done;
        if let Some(seat) = self.user_seat
            && let Some(progress) = progress::from_review(&self.record_at_end, seat, &self.review)
        {
            cx.save_progress(progress);
        }
        self.begin_story(cx);
    }

    /// The colour whose side the marks on the board take.
    fn reader(&self, card: Card) -> Colour {
        let of_card = match card {
            Card::Moment(moment) => moment.colour,
            Card::Ending(ending) => ending
                .beaten_side()
                .or(ending.attack().map(|last| last.attack.winner))
                .unwrap_or(Colour::Black),
        };
        self.user_colour().unwrap_or(of_card)
    }
}

impl Behaviour for ReviewScreen {
    fn sparring_start(&self, _: &Settings) -> Option<SparringStart> {
        let record = Record { study: true, ..self.record.clone() };
        Some(SparringStart { record, preparation: None })
    }

    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let game = match &self.side_line {
            Some(SideLine::Retry { exercise, .. }) => return Some(exercise.scene()),
            Some(SideLine::Continuation { game, .. }) => game,
            None => &self.record.game,
        };
        let mut marks = Marks::default();
        let is_revealed = self.is_better_move_revealed();
        if let Some(SideLine::Continuation { playback, .. }) = &self.side_line {
            playback.draw_as_ghosts(&mut marks);
        } else if is_revealed {
            marks.ring = self.better_move();
        }
        if let Some(card) = self.card() {
            let board = CardBoard {
                state: game.state(),
                reader: self.reader(card),
                is_better_move_revealed: is_revealed,
                shows_better_line: game.past().count() < self.steps_shown(),
            };
            card.mark(&mut marks, &board);
        } else if let Some(advice) = self.advice() {
            marks.add_reason(&advice.reason, game.state(), is_revealed);
        }
        Some(Scene { game, cursor: None, marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let event = match self.retry_mut()?.input(input, cx)? {
            Shortcut::TryAgain => ReviewEvent::Retry(ExerciseEvent::TryAgain),
            Shortcut::Next => ReviewEvent::Next,
        };
        self.update(event, cx)
    }

    /// During a retry, Back only returns to the game.
    fn back(&mut self) -> bool {
        let was_retrying = self.retry().is_some();
        self.side_line = None;
        was_retrying
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(exercise) = self.retry_mut()
            && let Some(result) = exercise.on_reply(reply, cx)
        {
            self.record_retry(result, cx);
        }
        self.on_review_reply(reply, cx);
        None
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        self.side_line.as_ref()?.deadline()
    }

    fn tick(&mut self, cx: &mut Context) {
        if let Some(side_line) = &mut self.side_line {
            side_line.tick(cx);
        }
    }

    fn set_shown(&mut self, is_shown: bool, _: &mut Context) {
        // The screen that covers this one may need the processor for a game.
        if !is_shown {
            self.cancel();
        }
    }
}
