//! A training run's losses, with a panel for each model.

use super::{BOTTOM, FAINT, INK, LEFT, TOP, rule, svg, text};
use crate::train::EpochLoss;

const PANEL: f64 = 360.0;

/// `epochs` are in order, one model after another.
pub fn loss_chart(epochs: &[EpochLoss]) -> String {
    let models: Vec<_> = epochs.chunk_by(|a, b| a.model == b.model).collect();
    let panel = |(index, epochs)| panel(LEFT + PANEL * index as f64, epochs);
    let parts: Vec<_> = models.iter().copied().enumerate().flat_map(panel).collect();
    svg(PANEL * models.len() as f64, &parts)
}

fn panel(left: f64, epochs: &[EpochLoss]) -> Vec<String> {
    let right = left + PANEL - LEFT - 24.0;
    let all = epochs.iter().flat_map(|epoch| [epoch.training, epoch.held_out]);
    let (low, high) = (all.clone().fold(f64::MAX, f64::min), all.fold(0.0, f64::max) + 1e-6);
    let x = |number: usize| left + (right - left) * number as f64 / epochs.len() as f64;
    let y = |loss: f64| BOTTOM - (BOTTOM - TOP) * (loss - low) / (high - low);

    let middle = (left + right) / 2.0;
    let mut parts = vec![
        text(middle, 30.0, 17, INK, &format!("Loss of the {}", epochs[0].model)),
        text(middle, 50.0, 12, FAINT, "dashed: training games; solid: held-out games"),
        text(middle, BOTTOM + 44.0, 13, FAINT, "epoch"),
    ];
    for loss in (0..=4).map(|step| low + (high - low) * f64::from(step) / 4.0) {
        parts.push(rule(left..right, y(loss), "#e2dbd1"));
        parts.push(text(left - 28.0, y(loss) + 4.0, 12, FAINT, &format!("{loss:.3}")));
    }
    for EpochLoss { number, .. } in epochs.iter().step_by(epochs.len().div_ceil(10)) {
        parts.push(text(x(*number), BOTTOM + 20.0, 12, FAINT, &number.to_string()));
    }
    let curve = |loss: fn(&EpochLoss) -> f64, dashes: &str| {
        let points = epochs.iter().map(|e| format!("{:.1},{:.1} ", x(e.number), y(loss(e))));
        let points: String = points.collect();
        format!(
            r#"<polyline points="{points}" fill="none" stroke="{INK}" stroke-width="1.5" stroke-dasharray="{dashes}"/>"#
        )
    };
    parts.extend([curve(|epoch| epoch.training, "4"), curve(|epoch| epoch.held_out, "none")]);
    parts
}
