//! What a book says of one position. These names are on users' disks.

use serde::{Deserialize, Serialize};

use super::Keys;
use crate::game::{Action, Colour, Mark, Note, Point, Size};

/// The moves from the empty board. A pass has no point.
pub type Way = Vec<Option<Point>>;

pub fn action(step: Option<Point>) -> Action {
    step.map_or(Action::Pass, Action::Place)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// Shown on each move that leads here.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// On other points, as they lie in the [upright](Keys::upright) position.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<(Point, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<(Point, Mark)>,
    /// How many of the games that were merged in reached it.
    pub games: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// Whether the engine has looked at it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub examined: bool,
    /// The engine was working through the branch that starts here, and has not finished.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub in_work: bool,
    /// A key does not say what its position is, so each that must be found again has a way to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub way: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Verdict {
    pub winner: Colour,
    pub ground: Ground,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ground {
    Hand,
    Engine,
    /// The side to move has a book move that wins, or has only book moves that lose.
    Moves,
}

impl Entry {
    /// The verdict, unless it only follows from the moves.
    pub fn own_verdict(&self) -> Option<Verdict> {
        self.verdict.filter(|verdict| verdict.ground != Ground::Moves)
    }

    /// With `way`, if it needs one.
    pub(super) fn reached_by(self, way: impl FnOnce() -> Way) -> Self {
        let is_sought = !self.comment.is_empty() || self.own_verdict().is_some() || self.in_work;
        Self { way: if is_sought { way() } else { Way::new() }, ..self }
    }

    /// Where the two disagree, this one's label and verdict stand.
    pub(super) fn absorb(&mut self, other: &Self) {
        if !self.comment.contains(&other.comment) {
            self.comment.extend((!self.comment.is_empty()).then_some('\n'));
            self.comment.push_str(&other.comment);
        }
        if self.label.is_empty() {
            self.label.clone_from(&other.label);
        }
        if self.way.is_empty() {
            self.way.clone_from(&other.way);
        }
        add_new(&mut self.labels, &other.labels);
        add_new(&mut self.shapes, &other.shapes);
        self.games = self.games.saturating_add(other.games);
        self.verdict = self.own_verdict().or(other.own_verdict()).or(self.verdict);
        self.examined |= other.examined;
    }

    /// Its comment, labels and shapes, as they lie in the position that has these keys.
    pub fn note(&self, keys: &Keys, size: Size) -> Note {
        let mut note = Note { comment: self.comment.clone(), ..Note::default() };
        let turned = |point| keys.upright().inverse().apply(point, size);
        self.labels.iter().for_each(|(at, text)| note.labels.set(turned(*at), text.clone()));
        self.shapes.iter().for_each(|&(at, shape)| note.marks.set(turned(at), shape));
        note
    }
}

fn add_new<T: Clone>(list: &mut Vec<(Point, T)>, more: &[(Point, T)]) {
    let new: Vec<_> =
        more.iter().filter(|it| list.iter().all(|old| old.0 != it.0)).cloned().collect();
    list.extend(new);
}

#[test]
fn the_schema_changes_only_with_its_version() {
    crate::record::schema_check::assert_frozen!(
        "book",
        super::VERSION,
        Entry,
        Mark,
        Colour,
        Ground
    );
}
