//! A board that is drawn with characters, such as `┼┼●○┼` or `. . X O .`, a line for each row.

use gomoku_rules::{Board, Colour, Size};

use crate::reading::Input;
use crate::{ReadError, scan};

// The characters that people draw stones and empty points with.
const BLACK: &str = "●x@#■◆★⚫";
const WHITE: &str = "○o◯〇◎□◇☆⚪";
const EMPTY: &str = ".+·・•‧_,*┌┬┐├┼┤└┴┘┏┯┳┓┠┣╋┨┫┗┷┻┛╔╤╗╟╢╚╧╝";
/// These may stand between the points. Brackets often mark the last stone.
const GAPS: &str = "-─━═|│()[]\u{fe0f}";

/// Fewer rows than this could be mere dividing lines in a text, and are not taken for a board.
const FEWEST_ROWS: usize = 4;

/// What stands on each point of a row, from the left, or `None` if `line` is not a board's row. The
/// row may have its number at either end.
pub fn parse_row(line: &str) -> Option<Vec<Option<Colour>>> {
    let unnumbered = line.trim_matches(|c| scan::is_digit(c) || scan::is_space(c));
    let symbols = unnumbered
        .chars()
        .map(scan::to_lower_ascii)
        .filter(|&c| !c.is_whitespace() && !GAPS.contains(c));
    let mut row = Vec::new();
    // One symbol more than the largest board has is enough to show that a line is too long.
    for symbol in symbols.take(Size::MAX.get() + 1) {
        if BLACK.contains(symbol) {
            row.push(Some(Colour::Black));
        } else if WHITE.contains(symbol) {
            row.push(Some(Colour::White));
        } else if EMPTY.contains(symbol) {
            row.push(None);
        } else {
            return None;
        }
    }
    Size::new(row.len()).is_ok().then_some(row)
}

/// Whether `line` has the letters or the numbers of the columns, or is a frame.
pub fn is_margin(line: &str) -> bool {
    let symbols: String =
        line.chars().map(scan::to_lower_ascii).filter(|c| !c.is_whitespace()).collect();
    let column_names = || symbols.chars().filter(|c| c.is_alphanumeric());
    let has_letters =
        symbols.contains("abcdefgh") && column_names().all(|c| c.is_ascii_alphabetic());
    // Columns past the ninth may be numbered in hexadecimal.
    let has_numbers = symbols.contains("12345678") && column_names().all(|c| c.is_ascii_hexdigit());
    let is_frame = symbols.chars().all(|c| "+-=".contains(c));
    has_letters || has_numbers || is_frame
}

/// The offset of the top row of the first board in `text`.
pub fn find_start(text: &str) -> Option<usize> {
    let mut rows = Vec::new();
    for line in scan::lines(text) {
        if parse_row(line).is_some() {
            rows.push(line);
        } else {
            rows.clear();
        }
        if rows.len() == FEWEST_ROWS {
            return Some(scan::offset(text, rows[0]));
        }
    }
    None
}

/// The board that `lines` draw, the top one of which has `width` points.
pub fn parse_board(input: &Input, lines: &[&str], width: usize) -> Result<Board, ReadError> {
    let size =
        scan::square_size(width, lines.len()).map_err(|cause| input.error_at(lines[0], cause))?;
    let mut board = Board::new(size);
    for (y, line) in lines.iter().enumerate() {
        let Some(row) = parse_row(line).filter(|row| row.len() == width) else {
            return Err(input.expected_like("┼┼●○┼", line));
        };
        for (x, stone) in row.into_iter().enumerate() {
            if let Some(point) = size.point_from_top(x, y) {
                board.set(point, stone);
            }
        }
    }
    Ok(board)
}
