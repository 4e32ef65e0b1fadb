//! The host's own trouble costs nobody.

use super::*;

/// White is to move, and has thought for so long.
fn thinking(total: u32, milliseconds: u64) -> Club {
    let mut club = Club::playing(json!({"clock": {"total": total}}), "h8 h9 h10");
    club.wait(milliseconds);
    club
}

#[test]
fn after_a_kill_the_clock_stands_where_it_stood_until_its_player_is_back() {
    let mut club = thinking(60, 45_000);
    let unanswered = json!({"type": "move", "game": club.game, "ply": 3, "point": "a1"});
    club.host.receive(1, serde_json::from_value(unanswered).unwrap(), club.now);
    let mut club = club.restart(HOUR);
    club.wait(90_000);
    let mut club = club.restart(HOUR);
    let game = club.join(0);
    assert_eq!((&game["moves"], &game["running"]), (&json!(["h8", "h9", "h10"]), &json!(false)));
    club.wait(90_000);
    let [_, left] = club.times(0);
    assert!((15_000..=17_000).contains(&left), "{left}");
    club.join(1);
    club.wait(1000);
    assert_eq!(club.times(0), [60_000, left - 1000]);

    // The clock of the player who is not to move waits for them too.
    let mut club = club.restart(0);
    club.join(1);
    club.try_move(1, "a1", None);
    club.wait(90_000);
    assert_eq!(club.times(1)[0], 60_000);
}

#[test]
fn a_move_that_was_sent_during_a_stall_is_played() {
    let mut club = thinking(4, 1000);
    club.stall(7000);
    assert_eq!(club.try_move(1, "a1", None)["moves"][3], "a1");
    assert_eq!(club.times(0), [4000, 3000]);
}

#[test]
fn a_player_whose_socket_died_while_the_host_slept_is_waited_for() {
    let mut club = thinking(20, 5000);
    club.now.wall += Duration::from_secs(3600);
    club.wait(4000);
    club.go_away(1);
    club.wait(60_000);
    assert_eq!(club.times(0), [20_000, 15_000]);
    assert_eq!(club.join(1)["running"], true);
}

#[test]
fn a_change_of_date_moves_no_clock() {
    let mut club = thinking(60, 0);
    for is_forward in [true, false, false] {
        let month = Duration::from_millis(31 * DAY);
        club.now.wall = if is_forward { club.now.wall + month } else { club.now.wall - month };
        club.wait(5000);
    }
    assert_eq!(club.times(0), [60_000, 45_000]);
}

#[test]
fn a_disk_that_refuses_pauses_the_host_and_it_recovers_by_itself() {
    let mut club = thinking(60, 1000);
    club.host.storage().execute("PRAGMA query_only = 1");
    assert_eq!(club.try_move(1, "a1", None), json!({"type": "pause", "paused": true}));
    club.wait(100_000);
    assert_eq!(club.ask(0, "resign")["code"], "storage");
    assert_eq!(
        club.view(0)["moves"].as_array().unwrap().len(),
        3,
        "nobody is told of what is unsaved"
    );
    assert_eq!(club.join(2)["code"], "storage");

    club.host.storage().execute("PRAGMA query_only = 0");
    club.wait(1000);
    assert_eq!(club.last(2, "pause")["paused"], false);
    assert_eq!(club.ask(2, "join")["moves"][3], "a1");
    assert_eq!((club.times(0), club.warnings.len()), ([60_000, 59_000], 1));
}
