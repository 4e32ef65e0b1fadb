//! What a book says of one position. These names are on users' disks.

use gomoku_record::renlib::verdict;
use gomoku_rules::{Action, Colour, Mark, Note, Point, Size};
use serde::{Deserialize, Serialize};

use super::{PositionKey, SymmetryKeys};

/// The moves from the empty board. A pass has no point.
pub type BookLine = Vec<Option<Point>>;

pub fn to_action(step: Option<Point>) -> Action {
    step.map_or(Action::Pass, Action::Place)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(rename = "Entry")]
pub struct BookEntry {
    pub comment: String,
    /// Shown on each move that leads here.
    pub label: String,
    /// On other points, as they lie in the [upright](Keys::upright) position.
    pub labels: Vec<(Point, String)>,
    pub shapes: Vec<(Point, Mark)>,
    /// How many of the games that were merged in reached it.
    pub games: u32,
    pub verdict: Option<BookVerdict>,
    /// Whether the engine has looked at it.
    pub examined: bool,
    /// The engine was working through the branch that starts here, and has not finished.
    #[serde(rename = "in_work")]
    pub is_being_examined: bool,
    /// Of a position that the author's tree lacks, how many moves stood beside its own when it came.
    pub added: Option<u16>,
    /// The user's order of the moves from here, by the positions that they lead to.
    pub order: Vec<PositionKey>,
    /// A key does not say what its position is, so each that must be found again has a way to it.
    pub way: BookLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Verdict")]
pub struct BookVerdict {
    pub winner: Colour,
    #[serde(rename = "ground")]
    pub source: VerdictSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Ground")]
pub enum VerdictSource {
    Hand,
    Engine,
    /// The side to move has a book move that wins, or has only book moves that lose.
    Moves,
    /// The move that leads here has a label such as `a` or `c`.
    Label,
}

impl BookVerdict {
    pub(super) fn of_label(label: &str, mover: Colour) -> Option<Self> {
        verdict::winner_by_label(label, mover)
            .map(|winner| Self { winner, source: VerdictSource::Label })
    }
}

impl BookEntry {
    /// The verdict, unless it only follows from the moves.
    pub fn own_verdict(&self) -> Option<BookVerdict> {
        self.verdict.filter(|verdict| verdict.source != VerdictSource::Moves)
    }

    /// Without a verdict that only follows from the moves, which is never stored.
    pub(super) fn own(&self) -> Self {
        Self { verdict: self.own_verdict(), ..self.clone() }
    }

    /// With a new label on the move of `mover` that leads here, and the verdict that it gives.
    pub fn with_label(self, label: String, mover: Colour) -> Self {
        let marked = self.own_verdict().filter(|it| it.source != VerdictSource::Label);
        Self { verdict: marked.or(BookVerdict::of_label(&label, mover)), label, ..self }
    }

    /// With the user's own verdict. A label that says otherwise says so no longer.
    pub fn with_hand_verdict(self, winner: Option<Colour>, mover: Colour) -> Self {
        let is_contrary = verdict::winner_by_label(&self.label, mover) != winner;
        let label =
            if is_contrary { verdict::label_for(&self.label, mover, None) } else { self.label };
        let verdict = winner.map(|winner| BookVerdict { winner, source: VerdictSource::Hand });
        Self { label, verdict, ..self }
    }

    /// Where the two disagree, this one's label and verdict stand.
    pub(super) fn absorb(&mut self, other: &Self) {
        add_comment(&mut self.comment, &other.comment);
        if self.label.is_empty() {
            self.label.clone_from(&other.label);
        }
        if self.way.is_empty() {
            self.way.clone_from(&other.way);
        }
        if self.order.is_empty() {
            self.order.clone_from(&other.order);
        }
        add_new(&mut self.labels, &other.labels);
        add_new(&mut self.shapes, &other.shapes);
        self.games = self.games.saturating_add(other.games);
        self.verdict = self.own_verdict().or(other.own_verdict()).or(self.verdict);
        self.examined |= other.examined;
    }

    /// Its comment, labels and shapes, as they lie in the position that has these keys.
    pub fn note(&self, keys: &SymmetryKeys, size: Size) -> Note {
        let mut note = Note { comment: self.comment.clone(), ..Note::default() };
        let turned = |point| keys.upright().inverse().apply(point, size);
        self.labels.iter().for_each(|(at, text)| note.labels.set(turned(*at), text.clone()));
        self.shapes.iter().for_each(|&(at, shape)| note.marks.set(turned(at), shape));
        note
    }
}

/// On a line of its own, unless the comment has it.
pub(super) fn add_comment(comment: &mut String, more: &str) {
    if more.contains(comment.as_str()) {
        more.clone_into(comment);
    } else if !comment.contains(more) {
        comment.push('\n');
        comment.push_str(more);
    }
}

fn add_new<T: Clone>(list: &mut Vec<(Point, T)>, more: &[(Point, T)]) {
    let new: Vec<_> =
        more.iter().filter(|it| list.iter().all(|old| old.0 != it.0)).cloned().collect();
    list.extend(new);
}
