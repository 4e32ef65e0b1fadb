//! What is stored, for how long, and what is left of a damaged file.
//!
//! The *frozen* games are samples of what each version of the schema has stored.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::json;
use tempfile::TempDir;

use super::harness::*;
use crate::{Storage, limits};

/// This is the token of the first player in the frozen samples.
const FROZEN_TOKEN: &str = "0123456789abcdef0123456789ABCDEF";

#[test]
fn a_game_with_a_move_is_never_deleted_by_the_calendar() {
    let mut harness = Harness::with_game(json!({}), "h8 h9");
    harness.request(BO, "resign");
    let finished = harness.game.clone();

    // A second game is left after one move, and keeps its chat for 40 days.
    harness.create(ANN, json!({}));
    harness.request(BO, "join");
    harness.play("h8");
    harness.send(BO, json!({"type": "chat", "text": "until next month"}));
    harness.disconnect(ANN);
    harness.disconnect(BO);
    assert_eq!(harness.host.games_in_memory(), 0);
    harness.wait(40 * DAY);
    harness.connect_and_join(ANN);
    assert_eq!(harness.last(ANN, "chat")["lines"][0]["text"], "until next month");

    // More than a year later, both games are still there.
    harness = harness.restart_after(400 * DAY);
    harness.connect(BO);
    assert_eq!(harness.listed(BO, "yours"), [harness.game.clone()]);
    assert_eq!(harness.listed(BO, "finished"), [finished.as_str()]);
    harness.game = finished;
    assert_eq!(harness.request(BO, "sgf")["type"], "sgf");
}

#[test]
fn an_invitation_lasts_for_a_week_of_the_hosts_own_time() {
    let mut harness = Harness::with_invitation(json!({}));
    harness.disconnect(ANN);
    // The month in which the host is down does not count, so this ends an hour short of a week.
    harness.wait(4 * DAY);
    harness = harness.restart_after(31 * DAY);
    harness.wait(3 * DAY - HOUR);
    harness.connect(BO);
    assert_eq!(harness.request(BO, "follow")["type"], "game");
    harness.wait(2 * HOUR);
    assert_eq!(harness.request(BO, "join")["code"], "no-such-game");
}

#[test]
fn a_game_that_is_lost_on_time_with_nobody_there_is_listed_with_its_result() {
    let mut harness = Harness::with_game(json!({"clock": {"total": 60}}), "h8 h9");
    harness.disconnect(ANN);
    harness.disconnect(BO);
    harness.wait(HOUR);
    harness.connect(ANN);
    let game = harness.request(ANN, "list")["finished"][0].take();
    assert_eq!(game["you"], "black");
    assert_eq!(game["result"], "white");
    assert_eq!(game["ending"], "time");
}

#[test]
fn past_the_limit_the_games_that_finished_first_go_first() {
    let mut harness = Harness::with_game(json!({}), "h8");
    let unfinished = harness.game.clone();
    let mut finished = Vec::new();
    // `finished` has the latest game first. The date goes back each time, and must not matter.
    for _ in 0..3 {
        harness.create(ANN, json!({}));
        harness.request(BO, "join");
        harness.request(BO, "resign");
        finished.insert(0, harness.game.clone());
        harness.now.wall -= DAY;
    }
    // With these rows, which all ended later, the database has one game too many.
    harness.host.storage().execute(&format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})
        INSERT INTO games (id, ended, game) SELECT i, 100 + i, '' FROM n",
        limits::STORED_GAMES - 3,
    ));
    harness = harness.restart();
    harness.connect(ANN);
    assert_eq!(harness.listed(ANN, "finished"), finished[..2]);
    assert_eq!(harness.listed(ANN, "yours"), [unfinished]);
}

/// Writes the frozen rows of this version of the schema to a file, and starts a host on it.
fn with_frozen_games(path: &Path, version: u32) -> Harness {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/samples");
    let read = |name: String| fs::read_to_string(samples.join(name)).unwrap();
    let db = Connection::open(path).unwrap();
    db.execute_batch(&read(format!("schemas/hosted-{version}.txt"))).unwrap();
    db.pragma_update(None, "user_version", version).unwrap();
    db.execute_batch(&read(format!("hosted-{version}.sql"))).unwrap();
    drop(db);
    reopen(path)
}

