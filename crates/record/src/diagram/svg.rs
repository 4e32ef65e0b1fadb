//! A board as SVG, from which the other pictures are made.

use gomoku_rules::{Action, Board, Colour, Game, Mark, Note, Point, Size, State};

use crate::loss::{self, Loss, Losses};

/// From one line to the next, in pixels. A stone and its shadow stay within one cell.
pub const CELL: usize = 40;
const INK: &str = "#5E3A1A";
const WOOD: &str = "#E6B874";
const VERMILION: &str = "#B3301F";
const FONTS: [&str; 5] = ["Segoe UI", "Helvetica", "Arial", "Noto Sans", "DejaVu Sans"];
/// A longer label would cover its neighbours.
const LABEL_LENGTH: usize = 6;

/// A picture being drawn.
pub struct Drawing {
    size: Size,
    body: String,
}

/// The stones of a [bare line](Game::bare_line_to), with their move numbers.
pub fn played(game: &Game) -> impl Iterator<Item = (Point, Colour, usize)> {
    let turns = [game.start().turn(), !game.start().turn()].into_iter().cycle();
    let steps = game.past().zip(turns).zip(1..);
    steps.filter_map(|((step, colour), number)| match step.action {
        Action::Place(point) => Some((point, colour, number)),
        _ => None,
    })
}

/// The position at the cursor, with numbered stones and its labels and marks.
pub fn svg(game: &Game, losses: &mut Losses) -> String {
    let line = game.plain_line_to(game.cursor());
    let (mut drawing, board) = (Drawing::board(line.start()), game.state().board());
    let note = game.note(game.cursor()).cloned().unwrap_or_default();
    for (point, colour, number) in played(&line) {
        let is_bare = note.labels.get(point).is_none() && note.marks.get(point).is_none();
        drawing.stone(point, colour, is_bare.then_some(number));
    }
    drawing.note(&note, board, losses);
    drawing.finish()
}

impl Drawing {
    /// With nothing on it, not even wood.
    pub fn blank(size: Size) -> Self {
        Self { size, body: String::new() }
    }

