//! `gomoku-cli completions` and `gomoku-cli man`, which are both generated from the commands'
//! flags.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::CommandFactory;

use super::Cli;
use crate::cli::pbrain::PbrainArgs;

/// Print the script that teaches a shell to complete these commands
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli completions bash > ~/.local/share/bash-completion/completions/gomoku-cli")]
pub struct CompletionsArgs {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        // The script is made in memory, since the generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gomoku-cli", &mut script);
        out.write_all(&script)?;
        Ok(())
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli man | man -l -
  gomoku-cli man --out ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write it into this folder, with a page for each command and one for pbrain-gomoku
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl ManArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match &self.out {
            Some(folder) => write_man_pages(folder)
                .with_context(|| format!("cannot write into {}", folder.display()))?,
            None => clap_mangen::Man::new(Cli::command()).render(out)?,
        }
        Ok(())
    }
}

fn write_man_pages(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    clap_mangen::generate_to(Cli::command(), folder)?;
    clap_mangen::generate_to(PbrainArgs::command(), folder)
}
