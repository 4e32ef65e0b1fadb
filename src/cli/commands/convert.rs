//! `gomoku-cli convert`: reads the games of one file, and writes them to another.

use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::Context;
use encoding_rs::Encoding;
use gomoku_record::{ExportFormat, Exporter, Record};
use gomoku_store::user_files::OutputFile;

use crate::cli::files::cannot_write;
use crate::cli::flags::OverwriteFlag;
use crate::cli::game_file::{GameFile, ReadFlags, end_after};
use crate::cli::output::warn_of_losses;
use crate::cli::values;

/// Write a file's games in another format, or as a picture or a web page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli convert openings.lib openings.sgf
  gomoku-cli convert games.rif final.gif --game 12
  gomoku-cli convert game.sgf game.html
  gomoku-cli convert game.ron opening.png --after 5
  gomoku-cli convert game.sgf game.txt --to contest")]
pub struct ConvertArgs {
    /// A file in any format that `info` reads
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .ron or .sgf, which hold every game, or a .psq, .lib, .pos, .txt (a move list), .png, .svg,
    /// .gif or .html
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::output_format())]
    to: Option<ExportFormat>,
    /// The encoding of a .lib's text, such as gbk or windows-1251 [default: the one that IN had, or one that fits]
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    to_encoding: Option<&'static Encoding>,
    /// Write only this game of IN
    #[arg(long, value_name = "N", value_parser = values::any_count)]
    game: Option<usize>,
    /// End the game after this many moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
    #[command(flatten)]
    flags: ReadFlags,
}

impl ConvertArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let format = values::output_format_or_exit(self.to, &self.output);
        let input = GameFile::open(&self.input, &self.flags)?;
        self.overwrite.check(&self.output, std::slice::from_ref(&self.input))?;

        let write_failed = || cannot_write(&self.output);
        let mut output = OutputFile::open(&self.output).with_context(write_failed)?;
        let writer = BufWriter::new(output.writer());
        let mut exporter = Exporter::new(format, writer).with_context(write_failed)?;
        let mut write_game = |mut record: Record| {
            if let Some(moves) = self.after {
                end_after(&mut record, moves)?;
            }
            record.encoding = self.to_encoding.or(record.encoding);
            exporter.add(&record).with_context(write_failed)
        };
        match self.game {
            Some(number) => write_game(input.game(number)?)?,
            None => input.for_each_game(|_, record| write_game(record))?,
        }

        let losses = exporter.finish().with_context(write_failed)?;
        output.commit().with_context(write_failed)?;
        warn_of_losses(format, &losses);
        Ok(())
    }
}
