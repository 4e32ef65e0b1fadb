//! Turning the types of our own file format into a record. Anyone can edit a file, so all is
//! checked.
//!
//! A value named `saved` is as the file has it, and a function such as `player` or `action` makes
//! the type of that name from it. The file numbers its steps from 1, and 0 is the start.

use std::time::{Duration, SystemTime};

use gomoku_rules::{
    Action, ActionError, Colour, Computer, Findings, Game, Level, Line, NodeId, OpeningError,
    Placement, Player, Point, Property, PropertyValue, Score, Size, Step, parse_moves,
};

use super::schema;
use crate::formats::sgf;
use crate::reading::RecordBuilder;
use crate::{ContentError, Details, Location, PlayerProfile, ReadError, Record};

/// The record of the game that has this `number` in its file.
pub fn record(mut saved: schema::Game, number: usize) -> Result<Record, ReadError> {
    let damaged = |cause: ContentError| cause.at(Location::Game(number));
    let builder = begin_game(&mut saved).map_err(damaged)?;
    let game = play_steps(builder, &mut saved, number)?;
    let started = match &saved.started {
        Some(text) => parse_moment(text).map_err(damaged)?,
        None => None,
    };
    let details = Details {
        event: saved.event,
        round: saved.round,
        site: saved.site,
        date: saved.date,
        rules: saved.rules,
        ranks: [saved.first_rank, saved.second_rank],
        profiles: [
            PlayerProfile { id: saved.first_id, native_name: saved.first_native_name },
            PlayerProfile { id: saved.second_id, native_name: saved.second_native_name },
        ],
        result: saved.sgf_result,
    };
    Ok(Record {
        title: saved.title,
        started,
        details,
        first: player(saved.first).map_err(damaged)?,
        second: player(saved.second).map_err(damaged)?,
        stated_result: saved.result,
        study: saved.study,
        aided: saved.aided,
        own_seat: saved.own_seat,
        clock: saved.clock,
        spent: Duration::from_millis(saved.spent_ms.unwrap_or(0)),
        rule_is_assumed: saved.rule_is_assumed,
        encoding: None,
        game,
    })
}

/// Parses a timestamp. Returns `None` for a time that this system's clock cannot hold.
fn parse_moment(text: &str) -> Result<Option<SystemTime>, ContentError> {
    let timestamp: jiff::Timestamp =
        text.parse().map_err(|_| ContentError::expected_like("2020-01-31T12:00:00Z", text))?;
    Ok(timestamp.try_into().ok())
}

fn player(saved: schema::Player) -> Result<Player, ContentError> {
    Ok(match saved {
        schema::Player::Person(name) => Player::Person(name),
        schema::Player::Engine(name) => Player::Engine(name),
        schema::Player::Computer { level, style } => {
            Player::Computer(Computer { level: Level::new(level)?, style })
        }
    })
}

/// A builder with the starting position and its note, which is taken out of `saved`.
fn begin_game(saved: &mut schema::Game) -> Result<RecordBuilder, ContentError> {
    let size = Size::new(saved.size)?;
    let mut builder =
        RecordBuilder::with_opening_rule(size, saved.opening_rule.unwrap_or_default());
    if let Some(set_up) = &saved.set_up {
        set_up_start(&mut builder, set_up)?;
    }
    if let Some(note) = saved.note.take() {
        add_note(&mut builder, note)?;
    }
    // Both `cursor` and `end` must name a step that the file has, so the larger is checked.
    if let Some(number) = saved.cursor.max(saved.end)
        && number > saved.steps.len()
    {
        return Err(ContentError::NoSuchStep(number));
    }
    Ok(builder)
}

fn set_up_start(builder: &mut RecordBuilder, saved: &schema::SetUp) -> Result<(), ContentError> {
    let placements = placements(saved)?;
    // A game under an opening rule must start from an empty board.
    if !builder.game.can_change_start() {
        return Err(ActionError::Opening(OpeningError::NotNow).into());
    }
    for Placement { point, stone } in placements {
        match stone {
            Some(colour) => builder.add_starting_stone(point, colour)?,
            // At the start there is no stone to take away, so the point is only checked.
            None => builder.game.check(point)?,
        }
    }
    builder.game.set_first_turn(saved.to_move);
    Ok(())
}

/// Plays the steps, which are taken out of `saved`, and leaves the game at its cursor.
fn play_steps(
    mut builder: RecordBuilder,
    saved: &mut schema::Game,
    game_number: usize,
) -> Result<Game, ReadError> {
    let mut cursor = (saved.cursor == Some(0)).then_some(NodeId::ROOT);
    if saved.end == Some(0) {
        builder.game.end_main_line();
    }
    for (step, number) in std::mem::take(&mut saved.steps).into_iter().zip(1..) {
        let location = Location::Move { game: game_number, number };
        add_step(&mut builder, step).map_err(|cause| cause.at(location))?;
        if saved.cursor == Some(number) {
            cursor = Some(builder.game.current_node());
        }
        if saved.end == Some(number) {
            builder.game.end_main_line();
        }
    }
    let mut game = builder.game.finish(saved.rule);
    if let Some(cursor) = cursor {
        game.go_to(cursor);
    }
    Ok(game)
}

