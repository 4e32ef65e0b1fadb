//! A link as a QR code, with each module a whole number of pixels.

use qrcode::{Color, QrCode};

use super::canvas::{Canvas, Rgb};

/// A scanner needs this many white modules around the code.
const QUIET: usize = 4;

pub fn paint(canvas: &mut Canvas, text: &str) {
    let (middle, Ok(code)) = (canvas.middle(), QrCode::new(text)) else { return };
    let module = (2.0 * middle.0 / (code.width() + 2 * QUIET) as f32).floor().max(1.0);
    let half = (module * code.width() as f32 / 2.0).floor();
    let place = |offset: f32| {
        Some(((offset + half + 0.25) / module).floor())
            .filter(|it| (0.0..code.width() as f32).contains(it))
    };
    canvas.paint_around(middle, middle.0, |x, y| {
        let is_dark = place(x)
            .zip(place(y))
            .is_some_and(|(x, y)| code[(x as usize, y as usize)] == Color::Dark);
        (Rgb::hex(if is_dark { 0x26221C } else { 0xFFFFFF }), 1.0)
    });
    canvas.round_corners(2.0 * module);
}
