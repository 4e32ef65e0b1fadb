//! Bytes to text, where the encoding is not declared, or declared falsely.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::Cause;

/// With this many characters, statistics tell encodings apart.
const ENOUGH: usize = 16;

#[derive(Clone, Copy)]
pub struct Guess {
    pub encoding: &'static Encoding,
    pub sure: bool,
}

impl Guess {
    pub fn sure(encoding: &'static Encoding) -> Self {
        Self { encoding, sure: true }
    }

    pub fn doubt(self) -> Option<Cause> {
        (!self.sure).then(|| Cause::GuessedEncoding(self.encoding.name()))
    }
}

/// A whole text file, with `\n` for every kind of line end, and any doubt with its offset.
pub fn decode(
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
) -> (String, Option<(usize, Cause)>) {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let guess = match marked.or(given).or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => Guess::sure(encoding),
        None => guess(&bytes),
    };
    let plain = guess.encoding == UTF_8 && marked.is_none();
    let bytes =
        if plain { String::from_utf8(bytes).map_err(|e| e.into_bytes()) } else { Err(bytes) };
    let (text, damaged) = bytes.map(|text| (text, false)).unwrap_or_else(|bytes| {
        let (text, _, damaged) = guess.encoding.decode(&bytes);
        (text.into_owned(), damaged)
    });
    let mut text = unix_lines(text);
    // Old editors and broken copies pad a file with these.
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    let doubt = if damaged {
        text.find(char::REPLACEMENT_CHARACTER).map(|at| (at, Cause::Encoding))
    } else {
        guess.doubt().and_then(|doubt| Some((text.find(|c: char| !c.is_ascii())?, doubt)))
    };
    (text, doubt)
}

pub fn unix_lines(mut text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut last = '\0';
    text.retain(|c| std::mem::replace(&mut last, c) != '\r' || c != '\n');
    let mut bytes = text.into_bytes();
    bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    String::from_utf8(bytes).expect("one ASCII byte replaced another")
}

/// Every format is mostly ASCII, so in UTF-16 many of every second byte are zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = &bytes.as_chunks::<2>().0[..bytes.len().min(4096) / 2];
    let ascii =
        |low: usize| pairs.iter().filter(|pair| pair[low] != 0 && pair[1 - low] == 0).count();
    let mut orders = [(UTF_16LE, ascii(0)), (UTF_16BE, ascii(1))].into_iter();
    orders.find(|&(_, count)| count * 3 > pairs.len()).map(|(encoding, _)| encoding)
}

/// The likeliest of the encodings that leave ASCII as it is.
pub fn guess(bytes: &[u8]) -> Guess {
    if str::from_utf8(bytes).is_ok() {
        return Guess::sure(UTF_8);
    }
    let sample = sample(bytes);
    if is_damaged_utf8(&sample) {
        return Guess::sure(UTF_8);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let (detected, declared) = (detector.guess(None, Utf8Detection::Deny), declared(bytes));

    // The detector is poor on a name or two, and one bad byte makes it drop an encoding. So count
    // the characters that each encoding ranks as everyday ones.
    let pairs = pairs(&sample);
    if !detected.is_single_byte() && pairs.len() >= ENOUGH {
        return Guess::sure(detected);
    }
    let everyday = |encoding| pairs.iter().filter(|&&pair| is_everyday(encoding, pair)).count();
    let scores = [GBK, BIG5, SHIFT_JIS].map(|encoding| (encoding, everyday(encoding)));
    let best = scores.iter().map(|&(_, score)| score).max().unwrap_or(0);
    let lone_accents = !sample.windows(2).any(|pair| pair[0] >= 0x80 && pair[1] >= 0x80);
    let reads = |encoding: &&'static Encoding| !encoding.decode(&sample).2;
    if best * 2 < pairs.len() || detected.is_single_byte() && lone_accents {
        let letters = sample.iter().filter(|byte| !byte.is_ascii()).count();
        let sure = detected.is_single_byte() && (lone_accents || letters >= ENOUGH);
        return declared.filter(reads).map_or(Guess { encoding: detected, sure }, Guess::sure);
    }
    let tied: Vec<_> = scores.iter().filter(|it| it.1 == best).map(|it| it.0).collect();
    let plausible = |it: &&'static Encoding| tied.contains(it) || *it == EUC_KR && reads(it);
    if let Some(declared) = declared.filter(plausible) {
        return Guess::sure(declared);
    }
    let encoding = if tied.contains(&detected) { detected } else { tied[0] };
    Guess { encoding, sure: tied.len() == 1 && (best == pairs.len() || best >= ENOUGH) }
}

/// The first words that are not ASCII. No encoding has a byte below `0` within a character.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let words = bytes.split(|&byte| byte < b'0').filter(|word| !word.is_ascii());
    words.flat_map(|word| word.iter().copied().chain([b' '])).take(1 << 14).collect()
}

fn is_damaged_utf8(sample: &[u8]) -> bool {
    let (good, bad) = sample.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
        let wide = chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        (good + wide, bad + usize::from(!chunk.invalid().is_empty()))
    });
    good > 3 * bad
}

/// The characters outside ASCII, if each has two bytes.
fn pairs(sample: &[u8]) -> Vec<[u8; 2]> {
    let mut bytes = sample.iter().copied();
    std::iter::from_fn(|| Some([bytes.find(|byte| !byte.is_ascii())?, bytes.next()?])).collect()
}

/// Punctuation, kana and the first level of Han characters.
fn is_everyday(encoding: &Encoding, pair: [u8; 2]) -> bool {
    match pair {
        [0xa1..=0xa3 | 0xb0..=0xd7, 0xa1..=0xfe] if encoding == GBK => true,
        [0xa1..=0xc5, 0x40..=0x7e | 0xa1..=0xfe] | [0xc6, 0x40..=0x7e] if encoding == BIG5 => true,
        [0x81..=0x83 | 0x88..=0x98, 0x40..=0xfc] => encoding == SHIFT_JIS,
        _ => false,
    }
}

/// What SGF's `CA` or XML's `encoding` claims, unless it is Unicode, which has been ruled out.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_ascii_lowercase();
    let (_, rest) = head.split_once("ca[").or(head.split_once("encoding="))?;
    let label = rest.split([']', '"', '\'']).find(|label| !label.is_empty())?;
    let encoding = Encoding::for_label_no_replacement(label.as_bytes())?;
    let encoding = if encoding == encoding_rs::GB18030 { GBK } else { encoding };
    (encoding.output_encoding() != UTF_8).then_some(encoding)
}
