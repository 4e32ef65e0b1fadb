//! What people and engines write on a position: a comment, labels, marks and analysis.

use serde::{Deserialize, Serialize};

use crate::{ByPoint, Findings, Point};

/// All that is written on one position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Note {
    /// Free text, which may have several lines.
    pub comment: String,
    /// Short texts that are drawn on the board.
    pub labels: ByPoint<String>,
    /// Shapes that are drawn on the board.
    pub marks: ByPoint<Mark>,
    /// What else an SGF file says here, such as a clock, kept so that it can be written again.
    pub properties: Vec<Property>,
    /// An engine's analysis: one entry for each [distinct search](Findings::is_same_search), with
    /// the latest at the end.
    pub findings: Box<[Findings]>,
}

/// A shape that is drawn on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mark {
    /// ○
    Circle,
    /// ×
    Cross,
    /// □
    Square,
    /// △
    Triangle,
}

/// A property of the Smart Game Format (SGF), such as `BL[880]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Property {
    /// The name in capitals, such as `BL`.
    pub name: String,
    /// One value for each pair of brackets.
    pub values: Vec<PropertyValue>,
}

/// One value of a [`Property`]. Points are kept apart from other text, so that they can be moved
/// when the board is rotated or mirrored.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
// Saved games and books know this type by the name `Value`.
#[serde(rename = "Value")]
pub enum PropertyValue {
    /// Text as the file spells it, escapes included.
    Text(String),
    /// A point of the board.
    Point(Point),
    /// The start and the end of an arrow or a line.
    Pair(Point, Point),
}

impl Note {
    /// Whether the note says nothing at all.
    pub fn is_empty(&self) -> bool {
        let Self { comment, labels, marks, properties, findings } = self;
        comment.is_empty()
            && labels.is_empty()
            && marks.is_empty()
            && properties.is_empty()
            && findings.is_empty()
    }

    /// The first property with this name.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// Adds `text` to the comment, on a line of its own.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    /// Adds `new`, in place of any findings from the same search.
    pub fn add_findings(&mut self, new: Findings) {
        let mut all = std::mem::take(&mut self.findings).into_vec();
        all.retain(|old| !old.is_same_search(&new));
        all.push(new);
        self.findings = all.into();
    }

    /// Adds all that `other` says. Where both label or mark a point, `other` has the last word.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.add_comment(&other.comment);
        for (point, label) in other.labels.iter() {
            self.labels.set(point, label.clone());
        }
        for (point, &mark) in other.marks.iter() {
            self.marks.set(point, mark);
        }
        self.properties.extend_from_slice(&other.properties);
        for findings in &other.findings {
            self.add_findings(findings.clone());
        }
    }

    /// Moves all that stands on a point to the point that `image` gives for it. Where that is
    /// `None`, labels, marks and findings are dropped, but a property keeps its old point.
    pub(crate) fn move_points(&mut self, image: impl Fn(Point) -> Option<Point>) {
        self.labels.move_points(&image);
        self.marks.move_points(&image);

        let all_findings = std::mem::take(&mut self.findings).into_iter();
        self.findings = all_findings.filter_map(|findings| findings.map_points(&image)).collect();

        let move_point = |point: &mut Point| *point = image(*point).unwrap_or(*point);
        for value in self.properties.iter_mut().flat_map(|property| &mut property.values) {
            match value {
                PropertyValue::Text(_) => {}
                PropertyValue::Point(point) => move_point(point),
                PropertyValue::Pair(from, to) => {
                    move_point(from);
                    move_point(to);
                }
            }
        }
    }
}
