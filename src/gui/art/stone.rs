//! Stones of slate and shell, lit from the top left.

use gomoku_rules::Colour;

use super::canvas::{Canvas, Place, Rgb, length, smoothstep};

const SHADOW: Rgb = Rgb::hex(0x3B2108);

/// What a stone is made of.
struct Material {
    lit: Rgb,
    shaded: Rgb,
    edge: Rgb,
    /// How white the brightest spot turns, from 0 to 1.
    gleam: f32,
}

const SLATE: Material = Material {
    lit: Rgb::hex(0x45423F),
    shaded: Rgb::hex(0x0C0C0D),
    edge: Rgb::hex(0x060607),
    gleam: 0.1,
};
const SHELL: Material =
    Material { lit: Rgb::WHITE, shaded: Rgb::hex(0xD9DAE0), edge: Rgb::hex(0x9B9BA1), gleam: 0.0 };

pub fn paint(canvas: &mut Canvas, centre: Place, diameter: f32, colour: Colour) {
    let Material { lit, shaded, edge, gleam } = match colour {
        Colour::Black => SLATE,
        Colour::White => SHELL,
    };
    let radius = diameter / 2.0;
    let edge_width = (radius * 0.07).max(1.0);
    canvas.paint_around(centre, radius + 1.0, |x, y| {
        // The numbers from here on are a matter of looks. The brightest spot is up and to the left.
        let radii_from_brightest_spot = length(x / radius + 0.34, y / radius + 0.4);
        let pixels_from_edge = radius - length(x, y);
        lit.towards(shaded, smoothstep(radii_from_brightest_spot / 1.25))
            .towards(Rgb::WHITE, gleam * smoothstep(1.0 - radii_from_brightest_spot / 0.55))
            .towards(edge, 0.8 * smoothstep(1.2 - pixels_from_edge / edge_width))
            .with_opacity(pixels_from_edge + 0.5)
    });
}

/// Paints the shadow of a stone at `centre`, which falls a little below it and to the right.
pub fn paint_shadow(canvas: &mut Canvas, centre: Place, diameter: f32) {
    let radius = diameter * 0.48;
    let blur = diameter * 0.22;
    let centre = Place { x: centre.x + diameter * 0.03, y: centre.y + diameter * 0.1 };
    canvas.paint_around(centre, radius + blur, |x, y| {
        SHADOW.with_opacity(0.42 * smoothstep((radius - length(x, y)) / blur + 0.55))
    });
}