fn add_step(builder: &mut RecordBuilder, saved: schema::Step) -> Result<(), ContentError> {
    // A variation replaces the step at this depth, so the line goes back to just before that.
    if let Some(depth) = saved.variation {
        let number = depth as usize;
        let moves = builder.game.depth();
        if !(1..=moves).contains(&number) {
            return Err(ContentError::MoveNumber { number, moves });
        }
        builder.game.back_to(number - 1);
    }
    builder
        .push(Step { action: action(&saved.action), took: saved.ms.map(Duration::from_millis) })?;
    if let schema::Action::SetUp(set_up) = &saved.action {
        for Placement { point, stone } in placements(set_up)? {
            builder.arrange(point, stone)?;
        }
    }
    if let Some(note) = saved.note {
        add_note(builder, *note)?;
    }
    Ok(())
}

fn action(saved: &schema::Action) -> Action {
    match *saved {
        schema::Action::Place(point) => Action::Place(point),
        schema::Action::Pass => Action::Pass,
        schema::Action::Choose(colour) => Action::Choose(colour),
        schema::Action::Waive => Action::Waive,
        schema::Action::Declare(count) => Action::Declare(count),
        schema::Action::Offer(point) => Action::Offer(point),
        schema::Action::Resign(colour) => Action::Resign(colour),
        schema::Action::TimeOut(colour) => Action::TimeOut(colour),
        schema::Action::Agree => Action::Agree,
        schema::Action::SetUp(ref set_up) => Action::SetUp(set_up.to_move),
    }
}

fn placements(saved: &schema::SetUp) -> Result<Vec<Placement>, ContentError> {
    let lists = [
        (&saved.black, Some(Colour::Black)),
        (&saved.white, Some(Colour::White)),
        (&saved.empty, None),
    ];
    let mut placements = Vec::new();
    for (list, stone) in lists {
        let points = parse_moves(list).map_err(|error| ContentError::not_a_point(&error.text))?;
        placements.extend(points.into_iter().map(|point| Placement { point, stone }));
    }
    Ok(placements)
}

fn parse_point(text: &str) -> Result<Point, ContentError> {
    text.parse().map_err(|_| ContentError::not_a_point(text))
}

fn add_note(builder: &mut RecordBuilder, saved: schema::Note) -> Result<(), ContentError> {
    builder.game.note_mut().comment = saved.comment;
    for (name, label) in saved.labels {
        builder.add_label(parse_point(&name)?, label)?;
    }
    for (name, mark) in saved.marks {
        builder.add_mark(parse_point(&name)?, mark)?;
    }
    for (name, values) in saved.sgf {
        let property = Property { name, values };
        check_property(builder, &property)?;
        builder.add_property(property)?;
    }
    for saved_findings in saved.findings {
        builder.add_findings(findings(saved_findings)?)?;
    }
    Ok(())
}

/// Checks that the property's points are on the board, and that it is safe to write as SGF.
fn check_property(builder: &RecordBuilder, property: &Property) -> Result<(), ContentError> {
    for value in &property.values {
        match *value {
            PropertyValue::Text(_) => {}
            PropertyValue::Point(point) => {
                builder.game.on_board(point)?;
            }
            PropertyValue::Pair(from, to) => {
                builder.game.on_board(from)?;
                builder.game.on_board(to)?;
            }
        }
    }
    // A property is written into SGF files as it is, where it must not be able to become a move.
    if !sgf::is_inert(property) {
        return Err(ContentError::expected_like(r#"("TE", [Text("1")])"#, &property.name));
    }
    Ok(())
}

fn findings(saved: schema::Findings) -> Result<Findings, ContentError> {
    let left_out = parse_points(&saved.left_out)?;
    let mut lines = Vec::new();
    for (saved_score, saved_moves) in saved.lines {
        let moves = parse_points(&saved_moves)?;
        if moves.is_empty() {
            return Err(ContentError::expected_like("h8 i9", &saved_moves));
        }
        lines.push(Line { score: score(saved_score), moves });
    }
    Ok(Findings { rule: saved.rule, goal: saved.goal, left_out, depth: saved.depth.into(), lines })
}

fn parse_points(text: &str) -> Result<Vec<Point>, ContentError> {
    parse_moves(text).map_err(|_| ContentError::expected_like("h8 i9", text))
}

fn score(saved: schema::Score) -> Score {
    match saved {
        schema::Score::Value(value) => Score::Value(value.into()),
        schema::Score::WinIn(plies) => Score::WinIn(plies.into()),
        schema::Score::LossIn(plies) => Score::LossIn(plies.into()),
    }
}
