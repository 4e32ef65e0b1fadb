//! `gomoku-cli convert`

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use gomoku_record::{ExportFormat, Exporter, Losses, Record};
use gomoku_store::user_files::OutputFile;

use super::files::{self, Force};
use super::records::{GameFile, ReadFlags, encoding, go_back};
use super::{tell, values};

/// Write a file's games in another format, or as a picture or a web page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli convert openings.lib openings.sgf
  gomoku-cli convert games.rif final.gif --game 12
  gomoku-cli convert game.sgf game.html
  gomoku-cli convert game.ron opening.png --after 5
  gomoku-cli convert game.sgf game.txt --to contest")]
pub struct Convert {
    /// A file in any format that `info` reads
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .ron or .sgf, which hold every game, or a .psq, .lib, .pos, .txt (a move list), .png, .svg,
    /// .gif or .html
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = target())]
    to: Option<ExportFormat>,
    /// The encoding of a .lib's text, such as gbk or windows-1251 [default: the one that IN had, or one that fits]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    to_encoding: Option<&'static Encoding>,
    /// Write only this game of IN
    #[arg(long, value_name = "N", value_parser = values::count::<{ usize::MAX }>)]
    game: Option<usize>,
    /// End the game after this many moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    flags: ReadFlags,
}

/// Ends the program if neither names a format.
pub fn target_for(output: &Path, to: Option<ExportFormat>) -> ExportFormat {
    to.or(ExportFormat::for_path(output)).unwrap_or_else(|| {
        let names = ExportFormat::ALL.map(ExportFormat::name).join(", ");
        let why =
            format!("OUT's extension names no format to write; use --to with one of {names}\n");
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, why).exit()
    })
}

pub fn target() -> impl TypedValueParser<Value = ExportFormat> {
    PossibleValuesParser::new(ExportFormat::ALL.map(ExportFormat::name)).try_map(|name| {
        let mut all = ExportFormat::ALL.into_iter();
        all.find(|target| target.name().eq_ignore_ascii_case(&name)).ok_or("no such format")
    })
}

impl Convert {
    pub fn run(self) -> anyhow::Result<()> {
        let target = target_for(&self.output, self.to);
        let file = GameFile::open(&self.input, &self.flags)?;
        self.force.check(&self.output, [&self.input])?;
        let cannot_write = || files::cannot_write(&self.output);
        let mut out = OutputFile::open(&self.output).with_context(cannot_write)?;
        let mut exporter =
            Exporter::new(target, BufWriter::new(out.writer())).with_context(cannot_write)?;
        let mut add = |mut record: Record| {
            self.after.map_or(Ok(()), |moves| go_back(&mut record, moves))?;
            record.encoding = self.to_encoding.or(record.encoding);
            exporter.add(&record).with_context(cannot_write)
        };
        match self.game {
            Some(number) => add(file.game(number)?)?,
            None => file.each(|_, record| add(record))?,
        }
        let losses = exporter.finish().with_context(cannot_write)?;
        out.commit().with_context(cannot_write)?;
        warn_of_losses(target, &losses);
        Ok(())
    }
}

pub fn warn_of_losses(target: ExportFormat, losses: &Losses) {
    if !losses.is_empty() {
        let losses: Vec<_> = losses.iter().map(ToString::to_string).collect();
        tell(&format!("warning: {target} cannot hold {}", losses.join("; ")));
    }
}
