//! Importing files and folders: what is added, what is a duplicate, and what is left out.
//!
//! The `tournament` has four games, and `many(count)` makes so many different ones.

use std::path::{Path, PathBuf};

use gomoku_engine::Stop;
use gomoku_library::{ImportIssue, ImportIssueKind, ImportReport, ResultKind};
use gomoku_record::{ExportFormat, ReadError, ReadHints};
use gomoku_rules::Rule;

use super::{game_count, load_first_game};
use crate::index::GAMES_PER_BLOCK;
use crate::testing::{Home, many, tournament};

/// The game `h8 h9`, which Ann won, with a comment of two lines.
const SGF: &str = "(;GM[4]SZ[15]PB[Ann]PW[Bo]DT[2018-01-02]RE[B+];B[hh]C[one\ntwo];W[hg])";

/// The totals of an import that did not fail.
#[derive(Debug, PartialEq)]
struct Totals {
    added: usize,
    duplicates: usize,
    left_out: usize,
    other_files: usize,
}

const NOTHING: Totals = Totals { added: 0, duplicates: 0, left_out: 0, other_files: 0 };

fn totals(report: &ImportReport) -> Totals {
    assert_eq!(report.failure, None);
    let ImportReport { added, duplicates, left_out, other_files, .. } = *report;
    Totals { added, duplicates, left_out, other_files }
}

/// Returns each collection's name and number of games.
fn collections(home: &Home) -> Vec<(PathBuf, usize)> {
    let collections = home.all().collections.into_iter();
    collections.map(|collection| (collection.name.into(), collection.games)).collect()
}

#[test]
fn a_folder_is_read_to_any_depth_and_what_is_left_out_is_reported() {
    let home = Home::new();
    let folder = home.path().join("old");
    home.save("old/cup.ron", &tournament());
    home.write("old/deep/er/misnamed.bak", SGF);
    home.write("old/list.txt", "h8 i9 j10");
    home.write("old/half.sgf", "(;GM[4]SZ[99];B[aa])(;GM[4]SZ[15];B[aa])");
    home.write("old/empty.psq", "");
    home.write("old/notes.md", "Try h8 i9 j10 j9");
    home.write("old/readme.txt", "My games");
    home.write("old/.git/hidden.sgf", "(;GM[4]SZ[15];B[cc])");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&folder, folder.join("loop")).unwrap();

    // The tournament's four games are added, and one each from `misnamed.bak`, `list.txt` and
    // `half.sgf`. The hidden folder and the link are passed over.
    let report = home.import(folder.clone());
    assert_eq!(totals(&report), Totals { added: 7, duplicates: 0, left_out: 2, other_files: 2 });
    assert_eq!(collections(&home), [("old".into(), 7)]);

    let empty = ImportIssueKind::LeftOut(ReadError::Empty.into());
    assert_eq!(report.issues[0], ImportIssue { path: folder.join("empty.psq"), kind: empty });
    assert!(report.issues[1].path.ends_with("half.sgf"));
    let without_game = report.issues.iter().filter(|issue| issue.kind == ImportIssueKind::NoGame);
    let names: Vec<_> = without_game.filter_map(|issue| issue.path.file_name()).collect();
    assert_eq!(names, ["notes.md", "readme.txt"]);
}

#[test]
fn a_missing_file_is_left_out() {
    let home = Home::new();
    let report = home.import(home.path().join("missing"));
    assert_eq!(totals(&report), Totals { left_out: 1, ..NOTHING });
}

#[test]
fn folders_of_one_name_make_a_collection_each() {
    let home = Home::new();
    let files = [("a/games/1.txt", "a1"), ("b/games/1.txt", "a2"), ("a/games/2.txt", "a3")];
    for (name, moves) in files {
        let path = home.write(name, moves);
        home.import(path.parent().map(Path::to_path_buf).unwrap());
    }
    // The first folder has the plain name, so the second needs its parent's too.
    assert_eq!(collections(&home), [("b/games".into(), 1), ("games".into(), 2)]);
}

#[test]
fn an_sgf_comes_out_of_the_library_as_it_went_in() {
    let home = Home::new();
    let sgf_tail = "PB[A]BR[5d]RE[B+R]TM[9]\n;B[hh]TE[1];AB[aa]PL[B];B[bb])\n";
    home.import(home.write("a.sgf", format!("(;{sgf_tail}")));
    let exported = load_first_game(&home).export(ExportFormat::Sgf).unwrap();
    assert!(exported.bytes.ends_with(sgf_tail.as_bytes()));
}

