//! The sounds, each a sum of tones that die away.

use std::f32::consts::TAU;

use gomoku_app::Sound;

/// Samples per second.
pub const RATE: u32 = 44_100;

/// A tone is over after this many of its decay times.
const DECAYS: f32 = 7.0;

struct Tone {
    /// When the tone begins, in seconds.
    start: f32,
    hertz: f32,
    loudness: f32,
    /// The seconds in which the tone's loudness falls by a factor of e.
    decay: f32,
}

/// A stone on wood: the board's low knock under the stone's short click.
fn knock() -> Vec<Tone> {
    // Each way in which they ring has its hertz, its loudness and its decay.
    let modes = [
        (210.0, 0.14, 0.022),
        (470.0, 0.16, 0.016),
        (1130.0, 0.17, 0.009),
        (1870.0, 0.14, 0.006),
        (3100.0, 0.11, 0.004),
        (4900.0, 0.06, 0.002),
    ];
    modes.map(|(hertz, loudness, decay)| Tone { start: 0.0, hertz, loudness, decay }).into()
}

/// Notes on wooden bars, each given in hertz. They begin once the last stone has sounded.
fn chime(notes: &[f32]) -> Vec<Tone> {
    let bar = |(index, &hertz): (usize, &f32)| {
        let start = 0.14 + 0.12 * index as f32;
        [
            Tone { start, hertz, loudness: 0.16, decay: 0.2 },
            Tone { start, hertz: hertz * 4.0, loudness: 0.03, decay: 0.04 },
        ]
    };
    notes.iter().enumerate().flat_map(bar).collect()
}

/// The samples of a sound, in one channel. Each lies between -1 and 1.
pub fn samples(sound: Sound) -> Vec<f32> {
    let tones = match sound {
        Sound::Stone => knock(),
        Sound::Victory => chime(&[523.3, 659.3, 784.0, 1046.5]),
        Sound::LowTime => chime(&[880.0, 880.0]),
        Sound::Call => chime(&[659.3, 880.0]),
        Sound::End => chime(&[523.3, 392.0]),
    };
    let end = tones.iter().map(|tone| tone.start + DECAYS * tone.decay).fold(0.0, f32::max);
    let sample = |index| {
        let level = |tone: &Tone| {
            // Until a tone starts, its age is 0, where the sine is silent.
            let age = (index as f32 / RATE as f32 - tone.start).max(0.0);
            tone.loudness * (-age / tone.decay).exp() * (TAU * tone.hertz * age).sin()
        };
        tones.iter().map(level).sum()
    };
    (0..(end * RATE as f32) as usize).map(sample).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sound_is_audible_never_clips_and_fades_out() {
        for sound in [Sound::Stone, Sound::Victory, Sound::LowTime, Sound::Call, Sound::End] {
            let samples = samples(sound);
            let peak = |part: &[f32]| part.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.1..0.9).contains(&peak(&samples)), "{sound:?}");
            assert!(peak(&samples[samples.len() - 100..]) < 0.002, "{sound:?}");
        }
    }
}
