//! Turning a file's bytes into text. Many files are in a Windows code page, and few say which.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::ContentError;

/// The detector is slow, and this many bytes from the first that is not ASCII are plenty for it.
const SAMPLE_BYTES: usize = 1 << 20;

/// The encoding that a file is read in.
#[derive(Clone, Copy)]
pub struct EncodingChoice {
    pub encoding: &'static Encoding,
    /// Whether the bytes are not UTF-8 and nothing names their encoding.
    is_guess: bool,
}

/// The text of a file.
pub struct Decoded {
    /// The text, with `\n` for every kind of line end.
    pub text: String,
    /// Why the text may be wrong, if there is a reason.
    pub doubt: Option<Doubt>,
}

/// A reason to fear that a file's text is not what its author wrote.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// The offset of the first byte that may be wrong.
    pub offset: usize,
    pub cause: ContentError,
}

impl EncodingChoice {
    /// Takes the first that there is of these: the encoding of a byte-order mark, the one that the
    /// user has `given`, the one that the file has `declared`, and a guess.
    pub fn new(
        bytes: &[u8],
        given: Option<&'static Encoding>,
        declared: Option<&'static Encoding>,
    ) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        if let Some(encoding) = marked.or(given) {
            return Self { encoding, is_guess: false };
        }
        // Converters often copy a declaration but change the bytes, so whether a file is UTF-8 is
        // always for the detector to say.
        let guessed = guess(bytes);
        if guessed == UTF_8 {
            return Self { encoding: UTF_8, is_guess: false };
        }
        match declared {
            // The bytes are not UTF-8, so a declaration that amounts to UTF-8 is ignored.
            Some(encoding) if encoding.output_encoding() != UTF_8 => {
                Self { encoding, is_guess: false }
            }
            _ => Self { encoding: guessed, is_guess: true },
        }
    }

    /// The warning that the user should get, if the encoding is only a guess.
    pub fn guess_warning(self) -> Option<ContentError> {
        self.is_guess.then_some(ContentError::GuessedEncoding(self.encoding.name()))
    }

    /// Decodes a whole text file.
    pub fn decode(self, bytes: Vec<u8>) -> Decoded {
        let (decoded, _, has_bad_bytes) = self.encoding.decode(&bytes);
        let text = match decoded {
            // The bytes are the text already, which spares a copy of a large file.
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes).expect("the bytes were borrowed as text")
            }
            _ => decoded.into_owned(),
        };
        let mut text = with_unix_line_ends(text);
        // Old editors and broken copies pad a file with these.
        let unpadded_length = text.trim_end_matches(['\0', '\x1a']).len();
        text.truncate(unpadded_length);

        let doubt = if let Some(cause) = self.guess_warning() {
            text.find(|c: char| !c.is_ascii()).map(|offset| Doubt { offset, cause })
        } else if has_bad_bytes {
            let cause = ContentError::Encoding(self.encoding.name());
            text.find(char::REPLACEMENT_CHARACTER).map(|offset| Doubt { offset, cause })
        } else {
            None
        };
        Decoded { text, doubt }
    }
}

/// The encoding that `bytes` are most likely in.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, but only after weighing every other encoding.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let sample_end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    // The sample may end in the middle of a character, which must not count against an encoding.
    let is_end_of_file = false;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_end], is_end_of_file);
    detector.guess(None, Utf8Detection::Allow)
}

/// Decodes a piece of a binary file, such as a name or a comment.
pub fn decode_piece(bytes: &[u8], encoding: &'static Encoding) -> String {
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    text.into_owned()
}

/// Replaces `\r\n` and `\r` by `\n`. This works in place, as a text may be hundreds of megabytes
/// long.
pub fn with_unix_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut bytes = text.into_bytes();
    let mut follows_return = false;
    bytes.retain_mut(|byte| {
        let is_second_of_pair = follows_return && *byte == b'\n';
        follows_return = *byte == b'\r';
        if follows_return {
            *byte = b'\n';
        }
        !is_second_of_pair
    });
    String::from_utf8(bytes).expect("only ASCII bytes were changed")
}
