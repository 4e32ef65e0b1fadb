//! A game being copied from a record.

use std::collections::HashSet;
use std::sync::Arc;

use super::history::SetUps;
use super::notes::Notes;
use super::state::check_room;
use super::{
    Action, ActionError, Board, Colour, Game, NodeId, Note, OpeningRule, Placement, Point,
    Procedure, Rule, Size, State, Step, Tree,
};

/// Grows a game's tree one line after another. Unlike [`Game::play`] it takes fouls and play after
/// a five, since records have them; a stone only has to fit the board and the opening rule.
pub struct GameBuilder {
    /// The position at the end of `line`.
    board: Board,
    /// The colour of the next stone there.
    turn: Colour,
    opening: OpeningRule,
    tree: Tree,
    set_ups: SetUps,
    start_note: Note,
    line: Vec<OpenNode>,
    /// The notes of the nodes that have been left, which can no longer change.
    notes: Notes,
    /// One of each. A library repeats a few labels on millions of nodes.
    distinct_notes: HashSet<Arc<Note>>,
    stop: Option<NodeId>,
}

/// A node of the current line, with what it takes to go back from it.
struct OpenNode {
    id: NodeId,
    note: Note,
    turn_before: Colour,
    /// What a set-up found on the points that it changed.
    replaced: Vec<Placement>,
}

impl GameBuilder {
    pub fn new(size: Size) -> Self {
        Self::with_opening_rule(size, OpeningRule::Free)
    }

    pub fn with_opening_rule(size: Size, opening: OpeningRule) -> Self {
        let (tree, set_ups, start_note, line, notes, distinct_notes, stop) = Default::default();
        let (board, turn) = (Board::new(size), Colour::Black);
        Self { board, turn, opening, tree, set_ups, start_note, line, notes, distinct_notes, stop }
    }

