//! The text of China's computer-games contests:
//! `{[C5][first][second][result][date and place][event];B(H,8);W(I,9)}`.

use gomoku_rules::{Action, Colour, Size};

use super::builder::Builder;
use super::error::{Expected, LeftOut, excerpt};
use super::flatten::{self, WriteError};
use super::input::Input;
use super::loss::{self, Loss, Losses};
use super::scan::{self, Token};
use super::{ContentError, Details, GameResult, ReadError, ReadLimit, Record};

/// The first spelling of each result is the one that is written.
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

/// The `5` of `C5`, from the text after a `{`, and what follows that field.
fn game_code(text: &str) -> Option<(&str, &str)> {
    let (digits, rest) =
        scan::span(scan::strip(scan::strip(text, "[").unwrap_or(text), "c")?, scan::is_digit);
    // Some writers put the code in braces of its own: `{{C5}[first]…`.
    let braced = scan::strip(rest, "}").filter(|rest| scan::strip(rest, "[").is_some());
    (!digits.is_empty()).then(|| (digits, scan::strip(rest, "]").or(braced).unwrap_or(rest)))
}

/// A comment such as `{c6}` begins in the same way, but no field or move follows its code.
pub fn find(text: &str) -> Option<usize> {
    scan::find(text, '{', |rest| {
        let Some((_, body)) = game_code(rest) else { return false };
        let moves = scan::strip(body, ";");
        scan::strip(rest, "[").is_some()
            || scan::strip(body, "[").is_some()
            || is_move(moves.unwrap_or(body))
            || moves.is_some_and(|moves| scan::strip(moves, "}").is_some())
    })
}

/// Whether `text` begins with `B(` or `W(`.
fn is_move(text: &str) -> bool {
    ["b", "w"].iter().any(|it| scan::strip(text, it).and_then(|it| scan::strip(it, "(")).is_some())
}

pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let (all, text) = (input.rest, input.take_game(find));
    let Some((code, rest)) = scan::strip(text, "{").and_then(game_code) else {
        return Err(input.fail(text, ContentError::CutShort));
    };
    let (fields, rest) = heading(rest).map_err(|cause| input.fail(text, cause))?;
    let (moves, end) = scan::span(rest, |c| scan::narrow(c) != '}');
    match scan::strip(end, "}") {
        Some(after) => input.rest = &all[scan::offset(all, after)..],
        None => input.cut_short(text),
    }
    if scan::number(code) != Some(5) {
        let is_connect6 = scan::number(code) == Some(6);
        let name = if is_connect6 { "Connect6".into() } else { format!("C{}", excerpt(code)) };
        return Err(input.fail(text, ContentError::OtherGame(name)));
    }
    let game = read_moves(input, moves)?;

    // Writers leave fields out, so the result is the landmark wherever there is one.
    let result = |at: usize| RESULTS.iter().find(|it| Some(&it.0) == fields.get(at)).map(|it| it.1);
    let landmark = [2, 1, 0, 3].into_iter().find(|&at| result(at).is_some());
    let at = landmark.filter(|_| fields.len() < 5).unwrap_or(2);
    let field = |at: usize| fields.get(at).copied().unwrap_or_default();
    if result(at).is_none() && !scan::field(field(at)).is_empty() {
        input.warn(field(at), ContentError::expected(Expected::Result, field(at)), LeftOut::Item);
    }
    let spare =
        fields.iter().enumerate().filter(|&(place, _)| place > at + 2 || (2..at).contains(&place));
    spare.filter(|(_, it)| !it.is_empty()).for_each(|(_, it)| input.skip(it));
    let (date, site) = date_and_site(field(at + 1));
    let [date, site, event] = [date, site, field(at + 2)].map(scan::field);
    let details = Details { date, site, event, ..Details::default() };
    let [black, white] = [0, 1].map(|seat| if seat < at { field(seat) } else { "" });
    let result = result(at).flatten();
    Ok(Record { details, stated_result: result, ..game.finish(None) }.with_names(black, white))
}

