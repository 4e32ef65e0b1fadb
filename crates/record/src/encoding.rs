//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::ContentError;

/// The detector is slow, and this much text is plenty for it.
const SAMPLE: usize = 1 << 20;

/// The encoding that a file is read in.
#[derive(Clone, Copy)]
pub struct Choice {
    pub encoding: &'static Encoding,
    is_guess: bool,
}

impl Choice {
    /// The encoding that the user has `given`, or that a byte-order mark shows, or that the file
    /// has `declared`, or else a guess. Converters often copy a declaration but change the bytes,
    /// so whether a file is UTF-8 is for the detector to say.
    pub fn new(
        bytes: &[u8],
        given: Option<&'static Encoding>,
        declared: Option<&'static Encoding>,
    ) -> Self {
        let stated = Encoding::for_bom(bytes).map(|mark| mark.0).or(given);
        let declared = declared.filter(|it| it.output_encoding() != UTF_8);
        match (stated, guess(bytes), declared) {
            (Some(encoding), ..) => Self { encoding, is_guess: false },
            (None, guess, Some(encoding)) if guess != UTF_8 => Self { encoding, is_guess: false },
            (None, encoding, _) => Self { encoding, is_guess: encoding != UTF_8 },
        }
    }

    pub fn doubt(self) -> Option<ContentError> {
        self.is_guess.then(|| ContentError::GuessedEncoding(self.encoding.name()))
    }

    /// A whole text file, with `\n` for every kind of line end, and any doubt with its offset.
    pub fn decode(self, bytes: Vec<u8>) -> (String, Option<(usize, ContentError)>) {
        let (text, damaged) = match self.encoding.decode(&bytes) {
            // Spares a copy of a large file.
            (Cow::Borrowed(text), ..) if text.len() == bytes.len() => {
                (String::from_utf8(bytes).expect("the bytes were borrowed as text"), false)
            }
            (text, _, damaged) => (text.into_owned(), damaged),
        };
        let mut text = unix_lines(text);
        // Old editors and broken copies pad a file with these.
        text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
        let doubt = match self.doubt() {
            Some(doubt) => text.find(|c: char| !c.is_ascii()).zip(Some(doubt)),
            None if damaged => text
                .find(char::REPLACEMENT_CHARACTER)
                .zip(Some(ContentError::Encoding(self.encoding.name()))),
            None => None,
        };
        (text, doubt)
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, but only after weighing every other encoding.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    detector.feed(&bytes[..end], false);
    detector.guess(None, Utf8Detection::Allow)
}

/// Works in place, as the text may be hundreds of megabytes long.
pub fn unix_lines(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let (mut bytes, mut last) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let pair = [std::mem::replace(&mut last, *byte), *byte];
        *byte = if *byte == b'\r' { b'\n' } else { *byte };
        pair != *b"\r\n"
    });
    String::from_utf8(bytes).expect("only ASCII bytes were changed")
}
