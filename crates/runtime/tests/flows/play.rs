//! Local games: turns, undo, and the computer as an opponent.
//!
//! By default the user has Black, and the rule is freestyle.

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
use gomoku_rules::{ActionError, Colour, Level, Player, Point, Rule, Size};
use gomoku_store::{ColourChoice, PlaybackSpeed, SavedGameList, StoreReply};
use proptest::prelude::*;

use super::*;

const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

impl Rig {
    /// Why the last input on the board came to nothing.
    pub(crate) fn rejection(&self) -> Option<Rejection> {
        self.app.scene()?.cursor?.rejection.clone()
    }
}

#[test]
fn a_win_ends_the_game_with_its_own_sound() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.press(BLACK_WINS);
    rig.press("a5");
    assert_eq!(rig.saved_lines(), [BLACK_WINS]);
    // The first eight sounds are those of the earlier stones.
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
    assert_eq!(rig.rejection(), Some(RefereeError::NotYourTurn.into()));
    rig.computer_plays("i9");
    rig.press("i9");
    assert_eq!(rig.rejection(), Some(ActionError::Occupied(point("i9")).into()));
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn keys_play_points() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    // "A1" is typed and played. The cursor then goes up to a2, and "8h" is no point.
    rig.input([Type('A'), Type('1'), Enter, Nudge { right: 0, up: 1 }]);
    // The cursor stops at the edge.
    rig.input([Nudge { right: -1, up: 0 }, Enter, Type('8'), Type('h'), Enter]);
    assert_eq!(rig.moves(), "a1 a2");
    assert!(matches!(rig.rejection(), Some(Rejection::NotAPoint(_))));
}

#[test]
fn a_moves_time_leaves_out_the_pause_before_it_is_shown() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.wait_ms(1500);
    rig.press("h8");
    rig.wait_ms(30);
    rig.computer_plays("i9");
    // The five seconds that `computer_plays` then waits are not counted.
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
        // The board has h8 again, but the first search is stopped, and its late a1 is ignored.
        rig.send_all(there_and_back);
        assert!(rig.move_searches()[0].ticket.stop().is_raised());
        rig.reply_to_search(0, Action::Place(point("a1")));
        rig.wait_ms(5000);
        rig.computer_plays("i9");
        assert_eq!(rig.moves(), "h8 i9");
    }
}

#[test]
fn a_game_goes_on_in_silence_when_its_screen_is_left() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.go(Nav::Back);
    rig.open(Route::Resume(rig.newest_game_id()));
    rig.computer_plays("i9");

    // The computer answers h9 while the user is at the menu. Only that stone makes no sound.
    rig.press("h9");
    rig.go(Nav::Back);
    rig.computer_plays("h10");
    assert_eq!(rig.saved_lines(), ["h8 i9 h9 h10"]);
    assert_eq!(rig.app.deadline(), None);
    assert_eq!(rig.move_searches().len(), 2);
    assert_eq!(rig.sounds.len(), 3);
}

#[test]
fn undo_returns_to_the_persons_turn_when_the_computer_opened() {
    let mut rig = Rig::start(
        GameMode::Computer,
        Settings { colour: ColourChoice::White, ..Settings::default() },
    );
    rig.computer_plays("h8");
    rig.press("i9");
    rig.computer_plays("h9");
    rig.send(Resign);
    rig.send(ConfirmResign);
    assert_eq!(rig.moves(), "h8 i9 h9 Resign(White)");
    // The last Undo does nothing, since the user has no earlier turn.
    for expected in ["h8 i9 h9", "h8", "h8"] {
        rig.send(Undo);
        assert_eq!(rig.moves(), expected);
        assert_eq!(rig.local_game().user_to_move(), Some(Colour::White));
    }
}

#[test]
fn a_new_level_applies_to_the_next_move_and_a_new_rule_to_the_next_game() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.configure(|settings| {
        settings.rule = Rule::Renju;
        settings.size = Size::MIN;
        settings.level = Level::MAX;
    });
    let MoveSearch { state, computer, .. } = rig.move_searches().pop().unwrap();
    assert_eq!(computer.level, Level::MAX);
    assert_eq!(state.rule(), Rule::Freestyle);

    // The rematch has the new rule and size, and the computer has the first seat.
    rig.send(Rematch);
    assert_eq!(rig.local_game().state().rule(), Rule::Renju);
    assert_eq!(rig.local_game().state().size(), Size::MIN);
    assert_eq!(rig.local_game().record().first, Player::Computer(computer));
}

