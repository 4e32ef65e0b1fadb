//! A file or a pasted text in any format, read a game at a time.

use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;

use super::encoding::Choice;
use super::error::{LeftOut, Warning, excerpt};
use super::input::{Input, Locator};
use super::{Cause, Format, Limit, Place, ReadError, Record};
use super::{
    contest, diagram, moves, other_games, playok, pos, psq, renlib, rif, ron, sav, scan, sgf,
};
use crate::game::{Rule, Size};

/// A format shows itself within this many bytes.
const HEAD: usize = 1 << 16;
const GZIP: &[u8] = b"\x1f\x8b\x08";

/// What is known about a file besides its bytes. The default suits pasted text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// The format that the file's name suggests. It counts only where the content leaves doubt.
    pub named: Option<Format>,
    /// The user's word on the format, which overrules the content.
    pub format: Option<Format>,
    /// The user's word on the encoding.
    pub encoding: Option<&'static Encoding>,
    /// The board of a move list that names none.
    pub size: Option<Size>,
    /// The rule by which to judge a game that names none.
    pub rule: Option<Rule>,
}

impl Hints {
    pub fn for_path(path: &Path) -> Self {
        let is_packed = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
        let name = path.file_stem().filter(|_| is_packed).map_or(path, Path::new);
        Self {
            named: name.extension().and_then(|it| Format::named(it.to_str()?)),
            ..Self::default()
        }
    }
}

/// Decoded content of a known format.
#[derive(Debug)]
pub struct Source {
    format: Format,
    hints: Hints,
    /// The content, if the format is binary.
    bytes: Vec<u8>,
    /// The content otherwise.
    text: String,
    doubt: Option<(usize, Cause)>,
}

/// A game, with whatever was left out of it or assumed about it.
#[derive(Clone, Debug)]
pub struct Found {
    pub record: Record,
    pub warnings: Vec<Warning>,
}

impl Source {
    pub fn new(bytes: Vec<u8>, hints: Hints) -> Result<Self, ReadError> {
        let (bytes, cut) = unpack(bytes);
        Limit::File.check(bytes.len()).map_err(|_| ReadError::TooLarge)?;
        let format = hints.format.map_or_else(|| detect(&bytes, hints), Ok)?;
        if matches!(format, Format::Lib | Format::Pos) && !bytes.is_empty() {
            return Ok(Self { format, hints, bytes, text: String::new(), doubt: cut });
        }
        let (text, doubt) = decode(bytes, hints);
        let doubt = cut.or(doubt);
        if scan::trim(&text).is_empty() {
            return Err(ReadError::Empty);
        }
        Ok(Self { format, hints, bytes: Vec::new(), text, doubt })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// The bytes of a RenLib library, if that is what this is.
    pub fn as_renlib(&self) -> Option<&[u8]> {
        (self.format == Format::Lib).then_some(&self.bytes)
    }

    /// One item for each game in the file, and at least one. An error costs only its own game.
    pub fn games(&self) -> Games<'_> {
        let (input, doubt) = (Input::new(&self.text), self.doubt.clone());
        let tables = (self.format == Format::Rif).then(|| rif::Tables::read(&self.text));
        let (locator, tables) = (Locator::new(&self.text), tables.unwrap_or_default());
        Games { source: self, input, locator, tables, layout: None, doubt, count: 0 }
    }
}

/// What a gzip file holds, as far as it can be read, and where that is if it is not to the end.
fn unpack(bytes: Vec<u8>) -> (Vec<u8>, Option<(usize, Cause)>) {
    if !bytes.starts_with(GZIP) {
        return (bytes, None);
    }
    let (mut content, most) = (Vec::new(), Limit::File.get() as u64 + 1);
    let read = MultiGzDecoder::new(&*bytes).take(most).read_to_end(&mut content);
    let cut = read.is_err().then_some((content.len(), Cause::CutShort));
    (content, cut)
}

fn decode(bytes: Vec<u8>, hints: Hints) -> (String, Option<(usize, Cause)>) {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]);
    let declared = rif::declared_encoding(&start).or_else(|| sgf::declared_encoding(&start));
    Choice::new(&bytes, hints.encoding, declared).decode(bytes)
}

fn detect(bytes: &[u8], hints: Hints) -> Result<Format, ReadError> {
    if renlib::is_signed(bytes) {
        return Ok(Format::Lib);
    }
    let fits_pos = pos::fits(bytes);
    if fits_pos && hints.named == Some(Format::Pos) {
        return Ok(Format::Pos);
    }
    let (head, _) = decode(bytes[..bytes.len().min(HEAD)].into(), hints);
    if fits_pos && !moves::is_only_moves(&head) {
        return Ok(Format::Pos);
    }
    if scan::trim(&head).is_empty() && bytes.len() <= HEAD {
        return Err(ReadError::Empty);
    }
    let by_content =
        Format::signed(&head).or_else(|| match (Format::resembled(&head), hints.named) {
            // A .psq that has lost its header looks like a .rec, whose points are all one off.
            (Some(Format::Rec), Some(Format::Psq)) => None,
            // Almost any damaged file has something like a point in it.
            (Some(Format::Moves), Some(_)) if !moves::has_a_clean_line(&head) => None,
            (resembled, _) => resembled,
        });
    let headless_lib = || renlib::is_headless(bytes).then_some(Format::Lib);
    by_content.or(hints.named).or_else(headless_lib).ok_or(ReadError::NoGame)
}

