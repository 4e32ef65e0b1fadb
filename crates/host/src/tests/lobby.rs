//! The lists of games, and the limits that keep one careless client from spoiling them for others.
//!
//! A *challenge* is a public game that waits for an opponent, and an *invitation* a private one.
//! The host knows Ann as "P0".

use serde_json::json;

use super::harness::*;
use crate::limits;

/// All the clients connect from one address, as those in a school would.
fn school() -> Harness {
    Harness { address: "198.51.100.1".parse().ok(), ..Harness::new() }
}

#[test]
fn only_public_games_are_listed_and_only_while_their_player_is_there() {
    let mut harness = Harness::with_invitation(json!({}));
    harness.create(ANN, json!({"public": true}));
    harness.connect(BO);
    assert_eq!(harness.listed(BO, "open"), [harness.game.clone()]);
    assert_eq!(harness.listed(ANN, "yours").len(), 2);
    harness.disconnect(ANN);
    assert!(harness.listed(BO, "open").is_empty());

    // Ann counts as there without following the game, if she can be called to it.
    harness.takes_calls = true;
    harness.connect(ANN);
    assert_eq!(harness.listed(BO, "open"), [harness.game.clone()]);
}

#[test]
fn finished_games_that_are_never_left_count_against_nobody() {
    let mut harness = school();
    harness.connect(ANN);
    harness.connect(BO);
    for _ in 0..limits::GAMES_PER_ADDRESS + 1 {
        harness.create(ANN, json!({}));
        harness.request(BO, "join");
        assert_eq!(harness.request(BO, "resign")["result"], "black");
    }
    assert_eq!(harness.host.games_in_memory(), limits::FOLLOWED_GAMES_PER_CONNECTION);
    assert_eq!(harness.listed(ANN, "finished")[0], harness.game);
}

#[test]
fn a_bots_challenges_leave_room_for_its_classmates() {
    let mut harness = school();
    // The bots use up all the games that the address may have.
    let bots_to_fill_address = limits::GAMES_PER_ADDRESS / limits::GAMES_PER_PLAYER;
    let bots = (CY..).take(bots_to_fill_address);
    for bot in bots.clone() {
        harness.connect(bot);
        for _ in 0..limits::GAMES_PER_PLAYER {
            harness.create(bot, json!({"public": true}));
        }
    }

    // Ann may still make the few that each player is assured of, and no more.
    harness.connect(ANN);
    for _ in 0..limits::GAMES_ASSURED_PER_PLAYER {
        harness.create(ANN, json!({"public": true}));
    }
    assert_eq!(harness.request(ANN, "create")["code"], "full");

    // The list shows only a few games of any one player.
    harness.connect(BO);
    let open = harness.request(BO, "list")["open"].take();
    let anns_games = open.as_array().unwrap().iter().filter(|game| game["names"][0] == "P0");
    assert_eq!(anns_games.count(), limits::LISTED_GAMES_PER_PLAYER);

    // Once the bots have gone, there is room again.
    for bot in bots {
        harness.disconnect(bot);
    }
    harness.wait(SECOND);
    assert_eq!(harness.host.games_in_memory(), limits::GAMES_ASSURED_PER_PLAYER);
    assert_eq!(harness.request(ANN, "create")["type"], "game");
}

#[test]
fn a_challenge_that_is_taken_and_left_is_open_again_but_an_invitation_is_kept() {
    for public in [true, false] {
        let mut harness = Harness::with_game(json!({"public": public}), "");
        assert_eq!(harness.last_game(BO)["provisional_seat"], json!(public.then_some(BO)));

        // Whoever takes a challenge and leaves loses the seat after 20 seconds.
        harness.disconnect(BO);
        harness.wait(20 * SECOND);
        assert_eq!(harness.last_game(ANN)["players"][1].is_null(), public);

        // The challenge is then listed again, but not for Bo.
        harness.connect(BO);
        harness.connect(CY);
        assert_eq!(harness.listed(BO, "open").len(), 0);
        assert_eq!(harness.listed(CY, "open").len(), usize::from(public));
    }
}

#[test]
fn what_one_client_repeats_reaches_the_others_only_a_few_times() {
    let mut harness = Harness::with_game(json!({}), "h8 h9 h10");
    harness.offer(ANN, "draw");
    let before = harness.inboxes[&BO].len();
    for _ in 0..300 {
        harness.offer(ANN, "draw");
    }
    assert_eq!(harness.inboxes[&BO].len(), before);

    // Hundreds of comings, goings and new names reach Bo as a few messages, with the last name.
    for count in 0..300 {
        harness.request(ANN, "leave");
        harness.request(ANN, "join");
        harness.send(ANN, json!({"type": "name", "name": count.to_string()}));
    }
    harness.wait(SECOND);
    assert!(harness.inboxes[&BO].len() < before + 10);
    assert_eq!(harness.last_game(BO)["players"][0]["name"], "299");
}
