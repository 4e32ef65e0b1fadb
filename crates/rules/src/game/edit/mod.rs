//! The edits that a study board makes to a game: variations, notes, rotation and a change of rule.
//!
//! Making a [`Change`] returns the change that reverses it. So one mechanism serves an edit, its
//! undo and its redo, and none of them needs a copy of the tree.
//!
//! The *cursor* is the node at which the game stands. The *early end* is a node at which the main
//! line stops although steps follow it.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use super::Game;
use crate::{Action, ActionError, NodeId, Note, Point, Rule, Step, Symmetry};

/// What [`Game::revert`] needs to take an edit back. Edits must be reverted in reverse order.
#[derive(Clone, Debug)]
pub struct Undo {
    /// Where the cursor goes once the change is made.
    cursor: NodeId,
    change: Change,
}

/// One edit, as data. Deleting and restoring a node are both a `Reorder`.
#[derive(Clone, Debug)]
enum Change {
    /// Moves nodes among their siblings, and sets the node at which the main line ends early.
    Reorder {
        ranks: Vec<NodeRank>,
        early_end: Option<NodeId>,
    },
    SetNote(NodeId, Note),
    Transform(Symmetry),
    SetRule(Rule),
}

/// Where a node is to stand among its siblings.
#[derive(Clone, Debug)]
struct NodeRank {
    id: NodeId,
    /// The index among the siblings, or `None` for a node that is deleted.
    rank: Option<usize>,
}

impl Game {
    /// Plays at the cursor, and keeps what follows it.
    ///
    /// A new step becomes the last variation. A step that is there already is only followed, and
    /// leaves nothing to undo.
    pub fn explore(&mut self, step: impl Into<Step>) -> Result<Option<Undo>, ActionError> {
        let step = step.into();
        if let Some(known) = self.tree.child_by(self.cursor, step.action) {
            self.go_to(known);
            return Ok(None);
        }
        self.state.allows(step.action)?;
        Ok(Some(self.add_variation(step)))
    }

    /// Adds a stone that is forbidden to Black, as a record may have it. Does nothing and returns
    /// `None` if `point` is no foul, or if the opening is not over.
    pub fn commit_foul(&mut self, point: Point) -> Option<Undo> {
        let is_foul = matches!(self.state.check(point), Err(ActionError::Forbidden(..)));
        let is_in_opening = self.state.duty().is_some();
        if !is_foul || is_in_opening {
            return None;
        }
        Some(self.add_variation(Action::Place(point).into()))
    }

    /// Adds `step` as the last child of the cursor, unchecked, and moves the cursor past it.
    fn add_variation(&mut self, step: Step) -> Undo {
        let parent = self.cursor;
        self.state.apply_unchecked(step.action);
        self.cursor = self.tree.add(parent, step);
        Undo { cursor: parent, change: self.deletion(self.cursor) }
    }

    /// Makes the line through `id` the main line.
    pub fn promote(&mut self, id: NodeId) -> Undo {
        let path = self.tree.path_to(id);
        // An early end no longer holds if the new main line runs on past it.
        let path_goes_beyond = |end| path.iter().any(|&node| self.tree.parent(node) == Some(end));
        let early_end = self.early_end.filter(|&end| !path_goes_beyond(end));
        let ranks = path.into_iter().map(|id| NodeRank { id, rank: Some(0) }).collect();
        self.edit(Change::Reorder { ranks, early_end }, self.cursor)
    }

    /// Deletes `id` with all that follows from it. Returns `None` for the root, which cannot be
    /// deleted.
    pub fn delete(&mut self, id: NodeId) -> Option<Undo> {
        let parent = self.tree.parent(id)?;
        let deletes_cursor = self.tree.path_to(self.cursor).contains(&id);
        let cursor = if deletes_cursor { parent } else { self.cursor };
        Some(self.edit(self.deletion(id), cursor))
    }

    /// The change that deletes `id`.
    fn deletion(&self, id: NodeId) -> Change {
        Change::Reorder { ranks: vec![NodeRank { id, rank: None }], early_end: self.early_end }
    }

    /// Replaces the note on the position at the cursor. Labels and marks off the board are dropped.
    pub fn annotate(&mut self, mut note: Note) -> Undo {
        note.move_points(|point| self.start.size().contains(point).then_some(point));
        self.edit(Change::SetNote(self.cursor, note), self.cursor)
    }

    /// Rotates or mirrors the whole game.
    pub fn transform(&mut self, symmetry: Symmetry) -> Undo {
        self.edit(Change::Transform(symmetry), self.cursor)
    }

    /// Judges the same moves by another rule.
    pub fn change_rule(&mut self, rule: Rule) -> Undo {
        self.edit(Change::SetRule(rule), self.cursor)
    }

    /// Takes an edit back. Reverting what this returns makes the edit again.
    pub fn revert(&mut self, undo: Undo) -> Undo {
        self.edit(undo.change, undo.cursor)
    }

    /// Makes `change`, and moves the cursor to `cursor`.
    fn edit(&mut self, change: Change, cursor: NodeId) -> Undo {
        let undo = Undo { cursor: self.cursor, change: self.make_change(change) };
        self.go_to(cursor);
        undo
    }

    /// Makes `change`, and returns the change that reverses it.
    fn make_change(&mut self, change: Change) -> Change {
        match change {
            Change::Reorder { ranks, early_end } => {
                // The nodes have different parents, so the order in which they move is no matter.
                let mut old_ranks = Vec::new();
                for NodeRank { id, rank } in ranks {
                    old_ranks.push(NodeRank { id, rank: self.tree.rank(id) });
                    self.tree.set_rank(id, rank);
                }
                let old_end = std::mem::replace(&mut self.early_end, early_end);
                Change::Reorder { ranks: old_ranks, early_end: old_end }
            }
            Change::SetNote(id, note) => {
                let old_note = self.notes.take(id);
                self.notes.set(id, Arc::new(note));
                Change::SetNote(id, old_note)
            }
            Change::Transform(symmetry) => {
                self.transform_stones(symmetry);
                self.transform_notes(symmetry);
                Change::Transform(symmetry.inverse())
            }
            Change::SetRule(rule) => {
                let old_rule = self.start.rule();
                self.start = self.start.set_up_again(rule, self.start.board().clone());
                Change::SetRule(old_rule)
            }
        }
    }

    fn transform_stones(&mut self, symmetry: Symmetry) {
        let size = self.start.size();
        let board = self.start.board().transformed(symmetry);
        self.start = self.start.set_up_again(self.start.rule(), board);
        for placement in self.set_ups.values_mut().flatten() {
            placement.point = symmetry.apply(placement.point, size);
        }
        for action in self.tree.actions_mut() {
            if let Action::Place(point) | Action::Offer(point) = action {
                *point = symmetry.apply(*point, size);
            }
        }
    }

    fn transform_notes(&mut self, symmetry: Symmetry) {
        let size = self.start.size();
        // Each distinct note is transformed once, so that the nodes that shared it share its image.
        let mut images = HashMap::new();
        for note in self.notes.iter_mut() {
            let image = images.entry(Arc::clone(note)).or_insert_with(|| {
                let mut image = Note::clone(note);
                image.move_points(|point| Some(symmetry.apply(point, size)));
                Arc::new(image)
            });
            *note = Arc::clone(image);
        }
    }
}
