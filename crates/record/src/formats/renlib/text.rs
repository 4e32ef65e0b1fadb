//! The comments and labels of a RenLib library, which are in some Windows code page that the file
//! does not name.

use std::borrow::Cow;

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1257,
};

use crate::Losses;
use crate::reading::encoding::{EncodingChoice, decode_piece, with_unix_line_ends};
use crate::writing::text::paragraphs;

/// This character, a backspace, separates a comment's title from its body.
const TITLE_END: char = '\x08';

/// No more texts than this are needed to tell their encoding.
pub const MOST_SAMPLES: usize = 1000;

/// The encoding of `samples`, which are texts that are more than ASCII, unless one is `given`.
///
/// One comment is too short to show an encoding, and a library that was merged from many may hold a
/// few comments in another. So each group of samples has a vote, and the earliest wins a tie.
pub fn choose_encoding(samples: &[Cow<[u8]>], given: Option<&'static Encoding>) -> EncodingChoice {
    const GROUP_SIZE: usize = 16;
    let votes: Vec<_> = samples
        .chunks(GROUP_SIZE)
        .map(|group| EncodingChoice::new(&group.join(&b' '), given, None))
        .collect();
    let support = |choice: &EncodingChoice| {
        votes.iter().filter(|vote| vote.encoding == choice.encoding).count()
    };
    // Of equal maxima, `max_by_key` takes the last, so the votes are reversed to favour the
    // earliest.
    let winner = votes.iter().copied().rev().max_by_key(support);
    winner.unwrap_or_else(|| EncodingChoice::new(&[], given, None))
}

/// The first Windows code page that holds all of `texts`, and is recognised when they are read
/// again.
pub fn code_page_for(texts: &[&str]) -> Option<&'static Encoding> {
    // The Chinese GBK also has Cyrillic letters and Japanese kana, but Russian and Japanese systems
    // do not use it. So their own code pages are tried before it.
    let mut code_pages = vec![WINDOWS_1252, WINDOWS_1251, WINDOWS_1250, WINDOWS_1257];
    let is_kana = |c| ('ぁ'..='ヺ').contains(&c);
    if texts.iter().any(|text| text.contains(is_kana)) {
        code_pages.push(SHIFT_JIS);
    }
    code_pages.extend([GBK, BIG5, SHIFT_JIS, EUC_KR]);
    code_pages.into_iter().find(|&code_page| {
        texts.iter().all(|text| fits(text, code_page)) && is_recognised(texts, code_page)
    })
}

fn is_recognised(texts: &[&str], encoding: &'static Encoding) -> bool {
    let encoded = texts.iter().map(|text| encode(text, encoding));
    let samples: Vec<_> = encoded.filter(|bytes| !bytes.is_ascii()).take(MOST_SAMPLES).collect();
    choose_encoding(&samples, None).encoding == encoding
}

/// Whether `encoding` has every character of `text`.
pub fn fits(text: &str, encoding: &'static Encoding) -> bool {
    decode_piece(&encode(text, encoding), encoding) == text
}

pub fn encode<'a>(text: &'a str, encoding: &'static Encoding) -> Cow<'a, [u8]> {
    let (bytes, _, _) = encoding.encode(text);
    bytes
}

pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    // Most nodes have no text, and are spared the decoder.
    if bytes.is_empty() {
        String::new()
    } else {
        with_unix_line_ends(decode_piece(bytes, encoding))
    }
}

/// Decodes a comment, whose title becomes its first line. A blank comment becomes empty.
pub fn decode_comment(bytes: &[u8], encoding: &'static Encoding) -> String {
    let text = decode(bytes, encoding);
    if text.chars().all(|c| c == TITLE_END || c.is_whitespace()) {
        return String::new();
    }
    text.trim_matches(TITLE_END).replace(TITLE_END, "\n")
}

/// A comment as RenLib spells it. One line is all title, and several lines are all body.
pub fn spell_comment(comment: &str, losses: &mut Losses) -> String {
    let text = paragraphs(comment, losses).replace('\n', "\r\n");
    if text.contains('\n') { format!("{TITLE_END}{text}") } else { text }
}
