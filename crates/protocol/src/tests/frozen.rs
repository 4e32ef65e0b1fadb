//! Other people's clients rely on the exact form of each message, so a sample of each is frozen.
//!
//! In `tests/samples/messages-1.txt`, `>` marks a client's message and `<` a host's. A field may be
//! added to a line there, but none may be removed or changed.

use serde_json::Value;

use crate::{Envelope, HostMessage};

const SAMPLES: &str = include_str!("../../../../tests/samples/messages-1.txt");
/// Not every host that speaks this version sends these fields of a game.
const OPTIONAL_FIELDS: [&str; 6] =
    ["mirrors", "waiver", "has_swaps", "has_passes", "may_abort", "provisional_seat"];

fn samples(mark: &str) -> impl Iterator<Item = &str> {
    SAMPLES.lines().filter_map(move |line| line.strip_prefix(mark))
}

#[test]
fn a_clients_message_is_written_just_as_it_was_read() {
    for json in samples("> ") {
        let envelope: Envelope = serde_json::from_str(json).unwrap();
        assert_eq!(envelope.to_json(), json);
    }
}

#[test]
fn a_hosts_message_is_written_just_as_it_was_read() {
    for json in samples("< ") {
        let message: HostMessage = serde_json::from_str(json).unwrap();
        assert_eq!(message.to_json(), json);
    }
}

#[test]
fn a_game_can_be_read_without_the_fields_that_some_hosts_do_not_send() {
    for json in samples("< ").filter(|json| json.starts_with(r#"{"type":"game""#)) {
        let mut game: Value = serde_json::from_str(json).unwrap();
        for field in OPTIONAL_FIELDS {
            game.as_object_mut().unwrap().remove(field).unwrap();
        }
        let players = game["players"].as_array_mut().unwrap();
        for player in players.iter_mut().filter_map(Value::as_object_mut) {
            player.remove("total_half_points").unwrap();
        }
        assert!(matches!(serde_json::from_value(game), Ok(HostMessage::Game(_))), "{json}");
    }
}

#[test]
fn a_type_of_message_that_is_not_known_is_skipped() {
    let message: HostMessage = serde_json::from_str(r#"{"type":"tournament","round":1}"#).unwrap();
    assert_eq!(message, HostMessage::Unknown);
}
