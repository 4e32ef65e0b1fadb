//! A close view of a few lines of a board.

use gomoku_rules::Colour;

use super::canvas::{Canvas, Rgb};
use super::{stone, wood};

const INK: Rgb = Rgb::hex(0x5E3A1A);
/// In cells, between the outer stones and the edge of the picture.
const MARGIN: f32 = 0.2;

/// `position` has a line of `x`, `o` and `.` for each row.
pub fn paint(canvas: &mut Canvas, position: &str) {
    let rows = position.lines().count().max(1) as f32;
    let columns = position.lines().next().map_or(1, str::len).max(1) as f32;
    let (middle_x, middle_y) = canvas.middle();
    let fit = |middle: f32, count: f32| 2.0 * (middle / (count + 2.0 * MARGIN));
    let cell = fit(middle_x, columns).min(fit(middle_y, rows)).floor().max(1.0);
    // Lines run through the middles of pixels, and so stay sharp.
    let first = |middle: f32, count: f32| (middle - (count - 1.0) * cell / 2.0).floor() + 0.5;
    let (left, top) = (first(middle_x, columns), first(middle_y, rows));

    wood::paint(canvas);
    let ink = (cell / 36.0).clamp(0.3, 0.85);
    canvas.paint_around((left, top), 2.0 * middle_x.max(middle_y), |x, y| {
        let on_line = |offset: f32| (offset / cell).round() * cell == offset;
        (INK, if on_line(x) || on_line(y) { ink } else { 0.0 })
    });

    let stones = position.lines().enumerate().flat_map(|(row, line)| {
        line.chars().enumerate().filter(|&(_, symbol)| symbol != '.').map(
            move |(column, symbol)| {
                let colour = if symbol == 'x' { Colour::Black } else { Colour::White };
                ((left + column as f32 * cell, top + row as f32 * cell), colour)
            },
        )
    });
    let diameter = cell * 0.94;
    stones.clone().for_each(|(at, _)| stone::paint_shadow(canvas, at, diameter));
    stones.for_each(|(at, colour)| stone::paint(canvas, at, diameter, colour));
    canvas.round_corners((middle_x.min(middle_y) * 0.14).min(middle_x.max(middle_y) * 0.1));
}
