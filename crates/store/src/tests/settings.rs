//! Reading the settings of every version, and saving them from one window and from two.

use std::num::NonZeroU16;
use std::time::Duration;

use gomoku_rules::{Level, OpeningRule, Rule, Size, Style, TimeControl};

use super::{Home, sample};
use crate::{
    Appearance, ColourChoice, EngineRole, Language, OnlineSeat, OpenedStore, PlaybackSpeed,
    Settings, Store, StoreRequest, UnusableSettings, WindowSize,
};

const FILE: &str = "settings.ron";

fn save(window: &mut Store, settings: Settings) {
    window.handle(StoreRequest::SaveSettings(settings));
    assert!(window.flush().is_empty());
}

/// Opens a window in `home`, and saves the settings that it finds.
fn open_and_save(home: &Home) {
    let OpenedStore { mut store, settings, .. } = home.open();
    save(&mut store, settings);
}

/// Returns the settings in a frozen file, which must have nothing wrong with it.
fn frozen(name: &str) -> Settings {
    let opened = Home::with_file(FILE, &sample(name)).open();
    assert_eq!(opened.unusable_settings, None, "{name}");
    opened.settings
}

fn version_1() -> Settings {
    Settings {
        level: Level::new(7).unwrap(),
        style: Style::Defending,
        colour: ColourChoice::Random,
        rule: Rule::Renju,
        size: Size::new(19).unwrap(),
        sound: false,
        motion: false,
        theme: Appearance::Dark,
        move_numbers: true,
        speed: PlaybackSpeed::Fast,
        show_threats: true,
        hint_steps: true,
        aids_offered: true,
        ..Settings::default()
    }
}

/// Version 1 as a club player has it, with a clock and an outside engine.
fn version_1_club() -> Settings {
    let mut settings = Settings {
        opening_rule: OpeningRule::Taraguchi10,
        clock: Some(TimeControl::Move(Duration::from_secs(45))),
        language: Language::Chinese,
        confirm_stones: true,
        window: Some(WindowSize::Normal(900, 640)),
        engine_seconds: NonZeroU16::new(7).unwrap(),
        ..version_1()
    };
    settings.engines.add("Yixin", "/opt/五子棋/pbrain-yixin".into());
    settings.engines.assign(EngineRole::Opponent, Some(0));
    settings.engines.assign(EngineRole::Analyst, Some(0));
    settings
}

fn seat_at(link: &str) -> OnlineSeat {
    let token = "0123456789abcdef0123456789ABCDEF".into();
    OnlineSeat { link: link.into(), token, is_own_host: false }
}

#[test]
fn the_frozen_settings_open_whole() {
    assert_eq!(frozen("settings-1.ron"), version_1());

    let mut expected = version_1_club();
    assert_eq!(frozen("settings-1-club.ron"), expected);

    expected.name = "吴 Ann".into();
    expected.online_seat = Some(seat_at("https://club.example/#aB3"));
    assert_eq!(frozen("settings-2.ron"), expected);

    expected.ponders = true;
    assert_eq!(frozen("settings-3.ron"), expected);

    expected.language = Language::Korean;
    expected.other_names = "Wu, Ann; 吴安".into();
    expected.book = Some(3);
    expected.engine_threads = NonZeroU16::new(4).unwrap();
    expected.engine_megabytes = NonZeroU16::new(1024).unwrap();
    expected.analysis_lines = NonZeroU16::new(5).unwrap();
    assert_eq!(frozen("settings-4.ron"), expected);

    expected.online_hosts = vec![seat_at("https://club.example/")];
    expected.mutes_chat = true;
    assert_eq!(frozen("settings-5.ron"), expected);
}

#[test]
fn old_settings_lose_nothing_when_they_are_saved() {
    let home = Home::with_file(FILE, &sample("settings-1-club.ron"));
    open_and_save(&home);
    assert_eq!(home.open().settings, version_1_club());
}

