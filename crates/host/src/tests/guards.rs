use gomoku_protocol::Envelope;
use gomoku_rules::testing::seeded;
use proptest::prelude::*;

use super::*;
use crate::page;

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
    club.host.connect(1, None);
    club.send(1, json!({"type": "hello", "version": 1, "name": "]B[aa]\u{1b}[2J\u{202e}x"}));
    assert_eq!(club.ask(1, "join")["players"][1]["name"], "]B[aa] [2J x");
    assert!(club.ask(1, "sgf")["text"].as_str().unwrap().contains(r"PW[\]B[aa\] [2J x]"));
    let chat = |text: &str| json!({"type": "chat", "text": text});
    assert_eq!(club.send(1, chat("a\nb"))["lines"][0]["text"], "a b");
    assert_eq!(club.send(1, chat(&"五".repeat(301)))["code"], "malformed");
    assert_eq!((0..10).map(|_| club.send(1, chat("hi"))).last().unwrap()["code"], "too-fast");
}

#[test]
fn the_page_is_small_and_names_no_other_site() {
    let words: Vec<_> = gomoku_catalogue::Locale::all().iter().map(page::words).collect();
    let size_of_files: usize = page::FILES.iter().map(|(_, _, text)| text.len()).sum();
    // A visitor loads one language.
    let size_of_words = words.iter().map(String::len).max().unwrap();
    assert!(size_of_files + size_of_words < 150_000);
    for (path, _, text) in page::FILES {
        assert!(!text.replace("http://www.w3.org/", "").contains("://"), "{path}");
    }
    assert!(words.iter().all(|texts| !texts.contains("://")));
}

fn any_message() -> impl Strategy<Value = Value> {
    let kinds = "hello list create join leave move move move move resign offer offer decline claim chat sgf abort withdraw follow unfollow name fifth-moves seat-code take-seat";
    let pick = |words: &'static str| prop::sample::select(Vec::from_iter(words.split(' ')));
    let words = pick("h8 h9 i9 g7 a1 z99 pass waive take-black declare-2 declare-0 offer-h7 draw");
    let number = prop::sample::select(vec![0, 0, 1, 1, 2, 3, 4, u32::MAX]);
    (pick(kinds), words, pick("draw takeback rematch"), number, ".{0,5}").prop_map(|(kind, point, what, number, text)| {
        json!({"type": kind, "point": point, "what": what, "ply": number, "took": number, "version": 1, "text": text, "name": text, "code": text, "points": [point], "turn": if kind == "fifth-moves" { json!(number) } else { Value::Null }, "clock": {"total": number}})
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
            if serde_json::from_value::<Envelope>(message.clone()).is_ok() {
                let before = club.ask(3, "join")["steps"].clone();
                let is_refused = club.send(client, message)["type"] == "error";
                prop_assert!(!is_refused || club.ask(3, "join")["steps"] == before);
            }
        }
    }
}
