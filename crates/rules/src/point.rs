//! Points, their notation, and the four directions in which a row can run.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A crossing of the grid. It parses from and displays as `h8`.
///
/// Columns and rows count from 0 at the bottom left, so `h8` is the same point on a board of any
/// size. [`Size::contains`](crate::Size::contains) says whether a board has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Point {
    pub(crate) column: u8,
    pub(crate) row: u8,
}

impl Point {
    /// The notation has one letter for a column, so there are no more columns than letters.
    const MOST_LINES: usize = 26;

    /// Returns `None` past `z26`, the last point that the notation can name.
    pub fn new(column: usize, row: usize) -> Option<Self> {
        if column < Self::MOST_LINES && row < Self::MOST_LINES {
            Some(Self { column: column as u8, row: row as u8 })
        } else {
            None
        }
    }

    /// The column, from 0 at the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The row, from 0 at the bottom.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The point that lies `columns` to the right and `rows` up.
    pub fn offset(self, columns: isize, rows: isize) -> Option<Self> {
        let column = self.column().checked_add_signed(columns)?;
        let row = self.row().checked_add_signed(rows)?;
        Self::new(column, row)
    }

    /// The point that lies `steps` along `direction`, or against it if `steps` is negative.
    pub fn step(self, direction: Direction, steps: isize) -> Option<Self> {
        let (columns, rows) = direction.vector();
        self.offset(columns * steps, rows * steps)
    }

    /// The number of steps between two points, where a step may be diagonal.
    pub fn distance(self, other: Self) -> usize {
        let columns = self.column().abs_diff(other.column());
        let rows = self.row().abs_diff(other.row());
        columns.max(rows)
    }

    fn from_notation(text: &str) -> Option<Self> {
        let (letter, digits) = text.split_at_checked(1)?;
        // Rust's parser of numbers would accept a sign.
        if digits.starts_with('+') {
            return None;
        }
        let column = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
        let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
        Self::new(column.into(), row)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(b'a' + self.column);
        let number = self.row + 1;
        // Padding takes an allocation, so it is done only on request. A large file has millions of
        // points.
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

/// Text that names no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a point; write a column letter and a row number, as in h8")]
pub struct PointError {
    /// The text that could not be read.
    pub text: String,
}

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        Self::from_notation(text.trim()).ok_or_else(|| PointError { text: text.to_owned() })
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
            let after_column = rest.trim_start_matches(|c| !is_digit(c));
            let after_row = after_column.trim_start_matches(is_digit);
            let notation = &rest[..rest.len() - after_row.len()];
            points.push(notation.parse()?);
            rest = after_row;
        }
    }
    Ok(points)
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    /// To the right.
    Across,
    /// Upwards.
    Up,
    /// To the right and up.
    Rising,
    /// To the right and down.
    Falling,
}

impl Direction {
    /// All four directions.
    pub const ALL: [Self; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];

    /// One step in this direction, in columns to the right and rows up.
    #[inline]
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
    fn wrong_points_are_refused_with_their_text() {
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
