//! The part of a comment that is shown.
//!
//! Laying text out takes hundreds of times its size in memory, so a very long comment is read and
//! edited a page at a time.

use std::ops::Range;

use gomoku_rules::NodeId;

/// The usual length of a page.
const PAGE_BYTES: usize = 4000;
/// Typing can stretch a page to this length. A comment of at most this length is a single page.
const LONGEST_PAGE_BYTES: usize = 2 * PAGE_BYTES;

/// The page that the user has turned to in one position's comment. Any other comment starts at its
/// first page.
#[derive(Clone, Copy)]
pub(super) struct CommentBookmark {
    pub node: NodeId,
    pub page: CommentPage,
}

/// A page, known by the text on either side of it, so that typing in it moves neither of its ends.
#[derive(Clone, Copy)]
pub(super) struct CommentPage {
    bytes_before: usize,
    /// How many bytes follow the page, unless that would make it too long and it has to end sooner.
    least_bytes_after: usize,
}

impl CommentPage {
    pub const FIRST: Self = Self { bytes_before: 0, least_bytes_after: 0 };

    /// The bytes of `comment` that are on this page.
    pub fn range(self, comment: &str) -> Range<usize> {
        let start = comment.floor_char_boundary(self.bytes_before);
        let mut end = comment.len().saturating_sub(self.least_bytes_after).max(start);
        if end - start > LONGEST_PAGE_BYTES {
            end = start + PAGE_BYTES;
        }
        start..comment.floor_char_boundary(end)
    }

    /// The next page, or this one if it is the last.
    pub fn next(self, comment: &str) -> Self {
        let end = self.range(comment).end;
        if end == comment.len() {
            return self;
        }
        Self { bytes_before: end, least_bytes_after: 0 }
    }

    /// The page before, or this one if it is the first.
    pub fn previous(self, comment: &str) -> Self {
        let start = self.range(comment).start;
        if start == 0 {
            return self;
        }
        Self {
            bytes_before: start.saturating_sub(PAGE_BYTES),
            least_bytes_after: comment.len() - start,
        }
    }

    /// Returns the whole comment with `text` in the place of this page, and makes this page span
    /// exactly `text`.
    pub fn replace_text(&mut self, comment: &str, text: &str) -> String {
        let Range { start, end } = self.range(comment);
        *self = Self { bytes_before: start, least_bytes_after: comment.len() - end };
        [&comment[..start], text, &comment[end..]].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_make_up_the_comment_and_an_edit_keeps_the_rest() {
        let comment = "五子棋 x".repeat(3000);
        // Paging to the end gives the whole comment.
        let mut page = CommentPage::FIRST;
        let mut texts = Vec::new();
        while texts.concat() != comment {
            let text = &comment[page.range(&comment)];
            assert!(text.len() <= LONGEST_PAGE_BYTES);
            texts.push(text);
            assert!(texts.len() < 10);
            page = page.next(&comment);
        }

        // An edit of the second page leaves the other pages as they were.
        let mut second = CommentPage::FIRST.next(&comment);
        let edited = second.replace_text(&comment, "new");
        assert_eq!(edited, [texts[0], "new", &texts[2..].concat()].concat());
        assert_eq!(&edited[second.range(&edited)], "new");
        assert_eq!(&edited[second.previous(&edited).range(&edited)], texts[0]);
    }
}
