//! Plays the app's sounds. Where there is no device, the app is silent and does not complain.

#[cfg(not(target_os = "linux"))]
mod native;
#[cfg(target_os = "linux")]
mod pulse;
mod synth;

use std::cell::Cell;

use gomoku_app::Sound;
#[cfg(not(target_os = "linux"))]
use native::Device;
#[cfg(target_os = "linux")]
use pulse::Device;

thread_local! {
    /// The device that played the last sound. On some systems it has to stay on the thread that
    /// opened it.
    static DEVICE: Cell<Option<Device>> = const { Cell::new(None) };
}

pub fn play(sound: Sound) {
    if let Some(mut device) = DEVICE.take()
        && device.play(sound).is_ok()
    {
        DEVICE.set(Some(device));
        return;
    }
    // A device may come or go while the app runs, so whichever is there now is opened afresh.
    if let Ok(mut device) = Device::open()
        && device.play(sound).is_ok()
    {
        DEVICE.set(Some(device));
    }
}
