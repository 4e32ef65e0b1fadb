//! Nobody loses a game that they have not seen.

use super::*;

#[test]
fn nothing_runs_against_a_player_before_their_first_step_and_either_may_abort() {
    for (moves, absent) in [("", 0), ("h8", 1), ("h8", 0)] {
        let mut club = Club::playing(json!({"clock": {"total": 10}}), moves);
        let other = 1 - absent;
        club.go_away(absent);
        club.wait(HOUR);
        assert_eq!(club.ask(other, "claim")["code"], "not-allowed");
        assert_eq!(club.times(other), [10_000; 2]);
        let game = club.ask(other, "abort");
        assert_eq!((&game["ending"], &game["result"]), (&json!("aborted"), &Value::Null));
        club.join(absent);
        assert_eq!(club.try_move(absent, "a1", None)["code"], "illegal");
    }
    assert_eq!(Club::playing(json!({}), "h8 h9").ask(0, "abort")["code"], "not-allowed");
}

#[test]
fn the_wait_for_a_claim_runs_only_while_a_player_is_there_and_is_owed_a_move() {
    let mut club = Club::playing(json!({}), "h8 h9 h10");
    [0, 1].into_iter().for_each(|client| club.go_away(client));
    club.wait(14 * HOUR);
    assert_eq!(club.join(1)["players"][0]["claim_in"], Value::Null);
    club.wait(HOUR);
    assert_eq!(club.ask(1, "claim")["code"], "not-allowed");

    assert_eq!(club.try_move(1, "a1", None)["players"][0]["claim_in"], 120_000);
    club.wait(119_000);
    assert_eq!(club.ask(1, "claim")["code"], "not-allowed");
    club.join(0);
    club.go_away(0);
    club.wait(119_000);
    assert_eq!(club.ask(1, "claim")["code"], "not-allowed");
    club.wait(1000);
    assert_eq!(club.ask(1, "claim")["ending"], "abandoned");
    assert!(club.ask(1, "sgf")["text"].as_str().unwrap().contains("RE[W+F]"));
}

#[test]
fn a_player_who_is_elsewhere_is_called_and_cannot_be_claimed_against() {
    let mut club = Club { take_calls: true, ..Club::new() };
    club.enter(0);
    club.invite(0, json!({"public": true}));
    club.ask(0, "unfollow");
    club.enter(1);
    assert_eq!(club.listed(1, "open"), [club.game.clone()]);
    assert_eq!(club.ask(1, "join")["players"][0]["presence"], "elsewhere");
    assert_eq!(club.last(0, "call")["need"], "start");

    club.ask(0, "follow");
    club.play("h8 h9 h10");
    club.ask(0, "unfollow");
    club.try_move(1, "a1", None);
    assert_eq!(club.last(0, "call")["need"], "move");
    club.wait(HOUR);
    assert_eq!(club.ask(1, "claim")["code"], "not-allowed");
    club.offer(1, "draw");
    assert_eq!(club.last(0, "call")["need"], "draw");

    let mut club = club.restart(0);
    club.inboxes.clear();
    club.enter(0);
    assert_eq!(club.last(0, "call")["need"], "draw");
    club.join(1);
    club.ask(1, "resign");
    assert_eq!(
        (&club.last(0, "call")["need"], &club.last(0, "call")["result"]),
        (&Value::Null, &json!("black"))
    );
}

#[test]
fn a_bot_that_asks_for_no_calls_gets_none_and_is_away_once_it_leaves() {
    let mut club = Club::playing(json!({}), "h8 h9");
    assert_eq!(club.answers(0, json!({"type": "leave"})), [] as [Value; 0]);
    club.wait(120_000);
    assert_eq!(club.ask(1, "claim")["result"], "white");
    assert_eq!(club.last(0, "call"), &Value::Null);
}
