use std::fs;
use std::time::Duration;

use gomoku_record::ReadError;
use gomoku_rules::testing::{any_game, game, seeded};
use gomoku_rules::{Game, Level, OpeningRule, Player, Rule, Size, Style, TimeControl};
use proptest::prelude::*;
use tempfile::TempDir;

use super::*;

const FROZEN_SETTINGS: &str = include_str!("../../../tests/samples/settings-1.ron");

fn window(home: &TempDir) -> Store {
    Store::open(Folders::under(home.path())).store
}

fn between_friends(game: Game) -> Arc<Record> {
    Arc::new(Record::new(Player::Person(String::new()), Player::Person(String::new()), game))
}

fn save(store: &mut Store, id: GameId, moves: &str) -> Vec<StoreReply> {
    store.handle(StoreRequest::SaveGame(id, between_friends(game(Rule::Freestyle, moves))));
    store.flush()
}

fn list(store: &mut Store) -> SavedGameList {
    match store.handle(StoreRequest::ListGames { revision: 0 }) {
        Some(StoreReply::GamesListed { revision: 0, list: listing }) => listing,
        other => panic!("{other:?}"),
    }
}

/// How many moves each game has, as a new window finds them.
fn lengths(home: &TempDir) -> Vec<usize> {
    let games = list(&mut window(home)).games;
    let mut lengths: Vec<_> = games.iter().map(|it| it.record.game.past().count()).collect();
    lengths.sort();
    lengths
}

fn files(home: &TempDir) -> Vec<PathBuf> {
    fs::read_dir(home.path().join("games")).unwrap().map(|file| file.unwrap().path()).collect()
}

fn with_settings(text: &str) -> (TempDir, Store, Settings, Option<UnusableSettings>) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.ron"), text).unwrap();
    let OpenedStore { store, settings, unusable_settings: unusable } =
        Store::open(Folders::under(home.path()));
    (home, store, settings, unusable)
}

fn save_settings(store: &mut Store, home: &TempDir, settings: Settings) -> String {
    store.handle(StoreRequest::SaveSettings(settings));
    assert!(store.flush().is_empty());
    fs::read_to_string(home.path().join("settings.ron")).unwrap()
}

#[test]
fn a_game_keeps_one_file_until_it_has_no_move() {
    let home = TempDir::new().unwrap();
    let (mut store, id) = (window(&home), GameId::fresh());
    save(&mut store, id, "h8");
    save(&mut store, id, "h8 i9");
    assert_eq!((files(&home).len(), lengths(&home)), (1, vec![2]));
    store.handle(StoreRequest::DiscardGame(id));
    assert!(files(&home).is_empty());
}

#[test]
fn two_windows_that_continue_one_game_each_keep_their_own() {
    let home = TempDir::new().unwrap();
    let (mut one, mut two, id) = (window(&home), window(&home), GameId::fresh());
    save(&mut one, id, "h8");
    let same_game = list(&mut two).games[0].id;
    save(&mut two, same_game, "h8 a1");
    save(&mut one, id, "h8 i9 j10");
    save(&mut two, same_game, "h8 a1 a2 a3");
    assert_eq!(lengths(&home), [3, 4]);
}

#[test]
fn undoing_every_move_spares_what_another_window_has_played() {
    let home = TempDir::new().unwrap();
    let (mut one, mut two, id) = (window(&home), window(&home), GameId::fresh());
    save(&mut one, id, "h8");
    let same_game = list(&mut two).games[0].id;
    save(&mut two, same_game, "h8 a1");
    one.handle(StoreRequest::DiscardGame(id));
    assert_eq!(lengths(&home), [2]);
}

#[test]
fn a_deleted_game_waits_in_the_trash_and_comes_back_under_its_name() {
    let home = TempDir::new().unwrap();
    let (mut store, id) = (window(&home), GameId::fresh());
    save(&mut store, id, "h8");
    let before = files(&home);
    store.handle(StoreRequest::TrashGame(id));
    assert!(files(&home).is_empty());
    assert!(home.path().join("trash").join(before[0].file_name().unwrap()).is_file());
    save(&mut store, id, "h8");
    assert_eq!(files(&home), before);
}

