//! What every reader fills: a game within the limits.

use gomoku_rules::{
    Action, ActionError, Colour, Findings, GameBuilder, Mark, OpeningRule, Point, Property, Rule,
    Size, Step,
};

use super::error::{LeftOut, excerpt};
use super::input::{Input, Warnings};
use super::{ContentError, Location, ReadLimit, Record};

pub struct Builder {
    pub draft: GameBuilder,
    steps: usize,
    marks: usize,
}

impl Builder {
    pub fn new(size: Size) -> Self {
        Self::opened(size, OpeningRule::Free)
    }

    pub fn opened(size: Size, opening: OpeningRule) -> Self {
        Self { draft: GameBuilder::with_opening_rule(size, opening), steps: 0, marks: 0 }
    }

    pub fn size(&self) -> Size {
        self.draft.board().size()
    }

    pub fn has_steps(&self) -> bool {
        self.steps > 0
    }

    pub fn push(&mut self, step: impl Into<Step>) -> Result<(), ContentError> {
        ReadLimit::Steps.check(self.steps + 1)?;
        ReadLimit::Line.check(self.draft.depth() + 1)?;
        self.draft.push(step.into())?;
        self.steps += 1;
        Ok(())
    }

    /// Puts a stone on a free point before the game begins.
    pub fn set_up(&mut self, point: Point, colour: Colour) -> Result<(), ContentError> {
        self.draft.on_board(point)?;
        let board = self.draft.start_board_mut().ok_or(ActionError::GameOver)?;
        if !board.is_free(point) {
            return Err(ActionError::Occupied(point).into());
        }
        board.set(point, Some(colour));
        Ok(())
    }

    /// Says who begins, unless the game has begun.
    pub fn open_with(&mut self, colour: Colour) {
        self.draft.set_first_turn(colour);
    }

    /// For a position, at `place` in the text, that does not say who is to move.
    pub fn guess_opener(&mut self, input: &mut Input, place: &str) {
        if !self.draft.can_change_start() {
            return;
        }
        self.draft.set_first_turn(self.draft.board().turn_by_count());
        if self.draft.board().stones().next().is_some() {
            input.warn_once(place, ContentError::GuessedTurn, LeftOut::Nothing);
        }
    }

    /// Puts a stone down or takes one away after the game has begun.
    pub fn arrange(&mut self, point: Point, stone: Option<Colour>) -> Result<(), ContentError> {
        if !self.draft.is_setting_up() {
            self.push(Action::SetUp(self.draft.turn()))?;
        }
        self.count_mark(point)?;
        Ok(self.draft.arrange(point, stone)?)
    }

    /// For formats that name each move's colour. Either may begin, or follow a set-up. Elsewhere,
    /// a pass keeps the stones their colours if the file does not alternate.
    pub fn push_as(
        &mut self,
        colour: Colour,
        action: Action,
        (place, warnings): (Location, &mut Warnings),
    ) -> Result<(), ContentError> {
        if let Action::Place(point) = action {
            self.draft.check(point)?;
        }
        if self.draft.can_change_start() {
            self.draft.set_first_turn(colour);
        } else if self.draft.is_setting_up() {
            self.draft.give_turn(colour)?;
        } else if self.draft.turn() != colour {
            self.push(Action::Pass)?;
            warnings.add(place, ContentError::OutOfTurn(colour), LeftOut::Nothing);
        }
        self.push(action)
    }

    /// The point at `x`, `y` from 0 at the top left, which the file spells as `written`.
    pub fn point(&self, x: isize, y: isize, written: &str) -> Result<Point, ContentError> {
        let point = || self.size().point_from_top(x.try_into().ok()?, y.try_into().ok()?);
        point().ok_or_else(|| ContentError::OffBoard(excerpt(written), self.size()))
    }

    /// Adds to the comment on the current position.
    pub fn comment(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.draft.note_mut().add_comment(text);
        }
    }

    pub fn label(&mut self, point: Point, text: String) -> Result<(), ContentError> {
        if !text.is_empty() {
            self.count_mark(point)?;
            self.draft.note_mut().labels.set(point, text);
        }
        Ok(())
    }

    pub fn mark(&mut self, point: Point, mark: Mark) -> Result<(), ContentError> {
        self.count_mark(point)?;
        self.draft.note_mut().marks.set(point, mark);
        Ok(())
    }

    pub fn property(&mut self, property: Property) -> Result<(), ContentError> {
        self.marks += property.values.len();
        ReadLimit::Marks.check(self.marks)?;
        self.draft.note_mut().properties.push(property);
        Ok(())
    }

    pub fn findings(&mut self, findings: Findings) -> Result<(), ContentError> {
        let moves = findings.lines.iter().flat_map(|line| &line.moves);
        moves.chain(&findings.left_out).try_for_each(|&point| self.count_mark(point))?;
        self.draft.note_mut().add_findings(findings);
        Ok(())
    }

    fn count_mark(&mut self, point: Point) -> Result<(), ContentError> {
        self.draft.on_board(point)?;
        self.marks += 1;
        ReadLimit::Marks.check(self.marks)
    }

    /// `rule` is the one that the file or its format states.
    pub fn finish(self, rule: Option<Rule>) -> Record {
        let game = self.draft.finish(rule.unwrap_or_default());
        Record { rule_is_assumed: rule.is_none(), ..Record::study(game) }
    }
}
