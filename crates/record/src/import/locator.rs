//! Turning byte offsets into the lines and columns that an editor shows.

use crate::Location;

/// Counts lines and columns onwards from the last offset that it was asked about, so that a file
/// full of faults is still read in linear time.
pub struct Locator<'a> {
    text: &'a str,
    /// The last offset that was asked about, which is at `line` and `column`.
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    /// Turns a [`Location::Byte`] into a [`Location::Text`], and leaves any other as it is.
    pub fn locate(&mut self, location: Location) -> Location {
        let Location::Byte(number) = location else {
            return location;
        };
        let offset = self.text.floor_char_boundary(number - 1);
        if offset < self.offset {
            *self = Self::new(self.text);
        }
        let passed = &self.text[self.offset..offset];
        match passed.rsplit_once('\n') {
            Some((_, last_line)) => {
                self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
                self.column = 1 + last_line.chars().count();
            }
            None => self.column += passed.chars().count(),
        }
        self.offset = offset;
        Location::Text { line: self.line, column: self.column }
    }
}
