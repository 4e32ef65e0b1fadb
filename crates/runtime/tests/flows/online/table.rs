//! What the user of the app meets at an online table.

use gomoku_app::screens::{Nav, Screen};
use gomoku_app::services::online::{Exit, Parting, Remark, TableEvent};
use gomoku_protocol::{CallReason, ErrorCode, HostMessage, Offer};
use gomoku_rules::TimeControl;
use gomoku_rules::{Action, Colour, OpeningRule, Rule};

use super::*;
use crate::{Notice, point, written};

fn playing(moves: &str) -> World {
    let mut world = World::new(Settings::default());
    world.press(moves);
    world
}

fn resign(world: &mut World, end: usize) {
    world.send(end, TableEvent::Consider(Exit::Resign));
    world.act(end, TableEvent::Confirm(Exit::Resign));
}

fn saved(world: &World, end: usize) -> Vec<String> {
    world.ends[end].app.cx.recent.games.iter().map(|it| written(it.record.main_line())).collect()
}

#[test]
fn a_seated_player_reaches_no_analysis_until_the_game_ends() {
    let mut world = playing("h8 h9 h10");
    world.act(ANN, Button::ShowLists);
    world.send(ANN, Event::Go(Nav::Home));
    world.send(ANN, Event::NewStudy);
    let app = &world.ends[ANN].app;
    assert!(matches!(
        (app.screen(), &app.cx.notices.shown[..]),
        (Screen::Home, [Notice::SeatedOnline])
    ));
    resign(&mut world, BO);
    world.send(ANN, Event::NewStudy);
    let app = &world.ends[ANN].app;
    assert!(matches!(app.screen(), Screen::Study(_)) && app.cx.settings.online_seat.is_none());
}

#[test]
fn the_game_is_saved_at_every_move_and_is_not_offered_as_a_local_one() {
    let mut world = playing("h8 h9");
    assert_eq!(saved(&world, BO), ["h8 h9"]);
    world.press("h10");
    assert_eq!(saved(&world, BO), ["h8 h9 h10"]);
    assert!(world.ends[BO].app.cx.recent.unfinished().is_none());

    let mut world = playing("h8");
    world.send(BO, TableEvent::Consider(Exit::Abort));
    world.act(BO, TableEvent::Confirm(Exit::Abort));
    assert!(world.game(ANN).is_over() && saved(&world, ANN).is_empty());
}

#[test]
fn going_from_one_game_to_another_and_back_makes_no_second_copy() {
    let mut world = playing("h8 h9");
    world.act(ANN, Button::ShowLists);
    world.act(ANN, Button::Create { public: false });
    world.act(BO, Button::Join(world.game(ANN).snapshot.id.clone()));
    world.press("a1");
    world.act(ANN, Button::Visit(world.game.clone()));
    world.press("h10");
    let mut copies = saved(&world, ANN);
    copies.sort();
    assert_eq!(copies, ["a1", "h8 h9 h10"]);
}

#[test]
fn a_host_that_lies_gets_no_illegal_game_in_and_cannot_fill_the_library() {
    let mut world = playing("");
    let honest = json!(HostMessage::Game(world.game(ANN).snapshot.clone().into()));
    let lie = |world: &mut World, changes: Value| {
        let mut view = honest.clone();
        view.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        if let Ok(tell) = serde_json::from_value(view) {
            world.tell_app(ANN, ConnectionEvent::Received(tell));
        }
    };
    for changes in [
        json!({"steps": ["h8", "h8"], "times": [0, 0]}),
        json!({"steps": ["h8"]}),
        json!({"seat": 7, "turn": 9}),
        json!({"offer": [2, "draw"], "turn": 9}),
        json!({"undoes": 99, "created": u64::MAX}),
    ] {
        lie(&mut world, changes);
        assert!(world.ends[ANN].app.scene().is_some());
        assert_eq!((world.game(ANN).referee.steps(), world.game(ANN).snapshot.turn), (0, 0));
    }
    for number in 0..5 {
        let id = world.session(ANN).place.link.game.clone();
        for rematch in [Value::Null, json!(format!("next{number}"))] {
            lie(
                &mut world,
                json!({"id": id, "steps": ["draw"], "times": [0], "actor": null, "rematch": rematch}),
            );
        }
    }
    assert_eq!(saved(&world, ANN).len(), 1);
}

#[test]
fn a_token_is_kept_for_its_own_host_after_the_game_and_goes_nowhere_else() {
    for (address, is_known) in
        [("club.example", true), ("http://club.example", false), ("other.example", false)]
    {
        let mut world = playing("h8 h9");
        resign(&mut world, BO);
        world.restart_app(ANN);
        world.send(ANN, Button::Connect(address.into()));
        world.connect(ANN);
        world.drain();
        assert_eq!(world.session(ANN).listing.finished.len(), usize::from(is_known), "{address}");
    }
}

#[test]
fn a_set_of_offers_reaches_the_host_once_it_is_confirmed_and_whole_despite_a_cut() {
    let settings =
        Settings { rule: Rule::Renju, opening_rule: OpeningRule::Rif, ..Settings::default() };
    let mut world = World::new(settings);
    world.press("h8 h9 h10");
    world.act(BO, TableEvent::Act(Action::Choose(Colour::White)));
    world.press("h7 g8 g9 g8 a1");
    let offered = |world: &World| world.game(BO).referee.state().procedure().offers().to_vec();
    assert_eq!((offered(&world), world.game(ANN).fifth_moves.points().len()), (vec![], 2));

    world.send(ANN, TableEvent::ConfirmFifthMoves);
    world.carry(ANN);
    world.connect(ANN);
    world.drain();
    assert_eq!(offered(&world), ["g9", "a1"].map(point));
    assert!(world.game(ANN).fifth_moves.points().is_empty() && world.session(ANN).remark.is_none());
}

