//! The text of China's computer-games contests:
//!
//! ```text
//! {[C5][first player][second player][result][date and site][event];B(H,8);W(I,9)}
//! ```
//!
//! `C5` is the *code* of five in a row. Real files leave out fields and brackets freely.

use gomoku_rules::{Action, Colour, Point, Size};

use crate::error::excerpt;
use crate::reading::{Input, RecordBuilder};
use crate::scan::{self, Token, TokenKind};
use crate::writing::{flatten, require_15x15, text};
use crate::{
    ContentError, Details, Expected, GameResult, LeftOut, Loss, Losses, ReadError, ReadLimit,
    Record, WriteError,
};

/// The words for a result, where `None` is a game that is not over. The first spelling of each
/// result is the one that is written. 先手胜 says that the first player wins, 后手胜 that the second
/// does, 平局 is a draw, and 未结束 is "not finished".
const RESULTS: [(&str, Option<GameResult>); 13] = [
    ("先手胜", Some(GameResult::Win(Colour::Black))),
    ("后手胜", Some(GameResult::Win(Colour::White))),
    ("平局", Some(GameResult::Draw)),
    ("未结束", None),
    ("先手勝", Some(GameResult::Win(Colour::Black))),
    ("後手勝", Some(GameResult::Win(Colour::White))),
    ("黑胜", Some(GameResult::Win(Colour::Black))),
    ("白胜", Some(GameResult::Win(Colour::White))),
    ("和棋", Some(GameResult::Draw)),
    ("未結束", None),
    ("未知结果", None),
    ("未知結果", None),
    ("未知", None),
];

/// A full heading has this many fields after the code.
const FIELD_COUNT: usize = 5;
/// The result's place in a full heading. The two names come before it.
const RESULT_INDEX: usize = 2;

/// Takes the text after a `{`, and returns the `5` of its `[C5]` and what follows that code.
fn split_code(text: &str) -> Option<(&str, &str)> {
    let text = scan::strip_prefix(text, "[").unwrap_or(text);
    let (digits, rest) = scan::split_while(scan::strip_prefix(text, "c")?, scan::is_digit);
    if digits.is_empty() {
        return None;
    }
    let after_bracket = scan::strip_prefix(rest, "]");
    // Some writers put the code in braces of its own: `{{C5}[first player]…`.
    let after_brace = scan::strip_prefix(rest, "}").filter(|rest| scan::starts_with(rest, "["));
    Some((digits, after_bracket.or(after_brace).unwrap_or(rest)))
}

/// The offset of the `{` that begins the first game in `text`.
pub fn find_start(text: &str) -> Option<usize> {
    scan::find_bracket(text, '{', begins_game)
}

/// Whether the text after a `{` is a game. A comment such as `{c6}` begins in the same way, but its
/// code has no brackets, and no field or move follows it.
fn begins_game(text: &str) -> bool {
    let Some((_, after_code)) = split_code(text) else {
        return false;
    };
    if scan::starts_with(text, "[") || scan::starts_with(after_code, "[") {
        return true;
    }
    match scan::strip_prefix(after_code, ";") {
        Some(moves) => starts_with_move(moves) || scan::starts_with(moves, "}"),
        None => starts_with_move(after_code),
    }
}

/// Whether `text` begins with `B(` or `W(`.
fn starts_with_move(text: &str) -> bool {
    let after_colour = scan::strip_prefix(text, "b").or(scan::strip_prefix(text, "w"));
    after_colour.is_some_and(|rest| scan::starts_with(rest, "("))
}

/// Takes the next game from `input`, and reads it.
pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let all_games = input.rest;
    let text = input.take_game(find_start);
    let Some((code, rest)) = scan::strip_prefix(text, "{").and_then(split_code) else {
        return Err(input.error_at(text, ContentError::CutShort));
    };
    let (fields, rest) = split_fields(rest).map_err(|cause| input.error_at(text, cause))?;
    let (moves, end) = scan::split_while(rest, |c| scan::to_ascii(c) != '}');
    match scan::strip_prefix(end, "}") {
        // What follows the closing brace is given back, as it is no part of this game.
        Some(after_game) => input.rest = scan::rest_from(all_games, after_game),
        None => input.warn_cut_short(text),
    }
    check_code(code).map_err(|cause| input.error_at(text, cause))?;
    let builder = read_moves(input, moves)?;
    Ok(with_heading(builder.finish(None), &fields, input))
}

/// Refuses any game but five in a row. `code` is the number after the `C`.
fn check_code(code: &str) -> Result<(), ContentError> {
    match scan::number(code) {
        Some(5) => Ok(()),
        Some(6) => Err(ContentError::OtherGame("Connect6".into())),
        _ => Err(ContentError::OtherGame(format!("C{}", excerpt(code)))),
    }
}

/// Splits off the fields before the moves, with or without their brackets.
fn split_fields(mut text: &str) -> Result<(Vec<&str>, &str), ContentError> {
    let mut fields = Vec::new();
    loop {
        text = scan::trim_start(text);
        if text.is_empty()
            || starts_with_move(text)
            || text.starts_with(|c| scan::is_one_of(c, ";}"))
        {
            return Ok((fields, text));
        }
        let (field, rest) = if let Some(inside) = text.strip_prefix('[') {
            // A field that an ASCII `[` opens ends only at an ASCII `]`, and may hold full-width
            // brackets. The next branch, with `scan`, is for a field in full-width ones.
            inside.split_once(']').ok_or(ContentError::CutShort)?
        } else if let Some(inside) = scan::strip_prefix(text, "[") {
            scan::split_once(inside, ']').ok_or(ContentError::CutShort)?
        } else {
            scan::split_while(text, |c| !scan::is_one_of(c, "[;}"))
        };
        fields.push(scan::trim(field));
        ReadLimit::Values.check(fields.len())?;
        text = rest;
    }
}

