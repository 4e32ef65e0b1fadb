//! Text as people type it: in either case, with full-width signs and odd spaces.

use gomoku_rules::{Colour, Point, Rule, Size};

use super::error::Expected;
use super::{ContentError, GameResult};

/// The ASCII character that `c` stands for, in lower case.
#[inline]
pub fn fold(c: char) -> char {
    narrow(c).to_ascii_lowercase()
}

/// The ASCII character that `c` stands for.
#[inline]
pub fn narrow(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '“' | '”' => '"',
        '×' => 'x',
        '−' | '–' | '—' => '-',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

pub fn is_space(c: char) -> bool {
    narrow(c).is_whitespace()
}

pub fn is_digit(c: char) -> bool {
    narrow(c).is_ascii_digit()
}

pub fn is_letter(c: char) -> bool {
    narrow(c).is_ascii_alphabetic()
}

/// A pattern for `sign` in any of its forms.
pub fn sign(sign: char) -> impl Fn(char) -> bool + Copy {
    move |c| fold(c) == sign
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The lines that are neither blank nor the fence of a code block, as a chat copies it.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_fence =
        |line: &str| line.strip_prefix("```").is_some_and(|it| it.chars().all(is_letter));
    text.lines().map(trim).filter(move |line| !line.is_empty() && !is_fence(line))
}

/// Where `part`, a slice of `whole`, begins.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len())
}

/// What follows `prefix`, which is in lower case, and any space before it.
pub fn strip<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut chars = text.trim_start_matches(is_space).chars();
    prefix.chars().all(|c| chars.next().map(fold) == Some(c)).then_some(chars.as_str())
}

/// Whether `text` is `word`, which is in lower case.
pub fn is(text: &str, word: &str) -> bool {
    strip(text, word).is_some_and(|rest| trim(rest).is_empty())
}

/// Where `opening` first stands with something after it that `fits`.
pub fn find(text: &str, opening: char, fits: impl Fn(&str) -> bool) -> Option<usize> {
    let mut places = text.match_indices(sign(opening));
    places.find(|(at, found)| fits(&text[at + found.len()..])).map(|(at, _)| at)
}

/// Splits off the longest start whose characters all `fit`.
pub fn span(text: &str, fit: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !fit(c)).unwrap_or(text.len()))
}

