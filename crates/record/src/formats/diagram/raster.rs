//! A position as PNG, and a game as an animated GIF. Both are rendered from SVG.

use std::io;
use std::sync::{Arc, LazyLock};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use gomoku_rules::{Game, Size};
use resvg::tiny_skia::{IntRect, Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{Options, Tree};

use super::drawing::{CELL, Drawing};
use super::svg::{NumberedStone, numbered_stones, svg};
use crate::{Loss, Losses, Record};

/// A PNG has this many pixels for each of the SVG's, so that it stays sharp on a dense screen.
const PNG_SCALE: u32 = 2;
const GIF_SCALE: u32 = 1;

// How long a GIF shows each move and the last position, in hundredths of a second.
const MOVE_DELAY: u16 = 70;
const END_DELAY: u16 = 400;

// How hastily a frame's palette is chosen, from 1 to 30. A stone is small, and can afford the best.
const BOARD_PALETTE_SPEED: i32 = 10;
const STONE_PALETTE_SPEED: i32 = 1;

/// The system's fonts, which are loaded when the first picture is made.
static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    // Where the system has none of the fonts that the drawing names, any will do, but best a plain
    // sans.
    let families = fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name);
    let plainest = families.min_by_key(|name| (!name.contains("Sans"), name.len())).cloned();
    if let Some(family) = plainest {
        fonts.set_sans_serif_family(family);
    }
    Arc::new(fonts)
});

/// Parses a drawing for rendering. On a system with no fonts, its lettering is noted as lost.
fn parse(svg: &str, losses: &mut Losses) -> io::Result<Tree> {
    if FONTS.is_empty() {
        losses.insert(Loss::Lettering);
    }
    let options = Options { fontdb: FONTS.clone(), ..Options::default() };
    Tree::from_str(svg, &options).map_err(io::Error::other)
}

fn render(tree: &Tree, scale: u32) -> Pixmap {
    let side = tree.size().to_int_size().width() * scale;
    let mut pixels = Pixmap::new(side, side).expect("a board has a size");
    resvg::render(tree, Transform::from_scale(scale as f32, scale as f32), &mut pixels.as_mut());
    pixels
}

pub fn png(game: &Game, losses: &mut Losses) -> io::Result<Vec<u8>> {
    let tree = parse(&svg(game, losses), losses)?;
    render(&tree, PNG_SCALE).encode_png().map_err(io::Error::other)
}

/// The main line as an animation. The first frame is the board, and each later one is only the cell
/// of one more stone.
pub fn gif(record: &Record, losses: &mut Losses) -> io::Result<Vec<u8>> {
    // Only stones and passes are kept: no variations, notes or choices of the opening. If the line
    // has set-ups, it starts from the position that the last of them makes.
    let line = record.game.plain_line_to(record.end());
    let board_svg = Drawing::board(line.start()).finish();
    let board = render(&parse(&board_svg, losses)?, GIF_SCALE);
    let side = board.width() as u16;
    let mut board_pixels = board.data().to_vec();
    let mut frames =
        vec![Frame::from_rgba_speed(side, side, &mut board_pixels, BOARD_PALETTE_SPEED)];
    for stone in numbered_stones(&line) {
        frames.push(stone_frame(&board, line.start().size(), stone, losses)?);
    }
    encode(side, frames).map_err(io::Error::other)
}

/// A frame of one cell, which adds `stone` to the picture of the `board`.
fn stone_frame(
    board: &Pixmap,
    size: Size,
    stone: NumberedStone,
    losses: &mut Losses,
) -> io::Result<Frame<'static>> {
    let mut drawing = Drawing::blank(size);
    drawing.stone(stone.point, stone.colour, Some(stone.number));
    let corner = drawing.corner(stone.point);
    let tree = parse(&drawing.finish(), losses)?;

    let cell = IntRect::from_xywh(corner.x as i32, corner.y as i32, CELL as u32, CELL as u32);
    let bare_cell = cell.and_then(|cell| board.clone_rect(cell)).expect("a cell is on the board");
    let mut cell_with_stone = bare_cell.clone();
    resvg::render(
        &tree,
        Transform::from_translate(-corner.x, -corner.y),
        &mut cell_with_stone.as_mut(),
    );

    // Each frame has its own palette, so wood that was drawn again would show as a square. The
    // pixels that have not changed are made transparent instead.
    const BYTES_IN_A_PIXEL: usize = 4;
    let mut pixels = cell_with_stone.take();
    let bare_pixels = bare_cell.data().chunks(BYTES_IN_A_PIXEL);
    for (pixel, bare_pixel) in pixels.chunks_mut(BYTES_IN_A_PIXEL).zip(bare_pixels) {
        if pixel == bare_pixel {
            pixel.fill(0);
        }
    }
    let frame = Frame::from_rgba_speed(CELL as u16, CELL as u16, &mut pixels, STONE_PALETTE_SPEED);
    Ok(Frame { left: corner.x as u16, top: corner.y as u16, ..frame })
}

fn encode(side: u16, frames: Vec<Frame>) -> Result<Vec<u8>, gif::EncodingError> {
    let mut encoder = Encoder::new(Vec::new(), side, side, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let last = frames.len() - 1;
    for (index, frame) in frames.into_iter().enumerate() {
        let delay = if index == last { END_DELAY } else { MOVE_DELAY };
        encoder.write_frame(&Frame { delay, dispose: DisposalMethod::Keep, ..frame })?;
    }
    encoder.into_inner()
}
