//! From the schema to a record.

use std::time::Duration;

use ::ron::error::SpannedError;
use gomoku_rules::{
    Action, Colour, Computer, Findings, Level, Line, NodeId, OpeningError, Placement, Player,
    Point, Property, PropertyValue, Score, Size, Step, parse_moves,
};

use super::{VERSION, options, schema, split};
use crate::builder::Builder;
use crate::error::{LeftOut, excerpt};
use crate::input::Input;
use crate::{ContentError, Details, Location, PlayerProfile, ReadError, Record, sgf};

/// The game with this number, which comes next in `input`.
pub fn next(input: &mut Input, number: usize) -> Option<Result<Record, ReadError>> {
    if number == 1
        && let Err(error) = envelope(input)
    {
        input.take_all();
        return Some(Err(error));
    }
    input.rest = split::blank(input.rest);
    if input.rest.is_empty() || input.rest.starts_with(']') {
        return None;
    }
    // A missing quote or bracket must not let a game run on into the next.
    let next_game = split::next_game(input.rest);
    let (length, small) = split::game(&input.rest[..next_game.unwrap_or(input.rest.len())]);
    let text = input.take(next_game.unwrap_or(length));
    let text = &text[..length];
    let saved = match small {
        Ok(()) => options().from_str(text).map_err(|error| syntax(input, text, &error)),
        Err(cause) => Err(input.fail(text, cause)),
    };
    input.rest = after(input.rest, ',').unwrap_or(split::blank(input.rest));
    if input.rest.is_empty() || input.rest.starts_with(']') {
        let tail = input.take_all();
        let rest = after(tail, ']').map(|rest| after(rest, ',').unwrap_or(rest));
        match rest.and_then(|rest| after(rest, ')')) {
            None => input.cut_short(tail),
            Some(rest) if rest.contains(char::is_alphanumeric) => {
                input.warn(rest, ContentError::Stray(excerpt(rest)), LeftOut::Item);
            }
            Some(_) => {}
        }
    }
    Some(saved.and_then(|saved| read_game(saved, number)))
}

fn after(text: &str, sign: char) -> Option<&str> {
    split::blank(text).strip_prefix(sign).map(split::blank)
}

/// Takes all up to the first game.
fn envelope(input: &mut Input) -> Result<(), ReadError> {
    input.take(split::find(input.rest).unwrap_or(0));
    let text = input.rest;
    let end = |signs: &[u8]| split::signs(text).find(|it| signs.contains(&it.1)).map(|it| it.0);
    // A newer file need not fit our schema, and is not damaged for that.
    let first_field = format!("{})", &text[..end(b",)[").unwrap_or(0)]);
    match options().from_str(&first_field) {
        Ok(schema::Header { version }) if version > VERSION => {
            return Err(ReadError::Newer(version));
        }
        _ => {}
    }
    let head = input.take(end(b"[").map_or(text.len(), |at| at + 1));
    let empty = options().from_str::<schema::Envelope>(&format!("{head}])"));
    empty.map_err(|error| syntax(input, head, &error))?;
    if split::blank(input.rest).is_empty() {
        return Err(input.fail(input.rest, ContentError::CutShort));
    }
    Ok(())
}

/// An error from the parser, which counts lines and columns within `text`.
fn syntax(input: &Input, text: &str, error: &SpannedError) -> ReadError {
    let start = error.span.start;
    let line = text.split('\n').nth(start.line.saturating_sub(1)).unwrap_or(&text[text.len()..]);
    let column = line.char_indices().nth(start.col.saturating_sub(1));
    let words = error.code.to_string().chars().take(300).collect();
    input.fail(&line[column.map_or(line.len(), |(at, _)| at)..], ContentError::Syntax(words))
}

fn read_game(saved: schema::Game, number: usize) -> Result<Record, ReadError> {
    let damaged = |cause: ContentError| Location::Game(number).damaged(cause);
    let size = Size::new(saved.size).map_err(|error| damaged(error.into()))?;
    let mut game = Builder::opened(size, saved.opening_rule.unwrap_or_default());
    saved.set_up.map_or(Ok(()), |it| set_up(&mut game, &it)).map_err(damaged)?;
    saved.note.map_or(Ok(()), |note| annotate(&mut game, note)).map_err(damaged)?;
    let count = saved.steps.len();
    if let Some(step) = saved.cursor.max(saved.end).filter(|&step| step > count) {
        return Err(damaged(ContentError::NoSuchStep(step)));
    }

    let mut cursor = None;
    let mut reach = |game: &mut Builder, index| {
        if saved.end == Some(index) {
            game.draft.end_main_line();
        }
        cursor = cursor.or((saved.cursor == Some(index)).then(|| game.draft.current_node()));
    };
    reach(&mut game, 0);
    for (step, index) in saved.steps.into_iter().zip(1..) {
        let place = Location::Move { game: number, number: index };
        add_step(&mut game, step).map_err(|cause| place.damaged(cause))?;
        reach(&mut game, index);
    }
    let mut game = game.draft.finish(saved.rule);
    cursor.into_iter().for_each(|id: NodeId| game.go_to(id));

    let player = |saved| read_player(saved).map_err(damaged);
    let schema::Game { title, event, round, site, date, rules, study, aided, .. } = saved;
    let (ranks, result) = ([saved.first_rank, saved.second_rank], saved.sgf_result);
    let profiles = [
        PlayerProfile { id: saved.first_id, native_name: saved.first_native_name },
        PlayerProfile { id: saved.second_id, native_name: saved.second_native_name },
    ];
    let started = saved.started.map(|text| {
        text.parse::<jiff::Timestamp>()
            .map_err(|_| damaged(ContentError::unlike("2020-01-31T12:00:00Z", &text)))
    });
    Ok(Record {
        encoding: None,
        title,
        started: started.transpose()?.and_then(|time| time.try_into().ok()),
        details: Details { event, round, site, date, rules, ranks, profiles, result },
        rule_is_assumed: saved.rule_is_assumed,
        first: player(saved.first)?,
        second: player(saved.second)?,
        stated_result: saved.result,
        study,
        aided,
        clock: saved.clock,
        spent: Duration::from_millis(saved.spent_ms.unwrap_or(0)),
        game,
    })
}

