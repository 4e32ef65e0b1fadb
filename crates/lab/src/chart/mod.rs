//! The lab's results as SVG charts. Coordinates are in pixels from the top left.

mod losses;
mod scores;

pub use losses::loss_chart;
pub use scores::{ScoreBar, ScoreChart};

const HEIGHT: f64 = 380.0;
// The edges of the area in which values are plotted.
const PLOT_LEFT: f64 = 64.0;
const PLOT_TOP: f64 = 72.0;
const PLOT_BOTTOM: f64 = 320.0;
const RIGHT_MARGIN: f64 = 24.0;

const INK: &str = "#2b2622";
const FAINT_INK: &str = "#6b625a";
const GRID: &str = "#e2dbd1";

#[derive(Clone, Copy)]
struct TextStyle {
    size: u32,
    colour: &'static str,
}

impl TextStyle {
    const TITLE: Self = Self { size: 17, colour: INK };
    const AXIS_NAME: Self = Self { size: 13, colour: FAINT_INK };
    const NOTE: Self = Self { size: 12, colour: FAINT_INK };
    const BAR_NAME: Self = Self { size: 13, colour: INK };
    const BAR_VALUE: Self = Self { size: 12, colour: INK };
}

/// A chart that is being drawn.
#[derive(Default)]
struct Svg {
    elements: Vec<String>,
}

impl Svg {
    fn add(&mut self, element: String) {
        self.elements.push(element);
    }

    fn add_heading(&mut self, centre: f64, title: &str, subtitle: &str) {
        self.add_text(centre, 30.0, TextStyle::TITLE, title);
        self.add_text(centre, 50.0, TextStyle::NOTE, subtitle);
    }

    fn add_axis_name(&mut self, centre: f64, name: &str) {
        self.add_text(centre, PLOT_BOTTOM + 44.0, TextStyle::AXIS_NAME, name);
    }

    fn add_grid_line(&mut self, left: f64, right: f64, y: f64, colour: &str) {
        self.add(format!(r#"<path d="M{left} {y:.1}H{right}" stroke="{colour}"/>"#));
    }

    /// Adds text that is centred on `x`. It may hold any characters.
    fn add_text(&mut self, x: f64, y: f64, TextStyle { size, colour }: TextStyle, text: &str) {
        let text = escaped(text);
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}">{text}</text>"#
        ));
    }

    fn finish(self, width: f64) -> String {
        let elements = self.elements.join("\n");
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" text-anchor="middle">
<rect width="100%" height="100%" rx="8" fill="#faf7f2"/>
{elements}
</svg>
"##
        )
    }
}

/// Escapes markup, and replaces the characters that XML cannot hold.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if matches!(character, '&' | '<' | '>') {
            escaped += &format!("&#{};", u32::from(character));
        } else if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
            escaped.push(char::REPLACEMENT_CHARACTER);
        } else {
            escaped.push(character);
        }
    }
    escaped
}
