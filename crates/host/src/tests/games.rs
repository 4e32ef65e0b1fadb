//! Playing games: moves, clocks, repeated messages, names and seats.
//!
//! Ann has Black and seat 0, Bo has White and seat 1, and Cy has no seat. The host knows Ann as
//! "P0". Scores are in half points, and the times that the host sends are in milliseconds.

use serde_json::{Value, json};

use super::harness::*;

#[test]
fn a_game_is_played_to_its_end_watched_and_played_again() {
    let mut harness = Harness::with_game(json!({"rule": "standard"}), "h8 a1 i8 a2");
    assert_eq!(harness.connect_and_join(CY)["you"], Value::Null);
    assert_eq!(harness.last_game(BO)["you"], "white");
    for message_type in ["resign", "claim"] {
        assert_eq!(harness.request(CY, message_type)["code"], "not-seated");
    }
    assert_eq!(harness.try_step(CY, "c3")["code"], "not-seated");
    assert_eq!(harness.try_step(BO, "c3")["code"], "not-your-turn");

    // Black makes five from h8 to l8, and the spectator sees it.
    harness.play("j8 a3 k8 a4 l8");
    assert_eq!(harness.last_game(CY)["result"], "black");
    assert_eq!(harness.last_game(CY)["five"][4], "l8");
    assert_eq!(harness.last_game(CY)["players"][0]["total_half_points"], 2);
    assert!(harness.request(CY, "sgf")["text"].as_str().unwrap().contains("PB[P0]"));

    // In the rematch Ann has the other seat and colour, and her win goes with her.
    harness.offer(BO, "rematch");
    harness.game = harness.offer(ANN, "rematch")["rematch"].as_str().unwrap().into();
    let next = harness.request(ANN, "join");
    assert_eq!(next["you"], "white");
    assert_eq!(next["players"][1]["half_points"], 2);
    assert_eq!(harness.request(CY, "join")["seat"], Value::Null);
}

#[test]
fn a_move_sent_twice_is_played_once_even_after_a_takeback() {
    let mut harness = Harness::with_game(json!({}), "");
    let first = json!({"type": "move", "ply": 0, "point": "h8", "turn": 0});
    for _ in 0..2 {
        assert_eq!(harness.send(ANN, first.clone())["moves"], json!(["h8"]));
    }

    // The takeback empties the board, but `turn` has moved on, so the old message is stale.
    harness.offer(ANN, "takeback");
    assert_eq!(
        harness.offer(ANN, "takeback")["moves"],
        json!(["h8"]),
        "it takes the other's consent"
    );
    assert_eq!(harness.offer(BO, "takeback")["moves"], json!([]));
    assert_eq!(harness.send(ANN, first)["code"], "stale");
}

#[test]
fn lag_is_forgiven_within_bounds_and_the_flag_falls_by_itself() {
    let mut harness = Harness::with_game(json!({"clock": {"total": 10}}), "h8 h9 h10");
    // White takes two seconds for each move, and says that it took none. The allowance forgives one
    // second of the first, and then only the 250 ms that each step adds to it.
    for (white, black, left) in [("a1", "o1", 9000), ("a3", "o3", 7250), ("a5", "o5", 5500)] {
        harness.wait(2 * SECOND);
        let ply = harness.moves_seen_by(BO);
        harness.send(BO, json!({"type": "move", "ply": ply, "point": white, "took": 0}));
        harness.play(black);
        assert_eq!(harness.clocks(ANN), [10_000, left]);
    }

    // White has 5500 ms, and 250 of allowance, so the time runs out after 5750.
    harness.wait(5700 * MILLISECOND);
    assert_eq!(harness.last_game(ANN)["result"], Value::Null);
    harness.wait(50 * MILLISECOND);
    assert_eq!(harness.last_game(ANN)["result"], "black");
    assert_eq!(harness.last_game(ANN)["ending"], "time");
}

