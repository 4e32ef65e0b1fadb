//! The part of a comment that is on show. Laying text out takes hundreds of times its size in
//! memory, so a very long comment is read and edited a page at a time.

use std::ops::Range;

/// In bytes. Typing can stretch a page to twice this, and a comment up to that long is one page.
const PAGE: usize = 4000;

#[derive(Clone, Copy, Default)]
pub struct Excerpt {
    /// How many bytes come before it, and how many after it at least.
    before: usize,
    after: usize,
}

impl Excerpt {
    pub fn range(self, comment: &str) -> Range<usize> {
        let start = comment.floor_char_boundary(self.before);
        let end = comment.len().saturating_sub(self.after).max(start);
        start..comment.floor_char_boundary(if end - start > 2 * PAGE { start + PAGE } else { end })
    }

    /// The next page, or the one before.
    pub fn turned(self, forward: bool, comment: &str) -> Self {
        let Range { start, end } = self.range(comment);
        match forward {
            true if end == comment.len() => self,
            true => Self { before: end, after: 0 },
            false if start == 0 => self,
            false => Self { before: start.saturating_sub(PAGE), after: comment.len() - start },
        }
    }

    /// The whole comment, with `text` in the place of this part.
    pub fn replace(&mut self, comment: &str, text: &str) -> String {
        let Range { start, end } = self.range(comment);
        *self = Self { before: start, after: comment.len() - end };
        [&comment[..start], text, &comment[end..]].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_make_up_the_comment_and_an_edit_keeps_the_rest() {
        let comment = "五子棋 x".repeat(3000);
        let (mut excerpt, mut pages) = (Excerpt::default(), Vec::new());
        while pages.concat() != comment {
            pages.push(comment[excerpt.range(&comment)].to_owned());
            excerpt = excerpt.turned(true, &comment);
            assert!(pages.len() < 10 && pages.iter().all(|page| page.len() <= 2 * PAGE));
        }

        let mut second = Excerpt::default().turned(true, &comment);
        let edited = second.replace(&comment, "new");
        assert_eq!(edited, [&pages[0], "new", &pages[2..].concat()].concat());
        assert_eq!(&edited[second.range(&edited)], "new");
        assert_eq!(edited[second.turned(false, &edited).range(&edited)], pages[0]);
    }
}
