//! An ordered tree in one flat list, so that nothing recurses on its depth.

use std::iter::successors;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Debug)]
struct Node<T> {
    /// The parent, and what leads here from it. The root has neither.
    edge: Option<(NodeId, T)>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

/// Each node but the root carries a `T`. The first child continues the main line.
#[derive(Clone, Debug)]
pub struct Tree<T> {
    nodes: Vec<Node<T>>,
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self { nodes: vec![Node { edge: None, first_child: None, next_sibling: None }] }
    }
}

impl<T> Tree<T> {
    fn node(&self, id: NodeId) -> &Node<T> {
        &self.nodes[id.0 as usize]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node<T> {
        &mut self.nodes[id.0 as usize]
    }

    pub fn get(&self, id: NodeId) -> Option<&T> {
        self.node(id).edge.as_ref().map(|(_, value)| value)
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).edge.as_ref().map(|&(parent, _)| parent)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(id).first_child, |&child| self.node(child).next_sibling)
    }

    /// The nodes that lead from the root, which is left out, to `id`.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(id), |&id| self.parent(id)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The main line below `id`.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.node(id).first_child, |&id| self.node(id).first_child)
    }

    /// Adds a last child to `parent`.
    pub fn add(&mut self, parent: NodeId, value: T) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        match self.children(parent).last() {
            Some(sibling) => self.node_mut(sibling).next_sibling = Some(id),
            None => self.node_mut(parent).first_child = Some(id),
        }
        self.nodes.push(Node {
            edge: Some((parent, value)),
            first_child: None,
            next_sibling: None,
        });
        id
    }

    /// Cuts off everything below `id`. The nodes stay allocated, so no id ever dangles.
    pub fn prune(&mut self, id: NodeId) {
        self.node_mut(id).first_child = None;
    }
}
