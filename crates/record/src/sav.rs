//! Yixin-Board's `.sav`: height, width and number of moves, then `row column` for each.

use gomoku_rules::Action;

use super::builder::Builder;
use super::input::Input;
use super::{ContentError, ReadError, Record, scan};

/// The lines below any title.
fn body(text: &str) -> impl Iterator<Item = &str> {
    scan::lines(text).skip_while(|line| scan::number(line).is_none())
}

pub fn find(text: &str) -> Option<usize> {
    body(text).next().map(|line| scan::offset(text, line))
}

/// Any list of numbers has three lines of them, so these must be like a board's, with pairs below.
pub fn resembles(text: &str) -> bool {
    const WIDEST: usize = 50;
    let header: Vec<_> = body(text).take(3).filter_map(scan::number).collect();
    matches!(header[..], [5..=WIDEST, ..=WIDEST, _])
        && body(text).nth(3).is_none_or(|line| scan::number(line).is_none())
}

pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let text = input.take_all();
    let mut lines = body(text);
    let mut header = || {
        let line = lines.next().ok_or_else(|| input.fail(input.rest, ContentError::CutShort))?;
        let number =
            scan::number(line).ok_or_else(|| input.fail(line, ContentError::unlike("15", line)))?;
        Ok((number, line))
    };
    let ((height, top), (width, _), (stated, count)) = (header()?, header()?, header()?);
    // Early versions kept the rule on the second line.
    let width = if width < 5 { height } else { width };
    let mut game = Builder::new(scan::square(width, height).map_err(|why| input.fail(top, why))?);
    for line in lines {
        let point = match scan::numbers(line).as_deref() {
            Some(&[y, x]) => game.point(x, y, line),
            _ => Err(ContentError::unlike("7 7", line)),
        };
        point.and_then(|at| game.push(Action::Place(at))).map_err(|why| input.fail(line, why))?;
    }
    match game.draft.depth() {
        found if found == stated => Ok(game.finish(None)),
        found => Err(input.fail(count, ContentError::MoveCount { stated, found })),
    }
}
