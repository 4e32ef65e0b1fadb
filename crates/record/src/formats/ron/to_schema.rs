//! Turning a record into the types of our own file format.
//!
//! A function such as `game`, `player` or `note` makes the `schema` type of that name.

use std::time::Duration;

use gomoku_rules::{
    Action, Colour, Findings, Game, Line, NodeId, Note, Placement, Player, Point, Score, State,
    WalkedNode,
};

use super::schema;
use crate::Record;

pub fn game(record: &Record) -> schema::Game {
    let game = &record.game;
    let start = game.start();
    let end = game.end();
    let details = record.details.clone();
    let [first_rank, second_rank] = details.ranks;
    let [first_profile, second_profile] = details.profiles;
    let spent_ms = milliseconds(record.spent);
    let has_opening_rule = start.duty().is_some();
    schema::Game {
        title: record.title.clone(),
        started: record.started_timestamp().map(|time| time.to_string()),
        event: details.event,
        round: details.round,
        site: details.site,
        date: details.date,
        rules: details.rules,
        first: player(&record.first),
        second: player(&record.second),
        first_rank,
        second_rank,
        first_id: first_profile.id,
        second_id: second_profile.id,
        first_native_name: first_profile.native_name,
        second_native_name: second_profile.native_name,
        rule: start.rule(),
        rule_is_assumed: record.rule_is_assumed,
        size: start.size().get(),
        opening_rule: has_opening_rule.then_some(start.procedure().rule()),
        clock: record.clock,
        spent_ms: (spent_ms > 0).then_some(spent_ms),
        result: record.stated_result,
        sgf_result: details.result,
        study: record.study,
        aided: record.aided,
        own_seat: record.own_seat,
        set_up: starting_position(start),
        note: game.note(NodeId::ROOT).map(note),
        steps: steps(game),
        end: game.tree().has_children(end).then(|| step_number(game, end)),
        cursor: (game.cursor() != end).then(|| step_number(game, game.cursor())),
    }
}

/// The place of `id` in the file's list of steps, from 1. The start is 0.
fn step_number(game: &Game, id: NodeId) -> usize {
    game.tree().walk_ids().position(|walked| walked == id).unwrap_or(0)
}

fn player(player: &Player) -> schema::Player {
    match player {
        Player::Person(name) => schema::Player::Person(name.clone()),
        Player::Engine(name) => schema::Player::Engine(name.clone()),
        Player::Computer(computer) => {
            schema::Player::Computer { level: computer.level.get(), style: computer.style }
        }
    }
}

/// The start as a set-up, or `None` for an empty board with Black to move.
fn starting_position(start: &State) -> Option<schema::SetUp> {
    let is_usual = !start.has_stones() && start.turn() == Colour::Black;
    if is_usual { None } else { Some(set_up(&start.board().placements(), start.turn())) }
}

fn set_up(placements: &[Placement], to_move: Colour) -> schema::SetUp {
    let points_with = |stone| {
        let matching = placements.iter().filter(|placement| placement.stone == stone);
        point_list(matching.map(|placement| &placement.point))
    };
    schema::SetUp {
        black: points_with(Some(Colour::Black)),
        white: points_with(Some(Colour::White)),
        empty: points_with(None),
        to_move,
    }
}

/// Every step of the game and of its variations, depth first.
fn steps(game: &Game) -> Vec<schema::Step> {
    let mut steps = Vec::new();
    let mut last_depth = 0;
    for WalkedNode { id, depth, step } in game.tree().walk() {
        // The walk is depth first, so a step that is no deeper than the last one starts a new
        // branch.
        let begins_variation = depth <= last_depth;
        last_depth = depth;
        steps.push(schema::Step {
            variation: begins_variation.then_some(depth as u32),
            action: action(step.action, game, id),
            ms: step.took.map(milliseconds),
            note: game.note(id).map(note).map(Box::new),
        });
    }
    steps
}

/// The `action` that leads to `id`.
fn action(action: Action, game: &Game, id: NodeId) -> schema::Action {
    match action {
        Action::Place(point) => schema::Action::Place(point),
        Action::Pass => schema::Action::Pass,
        Action::Choose(colour) => schema::Action::Choose(colour),
        Action::Waive => schema::Action::Waive,
        Action::Declare(count) => schema::Action::Declare(count),
        Action::Offer(point) => schema::Action::Offer(point),
        Action::Resign(colour) => schema::Action::Resign(colour),
        Action::TimeOut(colour) => schema::Action::TimeOut(colour),
        Action::Agree => schema::Action::Agree,
        Action::SetUp(to_move) => {
            schema::Action::SetUp(Box::new(set_up(game.set_up_at(id), to_move)))
        }
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

fn note(note: &Note) -> schema::Note {
    let properties = note.properties.iter().cloned();
    schema::Note {
        comment: note.comment.clone(),
        labels: note
            .labels
            .iter()
            .map(|(point, label)| (point.to_string(), label.clone()))
            .collect(),
        marks: note.marks.iter().map(|(point, &mark)| (point.to_string(), mark)).collect(),
        sgf: properties.map(|property| (property.name, property.values)).collect(),
        findings: note.findings.iter().map(findings).collect(),
    }
}

fn findings(findings: &Findings) -> schema::Findings {
    schema::Findings {
        rule: findings.rule,
        goal: findings.goal,
        left_out: point_list(&findings.left_out),
        depth: findings.depth as u8,
        lines: findings.lines.iter().map(line).collect(),
    }
}

fn line(line: &Line) -> (schema::Score, String) {
    let score = match line.score {
        Score::Value(value) => schema::Score::Value(value as i16),
        Score::WinIn(plies) => schema::Score::WinIn(plies as u16),
        Score::LossIn(plies) => schema::Score::LossIn(plies as u16),
    };
    (score, point_list(&line.moves))
}

/// Points with spaces between, such as `h8 i9`.
fn point_list<'a>(points: impl IntoIterator<Item = &'a Point>) -> String {
    let names: Vec<_> = points.into_iter().map(Point::to_string).collect();
    names.join(" ")
}
