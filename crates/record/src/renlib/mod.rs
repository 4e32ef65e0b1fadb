//! RenLib's `.lib`: one tree on a 15x15 board, depth first, two bytes a node.

pub mod verdict;
mod write;
mod writer;

use std::borrow::Cow;

use encoding_rs::Encoding;
use gomoku_rules::{Action, ActionError, Board, Colour, Mark, Point, Rule, Size};
pub use write::write;
pub use writer::{NodeToWrite, Writer};

use super::builder::Builder;
use super::encoding::{self, Choice};
use super::error::LeftOut;
use super::input::Warnings;
use super::{ContentError, Location, Losses, ReadError, ReadLimit, Record};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
/// The oldest files have no header, and begin with this move.
const CENTRE: u8 = 0x78;

const SIBLING: u8 = 0x80;
const LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARKED: u8 = 0x10;
const COMMENT: u8 = 0x08;
/// Where RenLib opens the library.
const START: u8 = 0x04;
const NO_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
/// In the second byte of the extension.
const LABEL: u8 = 0x01;
/// Parts a comment's title from its body.
const TITLE_END: char = '\x08';

pub fn is_signed(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// With nothing else to go by, only a file that reads without fault is taken for an old library.
pub fn is_headless(bytes: &[u8]) -> bool {
    let mut warnings = Warnings::default();
    visit(bytes, None, &mut warnings, |_| Ok(())).is_ok() && warnings.take().is_empty()
}

/// A node that fits the board: a move, or only notes on the position.
pub struct ReadNode<'a> {
    /// How many moves of the line so far come before it.
    pub depth: usize,
    pub action: Option<Action>,
    /// Where its label and its mark stand.
    pub point: Option<Point>,
    /// RenLib shows it before the move is played.
    pub label: String,
    pub comment: String,
    pub is_marked: bool,
    pub is_start: bool,
    /// The comment as the file has it, unless a [`Writer`] would write it just so.
    pub spelling: &'a [u8],
}

/// A node as the file has it.
struct Node<'a> {
    place: Location,
    position: u8,
    flags: u8,
    comment: Cow<'a, [u8]>,
    label: &'a [u8],
}

#[derive(Clone)]
struct Nodes<'a> {
    rest: &'a [u8],
    length: usize,
}

impl<'a> Nodes<'a> {
    fn place(&self) -> Location {
        Location::Byte(self.length - self.rest.len() + 1)
    }

    /// The text before the byte that `ends` it, and that byte. Text is padded to an even length.
    fn text(&mut self, ends: fn(&u8) -> bool) -> Option<(&'a [u8], u8)> {
        let length = self.rest.iter().position(ends)?;
        let found = (&self.rest[..length], self.rest[length]);
        self.rest = self.rest.get((length + 1).next_multiple_of(2)..).unwrap_or_default();
        Some(found)
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let place = self.place();
        let &[position, flags] = self.rest.split_off(..2)? else { return None };
        let labelled = flags & EXTENDED != 0 && self.rest.split_off(..2)?[1] & LABEL != 0;
        let comment = match flags {
            _ if flags & COMMENT != 0 => self.text(|&byte| byte == 0)?.0.into(),
            // The last character of an old comment has its high bit set.
            _ if flags & OLD_COMMENT != 0 => {
                let (start, last) = self.text(|&byte| byte >= 0x80)?;
                start.iter().copied().chain(Some(last & 0x7f).filter(|&it| it != 0)).collect()
            }
            _ => Cow::default(),
        };
        let label = if labelled { self.text(|&byte| byte == 0)?.0 } else { &[] };
        Some(Node { place, position, flags, comment, label })
    }
}

/// A file declares no encoding. One comment is too short to show it, and a library merged from
/// many may hold a few comments in another, so each group of comments has a vote.
fn choose_encoding<'a>(
    texts: impl Iterator<Item = Cow<'a, [u8]>>,
    given: Option<&'static Encoding>,
) -> Choice {
    let texts: Vec<_> = texts.filter(|text| !text.is_ascii()).take(1000).collect();
    let votes: Vec<_> =
        texts.chunks(16).map(|it| Choice::new(&it.join(&b' '), given, None)).collect();
    let support =
        |choice: &&Choice| votes.iter().filter(|it| it.encoding == choice.encoding).count();
    votes.iter().rev().max_by_key(support).copied().unwrap_or_else(|| Choice::new(&[], given, None))
}

fn decode(text: &[u8], encoding: &'static Encoding) -> String {
    if text.is_empty() {
        return String::new();
    }
    encoding::unix_lines(encoding.decode_without_bom_handling(text).0.into_owned())
}

fn body(bytes: &[u8]) -> Result<&[u8], ReadError> {
    match bytes {
        [CENTRE, _, ..] => Ok(bytes),
        _ if !is_signed(bytes) => {
            let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SIGNATURE.len())]);
            Err(Location::Byte(1).damaged(ContentError::unlike("RenLib", &start)))
        }
        _ if bytes.len() < HEADER => {
            Err(Location::Byte(bytes.len()).damaged(ContentError::CutShort))
        }
        _ if (bytes[8], bytes[9]) > (3, 4) => Err(Location::Byte(9)
            .damaged(ContentError::RenLibVersion { major: bytes[8], minor: bytes[9] })),
        _ => Ok(&bytes[HEADER..]),
    }
}

