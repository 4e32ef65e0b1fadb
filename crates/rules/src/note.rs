//! What people and engines write on a position.

use super::{Findings, Point};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Note {
    pub comment: String,
    pub labels: ByPoint<String>,
    pub marks: ByPoint<Mark>,
    /// What else an SGF file says here, such as a clock or a move's rating, to be written again.
    pub properties: Vec<Property>,
    /// At most one for each rule, aim and set of points left out. The latest is last.
    pub findings: Box<[Findings]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Property {
    pub name: String,
    pub values: Vec<PropertyValue>,
}

/// Points are told from other text, so that they turn with the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename = "Value")]
pub enum PropertyValue {
    /// As the file spells it, escapes included.
    Text(String),
    Point(Point),
    /// The ends of an arrow or a line.
    Pair(Point, Point),
}

impl Note {
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// Adds to the comment, on a line of its own.
    pub fn add_comment(&mut self, text: &str) {
        self.comment.extend((!self.comment.is_empty() && !text.is_empty()).then_some('\n'));
        self.comment.push_str(text);
    }

    /// Takes the place of any from the same search.
    pub fn add_findings(&mut self, new: Findings) {
        let mut all = Vec::from(std::mem::take(&mut self.findings));
        all.retain(|old| !old.is_same_search(&new));
        all.push(new);
        self.findings = all.into();
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.add_comment(&other.comment);
        other.labels.iter().for_each(|(point, label)| self.labels.set(point, label.clone()));
        other.marks.iter().for_each(|(point, &mark)| self.marks.set(point, mark));
        self.properties.extend_from_slice(&other.properties);
        other.findings.iter().for_each(|findings| self.add_findings(findings.clone()));
    }

    /// Moves each label and mark, or drops it.
    pub(super) fn move_points(&mut self, to: impl Fn(Point) -> Option<Point>) {
        self.labels.move_points(&to);
        self.marks.move_points(&to);
        let moved = |mut findings: Findings| findings.move_points(&to).map(|()| findings);
        self.findings = std::mem::take(&mut self.findings).into_iter().filter_map(moved).collect();
        for value in self.properties.iter_mut().flat_map(|property| &mut property.values) {
            let points = match value {
                PropertyValue::Text(_) => [None, None],
                PropertyValue::Point(point) => [Some(point), None],
                PropertyValue::Pair(from, to) => [Some(from), Some(to)],
            };
            points.into_iter().flatten().for_each(|at| *at = to(*at).unwrap_or(*at));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Mark {
    Circle,
    Cross,
    Square,
    Triangle,
}

/// At most one value for a point. A sorted list, as a library has thousands of these, most with a
/// single entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ByPoint<T>(Vec<(Point, T)>);

impl<T> Default for ByPoint<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<(Point, T)> for ByPoint<T> {
    fn from_iter<I: IntoIterator<Item = (Point, T)>>(entries: I) -> Self {
        let mut by_point = Self::default();
        for (point, value) in entries {
            by_point.set(point, value);
        }
        by_point
    }
}

impl<T> ByPoint<T> {
    fn find(&self, point: Point) -> Result<usize, usize> {
        self.0.binary_search_by_key(&point, |&(point, _)| point)
    }

    pub fn get(&self, point: Point) -> Option<&T> {
        self.find(point).ok().map(|index| &self.0[index].1)
    }

    pub fn set(&mut self, point: Point, value: T) {
        match self.find(point) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => {
                // Most notes have one entry, and a vector would begin with room for four.
                self.0.reserve_exact(usize::from(self.0.is_empty()));
                self.0.insert(index, (point, value));
            }
        }
    }

    pub fn remove(&mut self, point: Point) -> Option<T> {
        self.find(point).ok().map(|index| self.0.remove(index).1)
    }

    fn move_points(&mut self, to: impl Fn(Point) -> Option<Point>) {
        self.0.retain_mut(|(point, _)| to(*point).map(|moved| *point = moved).is_some());
        self.0.sort_unstable_by_key(|&(point, _)| point);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.0.iter().map(|(point, value)| (*point, value))
    }
}
