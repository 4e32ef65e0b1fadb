//! `gomoku-cli library`: works on the same library of games and opening books as the app.

mod export;
mod import;
mod search;

use std::io::Write;

use anyhow::Context;
use gomoku_database::Database;
use gomoku_library::LibraryError;
use gomoku_store::Folders;

/// Import games into the app's library, and search it
#[derive(clap::Args)]
#[command(after_help = "GOMOKU_HOME names the library's folder. Examples:
  gomoku-cli library import renjunet.rif old-games/
  gomoku-cli library search --player meritee --from 1995 --result black
  gomoku-cli library search --moves h8h9i9 --json
  gomoku-cli library export mine.lib --book D4")]
pub struct LibraryArgs {
    #[command(subcommand)]
    command: LibrarySubcommand,
}

#[derive(clap::Subcommand)]
enum LibrarySubcommand {
    /// Add the games in files and folders, unless the library has them
    Import(import::ImportArgs),
    /// List games, the newest first, and for a position what was played next
    Search(search::SearchArgs),
    /// Write one of the app's opening books, with all your edits
    Export(export::ExportArgs),
    /// Make the index anew from the games, and save what can be read of a damaged library
    Rebuild,
}

impl LibraryArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let folders = Folders::locate().context("there is no home folder; set GOMOKU_HOME")?;
        let path = folders.library();
        let mut library = Database::new(folders);
        // If the library fails partway, a command still prints what it has done, and returns the
        // failure to be reported here.
        let failure: Option<LibraryError> = match self.command {
            LibrarySubcommand::Import(args) => args.run(&mut library, out)?,
            LibrarySubcommand::Search(args) => args.run(&mut library, out)?,
            LibrarySubcommand::Rebuild => import::rebuild(&mut library, out)?,
            // An export writes all or nothing, and so has no such failure to report.
            LibrarySubcommand::Export(args) => return args.run(&library),
        };
        match failure {
            Some(error) => Err(error).context(format!("cannot use {}", path.display())),
            None => Ok(()),
        }
    }
}
