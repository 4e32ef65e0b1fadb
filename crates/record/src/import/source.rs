//! What the user has opened or pasted: one file in any format, or an archive of many.

use std::path::Path;

use super::archive::{self, Member, Packing};
use super::detect;
use super::file::{DecodedFile, FileGames, ParsedRecord};
use crate::error::excerpt;
use crate::{
    ContentError, Format, LeftOut, Location, ReadError, ReadHints, ReadLimit, Record, Warning,
};

/// A file that has been unpacked and decoded, and whose [games](Self::games) can be read.
#[derive(Debug)]
pub struct Source {
    /// The files that hold games. There is at least one.
    files: Vec<SourceFile>,
    /// The warning about the files of an archive that hold no game.
    other_files: Option<Warning>,
}

#[derive(Debug)]
struct SourceFile {
    /// The file's name, if it is in an archive.
    member_name: Option<String>,
    decoded: Result<DecodedFile, ReadError>,
}

impl Source {
    /// How many bytes from the start of a file [`may_hold_games`](Self::may_hold_games) looks at.
    pub const HEAD: usize = detect::HEAD_BYTES;

    /// Unpacks gzip and zip, and tells the format and the encoding. No game is read yet.
    pub fn new(bytes: Vec<u8>, hints: ReadHints) -> Result<Self, ReadError> {
        let unpacked = archive::gunzip(bytes);
        if unpacked.bytes.len() > ReadLimit::File.get() {
            return Err(ReadError::TooLarge);
        }
        match Packing::of(&unpacked.bytes) {
            Some(Packing::Zip) => Self::of_members(archive::unzip(&unpacked.bytes)?, hints),
            Some(packing) => Err(ReadError::Packed(packing.name())),
            None => {
                let length = unpacked.bytes.len();
                let mut decoded = DecodedFile::new(unpacked.bytes, hints)?;
                if unpacked.is_cut_short {
                    decoded.mark_as_cut_short(length);
                }
                let file = SourceFile { member_name: None, decoded: Ok(decoded) };
                Ok(Self { files: vec![file], other_files: None })
            }
        }
    }

    /// A source of those files of an archive that may hold games.
    fn of_members(members: Vec<Member>, mut hints: ReadHints) -> Result<Self, ReadError> {
        // If the user has chosen zip, that was about the archive and not about what is in it.
        if hints.format == Some(Format::Zip) {
            hints.format = None;
        }
        let mut files = Vec::new();
        let mut other_names = Vec::new();
        for Member { name, content } in members {
            match content.and_then(|bytes| decode_member(Path::new(&name), bytes, hints)) {
                Err(ReadError::NoGame | ReadError::Empty) => other_names.push(name),
                decoded => files.push(SourceFile { member_name: Some(name), decoded }),
            }
        }
        if files.is_empty() {
            return Err(ReadError::NoGame);
        }
        let other_files = other_names.first().map(|name| {
            let cause =
                ContentError::OtherFiles { first_name: excerpt(name), count: other_names.len() };
            Warning::new(Location::File, cause, LeftOut::Nothing)
        });
        Ok(Self { files, other_files })
    }

    /// Whether a file that was found among others, and that begins with `start`, has the name or
    /// the signature of a game. Resembling one is not enough, as almost any file has something like
    /// a point.
    pub fn may_hold_games(path: &Path, start: &[u8]) -> bool {
        let is_text =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        // Most JSON is about something else, so that name proves nothing.
        let has_game_name =
            ReadHints::for_path(path).named.is_some_and(|named| named != Format::Json);
        if is_text || has_game_name {
            return true;
        }
        let start = archive::gunzip(detect::head(start).into()).bytes;
        // An archive that is not opened here counts, so that the user is told to unpack it, and not
        // that it holds no game.
        if matches!(Packing::of(&start), Some(Packing::Unsupported(_))) {
            return true;
        }
        let Ok(file) = DecodedFile::new(start, ReadHints::default()) else {
            return false;
        };
        match file.format {
            // These formats have no signature, so a file can fit them by chance.
            Format::Moves | Format::Pos | Format::Rec => false,
            // A few rows of dots may be anything, but a whole board is a board.
            Format::Diagram => file.games().next().is_some_and(|game| game.is_ok()),
            _ => true,
        }
    }