/// The two share a field, and the date ends with its last number.
fn date_and_site(text: &str) -> (&str, &str) {
    let is_of_date = |c| scan::is_digit(c) || "年月日".contains(c);
    let (start, _) = scan::span(text, |c| !c.is_alphabetic() || is_of_date(c));
    text.split_at(start.trim_end_matches(|c| !is_of_date(c)).len())
}

/// The fields before the moves, with or without brackets, and the rest.
fn heading(mut text: &str) -> Result<(Vec<&str>, &str), ContentError> {
    let mut fields = Vec::new();
    loop {
        text = text.trim_start_matches(scan::is_space);
        let mut chars = text.chars();
        let field;
        (field, text) = match chars.next() {
            // Full-width brackets within plain ones belong to the name.
            Some('[') => chars.as_str().split_once(']').ok_or(ContentError::CutShort)?,
            Some(c) if scan::narrow(c) == '[' => {
                chars.as_str().split_once(scan::sign(']')).ok_or(ContentError::CutShort)?
            }
            Some(c) if !is_move(text) && !";}".contains(scan::narrow(c)) => {
                scan::span(text, |c| !"[;}".contains(scan::narrow(c)))
            }
            _ => return Ok((fields, text)),
        };
        fields.push(scan::trim(field));
        ReadLimit::Values.check(fields.len())?;
    }
}

fn read_moves(input: &mut Input, text: &str) -> Result<Builder, ReadError> {
    let (mut game, mut tokens) = (Builder::new(Size::DEFAULT), scan::tokens(text));
    while let Some((word, token)) = tokens.next() {
        let rest = &text[scan::offset(text, word)..];
        let colour = match token {
            Token::Number(number) if number == game.draft.depth() + 1 => continue,
            _ if scan::is(word, "mark") => {
                // The player's opinion of the move, from -2 to 2.
                let Some((value, Token::Number(_))) = tokens.next() else {
                    return Err(input.fail(word, ContentError::unlike("MARK[1]", rest)));
                };
                let minus = rest[..scan::offset(rest, value)].ends_with(scan::sign('-'));
                game.comment(&format!("MARK[{}{value}]", if minus { "-" } else { "" }));
                continue;
            }
            _ if scan::is(word, "b") => Some(Colour::Black),
            _ => scan::is(word, "w").then_some(Colour::White),
        };
        let point = match tokens.next() {
            Some((_, Token::Point(point))) => Some(point),
            Some((letter, _)) => tokens.next().and_then(|(row, _)| scan::point(letter, row)),
            None => None,
        };
        let (colour, point) = colour
            .zip(point)
            .ok_or_else(|| input.fail(word, ContentError::unlike("B(H,8)", rest)))?;
        game.push_as(colour, Action::Place(point), (input.location(word), &mut input.warnings))
            .map_err(|cause| input.fail(word, cause))?;
    }
    Ok(game)
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<String, WriteError> {
    flatten::require_15x15(record)?;
    let Details { event, round, site, rules, .. } = &record.details;
    losses.extend((!round.is_empty() || !rules.is_empty()).then_some(Loss::Details));
    let result = RESULTS.iter().find(|it| it.1 == record.certain_result()).map_or("", |it| it.0);
    let [black, white] = Colour::BOTH.map(|colour| record.player(colour).to_string());
    let when = format!("{} {site}", record.date());
    losses.extend((date_and_site(&when).1.trim() != site.trim()).then_some(Loss::Details));
    let mut text = String::from("{[C5]");
    for field in [&black, &white, result, when.trim(), event] {
        // The format has no way to escape its own signs.
        text += &format!("[{}]", loss::one_line(field, "[]{};｛", losses));
    }
    let stones = flatten::stones(record, losses)?;
    for ((point, _), colour) in stones.into_iter().zip(['B', 'W'].into_iter().cycle()) {
        let column = char::from(b'A' + point.column() as u8);
        text += &format!(";{colour}({column},{})", point.row() + 1);
    }
    Ok(text + "}\n")
}
