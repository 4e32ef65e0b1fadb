//! SGF's brackets, semicolons and properties.

use crate::record::scan;

/// Where a game begins: `(;`, and then something that SGF could go on with.
pub fn find(text: &str) -> Option<usize> {
    scan::find(text, '(', |rest| {
        scan::strip(rest, ";").is_some_and(|rest| {
            let rest = rest.trim_start_matches(scan::is_space);
            let (name, rest) = scan::span(rest, scan::is_letter);
            let next = if name.is_empty() { &[";", "(", ")"][..] } else { &["["] };
            next.iter().any(|sign| scan::strip(rest, sign).is_some())
        })
    })
}

/// A property's name in capitals, padded with a space.
pub type Name = [u8; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Open,
    Close,
    Node,
    /// One value, still escaped. A property with several comes once for each.
    Value(Name),
    Stray,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub rest: &'a str,
    name: Option<Name>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, name: None }
    }

    /// Goes on to just before the bracket that closes `levels` variations.
    pub fn skip_to_close(&mut self, mut levels: usize) {
        let all = self.rest;
        let close = self.find(|&(_, token)| {
            levels =
                levels + usize::from(token == Token::Open) - usize::from(token == Token::Close);
            levels == 0
        });
        self.rest = &all[close.map_or(all.len(), |(text, _)| scan::offset(all, text))..];
    }

    /// The value after an opening bracket. A full-width bracket closes only its own kind.
    fn value(&mut self, opening: char) -> Option<&'a str> {
        let mut escaped = false;
        let closes = |c: char| {
            let closes = !escaped && (c == ']' || opening != '[' && scan::narrow(c) == ']');
            escaped = !escaped && c == '\\';
            closes
        };
        let (value, rest) = self.rest.split_once(closes).unzip();
        self.rest = rest.unwrap_or(&self.rest[self.rest.len()..]);
        value
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (&'a str, Token);

    fn next(&mut self) -> Option<Self::Item> {
        let (word, rest) =
            scan::span(self.rest.trim_start_matches(scan::is_space), scan::is_letter);
        self.rest = rest.trim_start_matches(scan::is_space);
        if !word.is_empty() {
            self.name = self.rest.starts_with(scan::sign('[')).then(|| name(word));
            if self.name.is_none() {
                return Some((word, Token::Stray));
            }
        }
        let sign = self.rest.chars().next()?;
        let text;
        (text, self.rest) = self.rest.split_at(sign.len_utf8());
        let token = match scan::narrow(sign) {
            '[' => return Some((self.value(sign)?, self.name.map_or(Token::Stray, Token::Value))),
            '(' => Token::Open,
            ')' => Token::Close,
            ';' => Token::Node,
            _ => Token::Stray,
        };
        self.name = None;
        Some((text, token))
    }
}

/// Old files spell `AB` as `AddBlack`, and typed ones as `ab`. Other long names mean nothing to us.
fn name(word: &str) -> Name {
    let is_long = word.chars().nth(2).is_some();
    let mut letters = word.chars().map(scan::narrow).filter(|c| !is_long || c.is_uppercase());
    let mut next = || letters.next().map_or(b' ', |c| c.to_ascii_uppercase() as u8);
    match [next(), next(), next()] {
        [first, second, b' '] => [first, second],
        _ => *b"  ",
    }
}

/// The text that a value stands for.
pub fn unescape(value: &str) -> String {
    let mut chars = value.chars();
    let mut text = String::with_capacity(value.len());
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}
