//! Editing, deleting and restoring imported games and collections.
//!
//! The `tournament` has four games, which `names` writes as Jüri-Mei, Mei-中村, Olga-Jüri and
//! Olga-Mei. `Home::with` imports them as the collection `cup.ron`.

use gomoku_library::{LibraryError, Query, Scope};
use gomoku_record::Heading;

use super::{game_count, imported_id, rebuild, with_words};
use crate::testing::{Home, many, names, tournament};

/// Returns how many games each collection has, in the order of their names.
fn collection_sizes(home: &Home) -> Vec<usize> {
    home.all().collections.iter().map(|collection| collection.games).collect()
}

#[test]
fn an_imported_game_is_renamed_deleted_and_restored() {
    let home = Home::with(&tournament());
    let library = home.library();
    let id = imported_id(&home.all().games[0]);

    let old_heading = library.load_game(id).unwrap().heading();
    library.set_heading(id, &Heading { title: "The final".into(), ..old_heading }).unwrap();
    assert_eq!(names(&home.search(&with_words("final"))), "Jüri-Mei");

    let deleted = library.delete_game(id).unwrap();
    assert_eq!(names(&home.all()), "Mei-中村 Olga-Jüri Olga-Mei");
    assert_eq!(library.load_game(id).unwrap_err(), LibraryError::Gone);

    library.restore(&deleted).unwrap();
    assert_eq!(names(&home.search(&with_words("final"))), "Jüri-Mei");
    assert_eq!(collection_sizes(&home), [4]);
}

#[test]
fn a_removed_collection_can_be_restored_until_the_next_import() {
    let home = Home::with(&tournament());
    home.import(home.save("more.ron", &many(3)));
    let library = home.library();
    let cup = home.all().collections.remove(0);

    let deleted = library.remove_collection(cup.clone()).unwrap();
    assert_eq!(game_count(&home), 3);

    library.restore(&deleted).unwrap();
    let only_cup = Query { scope: Scope::Collection(cup.id), ..Query::default() };
    assert_eq!(home.search(&only_cup).results.games(), 4);
    assert_eq!(game_count(&home), 7);

    // An import deletes the removed games for good, so it adds all four anew.
    library.remove_collection(cup).unwrap();
    assert_eq!(home.import(home.path().join("cup.ron")).added, 4);
    assert_eq!(library.restore(&deleted), Err(LibraryError::Gone));
}

#[test]
fn a_game_stays_for_as_long_as_any_collection_that_has_it() {
    let home = Home::with(&tournament());
    let mut three_new_and_two_known = many(3);
    three_new_and_two_known.extend(tournament().drain(1..3));
    home.import(home.save("more.ron", &three_new_and_two_known));
    // A game counts for the first collection that had it.
    assert_eq!(collection_sizes(&home), [4, 3]);
    let library = home.library();
    let [cup, more] = home.all().collections.try_into().unwrap();

    // The two games that both files have pass to the other collection.
    let deleted_cup = library.remove_collection(cup).unwrap();
    assert_eq!(collection_sizes(&home), [5]);
    assert_eq!(game_count(&home), 5);

    library.remove_collection(more).unwrap();
    assert_eq!(game_count(&home), 0);

    library.restore(&deleted_cup).unwrap();
    assert_eq!(collection_sizes(&home), [4]);
    assert_eq!(rebuild(&home).added, 4);
}
