//! Piskvork's `.psq`, and Gomotur's `.rec`, which it grew out of: a line `x,y,ms` for each move.

use std::iter::Peekable;
use std::time::Duration;

use gomoku_rules::{Action, Colour, Size, Step};

use super::builder::Builder;
use super::flatten::{self, WriteError};
use super::input::Input;
use super::loss::{self, Loss, Losses};
use super::{ContentError, GameResult, ReadError, Record, scan};

const EXAMPLE: &str = "8,8,1500";
/// Piskvork takes a name that does not begin with this for the path of an engine to run.
const PERSON: &str = "homo-";

/// Piskvork's own people are `homo-1` and `homo-2`, and have no names.
fn name(line: &str) -> &str {
    scan::strip(line, PERSON).map_or(line, |name| if matches!(name, "1" | "2") { "" } else { name })
}

/// The line that closes a game says how it ended: normally, on time, or with an error.
fn is_closing_code(line: &str) -> bool {
    matches!(scan::numbers(line).as_deref(), Some([-2 | -1 | 0 | 15]))
}

/// What follows the header's first word.
fn header(line: &str) -> Option<&str> {
    let rest = scan::trim(scan::strip(line, "piskvorky")?);
    let after_width = rest.strip_prefix(scan::is_digit)?.trim_start_matches(scan::is_digit);
    scan::strip(after_width, "x").and(Some(rest))
}

pub fn find(text: &str) -> Option<usize> {
    scan::lines(text).find(|line| header(line).is_some()).map(|line| scan::offset(text, line))
}

fn as_move(line: &str) -> Option<(isize, isize, Option<isize>)> {
    match *scan::numbers(line)? {
        [x, y] => Some((x, y, None)),
        [x, y, ms] => Some((x, y, Some(ms))),
        _ => None,
    }
}

/// A number, a comma and the rest: the judge's `2,Renju`, or else a damaged move.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let (number, rest) = line.split_once(scan::sign(','))?;
    Some((scan::number(number)?, scan::trim(rest)))
}

fn is_name(line: &str) -> bool {
    scan::numbers(line).is_none() && numbered(line).is_none()
}

/// Reads moves that count from `origin`, and returns the lines that follow them.
fn read_moves<'a, Lines: Iterator<Item = &'a str> + Clone>(
    input: &mut Input,
    lines: Lines,
    origin: isize,
    game: &mut Builder,
) -> Result<Peekable<Lines>, ReadError> {
    let (mut lines, mut timed) = (lines.peekable(), false);
    while let Some((line, (x, y, ms))) = lines.peek().and_then(|&it| Some((it, as_move(it)?))) {
        let took = ms.and_then(|ms| ms.try_into().ok()).map(Duration::from_millis);
        game.point(x.saturating_sub(origin), y.saturating_sub(origin), line)
            .and_then(|point| game.push(Step { action: Action::Place(point), took }))
            .map_err(|cause| input.fail(line, cause))?;
        lines.next();
        // The row may have lost a digit along with the time.
        if std::mem::replace(&mut timed, ms.is_some()) && !timed && lines.peek().is_none() {
            input.cut_short(line);
        }
    }
    // Piskvork would end the game at a damaged line without a word.
    match lines.peek().copied() {
        Some(line) if lines.clone().any(|line| as_move(line).is_some()) => {
            Err(input.fail(line, ContentError::unlike(EXAMPLE, line)))
        }
        _ => Ok(lines),
    }
}

pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let mut lines = scan::lines(input.take_game(find));
    let top = lines.next().unwrap_or(input.rest);
    let mut fields = header(top).unwrap_or(top).split(scan::sign(','));
    let size = scan::size(fields.next().unwrap_or(top)).map_err(|why| input.fail(top, why))?;
    let second_began = fields.nth(1).and_then(scan::number) == Some(1);

    let mut game = Builder::new(size);
    let (mut names, mut coded, mut rule, mut result) = (Vec::new(), false, None, None);
    for line in read_moves(input, lines, 1, &mut game)? {
        match numbered(line) {
            // The number names an engine, not a colour, so only a draw can be told from it.
            Some((winner, league)) if coded && league.starts_with(char::is_alphabetic) => {
                rule = scan::rule(league);
                result = (winner == 0).then_some(GameResult::Draw);
            }
            _ if is_closing_code(line) => coded = true,
            _ if !is_name(line) && !coded => {
                return Err(input.fail(line, ContentError::unlike(EXAMPLE, line)));
            }
            _ if names.len() < 2 && !coded => names.push(line),
            _ => input.skip(line),
        }
    }
    let record = Record { stated_result: result, ..game.finish(rule) };
    Ok(match *names {
        [first, second] if second_began => record.with_names(name(second), name(first)),
        [first, second] => record.with_names(name(first), name(second)),
        _ => {
            for line in names {
                input.skip(line);
            }
            record
        }
    })
}

pub fn resembles_rec(text: &str) -> bool {
    scan::lines(text).any(|line| line.contains(scan::sign(',')) && as_move(line).is_some())
}

/// Where a `.rec` begins: at the two names above its first move.
pub fn find_rec(text: &str) -> Option<usize> {
    let above = scan::lines(text).position(|line| as_move(line).is_some())?;
    scan::lines(text).nth(above.saturating_sub(2)).map(|line| scan::offset(text, line))
}

/// `certain` says that the user or the file's name has called it a `.rec`.
pub fn read_rec(input: &mut Input, certain: bool) -> Result<Record, ReadError> {
    let text = input.take_all();
    let lines = scan::lines(text);
    let Some(above) = lines.clone().position(|line| as_move(line).is_some()) else {
        let line = lines.clone().nth(2).unwrap_or(input.rest);
        return Err(input.fail(line, ContentError::unlike(EXAMPLE, line)));
    };
    let moves = lines.clone().skip(above);
    let names: Vec<_> = lines.take(above).skip(above.saturating_sub(2)).collect();
    if let Some(line) = names.iter().find(|line| numbered(line).is_some()) {
        return Err(input.fail(line, ContentError::unlike(EXAMPLE, line)));
    }
    if names.len() < 2 && !certain {
        return Err(input.fail(moves.clone().next().unwrap_or(text), ContentError::UnknownOrigin));
    }
    // The board has 20 lines unless a move needs more.
    let reach = moves.clone().map_while(as_move).map(|(x, y, _)| x.max(y)).fold(19, isize::max);
    let mut game = Builder::new(Size::new(reach.unsigned_abs() + 1).unwrap_or(Size::MAX));
    for line in read_moves(input, moves, 0, &mut game)?.filter(|line| !is_closing_code(line)) {
        input.skip(line);
    }
    let record = game.finish(None);
    let [black, white] = *names else {
        names.into_iter().for_each(|line| input.skip(line));
        return Ok(record);
    };
    Ok(record.with_names(name(black), name(white)))
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<String, WriteError> {
    let size = record.game.start().size();
    let mut text = format!("Piskvorky {size}, 0:0, 0\r\n");
    for (point, took) in flatten::stones(record, losses)? {
        let (x, y) = size.top_down(point);
        // Piskvork keeps a time in 32 bits.
        let ms = took.unwrap_or_default().as_millis().min(i32::MAX as u128);
        text += &format!("{},{},{ms}\r\n", x + 1, y + 1);
    }
    let names = Colour::BOTH.map(|it| loss::one_line(&record.player(it).to_string(), "", losses));
    if names.iter().any(|name| !scan::trim(name).is_empty()) {
        for (person, number) in names.iter().map(|name| scan::trim(name)).zip(["1", "2"]) {
            let line = format!("{PERSON}{}", if person.is_empty() { number } else { person });
            losses.extend((scan::field(name(&line)) != person).then_some(Loss::Characters));
            text += &format!("{line}\r\n");
        }
    }
    Ok(text + "-1\r\n")
}
