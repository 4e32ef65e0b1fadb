use super::*;

fn rebuild(home: &Home) -> Report {
    home.library().rebuild(&Stop::default(), |_| {})
}

#[test]
fn an_imported_game_is_renamed_deleted_and_restored() {
    let home = Home::with(&tournament());
    let (library, first) = (home.library(), id(&home.all().games[0]));
    let finals = || names(&home.search(&Query { words: "final".into(), ..Query::default() }));
    library.rename(first, "The final").unwrap();
    assert_eq!(finals(), "Jüri-Mei");

    let removal = library.delete(first).unwrap();
    assert_eq!(names(&home.all()), "Mei-中村 Olga-Jüri Olga-Mei");
    assert_eq!(library.load(first).unwrap_err(), Trouble::Gone);
    library.restore(&removal).unwrap();
    assert_eq!((&*finals(), home.all().collections[0].games), ("Jüri-Mei", 4));
}

#[test]
fn a_removed_collection_can_be_restored_until_the_next_import() {
    let home = Home::with(&tournament());
    home.import(home.save("more.ron", &many(3)));
    let (library, cup) = (home.library(), home.all().collections.remove(0));
    let only = Query { scope: Scope::Collection(cup.id), ..Query::default() };
    let removal = library.remove(cup.clone()).unwrap();
    assert_eq!(home.all().score.games(), 3);
    library.restore(&removal).unwrap();
    assert_eq!((home.search(&only).score.games(), home.all().score.games()), (4, 7));

    library.remove(cup).unwrap();
    assert_eq!(home.import(home.0.path().join("cup.ron")).added, 4);
    assert_eq!(library.restore(&removal), Err(Trouble::Gone));
}

#[test]
fn a_damaged_index_is_named_and_rebuilt() {
    for damage in ["DROP TABLE blocks; DROP TABLE own", "UPDATE blocks SET entries = x'0102'"] {
        let home = Home::with(&tournament());
        home.import(home.save("more.ron", &many(3)));
        home.save("games/mine.ron", &[played("Me, You, 2024, *", "a1")]);
        let before = home.all();
        home.sql(damage);
        assert_eq!((home.all().trouble, &*names(&home.all())), (Some(Trouble::Index), "Me-You"));
        assert_eq!(rebuild(&home).added, 7);
        let after = home.all();
        assert_eq!((names(&after), after.collections), (names(&before), before.collections));
    }
}

#[test]
fn a_cancelled_rebuild_leaves_the_old_index() {
    let (home, stop) = (Home::with(&tournament()), Stop::default());
    let meanwhile = |_: &Report| {
        assert_eq!(home.all().games.len(), 4);
        stop.raise();
    };
    assert!(home.library().rebuild(&stop, meanwhile).cancelled);
    assert_eq!(home.all().games.len(), 4);
}

#[test]
fn one_damaged_game_hides_no_other_and_can_be_imported_again() {
    let home = Home::with(&tournament());
    home.sql("UPDATE games SET record = x'7801ffff' WHERE id = 2");
    assert_eq!((home.all().trouble, home.all().games.len()), (Some(Trouble::Index), 3));
    assert_eq!((rebuild(&home).left_out, home.all().trouble), (1, None));
    assert_eq!(home.import(home.0.path().join("cup.ron")).added, 1);
}

#[test]
fn a_newer_damaged_or_foreign_database_is_left_as_it_is_and_hides_no_own_game() {
    let spoilers: [fn(&Home); 4] = [
        |home| home.sql("PRAGMA user_version = 99"),
        |home| home.sql("PRAGMA application_id = 7"),
        |home| drop(home.write("library.db", "not a database, but someone's text")),
        |home| {
            drop(home.write("library.db", &fs::read(home.folders().library()).unwrap()[..20_000]))
        },
    ];
    for (number, spoil) in spoilers.into_iter().enumerate() {
        let home = Home::with(&tournament());
        spoil(&home);
        let before = fs::read(home.folders().library()).unwrap();
        home.save("games/mine.ron", &[played("Me, You, , *", "a1")]);
        assert_eq!(names(&home.all()), "Me-You");
        let import = home.import(home.save("more.ron", &many(3)));
        for trouble in [home.all().trouble, import.trouble, rebuild(&home).trouble] {
            let is_named = matches!(
                (number, &trouble),
                (0, Some(Trouble::Newer(99))) | (1.., Some(Trouble::Damaged(_)))
            );
            assert!(is_named, "{number}: {trouble:?}");
        }
        assert!(fs::read(home.folders().library()).unwrap() == before, "{number}");
    }
}
