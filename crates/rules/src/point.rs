//! Points, their notation, and the board's lines and symmetries.

use std::fmt;
use std::str::FromStr;

/// A crossing of the grid, counted from 0 at the bottom left, so that `h8` is the same point on a
/// board of any size. Whether a board has it is for [`Size::contains`](super::Size::contains) to say.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Point {
    pub(super) column: u8,
    pub(super) row: u8,
}

impl Point {
    /// The notation has one letter for a column.
    const LIMIT: usize = 26;

    pub fn new(column: usize, row: usize) -> Option<Self> {
        (column < Self::LIMIT && row < Self::LIMIT)
            .then_some(Self { column: column as u8, row: row as u8 })
    }

    pub fn column(self) -> usize {
        self.column.into()
    }

    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The point `columns` to the right and `rows` up.
    pub fn offset(self, columns: isize, rows: isize) -> Option<Self> {
        Self::new(self.column().checked_add_signed(columns)?, self.row().checked_add_signed(rows)?)
    }

    pub fn step(self, direction: Direction, steps: isize) -> Option<Self> {
        let (columns, rows) = direction.vector();
        self.offset(columns * steps, rows * steps)
    }

    /// The number of steps between two points, diagonal ones included.
    pub fn distance(self, other: Self) -> usize {
        let columns = self.column().abs_diff(other.column());
        columns.max(self.row().abs_diff(other.row()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, number) = (char::from(b'a' + self.column), self.row + 1);
        match f.width() {
            None => write!(f, "{letter}{number}"),
            Some(_) => f.pad(&format!("{letter}{number}")),
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a point; write a column letter and a row number, as in h8")]
pub struct PointError {
    pub text: String,
}

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        let parse = || {
            let (letter, digits) = text.trim().split_at_checked(1)?;
            let column = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
            Self::new(column.into(), row).filter(|_| !digits.starts_with('+'))
        };
        parse().ok_or_else(|| PointError { text: text.to_owned() })
    }
}

impl TryFrom<String> for Point {
    type Error = PointError;

    fn try_from(text: String) -> Result<Self, PointError> {
        text.parse()
    }
}

impl From<Point> for String {
    fn from(point: Point) -> Self {
        point.to_string()
    }
}

/// Reads points in any letter case, with spaces, commas, move numbers or nothing between them.
pub fn parse_moves(text: &str) -> Result<Vec<Point>, PointError> {
    let is_gap = |c: char| c.is_whitespace() || ",;.:()".contains(c);
    let is_digit = |c: char| c.is_ascii_digit();
    let mut points = Vec::new();
    for word in text.split(is_gap) {
        // Digits before the first letter are a move number.
        let mut rest = word.trim_start_matches(is_digit);
        while !rest.is_empty() {
            let after = rest.trim_start_matches(|c| !is_digit(c)).trim_start_matches(is_digit);
            points.push(rest[..rest.len() - after.len()].parse()?);
            rest = after;
        }
    }
    Ok(points)
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Direction {
    Across,
    Up,
    Rising,
    Falling,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];

    /// One step, in columns to the right and rows up.
    pub const fn vector(self) -> (isize, isize) {
        match self {
            Self::Across => (1, 0),
            Self::Up => (0, 1),
            Self::Rising => (1, 1),
            Self::Falling => (1, -1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notation_counts_from_the_bottom_left_and_keeps_i() {
        assert_eq!("a1".parse().ok(), Point::new(0, 0));
        assert_eq!(" I9 ".parse().ok(), Point::new(8, 8));
        assert_eq!(Point::new(21, 21).unwrap().to_string(), "v22");
    }

    #[test]
    fn wrong_points_are_named() {
        for text in ["", "h", "8", "h0", "h27", "hh8", "h+8", "五8", "{1", "h8x"] {
            assert_eq!(text.parse::<Point>(), Err(PointError { text: text.into() }));
        }
    }

    #[test]
    fn move_lists_are_read_as_people_type_them() {
        for text in ["h8i9j10", "H8, I9, J10", "1. h8 2. i9 3. j10", "1.h8 i9\n2)j10"] {
            assert_eq!(format!("{:?}", parse_moves(text).unwrap()), "[h8, i9, j10]");
        }
        assert_eq!(parse_moves("h8 oops i9"), Err(PointError { text: "oops".into() }));
    }
}
