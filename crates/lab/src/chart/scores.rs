//! A sweep's scores as an SVG bar chart, with error bars.

use super::{BOTTOM, FAINT, INK, LEFT, TOP, rule, svg, text};
use crate::matches::{ScoreInterval, Tally};

pub struct ScoreChart<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    /// The name of what the bars' labels are values of.
    pub setting: &'a str,
    pub bars: &'a [ScoreBar],
}

pub struct ScoreBar {
    pub label: String,
    pub tally: Tally,
}

fn height_of(score: f64) -> f64 {
    BOTTOM - score * (BOTTOM - TOP)
}

impl ScoreChart<'_> {
    pub fn to_svg(&self) -> String {
        let width = (LEFT + 24.0 + 64.0 * self.bars.len() as f64).max(640.0);
        let (right, middle) = (width - 24.0, width / 2.0);
        let mut parts = vec![
            text(middle, 30.0, 17, INK, self.title),
            text(middle, 50.0, 12, FAINT, self.subtitle),
            text((LEFT + right) / 2.0, BOTTOM + 44.0, 13, FAINT, self.setting),
        ];
        for percent in [0, 25, 50, 75, 100] {
            let y = height_of(f64::from(percent) / 100.0);
            let stroke = if percent == 50 { "#9c9187" } else { "#e2dbd1" };
            parts.push(rule(LEFT..right, y, stroke));
            parts.push(text(LEFT - 24.0, y + 4.0, 12, FAINT, &format!("{percent}%")));
        }
        let slot = (right - LEFT) / self.bars.len() as f64;
        for (index, ScoreBar { label, tally }) in self.bars.iter().enumerate() {
            parts.extend(bar(LEFT + slot * (index as f64 + 0.5), slot, label, tally));
        }
        svg(width, &parts)
    }
}

fn bar(x: f64, slot: f64, label: &str, tally: &Tally) -> [String; 4] {
    let ScoreInterval { low, high } = tally.interval();
    let [top, low, high] = [tally.score(), low, high].map(height_of);
    let width = (slot * 0.6).min(72.0);
    let (left, height, cap) = (x - width / 2.0, BOTTOM - top, x - 6.0);
    [
        format!(
            r##"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" fill="#d9a85c"/>"##
        ),
        format!(
            r#"<path d="M{x:.1} {low:.1}V{high:.1}M{cap:.1} {low:.1}h12M{cap:.1} {high:.1}h12" stroke="{INK}" stroke-width="1.5"/>"#
        ),
        text(x, high - 6.0, 12, INK, &format!("{:.0}%", 100.0 * tally.score())),
        text(x, BOTTOM + 20.0, 13, INK, label),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_is_as_high_as_its_score_and_a_label_stays_text() {
        let mut tally = Tally::default();
        (0..4).for_each(|number| tally.add(number, Some(number / 3)));
        let bars = &[ScoreBar { label: "<b>&\u{1}".to_owned(), tally }];
        let svg = ScoreChart { title: "", subtitle: "", setting: "", bars }.to_svg();
        assert!(svg.contains(&format!(r#"height="{:.1}""#, 0.75 * (BOTTOM - TOP))), "{svg}");
        assert!(svg.contains(">&#60;b&#62;&#38;\u{fffd}</text>"), "{svg}");
    }
}
