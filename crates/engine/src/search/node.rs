//! What the search asks about one position: its value within a window, to a depth.

use super::depth::Depth;
use super::value::Value;

/// What a node is expected to do, in Knuth and Moore's three kinds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeKind {
    /// The node is on the principal variation, so its value should lie inside the window.
    Pv,
    /// The node should find a move that reaches beta.
    Cut,
    /// The node should find no move above alpha.
    All,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub kind: NodeKind,
    /// The side to move is already sure of this much.
    pub alpha: Value,
    /// The opponent would avoid a position that is worth this much.
    pub beta: Value,
    pub depth: Depth,
}

impl Node {
    #[inline]
    pub(crate) fn is_pv(self) -> bool {
        self.kind == NodeKind::Pv
    }

    /// The node after a move, with the whole window.
    #[inline]
    pub(crate) fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            NodeKind::Pv => NodeKind::Pv,
            NodeKind::Cut => NodeKind::All,
            NodeKind::All => NodeKind::Cut,
        };
        Self { kind, alpha: -self.beta, beta: -self.alpha, depth }
    }

    /// The node after a move, with a null window that asks only whether the move beats alpha.
    #[inline]
    pub(crate) fn null_window_child(self, depth: Depth) -> Self {
        Self { kind: NodeKind::Cut, alpha: -self.alpha - 1, beta: -self.alpha, depth }
    }
}
