use proptest::prelude::*;

use super::*;
use crate::game::testing::seeded;
use crate::online::protocol::Ask;
use crate::online::{limits, page};

#[test]
fn no_token_reaches_anyone_else_and_a_wrong_one_only_watches() {
    let mut club = Club::playing(json!({"public": true}), "h8");
    club.tokens.insert(2, club.tokens[&0].to_lowercase());
    assert_eq!(club.join(2)["seat"], Value::Null);
    club.ask(2, "list");
    let overheard = format!("{:?}{:?}", club.inboxes[&1], club.inboxes[&2]);
    assert!(!overheard.contains(&club.tokens[&0]));
    let other = json!({"type": "hello", "version": 1, "token": club.tokens[&0]});
    assert_eq!(club.send(2, other)["code"], "not-allowed");
}

#[test]
fn names_and_chat_stay_text() {
    let mut club = Club::inviting(json!({}));
    club.hall.connect(1, None);
    club.send(1, json!({"type": "hello", "version": 1, "name": "]B[aa]\u{1b}[2J\u{202e}x"}));
    assert_eq!(club.ask(1, "join")["players"][1]["name"], "]B[aa] [2J x");
    assert!(club.ask(1, "sgf")["text"].as_str().unwrap().contains(r"PW[\]B[aa\] [2J x]"));
    let chat = |text: &str| json!({"type": "chat", "text": text});
    assert_eq!(club.send(1, chat("a\nb"))["lines"][0]["text"], "a b");
    assert_eq!(club.send(1, chat(&"五".repeat(301)))["code"], "malformed");
    assert_eq!((0..10).map(|_| club.send(1, chat("hi"))).last().unwrap()["code"], "too-fast");
}

#[test]
fn a_classroom_fits_behind_one_address_and_a_flood_of_games_does_not() {
    let (mut club, school) = (Club::new(), "198.51.100.1".parse().ok());
    let mut create = |client| {
        club.hall.connect(client, school);
        club.send(client, json!({"type": "hello", "version": 1}));
        club.ask(client, "create")["type"].clone()
    };
    assert!((0..limits::GAMES_AN_ADDRESS as u64).all(|client| create(client) == "game"));
    assert_eq!(create(999), "error");
    club.game = club.view(0)["id"].as_str().unwrap().into();
    club.ask(0, "leave");
    assert_eq!(club.ask(999, "create")["type"], "game");
}

#[test]
fn a_move_that_the_disk_refuses_is_not_told_of_until_it_is_stored() {
    let mut club = Club::playing(json!({"clock": {"total": 60}}), "h8");
    club.hall.storage().execute("PRAGMA query_only = 1");
    assert_eq!(club.try_move(1, "h9", None), Value::Null);
    club.wait(100_000);
    assert_eq!(
        (&club.ask(0, "resign")["code"], &club.view(0)["moves"]),
        (&json!("storage"), &json!(["h8"]))
    );
    club.hall.storage().execute("PRAGMA query_only = 0");
    club.wait(1000);
    club.wait(0);
    assert_eq!((&club.view(0)["moves"], club.times()), (&json!(["h8", "h9"]), [60_000; 2]));
}

#[test]
fn the_page_is_small_and_names_no_other_site() {
    assert!(page::FILES.iter().map(|file| file.2.len()).sum::<usize>() < 150_000);
    for (path, _, text) in page::FILES {
        assert!(!text.replace("http://www.w3.org/", "").contains("://"), "{path}");
    }
}

fn any_message() -> impl Strategy<Value = Value> {
    let kinds = "hello list create join leave move move move move resign offer offer decline claim chat sgf";
    let pick = |words: &'static str| prop::sample::select(Vec::from_iter(words.split(' ')));
    let words = pick("h8 h9 i9 g7 a1 z99 pass waive take-black declare-2 declare-0 offer-h7 draw");
    let number = prop::sample::select(vec![0, 0, 1, 1, 2, 3, 4, u32::MAX]);
    (pick(kinds), words, pick("draw takeback rematch"), number, ".{0,5}").prop_map(|(kind, point, what, number, text)| {
        json!({"type": kind, "point": point, "what": what, "ply": number, "took": number, "version": 1, "text": text, "clock": {"total": number}})
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_refusal_changes_nothing_whatever_was_sent(
        opening in prop::sample::select(vec!["free", "swap2", "yamaguchi"]),
        messages in prop::collection::vec((0..3_u64, any_message(), 0..3000_u64), 0..80),
    ) {
        let mut club = Club::playing(json!({"rule": "renju", "opening": opening, "clock": {"total": 20}}), "");
        club.join(2);
        club.join(3);
        for (client, mut message, wait) in messages {
            club.wait(wait);
            message["game"] = club.game.clone().into();
            if serde_json::from_value::<Ask>(message.clone()).is_ok() {
                let before = club.ask(3, "join")["steps"].clone();
                let is_refused = club.send(client, message)["type"] == "error";
                prop_assert!(!is_refused || club.ask(3, "join")["steps"] == before);
            }
        }
    }
}