#[test]
fn bad_files_are_named_and_untouched_and_hide_no_game() {
    let home = TempDir::new().unwrap();
    let mut store = window(&home);
    save(&mut store, GameId::fresh(), "h8");
    let bad =
        [("cut.ron", "Gomoku(version: 1, ga"), ("empty.ron", ""), ("new.ron", "(version: 99)")];
    let path = |name| home.path().join("games").join(name);
    bad.iter().for_each(|&(name, text)| fs::write(path(name), text).unwrap());

    let listing = list(&mut store);
    assert_eq!(listing.games.len(), 1);
    assert!(listing.bad_files.iter().map(|file| &file.name).eq(bad.map(|(name, _)| name)));
    assert_eq!(listing.bad_files[2].error, ReadError::Newer(99).into());
    for (name, text) in bad {
        assert_eq!(fs::read_to_string(path(name)).unwrap(), text);
    }
}

#[test]
fn a_refused_save_is_reported_once_and_made_good_later() {
    let home = TempDir::new().unwrap();
    let (mut store, id) = (window(&home), GameId::fresh());
    // Unlike a permission, a file in the folder's place stops the superuser too.
    fs::write(home.path().join("games"), "").unwrap();
    assert!(matches!(
        save(&mut store, id, "h8")[..],
        [StoreReply::SaveStatus(FileKind::Games, Err(_))]
    ));
    assert!(save(&mut store, id, "h8 i9").is_empty());
    assert_eq!(list(&mut store).games.len(), 1);

    fs::remove_file(home.path().join("games")).unwrap();
    assert!(store.has_unsaved());
    assert!(matches!(store.flush()[..], [StoreReply::SaveStatus(FileKind::Games, Ok(()))]));
    assert_eq!((store.has_unsaved(), lengths(&home)), (false, vec![2]));
}

#[test]
fn the_last_unfinished_game_is_found_however_many_came_after_it() {
    let home = TempDir::new().unwrap();
    let mut store = window(&home);
    save(&mut store, GameId::fresh(), "h8 i9");
    fs::File::options()
        .write(true)
        .open(&files(&home)[0])
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    let finished = gomoku_record::ron::write(&[(*between_friends(game(
        Rule::Freestyle,
        "a1 a2 b1 b2 c1 c2 d1 d2 e1",
    )))
    .clone()]);
    (0..3 * RECENT_GAMES)
        .for_each(|n| fs::write(home.path().join(format!("games/{n}.ron")), &finished).unwrap());

    let is_unfinished = |game: &SavedGame| game.record.is_unfinished();
    assert!(!list(&mut store).games.iter().any(is_unfinished));
    let reports: Vec<_> =
        std::iter::from_fn(|| store.is_searching().then(|| store.flush())).flatten().collect();
    assert!(matches!(&reports[..], [StoreReply::UnfinishedGameFound(game)] if is_unfinished(game)));
    assert!(list(&mut store).games.iter().any(is_unfinished) && !store.is_searching());
}

#[test]
fn a_game_that_is_left_is_written_again_only_if_its_file_has_vanished() {
    let home = TempDir::new().unwrap();
    let (mut store, id) = (window(&home), GameId::fresh());
    save(&mut store, id, "h8");
    let mut keep = || {
        store.handle(StoreRequest::SaveGameIfMissing(
            id,
            between_friends(game(Rule::Freestyle, "h8 i9")),
        ));
        store.handle(StoreRequest::Flush);
        assert!(matches!(store.flush()[..], [StoreReply::Flushed(Ok(()))]));
        lengths(&home)
    };
    assert_eq!(keep(), [1]);
    fs::remove_dir_all(home.path().join("games")).unwrap();
    assert_eq!(keep(), [2]);
}

