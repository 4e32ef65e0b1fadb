//! Turns, undo and the computer in play.

use gomoku_app::cursor::Input::{Enter, Nudge, Type};
use gomoku_app::cursor::Rejection;
use gomoku_app::screens::game::Activity;
use gomoku_app::screens::game::Event::{self as Button, ConfirmResign, Resign};
use gomoku_app::screens::game::LocalEvent::{
    Hint, NewGame, Redo, Rematch, Replay, TogglePause, Undo,
};
use gomoku_app::screens::study::Event::{Seek, ToggleAutoplay};
use gomoku_referee::RefereeError;
use gomoku_rules::testing::seeded;
use gomoku_rules::{ActionError, Colour, Level, Player, Rule, Size};
use gomoku_store::{ColourChoice, PlaybackSpeed, SavedGameList, StoreReply};
use proptest::prelude::*;

use super::*;

const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

#[test]
fn a_win_ends_the_game_with_its_own_sound() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.press(BLACK_WINS);
    rig.press("a5");
    assert_eq!(rig.saved(), [BLACK_WINS]);
    assert_eq!(rig.sounds[8..], [Sound::Stone, Sound::Victory]);
    assert!(rig.app.cx.recent.unfinished().is_none());
}

#[test]
fn with_sound_off_nothing_sounds() {
    let mut rig =
        Rig::start(GameMode::TwoPlayers, Settings { sound: false, ..Settings::default() });
    rig.press(BLACK_WINS);
    assert_eq!(rig.sounds, []);
}

#[test]
fn a_press_out_of_turn_or_on_a_stone_places_nothing() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8 a1");
    assert_eq!(rig.local_game().cursor.rejection, Some(RefereeError::NotYourTurn.into()));
    rig.answer("i9");
    rig.press("i9");
    assert_eq!(rig.local_game().cursor.rejection, Some(ActionError::Occupied(point("i9")).into()));
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn keys_play_points() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.input([Type('A'), Type('1'), Enter, Nudge { right: 0, up: 1 }]);
    // The cursor stops at the edge.
    rig.input([Nudge { right: -1, up: 0 }, Enter, Type('8'), Type('h'), Enter]);
    assert_eq!(rig.moves(), "a1 a2");
    assert!(matches!(rig.local_game().cursor.rejection, Some(Rejection::NotAPoint(_))));
}

#[test]
fn a_moves_time_leaves_out_the_pause_before_it_is_shown() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.wait(1500);
    rig.press("h8");
    rig.wait(30);
    rig.answer("i9");
    let times = rig.local_game().record().game.past().map(|step| step.took.unwrap().as_millis());
    assert_eq!(times.collect::<Vec<_>>(), [1500, 30]);
}

#[test]
fn a_reply_to_a_position_that_was_left_never_reaches_the_board() {
    for there_and_back in [
        [Button::Local(Undo), Button::Local(Redo)],
        [Button::Local(NewGame), Button::Act(Action::Place(point("h8")))],
    ] {
        let mut rig = Rig::new(GameMode::Computer);
        rig.press("h8");
        rig.act(there_and_back);
        assert!(rig.searches()[0].2.stop().is_raised());
        rig.reply(0, Some(Action::Place(point("a1"))));
        rig.wait(5000);
        rig.answer("i9");
        assert_eq!(rig.moves(), "h8 i9");
    }
}

#[test]
fn a_match_goes_on_in_silence_when_its_screen_is_left() {
    let mut rig = Rig::new(GameMode::Computer);
    for (ours, theirs, comes_back_first) in [("h8", "i9", true), ("h9", "h10", false)] {
        rig.press(ours);
        rig.go(Nav::Back);
        if comes_back_first {
            rig.open(Route::Resume(rig.newest()));
        }
        rig.answer(theirs);
    }
    assert_eq!((rig.saved(), rig.app.deadline()), (vec!["h8 i9 h9 h10".into()], None));
    assert_eq!((rig.searches().len(), rig.sounds.len()), (2, 3));
}

#[test]
fn undo_returns_to_the_persons_turn_when_the_computer_opened() {
    let mut rig = Rig::start(
        GameMode::Computer,
        Settings { colour: ColourChoice::White, ..Settings::default() },
    );
    rig.answer("h8");
    rig.press("i9");
    rig.answer("h9");
    rig.send(Resign);
    rig.send(ConfirmResign);
    assert_eq!(rig.moves(), "h8 i9 h9 Resign(White)");
    for expected in ["h8 i9 h9", "h8", "h8"] {
        rig.send(Undo);
        assert_eq!(
            (&*rig.moves(), rig.local_game().user_to_move()),
            (expected, Some(Colour::White))
        );
    }
}

#[test]
fn a_new_level_applies_to_the_next_move_and_a_new_rule_to_the_next_game() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.configure(|it| (it.rule, it.size, it.level) = (Rule::Renju, Size::MIN, Level::MAX));
    let (state, computer, _) = rig.searches().pop().unwrap();
    assert_eq!((computer.level, state.rule()), (Level::MAX, Rule::Freestyle));

    rig.send(Rematch);
    assert_eq!(
        (rig.local_game().state().rule(), rig.local_game().state().size()),
        (Rule::Renju, Size::MIN)
    );
    assert_eq!(rig.local_game().record().first, Player::Computer(computer));
}

