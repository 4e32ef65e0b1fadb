//! When a book's edits reach the disk, and what happens if the disk refuses them.

use gomoku_app::screens::book::BookToOpen;
use gomoku_app::screens::book::Change::{Comment, Play};
use gomoku_app::screens::book::Event::{Change, Step};
use gomoku_app::screens::{Nav, Route};
use gomoku_app::services::quit::Quitting;
use gomoku_app::{Event, Notice};
use gomoku_book::Book;
use gomoku_book::testing::{entry_at, sample_tree};
use gomoku_database::testing::Home;
use gomoku_library::BookMetadata;
use gomoku_rules::testing::point;

use crate::Rig;

/// The version of the books' database that the app writes.
const CURRENT_VERSION: u32 = 2;
/// The app refuses to write to a database of this version.
const FUTURE_VERSION: u32 = 99;

fn set_database_version(rig: &Rig, version: u32) {
    let database = rusqlite::Connection::open(rig.home.folders().books()).unwrap();
    database.execute_batch(&format!("PRAGMA user_version = {version}")).unwrap();
}

#[test]
fn an_edit_that_the_disk_refused_is_saved_with_the_next() {
    let mut rig = Rig::with_book(Home::new());
    set_database_version(&rig, FUTURE_VERSION);
    rig.press("a1");
    rig.run_effects();
    assert!(matches!(rig.notices(), [Notice::BookNotSaved(_)]));

    // The next edit saves both, so replaying them later is no edit.
    set_database_version(&rig, CURRENT_VERSION);
    rig.press("b2");
    rig.run_effects();
    assert!(rig.notices().is_empty());
    rig.open_book();
    rig.send_all([Change(Play(Some(point("a1")))), Step(1)]);
    assert_eq!(rig.moves(), "a1 b2");
    assert!(!rig.book().editor.can_undo(), "the book had both moves");
}

#[test]
fn a_refused_edit_outlives_its_screen_and_holds_up_quitting_until_it_is_saved() {
    let mut rig = Rig::with_book(Home::new());
    let positions = rig.book_positions();
    set_database_version(&rig, FUTURE_VERSION);
    rig.press("a1 b2");
    rig.run_effects();

    // The book is opened again as the disk has it, and gets the two unsaved positions back.
    let as_stored = BookMetadata { positions, ..rig.book().editor.metadata().clone() };
    rig.go(Nav::Home);
    rig.open(Route::Book(BookToOpen::new(as_stored, Book::from_record(&sample_tree())).into()));
    assert_eq!(rig.book_positions(), positions + 2);

    // Quitting waits while the disk refuses.
    rig.send(Event::Quit);
    rig.run_effects();
    assert!(matches!(rig.app.quitting, Quitting::WaitingForBooks));
    assert!(rig.app.cx.book_saves.failure().is_some());

    // A second try saves the edit, and nothing is left to wait for.
    set_database_version(&rig, CURRENT_VERSION);
    rig.send(Event::Quit);
    rig.run_effects();
    assert!(matches!(rig.app.quitting, Quitting::No));
    assert_eq!(Rig::with_book(rig.home).book_positions(), positions + 2);
}

#[test]
fn typing_is_saved_once_a_second_and_not_for_each_key() {
    let mut rig = Rig::with_book(Home::new());
    let stored_comment = |rig: &Rig| {
        let book = rig.home.library().book_named("Flowers").unwrap().unwrap().book;
        entry_at(&book, "h8").unwrap().comment.clone()
    };
    rig.press("h8");
    for text in ["O", "On", "One"] {
        rig.send(Change(Comment(text.into())));
    }
    rig.run_effects();
    assert_eq!(stored_comment(&rig), "");

    rig.wait_ms(1000);
    rig.run_effects();
    assert_eq!(stored_comment(&rig), "One");
    assert_eq!(rig.app.deadline(), None);
}
