//! A book straight from a RenLib library. To build its tree first would take several times as long.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::draft::{LEAST_LINES, stone};
use super::{Book, Change, Entry, Key, Keys};
use crate::game::{Mark, Point, Rule, Size, State};
use crate::record::renlib::{self, Item};
use crate::record::{ReadError, Warning, Warnings};

/// An empty book, with all that is to go into it.
pub struct Transcript {
    pub book: Book,
    pub change: Change,
    pub warnings: Vec<Warning>,
}

/// `None` if the library has too few lines to be more than a game.
pub fn transcribe(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> Result<Option<Transcript>, ReadError> {
    let (book, mut change) = (Book::new(Rule::Renju, Size::DEFAULT), Change::default());
    let root = Keys::of(&State::new(book.rule, book.size));
    let (mut line, mut lines, mut went_back) = (Vec::<(Option<Point>, Keys)>::new(), 1, false);
    let mut found = vec![(root.key(), change.place(Some(Entry::default())))];
    // Nearly every move has a label and nothing else.
    let mut by_label = HashMap::new();
    let mut warnings = Warnings::default();
    renlib::visit(bytes, encoding, &mut warnings, |item| {
        let Item { depth, action, point, label, comment, is_marked } = item;
        went_back |= depth < line.len();
        line.truncate(depth);
        let mut keys = line.last().map_or(root, |it| it.1);
        if let Some(action) = action {
            lines += usize::from(std::mem::take(&mut went_back));
            keys = keys.after(action);
            line.push((stone(action), keys));
        }
        let place = if action.is_some() && comment.is_empty() && !is_marked {
            *by_label.entry(label).or_insert_with_key(|label: &String| {
                change.place(Some(Entry { label: label.clone(), ..Entry::default() }))
            })
        } else {
            let at = point.map(|point| keys.upright().apply(point, book.size));
            let shapes = Vec::from_iter(at.filter(|_| is_marked).zip(Some(Mark::Triangle)));
            let mut entry = Entry { comment, shapes, ..Entry::default() };
            match (action, at) {
                (None, Some(at)) if !label.is_empty() => entry.labels.push((at, label)),
                _ => entry.label = label,
            }
            change.place(Some(entry.reached_by(|| line.iter().map(|it| it.0).collect())))
        };
        found.push((keys.key(), place));
        Ok(())
    })?;
    change.fill(found);
    Ok((lines >= LEAST_LINES).then_some(Transcript { book, change, warnings: warnings.take() }))
}

impl Change {
    /// In a loop of its own, the processor waits for the memory of many positions at once.
    fn fill(&mut self, found: Vec<(Key, u32)>) {
        self.positions.reserve(found.len());
        for (key, place) in found {
            let first = *self.positions.entry(key).or_insert(place);
            if first != place
                && let [Some(first), Some(next)] =
                    [first, place].map(|it| &self.entries[it as usize])
            {
                let mut merged = first.clone();
                merged.absorb(next);
                self.set(key, Some(merged));
            }
        }
    }
}
