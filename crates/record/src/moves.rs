//! Typed lists of moves, such as `1. h8 i9 2. j10`, one game or several.

use std::collections::HashMap;

use gomoku_rules::{Action, Point, Size};

use super::builder::Builder;
use super::error::{LeftOut, excerpt};
use super::input::Input;
use super::scan::{self, Token};
use super::{ContentError, GameResult, ReadError, Record, flatten};

/// Boards that people play on, for a list that does not name its own.
const USUAL_SIZES: [usize; 4] = [15, 19, 20, 22];
/// A line with fewer moves is not taken for a game of its own.
const SHORTEST_GAME: usize = 3;

enum Line<'a> {
    Moves(&'a str),
    /// The moves in a web address.
    Link(&'a str),
    /// Moves with this word among them.
    Mistyped(&'a str),
    /// Such as a title, or `20x20`.
    Prose,
}

pub fn is_pass(word: &str) -> bool {
    scan::is(word, "pass")
}

/// A line's stretches of moves, each with the comment that follows it: in braces, or after `#` or
/// `//`.
fn stretches(mut line: &str) -> impl Iterator<Item = (&str, &str)> + Clone {
    std::iter::from_fn(move || {
        let all = Some(line).filter(|line| !line.is_empty())?;
        let (moves, rest) = all.split_once(scan::sign('{')).unwrap_or((all, ""));
        let comment;
        (comment, line) = rest.split_once(scan::sign('}')).unwrap_or((rest, ""));
        let Some((moves, _)) = moves.split_once(" # ").or(moves.split_once(" //")) else {
            return Some((moves, comment));
        };
        line = "";
        Some((moves, &all[moves.len() + 3..]))
    })
}

fn tokens(line: &str) -> impl Iterator<Item = (&str, Token)> + Clone {
    stretches(line).flat_map(|(moves, _)| scan::tokens(moves))
}

fn points(line: &str) -> impl Iterator<Item = (&str, Point)> + Clone {
    tokens(line).filter_map(|(word, token)| match token {
        Token::Point(point) => Some((word, point)),
        _ => None,
    })
}

/// The longest part of a web address that is nothing but points.
fn linked_moves(line: &str) -> Option<&str> {
    let address = line.split_whitespace().find(|word| word.contains("://"))?;
    let parts = address.split(|c: char| !c.is_ascii_alphanumeric() && !",-_".contains(c));
    let is_moves = |part: &&str| scan::tokens(part).all(|(_, it)| matches!(it, Token::Point(_)));
    let longest = parts.filter(is_moves).max_by_key(|part| scan::count_points(part));
    longest.filter(|part| scan::count_points(part) > 1)
}

fn classify(line: &str) -> Line<'_> {
    if let Some(moves) = linked_moves(line) {
        return Line::Link(moves);
    }
    let line = ["moves:", "棋谱:"].iter().find_map(|it| scan::strip(line, it)).unwrap_or(line);
    if line.starts_with("# ") || named_size(line).is_some() {
        return Line::Prose;
    }
    let tokens = tokens(line);
    // Either every move has its colour before it, or none has.
    let count = |fits: fn(&str) -> bool| tokens.clone().filter(|it| fits(it.0)).count();
    let moves = points(line).count() + count(is_pass);
    let is_by_colour = count(|word| scan::colour(word).is_some()) == moves;
    let is_odd = |&(word, token): &(&str, Token)| match token {
        Token::Word => !(is_pass(word) || is_by_colour && scan::colour(word).is_some()),
        _ => token == Token::Dashes,
    };
    let Some((odd, kind)) = tokens.clone().find(is_odd) else {
        // A date is no run of move numbers.
        let is_date = tokens.clone().all(|(_, it)| matches!(it, Token::Number(_)))
            && tokens.clone().any(|(_, it)| matches!(it, Token::Number(1000..)));
        return if is_date { Line::Prose } else { Line::Moves(line) };
    };
    // A slip such as `hh8` or `8h` must not pass for a title, or every stone would change colour.
    let mut words = tokens.filter(|(_, it)| *it == Token::Word).map(|(word, _)| word);
    let is_short = |word: &str| word.is_ascii() && word.replace(scan::is_digit, "").len() <= 2;
    let is_slip = kind == Token::Word && words.all(is_short);
    if is_slip || points(line).nth(1).is_some() { Line::Mistyped(odd) } else { Line::Prose }
}

/// The `20x20` in a line.
fn named_size(line: &str) -> Option<&str> {
    let words =
        stretches(line).flat_map(|it| it.0.split(|c: char| !c.is_alphanumeric() && c != '×'));
    words.into_iter().find(|word| {
        let sides = word.split_once(scan::sign('x'));
        sides.is_some_and(|(a, b)| scan::number(a).is_some() && scan::number(b).is_some())
    })
}

fn has_moves(line: &str) -> bool {
    tokens(line).any(|(word, token)| matches!(token, Token::Point(_)) || is_pass(word))
}

pub fn resembles(text: &str) -> bool {
    scan::lines(text).any(|line| match classify(line) {
        Line::Moves(line) | Line::Link(line) => has_moves(line),
        Line::Mistyped(_) => has_moves(line),
        Line::Prose => named_size(line) == Some(scan::trim(text)),
    })
}

pub fn has_a_clean_line(text: &str) -> bool {
    scan::lines(text).any(|line| matches!(classify(line), Line::Moves(line) if has_moves(line)))
}

/// Whether there are moves, and nothing but moves and the usual gaps.
pub fn is_only_moves(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || " \n,.".contains(c))
        && has_moves(text)
        && scan::lines(text).all(|line| matches!(classify(line), Line::Moves(_)))
}

