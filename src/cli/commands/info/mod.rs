//! `gomoku-cli info`: shows what a file holds. Each game is printed as soon as it is read, so a
//! large collection needs no more memory than one game.

mod json;
mod text;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use indicatif::ProgressDrawTarget;

use crate::cli::game_file::{GameFile, ReadFlags};

/// Show the games in a file: players, rule, moves and result
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli info game.sgf
  gomoku-cli info games.rif --json
  gomoku-cli info old.lib --encoding big5")]
pub struct InfoArgs {
    /// A .ron, .sgf, .psq, .rec, .lib, .pos, .sav or .rif, tagged or contest text, a move list, a
    /// text diagram or problems in JSON; any of them may be packed with gzip or zip
    file: PathBuf,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: ReadFlags,
}

impl InfoArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let file = GameFile::open(&self.file, &self.flags)?;
        // A progress bar would get in among the games on the same terminal.
        if io::stdout().is_terminal() {
            file.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        let mut out = BufWriter::new(out);
        if self.json {
            json::print_games(&file, &mut out)?;
        } else {
            text::print_games(&file, &mut out)?;
        }
        out.flush()?;
        Ok(())
    }
}
