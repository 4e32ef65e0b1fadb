//! Our own format, which keeps everything.

mod schema;

use std::time::Duration;

use ::ron::Options;
use ::ron::extensions::Extensions;
use ::ron::ser::PrettyConfig;

use super::{Cause, Place, ReadError, Record};
use crate::game::{Action, Computer, Game, Level, Player, Size, State, Step};

const VERSION: u32 = 1;

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Times are kept to the millisecond.
pub fn write(records: &[Record]) -> String {
    let file = schema::File { version: VERSION, games: records.iter().map(write_game).collect() };
    let one_step_a_line = PrettyConfig::new().depth_limit(4).new_line("\n");
    let text = options().to_string_pretty(&file, one_step_a_line);
    format!("Gomoku{}\n", text.expect("the schema is shallow and has only plain values"))
}

fn write_game(record: &Record) -> schema::Game {
    let game = &record.game;
    schema::Game {
        title: record.title.clone(),
        started: record.started.and_then(|time| time.try_into().ok()),
        first: write_player(&record.first),
        second: write_player(&record.second),
        rule: game.start().rule().into(),
        size: game.start().size().get(),
        steps: game.past().chain(game.future()).map(write_step).collect(),
        cursor: game.future().next().map(|_| game.past().count()),
    }
}

fn write_player(player: &Player) -> schema::Player {
    match player {
        Player::Person(name) => schema::Player::Person(name.clone()),
        &Player::Computer(Computer { level, style }) => {
            schema::Player::Computer { level: level.get(), style: style.into() }
        }
    }
}

fn write_step(step: &Step) -> schema::Step {
    let action = match step.action {
        Action::Place(point) => schema::Action::Place(point.to_string()),
        Action::Pass => schema::Action::Pass,
        Action::Resign(colour) => schema::Action::Resign(colour.into()),
    };
    let ms = step.took.map(|took| took.as_millis().try_into().unwrap_or(u64::MAX));
    schema::Step { action, ms }
}

pub fn read(bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
    let text = str::from_utf8(bytes)
        .map_err(|error| Place::Byte(error.valid_up_to() + 1).damaged(Cause::Encoding))?
        .trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let file = options().from_str::<schema::File>(text);
    // A newer file need not fit our schema, and is not damaged for that.
    let version = match &file {
        Ok(file) => Some(file.version),
        Err(_) => options().from_str(text).ok().map(|header: schema::Header| header.version),
    };
    if let Some(newer) = version.filter(|&version| version > VERSION) {
        return Err(ReadError::Newer(newer));
    }
    let file = file.map_err(|error| {
        let place = Place::Text { line: error.span.start.line, column: error.span.start.col };
        place.damaged(Cause::Syntax(error.code.to_string()))
    })?;
    file.games.into_iter().zip(1..).map(|(game, number)| read_game(game, number)).collect()
}

fn read_game(saved: schema::Game, number: usize) -> Result<Record, ReadError> {
    let place = Place::Game(number);
    let size = Size::new(saved.size).map_err(|cause| place.damaged(cause))?;
    let mut game = Game::new(State::new(saved.rule.into(), size));
    for (step, index) in saved.steps.iter().zip(1..) {
        let played = read_step(step).and_then(|step| Ok(game.play(step)?));
        played.map_err(|cause| Place::Move { game: number, number: index }.damaged(cause))?;
    }
    match saved.cursor {
        Some(step) if step > saved.steps.len() => {
            return Err(place.damaged(Cause::NoSuchStep(step)));
        }
        Some(step) => game.seek(step),
        None => {}
    }
    let player = |saved| read_player(saved).map_err(|cause| place.damaged(cause));
    Ok(Record {
        title: saved.title,
        started: saved.started.and_then(|time| time.try_into().ok()),
        ..Record::new(player(saved.first)?, player(saved.second)?, game)
    })
}

fn read_player(saved: schema::Player) -> Result<Player, Cause> {
    Ok(match saved {
        schema::Player::Person(name) => Player::Person(name),
        schema::Player::Computer { level, style } => {
            Player::Computer(Computer { level: Level::new(level)?, style: style.into() })
        }
    })
}

fn read_step(saved: &schema::Step) -> Result<Step, Cause> {
    let action = match saved.action {
        schema::Action::Place(ref point) => Action::Place(point.parse()?),
        schema::Action::Pass => Action::Pass,
        schema::Action::Resign(colour) => Action::Resign(colour.into()),
    };
    Ok(Step { action, took: saved.ms.map(Duration::from_millis) })
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::{any_game, seeded};
    use crate::game::{Colour, Style};

    const FROZEN: &str = include_str!("../../../tests/samples/version-1.ron");

    fn error(from: &str, to: &str) -> String {
        read(FROZEN.replacen(from, to, 1).as_bytes()).unwrap_err().to_string()
    }

    #[test]
    fn the_frozen_file_opens_whole() {
        assert_eq!(write(&read(FROZEN.as_bytes()).unwrap()), FROZEN);
    }

    #[test]
    fn a_newer_file_is_not_called_damaged() {
        let newer = b"Gomoku(version: 2, matches: [(clock: Fischer(5, 3))])";
        assert_eq!(read(newer).unwrap_err(), ReadError::Newer(2));
    }

    #[test]
    fn damage_is_named_with_its_place() {
        assert_eq!(error("i9", "h8"), "game 1, move 2: h8 is occupied");
        assert_eq!(error("size: 9", "size: 99"), "game 2: a board has 9 to 22 lines, not 99");
        assert_eq!(error("cursor: 2", "cursor: 9"), "game 2: there is no step 9 to refer to");
        assert!(error("rule", "ruel").starts_with("line 12, column 13: "));
        for end in 0..FROZEN.trim_end().len() {
            assert!(read(&FROZEN.as_bytes()[..end]).is_err());
        }
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn a_saved_game_comes_back_the_same(
            played in any_game(),
            (title, name) in any::<(String, String)>(),
            (level, style, ms) in (1..=10_usize, 0..3_usize, any::<u32>()),
            cursor in 0..120_usize,
        ) {
            let took = Duration::from_millis(ms.into());
            let mut game = Game::new(played.start().clone());
            for step in played.past() {
                game.play(Step { action: step.action, took: Some(took) }).unwrap();
            }
            for action in [Action::Pass, Action::Resign(Colour::White)] {
                let _ = game.play(action);
            }
            game.seek(cursor);
            let computer = Computer { level: Level::new(level).unwrap(), style: Style::ALL[style] };
            let mut record = Record::new(Player::Person(name), Player::Computer(computer), game);
            record.title = title;
            record.started = Some(SystemTime::UNIX_EPOCH + took);

            let back = read(write(std::slice::from_ref(&record)).as_bytes()).unwrap().remove(0);
            prop_assert!(back.game.past().eq(record.game.past()));
            prop_assert!(back.game.future().eq(record.game.future()));
            prop_assert_eq!(back.game.state(), record.game.state());
            prop_assert_eq!((back.title, back.started), (record.title, record.started));
            prop_assert_eq!((back.first, back.second), (record.first, record.second));
        }
    }
}
