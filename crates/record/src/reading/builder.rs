//! What every reader fills: a game that is kept within the [limits](ReadLimit).

use gomoku_rules::{
    Action, ActionError, Colour, Findings, GameBuilder, Mark, OpeningRule, Point, Property, Rule,
    Size, Step,
};

use super::input::Input;
use crate::error::excerpt;
use crate::{ContentError, LeftOut, ReadLimit, Record};

/// Builds a record from what a reader finds.
pub struct RecordBuilder {
    /// The game so far. Whatever makes it larger must go through the methods here, which count it.
    pub game: GameBuilder,
    step_count: usize,
    /// The count of labels, marks and all else that [`ReadLimit::Marks`] bounds.
    mark_count: usize,
}

impl RecordBuilder {
    pub fn new(size: Size) -> Self {
        Self::with_opening_rule(size, OpeningRule::Free)
    }

    pub fn with_opening_rule(size: Size, opening: OpeningRule) -> Self {
        Self { game: GameBuilder::with_opening_rule(size, opening), step_count: 0, mark_count: 0 }
    }

    pub fn size(&self) -> Size {
        self.game.board().size()
    }

    /// Whether the game has a step in any line.
    pub fn has_steps(&self) -> bool {
        self.step_count > 0
    }

    /// The point at `x`, `y` from 0 at the top left. An error quotes it as it is `written`.
    pub fn point(&self, x: isize, y: isize, written: &str) -> Result<Point, ContentError> {
        let point = match (usize::try_from(x), usize::try_from(y)) {
            (Ok(x), Ok(y)) => self.size().point_from_top(x, y),
            _ => None,
        };
        point.ok_or_else(|| ContentError::OffBoard(excerpt(written), self.size()))
    }

    /// Puts a stone on a free point of the starting position.
    pub fn add_starting_stone(&mut self, point: Point, colour: Colour) -> Result<(), ContentError> {
        self.game.check(point)?;
        // The start can no longer change once there is a step, or under an opening rule.
        let board = self.game.start_board_mut().ok_or(ActionError::GameOver)?;
        board.set(point, Some(colour));
        Ok(())
    }

    /// Gives the first turn by the count of stones, and warns of the guess at `part`, a slice of
    /// the input, unless the board is empty. This is for a starting position that does not say who
    /// is to move.
    pub fn guess_first_turn(&mut self, input: &mut Input, part: &str) {
        if !self.game.can_change_start() {
            return;
        }
        self.game.set_first_turn(self.game.board().turn_by_count());
        if self.game.board().stones().next().is_some() {
            input.warn_once(part, ContentError::GuessedTurn, LeftOut::Nothing);
        }
    }

    /// Extends the current line.
    pub fn push(&mut self, step: impl Into<Step>) -> Result<(), ContentError> {
        ReadLimit::Steps.check(self.step_count + 1)?;
        ReadLimit::Line.check(self.game.depth() + 1)?;
        self.game.push(step.into())?;
        self.step_count += 1;
        Ok(())
    }

    /// Extends the current line, for a format that names the colour of each move.
    ///
    /// Either colour may begin, or follow a set-up. Elsewhere a move out of turn gets a pass before
    /// it, so that its stone has the right colour, and a warning at `written`, which is the move's
    /// slice of the input.
    pub fn push_as(
        &mut self,
        colour: Colour,
        action: Action,
        input: &mut Input,
        written: &str,
    ) -> Result<(), ContentError> {
        if let Action::Place(point) = action {
            self.game.check(point)?;
        }
        if self.game.can_change_start() {
            self.game.set_first_turn(colour);
        } else if self.game.is_setting_up() {
            self.game.give_turn(colour)?;
        } else if self.game.turn() != colour {
            self.push(Action::Pass)?;
            input.warn(written, ContentError::OutOfTurn(colour), LeftOut::Nothing);
        }
        self.push(action)
    }

    /// Puts a stone down or takes one away, after the game has begun.
    pub fn arrange(&mut self, point: Point, stone: Option<Colour>) -> Result<(), ContentError> {
        if !self.game.is_setting_up() {
            self.push(Action::SetUp(self.game.turn()))?;
        }
        self.count_mark(point)?;
        self.game.arrange(point, stone)?;
        Ok(())
    }

    /// Adds `text` to the comment on the current position, unless it is blank.
    pub fn add_comment(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.game.note_mut().add_comment(text);
        }
    }

    /// Labels a point of the current position, unless `text` is empty.
    pub fn add_label(&mut self, point: Point, text: String) -> Result<(), ContentError> {
        if !text.is_empty() {
            self.count_mark(point)?;
            self.game.note_mut().labels.set(point, text);
        }
        Ok(())
    }

    pub fn add_mark(&mut self, point: Point, mark: Mark) -> Result<(), ContentError> {
        self.count_mark(point)?;
        self.game.note_mut().marks.set(point, mark);
        Ok(())
    }

    pub fn add_property(&mut self, property: Property) -> Result<(), ContentError> {
        self.mark_count += property.values.len();
        ReadLimit::Marks.check(self.mark_count)?;
        self.game.note_mut().properties.push(property);
        Ok(())
    }

    pub fn add_findings(&mut self, findings: Findings) -> Result<(), ContentError> {
        let moves = findings.lines.iter().flat_map(|line| &line.moves);
        for &point in moves.chain(&findings.left_out) {
            self.count_mark(point)?;
        }
        self.game.note_mut().add_findings(findings);
        Ok(())
    }

    /// Counts one more label, mark or the like, and checks the limit and that `point` is on the
    /// board.
    fn count_mark(&mut self, point: Point) -> Result<(), ContentError> {
        self.game.on_board(point)?;
        self.mark_count += 1;
        ReadLimit::Marks.check(self.mark_count)
    }

    /// The game as a study with no names. `stated_rule` is the one that the file or its format
    /// gives.
    pub fn finish(self, stated_rule: Option<Rule>) -> Record {
        let game = self.game.finish(stated_rule.unwrap_or_default());
        Record { rule_is_assumed: stated_rule.is_none(), ..Record::study(game) }
    }
}
