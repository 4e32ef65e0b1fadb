//! Finding the games in a file without parsing them, so that each can be read, or fail, alone.

use crate::{ContentError, ReadLimit, scan};

const TITLE_LINES: usize = 100;

/// Where the file begins, below any title.
pub fn find(text: &str) -> Option<usize> {
    let starts = scan::lines(text).map(|line| scan::offset(text, line));
    starts.take(TITLE_LINES).find(|&at| {
        let named = scan::strip(&text[at..], "gomoku").unwrap_or(&text[at..]);
        scan::strip(named, "(").is_some_and(|rest| scan::strip(blank(rest), "version").is_some())
    })
}

/// What follows any space and comments.
pub fn blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = if text.starts_with("//") {
            text.find('\n')
        } else if text.starts_with("/*") {
            text.find("*/").map(|at| at + 2)
        } else {
            return text;
        };
        text = &text[end.unwrap_or(text.len())..];
    }
}

/// The brackets and commas outside strings and comments, with their offsets.
pub fn signs(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (bytes, mut next) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let (at, byte) = (next, *bytes.get(next)?);
            next += 1;
            match byte {
                b'(' | b')' | b'[' | b']' | b',' => return Some((at, byte)),
                b'/' => next = next.max(text.len() - blank(&text[at..]).len()),
                b'"' => {
                    let before = text[..at].trim_end_matches('#');
                    if before.ends_with('r') {
                        let close = format!("\"{}", &text[before.len()..at]);
                        next += text[next..].find(&close)? + close.len();
                    } else {
                        while *bytes.get(next)? != b'"' {
                            next += if bytes[next] == b'\\' { 2 } else { 1 };
                        }
                        next += 1;
                    }
                }
                _ => {}
            }
        }
    })
}

/// Where the next game begins, if the games are laid out as we write them: each opens with a bracket
/// on a line of its own. A step may be laid out so too, but has other fields.
pub fn next_game(text: &str) -> Option<usize> {
    let opens_game = |text: &str| {
        let (first, rest) = text.split_once('\n').unwrap_or_default();
        let (field, _) = scan::span(rest.trim_start(), |c| c.is_ascii_lowercase());
        first.trim() == "(" && !["", "action", "variation", "ms", "note"].contains(&field)
    };
    text.strip_prefix('(').filter(|rest| rest.trim_start_matches(' ').starts_with('\n'))?;
    text.match_indices('\n').map(|(at, _)| at).find(|&at| opens_game(&text[at + 1..]))
}

/// The length of the game that `text` begins with, and whether it is small enough to parse.
pub fn game(text: &str) -> (usize, Result<(), ContentError>) {
    // A step is a list's item within its game. Any deeper list holds labels or marks.
    const STEP: usize = 3;
    let (mut depth, mut steps, mut marks, mut last) = (0_usize, 0, 0, 0);
    for (at, sign) in signs(text) {
        let is_item = || blank(&text[last..at]).is_empty();
        match sign {
            b'(' | b'[' => {
                depth += 1;
                steps += usize::from(depth == STEP && is_item());
                marks += usize::from(depth > STEP && is_item());
            }
            b',' => {}
            _ if depth > 1 => depth -= 1,
            _ => return (at + 1, ReadLimit::Steps.check(steps).and(ReadLimit::Marks.check(marks))),
        }
        last = at + 1;
    }
    (text.len(), Err(ContentError::CutShort))
}
