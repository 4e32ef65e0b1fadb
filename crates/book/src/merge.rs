//! Merges games, trees of moves and other books into a book.
//!
//! A merge only builds a [`BookChange`]. Once everything has been merged into the change,
//! [`Book::add_implied_verdicts`] completes it.
//!
//! - An *entry* is what a book says of one position.
//! - A *verdict* says who wins there. It is the position's *own*, unless it only follows from the
//!   verdicts of its moves. Working that out is called *backing up*.
//! - The *author's tree* is the tree of moves that a book was made from, without the user's edits.

use std::collections::HashSet;

use gomoku_engine::Stop;
use gomoku_record::Record;
use gomoku_rules::{Action, Colour};
use siphasher::sip::SipHasher13;

use crate::book::Book;
use crate::change::{BookChange, GameFingerprint};
use crate::compact_tree::Descend;
use crate::entry::BookEntry;
use crate::import::{is_book, names_a_player};
use crate::key::{PositionKey, PositionMap, PositionSet, SymmetryKeys};
use crate::line::{BookLine, StoneOrPass, from_action};

/// How many of a game's first moves go into a book.
const OPENING_MOVES: usize = 24;

/// How much of a record goes into a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MergeAs {
    /// Every line goes in, with its notes.
    Tree,
    /// The first moves of its main line go in, and are counted as played in one more game.
    Game,
}

impl MergeAs {
    /// The way that suits a record. One that names a player or has a result is a game, unless it is
    /// also [a book](is_book).
    pub fn of(record: &Record) -> Self {
        let was_played = names_a_player(record) || record.result().is_some();
        if was_played && !is_book(record) { Self::Game } else { Self::Tree }
    }
}

/// Why a game or a tree was left out of a merge, whole or in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipReason {
    /// The book has counted the game before.
    AlreadyCounted,
    /// The game was played under another rule than the book's.
    OtherRule,
    /// Its board is of another size than the book's.
    OtherSize,
    /// It has stones that are set up. What follows those is left out.
    SetUpStones,
}

/// A position that is being merged in, and how it was reached.
struct IncomingPosition<'a> {
    line: &'a [StoneOrPass],
    key: PositionKey,
    /// The position before the last move. The empty board has its own key here.
    parent_key: PositionKey,
}

impl Book {
    /// Adds a record to `change`. It returns `None` if the record went in whole, and otherwise the
    /// reason why all or part of it was left out.
    pub fn merge_record(
        &self,
        change: &mut BookChange,
        record: &Record,
        merge_as: MergeAs,
    ) -> Option<SkipReason> {
        let start = record.game.start();
        if start.size() != self.size {
            return Some(SkipReason::OtherSize);
        }
        if start.has_stones() {
            return Some(SkipReason::SetUpStones);
        }
        let has_same_rule = record.stated_rule().is_none_or(|rule| rule == self.rule);
        match merge_as {
            MergeAs::Game if has_same_rule => self.count_game(change, record),
            MergeAs::Game => Some(SkipReason::OtherRule),
            MergeAs::Tree => {
                self.merge_positions(change, &Self::from_record(record), has_same_rule);
                let has_set_ups = record.game.set_ups().next().is_some();
                has_set_ups.then_some(SkipReason::SetUpStones)
            }
        }
    }

    /// The change that merges in another book, or `None` if that has a board of another size.
    #[must_use]
    pub fn change_that_merges(&self, other: &Self) -> Option<BookChange> {
        if other.size != self.size {
            return None;
        }
        let has_same_rule = other.rule == self.rule;
        let mut change = BookChange::default();
        self.merge_positions(&mut change, other, has_same_rule);
        Some(change)
    }

    /// Adds a game's opening to `change`, and counts the game in each position of it. It returns
    /// `None` unless something was left out.
    fn count_game(&self, change: &mut BookChange, record: &Record) -> Option<SkipReason> {
        let mut line = moves_before_set_up(record);
        let fingerprint = fingerprint(record, &line);
        if change.counted_games.contains_key(&fingerprint)
            || self.counted_game(fingerprint).is_some()
        {
            return Some(SkipReason::AlreadyCounted);
        }
        let has_set_up = record.main_line().any(|step| matches!(step.action, Action::SetUp(_)));
        let is_cut_short = has_set_up && line.len() < OPENING_MOVES;
        line.truncate(OPENING_MOVES);

        let played_once = BookEntry { games: 1, ..BookEntry::default() };
        let mut keys = SymmetryKeys::empty_board(self.size);
        for depth in 0..=line.len() {
            let line = &line[..depth];
            let parent_key = keys.key();
            if let Some(&step) = line.last() {
                keys = keys.after_move(step);
            }
            let position = IncomingPosition { line, key: keys.key(), parent_key };
            self.merge_entry(change, position, &played_once);
        }
        change.counted_games.insert(fingerprint, Some(line));
        is_cut_short.then_some(SkipReason::SetUpStones)
    }

