//! Collections of problems in JSON. They come in two shapes:
//!
//! - `{"defaultSettings": {…}, "puzzles": [{"stones": "H8I9", "side": 1, …}]}`
//! - `[["H8,1", "I9,2"], …]`, where each problem is only its stones with their colours.
//!
//! The problems are parsed one by one, so that a bad one, or a file that is cut short, costs no other.

use gomoku_rules::{Action, Colour, Point, Rule, Size};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::builder::Builder;
use super::error::{Expected, LeftOut, excerpt};
use super::input::Input;
use super::scan::{self, Token};
use super::{ContentError, Details, ReadError, ReadLimit, Record};

/// Fields that only say how their own program is to show a problem.
const DISPLAY: [&str; 6] = ["delayHelp", "image", "mark", "randomRotate", "rotate", "sequence"];

/// Where a line begins with a collection of either shape.
pub fn find(text: &str) -> Option<usize> {
    let begins = |text: &str| {
        if let Some(rest) = after(text, '{') {
            let is_known = |name| rest.starts_with(&format!("\"{name}\""));
            let has_list = || rest.starts_with('"') && rest.contains("\"puzzles\"");
            return ["link", "defaultSettings"].into_iter().any(is_known) || has_list();
        }
        let Some(mut rest) = after(text, '[').and_then(|rest| after(rest, '[')) else {
            return false;
        };
        rest = rest.trim_start_matches(|c: char| "[],".contains(c) || c.is_whitespace());
        value(rest).ok().and_then(|(it, _)| stone(it.trim_matches('"')).ok()).is_some()
    };
    // Only the first bracket can open the file.
    let line = scan::lines(text).find(|line| line.starts_with(['{', '[']))?;
    Some(scan::offset(text, line)).filter(|&at| begins(&text[at..]))
}

/// Whether the text is JSON of any shape.
pub fn is_json(text: &str) -> bool {
    let inner = text.trim_start_matches(|c: char| "[{".contains(c) || c.is_whitespace());
    text.trim_start().starts_with(['[', '{'])
        && inner.starts_with('"')
        && value(text).err().is_none_or(|error| error.is_eof())
        && (text.contains('{') || !super::moves::resembles(text))
}

fn after(text: &str, sign: char) -> Option<&str> {
    text.trim_start().strip_prefix(sign).map(str::trim_start)
}

/// The value that `text` begins with, and what follows it and its comma.
fn value(text: &str) -> serde_json::Result<(&str, &str)> {
    let raw = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text))?.get();
    let rest = &text[scan::offset(text, raw) + raw.len()..];
    Ok((raw, after(rest, ',').unwrap_or(rest.trim_start())))
}

/// An error from the parser, which counts lines and bytes within `text`.
fn syntax(input: &Input, text: &str, error: &serde_json::Error) -> ReadError {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    if error.is_eof() {
        return input.fail(place, ContentError::CutShort);
    }
    let words = error.to_string();
    let words = words.rsplit_once(" at line ").map_or(&*words, |(words, _)| words);
    input.fail(place, ContentError::Syntax(words.chars().take(200).collect()))
}

fn parse<'a, T: Deserialize<'a>>(input: &Input, text: &'a str) -> Result<T, ReadError> {
    ReadLimit::Values.check(text.matches(',').count()).map_err(|cause| input.fail(text, cause))?;
    serde_json::from_str(text).map_err(|error| syntax(input, text, &error))
}

/// A problem, or the defaults for all of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Problem {
    /// Black's and White's by turns.
    stones: String,
    black_stones: String,
    white_stones: String,
    /// Each is a point, a comma and its text.
    labels: Vec<String>,
    /// The points that answer a question.
    options: String,
    size: Option<usize>,
    side: Option<usize>,
    rule: Option<usize>,
    mode: Option<usize>,
    level: Option<usize>,
    title: String,
    comment: String,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Default)]
pub struct Collection {
    defaults: Problem,
}

impl Collection {
    /// Leaves `input` at the first problem.
    pub fn open(input: &mut Input) -> Result<Self, ReadError> {
        let text = input.take_all();
        let text = &text[find(text).ok_or(ReadError::NoGame)?..];
        let mut collection = Self::default();
        let Some(mut rest) = after(text, '{') else {
            input.rest = after(text, '[').ok_or(ReadError::NoGame)?;
            return Ok(collection);
        };
        let mut problems = None;
        while !rest.starts_with('}') {
            let field = value(rest).and_then(|(name, rest)| {
                let rest = after(rest, ':').unwrap_or(rest);
                if name == "\"puzzles\"" {
                    problems = after(rest, '[');
                }
                Ok((name, value(rest)?))
            });
            let (name, (content, next)) = match field {
                Ok(field) => field,
                // The fault is met again among the problems, after those that are sound.
                Err(_) if problems.is_some() => break,
                Err(_) => return Err(Self::fault(input, text)),
            };
            match name.trim_matches('"') {
                "defaultSettings" => collection.defaults = Problem::parse(input, content)?,
                "puzzles" | "link" => {}
                other => {
                    input.warn_once(name, ContentError::UnknownField(excerpt(other)), LeftOut::Item)
                }
            }
            rest = next;
        }
        let problems = problems.ok_or(ReadError::NoGame)?;
        if problems.starts_with(']') {
            return Err(ReadError::Empty);
        }
        input.rest = problems;
        Ok(collection)
    }

