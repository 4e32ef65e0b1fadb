//! A training run's losses as line charts, with a panel for each model.
//!
//! An *epoch* is one pass over the training games. *Held-out* games are kept out of the training,
//! to measure the fit.

use super::{GRID, INK, PLOT_BOTTOM, PLOT_LEFT, PLOT_TOP, RIGHT_MARGIN, Svg, TextStyle};
use crate::train::EpochLoss;

const PANEL_WIDTH: f64 = 360.0;
const GRID_STEPS: u32 = 4;
const MAX_EPOCH_LABELS: usize = 10;

/// Draws the losses, which must be sorted by model and then by epoch.
pub fn loss_chart(losses: &[EpochLoss]) -> String {
    let models: Vec<_> = losses.chunk_by(|a, b| a.model == b.model).collect();
    let mut svg = Svg::default();
    for (index, epochs) in models.iter().enumerate() {
        Panel::new(index, epochs).draw(&mut svg);
    }
    svg.finish(PANEL_WIDTH * models.len() as f64)
}

/// The chart of one model.
struct Panel<'a> {
    epochs: &'a [EpochLoss],
    left: f64,
    right: f64,
    lowest_loss: f64,
    highest_loss: f64,
}

impl<'a> Panel<'a> {
    fn new(index: usize, epochs: &'a [EpochLoss]) -> Self {
        let losses = || epochs.iter().flat_map(|epoch| [epoch.training, epoch.held_out]);
        let start = PANEL_WIDTH * index as f64;
        Self {
            epochs,
            left: start + PLOT_LEFT,
            right: start + PANEL_WIDTH - RIGHT_MARGIN,
            lowest_loss: losses().fold(f64::MAX, f64::min),
            // The scale needs some height even if all the losses are equal.
            highest_loss: losses().fold(0.0, f64::max) + 1e-6,
        }
    }

    fn x(&self, epoch: &EpochLoss) -> f64 {
        self.left + (self.right - self.left) * epoch.number as f64 / self.epochs.len() as f64
    }

    fn y(&self, loss: f64) -> f64 {
        let range = self.highest_loss - self.lowest_loss;
        PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * (loss - self.lowest_loss) / range
    }

    fn draw(&self, svg: &mut Svg) {
        let centre = (self.left + self.right) / 2.0;
        let title = format!("Loss of the {}", self.epochs[0].model);
        svg.add_heading(centre, &title, "dashed: training games; solid: held-out games");
        svg.add_axis_name(centre, "epoch");

        let range = self.highest_loss - self.lowest_loss;
        for step in 0..=GRID_STEPS {
            let loss = self.lowest_loss + range * f64::from(step) / f64::from(GRID_STEPS);
            let y = self.y(loss);
            svg.add_grid_line(self.left, self.right, y, GRID);
            svg.add_text(self.left - 28.0, y + 4.0, TextStyle::NOTE, &format!("{loss:.3}"));
        }
        let label_every = self.epochs.len().div_ceil(MAX_EPOCH_LABELS);
        for epoch in self.epochs.iter().step_by(label_every) {
            let label = epoch.number.to_string();
            svg.add_text(self.x(epoch), PLOT_BOTTOM + 20.0, TextStyle::NOTE, &label);
        }
        // The last argument is SVG's pattern of dashes.
        svg.add(self.curve(|epoch| epoch.training, "4"));
        svg.add(self.curve(|epoch| epoch.held_out, "none"));
    }

    fn curve(&self, loss: fn(&EpochLoss) -> f64, dash_array: &str) -> String {
        let point = |epoch| format!("{:.1},{:.1} ", self.x(epoch), self.y(loss(epoch)));
        let points: String = self.epochs.iter().map(point).collect();
        format!(
            r#"<polyline points="{points}" fill="none" stroke="{INK}" stroke-width="1.5" stroke-dasharray="{dash_array}"/>"#
        )
    }
}