    /// The format of the file, which is [`Format::Zip`] for an archive whatever is in it.
    pub fn format(&self) -> Format {
        match self.files.as_slice() {
            [SourceFile { member_name: None, decoded: Ok(file) }] => file.format,
            _ => Format::Zip,
        }
    }

    /// The bytes of a RenLib library, if this is one, or is an archive with one and no other game.
    pub fn as_renlib(&self) -> Option<&[u8]> {
        match self.files.as_slice() {
            [SourceFile { decoded: Ok(file), .. }] if file.format == Format::Lib => {
                Some(&file.bytes)
            }
            _ => None,
        }
    }

    /// Reads the games, one for each item. There is at least one item, and an error costs only its
    /// own game.
    pub fn games(&self) -> Games<'_> {
        Games {
            files: &self.files,
            file_index: 0,
            file_games: None,
            other_files: self.other_files.clone(),
        }
    }
}

/// Decodes one file of an archive. An archive within it is not opened.
fn decode_member(path: &Path, bytes: Vec<u8>, hints: ReadHints) -> Result<DecodedFile, ReadError> {
    if let Some(packing) = Packing::of(&bytes) {
        return Err(ReadError::Packed(packing.name()));
    }
    if hints.format.is_none() && !Source::may_hold_games(path, &bytes) {
        return Err(ReadError::NoGame);
    }
    DecodedFile::new(bytes, hints.with_path(path))
}

/// The iterator over the games of a [`Source`].
pub struct Games<'a> {
    files: &'a [SourceFile],
    file_index: usize,
    /// The games of the file at `file_index`, once it has been begun.
    file_games: Option<FileGames<'a>>,
    /// The warning about an archive's other files, until a game has carried it.
    other_files: Option<Warning>,
}

impl Games<'_> {
    /// The share of the source that has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let within_file = self.file_games.as_ref().map_or(0.0, FileGames::progress);
        (self.file_index as f32 + within_file) / self.files.len() as f32
    }

    fn go_to_next_file(&mut self) {
        self.file_index += 1;
        self.file_games = None;
    }
}

impl Iterator for Games<'_> {
    type Item = Result<ParsedRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let file = self.files.get(self.file_index)?;
            let decoded = match &file.decoded {
                Ok(decoded) => decoded,
                Err(error) => {
                    self.go_to_next_file();
                    return Some(file.add_member_name(Err(error.clone())));
                }
            };
            let Some(game) = self.file_games.get_or_insert_with(|| decoded.games()).next() else {
                self.go_to_next_file();
                continue;
            };
            let mut game = file.add_member_name(game);
            if let Ok(parsed) = &mut game
                && let Some(warning) = self.other_files.take()
            {
                parsed.warnings.push(warning);
            }
            return Some(game);
        }
    }
}

impl SourceFile {
    /// Puts the name of an archive's file into its errors and warnings, and on a game with no
    /// title.
    fn add_member_name(
        &self,
        game: Result<ParsedRecord, ReadError>,
    ) -> Result<ParsedRecord, ReadError> {
        let Some(name) = &self.member_name else {
            return game;
        };
        let mut parsed =
            game.map_err(|error| ReadError::InMember { name: name.clone(), error: error.into() })?;
        for warning in &mut parsed.warnings {
            warning.member = Some(name.clone());
        }
        parsed.record.name_after(Path::new(name));
        Ok(parsed)
    }
}

/// Reads a file that this app has saved. Any warning is an error here, since saving a game that was
/// read only in part would lose the rest.
pub fn read_own_format(bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
    let hints = ReadHints {
        format: Some(Format::Ron),
        encoding: Some(encoding_rs::UTF_8),
        ..ReadHints::default()
    };
    let mut records = Vec::new();
    for game in Source::new(bytes.into(), hints)?.games() {
        let parsed = game?;
        if let Some(warning) = parsed.warnings.into_iter().next() {
            return Err(warning.cause.at(warning.location));
        }
        records.push(parsed.record);
    }
    Ok(records)
}
