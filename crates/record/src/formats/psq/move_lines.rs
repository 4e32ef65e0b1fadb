//! The lines that Piskvork's `.psq` and Gomotur's `.rec` share: moves, names and closing codes.

use std::iter::Peekable;
use std::time::Duration;

use gomoku_rules::{Action, Step};

use crate::reading::{Input, RecordBuilder};
use crate::{ContentError, ReadError, scan};

/// A move, as an error shows it to the user.
pub const EXAMPLE_MOVE: &str = "8,8,1500";

/// This prefix marks a player as a person. Piskvork takes any other name for the path of an engine
/// to run.
pub const PERSON_PREFIX: &str = "homo-";

/// A line `x,y` or `x,y,milliseconds`.
pub struct MoveLine {
    pub x: isize,
    pub y: isize,
    milliseconds: Option<isize>,
}

impl MoveLine {
    pub fn parse(line: &str) -> Option<Self> {
        match scan::numbers(line)?[..] {
            [x, y] => Some(Self { x, y, milliseconds: None }),
            [x, y, milliseconds] => Some(Self { x, y, milliseconds: Some(milliseconds) }),
            _ => None,
        }
    }

    /// Plays this move, whose coordinates count from `origin`. An error quotes its `line`.
    fn play(
        &self,
        origin: isize,
        line: &str,
        builder: &mut RecordBuilder,
    ) -> Result<(), ContentError> {
        let point =
            builder.point(self.x.saturating_sub(origin), self.y.saturating_sub(origin), line)?;
        let milliseconds = self.milliseconds.and_then(|signed| u64::try_from(signed).ok());
        builder.push(Step {
            action: Action::Place(point),
            took: milliseconds.map(Duration::from_millis),
        })
    }
}

pub fn is_move(line: &str) -> bool {
    MoveLine::parse(line).is_some()
}

/// The name on a player's line. Piskvork calls nameless people `homo-1` and `homo-2`, which give an
/// empty name.
pub fn player_name(line: &str) -> &str {
    match scan::strip_prefix(line, PERSON_PREFIX) {
        Some("1" | "2") => "",
        Some(name) => name,
        None => line,
    }
}

/// Whether `line` is one of the numbers that say how a game ended: normally, on time, or by an
/// error.
pub fn is_closing_code(line: &str) -> bool {
    matches!(scan::numbers(line).as_deref(), Some([-2 | -1 | 0 | 15]))
}

/// Splits a line into a number and what follows its comma. Such a line is the Gomocup's winner and
/// league, as in `2,Renju`, or else a damaged move.
pub fn split_numbered(line: &str) -> Option<(usize, &str)> {
    let (number, rest) = scan::split_once(line, ',')?;
    Some((scan::number(number)?, scan::trim(rest)))
}

/// Plays the moves that `lines` begin with, which count from `origin`, and returns the other lines.
pub fn read_moves<'a, Lines: Iterator<Item = &'a str> + Clone>(
    input: &mut Input,
    lines: Lines,
    origin: isize,
    builder: &mut RecordBuilder,
) -> Result<Peekable<Lines>, ReadError> {
    let mut lines = lines.peekable();
    let mut was_timed = false;
    while let Some(&line) = lines.peek()
        && let Some(move_line) = MoveLine::parse(line)
    {
        lines.next();
        move_line.play(origin, line, builder).map_err(|cause| input.error_at(line, cause))?;
        let is_timed = move_line.milliseconds.is_some();
        // If only the last line lacks its time, the file was cut there, and that move may have lost
        // a digit of its row too.
        if was_timed && !is_timed && lines.peek().is_none() {
            input.warn_cut_short(line);
        }
        was_timed = is_timed;
    }
    // If more moves follow, the line that ended the loop is a damaged move. Piskvork would silently
    // end the game there, but here that is an error.
    if let Some(&line) = lines.peek()
        && lines.clone().any(is_move)
    {
        return Err(input.expected_like(EXAMPLE_MOVE, line));
    }
    Ok(lines)
}
