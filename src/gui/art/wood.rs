//! Wood whose grain runs from top to bottom. It is the same on every run.

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::canvas::{Canvas, Rgb, smoothstep};

const LIGHT: Rgb = Rgb::hex(0xEBC283);
const DARK: Rgb = Rgb::hex(0xE0AE66);
const FIBRE: Rgb = Rgb::hex(0x9A6428);
/// How far a fibre may stray sideways, in pixels.
const SWAY: f32 = 14.0;
/// How finely the [`cross_section`] of the grain is sampled.
const SAMPLES_PER_PIXEL: f32 = 4.0;

pub fn paint(canvas: &mut Canvas) {
    let width = canvas.width();
    let height = canvas.height();
    let rng = &mut SmallRng::seed_from_u64(5);
    let section = cross_section(rng, width);

    // Every row shows the same cross-section. Down the board its fibres drift sideways together,
    // and spread apart by turns, each towards its own side.
    let drift = noise(rng, height, 420.0);
    let spread = noise(rng, height, 300.0);
    let side = noise(rng, width, 170.0);
    let diagonal = (width + height) as f32;
    canvas.fill(|x, y| {
        // The sway's two terms stay within ±1.1, so adding 2 keeps the place inside the section.
        let across = x as f32 + SWAY * (2.0 + 0.4 * drift[y] + 0.7 * spread[y] * side[x]);
        let grain = section[(across * SAMPLES_PER_PIXEL) as usize];
        LIGHT.towards(DARK, (x + y) as f32 / diagonal).towards(FIBRE, grain)
    });
}

/// How dark the wood is along a cut across the grain: fine fibres, within growth rings, within
/// broad bands. It is wider than the board, to leave room for the sway.
fn cross_section(rng: &mut SmallRng, width: usize) -> Vec<f32> {
    let samples = ((width as f32 + 4.0 * SWAY) * SAMPLES_PER_PIXEL) as usize + 1;
    let fibres = noise(rng, samples, 1.4 * SAMPLES_PER_PIXEL);
    let growth_rings = noise(rng, samples, 5.0 * SAMPLES_PER_PIXEL);
    let bands = noise(rng, samples, 38.0 * SAMPLES_PER_PIXEL);
    (0..samples)
        .map(|at| 0.045 * fibres[at] + 0.03 * growth_rings[at] + 0.025 * bands[at])
        .collect()
}

/// Returns `count` values between -1 and 1, which ease to a new random level every `period` values.
fn noise(rng: &mut SmallRng, count: usize, period: f32) -> Vec<f32> {
    let level_count = (count as f32 / period) as usize + 2;
    let levels: Vec<f32> = (0..level_count).map(|_| rng.random_range(-1.0..1.0)).collect();
    let value = |index| {
        let periods = index as f32 / period;
        let before = levels[periods as usize];
        let after = levels[periods as usize + 1];
        before + (after - before) * smoothstep(periods.fract())
    };
    (0..count).map(value).collect()
}
