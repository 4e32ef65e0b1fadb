//! Start-up, memory, idle CPU and click to stone, beside Bovo. See `docs/performance.md`.

#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
mod screen;

fn main() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    return measure::run();
    #[cfg(not(target_os = "linux"))]
    anyhow::bail!("this benchmark needs Linux and X11");
}
