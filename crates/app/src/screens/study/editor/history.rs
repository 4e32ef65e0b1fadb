//! Undoing and redoing the edits of a game, and saving it after each.
//!
//! A *copy* is a game that is only being looked at, such as one from another program's file. Its
//! first edit makes a new saved game of it.

use std::sync::Arc;

use gomoku_rules::{NodeId, Note, Undo};
use gomoku_store::StoreRequest;

use super::{EditedGame, GameEditor};
use crate::context::Context;

#[derive(Debug, Default)]
pub(super) struct EditHistory {
    undo: Vec<Reversal>,
    redo: Vec<Reversal>,
    /// The last edit, if more of its kind in the same position would join it.
    ongoing: Option<OngoingEdit>,
}

/// What takes an edit back, or makes it again.
#[derive(Debug)]
pub(super) enum Reversal {
    /// Takes back a change to the tree of moves or to its notes.
    Tree(Undo),
    /// Takes back a change of rule. `was_assumed` says whether the old rule was only a guess.
    Rule { undo: Undo, was_assumed: bool },
    /// The whole game as it was, for an edit that the tree cannot take back.
    Whole(Box<EditedGame>),
}

/// An edit of a note that comes in many small parts, but is undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OngoingEdit {
    /// The comment at this node is being typed.
    Typing(NodeId),
    /// A search adds ever deeper findings to the note at this node.
    DeepSearch(NodeId),
}

impl GameEditor {
    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    /// Whether the game is a copy, which an edit has made into a new saved game.
    pub(crate) fn is_saved_copy(&self) -> bool {
        self.edited.is_copy && self.can_undo()
    }

    pub(crate) fn undo(&mut self, cx: &mut Context) {
        let Some(reversal) = self.history.undo.pop() else { return };
        let id_before = self.id();
        let redo = self.reverse(reversal);
        self.history.redo.push(redo);
        if self.id() == id_before {
            self.save(cx);
        } else {
            // The undone edit had begun a new study, which is removed. The old game's file never
            // changed.
            cx.ask_disk(StoreRequest::DiscardGame(id_before));
        }
    }

    pub(crate) fn redo(&mut self, cx: &mut Context) {
        let Some(reversal) = self.history.redo.pop() else { return };
        let undo = self.reverse(reversal);
        self.history.undo.push(undo);
        self.save(cx);
    }

    /// Writes the game again if its file has vanished.
    pub(crate) fn save_if_missing(&self, cx: &mut Context) {
        if self.belongs_on_disk() {
            let record = Arc::new(self.record().clone());
            cx.ask_disk(StoreRequest::SaveGameIfMissing(self.id(), record));
        }
    }

    /// Adds an edit that has just been made to the history, and saves the game.
    pub(super) fn finish_edit(&mut self, reversal: Reversal, cx: &mut Context) {
        self.history.undo.push(reversal);
        self.history.redo.clear();
        self.history.ongoing = None;
        self.trace_line();
        self.save(cx);
    }

    /// Sets the position's note. If the last edit was the same `edit`, the two are undone together.
    pub(super) fn continue_edit(&mut self, edit: OngoingEdit, note: Note, cx: &mut Context) {
        let joins_last_edit = self.history.ongoing == Some(edit);
        self.set_note(note, cx);
        if joins_last_edit {
            // The earlier reversal already restores the note to what it was before both.
            self.history.undo.pop();
        }
        self.history.ongoing = Some(edit);
    }

    /// Carries out `reversal`, and returns the one that reverses it in turn.
    fn reverse(&mut self, reversal: Reversal) -> Reversal {
        let record = &mut self.edited.record;
        let opposite = match reversal {
            Reversal::Tree(undo) => Reversal::Tree(record.game.revert(undo)),
            Reversal::Rule { undo, was_assumed } => Reversal::Rule {
                undo: record.game.revert(undo),
                was_assumed: std::mem::replace(&mut record.rule_is_assumed, was_assumed),
            },
            Reversal::Whole(other) => {
                let replaced = std::mem::replace(&mut self.edited, *other);
                Reversal::Whole(Box::new(replaced))
            }
        };
        self.history.ongoing = None;
        self.trace_line();
        opposite
    }

    /// A copy of a game is saved only while it has edits.
    fn belongs_on_disk(&self) -> bool {
        !self.edited.is_copy || self.can_undo()
    }

    fn save(&self, cx: &mut Context) {
        let request = if self.belongs_on_disk() {
            StoreRequest::SaveGame(self.id(), Arc::new(self.record().clone()))
        } else {
            StoreRequest::DiscardGame(self.id())
        };
        cx.ask_disk(request);
    }
}
