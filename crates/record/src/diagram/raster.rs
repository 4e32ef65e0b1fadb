//! A position as PNG, and a game as an animated GIF.

use std::io;
use std::sync::{Arc, LazyLock};

use gif::{Encoder, Frame, Repeat};
use gomoku_rules::Game;
use resvg::tiny_skia::{IntRect, Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{Options, Tree};

use super::svg::{self, CELL, Drawing};
use crate::Record;
use crate::loss::{Loss, Losses};

/// A PNG has this many pixels for each of the SVG's, so that it stays sharp on a dense screen.
const PNG_SCALE: u32 = 2;
/// How long a GIF shows each move and the last, in hundredths of a second.
const MOVE_DELAY: u16 = 70;
const END_DELAY: u16 = 400;

static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    // Where the system has none of the fonts that the drawing names, any will do.
    let families = fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name);
    if let Some(any) = families.min_by_key(|name| (!name.contains("Sans"), name.len())).cloned() {
        fonts.set_sans_serif_family(any);
    }
    Arc::new(fonts)
});

fn parse(svg: &str, losses: &mut Losses) -> io::Result<Tree> {
    losses.extend(FONTS.is_empty().then_some(Loss::Lettering));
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
    let tree = parse(&svg::svg(game, losses), losses)?;
    render(&tree, PNG_SCALE).encode_png().map_err(io::Error::other)
}

/// The board, and then a frame of one cell for each stone.
pub fn gif(record: &Record, losses: &mut Losses) -> io::Result<Vec<u8>> {
    let (game, size) = (&record.game.plain_line_to(record.end()), record.game.start().size());
    let board = render(&parse(&Drawing::board(game.start()).finish(), losses)?, 1);
    let side = board.width() as u16;
    let mut frames = vec![Frame::from_rgba_speed(side, side, &mut board.data().to_vec(), 10)];
    for (point, colour, number) in svg::played(game) {
        let mut drawing = Drawing::blank(size);
        drawing.stone(point, colour, Some(number));
        let (left, top) = Drawing::corner(size, point);
        let cell = IntRect::from_xywh(left as i32, top as i32, CELL as u32, CELL as u32);
        let before = cell.and_then(|cell| board.clone_rect(cell)).expect("a cell is on the board");
        let (mut after, shift) =
            (before.clone(), Transform::from_translate(-(left as f32), -(top as f32)));
        resvg::render(&parse(&drawing.finish(), losses)?, shift, &mut after.as_mut());

        // Each frame has its own palette, so wood that was drawn again would show as a square.
        let mut pixels = after.take();
        for (new, old) in pixels.chunks_mut(4).zip(before.data().chunks(4)) {
            if new == old {
                new.fill(0);
            }
        }
        let frame = Frame::from_rgba_speed(CELL as u16, CELL as u16, &mut pixels, 1);
        frames.push(Frame { left: left as u16, top: top as u16, ..frame });
    }
    encode(side, frames).map_err(io::Error::other)
}

fn encode(side: u16, frames: Vec<Frame>) -> Result<Vec<u8>, gif::EncodingError> {
    let mut encoder = Encoder::new(Vec::new(), side, side, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let last = frames.len() - 1;
    for (index, frame) in frames.into_iter().enumerate() {
        let delay = if index == last { END_DELAY } else { MOVE_DELAY };
        encoder.write_frame(&Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame })?;
    }
    encoder.into_inner()
}
