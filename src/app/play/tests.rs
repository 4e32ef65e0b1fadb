//! Opening rules, clocks, draws and guests in play.

use std::time::Duration;

use super::Event::{
    Act, AnswerDraw, AnswerResign, Enter, OfferDraw, Press, Redo, Resign, TogglePause, Type, Undo,
};
use super::{Activity, Help, Mode, Refusal, Stakes};
use crate::app::guest::Mishap;
use crate::app::tests::Rig;
use crate::app::{Event, Sound};
use crate::game::testing::{action, point};
use crate::game::{
    Action, Colour, Ending, Level, OpeningRule, Outcome, Player, Rule, Seat, TimeControl,
};
use crate::store::{Role, Settings};

fn timed(mode: Mode, opening: OpeningRule, clock: TimeControl) -> Rig {
    Rig::start(mode, Settings { opening, clock: Some(clock), ..Settings::default() })
}

fn seconds_left(rig: &Rig) -> [u64; 2] {
    Seat::BOTH.map(|seat| rig.play().time_left(seat, rig.now.instant).unwrap().as_secs())
}

fn leave_and_return(rig: &mut Rig) {
    rig.send(Event::ShowHome);
    rig.wait(3_600_000);
    rig.send(Event::Resume(rig.app.shelf().games()[0].id));
}

#[test]
fn a_clock_gains_its_increment_and_stays_with_its_player_through_a_swap() {
    let mut rig = timed(Mode::TwoPlayers, OpeningRule::Swap1, TimeControl::minutes(1, 5));
    rig.wait(9000);
    rig.press("h8");
    rig.wait(20_000);
    rig.act(Act(Action::Choose(Colour::Black)));
    rig.wait(2000);
    assert_eq!(seconds_left(&rig), [58, 45]);
    rig.press("i9");
    assert_eq!(
        (seconds_left(&rig), rig.play().state().colour(Seat::First)),
        ([63, 45], Colour::White)
    );
}

#[test]
fn a_clock_stands_still_when_paused_or_left_and_ignores_the_system_time() {
    let mut rig = timed(Mode::TwoPlayers, OpeningRule::Free, TimeControl::minutes(1, 0));
    rig.press("h8");
    rig.now.wall += Duration::from_secs(86_400);
    rig.wait(7000);
    rig.act(TogglePause);
    rig.wait(600_000);
    rig.act(Press(point("a1")));
    assert_eq!((rig.play().refusal(), rig.app.deadline()), (Some(&Refusal::Paused), None));
    rig.act(TogglePause);
    rig.wait(1000);
    leave_and_return(&mut rig);
    assert_eq!(seconds_left(&rig), [60, 52]);
}

#[test]
fn low_time_sounds_once_and_a_late_move_loses() {
    let mut rig =
        timed(Mode::TwoPlayers, OpeningRule::Free, TimeControl::Move(Duration::from_secs(30)));
    rig.press("h8");
    (0..29).for_each(|_| rig.wait(1000));
    assert_eq!(rig.sounds, [Sound::Stone, Sound::LowTime]);
    rig.press("i9");
    assert_eq!(seconds_left(&rig), [30, 30]);
    // No tick comes between the flag's fall and the click.
    rig.now.instant += Duration::from_secs(31);
    rig.press("j10");
    assert_eq!(rig.play().state().outcome(), Some(&Outcome::Win(Colour::White, Ending::Time)));
    assert_eq!(rig.moves(), "h8 i9 TimeOut(Black)");
}

#[test]
fn undo_in_an_opening_returns_to_the_persons_own_step() {
    let mut rig =
        Rig::start(Mode::Computer, Settings { opening: OpeningRule::Swap2, ..Settings::default() });
    rig.press("h8 h9 h10");
    for word in ["waive", "c3", "d4"] {
        rig.reply(rig.jobs.len() - 1, Some(action(word)));
        rig.wait(5000);
    }
    leave_and_return(&mut rig);
    rig.act(Act(Action::Choose(Colour::White)));
    let chosen = rig.play().state().clone();
    assert_eq!(rig.play().person_to_move(), Some(Colour::White));
    rig.act(Undo);
    rig.act(Undo);
    assert_eq!(rig.moves(), "h8 h9");
    rig.act(Redo);
    rig.act(Redo);
    assert_eq!(rig.play().state(), &chosen);
}

#[test]
fn only_renju_has_passes_and_two_of_them_draw() {
    for (rule, outcome) in [(Rule::Renju, Some(Outcome::Draw)), (Rule::Standard, None)] {
        let mut rig = Rig::start(Mode::TwoPlayers, Settings { rule, ..Settings::default() });
        rig.act(Act(Action::Pass));
        rig.press("h8 h9 h10");
        assert_eq!(rig.moves(), "h8 h9 h10");
        rig.act(Act(Action::Pass));
        rig.act(Act(Action::Pass));
        assert_eq!(rig.play().state().outcome(), outcome.as_ref());
    }
}

