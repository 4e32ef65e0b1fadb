//! SGF's brackets, semicolons and properties.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::scan;

/// Where a game begins: `(;`, and then something that SGF could go on with. Some writers leave out
/// that semicolon, and then only a property of a game's first node shows that this is SGF.
pub fn find(text: &str) -> Option<usize> {
    const FIRST: [&str; 12] =
        ["gm", "ff", "sz", "ca", "ap", "ru", "gn", "ev", "dt", "pb", "pw", "ab"];
    scan::find(text, '(', |rest| {
        let node = scan::strip(rest, ";");
        let rest = node.unwrap_or(rest).trim_start_matches(scan::is_space);
        let (name, rest) = scan::span(rest, is_in_name);
        let next = if name.is_empty() { &[";", "(", ")"][..] } else { &["["] };
        (node.is_some() || FIRST.iter().any(|first| scan::is(name, first)))
            && next.iter().any(|sign| scan::strip(rest, sign).is_some())
    })
}

/// The encoding that the first game's `CA` names.
pub fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    let mut tokens = Lexer::new(&text[find(text)?..]);
    let (label, _) = tokens.find(|(_, token)| token.name().as_deref() == Some("CA"))?;
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// The online Renju server ORC has a property `5A`.
fn is_in_name(c: char) -> bool {
    scan::narrow(c).is_ascii_alphanumeric()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// One value, still escaped, with its property's name as the file spells it. A property with
    /// several values comes once for each.
    Value(&'a str),
    Stray,
}

impl<'a> Token<'a> {
    /// A property's name in capitals. Old files spell `AB` as `AddBlack`, and typed ones as `ab`.
    pub fn name(self) -> Option<Cow<'a, str>> {
        let Self::Value(word) = self else { return None };
        if word.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Some(word.into());
        }
        let letters = word.chars().map(scan::narrow);
        let is_spelt_out = word.chars().nth(2).is_some() && letters.clone().any(char::is_uppercase);
        let kept = letters.filter(|c| !is_spelt_out || !c.is_lowercase());
        Some(kept.map(|c| c.to_ascii_uppercase()).collect())
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub rest: &'a str,
    name: Option<&'a str>,
    /// Whether the last value lacked its closing bracket.
    pub unclosed: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, name: None, unclosed: false }
    }

    /// Whether the bracket just passed opens a game, by having a property that only a game's first
    /// node may have. That shows the game before it to be cut short.
    pub fn opens_a_game(&self) -> bool {
        self.first_names().any(|name| ["GM", "FF", "SZ", "CA", "AP"].contains(&&*name))
    }

    /// The properties of the node after the bracket just passed, which may lack its semicolon.
    pub fn first_names(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let mut tokens = self.clone().peekable();
        tokens.next_if(|(_, token)| *token == Token::Node);
        tokens.map_while(|(_, token)| token.name())
    }

    /// Goes on to just before the bracket that closes `levels` variations, or that opens a game.
    pub fn skip_to_close(&mut self, mut levels: usize) {
        let (all, mut close) = (self.rest, None);
        while close.is_none()
            && let Some((text, token)) = self.next()
        {
            levels =
                levels + usize::from(token == Token::Open) - usize::from(token == Token::Close);
            close = (levels == 0 || token == Token::Open && self.opens_a_game()).then_some(text);
        }
        self.rest = &all[close.map_or(all.len(), |text| scan::offset(all, text))..];
    }

    /// The value after an opening bracket. A full-width bracket closes only its own kind.
    fn value(&mut self, opening: char) -> Option<&'a str> {
        let mut escaped = false;
        let closes = |c: char| {
            let closes = !escaped && (c == ']' || opening != '[' && scan::narrow(c) == ']');
            escaped = !escaped && c == '\\';
            closes
        };
        let all = self.rest;
        let (value, rest) = all.split_once(closes).unzip();
        self.rest = rest.unwrap_or(&all[all.len()..]);
        let Some(end) = lost_bracket(value?) else { return value };
        (self.rest, self.unclosed) = (&all[end..], true);
        Some(all[..end].trim_end_matches(['\\', ']']))
    }
}

/// Where `value` should have ended, if it has run on into the next move or the next game. Then its
/// own closing bracket is missing, or a wrong encoding has made it look escaped.
fn lost_bracket(value: &str) -> Option<usize> {
    let (before, inner) = value.rsplit_once('[')?;
    let (before, name) = before.rsplit_once(';')?;
    let is_move = matches!(name, "B" | "W") && inner.len() == 2;
    let is_game = ["GM", "FF", "SZ", "CA", "AP"].contains(&name) && before.ends_with('(');
    let end = before.trim_end_matches(|c: char| "()".contains(c) || c.is_whitespace()).len();
    ((is_move || is_game) && !inner.contains('\\')).then_some(end)
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (&'a str, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.unclosed = false;
        let (word, rest) = scan::span(self.rest.trim_start_matches(scan::is_space), is_in_name);
        self.rest = rest.trim_start_matches(scan::is_space);
        if !word.is_empty() {
            self.name = self.rest.starts_with(scan::sign('[')).then_some(word);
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

/// Whether `text` between brackets is read back as itself.
pub fn is_one_value(text: &str) -> bool {
    Lexer::new(&format!("{text}]")).value('[') == Some(text)
}

/// `text` as a value. An opening bracket is escaped only where it could pass for a property's.
pub fn escape(text: &str) -> String {
    let value = text.replace('\\', "\\\\").replace(']', "\\]");
    if lost_bracket(&value).is_some() { value.replace('[', "\\[") } else { value }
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
