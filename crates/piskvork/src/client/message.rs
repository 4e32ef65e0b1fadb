//! What one of an engine's messages says of its search. The protocol leaves the form free, so this
//! reads the forms of three engines:
//!
//! | Engine | Example |
//! |---|---|
//! | Rapfi | `Depth 12-11 \| Eval -2 \| Time 45ms \| H10 J7 H9` |
//! | Embryo | `depth 13-23 ev 25 n 208k n/ms 294 tm 710 pv Xj7 Oh5` |
//! | Ours | `line 1 depth 9 score +40 nodes 5000 ms 20 moves j8 k9` |

use gomoku_rules::{Point, Score, Size};

/// Rapfi's score for one unit of log-odds, by its own win rates. Other engines are taken to be like
/// it.
const FOREIGN_SCORE_PER_LOGIT: i32 = 250;
/// No estimate is read as further from even than this.
const MAX_VALUE: i32 = 10_000;

/// A point as a message writes it, such as `H9`, before it is known what that means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WrittenPoint {
    /// The letter's place in the alphabet, from 0.
    letter: usize,
    number: usize,
}

impl WrittenPoint {
    fn parse(word: &str) -> Option<Self> {
        let letter = word.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
        let number: u8 = word.get(1..)?.parse().ok()?;
        Some(Self { letter: usize::from(letter - b'a'), number: number.into() })
    }
}

/// What a [`WrittenPoint`] means. It need not agree with the numbers in the engine's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PointNotation {
    /// The letter is the column, and the number counts rows from 1 at the bottom, as we do.
    FromBottom,
    /// The number counts rows from 1 at the top, as Rapfi does by default.
    FromTop,
    /// The number counts rows from 0 at the top, as Embryo does.
    FromTopAndZero,
    /// The letter is the row from the top, and the number counts columns from 1 at the right, as
    /// Rapfi does when it is set up for Yixin-Board.
    Turned,
}

impl PointNotation {
    pub(crate) const ALL: [Self; 4] =
        [Self::FromBottom, Self::FromTop, Self::FromTopAndZero, Self::Turned];

    /// Returns `None` if the point lies off the board in this notation.
    pub(crate) fn read(
        self,
        WrittenPoint { letter, number }: WrittenPoint,
        size: Size,
    ) -> Option<Point> {
        match self {
            Self::FromBottom => size.point_from_top(letter, size.get().checked_sub(number)?),
            Self::FromTop => size.point_from_top(letter, number.checked_sub(1)?),
            Self::FromTopAndZero => size.point_from_top(letter, number),
            Self::Turned => size.point_from_top(size.get().checked_sub(number)?, letter),
        }
    }
}

/// As much of a message as could be understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SearchMessage {
    pub depth: Option<usize>,
    /// The score, on our own scale.
    pub score: Option<Score>,
    pub moves: Vec<WrittenPoint>,
    /// The notation that usually goes with a message of this form.
    pub usual_notation: PointNotation,
    pub text_before_moves: String,
}

impl SearchMessage {
    /// Reads what it can of a message. Returns `None` for one about a line other than the best, or
    /// about another position.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        // An engine that shows several lines numbers them from 1.
        let rank = word_after(&words, &["line", "multipv"]);
        if rank.is_some_and(|rank| rank != "1") || text.starts_with(['(', '[']) {
            return None;
        }

        let word_before_moves =
            words.iter().rposition(|word| is_one_of(word, &["|", "pv", "moves", "bestline"]));
        let (before_moves, moves) =
            words.split_at(word_before_moves.map_or(words.len(), |index| index + 1));
        let is_ours = text.starts_with("line ");
        let has_colours = moves.first().is_some_and(|&word| without_colour(word) != word);
        let usual_notation = if is_ours {
            PointNotation::FromBottom
        } else if has_colours {
            PointNotation::FromTopAndZero
        } else {
            PointNotation::FromTop
        };
        let score_per_logit =
            if is_ours { Score::CALIBRATED_LOGIT } else { FOREIGN_SCORE_PER_LOGIT };

        Some(Self {
            depth: word_after(&words, &["depth"]).and_then(parse_depth),
            score: word_after(&words, &["eval", "ev", "score"])
                .and_then(|word| parse_score(word, score_per_logit)),
            moves: moves
                .iter()
                .map_while(|word| WrittenPoint::parse(without_colour(word)))
                .collect(),
            usual_notation,
            text_before_moves: before_moves.join(" "),
        })
    }
}

fn is_one_of(word: &str, keys: &[&str]) -> bool {
    keys.iter().any(|key| word.eq_ignore_ascii_case(key))
}

/// The word that follows the first of `words` that is one of `keys`.
fn word_after<'a>(words: &[&'a str], keys: &[&str]) -> Option<&'a str> {
    let index = words.iter().position(|word| is_one_of(word, keys))?;
    words.get(index + 1).copied()
}

/// Embryo writes `X` or `O` before each point, for the stone's colour.
fn without_colour(word: &str) -> &str {
    match word.strip_prefix(['X', 'O']) {
        Some(point) if point.starts_with(|first: char| first.is_ascii_lowercase()) => point,
        _ => word,
    }
}

/// A depth may have the selective depth after it, as in `12-25`.
fn parse_depth(word: &str) -> Option<usize> {
    let depth: u8 = word.split('-').next()?.parse().ok()?;
    Some(depth.into())
}

/// `score_per_logit` is the engine's score for one unit of log-odds.
fn parse_score(word: &str, score_per_logit: i32) -> Option<Score> {
    let parse_plies = |text: &str| text.parse::<u16>().ok().map(usize::from);
    // `+M9` is a win in nine plies, and `-M2` a loss in two.
    match word.split_once('M') {
        // A star stands for a win or a loss of unknown length.
        Some(("+", "*")) => Some(Score::Value(MAX_VALUE)),
        Some(("-", "*")) => Some(Score::Value(-MAX_VALUE)),
        Some(("+", plies)) => parse_plies(plies).map(Score::WinIn),
        Some(("-", plies)) => parse_plies(plies).map(Score::LossIn),
        _ => {
            let value = word.parse::<i32>().ok()?.clamp(-MAX_VALUE, MAX_VALUE);
            Some(Score::Value(value * Score::CALIBRATED_LOGIT / score_per_logit))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_on_our_scale_and_nonsense_is_no_score() {
        let score = |word| SearchMessage::parse(&format!("Eval {word}")).unwrap().score;
        // One unit of log-odds is 250 to other engines, and 312 to ours. A score is clamped to
        // `MAX_VALUE` before it is scaled.
        assert_eq!(score("-250"), Some(Score::Value(-312)));
        assert_eq!(score("-2147483648"), Some(Score::Value(-12_480)));
        assert_eq!(score("+M9"), Some(Score::WinIn(9)));
        assert_eq!(score("-M2"), Some(Score::LossIn(2)));
        assert_eq!(score("-M*"), Some(Score::Value(-MAX_VALUE)));
        for nonsense in ["", "M", "+M-1", "五", "1e99"] {
            assert_eq!(score(nonsense), None, "{nonsense}");
        }
    }
}
