//! `gomoku-cli completions` and `gomoku-cli man`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;

use super::Cli;
use super::pbrain::Pbrain;

/// Print the script that teaches a shell to complete these commands
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli completions bash > ~/.local/share/bash-completion/completions/gomoku-cli")]
pub struct Completions {
    /// Whose language to write it in
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        // The generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gomoku-cli", &mut script);
        Ok(out.write_all(&script)?)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli man | man -l -
  gomoku-cli man --out ~/.local/share/man/man1")]
pub struct Man {
    /// Write it into this folder, with a page for each command and one for pbrain-gomoku
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Man {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let Some(folder) = self.out else {
            return Ok(clap_mangen::Man::new(Cli::command()).render(out)?);
        };
        let write = || {
            std::fs::create_dir_all(&folder)?;
            clap_mangen::generate_to(Cli::command(), &folder)?;
            clap_mangen::generate_to(Pbrain::command(), &folder)
        };
        write().with_context(|| format!("cannot write into {}", folder.display()))
    }
}