#[cfg(unix)]
#[test]
fn saving_writes_through_a_symbolic_link() {
    let (home, mut store, settings, _) = with_settings("(version: 1)");
    let (link, real) = (home.path().join("settings.ron"), home.path().join("real.ron"));
    fs::rename(&link, &real).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    let text = save_settings(&mut store, &home, settings);
    assert_eq!(fs::read_to_string(real).unwrap(), text);
}

#[test]
fn the_frozen_settings_open_whole() {
    let (_, _, settings, unusable) = with_settings(FROZEN_SETTINGS);
    let mut expected = Settings {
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
    };
    assert_eq!((&settings, unusable), (&expected, None));

    let club = include_str!("../../../tests/samples/settings-1-club.ron");
    let (home, mut store, settings, unusable) = with_settings(club);
    expected.opening_rule = OpeningRule::Taraguchi10;
    expected.clock = Some(TimeControl::Move(Duration::from_secs(45)));
    expected.engines.add("Yixin", "/opt/五子棋/pbrain-yixin".into());
    expected.engines.assign(EngineRole::Opponent, Some(0));
    expected.engines.assign(EngineRole::Analyst, Some(0));
    (expected.language, expected.confirm_stones) = (Language::Chinese, true);
    expected.window = Some(WindowSize::Normal(900, 640));
    expected.engine_seconds = 7.try_into().unwrap();
    assert_eq!((&settings, unusable), (&expected, None));
    save_settings(&mut store, &home, settings);
    assert_eq!(Store::open(Folders::under(home.path())).settings, expected);

    let online = include_str!("../../../tests/samples/settings-2.ron");
    let (_, _, settings, unusable) = with_settings(online);
    let (link, token) =
        ("https://club.example/#aB3".into(), "0123456789abcdef0123456789ABCDEF".into());
    (expected.name, expected.online_seat) =
        ("吴 Ann".into(), Some(OnlineSeat { link, token, is_own_host: false }));
    assert_eq!((&settings, unusable), (&expected, None));

    let (_, _, settings, unusable) =
        with_settings(include_str!("../../../tests/samples/settings-3.ron"));
    expected.ponders = true;
    assert_eq!((&settings, unusable), (&expected, None));

    let (_, _, settings, unusable) =
        with_settings(include_str!("../../../tests/samples/settings-4.ron"));
    (expected.language, expected.other_names) = (Language::Korean, "Wu, Ann; 吴安".into());
    expected.book = Some(3);
    [expected.engine_threads, expected.engine_megabytes, expected.analysis_lines] =
        [4, 1024, 5].map(|it| it.try_into().unwrap());
    assert_eq!((&settings, unusable), (&expected, None));

    let newest = include_str!("../../../tests/samples/settings-5.ron");
    let (home, mut store, settings, unusable) = with_settings(newest);
    let host = OnlineSeat {
        link: "https://club.example/".into(),
        ..expected.online_seat.clone().unwrap()
    };
    expected.online_hosts = vec![host];
    expected.mutes_chat = true;
    assert_eq!((&settings, unusable), (&expected, None));
    assert_eq!(save_settings(&mut store, &home, settings), newest);
}

#[test]
fn two_windows_keep_each_others_tokens() {
    let home = TempDir::new().unwrap();
    let open = || Store::open(Folders::under(home.path()));
    for (OpenedStore { mut store, mut settings, .. }, link) in
        [open(), open()].into_iter().zip(["a", "b"])
    {
        settings.online_hosts.push(OnlineSeat {
            link: link.into(),
            token: link.into(),
            is_own_host: false,
        });
        save_settings(&mut store, &home, settings);
    }
    assert_eq!(open().settings.online_hosts.len(), 2);
}

