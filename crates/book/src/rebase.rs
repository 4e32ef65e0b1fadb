//! Moves the user's edits onto another author's tree, as when the book's file has been changed. A
//! position's *entry* is what the book says of it, and its *original* is its entry in an *author's
//! tree*, the tree of moves that a book is made from.

use std::sync::Arc;

use gomoku_engine::Stop;
use serde_json::Value;

use crate::author_tree::AuthorTree;
use crate::book::Book;
use crate::change::BookChange;
use crate::compact_tree::Descend;
use crate::entry::{BookEntry, merge_comment};
use crate::json::fields_of;
use crate::key::PositionKey;
use crate::line::StoneOrPass;

impl Book {
    /// A book with this one's edits over the author's tree of `newer`. A line that the new tree
    /// lacks stays in the book as far as the last edit on it.
    pub fn rebased_onto(&self, newer: &Self) -> Self {
        let mut edits = self.edits_against(&newer.author_tree);
        if edits.len() > 0 {
            self.keep_lines_to_edits(&newer.author_tree, &mut edits);
        }
        let book = Self {
            rule: self.rule,
            size: self.size,
            author_tree: Arc::clone(&newer.author_tree),
            layers: vec![Arc::new(edits)],
        };
        book.with_all_verdicts_backed_up()
    }

    /// The user's edits, as a change to `new_tree`.
    fn edits_against(&self, new_tree: &AuthorTree) -> BookChange {
        let mut edits = BookChange::default();
        for layer in &self.layers {
            edits.counted_games.extend(layer.counted_games.clone());
        }
        for (key, edited) in self.edits() {
            let edited = edited.map(BookEntry::without_implied_verdict);
            let old_original = self.author_tree.get(key);
            if edited.as_ref() == old_original {
                continue;
            }
            match (edited, new_tree.get(key)) {
                (Some(edited), Some(new_original)) => {
                    edits.set(key, Some(rebased_entry(edited, old_original, new_original)));
                }
                (Some(edited), None) => edits.set(key, Some(as_added(edited))),
                // A position that the user has deleted needs an edit only if the new tree has it.
                (None, Some(_)) => edits.set(key, None),
                (None, None) => {}
            }
        }
        edits
    }

    /// Adds to `edits` the positions that lead from `new_tree` to each edited position that it
    /// lacks.
    fn keep_lines_to_edits(&self, new_tree: &AuthorTree, edits: &mut BookChange) {
        let mut path = Vec::new();
        self.whole_tree(&Stop::default()).walk(self.size, |node| {
            path.truncate(node.line.len());
            path.push(node.keys.key());
            if edits.new_entry(node.keys.key()).is_some() {
                self.keep_line(node.line, &path, new_tree, edits);
            }
            Descend::Yes
        });
    }

    /// Goes back along the `line` to an edited position, and adds positions to `edits` until it
    /// comes to one that is in the book anyway. `path` has the key at each depth of the line, from
    /// 0.
    fn keep_line(
        &self,
        line: &[StoneOrPass],
        path: &[PositionKey],
        new_tree: &AuthorTree,
        edits: &mut BookChange,
    ) {
        for (depth, &key) in path.iter().enumerate().rev() {
            let edited = edits.new_entry(key);
            let is_kept_already = edited.is_some() && depth < line.len();
            if new_tree.contains(key) || is_kept_already {
                return;
            }
            let entry = edited
                .or(self.get(key))
                .map(BookEntry::without_implied_verdict)
                .unwrap_or_default();
            let mut entry = as_added(entry);
            // Two kinds of entry need their line: the first outside the author's tree, by which an
            // export finds the added moves, and one with a verdict, from which those of earlier
            // positions are worked out.
            let leaves_new_tree = depth > 0 && new_tree.contains(path[depth - 1]);
            if leaves_new_tree || entry.verdict.is_some() {
                entry.line = line[..depth].to_vec();
            }
            edits.set(key, Some(entry));
        }
    }
}

/// The entry for a position that the author's tree lacks. Having an `added_rank` marks it as such.
fn as_added(entry: BookEntry) -> BookEntry {
    BookEntry { added_rank: entry.added_rank.or(Some(0)), ..entry }
}

/// The author's new entry, but with the user's value for each field that they had `edited` in the
/// old one. If both have changed the comment, both comments stay.
fn rebased_entry(
    mut edited: BookEntry,
    old_original: Option<&BookEntry>,
    new_original: &BookEntry,
) -> BookEntry {
    let old_original = old_original.cloned().unwrap_or_default();
    if edited.comment != old_original.comment && new_original.comment != old_original.comment {
        merge_comment(&mut edited.comment, &new_original.comment);
    }
    let old_fields = fields_of(&old_original);
    let mut fields = fields_of(new_original);
    for (name, value) in fields_of(&edited) {
        if old_fields.get(&name) != Some(&value) {
            fields.insert(name, value);
        }
    }
    let entry = serde_json::from_value(Value::Object(fields)).unwrap_or(edited);
    BookEntry { added_rank: None, ..entry }
}
