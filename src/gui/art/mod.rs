//! Wood, stones, thumbnails and graphs, painted at the size at which they are shown.
//!
//! Slint's software renderer has no round gradients or shadows, and scales images without
//! smoothing. So the markup asks for each picture through the global `Art`, in device pixels.

mod canvas;
mod diagram;
mod graph;
mod qr;
mod stone;
mod stroke;
mod wood;

use std::cell::LazyCell;

use canvas::{Canvas, Rgb};
use graph::Pen;
use slint::{Color, ComponentHandle, Image, Model, ModelExt, ModelRc};

use super::mirror::Mirror;
use super::ui;

/// The wood is painted once, at this size. Its grain is faint enough to be stretched over any
/// board.
const WOOD_PIXELS: i32 = 768;

/// Gives each of the markup's requests for a picture its painter.
pub fn connect(window: &ui::AppWindow) {
    let art = window.global::<ui::Art>();
    let wood = LazyCell::new(|| {
        let mut canvas = Canvas::new(WOOD_PIXELS, WOOD_PIXELS);
        wood::paint(&mut canvas);
        canvas.into_opaque_image()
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
    art.on_stroke(|width, height, inset, thickness, is_rising| {
        picture(width, height, |canvas| stroke::paint(canvas, inset, thickness, is_rising))
    });
    art.on_graph(|values, width, height, colour, thickness| {
        let pen = pen(colour, thickness);
        picture(width, height, |canvas| graph::paint_chances(canvas, &read_tracked(&values), pen))
    });
    art.on_plot(|values, width, height, colour, thickness| {
        let pen = pen(colour, thickness);
        picture(width, height, |canvas| graph::paint_plot(canvas, &read_tracked(&values), pen))
    });
    art.on_qr(|text, side| picture(side, side, |canvas| qr::paint(canvas, &text)));
    art.on_diagram(|position, width, height| {
        picture(width, height, |canvas| diagram::paint(canvas, &position))
    });
}

fn picture(width: i32, height: i32, paint: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = Canvas::new(width, height);
    paint(&mut canvas);
    canvas.into_image()
}

fn pen(colour: Color, thickness: f32) -> Pen {
    Pen { colour: Rgb::hex(colour.as_argb_encoded()), thickness }
}

/// Reads `values` in the way that makes Slint ask for the picture again when one of them changes.
fn read_tracked(values: &ModelRc<f32>) -> Vec<f32> {
    values.model_tracker().track_row_count_changes();
    (0..values.row_count()).filter_map(|row| values.row_data_tracked(row)).collect()
}
