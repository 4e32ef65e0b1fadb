//! A typed list of moves, such as `1. h8 i9 2. j10`.

use super::builder::Builder;
use super::error::{LeftOut, excerpt};
use super::input::Input;
use super::scan::{self, Token};
use super::{Cause, ReadError, Record, export};
use crate::game::{Action, Rule, Size};

/// Boards that people play on, for a list that does not name its own.
const USUAL_SIZES: [usize; 4] = [15, 19, 20, 22];

enum Line<'a> {
    Moves(&'a str),
    /// Moves with this word among them.
    Mistyped(&'a str),
    /// Such as a title, or `20x20`.
    Prose,
}

fn is_pass(word: &str) -> bool {
    scan::is(word, "pass")
}

fn classify(line: &str) -> Line<'_> {
    let line = ["moves:", "棋谱:"].iter().find_map(|it| scan::strip(line, it)).unwrap_or(line);
    let tokens = scan::tokens(line);
    if line.starts_with('#') && line[1..].starts_with(' ') || named_size(line).is_some() {
        return Line::Prose;
    }
    let is_odd = |&(word, token): &(&str, Token)| match token {
        Token::Word => !is_pass(word),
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
    if is_slip || scan::count_points(line) > 1 { Line::Mistyped(odd) } else { Line::Prose }
}

/// The `20x20` in a line.
fn named_size(line: &str) -> Option<&str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '×').find(|word| {
        let sides = word.split_once(scan::sign('x'));
        sides.is_some_and(|(a, b)| scan::number(a).is_some() && scan::number(b).is_some())
    })
}

fn has_moves(line: &str) -> bool {
    scan::tokens(line).any(|(word, token)| matches!(token, Token::Point(_)) || is_pass(word))
}

pub fn resembles(text: &str) -> bool {
    scan::lines(text).any(|line| match classify(line) {
        Line::Moves(line) => has_moves(line),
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

pub fn read(input: &mut Input, size: Option<Size>) -> Result<Record, ReadError> {
    let text = input.take_all();
    let mut game = Builder::new(board(input, text, size)?);
    let (mut title, mut result) = (None, None);
    for line in scan::lines(text) {
        let moves = match classify(line) {
            Line::Moves(moves) => moves,
            Line::Mistyped(word) => return Err(input.fail(word, Cause::no_point(word))),
            Line::Prose => {
                let (is_title, size) = (!game.has_steps(), named_size(line).unwrap_or_default());
                match scan::count_points(line).saturating_sub(scan::count_points(size)) {
                    0 if size == line => continue,
                    0 if is_title => {}
                    0 => input.warn(line, Cause::Stray(excerpt(line)), LeftOut::Item),
                    1 if is_title => {
                        input.warn(line, Cause::PointInTitle(excerpt(line)), LeftOut::Nothing);
                    }
                    _ => return Err(input.fail(line, Cause::unlike("h8 i9", line))),
                }
                title = title.or(is_title.then_some(line));
                continue;
            }
        };
        for (word, token) in scan::tokens(moves) {
            let moves = game.draft.depth();
            let done = match token {
                _ if result.is_some() => Err(Cause::Stray(excerpt(word))),
                Token::Point(point) => game.push(Action::Place(point)),
                // People number either each move or each pair.
                Token::Number(n)
                    if n == moves + 1 || moves.is_multiple_of(2) && n == moves / 2 + 1 =>
                {
                    Ok(())
                }
                Token::Number(number) => Err(Cause::MoveNumber { number, moves }),
                Token::Score(verdict) => {
                    result = Some(verdict);
                    Ok(())
                }
                Token::Word | Token::Dashes => game.push(Action::Pass),
            };
            done.map_err(|cause| input.fail(word, cause))?;
        }
    }
    if !game.has_steps() && !resembles(text) {
        return Err(ReadError::NoGame);
    }
    let title = scan::field(title.unwrap_or_default());
    Ok(Record { title, result, ..game.finish(Rule::Freestyle) })
}

/// The size that the text names, or else the one `given`, or else the first usual one that fits.
fn board(input: &mut Input, text: &str, given: Option<Size>) -> Result<Size, ReadError> {
    if let Some(named) = scan::lines(text).find_map(named_size) {
        return scan::size(named).map_err(|cause| input.fail(named, cause));
    }
    let lines = scan::lines(text).filter(|line| matches!(classify(line), Line::Moves(_)));
    let points = lines.flat_map(scan::tokens).filter_map(|(word, token)| match token {
        Token::Point(point) => Some((point.column().max(point.row()), word)),
        _ => None,
    });
    let (reach, word) = points.max_by_key(|&(reach, _)| reach).unwrap_or((0, text));
    let usual = USUAL_SIZES.into_iter().find(|&lines| reach < lines);
    let usual = usual.and_then(|lines| Size::new(lines).ok()).unwrap_or(Size::DEFAULT);
    if given.is_none() && usual != Size::DEFAULT {
        input.warn(word, Cause::GuessedSize(usual), LeftOut::Nothing);
    }
    Ok(given.unwrap_or(usual))
}

pub fn write(record: &Record) -> String {
    let start = record.game.start();
    let actions = export::lead_up(start).into_iter().chain(record.main_line().map(|it| it.action));
    let words: Vec<_> = actions.filter_map(|action| action.notation()).collect();
    match start.size() {
        size if words.is_empty() => format!("{size}\n"),
        Size::DEFAULT => words.join(" ") + "\n",
        size => format!("{size}\n{}\n", words.join(" ")),
    }
}
