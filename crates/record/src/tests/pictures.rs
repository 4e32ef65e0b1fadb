//! Diagrams and animations, decoded again.

use resvg::tiny_skia::Pixmap;

use super::*;

/// The left edges of `h8` and `i9`, clear of their numbers, in an SVG's pixels.
const BLACK_STONE: (u32, u32) = (326, 343);
const WHITE_STONE: (u32, u32) = (366, 303);

#[test]
fn a_png_has_the_stones_where_they_belong() {
    let picture = Pixmap::decode_png(&write(ExportFormat::Png, &read(SGF)).0).unwrap();
    let blue = |(x, y): (u32, u32)| picture.pixel(2 * x, 2 * y).unwrap().blue();
    assert!(blue(BLACK_STONE) < 70 && blue(WHITE_STONE) > 200);
}

#[test]
fn a_label_stays_text_in_an_svg() {
    let (svg, _) = write(ExportFormat::Svg, &read("(;B[hh]LB[aa:<a>&\"\u{1}][bb:\u{ffff}])"));
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains(">&lt;a&gt;&amp;&quot; </text>"));
    resvg::usvg::Tree::from_str(&svg, &Default::default()).unwrap();
}

#[test]
fn a_gif_adds_one_stone_a_frame() {
    let (bytes, _) = write(ExportFormat::Gif, &read(SGF));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> =
        options.read_info(&*bytes).unwrap().into_iter().map(Result::unwrap).collect();
    let blue = |frame: &gif::Frame, (x, y): (u32, u32)| {
        let (x, y) = (x - u32::from(frame.left), y - u32::from(frame.top));
        frame.buffer[4 * (y * u32::from(frame.width) + x) as usize + 2]
    };
    assert_eq!(frames.len(), 4);
    assert!(blue(&frames[1], BLACK_STONE) < 70 && blue(&frames[2], WHITE_STONE) > 200);
    assert!(frames[3].delay > frames[2].delay);
}
