//! The point that the user means on any board, by pointer, arrow keys or typing.

use gomoku_referee::RefereeError;
use gomoku_rules::{ActionError, Point, PointError, Size, State};

/// The user may type this many characters: enough to see a mistake, and few enough to quote.
const MAX_TYPED_CHARACTERS: usize = 8;

/// What the user does on a board.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// The pointer has moved to this point, or has left the board.
    Hover(Option<Point>),
    Press(Point),
    /// One character of a point's name, such as `h8`.
    Type(char),
    /// An arrow key.
    Nudge {
        right: isize,
        up: isize,
    },
    Enter,
    /// Backspace.
    Erase,
}

/// Why nothing came of what the user did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// The typed text is not the name of a point.
    NotAPoint(PointError),
    /// The game is paused.
    Paused,
    /// The other player has declined the user's offer of a draw.
    DrawDeclined,
    /// Some opening rules have Black offer several fifth moves, and all of them are down already.
    EnoughOffers,
    /// The rules or the referee do not allow it.
    Refused(RefereeError),
}

impl<T: Into<RefereeError>> From<T> for Rejection {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}

/// Turns the [`Input`] on one board into chosen points.
#[derive(Default)]
pub struct Cursor {
    /// The point under the pointer.
    pub pointer: Option<Point>,
    /// The point that the arrow keys have reached. It is forgotten when the pointer moves.
    arrow_point: Option<Point>,
    /// What has been typed so far of a point's name.
    pub typed: String,
    /// Why the last input came to nothing. It is shown until the user does something else.
    pub rejection: Option<Rejection>,
}

impl Cursor {
    /// Returns the point that the user has chosen, if `input` chooses one.
    pub(crate) fn handle(&mut self, input: Input, state: &State) -> Option<Point> {
        if !matches!(input, Input::Hover(_)) {
            self.rejection = None;
        }
        match input {
            Input::Hover(point) => {
                self.pointer = point;
                if point.is_some() {
                    self.arrow_point = None;
                }
            }
            Input::Press(point) => {
                self.clear_keyboard();
                return Some(point);
            }
            Input::Type(character) => {
                if self.typed.chars().count() < MAX_TYPED_CHARACTERS {
                    self.typed.push(character.to_ascii_lowercase());
                }
            }
            Input::Nudge { right, up } => self.nudge(right, up, state),
            Input::Erase => {
                self.typed.pop();
            }
            Input::Enter if self.typed.is_empty() => return self.arrow_point,
            Input::Enter => return self.take_typed_point(),
        }
        None
    }

    /// The point that Enter would play.
    pub fn keyboard_point(&self, size: Size) -> Option<Point> {
        let point = if self.typed.is_empty() { self.arrow_point } else { self.typed.parse().ok() };
        point.filter(|&point| size.contains(point))
    }

    /// The point on which to preview a stone: the keyboard's if that is in use, or else the
    /// pointer's.
    pub fn target(&self, size: Size) -> Option<Point> {
        if self.is_keyboard_in_use() { self.keyboard_point(size) } else { self.pointer }
    }

    /// The rule that the last chosen point broke.
    pub fn illegal(&self) -> Option<&ActionError> {
        match &self.rejection {
            Some(Rejection::Refused(RefereeError::Illegal(why))) => Some(why),
            _ => None,
        }
    }

    /// Forgets the arrow keys' point and the typed text.
    pub(crate) fn clear_keyboard(&mut self) {
        self.arrow_point = None;
        self.typed.clear();
    }

    /// Whether the arrow keys have reached a point, or any text is typed.
    pub(crate) fn is_keyboard_in_use(&self) -> bool {
        self.arrow_point.is_some() || !self.typed.is_empty()
    }

    fn take_typed_point(&mut self) -> Option<Point> {
        let parsed = self.typed.parse();
        self.clear_keyboard();
        match parsed {
            Ok(point) => Some(point),
            Err(error) => {
                self.rejection = Some(Rejection::NotAPoint(error));
                None
            }
        }
    }

    /// Moves the arrow keys' point. The first press moves away from the last stone, or else goes to
    /// the centre.
    fn nudge(&mut self, right: isize, up: isize, state: &State) {
        let size = state.size();
        let step_from = |from: Point| from.offset(right, up).filter(|&to| size.contains(to));
        let point = match self.keyboard_point(size) {
            Some(from) => step_from(from).unwrap_or(from),
            None => state.last_stone().and_then(step_from).unwrap_or(size.centre()),
        };
        self.arrow_point = Some(point);
        self.typed.clear();
    }
}
