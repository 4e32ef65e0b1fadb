//! Black's chances through a game: black above the middle, white below it.

use super::canvas::{Canvas, Rgb, length};

const BLACK: Rgb = Rgb::hex(0x17171A);
const WHITE: Rgb = Rgb::hex(0xFFFFFF);

/// The first and last values are at the canvas's ends. A negative one leaves a gap.
pub fn paint(canvas: &mut Canvas, values: &[f32], line: Rgb, thickness: f32) {
    let (Some(&last), (half_width, half_height)) = (values.last(), canvas.middle()) else { return };
    let step = 2.0 * half_width / (values.len() - 1).max(1) as f32;
    let height = |value: f32| (0.5 - value.min(1.0)) * 2.0 * (half_height - thickness);
    // The curve's height and slope, from the middle of the canvas.
    let curve = |x: f32| {
        let along = (x + half_width) / step;
        let value =
            |index: usize| Some(*values.get(index).unwrap_or(&last)).filter(|&it| it >= 0.0);
        let (from, to) = (height(value(along as usize)?), height(value(along as usize + 1)?));
        Some((from + (to - from) * along.fract(), (to - from) / step))
    };
    let (middle, reach) = (canvas.middle(), half_width.max(half_height));
    canvas.paint_around(middle, reach, |x, y| match curve(x) {
        Some((top, _)) if y < 0.0 => (BLACK, y - top + 0.5),
        Some((bottom, _)) => (WHITE, bottom - y + 0.5),
        None => (line, 0.0),
    });
    canvas.paint_around(middle, reach, |x, y| {
        let distance = curve(x).map_or(f32::MAX, |(at, slope)| (y - at).abs() / length(1.0, slope));
        (line, thickness / 2.0 - distance + 0.5)
    });
}
