//! A file or a pasted text in any format, packed or not, read a game at a time.

use std::path::Path;

use super::archive::{self, Member, Packing};
use super::document::{self, Document, HEAD, ParsedRecord};
use super::error::{LeftOut, Warning, excerpt};
use super::{ContentError, Format, Location, ReadError, ReadHints, ReadLimit, Record};

/// The files that hold games: the one that was opened, or those in an archive.
#[derive(Debug)]
pub struct Source {
    parts: Vec<Part>,
    /// About an archive's files that hold no game.
    others: Option<Warning>,
}

#[derive(Debug)]
struct Part {
    /// Its name, if it is in an archive.
    member: Option<String>,
    document: Result<Document, ReadError>,
}

impl Source {
    pub fn new(bytes: Vec<u8>, hints: ReadHints) -> Result<Self, ReadError> {
        let (bytes, cut) = archive::gunzip(bytes);
        ReadLimit::File.check(bytes.len()).map_err(|_| ReadError::TooLarge)?;
        match Packing::of(&bytes) {
            Some(Packing::Zip) => Self::of_members(archive::unzip(&bytes)?, hints),
            Some(other) => Err(ReadError::Packed(other.name())),
            None => {
                let document = Ok(Document::new(bytes, hints, cut)?);
                Ok(Self { parts: vec![Part { member: None, document }], others: None })
            }
        }
    }

    fn of_members(members: Vec<Member>, hints: ReadHints) -> Result<Self, ReadError> {
        let hints = ReadHints { format: hints.format.filter(|&it| it != Format::Zip), ..hints };
        let (mut parts, mut others) = (Vec::new(), Vec::new());
        for Member { name, content } in members {
            let path = Path::new(&name);
            let document = content.and_then(|bytes| match Packing::of(&bytes) {
                Some(packing) => Err(ReadError::Packed(packing.name())),
                None if hints.format.is_some() || Self::may_hold_games(path, &bytes) => {
                    Document::new(bytes, hints.with_path(path), None)
                }
                None => Err(ReadError::NoGame),
            });
            match document {
                Err(ReadError::NoGame | ReadError::Empty) => others.push(name),
                document => parts.push(Part { member: Some(name), document }),
            }
        }
        if parts.is_empty() {
            return Err(ReadError::NoGame);
        }
        let cause = others.first().map(|name| ContentError::OtherFiles {
            first_name: excerpt(name),
            count: others.len(),
        });
        let others = cause.map(|cause| Warning::new(Location::File, cause, LeftOut::Nothing));
        Ok(Self { parts, others })
    }

    /// How much of a file [`Self::may_hold_games`] looks at.
    pub const HEAD: usize = HEAD;

    /// Whether a file that was found among others has the name or the signature of a game. Almost
    /// any file has something like a point in it.
    pub fn may_hold_games(path: &Path, start: &[u8]) -> bool {
        let hints = ReadHints::for_path(path);
        let is_text = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
        // Most JSON is about something else.
        if is_text || hints.named.is_some_and(|named| named != Format::Json) {
            return true;
        }
        let (start, _) = archive::gunzip(start[..start.len().min(HEAD)].into());
        // The user should hear that it can be unpacked, and not that it holds nothing.
        if matches!(Packing::of(&start), Some(Packing::Other(_))) {
            return true;
        }
        Document::new(start, ReadHints::default(), None).is_ok_and(|document| {
            match document.format {
                Format::Moves | Format::Pos | Format::Rec => false,
                // A few rows of signs may be anything, but a whole board is a board.
                Format::Diagram => document.games().next().is_some_and(|game| game.is_ok()),
                _ => true,
            }
        })
    }

    pub fn format(&self) -> Format {
        match &self.parts[..] {
            [Part { member: None, document: Ok(document) }] => document.format,
            _ => Format::Zip,
        }
    }

    /// The bytes of a RenLib library, if that is what this is, or all that an archive has.
    pub fn as_renlib(&self) -> Option<&[u8]> {
        let [Part { document: Ok(document), .. }] = &self.parts[..] else { return None };
        (document.format == Format::Lib).then_some(&document.bytes)
    }

    /// One item for each game in the file, and at least one. An error costs only its own game.
    pub fn games(&self) -> Games<'_> {
        Games { parts: &self.parts, index: 0, reading: None, others: self.others.clone() }
    }
}

pub struct Games<'a> {
    parts: &'a [Part],
    index: usize,
    /// The games of the part at `index`, once it has been begun.
    reading: Option<document::Games<'a>>,
    /// Until a game has carried it.
    others: Option<Warning>,
}

impl Games<'_> {
    /// The share of the file that has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let within = self.reading.as_ref().map_or(0.0, document::Games::progress);
        (self.index as f32 + within) / self.parts.len() as f32
    }
}

impl Iterator for Games<'_> {
    type Item = Result<ParsedRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let part = self.parts.get(self.index)?;
            let game = match &part.document {
                Ok(document) => self.reading.get_or_insert_with(|| document.games()).next(),
                Err(error) => Some(Err(error.clone())),
            };
            if game.is_none() || part.document.is_err() {
                self.index += 1;
                self.reading = None;
            }
            if let Some(game) = game {
                let mut game = part.sign(game);
                if let Ok(found) = &mut game {
                    found.warnings.extend(self.others.take());
                }
                return Some(game);
            }
        }
    }
}

impl Part {
    /// Puts a member's name to what is said of its game, and to the game if that has no other.
    fn sign(&self, game: Result<ParsedRecord, ReadError>) -> Result<ParsedRecord, ReadError> {
        let Some(name) = &self.member else { return game };
        let mut found =
            game.map_err(|error| ReadError::InMember { name: name.clone(), error: error.into() })?;
        found.warnings.iter_mut().for_each(|warning| warning.member = Some(name.clone()));
        found.record.name_after(Path::new(name));
        Ok(found)
    }
}

/// A file in our own format: all of it or nothing, since saving a game that was read in part
/// would lose the rest.
pub fn read_own_format(bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
    let hints = ReadHints {
        format: Some(Format::Ron),
        encoding: Some(encoding_rs::UTF_8),
        ..ReadHints::default()
    };
    let source = Source::new(bytes.into(), hints)?;
    let whole = source.games().map(|found| {
        let found = found?;
        let first = found.warnings.into_iter().next();
        first.map_or(Ok(found.record), |warning| Err(warning.location.damaged(warning.cause)))
    });
    whole.collect()
}