/// How a file's lines make up games, which only the whole file can show.
#[derive(Clone, Copy)]
pub struct Layout {
    size: Size,
    is_game_a_line: bool,
    /// Where moves are typed out, a link is only their source.
    follows_links: bool,
}

impl Layout {
    /// Warns of whatever had to be guessed.
    pub fn of(input: &mut Input, given: Option<Size>) -> Result<Self, ReadError> {
        let (text, follows_links) = (input.rest, !has_a_clean_line(input.rest));
        let lines = scan::lines(text).filter_map(|line| match classify(line) {
            Line::Moves(moves) if has_moves(moves) => Some(moves),
            Line::Link(moves) if follows_links => Some(moves),
            _ => None,
        });
        let lines: Vec<_> = lines.collect();
        let size = match scan::lines(text).find_map(named_size) {
            Some(named) => scan::size(named).map_err(|cause| input.fail(named, cause))?,
            None => given.unwrap_or_else(|| fitting_size(input, &lines)),
        };
        Ok(Self {
            size,
            follows_links,
            is_game_a_line: follows_links || is_game_a_line(input, &lines),
        })
    }

    fn classify(self, line: &str) -> Line<'_> {
        match classify(line) {
            Line::Link(moves) if self.follows_links => Line::Moves(moves),
            other => other,
        }
    }
}

/// The first of the usual sizes on which all the moves fit.
fn fitting_size(input: &mut Input, lines: &[&str]) -> Size {
    let reach = |point: Point| point.column().max(point.row());
    let farthest = lines.iter().flat_map(|line| points(line)).max_by_key(|it| reach(it.1));
    let Some((word, point)) = farthest else { return Size::DEFAULT };
    let usual = USUAL_SIZES.into_iter().find(|&lines| reach(point) < lines);
    let size = usual.and_then(|lines| Size::new(lines).ok()).unwrap_or(Size::DEFAULT);
    if size != Size::DEFAULT {
        input.warn(word, ContentError::GuessedSize(size), LeftOut::Nothing);
    }
    size
}

/// Long lines are games of their own if they share a point, and else one game that was wrapped.
fn is_game_a_line(input: &mut Input, lines: &[&str]) -> bool {
    let numbers = |line| tokens(line).filter(|(_, it)| matches!(it, Token::Number(_)));
    let is_long = |line: &&str| points(line).count() >= SHORTEST_GAME;
    let is_open = |line: &&str| !tokens(line).any(|(_, it)| matches!(it, Token::Score(_)));
    // Move numbers and results show where a game ends, and leave nothing to guess.
    let [first, .., last] = lines else { return false };
    let all_but_last = &lines[..lines.len() - 1];
    if lines.iter().any(|line| numbers(line).nth(1).is_some())
        || !all_but_last.iter().all(|line| is_long(line) && is_open(line))
    {
        return false;
    }
    let (mut line_of, mut shared) = (HashMap::new(), Vec::new());
    for (number, line) in lines.iter().enumerate() {
        for (index, (word, point)) in points(line).enumerate() {
            if *line_of.entry(point).or_insert(number) != number && shared.len() < 2 {
                shared.push((word, point, index));
            }
        }
    }
    match shared[..] {
        [] if is_long(last) => input.warn(first, ContentError::LinesJoined, LeftOut::Nothing),
        // One slip of the finger would look the same.
        [(word, point, 1..)] => {
            input.warn(word, ContentError::LinesParted(point), LeftOut::Nothing)
        }
        _ => {}
    }
    !shared.is_empty()
}

/// The next game. An error costs the lines up to where another game is seen to begin.
pub fn next(input: &mut Input, layout: Layout) -> Option<Result<Record, ReadError>> {
    let text = input.take(game_length(input.rest, layout));
    (!scan::trim(text).is_empty()).then(|| read(input, text, layout))
}

/// A game ends before a line that starts afresh: after a result, with move number 1, or with the
/// same first stone. Any title above that line goes with it.
fn game_length(text: &str, layout: Layout) -> usize {
    let (mut opening, mut is_over, mut title) = (None, false, None);
    for line in scan::lines(text) {
        let moves = match layout.classify(line) {
            Line::Moves(moves) if has_moves(moves) => moves,
            Line::Mistyped(_) if layout.is_game_a_line => line,
            Line::Moves(moves) => {
                is_over |= tokens(moves).any(|(_, it)| matches!(it, Token::Score(_)));
                continue;
            }
            _ => {
                title = title.or(Some(line));
                continue;
            }
        };
        let first = points(moves).next().map(|it| it.1);
        let restarts = tokens(moves).next().is_some_and(|it| it.1 == Token::Number(1))
            || Some(first) == opening && points(moves).count() >= SHORTEST_GAME;
        if opening.is_some() && (layout.is_game_a_line || is_over || restarts) {
            return scan::offset(text, title.unwrap_or(line));
        }
        is_over = tokens(moves).any(|(_, it)| matches!(it, Token::Score(_)));
        (opening, title) = (opening.or(Some(first)), None);
    }
    text.len()
}

