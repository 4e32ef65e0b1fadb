//! Going from an online game to other screens, games and hosts, and coming back.
//!
//! `World::after` starts a game between Ann, who has Black, and Bo, and plays these moves. A *call*
//! is the banner that says that a game needs the user. A *token* is the secret by which a host
//! knows a player.

use gomoku_app::online::Departure;
use gomoku_app::screens::{Nav, Screen};
use gomoku_protocol::{CallReason, Offer};
use gomoku_rules::Action;

use super::*;
use crate::{Notice, point};

fn call_reason(world: &World, player: usize) -> Option<CallReason> {
    world.app(player).online.call().map(|call| call.reason)
}

#[test]
fn the_screen_follows_the_session_from_the_lobby_to_a_game_and_back() {
    let mut world = World::after("h8 h9");
    assert!(matches!(world.app(ANN).screen(), Screen::Game(_)));
    world.send_and_deliver(ANN, OnlineEvent::ShowLists);
    assert!(matches!(world.app(ANN).screen(), Screen::Lobby));
    world.send_and_deliver(ANN, OnlineEvent::Create { public: false });
    assert!(matches!(world.app(ANN).screen(), Screen::Lobby), "an invitation has no board");
    world.send_and_deliver(BO, OnlineEvent::Join(world.game(ANN).id().into()));
    assert!(matches!(world.app(ANN).screen(), Screen::Game(_)));
    world.send(ANN, Event::Go(Nav::Back));
    assert!(matches!(world.app(ANN).screen(), Screen::Home));
}

#[test]
fn a_seated_player_reaches_no_analysis_until_the_game_ends() {
    let mut world = World::after("h8 h9 h10");
    world.send_and_deliver(ANN, OnlineEvent::ShowLists);
    world.send(ANN, Event::Go(Nav::Home));
    world.send(ANN, Event::NewStudy);
    assert!(matches!(world.app(ANN).screen(), Screen::Home));
    assert!(matches!(world.app(ANN).cx.notices.waiting[..], [Notice::SeatedOnline]));

    world.resign(BO);
    world.send(ANN, Event::NewStudy);
    assert!(matches!(world.app(ANN).screen(), Screen::Study(_)));
    assert!(world.app(ANN).cx.settings.online_seat.is_none());
}

#[test]
fn going_from_one_game_to_another_and_back_makes_no_second_copy() {
    let mut world = World::after("h8 h9");

    // Ann and Bo start a second game, and play a1 in it.
    world.send_and_deliver(ANN, OnlineEvent::ShowLists);
    world.send_and_deliver(ANN, OnlineEvent::Create { public: false });
    world.send_and_deliver(BO, OnlineEvent::Join(world.game(ANN).id().into()));
    world.press("a1");

    // Ann goes back to the first game, and plays on there.
    world.send_and_deliver(ANN, OnlineEvent::Visit(world.game_id.clone()));
    world.press("h10");
    let mut copies = world.saved_lines(ANN);
    copies.sort();
    assert_eq!(copies, ["a1", "h8 h9 h10"]);
}

#[test]
fn a_token_is_kept_for_its_own_host_after_the_game_and_goes_nowhere_else() {
    // An address with no scheme is secure, so the one with `http` counts as another host. The
    // test's one host answers at every address, and lists the game if it gets the token.
    for (address, games_listed) in
        [("club.example", 1), ("http://club.example", 0), ("other.example", 0)]
    {
        let mut world = World::after("h8 h9");
        world.resign(BO);
        world.restart_app(ANN);
        world.send(ANN, OnlineEvent::Connect(address.into()));
        world.connect(ANN);
        world.deliver_all();
        assert_eq!(world.session(ANN).lists.finished.len(), games_listed, "{address}");
    }
}

#[test]
fn a_player_is_called_from_the_lists_and_from_the_review() {
    let mut world = World::after("h8");

    // Bo's move calls Ann from the lists.
    world.send_and_deliver(ANN, OnlineEvent::ShowLists);
    world.send_and_deliver(BO, GameEvent::Act(Action::Place(point("h9"))));
    assert_eq!(call_reason(&world, ANN), Some(CallReason::Move));
    assert_eq!(world.clients[ANN].sounds.last(), Some(&Sound::Call));
    world.send_and_deliver(ANN, OnlineEvent::AnswerCall);
    assert_eq!(call_reason(&world, ANN), None);

    // A click on a board that has only just appeared is ignored.
    world.send_and_deliver(ANN, Event::Board(Input::Press(point("a1"))));
    assert_eq!(world.game(ANN).referee.steps(), 2, "the click came too soon");

    // Bo's offer of a rematch calls her from the review.
    world.resign(BO);
    world.send_and_deliver(ANN, GameEvent::Review);
    world.send_and_deliver(BO, GameEvent::Offer(Offer::Rematch));
    assert_eq!(call_reason(&world, ANN), Some(CallReason::Rematch));
    world.send_and_deliver(ANN, OnlineEvent::AnswerCall);
    world.send_and_deliver(ANN, GameEvent::Accept(Offer::Rematch));
    world.press("a1");
    assert_eq!(world.saved_lines(ANN).len(), 2);
}

#[test]
fn a_challenge_that_is_taken_calls_its_maker_and_leaves_their_screen_alone() {
    let mut world = World::after("h8 h9");
    world.resign(BO);
    world.send_and_deliver(ANN, OnlineEvent::ShowLists);
    world.send_and_deliver(ANN, OnlineEvent::Create { public: true });
    world.send(ANN, Event::NewStudy);
    world.send_and_deliver(BO, OnlineEvent::Join(world.game(ANN).id().into()));
    assert!(matches!(world.app(ANN).screen(), Screen::Study(_)));
    assert_eq!(call_reason(&world, ANN), Some(CallReason::Start));
}

#[test]
fn quitting_or_leaving_a_game_under_way_asks_first_and_keeps_the_seat() {
    let mut world = World::after("h8 h9");
    world.send(ANN, Event::Quit);
    assert_eq!(world.app(ANN).online.departure, Some(Departure::Quit));
    world.send(ANN, OnlineEvent::Stay);

    // The first Leave only asks, and the second leaves.
    world.send(ANN, OnlineEvent::Leave);
    assert!(world.game(ANN).is_user_playing());
    world.send(ANN, OnlineEvent::Leave);
    assert!(world.app(ANN).online.session.is_none());

    // The seat is still hers.
    world.send(ANN, OnlineEvent::Return);
    world.connect(ANN);
    world.deliver_all();
    assert!(world.game(ANN).is_users_turn());
}
