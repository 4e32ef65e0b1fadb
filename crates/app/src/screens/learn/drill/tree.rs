//! What the tree of a drill says about a position on the board.
//!
//! The tree is read as a graph of positions, in which mirror images are one position. So the player
//! may play a mirror image of the tree's move, which *turns* the board, and lines that reach the
//! same position are learnt only once.

use gomoku_coach::position_graph::{GraphPosition, MoveQuality, PositionGraph, PositionId};
use gomoku_rules::{Action, Colour, Duty, Game, Point, State};

/// A stone that leads to a position of the tree.
#[derive(Clone, Copy)]
pub(super) struct TreeMove {
    pub point: Point,
    pub quality: MoveQuality,
}

pub(super) struct DrillTree {
    graph: PositionGraph,
    /// The player's colour. The app plays the other.
    player: Colour,
}

pub(super) fn position_id(state: &State) -> PositionId {
    GraphPosition::of(state).id()
}

impl DrillTree {
    pub(super) fn new(graph: PositionGraph, player: Colour) -> Self {
        Self { graph, player }
    }

    /// The positions that the tree reaches from `position` in one step.
    pub(super) fn successors(&self, position: PositionId) -> Vec<PositionId> {
        let mut successors: Vec<_> =
            self.graph.edges_from(position).iter().map(|edge| edge.to).collect();
        successors.dedup();
        successors
    }

    /// The player's stones that the tree has in `state`, in every mirror image. There are none
    /// unless it is the player's turn to place a stone.
    pub(super) fn moves(&self, state: &State) -> Vec<TreeMove> {
        // A duty is what an opening rule asks for next. There is none after the opening.
        let places_stone = matches!(state.duty(), None | Some(Duty::Place(_)));
        if state.turn() != self.player || !places_stone {
            return Vec::new();
        }
        let here = GraphPosition::of(state);
        let mut moves = Vec::new();
        for point in state.size().points().filter(|&point| state.board().is_free(point)) {
            let there = here.after(Action::Place(point));
            if let Some(quality) = self.graph.move_quality(here.id(), there.id(), self.player)
                && state.check(point).is_ok()
            {
                moves.push(TreeMove { point, quality });
            }
        }
        moves
    }

    /// The tree's sound moves. In a position that is lost anyway, the moves that put up a fight are
    /// right instead.
    pub(super) fn right_moves(&self, state: &State) -> Vec<Point> {
        let mut moves = self.moves(state);
        let has_sound_move = moves.iter().any(|found| found.quality == MoveQuality::Sound);
        let wanted = if has_sound_move { MoveQuality::Sound } else { MoveQuality::LosesLater };
        moves.retain(|found| found.quality == wanted);
        moves.iter().map(|found| found.point).collect()
    }

    pub(super) fn comment_at(&self, state: &State) -> &str {
        self.graph.comment(position_id(state))
    }

    pub(super) fn comment_after(&self, state: &State, point: Point) -> &str {
        let there = GraphPosition::of(state).after(Action::Place(point));
        self.graph.comment(there.id())
    }

    /// Takes `game` one step on, to `target`. The step is the tree's own, unless the board is
    /// turned.
    pub(super) fn step_to(&self, game: &mut Game, target: PositionId) {
        let here = GraphPosition::of(game.state());
        let edges = self.graph.edges_from(here.id()).iter().filter(|edge| edge.to == target);
        let nodes: Vec<_> = edges.map(|edge| edge.node).collect();

        let tree = self.graph.game.tree();
        let trees_own = nodes.iter().filter_map(|&node| tree.get(node)).map(|step| step.action);
        for action in trees_own.chain(game.state().candidate_actions()) {
            if here.after(action).id() == target && game.play_recorded(action).is_ok() {
                return;
            }
        }
        // No action leads there, so the step sets up stones. The board takes the tree's own line
        // instead.
        if let Some(&node) = nodes.first() {
            *game = self.graph.game.single_line_to(node);
        }
    }
}
