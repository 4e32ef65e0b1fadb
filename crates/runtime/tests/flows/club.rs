//! What a club player needs of a local game: opening rules, clocks, draws, outside engines and
//! ratings.
//!
//! By default the user has Black and the first seat. An *offer* is that of a draw, or of one of the
//! fifth moves that some opening rules have Black put down.

use gomoku_app::cursor::Input::{Enter, Type};
use gomoku_app::cursor::Rejection;
use gomoku_app::screens::game::Event::{
    Accept, Act, ConfirmFifthMoves, ConfirmResign, Decline, KeepPlaying, Offer, Resign,
};
use gomoku_app::screens::game::LocalEvent::{Redo, TogglePause, Undo};
use gomoku_app::screens::game::{Activity, GiveUp, Question, RatingStatus, UnratedReason};
use gomoku_piskvork::OutsideEngineError;
use gomoku_protocol::Offer::Draw;
use gomoku_rules::testing::action;
use gomoku_rules::{
    ActionError, Colour, Ending, Level, OpeningError, OpeningRule, Outcome, Player, Rule, Seat,
    TimeControl,
};
use gomoku_store::EngineRole;

use super::*;

/// Starts a game with a clock. `TimeControl::minutes(1, 5)` is a minute, and five seconds more for
/// each turn.
fn timed_game(mode: GameMode, opening_rule: OpeningRule, clock: TimeControl) -> Rig {
    Rig::start(mode, Settings { opening_rule, clock: Some(clock), ..Settings::default() })
}

/// Each seat's time, the first seat's first.
fn seconds_left(rig: &Rig) -> [u64; 2] {
    Seat::BOTH
        .map(|seat| rig.local_game().referee.time_left(seat, rig.now.instant).unwrap().as_secs())
}

fn rating_status(rig: &Rig) -> Option<RatingStatus> {
    rig.local_game().rating_status(&rig.app.cx)
}

fn is_asked_to_confirm_resignation(rig: &Rig) -> bool {
    let Screen::Game(screen) = rig.app.screen() else { return false };
    let table = screen.table(&rig.app.online).unwrap();
    matches!(screen.question(table, rig.now.instant), Some(Question::GiveUp(GiveUp::Resign)))
}

/// Goes to the menu, and continues the game an hour later.
fn leave_and_return(rig: &mut Rig) {
    rig.go(Nav::Home);
    rig.wait_ms(3_600_000);
    rig.open(Route::Resume(rig.newest_game_id()));
}

#[test]
fn a_clock_gains_its_increment_and_stays_with_its_player_through_a_swap() {
    let mut rig = timed_game(GameMode::TwoPlayers, OpeningRule::Swap1, TimeControl::minutes(1, 5));
    rig.wait_ms(9000);
    rig.press("h8");
    rig.wait_ms(20_000);
    rig.send(Act(Action::Choose(Colour::Black)));
    rig.wait_ms(2000);
    // The clocks start after the first stone. The second seat has used 20 seconds and gained 5.
    assert_eq!(seconds_left(&rig), [58, 45]);
    rig.press("i9");
    assert_eq!(seconds_left(&rig), [63, 45]);
    assert_eq!(rig.local_game().state().colour(Seat::First), Colour::White);
}

#[test]
fn a_clock_stands_still_when_paused_or_left_and_ignores_the_system_time() {
    let mut rig = timed_game(GameMode::TwoPlayers, OpeningRule::Free, TimeControl::minutes(1, 0));
    // White's clock runs for 7 seconds here and 1 below. The jump of the date costs nothing.
    rig.press("h8");
    rig.now.wall += Duration::from_secs(86_400);
    rig.wait_ms(7000);

    // A pause takes no stone, and needs no timer.
    rig.send(TogglePause);
    rig.wait_ms(600_000);
    rig.press("a1");
    assert_eq!(rig.rejection(), Some(Rejection::Paused));
    assert_eq!(rig.app.deadline(), None);

    // The hour at the menu does not count either.
    rig.send(TogglePause);
    rig.wait_ms(1000);
    leave_and_return(&mut rig);
    assert_eq!(seconds_left(&rig), [60, 52]);
}

#[test]
fn low_time_sounds_once_and_a_late_move_loses() {
    let mut rig = timed_game(
        GameMode::TwoPlayers,
        OpeningRule::Free,
        TimeControl::Move(Duration::from_secs(30)),
    );
    rig.press("h8");
    for _ in 0..29 {
        rig.wait_ms(1000);
    }
    assert_eq!(rig.sounds, [Sound::Stone, Sound::LowTime]);

    // A move in time gives its player the full 30 seconds again.
    rig.press("i9");
    assert_eq!(seconds_left(&rig), [30, 30]);
    // The clock runs out, and the click comes before the next tick.
    rig.wait_ms(29_500);
    rig.now.instant += Duration::from_secs(1);
    rig.press("j10");
    assert_eq!(
        rig.local_game().state().outcome(),
        Some(&Outcome::Win(Colour::White, Ending::Time))
    );
    assert_eq!(rig.moves(), "h8 i9 TimeOut(Black)");
}

