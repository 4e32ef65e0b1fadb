//! Cutting SGF into its round brackets, semicolons and values, and escaping the text of a value.
//!
//! The lexer also mends the commonest damage, a value whose closing bracket is lost.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::scan;

/// The properties that only the first node of a game may have.
const ROOT_PROPERTIES: [&str; 5] = ["GM", "FF", "SZ", "CA", "AP"];

/// The offset of the first game, which begins with `(;` and something that SGF could go on with.
pub fn find_start(text: &str) -> Option<usize> {
    scan::find_bracket(text, '(', begins_game)
}

/// Whether the text after a `(` is a game. Some writers leave out the first semicolon, and then
/// only a property that is usual in a first node shows that this is SGF.
fn begins_game(text: &str) -> bool {
    const USUAL_FIRST: [&str; 12] =
        ["gm", "ff", "sz", "ca", "ap", "ru", "gn", "ev", "dt", "pb", "pw", "ab"];
    let after_semicolon = scan::strip_prefix(text, ";");
    let node = scan::trim_start(after_semicolon.unwrap_or(text));
    let (name, rest) = scan::split_while(node, is_in_name);
    if after_semicolon.is_none() && !scan::equals_any(name, &USUAL_FIRST) {
        return false;
    }
    let may_follow = if name.is_empty() { ";()" } else { "[" };
    scan::trim_start(rest).starts_with(|c| scan::is_one_of(c, may_follow))
}

/// The encoding that the first `CA` names.
pub fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    let mut lexer = Lexer::new(&text[find_start(text)?..]);
    let value = lexer.find(|lexeme| lexeme.property_name().as_deref() == Some("CA"))?;
    Encoding::for_label_no_replacement(value.text.as_bytes())
}

/// Whether `c` can be part of a property's name. Digits can, since the online Renju server ORC has
/// a property `5A`.
fn is_in_name(c: char) -> bool {
    scan::to_ascii(c).is_ascii_alphanumeric()
}

/// One piece of SGF.
#[derive(Clone, Copy)]
pub struct Lexeme<'a> {
    /// The piece in the file. For a value, that is the escaped text between its brackets.
    pub text: &'a str,
    pub kind: LexemeKind<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LexemeKind<'a> {
    /// `(`
    Open,
    /// `)`
    Close,
    /// `;`
    Node,
    /// One value of a property. A property with several values comes once for each.
    Value {
        /// The property's name as the file spells it.
        name: &'a str,
        /// Whether the lexer had to guess where the value ends.
        lacks_closing_bracket: bool,
    },
    /// Text that has no meaning in SGF.
    Stray,
}

impl<'a> Lexeme<'a> {
    /// The name of a value's property in capitals. Old files spell `AB` as `AddBlack`, and typed
    /// ones as `ab`.
    pub fn property_name(self) -> Option<Cow<'a, str>> {
        let LexemeKind::Value { name, .. } = self.kind else {
            return None;
        };
        if name.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Some(name.into());
        }
        let mut letters: String = name.chars().map(scan::to_ascii).collect();
        let is_spelt_out = letters.len() > 2 && letters.contains(char::is_uppercase);
        if is_spelt_out {
            letters.retain(|letter| !letter.is_lowercase());
        }
        Some(letters.to_ascii_uppercase().into())
    }
}

