//! Stones of slate and shell, lit from the top left.

use gomoku_rules::Colour;

use super::canvas::{Canvas, Rgb, length, smooth};

const SHADOW: Rgb = Rgb::hex(0x3B2108);

pub fn paint(canvas: &mut Canvas, centre: (f32, f32), diameter: f32, colour: Colour) {
    let (lit, shaded, edge, gleam) = match colour {
        Colour::Black => (Rgb::hex(0x45423F), Rgb::hex(0x0C0C0D), Rgb::hex(0x060607), 0.1),
        Colour::White => (Rgb::hex(0xFFFFFF), Rgb::hex(0xD9DAE0), Rgb::hex(0x9B9BA1), 0.0),
    };
    let radius = diameter / 2.0;
    let edge_width = (radius * 0.07).max(1.0);
    canvas.paint_around(centre, radius + 1.0, |x, y| {
        let from_light = length(x / radius + 0.34, y / radius + 0.4);
        let depth = radius - length(x, y);
        let shade = lit
            .towards(shaded, smooth(from_light / 1.25))
            .towards(Rgb::hex(0xFFFFFF), gleam * smooth(1.0 - from_light / 0.55))
            .towards(edge, 0.8 * smooth(1.2 - depth / edge_width));
        (shade, depth + 0.5)
    });
}

/// For a stone at `centre`.
pub fn paint_shadow(canvas: &mut Canvas, centre: (f32, f32), diameter: f32) {
    let (radius, blur) = (diameter * 0.48, diameter * 0.22);
    let centre = (centre.0 + diameter * 0.03, centre.1 + diameter * 0.1);
    canvas.paint_around(centre, radius + blur, |x, y| {
        (SHADOW, 0.42 * smooth((radius - length(x, y)) / blur + 0.55))
    });
}
