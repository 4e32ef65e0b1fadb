//! One careless client cannot spoil the lobby, or cut anyone off.

use gomoku_protocol::limits;

use super::*;

fn school() -> Club {
    Club { address: "198.51.100.1".parse().ok(), ..Club::new() }
}

#[test]
fn only_public_games_are_listed_and_only_while_their_player_is_there() {
    let mut club = Club::inviting(json!({}));
    club.invite(0, json!({"public": true}));
    club.enter(1);
    assert_eq!(club.listed(1, "open"), [club.game.clone()]);
    assert_eq!(club.listed(0, "yours").len(), 2);
    club.go_away(0);
    assert!(club.listed(1, "open").is_empty());
    club.take_calls = true;
    club.enter(0);
    assert_eq!(club.listed(1, "open"), [club.game.clone()]);
}

#[test]
fn finished_games_that_are_never_left_count_against_nobody() {
    let mut club = school();
    [0, 1].into_iter().for_each(|client| club.enter(client));
    for _ in 0..limits::GAMES_AN_ADDRESS + 1 {
        club.invite(0, json!({}));
        club.ask(1, "join");
        assert_eq!(club.ask(1, "resign")["result"], "black");
    }
    assert_eq!(club.host.games_in_memory(), limits::TABLES_A_CONNECTION);
    assert_eq!(club.listed(0, "finished")[0], club.game);
}

#[test]
fn a_bots_invitations_leave_room_for_its_classmates() {
    let mut club = school();
    let bots = 10..10 + (limits::GAMES_AN_ADDRESS / limits::GAMES_A_PLAYER) as u64;
    for bot in bots.clone() {
        club.enter(bot);
        (0..limits::GAMES_A_PLAYER).for_each(|_| club.invite(bot, json!({"public": true})));
    }
    club.enter(0);
    (0..limits::GAMES_ASSURED).for_each(|_| club.invite(0, json!({"public": true})));
    assert_eq!(club.ask(0, "create")["code"], "full");
    club.enter(1);
    let open = club.ask(1, "list")["open"].take();
    let classmates = open.as_array().unwrap().iter().filter(|game| game["names"][0] == "P0");
    assert_eq!(classmates.count(), limits::LISTED_A_PLAYER);

    bots.for_each(|bot| club.go_away(bot));
    club.wait(1000);
    assert_eq!(club.host.games_in_memory(), limits::GAMES_ASSURED);
    assert_eq!(club.ask(0, "create")["type"], "game");
}

#[test]
fn a_challenge_that_is_taken_and_left_is_open_again_but_an_invitation_is_kept() {
    for public in [true, false] {
        let mut club = Club::playing(json!({"public": public}), "");
        club.go_away(1);
        club.wait(20_000);
        assert_eq!(club.view(0)["players"][1].is_null(), public);
        [1, 2].into_iter().for_each(|client| club.enter(client));
        assert_eq!(
            (club.listed(1, "open").len(), club.listed(2, "open").len()),
            (0, public.into())
        );
    }
}

#[test]
fn what_one_client_repeats_reaches_the_others_only_a_few_times() {
    let mut club = Club::playing(json!({}), "h8 h9 h10");
    club.offer(0, "draw");
    let before = club.inboxes[&1].len();
    (0..300).for_each(|_| drop(club.offer(0, "draw")));
    assert_eq!(club.inboxes[&1].len(), before);

    for count in 0..300 {
        club.ask(0, "leave");
        club.ask(0, "join");
        club.send(0, json!({"type": "name", "name": count.to_string()}));
    }
    club.wait(1000);
    assert!(club.inboxes[&1].len() < before + 10);
    assert_eq!(club.view(1)["players"][0]["name"], "299");
}
