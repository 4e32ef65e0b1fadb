//! The point that the user means on any board, by pointer, arrow keys or typing.

use gomoku_rules::{ActionError, Point, PointError, Size, State};

/// Long enough to show a slip, short enough to quote in a message.
const LONGEST_ENTRY: usize = 8;

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Hover(Option<Point>),
    Press(Point),
    Type(char),
    Nudge { right: isize, up: isize },
    Enter,
    Erase,
}

/// Why nothing came of what the user did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rebuff {
    NotAPoint(PointError),
    Paused,
    DrawDeclined,
    EnoughOffers,
    Refused(gomoku_referee::RefereeError),
}

impl<T: Into<gomoku_referee::RefereeError>> From<T> for Rebuff {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}

#[derive(Default)]
pub struct Aim {
    pub pointer: Option<Point>,
    /// The arrow keys' cursor, which hides when the pointer moves.
    cursor: Option<Point>,
    pub typed: String,
    /// Shown until the user does something else.
    pub rebuff: Option<Rebuff>,
}

impl Aim {
    /// Returns the point that the user has chosen, if `input` chooses one.
    pub(super) fn handle(&mut self, input: Input, state: &State) -> Option<Point> {
        self.rebuff.take_if(|_| !matches!(input, Input::Hover(_)));
        match input {
            Input::Hover(point) => {
                self.pointer = point;
                self.cursor.take_if(|_| point.is_some());
            }
            Input::Press(point) => {
                self.drop_keys();
                return Some(point);
            }
            Input::Type(_) if self.typed.chars().count() >= LONGEST_ENTRY => {}
            Input::Type(character) => self.typed.push(character.to_ascii_lowercase()),
            Input::Nudge { right, up } => self.nudge(right, up, state),
            Input::Erase => drop(self.typed.pop()),
            Input::Enter if self.typed.is_empty() => return self.cursor,
            Input::Enter => {
                let point = self.typed.parse();
                self.drop_keys();
                return point.map_err(|error| self.rebuff = Some(Rebuff::NotAPoint(error))).ok();
            }
        }
        None
    }

    /// The point that Enter would play.
    pub fn keyed(&self, size: Size) -> Option<Point> {
        let point = if self.typed.is_empty() { self.cursor } else { self.typed.parse().ok() };
        point.filter(|&point| size.contains(point))
    }

    /// Where a preview belongs.
    pub fn target(&self, size: Size) -> Option<Point> {
        if self.cursor.is_some() || !self.typed.is_empty() {
            self.keyed(size)
        } else {
            self.pointer
        }
    }

    /// The rule that the last point broke.
    pub fn illegal(&self) -> Option<&ActionError> {
        let Rebuff::Refused(gomoku_referee::RefereeError::Illegal(why)) = self.rebuff.as_ref()?
        else {
            return None;
        };
        Some(why)
    }

    /// Says whether there was a cursor or a typed text.
    pub(super) fn drop_keys(&mut self) -> bool {
        self.cursor.take().is_some() | !std::mem::take(&mut self.typed).is_empty()
    }

    /// The first press shows the cursor, where the game is being played.
    fn nudge(&mut self, right: isize, up: isize, state: &State) {
        let size = state.size();
        let moved = |from: Point| from.offset(right, up).filter(|&to| size.contains(to));
        self.cursor = Some(match self.keyed(size) {
            Some(from) => moved(from).unwrap_or(from),
            None => state.last_stone().and_then(moved).unwrap_or(size.centre()),
        });
        self.typed.clear();
    }
}
