//! Opening rules, and what the host says of the rules so that its clients need none.
//!
//! To `waive` is to do something else instead of choosing a colour, and the `duty` is what the
//! opening rule asks for next.

use serde_json::{Value, json};

use super::harness::*;

#[test]
fn the_host_says_what_is_legal() {
    let mut harness = Harness::with_game(json!({"rule": "renju"}), "f8 a1 g8 a3 h9 a5 h10 a7");
    // Black has f8 g8 and h9 h10, so h8 would make two threes.
    let foul = &harness.last_game(ANN)["fouls"][0];
    assert_eq!(foul["point"], "h8");
    assert_eq!(foul["kind"], "double-three");
    assert_eq!(harness.try_step(ANN, "h8")["code"], "illegal");
    assert_eq!(harness.try_step(ANN, "resign-white")["code"], "not-allowed");

    // `points` are those that may be played: first the eight around h8, and at last the two offers.
    let mut harness = Harness::with_game(json!({"rule": "renju", "opening": "rif"}), "h8");
    assert_eq!(harness.last_game(ANN)["points"].as_array().unwrap().len(), 8);
    harness.play("h9 h10");
    assert_eq!(harness.last_game(BO)["choices"], json!(["take-black", "take-white"]));
    harness.play("take-black h7 g8 g9");
    assert_eq!(harness.last_game(ANN)["you"], "white");
    assert_eq!(harness.last_game(ANN)["points"], json!(["g8", "g9"]));
}

#[test]
fn a_set_of_fifth_moves_is_one_step_to_play_and_to_take_back() {
    let terms = json!({"rule": "renju", "opening": "taraguchi10"});
    let mut harness =
        Harness::with_game(terms, "h8 take-white h9 take-black i9 take-white j8 waive");
    // Waiving the last choice under Taraguchi-10 means that ten fifth moves are to be offered.
    let turn = harness.last_game(ANN)["turn"].clone();
    let set = |points: &str| {
        let points: Vec<&str> = points.split(' ').collect();
        json!({"type": "fifth-moves", "turn": turn, "points": points})
    };
    let too_few = "a1 a2 a3 a4 a5";
    let with_a_repeat = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a1";
    let too_many = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a11";
    for wrong in [too_few, with_a_repeat, too_many] {
        assert_eq!(harness.send(ANN, set(wrong))["code"], "illegal", "{wrong}");
    }
    assert_eq!(harness.request(BO, "follow")["offers"], json!([]));

    // The right set is taken, and a takeback undoes all ten.
    assert_eq!(harness.send(ANN, set("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10"))["duty"], "pick");
    assert_eq!(harness.offer(ANN, "takeback")["undoes"], 10);
    let after = harness.offer(BO, "takeback");
    assert_eq!(after["offers"], json!([]));
    assert_eq!(after["duty"], "offer");
}

#[test]
fn a_game_says_who_decided_what_in_its_opening() {
    let terms = json!({"rule": "renju", "opening": "soosyrv8"});
    let harness = Harness::with_game(terms, "h8 h9 i9 take-black a1 declare-3 take-black");
    // Steps count from 0. Bo swaps to Black, Ann declares three offers, and Bo stays Black.
    let decision = |step, seat, swapped| json!({"step": step, "seat": seat, "swapped": swapped});
    let game = harness.last_game(ANN);
    assert_eq!(
        game["decisions"],
        json!([decision(3, 1, true), decision(5, 0, false), decision(6, 1, false)])
    );
    // This is the name of the opening h8 h9 i9.
    assert_eq!(game["opening_name"]["latin"], "Kagetsu");
    assert_eq!(game["offers_wanted"], 3);
}

#[test]
fn a_game_says_what_its_rules_have_and_what_waiving_means() {
    let harness = Harness::with_game(json!({"opening": "pro"}), "");
    assert_eq!(harness.last_game(ANN)["has_swaps"], false);
    assert_eq!(harness.last_game(ANN)["has_passes"], false);

    let mut harness = Harness::with_game(json!({"rule": "renju", "opening": "swap2"}), "h8 h9");
    assert_eq!(harness.last_game(ANN)["has_swaps"], true);
    assert_eq!(harness.last_game(ANN)["has_passes"], true);
    assert_eq!(harness.last_game(ANN)["waiver"], Value::Null);

    // From the first choice on, the game says that to waive is to place more stones.
    harness.play("h10");
    assert_eq!(harness.last_game(ANN)["waiver"], "stones");
    harness.play("waive a1 a2 take-black a3");
    assert_eq!(harness.last_game(ANN)["waiver"], "stones");
}

#[test]
fn a_game_says_which_fifth_moves_mirror_each_other() {
    let terms = json!({"rule": "renju", "opening": "rif"});
    let mut harness = Harness::with_game(terms, "h8 h9 h10 take-white");
    assert_eq!(harness.last_game(ANN)["mirrors"], json!([]));
    harness.play("h7");
    let groups = harness.last_game(ANN)["mirrors"].as_array().unwrap();
    assert!(groups.contains(&json!(["g8", "i8"])) || groups.contains(&json!(["i8", "g8"])));
    // All four stones are on column h, so each point of the 7 columns to its left has a twin on the
    // right.
    assert_eq!(groups.len(), 7 * 15);
}
