//! Wood, stones and thumbnails, painted at the size they are shown. The software renderer has no
//! round gradients or shadows of its own, and scales images without smoothing.

mod canvas;
mod diagram;
mod graph;
mod qr;
mod stone;
mod wood;

use std::cell::LazyCell;

use canvas::{Canvas, Rgb};
use slint::{ComponentHandle, Model, ModelExt, ModelRc};

use super::ui;
use crate::gui::mirror::Mirror;

/// The grain is faint enough to be stretched over a board of any size.
const WOOD_PIXELS: i32 = 768;

pub fn connect(window: &ui::AppWindow) {
    let art = window.global::<ui::Art>();
    let wood = LazyCell::new(|| {
        let mut canvas = Canvas::new(WOOD_PIXELS, WOOD_PIXELS);
        wood::paint(&mut canvas);
        canvas.into_opaque()
    });
    art.on_wood(move || wood.clone());
    art.on_stone(|colour, diameter, side| {
        picture(side, side, |canvas| {
            stone::paint(canvas, canvas.middle(), diameter, colour.mirror())
        })
    });
    art.on_shadow(|diameter, side| {
        picture(side, side, |canvas| stone::paint_shadow(canvas, canvas.middle(), diameter))
    });
    art.on_stroke(|width, height, inset, thickness, rising| {
        picture(width, height, |canvas| stroke(canvas, inset, thickness, rising))
    });
    art.on_graph(|values, width, height, line, thickness| {
        let (values, line) = (tracked(&values), Rgb::hex(line.as_argb_encoded()));
        picture(width, height, |canvas| graph::paint(canvas, &values, line, thickness))
    });
    art.on_plot(|values, width, height, line, thickness| {
        let (values, line) = (tracked(&values), Rgb::hex(line.as_argb_encoded()));
        picture(width, height, |canvas| graph::plot(canvas, &values, line, thickness))
    });
    art.on_qr(|text, side| picture(side, side, |canvas| qr::paint(canvas, &text)));
    art.on_diagram(|position, width, height| {
        picture(width, height, |canvas| diagram::paint(canvas, &position))
    });
}

/// Read so that a picture of them is painted again when one changes.
fn tracked(values: &ModelRc<f32>) -> Vec<f32> {
    values.model_tracker().track_row_count_changes();
    (0..values.row_count()).filter_map(|at| values.row_data_tracked(at)).collect()
}

fn picture(width: i32, height: i32, paint: impl FnOnce(&mut Canvas)) -> slint::Image {
    let mut canvas = Canvas::new(width, height);
    paint(&mut canvas);
    canvas.into()
}

/// A line with round ends, from corner to corner.
fn stroke(canvas: &mut Canvas, inset: f32, thickness: f32, rising: bool) {
    let (middle_x, middle_y) = canvas.middle();
    let (reach_x, reach_y) =
        (middle_x - inset, (middle_y - inset) * if rising { -1.0 } else { 1.0 });
    let reach_squared = (reach_x * reach_x + reach_y * reach_y).max(f32::EPSILON);
    canvas.paint_around(canvas.middle(), middle_x.max(middle_y), |x, y| {
        let along = ((x * reach_x + y * reach_y) / reach_squared).clamp(-1.0, 1.0);
        let distance = canvas::length(x - along * reach_x, y - along * reach_y);
        (Rgb::hex(0), thickness / 2.0 - distance + 0.5)
    });
}
