//! What the user of the app meets in an online game.
//!
//! Ann has Black and Bo has White. `World::after` starts a game between them, and plays these
//! moves.

use gomoku_app::online::SessionError;
use gomoku_app::screens::game::{GiveUp, LocalEvent, Question};
use gomoku_app::screens::{Nav, Screen};
use gomoku_coach::insight::GameKey;
use gomoku_protocol::{ErrorCode, HostMessage, Offer};
use gomoku_rules::{Action, Colour, OpeningRule, Point, Rule, Seat, TimeControl};

use super::*;
use crate::point;

/// The question on the player's game screen.
fn question(world: &World, player: usize) -> Option<Question<'_>> {
    let app = world.app(player);
    let Screen::Game(screen) = app.screen() else { panic!("no game is on the screen") };
    screen.question(screen.table(&app.online).unwrap(), world.now.instant)
}

/// The fifth moves that are on the player's board, and that the host does not have yet.
fn held_fifth_moves(world: &World, player: usize) -> Vec<Point> {
    world.app(player).scene().unwrap().marks.offers
}

#[test]
fn the_game_is_saved_at_every_move_and_is_not_offered_as_a_local_one() {
    let mut world = World::after("h8 h9");
    assert_eq!(world.saved_lines(BO), ["h8 h9"]);
    world.press("h10");
    assert_eq!(world.saved_lines(BO), ["h8 h9 h10"]);
    assert!(world.app(BO).cx.recent.unfinished().is_none());
}

#[test]
fn an_aborted_game_leaves_no_file_and_has_no_review() {
    let mut world = World::after("h8");
    world.send(BO, GameEvent::Abort);
    world.send_and_deliver(BO, GameEvent::ConfirmAbort);
    assert!(world.game(ANN).is_over());
    assert!(world.saved_lines(ANN).is_empty());
    world.send(ANN, GameEvent::Review);
    assert!(matches!(world.app(ANN).screen(), Screen::Game(_)));
}

#[test]
fn the_question_about_aborting_lapses_once_the_game_has_begun() {
    let mut world = World::after("h8");
    world.send(ANN, GameEvent::Abort);
    assert!(matches!(question(&world, ANN), Some(Question::GiveUp(GiveUp::Abort))));
    world.press("h9");
    assert!(question(&world, ANN).is_none());
    world.send_and_deliver(ANN, GameEvent::ConfirmAbort);
    world.send_and_deliver(ANN, GameEvent::ConfirmResign);
    assert!(!world.game(ANN).is_over());
}

#[test]
fn what_only_a_local_game_has_does_nothing_online() {
    let mut world = World::after("h8 h9");
    for event in [LocalEvent::Undo, LocalEvent::Hint, LocalEvent::TogglePause, LocalEvent::NewGame]
    {
        world.send_and_deliver(ANN, event);
    }
    world.send_and_deliver(ANN, GameEvent::Review);
    assert!(world.app(ANN).screen().is_online());
    assert_eq!(world.game(BO).referee.steps(), 2);
    assert!(world.game(ANN).is_users_turn());
}

