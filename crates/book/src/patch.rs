//! The form in which the user's edits are stored: for each edited position, a patch of only the
//! fields that differ from the author's entry. An *entry* is a [`BookEntry`], which is what a book
//! says of one position. The *author's* is the one from the tree that the book was made from.
//!
//! Two windows may edit one book. So a *revision*, which is one change to the book, does not
//! overwrite a stored patch. It updates it field by field, and keeps what the other window has
//! stored meanwhile.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::book::Book;
use crate::entry::{BookEntry, merge_comment};
use crate::json::{JsonFields, fields_of};
use crate::key::PositionKey;
use crate::revision::Revision;

// These are the serialised names of some of `BookEntry`'s fields.
const COMMENT_FIELD: &str = "comment";
const GAMES_FIELD: &str = "games";
/// `BookEntry::line`, the moves that lead to the position, is stored under this name.
const LINE_FIELD: &str = "way";

/// The user's edits of one position, which are stored as JSON. The default patch changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// Whether the user has deleted this position of the author's.
    #[serde(rename = "deleted", default, skip_serializing_if = "std::ops::Not::not")]
    is_deleted: bool,
    /// The fields of the position's entry that differ from the author's.
    #[serde(flatten)]
    fields: JsonFields,
}

impl Patch {
    /// The entry that results from applying this patch to `authors_entry`, or `None` if it deletes
    /// the position.
    pub(crate) fn into_entry(
        self,
        authors_entry: Option<&BookEntry>,
    ) -> serde_json::Result<Option<BookEntry>> {
        let mut fields = authors_entry.map(fields_of).unwrap_or_default();
        fields.extend(self.fields);
        let entry = serde_json::from_value(Value::Object(fields))?;
        Ok(if self.is_deleted { None } else { Some(entry) })
    }
}

/// What a revision does to the stored patch of a position. Many positions may share one update.
pub struct PatchUpdate {
    deletes_position: bool,
    is_authors_position: bool,
    changed_fields: Vec<ChangedField>,
}

/// A field of an entry that a revision changes, with its values before and after the revision, as
/// this window knows them.
struct ChangedField {
    name: String,
    before: Value,
    after: Value,
    /// The field's value in the author's entry. A patch leaves out a field that has it.
    unedited: Value,
}

impl PatchUpdate {
    /// The update for a position with these entries. `None` stands for a position that is absent.
    fn new(
        before: Option<&BookEntry>,
        after: Option<&BookEntry>,
        authors_entry: Option<&BookEntry>,
    ) -> Self {
        // An absent position has no edited fields, so it counts as having the author's.
        let unedited_entry = authors_entry.cloned().unwrap_or_default();
        // A verdict that only follows from later positions is never stored, and so is no edit.
        let entry_before = before.unwrap_or(&unedited_entry).without_implied_verdict();
        let entry_after = after.unwrap_or(&unedited_entry).without_implied_verdict();
        let mut fields_before = fields_of(&entry_before);
        let mut fields_after = fields_of(&entry_after);

        let mut changed_fields = Vec::new();
        for (name, unedited) in fields_of(&unedited_entry) {
            let before = fields_before.remove(&name).unwrap_or_default();
            let after = fields_after.remove(&name).unwrap_or_default();
            if before != after {
                changed_fields.push(ChangedField { name, before, after, unedited });
            }
        }
        Self {
            deletes_position: after.is_none(),
            is_authors_position: authors_entry.is_some(),
            changed_fields,
        }
    }

    /// Updates the `patch` that is stored for the position. Pass the default patch if none is
    /// stored. It gives `None` if the position needs no patch any more.
    pub fn apply(&self, mut patch: Patch) -> Option<Patch> {
        for field in &self.changed_fields {
            let stored = patch.fields.remove(&field.name).unwrap_or_else(|| field.unedited.clone());
            let value = field.merged_with(&stored);
            if value != field.unedited {
                patch.fields.insert(field.name.clone(), value);
            }
        }
        patch.is_deleted = self.deletes_position && self.is_authors_position;

        // The line is filled in only so that an edited position can be found again. By itself, it
        // is no edit of the user's.
        let has_edits = patch.fields.keys().any(|name| name != LINE_FIELD);
        // A position that the author lacks is in the book for as long as it has a patch.
        let is_added = !self.deletes_position && !self.is_authors_position;
        (has_edits || is_added || patch.is_deleted).then_some(patch)
    }
}

impl ChangedField {
    /// The value to store in place of `stored`, which another window may have changed. Game counts
    /// add up, and comments are joined. In any other field, this window's value wins.
    fn merged_with(&self, stored: &Value) -> Value {
        if *stored == self.before {
            return self.after.clone();
        }
        if self.name == GAMES_FIELD {
            let count = |value: &Value| value.as_u64().unwrap_or(0);
            let sum = (count(stored) + count(&self.after)).saturating_sub(count(&self.before));
            return sum.min(u32::MAX.into()).into();
        }
        if self.name == COMMENT_FIELD
            && *stored != self.after
            && let (Value::String(stored), Value::String(before), Value::String(after)) =
                (stored, &self.before, &self.after)
        {
            return join_comments(stored, before, after).into();
        }
        self.after.clone()
    }
}

/// Joins the comment that another window has `stored` with this window's, which has gone from
/// `before` to `after`.
fn join_comments(stored: &str, before: &str, after: &str) -> String {
    // If an earlier save has joined the two already, only this window's lines are replaced.
    if !before.is_empty() {
        if let Some(others) = stored.strip_suffix(before).filter(|others| others.ends_with('\n')) {
            return format!("{others}{after}");
        }
        if let Some(others) = stored.strip_prefix(before).filter(|others| others.starts_with('\n'))
        {
            return format!("{after}{others}");
        }
    }
    let mut joined = stored.to_owned();
    merge_comment(&mut joined, after);
    joined
}

impl Book {
    /// What a revision of this book does to the stored patches. The keys are in the order of signed
    /// numbers, which is the one in which SQLite takes them fastest.
    pub fn patch_updates(&self, revision: &Revision) -> Vec<(PositionKey, Arc<PatchUpdate>)> {
        // An update depends only on three entries: the old, the new and the author's. Positions
        // with equal entries mostly share them in memory, so updates are cached by the entries'
        // addresses, which are quicker to hash than their contents.
        let address = |entry: Option<&BookEntry>| entry.map(std::ptr::from_ref);
        let mut updates_by_addresses = HashMap::new();
        let mut updates = Vec::new();
        for (key, after) in revision.change.iter() {
            // The inverse undoes the revision, so the entry that it would set is the old one.
            let before = revision.inverse.new_entry(key);
            let authors_entry = self.author_tree.get(key);
            let addresses = [address(before), address(after), address(authors_entry)];
            let update = updates_by_addresses
                .entry(addresses)
                .or_insert_with(|| Arc::new(PatchUpdate::new(before, after, authors_entry)));
            let adds_or_deletes = before.is_some() != after.is_some();
            if adds_or_deletes || !update.changed_fields.is_empty() {
                updates.push((key, Arc::clone(update)));
            }
        }
        updates.sort_unstable_by_key(|(key, _)| key.cast_signed());
        updates
    }
}