    /// The grid, its coordinates and the stones of `start`.
    pub fn board(start: &State) -> Self {
        let (size, mut drawing) = (start.size(), Self::blank(start.size()));
        let (side, near, length) = (drawing.side(), CELL as f32 * 1.5, (size.get() - 1) * CELL);
        let (near, far) = (near + 0.5, side as f32 - near + 0.5);
        let mut grid = String::new();
        for (line, letter) in (0..size.get()).zip('a'..) {
            let at = near + (line * CELL) as f32;
            grid += &format!("M{near} {at}H{far}M{at} {near}V{far}");
            for edge in [near - 34.0, far + 34.0] {
                drawing.text((at, edge), 15, INK, &letter.to_string());
                drawing.text((edge, at), 15, INK, &(size.get() - line).to_string());
            }
        }
        drawing.body = format!(
            r##"<rect class="wood" width="{side}" height="{side}" fill="{WOOD}" stroke="#B98642" stroke-width="8"/>
<path d="{grid}" stroke="{INK}"/>
<rect x="{near}" y="{near}" width="{length}" height="{length}" fill="none" stroke="{INK}" stroke-width="2"/>
{}"##,
            drawing.body
        );
        for star in size.stars() {
            drawing.disc(drawing.centre(star), 4.0, &format!(r#"fill="{INK}""#));
        }
        for (point, colour) in start.board().stones() {
            drawing.stone(point, colour, None);
        }
        drawing
    }

    pub fn side(&self) -> usize {
        (self.size.get() + 2) * CELL
    }

    /// The top left pixel of a point's cell.
    pub fn corner(size: Size, point: Point) -> (usize, usize) {
        let (x, y) = size.top_down(point);
        ((x + 1) * CELL, (y + 1) * CELL)
    }

    /// Lines run through the middles of pixels, and so stay sharp.
    pub fn centre(&self, point: Point) -> (f32, f32) {
        let (x, y) = Self::corner(self.size, point);
        ((x + CELL / 2) as f32 + 0.5, (y + CELL / 2) as f32 + 0.5)
    }

    pub fn disc(&mut self, (x, y): (f32, f32), radius: f32, style: &str) {
        self.body += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {style}/>\n");
    }

    fn text(&mut self, (x, y): (f32, f32), height: usize, colour: &str, text: &str) {
        let (y, text) = (y + (height * 35 / 100) as f32, quick_xml::escape::escape(text));
        self.body += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{height}\" fill=\"{colour}\">{text}</text>\n"
        );
    }

    pub fn stone(&mut self, point: Point, colour: Colour, number: Option<usize>) {
        let (x, y) = self.centre(point);
        self.disc((x, y + 1.0), 18.5, r##"fill="#3A2208" opacity="0.3""##);
        let edge =
            if colour == Colour::White { r##" stroke="#9A9BA1" stroke-width="0.7""## } else { "" };
        self.disc((x, y), 18.0, &format!("fill=\"url(#{colour})\"{edge}"));
        if let Some(number) = number {
            let height = if number < 100 { 17 } else { 14 };
            self.text((x, y), height, ink_on(Some(colour)), &number.to_string());
        }
    }

    /// The labels and marks, in a colour that shows on what `board` has beneath them.
    pub fn note(&mut self, note: &Note, board: &Board, losses: &mut Losses) {
        for (point, label) in note.labels.iter() {
            // XML has no way to write these two.
            let label = loss::one_line(label, "\u{fffe}\u{ffff}", losses);
            losses.extend(label.chars().nth(LABEL_LENGTH).map(|_| Loss::Labels));
            let label: String = label.chars().take(LABEL_LENGTH).collect();
            self.label(point, board.get(point), &label);
        }
        for (point, &mark) in note.marks.iter() {
            self.mark(point, board.get(point), mark);
        }
    }

    fn label(&mut self, point: Point, stone: Option<Colour>, label: &str) {
        if stone.is_none() {
            self.disc(self.centre(point), 14.0, &format!(r#"class="wood" fill="{WOOD}""#));
        }
        let width: usize = label.chars().map(|c| if c.is_ascii() { 6 } else { 10 }).sum();
        self.text(self.centre(point), (340 / width.max(1)).min(20), ink_on(stone), label);
    }

    fn mark(&mut self, point: Point, stone: Option<Colour>, mark: Mark) {
        let shape = match mark {
            Mark::Circle => "m-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0",
            Mark::Cross => "m-8-8l16 16m0-16l-16 16",
            Mark::Square => "m-9-9h18v18h-18z",
            Mark::Triangle => "m0-12l10.5 18h-21z",
        };
        let ((x, y), ink) = (self.centre(point), ink_on(stone));
        self.body += &format!(
            "<path d=\"M{x} {y}{shape}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"2.5\"/>\n"
        );
    }

    /// The shapes alone, for a document that has a [finished](Self::finish) drawing's gradients.
    pub fn shapes(self) -> String {
        self.body
    }

    pub fn finish(self) -> String {
        let (side, fonts) = (self.side(), FONTS.join(", "));
        let shade = |id, light, dark| {
            format!(
                r#"<radialGradient id="{id}" cx="0.38" cy="0.32" r="0.75"><stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/></radialGradient>"#
            )
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 {side} {side}" font-family="{fonts}, sans-serif" text-anchor="middle">
<defs>{}{}</defs>
{}</svg>
"#,
            shade(Colour::Black, "#45423F", "#0C0C0D"),
            shade(Colour::White, "#FFFFFF", "#D9DAE0"),
            self.body
        )
    }
}

fn ink_on(stone: Option<Colour>) -> &'static str {
    match stone {
        Some(Colour::Black) => "#FFFFFF",
        Some(Colour::White) => "#26221C",
        None => VERMILION,
    }
}