#[test]
fn a_game_with_no_rule_is_judged_by_the_one_given_and_is_imported_once() {
    let home = Home::new();
    // Black makes six in a row, which wins in freestyle and loses in Renju.
    let paths = [home.write("six.txt", "a8 a1 b8 a3 c8 a5 e8 o1 f8 o3 d8")];
    let import_as = |rule| {
        let hints = ReadHints { rule: Some(rule), ..ReadHints::default() };
        totals(&home.library().import(&paths, hints, &Stop::default(), |_| {}))
    };
    assert_eq!(import_as(Rule::Renju), Totals { added: 1, ..NOTHING });
    assert_eq!(import_as(Rule::Freestyle), Totals { duplicates: 1, ..NOTHING });
    assert_eq!(home.all().results.get(ResultKind::WhiteWon), 1);
}

#[test]
fn a_game_is_imported_once_whatever_its_file() {
    let home = Home::new();
    let report = home.import(home.write("a.sgf", SGF.repeat(2)));
    assert_eq!(totals(&report), Totals { added: 1, duplicates: 1, ..NOTHING });

    // The title, the line ends, a name's letter case and the form of the date make no difference.
    let mut retitled = load_first_game(&home);
    retitled.title = "Another title".into();
    let retyped = SGF.replace('\n', "\r\n").replace("Ann", "ANN").replace("-0", ".");
    for path in [home.save("b.ron", &[retitled]), home.write("c.sgf", retyped)] {
        assert_eq!(totals(&home.import(path)), Totals { duplicates: 1, ..NOTHING });
    }
    assert_eq!(home.all().collections.len(), 1);
}

#[test]
fn a_game_that_differs_in_anything_worth_keeping_is_no_duplicate() {
    let home = Home::new();
    home.import(home.write("a.sgf", SGF));
    for (from, to) in [
        ("Bo", "Cy"),
        ("-02", "-03"),
        ("B+", "W+"),
        ("two", "three"),
        ("W[hg]", "W[hi]"),
        (";W[hg]", "(;W[hg])(;W[aa])"),
        ("W[hg]", "W[hg]TR[aa]"),
        ("RE", "RO[2]RE"),
    ] {
        assert_eq!(home.import(home.write("a.sgf", SGF.replace(from, to))).added, 1, "{to}");
    }
}

#[test]
fn the_players_own_games_are_not_imported_again() {
    let home = Home::new();
    home.save("games/mine.ron", &tournament()[..1]);
    let report = home.import(home.save("cup.ron", &tournament()));
    assert_eq!(totals(&report), Totals { added: 3, duplicates: 1, ..NOTHING });
}

#[test]
fn a_cancelled_import_keeps_what_it_read_and_the_next_adds_the_rest() {
    const GAMES: usize = GAMES_PER_BLOCK + 10;
    let home = Home::new();
    let paths = [home.save("cup.ron", &many(GAMES))];
    let stop = Stop::default();
    let cancel_at_first_update = |report: &ImportReport| {
        assert!(0.0 < report.fraction_done && report.fraction_done < 0.01);
        stop.raise();
    };
    let report = home.library().import(&paths, ReadHints::default(), &stop, cancel_at_first_update);
    assert!(report.cancelled);
    assert_eq!(report.added, 1);
    assert_eq!(game_count(&home), 1);

    let report = home.import(paths[0].clone());
    assert_eq!(totals(&report), Totals { added: GAMES - 1, duplicates: 1, ..NOTHING });
    assert_eq!(home.all().collections[0].games, GAMES);
}

#[test]
fn several_windows_make_the_database_and_import_at_once() {
    let home = Home::new();
    let games = many(300);
    let overlapping_files = [
        home.save("a.ron", &games[..200]),
        home.save("b.ron", &games[50..250]),
        home.save("c.ron", &games[100..]),
    ];
    let added: usize = std::thread::scope(|scope| {
        let windows = overlapping_files.map(|path| scope.spawn(|| totals(&home.import(path))));
        assert_eq!(home.all().failure, None);
        windows.into_iter().map(|window| window.join().unwrap().added).sum()
    });
    // Each game was added by exactly one of the windows.
    assert_eq!(added, 300);
    assert_eq!(game_count(&home), 300);
}