#[test]
fn what_is_done_with_the_line_cut_shows_at_once_and_is_sent_later() {
    let mut world = playing("h8 h9");
    world.cut(ANN);
    world.send(ANN, Event::Board(Input::Press(point("h10"))));
    world.send(ANN, TableEvent::Say("back soon".into()));
    let renamed = Settings { name: "Ann".into(), ..world.ends[ANN].app.cx.settings.clone() };
    world.send(ANN, Event::Configure(renamed));
    assert_eq!(world.session(ANN).stone_being_sent(), Some(point("h10")));
    assert!(world.session(ANN).chat_being_sent().eq(["back soon"]));
    world.connect(ANN);
    world.wait(1000);
    world.drain();
    let game = world.game(BO);
    assert_eq!(
        (game.referee.steps(), &*game.chat[0].text, &*game.opponent_name()),
        (3, "back soon", "Ann")
    );
    assert!(world.session(ANN).outbox.is_empty());
}

#[test]
fn a_refused_line_of_chat_comes_back_with_the_reason() {
    let mut world = playing("");
    (0..11).for_each(|line| world.act(ANN, TableEvent::Say(format!("line {line}"))));
    let session = world.session(ANN);
    assert_eq!(
        (session.remark, &*session.unsent.text),
        (Some(Remark::Refused(ErrorCode::TooFast)), "line 10")
    );
}

#[test]
fn an_accept_that_comes_too_late_offers_nothing() {
    let mut world = playing("h8 h9 h10");
    world.act(ANN, TableEvent::Offer(Offer::Draw));
    world.send(ANN, TableEvent::Withdraw(Offer::Draw));
    world.act(BO, TableEvent::Accept(Offer::Draw));
    assert_eq!(world.game(ANN).snapshot.offer, None);
    assert!(!world.game(ANN).is_over() && world.session(BO).remark.is_some());
}

#[test]
fn a_player_is_called_from_the_lists_and_from_the_review() {
    let mut world = playing("h8");
    world.act(ANN, Button::ShowLists);
    world.act(BO, TableEvent::Act(Action::Place(point("h9"))));
    let need = |world: &World| world.ends[ANN].app.online.call().map(|call| call.need);
    assert_eq!(
        (need(&world), world.ends[ANN].sounds.last()),
        (Some(CallReason::Move), Some(&Sound::Call))
    );
    world.act(ANN, Button::AnswerCall);
    world.act(ANN, Event::Board(Input::Press(point("a1"))));
    assert_eq!(
        (need(&world), world.game(ANN).referee.steps()),
        (None, 2),
        "the click came too soon"
    );

    resign(&mut world, BO);
    world.act(ANN, Button::Review);
    world.act(BO, TableEvent::Offer(Offer::Rematch));
    assert_eq!(need(&world), Some(CallReason::Rematch));
    world.act(ANN, Button::AnswerCall);
    world.act(ANN, TableEvent::Accept(Offer::Rematch));
    world.press("a1");
    assert_eq!(saved(&world, ANN).len(), 2);
}

#[test]
fn a_challenge_that_is_taken_calls_its_maker_and_leaves_their_screen_alone() {
    let mut world = playing("h8 h9");
    resign(&mut world, BO);
    world.act(ANN, Button::ShowLists);
    world.act(ANN, Button::Create { public: true });
    world.send(ANN, Event::NewStudy);
    world.act(BO, Button::Join(world.game(ANN).snapshot.id.clone()));
    let app = &world.ends[ANN].app;
    assert!(matches!(app.screen(), Screen::Study(_)));
    assert_eq!(app.online.call().map(|call| call.need), Some(CallReason::Start));
}

#[test]
fn quitting_or_leaving_a_game_under_way_asks_first_and_keeps_the_seat() {
    let mut world = playing("h8 h9");
    world.send(ANN, Event::Quit);
    assert_eq!(world.ends[ANN].app.online.parting, Some(Parting::Quit));
    world.send(ANN, Button::Stay);
    world.send(ANN, Button::Leave);
    assert!(world.game(ANN).is_playing());
    world.send(ANN, Button::Leave);
    assert!(world.ends[ANN].app.online.session.is_none());
    world.send(ANN, Button::Return);
    world.connect(ANN);
    world.drain();
    assert!(world.game(ANN).is_our_turn());
}

#[test]
fn a_clock_that_runs_low_sounds_once_on_any_screen() {
    let mut world = World::new(Settings {
        clock: Some(TimeControl::seconds_a_move(30)),
        ..Settings::default()
    });
    world.press("h8 h9");
    world.send(ANN, Event::Go(Nav::Home));
    for second in 1..=25 {
        world.wait(1000);
        assert!(world.ends[ANN].app.deadline().is_some());
        world.send(ANN, Event::Tick);
        let warnings = world.ends[ANN].sounds.iter().filter(|&&it| it == Sound::LowTime).count();
        assert_eq!(warnings, usize::from(second >= 20));
    }
}
