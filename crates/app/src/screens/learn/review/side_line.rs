//! What a review can put on the board in the place of the game: a line that is played out, or a
//! retry, in which the player looks for a better move.

use std::time::Instant;

use gomoku_coach::Reason;
use gomoku_coach::progress::{AttemptResult, unix_millis};
use gomoku_coach::puzzle::{Puzzle, PuzzleId, Theme};
use gomoku_record::Record;
use gomoku_rules::Game;

use super::ReviewScreen;
use super::cards::{Card, ShownLine};
use crate::context::Context;
use crate::screens::game::Sparring;
use crate::screens::learn::exercise::Exercise;
use crate::screens::learn::playback::Playback;
use crate::screens::{Nav, Route};

pub(super) enum SideLine {
    /// A line that is played out from the cursor of `game`.
    Continuation {
        game: Box<Game>,
        playback: Playback,
    },
    Retry {
        puzzle: PuzzleId,
        exercise: Box<Exercise>,
    },
}

impl SideLine {
    pub(super) fn deadline(&self) -> Option<Instant> {
        match self {
            Self::Continuation { playback, .. } => playback.deadline(),
            Self::Retry { exercise, .. } => exercise.deadline(),
        }
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        match self {
            Self::Continuation { playback, .. } => playback.tick(cx),
            Self::Retry { exercise, .. } => exercise.tick(cx),
        }
    }
}

impl ReviewScreen {
    /// The game, with its cursor before the last step on the board.
    fn game_before_mistake(&self) -> Game {
        let mut game = self.record.game.clone();
        game.seek(self.steps_shown().saturating_sub(1));
        game
    }

    fn show_side_line(&mut self, side_line: SideLine) {
        self.side_line = Some(side_line);
        self.has_looked_around = true;
    }

    /// The line that shows what the screen says, if there is one.
    fn line_to_watch(&self) -> Option<ShownLine> {
        let line = match self.card() {
            Some(card) => card.line()?,
            None => {
                let advice = self.advice()?;
                // A win that was missed is played in the place of the mistake.
                let is_missed_win = matches!(advice.reason, Reason::Missed(_));
                let steps_before = self.steps_shown() - usize::from(is_missed_win);
                ShownLine { steps_before, moves: advice.continuation.clone() }
            }
        };
        (!line.moves.is_empty()).then_some(line)
    }

    pub fn can_watch(&self) -> bool {
        self.line_to_watch().is_some()
    }

    pub(super) fn watch_continuation(&mut self, cx: &Context) {
        let Some(line) = self.line_to_watch() else { return };
        let starts_with_better_move =
            line.steps_before < self.steps_shown() && self.better_move().is_some();
        if starts_with_better_move {
            self.reveal_better_move();
        }
        self.play_out(line, cx);
    }

    /// Whether the better move has been revealed, and has a line that shows what it does.
    pub fn can_watch_better_line(&self) -> bool {
        self.is_better_move_revealed() && self.card().and_then(Card::better_line).is_some()
    }

    pub(super) fn watch_better_line(&mut self, cx: &Context) {
        if let Some(line) = self.card().and_then(Card::better_line) {
            self.play_out(line, cx);
        }
    }

    fn play_out(&mut self, line: ShownLine, cx: &Context) {
        let mut game = Box::new(self.record.game.clone());
        game.seek(line.steps_before);
        self.show_side_line(SideLine::Continuation {
            game,
            playback: Playback::new(line.moves, cx),
        });
    }

    pub(super) fn start_retry(&mut self) {
        let Some(better_move) = self.better_move() else { return };
        let solution = vec![better_move];
        let puzzle = Puzzle::new(Theme::OwnMistake, self.game_before_mistake().state(), solution);
        let exercise = Box::new(Exercise::new(puzzle.problem()));
        self.show_side_line(SideLine::Retry { puzzle: puzzle.id, exercise });
    }

    pub(super) fn retry_mut(&mut self) -> Option<&mut Exercise> {
        let Some(SideLine::Retry { exercise, .. }) = &mut self.side_line else { return None };
        Some(exercise)
    }

    pub(super) fn record_retry(&mut self, result: AttemptResult, cx: &mut Context) {
        let Some(SideLine::Retry { puzzle, .. }) = self.side_line else { return };
        // The attempt is saved only if the answer was still hidden, since otherwise it proves
        // nothing.
        if !self.is_better_move_revealed() {
            let rating = None;
            let attempt = cx.progress.new_attempt(unix_millis(cx.now.wall), puzzle, result, rating);
            cx.save_progress(attempt);
        }
        if result != AttemptResult::Failed {
            self.reveal_better_move();
        }
    }

    /// Opens a game that goes on from the move that has solved the retry.
    pub(super) fn play_on(&self, cx: &mut Context) -> Option<Nav> {
        let exercise = self.retry().filter(|exercise| exercise.is_solved())?;
        let better_move = exercise.game.past().next()?;
        let mut game = self.game_before_mistake();
        game.explore(better_move.action).ok()?;

        let user_colour = !game.state().turn();
        let record = Record { study: true, ..self.record.with_game(game) };
        let sparring = Sparring::against_same_opponent(record, user_colour, cx);
        Some(Nav::Push(Route::Spar(Box::new(sparring))))
    }
}
