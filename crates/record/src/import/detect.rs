//! Telling a file's format and its encoding from its content.
//!
//! Some formats have a *signature*: a start such as SGF's `(;` that shows them beyond doubt. The
//! others can only be *resembled*. The file's name counts only where the content leaves doubt.

use crate::formats::{contest, diagram, json, moves, playok, pos, psq, renlib, rif, ron, sav, sgf};
use crate::reading::encoding::{Decoded, EncodingChoice};
use crate::{Format, ReadError, ReadHints, scan};

/// A format shows itself within this many bytes from the start.
pub const HEAD_BYTES: usize = 1 << 16;

/// A signature that has fewer bytes than this before it is trusted, even if those look binary.
const MOST_ODD_BYTES: usize = 32;

/// The part of a file that shows its format.
pub fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(HEAD_BYTES)]
}

/// Decodes a text file, minding the encoding that XML or SGF may declare.
pub fn decode(bytes: Vec<u8>, hints: ReadHints) -> Decoded {
    let start = String::from_utf8_lossy(head(&bytes));
    let declared = rif::declared_encoding(&start).or_else(|| sgf::declared_encoding(&start));
    EncodingChoice::new(&bytes, hints.encoding, declared).decode(bytes)
}

/// The format of a file that is no archive. The surest signs are tried first.
pub fn format(bytes: &[u8], hints: ReadHints) -> Result<Format, ReadError> {
    if renlib::has_signature(bytes) {
        return Ok(Format::Lib);
    }
    let text = decode(head(bytes).into(), hints).text;
    // A short list of moves can fit `.pos` by chance.
    if pos::fits(bytes) && (hints.named == Some(Format::Pos) || !moves::is_only_moves(&text)) {
        return Ok(Format::Pos);
    }
    if scan::trim(&text).is_empty() && bytes.len() <= HEAD_BYTES {
        return Err(ReadError::Empty);
    }
    // JSON about anything else must not pass for a list of moves.
    if json::is_json(&text) {
        return if json::find_start(&text).is_some() {
            Ok(Format::Json)
        } else {
            Err(ReadError::NoGame)
        };
    }
    if let Some(format) = by_signature(&text) {
        return Ok(format);
    }
    if let Some(format) = by_resemblance(&text)
        && !is_overruled_by_name(format, hints.named, &text)
    {
        return Ok(format);
    }
    // The name decides, unless it says zip: a real archive would have been known by its first
    // bytes.
    if let Some(named) = hints.named
        && named != Format::Zip
    {
        return Ok(named);
    }
    if renlib::is_headerless(bytes) { Ok(Format::Lib) } else { Err(ReadError::NoGame) }
}

/// The text format whose signature comes first, since a comment may quote any other.
fn by_signature(text: &str) -> Option<Format> {
    let signatures = [
        (Format::Ron, ron::find_start(text)),
        (Format::Sgf, sgf::find_start(text)),
        (Format::Psq, psq::find_start(text)),
        (Format::Rif, rif::find_start(text)),
        (Format::PlayOk, playok::find_start(text)),
        (Format::Contest, contest::find_start(text)),
        (Format::Json, json::find_start(text)),
    ];
    let found = signatures.into_iter().filter_map(|(format, offset)| Some((format, offset?)));
    let (format, offset) = found.min_by_key(|&(_, offset)| offset)?;
    // A long binary file can contain a short signature by chance, and that does not count.
    let is_chance = offset >= MOST_ODD_BYTES && is_binary(&text[..offset]);
    if is_chance { None } else { Some(format) }
}

/// The first format without a signature that `text` looks like.
fn by_resemblance(text: &str) -> Option<Format> {
    if is_binary(text) {
        None
    } else if diagram::find_start(text).is_some() {
        Some(Format::Diagram)
    } else if sav::resembles(text) {
        Some(Format::Sav)
    } else if psq::resembles_rec(text) {
        Some(Format::Rec)
    } else if moves::resembles(text) {
        Some(Format::Moves)
    } else {
        None
    }
}

/// Whether `text` is more likely a damaged file of the format that it is `named` for.
fn is_overruled_by_name(resembled: Format, named: Option<Format>, text: &str) -> bool {
    match resembled {
        // A .psq that has lost its header looks like a .rec, whose points are all one off.
        Format::Rec => named == Some(Format::Psq),
        // Almost any damaged file has something like a point in it.
        Format::Moves => named.is_some() && !moves::has_a_clean_line(text),
        _ => false,
    }
}

/// Whether more than one character in 16 is a control character. Text that is copied from a
/// terminal has a few of them too.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    controls * 16 > text.chars().count()
}
