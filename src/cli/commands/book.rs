//! `gomoku-cli book`: generates the small opening book that is built into the engine. It has
//! nothing to do with the books that users edit.

use std::path::PathBuf;

use gomoku_engine::Engine;
use gomoku_engine::internals::generate_book;

use crate::cli::files::save;
use crate::cli::flags::OverwriteFlag;
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::progress_bar;
use crate::cli::values;

const RENJU_OPENINGS: u64 = 26;
/// Swap2 openings are looked for under freestyle and under standard.
const SWAP2_RULES: u64 = 2;
/// The size of the engine's table of searched positions.
const TABLE_BYTES: usize = 128 << 20;

/// Search Renju's 26 openings, and find even ones for Swap2, as the engine's own book has them
///
/// The same flags give the same book. Ctrl-C keeps what has been found.
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli book --out crates/engine/src/opening/book.txt")]
pub struct BookArgs {
    /// Where to write the book
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many Swap2 openings, under each of freestyle and standard
    #[arg(long, default_value_t = 16, value_parser = values::count::<100_000>)]
    openings: usize,
    /// How many nodes to search for each position
    #[arg(long, default_value_t = 3_000_000, value_parser = values::nodes())]
    nodes: u64,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

impl BookArgs {
    pub fn run(self) -> anyhow::Result<()> {
        self.overwrite.check(&self.out, &[])?;
        let bar = progress_bar(RENJU_OPENINGS + SWAP2_RULES * self.openings as u64);
        let stop = stop_on_ctrl_c()?;
        let mut engine = Engine::new(TABLE_BYTES);
        let book = generate_book(&mut engine, self.openings, self.nodes, &stop, || bar.inc(1));
        bar.finish_and_clear();
        save(&self.out, book.as_bytes())
    }
}
