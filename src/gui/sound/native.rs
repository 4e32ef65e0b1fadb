//! Plays sounds on Windows and macOS, through the system's default output.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use gomoku_app::Sound;
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::synth;

pub struct Device {
    sink: MixerDeviceSink,
    /// Set once the output has reported an error, as when it is unplugged.
    is_lost: Arc<AtomicBool>,
}

impl Device {
    pub fn open() -> Result<Self> {
        let is_lost = Arc::new(AtomicBool::new(false));
        let is_lost_for_callback = is_lost.clone();
        // By default rodio prints to the terminal, on an error and when it closes.
        let mut sink = DeviceSinkBuilder::from_default_device()?
            .with_error_callback(move |_| is_lost_for_callback.store(true, Ordering::Relaxed))
            .open_stream()?;
        sink.log_on_drop(false);
        Ok(Self { sink, is_lost })
    }

    pub fn play(&mut self, sound: Sound) -> Result<()> {
        ensure!(!self.is_lost.load(Ordering::Relaxed), "the device has gone");
        let rate = NonZero::new(synth::RATE).context("no sample rate")?;
        let one_channel = NonZero::<u16>::MIN;
        self.sink.mixer().add(SamplesBuffer::new(one_channel, rate, synth::samples(sound)));
        Ok(())
    }
}
