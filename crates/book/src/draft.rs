//! Merging games, trees and other books into a book.

use std::collections::HashSet;

use gomoku_engine::Stop;
use gomoku_record::Record;
use gomoku_rules::{Action, Colour, Point};
use siphasher::sip::SipHasher13;

use super::change::GameMark;
use super::outline::Visit;
use super::{Book, BookChange, BookEntry, BookLine, PositionMap, SymmetryKeys, to_action};

/// A game leaves the opening within so many moves.
const OPENING_MOVES: usize = 24;
/// A tree with fewer is taken for a game.
pub(super) const LEAST_LINES: usize = 3;

/// How much of a record goes into a book.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MergeAs {
    /// Every line, with its notes.
    Tree,
    /// The first moves of its main line, counted as one more game.
    Game,
}

impl MergeAs {
    /// A record that names its players or has a result is a game.
    pub fn of(record: &Record) -> Self {
        let is_game = !is_nameless(record) || record.result().is_some();
        if is_game && !is_book(record) { Self::Game } else { Self::Tree }
    }
}

fn is_nameless(record: &Record) -> bool {
    [&record.first, &record.second].iter().all(|it| it.to_string().is_empty())
}

/// Whether a record is a tree of openings, and not somebody's game.
pub fn is_book(record: &Record) -> bool {
    let (game, tree) = (&record.game, record.game.tree());
    let mut ends = tree.walk().filter(|it| tree.children(it.id).next().is_none());
    is_nameless(record)
        && record.stated_result.is_none()
        && !game.start().has_stones()
        && game.set_ups().next().is_none()
        && ends.nth(LEAST_LINES - 1).is_some()
}

/// Why a game or a tree was left out of a merge, whole or in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipReason {
    /// It has been counted before.
    AlreadyCounted,
    OtherRule,
    OtherSize,
    SetUpStones,
}

/// Notes, variations and the title do not count, so an annotated copy is the same game.
fn mark(record: &Record, way: &[Option<Point>]) -> GameMark {
    let names = Colour::BOTH.map(|colour| record.player(colour).to_string());
    let moves: Vec<_> =
        way.iter().map(|it| it.map(|it| it.to_string()).unwrap_or_default()).collect();
    let day = record.played_at().map_or(0, |played| played.period.first());
    let text =
        format!("{}\n{day}\n{}\n{}", names.join("\n"), record.details.round, moves.join(" "));
    SipHasher13::new().hash(text.as_bytes())
}

impl Book {
    /// Adds a record to `change`. A book has one size of board and no set-up stones, and counts only
    /// the games of its own rule, once each.
    pub fn merge_record(
        &self,
        change: &mut BookChange,
        record: &Record,
        extent: MergeAs,
    ) -> Option<SkipReason> {
        let (game, start) = (&record.game, record.game.start());
        if start.size() != self.size {
            return Some(SkipReason::OtherSize);
        }
        if start.has_stones() {
            return Some(SkipReason::SetUpStones);
        }
        let is_foreign = record.stated_rule().is_some_and(|it| it != self.rule);
        match extent {
            MergeAs::Game if is_foreign => Some(SkipReason::OtherRule),
            MergeAs::Game => self.count(change, record),
            MergeAs::Tree => {
                self.take_in(change, &Self::from_record(record), !is_foreign);
                game.set_ups().next().map(|_| SkipReason::SetUpStones)
            }
        }
    }

    fn count(&self, change: &mut BookChange, record: &Record) -> Option<SkipReason> {
        let is_set_up = |action: &Action| matches!(action, Action::SetUp(_));
        let actions = || record.main_line().map(|step| step.action);
        let played = actions().take_while(|it| !is_set_up(it)).filter(|it| it.is_move());
        let lead = (record.game.start().turn() == Colour::White).then_some(None);
        let mut way: BookLine = lead.into_iter().chain(played.map(stone)).collect();
        let mark = mark(record, &way);
        if change.games.contains_key(&mark) || self.counted(mark).is_some() {
            return Some(SkipReason::AlreadyCounted);
        }
        let is_cut = way.len() < OPENING_MOVES && actions().any(|it| is_set_up(&it));
        way.truncate(OPENING_MOVES);
        let (mut above, once) =
            (SymmetryKeys::start(self.size), BookEntry { games: 1, ..BookEntry::default() });
        self.absorb(change, &[], [above; 2], once.clone());
        for (depth, &step) in way.iter().enumerate() {
            let keys = above.after(to_action(step));
            self.absorb(change, &way[..=depth], [above, keys], once.clone());
            above = keys;
        }
        change.games.insert(mark, Some(way));
        is_cut.then_some(SkipReason::SetUpStones)
    }