/// Fills in the players, the result, the date, the site and the event from the heading's `fields`.
fn with_heading(mut record: Record, fields: &[&str], input: &mut Input) -> Record {
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    let result_index = find_result(fields);
    let date_index = result_index + 1;
    let event_index = result_index + 2;

    let result_words = field(result_index);
    if let Some(&(_, result)) = RESULTS.iter().find(|(words, _)| *words == result_words) {
        record.stated_result = result;
    } else if !scan::clean_field(result_words).is_empty() {
        let cause = ContentError::expected(Expected::Result, result_words);
        input.warn(result_words, cause, LeftOut::Item);
    }
    // Any field that has no meaning where it stands gets a warning.
    for (index, text) in fields.iter().enumerate() {
        let is_third_name = (RESULT_INDEX..result_index).contains(&index);
        if (is_third_name || index > event_index) && !text.is_empty() {
            input.warn_stray(text);
        }
    }

    let (date, site) = split_date_and_site(field(date_index));
    record.details = Details {
        date: scan::clean_field(date),
        site: scan::clean_field(site),
        event: scan::clean_field(field(event_index)),
        ..Details::default()
    };
    let name = |index| if index < result_index { field(index) } else { "" };
    record.with_names(name(0), name(1))
}

/// The index of the result among `fields`. In a heading that lacks some fields, the others are
/// identified by where they stand from the result.
fn find_result(fields: &[&str]) -> usize {
    if fields.len() >= FIELD_COUNT {
        return RESULT_INDEX;
    }
    let is_result = |field: &&str| RESULTS.iter().any(|(words, _)| words == field);
    let likeliest_first = [RESULT_INDEX, 1, 0, 3];
    let found = likeliest_first.into_iter().find(|&index| fields.get(index).is_some_and(is_result));
    found.unwrap_or(RESULT_INDEX)
}

/// The date and the site share a field, in which the date ends with its last number.
fn split_date_and_site(field: &str) -> (&str, &str) {
    let is_of_date = |c| scan::is_digit(c) || "年月日".contains(c);
    let (before_words, _) = scan::split_while(field, |c| !c.is_alphabetic() || is_of_date(c));
    let date = before_words.trim_end_matches(|c| !is_of_date(c));
    field.split_at(date.len())
}

/// Plays moves such as `B(H,8);W(I,9)`, which may be numbered or followed by a `MARK`.
fn read_moves(input: &mut Input, text: &str) -> Result<RecordBuilder, ReadError> {
    let mut builder = RecordBuilder::new(Size::DEFAULT);
    let mut tokens = scan::tokens(text);
    while let Some(token) = tokens.next() {
        let is_move_number = token.kind == TokenKind::Number(builder.game.depth() + 1);
        if is_move_number {
            continue;
        }
        let rest = scan::rest_from(text, token.text);
        if scan::equals(token.text, "mark") {
            // The player's opinion of the move, from -2 to 2, is kept as a comment.
            let value = tokens.next().filter(|value| value.is_number());
            let value = value.ok_or_else(|| input.expected_like("MARK[1]", rest))?.text;
            // A token has no sign, so the minus is looked for in the text just before it.
            let is_negative = rest[..scan::offset(rest, value)].ends_with(scan::any_form_of('-'));
            builder.add_comment(&format!("MARK[{}{value}]", if is_negative { "-" } else { "" }));
            continue;
        }
        let (Some(colour), Some(point)) = (mover(token.text), take_point(&mut tokens)) else {
            return Err(input.expected_like("B(H,8)", rest));
        };
        let played = builder.push_as(colour, Action::Place(point), input, token.text);
        played.map_err(|cause| input.error_at(token.text, cause))?;
    }
    Ok(builder)
}

/// The colour that `B` or `W` stands for.
fn mover(letter: &str) -> Option<Colour> {
    if scan::equals(letter, "b") {
        Some(Colour::Black)
    } else if scan::equals(letter, "w") {
        Some(Colour::White)
    } else {
        None
    }
}

/// Takes `H8`, which is one token, or `H,8`, which is two.
fn take_point<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Option<Point> {
    let first = tokens.next()?;
    match first.kind {
        TokenKind::Point(point) => Some(point),
        _ => scan::point(first.text, tokens.next()?.text),
    }
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<String, WriteError> {
    require_15x15(record)?;
    let details = &record.details;
    let date_and_site = format!("{} {}", record.date(), details.site);
    // A site that begins with a digit, say, would be read back as part of the date.
    let (_, site_read_back) = split_date_and_site(&date_and_site);
    let loses_site = site_read_back.trim() != details.site.trim();
    if loses_site || !details.round.is_empty() || !details.rules.is_empty() {
        losses.insert(Loss::Details);
    }

    let result = record.certain_result();
    let result_words =
        RESULTS.iter().find(|(_, listed)| *listed == result).map_or("", |(words, _)| words);
    let black = record.name(Colour::Black);
    let white = record.name(Colour::White);
    let mut file = String::from("{[C5]");
    for field in [&black, &white, result_words, date_and_site.trim(), &details.event] {
        // The format has no way to escape its own punctuation.
        file += &format!("[{}]", text::one_line_without("[]{};｛", field, losses));
    }

    let stones = flatten::stones_in_turn(record, losses)?;
    for (stone, colour) in stones.into_iter().zip(['B', 'W'].into_iter().cycle()) {
        let column = char::from(b'A' + stone.point.column() as u8);
        file += &format!(";{colour}({column},{})", stone.point.row() + 1);
    }
    file += "}\n";
    Ok(file)
}
