//! Sound. Where there is no device, the app is silent and says nothing.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "native.rs")]
mod device;
mod synth;

use std::cell::Cell;

use device::Device;
use gomoku_app::Sound;

pub fn play(sound: Sound) {
    // On some systems a device has to stay on the thread that opened it.
    thread_local!(static DEVICE: Cell<Option<Device>> = const { Cell::new(None) });
    // A device may come or go while the app runs.
    let play = |mut device: Device| device.play(sound).is_ok().then_some(device);
    DEVICE.set(DEVICE.take().and_then(play).or_else(|| Device::open().ok().and_then(play)));
}
