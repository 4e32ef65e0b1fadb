//! Drawing a board and what is on it as SVG, from which every other picture is made.
//!
//! Each point has a square *cell*, and a margin one cell wide holds the coordinates.

use gomoku_rules::{Board, Colour, Mark, Note, Point, Size, State};

use crate::writing::text::one_line_without;
use crate::{Loss, Losses};

/// The side of a cell, in pixels. A stone and its shadow stay within one.
pub const CELL: usize = 40;

const INK: &str = "#5E3A1A";
const WOOD: &str = "#E6B874";
const VERMILION: &str = "#B3301F";
const FONTS: [&str; 5] = ["Segoe UI", "Helvetica", "Arial", "Noto Sans", "DejaVu Sans"];

/// A longer label would cover its neighbours.
const LONGEST_LABEL: usize = 6;

/// A place in a drawing, in pixels from its top left.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub x: f32,
    pub y: f32,
}

/// A picture that is being drawn.
pub struct Drawing {
    size: Size,
    /// The SVG elements so far, in the order of painting.
    shapes: String,
}

impl Drawing {
    /// A drawing with nothing in it, not even wood.
    pub fn blank(size: Size) -> Self {
        Self { size, shapes: String::new() }
    }

    /// A drawing of the wood, the grid, its coordinates and the stones of `start`.
    pub fn board(start: &State) -> Self {
        let mut drawing = Self::blank(start.size());
        drawing.draw_wood_and_grid();
        drawing.draw_coordinates();
        for star in start.size().stars() {
            drawing.disc(drawing.centre(star), 4.0, &format!(r#"fill="{INK}""#));
        }
        for (point, colour) in start.board().stones() {
            drawing.stone(point, colour, None);
        }
        drawing
    }

    /// The width and the height of the picture.
    pub fn side(&self) -> usize {
        (self.size.get() + 2) * CELL
    }

    /// The top left corner of a point's cell.
    pub fn corner(&self, point: Point) -> Pixel {
        let (column, row) = self.size.top_down(point);
        Pixel { x: ((column + 1) * CELL) as f32, y: ((row + 1) * CELL) as f32 }
    }

    /// Where a point's two lines cross.
    pub fn centre(&self, point: Point) -> Pixel {
        let (column, row) = self.size.top_down(point);
        Pixel { x: line_position(column), y: line_position(row) }
    }

    fn draw_wood_and_grid(&mut self) {
        let side = self.side();
        let near = line_position(0);
        let far = line_position(self.size.get() - 1);
        let length = far - near;
        let mut grid = String::new();
        for position in (0..self.size.get()).map(line_position) {
            grid += &format!("M{near} {position}H{far}M{position} {near}V{far}");
        }
        self.shapes += &format!(
            r##"<rect class="wood" width="{side}" height="{side}" fill="{WOOD}" stroke="#B98642" stroke-width="8"/>
<path d="{grid}" stroke="{INK}"/>
<rect x="{near}" y="{near}" width="{length}" height="{length}" fill="none" stroke="{INK}" stroke-width="2"/>
"##
        );
    }

    /// Writes the columns' letters above and below the grid, and the rows' numbers on both sides.
    fn draw_coordinates(&mut self) {
        const FONT_SIZE: usize = 15;
        // How far the coordinates stand from the outermost lines, in pixels.
        const DISTANCE: f32 = 34.0;
        let lines = self.size.get();
        let margins = [line_position(0) - DISTANCE, line_position(lines - 1) + DISTANCE];
        for (index, letter) in (0..lines).zip('a'..) {
            let line = line_position(index);
            for margin in margins {
                self.text(Pixel { x: line, y: margin }, FONT_SIZE, INK, &letter.to_string());
                self.text(
                    Pixel { x: margin, y: line },
                    FONT_SIZE,
                    INK,
                    &(lines - index).to_string(),
                );
            }
        }
    }

    /// Draws a circle, whose `attributes` say how it looks.
    pub fn disc(&mut self, Pixel { x, y }: Pixel, radius: f32, attributes: &str) {
        self.shapes += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {attributes}/>\n");
    }

    /// Writes `text` around `centre`.
    fn text(&mut self, centre: Pixel, font_size: usize, ink: &str, text: &str) {
        let x = centre.x;
        // SVG places text by its baseline, which lies about 0.35 of the font's size below its
        // middle.
        let baseline = centre.y + (font_size * 35 / 100) as f32;
        let text = quick_xml::escape::escape(text);
        self.shapes += &format!(
            "<text x=\"{x}\" y=\"{baseline}\" font-size=\"{font_size}\" fill=\"{ink}\">{text}</text>\n"
        );
    }

    /// Draws a stone with its shadow, and any `number` on it.
    pub fn stone(&mut self, point: Point, colour: Colour, number: Option<usize>) {
        let centre = self.centre(point);
        let shadow = Pixel { y: centre.y + 1.0, ..centre };
        self.disc(shadow, 18.5, r##"fill="#3A2208" opacity="0.3""##);
        let edge = match colour {
            Colour::Black => "",
            Colour::White => r##" stroke="#9A9BA1" stroke-width="0.7""##,
        };
        self.disc(centre, 18.0, &format!("fill=\"url(#{colour})\"{edge}"));
        if let Some(number) = number {
            let font_size = if number < 100 { 17 } else { 14 };
            self.text(centre, font_size, ink_on(Some(colour)), &number.to_string());
        }
    }

    /// Draws the labels and marks, each in a colour that shows on what `board` has beneath it.
    pub fn note(&mut self, note: &Note, board: &Board, losses: &mut Losses) {
        // XML has no way to write these two characters.
        const NOT_IN_XML: &str = "\u{fffe}\u{ffff}";
        for (point, label) in note.labels.iter() {
            let label = one_line_without(NOT_IN_XML, label, losses);
            let shortened: String = label.chars().take(LONGEST_LABEL).collect();
            if shortened != label {
                losses.insert(Loss::Labels);
            }
            self.label(point, board.get(point), &shortened);
        }
        for (point, &mark) in note.marks.iter() {
            self.mark(point, board.get(point), mark);
        }
    }

    fn label(&mut self, point: Point, stone: Option<Colour>, label: &str) {
        // Both are in pixels. The font shrinks until the label is no wider than `WIDEST`.
        const WIDEST: usize = 34;
        const LARGEST_FONT: usize = 20;
        // On an empty point, a patch of wood keeps the grid from running through the text.
        if stone.is_none() {
            self.disc(self.centre(point), 14.0, &format!(r#"class="wood" fill="{WOOD}""#));
        }
        // A Latin letter is about six tenths as wide as it is high, and any other is taken as
        // square.
        let width_in_tenths: usize = label.chars().map(|c| if c.is_ascii() { 6 } else { 10 }).sum();
        let font_size = (10 * WIDEST / width_in_tenths.max(1)).min(LARGEST_FONT);
        self.text(self.centre(point), font_size, ink_on(stone), label);
    }

    fn mark(&mut self, point: Point, stone: Option<Colour>, mark: Mark) {
        // These are SVG paths that start from the point's centre.
        let shape = match mark {
            Mark::Circle => "m-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0",
            Mark::Cross => "m-8-8l16 16m0-16l-16 16",
            Mark::Square => "m-9-9h18v18h-18z",
            Mark::Triangle => "m0-12l10.5 18h-21z",
        };
        let Pixel { x, y } = self.centre(point);
        let ink = ink_on(stone);
        self.shapes += &format!(
            "<path d=\"M{x} {y}{shape}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"2.5\"/>\n"
        );
    }

    /// The shapes alone, for a document that has the gradients of a [finished](Self::finish)
    /// drawing.
    pub fn into_shapes(self) -> String {
        self.shapes
    }

    /// The drawing as a whole SVG document.
    pub fn finish(self) -> String {
        let side = self.side();
        let fonts = FONTS.join(", ");
        let black = stone_gradient(Colour::Black, "#45423F", "#0C0C0D");
        let white = stone_gradient(Colour::White, "#FFFFFF", "#D9DAE0");
        let shapes = self.shapes;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 {side} {side}" font-family="{fonts}, sans-serif" text-anchor="middle">
<defs>{black}{white}</defs>
{shapes}</svg>
"#
        )
    }
}

/// How far the line with this `index` is from the top or the left of the picture. The line runs
/// through the middles of pixels, and so stays sharp.
fn line_position(index: usize) -> f32 {
    ((index + 1) * CELL + CELL / 2) as f32 + 0.5
}

fn stone_gradient(colour: Colour, light: &str, dark: &str) -> String {
    format!(
        r#"<radialGradient id="{colour}" cx="0.38" cy="0.32" r="0.75"><stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></radialGradient>"#
    )
}

/// The colour for writing on `stone`, or on an empty point.
fn ink_on(stone: Option<Colour>) -> &'static str {
    match stone {
        Some(Colour::Black) => "#FFFFFF",
        Some(Colour::White) => "#26221C",
        None => VERMILION,
    }
}
