//! What the index knows of a game, packed so that a search can run through all games without
//! copying. These bytes are on users' disks: a change needs a new version of the database.

pub use gomoku_library::{ResultKind, fold, id_code};
use gomoku_record::Record;
use gomoku_rules::{Action, Colour, NodeId, Opening, Point, Rule, Size};

use super::LibraryError;

/// Of a name, a title or an event, this many characters can be found.
const LONGEST_FIELD: usize = 500;

/// In this order, little-endian. The two lists come last, after both of their lengths.
pub struct Entry<'a> {
    /// The row of an imported game.
    pub id: u32,
    /// See [`Record::when`]. Both are 0 if the game has no date.
    pub day: u32,
    pub millisecond: u32,
    pub rule: u8,
    pub size: u8,
    pub finish: ResultKind,
    /// 0 for none.
    pub opening: u8,
    /// Black's and White's, or 0.
    pub ratings: [u16; 2],
    /// Of the main line. A book counts all its moves.
    pub moves: u32,
    pub is_book: bool,
    /// Black's and White's in the database that the game came from. See [`id_code`].
    pub ids: [u32; 2],
    pub tokens: Tokens<'a>,
    /// Black, White, the title, the event and the players' native names, folded, with a line each.
    pub text: &'a [u8],
}

/// The lines of a game, the main line first. A line is its moves, and then an end. Where lines
/// part, each but the last follows a fork and its own length, so that a search can jump over it.
/// The start of the game and each set-up begin a line of their own, with their stones and a begin.
#[derive(Clone, Copy)]
pub struct Tokens<'a>(&'a [[u8; 2]]);

impl Tokens<'_> {
    /// Just after a fork, splits off the lines that come after the one that follows here.
    pub fn split_off_others(&mut self) -> Option<Self> {
        let length = self.0.split_off(..2)?.as_flattened().try_into().ok()?;
        let others;
        (self.0, others) = self.0.split_at_checked(u32::from_le_bytes(length) as usize)?;
        Some(Self(others))
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.0.split_off_first().map(|&bytes| Token(u16::from_le_bytes(bytes)))
    }
}

/// A colour in the lowest bit, and above it a point, a pass, or a sign of the lines' structure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token(u16);

impl Token {
    pub const COUNT: usize = 1 << 10;
    const SIDE: usize = Size::MAX.get();
    const PASS: usize = 510;
    const END: usize = 511;
    pub const FORK: Self = Self(509 << 1);
    pub const BEGIN: Self = Self(508 << 1);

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