#[test]
fn the_newest_frozen_settings_are_written_back_the_same() {
    let home = Home::with_file(FILE, &sample("settings-5.ron"));
    open_and_save(&home);
    assert_eq!(home.read(FILE), sample("settings-5.ron"));
}

#[cfg(unix)]
#[test]
fn saving_writes_through_a_symbolic_link() {
    let home = Home::with_file("real.ron", "(version: 1)");
    std::os::unix::fs::symlink(home.path("real.ron"), home.path(FILE)).unwrap();
    open_and_save(&home);
    assert_eq!(home.read("real.ron"), home.read(FILE));
}

#[test]
fn a_window_saves_only_the_settings_that_it_changed() {
    let home = Home::with_file(FILE, "(version: 1, level: 7)");
    let OpenedStore { store: mut first, settings: old, .. } = home.open();
    let window = Some(WindowSize::Maximised);
    // A second window turns the sound off, which the first window's saves must keep.
    save(&mut home.new_window(), Settings { sound: false, ..old.clone() });
    save(&mut first, Settings { move_numbers: true, ..old.clone() });
    // This also turns the move numbers off again.
    save(&mut first, Settings { window, ..old.clone() });
    assert_eq!(home.open().settings, Settings { sound: false, window, ..old.clone() });

    // A newer version's file is not overwritten.
    home.write(FILE, "(version: 99)");
    save(&mut first, old);
    assert_eq!(home.read(FILE), "(version: 99)");
}

#[test]
fn two_windows_keep_each_others_tokens() {
    let home = Home::new();
    for (mut opened, link) in [(home.open(), "a"), (home.open(), "b")] {
        opened.settings.online_hosts.push(seat_at(link));
        save(&mut opened.store, opened.settings);
    }
    assert_eq!(home.open().settings.online_hosts.len(), 2);
}

#[test]
fn damaged_settings_are_kept_aside() {
    let whole = sample("settings-1.ron");
    let board_too_large = whole.replace("size: 19", "size: 99");
    for text in ["", &whole[..40], &board_too_large] {
        let home = Home::with_file(FILE, text);
        let OpenedStore { mut store, settings, unusable_settings } = home.open();
        assert_eq!(settings.size, Size::DEFAULT);
        let Some(UnusableSettings::SetAside(kept)) = unusable_settings else {
            panic!("{unusable_settings:?}")
        };
        save(&mut store, settings);
        assert_ne!(home.read(FILE), text);
        assert_eq!(home.read(&kept.name), text);
    }
}

#[test]
fn a_damaged_setting_costs_no_other() {
    let home = Home::with_file(FILE, &sample("settings-5.ron").replace("level: 7", "level: 77"));
    let opened = home.open();
    assert!(matches!(opened.unusable_settings, Some(UnusableSettings::SetAside(_))));
    assert_eq!(opened.settings, Settings { level: Level::default(), ..frozen("settings-5.ron") });
    assert_eq!(home.open().settings, opened.settings);
}

#[test]
fn newer_settings_are_never_overwritten() {
    let newer = "Settings(version: 99, clock: Fischer(5, 3))";
    let home = Home::with_file(FILE, newer);
    let mut opened = home.open();
    assert!(matches!(opened.unusable_settings, Some(UnusableSettings::LeftAlone(_))));
    save(&mut opened.store, opened.settings);
    assert_eq!(home.read(FILE), newer);
}

#[test]
#[cfg(unix)]
fn a_file_that_becomes_unusable_while_the_app_runs_is_not_replaced() {
    let home = Home::new();
    let OpenedStore { mut store, settings, .. } = home.open();
    save(&mut store, settings.clone());
    let path = home.folders().config.join(FILE);
    // A link to itself cannot be read, even by a user who may read anything.
    std::fs::remove_file(&path).unwrap();
    std::os::unix::fs::symlink(&path, &path).unwrap();

    store.handle(StoreRequest::SaveSettings(Settings { move_numbers: true, ..settings }));
    assert!(!store.flush().is_empty());
    assert!(path.is_symlink());
}
