use super::*;

#[test]
fn a_game_is_played_to_its_end_watched_and_played_again() {
    let mut club = Club::playing(json!({"rule": "standard"}), "h8 a1 i8 a2");
    assert_eq!((&club.join(2)["you"], &club.view(1)["you"]), (&Value::Null, &json!("white")));
    for kind in ["resign", "claim"] {
        assert_eq!(club.ask(2, kind)["code"], "not-seated");
    }
    assert_eq!(club.try_move(2, "c3", None)["code"], "not-seated");
    assert_eq!(club.try_move(1, "c3", None)["code"], "not-your-turn");
    club.play("j8 a3 k8 a4 l8");
    assert_eq!(
        (&club.view(2)["result"], &club.view(2)["five"][4]),
        (&json!("black"), &json!("l8"))
    );
    assert!(club.ask(2, "sgf")["text"].as_str().unwrap().contains("PB[P0]"));

    club.offer(1, "rematch");
    club.game = club.offer(0, "rematch")["rematch"].as_str().unwrap().into();
    let next = club.ask(0, "join");
    assert_eq!((&next["you"], &next["players"][1]["half_points"]), (&json!("white"), &json!(2)));
    assert_eq!(club.ask(2, "join")["seat"], Value::Null);
}

#[test]
fn the_host_says_what_is_legal() {
    let mut club = Club::playing(json!({"rule": "renju"}), "f8 a1 g8 a3 h9 a5 h10 a7");
    let foul = &club.view(0)["fouls"][0];
    assert_eq!((&foul["point"], &foul["kind"]), (&json!("h8"), &json!("double-three")));
    assert_eq!(club.try_move(0, "h8", None)["code"], "illegal");
    assert_eq!(club.try_move(0, "resign-white", None)["code"], "not-allowed");

    let mut club = Club::playing(json!({"rule": "renju", "opening": "rif"}), "h8");
    assert_eq!(club.view(0)["points"].as_array().unwrap().len(), 8);
    club.play("h9 h10");
    assert_eq!(club.view(1)["choices"], json!(["take-black", "take-white"]));
    club.play("take-black h7 g8 g9");
    assert_eq!(
        (&club.view(0)["you"], &club.view(0)["points"]),
        (&json!("white"), &json!(["g8", "g9"]))
    );
}

#[test]
fn a_move_sent_twice_is_played_once_even_after_a_takeback() {
    let mut club = Club::playing(json!({}), "");
    let first = json!({"type": "move", "ply": 0, "point": "h8", "turn": 0});
    for _ in 0..2 {
        assert_eq!(club.send(0, first.clone())["moves"], json!(["h8"]));
    }
    club.offer(0, "takeback");
    assert_eq!(club.offer(0, "takeback")["moves"], json!(["h8"]), "it takes the other's consent");
    assert_eq!(club.offer(1, "takeback")["moves"], json!([]));
    assert_eq!(club.send(0, first)["code"], "stale");
}

#[test]
fn lag_is_forgiven_within_bounds_and_the_flag_falls_by_itself() {
    let mut club = Club::playing(json!({"clock": {"total": 10}}), "h8 h9 h10");
    // White says that it took no time, again and again.
    for (white, black, left) in [("a1", "o1", 9000), ("a3", "o3", 7250), ("a5", "o5", 5500)] {
        club.wait(2000);
        club.try_move(1, white, Some(0));
        club.play(black);
        assert_eq!(club.times(0), [10_000, left]);
    }
    club.wait(5700);
    assert_eq!(club.view(0)["result"], Value::Null);
    club.wait(50);
    assert_eq!(club.view(0)["result"], "black");
    assert_eq!(club.view(0)["ending"], "time");
}

