//! What one line of a typed move list is: moves, a link, moves with a typing mistake in them, or
//! prose.

use gomoku_rules::Point;

use crate::scan::{self, Token, TokenKind};

pub enum LineKind<'a> {
    /// The line has these moves, move numbers and results, and nothing else but comments.
    Moves(&'a str),
    /// The line has a web address with these moves in it.
    Link(&'a str),
    /// The line is meant as moves, but has this mistyped word among them.
    Mistyped(&'a str),
    /// The line is a title, a size such as `20x20`, or other words.
    Prose,
}

/// Some moves, and the comment that follows them.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub moves: &'a str,
    pub comment: &'a str,
}

/// Cuts a line at its comments, which stand in braces or run from ` # ` or ` //` to its end.
pub fn stretches(mut line: &str) -> impl Iterator<Item = Stretch<'_>> + Clone {
    // Both ` # ` and ` //` are this long.
    const MARKER_LENGTH: usize = 3;
    std::iter::from_fn(move || {
        if line.is_empty() {
            return None;
        }
        let (moves, in_braces) = scan::split_once(line, '{').unwrap_or((line, ""));
        if let Some(marker) = moves.find(" # ").or(moves.find(" //")) {
            let stretch =
                Stretch { moves: &line[..marker], comment: &line[marker + MARKER_LENGTH..] };
            line = "";
            return Some(stretch);
        }
        let (comment, rest) = scan::split_once(in_braces, '}').unwrap_or((in_braces, ""));
        line = rest;
        Some(Stretch { moves, comment })
    })
}

/// The tokens of a line, outside its comments.
pub fn tokens(line: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    stretches(line).flat_map(|stretch| scan::tokens(stretch.moves))
}

/// The points of a line outside its comments, each with the text that names it.
pub fn points(line: &str) -> impl Iterator<Item = (Point, &str)> + Clone {
    tokens(line).filter_map(|token| Some((token.point()?, token.text)))
}

fn is_move(token: Token) -> bool {
    token.point().is_some() || scan::is_pass(token.text)
}

pub fn has_moves(line: &str) -> bool {
    tokens(line).any(is_move)
}

/// The longest part of the line's web address that is nothing but points, if it has two or more.
pub fn linked_moves(line: &str) -> Option<&str> {
    let address = line.split_whitespace().find(|word| word.contains("://"))?;
    let parts = address.split(|c: char| !c.is_ascii_alphanumeric() && !",-_".contains(c));
    let is_only_points = |part: &&str| scan::tokens(part).all(|token| token.point().is_some());
    let longest = parts.filter(is_only_points).max_by_key(|part| scan::count_points(part))?;
    (scan::count_points(longest) > 1).then_some(longest)
}

/// The word of a line that is a size such as `20x20`.
pub fn named_size(line: &str) -> Option<&str> {
    let is_gap = |c: char| !c.is_alphanumeric() && c != '×';
    let is_size = |word: &&str| {
        scan::split_once(word, 'x').is_some_and(|(width, height)| {
            scan::number(width).is_some() && scan::number(height).is_some()
        })
    };
    stretches(line).flat_map(|stretch| stretch.moves.split(is_gap)).find(is_size)
}

/// What `line` is, judged by itself. A label such as `Moves:` at its start is passed over.
pub fn classify(line: &str) -> LineKind<'_> {
    if let Some(moves) = linked_moves(line) {
        return LineKind::Link(moves);
    }
    let after_label = scan::strip_prefix(line, "moves:").or(scan::strip_prefix(line, "棋谱:"));
    let line = after_label.unwrap_or(line);
    if line.starts_with("# ") || named_size(line).is_some() {
        return LineKind::Prose;
    }
    match first_odd_token(line) {
        None if is_date(line) => LineKind::Prose,
        None => LineKind::Moves(line),
        Some(odd) if is_mistyped(line, odd) => LineKind::Mistyped(odd.text),
        Some(_) => LineKind::Prose,
    }
}

/// The first token that has no place in a list of moves.
fn first_odd_token(line: &str) -> Option<Token<'_>> {
    // Words for colours are allowed only if there is one for every move, as in `B h8 W i9`.
    let is_colour = |token: Token| scan::colour(token.text).is_some();
    let colour_count = tokens(line).filter(|&token| is_colour(token)).count();
    let move_count = tokens(line).filter(|&token| is_move(token)).count();
    let allows_colours = colour_count == move_count;

    tokens(line).find(|&token| match token.kind {
        TokenKind::Point(_) | TokenKind::Number(_) | TokenKind::Score(_) => false,
        TokenKind::Dashes => true,
        TokenKind::Word => !(scan::is_pass(token.text) || (allows_colours && is_colour(token))),
    })
}

/// Whether a line is only numbers, of which one is too large to be the number of a move.
fn is_date(line: &str) -> bool {
    tokens(line).all(Token::is_number)
        && tokens(line).any(|token| matches!(token.kind, TokenKind::Number(1000..)))
}

/// Whether a line with an `odd` token is meant as moves all the same. A slip such as `hh8` or `8h`
/// must not pass for a title, or every later stone would change colour.
fn is_mistyped(line: &str, odd: Token) -> bool {
    // A slip has at most two characters besides its digits.
    let is_short = |word: &str| word.is_ascii() && word.replace(scan::is_digit, "").len() <= 2;
    let mut words = tokens(line).filter(|token| token.kind == TokenKind::Word);
    let is_slip = odd.kind == TokenKind::Word && words.all(|word| is_short(word.text));
    is_slip || points(line).count() > 1
}

/// Whether `text` has a line that is meant as moves, or is only a size, as an empty game is
/// written.
pub fn resembles(text: &str) -> bool {
    scan::lines(text).any(|line| match classify(line) {
        LineKind::Moves(moves) | LineKind::Link(moves) => has_moves(moves),
        LineKind::Mistyped(_) => has_moves(line),
        LineKind::Prose => named_size(line) == Some(scan::trim(text)),
    })
}

/// Whether `text` has a line of moves with no typing mistake in it.
pub fn has_a_clean_line(text: &str) -> bool {
    scan::lines(text)
        .any(|line| matches!(classify(line), LineKind::Moves(moves) if has_moves(moves)))
}

/// Whether `text` has moves, and nothing but moves and the usual gaps between them.
pub fn is_only_moves(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || " \n,.".contains(c))
        && has_moves(text)
        && scan::lines(text).all(|line| matches!(classify(line), LineKind::Moves(_)))
}