    /// The token for a move. Other steps have none.
    pub fn of(action: Action, colour: Colour) -> Option<Self> {
        match action {
            Action::Place(point) => Some(Self::stone(point, colour)),
            Action::Pass => Some(Self::new(Self::PASS, colour)),
            _ => None,
        }
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub fn colour(self) -> Colour {
        Colour::BOTH[self.index() & 1]
    }

    pub fn is_stone(self) -> bool {
        self.index() >> 1 < Self::SIDE.pow(2)
    }

    pub fn action(self) -> Option<Action> {
        match self.index() >> 1 {
            Self::PASS => Some(Action::Pass),
            _ if !self.is_stone() => None,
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

/// What is left to write of a game's lines.
enum Task {
    /// The stones of a position, and the lines from there.
    Begin(NodeId),
    /// A step, and the lines from there. The colour is that of the next stone before the step.
    Step(NodeId, Colour),
    End(Colour),
    /// A line that others follow.
    Fork(Box<Task>),
    /// Fills in the length of the line that began at this index.
    Measure(usize),
}

fn tokens(record: &Record) -> Vec<u16> {
    let (game, tree, end) = (&record.game, record.game.tree(), record.end());
    let push_lines = |tasks: &mut Vec<_>, lines: Vec<Task>| {
        let lines = lines.into_iter().rev().enumerate();
        tasks.extend(lines.map(|(at, line)| if at == 0 { line } else { Task::Fork(line.into()) }));
    };
    let (mut tokens, mut tasks) = (Vec::new(), Vec::new());
    push_lines(
        &mut tasks,
        [NodeId::ROOT].into_iter().chain(game.set_ups()).map(Task::Begin).collect(),
    );
    while let Some(task) = tasks.pop() {
        let (id, turn) = match task {
            Task::Begin(id) => {
                let state = game.state_at(id);
                let stones = state.board().stones().map(|(at, colour)| Token::stone(at, colour));
                tokens.extend(stones.chain([Token::BEGIN]).map(|token| token.0));
                (id, state.turn())
            }
            Task::Step(id, turn) => match tree.get(id).map(|step| step.action) {
                Some(Action::SetUp(_)) | None => {
                    tasks.push(Task::End(turn));
                    continue;
                }
                Some(action) => {
                    tokens.extend(Token::of(action, turn).map(|token| token.0));
                    (id, turn.after(action))
                }
            },
            Task::End(turn) => {
                tokens.push(Token::new(Token::END, turn).0);
                continue;
            }
            Task::Fork(line) => {
                tokens.extend([Token::FORK.0, 0, 0]);
                tasks.extend([Task::Measure(tokens.len()), *line]);
                continue;
            }
            Task::Measure(start) => {
                let length = tokens.len() - start;
                (tokens[start - 2], tokens[start - 1]) = (length as u16, (length >> 16) as u16);
                continue;
            }
        };
        // What follows the end of a game that is no study was taken back.
        let mut next = tree.children(id).filter(|_| record.study || id != end).peekable();
        let ends = (id == end || next.peek().is_none()).then_some(Task::End(turn));
        push_lines(
            &mut tasks,
            ends.into_iter().chain(next.map(|id| Task::Step(id, turn))).collect(),
        );
    }
    tokens
}

/// A game's entry, with id 0.
pub fn pack(record: &Record) -> Vec<u8> {
    let (start, tokens) = (record.game.start(), tokens(record));
    let [black, white] = Colour::BOTH.map(|colour| record.player(colour).to_string());
    let [black_native, white_native] = Colour::BOTH.map(|it| &record.profile(it).native_name);
    let fields = [&black, &white, &record.title, &record.details.event, black_native, white_native];
    let text = fields
        .map(|it| fold(it).replace('\n', " ").chars().take(LONGEST_FIELD).collect::<String>())
        .join("\n");

    let (day, millisecond) =
        record.played_at().map_or((0, 0), |played| (played.period.first(), played.millisecond));
    let mut bytes = Vec::from([0, day, millisecond].map(u32::to_le_bytes).as_flattened());
    bytes.extend([rule_code(start.rule()), start.size().get() as u8, ResultKind::of(record) as u8]);
    bytes.push(record.opening().map_or(0, opening_code));
    bytes.extend(
        Colour::BOTH
            .into_iter()
            .flat_map(|it| record.rank(it).parse().unwrap_or(0_u16).to_le_bytes()),
    );
    let is_book = gomoku_book::is_book(record);
    let moves = if is_book {
        record.game.tree().walk().count()
    } else {
        record.game.moves_to(record.end()).count()
    };
    bytes.extend((moves as u32).to_le_bytes());
    bytes.push(is_book.into());
    bytes.extend(
        Colour::BOTH.map(|it| id_code(&record.profile(it).id).to_le_bytes()).as_flattened(),
    );
    bytes.extend((tokens.len() as u32).to_le_bytes());
    bytes.extend((text.len() as u16).to_le_bytes());
    bytes.extend(tokens.iter().flat_map(|token| token.to_le_bytes()));
    bytes.extend(text.bytes());
    bytes
}

/// Adds a packed entry to a block, under an id.
pub fn append(block: &mut Vec<u8>, id: u32, packed: &[u8]) {
    block.extend(id.to_le_bytes());
    block.extend(&packed[size_of::<u32>()..]);
}

impl<'a> Entry<'a> {
    /// One line of the [text](Self::text).
    pub fn field(&self, place: usize) -> &'a [u8] {
        self.text.split(|&byte| byte == b'\n').nth(place).unwrap_or_default()
    }

    /// A player's name, and their native name.
    pub fn names(&self, colour: Colour) -> [&'a [u8]; 2] {
        [self.field(colour as usize), self.field(4 + colour as usize)]
    }

    /// Takes the entry that `bytes` begins with.
    #[inline]
    pub fn take(bytes: &mut &'a [u8]) -> Result<Self, LibraryError> {
        let mut read = || {
            let head: &[u8; 39] = bytes.split_off(..39)?.try_into().ok()?;
            let long = |at: usize| u32::from_le_bytes(std::array::from_fn(|i| head[at + i]));
            let short = |at: usize| u16::from_le_bytes([head[at], head[at + 1]]);
            Some(Self {
                id: long(0),
                day: long(4),
                millisecond: long(8),
                rule: head[12],
                size: head[13],
                finish: *ResultKind::ALL.get(usize::from(head[14]))?,
                opening: head[15],
                ratings: [short(16), short(18)],
                moves: long(20),
                is_book: head[24] != 0,
                ids: [long(25), long(29)],
                tokens: Tokens(bytes.split_off(..2 * long(33) as usize)?.as_chunks().0),
                text: bytes.split_off(..usize::from(short(37)))?,
            })
        };
        read().ok_or(LibraryError::DamagedIndex)
    }
}
