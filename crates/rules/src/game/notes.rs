//! Where a game keeps the notes of its positions.

use std::sync::Arc;

use crate::{NodeId, Note};

/// The note of each node that has one. A blank note is never stored.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    /// A list is smaller than a map, since an opening library has a note on most of its millions of
    /// nodes. Equal notes can be shared, also between copies of the game.
    by_node_index: Vec<Option<Arc<Note>>>,
}

impl Notes {
    pub fn get(&self, id: NodeId) -> Option<&Note> {
        self.by_node_index.get(id.index())?.as_deref()
    }

    /// Removes the note of `id` and returns it, or a blank one if there is none.
    pub fn take(&mut self, id: NodeId) -> Note {
        let note = self.by_node_index.get_mut(id.index()).and_then(Option::take);
        note.map(Arc::unwrap_or_clone).unwrap_or_default()
    }

    pub fn set(&mut self, id: NodeId, note: Arc<Note>) {
        if note.is_empty() {
            self.take(id);
            return;
        }
        if self.by_node_index.len() <= id.index() {
            self.by_node_index.resize(id.index() + 1, None);
        }
        self.by_node_index[id.index()] = Some(note);
    }

    /// Lets `change` work on the note of `id`, or on a blank one if there is none.
    pub fn update(&mut self, id: NodeId, change: impl FnOnce(&mut Note)) {
        let mut note = self.take(id);
        change(&mut note);
        self.set(id, Arc::new(note));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Arc<Note>> {
        self.by_node_index.iter_mut().flatten()
    }
}
