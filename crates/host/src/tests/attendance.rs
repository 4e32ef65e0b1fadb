//! Players who are absent: nobody loses a game that they have not seen.
//!
//! Ann has Black and seat 0, and Bo has White. To *claim* is to ask for the win because the other
//! player has been away for two minutes. A *call* tells a player that a game needs them.

use serde_json::{Value, json};

use super::harness::*;

#[test]
fn nothing_runs_against_a_player_before_their_first_step_and_either_may_abort() {
    for (moves, absent) in [("", ANN), ("h8", BO), ("h8", ANN)] {
        // A clock's total is in seconds, and the times that the host sends are in milliseconds.
        let mut harness = Harness::with_game(json!({"clock": {"total": 10}}), moves);
        let other = if absent == ANN { BO } else { ANN };
        harness.disconnect(absent);
        harness.wait(HOUR);
        assert_eq!(harness.request(other, "claim")["code"], "not-allowed");
        assert_eq!(harness.clocks(other), [10_000; 2]);
        assert_eq!(harness.last_game(other)["may_abort"], true);
        let game = harness.request(other, "abort");
        assert_eq!(game["ending"], "aborted");
        assert_eq!(game["result"], Value::Null);
        harness.connect_and_join(absent);
        assert_eq!(harness.try_step(absent, "a1")["code"], "illegal");
    }

    // Once both have moved, the game cannot be aborted.
    let mut harness = Harness::with_game(json!({}), "h8 h9");
    assert_eq!(harness.last_game(ANN)["may_abort"], false);
    assert_eq!(harness.request(ANN, "abort")["code"], "not-allowed");
}

#[test]
fn the_wait_for_a_claim_runs_only_while_a_player_is_there_and_is_owed_a_move() {
    let mut harness = Harness::with_game(json!({}), "h8 h9 h10");
    // It is Bo's move, so Ann's absence does not count, however long it is.
    harness.disconnect(ANN);
    harness.disconnect(BO);
    harness.wait(14 * HOUR);
    assert_eq!(harness.connect_and_join(BO)["players"][0]["claim_in"], Value::Null);
    harness.wait(HOUR);
    assert_eq!(harness.request(BO, "claim")["code"], "not-allowed");

    // His move starts the wait, which is given in milliseconds.
    assert_eq!(harness.try_step(BO, "a1")["players"][0]["claim_in"], 120_000);
    harness.wait(119 * SECOND);
    assert_eq!(harness.request(BO, "claim")["code"], "not-allowed");

    // A short visit by Ann starts it afresh.
    harness.connect_and_join(ANN);
    harness.disconnect(ANN);
    harness.wait(119 * SECOND);
    assert_eq!(harness.request(BO, "claim")["code"], "not-allowed");
    harness.wait(SECOND);
    assert_eq!(harness.request(BO, "claim")["ending"], "abandoned");
    // In SGF, this says that White won by forfeit.
    assert!(harness.request(BO, "sgf")["text"].as_str().unwrap().contains("RE[W+F]"));
}

#[test]
fn a_player_who_is_elsewhere_is_called_and_cannot_be_claimed_against() {
    let mut harness = Harness { takes_calls: true, ..Harness::new() };
    harness.connect(ANN);
    harness.create(ANN, json!({"public": true}));

    // Ann looks away from her challenge, and is called when Bo takes it.
    harness.request(ANN, "unfollow");
    harness.connect(BO);
    assert_eq!(harness.listed(BO, "open"), [harness.game.clone()]);
    assert_eq!(harness.request(BO, "join")["players"][0]["presence"], "elsewhere");
    assert_eq!(harness.last(ANN, "call")["need"], "start");

    // She is called for her move and for an offer, and is not counted as away.
    harness.request(ANN, "follow");
    harness.play("h8 h9 h10");
    harness.request(ANN, "unfollow");
    harness.try_step(BO, "a1");
    assert_eq!(harness.last(ANN, "call")["need"], "move");
    harness.wait(HOUR);
    assert_eq!(harness.request(BO, "claim")["code"], "not-allowed");
    harness.offer(BO, "draw");
    assert_eq!(harness.last(ANN, "call")["need"], "draw");

    // The call outlasts a restart, and ends with the game.
    harness = harness.restart();
    harness.inboxes.clear();
    harness.connect(ANN);
    assert_eq!(harness.last(ANN, "call")["need"], "draw");
    harness.connect_and_join(BO);
    harness.request(BO, "resign");
    assert_eq!(harness.last(ANN, "call")["need"], Value::Null);
    assert_eq!(harness.last(ANN, "call")["result"], "black");
}

#[test]
fn a_bot_that_asks_for_no_calls_gets_none_and_is_away_once_it_leaves() {
    let mut harness = Harness::with_game(json!({}), "h8 h9");
    assert!(harness.answers_to(ANN, json!({"type": "leave"})).is_empty());
    harness.wait(120 * SECOND);
    assert_eq!(harness.request(BO, "claim")["result"], "white");
    assert_eq!(harness.last(ANN, "call"), &Value::Null);
}
