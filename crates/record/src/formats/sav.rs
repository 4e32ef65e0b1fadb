//! Yixin-Board's `.sav`: a line each for the height, the width and the number of moves, and then a
//! line `row column` for each move, counted from 0 at the top left.

use gomoku_rules::Action;

use crate::reading::{Input, RecordBuilder};
use crate::{ContentError, ReadError, Record, scan};

/// The smallest and the largest number that is taken for a side of the board.
const NARROWEST: usize = 5;
const WIDEST: usize = 50;

/// The lines below any title.
fn body(text: &str) -> impl Iterator<Item = &str> {
    scan::lines(text).skip_while(|line| scan::number(line).is_none())
}

/// The offset of the first line that is a number, which is below any title.
pub fn find_start(text: &str) -> Option<usize> {
    body(text).next().map(|line| scan::offset(text, line))
}

/// Whether `text` looks like a `.sav`. Three lines of numbers could begin any list of numbers, so
/// the first two must also suit a board, and the fourth line must not be a single number.
pub fn resembles(text: &str) -> bool {
    let header: Vec<_> = body(text).take(3).filter_map(scan::number).collect();
    let [height, width, _] = header[..] else {
        return false;
    };
    let has_fourth_number = body(text).nth(3).and_then(scan::number).is_some();
    (NARROWEST..=WIDEST).contains(&height) && width <= WIDEST && !has_fourth_number
}

/// One of the three numbers at the top, with the line that it stands on.
struct HeaderLine<'a> {
    text: &'a str,
    value: usize,
}

fn header_line<'a>(input: &Input, line: Option<&'a str>) -> Result<HeaderLine<'a>, ReadError> {
    let text = line.ok_or_else(|| input.error_at(input.rest, ContentError::CutShort))?;
    let value = scan::number(text).ok_or_else(|| input.expected_like("15", text))?;
    Ok(HeaderLine { text, value })
}

/// Reads the file's one game.
pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let mut lines = body(input.take_all());
    let height = header_line(input, lines.next())?;
    let width = header_line(input, lines.next())?;
    let count = header_line(input, lines.next())?;

    // Early versions kept the number of the rule where the width is. A width too small for a board
    // is such a number, and the board is then square.
    let width = if width.value < NARROWEST { height.value } else { width.value };
    let size = scan::square_size(width, height.value);
    let mut builder = RecordBuilder::new(size.map_err(|cause| input.error_at(height.text, cause))?);
    for line in lines {
        play(&mut builder, line).map_err(|cause| input.error_at(line, cause))?;
    }

    let found = builder.game.depth();
    if found != count.value {
        return Err(
            input.error_at(count.text, ContentError::MoveCount { stated: count.value, found })
        );
    }
    Ok(builder.finish(None))
}

fn play(builder: &mut RecordBuilder, line: &str) -> Result<(), ContentError> {
    let Some(&[y, x]) = scan::numbers(line).as_deref() else {
        return Err(ContentError::expected_like("7 7", line));
    };
    let point = builder.point(x, y, line)?;
    builder.push(Action::Place(point))
}
