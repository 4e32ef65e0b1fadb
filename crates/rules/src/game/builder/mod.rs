//! Building a game from a record, one line after another.
//!
//! A file lists a tree depth first: a line to its end, then a variation from some earlier position,
//! and so on. The builder keeps the board of the *current line*, so it never has to replay one.
//!
//! A *step* is any one action. A *set-up* is a step that puts stones down or takes them away,
//! outside the order of play.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use super::notes::Notes;
use super::{Game, SetUps};
use crate::state::check_free;
use crate::{
    Action, ActionError, Board, Colour, NodeId, Note, OpeningRule, Placement, Point, Procedure,
    Rule, Size, State, Step, Tree,
};

/// Builds a [`Game`] from a record's steps.
///
/// Unlike [`Game::play`] it accepts fouls and play after a five, since records have them. A stone
/// only has to fit the board and the opening rule, so the [`Rule`] need not be known until the end.
pub struct GameBuilder {
    opening: OpeningRule,
    tree: Tree,
    set_ups: SetUps,
    /// Where the main line ends, if the record has said so.
    end: Option<NodeId>,

    /// The steps of the current line.
    line: Vec<OpenNode>,
    /// The board at the end of the current line.
    board: Board,
    /// The colour of the next stone at the end of the current line.
    turn: Colour,

    /// The note on the starting position, which is no step and so is not in `line`.
    start_note: Note,
    /// The notes of the nodes that have left the current line, and so can no longer change.
    notes: Notes,
    /// One copy of each note for all nodes to share. A library repeats a few labels millions of
    /// times.
    distinct_notes: HashSet<Arc<Note>>,
}

/// A node of the current line, with what it takes to go back from it.
struct OpenNode {
    id: NodeId,
    note: Note,
    turn_before: Colour,
    /// If the step is a set-up, what stood on the points that it changed, for putting back.
    replaced: Vec<Placement>,
}

impl GameBuilder {
    /// Begins a game on an empty board, with no opening rule.
    pub fn new(size: Size) -> Self {
        Self::with_opening_rule(size, OpeningRule::Free)
    }

    /// Begins a game on an empty board, whose steps must follow an opening rule.
    pub fn with_opening_rule(size: Size, opening: OpeningRule) -> Self {
        Self {
            opening,
            tree: Tree::default(),
            set_ups: SetUps::new(),
            end: None,
            line: Vec::new(),
            board: Board::new(size),
            turn: Colour::Black,
            start_note: Note::default(),
            notes: Notes::default(),
            distinct_notes: HashSet::new(),
        }
    }

    /// Begins a game with the stones, the turn and the opening rule of `start`.
    pub fn starting_as(start: &State) -> Self {
        let empty = Self::with_opening_rule(start.size(), start.procedure().rule());
        Self { board: start.board().clone(), turn: start.turn(), ..empty }
    }

    /// Whether the starting position can still be changed. It can until the first step, and never
    /// under an opening rule, which starts from an empty board.
    pub fn can_change_start(&self) -> bool {
        !self.tree.has_children(NodeId::ROOT) && self.opening == OpeningRule::Free
    }

    /// The board that the game starts with, for as long as it [can change](Self::can_change_start).
    pub fn start_board_mut(&mut self) -> Option<&mut Board> {
        self.can_change_start().then_some(&mut self.board)
    }

    /// Says which colour begins. This does nothing unless the start
    /// [can change](Self::can_change_start).
    pub fn set_first_turn(&mut self, colour: Colour) {
        if self.can_change_start() {
            self.turn = colour;
        }
    }

    /// The board at the end of the current line.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The colour of the next stone at the end of the current line.
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// The number of steps in the current line.
    pub fn depth(&self) -> usize {
        self.line.len()
    }

    /// The last node of the current line.
    pub fn current_node(&self) -> NodeId {
        self.line.last().map_or(NodeId::ROOT, |node| node.id)
    }

    /// The note on the position at the end of the current line.
    pub fn note_mut(&mut self) -> &mut Note {
        match self.line.last_mut() {
            Some(node) => &mut node.note,
            None => &mut self.start_note,
        }
    }

    /// Returns `point` if the board has it.
    pub fn on_board(&self, point: Point) -> Result<Point, ActionError> {
        let size = self.board.size();
        if size.contains(point) { Ok(point) } else { Err(ActionError::OffBoard(point, size)) }
    }

    /// Checks that `point` is on the board and free.
    pub fn check(&self, point: Point) -> Result<(), ActionError> {
        check_free(&self.board, point)
    }

