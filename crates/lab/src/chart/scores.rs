//! The scores of several matches as a bar chart, with error bars.

use super::{GRID, INK, PLOT_BOTTOM, PLOT_LEFT, PLOT_TOP, RIGHT_MARGIN, Svg, TextStyle};
use crate::matches::Tally;

const MIN_WIDTH: f64 = 640.0;
const MIN_SLOT_WIDTH: f64 = 64.0;
const MAX_BAR_WIDTH: f64 = 72.0;
const BAR_COLOUR: &str = "#d9a85c";
/// The colour of the grid line at 50%.
const EVEN_GRID: &str = "#9c9187";

/// A chart of how the score depends on one setting.
pub struct ScoreChart<'a> {
    /// The first line of the heading.
    pub title: &'a str,
    /// The second line of the heading.
    pub subtitle: &'a str,
    /// The setting's name, which is written under the bars.
    pub setting: &'a str,
    /// A bar for each value of the setting.
    pub bars: &'a [ScoreBar],
}

/// The match that was played with one value of a setting.
pub struct ScoreBar {
    /// The value.
    pub label: String,
    /// The match's result.
    pub tally: Tally,
}

impl ScoreChart<'_> {
    /// Draws the chart.
    pub fn to_svg(&self) -> String {
        let bar_count = self.bars.len() as f64;
        let width = (PLOT_LEFT + RIGHT_MARGIN + MIN_SLOT_WIDTH * bar_count).max(MIN_WIDTH);
        let right = width - RIGHT_MARGIN;

        let mut svg = Svg::default();
        svg.add_heading(width / 2.0, self.title, self.subtitle);
        svg.add_axis_name((PLOT_LEFT + right) / 2.0, self.setting);
        for percent in [0, 25, 50, 75, 100] {
            let y = y_of(f64::from(percent) / 100.0);
            svg.add_grid_line(PLOT_LEFT, right, y, if percent == 50 { EVEN_GRID } else { GRID });
            svg.add_text(PLOT_LEFT - 24.0, y + 4.0, TextStyle::NOTE, &format!("{percent}%"));
        }
        let slot_width = (right - PLOT_LEFT) / bar_count;
        for (index, bar) in self.bars.iter().enumerate() {
            let centre = PLOT_LEFT + slot_width * (index as f64 + 0.5);
            bar.draw(&mut svg, centre, slot_width);
        }
        svg.finish(width)
    }
}

impl ScoreBar {
    fn draw(&self, svg: &mut Svg, centre: f64, slot_width: f64) {
        let width = (slot_width * 0.6).min(MAX_BAR_WIDTH);
        let left = centre - width / 2.0;
        let top = y_of(self.tally.score());
        let height = PLOT_BOTTOM - top;
        svg.add(format!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" fill="{BAR_COLOUR}"/>"#
        ));

        // The error bar is a vertical line with a cap 12 wide at each end.
        let interval = self.tally.interval();
        let low = y_of(interval.low);
        let high = y_of(interval.high);
        let cap = centre - 6.0;
        svg.add(format!(
            r#"<path d="M{centre:.1} {low:.1}V{high:.1}M{cap:.1} {low:.1}h12M{cap:.1} {high:.1}h12" stroke="{INK}" stroke-width="1.5"/>"#
        ));

        let percent = format!("{:.0}%", 100.0 * self.tally.score());
        svg.add_text(centre, high - 6.0, TextStyle::BAR_VALUE, &percent);
        svg.add_text(centre, PLOT_BOTTOM + 20.0, TextStyle::BAR_NAME, &self.label);
    }
}

/// Where a score from 0 to 1 is plotted.
fn y_of(score: f64) -> f64 {
    PLOT_BOTTOM - score * (PLOT_BOTTOM - PLOT_TOP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_is_as_high_as_its_score_and_a_label_stays_text() {
        let mut tally = Tally::default();
        // The score is that of contestant 0, who wins three games of the four.
        for (game, winner) in [0, 0, 0, 1].into_iter().enumerate() {
            tally.add(game, Some(winner));
        }
        let bars = &[ScoreBar { label: "<b>&\u{1}".to_owned(), tally }];
        let svg = ScoreChart { title: "", subtitle: "", setting: "", bars }.to_svg();

        let height = 0.75 * (PLOT_BOTTOM - PLOT_TOP);
        assert!(svg.contains(&format!(r#"height="{height:.1}""#)), "{svg}");
        assert!(svg.contains(">&#60;b&#62;&#38;\u{fffd}</text>"), "{svg}");
    }
}
