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
fn a_declined_offer_cannot_be_repeated_until_the_next_move() {
    let mut club = Club::playing(json!({}), "h8 h9 h10");
    club.offer(0, "draw");
    club.send(1, json!({"type": "decline", "what": "draw"}));
    assert_eq!(club.offer(0, "draw")["code"], "not-allowed");
    club.play("a1");
    club.offer(0, "draw");
    assert_eq!(club.offer(1, "draw")["ending"], "agreed");
}

#[test]
fn lag_is_forgiven_within_bounds_and_the_flag_falls_by_itself() {
    let mut club = Club::playing(json!({"clock": {"total": 10}}), "h8");
    // White says that it took no time, again and again.
    for (white, black, left) in [("a1", "o1", 9000), ("a3", "o3", 7250), ("a5", "o5", 5500)] {
        club.wait(2000);
        club.try_move(1, white, Some(0));
        club.play(black);
        assert_eq!(club.times(), [10_000, left]);
    }
    club.wait(5700);
    assert_eq!(club.view(0)["result"], Value::Null);
    club.wait(50);
    assert_eq!(
        (&club.view(0)["result"], &club.view(0)["ending"]),
        (&json!("black"), &json!("time"))
    );
}

#[test]
fn an_absent_player_returns_to_their_seat_or_is_claimed_against() {
    let mut club = Club::playing(json!({}), "h8");
    club.hall.disconnect(1, club.now);
    club.wait(119_000);
    assert_eq!(club.view(0)["players"][1]["claim_in"], 120_000);
    assert_eq!(club.ask(0, "claim")["code"], "not-allowed");
    assert_eq!(club.join(1)["you"], "white");
    club.wait(5000);
    assert_eq!(club.ask(0, "claim")["code"], "not-allowed");
    club.hall.disconnect(1, club.now);
    club.wait(120_000);
    assert_eq!(club.ask(0, "claim")["ending"], "abandoned");
}

#[test]
fn a_restart_keeps_what_was_acknowledged_and_costs_no_time() {
    let mut club = Club::playing(json!({"clock": {"total": 60}}), "h8");
    club.wait(5000);
    club.play("h9");
    let unanswered = json!({"type": "move", "game": club.game, "ply": 2, "point": "a1"});
    club.hall.hear(0, serde_json::from_value(unanswered).unwrap(), club.now);
    club.now += Duration::from_secs(3600);
    club.hall = club.hall.restarted(club.now);
    club.join(1);
    club.wait(90_000);
    assert_eq!((&club.join(0)["moves"], club.times()), (&json!(["h8", "h9"]), [60_000, 55_000]));
}

#[test]
fn a_finished_game_that_was_put_away_is_found_by_any_message() {
    let mut club = Club::playing(json!({}), "h8");
    club.ask(1, "resign");
    club.hall = club.hall.restarted(club.now);
    club.enter(0);
    assert_eq!(club.ask(0, "sgf")["type"], "sgf");
    assert_eq!(club.offer(0, "draw")["code"], "not-allowed");
}

#[test]
fn only_public_games_are_listed_and_abandoned_ones_expire() {
    let mut club = Club::inviting(json!({}));
    let public = club.send(0, json!({"type": "create", "public": true}))["id"].clone();
    club.enter(1);
    let listing = club.ask(1, "list");
    assert_eq!(
        (listing["open"].as_array().unwrap().len(), &listing["open"][0]["id"]),
        (1, &public)
    );
    assert_eq!(club.ask(0, "list")["yours"].as_array().unwrap().len(), 2);

    club.hall.disconnect(0, club.now);
    assert_eq!(club.ask(1, "list")["open"], json!([]));
    club.wait(3_600_000);
    club.hall = club.hall.restarted(club.now);
    assert_eq!(club.join(1)["code"], "no-such-game");
}

#[test]
fn the_frozen_games_open_whole() {
    let mut club = Club::new();
    club.hall.storage().execute(include_str!("../../../tests/samples/hosted-1.sql"));
    club.hall = club.hall.restarted(club.now);
    club.tokens.insert(0, "0123456789abcdef0123456789ABCDEF".into());
    club.game = "Unfinished000001".into();
    let game = club.join(0);
    assert_eq!(
        (&game["you"], &game["steps"][3], club.times()),
        (&json!("white"), &json!("take-black"), [62_500, 61_000])
    );
    assert_eq!(
        (&game["players"][1]["name"], &game["players"][1]["half_points"]),
        (&json!("吴"), &json!(3))
    );
    club.game = "Finished00000001".into();
    let game = club.ask(0, "join");
    assert_eq!(
        (&game["ending"], &game["rematch"]),
        (&json!("abandoned"), &json!("Unfinished000001"))
    );
}
