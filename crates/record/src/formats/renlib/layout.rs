//! The bytes of a RenLib library.
//!
//! After a header come the nodes of the tree, depth first. A node is a byte for its point and a
//! byte of flags, and then whatever those announce: two more bytes of flags, a comment, and a
//! label. Two of the flags give the tree its shape, by saying whether a node has children, and a
//! later sibling.

use std::borrow::Cow;

use gomoku_rules::{Point, Size};

use crate::{ContentError, Location, ReadError};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
/// The header has the signature, two bytes for the version, and padding.
const HEADER_LENGTH: usize = 20;
// A version is a major number and a minor one. Files up to the newest are read.
const NEWEST_VERSION: [u8; 2] = [3, 4];
const WRITTEN_VERSION: [u8; 2] = [3, 0];
/// The oldest files have no header, and begin with this byte for a move in the centre.
const CENTRE: u8 = 0x78;

// The flags of a node.

/// Another child of the same parent comes after this node's branch.
pub const HAS_SIBLING: u8 = 0x80;
/// The node has no children.
pub const IS_LEAF: u8 = 0x40;
/// A comment follows, whose last character has its high bit set.
const HAS_OLD_COMMENT: u8 = 0x20;
pub const IS_MARKED: u8 = 0x10;
/// A comment follows, which a zero ends.
pub const HAS_COMMENT: u8 = 0x08;
/// RenLib opens the library at this node.
pub const IS_START: u8 = 0x04;
/// The node only puts a label on its point, and plays no stone.
pub const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow.
pub const HAS_MORE_FLAGS: u8 = 0x01;
/// This flag is in the second of the two bytes that [`HAS_MORE_FLAGS`] announces.
pub const HAS_LABEL: u8 = 0x01;

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn header() -> Vec<u8> {
    let mut header = [SIGNATURE, &WRITTEN_VERSION].concat();
    header.resize(HEADER_LENGTH, 0xff);
    header
}

/// The byte for a point is `16 * y + x + 1`, from the top left. The byte 0 stands for no point, as
/// in a pass or the root.
pub fn encode_point(point: Option<Point>) -> u8 {
    let Some(point) = point else {
        return 0;
    };
    let (x, y) = Size::DEFAULT.top_down(point);
    (16 * y + x + 1) as u8
}

pub fn decode_point(byte: u8) -> Result<Option<Point>, ContentError> {
    if byte == 0 {
        return Ok(None);
    }
    let index = usize::from(byte - 1);
    match Size::DEFAULT.point_from_top(index % 16, index / 16) {
        Some(point) => Ok(Some(point)),
        None => Err(ContentError::OffBoard(format!("{byte:#04x}"), Size::DEFAULT)),
    }
}

/// A node as the file has it.
pub struct RawNode<'a> {
    pub location: Location,
    pub point_byte: u8,
    flags: u8,
    pub comment: Cow<'a, [u8]>,
    pub label: &'a [u8],
}

impl RawNode<'_> {
    pub fn has_flag(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

/// The iterator over a file's nodes. It ends early if a node is cut short.
#[derive(Clone)]
pub struct RawNodes<'a> {
    /// The bytes that are still to be read.
    pub rest: &'a [u8],
    /// The length of the whole file.
    length: usize,
}

impl<'a> RawNodes<'a> {
    /// Checks the header of `file`, and stands before its first node.
    pub fn new(file: &'a [u8]) -> Result<Self, ReadError> {
        // A file of the oldest kind has no header to check.
        if let [CENTRE, _, ..] = file {
            return Ok(Self { rest: file, length: file.len() });
        }
        if !has_signature(file) {
            let start = String::from_utf8_lossy(&file[..file.len().min(SIGNATURE.len())]);
            return Err(ContentError::expected_like("RenLib", &start).at(Location::Byte(1)));
        }
        let Some((header, rest)) = file.split_at_checked(HEADER_LENGTH) else {
            return Err(ContentError::CutShort.at(Location::Byte(file.len())));
        };
        let major = header[SIGNATURE.len()];
        let minor = header[SIGNATURE.len() + 1];
        if [major, minor] > NEWEST_VERSION {
            let location = Location::Byte(SIGNATURE.len() + 1);
            return Err(ContentError::RenLibVersion { major, minor }.at(location));
        }
        Ok(Self { rest, length: file.len() })
    }

    /// The location of the next byte.
    pub fn location(&self) -> Location {
        Location::Byte(self.length - self.rest.len() + 1)
    }

    fn take_pair(&mut self) -> Option<[u8; 2]> {
        let [first, second, rest @ ..] = self.rest else {
            return None;
        };
        self.rest = rest;
        Some([*first, *second])
    }

    /// Takes a text up to and including the byte that `is_last`, and its padding to an even length.
    fn take_text(&mut self, is_last: fn(u8) -> bool) -> Option<&'a [u8]> {
        let length = self.rest.iter().position(|&byte| is_last(byte))? + 1;
        let text = &self.rest[..length];
        self.rest = self.rest.get(length.next_multiple_of(2)..).unwrap_or_default();
        Some(text)
    }

    /// Takes a text that a zero ends.
    fn take_string(&mut self) -> Option<&'a [u8]> {
        self.take_text(|byte| byte == 0)?.strip_suffix(&[0])
    }

    /// Takes a comment of the old kind, whose last character has its high bit set.
    fn take_old_comment(&mut self) -> Option<Vec<u8>> {
        const HIGH_BIT: u8 = 0x80;
        let mut comment = self.take_text(|byte| byte >= HIGH_BIT)?.to_vec();
        let last = comment.pop()? - HIGH_BIT;
        if last != 0 {
            comment.push(last);
        }
        Some(comment)
    }
}

impl<'a> Iterator for RawNodes<'a> {
    type Item = RawNode<'a>;

    fn next(&mut self) -> Option<RawNode<'a>> {
        let location = self.location();
        let [point_byte, flags] = self.take_pair()?;
        let [_, more_flags] = if flags & HAS_MORE_FLAGS != 0 { self.take_pair()? } else { [0, 0] };
        let comment = if flags & HAS_COMMENT != 0 {
            Cow::Borrowed(self.take_string()?)
        } else if flags & HAS_OLD_COMMENT != 0 {
            Cow::Owned(self.take_old_comment()?)
        } else {
            Cow::Borrowed(&[][..])
        };
        let label = if more_flags & HAS_LABEL != 0 { self.take_string()? } else { &[] };
        Some(RawNode { location, point_byte, flags, comment, label })
    }
}
