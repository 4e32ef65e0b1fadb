use super::*;
use crate::database::{PAGE_SIZE, VERSION};

fn rebuild(home: &Home) -> ImportReport {
    home.library().rebuild(&Stop::default(), |_| {})
}

#[test]
fn an_imported_game_is_renamed_deleted_and_restored() {
    let home = Home::with(&tournament());
    let (library, first) = (home.library(), id(&home.all().games[0]));
    let finals = || names(&home.search(&Query { words: "final".into(), ..Query::default() }));
    let heading = gomoku_record::Heading {
        title: "The final".into(),
        ..library.load_game(first).unwrap().heading()
    };
    library.set_heading(first, &heading).unwrap();
    assert_eq!(finals(), "Jüri-Mei");

    let removal = library.delete_game(first).unwrap();
    assert_eq!(names(&home.all()), "Mei-中村 Olga-Jüri Olga-Mei");
    assert_eq!(library.load_game(first).unwrap_err(), LibraryError::Gone);
    library.restore(&removal).unwrap();
    assert_eq!((&*finals(), home.all().collections[0].games), ("Jüri-Mei", 4));
}

#[test]
fn a_removed_collection_can_be_restored_until_the_next_import() {
    let home = Home::with(&tournament());
    home.import(home.save("more.ron", &many(3)));
    let (library, cup) = (home.library(), home.all().collections.remove(0));
    let only = Query { scope: Scope::Collection(cup.id), ..Query::default() };
    let removal = library.remove_collection(cup.clone()).unwrap();
    assert_eq!(home.all().results.games(), 3);
    library.restore(&removal).unwrap();
    assert_eq!((home.search(&only).results.games(), home.all().results.games()), (4, 7));

    library.remove_collection(cup).unwrap();
    assert_eq!(home.import(home.0.path().join("cup.ron")).added, 4);
    assert_eq!(library.restore(&removal), Err(LibraryError::Gone));
}

#[test]
fn a_game_stays_for_as_long_as_any_collection_that_has_it() {
    let home = Home::with(&tournament());
    let mut overlap = many(3);
    overlap.extend(tournament().drain(1..3));
    home.import(home.save("more.ron", &overlap));
    let library = home.library();
    let sizes = || Vec::from_iter(home.all().collections.iter().map(|it| it.games));
    let [cup, more] = home.all().collections.try_into().unwrap();
    assert_eq!(sizes(), [4, 3]);

    let removal = library.remove_collection(cup).unwrap();
    assert_eq!((sizes(), home.all().results.games()), (vec![5], 5));
    library.remove_collection(more).unwrap();
    assert_eq!(home.all().results.games(), 0);
    library.restore(&removal).unwrap();
    assert_eq!(sizes(), [4]);
    assert_eq!(rebuild(&home).added, 4);
}

#[test]
fn a_damaged_index_is_named_and_rebuilt() {
    for damage in ["DROP TABLE blocks; DROP TABLE own", "UPDATE blocks SET entries = x'0102'"] {
        let home = Home::with(&tournament());
        home.import(home.save("more.ron", &many(3)));
        home.save("games/mine.ron", &[played("Me, You, 2024, *", "a1")]);
        let before = home.all();
        home.sql(damage);
        assert_eq!(
            (home.all().failure, &*names(&home.all())),
            (Some(LibraryError::DamagedIndex), "Me-You")
        );
        assert_eq!(rebuild(&home).added, 7);
        let after = home.all();
        assert_eq!((names(&after), after.collections), (names(&before), before.collections));
    }
}

#[test]
fn a_cancelled_rebuild_leaves_the_old_index() {
    let (home, stop) = (Home::with(&tournament()), Stop::default());
    let meanwhile = |_: &ImportReport| {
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
    assert_eq!((home.all().failure, home.all().games.len()), (Some(LibraryError::DamagedIndex), 3));
    assert_eq!((rebuild(&home).left_out, home.all().failure), (1, None));
    assert_eq!(home.import(home.0.path().join("cup.ron")).added, 1);
}

#[test]
fn a_rebuild_saves_every_game_that_a_damaged_file_still_holds() {
    let sound = Home::with(&many(600));
    let bytes = fs::read(sound.folders().library()).unwrap();
    let pages = bytes.len() / PAGE_SIZE;
    let mut losses = Vec::new();
    for page in 0..pages {
        let (home, mut damaged) = (Home::new(), bytes.clone());
        damaged[page * PAGE_SIZE..][..PAGE_SIZE].fill(0);
        home.write("library.db", &damaged);
        let (report, hits) = (rebuild(&home), home.all());
        assert_eq!((&report.failure, &hits.failure), (&None, &None), "page {page}");
        assert!(report.set_aside.is_none_or(|old| fs::read(old).unwrap() == damaged));
        assert_eq!(report.added + report.left_out, 600, "page {page}");
        assert_eq!(home.import(sound.0.path().join("cup.ron")).added, report.left_out);
        losses.push(report.left_out);
    }
    // Each game is lost only with the page that it is on.
    assert!(losses.iter().sum::<usize>() <= 600 && losses[0] == 0, "{losses:?}");
}

#[test]
fn the_schema_changes_only_with_its_version() {
    let sample =
        gomoku_record::read_own_format(include_bytes!("../../../../tests/samples/version-2.ron"))
            .unwrap();
    let home = Home::with(&sample);
    let db = rusqlite::Connection::open(home.folders().library()).unwrap();
    let sql = "SELECT sql FROM sqlite_schema WHERE sql NOT NULL
        UNION ALL SELECT hex(entries) FROM blocks UNION ALL SELECT format('%d', identity) FROM games";
    let mut all = db.prepare(sql).unwrap();
    let lines = all.query_map([], |row| Ok(row.get::<_, String>(0)? + "\n")).unwrap();
    let shape: String = lines.map(Result::unwrap).collect();
    gomoku_record::schema_check::compare("library", VERSION as u32, &shape);
}

#[test]
fn a_newer_or_foreign_database_is_left_as_it_is_and_hides_no_own_game() {
    let spoilers: [fn(&Home); 3] = [
        |home| home.sql("PRAGMA user_version = 99"),
        |home| home.sql("PRAGMA application_id = 7"),
        |home| drop(home.write("library.db", "not a database, but someone's text")),
    ];
    for (number, spoil) in spoilers.into_iter().enumerate() {
        let home = Home::with(&tournament());
        spoil(&home);
        let before = fs::read(home.folders().library()).unwrap();
        home.save("games/mine.ron", &[played("Me, You, , *", "a1")]);
        assert_eq!(names(&home.all()), "Me-You");
        let import = home.import(home.save("more.ron", &many(3)));
        for failure in [home.all().failure, import.failure, rebuild(&home).failure] {
            let is_named = matches!(
                (number, &failure),
                (0, Some(LibraryError::Newer(99))) | (1.., Some(LibraryError::Damaged(_)))
            );
            assert!(is_named, "{number}: {failure:?}");
        }
        assert!(fs::read(home.folders().library()).unwrap() == before, "{number}");
    }
}
