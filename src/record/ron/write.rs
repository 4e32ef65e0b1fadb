//! From a record to the schema.

use std::time::Duration;

use ::ron::ser::PrettyConfig;

use super::{VERSION, options, schema};
use crate::game::{Action, Colour, Computer, Game, NodeId, Note, Player, State};
use crate::record::{Details, Record, Verdict};

pub const TAIL: &str = "    ],\n)\n";

pub fn head() -> String {
    format!("Gomoku(\n    version: {VERSION},\n    games: [\n")
}

/// One item of the list of games.
pub fn write_game(record: &Record) -> String {
    let one_step_a_line = PrettyConfig::new().depth_limit(2).new_line("\n        ");
    let text = options().to_string_pretty(&game(record), one_step_a_line);
    format!("        {},\n", text.expect("the schema is shallow and has only plain values"))
}

fn game(record: &Record) -> schema::Game {
    let (game, end) = (&record.game, record.game.end());
    let number = |id| game.tree().walk().position(|step| step.0 == id).map_or(0, |index| index + 1);
    let Details { event, round, site, date, rules } = record.details.clone();
    schema::Game {
        title: record.title.clone(),
        started: record.started.and_then(|time| time.try_into().ok()),
        event,
        round,
        site,
        date,
        rules,
        first: player(&record.first),
        second: player(&record.second),
        rule: game.start().rule().into(),
        size: game.start().size().get(),
        opening_rule: game.start().duty().map(|_| game.start().procedure().rule().into()),
        clock: record.clock.map(Into::into),
        spent_ms: Some(milliseconds(record.spent)).filter(|&ms| ms > 0),
        result: record.result.map(|result| match result {
            Verdict::Win(winner) => schema::Verdict::Win(winner.into()),
            Verdict::Draw => schema::Verdict::Draw,
        }),
        study: record.study,
        aided: record.aided,
        set_up: set_up(game.start()),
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
            schema::Player::Computer { level: level.get(), style: style.into() }
        }
    }
}

fn set_up(start: &State) -> Option<schema::SetUp> {
    (start.has_stones() || start.turn() != Colour::Black).then(|| {
        let [black, white] = Colour::BOTH.map(|colour| {
            let stones = start.board().stones().filter(|stone| stone.1 == colour);
            stones.map(|stone| stone.0.to_string()).collect::<Vec<_>>().join(" ")
        });
        schema::SetUp { black, white, to_move: start.turn().into() }
    })
}

fn steps(game: &Game) -> Vec<schema::Step> {
    let mut last_depth = 0;
    let steps = game.tree().walk().map(|(id, depth, step)| schema::Step {
        variation: (depth <= std::mem::replace(&mut last_depth, depth)).then_some(depth),
        action: match step.action {
            Action::Place(point) => schema::Action::Place(point.to_string()),
            Action::Pass => schema::Action::Pass,
            Action::Resign(colour) => schema::Action::Resign(colour.into()),
            Action::Choose(colour) => schema::Action::Choose(colour.into()),
            Action::Waive => schema::Action::Waive,
            Action::Declare(count) => schema::Action::Declare(count),
            Action::Offer(point) => schema::Action::Offer(point.to_string()),
            Action::TimeOut(colour) => schema::Action::TimeOut(colour.into()),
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
    schema::Note {
        comment: note.comment.clone(),
        labels: note.labels.iter().map(|(at, label)| (at.to_string(), label.clone())).collect(),
        marks: note.marks.iter().map(|(at, &mark)| (at.to_string(), mark.into())).collect(),
    }
}
