//! The notes of a game's positions.

use std::sync::Arc;

use super::{NodeId, Note};

/// By the node's index, as a library has a note on most of its millions of nodes. Equal notes are
/// shared, also between copies of the game. None is blank.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes(Vec<Option<Arc<Note>>>);

impl Notes {
    pub fn get(&self, id: NodeId) -> Option<&Note> {
        self.0.get(id.index())?.as_deref()
    }

    /// Returns the note that was there.
    pub fn set(&mut self, id: NodeId, note: Arc<Note>) -> Option<Arc<Note>> {
        let note = (*note != Note::default()).then_some(note);
        if note.is_some() && self.0.len() <= id.index() {
            self.0.resize(id.index() + 1, None);
        }
        std::mem::replace(self.0.get_mut(id.index())?, note)
    }

    pub fn change(&mut self, id: NodeId, change: impl FnOnce(&mut Note)) {
        let mut note = self.0.get_mut(id.index()).and_then(Option::take).unwrap_or_default();
        change(Arc::make_mut(&mut note));
        self.set(id, note);
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Arc<Note>> {
        self.0.iter_mut().flatten()
    }
}