#[test]
fn a_draw_needs_an_offer_and_a_yes() {
    let mut rig = Rig::new(Mode::TwoPlayers);
    rig.press("h8 h9 h10");
    [AnswerDraw(true), OfferDraw, AnswerDraw(false)].into_iter().for_each(|event| rig.act(event));
    assert_eq!(rig.play().refusal(), Some(&Refusal::DrawDeclined));
    [OfferDraw, AnswerDraw(true)].into_iter().for_each(|event| rig.act(event));
    assert_eq!(rig.moves(), "h8 h9 h10 Agree");
}

#[test]
fn a_game_starts_no_engine_but_one_of_the_users_own_and_only_in_play() {
    let mut settings = Settings::default();
    settings.engines.add("/bin/sh", "/opt/engine".into());
    settings.engines.cast(Role::Opponent, Some(0));
    let mut rig = Rig::start(Mode::Computer, settings);
    rig.press("h8");
    assert_eq!(rig.hosts.drain(..).count(), 1);

    rig.send(Event::Open(rig.app.shelf().games()[0].id));
    rig.send(Event::Configure(Settings::default()));
    leave_and_return(&mut rig);
    assert!(matches!(rig.play().activity(), Activity::GuestFailed(Mishap::Unknown)));
    assert!(rig.hosts.is_empty());
}

#[test]
fn a_point_typed_ahead_neither_answers_a_question_nor_lingers() {
    let mut rig = Rig::new(Mode::Computer);
    rig.press("h8");
    rig.reply(0, None);
    [Type('a'), Type('1'), Enter].into_iter().for_each(|event| rig.act(event));
    assert!(matches!(rig.play().activity(), Activity::EngineFailed));
    assert_eq!(rig.play().aim().typed(), "");
}

fn configure(rig: &mut Rig, change: impl FnOnce(&mut Settings)) {
    let mut settings = rig.app.settings().clone();
    change(&mut settings);
    rig.send(Event::Configure(settings));
}

fn stakes(rig: &Rig) -> Option<Stakes> {
    rig.play().stakes(rig.app.settings())
}

#[test]
fn resigning_asks_first_and_does_not_turn_the_clock_back() {
    let mut rig = timed(Mode::TwoPlayers, OpeningRule::Free, TimeControl::minutes(1, 5));
    rig.press("h8");
    rig.wait(20_000);
    [AnswerResign(true), Resign, AnswerResign(false), Resign]
        .into_iter()
        .for_each(|it| rig.act(it));
    assert!(rig.play().is_resigning() && rig.play().state().outcome().is_none());
    rig.act(AnswerResign(true));
    assert_eq!(
        rig.play().state().outcome(),
        Some(&Outcome::Win(Colour::Black, Ending::Resignation))
    );
    assert_eq!(seconds_left(&rig)[1], 40);
}

#[test]
fn a_resumed_game_keeps_its_level_and_stays_rated() {
    let mut rig = Rig::new(Mode::Computer);
    rig.press("h8");
    rig.answer("i9");
    let (id, opponent) = (rig.app.shelf().games()[0].id, rig.play().record().second.clone());
    rig.send(Event::ShowHome);
    configure(&mut rig, |it| it.computer.level = Level::new(8).unwrap());
    rig.send(Event::Resume(id));
    configure(&mut rig, |it| it.sound = false);
    rig.press("h9");
    assert_eq!(Player::Computer(rig.jobs.last().unwrap().computer), opponent);
    assert_eq!(stakes(&rig), Some(Stakes::Rated));

    configure(&mut rig, |it| it.computer.level = Level::new(1).unwrap());
    assert_eq!(rig.jobs.last().unwrap().computer.level.get(), 1);
    assert_eq!(stakes(&rig), Some(Stakes::Unrated(Some(Help::NewOpponent))));
}

#[test]
fn one_look_at_the_threats_makes_a_game_unrated_for_good() {
    let mut rig = Rig::new(Mode::Computer);
    let look = |rig: &mut Rig| {
        [true, false].into_iter().for_each(|on| configure(rig, |it| it.aids.threats = on));
    };
    look(&mut rig);
    assert_eq!(stakes(&rig), Some(Stakes::Rated), "an empty board shows nothing");
    rig.press("h8");
    rig.answer("i9");
    look(&mut rig);
    assert_eq!(stakes(&rig), Some(Stakes::Unrated(Some(Help::Aids))));
    leave_and_return(&mut rig);
    assert_eq!(stakes(&rig), Some(Stakes::Unrated(None)));
}
