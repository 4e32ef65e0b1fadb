//! The steps of a game with its variations. A *step* is one action, such as a stone or a pass.
//!
//! The nodes lie in one flat list and link to each other by id, so that nothing recurses on the
//! depth of a tree, not even dropping it. A node is never freed: deleting one only *detaches* it,
//! so an id stays valid for as long as its tree lives.

use std::iter::{once, successors};
use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Action, Step};

/// A node of a [`Tree`]: a step, and the position that it leads to.
///
/// An id has meaning only in the tree that gave it out, and in that tree's copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
// It counts from 1, so that an `Option<NodeId>` takes no more room than an id.
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The start of a game, before any step.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    /// The id of the node at `index` in the tree's list, which counts from 0.
    fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A node as [`Tree::walk`] meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WalkedNode {
    /// The node.
    pub id: NodeId,
    /// How many steps lead from the root to the node, its own included.
    pub depth: usize,
    /// The step that leads to the node.
    pub step: Step,
}

/// Steps that branch. Each node but the root has a step, and its first child continues its line.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    /// How long each step took, by the node's index. The times are kept apart from the nodes
    /// because an opening library has millions of nodes, and no times.
    times: Vec<Option<Duration>>,
}

#[derive(Clone, Debug)]
struct Node {
    /// Only the root has no edge.
    edge: Option<Edge>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

/// A node's parent, and the action that leads from the parent to the node.
#[derive(Clone, Copy, Debug)]
struct Edge {
    parent: NodeId,
    action: Action,
}

impl Node {
    fn leaf(edge: Option<Edge>) -> Self {
        Self { edge, first_child: None, last_child: None, next_sibling: None }
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: vec![Node::leaf(None)], times: Vec::new() }
    }
}

impl Tree {
    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }

    /// The step that leads to `id`. The root has none.
    pub fn get(&self, id: NodeId) -> Option<Step> {
        let edge = self.node(id).edge?;
        let took = self.times.get(id.index()).copied().flatten();
        Some(Step { action: edge.action, took })
    }

    /// The action that leads to `id`. The root has none.
    pub fn action(&self, id: NodeId) -> Option<Action> {
        self.node(id).edge.map(|edge| edge.action)
    }

    /// The node before `id`. The root has none.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).edge.map(|edge| edge.parent)
    }

    /// The nodes that follow `id`: the one that continues its line, and then the variations.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(id).first_child, |&child| self.node(child).next_sibling)
    }

    /// Whether any step follows `id`.
    pub fn has_children(&self, id: NodeId) -> bool {
        self.node(id).first_child.is_some()
    }

    /// The first child of `parent` that `action` leads to.
    pub fn child_by(&self, parent: NodeId, action: Action) -> Option<NodeId> {
        self.children(parent).find(|&child| self.action(child) == Some(action))
    }

    /// Every node but the root, depth first: each before its children, and the main line first.
    pub fn walk(&self) -> impl Iterator<Item = WalkedNode> {
        let first = self.next_in_walk(NodeId::ROOT, 0);
        successors(first, |node| self.next_in_walk(node.id, node.depth))
    }

    /// The first child of `id`, or else the next sibling of the nearest node above that has one.
    fn next_in_walk(&self, mut id: NodeId, mut depth: usize) -> Option<WalkedNode> {
        let walked = |id, depth| self.get(id).map(|step| WalkedNode { id, depth, step });
        if let Some(child) = self.node(id).first_child {
            return walked(child, depth + 1);
        }
        loop {
            if let Some(sibling) = self.node(id).next_sibling {
                return walked(sibling, depth);
            }
            id = self.parent(id)?;
            depth -= 1;
        }
    }

    /// The root, and then every other node in the order of a [walk](Self::walk).
    pub fn walk_ids(&self) -> impl Iterator<Item = NodeId> {
        once(NodeId::ROOT).chain(self.walk().map(|node| node.id))
    }

    /// The nodes that lead to `id`, itself included. The root is left out.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&id| self.parent(id)).collect();
        // The path runs upwards so far, and its last node is the root.
        path.pop();
        path.reverse();
        path
    }

    /// The root, its first child, that node's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        once(NodeId::ROOT).chain(self.line_after(NodeId::ROOT))
    }

    /// The first child of `id`, that node's first child, and so on.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(id).first_child, |&id| self.node(id).first_child)
    }

    /// Whether neither `id` nor any node above it has been detached.
    pub(crate) fn is_attached(&self, id: NodeId) -> bool {
        self.path_to(id).into_iter().all(|node| self.rank(node).is_some())
    }

    /// The index of `id` among its parent's children, or `None` if it is detached.
    pub(crate) fn rank(&self, id: NodeId) -> Option<usize> {
        self.children(self.parent(id)?).position(|child| child == id)
    }

    /// Whether this tree has given out `id`.
    pub(crate) fn contains(&self, id: NodeId) -> bool {
        id.index() < self.nodes.len()
    }

    /// Every node in the order in which it was added, detached ones too.
    pub(crate) fn ids(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).map(NodeId::from_index)
    }

    /// Adds a last child to `parent`.
    pub(crate) fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = NodeId::from_index(self.nodes.len());
        match self.node(parent).last_child {
            Some(sibling) => self.node_mut(sibling).next_sibling = Some(id),
            None => self.node_mut(parent).first_child = Some(id),
        }
        self.node_mut(parent).last_child = Some(id);
        if step.took.is_some() {
            // `times` reaches only as far as the last timed node, so the gap is filled first.
            self.times.resize(id.index(), None);
            self.times.push(step.took);
        }
        self.nodes.push(Node::leaf(Some(Edge { parent, action: step.action })));
        id
    }

    /// Gives `id` this [rank](Self::rank) among its siblings, or detaches it if `rank` is `None`. A
    /// detached node keeps all that is below it, and can be put back.
    pub(crate) fn set_rank(&mut self, id: NodeId, rank: Option<usize>) {
        let Some(parent) = self.parent(id) else {
            return;
        };
        let mut siblings: Vec<_> = self.children(parent).filter(|&child| child != id).collect();
        if let Some(rank) = rank {
            siblings.insert(rank.min(siblings.len()), id);
        }
        self.set_children(parent, &siblings);
    }

    /// Makes `children` the children of `parent`, in this order, and detaches any others. Each of
    /// them must have been added to `parent`.
    pub(crate) fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        self.node_mut(parent).first_child = children.first().copied();
        self.node_mut(parent).last_child = children.last().copied();
        for (index, &child) in children.iter().enumerate() {
            self.node_mut(child).next_sibling = children.get(index + 1).copied();
        }
    }

    /// Replaces the action that leads to `id`.
    pub(crate) fn set_action(&mut self, id: NodeId, action: Action) {
        if let Some(edge) = &mut self.node_mut(id).edge {
            edge.action = action;
        }
    }

    /// The action of every node, detached ones too.
    pub(crate) fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.nodes.iter_mut().filter_map(|node| node.edge.as_mut()).map(|edge| &mut edge.action)
    }
}
