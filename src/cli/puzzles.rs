//! `gomoku-cli puzzles`

use std::io::Write;
use std::path::PathBuf;

use super::conditions::interrupt;
use super::files::{Force, progress, save};
use super::values::count;
use crate::coach::puzzle::{Miner, write_bank};
use crate::game::Size;
use crate::lab::corpus::Corpus;

/// Mine proved puzzles from the 15x15 games of `selfplay`
///
/// It looks for four themes at five difficulties. Ctrl-C keeps what has been found.
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli puzzles shard-1.bin --out puzzles.txt")]
pub struct Puzzles {
    /// Files that `selfplay` wrote
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Where to write the puzzles
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many of each theme and difficulty
    #[arg(long, default_value_t = 30, value_parser = count::<100_000>)]
    each: usize,
    #[command(flatten)]
    force: Force,
}

impl Puzzles {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let corpus = Corpus::open(&self.shards)?;
        self.force.check(&self.out, &self.shards)?;
        let (wanted, mut miner) = (self.each * Miner::KINDS, Miner::new(self.each));
        let (bar, stop) = (progress(wanted as u64), interrupt()?);
        for game in corpus.games() {
            let game = game?;
            if game.size != Size::DEFAULT {
                continue;
            }
            if miner.count() == wanted || stop.is_raised() {
                break;
            }
            miner.offer(&game.positions(), &stop);
            bar.set_position(miner.count() as u64);
        }
        bar.finish_and_clear();
        let puzzles = miner.puzzles();
        save(&self.out, write_bank(&puzzles).as_bytes())?;
        Ok(writeln!(out, "{} puzzles, of the {wanted} wanted", puzzles.len())?)
    }
}
