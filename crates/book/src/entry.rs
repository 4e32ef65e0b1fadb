//! What a book says of one position.
//!
//! A *verdict* says who wins there. A *label* is a short text on a move. By the custom of RenLib's
//! users, some labels are verdicts too: `a` on a move that wins, and `c` on one that loses.
//!
//! The serialised names are stored, so a change to them needs a new [`VERSION`](crate::VERSION).

use gomoku_record::renlib::verdict;
use gomoku_rules::{Colour, Mark, Note, Point, Size};
use serde::{Deserialize, Serialize};

use crate::key::{PositionKey, SymmetryKeys};
use crate::line::BookLine;

/// What a book says of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Entry", default, deny_unknown_fields)]
pub struct BookEntry {
    /// The text about the position.
    pub comment: String,
    /// The one label that is shown on any move that leads here from an earlier position.
    pub label: String,
    /// The labels on this position's own board, on points that are no book moves. (A book move
    /// shows the `label` of the entry that it leads to.) The points are those of the position's
    /// canonical image (one fixed choice among its eight turned and mirrored ones);
    /// [`note_on_board`](Self::note_on_board) turns them to fit a board.
    pub labels: Vec<(Point, String)>,
    /// The circles, crosses and the like on the board. They are turned as the `labels` are.
    #[serde(rename = "shapes")]
    pub marks: Vec<(Point, Mark)>,
    /// How many of the games that were merged into the book reached the position.
    pub games: u32,
    /// Who wins, if that is known.
    pub verdict: Option<BookVerdict>,
    /// Whether the engine has searched the position.
    #[serde(rename = "examined")]
    pub is_examined: bool,
    /// Whether the engine has begun to work through the branch that starts here, and not finished.
    #[serde(rename = "in_work")]
    pub is_being_examined: bool,
    /// Where the move that leads here ranks among the moves that were added to the position before
    /// it: a later addition has a higher number. It is `None` for a position that was not added,
    /// but is in the *author's tree*, the tree of moves that the book was made from.
    #[serde(rename = "added")]
    pub added_rank: Option<u16>,
    /// The order that the user has given the moves from here, as the positions that they lead to.
    pub order: Vec<PositionKey>,
    /// One sequence of moves from the empty board to this position. An entry's key does not reveal
    /// its position, so this is needed to show an entry that was found by a search, and not by
    /// playing through the book. In most entries it is empty.
    #[serde(rename = "way")]
    pub line: BookLine,
}

/// Who wins a position, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Verdict")]
pub struct BookVerdict {
    /// The side that wins.
    pub winner: Colour,
    /// How that is known.
    #[serde(rename = "ground")]
    pub source: VerdictSource,
}

/// Where a verdict comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Ground")]
pub enum VerdictSource {
    /// The user or the author has said so.
    Hand,
    /// The engine has proved it.
    Engine,
    /// It is *backed up* from the moves: the side to move has a book move that wins, or has only
    /// book moves that lose. Such verdicts are never stored, but worked out again.
    Moves,
    /// The move that leads here has a label such as `a` or `c`.
    Label,
}

impl BookVerdict {
    /// The verdict of a label on a move by `mover`, if the label is one.
    pub(crate) fn from_label(label: &str, mover: Colour) -> Option<Self> {
        let winner = verdict::winner_by_label(label, mover)?;
        Some(Self { winner, source: VerdictSource::Label })
    }
}

impl BookEntry {
    /// The verdict, unless it only follows from the verdicts of the position's moves.
    pub(crate) fn own_verdict(&self) -> Option<BookVerdict> {
        self.verdict.filter(|verdict| verdict.source != VerdictSource::Moves)
    }

    /// The entry as it is stored: without a verdict that only follows from the moves, since that is
    /// worked out again on loading.
    pub(crate) fn without_implied_verdict(&self) -> Self {
        Self { verdict: self.own_verdict(), ..self.clone() }
    }

    /// The entry with a new label on the move by `mover` that leads here. The label may give a
    /// verdict, but overrules none that is by hand or by the engine.
    pub fn with_label(self, label: String, mover: Colour) -> Self {
        let by_hand_or_engine =
            self.own_verdict().filter(|verdict| verdict.source != VerdictSource::Label);
        let verdict = by_hand_or_engine.or(BookVerdict::from_label(&label, mover));
        Self { verdict, label, ..self }
    }

    /// The entry with the user's own verdict, or with none. A label that names another winner loses
    /// that part of its text. `mover` is the side whose move leads here.
    pub fn with_hand_verdict(mut self, winner: Option<Colour>, mover: Colour) -> Self {
        if verdict::winner_by_label(&self.label, mover) != winner {
            // With `None` as the winner, this takes out the `a` or `c` and keeps any other words.
            self.label = verdict::label_for(&self.label, mover, None);
        }
        self.verdict = winner.map(|winner| BookVerdict { winner, source: VerdictSource::Hand });
        self
    }

    /// The entry once the engine has searched it, and perhaps proved a `winner`. A verdict by hand
    /// or by a label stands.
    pub fn with_engine_result(self, winner: Option<Colour>) -> Self {
        let proved = winner.map(|winner| BookVerdict { winner, source: VerdictSource::Engine });
        // A verdict that only follows from the moves comes last: it stays if nothing was proved.
        let verdict = self.own_verdict().or(proved).or(self.verdict);
        Self { is_examined: true, verdict, ..self }
    }

    /// Adds what another entry says of the same position. Where the two disagree, this one stands.
    pub(crate) fn merge(&mut self, other: &Self) {
        merge_comment(&mut self.comment, &other.comment);
        if self.label.is_empty() {
            self.label.clone_from(&other.label);
        }
        if self.line.is_empty() {
            self.line.clone_from(&other.line);
        }
        if self.order.is_empty() {
            self.order.clone_from(&other.order);
        }
        add_on_unused_points(&mut self.labels, &other.labels);
        add_on_unused_points(&mut self.marks, &other.marks);
        self.games = self.games.saturating_add(other.games);
        self.verdict = self.own_verdict().or(other.own_verdict()).or(self.verdict);
        self.is_examined |= other.is_examined;
    }

    /// Its comment, labels and marks, turned to fit the board that has these `keys`.
    pub fn note_on_board(&self, keys: &SymmetryKeys, size: Size) -> Note {
        let on_board = |point| keys.canonical_symmetry().inverse().apply(point, size);
        let mut note = Note { comment: self.comment.clone(), ..Note::default() };
        for (point, text) in &self.labels {
            note.labels.set(on_board(*point), text.clone());
        }
        for &(point, mark) in &self.marks {
            note.marks.set(on_board(point), mark);
        }
        note
    }
}

/// Adds `other` to a comment on a line of its own, unless one of the two already contains the
/// other.
pub fn merge_comment(comment: &mut String, other: &str) {
    if other.contains(comment.as_str()) {
        other.clone_into(comment);
    } else if !comment.contains(other) {
        comment.push('\n');
        comment.push_str(other);
    }
}

fn add_on_unused_points<T: Clone>(items: &mut Vec<(Point, T)>, others: &[(Point, T)]) {
    let is_unused = |point: &Point| items.iter().all(|(used, _)| used != point);
    let new: Vec<_> = others.iter().filter(|(point, _)| is_unused(point)).cloned().collect();
    items.extend(new);
}
