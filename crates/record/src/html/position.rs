//! Every position of a game, in one walk. [`Game::state_at`] would replay a whole line for each.

use std::collections::BTreeMap;

use gomoku_rules::{
    Action, Board, Colour, Game, NodeId, Placement, Point, Procedure, State, WalkedNode,
};

pub type Positions = BTreeMap<NodeId, Position>;

#[derive(Clone)]
pub struct Position {
    /// Its place among the game's positions, by which the script knows it.
    pub index: usize,
    /// How many stones and passes lead here.
    pub number: usize,
    pub turn: Colour,
    pub board: Board,
    /// How the board differs from the one before.
    pub changes: Vec<Placement>,
    /// The stone of the latest move, which a swap or a resignation does not change.
    pub last: Option<Point>,
    pub five: Option<Vec<Point>>,
    pub procedure: Procedure,
}

pub fn all(game: &Game) -> Positions {
    let start = game.start();
    let root = Position {
        index: 0,
        number: 0,
        turn: start.turn(),
        board: start.board().clone(),
        changes: start
            .board()
            .stones()
            .map(|(point, colour)| Placement { point, stone: Some(colour) })
            .collect(),
        last: None,
        five: start.five().map(Vec::from),
        procedure: start.procedure().clone(),
    };
    let mut positions = Positions::from([(NodeId::ROOT, root)]);
    for WalkedNode { id, step, .. } in game.tree().walk() {
        let before = &positions[&game.tree().parent(id).unwrap_or(NodeId::ROOT)];
        let position = Position { index: positions.len(), ..before.after(game, id, step.action) };
        positions.insert(id, position);
    }
    positions
}

impl Position {
    fn after(&self, game: &Game, id: NodeId, action: Action) -> Self {
        let (rule, mut next) = (game.start().rule(), self.clone());
        next.number += usize::from(action.is_move());
        next.turn = self.turn.after(action);
        next.procedure.advance(action);
        next.changes = match action {
            Action::Place(point) => vec![Placement { point, stone: Some(self.turn) }],
            _ => game.set_up_at(id).into(),
        };
        next.changes.iter().for_each(|&Placement { point, stone }| next.board.set(point, stone));
        match action {
            Action::Place(point) => {
                next.last = Some(point);
                next.five = next.five.or_else(|| rule.winning_row(&next.board, point, self.turn));
            }
            Action::SetUp(turn) => {
                next.last = None;
                next.five = State::set_up(rule, next.board.clone(), turn).five().map(Vec::from);
            }
            Action::Pass => next.last = None,
            _ => {}
        }
        next
    }
}
