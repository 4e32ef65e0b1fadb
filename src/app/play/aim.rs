//! The point that the player means, by pointer, arrow keys or typing.

use crate::game::{Point, PointError, Size, State};

/// Long enough to show a slip, short enough to quote in a message.
const LONGEST_ENTRY: usize = 8;

#[derive(Default)]
pub struct Aim {
    pointer: Option<Point>,
    /// The arrow keys' cursor, which hides when the pointer moves.
    cursor: Option<Point>,
    typed: String,
}

impl Aim {
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// The point that Enter would play.
    pub fn keyed(&self, size: Size) -> Option<Point> {
        let point = if self.typed.is_empty() { self.cursor } else { self.typed.parse().ok() };
        point.filter(|&point| size.contains(point))
    }

    /// Where a preview belongs.
    pub fn target(&self, size: Size) -> Option<Point> {
        if self.uses_keys() { self.keyed(size) } else { self.pointer }
    }

    pub(in crate::app) fn uses_keys(&self) -> bool {
        self.cursor.is_some() || !self.typed.is_empty()
    }

    pub(in crate::app) fn point_at(&mut self, point: Option<Point>) {
        self.pointer = point;
        if point.is_some() {
            self.cursor = None;
        }
    }

    /// The first press shows the cursor, where the game is being played.
    pub(in crate::app) fn nudge(&mut self, right: isize, up: isize, state: &State) {
        let size = state.size();
        let moved = |from: Point| from.offset(right, up).filter(|&to| size.contains(to));
        self.cursor = Some(match self.keyed(size) {
            Some(from) => moved(from).unwrap_or(from),
            None => state.last_stone().and_then(moved).unwrap_or(size.centre()),
        });
        self.typed.clear();
    }

    pub(in crate::app) fn push(&mut self, character: char) {
        if self.typed.chars().count() < LONGEST_ENTRY {
            self.typed.push(character.to_ascii_lowercase());
        }
    }

    pub(in crate::app) fn erase(&mut self) {
        self.typed.pop();
    }

    pub(in crate::app) fn drop_keys(&mut self) {
        self.cursor = None;
        self.typed.clear();
    }

    /// What was typed, which is used up, or else the cursor.
    pub(in crate::app) fn enter(&mut self) -> Option<Result<Point, PointError>> {
        if self.typed.is_empty() {
            return self.cursor.map(Ok);
        }
        self.cursor = None;
        Some(std::mem::take(&mut self.typed).parse())
    }
}
