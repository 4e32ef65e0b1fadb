//! Seeded random clicks, keys and resizes. Each is one *step*, and `GOMOKU_MONKEY_STEPS` sets how
//! many are taken.

use std::collections::HashSet;
use std::mem::discriminant;

use gomoku_app::screens::game::GameMode;
use gomoku_app::screens::learn::LearnTab;
use gomoku_app::screens::{Nav, Route};
use gomoku_app::{Event, Now};
use i_slint_backend_testing::AccessibleRole;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use slint::platform::Key;
use slint::{ComponentHandle, LogicalPosition};

use super::driver::User;
use super::{first_start, ui};

const STEPS_PER_RUN: u64 = 400;
/// After so many steps the app is put on another screen, so that a run reaches many of them.
const STEPS_PER_SCREEN: u64 = 80;

fn act_at_random(user: &User, random: &mut StdRng) {
    use Key::*;
    const NAMED_KEYS: [Key; 12] = [
        Return, Space, Tab, Escape, Backspace, Delete, Home, End, LeftArrow, RightArrow, UpArrow,
        DownArrow,
    ];
    const TEXTS: [&str; 10] = ["h8\n", "i9\n", "g8\n", "a", "7", "x", "z", "w", "?", "五"];
    const SHORTCUTS: [&str; 9] = ["z", "y", "n", "l", "c", "v", "r", "e", ","];

    let percent = random.random_range(0..100);
    match percent {
        0..35 => click_any_control(user, random),
        35..70 => click_anywhere(user, random),
        70..82 => user.press(*NAMED_KEYS.choose(random).unwrap()),
        82..94 => user.press(*TEXTS.choose(random).unwrap()),
        94..98 => user.press_with_control(SHORTCUTS.choose(random).unwrap()),
        _ => {
            let width = random.random_range(760.0..1600.0);
            let height = random.random_range(560.0..1000.0);
            user.resize(width, height, *[1.0, 1.25, 2.0].choose(random).unwrap());
        }
    }
}

fn click_any_control(user: &User, random: &mut StdRng) {
    let is_control = |role| !matches!(role, AccessibleRole::Text | AccessibleRole::None);
    let mut controls = user.elements();
    controls.retain(|element| element.accessible_role().is_some_and(is_control));
    let Some(control) = controls.choose(random) else { return };
    let corner = control.absolute_position();
    let x = corner.x + control.size().width * random.random::<f32>();
    let y = corner.y + control.size().height / 2.0;
    user.click_at(LogicalPosition::new(x, y));
}

fn click_anywhere(user: &User, random: &mut StdRng) {
    let window = user.window().window();
    let size = window.size().to_logical(window.scale_factor());
    let x = size.width * random.random::<f32>();
    let y = size.height * random.random::<f32>();
    user.click_at(LogicalPosition::new(x, y));
}

/// Opens the screen with this number, or else the home screen.
fn go_to_screen(user: &User, number: u64) {
    user.window().global::<ui::Shell>().set_sheet(ui::Sheet::None);
    user.desktop.send(Event::Go(Nav::Home));
    let route = match number {
        0 => Route::NewGame(GameMode::TwoPlayers),
        1 => Route::BlankStudy,
        2 => Route::Library,
        3 => Route::Learn(LearnTab::Puzzles),
        _ => return,
    };
    user.desktop.send(Event::Go(Nav::Push(route)));
}

/// Delivers what the runtime has posted and any tick that is due, and undoes a quit.
fn catch_up(user: &User) {
    for event in Vec::from_iter(user.desktop.inbox.try_iter()) {
        user.desktop.send(event);
    }
    // The file browser is closed at once, since random input there could overwrite any file, or run
    // one as an engine.
    if user.desktop.app.borrow().picker.browser.is_some() {
        user.window().global::<ui::PickerView>().invoke_cancel();
    }
    if user.desktop.app.borrow().deadline().is_some_and(|due| due <= Now::read().instant) {
        user.desktop.send(Event::Tick);
    }
    user.window().show().unwrap();
}

#[test]
fn no_run_of_input_panics_or_reaches_an_illegal_position() {
    let steps =
        std::env::var("GOMOKU_MONKEY_STEPS").map_or(STEPS_PER_RUN, |text| text.parse().unwrap());
    let mut screens = HashSet::new();
    for seed in 0..steps.div_ceil(STEPS_PER_RUN) {
        let (_home, user) = first_start();
        let mut random = StdRng::seed_from_u64(seed);
        for step in 0..STEPS_PER_RUN {
            if step % STEPS_PER_SCREEN == 0 {
                go_to_screen(&user, step / STEPS_PER_SCREEN);
            }
            screens.insert(discriminant(user.desktop.app.borrow().screen()));
            act_at_random(&user, &mut random);
            catch_up(&user);
            if let Some(game) = user.desktop.app.borrow().screen().local_game() {
                // Playing the game again from its start checks that all of it is legal.
                let mut state = game.record().game.start().clone();
                for played in game.record().game.past() {
                    state.apply(played.action).unwrap();
                }
                assert_eq!(&state, game.state(), "seed {seed}, step {step}");
            }
        }
    }
    // The run has met at least the five screens that `go_to_screen` opens.
    assert!(screens.len() >= 5);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow, and it looks at the whole process: run it alone"]
fn a_thousand_watched_games_leave_memory_and_threads_flat() {
    let (_home, user) = super::with_settings("(level: 1)");
    let process_figure = |name| {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let figure = status.split_whitespace().skip_while(|&word| word != name).nth(1);
        figure.unwrap().parse::<u64>().unwrap()
    };
    let is_in_progress = || {
        let app = user.desktop.app.borrow();
        app.screen().local_game().unwrap().state().outcome().is_none()
    };
    let watch = |games| {
        for _ in 0..games {
            while is_in_progress() {
                user.wait_for_engine();
            }
            user.click("New game");
        }
    };

    user.click("Watch");
    watch(100);
    let kibibytes = process_figure("VmRSS:");
    let threads = process_figure("Threads:");
    watch(900);
    println!("KiB after 100 games: {kibibytes}; after 1,000: {}", process_figure("VmRSS:"));
    // `VmRSS` is the memory in use, which may grow by 2 MiB.
    assert!(process_figure("VmRSS:") < kibibytes + 2048);
    assert_eq!(process_figure("Threads:"), threads);
}