#[test]
fn a_message_with_a_ref_is_carried_out_once_even_across_a_restart() {
    let mut harness = Harness::with_game(json!({}), "h8 h9 h10");
    // A `ref` is the client's id for a message. The host answers with the game, and then `done`.
    let draw = json!({"type": "offer", "what": "draw", "ref": "a"});
    assert_eq!(harness.answers_to(ANN, draw.clone())[1], json!({"type": "done", "ref": "a"}));
    harness.send(BO, json!({"type": "decline", "what": "draw"}));
    let create = json!({"type": "create", "ref": "b"});
    let created_id = harness.answers_to(ANN, create.clone())[1]["game"].clone();

    // Sent again after a restart, the messages offer no second draw and make no second game.
    harness = harness.restart();
    harness.connect(ANN);
    assert_eq!(harness.answers_to(ANN, json!({"type": "follow"}))[1]["lines"], json!([]));
    let again = harness.answers_to(ANN, draw);
    assert_eq!(again[0]["offer"], Value::Null);
    assert_eq!(again[1]["type"], "done");
    assert_eq!(harness.answers_to(ANN, create)[1]["game"], created_id);
    assert_eq!(harness.listed(ANN, "yours").len(), 2);

    // A line of chat is said once too, and a refusal repeats its message's `ref`.
    for _ in 0..2 {
        harness.send(ANN, json!({"type": "chat", "text": "hi", "ref": "c"}));
    }
    harness.connect_and_join(BO);
    assert_eq!(harness.last(BO, "chat")["lines"].as_array().unwrap().len(), 1);
    assert_eq!(harness.send(BO, json!({"type": "claim", "ref": "d"}))["ref"], "d");
}

#[test]
fn a_name_can_be_changed_at_any_time() {
    let mut harness = Harness::with_game(json!({}), "h8 h9");
    harness.send(BO, json!({"type": "name", "name": "Bo"}));
    assert_eq!(harness.last_game(ANN)["players"][1]["name"], "Bo");
    // A second hello with another name is still the same player.
    let welcome = harness.send(BO, json!({"type": "hello", "version": 1, "name": "Bob"}));
    assert_eq!(welcome["token"], harness.tokens[&BO]);
}

#[test]
fn a_seat_is_taken_on_purpose_and_moves_only_by_its_code() {
    let mut harness = Harness::with_invitation(json!({}));
    // Following a game takes no seat, and joining it does.
    harness.connect(BO);
    assert_eq!(harness.request(BO, "follow")["players"][1], Value::Null);
    assert_eq!(harness.request(BO, "join")["seat"], 1);
    harness.play("h8");

    // Bo's code works however it is typed, but not for his opponent. Cy takes the seat with it, and
    // may repeat that.
    let code = harness.request(BO, "seat-code")["code"].as_str().unwrap().to_lowercase();
    let as_typed = format!(" {}-{}", &code[..4], &code[4..]);
    let take = json!({"type": "take-seat", "code": as_typed});
    assert_eq!(harness.send(ANN, take.clone())["code"], "not-allowed");
    harness.connect(CY);
    for _ in 0..2 {
        assert_eq!(harness.send(CY, take.clone())["seat"], 1);
    }
    assert_eq!(harness.last_game(BO)["seat"], Value::Null);
    assert_eq!(harness.try_step(BO, "h9")["code"], "not-seated");
    assert_eq!(harness.send(BO, take)["code"], "no-such-code");

    // A code lasts for ten minutes.
    let late = json!({"type": "take-seat", "code": harness.request(CY, "seat-code")["code"]});
    harness.wait(600 * SECOND);
    assert_eq!(harness.send(BO, late)["code"], "no-such-code");

    // The seat is still Cy's after a restart.
    harness = harness.restart();
    harness.connect(BO);
    harness.connect(CY);
    assert!(harness.listed(BO, "yours").is_empty());
    assert_eq!(harness.listed(CY, "yours"), [harness.game.clone()]);
}