#[test]
fn a_game_ends_with_the_same_sounds_as_a_local_one() {
    let world = World::after("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    assert!(world.clients[ANN].sounds.ends_with(&[Sound::Stone, Sound::Victory]));
    assert!(world.clients[BO].sounds.ends_with(&[Sound::Stone, Sound::End]));
}

#[test]
fn the_win_can_be_claimed_after_two_minutes_of_absence() {
    let mut world = World::after("h8 h9 h10");
    world.disconnect(BO);
    world.deliver_all();
    world.wait_ms(60_000);
    world.deliver_all();
    assert!(question(&world, ANN).is_none());

    // This makes 130 seconds in all.
    world.wait_ms(70_000);
    world.deliver_all();
    assert!(matches!(question(&world, ANN), Some(Question::ClaimWin)));
    world.send_and_deliver(ANN, GameEvent::ClaimWin);
    assert!(world.game(ANN).is_over());
}

#[test]
fn a_host_that_lies_gets_no_illegal_game_in_and_cannot_fill_the_library() {
    let mut world = World::after("");
    let honest = json!(HostMessage::Game(world.game(ANN).snapshot.clone().into()));
    // This sends Ann the true game, with some of its fields replaced.
    let lie = |world: &mut World, changes: Value| {
        let mut snapshot = honest.clone();
        snapshot.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        if let Ok(message) = serde_json::from_value(snapshot) {
            world.report(ANN, ConnectionEvent::Received(message));
        }
    };
    // Each is illegal or out of range: a point played twice, a step with no time, and so on.
    for changes in [
        json!({"steps": ["h8", "h8"], "times": [0, 0]}),
        json!({"steps": ["h8"]}),
        json!({"seat": 7, "turn": 9}),
        json!({"offer": [2, "draw"], "turn": 9}),
        json!({"undoes": 99, "created": u64::MAX}),
    ] {
        lie(&mut world, changes);
        assert!(world.app(ANN).scene().is_some());
        assert_eq!(world.game(ANN).referee.steps(), 0);
        assert_eq!(world.game(ANN).snapshot.turn, 0);
    }

    // The host ends each game at once, and leads on to a rematch that nobody has asked for.
    for number in 0..5 {
        let id = world.session(ANN).followed_id.clone();
        let mut drawn = json!({"id": id, "steps": ["draw"], "times": [0], "actor": null});
        lie(&mut world, drawn.clone());
        drawn["rematch"] = json!(format!("next{number}"));
        lie(&mut world, drawn);
    }
    assert_eq!(world.saved_lines(ANN).len(), 1);
}

#[test]
fn fifth_moves_reach_the_host_once_they_are_confirmed_even_over_a_new_connection() {
    let settings =
        Settings { rule: Rule::Renju, opening_rule: OpeningRule::Rif, ..Settings::default() };
    let mut world = World::new(settings);
    world.press("h8 h9 h10");
    world.send_and_deliver(BO, GameEvent::Act(Action::Choose(Colour::White)));
    // After the fourth stone come the fifth moves. The second click on g8 withdraws it.
    world.press("h7 g8 g9 g8 a1");
    let offered = |world: &World| world.game(BO).referee.state().procedure().offers().to_vec();
    assert_eq!(offered(&world), []);
    assert_eq!(held_fifth_moves(&world, ANN), [point("g9"), point("a1")]);

    // The host gets the set, but its answer is lost with the connection. Sending the set again is
    // no error.
    world.send(ANN, GameEvent::ConfirmFifthMoves);
    world.deliver_one(ANN);
    world.connect(ANN);
    world.deliver_all();
    assert_eq!(offered(&world), [point("g9"), point("a1")]);
    assert_eq!(held_fifth_moves(&world, ANN), []);
    assert_eq!(world.session(ANN).error, None);
}

#[test]
fn what_is_done_without_a_connection_shows_at_once_and_is_sent_later() {
    let mut world = World::after("h8 h9");
    world.disconnect(ANN);
    world.send(ANN, Event::Board(Input::Press(point("h10"))));
    world.send(ANN, OnlineEvent::Say("back soon".into()));
    let renamed = Settings { name: "Ann".into(), ..world.app(ANN).cx.settings.clone() };
    world.send(ANN, Event::Configure(renamed));
    let table = world.app(ANN).online.table().unwrap();
    assert_eq!(table.stone_being_sent(), Some(point("h10")));
    assert!(table.chat_being_sent().eq(["back soon"]));

    // Once Ann is back, Bo gets her move, her line of chat and her name.
    world.connect(ANN);
    world.wait_ms(1000);
    world.deliver_all();
    let game = world.game(BO);
    assert_eq!(game.referee.steps(), 3);
    assert_eq!(game.chat[0].text, "back soon");
    assert_eq!(game.opponent_name(), "Ann");
    assert!(world.session(ANN).outbox.is_empty());
}

#[test]
fn a_refused_line_of_chat_comes_back_with_the_reason() {
    let mut world = World::after("");
    // The host allows ten lines at once.
    for line in 0..11 {
        world.send_and_deliver(ANN, OnlineEvent::Say(format!("line {line}")));
    }
    let session = world.session(ANN);
    assert_eq!(session.error, Some(SessionError::Refused(ErrorCode::TooFast)));
    assert_eq!(session.returned_chat.text, "line 10");
}

#[test]
fn an_accept_that_comes_too_late_offers_nothing() {
    let mut world = World::after("h8 h9 h10");
    world.send_and_deliver(ANN, GameEvent::Offer(Offer::Draw));
    // Bo accepts before he has heard of this.
    world.send(ANN, GameEvent::Withdraw(Offer::Draw));
    world.send_and_deliver(BO, GameEvent::Accept(Offer::Draw));
    assert_eq!(world.game(ANN).snapshot.offer, None);
    assert!(!world.game(ANN).is_over());
    assert!(world.session(BO).error.is_some());
}

#[test]
fn a_clock_that_runs_low_sounds_once_on_any_screen() {
    let clock = Some(TimeControl::seconds_a_move(30));
    let mut world = World::new(Settings { clock, ..Settings::default() });
    world.press("h8 h9");
    world.send(ANN, Event::Go(Nav::Home));
    for second in 1..=25 {
        world.wait_ms(1000);
        assert!(world.app(ANN).deadline().is_some());
        world.send(ANN, Event::Tick);
        let sounds = &world.clients[ANN].sounds;
        let warnings = sounds.iter().filter(|&&sound| sound == Sound::LowTime).count();
        // The warning comes with 10 of the 30 seconds left.
        assert_eq!(warnings, usize::from(second >= 20));
    }
}

#[test]
fn a_game_between_players_with_no_names_counts_for_each_of_them() {
    let world = World::after("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    for (player, seat) in [(ANN, Seat::First), (BO, Seat::Second)] {
        let cx = &world.app(player).cx;
        let saved = &cx.recent.games[0].record;
        assert!(GameKey::of(saved).is_some());
        assert_eq!(cx.settings.names().seat(saved), Some(seat));
    }
}
