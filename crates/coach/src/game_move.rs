//! The moves of a game, each with the positions around it.
//!
//! A *step* is one action of a game, counted from 0. A *move* is a step that places a stone or
//! passes. Other steps, such as a choice of colour or a resignation, are no moves.

use gomoku_rules::{Action, Game, NodeId, Point, State};

/// A stone or a pass that was played in a game.
pub struct GameMove {
    pub step: usize,
    /// It is `None` for a pass.
    pub point: Option<Point>,
    /// Whether an opening rule still governed the game. The two positions leave that rule out.
    pub is_in_opening: bool,
    pub before: State,
    pub after: State,
}

impl GameMove {
    /// The moves up to the game's cursor. A record may play on after the game is over, and those
    /// moves are left out.
    pub fn all_of(game: &Game) -> Vec<Self> {
        let nodes = game.tree().path_to(game.cursor());
        let mut moves = Vec::new();
        let mut before = game.state_at(NodeId::ROOT).into_owned();
        for (step, (node, played)) in nodes.into_iter().zip(game.past()).enumerate() {
            let after = game.state_at(node).into_owned();
            if played.action.is_move() && before.to_move().is_some() {
                let point = match played.action {
                    Action::Place(point) => Some(point),
                    _ => None,
                };
                moves.push(Self {
                    step,
                    point,
                    is_in_opening: before.duty().is_some(),
                    before: before.without_opening_rule(),
                    after: after.without_opening_rule(),
                });
            }
            before = after;
        }
        moves
    }
}

/// The last of the `moves` that follow one from another. That is all of them, unless the record
/// sets up other stones in the middle of the game.
pub fn since_last_set_up(moves: &[GameMove]) -> &[GameMove] {
    let follows = |earlier: &GameMove, later: &GameMove| {
        earlier.after.board() == later.before.board() && earlier.after.turn() == later.before.turn()
    };
    moves.chunk_by(follows).last().unwrap_or_default()
}