#[test]
fn a_message_with_a_ref_is_carried_out_once_even_across_a_restart() {
    let mut club = Club::playing(json!({}), "h8 h9 h10");
    let draw = json!({"type": "offer", "what": "draw", "ref": "a"});
    assert_eq!(club.answers(0, draw.clone())[1], json!({"type": "done", "ref": "a"}));
    club.send(1, json!({"type": "decline", "what": "draw"}));
    let create = json!({"type": "create", "ref": "b"});
    let made = club.answers(0, create.clone())[1]["game"].clone();

    let mut club = club.restart(0);
    club.enter(0);
    assert_eq!(club.answers(0, json!({"type": "follow"}))[1]["lines"], json!([]));
    let again = club.answers(0, draw);
    assert_eq!((&again[0]["offer"], &again[1]["type"]), (&Value::Null, &json!("done")));
    assert_eq!(club.answers(0, create)[1]["game"], made);
    assert_eq!(club.listed(0, "yours").len(), 2);

    for _ in 0..2 {
        club.send(0, json!({"type": "chat", "text": "hi", "ref": "c"}));
    }
    club.join(1);
    assert_eq!(club.last(1, "chat")["lines"].as_array().unwrap().len(), 1);
    assert_eq!(club.send(1, json!({"type": "claim", "ref": "d"}))["ref"], "d");
}

#[test]
fn a_set_of_fifth_moves_is_one_step_to_play_and_to_take_back() {
    let terms = json!({"rule": "renju", "opening": "taraguchi10"});
    let mut club = Club::playing(terms, "h8 take-white h9 take-black i9 take-white j8 waive");
    let turn = club.view(0)["turn"].clone();
    let set = |points: &str| json!({"type": "fifth-moves", "turn": turn, "points": Vec::from_iter(points.split(' '))});
    for wrong in
        ["a1 a2 a3 a4 a5", "a1 a2 a3 a4 a5 a6 a7 a8 a9 a1", "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a11"]
    {
        assert_eq!(club.send(0, set(wrong))["code"], "illegal", "{wrong}");
    }
    assert_eq!(club.ask(1, "follow")["offers"], json!([]));
    assert_eq!(club.send(0, set("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10"))["duty"], "pick");
    assert_eq!(club.offer(0, "takeback")["undoes"], 10);
    let after = club.offer(1, "takeback");
    assert_eq!((&after["offers"], &after["duty"]), (&json!([]), &json!("offer")));
}

#[test]
fn a_game_says_who_decided_what_in_its_opening() {
    let terms = json!({"rule": "renju", "opening": "soosyrv8"});
    let club = Club::playing(terms, "h8 h9 i9 take-black a1 declare-3 take-black");
    let decision = |step, seat, swapped| json!({"step": step, "seat": seat, "swapped": swapped});
    let game = club.view(0);
    assert_eq!(
        game["decisions"],
        json!([decision(3, 1, true), decision(5, 0, false), decision(6, 1, false)])
    );
    assert_eq!(
        (&game["opening_name"]["latin"], &game["offers_wanted"]),
        (&json!("Kagetsu"), &json!(3))
    );
}

#[test]
fn a_name_can_be_changed_at_any_time() {
    let mut club = Club::playing(json!({}), "h8 h9");
    club.send(1, json!({"type": "name", "name": "Bo"}));
    assert_eq!(club.view(0)["players"][1]["name"], "Bo");
    let welcome = club.send(1, json!({"type": "hello", "version": 1, "name": "Bob"}));
    assert_eq!(welcome["token"], club.tokens[&1]);
}

#[test]
fn a_seat_is_taken_on_purpose_and_moves_only_by_its_code() {
    let mut club = Club::inviting(json!({}));
    club.enter(1);
    assert_eq!(club.ask(1, "follow")["players"][1], Value::Null);
    assert_eq!(club.ask(1, "join")["seat"], 1);
    club.play("h8");

    let code = club.ask(1, "seat-code")["code"].as_str().unwrap().to_lowercase();
    let take = json!({"type": "take-seat", "code": format!(" {}-{}", &code[..4], &code[4..])});
    assert_eq!(club.send(0, take.clone())["code"], "not-allowed");
    club.enter(2);
    for _ in 0..2 {
        assert_eq!(club.send(2, take.clone())["seat"], 1);
    }
    assert_eq!(club.view(1)["seat"], Value::Null);
    assert_eq!(club.try_move(1, "h9", None)["code"], "not-seated");
    assert_eq!(club.send(1, take)["code"], "no-such-code");

    let late = json!({"type": "take-seat", "code": club.ask(2, "seat-code")["code"]});
    club.wait(600_000);
    assert_eq!(club.send(1, late)["code"], "no-such-code");
    let mut club = club.restart(0);
    [1, 2].into_iter().for_each(|client| club.enter(client));
    assert_eq!(
        (club.listed(1, "yours"), club.listed(2, "yours")),
        (vec![], vec![club.game.clone()])
    );
}
