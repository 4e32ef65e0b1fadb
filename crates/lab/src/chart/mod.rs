//! The lab's results as SVG charts.

mod losses;
mod scores;

use std::ops::Range;

pub use losses::loss_chart;
pub use scores::{ScoreBar, ScoreChart};

const HEIGHT: f64 = 380.0;
const LEFT: f64 = 64.0;
const TOP: f64 = 72.0;
const BOTTOM: f64 = 320.0;
const INK: &str = "#2b2622";
const FAINT: &str = "#6b625a";

fn svg(width: f64, parts: &[String]) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" text-anchor="middle">
<rect width="100%" height="100%" rx="8" fill="#faf7f2"/>
{}
</svg>
"##,
        parts.join("\n")
    )
}

fn rule(Range { start, end }: Range<f64>, y: f64, stroke: &str) -> String {
    format!(r#"<path d="M{start} {y:.1}H{end}" stroke="{stroke}"/>"#)
}

/// Centred text. Whatever it holds, it stays text.
fn text(x: f64, y: f64, size: u32, fill: &str, words: &str) -> String {
    let escape = |c| match c {
        '&' | '<' | '>' => format!("&#{};", u32::from(c)),
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => '\u{fffd}'.to_string(),
        _ => c.to_string(),
    };
    let words: String = words.chars().map(escape).collect();
    format!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{fill}">{words}</text>"#)
}
