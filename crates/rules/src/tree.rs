//! The steps of a game with its variations, in one flat list, so that nothing recurses on their
//! depth.

use std::iter::{once, successors};
use std::num::NonZeroU32;
use std::time::Duration;

use super::{Action, Step};

/// Counts from 1, so that a missing link takes no room.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
struct Node {
    /// The parent, and what leads here from it. The root has neither.
    edge: Option<(NodeId, Action)>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl Node {
    fn leaf(edge: Option<(NodeId, Action)>) -> Self {
        Self { edge, first_child: None, last_child: None, next_sibling: None }
    }
}

/// A node as [`Tree::walk`] meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WalkedNode {
    pub id: NodeId,
    pub depth: usize,
    pub step: Step,
}

/// Each node but the root has a step. The first child continues the main line.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    /// By the node's index. They are kept apart because an opening library has millions of nodes,
    /// and no times.
    times: Vec<Option<Duration>>,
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

    pub fn get(&self, id: NodeId) -> Option<Step> {
        let (_, action) = self.node(id).edge?;
        Some(Step { action, took: self.times.get(id.index()).copied().flatten() })
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).edge.as_ref().map(|&(parent, _)| parent)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(id).first_child, |&child| self.node(child).next_sibling)
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).next_sibling
    }

    /// Every node but the root, with its depth: each before its children, the main line first.
    pub fn walk(&self) -> impl Iterator<Item = WalkedNode> {
        let next = |&(id, depth): &(NodeId, usize)| {
            let child = self.node(id).first_child.map(|child| (child, depth + 1));
            let mut upwards = successors(Some(id), |&id| self.parent(id)).enumerate();
            child
                .or_else(|| upwards.find_map(|(up, id)| Some((self.next_sibling(id)?, depth - up))))
        };
        let nodes = successors(Some((NodeId::ROOT, 0)), next);
        nodes.filter_map(|(id, depth)| Some(WalkedNode { id, depth, step: self.get(id)? }))
    }

    /// The nodes that lead from the root, which is left out, to `id`.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&id| self.parent(id)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The root, its first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        once(NodeId::ROOT).chain(self.line_after(NodeId::ROOT))
    }

    /// The main line below `id`.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(id).first_child, |&id| self.node(id).first_child)
    }

    /// Adds a last child to `parent`.
    pub fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        match self.node_mut(parent).last_child.replace(id) {
            Some(sibling) => self.node_mut(sibling).next_sibling = Some(id),
            None => self.node_mut(parent).first_child = Some(id),
        }
        if step.took.is_some() {
            self.times.resize(id.index(), None);
            self.times.push(step.took);
        }
        self.nodes.push(Node::leaf(Some((parent, step.action))));
        id
    }

    /// Puts `id` at `place` among its siblings, or takes it out of the tree, and returns the place
    /// that it had. A node that is out keeps all below it, and can be put back.
    pub(super) fn reorder(&mut self, id: NodeId, place: Option<usize>) -> Option<usize> {
        let parent = self.parent(id)?;
        let mut siblings: Vec<_> = self.children(parent).collect();
        let before = siblings.iter().position(|&sibling| sibling == id);
        siblings.retain(|&sibling| sibling != id);
        if let Some(place) = place {
            siblings.insert(place.min(siblings.len()), id);
        }
        self.set_children(parent, &siblings);
        before
    }

    /// Links `children` to `parent`, in this order. Each of them must have been added to it.
    pub(super) fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        self.node_mut(parent).first_child = children.first().copied();
        self.node_mut(parent).last_child = children.last().copied();
        for (index, &child) in children.iter().enumerate() {
            self.node_mut(child).next_sibling = children.get(index + 1).copied();
        }
    }

    pub(super) fn contains(&self, id: NodeId) -> bool {
        id.index() < self.nodes.len()
    }

    /// Every node in the order in which it was added, also those that are out of the tree.
    pub(super) fn ids(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).map(|index| NodeId(NonZeroU32::MIN.saturating_add(index as u32)))
    }

    pub(super) fn action_mut(&mut self, id: NodeId) -> Option<&mut Action> {
        self.node_mut(id).edge.as_mut().map(|(_, action)| action)
    }

    /// Every action, also of the nodes that are out of the tree.
    pub(super) fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.nodes.iter_mut().filter_map(|node| node.edge.as_mut()).map(|(_, action)| action)
    }

    /// Cuts off everything below `id`. The nodes stay allocated, so no id ever dangles.
    pub fn prune(&mut self, id: NodeId) {
        let node = self.node_mut(id);
        (node.first_child, node.last_child) = (None, None);
    }
}
