//! Clients that send what they should not can harm neither a game nor another player.

use gomoku_protocol::Envelope;
use gomoku_rules::testing::seeded;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::harness::*;
use crate::ClientId;

#[test]
fn no_token_reaches_anyone_else_and_a_wrong_one_only_watches() {
    let mut harness = Harness::with_game(json!({"public": true}), "h8");
    // Cy tries Ann's token with its letters in the wrong case.
    harness.tokens.insert(CY, harness.tokens[&ANN].to_lowercase());
    assert_eq!(harness.connect_and_join(CY)["seat"], Value::Null);
    harness.request(CY, "list");
    let sent_to_others = format!("{:?}{:?}", harness.inboxes[&BO], harness.inboxes[&CY]);
    assert!(!sent_to_others.contains(&harness.tokens[&ANN]));

    // A connection cannot turn into another player's.
    let other = json!({"type": "hello", "version": 1, "token": harness.tokens[&ANN]});
    assert_eq!(harness.send(CY, other)["code"], "not-allowed");
}

#[test]
fn names_and_chat_stay_text() {
    let mut harness = Harness::with_invitation(json!({}));
    harness.host.connect(BO, None);
    // The name has SGF's brackets, a terminal's escape, and a mark that reverses text.
    harness.send(BO, json!({"type": "hello", "version": 1, "name": "]B[aa]\u{1b}[2J\u{202e}x"}));
    assert_eq!(harness.request(BO, "join")["players"][1]["name"], "]B[aa] [2J x");
    assert!(harness.request(BO, "sgf")["text"].as_str().unwrap().contains(r"PW[\]B[aa\] [2J x]"));

    // A line of chat has at most 300 characters, and ten lines may come at once.
    let chat = |text: &str| json!({"type": "chat", "text": text});
    assert_eq!(harness.send(BO, chat("a\nb"))["lines"][0]["text"], "a b");
    assert_eq!(harness.send(BO, chat(&"五".repeat(301)))["code"], "malformed");
    for _ in 0..9 {
        harness.send(BO, chat("hi"));
    }
    assert_eq!(harness.send(BO, chat("hi"))["code"], "too-fast");
}

/// Picks one of the words. A word that is listed more often is picked more often.
fn any_of(words: &'static str) -> impl Strategy<Value = &'static str> {
    prop::sample::select(words.split_whitespace().collect::<Vec<_>>())
}

prop_compose! {
    /// Makes a message of any type, with a value for every field that some type has.
    fn any_message()(
        message_type in any_of(
            "hello list create join leave move move move move resign offer offer decline claim chat
            sgf abort withdraw follow unfollow name fifth-moves seat-code take-seat"
        ),
        step in any_of("h8 h9 i9 g7 a1 z99 pass waive take-black declare-2 declare-0 offer-h7 draw"),
        what in any_of("draw takeback rematch"),
        number in prop::sample::select(vec![0, 0, 1, 1, 2, 3, 4, u32::MAX]),
        text in ".{0,5}",
    ) -> Value {
        let turn = (message_type == "fifth-moves").then_some(number);
        json!({
            "type": message_type,
            "version": 1,
            "point": step,
            "points": [step],
            "what": what,
            "ply": number,
            "took": number,
            "turn": turn,
            "clock": {"total": number},
            "text": text,
            "name": text,
            "code": text,
        })
    }
}

/// This spectator sends nothing at random, and so can always be asked for the game.
const OBSERVER: ClientId = 3;

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_refusal_changes_nothing_whatever_was_sent(
        opening in any_of("free swap2 yamaguchi"),
        messages in prop::collection::vec((ANN..=CY, any_message(), 0..3000_u32), 0..80),
    ) {
        let terms = json!({"rule": "renju", "opening": opening, "clock": {"total": 20}});
        let mut harness = Harness::with_game(terms, "");
        harness.connect_and_join(CY);
        harness.connect_and_join(OBSERVER);
        for (client, mut message, milliseconds) in messages {
            harness.wait(milliseconds * MILLISECOND);
            message["game"] = harness.game.clone().into();
            // The server refuses what cannot be read before it reaches the host.
            if serde_json::from_value::<Envelope>(message.clone()).is_err() {
                continue;
            }
            let steps_before = harness.request(OBSERVER, "join")["steps"].take();
            if harness.send(client, message)["type"] == "error" {
                prop_assert_eq!(&harness.request(OBSERVER, "join")["steps"], &steps_before);
            }
        }
    }
}
