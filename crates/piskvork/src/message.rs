//! What an engine's message says of its search. The protocol leaves that free, so this reads the
//! forms that Rapfi, Embryo and our own engine use.

use gomoku_rules::{Point, Score, Size};

/// Rapfi's value for one step of log-odds, by its own win rates. Others are taken to be like it.
const FOREIGN_LOGIT: i32 = 250;
const LARGEST_VALUE: i32 = 10_000;

/// What a point such as `H9` means. It need not agree with the numbers in the engine's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Ours,
    /// Rapfi's, unless its own settings make it ours or `Turned`.
    FromTop,
    /// Embryo's.
    FromTopAndZero,
    Turned,
}

/// A point as it is written: the letter's place from 0, and the number.
type Written = (usize, usize);

impl Notation {
    pub const ALL: [Self; 4] = [Self::Ours, Self::FromTop, Self::FromTopAndZero, Self::Turned];

    pub fn read(self, (letter, number): Written, size: Size) -> Option<Point> {
        let (x, y) = match self {
            Self::Ours => (letter, size.get().checked_sub(number)?),
            Self::FromTop => (letter, number.checked_sub(1)?),
            Self::FromTopAndZero => (letter, number),
            Self::Turned => (size.get().checked_sub(number)?, letter),
        };
        size.point_from_top(x, y)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub depth: Option<usize>,
    pub score: Option<Score>,
    pub moves: Vec<Written>,
    /// The one that usually goes with a message of this form.
    pub notation: Notation,
    /// The text before the moves.
    pub preamble: String,
}

impl Message {
    /// `None` for one that is about a lesser line, or about another position.
    pub fn parse(text: &str) -> Option<Self> {
        let words: Vec<_> = text.split_whitespace().collect();
        let is_among =
            |word: &str, keys: &[&str]| keys.iter().any(|it| word.eq_ignore_ascii_case(it));
        let after = |keys| Some(words.windows(2).find(|pair| is_among(pair[0], keys))?[1]);
        let rank = after(&["line", "multipv"][..]);
        if rank.is_some_and(|rank| rank != "1") || text.starts_with(['(', '[']) {
            return None;
        }
        let start = words.iter().rposition(|it| is_among(it, &["|", "pv", "moves", "bestline"]));
        let (preamble, moves) = words.split_at(start.map_or(words.len(), |at| at + 1));
        let (notation, logit) = match moves.first() {
            _ if text.starts_with("line ") => (Notation::Ours, Score::CALIBRATED_LOGIT),
            Some(word) if colourless(word) != *word => (Notation::FromTopAndZero, FOREIGN_LOGIT),
            _ => (Notation::FromTop, FOREIGN_LOGIT),
        };
        Some(Self {
            depth: after(&["depth"])
                .and_then(|it| Some(it.split('-').next()?.parse::<u8>().ok()?.into())),
            score: after(&["eval", "ev", "score"]).and_then(|it| score(it, logit)),
            moves: moves.iter().map_while(|word| written(colourless(word))).collect(),
            notation,
            preamble: preamble.join(" "),
        })
    }
}

/// Embryo writes each stone's colour before its point.
fn colourless(word: &str) -> &str {
    let is_point = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_lowercase());
    word.strip_prefix(['X', 'O']).filter(is_point).unwrap_or(word)
}

fn written(word: &str) -> Option<Written> {
    let letter = word.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    Some(((letter - b'a').into(), word.get(1..)?.parse::<u8>().ok()?.into()))
}

fn score(word: &str, logit: i32) -> Option<Score> {
    let plies = |text: &str| text.parse::<u16>().ok().map(usize::from);
    Some(match word.split_once('M') {
        // A win or a loss of unknown length.
        Some(("+", "*")) => Score::Value(LARGEST_VALUE),
        Some(("-", "*")) => Score::Value(-LARGEST_VALUE),
        Some(("+", length)) => Score::WinIn(plies(length)?),
        Some(("-", length)) => Score::LossIn(plies(length)?),
        _ => {
            let value = word.parse::<i32>().ok()?.clamp(-LARGEST_VALUE, LARGEST_VALUE);
            Score::Value(value * Score::CALIBRATED_LOGIT / logit)
        }
    })
}

#[test]
fn scores_are_read_on_our_scale_and_nonsense_is_no_score() {
    let score = |word| Message::parse(&format!("Eval {word}")).unwrap().score;
    assert_eq!(score("-250"), Some(Score::Value(-312)));
    assert_eq!(score("-2147483648"), Some(Score::Value(-12_480)));
    assert_eq!(score("+M9"), Some(Score::WinIn(9)));
    assert_eq!(score("-M2"), Some(Score::LossIn(2)));
    assert_eq!(score("-M*"), Some(Score::Value(-LARGEST_VALUE)));
    assert_eq!(["", "M", "+M-1", "五", "1e99"].map(score), [None; 5]);
}
