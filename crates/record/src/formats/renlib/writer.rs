//! Writing a RenLib library a node at a time, in an encoding that RenLib can show.
//!
//! A node's flags say whether it has children and a later sibling, which only the nodes after it
//! can tell. So the writer goes back and sets those two flags.

use encoding_rs::{Encoding, UTF_8};
use gomoku_rules::Point;

use super::layout::{
    self, HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_SIBLING, IS_LEAF, IS_MARKED, IS_NO_MOVE,
    IS_START,
};
use super::text;
use crate::writing::text::one_line;
use crate::{Loss, Losses};

/// A node for a [`Writer`].
#[derive(Default)]
pub struct NodeToWrite<'a> {
    /// How many nodes are above this one. The root's depth is 0.
    pub depth: usize,
    /// The point of the stone or the label. The root and a pass have none.
    pub point: Option<Point>,
    /// Whether the node only puts its label on the point, and plays no stone.
    pub is_only_note: bool,
    /// Whether the move is marked.
    pub is_marked: bool,
    /// Whether RenLib is to open the library at this node.
    pub is_start: bool,
    /// The comment, as [`Writer::comment`] encodes it.
    pub comment: &'a [u8],
    /// The label, as [`Writer::label`] encodes it.
    pub label: &'a [u8],
}

impl NodeToWrite<'_> {
    fn flags(&self) -> u8 {
        let flag_if = |condition: bool, flag: u8| if condition { flag } else { 0 };
        flag_if(self.is_only_note, IS_NO_MOVE)
            | flag_if(self.is_marked, IS_MARKED)
            | flag_if(self.is_start, IS_START)
            | flag_if(!self.comment.is_empty(), HAS_COMMENT)
            // The flag for a label is not in this byte, but in two more that this flag announces.
            | flag_if(!self.label.is_empty(), HAS_MORE_FLAGS)
    }
}

/// Builds the bytes of a library.
pub struct Writer {
    bytes: Vec<u8>,
    /// The path from the root to the last node that was added.
    open_nodes: Vec<OpenNode>,
    encoding: &'static Encoding,
}

/// A node whose flags may still change.
struct OpenNode {
    depth: usize,
    /// Where the node's byte of flags is in the library's bytes.
    flags_offset: usize,
}

impl Writer {
    /// Begins a library. If no encoding is `wanted`, it chooses one for the `texts` that are to
    /// come.
    pub fn new<'a>(
        wanted: Option<&'static Encoding>,
        texts: impl Iterator<Item = &'a str>,
        losses: &mut Losses,
    ) -> Self {
        let encoding = match wanted {
            Some(encoding) => encoding.output_encoding(),
            None => encoding_for(texts, losses),
        };
        Self { bytes: layout::header(), open_nodes: Vec::new(), encoding }
    }

    /// Encodes a comment for this library, laid out as RenLib expects: one line is the comment's
    /// title, and several lines are its body, with CRLF between them.
    pub fn comment(&self, comment: &str, losses: &mut Losses) -> Vec<u8> {
        self.encode(&text::spell_comment(comment, losses), losses)
    }

    /// Encodes a label for this library.
    pub fn label(&self, label: &str, losses: &mut Losses) -> Vec<u8> {
        self.encode(&one_line(label, losses), losses)
    }

    /// Encodes `words` for this library. A character that the encoding lacks becomes `?`.
    fn encode(&self, words: &str, losses: &mut Losses) -> Vec<u8> {
        if words.is_ascii() || text::fits(words, self.encoding) {
            return text::encode(words, self.encoding).into_owned();
        }
        losses.insert(Loss::Characters);
        let fitting = words.replace(|c: char| !text::fits(&c.to_string(), self.encoding), "?");
        text::encode(&fitting, self.encoding).into_owned()
    }

    /// Adds the next node. Nodes must come depth first, beginning with the root.
    pub fn add(&mut self, node: NodeToWrite) {
        self.mark_leaf_unless_deeper(node.depth);
        // Leave the branches that end here. A node at the same depth has the new one as its
        // sibling.
        while let Some(closed) = self.open_nodes.pop_if(|open| open.depth >= node.depth) {
            if closed.depth == node.depth {
                self.bytes[closed.flags_offset] |= HAS_SIBLING;
            }
        }

        self.bytes.push(layout::encode_point(node.point));
        self.open_nodes.push(OpenNode { depth: node.depth, flags_offset: self.bytes.len() });
        self.bytes.push(node.flags());
        if !node.label.is_empty() {
            // These are the two bytes of flags that `HAS_MORE_FLAGS` has announced.
            self.bytes.extend([0, HAS_LABEL]);
        }
        self.add_text(node.comment);
        self.add_text(node.label);
    }

    /// Adds `text` with a zero to end it, padded to an even length. An empty text is not written.
    fn add_text(&mut self, text: &[u8]) {
        if !text.is_empty() {
            self.bytes.extend(text);
            self.bytes.push(0);
            let even_length = self.bytes.len().next_multiple_of(2);
            self.bytes.resize(even_length, 0);
        }
    }

    /// Marks the last node as a leaf, unless the next one is deeper and so is its child.
    fn mark_leaf_unless_deeper(&mut self, next_depth: usize) {
        if let Some(last) = self.open_nodes.last()
            && next_depth <= last.depth
        {
            self.bytes[last.flags_offset] |= IS_LEAF;
        }
    }

    /// The whole file.
    pub fn finish(mut self) -> Vec<u8> {
        self.mark_leaf_unless_deeper(0);
        self.bytes
    }
}

/// A code page that holds all of `texts`. UTF-8 serves if they are all ASCII, and is otherwise the
/// last resort, which is noted as a loss.
fn encoding_for<'a>(
    texts: impl Iterator<Item = &'a str>,
    losses: &mut Losses,
) -> &'static Encoding {
    let beyond_ascii: Vec<_> = texts.filter(|text| !text.is_ascii()).collect();
    if beyond_ascii.is_empty() {
        return UTF_8;
    }
    if let Some(code_page) = text::code_page_for(&beyond_ascii) {
        return code_page;
    }
    losses.insert(Loss::CodePage);
    UTF_8
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251};
    use gomoku_rules::{GameBuilder, Rule, Size};

    use super::*;
    use crate::{ExportFormat, Record, Warnings, renlib};

    #[test]
    fn a_library_has_the_code_page_of_its_language_and_keeps_it() {
        for (comment, encoding) in [
            ("Чёрные выигрывают в этом варианте", WINDOWS_1251),
            ("この形は黒の勝ちになります", SHIFT_JIS),
            ("이 모양에서는 흑이 이깁니다", EUC_KR),
            ("这个变化黑棋必胜", GBK),
            ("Чёрные 흑 ☃ 😀", UTF_8),
        ] {
            let mut builder = GameBuilder::new(Size::DEFAULT);
            builder.note_mut().comment = comment.into();
            let file =
                Record::study(builder.finish(Rule::Renju)).export(ExportFormat::Lib).unwrap();
            // UTF-8 is the last resort, for text that no one code page holds.
            assert_eq!(file.losses.contains(&Loss::CodePage), encoding == UTF_8);

            let record = renlib::read(&file.bytes, None, &mut Warnings::default()).unwrap();
            assert!(record.rule_is_assumed);
            assert_eq!(record.encoding, Some(encoding), "{comment}");

            let again = record.export(ExportFormat::Lib).unwrap();
            assert_eq!(again.bytes, file.bytes);
            assert_eq!(again.losses, Losses::new());
        }
    }
}
