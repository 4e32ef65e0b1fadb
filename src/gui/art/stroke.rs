//! A straight line with round ends. It is painted black, for the markup to colour.

use super::canvas::{Canvas, Rgb, length};

/// Paints a line between two opposite corners, each moved `inset` pixels in from the edges. One
/// that `is_rising` starts at the bottom left, and any other at the top left.
pub fn paint(canvas: &mut Canvas, inset: f32, thickness: f32, is_rising: bool) {
    // The line's right end, from the middle of the canvas. The left end lies opposite.
    let middle = canvas.middle();
    let end_x = middle.x - inset;
    let end_y = if is_rising { inset - middle.y } else { middle.y - inset };
    let end_squared = (end_x * end_x + end_y * end_y).max(f32::EPSILON);

    canvas.paint_all(|x, y| {
        // The nearest place on the line, from -1 at its left end to 1 at its right.
        let along = ((x * end_x + y * end_y) / end_squared).clamp(-1.0, 1.0);
        let distance = length(x - along * end_x, y - along * end_y);
        Rgb::hex(0x000000).with_opacity(thickness / 2.0 - distance + 0.5)
    });
}
