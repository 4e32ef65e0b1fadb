//! Going through a game with the coach.

use std::time::Instant;

use gomoku_coach::insight::{self, GameKey, ReviewedGame};
use gomoku_coach::progress::{AttemptResult, KeptPuzzle, Progress, unix_millis};
use gomoku_coach::puzzle::{Puzzle, Theme};
use gomoku_coach::{Advice, Judgement, Oversight, Reason, Review};
use gomoku_record::Record;
use gomoku_rules::{Colour, Game, Seat};
use gomoku_store::Settings;

use super::playback::Playback;
use super::{Event, Exercise};
use crate::context::Context;
use crate::cursor::Input;
use crate::job::{self, ReviewProgress};
use crate::pending::{Pending, Reply};
use crate::scene::{Marks, Scene};
use crate::screens::game::{Sparring, SparringStart};
use crate::screens::{Behaviour, Nav, Route};
use crate::task::SearchTask;

pub enum Work {
    Running(Pending<ReviewProgress>),
    /// Cancelled, or failed.
    Stopped,
    Done,
}

/// What is on the board in the place of the game.
#[expect(clippy::large_enum_variant, reason = "there is only one, in a boxed screen")]
enum Aside {
    None,
    /// A line, from this game's cursor.
    Sequel(Game, Playback),
    Retry(Puzzle, Exercise),
}

pub struct ReviewScreen {
    /// Its cursor is the position shown.
    pub record: Record,
    /// The game at its end.
    whole: Record,
    /// The player's seat, if the game is theirs.
    owner: Option<Seat>,
    pub review: Review,
    pub work: Work,
    /// Every mistake is listed, and not only the key moments.
    pub lists_all: bool,
    /// The moves whose better move has been asked for, or found.
    revealed: Vec<usize>,
    /// Until the player looks around, the screen may move to what matters most.
    untouched: bool,
    aside: Aside,
}

impl ReviewScreen {
    pub(in super::super) fn start(mut record: Record, cx: &mut Context) -> Self {
        record.game.go_to(record.end());
        Self {
            review: Review::unjudged(record.game.past().count()),
            work: Work::Running(cx.start(|ticket| {
                SearchTask::ReviewGame(job::ReviewGame { game: record.game.clone() }, ticket)
            })),
            owner: cx.settings.names().seat(&record),
            whole: record.clone(),
            record,
            lists_all: false,
            revealed: Vec::new(),
            untouched: true,
            aside: Aside::None,
        }
    }

    pub fn shown(&self) -> usize {
        self.record.game.past().count()
    }

    /// Of the last move on the board.
    pub fn judgement(&self) -> Option<&Judgement> {
        self.review.judgements.get(self.shown().checked_sub(1)?)?.as_ref()
    }

    fn advice(&self) -> Option<&Advice> {
        self.judgement()?.advice.as_ref()
    }

    pub fn retry(&self) -> Option<&Exercise> {
        if let Aside::Retry(_, exercise) = &self.aside { Some(exercise) } else { None }
    }

    pub fn owner(&self) -> Option<Colour> {
        self.owner.map(|seat| self.whole.game.state().colour(seat))
    }

    /// A player who may yet try again must not be shown the answer.
    pub fn is_revealed(&self) -> bool {
        let is_foreign =
            self.owner().zip(self.judgement()).is_some_and(|(own, it)| own != it.colour);
        is_foreign || self.revealed.contains(&self.shown())
    }

    /// Counted from 1, and known once every move is judged.
    pub fn losing_move(&self) -> Option<usize> {
        let index = self.review.losing_move(self.whole.winner());
        index.filter(|_| matches!(self.work, Work::Done)).map(|index| index + 1)
    }

    /// In the player's own game, only theirs.
    pub fn listed(&self) -> Vec<Oversight> {
        let (colour, winner) = (self.owner(), self.whole.winner());
        if self.lists_all || !matches!(self.work, Work::Done) {
            self.review.oversights(colour, winner)
        } else {
            self.review.key_moments(colour, winner)
        }
    }

    fn seek(&mut self, moves: usize) {
        self.record.game.seek(moves.min(self.review.judgements.len()));
        (self.aside, self.untouched) = (Aside::None, false);
    }