pub struct Games<'a> {
    source: &'a Source,
    input: Input<'a>,
    locator: Locator<'a>,
    tables: rif::Tables,
    layout: Option<moves::Layout>,
    /// About the encoding, until a game has carried it.
    doubt: Option<(usize, Cause)>,
    count: usize,
}

impl Games<'_> {
    /// The share of the file that has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.input.rest.len() as f32 / self.source.text.len().max(1) as f32
    }

    fn read(&mut self) -> Option<Result<Record, ReadError>> {
        let (Source { format, hints, bytes, .. }, input) = (self.source, &mut self.input);
        let first = self.count == 1;
        match format {
            Format::Ron => ron::next(input, self.count),
            Format::Rif => rif::next(input, &self.tables),
            Format::Sgf => among_prose(input, first, sgf::find, sgf::read, "(;B[hh])"),
            Format::Psq => among_prose(input, first, psq::find, psq::read, "Piskvorky 15x15"),
            Format::PlayOk => among_prose(input, first, playok::find, playok::read, "[Tag \"…\"]"),
            Format::Contest => among_prose(input, first, contest::find, contest::read, "{[C5]"),
            Format::Diagram => diagram::read::next(input),
            Format::Moves => {
                if first {
                    match moves::Layout::of(input, hints.size) {
                        Ok(layout) => self.layout = Some(layout),
                        Err(error) => return Some(Err(error)),
                    }
                }
                moves::next(input, self.layout?)
            }
            _ if !first => None,
            Format::Rec => {
                Some(psq::read_rec(input, hints.format.or(hints.named) == Some(*format)))
            }
            Format::Sav => Some(sav::read(input)),
            Format::Lib => Some(renlib::read(bytes, hints.encoding, &mut input.warnings)),
            Format::Pos => Some(pos::read(bytes)),
        }
    }

    /// Does to a game what is the same for every format.
    fn judge(&mut self, mut record: Record) -> Result<Record, ReadError> {
        let (Source { format, hints, .. }, place) = (self.source, Place::Game(self.count));
        if matches!(format, Format::Moves | Format::PlayOk) && other_games::is_othello(&record) {
            return Err(place.damaged(Cause::OtherGame("Othello".into())));
        }
        hints.rule.into_iter().for_each(|rule| record.assume(rule));
        // Our own files hold what has been through this before.
        if let Some(number) = record.early_five().filter(|_| *format != Format::Ron) {
            self.input.warnings.add(place, Cause::PlayedOn(number), LeftOut::Nothing);
        }
        Ok(record)
    }

    fn locate(&mut self, place: Place) -> Place {
        if self.source.bytes.is_empty() { self.locator.locate(place) } else { place }
    }
}

/// Reads the next game of a format whose games `find` can pick out of other text.
fn among_prose(
    input: &mut Input,
    first: bool,
    find: fn(&str) -> Option<usize>,
    read: fn(&mut Input) -> Result<Record, ReadError>,
    example: &'static str,
) -> Option<Result<Record, ReadError>> {
    if first {
        let Some(start) = find(input.rest) else {
            let text = scan::trim(input.take_all());
            return Some(Err(input.fail(text, Cause::unlike(example, text))));
        };
        // A title passes without a word, but not what may be the remains of a game.
        let title = input.take(start);
        let has_moves = scan::count_points(title) > 1 || psq::resembles_rec(title);
        if has_moves || ["];", "](", "])"].iter().any(|sgf| title.contains(sgf)) {
            skip(input, title);
        }
    } else if input.rest.is_empty() {
        return None;
    }
    let game = read(input);
    let gap = input.take(find(input.rest).unwrap_or(input.rest.len()));
    if gap.contains(char::is_alphanumeric) {
        skip(input, gap);
    }
    Some(game)
}

fn skip(input: &mut Input, text: &str) {
    let text = scan::trim(text);
    input.warn(text, Cause::Stray(excerpt(text)), LeftOut::Item);
}

impl Iterator for Games<'_> {
    type Item = Result<Found, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count += 1;
        let game = self.read().or((self.count == 1).then_some(Err(ReadError::NoGame)))?;
        let game = game.and_then(|record| self.judge(record));
        let mut warnings = self.input.warnings.take();
        Some(match game {
            Ok(record) => {
                warnings.extend(self.doubt.take().map(|(offset, cause)| Warning {
                    place: Place::Byte(offset + 1),
                    cause,
                    left_out: LeftOut::Nothing,
                }));
                let offset = |place| if let Place::Byte(number) = place { number } else { 0 };
                warnings.sort_by_key(|warning| offset(warning.place));
                warnings.iter_mut().for_each(|it| it.place = self.locate(it.place));
                Ok(Found { record, warnings })
            }
            Err(ReadError::Damaged { place, cause }) => Err(self.locate(place).damaged(cause)),
            Err(error) => Err(error),
        })
    }
}

/// A file in our own format: all of it or nothing, since saving a game that was read in part
/// would lose the rest.
pub fn read_own(bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
    let hints =
        Hints { format: Some(Format::Ron), encoding: Some(encoding_rs::UTF_8), ..Hints::default() };
    let source = Source::new(bytes.into(), hints)?;
    let whole = source.games().map(|found| {
        let found = found?;
        let first = found.warnings.into_iter().next();
        first.map_or(Ok(found.record), |warning| Err(warning.place.damaged(warning.cause)))
    });
    whole.collect()
}
