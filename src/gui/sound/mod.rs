//! Sound, on a thread of its own. Where there is no device, the app is silent and says nothing.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "native.rs")]
mod device;
mod synth;

use std::sync::mpsc::{self, SyncSender};
use std::thread;

use device::Device;

use crate::app::Sound;

/// The default one is mute.
#[derive(Default)]
pub struct Speaker(Option<SyncSender<Sound>>);

impl Speaker {
    pub fn spawn() -> Self {
        // A short queue: a late sound is worse than none.
        let (sounds, queue) = mpsc::sync_channel(2);
        thread::spawn(move || {
            let mut device: Option<Device> = None;
            for sound in queue {
                // A device may come or go while the app runs.
                let play = |mut device: Device| device.play(sound).is_ok().then_some(device);
                device = device.and_then(play).or_else(|| Device::open().ok().and_then(play));
            }
        });
        Self(Some(sounds))
    }

    pub fn play(&self, sound: Sound) {
        if let Some(sounds) = &self.0 {
            let _ = sounds.try_send(sound);
        }
    }
}