/// Starts a host on a file of frozen games, and connects their first player as Ann.
fn reopen(path: &Path) -> Harness {
    let mut harness = Harness::with_storage(Storage::open(path).unwrap());
    harness.tokens.insert(ANN, FROZEN_TOKEN.into());
    harness.game = "Unfinished000001".into();
    harness.connect(ANN);
    harness
}

#[test]
fn the_frozen_games_open_whole() {
    // The expected values are those in `tests/samples/hosted-1.sql` and `hosted-2.sql`.
    for (version, clocks) in [(1, [62_500, 61_000]), (2, [59_500, 61_000])] {
        let folder = TempDir::new().unwrap();
        let mut harness = with_frozen_games(&folder.path().join("games.db"), version);
        assert_eq!(harness.listed(ANN, "yours"), ["Unfinished000001"]);
        assert_eq!(harness.listed(ANN, "finished"), ["Finished00000001"]);
        let game = harness.request(ANN, "join");
        assert_eq!(game["you"], "white");
        assert_eq!(game["steps"][3], "take-black");
        assert_eq!(game["begun"], true);
        assert_eq!(harness.clocks(ANN), clocks);
        assert_eq!(game["players"][1]["name"], "吴");
        assert_eq!(game["players"][1]["half_points"], 3);
        harness.game = "Finished00000001".into();
        let game = harness.request(ANN, "join");
        assert_eq!(game["ending"], "abandoned");
        assert_eq!(game["rematch"], "Unfinished000001");
    }
}

/// Overwrites the first page of a table or an index with zeros, and returns the file's new
/// contents.
fn zero_first_page(path: &Path, table_or_index: &str) -> Vec<u8> {
    let db = Connection::open(path).unwrap();
    let page_size: u32 = db.pragma_query_value(None, "page_size", |row| row.get(0)).unwrap();
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = ?";
    let page_number: u32 = db.query_one(sql, [table_or_index], |row| row.get(0)).unwrap();
    drop(db);

    let mut bytes = fs::read(path).unwrap();
    let mut pages = bytes.chunks_mut(page_size as usize);
    pages.nth(page_number as usize - 1).unwrap().fill(0);
    fs::write(path, &bytes).unwrap();
    bytes
}

#[test]
fn a_zeroed_page_is_reported_and_costs_only_the_games_on_it() {
    // The first two are indexes, which can be made again.
    for (table_or_index, are_games_kept) in
        [("by_end", true), ("sqlite_autoindex_games_1", true), ("games", false)]
    {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("games.db");
        let harness = with_frozen_games(&path, 2);
        harness.host.close(harness.now).unwrap();
        let damaged_file = zero_first_page(&path, table_or_index);

        let mut harness = reopen(&path);
        assert!(harness.warnings[0].contains("games-damaged-1.db"), "{:?}", harness.warnings);
        assert_eq!(harness.warnings[0].contains("none was lost"), are_games_kept);
        assert_eq!(fs::read(folder.path().join("games-damaged-1.db")).unwrap(), damaged_file);
        assert_eq!(
            harness.listed(ANN, "yours").len(),
            usize::from(are_games_kept),
            "{table_or_index}"
        );
        assert_eq!(harness.request(ANN, "create")["type"], "game");
    }
}

#[test]
fn a_row_that_is_not_text_is_reported_and_the_rest_are_served() {
    let folder = TempDir::new().unwrap();
    let mut harness = with_frozen_games(&folder.path().join("games.db"), 1);
    let damage = "INSERT INTO games (id, game)
        VALUES ('Bad', CAST(x'7bff' AS TEXT)), (CAST(x'ff' AS TEXT), '')";
    harness.host.storage().execute(damage);
    harness = harness.restart();
    assert!(harness.warnings[0].contains("Bad is damaged"), "{:?}", harness.warnings);
    assert_eq!(harness.connect_and_join(ANN)["you"], "white");
    harness.game = "Bad".into();
    assert_eq!(harness.request(ANN, "join")["code"], "damaged");
}
