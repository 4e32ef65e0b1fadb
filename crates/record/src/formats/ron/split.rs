//! Finding the games in a RON file without parsing them, by its brackets and its layout.

use crate::{ContentError, ReadLimit, scan};

/// The file must begin within this many lines.
const MOST_TITLE_LINES: usize = 100;

/// The offset at which the file begins, below any title: at `Gomoku(version` or `(version`.
pub fn find_start(text: &str) -> Option<usize> {
    let line_starts = scan::lines(text).map(|line| scan::offset(text, line));
    line_starts.take(MOST_TITLE_LINES).find(|&offset| begins_file(&text[offset..]))
}

fn begins_file(text: &str) -> bool {
    let after_name = scan::strip_prefix(text, "gomoku").unwrap_or(text);
    let fields = scan::strip_prefix(after_name, "(");
    fields.is_some_and(|fields| scan::starts_with(skip_blank(fields), "version"))
}

/// Whether nothing but RON's own comments stands above the start of the file.
pub fn has_only_comments_above(text: &str) -> bool {
    find_start(skip_blank(text)) == Some(0)
}

/// What follows any space and comments at the start of `text`.
pub fn skip_blank(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let comment_length = if text.starts_with("//") {
            text.find('\n')
        } else if text.starts_with("/*") {
            text.find("*/").map(|offset| offset + "*/".len())
        } else {
            return text;
        };
        text = &text[comment_length.unwrap_or(text.len())..];
    }
}

/// The iterator over the brackets and commas outside strings and comments, each with its offset.
struct Punctuation<'a> {
    text: &'a str,
    next_offset: usize,
}

impl<'a> Punctuation<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, next_offset: 0 }
    }

    /// The offset just past the string whose opening quote is at `quote`, unless it is never
    /// closed.
    fn string_end(&self, quote: usize) -> Option<usize> {
        let mut offset = quote + 1;
        let before_hashes = self.text[..quote].trim_end_matches('#');
        // A raw string such as `r#"…"#` has no escapes, and closes with as many hashes as it opened
        // with.
        if before_hashes.ends_with('r') {
            let closing = format!("\"{}", &self.text[before_hashes.len()..quote]);
            return Some(offset + self.text[offset..].find(&closing)? + closing.len());
        }
        loop {
            match self.text.as_bytes().get(offset)? {
                b'"' => return Some(offset + 1),
                b'\\' => offset += 2,
                _ => offset += 1,
            }
        }
    }
}

impl Iterator for Punctuation<'_> {
    type Item = (usize, u8);

    fn next(&mut self) -> Option<(usize, u8)> {
        loop {
            let offset = self.next_offset;
            let byte = *self.text.as_bytes().get(offset)?;
            self.next_offset += 1;
            match byte {
                b'(' | b')' | b'[' | b']' | b',' => return Some((offset, byte)),
                b'"' => self.next_offset = self.string_end(offset)?,
                b'/' => {
                    // A comment is skipped. A slash that begins none is already behind.
                    let comment_end = scan::offset(self.text, skip_blank(&self.text[offset..]));
                    self.next_offset = self.next_offset.max(comment_end);
                }
                // Any other byte is part of a name or a number, or is space or other punctuation.
                _ => {}
            }
        }
    }
}

/// The offset of the first of the `wanted` brackets and commas, outside strings and comments.
pub fn find_punctuation(text: &str, wanted: &[u8]) -> Option<usize> {
    let (offset, _) = Punctuation::new(text).find(|(_, byte)| wanted.contains(byte))?;
    Some(offset)
}

/// The offset of the next game, given that `text` begins with a game. It is found only if the games
/// are laid out as we write them, each opening with a bracket on a line of its own.
pub fn find_next_game(text: &str) -> Option<usize> {
    let is_laid_out = text.strip_prefix('(')?.trim_start_matches(' ').starts_with('\n');
    if !is_laid_out {
        return None;
    }
    let mut line_ends = text.match_indices('\n').map(|(offset, _)| offset);
    line_ends.find(|&offset| opens_game(&text[offset + 1..]))
}

/// Whether `text` begins with a game. A step may be laid out like a game too, but begins with other
/// fields.
fn opens_game(text: &str) -> bool {
    const STEP_FIELDS: [&str; 4] = ["action", "variation", "ms", "note"];
    let Some((first_line, rest)) = text.split_once('\n') else {
        return false;
    };
    if first_line.trim() != "(" {
        return false;
    }
    let (field, _) = scan::split_while(rest.trim_start(), |c| c.is_ascii_lowercase());
    !field.is_empty() && !STEP_FIELDS.contains(&field)
}

/// How far a game reaches in the text.
pub struct GameExtent {
    pub length: usize,
    /// Why the game is not to be parsed: it is cut short, or it is too large.
    pub fault: Option<ContentError>,
}

/// Measures the game that `text` begins with. Its limits are checked here, since parsing one that
/// is too large would already take the memory that they are there to save.
pub fn measure_game(text: &str) -> GameExtent {
    // A step is within the game's brackets, those of a list, and its own. Any deeper item of a list
    // is a label, a mark or the like.
    const STEP_DEPTH: usize = 3;
    let mut depth: usize = 0;
    let mut steps = 0;
    let mut marks = 0;
    let mut after_last_punctuation = 0;
    for (offset, byte) in Punctuation::new(text) {
        match byte {
            // A comma only moves `after_last_punctuation` on.
            b',' => {}
            b'(' | b'[' => {
                depth += 1;
                // The bracket of a field's value has a name before it, and that of an item has
                // none.
                let is_item = skip_blank(&text[after_last_punctuation..offset]).is_empty();
                if is_item && depth == STEP_DEPTH {
                    steps += 1;
                } else if is_item && depth > STEP_DEPTH {
                    marks += 1;
                }
            }
            // What is left are closing brackets. The one at depth 1 ends the game.
            _ if depth > 1 => depth -= 1,
            _ => {
                let checked = ReadLimit::Steps.check(steps).and(ReadLimit::Marks.check(marks));
                return GameExtent { length: offset + 1, fault: checked.err() };
            }
        }
        after_last_punctuation = offset + 1;
    }
    GameExtent { length: text.len(), fault: Some(ContentError::CutShort) }
}
