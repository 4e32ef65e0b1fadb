//! Tests that files of every version still open, and that a saved game comes back the same.

use std::time::{Duration, SystemTime};

use gomoku_rules::testing::{any_game, any_opening, seeded};
use gomoku_rules::{Action, Colour, Computer, Game, Level, Player, Step, Style};
use proptest::prelude::*;

use super::*;
use crate::GameResult;
use crate::read_own_format as read;

/// A file that the first version saved, and that must never change.
const FROZEN: &str = include_str!("../../../../../tests/samples/version-1.ron");

fn saved_and_read(record: &Record) -> Record {
    let text = write(std::slice::from_ref(record));
    read(text.as_bytes()).unwrap().remove(0)
}

/// The error for the frozen file, once `from` in it is replaced by `to`.
fn error(from: &str, to: &str) -> String {
    read(FROZEN.replacen(from, to, 1).as_bytes()).unwrap_err().to_string()
}

#[test]
fn the_frozen_file_opens_whole() {
    // Read and written again, each sample must differ only in its version number.
    let club = include_str!("../../../../../tests/samples/version-1-club.ron");
    let second = include_str!("../../../../../tests/samples/version-2.ron");
    let third = include_str!("../../../../../tests/samples/version-3.ron");
    let fourth = include_str!("../../../../../tests/samples/version-4.ron");
    let fifth = include_str!("../../../../../tests/samples/version-5.ron");
    let samples = [(FROZEN, 1), (club, 1), (second, 2), (third, 3), (fourth, 4), (fifth, 5)];
    for (frozen, version) in samples {
        let expected =
            frozen.replace(&format!("version: {version}"), &format!("version: {VERSION}"));
        assert_eq!(write(&read(frozen.as_bytes()).unwrap()), expected);
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    use gomoku_rules::{Mark, OpeningRule, PropertyValue, Rule, SearchGoal, TimeControl};
    use schema::{Action, Envelope, Player, Score};

    crate::schema_check::assert_frozen!(
        "games",
        VERSION,
        Envelope,
        Player,
        Style,
        Rule,
        OpeningRule,
        TimeControl,
        GameResult,
        Action,
        Colour,
        Mark,
        SearchGoal,
        Score,
        PropertyValue
    );
}

#[test]
fn a_newer_file_is_not_called_damaged() {
    let newer = b"Gomoku(version: 6, matches: [(clock: Fischer(5, 3))])";
    assert_eq!(read(newer).unwrap_err(), ReadError::Newer(6));
}

#[test]
fn damage_is_reported_with_its_place() {
    // The file's first game starts with h8 i9, and its second has a 9x9 board.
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
    fn an_opening_comes_back_the_same_at_each_step(opening in any_opening()) {
        let mut record = Record::study(Game::new(opening.start().clone()));
        for step in opening.past() {
            record.game.play(step).unwrap();
            let back = saved_and_read(&record);
            prop_assert_eq!(back.game.line(), record.game.line());
            prop_assert_eq!(back.game.state(), record.game.state());
        }
    }

    #[test]
    fn a_saved_game_comes_back_the_same(
        played in any_game(),
        title in any::<String>(),
        name in any::<String>(),
        level in 1..=10_usize,
        style in 0..3_usize,
        ms in any::<u32>(),
        cursor in 0..120_usize,
    ) {
        let took = Duration::from_millis(ms.into());
        let mut game = Game::new(played.start().clone());
        for step in played.past() {
            game.play(Step { action: step.action, took: Some(took) }).unwrap();
        }
        for action in [Action::Pass, Action::Resign(Colour::White)] {
            // A game that is over takes neither.
            let _ = game.play(action);
        }
        game.seek(cursor);
        let computer = Computer { level: Level::new(level).unwrap(), style: Style::ALL[style] };
        let mut record = Record::new(Player::Person(name), Player::Computer(computer), game);
        record.title = title;
        record.started = Some(SystemTime::UNIX_EPOCH + took);

        let back = saved_and_read(&record);
        prop_assert!(back.game.past().eq(record.game.past()));
        prop_assert!(back.game.future().eq(record.game.future()));
        prop_assert_eq!(back.game.state(), record.game.state());
        prop_assert_eq!(back.title, record.title);
        prop_assert_eq!(back.started, record.started);
        prop_assert_eq!(back.first, record.first);
        prop_assert_eq!(back.second, record.second);
    }
}
