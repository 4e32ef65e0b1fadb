//! Start-up, memory, idle CPU and click to stone, beside Bovo. See `docs/performance.md`.

#[cfg(target_os = "linux")]
#[allow(dead_code)]
#[path = "../records/inputs.rs"]
mod inputs;
#[cfg(target_os = "linux")]
mod kills;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod study;

fn main() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    {
        // Cargo adds a flag of its own.
        let mut words = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
        match words.next().as_deref() {
            Some("study") => study::run(study::Shown::Study, words.next()),
            Some("book") => study::run(study::Shown::Book, words.next()),
            Some("kills") => kills::run(),
            _ => measure::run(),
        }
    }
    #[cfg(not(target_os = "linux"))]
    anyhow::bail!("this benchmark needs Linux and X11");
}
