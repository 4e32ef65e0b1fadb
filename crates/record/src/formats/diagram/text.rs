//! A board for a terminal.

use gomoku_rules::{Board, Colour, Point};

use crate::is_control_or_bidi;

/// The most characters that are shown on one point.
const LONGEST_OVERLAY: usize = 4;

/// The board with its coordinates, where `X` is Black and `O` is White.
///
/// Where `overlay` gives a point some text, its first four characters stand there instead, and
/// every column widens to fit.
pub fn text(board: &Board, overlay: impl Fn(Point) -> Option<String>) -> String {
    let lines = board.size().get();
    let cells: Vec<_> =
        board.size().points().map(|point| cell(board.get(point), overlay(point))).collect();
    let width = cells.iter().map(|cell| cell.chars().count()).fold(1, usize::max);

    let mut text = String::new();
    for (index, row) in cells.chunks(lines).enumerate().rev() {
        text += &line(&(index + 1).to_string(), row, width);
    }
    let letters: Vec<_> = ('a'..).take(lines).map(String::from).collect();
    text + &line("", &letters, width)
}

/// What is printed for one point.
fn cell(stone: Option<Colour>, overlay: Option<String>) -> String {
    if let Some(text) = overlay {
        return text.chars().filter(|&c| !is_control_or_bidi(c)).take(LONGEST_OVERLAY).collect();
    }
    match stone {
        Some(Colour::Black) => "X".into(),
        Some(Colour::White) => "O".into(),
        None => ".".into(),
    }
}

/// One line of the diagram, with each of `cells` centred in a column of this `width`.
fn line(row_number: &str, cells: &[String], width: usize) -> String {
    let cells: String = cells.iter().map(|cell| format!(" {cell:^width$}")).collect();
    format!("{row_number:>2}{}\n", cells.trim_end())
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::{board, point};

    use super::*;

    #[test]
    fn row_one_is_at_the_bottom_and_an_overlay_widens_the_columns() {
        let board = board("a1", "b2");
        assert!(text(&board, |_| None).ends_with(
            " 2 . O . . . . . . . . . . . . .\n \
              1 X . . . . . . . . . . . . . .\n   \
                a b c d e f g h i j k l m n o\n"
        ));
        let wide = text(&board, |labelled| (labelled == point("b1")).then(|| "100%!".into()));
        assert!(wide.contains("\n 1  X   100%  .  "), "{wide}");
    }
}