#[test]
fn damaged_settings_are_kept_aside() {
    let too_big = FROZEN_SETTINGS.replace("size: 19", "size: 99");
    for text in ["", &FROZEN_SETTINGS[..40], &too_big] {
        let (home, mut store, settings, unusable) = with_settings(text);
        assert_eq!(settings.size, Size::DEFAULT);
        let Some(UnusableSettings::SetAside(aside)) = unusable else { panic!("{unusable:?}") };
        assert_ne!(save_settings(&mut store, &home, settings), text);
        assert_eq!(fs::read_to_string(home.path().join(aside.name)).unwrap(), text);
    }
}

#[test]
fn a_damaged_setting_costs_no_other() {
    let whole = include_str!("../../../tests/samples/settings-5.ron");
    let (home, _, settings, unusable) = with_settings(&whole.replace("level: 7", "level: 77"));
    assert!(matches!(unusable, Some(UnusableSettings::SetAside(_))));
    assert_eq!(settings, Settings { level: Level::default(), ..with_settings(whole).2 });
    assert_eq!(Store::open(Folders::under(home.path())).settings, settings);
}

#[test]
fn newer_settings_are_never_overwritten() {
    let newer = "Settings(version: 99, clock: Fischer(5, 3))";
    let (home, mut store, settings, unusable) = with_settings(newer);
    assert!(matches!(unusable, Some(UnusableSettings::LeftAlone(_))));
    assert_eq!(save_settings(&mut store, &home, settings), newer);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_last_save_of_each_game_is_what_a_new_window_finds(
        saves in prop::collection::vec((0..3_usize, any_game(), 0..120_usize), 1..6),
    ) {
        let home = TempDir::new().unwrap();
        let (mut store, ids) = (window(&home), [(); 3].map(|()| GameId::fresh()));
        let text = |record: &Record| gomoku_record::ron::write(std::slice::from_ref(record));
        let mut last = BTreeMap::new();
        for (which, mut game, cursor) in saves {
            game.seek(cursor);
            let record = between_friends(game);
            last.insert(which, text(&record));
            store.handle(StoreRequest::SaveGame(ids[which], record));
            store.flush();
        }
        let mut expected: Vec<_> = last.into_values().collect();
        let games = list(&mut window(&home)).games;
        let mut found: Vec<_> = games.iter().map(|game| text(&game.record)).collect();
        expected.sort();
        found.sort();
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn a_window_saves_only_the_settings_that_it_changed() {
    let (home, mut first, old, _) = with_settings("(version: 1, level: 7)");
    let size = Some(WindowSize::Maximised);
    save_settings(&mut window(&home), &home, Settings { sound: false, ..old.clone() });
    save_settings(&mut first, &home, Settings { move_numbers: true, ..old.clone() });
    save_settings(&mut first, &home, Settings { window: size, ..old.clone() });
    let kept = Store::open(Folders::under(home.path())).settings;
    assert_eq!(kept, Settings { sound: false, window: size, ..old.clone() });

    fs::write(home.path().join("settings.ron"), "(version: 99)").unwrap();
    assert_eq!(save_settings(&mut first, &home, old), "(version: 99)");
}

#[test]
fn every_kind_of_file_is_mended_after_a_power_cut() {
    let (home, mut store, settings, _) = with_settings(FROZEN_SETTINGS);
    save(&mut store, GameId::fresh(), "h8 i9");
    store.handle(StoreRequest::SaveProgress(Progress { best_run: 3, ..Progress::default() }));
    store.handle(StoreRequest::SaveSettings(settings));
    store.flush();
    drop(store);
    let [settings, progress] = ["settings.ron", "progress.ron"].map(|it| home.path().join(it));
    for (kind, path) in
        [("games", &files(&home)[0]), ("settings", &settings), ("progress", &progress)]
    {
        let whole = fs::read(path).unwrap();
        let spares = Folders::under(home.path()).spares(kind);
        assert_eq!(fs::read_dir(&spares).unwrap().count(), 0);
        fs::write(spares.join(path.file_name().unwrap()).with_added_extension("1"), &whole)
            .unwrap();
        fs::write(path, &whole[..whole.len() / 2]).unwrap();
        drop(window(&home));
        assert_eq!(fs::read(path).unwrap(), whole);
    }
}
