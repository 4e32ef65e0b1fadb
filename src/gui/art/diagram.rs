//! A close view of a few lines of a board, as on the home screen's tiles.

use gomoku_rules::Colour;

use super::canvas::{Canvas, Paint, Place, Rgb};
use super::{stone, wood};

const INK: Rgb = Rgb::hex(0x5E3A1A);
/// The room between the outer stones and the edge of the picture, in cells.
const MARGIN: f32 = 0.2;

/// Paints `position`, which has a line of text for each row: `x` is a black stone, `o` a white one,
/// and `.` an empty point.
pub fn paint(canvas: &mut Canvas, position: &str) {
    let rows = position.lines().count().max(1) as f32;
    let columns = position.lines().next().map_or(1, str::len).max(1) as f32;
    let middle = canvas.middle();
    // A *cell* is the distance between two lines, in pixels. It is the widest that fits both ways.
    let widest_cell = |half_side: f32, lines: f32| 2.0 * (half_side / (lines + 2.0 * MARGIN));
    let cell = widest_cell(middle.x, columns).min(widest_cell(middle.y, rows)).floor().max(1.0);
    // Lines run through the middles of pixels, and so stay sharp.
    let first_line = |middle: f32, lines: f32| (middle - (lines - 1.0) * cell / 2.0).floor() + 0.5;
    let top_left = Place { x: first_line(middle.x, columns), y: first_line(middle.y, rows) };

    wood::paint(canvas);
    paint_grid(canvas, top_left, cell);
    paint_stones(canvas, position, top_left, cell);
    let corner_radius = (middle.x.min(middle.y) * 0.14).min(middle.x.max(middle.y) * 0.1);
    canvas.round_corners(corner_radius);
}

/// Paints lines that run off every edge, one pixel wide, and fainter on a small diagram.
fn paint_grid(canvas: &mut Canvas, top_left: Place, cell: f32) {
    let ink = INK.with_opacity((cell / 36.0).clamp(0.3, 0.85));
    let longest_side = canvas.width().max(canvas.height()) as f32;
    // Cells and these offsets are whole numbers of pixels, so the comparison is exact.
    let is_on_line = |offset: f32| (offset / cell).round() * cell == offset;
    canvas.paint_around(top_left, longest_side, |x, y| {
        if is_on_line(x) || is_on_line(y) { ink } else { Paint::NONE }
    });
}

fn paint_stones(canvas: &mut Canvas, position: &str, top_left: Place, cell: f32) {
    let mut stones = Vec::new();
    for (row, line) in position.lines().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            let x = top_left.x + column as f32 * cell;
            let y = top_left.y + row as f32 * cell;
            match symbol {
                'x' => stones.push((Place { x, y }, Colour::Black)),
                'o' => stones.push((Place { x, y }, Colour::White)),
                _ => {}
            }
        }
    }

    // All shadows come first, so that none falls on a neighbour.
    let diameter = cell * 0.94;
    for &(centre, _) in &stones {
        stone::paint_shadow(canvas, centre, diameter);
    }
    for (centre, colour) in stones {
        stone::paint(canvas, centre, diameter, colour);
    }
}