#[test]
fn a_failed_search_can_be_tried_again() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.reply(0, None);
    assert!(matches!(rig.local_game().activity, Activity::SearchFailed));
    rig.input([Enter]);
    rig.answer("i9");
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn two_computers_keep_the_pace_and_pause() {
    let mut rig =
        Rig::start(GameMode::Watch, Settings { speed: PlaybackSpeed::Slow, ..Settings::default() });
    rig.reply(0, Some(Action::Place(point("h8"))));
    rig.wait(1999);
    assert_eq!(rig.moves(), "");
    rig.wait(1);
    rig.send(TogglePause);
    rig.answer("a1");
    assert_eq!((&*rig.moves(), rig.app.deadline()), ("h8", None));
    rig.send(TogglePause);
    rig.answer("i9");
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn autoplay_starts_over_and_stops_at_the_end() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.press("h8 i9 j10");
    rig.send(Undo);
    rig.send(Replay);
    rig.send(ToggleAutoplay);
    assert_eq!(rig.moves(), "h8");
    rig.wait(5000);
    assert_eq!((&*rig.moves(), rig.app.deadline()), ("h8 i9", None));
}

#[test]
fn playing_on_from_a_replay_leaves_the_saved_game_as_it_was() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.press(BLACK_WINS);
    rig.open(Route::Saved(rig.newest(), None));
    rig.send(Seek(2));
    rig.spar(Colour::Black);
    rig.press("o15");
    assert_eq!(rig.saved(), ["h8 a1 o15", BLACK_WINS]);
}

#[test]
fn a_listing_from_before_the_last_move_is_ignored() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    let old = rig.app.cx.recent.revision;
    rig.press("h8");
    rig.send(Event::Disk(StoreReply::GamesListed {
        revision: old,
        list: SavedGameList::default(),
    }));
    assert_eq!(rig.saved(), ["h8"]);
}

#[derive(Clone, Debug)]
enum Happening {
    Press(gomoku_rules::Point),
    Click(Button),
    /// The engine answers one of the last few searches, wanted or not.
    Answer {
        ago: usize,
        choice: usize,
    },
}

fn any_happening() -> impl Strategy<Value = Happening> {
    let press = |(column, row)| Happening::Press(Size::MIN.point(column, row).unwrap());
    prop_oneof![
        12 => (0..6_usize, 0..6_usize).prop_map(press),
        12 => (0..2_usize, 0..81_usize).prop_map(|(ago, choice)| Happening::Answer { ago, choice }),
        5 => prop::sample::select(vec![Button::Local(Undo), Button::Local(Undo), Button::Local(Redo), Button::Local(Hint), Resign, ConfirmResign]).prop_map(Happening::Click),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn undo_and_redo_mirror_each_other_and_the_disk_follows(
        mode in prop::sample::select(vec![GameMode::Computer, GameMode::TwoPlayers]),
        rule in prop::sample::select(Rule::ALL.to_vec()),
        happenings in prop::collection::vec(any_happening(), 0..120),
        colour in prop::sample::select(vec![ColourChoice::Black, ColourChoice::White]),
    ) {
        let mut rig = Rig::start(mode, Settings { rule, colour, size: Size::MIN, ..Settings::default() });
        for happening in happenings {
            match happening {
                Happening::Press(point) => rig.input([Input::Press(point)]),
                Happening::Click(button) => rig.send(button),
                Happening::Answer { ago, choice } => {
                    let Some(search) = rig.searches().len().checked_sub(ago + 1) else { continue };
                    let (asked, before) = (rig.searches()[search].0.clone(), rig.local_game().state().clone());
                    let legal = Size::MIN.points().filter(|&point| asked.check(point).is_ok());
                    let action = legal.take(choice + 1).last().map_or(Action::Pass, Action::Place);
                    rig.reply(search, Some(action));
                    rig.wait(5000);
                    prop_assert!(asked == before || rig.local_game().state() == &before);
                }
            }
            let on_board = Some(rig.moves()).filter(|moves| !moves.is_empty());
            prop_assert_eq!(rig.saved(), Vec::from_iter(on_board));
        }

        let mut trail = Vec::new();
        while rig.local_game().undo_and_redo()[0].is_some() {
            trail.push(rig.local_game().state().clone());
            rig.send(Undo);
            prop_assert!(rig.local_game().user_to_move().is_some());
        }
        prop_assert!(rig.local_game().state().board().stones().count() <= 1);
        while let Some(state) = trail.pop() {
            rig.send(Redo);
            prop_assert_eq!(rig.local_game().state(), &state);
        }
    }
}

#[test]
fn the_top_level_ponders_only_when_asked_and_only_while_the_person_is_to_move() {
    let level = gomoku_rules::Level::MAX;
    let mut rig = Rig::start(GameMode::Computer, Settings { level, ..Settings::default() });
    let is_pondering = |rig: &Rig| {
        rig.held.iter().any(|task| matches!(task, Task::Search(SearchTask::Ponder(.., it)) if !it.stop().is_raised()))
    };
    rig.press("h8");
    rig.answer("i9");
    assert!(!is_pondering(&rig));
    rig.configure(|settings| settings.ponders = true);
    assert!(is_pondering(&rig));
    rig.press("j10");
    assert!(!is_pondering(&rig));
    rig.answer("g7");
    assert!(is_pondering(&rig));
    rig.go(Nav::Home);
    assert!(!is_pondering(&rig));
}