    /// What merging in another book changes. `None` if its board is of another size.
    pub fn merge_book(&self, other: &Self) -> Option<BookChange> {
        let mut change = (self.size == other.size).then(BookChange::default)?;
        self.take_in(&mut change, other, self.rule == other.rule);
        Some(change)
    }

    /// Who wins depends on the rule, so the other's verdicts may not be valid here.
    fn take_in(&self, change: &mut BookChange, other: &Self, is_valid: bool) {
        // How often each position was reached by the games that both books have counted.
        let mut twice = PositionMap::<u32>::default();
        let marks: HashSet<_> = other.layers.iter().flat_map(|it| it.games.keys()).collect();
        for (mark, way) in marks.into_iter().filter_map(|&it| Some((it, other.counted(it)?))) {
            if self.counted(mark).is_none() {
                change.games.insert(mark, Some(way.clone()));
                continue;
            }
            for depth in 0..=way.len() {
                *twice.entry(SymmetryKeys::along(&way[..depth], self.size).key()).or_default() += 1;
            }
        }
        let (mut seen, mut places) = (PositionMap::default(), Vec::<u16>::new());
        other.unfolded(&Stop::default()).walk(self.size, |Visit { way, keys, above, .. }| {
            places.resize(way.len() + 1, 0);
            places[way.len()] = places[way.len()].saturating_add(1);
            if let Some(entry) =
                other.get(keys.key()).filter(|_| seen.insert(keys.key(), ()).is_none())
            {
                let entry = BookEntry {
                    verdict: entry.own_verdict().filter(|_| is_valid),
                    examined: entry.examined && is_valid,
                    games: entry.games.saturating_sub(twice.get(&keys.key()).copied().unwrap_or(0)),
                    is_being_examined: false,
                    added: Some(places[way.len()]),
                    way: BookLine::new(),
                    ..entry.clone()
                };
                self.absorb(change, way, [above, keys], entry);
            }
            true
        });
    }

    /// Takes the keys of the position before and of the position itself.
    fn absorb(
        &self,
        change: &mut BookChange,
        way: &[Option<Point>],
        keys: [SymmetryKeys; 2],
        new: BookEntry,
    ) {
        let [above, key] = keys.map(|it| it.key());
        let [parent, old] =
            [above, key].map(|key| change.get(key).unwrap_or_else(|| self.get(key)));
        let is_authors = |key| self.original.get(key).is_some();
        let added = new.added.or(Some(0)).filter(|_| !is_authors(key));
        let mut entry = old.cloned().unwrap_or_else(|| BookEntry { added, ..BookEntry::default() });
        entry.absorb(&new);
        if old == Some(&entry) {
            return;
        }
        let is_marked = entry.own_verdict().is_some();
        let is_open = parent.is_none_or(|it| it.own_verdict().is_none());
        let is_decided = parent.is_some_and(|it| it.verdict.is_some());
        let is_grafted = is_authors(above) && !is_authors(key);
        let is_sought = !entry.comment.is_empty() || entry.examined || is_marked && is_open;
        if entry.way.is_empty() && (is_grafted || is_sought) {
            entry.way = way.into();
        }
        if is_open && (is_marked || is_decided && old.is_none()) {
            change.unsettled.push(way.into());
        }
        change.set(key, Some(entry));
    }
}

pub(super) fn stone(action: Action) -> Option<Point> {
    if let Action::Place(point) = action { Some(point) } else { None }
}
