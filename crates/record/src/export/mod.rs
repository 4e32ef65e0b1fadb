//! Writing games in any format, with an account of what the format cannot hold.

mod format;
mod losses;

use std::borrow::Borrow;
use std::io::{self, Write};

pub use format::ExportFormat;

use crate::formats::{contest, diagram, html, moves, pos, psq, renlib, ron, sgf};
use crate::{Loss, Losses, ReadLimit, Record, WriteError};

/// Writes games as they come, so that a collection of any size needs only the memory of one.
pub struct Exporter<W> {
    format: ExportFormat,
    out: W,
    games_written: usize,
    bytes_written: usize,
    losses: Losses,
}

impl<W: Write> Exporter<W> {
    /// Begins a file. It is not complete until [`finish`](Self::finish) is called.
    pub fn new(format: ExportFormat, mut out: W) -> io::Result<Self> {
        if format == ExportFormat::Ron {
            out.write_all(ron::file_start().as_bytes())?;
        }
        Ok(Self { format, out, games_written: 0, bytes_written: 0, losses: Losses::new() })
    }

    /// Writes one more game. A format that holds only one keeps the first, and notes the loss.
    pub fn add(&mut self, record: &Record) -> Result<(), WriteError> {
        if self.games_written > 0 && !self.format.holds_several_games() {
            self.losses.insert(Loss::OtherGames);
            return Ok(());
        }
        let bytes = write_game(record, self.format, &mut self.losses)?;
        self.losses.extend(losses::parts_dropped(record, self.format));
        self.games_written += 1;
        self.bytes_written += bytes.len();
        self.out.write_all(&bytes)?;
        Ok(())
    }

    /// Ends the file, and returns what it lacks.
    pub fn finish(mut self) -> io::Result<Losses> {
        if self.format == ExportFormat::Ron {
            self.out.write_all(ron::FILE_END.as_bytes())?;
        }
        self.out.flush()?;
        if self.bytes_written > ReadLimit::File.get() {
            self.losses.insert(Loss::Oversize);
        }
        Ok(self.losses)
    }
}

/// The bytes of one game in `format`. Each format's writer adds to `losses` what it could keep only
/// in part.
fn write_game(
    record: &Record,
    format: ExportFormat,
    losses: &mut Losses,
) -> Result<Vec<u8>, WriteError> {
    Ok(match format {
        ExportFormat::Ron => ron::write_game(record).into(),
        ExportFormat::Sgf => sgf::write(record, losses).into(),
        ExportFormat::Psq => psq::write(record, losses)?.into(),
        ExportFormat::Lib => renlib::write(&record.plain(), losses)?,
        ExportFormat::Pos => pos::write(record, losses)?,
        ExportFormat::Contest => contest::write(&record.plain(), losses)?.into(),
        ExportFormat::Moves => moves::write(record).into(),
        ExportFormat::Png => diagram::png(&record.game, losses)?,
        ExportFormat::Svg => diagram::svg(&record.game, losses).into(),
        ExportFormat::Gif => diagram::gif(record, losses)?,
        ExportFormat::Html => html::write(record, losses)?.into(),
    })
}

/// A file that holds one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportedFile {
    /// The content of the file.
    pub bytes: Vec<u8>,
    /// What the file's format could not hold.
    pub losses: Losses,
}

impl Record {
    /// This record as a file of its own.
    pub fn export(&self, format: ExportFormat) -> Result<ExportedFile, WriteError> {
        let mut bytes = Vec::new();
        let mut exporter = Exporter::new(format, &mut bytes)?;
        exporter.add(self)?;
        let losses = exporter.finish()?;
        Ok(ExportedFile { bytes, losses })
    }
}

/// One file with all of `records`, for a format that
/// [holds several](ExportFormat::holds_several_games).
pub fn export_all(
    records: &[impl Borrow<Record>],
    format: ExportFormat,
) -> Result<Vec<u8>, WriteError> {
    let mut bytes = Vec::new();
    let mut exporter = Exporter::new(format, &mut bytes)?;
    for record in records {
        exporter.add(record.borrow())?;
    }
    exporter.finish()?;
    Ok(bytes)
}
