//! A small map from points to values, for the labels and marks of a position.

use crate::Point;

/// At most one value for each point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ByPoint<T> {
    /// The entries, sorted by point. A list is smaller than a map, which matters because an opening
    /// library has thousands of these maps, most with a single entry.
    entries: Vec<(Point, T)>,
}

impl<T> ByPoint<T> {
    /// The index of the entry for `point`, or else the index at which it would be inserted.
    fn search(&self, point: Point) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&point, |&(key, _)| key)
    }

    /// The value at `point`.
    pub fn get(&self, point: Point) -> Option<&T> {
        let index = self.search(point).ok()?;
        let (_, value) = &self.entries[index];
        Some(value)
    }

    /// Puts `value` at `point`, in place of any that is there.
    pub fn set(&mut self, point: Point, value: T) {
        match self.search(point) {
            Ok(index) => self.entries[index] = (point, value),
            Err(index) => {
                // Left to itself, a vector would begin with room for four.
                if self.entries.is_empty() {
                    self.entries.reserve_exact(1);
                }
                self.entries.insert(index, (point, value));
            }
        }
    }

    /// Takes away the value at `point`, and returns it.
    pub fn remove(&mut self, point: Point) -> Option<T> {
        let index = self.search(point).ok()?;
        let (_, value) = self.entries.remove(index);
        Some(value)
    }

    /// Whether no point has a value.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every entry, in the order of the points.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.entries.iter().map(|(point, value)| (*point, value))
    }

    /// Moves each value to the point that `image` gives for its own, or drops it if that is `None`.
    pub(crate) fn move_points(&mut self, image: impl Fn(Point) -> Option<Point>) {
        let entries = std::mem::take(&mut self.entries).into_iter();
        *self = entries.filter_map(|(point, value)| Some((image(point)?, value))).collect();
    }
}

impl<T> Default for ByPoint<T> {
    fn default() -> Self {
        Self { entries: Vec::new() }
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
