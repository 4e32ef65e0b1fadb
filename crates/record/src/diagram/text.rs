//! A board for a terminal.

use gomoku_rules::{Board, Colour, Point};

use crate::is_control_or_bidi;

/// The board with its coordinates: `X` is Black and `O` White. Where `overlay` gives a point some
/// text, its first four characters stand there instead, and every column widens to fit.
pub fn text(board: &Board, overlay: impl Fn(Point) -> Option<String>) -> String {
    let lines = board.size().get();
    let cell = |point| match (overlay(point), board.get(point)) {
        (Some(text), _) => text.chars().filter(|c| !is_control_or_bidi(*c)).take(4).collect(),
        (None, Some(Colour::Black)) => "X".to_owned(),
        (None, Some(Colour::White)) => "O".to_owned(),
        (None, None) => ".".to_owned(),
    };
    let cells: Vec<String> = board.size().points().map(cell).collect();
    let letters: Vec<String> = ('a'..).take(lines).map(String::from).collect();
    let width = cells.iter().map(|cell| cell.chars().count()).fold(1, usize::max);
    let line = |name: String, cells: &[String]| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:^width$}")).collect();
        format!("{name:>2}{}\n", cells.trim_end())
    };
    let rows = cells.chunks(lines).enumerate().rev();
    let rows: String = rows.map(|(row, cells)| line((row + 1).to_string(), cells)).collect();
    rows + &line(String::new(), &letters)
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
        let wide = text(&board, |at| (at == point("b1")).then(|| "100%!".into()));
        assert!(wide.contains("\n 1  X   100%  .  "), "{wide}");
    }
}
