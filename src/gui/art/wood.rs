//! Straight-grained wood, the same on every run.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::canvas::{Canvas, Rgb, smooth};

const LIGHT: Rgb = Rgb::hex(0xEBC283);
const DARK: Rgb = Rgb::hex(0xE0AE66);
const FIBRE: Rgb = Rgb::hex(0x9A6428);
/// How far a fibre may stray sideways, in pixels.
const SWAY: f32 = 14.0;
/// Samples of the cross-section to a pixel.
const FINENESS: f32 = 4.0;

/// `count` values between -1 and 1 that take about `period` steps to change.
fn noise(rng: &mut SmallRng, count: usize, period: f32) -> Vec<f32> {
    let knots: Vec<f32> =
        (0..(count as f32 / period) as usize + 2).map(|_| rng.random_range(-1.0..1.0)).collect();
    let value = |index| {
        let at = index as f32 / period;
        let (before, after) = (knots[at as usize], knots[at as usize + 1]);
        before + (after - before) * smooth(at.fract())
    };
    (0..count).map(value).collect()
}

pub fn paint(canvas: &mut Canvas) {
    let (width, height) = canvas.size();
    let rng = &mut SmallRng::seed_from_u64(5);

    // A cut across the grain: fine fibres within broad bands.
    let samples = ((width as f32 + 4.0 * SWAY) * FINENESS) as usize + 1;
    let [fine, rings, bands] =
        [1.4, 5.0, 38.0].map(|period| noise(rng, samples, period * FINENESS));
    let section: Vec<_> =
        (0..samples).map(|i| 0.045 * fine[i] + 0.03 * rings[i] + 0.025 * bands[i]).collect();

    // Down the board the fibres drift together, and spread apart by turns.
    let (drift, spread) = (noise(rng, height, 420.0), noise(rng, height, 300.0));
    let side = noise(rng, width, 170.0);
    let diagonal = (width + height) as f32;
    canvas.fill(|x, y| {
        let across = x as f32 + SWAY * (2.0 + 0.4 * drift[y] + 0.7 * spread[y] * side[x]);
        let grain = section[(across * FINENESS) as usize];
        LIGHT.towards(DARK, (x + y) as f32 / diagonal).towards(FIBRE, grain)
    });
}
