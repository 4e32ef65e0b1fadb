//! One file of a known format, whose games are read one at a time.
//!
//! This is where each format's reader is called, and where all that is the same for every format is
//! done to its games.

use gomoku_rules::Colour;

use super::detect;
use super::locator::Locator;
use crate::formats::{contest, diagram, json, moves, playok, pos, psq, renlib, rif, ron, sav, sgf};
use crate::reading::encoding::Doubt;
use crate::reading::{Input, other_games};
use crate::{ContentError, Format, LeftOut, Location, ReadError, ReadHints, Record, Warning, scan};

/// A game as it was read from a file.
#[derive(Clone, Debug)]
pub struct ParsedRecord {
    /// The game.
    pub record: Record,
    /// The format that the game was in. The games of an archive may each have another.
    pub format: Format,
    /// Whatever was left out of the game, or assumed about it.
    pub warnings: Vec<Warning>,
}

/// A file whose format is known, and whose text has been decoded.
#[derive(Debug)]
pub struct DecodedFile {
    pub format: Format,
    hints: ReadHints,
    /// The content of a binary file, or else empty.
    pub bytes: Vec<u8>,
    /// The content of a text file, or else empty.
    text: String,
    /// A reason to warn about the whole file, such as a guessed encoding.
    doubt: Option<Doubt>,
}

impl DecodedFile {
    /// Tells the format, unless the user has chosen one, and decodes the file if it is text.
    pub fn new(bytes: Vec<u8>, hints: ReadHints) -> Result<Self, ReadError> {
        let format = match hints.format {
            Some(chosen) => chosen,
            None => detect::format(&bytes, hints)?,
        };
        if matches!(format, Format::Lib | Format::Pos) && !bytes.is_empty() {
            return Ok(Self { format, hints, bytes, text: String::new(), doubt: None });
        }
        let decoded = detect::decode(bytes, hints);
        if scan::trim(&decoded.text).is_empty() {
            return Err(ReadError::Empty);
        }
        Ok(Self { format, hints, bytes: Vec::new(), text: decoded.text, doubt: decoded.doubt })
    }

    /// Notes that the file could be unpacked only up to the byte at `offset`.
    pub fn mark_as_cut_short(&mut self, offset: usize) {
        self.doubt = Some(Doubt { offset, cause: ContentError::CutShort });
    }

    /// One item for each game, and at least one. An error costs only its own game.
    pub fn games(&self) -> FileGames<'_> {
        FileGames {
            file: self,
            input: Input::new(&self.text),
            locator: Locator::new(&self.text),
            number: 0,
            doubt: self.doubt.clone(),
            rif_tables: None,
            moves_layout: None,
            json_collection: None,
            diagram_turn: None,
        }
    }

    /// The text above the first game, in the formats whose readers pass over it.
    fn preamble(&self) -> &str {
        let text = &self.text;
        let start_of_games = match self.format {
            // The app's own files are refused for any warning, so a comment must not cause one.
            Format::Ron if self.hints.format.is_some() || ron::has_only_comments_above(text) => {
                None
            }
            Format::Ron => ron::find_start(text),
            Format::Rif => text.find('<'),
            Format::Sgf => sgf::find_start(text),
            Format::Psq => psq::find_start(text),
            Format::Rec => psq::find_rec_start(text),
            Format::Sav => sav::find_start(text),
            Format::PlayOk => playok::find_start(text),
            Format::Contest => contest::find_start(text),
            Format::Json => json::find_start(text),
            Format::Moves | Format::Diagram | Format::Lib | Format::Pos | Format::Zip => None,
        };
        &text[..start_of_games.unwrap_or(0)]
    }
}

