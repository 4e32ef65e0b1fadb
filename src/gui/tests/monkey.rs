//! Seeded random clicks, keys and resizes. `GOMOKU_MONKEY_STEPS` sets how many.

use std::collections::HashSet;
use std::mem::discriminant;

use gomoku_app::screens::Nav;
use gomoku_app::{Event, Now};
use i_slint_backend_testing::AccessibleRole;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use slint::platform::Key;
use slint::{ComponentHandle, LogicalPosition};

use super::driver::User;
use super::{first_start, ui};

const STEPS_A_RUN: u64 = 400;

fn act(user: &User, random: &mut StdRng) {
    use Key::*;
    let size = user.window().window().size().to_logical(user.window().window().scale_factor());
    match random.random_range(0..100) {
        0..35 => {
            let is_control = |role| !matches!(role, AccessibleRole::Text | AccessibleRole::None);
            let mut controls = user.elements();
            controls.retain(|it| it.accessible_role().is_some_and(is_control));
            let Some(control) = controls.choose(random) else { return };
            let (corner, size) = (control.absolute_position(), control.size());
            let x = corner.x + size.width * random.random::<f32>();
            user.click_at(LogicalPosition::new(x, corner.y + size.height / 2.0));
        }
        35..70 => {
            let [x, y] = [size.width, size.height].map(|side| side * random.random::<f32>());
            user.click_at(LogicalPosition::new(x, y));
        }
        70..82 => {
            let keys = [
                Return, Space, Tab, Escape, Backspace, Delete, Home, End, LeftArrow, RightArrow,
                UpArrow, DownArrow,
            ];
            user.press(*keys.choose(random).unwrap());
        }
        82..94 => user.press(
            *["h8\n", "i9\n", "g8\n", "a", "7", "x", "z", "w", "?", "五"].choose(random).unwrap(),
        ),
        94..98 => user.press_with_control(
            ["z", "y", "n", "l", "c", "v", "r", "e", ","].choose(random).unwrap(),
        ),
        _ => {
            let (width, height) =
                (random.random_range(760.0..1600.0), random.random_range(560.0..1000.0));
            user.resize(width, height, *[1.0, 1.25, 2.0].choose(random).unwrap());
        }
    }
}

/// Lets the workers and the clock have their say.
fn catch_up(user: &User) {
    for event in Vec::from_iter(user.0.inbox.try_iter()) {
        user.0.send(event);
    }
    // The browser could overwrite any file, or run one as an engine.
    if user.0.app.borrow().picker.browser.is_some() {
        user.window().global::<ui::PickerView>().invoke_cancel();
    }
    if user.0.app.borrow().deadline().is_some_and(|due| due <= Now::read().instant) {
        user.0.send(Event::Tick);
    }
    user.window().show().unwrap();
}

#[test]
fn no_run_of_input_panics_or_reaches_an_illegal_position() {
    let steps = std::env::var("GOMOKU_MONKEY_STEPS").map_or(STEPS_A_RUN, |it| it.parse().unwrap());
    let mut screens = HashSet::new();
    for seed in 0..steps.div_ceil(STEPS_A_RUN) {
        let ((_home, user), mut random) = (first_start(), StdRng::seed_from_u64(seed));
        for step in 0..STEPS_A_RUN {
            if step % 80 == 0 {
                user.window().global::<ui::Shell>().set_sheet(ui::Sheet::None);
                user.0.send(Event::Go(Nav::Home));
                let home = user.window().global::<ui::HomeView>();
                match step / 80 {
                    0 => home.invoke_start(ui::Mode::TwoPlayers),
                    1 => user.0.send(Event::NewStudy),
                    2 => home.invoke_show_library(),
                    3 => user.window().global::<ui::LearnView>().invoke_open(ui::LearnTab::Puzzles),
                    _ => {}
                }
            }
            screens.insert(discriminant(user.0.app.borrow().screen()));
            act(&user, &mut random);
            catch_up(&user);
            if let Some(game) = user.0.app.borrow().screen().local_game() {
                let mut state = game.record().game.start().clone();
                game.record().game.past().for_each(|step| state.apply(step.action).unwrap());
                assert_eq!(&state, game.state(), "seed {seed}, step {step}");
            }
        }
    }
    assert!(screens.len() >= 5);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow, and it looks at the whole process: run it alone"]
fn a_thousand_watched_games_leave_memory_and_threads_flat() {
    let (_home, user) = super::with_settings("(level: 1)");
    let figure = |name| {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        status
            .split_whitespace()
            .skip_while(|&word| word != name)
            .nth(1)
            .unwrap()
            .parse::<u64>()
            .unwrap()
    };
    user.click("Watch");
    let watch = |games| {
        for _ in 0..games {
            while user.window().global::<ui::TableView>().get_in_progress() {
                user.wait();
            }
            user.click("New game");
        }
        (figure("VmRSS:"), figure("Threads:"))
    };
    let (early, late) = (watch(100), watch(900));
    println!("KiB and threads after 100 games: {early:?}; after 1,000: {late:?}");
    assert!(late.0 < early.0 + 2048 && late.1 == early.1);
}
