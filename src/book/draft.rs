//! Merging games, trees and other books into a book.

use super::{Book, Change, Entry, Key, Keys, Way};
use crate::game::{Action, Game, NodeId, Note, Point};
use crate::record::Record;

/// A game leaves the opening within so many moves.
const OPENING_MOVES: usize = 24;
/// A tree with fewer is taken for a game.
pub(super) const LEAST_LINES: usize = 3;

/// How much of a record goes into a book.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Every line, with its notes.
    Tree,
    /// The first moves of its main line, counted as one more game.
    Game,
}

impl Extent {
    /// A record that names its players or has a result is a game.
    pub fn of(record: &Record) -> Self {
        let is_game = !is_nameless(record) || record.verdict().is_some();
        if is_game && !is_book(record) { Self::Game } else { Self::Tree }
    }
}

fn is_nameless(record: &Record) -> bool {
    [&record.first, &record.second].iter().all(|it| it.to_string().is_empty())
}

/// Whether a record is a tree of openings, and not somebody's game.
pub fn is_book(record: &Record) -> bool {
    let (game, tree) = (&record.game, record.game.tree());
    let mut ends = tree.walk().filter(|it| tree.children(it.0).next().is_none());
    is_nameless(record)
        && record.result.is_none()
        && !game.start().has_stones()
        && ends.nth(LEAST_LINES - 1).is_some()
}

impl Book {
    /// Adds a record to `change`. Says whether all of it fitted: a book has one size of board and no
    /// set-up stones, and counts only the games of its own rule.
    pub fn draft(&self, change: &mut Change, record: &Record, extent: Extent) -> bool {
        let (game, tree) = (&record.game, record.game.tree());
        let is_foreign =
            extent == Extent::Game && record.stated_rule().is_some_and(|it| it != self.rule);
        if game.start().size() != self.size || game.start().has_stones() || is_foreign {
            return false;
        }
        let (root, start_note) = (Keys::of(game.start()), game.note(NodeId::ROOT));
        let mut add = |id, keys: Keys, label: Option<&String>, note| {
            let entry = match extent {
                Extent::Tree => Entry {
                    label: label.cloned().unwrap_or_default(),
                    ..self.describe(game, id, keys, note)
                },
                Extent::Game => Entry { games: 1, ..Entry::default() },
            };
            self.absorb(change, keys.key(), entry);
        };
        add(NodeId::ROOT, root, None, start_note);
        let mut line = vec![(Some(root), start_note)];
        let length = record.main_line().count();
        let nodes = tree.walk().take(if extent == Extent::Game { length } else { usize::MAX });
        let (mut fits, mut moves) = (true, 0);
        for (id, depth, step) in nodes {
            line.truncate(depth);
            let is_set_up = matches!(step.action, Action::SetUp(_));
            let ((before, above), note) = (line[depth - 1], game.note(id));
            let keys = before.filter(|_| !is_set_up).map(|it| it.after(step.action));
            let label = above.zip(stone(step.action)).and_then(|(note, at)| note.labels.get(at));
            line.push((keys, note));
            (fits, moves) = (fits && !is_set_up, moves + usize::from(step.action.is_move()));
            match keys {
                _ if extent == Extent::Game && moves > OPENING_MOVES => break,
                Some(keys) if step.action.is_move() || extent == Extent::Tree => {
                    add(id, keys, label, note)
                }
                _ => {}
            }
        }
        fits
    }

    /// What a tree's note says of its position. The labels on its moves go to the positions after them.
    fn describe(&self, game: &Game, id: NodeId, keys: Keys, note: Option<&Note>) -> Entry {
        let (tree, mut entry) = (game.tree(), Entry::default());
        let Some(note) = note else { return entry };
        let stone = |id| stone(tree.get(id)?.action);
        let upright = |point| keys.upright().apply(point, self.size);
        let loose =
            note.labels.iter().filter(|it| tree.children(id).all(|next| stone(next) != Some(it.0)));
        entry.labels = loose.map(|(point, text)| (upright(point), text.clone())).collect();
        entry.shapes = note.marks.iter().map(|(point, &shape)| (upright(point), shape)).collect();
        entry.comment.clone_from(&note.comment);
        entry.reached_by(|| way_to(game, id))
    }

    fn absorb(&self, change: &mut Change, key: Key, new: Entry) {
        match change.get(key).unwrap_or_else(|| self.get(key)) {
            Some(_) if new == Entry::default() => {}
            Some(old) => {
                let mut merged = old.clone();
                merged.absorb(&new);
                change.set(key, Some(merged));
            }
            None => change.set(key, Some(new)),
        }
    }

    /// What merging in another book changes. `None` if its board is of another size.
    pub fn merging(&self, other: &Self) -> Option<Change> {
        let mut change = (self.size == other.size).then(Change::default)?;
        for (key, entry) in other.entries() {
            // Who wins depends on the rule.
            let is_valid = self.rule == other.rule;
            let (verdict, examined) =
                (entry.own_verdict().filter(|_| is_valid), entry.examined && is_valid);
            let entry = Entry { verdict, examined, in_work: false, ..entry.clone() };
            self.absorb(&mut change, key, entry);
        }
        Some(change)
    }
}

/// The stones and passes that lead to `id`.
fn way_to(game: &Game, id: NodeId) -> Way {
    game.moves_to(id).map(stone).collect()
}

pub(super) fn stone(action: Action) -> Option<Point> {
    if let Action::Place(point) = action { Some(point) } else { None }
}
