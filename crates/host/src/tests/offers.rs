use super::*;

fn answer(club: &mut Club, client: ClientId, kind: &str, what: &str) -> Value {
    club.send(client, json!({"type": kind, "what": what}))
}

#[test]
fn a_declined_offer_cannot_be_repeated_until_the_next_move() {
    let mut club = Club::playing(json!({}), "h8 h9 h10");
    club.offer(0, "draw");
    assert_eq!(
        answer(&mut club, 1, "decline", "draw")["offer_ended"],
        json!([0, "draw", "declined"])
    );
    assert_eq!(club.offer(0, "draw")["code"], "not-allowed");
    club.play("a1");
    club.offer(0, "draw");
    assert_eq!(club.offer(1, "draw")["ending"], "agreed");
}

#[test]
fn a_draw_stands_through_its_makers_move_and_a_restart_until_the_opponent_moves() {
    let mut club = Club::playing(json!({}), "h8 h9 h10");
    club.offer(1, "draw");
    club.play("a1");
    let mut club = club.restart(1000);
    club.join(1);
    assert_eq!(club.join(0)["offer"], json!([1, "draw"]));
    club.play("a2");
    assert_eq!(club.view(1)["offer_ended"], json!([1, "draw", "declined"]));
    club.offer(1, "takeback");
    club.play("a3");
    assert_eq!(club.view(1)["offer_ended"], json!([1, "takeback", "lapsed"]));
}

#[test]
fn accepting_never_offers_and_asking_never_accepts() {
    let mut club = Club::playing(json!({}), "h8 h9 h10");
    let offer = |what, accept| json!({"type": "offer", "what": what, "accept": accept});
    club.offer(0, "draw");
    assert_eq!(answer(&mut club, 0, "withdraw", "draw")["offer_ended"][2], "withdrawn");
    assert_eq!(club.send(1, offer("draw", true))["code"], "not-allowed");
    assert_eq!(club.offer(1, "takeback")["undoes"], 2);
    assert_eq!(club.send(0, offer("takeback", false))["code"], "not-allowed");
    assert_eq!(club.send(0, offer("takeback", true))["moves"], json!(["h8"]));
}

#[test]
fn a_rematch_can_be_offered_again_and_lapses_when_its_maker_leaves() {
    let mut club = Club::playing(json!({}), "h8 h9");
    club.ask(1, "resign");
    club.offer(0, "rematch");
    answer(&mut club, 1, "decline", "rematch");
    assert_eq!(club.view(0)["may_offer"], json!(["rematch"]));
    club.offer(0, "rematch");
    club.go_away(0);
    assert_eq!(club.view(1)["offer_ended"], json!([0, "rematch", "lapsed"]));
    assert_eq!(club.offer(1, "rematch")["rematch"], Value::Null);
}
