//! Pictures and animations of the game `h8 i9 j10` are decoded again, to see where the stones are.

use resvg::tiny_skia::Pixmap;

use super::*;

// The `x` and `y` of the left edges of the stones at h8 and i9, clear of their numbers, in an SVG's
// pixels. A PNG is twice as large.
const BLACK_STONE: (u32, u32) = (326, 343);
const WHITE_STONE: (u32, u32) = (366, 303);

// A pixel's blue tells the stones from each other, and both from the wood.
const DARK: u8 = 70;
const LIGHT: u8 = 200;

#[test]
fn a_png_has_the_stones_where_they_belong() {
    let picture = Pixmap::decode_png(&write(ExportFormat::Png, &read(SGF)).bytes).unwrap();
    let blue = |(x, y): (u32, u32)| picture.pixel(2 * x, 2 * y).unwrap().blue();
    assert!(blue(BLACK_STONE) < DARK);
    assert!(blue(WHITE_STONE) > LIGHT);
}

#[test]
fn a_label_stays_text_in_an_svg() {
    let svg = write_text(ExportFormat::Svg, &read("(;B[hh]LB[aa:<a>&\"\u{1}][bb:\u{ffff}])"));

    assert!(svg.contains(">&lt;a&gt;&amp;&quot; </text>"));
    resvg::usvg::Tree::from_str(&svg, &Default::default()).unwrap();
}

#[test]
fn a_gif_adds_one_stone_a_frame() {
    let bytes = write(ExportFormat::Gif, &read(SGF)).bytes;
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> =
        options.read_info(&*bytes).unwrap().into_iter().map(Result::unwrap).collect();
    let blue = |frame: &gif::Frame, (x, y): (u32, u32)| {
        let x = x - u32::from(frame.left);
        let y = y - u32::from(frame.top);
        let pixel = (y * u32::from(frame.width) + x) as usize;
        let (rgba_pixels, _) = frame.buffer.as_chunks();
        let [_red, _green, blue, _alpha] = rgba_pixels[pixel];
        blue
    };
    // The first frame is the empty board, and the last stays longer than the others.
    assert_eq!(frames.len(), 4);
    assert!(blue(&frames[1], BLACK_STONE) < DARK);
    assert!(blue(&frames[2], WHITE_STONE) > LIGHT);
    assert!(frames[3].delay > frames[2].delay);
}
