//! The user's edits of one position, as they are stored: only the fields that differ from the author's.

use std::collections::HashMap;
use std::sync::Arc;

use gomoku_rules::{Rule, Size};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::change::GameMark;
use super::entry::add_comment;
use super::{Book, BookChange, BookEntry, BookLine, Original, PositionKey, Revision};

/// These names are on users' disks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    deleted: bool,
    /// Those of an [`BookEntry`].
    #[serde(flatten)]
    fields: Map<String, Value>,
}

/// What a revision does to a position. Many positions share one.
pub struct PatchUpdate {
    is_deleted: bool,
    is_authors: bool,
    fields: Vec<Field>,
}

struct Field {
    name: String,
    before: Value,
    after: Value,
    authors: Value,
}

pub(super) fn fields(value: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

impl PatchUpdate {
    fn new(
        before: Option<&BookEntry>,
        after: Option<&BookEntry>,
        authors: Option<&BookEntry>,
    ) -> Self {
        let (is_deleted, is_authors) = (after.is_none(), authors.is_some());
        let authors = authors.cloned().unwrap_or_default();
        let [mut before, mut after] =
            [before, after].map(|it| fields(&it.unwrap_or(&authors).own()));
        let changed = |(name, authors)| {
            let (before, after) = (before.remove(&name)?, after.remove(&name)?);
            (before != after).then_some(Field { name, before, after, authors })
        };
        let fields = fields(&authors).into_iter().filter_map(changed).collect();
        Self { is_deleted, is_authors, fields }
    }

    /// Keeps whatever another window has done to the position. `None` if nothing is left to store.
    pub fn apply(&self, mut patch: Patch) -> Option<Patch> {
        for Field { name, before, after, authors } in &self.fields {
            let stored = patch.fields.remove(name).unwrap_or_else(|| authors.clone());
            let value = match (&**name, &stored, before, after) {
                _ if stored == *before || stored == *after && name != "games" => after.clone(),
                ("comment", Value::String(theirs), Value::String(before), Value::String(after)) => {
                    both_comments(theirs, before, after).into()
                }
                ("games", ..) => {
                    let [theirs, before, after] =
                        [&stored, before, after].map(|it| it.as_u64().unwrap_or(0));
                    (theirs + after).saturating_sub(before).min(u32::MAX.into()).into()
                }
                _ => after.clone(),
            };
            if value != *authors {
                patch.fields.insert(name.clone(), value);
            }
        }
        patch.deleted = self.is_deleted && self.is_authors;
        let says_nothing = patch.fields.keys().all(|name| name == "way");
        // A position that the author lacks is in the book for as long as it has a patch.
        let is_needed = !says_nothing || self.is_deleted == self.is_authors;
        is_needed.then_some(patch)
    }
}

/// This window has changed a comment from `before` to `after`, and another has changed it too.
fn both_comments(theirs: &str, before: &str, after: &str) -> String {
    // This window's text may have been joined to the other's before, on lines of its own.
    if !before.is_empty() {
        if let Some(start) = theirs.strip_suffix(before).filter(|it| it.ends_with('\n')) {
            return format!("{start}{after}");
        }
        if let Some(rest) = theirs.strip_prefix(before).filter(|it| it.starts_with('\n')) {
            return format!("{after}{rest}");
        }
    }
    let mut both = theirs.to_owned();
    add_comment(&mut both, after);
    both
}

impl Book {
    /// What a revision of this book changes on the disk, by key.
    pub fn patch_updates(&self, revision: &Revision) -> Vec<(PositionKey, Arc<PatchUpdate>)> {
        let (mut made, mut all) = (HashMap::new(), Vec::new());
        for (key, after) in revision.change.iter() {
            let (before, authors) = (revision.opposite.get(key).flatten(), self.original.get(key));
            let shared = [before, after, authors].map(|it| it.map(std::ptr::from_ref));
            let amendment: &Arc<_> = made
                .entry(shared)
                .or_insert_with(|| PatchUpdate::new(before, after, authors).into());
            if !amendment.fields.is_empty() || before.is_some() != after.is_some() {
                all.push((key, amendment.clone()));
            }
        }
        all.sort_unstable_by_key(|it| it.0.cast_signed());
        all
    }

    /// The revision that makes this book of its original.
    pub fn all_edits(&self) -> Revision {
        let mut change = BookChange::default();
        self.layers.iter().for_each(|layer| change.overlay(layer));
        Self { layers: Vec::new(), ..self.clone() }.revision(change)
    }
}

impl Revision {
    /// The games that it counts, with their first moves, and those that it no longer does.
    pub fn counted_games(&self) -> impl Iterator<Item = (GameMark, Option<&BookLine>)> {
        self.change.games.iter().map(|(&mark, way)| (mark, way.as_ref()))
    }
}

/// A book that is being read from the disk.
pub struct BookLoader {
    size: Size,
    original: Original,
    edits: BookChange,
    /// The entry that each short patch makes for a position that the author lacks.
    places: HashMap<Vec<u8>, u32>,
}

impl BookLoader {
    pub(super) fn new(original: Original, size: Size) -> Self {
        Self { size, original, edits: BookChange::default(), places: HashMap::new() }
    }

    /// `patch` is JSON.
    pub fn add_patch(&mut self, key: PositionKey, patch: &[u8]) -> serde_json::Result<()> {
        let authors = self.original.get(key);
        let is_shared = authors.is_none() && patch.len() < 128;
        if let Some(&place) = self.places.get(patch).filter(|_| is_shared) {
            self.edits.positions.insert(key, place);
            return Ok(());
        }
        let Patch { deleted, fields: edited } = serde_json::from_slice(patch)?;
        let mut all = authors.map(fields).unwrap_or_default();
        all.extend(edited);
        let entry = serde_json::from_value(all.into())?;
        let place = self.edits.place((!deleted).then_some(entry));
        self.edits.positions.insert(key, place);
        self.places.extend(is_shared.then(|| (patch.into(), place)));
        Ok(())
    }

    pub fn add_counted_game(&mut self, mark: GameMark, way: BookLine) {
        self.edits.games.insert(mark, Some(way));
    }

    pub fn finish(self, rule: Rule) -> Book {
        Book {
            rule,
            size: self.size,
            original: self.original.into(),
            layers: vec![self.edits.into()],
        }
        .settled()
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    use gomoku_rules::{Colour, Mark, PropertyValue};

    use super::VerdictSource;
    use super::outline::Remark;
    gomoku_record::schema_check::assert_frozen!(
        "book",
        super::VERSION,
        BookEntry,
        Remark,
        Mark,
        Colour,
        VerdictSource,
        PropertyValue
    );
}
