//! Lines through values from 0 to 1.

use super::canvas::{Canvas, Rgb, length};

const BLACK: Rgb = Rgb::hex(0x17171A);
const WHITE: Rgb = Rgb::hex(0xFFFFFF);

/// Black's chances through a game: black above the middle, white below it.
pub fn paint(canvas: &mut Canvas, values: &[f32], line: Rgb, thickness: f32) {
    let fill =
        |y: f32, at: f32| if y < 0.0 { (BLACK, y - at + 0.5) } else { (WHITE, at - y + 0.5) };
    draw(canvas, values, (line, thickness), fill);
}

/// A line with a wash of its colour under it.
pub fn plot(canvas: &mut Canvas, values: &[f32], line: Rgb, thickness: f32) {
    draw(canvas, values, (line, thickness), |y, at| (line, (y - at + 0.5).min(1.0) * 0.12));
}

/// The first and last values are at the canvas's ends. A negative one leaves a gap. `fill` shades a
/// pixel by its height and the line's.
fn draw(
    canvas: &mut Canvas,
    values: &[f32],
    (line, thickness): (Rgb, f32),
    fill: impl Fn(f32, f32) -> (Rgb, f32),
) {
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
    canvas.paint_around(middle, reach, |x, y| curve(x).map_or((line, 0.0), |(at, _)| fill(y, at)));
    canvas.paint_around(middle, reach, |x, y| {
        let distance = curve(x).map_or(f32::MAX, |(at, slope)| (y - at).abs() / length(1.0, slope));
        (line, thickness / 2.0 - distance + 0.5)
    });
}