/// The iterator over the pieces of SGF. A clone of it is a cheap way to look ahead.
#[derive(Clone)]
pub struct Lexer<'a> {
    /// The text that is still to be read.
    pub rest: &'a str,
    /// The name of the property whose values are being read.
    property_name: Option<&'a str>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, property_name: None }
    }

    /// The names of the properties in the node that comes next, which may lack its semicolon.
    pub fn names_in_next_node(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let mut ahead = self.clone().peekable();
        ahead.next_if(|lexeme| lexeme.kind == LexemeKind::Node);
        ahead.map_while(Lexeme::property_name)
    }

    /// Whether the node that comes next is the first of a game, by a property that no other may
    /// have.
    pub fn is_at_root_node(&self) -> bool {
        self.names_in_next_node().any(|name| ROOT_PROPERTIES.contains(&name.as_ref()))
    }

    /// Goes on to just before the bracket that closes this many `levels`, or that opens another
    /// game.
    pub fn skip_to_close(&mut self, mut levels: usize) {
        let all = self.rest;
        while let Some(lexeme) = self.next() {
            match lexeme.kind {
                LexemeKind::Open => levels += 1,
                LexemeKind::Close => levels = levels.saturating_sub(1),
                // Only round brackets change the level.
                _ => {}
            }
            let opens_game = lexeme.kind == LexemeKind::Open && self.is_at_root_node();
            if levels == 0 || opens_game {
                self.rest = scan::rest_from(all, lexeme.text);
                return;
            }
        }
        self.rest = &all[all.len()..];
    }

    /// Reads the value after an `opening` bracket. Returns `None` if the text ends within it.
    fn take_value(&mut self, opening: char) -> Option<Lexeme<'a>> {
        let all = self.rest;
        let Some((value, rest)) = split_value(all, opening) else {
            self.rest = &all[all.len()..];
            return None;
        };
        // A value that has run on into the next node is cut back, and the rest is read again.
        let proper_length = length_before_lost_bracket(value);
        let (text, rest) = match proper_length {
            Some(length) => (all[..length].trim_end_matches(['\\', ']']), &all[length..]),
            None => (value, rest),
        };
        self.rest = rest;
        let kind = match self.property_name {
            Some(name) => {
                LexemeKind::Value { name, lacks_closing_bracket: proper_length.is_some() }
            }
            None => LexemeKind::Stray,
        };
        Some(Lexeme { text, kind })
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        let (word, rest) = scan::split_while(scan::trim_start(self.rest), is_in_name);
        self.rest = scan::trim_start(rest);
        if !word.is_empty() {
            if !self.rest.starts_with(scan::any_form_of('[')) {
                self.property_name = None;
                return Some(Lexeme { text: word, kind: LexemeKind::Stray });
            }
            self.property_name = Some(word);
        }

        let punctuation = self.rest.chars().next()?;
        let (text, rest) = self.rest.split_at(punctuation.len_utf8());
        self.rest = rest;
        let kind = match scan::to_ascii(punctuation) {
            '[' => return self.take_value(punctuation),
            '(' => LexemeKind::Open,
            ')' => LexemeKind::Close,
            ';' => LexemeKind::Node,
            _ => LexemeKind::Stray,
        };
        self.property_name = None;
        Some(Lexeme { text, kind })
    }
}

/// Splits the text after an `opening` bracket around the first closing one that is not escaped. A
/// full-width bracket closes only a value that a full-width one has opened.
fn split_value(text: &str, opening: char) -> Option<(&str, &str)> {
    let mut chars = text.char_indices();
    while let Some((offset, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if c == ']' || (opening != '[' && scan::to_ascii(c) == ']') {
            return Some((&text[..offset], chars.as_str()));
        }
    }
    None
}

/// Where `value` should have ended, or `None` if it looks sound.
///
/// A value runs on into the next move or game if its closing bracket is missing, or if a wrong
/// encoding made that look escaped. So `PB[Ann;B[hh]` has the value `Ann;B[hh`, which should have
/// ended after `Ann`.
fn length_before_lost_bracket(value: &str) -> Option<usize> {
    let (before_bracket, next_value) = value.rsplit_once('[')?;
    let (before_node, name) = before_bracket.rsplit_once(';')?;
    let is_move = matches!(name, "B" | "W") && next_value.len() == 2;
    let is_game = ROOT_PROPERTIES.contains(&name) && before_node.ends_with('(');
    if !(is_move || is_game) || next_value.contains('\\') {
        return None;
    }
    Some(before_node.trim_end_matches(|c: char| "()".contains(c) || c.is_whitespace()).len())
}

/// Whether `text`, put between brackets as it is, would be read back as one value and no more.
pub fn is_one_value(text: &str) -> bool {
    let closed = format!("{text}]");
    split_value(&closed, '[') == Some((text, "")) && length_before_lost_bracket(text).is_none()
}

/// `text` as a value. An opening bracket is escaped only where it could pass for a property's.
pub fn escape(text: &str) -> String {
    let value = text.replace('\\', "\\\\").replace(']', "\\]");
    if length_before_lost_bracket(&value).is_some() { value.replace('[', "\\[") } else { value }
}

/// The text that `value` stands for. An escaped line end only wraps the file, and stands for
/// nothing.
pub fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
        } else if let Some(escaped) = chars.next()
            && escaped != '\n'
        {
            text.push(escaped);
        }
    }
    text
}