pub fn read(
    bytes: &[u8],
    given: Option<&'static Encoding>,
    warnings: &mut Warnings,
) -> Result<Record, ReadError> {
    let mut game = Builder::new(Size::DEFAULT);
    let encoding = visit(bytes, given, warnings, |item| add(&mut game, item))?;
    // A library names no rule, though nearly all are of Renju.
    Ok(Record { rule_is_assumed: true, encoding, ..game.finish(Some(Rule::Renju)) })
}

fn add(game: &mut Builder, item: ReadNode) -> Result<(), ContentError> {
    game.draft.back_to(item.depth);
    item.point.map_or(Ok(()), |point| game.label(point, item.label))?;
    item.action.map_or(Ok(()), |action| game.push(action))?;
    game.comment(&item.comment);
    item.point.filter(|_| item.is_marked).map_or(Ok(()), |point| game.mark(point, Mark::Triangle))
}

/// Shows `take` each node, before those below it. A bad node is left out with its whole branch.
/// Returns the encoding of the text, if any of it is more than ASCII.
pub fn visit(
    bytes: &[u8],
    given: Option<&'static Encoding>,
    warnings: &mut Warnings,
    mut take: impl FnMut(ReadNode) -> Result<(), ContentError>,
) -> Result<Option<&'static Encoding>, ReadError> {
    let mut nodes = Nodes { rest: body(bytes)?, length: bytes.len() };
    let texts =
        nodes.clone().take(ReadLimit::Steps.get()).flat_map(|it| [it.comment, it.label.into()]);
    let mut texts = texts.filter(|text| !text.is_ascii()).peekable();
    let has_encoding = given.is_some() || texts.peek().is_some();
    let choice = choose_encoding(texts, given);
    if let Some(doubt) = choice.doubt() {
        warnings.add(nodes.place(), doubt, LeftOut::Nothing);
    }

    let mut line = Line { board: Board::new(Size::DEFAULT), moves: Vec::new() };
    // The depths to go back to for siblings still to come, and how many there were when a bad node
    // was met: its subtree ends when fewer are left.
    let (mut forks, mut bad) = (Vec::new(), None);
    let mut whole = nodes.rest.is_empty();
    for (index, node) in nodes.by_ref().enumerate() {
        ReadLimit::Steps.check(index).map_err(|cause| node.place.damaged(cause))?;
        if node.flags & SIBLING != 0 {
            forks.push(line.moves.len());
        }
        if bad.is_none() {
            match line.extend(&node, index == 0, choice.encoding).and_then(&mut take) {
                Ok(()) => {}
                Err(cause @ ContentError::Limit(_)) => return Err(node.place.damaged(cause)),
                Err(cause) => {
                    warnings.add(node.place, cause, LeftOut::Branch);
                    bad = Some(forks.len());
                }
            }
        }
        if node.flags & LEAF != 0 {
            let Some(depth) = forks.pop() else {
                whole = true;
                break;
            };
            line.back_to(depth);
            bad = bad.filter(|&count| forks.len() >= count);
        }
    }
    if !whole {
        warnings.add(Location::Byte(bytes.len()), ContentError::CutShort, LeftOut::Nothing);
    } else if nodes.rest.iter().any(|&byte| byte != 0) {
        let start = nodes.rest[..nodes.rest.len().min(8)].escape_ascii().to_string();
        warnings.add(nodes.place(), ContentError::Stray(start), LeftOut::Item);
    }
    Ok(has_encoding.then_some(choice.encoding))
}

/// The moves that lead to the node being read.
struct Line {
    /// Only which points are taken matters.
    board: Board,
    moves: Vec<Action>,
}

impl Line {
    fn extend<'a>(
        &mut self,
        node: &'a Node,
        is_first: bool,
        encoding: &'static Encoding,
    ) -> Result<ReadNode<'a>, ContentError> {
        let point = node.position.checked_sub(1).map(|index| {
            let point = Size::DEFAULT.point_from_top((index % 16).into(), (index / 16).into());
            point.ok_or_else(|| {
                ContentError::OffBoard(format!("{:#04x}", node.position), Size::DEFAULT)
            })
        });
        let (point, depth) = (point.transpose()?, self.moves.len());
        let action = match point {
            _ if node.flags & NO_MOVE != 0 => None,
            Some(point) if !self.board.is_free(point) => Err(ActionError::Occupied(point))?,
            Some(point) => {
                self.board.set(point, Some(Colour::Black));
                Some(Action::Place(point))
            }
            None => (!is_first).then_some(Action::Pass),
        };
        self.moves.extend(action);
        ReadLimit::Line.check(self.moves.len())?;
        let label = point.map(|_| decode(node.label, encoding)).unwrap_or_default();
        let comment = Some(decode(&node.comment, encoding))
            .filter(|it| it.chars().any(|it| it != TITLE_END && !it.is_whitespace()))
            .map(|it| it.trim_matches(TITLE_END).replace(TITLE_END, "\n"))
            .unwrap_or_default();
        let is_usual = node.comment.is_empty()
            || *encoding.encode(&writer::spell(&comment, &mut Losses::new())).0 == *node.comment;
        let spelling = if is_usual { &[] } else { &*node.comment };
        let [is_marked, is_start] = [MARKED, START].map(|flag| node.flags & flag != 0);
        Ok(ReadNode { depth, action, point, label, comment, is_marked, is_start, spelling })
    }

    fn back_to(&mut self, depth: usize) {
        for action in self.moves.drain(depth..) {
            if let Action::Place(point) = action {
                self.board.set(point, None);
            }
        }
    }
}
