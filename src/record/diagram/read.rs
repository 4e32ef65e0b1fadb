//! A position drawn with characters, as on bulletin boards and in collections of problems.

use crate::game::{Colour, Size};
use crate::record::builder::Builder;
use crate::record::input::Input;
use crate::record::{Cause, ReadError, Record, scan};

const BLACK: &str = "●x@#■◆★⚫";
const WHITE: &str = "○o◯〇◎□◇☆⚪";
const EMPTY: &str = ".+·・•‧_,*┌┬┐├┼┤└┴┘┏┯┳┓┠┣╋┨┫┗┷┻┛╔╤╗╟╢╚╧╝";
/// What may stand between the points. Brackets often mark the last stone.
const GAPS: &str = "-─━═|│()[]\u{fe0f}";

/// The points of a row, which may have its number at either end.
fn row(line: &str) -> Option<Vec<Option<Colour>>> {
    let inner = line.trim_matches(|c| scan::is_digit(c) || scan::is_space(c));
    let signs = inner.chars().map(scan::fold).filter(|&c| !c.is_whitespace() && !GAPS.contains(c));
    let point = |c| match c {
        _ if BLACK.contains(c) => Some(Some(Colour::Black)),
        _ if WHITE.contains(c) => Some(Some(Colour::White)),
        _ => EMPTY.contains(c).then_some(None),
    };
    let points: Vec<_> = signs.take(Size::MAX.get() + 1).map(point).collect::<Option<_>>()?;
    Size::new(points.len()).is_ok().then_some(points)
}

/// The letters or numbers of the columns, or a frame.
fn is_margin(line: &str) -> bool {
    let signs: String = line.chars().map(scan::fold).filter(|c| !c.is_whitespace()).collect();
    signs.starts_with("abcdefgh")
        || signs.contains("12345678")
        || signs.chars().all(|c| "+-=".contains(c))
}

/// Where the next diagram's top row is. One or two such lines could be a ruler in a text.
pub fn find(text: &str) -> Option<usize> {
    let mut rows = 0;
    let mut top = text;
    scan::lines(text).find_map(|line| {
        rows = if row(line).is_some() { rows + 1 } else { 0 };
        top = if rows == 1 { line } else { top };
        (rows == 4).then(|| scan::offset(text, top))
    })
}

/// The next diagram. The line above it is its title, and any other text around it is its comment.
pub fn next(input: &mut Input) -> Option<Result<Record, ReadError>> {
    let above = input.take(find(input.rest)?);
    let mut above: Vec<_> = scan::lines(above).filter(|line| !is_margin(line)).collect();
    let width = scan::lines(input.rest).next().and_then(row)?.len();
    let lines: Vec<_> = scan::lines(input.rest).take(width).collect();
    // A damaged row may be any of these, so the diagram is passed up to the last row that is sound.
    let last = lines.iter().rfind(|line| row(line).is_some())?;
    input.take(scan::offset(input.rest, last) + last.len());

    let below = &input.rest[..find(input.rest).unwrap_or(input.rest.len())];
    let mut comment: Vec<_> = scan::lines(below).filter(|line| !is_margin(line)).collect();
    let next_title = (below.len() < input.rest.len()).then(|| comment.pop()).flatten();
    input.take(next_title.map_or(below.len(), |title| scan::offset(below, title)));

    let title = above.pop().unwrap_or_default();
    above.extend(comment);
    Some(position(input, &lines, width, title).map(|mut game| {
        game.comment(&above.join("\n"));
        Record { title: scan::field(title), ..game.finish(None) }
    }))
}

fn position(
    input: &Input,
    lines: &[&str],
    width: usize,
    title: &str,
) -> Result<Builder, ReadError> {
    let size = scan::square(width, lines.len()).map_err(|cause| input.fail(lines[0], cause))?;
    let mut game = Builder::new(size);
    let (board, opener) = game.draft.start_mut().expect("nothing has been played");
    for (y, line) in lines.iter().enumerate() {
        let points = row(line).filter(|points| points.len() == width);
        let points = points.ok_or_else(|| input.fail(line, Cause::unlike("┼┼●○┼", line)))?;
        for (x, stone) in points.into_iter().enumerate() {
            size.point_from_top(x, y).into_iter().for_each(|point| board.set(point, stone));
        }
    }
    let title = title.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| title.contains(word));
    *opener = match (says(&["黑先", "黒先", "black to"]), says(&["白先", "white to"])) {
        (true, false) => Colour::Black,
        (false, true) => Colour::White,
        _ => board.turn_by_count(),
    };
    Ok(game)
}