    /// A draft of a game that starts as `start` does.
    pub fn starting_as(start: &State) -> Self {
        let empty = Self::with_opening_rule(start.size(), start.procedure().rule());
        Self { board: start.board().clone(), turn: start.turn(), ..empty }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board that the game starts with, for as long as it can be changed: until the first step,
    /// and never under an opening rule, which starts from an empty board.
    pub fn start_board_mut(&mut self) -> Option<&mut Board> {
        self.can_change_start().then_some(&mut self.board)
    }

    /// Says which colour begins. It does nothing once the start cannot be changed.
    pub fn set_first_turn(&mut self, colour: Colour) {
        if self.can_change_start() {
            self.turn = colour;
        }
    }

    /// Whether the game has no step yet, and no opening rule.
    pub fn can_change_start(&self) -> bool {
        let is_unplayed = self.tree.children(NodeId::ROOT).next().is_none();
        is_unplayed && self.opening == OpeningRule::Free
    }

    /// The number of steps in the current line.
    pub fn depth(&self) -> usize {
        self.line.len()
    }

    pub fn turn(&self) -> Colour {
        self.turn
    }

    fn procedure(&self) -> Procedure {
        let (mut procedure, mut line) = (Procedure::new(self.opening), self.line.iter());
        while procedure.duty().is_some()
            && let Some(step) = line.next().and_then(|node| self.tree.get(node.id))
        {
            procedure.advance(step.action);
        }
        procedure
    }

    pub fn current_node(&self) -> NodeId {
        self.line.last().map_or(NodeId::ROOT, |node| node.id)
    }

    /// Whether a stone fits at `point`.
    pub fn check(&self, point: Point) -> Result<(), ActionError> {
        check_room(&self.board, point)
    }

    /// Extends the current line. If it was extended here before, this starts a variation.
    pub fn push(&mut self, step: Step) -> Result<(), ActionError> {
        if self.tree.get(self.current_node()).is_some_and(|last| last.action.is_ending()) {
            return Err(ActionError::GameOver);
        }
        if let Action::Place(point) | Action::Offer(point) = step.action {
            self.check(point)?;
        }
        match (step.action, self.procedure()) {
            (Action::SetUp(_), procedure) if procedure.duty().is_none() => {}
            (action, procedure) => procedure.check(&self.board, action)?,
        }
        let id = self.tree.add(self.current_node(), step);
        match step.action {
            Action::Place(point) => self.board.set(point, Some(self.turn)),
            Action::SetUp(_) => drop(self.set_ups.insert(id, Vec::new())),
            _ => {}
        }
        let (note, replaced) = Default::default();
        self.line.push(OpenNode { id, note, turn_before: self.turn, replaced });
        self.turn = self.turn.after(step.action);
        Ok(())
    }

    /// Whether the current step is a set-up that nothing follows yet, so that it can still change.
    pub fn is_setting_up(&self) -> bool {
        self.set_ups.contains_key(&self.current_node())
            && self.tree.children(self.current_node()).next().is_none()
    }

    /// Puts a stone down or takes one away, as part of the current set-up or else of a new one.
    pub fn arrange(&mut self, point: Point, stone: Option<Colour>) -> Result<(), ActionError> {
        self.on_board(point)?;
        self.give_turn(self.turn)?;
        if let Some(node) = self.line.last_mut().filter(|_| self.board.get(point) != stone) {
            let placements = self.set_ups.entry(node.id).or_default();
            match placements.iter_mut().find(|placement| placement.point == point) {
                Some(placement) => placement.stone = stone,
                None => {
                    placements.push(Placement { point, stone });
                    node.replaced.push(Placement { point, stone: self.board.get(point) });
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
        self.tree
            .action_mut(self.current_node())
            .into_iter()
            .for_each(|it| *it = Action::SetUp(colour));
        self.turn = colour;
        Ok(())
    }

    /// Goes back to `depth` steps from the start, keeping what was played.
    pub fn back_to(&mut self, depth: usize) {
        while self.line.len() > depth
            && let Some(OpenNode { id, note, turn_before, replaced }) = self.line.pop()
        {
            if let Some(Step { action: Action::Place(point), .. }) = self.tree.get(id) {
                self.board.set(point, None);
            }
            replaced
                .into_iter()
                .for_each(|Placement { point, stone }| self.board.set(point, stone));
            self.turn = turn_before;
            self.keep(id, note);
        }
    }

    fn keep(&mut self, id: NodeId, note: Note) {
        if note != Note::default() {
            let shared = self.distinct_notes.get(&note).cloned().unwrap_or_else(|| {
                let new = Arc::new(note);
                self.distinct_notes.insert(new.clone());
                new
            });
            self.notes.set(id, shared);
        }
    }

    /// Ends the main line here, unless it has an end. What follows this position is a variation.
    pub fn end_main_line(&mut self) {
        self.stop = self.stop.or(Some(self.current_node()));
    }

    /// The note on the current position.
    pub fn note_mut(&mut self) -> &mut Note {
        self.line.last_mut().map_or(&mut self.start_note, |node| &mut node.note)
    }

    /// `point`, if the board has it.
    pub fn on_board(&self, point: Point) -> Result<Point, ActionError> {
        let size = self.board.size();
        size.contains(point).then_some(point).ok_or(ActionError::OffBoard(point, size))
    }

    /// The game, standing at the end of its main line.
    pub fn finish(mut self, rule: Rule) -> Game {
        self.back_to(0);
        let start_note = std::mem::take(&mut self.start_note);
        self.keep(NodeId::ROOT, start_note);
        let start = match self.opening {
            OpeningRule::Free => State::set_up(rule, self.board, self.turn),
            opening => State::with_opening_rule(rule, self.board.size(), opening),
        };
        Game::assemble(start, self.tree, self.notes, self.set_ups, self.stop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WalkedNode;
    use crate::testing::{board, point};
    use crate::{FoulKind, Outcome, parse_moves};

    fn push(builder: &mut GameBuilder, moves: &str) -> Result<(), ActionError> {
        let mut points = parse_moves(moves).unwrap().into_iter();
        points.try_for_each(|point| builder.push(Action::Place(point).into()))
    }

    fn game(rule: Rule, moves: &str) -> Game {
        let mut builder = GameBuilder::new(Size::DEFAULT);
        push(&mut builder, moves).unwrap();
        builder.finish(rule)
    }

    #[test]
    fn a_record_may_play_on_past_a_five_which_decides_all_the_same() {
        let mut game = game(Rule::Freestyle, "a1 a2 b1 b2 c1 c2 d1 d2 e1 h8 h9 e2");
        assert_eq!(game.state().outcome().and_then(Outcome::winner), Some(Colour::Black));
        game.seek(9);
        assert_eq!(game.state().outcome().and_then(Outcome::winner), Some(Colour::Black));
        assert_eq!(game.play(Action::Place(point("o1"))), Err(ActionError::GameOver));
        assert!(game.redo());
        assert_eq!(game.state().board().get(point("h8")), Some(Colour::White));
    }

    #[test]
    fn a_record_may_hold_a_foul() {
        let mut game = game(Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7 h8");
        assert_eq!(game.state().last_foul().map(|foul| foul.kind), Some(FoulKind::DoubleThree));
        game.undo();
        assert_eq!(game.state().last_foul(), None);
        assert!(matches!(game.play(Action::Place(point("h8"))), Err(ActionError::Forbidden(..))));
    }

    #[test]
    fn a_set_up_changes_only_its_own_branch() {
        let mut builder = GameBuilder::new(Size::DEFAULT);
        push(&mut builder, "h8 i9").unwrap();
        builder.arrange(point("h8"), None).unwrap();
        builder.arrange(point("i9"), Some(Colour::Black)).unwrap();
        builder.give_turn(Colour::White).unwrap();
        push(&mut builder, "h8").unwrap();
        builder.back_to(2);
        assert_eq!((builder.board(), builder.turn()), (&board("h8", "i9"), Colour::Black));
        let game = builder.finish(Rule::Freestyle);
        assert_eq!((game.state().board(), game.past().count()), (&board("i9", "h8"), 4));
    }

    #[test]
    fn a_variation_has_its_own_stones() {
        let mut builder = GameBuilder::new(Size::DEFAULT);
        push(&mut builder, "h8 i9 j10").unwrap();
        builder.back_to(1);
        push(&mut builder, "j10 i9").unwrap();
        assert_eq!(push(&mut builder, "h8"), Err(ActionError::Occupied(point("h8"))));
        assert!(builder.start_board_mut().is_none());
        let game = builder.finish(Rule::Freestyle);
        let depths: Vec<_> = game.tree().walk().map(|WalkedNode { depth, .. }| depth).collect();
        assert_eq!(depths, [1, 2, 3, 2, 3]);
        assert_eq!(game.state().last_stone(), Some(point("j10")));
    }
}
