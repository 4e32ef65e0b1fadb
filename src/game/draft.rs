//! A game being copied from a record.

use super::state::check_room;
use super::{
    Action, Board, Colour, Game, Illegal, NodeId, Note, OpeningRule, Point, Procedure, Rule, Size,
    State, Step, Tree,
};

/// Grows a game's tree one line after another. Unlike [`Game::play`] it takes fouls and play after
/// a five, since records have them; a stone only has to fit the board and the opening rule.
pub struct Draft {
    /// The position at the end of `line`.
    board: Board,
    /// The colour of the next stone there.
    turn: Colour,
    opening: OpeningRule,
    tree: Tree<Step>,
    /// By the node's index. A library has a note on most of its nodes, and a map would be slow.
    notes: Vec<Option<(NodeId, Box<Note>)>>,
    line: Vec<NodeId>,
    stop: Option<NodeId>,
}

impl Draft {
    pub fn new(size: Size) -> Self {
        Self::opened(size, OpeningRule::Free)
    }

    pub fn opened(size: Size, opening: OpeningRule) -> Self {
        Self {
            board: Board::new(size),
            turn: Colour::Black,
            opening,
            tree: Tree::default(),
            notes: Vec::new(),
            line: Vec::new(),
            stop: None,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The stones and the side to move that the game starts with, until it has a step. An opening rule
    /// starts from an empty board.
    pub fn start_mut(&mut self) -> Option<(&mut Board, &mut Colour)> {
        let unplayed = self.tree.children(NodeId::ROOT).next().is_none();
        (unplayed && self.opening == OpeningRule::Free).then_some((&mut self.board, &mut self.turn))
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
            && let Some(step) = line.next().and_then(|&id| self.tree.get(id))
        {
            procedure.advance(step.action);
        }
        procedure
    }

    pub fn here(&self) -> NodeId {
        self.line.last().copied().unwrap_or(NodeId::ROOT)
    }

    /// Whether a stone fits at `point`.
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        check_room(&self.board, point)
    }

    /// Extends the current line. If it was extended here before, this starts a variation.
    pub fn push(&mut self, step: Step) -> Result<(), Illegal> {
        if self.tree.get(self.here()).is_some_and(|last| last.action.is_ending()) {
            return Err(Illegal::GameOver);
        }
        if let Action::Place(point) | Action::Offer(point) = step.action {
            self.check(point)?;
        }
        self.procedure().check(&self.board, step.action)?;
        if let Action::Place(point) = step.action {
            self.board.set(point, Some(self.turn));
        }
        self.turn = self.turn.after(step.action);
        self.line.push(self.tree.add(self.here(), step));
        Ok(())
    }

    /// Goes back to `depth` steps from the start, keeping what was played.
    pub fn back_to(&mut self, depth: usize) {
        for step in self.line.drain(depth.min(self.line.len())..).filter_map(|id| self.tree.get(id))
        {
            if let Action::Place(point) = step.action {
                self.board.set(point, None);
            }
            self.turn = self.turn.after(step.action);
        }
    }

    /// Ends the main line here, unless it has an end. What follows this position is a variation.
    pub fn end_main_line(&mut self) {
        self.stop = self.stop.or(Some(self.here()));
    }

    /// The note on the current position.
    pub fn note(&mut self) -> &mut Note {
        let here = self.here();
        if self.notes.len() <= here.index() {
            self.notes.resize(here.index() + 1, None);
        }
        &mut self.notes[here.index()].get_or_insert_with(|| (here, Box::default())).1
    }

    /// `point`, if the board has it.
    pub fn on_board(&self, point: Point) -> Result<Point, Illegal> {
        let size = self.board.size();
        size.contains(point).then_some(point).ok_or(Illegal::OffBoard(point, size))
    }

    /// The game, standing at the end of its main line.
    pub fn finish(mut self, rule: Rule) -> Game {
        self.back_to(0);
        let start = match self.opening {
            OpeningRule::Free => State::set_up(rule, self.board, self.turn),
            opening => State::opened(rule, self.board.size(), opening),
        };
        Game::assemble(
            start,
            self.tree,
            self.notes.into_iter().flatten().map(|(id, note)| (id, *note)),
            self.stop,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::point;
    use crate::game::{FoulKind, Outcome, parse_moves};

    fn push(draft: &mut Draft, moves: &str) -> Result<(), Illegal> {
        let mut points = parse_moves(moves).unwrap().into_iter();
        points.try_for_each(|point| draft.push(Action::Place(point).into()))
    }

    fn game(rule: Rule, moves: &str) -> Game {
        let mut draft = Draft::new(Size::DEFAULT);
        push(&mut draft, moves).unwrap();
        draft.finish(rule)
    }

    #[test]
    fn a_record_may_play_on_past_a_five() {
        let mut game = game(Rule::Freestyle, "a1 a2 b1 b2 c1 c2 d1 d2 e1 h8 h9");
        assert_eq!(game.state().to_move(), Some(Colour::White));
        game.seek(9);
        assert_eq!(game.state().outcome().and_then(Outcome::winner), Some(Colour::Black));
        assert_eq!(game.play(Action::Place(point("o1"))), Err(Illegal::GameOver));
        assert!(game.redo());
        assert_eq!(game.state().board().get(point("h8")), Some(Colour::White));
    }

    #[test]
    fn a_record_may_hold_a_foul() {
        let mut game = game(Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7 h8");
        assert_eq!(game.state().last_foul().map(|foul| foul.kind), Some(FoulKind::DoubleThree));
        game.undo();
        assert_eq!(game.state().last_foul(), None);
        assert!(matches!(game.play(Action::Place(point("h8"))), Err(Illegal::Forbidden(..))));
    }

    #[test]
    fn a_variation_has_its_own_stones() {
        let mut draft = Draft::new(Size::DEFAULT);
        push(&mut draft, "h8 i9 j10").unwrap();
        draft.back_to(1);
        push(&mut draft, "j10 i9").unwrap();
        assert_eq!(push(&mut draft, "h8"), Err(Illegal::Occupied(point("h8"))));
        assert!(draft.start_mut().is_none());
        let game = draft.finish(Rule::Freestyle);
        let depths: Vec<_> = game.tree().walk().map(|(_, depth, _)| depth).collect();
        assert_eq!(depths, [1, 2, 3, 2, 3]);
        assert_eq!(game.state().last_stone(), Some(point("j10")));
    }
}