/// The iterator over a file's games.
pub struct FileGames<'a> {
    file: &'a DecodedFile,
    input: Input<'a>,
    locator: Locator<'a>,
    /// The number of the game that is being read, from 1.
    number: usize,
    /// The doubt about the whole file, until a game has carried it as a warning.
    doubt: Option<Doubt>,

    // Some formats' readers keep something from one game to the next.
    rif_tables: Option<rif::Tables>,
    moves_layout: Option<moves::Layout>,
    json_collection: Option<json::Collection>,
    /// The colour to move, by the latest heading above the diagrams.
    diagram_turn: Option<Colour>,
}

impl FileGames<'_> {
    /// The share of the file that has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.input.rest.len() as f32 / self.file.text.len().max(1) as f32
    }

    fn is_first(&self) -> bool {
        self.number == 1
    }

    /// Reads whatever a format has before its first game, or can tell only from the whole file.
    fn prepare(&mut self) -> Result<(), ReadError> {
        let input = &mut self.input;
        match self.file.format {
            Format::Ron => ron::read_file_start(input)?,
            Format::Rif => {
                let tables = rif::Tables::read(input.rest);
                self.rif_tables = Some(tables.map_err(|cause| input.error_at(input.rest, cause))?);
            }
            Format::Moves => {
                self.moves_layout = Some(moves::Layout::of(input, self.file.hints.size)?)
            }
            Format::Json => self.json_collection = Some(json::Collection::open(input)?),
            Format::Sgf => skip_to_game(input, sgf::find_start, "(;B[hh])")?,
            Format::Psq => skip_to_game(input, psq::find_start, "Piskvorky 15x15")?,
            Format::PlayOk => skip_to_game(input, playok::find_start, "[Tag \"…\"]")?,
            Format::Contest => skip_to_game(input, contest::find_start, "{[C5]")?,
            // These readers begin at the start of the file.
            Format::Diagram | Format::Rec | Format::Sav | Format::Lib | Format::Pos => {}
            // A real archive has been unpacked before this, so the file only claims to be one.
            Format::Zip => return Err(ReadError::BadZip),
        }
        Ok(())
    }

    /// Runs the format's reader. Returns `None` when there are no more games.
    fn read_next_game(&mut self) -> Option<Result<Record, ReadError>> {
        let is_first = self.is_first();
        if is_first && let Err(error) = self.prepare() {
            return Some(Err(error));
        }
        let DecodedFile { format, hints, bytes, .. } = self.file;
        let input = &mut self.input;
        match format {
            Format::Ron => ron::read_next(input, self.number),
            Format::Rif => rif::read_next(input, self.rif_tables.as_ref()?),
            Format::Moves => moves::read_next(input, self.moves_layout?),
            Format::Json => self.json_collection.as_ref()?.read_next(input, self.number),
            Format::Diagram => diagram::read_next(input, &mut self.diagram_turn),
            Format::Sgf => read_among_prose(input, sgf::find_start, sgf::read),
            Format::Psq => read_among_prose(input, psq::find_start, psq::read),
            Format::PlayOk => read_among_prose(input, playok::find_start, playok::read),
            Format::Contest => read_among_prose(input, contest::find_start, contest::read),
            // The remaining formats hold one game, so there is none after the first.
            Format::Rec if is_first => {
                let is_called_rec = hints.format.or(hints.named) == Some(Format::Rec);
                Some(psq::read_rec(input, is_called_rec))
            }
            Format::Sav if is_first => Some(sav::read(input)),
            Format::Lib if is_first => {
                Some(renlib::read(bytes, hints.encoding, &mut input.warnings))
            }
            Format::Pos if is_first => Some(pos::read(bytes)),
            Format::Rec | Format::Sav | Format::Lib | Format::Pos | Format::Zip => None,
        }
    }

    /// Does to a game what is the same for every format: refuses Othello, assumes a rule, finds a
    /// title, parts ranks from names, and warns of play after a five.
    fn finish_game(&mut self, mut record: Record) -> Result<Record, ReadError> {
        let format = self.file.format;
        let location = Location::Game(self.number);
        if matches!(format, Format::Moves | Format::PlayOk) && other_games::is_othello(&record) {
            return Err(ContentError::OtherGame("Othello".into()).at(location));
        }
        if let Some(rule) = self.file.hints.rule_for(format) {
            record.assume_rule(rule);
        }
        if self.is_first() {
            self.take_title_from_preamble(&mut record);
        }
        // If a game in our own format was ever imported, these two were done then.
        if format != Format::Ron {
            record.take_ranks_from_names();
            if let Some(number) = record.early_five() {
                self.input.warnings.add(location, ContentError::PlayedOn(number), LeftOut::Nothing);
            }
        }
        Ok(record)
    }

    /// Gives a game with no title the first line above it, and warns of any further line.
    fn take_title_from_preamble(&mut self, record: &mut Record) {
        let preamble = self.file.preamble();
        let mut lines = scan::lines(preamble).filter(|line| line.contains(char::is_alphanumeric));
        if record.title.is_empty() && !looks_like_damaged_game(preamble) {
            record.title = scan::clean_field(lines.next().unwrap_or_default());
        }
        if let Some(line) = lines.next() {
            self.input.warn_stray(line);
        }
    }

    /// Adds the doubt about the file, sorts the warnings, and gives them lines and columns.
    fn finish_warnings(&mut self, mut warnings: Vec<Warning>) -> Vec<Warning> {
        if let Some(Doubt { offset, cause }) = self.doubt.take() {
            warnings.push(Warning::new(Location::Byte(offset + 1), cause, LeftOut::Nothing));
        }
        warnings.sort_by_key(|warning| match warning.location {
            Location::Byte(number) => number,
            _ => 0,
        });
        for warning in &mut warnings {
            warning.location = self.locate(warning.location);
        }
        warnings
    }

    /// Turns a byte's place into a line and a column, unless the file is binary.
    fn locate(&mut self, location: Location) -> Location {
        let is_text = self.file.bytes.is_empty();
        if is_text { self.locator.locate(location) } else { location }
    }
}

