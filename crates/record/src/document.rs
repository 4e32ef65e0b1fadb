//! One file's content in one format, read a game at a time.

use gomoku_rules::Colour;

use super::encoding::Choice;
use super::error::{LeftOut, Warning};
use super::input::{Input, Locator};
use super::{ContentError, Format, Location, ReadError, ReadHints, Record};
use super::{
    contest, diagram, json, moves, other_games, playok, pos, psq, renlib, rif, ron, sav, scan, sgf,
};

/// A format shows itself within this many bytes.
pub const HEAD: usize = 1 << 16;

/// Decoded content of a known format.
#[derive(Debug)]
pub struct Document {
    pub format: Format,
    hints: ReadHints,
    /// The content, if the format is binary.
    pub bytes: Vec<u8>,
    /// The content otherwise.
    text: String,
    doubt: Option<(usize, ContentError)>,
}

/// A game, with whatever was left out of it or assumed about it.
#[derive(Clone, Debug)]
pub struct ParsedRecord {
    pub record: Record,
    pub format: Format,
    pub warnings: Vec<Warning>,
}

impl Document {
    /// `cut` is where the bytes end too early, if they do.
    pub fn new(bytes: Vec<u8>, hints: ReadHints, cut: Option<usize>) -> Result<Self, ReadError> {
        let cut = cut.map(|offset| (offset, ContentError::CutShort));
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

    /// One item for each game, and at least one. An error costs only its own game.
    pub fn games(&self) -> Games<'_> {
        let tables = (self.format == Format::Rif).then(|| rif::Tables::read(&self.text));
        Games {
            document: self,
            input: Input::new(&self.text),
            locator: Locator::new(&self.text),
            tables: tables.unwrap_or_default(),
            layout: None,
            collection: None,
            side: None,
            doubt: self.doubt.clone(),
            count: 0,
        }
    }
}

fn decode(bytes: Vec<u8>, hints: ReadHints) -> (String, Option<(usize, ContentError)>) {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]);
    let declared = rif::declared_encoding(&start).or_else(|| sgf::declared_encoding(&start));
    Choice::new(&bytes, hints.encoding, declared).decode(bytes)
}

fn detect(bytes: &[u8], hints: ReadHints) -> Result<Format, ReadError> {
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
    if json::is_json(&head) {
        return json::find(&head).map(|_| Format::Json).ok_or(ReadError::NoGame);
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
    // Had it been an archive, its first bytes would have said so.
    let named = hints.named.filter(|&named| named != Format::Zip);
    by_content.or(named).or_else(headless_lib).ok_or(ReadError::NoGame)
}

pub struct Games<'a> {
    document: &'a Document,
    input: Input<'a>,
    locator: Locator<'a>,
    tables: rif::Tables,
    layout: Option<moves::Layout>,
    collection: Option<json::Collection>,
    /// Who is to move in the diagrams under the last heading.
    side: Option<Colour>,
    /// About the encoding, until a game has carried it.
    doubt: Option<(usize, ContentError)>,
    count: usize,
}

