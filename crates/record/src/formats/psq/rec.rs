//! Gomotur's `.rec`: a line for each player's name, and then a line `x,y,milliseconds` for each
//! move, counted from 0 at the top left.

use gomoku_rules::Size;

use super::move_lines::{
    EXAMPLE_MOVE, MoveLine, is_closing_code, is_move, player_name, read_moves, split_numbered,
};
use crate::reading::{Input, RecordBuilder};
use crate::{ContentError, ReadError, Record, scan};

/// The number of the first row and the first column.
const ORIGIN: isize = 0;
/// How many lines of names stand above the moves.
const NAME_LINES: usize = 2;
/// The file names no size, and Gomotur's board has this one.
const USUAL_SIZE: usize = 20;

/// Whether `text` has a line that is a move, with commas between its numbers.
pub fn resembles_rec(text: &str) -> bool {
    scan::lines(text).any(|line| line.contains(scan::any_form_of(',')) && is_move(line))
}

/// Where a `.rec` begins: at the two names above its first move.
pub fn find_rec_start(text: &str) -> Option<usize> {
    let first_move = scan::lines(text).position(is_move)?;
    let first_name = scan::lines(text).nth(first_move.saturating_sub(NAME_LINES))?;
    Some(scan::offset(text, first_name))
}

/// Reads the file's one game. `is_called_rec` says that the user or the file's name has given the
/// format. Without that or the players' names, the moves could as well be those of a `.psq`, which
/// count from 1.
pub fn read_rec(input: &mut Input, is_called_rec: bool) -> Result<Record, ReadError> {
    let text = input.take_all();
    let Some(first_move) = scan::lines(text).position(is_move) else {
        let line = scan::lines(text).nth(NAME_LINES).unwrap_or(input.rest);
        return Err(input.expected_like(EXAMPLE_MOVE, line));
    };
    let first_name = first_move.saturating_sub(NAME_LINES);
    let names: Vec<_> = scan::lines(text).take(first_move).skip(first_name).collect();
    let moves = scan::lines(text).skip(first_move);

    if let Some(damaged_move) = names.iter().find(|line| split_numbered(line).is_some()) {
        return Err(input.expected_like(EXAMPLE_MOVE, damaged_move));
    }
    if names.len() < NAME_LINES && !is_called_rec {
        let line = moves.clone().next().unwrap_or(text);
        return Err(input.error_at(line, ContentError::UnknownOrigin));
    }

    let mut builder = RecordBuilder::new(size_for(moves.clone()));
    for line in read_moves(input, moves, ORIGIN, &mut builder)? {
        if !is_closing_code(line) {
            input.warn_stray(line);
        }
    }
    let record = builder.finish(None);
    // A lone name could be either player's, so it is not used.
    let [black, white] = names[..] else {
        for line in names {
            input.warn_stray(line);
        }
        return Ok(record);
    };
    Ok(record.with_names(player_name(black), player_name(white)))
}

/// The usual board, or a larger one if a move needs it.
fn size_for<'a>(lines: impl Iterator<Item = &'a str>) -> Size {
    let coordinates = lines.map_while(MoveLine::parse).map(|line| line.x.max(line.y));
    let size_needed = coordinates.fold(0, isize::max).unsigned_abs() + 1;
    Size::new(size_needed.max(USUAL_SIZE)).unwrap_or(Size::MAX)
}