impl Iterator for FileGames<'_> {
    type Item = Result<ParsedRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.number += 1;
        let game = match self.read_next_game() {
            Some(game) => game.and_then(|record| self.finish_game(record)),
            None if self.is_first() => Err(ReadError::NoGame),
            None => return None,
        };
        let warnings = self.input.warnings.take();
        Some(match game {
            Ok(record) => {
                let warnings = self.finish_warnings(warnings);
                Ok(ParsedRecord { record, format: self.file.format, warnings })
            }
            Err(ReadError::Damaged { location, cause }) => Err(cause.at(self.locate(location))),
            Err(error) => Err(error),
        })
    }
}

/// Goes to the first game that `find_start` sees. If there is none, the error shows an `example` of
/// one.
fn skip_to_game(
    input: &mut Input,
    find_start: fn(&str) -> Option<usize>,
    example: &'static str,
) -> Result<(), ReadError> {
    let skipped = input.take_until(find_start);
    if input.rest.is_empty() {
        Err(input.expected_like(example, scan::trim(skipped)))
    } else {
        Ok(())
    }
}

/// Reads the game at the start of `input`, and goes on to the next, with a warning for any words
/// between them. This is for the formats whose games `find_start` can pick out of other text.
fn read_among_prose(
    input: &mut Input,
    find_start: fn(&str) -> Option<usize>,
    read: fn(&mut Input) -> Result<Record, ReadError>,
) -> Option<Result<Record, ReadError>> {
    if input.rest.is_empty() {
        return None;
    }
    let game = read(input);
    let between_games = input.take_until(find_start);
    if between_games.contains(char::is_alphanumeric) {
        input.warn_stray(between_games);
    }
    Some(game)
}

/// Whether `text` has moves in it, as a list, a `.rec` or SGF would write them.
fn looks_like_damaged_game(text: &str) -> bool {
    let has_sgf = ["];", "](", "])"].iter().any(|piece| text.contains(piece));
    has_sgf || scan::count_points(text) > 1 || psq::resembles_rec(text)
}