    fn fault(input: &Input, text: &str) -> ReadError {
        value(text).map_or_else(|error| syntax(input, text, &error), |_| ReadError::NoGame)
    }

    /// The next problem, which is the `number`th.
    pub fn next(&self, input: &mut Input, number: usize) -> Option<Result<Record, ReadError>> {
        if input.rest.is_empty() || input.rest.starts_with(']') {
            return None;
        }
        let all = input.take_all();
        let (text, rest) = match value(all) {
            Ok(found) => found,
            Err(error) => return Some(Err(syntax(input, all, &error))),
        };
        input.rest = rest;
        match after(rest, ']') {
            None if rest.is_empty() => input.cut_short(text),
            // A field may follow the list, and has been read.
            Some(end) if !end.starts_with(',') => {
                let end = after(end, '}').unwrap_or(end);
                scan::lines(end).take(1).for_each(|line| input.skip(line));
            }
            _ => {}
        }
        Some(if text.starts_with('[') {
            read_stones(input, text)
        } else {
            self.read_problem(input, text, number)
        })
    }

    fn read_problem(
        &self,
        input: &mut Input,
        text: &str,
        number: usize,
    ) -> Result<Record, ReadError> {
        let problem = Problem::parse(input, text)?;
        let defaults = &self.defaults;
        let mut game = problem.position(defaults).map_err(|cause| input.fail(text, cause))?;

        let mode = problem.mode.or(defaults.mode);
        match problem.side.or(defaults.side) {
            Some(1) => game.open_with(Colour::Black),
            Some(2) => game.open_with(Colour::White),
            Some(side) => {
                input.warn(
                    text,
                    ContentError::expected(Expected::Colour, &side.to_string()),
                    LeftOut::Item,
                );
                game.guess_opener(input, text);
            }
            None if mode == Some(COVER) => {}
            None => game.guess_opener(input, text),
        }
        let rule = match problem.rule.or(defaults.rule) {
            Some(0) => Some(Rule::Freestyle),
            Some(2) => Some(Rule::Renju),
            Some(other) => {
                input.warn_once(text, ContentError::UnknownRule(other.to_string()), LeftOut::Item);
                None
            }
            None => None,
        };

        game.comment(&mode.map(task).unwrap_or_default());
        game.comment(if problem.comment.is_empty() { &defaults.comment } else { &problem.comment });
        for (name, content) in problem.others.iter().chain(&defaults.others) {
            match content.as_str() {
                // JSON has no comments, so these files keep them in fields.
                Some(remark) if name.starts_with("//") => game.comment(remark),
                _ if DISPLAY.contains(&&**name) => {}
                _ => {
                    input.warn_once(text, ContentError::UnknownField(excerpt(name)), LeftOut::Item)
                }
            }
        }
        if let Some(level) = problem.level.or(defaults.level).filter(|&level| level > 0) {
            game.comment(&format!("Level {level}"));
        }
        let size = game.size();
        let answers = moves(&problem.options, size).map_err(|cause| input.fail(text, cause))?;
        if !answers.is_empty() {
            let names: Vec<_> = answers.iter().filter_map(|answer| answer.notation()).collect();
            game.comment(&format!("Answer: {}", names.join(" ")));
        }

        let event = scan::field(&defaults.title);
        let title = match scan::field(&problem.title) {
            title if title.is_empty() && !event.is_empty() => format!("{event} {number}"),
            title => title,
        };
        Ok(Record { title, details: Details { event, ..Details::default() }, ..game.finish(rule) })
    }
}

impl Problem {
    /// A file that has been through a spreadsheet has `null` for nothing, and `"2"` or `2.0` for 2.
    fn parse(input: &Input, text: &str) -> Result<Self, ReadError> {
        let mut fields: Map<String, Value> = parse(input, text)?;
        fields.retain(|_, content| !content.is_null());
        for name in ["size", "side", "rule", "mode", "level"] {
            let Some(content) = fields.get_mut(name) else { continue };
            let written = content.to_string();
            let number = scan::number(written.trim_matches('"').trim_end_matches(".0"));
            *content =
                number.ok_or_else(|| input.fail(text, ContentError::unlike("1", &written)))?.into();
        }
        Self::deserialize(Value::Object(fields)).map_err(|error| syntax(input, text, &error))
    }