#[test]
fn a_computer_that_sleeps_takes_no_time_from_the_clock() {
    let mut rig = timed_game(
        GameMode::TwoPlayers,
        OpeningRule::Free,
        TimeControl::Move(Duration::from_secs(30)),
    );
    rig.press("h8");
    rig.wait_ms(5000);
    rig.sleep_ms(3_600_000);
    assert_eq!(seconds_left(&rig), [30, 25]);
    rig.wait_ms(1000);
    assert_eq!(seconds_left(&rig), [30, 24]);
}

#[test]
fn undo_in_an_opening_returns_to_the_persons_own_step() {
    let mut rig = Rig::start(
        GameMode::Computer,
        Settings { opening_rule: OpeningRule::Swap2, ..Settings::default() },
    );
    rig.press("h8 h9 h10");
    // The computer waives its choice of colour, and places two more stones instead.
    for word in ["waive", "c3", "d4"] {
        reply!(rig, FindMove, action(word));
        rig.wait_ms(5000);
    }
    leave_and_return(&mut rig);
    rig.send(Act(Action::Choose(Colour::White)));
    let chosen = rig.local_game().state().clone();
    assert_eq!(rig.local_game().user_to_move(), Some(Colour::White));

    // The first Undo takes back the choice. The second takes back the computer's steps, and h10.
    rig.send(Undo);
    rig.send(Undo);
    assert_eq!(rig.moves(), "h8 h9");
    rig.send(Redo);
    rig.send(Redo);
    assert_eq!(rig.local_game().state(), &chosen);
}

#[test]
fn only_renju_has_passes_and_two_of_them_draw() {
    for (rule, outcome) in [(Rule::Renju, Some(Outcome::Draw)), (Rule::Standard, None)] {
        let mut rig = Rig::start(GameMode::TwoPlayers, Settings { rule, ..Settings::default() });
        // Nobody may pass until three stones are down.
        rig.send(Act(Action::Pass));
        rig.press("h8 h9 h10");
        assert_eq!(rig.moves(), "h8 h9 h10");
        rig.send(Act(Action::Pass));
        rig.send(Act(Action::Pass));
        assert_eq!(rig.local_game().state().outcome(), outcome.as_ref());
    }
}

#[test]
fn a_draw_needs_an_offer_and_a_yes() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.press("h8 h9 h10");
    // The first Accept comes before any offer, and does nothing.
    rig.send_all([Accept(Draw), Offer(Draw), Decline(Draw)]);
    assert_eq!(rig.rejection(), Some(Rejection::DrawDeclined));
    rig.send_all([Offer(Draw), Accept(Draw)]);
    assert_eq!(rig.moves(), "h8 h9 h10 Agree");
}

#[test]
fn a_game_starts_no_engine_but_one_of_the_users_own_and_only_in_play() {
    let mut settings = Settings::default();
    // The engine's name looks like a path, which a saved game must never get the app to run.
    settings.engines.add("/bin/sh", "/opt/engine".into());
    settings.engines.assign(EngineRole::Opponent, Some(0));
    let mut rig = Rig::start(GameMode::Computer, settings);
    rig.press("h8");
    let Some(Task::OutsideEngine(OutsideEngineTask::Ask { process, .. })) = rig.held_tasks.pop()
    else {
        panic!("no engine was asked")
    };

    // Leaving for another game ends the engine's process.
    rig.open(Route::NewGame(GameMode::TwoPlayers));
    assert!(!process.is_wanted());

    // Once the engine is gone from the settings, neither viewing nor resuming the game runs it.
    rig.open(Route::Saved(rig.newest_game_id(), None));
    rig.send(Event::Configure(Settings::default()));
    leave_and_return(&mut rig);
    assert!(matches!(
        rig.local_game().activity,
        Activity::EngineFailed(OutsideEngineError::NotRegistered)
    ));
    assert!(rig.held_tasks.is_empty());
}

#[test]
fn a_point_typed_ahead_neither_answers_a_question_nor_lingers() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.fail_search(0);
    rig.input([Type('a'), Type('1'), Enter]);
    assert!(matches!(rig.local_game().activity, Activity::SearchFailed));
    assert_eq!(rig.app.scene().unwrap().cursor.unwrap().typed, "");
}

