//! Graphs of values from 0 to 1. The first and the last value lie at the canvas's two ends, and a
//! negative one leaves a gap.
//!
//! Every `x` and `y` here is in pixels from the middle of the canvas, with `y` growing downwards.

use super::canvas::{Canvas, Paint, Rgb, length};

const BLACK: Rgb = Rgb::hex(0x17171A);
/// How strongly the line's colour tints what lies under a plot.
const WASH_OPACITY: f32 = 0.12;

/// What the line through the values is drawn with.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Rgb,
    pub thickness: f32,
}

/// Paints Black's chances through a game. Between the line and the middle, it is black where Black
/// is ahead and white where White is.
pub fn paint_chances(canvas: &mut Canvas, values: &[f32], pen: Pen) {
    paint(canvas, values, pen, |y, line_y| {
        if y < 0.0 {
            BLACK.with_opacity(y - line_y + 0.5)
        } else {
            Rgb::WHITE.with_opacity(line_y - y + 0.5)
        }
    });
}

/// Paints a line with a wash of its colour under it.
pub fn paint_plot(canvas: &mut Canvas, values: &[f32], pen: Pen) {
    paint(canvas, values, pen, |y, line_y| {
        pen.colour.with_opacity((y - line_y + 0.5).min(1.0) * WASH_OPACITY)
    });
}

/// Paints the area and then the line. `area` is given a pixel's `y`, and the line's at the same
/// `x`.
fn paint(canvas: &mut Canvas, values: &[f32], pen: Pen, area: impl Fn(f32, f32) -> Paint) {
    if values.is_empty() {
        return;
    }
    let middle = canvas.middle();
    let line = Line { values, half_width: middle.x, half_height: middle.y - pen.thickness };
    canvas.paint_all(|x, y| line.at(x).map_or(Paint::NONE, |sample| area(y, sample.y)));
    canvas.paint_all(|x, y| {
        let Some(sample) = line.at(x) else { return Paint::NONE };
        let distance = (y - sample.y).abs() / length(1.0, sample.slope);
        pen.colour.with_opacity(pen.thickness / 2.0 - distance + 0.5)
    });
}

/// The straight pieces that join the values. There is at least one value.
struct Line<'a> {
    values: &'a [f32],
    half_width: f32,
    half_height: f32,
}

/// The line at one `x`.
struct Sample {
    y: f32,
    slope: f32,
}

impl Line<'_> {
    /// Returns `None` in a gap.
    fn at(&self, x: f32) -> Option<Sample> {
        let pieces = (self.values.len() - 1).max(1);
        let piece_width = 2.0 * self.half_width / pieces as f32;
        let pieces_along = (x + self.half_width) / piece_width;
        let from = self.y_of_value(pieces_along as usize)?;
        let to = self.y_of_value(pieces_along as usize + 1)?;
        Some(Sample {
            y: from + (to - from) * pieces_along.fract(),
            slope: (to - from) / piece_width,
        })
    }

    /// An index past the end stands for the last value.
    fn y_of_value(&self, index: usize) -> Option<f32> {
        let value = self.values[index.min(self.values.len() - 1)];
        (value >= 0.0).then(|| (0.5 - value.min(1.0)) * 2.0 * self.half_height)
    }
}
