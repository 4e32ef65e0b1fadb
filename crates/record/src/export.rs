//! Writing games in any format, with an account of what the format cannot hold.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use gomoku_rules::Rule;

use super::flatten::WriteError;
use super::loss::{self, Loss, Losses};
use super::{Format, ReadLimit, Record, contest, diagram, html, moves, pos, psq, renlib, ron, sgf};

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Ron,
    Sgf,
    Psq,
    Lib,
    Pos,
    Contest,
    Moves,
    /// The position at the cursor.
    Png,
    /// The position at the cursor.
    Svg,
    /// The main line, a move at a time.
    Gif,
    /// A page that steps through the game.
    Html,
}

impl ExportFormat {
    pub const ALL: [Self; 11] = [
        Self::Ron,
        Self::Sgf,
        Self::Psq,
        Self::Lib,
        Self::Pos,
        Self::Contest,
        Self::Moves,
        Self::Png,
        Self::Svg,
        Self::Gif,
        Self::Html,
    ];

    /// The format that reads this one back, or else the name of the kind of picture or page.
    fn kind(self) -> Result<Format, &'static str> {
        Ok(match self {
            Self::Ron => Format::Ron,
            Self::Sgf => Format::Sgf,
            Self::Psq => Format::Psq,
            Self::Lib => Format::Lib,
            Self::Pos => Format::Pos,
            Self::Contest => Format::Contest,
            Self::Moves => Format::Moves,
            Self::Png => return Err("png"),
            Self::Svg => return Err("svg"),
            Self::Gif => return Err("gif"),
            Self::Html => return Err("html"),
        })
    }

    /// A word for the command line.
    pub fn name(self) -> &'static str {
        self.kind().map_or_else(|picture| picture, Format::name)
    }

    pub fn extension(self) -> &'static str {
        if matches!(self, Self::Contest | Self::Moves) { "txt" } else { self.name() }
    }

    /// By the extension. A `.txt` is a move list.
    pub fn for_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        if extension.eq_ignore_ascii_case("htm") {
            return Some(Self::Html);
        }
        Self::ALL.into_iter().rfind(|target| extension.eq_ignore_ascii_case(target.extension()))
    }

    pub fn holds_several_games(self) -> bool {
        matches!(self, Self::Ron | Self::Sgf)
    }

    /// Which of a record's extras the format drops. Writers add what they keep only in part.
    fn losses(self, record: &Record) -> Losses {
        use Loss::{Comments, Date, Details, Labels, Marks, Players, SetUp, Times, Variations};
        let own_rule = Some(record.game.start().rule());
        let (rule, keeps): (_, &[_]) = match self {
            Self::Ron => return Losses::new(),
            Self::Sgf => {
                let mut losses = loss::extras(record, own_rule);
                let has_opening = sgf::lists_offers(&record.game);
                losses.retain(|&loss| {
                    matches!(loss, Times | Loss::Findings | Loss::Profiles)
                        || loss == Loss::Opening && !has_opening
                });
                return losses;
            }
            Self::Html => {
                let mut losses = loss::extras(record, own_rule);
                losses.retain(|loss| matches!(loss, Times | Loss::Findings | Loss::Profiles));
                return losses;
            }
            Self::Psq => (None, &[Players, Times]),
            // It is read as Renju, unless the user says otherwise.
            Self::Lib => {
                (Some(Rule::Renju), &[Variations, Comments, Labels, Marks, Loss::Properties])
            }
            Self::Pos | Self::Moves => (None, &[]),
            Self::Contest => (Some(Rule::Renju), &[Players, Loss::Result, Date, Details]),
            Self::Png | Self::Svg => (own_rule, &[SetUp, Labels, Marks]),
            Self::Gif => (own_rule, &[SetUp]),
        };
        let mut losses = loss::extras(record, rule);
        losses.retain(|loss| !keeps.contains(loss));
        losses
    }
}

impl fmt::Display for ExportFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            Ok(format) => format.fmt(f),
            Err(picture) => f.pad(&picture.to_uppercase()),
        }
    }
}

/// Writes games as they come, so that a collection of any size needs the memory of one.
pub struct Exporter<W> {
    target: ExportFormat,
    out: W,
    games: usize,
    bytes: usize,
    losses: Losses,
}

impl<W: Write> Exporter<W> {
    pub fn new(target: ExportFormat, mut out: W) -> io::Result<Self> {
        if target == ExportFormat::Ron {
            out.write_all(ron::head().as_bytes())?;
        }
        Ok(Self { target, out, games: 0, bytes: 0, losses: Losses::new() })
    }

    pub fn add(&mut self, record: &Record) -> Result<(), WriteError> {
        let losses = &mut self.losses;
        if self.games > 0 && !self.target.holds_several_games() {
            losses.insert(Loss::OtherGames);
            return Ok(());
        }
        let plain = || record.plain();
        let bytes = match self.target {
            ExportFormat::Ron => ron::write_game(record).into(),
            ExportFormat::Sgf => sgf::write(record, losses).into(),
            ExportFormat::Psq => psq::write(record, losses)?.into(),
            ExportFormat::Lib => renlib::write(&plain(), losses)?,
            ExportFormat::Pos => pos::write(record, losses)?,
            ExportFormat::Contest => contest::write(&plain(), losses)?.into(),
            ExportFormat::Moves => moves::write(record).into(),
            ExportFormat::Png => diagram::png(&record.game, losses)?,
            ExportFormat::Svg => diagram::svg(&record.game, losses).into(),
            ExportFormat::Gif => diagram::gif(record, losses)?,
            ExportFormat::Html => html::write(record, losses)?.into(),
        };
        losses.extend(self.target.losses(record));
        (self.games, self.bytes) = (self.games + 1, self.bytes + bytes.len());
        Ok(self.out.write_all(&bytes)?)
    }

    /// Ends the file, and says what it lacks.
    pub fn finish(mut self) -> io::Result<Losses> {
        if self.target == ExportFormat::Ron {
            self.out.write_all(ron::TAIL.as_bytes())?;
        }
        self.out.flush()?;
        self.losses.extend(ReadLimit::File.check(self.bytes).err().map(|_| Loss::Oversize));
        Ok(self.losses)
    }
}

/// The content of a file, and what its format could not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportedFile {
    pub bytes: Vec<u8>,
    pub losses: Losses,
}

impl Record {
    /// The record as a file of its own, and what that file lacks.
    pub fn export(&self, target: ExportFormat) -> Result<ExportedFile, WriteError> {
        let mut bytes = Vec::new();
        let mut exporter = Exporter::new(target, &mut bytes)?;
        exporter.add(self)?;
        let losses = exporter.finish()?;
        Ok(ExportedFile { bytes, losses })
    }
}

/// One file with all of `records`, in a format that holds several games.
pub fn export_all(
    records: &[impl std::borrow::Borrow<Record>],
    target: ExportFormat,
) -> Result<Vec<u8>, WriteError> {
    let mut bytes = Vec::new();
    let mut exporter = Exporter::new(target, &mut bytes)?;
    records.iter().try_for_each(|record| exporter.add(record.borrow()))?;
    exporter.finish()?;
    Ok(bytes)
}