    /// Adds all that can be reached in `other` to `change`. Who wins depends on the rule, so
    /// verdicts come along only from a book that `has_same_rule`.
    fn merge_positions(&self, change: &mut BookChange, other: &Self, has_same_rule: bool) {
        let games_in_both_by_position = self.merge_counted_games(change, other);
        let mut seen = PositionSet::default();
        // For each node from the root to the current one, its number among its siblings, from 1.
        let mut sibling_numbers = Vec::<u16>::new();

        other.whole_tree(&Stop::default()).walk(self.size, |node| {
            let depth = node.line.len();
            sibling_numbers.resize(depth + 1, 0);
            sibling_numbers[depth] = sibling_numbers[depth].saturating_add(1);

            let key = node.keys.key();
            if let Some(entry) = other.get(key)
                && seen.insert(key)
            {
                let games_counted_twice = games_in_both_by_position.get(&key).copied().unwrap_or(0);
                let incoming = BookEntry {
                    verdict: if has_same_rule { entry.own_verdict() } else { None },
                    is_examined: has_same_rule && entry.is_examined,
                    is_being_examined: false,
                    games: entry.games.saturating_sub(games_counted_twice),
                    added_rank: Some(sibling_numbers[depth]),
                    line: BookLine::new(),
                    ..entry.clone()
                };
                let parent_key = node.parent_keys.key();
                let position = IncomingPosition { line: node.line, key, parent_key };
                self.merge_entry(change, position, &incoming);
            }
            Descend::Yes
        });
    }

    /// Adds to `change` the games that only `other` has counted. It returns how many of the games
    /// that both books have counted reached each position.
    fn merge_counted_games(&self, change: &mut BookChange, other: &Self) -> PositionMap<u32> {
        let games: HashSet<_> =
            other.layers.iter().flat_map(|layer| layer.counted_games.keys()).copied().collect();
        let mut counted_twice = PositionMap::default();
        for game in games {
            let Some(line) = other.counted_game(game) else { continue };
            if self.counted_game(game).is_none() {
                change.counted_games.insert(game, Some(line.clone()));
                continue;
            }
            for depth in 0..=line.len() {
                let key = SymmetryKeys::of_line(&line[..depth], self.size).key();
                *counted_twice.entry(key).or_default() += 1;
            }
        }
        counted_twice
    }

    /// Merges `incoming` into what the book, with `change` over it, says of a position.
    fn merge_entry(
        &self,
        change: &mut BookChange,
        position: IncomingPosition,
        incoming: &BookEntry,
    ) {
        let IncomingPosition { line, key, parent_key } = position;
        let current_entry = |key| change.get(key).unwrap_or_else(|| self.get(key));
        let parent = current_entry(parent_key);
        let old = current_entry(key);

        let mut entry = old.cloned().unwrap_or_else(|| {
            let is_in_author_tree = self.author_tree.contains(key);
            let added_rank = if is_in_author_tree { None } else { incoming.added_rank.or(Some(0)) };
            BookEntry { added_rank, ..BookEntry::default() }
        });
        entry.merge(incoming);
        if old == Some(&entry) {
            return;
        }

        // A verdict of the parent's own stands, whatever happens below it.
        let parent_follows_moves = parent.is_none_or(|parent| parent.own_verdict().is_none());
        let may_decide_parent = parent_follows_moves && entry.own_verdict().is_some();
        let parent_is_decided = parent.is_some_and(|parent| parent.verdict.is_some());
        // A new move may be a defence, in a position that was lost because all its moves were.
        let may_reopen_parent = parent_follows_moves && parent_is_decided && old.is_none();

        // A line takes memory, so an entry gets one only if something must find it without a walk:
        // an export, a search of comments, a change of rule, or the backing up of verdicts on
        // loading.
        let leaves_author_tree =
            self.author_tree.contains(parent_key) && !self.author_tree.contains(key);
        let needs_line = leaves_author_tree
            || !entry.comment.is_empty()
            || entry.is_examined
            || may_decide_parent;
        if needs_line && entry.line.is_empty() {
            entry.line = line.to_vec();
        }

        if may_decide_parent || may_reopen_parent {
            change.to_back_up.push(line.to_vec());
        }
        change.set(key, Some(entry));
    }
}

/// The moves of a record's main line, up to any set-up of stones. A book starts with Black, so a
/// game that starts with White gets a pass in front.
fn moves_before_set_up(record: &Record) -> BookLine {
    let mut line = BookLine::new();
    if record.game.start().turn() == Colour::White {
        line.push(None);
    }
    let actions = record.main_line().map(|step| step.action);
    let before_set_up = actions.take_while(|action| !matches!(action, Action::SetUp(_)));
    line.extend(before_set_up.filter(|action| action.is_move()).map(from_action));
    line
}

/// Hashes a game's players, date, round and `moves`. Notes, variations and the title do not count,
/// so an annotated copy is the same game. Fingerprints are stored, so this must never change.
fn fingerprint(record: &Record, moves: &[StoneOrPass]) -> GameFingerprint {
    let black = record.player(Colour::Black);
    let white = record.player(Colour::White);
    let day = record.played_at().map_or(0, |played| played.period.first());
    let round = &record.details.round;
    let name = |step: &StoneOrPass| step.map(|point| point.to_string()).unwrap_or_default();
    let moves: Vec<_> = moves.iter().map(name).collect();
    let text = format!("{black}\n{white}\n{day}\n{round}\n{}", moves.join(" "));
    SipHasher13::new().hash(text.as_bytes())
}
