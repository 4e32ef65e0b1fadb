//! One game's entry in the search index, which a search reads without copying.
//!
//! An entry's bytes are the fields of [`Entry`] in their order, little-endian. The two lists,
//! `tokens` and `text`, come last, after both of their lengths.

use gomoku_library::{LibraryError, ResultKind, fold, player_id_hash};
use gomoku_record::Record;
use gomoku_rules::{ByColour, Colour, Opening, Rule};

use super::encode::encode_moves;
use super::token::{Token, Tokens};

/// The number of bytes before the two lists.
const HEAD_LENGTH: usize = 39;
/// A search can find this many characters of a name, a title or an event.
const MAX_FIELD_CHARS: usize = 500;

pub struct Entry<'a> {
    /// The id of an imported game. It is 0 for the player's own.
    pub id: u32,
    /// The first day of the game's date, as [`gomoku_record::Period::first`] numbers it. It is 0 if
    /// the date is not known.
    pub day: u32,
    /// The time of day. It is 0 if that is not known.
    pub millisecond: u32,
    /// See [`rule_code`].
    pub rule: u8,
    pub size: u8,
    pub result: ResultKind,
    /// See [`opening_code`]. It is 0 if the opening has no name.
    pub opening: u8,
    /// A rating that is not known is 0.
    pub ratings: ByColour<u16>,
    /// How many moves the main line has, or the whole tree of a book.
    pub moves: u32,
    /// Whether this is an opening book, and not a game that was played.
    pub is_book: bool,
    /// The players' ids in the database that the game came from, by [`player_id_hash`].
    pub player_ids: ByColour<u32>,
    /// The game's moves, with all its variations.
    pub tokens: Tokens<'a>,
    /// Each [`TextField`] on a line of its own, [without case or accents](fold).
    pub text: &'a [u8],
}

/// The lines of an entry's text, in their order.
#[derive(Clone, Copy)]
pub enum TextField {
    BlackName,
    WhiteName,
    Title,
    Event,
    BlackNativeName,
    WhiteNativeName,
}

impl<'a> Entry<'a> {
    /// Reads the entry that `bytes` begins with, and moves `bytes` past it.
    #[inline]
    pub fn read(bytes: &mut &'a [u8]) -> Result<Self, LibraryError> {
        Self::try_read(bytes).ok_or(LibraryError::DamagedIndex)
    }

    #[inline]
    fn try_read(bytes: &mut &'a [u8]) -> Option<Self> {
        // With the head's length checked once, the compiler drops the check for each field.
        let head = &mut bytes.split_off(..HEAD_LENGTH)?;
        Some(Self {
            id: read_u32(head)?,
            day: read_u32(head)?,
            millisecond: read_u32(head)?,
            rule: read_u8(head)?,
            size: read_u8(head)?,
            result: *ResultKind::ALL.get(usize::from(read_u8(head)?))?,
            opening: read_u8(head)?,
            ratings: ByColour::new(read_u16(head)?, read_u16(head)?),
            moves: read_u32(head)?,
            is_book: read_u8(head)? != 0,
            player_ids: ByColour::new(read_u32(head)?, read_u32(head)?),
            tokens: {
                let token_count = read_u32(head)? as usize;
                Tokens::new(bytes.split_off(..token_count.checked_mul(size_of::<Token>())?)?)
            },
            text: {
                let text_length = usize::from(read_u16(head)?);
                bytes.split_off(..text_length)?
            },
        })
    }

    pub fn field(&self, field: TextField) -> &'a [u8] {
        let mut lines = self.text.split(|&byte| byte == b'\n');
        lines.nth(field as usize).unwrap_or_default()
    }

    /// Returns a player's name, and then their name in their own script.
    pub fn names(&self, colour: Colour) -> [&'a [u8]; 2] {
        match colour {
            Colour::Black => {
                [self.field(TextField::BlackName), self.field(TextField::BlackNativeName)]
            }
            Colour::White => {
                [self.field(TextField::WhiteName), self.field(TextField::WhiteNativeName)]
            }
        }
    }
}

fn read_u8(bytes: &mut &[u8]) -> Option<u8> {
    bytes.split_off_first().copied()
}

fn read_u16(bytes: &mut &[u8]) -> Option<u16> {
    Some(u16::from_le_bytes(bytes.split_off(..2)?.try_into().ok()?))
}

fn read_u32(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}

/// Returns the bytes of a game's entry, with 0 as its id.
pub fn pack_entry(record: &Record) -> Vec<u8> {
    let start = record.game.start();
    let played_at = record.played_at();
    let day = played_at.as_ref().map_or(0, |time| time.period.first());
    let millisecond = played_at.as_ref().map_or(0, |time| time.millisecond);
    let is_book = gomoku_book::is_book(record);
    let move_count = if is_book {
        record.game.tree().walk().count()
    } else {
        record.game.moves_to(record.end()).count()
    };
    let token_bytes = encode_moves(record);
    let token_count = token_bytes.len() / size_of::<Token>();
    let text = searchable_text(record);

    let mut bytes = Vec::with_capacity(HEAD_LENGTH + token_bytes.len() + text.len());
    // This keeps a place for the id.
    bytes.extend(0_u32.to_le_bytes());
    bytes.extend(day.to_le_bytes());
    bytes.extend(millisecond.to_le_bytes());
    bytes.push(rule_code(start.rule()));
    bytes.push(start.size().get() as u8);
    bytes.push(ResultKind::of(record) as u8);
    bytes.push(record.opening().map_or(0, opening_code));
    for colour in Colour::BOTH {
        let rating: u16 = record.rank(colour).parse().unwrap_or(0);
        bytes.extend(rating.to_le_bytes());
    }
    bytes.extend((move_count as u32).to_le_bytes());
    bytes.push(u8::from(is_book));
    for colour in Colour::BOTH {
        bytes.extend(player_id_hash(&record.profile(colour).id).to_le_bytes());
    }
    bytes.extend((token_count as u32).to_le_bytes());
    bytes.extend((text.len() as u16).to_le_bytes());
    bytes.extend(token_bytes);
    bytes.extend(text.as_bytes());
    bytes
}

fn searchable_text(record: &Record) -> String {
    let to_line = |field: &str| -> String {
        fold(field).replace('\n', " ").chars().take(MAX_FIELD_CHARS).collect()
    };
    let lines = [
        to_line(&record.player(Colour::Black).to_string()),
        to_line(&record.player(Colour::White).to_string()),
        to_line(&record.title),
        to_line(&record.details.event),
        to_line(&record.profile(Colour::Black).native_name),
        to_line(&record.profile(Colour::White).native_name),
    ];
    lines.join("\n")
}

/// Returns the number under which a rule is stored.
pub fn rule_code(rule: Rule) -> u8 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 2,
        Rule::Caro => 3,
        Rule::CaroExact => 4,
    }
}

/// Returns an opening's place among Renju's 26, counted from 1.
pub fn opening_code(opening: Opening) -> u8 {
    Opening::all().take_while(|&other| other <= opening).count() as u8
}
