//! A file gives the same game after an editor has saved it again, or a person has typed it: with
//! other line ends, letter case, character widths or encoding.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;

/// The samples in the formats that people also type by hand.
const TYPED: [&str; 7] = [SGF, PSQ, REC, SAV, PLAYOK, CONTEST, MOVES];

/// The moves, the players, the result and the rule of a file's only game, as text to compare.
fn gist(bytes: impl AsRef<[u8]>) -> String {
    let record = read(bytes);
    let names = names(&record).map(|name| name.to_lowercase());
    format!("{} {names:?} {:?} {}", tree(&record), record.result(), record.game.start().rule())
}

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, _, _) = encoding.encode(text);
    bytes.into_owned()
}

#[test]
fn any_editor_gives_the_same_game() {
    let ron = write_text(ExportFormat::Ron, &read(SGF));
    for text in TYPED.into_iter().chain([RIF, &ron]) {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let with_byte_order_mark = format!("\u{feff}{text}");
        let variants: [Vec<u8>; 10] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n").into(),
            text.trim_end().into(),
            format!("{text}\x1a").into(),
            format!("My best \x1b[1mgame\x1b[0m of the whole year (final)\n\n{text}").into(),
            format!("```\n{text}```\n").into(),
            utf16(&with_byte_order_mark, u16::to_le_bytes),
            utf16(&with_byte_order_mark, u16::to_be_bytes),
            with_byte_order_mark.into(),
        ];
        for variant in variants {
            assert_eq!(gist(&variant), gist(text), "{}", variant.escape_ascii());
        }
    }
}

#[test]
fn case_and_width_do_not_matter() {
    let wide = |text: &str, which: fn(&char) -> bool| -> String {
        // The full-width forms lie at a fixed distance from ASCII.
        let widen = |c| char::from_u32(u32::from(c) + 0xfee0).unwrap();
        text.chars().map(|c| if which(&c) { widen(c) } else { c }).collect()
    };
    for text in TYPED {
        let spaced = text.replace(' ', "\u{3000}");
        for variant in
            [text.to_uppercase(), text.to_lowercase(), wide(&spaced, char::is_ascii_punctuation)]
        {
            assert_eq!(gist(&variant), gist(text), "{variant}");
        }
        assert_eq!(tree(&read(wide(text, char::is_ascii_graphic))), tree(&read(text)));
    }
    assert_eq!(gist(RIF.replace("h8 i9 j10", "1.H8，2.I9，3.J10")), gist(RIF));
    assert_eq!(gist(PSQ.replace("8,8", "1. 8,8").replace("9,7", "2) 9,7")), gist(PSQ));
}

#[test]
fn a_declared_encoding_is_used_and_a_guessed_one_is_named() {
    // In Big5 and Shift JIS, the second byte of 功 and 表 is a backslash, which is SGF's escape.
    let cases: [(&'static Encoding, &str); 5] = [
        (GBK, "这是一个很常见的开局，白棋在这里没有好的防守办法。"),
        (BIG5, "這是一個很常見的開局，白棋在這裡沒有好的防守辦法，黑棋成功"),
        (SHIFT_JIS, "これはよくある形で、白には受けがありません。評価の表"),
        (WINDOWS_1252, "Åke Müller spelar här"),
        (WINDOWS_1251, "Чёрные выигрывают в этой позиции"),
    ];
    for (encoding, comment) in cases {
        let file = |claim: &str| format!("(;{claim}C[{comment}];B[hh])");
        let declared = file(&format!("CA[{}]", encoding.name()));
        // The second file has been converted to UTF-8, and still has its old declaration.
        for record in [read(encoded(&declared, encoding)), read(&declared)] {
            assert_eq!(record.game.note(NodeId::ROOT).unwrap().comment, comment);
        }
        for claim in ["", "CA[UTF-8]"] {
            let bytes = encoded(&file(claim), encoding);
            assert!(report(&bytes).ends_with(&format!("{} is a guess", encoding.name())));
            assert_eq!(
                read_despite_warnings(bytes).game.note(NodeId::ROOT).unwrap().comment,
                comment
            );
        }
    }
    let xml = RIF.replace("?>", " encoding=\"ISO-8859-1\"?>").replace("Ann", "Åke");
    assert_eq!(names(&read(encoded(&xml, WINDOWS_1252)))[0], "Åke");
}

#[test]
fn a_wrong_encoding_swallows_no_move_and_the_right_one_can_be_given() {
    // In Big5, 功 ends with the byte of a backslash, which in another encoding escapes the `]`.
    let bytes = encoded("(;PB[成功];B[hh])", BIG5);
    let under = |encoding| read_first(&bytes, ReadHints { encoding, ..ReadHints::default() });
    let right = under(Some(BIG5));
    let wrong = under(Some(WINDOWS_1252));
    assert_eq!(&*names(&right.record)[0], "成功");
    assert_eq!(right.warnings, []);
    assert_eq!(&*tree(&wrong.record), "h8");
    assert_eq!(wrong.warnings.len(), 1);
}

#[test]
fn one_bad_byte_does_not_spoil_utf8() {
    let bytes = ["\u{feff}(;PB[五子棋大师]PW[".as_bytes(), b"\xff];B[hh])"].concat();
    let parsed = read_first(bytes, ReadHints::default());
    assert_eq!(names(&parsed.record)[0], "五子棋大师");
    assert_eq!(parsed.warnings[0].to_string(), "line 1, column 15: the text is not valid UTF-8");
}
