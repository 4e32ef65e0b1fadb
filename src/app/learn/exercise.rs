//! One puzzle being solved.

use crate::app::context::moment;
use crate::app::tutor::{Finding, Question, Response, Ticket};
use crate::app::{Context, Sound};
use crate::coach::puzzle::{Answer, Puzzle};
use crate::game::{Action, Game, Illegal, Point};
use crate::store::Progress;

pub enum Stage {
    Open,
    /// The last move is being checked.
    Checking(Ticket),
    Revealing(Ticket),
    Revealed(Point),
    /// The last move is met by this line, which wins by force if `loses`.
    Wrong {
        line: Vec<Point>,
        loses: bool,
    },
    Solved,
    Failed,
}

pub struct Exercise {
    puzzle: Puzzle,
    game: Game,
    stage: Stage,
    /// A puzzle whose answer was shown does not count as solved, and comes back.
    peeked: bool,
}

impl Exercise {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        Self { game: Game::new(puzzle.state.clone()), puzzle, stage: Stage::Open, peeked: false }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn peeked(&self) -> bool {
        self.peeked
    }

    pub(super) fn awaits_move(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Revealing(_) | Stage::Revealed(_))
    }

    pub(super) fn went_wrong(&self) -> bool {
        matches!(self.stage, Stage::Wrong { .. } | Stage::Failed)
    }

    pub(super) fn place(&mut self, point: Point, cx: &mut Context) -> Result<(), Illegal> {
        let question = Question::Attempt(self.puzzle.clone(), self.game.state().clone(), point);
        self.game.play(Action::Place(point))?;
        cx.sound(Sound::Stone);
        self.stage = Stage::Checking(Ticket::ask(question, cx));
        Ok(())
    }

    /// Back to the player's last turn, or to the start once solved.
    pub(super) fn try_again(&mut self) {
        let played = self.game.past().count();
        self.game.seek(if matches!(self.stage, Stage::Solved) { 0 } else { played - played % 2 });
        self.stage = Stage::Open;
    }

    pub(super) fn reveal(&mut self, cx: &mut Context) {
        self.try_again();
        let question = Question::Reveal(self.puzzle.clone(), self.game.state().clone());
        (self.stage, self.peeked) = (Stage::Revealing(Ticket::ask(question, cx)), true);
    }

    pub(super) fn hear(&mut self, response: &Response, cx: &mut Context) {
        let (Stage::Checking(ticket) | Stage::Revealing(ticket)) = &self.stage else { return };
        let Some(finding) = ticket.redeem(response) else { return };
        self.stage = match finding {
            Finding::Revealed(point) => Stage::Revealed(point),
            Finding::Answer(Answer::Refuted { line, loses }) => Stage::Wrong { line, loses },
            Finding::Answer(Answer::Reply(point)) => {
                self.game.play(Action::Place(point)).map_or(Stage::Failed, |()| Stage::Open)
            }
            Finding::Answer(Answer::Solved) => {
                cx.sound(Sound::Victory);
                if !self.peeked {
                    let solved = [(self.puzzle.id(), moment(cx.now.wall))].into();
                    cx.achieve(Progress { solved, ..Progress::default() });
                }
                Stage::Solved
            }
            _ => Stage::Failed,
        };
    }
}