    /// Extends the current line. If it was extended from here before, this starts a variation.
    pub fn push(&mut self, step: Step) -> Result<(), ActionError> {
        self.check_action(step.action)?;
        let id = self.tree.add(self.current_node(), step);
        match step.action {
            Action::Place(point) => self.board.set(point, Some(self.turn)),
            Action::SetUp(_) => {
                // It starts empty, and `arrange` fills it in.
                self.set_ups.insert(id, Vec::new());
            }
            // No other action changes the board.
            _ => {}
        }
        let note = Note::default();
        self.line.push(OpenNode { id, note, turn_before: self.turn, replaced: Vec::new() });
        self.turn = self.turn.after(step.action);
        Ok(())
    }

    fn check_action(&self, action: Action) -> Result<(), ActionError> {
        if self.tree.action(self.current_node()).is_some_and(Action::is_ending) {
            return Err(ActionError::GameOver);
        }
        if let Action::Place(point) | Action::Offer(point) = action {
            self.check(point)?;
        }
        let procedure = self.procedure();
        let is_opening_over = procedure.duty().is_none();
        // No player may set up stones, but a record may once the opening is over.
        if matches!(action, Action::SetUp(_)) && is_opening_over {
            return Ok(());
        }
        procedure.check(&self.board, action)?;
        Ok(())
    }

    /// How far the current line has come through the opening rule.
    fn procedure(&self) -> Procedure {
        let mut procedure = Procedure::new(self.opening);
        let mut actions = self.line.iter().filter_map(|node| self.tree.action(node.id));
        // Once the rule has no duty left, the opening is over and the rest of the line changes
        // nothing.
        while procedure.duty().is_some()
            && let Some(action) = actions.next()
        {
            procedure.advance(action);
        }
        procedure
    }

    /// Whether the current step is a set-up that nothing follows yet, so that it can still change.
    pub fn is_setting_up(&self) -> bool {
        let id = self.current_node();
        self.set_ups.contains_key(&id) && !self.tree.has_children(id)
    }

    /// Puts a stone down or takes one away, as part of the current set-up or else of a new one.
    pub fn arrange(&mut self, point: Point, stone: Option<Colour>) -> Result<(), ActionError> {
        self.on_board(point)?;
        if !self.is_setting_up() {
            self.push(Action::SetUp(self.turn).into())?;
        }
        let old_stone = self.board.get(point);
        if let Some(node) = self.line.last_mut()
            && stone != old_stone
        {
            let placements = self.set_ups.entry(node.id).or_default();
            // A point may be changed twice, and only the first change shows what stood there.
            match placements.iter_mut().find(|placement| placement.point == point) {
                Some(placement) => placement.stone = stone,
                None => {
                    placements.push(Placement { point, stone });
                    node.replaced.push(Placement { point, stone: old_stone });
                }
            }
            self.board.set(point, stone);
        }
        Ok(())
    }

    /// Says who moves next, as part of the current set-up or else of a new one.
    pub fn give_turn(&mut self, colour: Colour) -> Result<(), ActionError> {
        if !self.is_setting_up() {
            return self.push(Action::SetUp(colour).into());
        }
        self.tree.set_action(self.current_node(), Action::SetUp(colour));
        self.turn = colour;
        Ok(())
    }

    /// Shortens the current line to `depth` steps. The steps beyond stay in the game.
    pub fn back_to(&mut self, depth: usize) {
        while self.line.len() > depth
            && let Some(node) = self.line.pop()
        {
            if let Some(Action::Place(point)) = self.tree.action(node.id) {
                self.board.set(point, None);
            }
            self.board.arrange(&node.replaced);
            self.turn = node.turn_before;
            self.store_note(node.id, node.note);
        }
    }

    /// Moves `note` into `notes`, sharing an equal note if there has been one.
    fn store_note(&mut self, id: NodeId, note: Note) {
        if note.is_empty() {
            return;
        }
        if let Some(shared) = self.distinct_notes.get(&note) {
            self.notes.set(id, Arc::clone(shared));
        } else {
            let shared = Arc::new(note);
            self.distinct_notes.insert(Arc::clone(&shared));
            self.notes.set(id, shared);
        }
    }

    /// Ends the main line at the current node, unless it has been ended before. Any step that
    /// follows the end is a variation.
    pub fn end_main_line(&mut self) {
        if self.end.is_none() {
            self.end = Some(self.current_node());
        }
    }

    /// The game under `rule`, standing at the end of its main line.
    pub fn finish(mut self, rule: Rule) -> Game {
        // Going back stores the notes of the current line, and restores the starting board and
        // turn.
        self.back_to(0);
        let start_note = std::mem::take(&mut self.start_note);
        self.store_note(NodeId::ROOT, start_note);
        let start = match self.opening {
            OpeningRule::Free => State::set_up(rule, self.board, self.turn),
            opening => State::with_opening_rule(rule, self.board.size(), opening),
        };
        Game::assemble(start, self.tree, self.notes, self.set_ups, self.end)
    }
}
