//! Writing a library a node at a time, in an encoding that RenLib can show.

use std::borrow::Cow;

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    WINDOWS_1257,
};
use gomoku_rules::{Point, Size};

use super::{
    COMMENT, EXTENDED, LABEL, LEAF, MARKED, NO_MOVE, SIBLING, SIGNATURE, START, TITLE_END,
    choose_encoding,
};
use crate::loss::{self, Loss, Losses};

/// A node, with its text as the file has it.
#[derive(Default)]
pub struct NodeToWrite<'a> {
    /// The root's is 0.
    pub depth: usize,
    pub point: Option<Point>,
    pub is_only_note: bool,
    pub is_marked: bool,
    pub is_start: bool,
    pub comment: &'a [u8],
    pub label: &'a [u8],
}

pub struct Writer {
    bytes: Vec<u8>,
    /// The depth of each node that leads to the last one, and where its flags are.
    line: Vec<(usize, usize)>,
    encoding: &'static Encoding,
}

/// The first Windows code page that holds all of `texts`, and is recognised when they are read again.
fn code_page(texts: &[&str]) -> Option<&'static Encoding> {
    let has_kana = texts.iter().any(|text| text.contains(|it| ('ぁ'..='ヺ').contains(&it)));
    // GBK has Cyrillic letters and kana too, but their readers do not use it.
    let small = [WINDOWS_1252, WINDOWS_1251, WINDOWS_1250, WINDOWS_1257];
    let large = [GBK, BIG5, SHIFT_JIS, EUC_KR];
    small.into_iter().chain(has_kana.then_some(SHIFT_JIS)).chain(large).find(|&encoding| {
        texts.iter().all(|text| fits(text, encoding))
            && choose_encoding(texts.iter().map(|it| encoding.encode(it).0), None).encoding
                == encoding
    })
}

/// A comment of several lines is all body, with no title.
pub(super) fn spell(comment: &str, losses: &mut Losses) -> String {
    let text = loss::paragraphs(comment, losses).replace('\n', "\r\n");
    if text.contains('\n') { format!("{TITLE_END}{text}") } else { text }
}

fn fits(text: &str, encoding: &'static Encoding) -> bool {
    encoding.decode_without_bom_handling(&encoding.encode(text).0).0 == text
}

impl Writer {
    /// With no encoding `wanted`, it chooses one for `texts`.
    pub fn new<'a>(
        wanted: Option<&'static Encoding>,
        texts: impl Iterator<Item = &'a str>,
        losses: &mut Losses,
    ) -> Self {
        let chosen = wanted.map(Encoding::output_encoding).or_else(|| {
            let texts: Vec<_> = texts.filter(|it| !it.is_ascii()).collect();
            if texts.is_empty() { Some(UTF_8) } else { code_page(&texts) }
        });
        losses.extend(chosen.is_none().then_some(Loss::CodePage));
        let bytes = [SIGNATURE, &[3, 0], &[0xff; 10]].concat();
        Self { bytes, line: Vec::new(), encoding: chosen.unwrap_or(UTF_8) }
    }

    pub fn comment(&self, text: &str, losses: &mut Losses) -> Vec<u8> {
        self.encode(&spell(text, losses), losses)
    }

    pub fn label(&self, text: &str, losses: &mut Losses) -> Vec<u8> {
        self.encode(&loss::one_line(text, "", losses), losses)
    }

    fn encode(&self, text: &str, losses: &mut Losses) -> Vec<u8> {
        let mut text = Cow::Borrowed(text);
        if !text.is_ascii() && !fits(&text, self.encoding) {
            losses.insert(Loss::Characters);
            let has = |it: char| fits(it.encode_utf8(&mut [0; 4]), self.encoding);
            text = text.chars().map(|it| if has(it) { it } else { '?' }).collect();
        }
        self.encoding.encode(&text).0.into()
    }

    /// Nodes come depth first.
    pub fn add(&mut self, node: NodeToWrite) {
        self.close(node.depth);
        while let Some((depth, flags)) = self.line.pop_if(|it| it.0 >= node.depth) {
            self.bytes[flags] |= if depth == node.depth { SIBLING } else { 0 };
        }
        let position = node.point.map(|point| Size::DEFAULT.top_down(point));
        self.bytes.push(position.map_or(0, |(x, y)| (16 * y + x + 1) as u8));
        self.line.push((node.depth, self.bytes.len()));
        let flags = [
            (node.is_only_note, NO_MOVE),
            (node.is_marked, MARKED),
            (node.is_start, START),
            (!node.comment.is_empty(), COMMENT),
            (!node.label.is_empty(), EXTENDED),
        ];
        self.bytes.push(flags.iter().filter(|it| it.0).map(|it| it.1).sum());
        if !node.label.is_empty() {
            self.bytes.extend([0, LABEL]);
        }
        for text in [node.comment, node.label].into_iter().filter(|text| !text.is_empty()) {
            self.bytes.extend(text);
            self.bytes.resize((self.bytes.len() + 1).next_multiple_of(2), 0);
        }
    }

    /// The last node is a leaf, unless the next is deeper.
    fn close(&mut self, next_depth: usize) {
        if let Some(&(_, flags)) = self.line.last().filter(|it| it.0 >= next_depth) {
            self.bytes[flags] |= LEAF;
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.close(0);
        self.bytes
    }
}

#[test]
fn a_library_has_the_code_page_of_its_language_and_keeps_it() {
    use gomoku_rules::{GameBuilder, Rule};

    use crate::{ExportFormat, Record, Warnings};
    let texts = [
        ("Чёрные выигрывают в этом варианте", WINDOWS_1251),
        ("この形は黒の勝ちになります", SHIFT_JIS),
        ("이 모양에서는 흑이 이깁니다", EUC_KR),
        ("这个变化黑棋必胜", GBK),
        ("Чёрные 흑 ☃ 😀", UTF_8),
    ];
    for (text, encoding) in texts {
        let mut draft = GameBuilder::new(Size::DEFAULT);
        draft.note_mut().comment = text.into();
        let crate::ExportedFile { bytes, losses } =
            Record::study(draft.finish(Rule::Renju)).export(ExportFormat::Lib).unwrap();
        assert_eq!(losses.contains(&Loss::CodePage), encoding == UTF_8);
        let record = super::read(&bytes, None, &mut Warnings::default()).unwrap();
        assert!(record.rule_is_assumed && record.encoding == Some(encoding), "{text}");
        assert_eq!(
            record.export(ExportFormat::Lib).unwrap(),
            crate::ExportedFile { bytes, losses: Losses::new() }
        );
    }
}