#[test]
fn a_failed_search_can_be_tried_again() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.fail_search(0);
    assert!(matches!(rig.local_game().activity, Activity::SearchFailed));
    rig.input([Enter]);
    rig.computer_plays("i9");
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn two_computers_keep_the_pace_and_pause() {
    let mut rig =
        Rig::start(GameMode::Watch, Settings { speed: PlaybackSpeed::Slow, ..Settings::default() });
    rig.reply_to_search(0, Action::Place(point("h8")));
    // At the slow speed, a move is shown after two seconds.
    rig.wait_ms(1999);
    assert_eq!(rig.moves(), "");
    rig.wait_ms(1);

    // An answer that comes during the pause is dropped.
    rig.send(TogglePause);
    rig.computer_plays("a1");
    assert_eq!(rig.moves(), "h8");
    assert_eq!(rig.app.deadline(), None);
    rig.send(TogglePause);
    rig.computer_plays("i9");
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn autoplay_starts_over_and_stops_at_the_end() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.press("h8 i9 j10");
    // The replay ends at i9, since j10 is taken back.
    rig.send(Undo);
    rig.send(Replay);
    rig.send(ToggleAutoplay);
    assert_eq!(rig.moves(), "h8");
    rig.wait_ms(5000);
    assert_eq!(rig.moves(), "h8 i9");
    assert_eq!(rig.app.deadline(), None);
}

#[test]
fn playing_on_from_a_replay_leaves_the_saved_game_as_it_was() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.press(BLACK_WINS);
    rig.open(Route::Saved(rig.newest_game_id(), None));
    rig.send(Seek(2));
    rig.spar(Colour::Black);
    rig.press("o15");
    assert_eq!(rig.saved_lines(), ["h8 a1 o15", BLACK_WINS]);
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
    assert_eq!(rig.saved_lines(), ["h8"]);
}

/// One thing that can happen in a game, for the test of random sequences.
#[derive(Clone, Debug)]
enum Happening {
    Press(Point),
    Click(Button),
    /// The engine answers a search, whether or not that is still wanted.
    Answer {
        /// How many searches have been started since that one.
        age: usize,
        /// The index of its move among the legal ones.
        choice: usize,
    },
}

/// Presses fall in one corner of the board, so that rows and fouls come about.
fn any_happening() -> impl Strategy<Value = Happening> {
    let point =
        (0..6_usize, 0..6_usize).prop_map(|(column, row)| Size::MIN.point(column, row).unwrap());
    let answer =
        (0..2_usize, 0..81_usize).prop_map(|(age, choice)| Happening::Answer { age, choice });
    let mut buttons = Vec::from([Undo, Undo, Redo, Hint].map(Button::Local));
    buttons.extend([Resign, ConfirmResign]);
    prop_oneof![
        12 => point.prop_map(Happening::Press),
        12 => answer,
        5 => prop::sample::select(buttons).prop_map(Happening::Click),
    ]
}

/// Answers a search, and checks that the answer is played only in the position that was asked
/// about.
fn answer_search(rig: &mut Rig, age: usize, choice: usize) {
    let Some(search) = rig.move_searches().len().checked_sub(age + 1) else { return };
    let asked = rig.move_searches()[search].state;
    let legal = Size::MIN.points().filter(|&point| asked.check(point).is_ok());
    let action = legal.take(choice + 1).last().map_or(Action::Pass, Action::Place);
    let before = rig.local_game().state().clone();
    let is_stale = *asked != before;

    rig.reply_to_search(search, action);
    rig.wait_ms(5000);
    if is_stale {
        assert_eq!(rig.local_game().state(), &before);
    }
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
        let settings = Settings { rule, colour, size: Size::MIN, ..Settings::default() };
        let mut rig = Rig::start(mode, settings);
        for happening in happenings {
            match happening {
                Happening::Press(point) => rig.input([Input::Press(point)]),
                Happening::Click(button) => rig.send(button),
                Happening::Answer { age, choice } => answer_search(&mut rig, age, choice),
            }
            let moves = rig.moves();
            let expected_files = if moves.is_empty() { vec![] } else { vec![moves] };
            prop_assert_eq!(rig.saved_lines(), expected_files);
        }

        let mut undone = Vec::new();
        while rig.local_game().undo_target().is_some() {
            undone.push(rig.local_game().state().clone());
            rig.send(Undo);
            prop_assert!(rig.local_game().user_to_move().is_some());
        }
        prop_assert!(rig.local_game().state().board().stones().count() <= 1);
        while let Some(state) = undone.pop() {
            rig.send(Redo);
            prop_assert_eq!(rig.local_game().state(), &state);
        }
    }
}

#[test]
fn the_top_level_ponders_only_when_asked_and_only_while_the_person_is_to_move() {
    let level = Level::MAX;
    let mut rig = Rig::start(GameMode::Computer, Settings { level, ..Settings::default() });
    let is_pondering = |rig: &Rig| {
        rig.held_tasks.iter().any(|task| match task {
            Task::Search(SearchTask::Ponder(_, ticket)) => !ticket.stop().is_raised(),
            _ => false,
        })
    };
    rig.press("h8");
    rig.computer_plays("i9");
    assert!(!is_pondering(&rig));
    rig.configure(|settings| settings.ponders = true);
    assert!(is_pondering(&rig));
    rig.press("j10");
    assert!(!is_pondering(&rig));
    rig.computer_plays("g7");
    assert!(is_pondering(&rig));
    rig.go(Nav::Home);
    assert!(!is_pondering(&rig));
}
