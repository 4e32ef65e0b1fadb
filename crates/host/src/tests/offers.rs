//! Offers of a draw, a takeback or a rematch, and how each can end.
//!
//! An ended offer is sent as its maker's seat, what was offered, and how it ended. Ann has seat 0.
//! Offering what the other player has offered accepts it.

use serde_json::{Value, json};

use super::harness::*;
use crate::ClientId;

impl Harness {
    fn decline(&mut self, client: ClientId, what: &str) -> Value {
        self.send(client, json!({"type": "decline", "what": what}))
    }

    fn withdraw(&mut self, client: ClientId, what: &str) -> Value {
        self.send(client, json!({"type": "withdraw", "what": what}))
    }
}

#[test]
fn a_declined_offer_cannot_be_repeated_until_the_next_move() {
    let mut harness = Harness::with_game(json!({}), "h8 h9 h10");
    harness.offer(ANN, "draw");
    assert_eq!(harness.decline(BO, "draw")["offer_ended"], json!([0, "draw", "declined"]));
    assert_eq!(harness.offer(ANN, "draw")["code"], "not-allowed");
    harness.play("a1");
    harness.offer(ANN, "draw");
    assert_eq!(harness.offer(BO, "draw")["ending"], "agreed");
}

#[test]
fn a_draw_stands_through_its_makers_move_and_a_restart_until_the_opponent_moves() {
    let mut harness = Harness::with_game(json!({}), "h8 h9 h10");
    harness.offer(BO, "draw");
    harness.play("a1");
    harness = harness.restart_after(SECOND);
    harness.connect_and_join(BO);
    assert_eq!(harness.connect_and_join(ANN)["offer"], json!([1, "draw"]));

    // Ann's move declines the draw.
    harness.play("a2");
    assert_eq!(harness.last_game(BO)["offer_ended"], json!([1, "draw", "declined"]));

    // Bo asks for a takeback, and his own move ends that request.
    harness.offer(BO, "takeback");
    harness.play("a3");
    assert_eq!(harness.last_game(BO)["offer_ended"], json!([1, "takeback", "lapsed"]));
}

#[test]
fn accepting_never_offers_and_asking_never_accepts() {
    let mut harness = Harness::with_game(json!({}), "h8 h9 h10");
    let only_accept = |what| json!({"type": "offer", "what": what, "accept": true});
    let only_offer = |what| json!({"type": "offer", "what": what, "accept": false});
    harness.offer(ANN, "draw");
    assert_eq!(harness.withdraw(ANN, "draw")["offer_ended"][2], "withdrawn");
    assert_eq!(harness.send(BO, only_accept("draw"))["code"], "not-allowed");

    // Bo's takeback undoes Ann's h10 and his own h9.
    assert_eq!(harness.offer(BO, "takeback")["undoes"], 2);
    assert_eq!(harness.send(ANN, only_offer("takeback"))["code"], "not-allowed");
    assert_eq!(harness.send(ANN, only_accept("takeback"))["moves"], json!(["h8"]));
}

#[test]
fn a_rematch_can_be_offered_again_and_lapses_when_its_maker_leaves() {
    let mut harness = Harness::with_game(json!({}), "h8 h9");
    harness.request(BO, "resign");
    harness.offer(ANN, "rematch");
    harness.decline(BO, "rematch");
    assert_eq!(harness.last_game(ANN)["may_offer"], json!(["rematch"]));
    harness.offer(ANN, "rematch");
    harness.disconnect(ANN);
    assert_eq!(harness.last_game(BO)["offer_ended"], json!([0, "rematch", "lapsed"]));
    // Bo's offer is a new one, so no rematch begins.
    assert_eq!(harness.offer(BO, "rematch")["rematch"], Value::Null);
}