fn read_player(saved: schema::Player) -> Result<Player, ContentError> {
    Ok(match saved {
        schema::Player::Person(name) => Player::Person(name),
        schema::Player::Engine(name) => Player::Engine(name),
        schema::Player::Computer { level, style } => {
            Player::Computer(Computer { level: Level::new(level)?, style })
        }
    })
}

fn point(text: &str) -> Result<Point, ContentError> {
    text.parse().map_err(|_| ContentError::no_point(text))
}

fn placements(saved: &schema::SetUp) -> Result<Vec<Placement>, ContentError> {
    let [black, white] = Colour::BOTH.map(Some);
    let mut all = Vec::new();
    for (stone, points) in [(black, &saved.black), (white, &saved.white), (None, &saved.empty)] {
        let points = parse_moves(points).map_err(|error| ContentError::no_point(&error.text))?;
        all.extend(points.into_iter().map(|point| Placement { point, stone }));
    }
    Ok(all)
}

fn set_up(game: &mut Builder, saved: &schema::SetUp) -> Result<(), ContentError> {
    let during_opening = || ContentError::Illegal(OpeningError::NotNow.into());
    for Placement { point, stone } in placements(saved)? {
        game.draft.check(point)?;
        game.draft.start_board_mut().ok_or_else(during_opening)?.set(point, stone);
    }
    game.draft.start_board_mut().ok_or_else(during_opening)?;
    game.draft.set_first_turn(saved.to_move);
    Ok(())
}

fn add_step(game: &mut Builder, saved: schema::Step) -> Result<(), ContentError> {
    match saved.variation.map(|number| number as usize) {
        Some(number) if (1..=game.draft.depth()).contains(&number) => {
            game.draft.back_to(number - 1)
        }
        Some(number) => return Err(ContentError::MoveNumber { number, moves: game.draft.depth() }),
        None => {}
    }
    let action = match saved.action {
        schema::Action::Place(point) => Action::Place(point),
        schema::Action::Pass => Action::Pass,
        schema::Action::Resign(colour) => Action::Resign(colour),
        schema::Action::Choose(colour) => Action::Choose(colour),
        schema::Action::Waive => Action::Waive,
        schema::Action::Declare(count) => Action::Declare(count),
        schema::Action::Offer(point) => Action::Offer(point),
        schema::Action::SetUp(ref set_up) => Action::SetUp(set_up.to_move),
        schema::Action::TimeOut(colour) => Action::TimeOut(colour),
        schema::Action::Agree => Action::Agree,
    };
    game.push(Step { action, took: saved.ms.map(Duration::from_millis) })?;
    if let schema::Action::SetUp(set_up) = &saved.action {
        placements(set_up)?.into_iter().try_for_each(|it| game.arrange(it.point, it.stone))?;
    }
    saved.note.map_or(Ok(()), |note| annotate(game, *note))
}

fn annotate(game: &mut Builder, saved: schema::Note) -> Result<(), ContentError> {
    if !saved.comment.is_empty() {
        game.draft.note_mut().comment = saved.comment;
    }
    saved.labels.into_iter().try_for_each(|(at, label)| game.label(point(&at)?, label))?;
    saved.marks.into_iter().try_for_each(|(at, mark)| game.mark(point(&at)?, mark))?;
    for (name, values) in saved.sgf {
        let values = values.into_iter().map(|it| value(game, it)).collect::<Result<_, _>>()?;
        let property = Property { name, values };
        // It is written into SGF files as it is.
        if !sgf::is_inert(&property) {
            return Err(ContentError::unlike("(\"TE\", [Text(\"1\")])", &property.name));
        }
        game.property(property)?;
    }
    saved.findings.into_iter().try_for_each(|saved| game.findings(findings(saved)?))
}

fn findings(saved: schema::Findings) -> Result<Findings, ContentError> {
    let line = |(score, moves): (schema::Score, String)| {
        let score = match score {
            schema::Score::Value(value) => Score::Value(value.into()),
            schema::Score::WinIn(plies) => Score::WinIn(plies.into()),
            schema::Score::LossIn(plies) => Score::LossIn(plies.into()),
        };
        let points = parse_moves(&moves).ok().filter(|points| !points.is_empty());
        Ok(Line { score, moves: points.ok_or_else(|| ContentError::unlike("h8 i9", &moves))? })
    };
    let left_out = parse_moves(&saved.left_out);
    Ok(Findings {
        rule: saved.rule,
        goal: saved.goal,
        left_out: left_out.map_err(|_| ContentError::unlike("h8 i9", &saved.left_out))?,
        depth: saved.depth.into(),
        lines: saved.lines.into_iter().map(line).collect::<Result<_, ContentError>>()?,
    })
}

fn value(game: &Builder, saved: PropertyValue) -> Result<PropertyValue, ContentError> {
    let on_board = |point| game.draft.on_board(point);
    Ok(match saved {
        PropertyValue::Text(text) => PropertyValue::Text(text),
        PropertyValue::Point(point) => PropertyValue::Point(on_board(point)?),
        PropertyValue::Pair(from, to) => PropertyValue::Pair(on_board(from)?, on_board(to)?),
    })
}
