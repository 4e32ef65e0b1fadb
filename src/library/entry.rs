//! What the index knows of a game, packed so that a search can run through all games without
//! copying. These bytes are on users' disks: a change needs a new version of the database.

use super::query::fold;
use super::{Finish, Trouble, date};
use crate::game::{Action, Colour, Opening, Point, Rule, Size};
use crate::record::Record;

/// Of a name, a title or an event, this many characters can be found.
const LONGEST_FIELD: usize = 500;

/// In this order, little-endian. The two lists come last, after both of their lengths.
pub struct Entry<'a> {
    /// The row of an imported game.
    pub id: u32,
    /// See [`date::when`].
    pub day: u32,
    pub millisecond: u32,
    pub rule: u8,
    pub size: u8,
    pub finish: Finish,
    /// 0 for none.
    pub opening: u8,
    /// How many of the tokens are stones that were set up.
    pub set_up: u16,
    tokens: &'a [[u8; 2]],
    /// The players, the title and the event, folded.
    pub text: &'a [u8],
}

/// A colour in the lowest bit, and above it a point, a pass, or the end of the main line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token(u16);

impl Token {
    pub const COUNT: usize = 1 << 10;
    const SIDE: usize = Size::MAX.get();
    const PASS: usize = 510;
    const END: usize = 511;

    fn new(what: usize, colour: Colour) -> Self {
        Self((what as u16) << 1 | u16::from(colour == Colour::White))
    }

    /// In the order of their indices.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    pub fn stone(point: Point, colour: Colour) -> Self {
        Self::new(point.row() * Self::SIDE + point.column(), colour)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub fn colour(self) -> Colour {
        Colour::BOTH[self.index() & 1]
    }

    pub fn is_stone(self) -> bool {
        self.index() >> 1 < Self::PASS
    }

    pub fn action(self) -> Option<Action> {
        match self.index() >> 1 {
            Self::END => None,
            Self::PASS => Some(Action::Pass),
            at => Point::new(at % Self::SIDE, at / Self::SIDE).map(Action::Place),
        }
    }
}

pub fn rule_code(rule: Rule) -> u8 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 2,
        Rule::Caro => 3,
        Rule::CaroExact => 4,
    }
}

pub fn opening_code(opening: Opening) -> u8 {
    Opening::all().take_while(|&other| other <= opening).count() as u8
}

/// A game's entry, with id 0.
pub fn pack(record: &Record) -> Vec<u8> {
    let start = record.game.start();
    let stones = start.board().stones();
    let mut tokens: Vec<_> = stones.map(|(point, colour)| Token::stone(point, colour)).collect();
    let (set_up, mut turn) = (tokens.len(), start.turn());
    for step in record.main_line() {
        tokens.push(match step.action {
            Action::Place(point) => Token::stone(point, turn),
            Action::Pass => Token::new(Token::PASS, turn),
            _ => continue,
        });
        turn = !turn;
    }
    tokens.push(Token::new(Token::END, turn));

    let (first, second) = (record.first.to_string(), record.second.to_string());
    let fields = [&first, &second, &record.title, &record.details.event];
    let text = fields.map(|it| fold(it).chars().take(LONGEST_FIELD).collect::<String>()).join("\n");

    let (day, millisecond) = date::when(record);
    let mut bytes = Vec::from([0, day, millisecond].map(u32::to_le_bytes).as_flattened());
    bytes.extend([rule_code(start.rule()), start.size().get() as u8, Finish::of(record) as u8]);
    bytes.push(record.opening().map_or(0, opening_code));
    bytes.extend(
        [set_up, tokens.len(), text.len()].into_iter().flat_map(|n| (n as u16).to_le_bytes()),
    );
    bytes.extend(tokens.iter().flat_map(|token| token.0.to_le_bytes()));
    bytes.extend(text.bytes());
    bytes
}

/// Adds a packed entry to a block, under an id.
pub fn append(block: &mut Vec<u8>, id: u32, packed: &[u8]) {
    block.extend(id.to_le_bytes());
    block.extend(&packed[size_of::<u32>()..]);
}

impl<'a> Entry<'a> {
    /// Takes the entry that `bytes` begins with.
    #[inline]
    pub fn take(bytes: &mut &'a [u8]) -> Result<Self, Trouble> {
        let mut read = || {
            let head: &[u8; 22] = bytes.split_off(..22)?.try_into().ok()?;
            let long = |at: usize| u32::from_le_bytes(std::array::from_fn(|i| head[at + i]));
            let short = |at: usize| u16::from_le_bytes([head[at], head[at + 1]]);
            Some(Self {
                id: long(0),
                day: long(4),
                millisecond: long(8),
                rule: head[12],
                size: head[13],
                finish: *Finish::ALL.get(usize::from(head[14]))?,
                opening: head[15],
                set_up: short(16),
                tokens: bytes.split_off(..2 * usize::from(short(18)))?.as_chunks().0,
                text: bytes.split_off(..usize::from(short(20)))?,
            })
        };
        read().ok_or(Trouble::Index)
    }

    /// The stones that were set up, the main line, and its end, which has the side to move.
    pub fn tokens(&self) -> impl Iterator<Item = Token> {
        self.tokens.iter().map(|&bytes| Token(u16::from_le_bytes(bytes)))
    }
}
