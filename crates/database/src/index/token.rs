//! A game's moves as the search index has them: a flat list of 16-bit tokens.
//!
//! A *line* is a token for each of its moves, and then an end token. Where lines part, each but the
//! last comes after a fork token and its own length in two more tokens, so that a search can jump
//! over it. The main line always comes first. The start of the game, and each later set-up of
//! stones, opens a line of its own with all the stones on the board and a begin token.
//!
//! So the game `h8 (i9 j10) (g7)` is `BEGIN h8 FORK 3 0 i9 j10 END g7 END`, where `3 0` is the low
//! and the high half of the length of `i9 j10 END`.

use gomoku_rules::{Action, Colour, Point, Size};

/// A move, or a mark of the lines' structure. The lowest bit is a colour: that of the move, or of
/// the side to move at a line's end. The other bits are a *code*: a point, or one of the constants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token(u16);

/// A point's code is its row times this, plus its column.
const ROW_LENGTH: usize = Size::MAX.get();
const BEGIN_CODE: usize = 508;
const FORK_CODE: usize = 509;
const PASS_CODE: usize = 510;
const END_CODE: usize = 511;

impl Token {
    /// Every token's [index](Self::index) is less than this.
    pub const COUNT: usize = 1 << 10;
    pub const BEGIN: Self = Self::new(BEGIN_CODE, Colour::Black);
    pub const FORK: Self = Self::new(FORK_CODE, Colour::Black);

    const fn new(code: usize, colour: Colour) -> Self {
        let colour_bit = match colour {
            Colour::Black => 0,
            Colour::White => 1,
        };
        Self((code as u16) << 1 | colour_bit)
    }

    /// Returns every token, in the order of their indices.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    pub fn stone(point: Point, colour: Colour) -> Self {
        Self::new(point.row() * ROW_LENGTH + point.column(), colour)
    }

    pub fn end(turn: Colour) -> Self {
        Self::new(END_CODE, turn)
    }

    /// Returns the token for a stone or a pass. Other actions have none.
    pub fn of_move(action: Action, colour: Colour) -> Option<Self> {
        match action {
            Action::Place(point) => Some(Self::stone(point, colour)),
            Action::Pass => Some(Self::new(PASS_CODE, colour)),
            _ => None,
        }
    }

    pub fn to_bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    /// Returns the token's place in a table, which is in range even for damaged bytes.
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    fn code(self) -> usize {
        self.index() >> 1
    }

    pub fn colour(self) -> Colour {
        Colour::BOTH[self.index() & 1]
    }

    pub fn is_stone(self) -> bool {
        self.code() < ROW_LENGTH * ROW_LENGTH
    }

    /// Returns the move that the token stands for, unless it is a mark of the structure.
    pub fn action(self) -> Option<Action> {
        if self.code() == PASS_CODE {
            return Some(Action::Pass);
        }
        if !self.is_stone() {
            return None;
        }
        let point = Point::new(self.code() % ROW_LENGTH, self.code() / ROW_LENGTH)?;
        Some(Action::Place(point))
    }
}

/// Reads tokens straight from the bytes of the index.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    unread: &'a [[u8; 2]],
}

impl<'a> Tokens<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (pairs, _odd_byte) = bytes.as_chunks();
        Self { unread: pairs }
    }

    /// Call this just after reading a fork. It narrows `self` to the first line of the fork, and
    /// returns the tokens of the other lines. Returns `None` if the bytes are damaged.
    pub fn split_at_fork(&mut self) -> Option<Self> {
        let length_bytes = self.unread.split_off(..2)?.as_flattened().try_into().ok()?;
        let length = u32::from_le_bytes(length_bytes) as usize;
        let (first_line, other_lines) = self.unread.split_at_checked(length)?;
        self.unread = first_line;
        Some(Self { unread: other_lines })
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let &bytes = self.unread.split_off_first()?;
        Some(Token(u16::from_le_bytes(bytes)))
    }
}