    fn position(&self, defaults: &Self) -> Result<Builder, ContentError> {
        let size = self.size.or(defaults.size).map_or(Ok(Size::DEFAULT), Size::new)?;
        let mut game = Builder::new(size);
        let by_turns = Colour::BOTH.into_iter().cycle();
        for (stone, colour) in moves(&self.stones, size)?.into_iter().zip(by_turns) {
            if let Action::Place(point) = stone {
                game.set_up(point, colour)?;
            }
        }
        for (stones, colour) in
            [&self.black_stones, &self.white_stones].into_iter().zip(Colour::BOTH)
        {
            points(stones, size)?.into_iter().try_for_each(|point| game.set_up(point, colour))?;
        }
        for label in &self.labels {
            let (point, text) =
                label.split_once(',').ok_or_else(|| ContentError::unlike("H8,A", label))?;
            for point in points(point, size)? {
                game.label(point, scan::field(text))?;
            }
        }
        Ok(game)
    }
}

/// A smaller board is the top left corner of the usual one, and keeps that one's names for its points.
/// `A0` is a pass.
fn moves(text: &str, size: Size) -> Result<Vec<Action>, ContentError> {
    let below = Size::DEFAULT.get().saturating_sub(size.get());
    let action = |(word, token)| match token {
        Token::Point(point) => point
            .offset(0, -(below as isize))
            .filter(|&point| size.contains(point))
            .map(Action::Place)
            .ok_or_else(|| ContentError::OffBoard(excerpt(word), size)),
        _ if scan::is(word, "a0") => Ok(Action::Pass),
        _ => Err(ContentError::no_point(word)),
    };
    ReadLimit::Line.check(scan::tokens(text).count())?;
    scan::tokens(text).map(action).collect()
}

fn points(text: &str, size: Size) -> Result<Vec<Point>, ContentError> {
    let point = |action| if let Action::Place(point) = action { Some(point) } else { None };
    Ok(moves(text, size)?.into_iter().filter_map(point).collect())
}

/// The mode of a collection's title page.
const COVER: usize = 0;

/// What a problem's mode asks for.
fn task(mode: usize) -> String {
    match mode {
        COVER => "",
        32 => "Win by fours.",
        64 => "Win by threats.",
        67 => "Win in three moves.",
        96 => "Play on, and win.",
        161..=191 => return format!("Make five with at most {} stones.", mode - 160),
        192 | 193 => "Find the points that the question asks for.",
        194 => "Find the points that make an open three.",
        195 => "Find the points that bring a three back to life.",
        196 => "Find the points that make a closed three.",
        197 => "Find the points that make an open four.",
        198 => "Find the points that make a four.",
        199 => "Find the forbidden points.",
        200 => "Find the forbidden double threes.",
        201 => "Find the forbidden double fours.",
        202 => "Find the overlines.",
        203 => "Find the defences against a four with a forbidden block.",
        204 => "Find the moves that threaten a win by fours.",
        205 => "Find the moves that threaten a four-three.",
        206 => "Find the moves that threaten a double four.",
        207 => "Find the defences against the win by fours.",
        208 => "Find the defences against the win by fours that also attack.",
        209 => "Find the moves that make two threats at once.",
        210 => "Find the moves that meet two threats at once.",
        211 => "Find the moves that win with a four-three in two.",
        _ => return format!("Mode {mode}"),
    }
    .into()
}

/// A problem of the second shape. Its stones are listed by turns, so their count says who is to move.
fn read_stones(input: &mut Input, text: &str) -> Result<Record, ReadError> {
    let stones: Vec<String> = parse(input, text)?;
    let mut game = Builder::new(Size::DEFAULT);
    let mut is_by_turns = true;
    for (written, turn) in stones.iter().zip(Colour::BOTH.into_iter().cycle()) {
        let (point, colour) = stone(written).map_err(|cause| input.fail(text, cause))?;
        game.set_up(point, colour).map_err(|cause| input.fail(text, cause))?;
        is_by_turns &= colour == turn;
    }
    if is_by_turns {
        game.open_with(game.draft.board().turn_by_count());
    } else {
        game.guess_opener(input, text);
    }
    Ok(game.finish(None))
}

/// `H8,1` is a black stone, and `H8,2` a white one.
fn stone(text: &str) -> Result<(Point, Colour), ContentError> {
    match Vec::from_iter(scan::tokens(text).take(3).map(|(_, token)| token))[..] {
        [Token::Point(point), Token::Number(1)] => Ok((point, Colour::Black)),
        [Token::Point(point), Token::Number(2)] => Ok((point, Colour::White)),
        _ => Err(ContentError::unlike("H8,1", text)),
    }
}
