//! What the benchmarks in `benches/` share: large generated files, and a screen to watch the app
//! on.

pub mod inputs;
#[cfg(target_os = "linux")]
pub mod screen;
