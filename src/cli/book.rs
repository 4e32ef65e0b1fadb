//! `gomoku-cli book`

use std::path::PathBuf;

use gomoku_engine::Engine;
use gomoku_engine::internals::generate_book;

use super::conditions::interrupt;
use super::files::{Force, progress, save};
use super::values::count;

/// Search Renju's 26 openings, and find even ones for Swap2, as the engine's own book has them
///
/// The same flags give the same book. Ctrl-C keeps what has been found.
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli book --out crates/engine/src/opening/book.txt")]
pub struct Book {
    /// Where to write the book
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many Swap2 openings, under each of freestyle and standard
    #[arg(long, default_value_t = 16, value_parser = count::<100_000>)]
    openings: usize,
    /// Nodes a position
    #[arg(long, default_value_t = 3_000_000, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    nodes: u64,
    #[command(flatten)]
    force: Force,
}

impl Book {
    pub fn run(self) -> anyhow::Result<()> {
        self.force.check(&self.out, [])?;
        let (bar, stop) = (progress(2 * self.openings as u64 + 26), interrupt()?);
        let book =
            generate_book(&mut Engine::new(128 << 20), self.openings, self.nodes, &stop, || {
                bar.inc(1)
            });
        bar.finish_and_clear();
        save(&self.out, book.as_bytes())
    }
}