fn read(input: &mut Input, text: &str, layout: Layout) -> Result<Record, ReadError> {
    let (mut game, mut title, mut result) = (Builder::new(layout.size), None, None);
    for line in scan::lines(text) {
        match layout.classify(line) {
            Line::Moves(moves) => {
                read_line(input, moves, layout, &mut game, &mut result)?;
                // The words beside a link.
                if linked_moves(line).is_some() && line.contains(char::is_whitespace) {
                    game.comment(line);
                }
            }
            Line::Mistyped(word) => return Err(input.fail(word, ContentError::no_point(word))),
            Line::Link(_) => game.comment(line),
            Line::Prose => {
                let (is_title, size) = (!game.has_steps(), named_size(line).unwrap_or_default());
                match scan::count_points(line).saturating_sub(scan::count_points(size)) {
                    0 if size == line => continue,
                    0 if is_title && title.is_none() => {}
                    0 => input.skip(line),
                    1 if is_title && title.is_some() => input.skip(line),
                    1 if is_title => {
                        input.warn(
                            line,
                            ContentError::PointInTitle(excerpt(line)),
                            LeftOut::Nothing,
                        );
                    }
                    _ => return Err(input.fail(line, ContentError::unlike("h8 i9", line))),
                }
                title = title.or(is_title.then_some(line));
            }
        }
    }
    if !game.has_steps() && !resembles(text) {
        return Err(ReadError::NoGame);
    }
    Ok(Record {
        title: scan::field(title.unwrap_or_default()),
        stated_result: result,
        ..game.finish(None)
    })
}

fn read_line(
    input: &mut Input,
    line: &str,
    layout: Layout,
    game: &mut Builder,
    result: &mut Option<GameResult>,
) -> Result<(), ReadError> {
    let mut colour = None;
    for (moves, comment) in stretches(line) {
        // The comment began on an earlier line, so its words have been taken for moves.
        if moves.contains(scan::sign('}')) && game.has_steps() {
            return Err(input.fail(line, ContentError::unlike("h8 {a comment on one line}", line)));
        }
        doubt_brackets(input, moves);
        for (word, token) in scan::tokens(moves) {
            let played = game.draft.depth();
            let action = match token {
                _ if result.is_some() => Err(ContentError::Stray(excerpt(word))),
                Token::Point(point) => Ok(Some(Action::Place(point))),
                // People number each move, each pair of moves, or each game.
                Token::Number(n) if n == played + 1 => Ok(None),
                Token::Number(n) if played.is_multiple_of(2) && n == played / 2 + 1 => Ok(None),
                Token::Number(_) if played == 0 && layout.is_game_a_line => Ok(None),
                Token::Number(number) => Err(ContentError::MoveNumber { number, moves: played }),
                Token::Score(verdict) => Ok(result.replace(verdict).and(None)),
                _ if is_pass(word) => Ok(Some(Action::Pass)),
                _ => Ok(std::mem::replace(&mut colour, scan::colour(word)).and(None)),
            };
            let Some(action) = action.map_err(|cause| input.fail(word, cause))? else { continue };
            let colour = colour.take().unwrap_or(game.draft.turn());
            game.push_as(colour, action, (input.location(word), &mut input.warnings))
                .map_err(|cause| input.fail(word, cause))?;
            // The writer's opinion of the move, such as `!` or `?!`.
            let after = &moves[scan::offset(moves, word) + word.len()..];
            game.comment(scan::span(after, |c| "!?".contains(scan::narrow(c))).0);
        }
        game.comment(scan::trim(comment));
    }
    Ok(())
}

/// Brackets around some of the moves may hold a variation, or only White's replies.
pub fn doubt_brackets(input: &mut Input, moves: &str) {
    let Some((before, rest)) = moves.split_once(scan::sign('(')) else { return };
    let (inside, _) = scan::span(rest, |c| scan::narrow(c) != ')');
    if scan::count_points(before) > 0 && scan::count_points(inside) > 0 {
        input.warn_once(inside, ContentError::Bracketed, LeftOut::Nothing);
    }
}

pub fn write(record: &Record) -> String {
    let line = record.game.plain_line_to(record.end());
    let actions =
        flatten::moves_leading_to(line.start()).into_iter().chain(line.past().map(|it| it.action));
    let words: Vec<_> = actions.filter_map(|action| action.notation()).collect();
    match line.start().size() {
        size if words.is_empty() => format!("{size}\n"),
        Size::DEFAULT => words.join(" ") + "\n",
        size => format!("{size}\n{}\n", words.join(" ")),
    }
}