#[test]
fn resigning_asks_first_and_does_not_turn_the_clock_back() {
    let mut rig = timed_game(GameMode::TwoPlayers, OpeningRule::Free, TimeControl::minutes(1, 5));
    rig.press("h8");
    rig.wait_ms(20_000);
    // A confirmation with no question does nothing, so this ends with the question open.
    rig.send_all([ConfirmResign, Resign, KeepPlaying, Resign]);
    assert!(is_asked_to_confirm_resignation(&rig));
    assert!(!rig.local_game().is_over());
    rig.send(ConfirmResign);
    assert_eq!(
        rig.local_game().state().outcome(),
        Some(&Outcome::Win(Colour::Black, Ending::Resignation))
    );
    // White has used 20 of 60 seconds, and gains no increment by resigning.
    assert_eq!(seconds_left(&rig)[1], 40);
}

#[test]
fn the_question_about_resigning_outlasts_the_computers_move_but_not_the_users() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.send(Resign);
    rig.computer_plays("i9");
    assert!(is_asked_to_confirm_resignation(&rig));
    rig.press("h9");
    rig.send(ConfirmResign);
    assert!(!is_asked_to_confirm_resignation(&rig));
    assert!(!rig.local_game().is_over());
}

#[test]
fn a_resumed_game_keeps_its_level_and_stays_rated() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.computer_plays("i9");
    let id = rig.newest_game_id();
    let opponent = rig.local_game().record().second.clone();

    // The level is changed between the two sittings, and another setting during the second.
    rig.go(Nav::Home);
    rig.configure(|settings| settings.level = Level::new(8).unwrap());
    rig.open(Route::Resume(id));
    rig.configure(|settings| settings.sound = false);
    rig.press("h9");
    let computer = rig.move_searches().pop().unwrap().computer;
    assert_eq!(Player::Computer(computer), opponent);
    assert_eq!(rating_status(&rig), Some(RatingStatus::Rated));

    // A change of level during the game does apply, and makes it unrated.
    rig.configure(|settings| settings.level = Level::new(1).unwrap());
    let computer = rig.move_searches().pop().unwrap().computer;
    assert_eq!(computer.level.get(), 1);
    assert_eq!(rating_status(&rig), Some(RatingStatus::Unrated(Some(UnratedReason::NewOpponent))));
}

#[test]
fn one_look_at_the_threats_makes_a_game_unrated_for_good() {
    let mut rig = Rig::new(GameMode::Computer);
    let look = |rig: &mut Rig| {
        rig.configure(|settings| settings.show_threats = true);
        rig.configure(|settings| settings.show_threats = false);
    };
    look(&mut rig);
    assert_eq!(rating_status(&rig), Some(RatingStatus::Rated), "an empty board shows nothing");

    rig.press("h8");
    rig.computer_plays("i9");
    look(&mut rig);
    assert_eq!(rating_status(&rig), Some(RatingStatus::Unrated(Some(UnratedReason::Aids))));

    // The saved game stays unrated, but has no reason for it.
    leave_and_return(&mut rig);
    assert_eq!(rating_status(&rig), Some(RatingStatus::Unrated(None)));
}

#[test]
fn offers_can_be_withdrawn_until_the_set_is_confirmed_and_are_undone_as_one() {
    let settings =
        Settings { rule: Rule::Renju, opening_rule: OpeningRule::Rif, ..Settings::default() };
    let mut rig = Rig::start(GameMode::TwoPlayers, settings);
    let unconfirmed = |rig: &Rig| rig.app.scene().unwrap().marks.offers;
    rig.press("h8 h9 h10");
    rig.send(Act(Action::Choose(Colour::White)));

    // After the fourth stone, g8 is offered. Its mirror image i8 may not be offered as well.
    rig.press("h7 g8 i8");
    let before = rig.moves();
    let mirrors = OpeningError::Mirrors { offer: point("i8"), twin: point("g8") };
    assert_eq!(rig.rejection(), Some(ActionError::Opening(mirrors).into()));

    // The RIF rule asks for two offers. One alone cannot be confirmed, and a third is refused.
    rig.send(ConfirmFifthMoves);
    rig.press("g9 a1");
    assert_eq!(rig.rejection(), Some(Rejection::EnoughOffers));

    // A second click withdraws g8, and Undo withdraws a1. Nothing is saved so far.
    rig.press("g8 a1");
    rig.send(Undo);
    rig.press("i8");
    assert_eq!(unconfirmed(&rig), [point("g9"), point("i8")]);
    assert_eq!(rig.saved_lines(), [before.as_str()]);

    // The confirmed set is saved, and one Undo takes all of it back.
    rig.send(ConfirmFifthMoves);
    assert_eq!(unconfirmed(&rig), []);
    assert_eq!(rig.saved_lines(), [format!("{before} Offer(g9) Offer(i8)")]);
    rig.send(Undo);
    assert_eq!(rig.moves(), before);

    // Redo drops a new offer, and brings the confirmed set back.
    rig.press("a1");
    rig.send(Redo);
    assert_eq!(unconfirmed(&rig), []);
    assert_eq!(rig.local_game().state().procedure().offers().len(), 2);
}
