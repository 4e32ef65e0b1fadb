//! Every position of a game, worked out in one walk for its web page. [`Game::state_at`] would
//! replay a whole line for each.

use std::collections::BTreeMap;

use gomoku_rules::{Action, Board, Colour, Game, NodeId, Placement, Point, Procedure, State};

pub type Positions = BTreeMap<NodeId, Position>;

/// What the page shows of one node.
#[derive(Clone)]
pub struct Position {
    /// The node's place in a walk of the tree, by which the page's script knows it.
    pub index: usize,
    /// How many stones and passes lead here.
    pub move_number: usize,
    /// The colour of the next stone.
    pub turn: Colour,
    pub board: Board,
    /// How the board differs from the one before.
    pub changes: Vec<Placement>,
    /// The stone of the latest move. A swap or a resignation leaves it as it is, and a pass or a
    /// set-up clears it.
    pub last_stone: Option<Point>,
    /// The row that has won.
    pub five: Option<Vec<Point>>,
    /// How far the opening rule has come, with its swaps and offered fifth moves.
    pub procedure: Procedure,
}

/// The position at the start of `game`, and after each step of it and of its variations.
pub fn of_every_node(game: &Game) -> Positions {
    let mut positions = Positions::from([(NodeId::ROOT, Position::at_start(game.start()))]);
    for node in game.tree().walk() {
        let parent = game.tree().parent(node.id).unwrap_or(NodeId::ROOT);
        let mut position = positions[&parent].after(game, node.id, node.step.action);
        position.index = positions.len();
        positions.insert(node.id, position);
    }
    positions
}

impl Position {
    fn at_start(start: &State) -> Self {
        Self {
            index: 0,
            move_number: 0,
            turn: start.turn(),
            board: start.board().clone(),
            changes: start.board().placements(),
            last_stone: None,
            five: start.five().map(Vec::from),
            procedure: start.procedure().clone(),
        }
    }

    /// The position at `id`, to which `action` leads from this one.
    fn after(&self, game: &Game, id: NodeId, action: Action) -> Self {
        let rule = game.start().rule();
        let mut next = self.clone();
        if action.is_move() {
            next.move_number += 1;
        }
        next.turn = self.turn.after(action);
        next.procedure.advance(action);
        next.changes = match action {
            Action::Place(point) => vec![Placement { point, stone: Some(self.turn) }],
            Action::SetUp(_) => game.set_up_at(id).into(),
            _ => Vec::new(),
        };
        next.board.arrange(&next.changes);
        match action {
            Action::Place(point) => {
                next.last_stone = Some(point);
                if next.five.is_none() {
                    next.five = rule.winning_row(&next.board, point, self.turn);
                }
            }
            Action::SetUp(turn) => {
                next.last_stone = None;
                next.five = State::set_up(rule, next.board.clone(), turn).five().map(Vec::from);
            }
            Action::Pass => next.last_stone = None,
            // The other actions leave the last stone and the five as they are.
            _ => {}
        }
        next
    }
}