impl<'a> Games<'a> {
    /// The share of the file that has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.input.rest.len() as f32 / self.document.text.len().max(1) as f32
    }

    fn read(&mut self) -> Option<Result<Record, ReadError>> {
        let (Document { format, hints, bytes, .. }, input) = (self.document, &mut self.input);
        let first = self.count == 1;
        match format {
            Format::Ron => ron::next(input, self.count),
            Format::Rif => rif::next(input, &self.tables),
            Format::Sgf => among_prose(input, first, sgf::find, sgf::read, "(;B[hh])"),
            Format::Psq => among_prose(input, first, psq::find, psq::read, "Piskvorky 15x15"),
            Format::PlayOk => among_prose(input, first, playok::find, playok::read, "[Tag \"…\"]"),
            Format::Contest => among_prose(input, first, contest::find, contest::read, "{[C5]"),
            Format::Diagram => diagram::read::next(input, &mut self.side),
            Format::Moves => {
                if first {
                    match moves::Layout::of(input, hints.size) {
                        Ok(layout) => self.layout = Some(layout),
                        Err(error) => return Some(Err(error)),
                    }
                }
                moves::next(input, self.layout?)
            }
            Format::Json => {
                if first {
                    match json::Collection::open(input) {
                        Ok(collection) => self.collection = Some(collection),
                        Err(error) => return Some(Err(error)),
                    }
                }
                self.collection.as_ref()?.next(input, self.count)
            }
            _ if !first => None,
            Format::Rec => {
                Some(psq::read_rec(input, hints.format.or(hints.named) == Some(*format)))
            }
            Format::Sav => Some(sav::read(input)),
            Format::Lib => Some(renlib::read(bytes, hints.encoding, &mut input.warnings)),
            Format::Pos => Some(pos::read(bytes)),
            Format::Zip => Some(Err(ReadError::BadZip)),
        }
    }

    /// The text above the first game, in the formats whose readers pass over it.
    fn preamble(&self) -> &'a str {
        let Document { format, hints, text, .. } = self.document;
        let start = match format {
            // The app's own files are read whole or not at all, and a title must not shut one.
            Format::Ron if hints.format.is_some() || ron::find(ron::blank(text)) == Some(0) => None,
            Format::Ron => ron::find(text),
            Format::Rif => text.find('<'),
            Format::Sgf => sgf::find(text),
            Format::Psq => psq::find(text),
            Format::Rec => psq::find_rec(text),
            Format::Sav => sav::find(text),
            Format::PlayOk => playok::find(text),
            Format::Contest => contest::find(text),
            Format::Json => json::find(text),
            Format::Moves | Format::Diagram | Format::Lib | Format::Pos | Format::Zip => None,
        };
        &text[..start.unwrap_or(0)]
    }

    /// The first line above a game with no title becomes that. The rest is named as not read.
    fn take_title(&mut self, record: &mut Record) {
        let preamble = self.preamble();
        let is_wreck = scan::count_points(preamble) > 1
            || psq::resembles_rec(preamble)
            || ["];", "](", "])"].iter().any(|sgf| preamble.contains(sgf));
        let mut lines = scan::lines(preamble).filter(|line| line.contains(char::is_alphanumeric));
        if record.title.is_empty() && !is_wreck {
            record.title = scan::field(lines.next().unwrap_or_default());
        }
        if let Some(line) = lines.next() {
            self.input.skip(line);
        }
    }

    /// Does to a game what is the same for every format.
    fn judge(&mut self, mut record: Record) -> Result<Record, ReadError> {
        let (Document { format, hints, .. }, location) =
            (self.document, Location::Game(self.count));
        if matches!(format, Format::Moves | Format::PlayOk) && other_games::is_othello(&record) {
            return Err(location.damaged(ContentError::OtherGame("Othello".into())));
        }
        hints.rule_for(*format).into_iter().for_each(|rule| record.assume_rule(rule));
        if self.count == 1 {
            self.take_title(&mut record);
        }
        // Our own files hold what has been through this before.
        if *format != Format::Ron {
            record.take_ranks_from_names();
            if let Some(number) = record.early_five() {
                self.input.warnings.add(location, ContentError::PlayedOn(number), LeftOut::Nothing);
            }
        }
        Ok(record)
    }

    fn locate(&mut self, location: Location) -> Location {
        if self.document.bytes.is_empty() { self.locator.locate(location) } else { location }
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
            return Some(Err(input.fail(text, ContentError::unlike(example, text))));
        };
        input.take(start);
    } else if input.rest.is_empty() {
        return None;
    }
    let game = read(input);
    let gap = input.take(find(input.rest).unwrap_or(input.rest.len()));
    if gap.contains(char::is_alphanumeric) {
        input.skip(gap);
    }
    Some(game)
}

impl Iterator for Games<'_> {
    type Item = Result<ParsedRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count += 1;
        let game = self.read().or((self.count == 1).then_some(Err(ReadError::NoGame)))?;
        let game = game.and_then(|record| self.judge(record));
        let mut warnings = self.input.warnings.take();
        Some(match game {
            Ok(record) => {
                if let Some((offset, cause)) = self.doubt.take() {
                    warnings.push(Warning::new(
                        Location::Byte(offset + 1),
                        cause,
                        LeftOut::Nothing,
                    ));
                }
                let offset =
                    |location| if let Location::Byte(number) = location { number } else { 0 };
                warnings.sort_by_key(|warning| offset(warning.location));
                warnings.iter_mut().for_each(|it| it.location = self.locate(it.location));
                Ok(ParsedRecord { record, format: self.document.format, warnings })
            }
            Err(ReadError::Damaged { location, cause }) => {
                Err(self.locate(location).damaged(cause))
            }
            Err(error) => Err(error),
        })
    }
}
