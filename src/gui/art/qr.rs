//! A link as a QR code. Each of the code's little squares, or modules, is a whole number of pixels.

use qrcode::{Color, QrCode};

use super::canvas::{Canvas, Rgb};

const DARK: Rgb = Rgb::hex(0x26221C);
/// A scanner needs this many white modules around the code.
const QUIET_ZONE: usize = 4;

/// Paints the code on a square canvas. A text that is too long for a code leaves the canvas empty.
pub fn paint(canvas: &mut Canvas, text: &str) {
    let Ok(code) = QrCode::new(text) else { return };
    let modules = code.width() as f32;
    let modules_with_margins = (code.width() + 2 * QUIET_ZONE) as f32;
    let module_pixels = (canvas.width() as f32 / modules_with_margins).floor().max(1.0);
    let half_code_pixels = (module_pixels * modules / 2.0).floor();

    // The column or row of the module at an offset from the middle. The quarter of a pixel keeps
    // every offset clear of the borders between modules.
    let module_at = |offset: f32| {
        let index = ((offset + half_code_pixels + 0.25) / module_pixels).floor();
        (0.0..modules).contains(&index).then_some(index as usize)
    };
    canvas.paint_all(|x, y| {
        let colour = match (module_at(x), module_at(y)) {
            (Some(column), Some(row)) if code[(column, row)] == Color::Dark => DARK,
            _ => Rgb::WHITE,
        };
        colour.with_opacity(1.0)
    });
    canvas.round_corners(2.0 * module_pixels);
}
