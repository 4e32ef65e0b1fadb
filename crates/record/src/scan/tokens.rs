//! Cutting a list of moves such as `1.h8i9 2. j10 1-0` into its points, numbers and words.

use gomoku_rules::{Colour, Point};

use super::numbers::number;
use super::words::colour;
use super::{
    any_form_of, is_digit, is_letter, split_while, strip_prefix, to_ascii, to_lower_ascii,
};
use crate::GameResult;

/// One piece of a list of moves.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// The piece as the file spells it.
    pub text: &'a str,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Point(Point),
    Number(usize),
    /// A result such as `1-0`.
    Score(GameResult),
    /// Two or more dashes, which stand for a move that is not made.
    Dashes,
    /// Letters that name no point, with any digits after them.
    Word,
}

impl Token<'_> {
    pub fn point(self) -> Option<Point> {
        match self.kind {
            TokenKind::Point(point) => Some(point),
            _ => None,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self.kind, TokenKind::Number(_))
    }

    pub fn is_score(self) -> bool {
        matches!(self.kind, TokenKind::Score(_))
    }
}

/// The tokens of `text`, which need nothing between them. Spaces and punctuation are passed over.
pub fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    std::iter::from_fn(move || {
        let start = skip_gap(text)?;
        let (kind, rest) = split_token(start);
        text = rest;
        Some(Token { text: &start[..start.len() - rest.len()], kind })
    })
}

/// The text from where its first token begins, or `None` if it has no token.
fn skip_gap(text: &str) -> Option<&str> {
    // A single dash is only punctuation, as in `h8-i9`.
    let begins_token = |&(offset, c): &(usize, char)| match to_ascii(c) {
        '-' => text[offset + c.len_utf8()..].starts_with(any_form_of('-')),
        other => other.is_alphanumeric(),
    };
    let (offset, _) = text.char_indices().find(begins_token)?;
    Some(&text[offset..])
}

/// The kind of the token that `text` begins with, and what follows that token.
fn split_token(text: &str) -> (TokenKind, &str) {
    if !text.starts_with(is_letter)
        && let Some((result, rest)) = score(text)
    {
        return (TokenKind::Score(result), rest);
    }
    let (letters, rest) = split_while(text, |c| to_ascii(c).is_alphanumeric() && !is_digit(c));
    // Chinese puts no space between a colour and its point, as in `黑H8`.
    // There the last letter is the point's column, and is left for the next token.
    if let Some(word) = letters.strip_suffix(is_letter)
        && !word.is_ascii()
        && colour(word).is_some()
    {
        return (TokenKind::Word, &text[word.len()..]);
    }
    let (digits, rest) = split_while(rest, is_digit);
    if !letters.is_empty() {
        return (point(letters, digits).map_or(TokenKind::Word, TokenKind::Point), rest);
    }
    match number(digits) {
        Some(number) => (TokenKind::Number(number), rest),
        None => (TokenKind::Dashes, text.trim_start_matches(any_form_of('-'))),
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
    SCORES.into_iter().find_map(|(black, white, result)| {
        let rest = strip_prefix(text, black)?;
        let rest = strip_prefix(rest, "-").or(strip_prefix(rest, ":"))?;
        let rest = strip_prefix(rest, white)?;
        if rest.starts_with(is_digit) { None } else { Some((result, rest)) }
    })
}

/// The point with this letter for its column and this number for its row.
pub fn point(letter: &str, row: &str) -> Option<Point> {
    let mut letters = letter.chars();
    let column = column(letters.next()?)?;
    if letters.next().is_some() {
        return None;
    }
    Point::new(column, number(row)?.checked_sub(1)?)
}

/// The place of `letter` in the alphabet, from 0.
pub fn column(letter: char) -> Option<usize> {
    if is_letter(letter) { Some(to_lower_ascii(letter) as usize - 'a' as usize) } else { None }
}

pub fn count_points(text: &str) -> usize {
    tokens(text).filter_map(Token::point).count()
}