/// Whether `c` is no text itself, but commands a terminal or turns the text around it.
pub fn is_control_or_bidi(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name or the like, on one line. A lone `?` or `-` says that it is not known.
pub fn field(text: &str) -> String {
    let text = text.trim_matches(|c: char| is_space(c) || c.is_control());
    if is(text, "?") || is(text, "-") { String::new() } else { text.replace(char::is_control, " ") }
}

/// Digits alone. What is too large to count is the largest number.
pub fn number(text: &str) -> Option<usize> {
    let text = Some(trim(text)).filter(|text| !text.is_empty())?;
    text.chars().try_fold(0_usize, |sum, c| {
        Some(sum.saturating_mul(10).saturating_add(narrow(c).to_digit(10)? as usize))
    })
}

/// A line of one to three numbers, perhaps after a move number such as `12.`.
pub fn numbers(line: &str) -> Option<Vec<isize>> {
    let (digits, rest) = span(line, is_digit);
    let numbered = strip(rest, ".").or(strip(rest, ")")).filter(|_| !digits.is_empty());
    let is_gap = |c| is_space(c) || matches!(narrow(c), ',' | ';');
    let words = numbered.unwrap_or(line).split(is_gap).filter(|word| !word.is_empty());
    let signed = |word| match strip(word, "-") {
        Some(digits) => isize::try_from(number(digits)?).ok().map(|n| -n),
        None => number(word)?.try_into().ok(),
    };
    let numbers: Vec<_> = words.take(4).map(signed).collect::<Option<_>>()?;
    let fewest = if numbered.is_some() { 2 } else { 1 };
    (fewest..=3).contains(&numbers.len()).then_some(numbers)
}

/// `15`, `15x15` or `15:15`.
pub fn size(text: &str) -> Result<Size, ContentError> {
    let (width, height) = text.split_once(|c| "x:".contains(fold(c))).unwrap_or((text, text));
    match number(width).zip(number(height)) {
        Some((width, height)) => square(width, height),
        None => Err(ContentError::expected(Expected::Size, text)),
    }
}

pub fn square(width: usize, height: usize) -> Result<Size, ContentError> {
    if width == height {
        Ok(Size::new(width)?)
    } else {
        Err(ContentError::NotSquare { width, height })
    }
}

/// Our rule, and what the text says beyond it. We write the two as `Renju, Soosyrv-8`.
pub fn rule_and_variant(text: &str) -> (Option<Rule>, &str) {
    let (first, rest) = text.split_once(sign(',')).unwrap_or((text, ""));
    match Rule::ALL.into_iter().find(|rule| is(first, &rule.to_string())) {
        Some(rule) => (Some(rule), trim(rest)),
        None => (rule(text), text),
    }
}

/// The rule that a rule's or a league's name stands for.
pub fn rule(name: &str) -> Option<Rule> {
    // The first row that fits counts: "no fouls" contains "fouls", and "standard Renju" is Renju.
    const WORDS: [(Rule, &[&str]); 8] = [
        // The form that Gomocup plays.
        (Rule::CaroExact, &["caro"]),
        (Rule::Freestyle, &["freestyle", "free-style", "free style", "fastgame"]),
        (Rule::Freestyle, &["无禁", "無禁", "不禁", "没有禁", "沒有禁", "禁手なし"]),
        (Rule::Standard, &["standard gomoku", "exact"]),
        (Rule::Renju, &["renju", "soosyrv", "soosõrv", "yamaguchi", "taraguchi", "tarannikov"]),
        (Rule::Renju, &["sakata", "rif rule", "рэндзю", "рендзю", "렌주"]),
        (Rule::Renju, &["连珠", "連珠", "有禁", "禁手", "山口", "索索夫", "塔拉古"]),
        (Rule::Standard, &["standard"]),
    ];
    let name: String =
        trim(name).chars().take(200).map(narrow).flat_map(char::to_lowercase).collect();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    match &*name {
        // The Piskvork protocol's numbers.
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "2" | "4" | "rif" => Some(Rule::Renju),
        "8" => Some(Rule::Caro),
        "9" => Some(Rule::CaroExact),
        _ => WORDS.iter().find(|(_, words)| has(words)).map(|&(rule, _)| rule),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Point(Point),
    Number(usize),
    /// See [`score`].
    Score(GameResult),
    /// `--`
    Dashes,
    Word,
}

/// The words and numbers of a list of moves, which need nothing between them. Other signs are gaps.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (&str, Token)> + Clone {
    std::iter::from_fn(move || {
        let (start, _) = text.char_indices().find(|&(at, c)| match narrow(c) {
            '-' => text[at + c.len_utf8()..].starts_with(sign('-')),
            c => c.is_alphanumeric(),
        })?;
        let (token, rest) = token(&text[start..]);
        let word = &text[start..text.len() - rest.len()];
        text = rest;
        Some((word, token))
    })
}

fn token(text: &str) -> (Token, &str) {
    if !text.starts_with(is_letter)
        && let Some((verdict, rest)) = score(text)
    {
        return (Token::Score(verdict), rest);
    }
    let (letters, rest) = span(text, |c| narrow(c).is_alphanumeric() && !is_digit(c));
    // Chinese puts no space between a colour and its point, as in `黑H8`.
    if let Some(word) = letters.strip_suffix(is_letter).filter(|word| !word.is_ascii())
        && colour(word).is_some()
    {
        return (Token::Word, &text[word.len()..]);
    }
    let (digits, rest) = span(rest, is_digit);
    if !letters.is_empty() {
        return (point(letters, digits).map_or(Token::Word, Token::Point), rest);
    }
    match number(digits) {
        Some(number) => (Token::Number(number), rest),
        None => (Token::Dashes, span(text, sign('-')).1),
    }
}

/// The result at the start of `text`, such as `1-0`, `0:1` or `½-½`, and what follows it. The first
/// score is Black's.
pub fn score(text: &str) -> Option<(GameResult, &str)> {
    const SCORES: [(&str, &str, GameResult); 6] = [
        ("1", "0", GameResult::Win(Colour::Black)),
        ("0", "1", GameResult::Win(Colour::White)),
        ("1/2", "1/2", GameResult::Draw),
        ("½", "½", GameResult::Draw),
        ("0.5", "0.5", GameResult::Draw),
        ("0,5", "0,5", GameResult::Draw),
    ];
    SCORES.into_iter().find_map(|(black, white, verdict)| {
        let rest = strip(text, black)?;
        let rest = strip(strip(rest, "-").or(strip(rest, ":"))?, white)?;
        (!rest.starts_with(is_digit)).then_some((verdict, rest))
    })
}

/// The colour that a word names.
pub fn colour(word: &str) -> Option<Colour> {
    let names =
        [["black", "b", "黑", "黒", "黑棋", "黑方"], ["white", "w", "白", "白", "白棋", "白方"]];
    Colour::BOTH.into_iter().find(|&it| names[it as usize].iter().any(|name| is(word, name)))
}

/// The point with a column's letter and a row's number.
pub fn point(letter: &str, row: &str) -> Option<Point> {
    let mut letters = letter.chars();
    let column = column(letters.next()?).filter(|_| letters.next().is_none())?;
    Point::new(column, number(row)?.checked_sub(1)?)
}

/// A letter's place in the alphabet, from 0.
pub fn column(letter: char) -> Option<usize> {
    is_letter(letter).then(|| fold(letter) as usize - 'a' as usize)
}

pub fn count_points(text: &str) -> usize {
    tokens(text).filter(|(_, token)| matches!(token, Token::Point(_))).count()
}
