//! What is stored, for how long, and what is left of a damaged file.

use std::fs;
use std::path::Path;

use gomoku_protocol::limits;
use rusqlite::Connection;
use tempfile::TempDir;

use super::*;

const FROZEN_TOKEN: &str = "0123456789abcdef0123456789ABCDEF";

#[test]
fn a_game_with_a_move_is_never_deleted_by_the_calendar() {
    let mut club = Club::playing(json!({}), "h8 h9");
    club.ask(1, "resign");
    let finished = club.game.clone();
    club.invite(0, json!({}));
    club.ask(1, "join");
    club.play("h8");
    club.send(1, json!({"type": "chat", "text": "until next month"}));
    [0, 1].into_iter().for_each(|client| club.go_away(client));
    assert_eq!(club.host.games_in_memory(), 0);
    club.wait(40 * DAY);
    club.join(0);
    assert_eq!(club.last(0, "chat")["lines"][0]["text"], "until next month");

    let mut club = club.restart(400 * DAY);
    club.enter(1);
    assert_eq!(
        (club.listed(1, "yours"), club.listed(1, "finished")),
        (vec![club.game.clone()], vec![finished.clone()])
    );
    club.game = finished;
    assert_eq!(club.ask(1, "sgf")["type"], "sgf");
}

#[test]
fn an_invitation_lasts_for_a_week_of_the_hosts_own_time() {
    let mut club = Club::inviting(json!({}));
    club.go_away(0);
    club.wait(4 * DAY);
    let mut club = club.restart(31 * DAY);
    club.wait(3 * DAY - HOUR);
    club.enter(1);
    assert_eq!(club.ask(1, "follow")["type"], "game");
    club.wait(2 * HOUR);
    assert_eq!(club.ask(1, "join")["code"], "no-such-game");
}

#[test]
fn a_game_that_is_lost_on_time_with_nobody_there_is_listed_with_its_result() {
    let mut club = Club::playing(json!({"clock": {"total": 60}}), "h8 h9");
    [0, 1].into_iter().for_each(|client| club.go_away(client));
    club.wait(HOUR);
    club.enter(0);
    let game = club.ask(0, "list")["finished"][0].take();
    assert_eq!([&game["you"], &game["result"], &game["ending"]], ["black", "white", "time"]);
}

#[test]
fn past_the_limit_the_games_that_finished_first_go_first() {
    let mut club = Club::playing(json!({}), "h8");
    let unfinished = club.game.clone();
    let mut finished = Vec::new();
    for _ in 0..3 {
        club.invite(0, json!({}));
        club.ask(1, "join");
        club.ask(1, "resign");
        finished.insert(0, club.game.clone());
        club.now.wall -= Duration::from_millis(DAY);
    }
    club.host.storage().execute(&format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})
        INSERT INTO games (id, ended, game) SELECT i, 100 + i, '' FROM n",
        limits::STORED_GAMES - 3,
    ));
    let mut club = club.restart(0);
    club.enter(0);
    assert_eq!(club.listed(0, "finished"), finished[..2]);
    assert_eq!(club.listed(0, "yours"), [unfinished]);
}

/// A host on a file that holds the frozen rows of this version.
fn with_frozen(path: &Path, version: u32) -> Club {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/samples");
    let read = |name: String| fs::read_to_string(samples.join(name)).unwrap();
    let db = Connection::open(path).unwrap();
    db.execute_batch(&read(format!("schemas/hosted-{version}.txt"))).unwrap();
    db.pragma_update(None, "user_version", version).unwrap();
    db.execute_batch(&read(format!("hosted-{version}.sql"))).unwrap();
    drop(db);
    reopened(path)
}

fn reopened(path: &Path) -> Club {
    let mut club = Club::with(Storage::open(path).unwrap());
    club.tokens.insert(0, FROZEN_TOKEN.into());
    club.game = "Unfinished000001".into();
    club.enter(0);
    club
}

#[test]
fn the_frozen_games_open_whole() {
    for (version, times) in [(1, [62_500, 61_000]), (2, [59_500, 61_000])] {
        let folder = TempDir::new().unwrap();
        let mut club = with_frozen(&folder.path().join("games.db"), version);
        assert_eq!(club.listed(0, "yours"), ["Unfinished000001"]);
        assert_eq!(club.listed(0, "finished"), ["Finished00000001"]);
        let game = club.ask(0, "join");
        assert_eq!([&game["you"], &game["steps"][3]], ["white", "take-black"]);
        assert_eq!((&game["begun"], club.times(0)), (&json!(true), times));
        assert_eq!(game["players"][1]["name"], "吴");
        assert_eq!(game["players"][1]["half_points"], 3);
        club.game = "Finished00000001".into();
        let game = club.ask(0, "join");
        assert_eq!([&game["ending"], &game["rematch"]], ["abandoned", "Unfinished000001"]);
    }
}

#[test]
fn a_zeroed_page_is_named_and_costs_only_the_games_on_it() {
    for (part, is_kept) in [("by_end", true), ("sqlite_autoindex_games_1", true), ("games", false)]
    {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("games.db");
        let club = with_frozen(&path, 2);
        club.host.close(club.now).unwrap();
        let sql = "SELECT (rootpage - 1) * page_size, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?";
        let db = Connection::open(&path).unwrap();
        let (start, length): (u32, u32) = db.query_one(sql, [part], |row| row.try_into()).unwrap();
        drop(db);
        let mut bytes = fs::read(&path).unwrap();
        bytes[start as usize..][..length as usize].fill(0);
        fs::write(&path, &bytes).unwrap();

        let mut club = reopened(&path);
        assert!(club.warnings[0].contains("games-damaged-1.db"), "{:?}", club.warnings);
        assert_eq!(club.warnings[0].contains("none was lost"), is_kept);
        assert_eq!(fs::read(folder.path().join("games-damaged-1.db")).unwrap(), bytes);
        assert_eq!(club.listed(0, "yours").len(), usize::from(is_kept), "{part}");
        assert_eq!(club.ask(0, "create")["type"], "game");
    }
}

#[test]
fn a_row_that_is_not_text_is_named_and_the_rest_are_served() {
    let folder = TempDir::new().unwrap();
    let club = with_frozen(&folder.path().join("games.db"), 1);
    let damage = "INSERT INTO games (id, game) VALUES ('Bad', CAST(x'7bff' AS TEXT)), (CAST(x'ff' AS TEXT), '')";
    club.host.storage().execute(damage);
    let mut club = club.restart(0);
    assert!(club.warnings[0].contains("Bad is damaged"), "{:?}", club.warnings);
    assert_eq!(club.join(0)["you"], "white");
    club.game = "Bad".into();
    assert_eq!(club.ask(0, "join")["code"], "damaged");
}