    /// The game, up to the move that is shown.
    fn before(&self) -> Game {
        let mut game = self.record.game.clone();
        game.seek(self.shown().saturating_sub(1));
        game
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        let (shown, listed) = (self.shown(), self.listed());
        let mut stops = listed.iter().map(|it| it.main_step + 1);
        match (event, &mut self.aside, &self.work) {
            (Event::Seek(moves), ..) => self.seek(moves),
            (Event::Next, ..) => self.seek(stops.find(|&number| number > shown).unwrap_or(shown)),
            (Event::Previous, ..) => self.seek(stops.rfind(|&number| number < shown)?),
            (Event::ListAll(all), ..) => self.lists_all = all,
            (Event::ToggleWork, _, Work::Running(_)) => self.work = Work::Stopped,
            (Event::ToggleWork, _, Work::Stopped) => {
                self.work = Work::Running(cx.start(|ticket| {
                    SearchTask::ReviewGame(
                        job::ReviewGame { game: self.whole.game.clone() },
                        ticket,
                    )
                }));
            }
            (Event::PlayOn, Aside::Retry(_, exercise), _) if exercise.is_solved() => {
                let better = exercise.game.past().next()?;
                let mut game = self.before();
                game.explore(better.action).ok()?;
                let colour = !game.state().turn();
                let sparring = Sparring::against_same_opponent(
                    Record { study: true, ..self.record.with_game(game) },
                    colour,
                    cx,
                );
                return Some(Nav::Push(Route::Spar(sparring.into())));
            }
            (_, Aside::Retry(_, exercise), _) => {
                let result = exercise.update(event, cx)?;
                self.log(result, cx);
            }
            (Event::TryAgain, ..) => {
                let better = vec![self.advice()?.better];
                let puzzle = Puzzle::new(Theme::OwnMistake, self.before().state(), better);
                let exercise = Exercise::new(puzzle.problem());
                (self.aside, self.untouched) = (Aside::Retry(puzzle, exercise), false);
            }
            (Event::Reveal, ..) => {
                self.revealed.push(shown);
                self.aside = Aside::None;
            }
            (Event::Watch, ..) => {
                let Advice { reason, continuation, .. } = self.advice()?;
                let (is_missed, playback) =
                    (matches!(reason, Reason::Missed(_)), Playback::new(continuation.clone(), cx));
                let game = if is_missed { self.before() } else { self.record.game.clone() };
                self.revealed.extend(is_missed.then_some(shown));
                (self.aside, self.untouched) = (Aside::Sequel(game, playback), false);
            }
            _ => {}
        }
        None
    }

    fn log(&mut self, result: AttemptResult, cx: &mut Context) {
        let Aside::Retry(puzzle, _) = &self.aside else { return };
        // With the answer known, it would prove nothing.
        if !self.is_revealed() {
            cx.save_progress(cx.progress.new_attempt(
                unix_millis(cx.now.wall),
                puzzle.id,
                result,
                None,
            ));
        }
        self.revealed.extend((result != AttemptResult::Failed).then_some(self.shown()));
    }

    /// The player's mistakes come back as puzzles, even from a game that has no result.
    fn remember(&self, cx: &mut Context) -> Option<()> {
        let (mut news, whole) = (Progress::default(), &self.whole);
        match GameKey::of(whole) {
            Some(key) => news
                .reviewed_games
                .extend([(key, ReviewedGame::new(whole, self.owner?, &self.review)?)]),
            None => {
                let made = unix_millis(whole.started?);
                let mistakes = insight::own_mistakes(whole, self.owner()?, &self.review);
                news.kept.extend(
                    mistakes
                        .into_iter()
                        .map(|it| (it.puzzle.id, KeptPuzzle { since: made, puzzle: it.puzzle })),
                );
            }
        }
        cx.save_progress(news);
        Some(())
    }
}

impl Behaviour for ReviewScreen {
    fn sparring_start(&self, _: &Settings) -> Option<SparringStart> {
        Some(SparringStart {
            record: Record { study: true, ..self.record.clone() },
            preparation: None,
        })
    }

    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let game = match &self.aside {
            Aside::Retry(_, exercise) => return Some(exercise.scene()),
            Aside::Sequel(game, _) => game,
            Aside::None => &self.record.game,
        };
        let mut marks = Marks::default();
        if let Some(Advice { better, reason, .. }) = self.advice() {
            marks.add_reason(reason, game.state(), self.is_revealed());
            marks.ring = self.is_revealed().then_some(*better);
        }
        if let Aside::Sequel(_, playback) = &self.aside {
            playback.mark(&mut marks);
            marks.ring = None;
        }
        Some(Scene { game, cursor: None, marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let Aside::Retry(_, exercise) = &mut self.aside else { return None };
        exercise.input(input, cx).and_then(|event| self.update(event, cx))
    }

    fn back(&mut self) -> bool {
        matches!(std::mem::replace(&mut self.aside, Aside::None), Aside::Retry(..))
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Aside::Retry(_, exercise) = &mut self.aside
            && let Some(result) = exercise.on_reply(reply, cx)
        {
            self.log(result, cx);
        }
        let Work::Running(pending) = &self.work else { return None };
        match pending.accept(reply)? {
            Ok(ReviewProgress::Step { index, judgement }) => {
                self.review.judgements[index] = Some(judgement)
            }
            Ok(ReviewProgress::Finished(review)) => {
                (self.review, self.work) = (review, Work::Done);
                self.remember(cx);
                self.seek(self.listed().first().filter(|_| self.untouched)?.main_step + 1);
            }
            Err(_) => self.work = Work::Stopped,
        }
        None
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        match &self.aside {
            Aside::None => None,
            Aside::Sequel(_, playback) => playback.deadline(),
            Aside::Retry(_, exercise) => exercise.deadline(),
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        match &mut self.aside {
            Aside::None => {}
            Aside::Sequel(_, playback) => playback.tick(cx),
            Aside::Retry(_, exercise) => exercise.tick(cx),
        }
    }

    /// Its replies would not reach it while another screen is in front.
    fn set_shown(&mut self, is_shown: bool, _: &mut Context) {
        if !is_shown && matches!(self.work, Work::Running(_)) {
            self.work = Work::Stopped;
        }
    }
}
