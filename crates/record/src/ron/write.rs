//! From a record to the schema.

use std::time::Duration;

use ::ron::ser::PrettyConfig;
use gomoku_rules::{
    Action, Colour, Computer, Findings, Game, Line, NodeId, Note, Placement, Player, Point, Score,
    WalkedNode,
};

use super::{VERSION, options, schema};
use crate::{Details, Record};

pub const TAIL: &str = "    ],\n)\n";

/// A game with more steps is written without spaces, which makes its file a third smaller.
const LAID_OUT_STEPS: usize = 100_000;

pub fn head() -> String {
    format!("Gomoku(\n    version: {VERSION},\n    games: [\n")
}

/// One item of the list of games.
pub fn write_game(record: &Record) -> String {
    let one_step_a_line = PrettyConfig::new().depth_limit(2).new_line("\n        ");
    let game = game(record);
    let text = match game.steps.len() {
        ..=LAID_OUT_STEPS => options().to_string_pretty(&game, one_step_a_line),
        _ => options().to_string(&game),
    };
    format!("        {},\n", text.expect("the schema is shallow and has only plain values"))
}

fn game(record: &Record) -> schema::Game {
    let (game, end) = (&record.game, record.game.end());
    let number =
        |id| game.tree().walk().position(|step| step.id == id).map_or(0, |index| index + 1);
    let Details { event, round, site, date, rules, ranks, profiles, result } =
        record.details.clone();
    let (start, [first_rank, second_rank]) = (game.start(), ranks);
    let [first_listing, second_listing] = profiles;
    let stones: Vec<_> = start
        .board()
        .stones()
        .map(|(point, colour)| Placement { point, stone: Some(colour) })
        .collect();
    let started = record.started.and_then(|time| jiff::Timestamp::try_from(time).ok());
    schema::Game {
        title: record.title.clone(),
        started: started.map(|time| time.to_string()),
        first_rank,
        second_rank,
        first_id: first_listing.id,
        second_id: second_listing.id,
        first_native_name: first_listing.native_name,
        second_native_name: second_listing.native_name,
        sgf_result: result,
        rule_is_assumed: record.rule_is_assumed,
        event,
        round,
        site,
        date,
        rules,
        first: player(&record.first),
        second: player(&record.second),
        rule: game.start().rule(),
        size: game.start().size().get(),
        opening_rule: game.start().duty().map(|_| game.start().procedure().rule()),
        clock: record.clock,
        spent_ms: Some(milliseconds(record.spent)).filter(|&ms| ms > 0),
        result: record.stated_result,
        study: record.study,
        aided: record.aided,
        set_up: (start.has_stones() || start.turn() != Colour::Black)
            .then(|| set_up(&stones, start.turn())),
        note: game.note(NodeId::ROOT).map(note),
        steps: steps(game),
        end: game.tree().children(end).next().map(|_| number(end)),
        cursor: (game.cursor() != end).then(|| number(game.cursor())),
    }
}

fn player(player: &Player) -> schema::Player {
    match player {
        Player::Person(name) => schema::Player::Person(name.clone()),
        Player::Engine(name) => schema::Player::Engine(name.clone()),
        &Player::Computer(Computer { level, style }) => {
            schema::Player::Computer { level: level.get(), style }
        }
    }
}

fn set_up(placements: &[Placement], next: Colour) -> schema::SetUp {
    let [black, white, empty] = [Some(Colour::Black), Some(Colour::White), None].map(|stone| {
        let points = placements.iter().filter(|placement| placement.stone == stone);
        names(points.map(|placement| &placement.point))
    });
    schema::SetUp { black, white, empty, to_move: next }
}

fn steps(game: &Game) -> Vec<schema::Step> {
    let mut last_depth = 0;
    let steps = game.tree().walk().map(|WalkedNode { id, depth, step }| schema::Step {
        variation: (depth <= std::mem::replace(&mut last_depth, depth)).then_some(depth as u32),
        action: match step.action {
            Action::Place(point) => schema::Action::Place(point),
            Action::Pass => schema::Action::Pass,
            Action::Resign(colour) => schema::Action::Resign(colour),
            Action::Choose(colour) => schema::Action::Choose(colour),
            Action::Waive => schema::Action::Waive,
            Action::Declare(count) => schema::Action::Declare(count),
            Action::Offer(point) => schema::Action::Offer(point),
            Action::SetUp(next) => schema::Action::SetUp(set_up(game.set_up_at(id), next).into()),
            Action::TimeOut(colour) => schema::Action::TimeOut(colour),
            Action::Agree => schema::Action::Agree,
        },
        ms: step.took.map(milliseconds),
        note: game.note(id).map(|it| note(it).into()),
    });
    steps.collect()
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

fn note(note: &Note) -> schema::Note {
    let properties = note.properties.iter();
    schema::Note {
        sgf: properties.map(|it| (it.name.clone(), it.values.clone())).collect(),
        findings: note.findings.iter().map(findings).collect(),
        comment: note.comment.clone(),
        labels: note.labels.iter().map(|(at, label)| (at.to_string(), label.clone())).collect(),
        marks: note.marks.iter().map(|(at, &mark)| (at.to_string(), mark)).collect(),
    }
}

fn findings(Findings { rule, goal, left_out, depth, lines }: &Findings) -> schema::Findings {
    let line = |Line { score, moves }: &Line| {
        let score = match *score {
            Score::Value(value) => schema::Score::Value(value as i16),
            Score::WinIn(plies) => schema::Score::WinIn(plies as u16),
            Score::LossIn(plies) => schema::Score::LossIn(plies as u16),
        };
        (score, names(moves))
    };
    schema::Findings {
        rule: *rule,
        goal: *goal,
        left_out: names(left_out),
        depth: *depth as u8,
        lines: lines.iter().map(line).collect(),
    }
}

fn names<'a>(points: impl IntoIterator<Item = &'a Point>) -> String {
    points.into_iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}
