//! A database that is damaged, newer or not ours, and what a rebuild makes of it.
//!
//! The `tournament` has four games. The table `blocks` holds the index, and `games` the games.

use std::fs;

use gomoku_engine::Stop;
use gomoku_library::{ImportReport, LibraryError};

use super::rebuild;
use crate::schema::{PAGE_SIZE, VERSION};
use crate::testing::{Home, many, names, played, tournament};

fn database_bytes(home: &Home) -> Vec<u8> {
    fs::read(home.folders().library()).unwrap()
}

#[test]
fn a_damaged_index_is_reported_and_rebuilt() {
    for damage in ["DROP TABLE blocks; DROP TABLE own", "UPDATE blocks SET entries = x'0102'"] {
        let home = Home::with(&tournament());
        home.import(home.save("more.ron", &many(3)));
        home.save("games/mine.ron", &[played("Me, You, 2024, *", "a1")]);
        let before = home.all();

        // The user's own game is found all the same.
        home.sql(damage);
        assert_eq!(home.all().failure, Some(LibraryError::DamagedIndex));
        assert_eq!(names(&home.all()), "Me-You");

        // The rebuild indexes the 4 + 3 imported games.
        assert_eq!(rebuild(&home).added, 7);
        let after = home.all();
        assert_eq!(names(&after), names(&before));
        assert_eq!(after.collections, before.collections);
    }
}

#[test]
fn a_cancelled_rebuild_leaves_the_old_index() {
    let home = Home::with(&tournament());
    let stop = Stop::default();
    let search_and_cancel = |_: &ImportReport| {
        assert_eq!(home.all().games.len(), 4);
        stop.raise();
    };
    assert!(home.library().rebuild(&stop, search_and_cancel).cancelled);
    assert_eq!(home.all().games.len(), 4);
}

#[test]
fn one_damaged_game_hides_no_other_and_can_be_imported_again() {
    let home = Home::with(&tournament());
    home.sql("UPDATE games SET record = x'7801ffff' WHERE id = 2");
    assert_eq!(home.all().failure, Some(LibraryError::DamagedIndex));
    assert_eq!(home.all().games.len(), 3);

    assert_eq!(rebuild(&home).left_out, 1);
    assert_eq!(home.all().failure, None);
    assert_eq!(home.import(home.path().join("cup.ron")).added, 1);
}

#[test]
fn a_rebuild_saves_every_game_that_a_damaged_file_still_holds() {
    const GAMES: usize = 600;
    let sound_home = Home::with(&many(GAMES));
    let sound = database_bytes(&sound_home);

    // Each of the database's pages is zeroed in turn.
    let mut losses_by_page = Vec::new();
    for page in 0..sound.len() / PAGE_SIZE {
        let mut damaged = sound.clone();
        damaged[page * PAGE_SIZE..][..PAGE_SIZE].fill(0);
        let home = Home::new();
        home.write("library.db", &damaged);

        let report = rebuild(&home);
        assert_eq!(report.failure, None, "page {page}");
        assert_eq!(home.all().failure, None, "page {page}");
        if let Some(kept) = report.set_aside {
            assert!(fs::read(kept).unwrap() == damaged, "page {page}: the damaged file is kept");
        }
        assert_eq!(report.added + report.left_out, GAMES, "page {page}");
        assert_eq!(home.import(sound_home.path().join("cup.ron")).added, report.left_out);
        losses_by_page.push(report.left_out);
    }
    // A game is lost only with the page that it is on. The first page has the tables' definitions.
    assert!(losses_by_page.iter().sum::<usize>() <= GAMES, "{losses_by_page:?}");
    assert_eq!(losses_by_page[0], 0);
}

/// Checks that nothing writes to `home`'s database, and that the player's own games are still
/// found. Returns the errors of a search, an import and a rebuild.
fn errors_with_unusable_database(home: &Home) -> [Option<LibraryError>; 3] {
    let before = database_bytes(home);
    home.save("games/mine.ron", &[played("Me, You, , *", "a1")]);
    assert_eq!(names(&home.all()), "Me-You");
    let import = home.import(home.save("more.ron", &many(3)));
    let errors = [home.all().failure, import.failure, rebuild(home).failure];
    assert!(database_bytes(home) == before, "the database was written to");
    errors
}

#[test]
fn a_newer_database_is_left_as_it_is_and_hides_no_own_game() {
    let home = Home::with(&tournament());
    home.sql("PRAGMA user_version = 99");
    for error in errors_with_unusable_database(&home) {
        assert_eq!(error, Some(LibraryError::Newer(99)));
    }
}

#[test]
fn another_programs_file_is_left_as_it_is_and_hides_no_own_game() {
    let with_foreign_database = Home::with(&tournament());
    with_foreign_database.sql("PRAGMA application_id = 7");
    let with_text_file = Home::with(&tournament());
    with_text_file.write("library.db", "not a database, but someone's text");

    for home in [with_foreign_database, with_text_file] {
        for error in errors_with_unusable_database(&home) {
            assert!(matches!(error, Some(LibraryError::Damaged(_))), "{error:?}");
        }
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    let sample = include_bytes!("../../../../tests/samples/version-2.ron");
    let home = Home::with(&gomoku_record::read_own_format(sample).unwrap());

    // The snapshot has the tables, and the sample's entries in the index and identities.
    let db = rusqlite::Connection::open(home.folders().library()).unwrap();
    let sql = "SELECT sql FROM sqlite_schema WHERE sql NOT NULL
        UNION ALL SELECT hex(entries) FROM blocks
        UNION ALL SELECT format('%d', identity) FROM games";
    let mut select = db.prepare(sql).unwrap();
    let lines = select.query_map([], |row| Ok(row.get::<_, String>(0)? + "\n")).unwrap();
    let snapshot: String = lines.map(Result::unwrap).collect();
    gomoku_record::schema_check::compare("library", VERSION as u32, &snapshot);
}
