//! A host that is killed, frozen or unable to save costs its players neither moves nor time.
//!
//! `clocks` returns Ann's and Bo's time, in milliseconds.

use std::time::Duration;

use serde_json::json;

use super::harness::*;

/// Each player has `total` on the clock. Bo is to move, and has been thinking for `thought`.
fn with_bo_thinking(total: Duration, thought: Duration) -> Harness {
    let mut harness = Harness::with_game(json!({"clock": {"total": total.as_secs()}}), "h8 h9 h10");
    harness.wait(thought);
    harness
}

#[test]
fn after_a_kill_the_clock_stands_where_it_stood_until_its_player_is_back() {
    let mut harness = with_bo_thinking(60 * SECOND, 45 * SECOND);
    // The host is killed before it has stored or answered this move.
    let unanswered = json!({"type": "move", "game": harness.game, "ply": 3, "point": "a1"});
    harness.host.receive(BO, serde_json::from_value(unanswered).unwrap(), harness.now);
    harness = harness.restart_after(HOUR);
    harness.wait(90 * SECOND);
    harness = harness.restart_after(HOUR);
    let game = harness.connect_and_join(ANN);
    assert_eq!(game["moves"], json!(["h8", "h9", "h10"]));
    assert_eq!(game["running"], false);
    harness.wait(90 * SECOND);

    // Bo had 15 seconds left. The host stores its time every two seconds, so he may gain that much.
    let [_, bos_time] = harness.clocks(ANN);
    assert!((15_000..=17_000).contains(&bos_time), "{bos_time}");

    // His clock runs again once he is back.
    harness.connect_and_join(BO);
    harness.wait(SECOND);
    assert_eq!(harness.clocks(ANN), [60_000, bos_time - 1000]);

    // The clock of the player who is not to move waits for them too.
    harness = harness.restart();
    harness.connect_and_join(BO);
    harness.try_step(BO, "a1");
    harness.wait(90 * SECOND);
    assert_eq!(harness.clocks(BO)[0], 60_000);
}

#[test]
fn a_move_that_was_sent_during_a_stall_is_played() {
    let mut harness = with_bo_thinking(4 * SECOND, SECOND);
    // The stall is longer than Bo's three seconds, and is not charged to him.
    harness.stall(7 * SECOND);
    assert_eq!(harness.try_step(BO, "a1")["moves"][3], "a1");
    assert_eq!(harness.clocks(ANN), [4000, 3000]);
}

#[test]
fn a_player_whose_socket_died_while_the_host_slept_is_excused() {
    let mut harness = with_bo_thinking(20 * SECOND, 5 * SECOND);
    // In sleep the date moves on, while the monotonic clock stands still.
    harness.now.wall += HOUR;
    harness.wait(4 * SECOND);
    harness.disconnect(BO);
    harness.wait(60 * SECOND);
    assert_eq!(harness.clocks(ANN), [20_000, 15_000]);
    assert_eq!(harness.connect_and_join(BO)["running"], true);
}

#[test]
fn a_change_of_date_moves_no_clock() {
    let mut harness = with_bo_thinking(60 * SECOND, Duration::ZERO);
    for is_forward in [true, false, false] {
        let month = 31 * DAY;
        harness.now.wall =
            if is_forward { harness.now.wall + month } else { harness.now.wall - month };
        harness.wait(5 * SECOND);
    }
    // Only the three waits of five seconds count.
    assert_eq!(harness.clocks(ANN), [60_000, 45_000]);
}

#[test]
fn a_disk_that_refuses_pauses_the_host_and_it_recovers_by_itself() {
    let mut harness = with_bo_thinking(60 * SECOND, SECOND);
    harness.host.storage().execute("PRAGMA query_only = 1");
    assert_eq!(harness.try_step(BO, "a1"), json!({"type": "pause", "paused": true}));
    harness.wait(100 * SECOND);
    assert_eq!(harness.request(ANN, "resign")["code"], "storage");
    assert_eq!(harness.moves_seen_by(ANN), 3, "nobody is told of what is unsaved");
    assert_eq!(harness.connect_and_join(CY)["code"], "storage");

    // Once the disk works, Bo's move is played. The pause has cost him no time.
    harness.host.storage().execute("PRAGMA query_only = 0");
    harness.wait(SECOND);
    assert_eq!(harness.last(CY, "pause")["paused"], false);
    assert_eq!(harness.request(CY, "join")["moves"][3], "a1");
    assert_eq!(harness.clocks(ANN), [60_000, 59_000]);
    assert_eq!(harness.warnings.len(), 1);
}
