//! Measures the app in a real window, from outside. `docs/performance.md` has the figures.
//!
//! | Argument | Measures |
//! |---|---|
//! | None | Start-up, memory, idle processor and click to stone, beside Bovo |
//! | `study [FILE]`, `book [FILE]` | Opening and browsing a large tree of moves |
//! | `kills` | What is lost when a program is killed |

#[cfg(target_os = "linux")]
mod basics;
#[cfg(target_os = "linux")]
mod kills;
#[cfg(target_os = "linux")]
mod program;
#[cfg(target_os = "linux")]
mod trees;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    // Cargo adds its own flag `--bench`, so flags are skipped.
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
    match words.next().as_deref() {
        Some("study") => trees::run(trees::OpenAs::Study, words.next()),
        Some("book") => trees::run(trees::OpenAs::Book, words.next()),
        Some("kills") => kills::run(),
        _ => basics::run(),
    }
}

#[cfg(not(target_os = "linux"))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("this benchmark needs Linux and X11")
}
