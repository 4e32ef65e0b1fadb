//! Splits a peer's output into lines, however badly it is formed.

use std::io::{BufRead, Read};
use std::iter;

/// This is far longer than any line that means something.
const MAX_LINE_BYTES: usize = 8192;

/// The non-empty lines of a stream, trimmed, whichever way they end and whatever bytes they hold.
/// The tail of an overlong line is dropped, so that no peer can fill our memory.
pub(crate) fn lines(input: impl BufRead) -> impl Iterator<Item = String> {
    let mut bytes = Read::bytes(input).map_while(Result::ok);
    iter::from_fn(move || next_line(&mut bytes)).filter(|line| !line.is_empty())
}

fn next_line(bytes: &mut impl Iterator<Item = u8>) -> Option<String> {
    let is_line_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let first = bytes.find(|byte| !is_line_end(byte))?;
    let mut line = vec![first];
    for byte in bytes.take_while(|byte| !is_line_end(byte)) {
        if line.len() < MAX_LINE_BYTES {
            line.push(byte);
        }
    }
    const BYTE_ORDER_MARK: char = '\u{feff}';
    Some(String::from_utf8_lossy(&line).trim_start_matches(BYTE_ORDER_MARK).trim().to_owned())
}
