use gomoku_record::ReadError;

use super::*;
use crate::imported::BLOCK;

const SGF: &str = "(;GM[4]SZ[15]PB[Ann]PW[Bo]DT[2018-01-02]RE[B+];B[hh]C[one\ntwo];W[hg])";

fn counts(report: &ImportReport) -> [usize; 4] {
    assert_eq!(report.failure, None);
    [report.added, report.duplicates, report.left_out, report.other_files]
}

#[test]
fn a_folder_is_read_to_any_depth_and_what_is_left_out_is_named() {
    let home = Home::new();
    home.save("old/cup.ron", &tournament());
    home.write("old/deep/er/misnamed.bak", SGF);
    home.write("old/list.txt", "h8 i9 j10");
    home.write("old/half.sgf", "(;GM[4]SZ[99];B[aa])(;GM[4]SZ[15];B[aa])");
    home.write("old/empty.psq", "");
    home.write("old/notes.md", "Try h8 i9 j10 j9");
    home.write("old/readme.txt", "My games");
    home.write("old/.git/hidden.sgf", "(;GM[4]SZ[15];B[cc])");
    #[cfg(unix)]
    std::os::unix::fs::symlink(home.0.path().join("old"), home.0.path().join("old/loop")).unwrap();

    let report = home.import(home.0.path().join("old"));
    assert_eq!(counts(&report), [7, 0, 2, 2]);
    let empty = ImportIssue {
        path: home.0.path().join("old/empty.psq"),
        kind: ImportIssueKind::LeftOut(ReadError::Empty.into()),
    };
    assert_eq!(report.issues[0], empty);
    assert!(report.issues[1].path.ends_with("half.sgf"));
    let no_games = report.issues.iter().filter(|it| it.kind == ImportIssueKind::NoGame);
    assert!(no_games.map(|it| it.path.file_name().unwrap()).eq(["notes.md", "readme.txt"]));
    let collections = home.all().collections;
    assert_eq!(Vec::from_iter(collections.iter().map(|it| (&*it.name, it.games))), [("old", 7)]);
    assert_eq!(counts(&home.import(home.0.path().join("missing"))), [0, 0, 1, 0]);
}

#[test]
fn folders_of_one_name_make_a_collection_each() {
    let home = Home::new();
    for (path, moves) in [("a/games/1.txt", "a1"), ("b/games/1.txt", "a2"), ("a/games/2.txt", "a3")]
    {
        home.import(home.write(path, moves).parent().unwrap().into());
    }
    let collections =
        home.all().collections.into_iter().map(|it| (PathBuf::from(it.name), it.games));
    assert_eq!(Vec::from_iter(collections), [("b/games".into(), 1), ("games".into(), 2)]);
}

#[test]
fn an_sgf_comes_out_of_the_library_as_it_went_in() {
    let (home, text) = (Home::new(), "PB[A]BR[5d]RE[B+R]TM[9]\n;B[hh]TE[1];AB[aa]PL[B];B[bb])\n");
    home.import(home.write("a.sgf", format!("(;{text}")));
    let game = home.library().load_game(id(&home.all().games[0])).unwrap();
    assert!(
        game.export(gomoku_record::ExportFormat::Sgf).unwrap().bytes.ends_with(text.as_bytes())
    );
}

#[test]
fn a_game_with_no_rule_is_judged_by_the_one_given_and_is_imported_once() {
    let home = Home::new();
    let paths = [home.write("six.txt", "a8 a1 b8 a3 c8 a5 e8 o1 f8 o3 d8")];
    let import = |rule| {
        counts(&home.library().import(
            &paths,
            ReadHints { rule: Some(rule), ..ReadHints::default() },
            &Stop::default(),
            |_| {},
        ))
    };
    assert_eq!([import(Rule::Renju), import(Rule::Freestyle)], [[1, 0, 0, 0], [0, 1, 0, 0]]);
    assert_eq!(home.all().results.get(ResultKind::WhiteWon), 1);
}

#[test]
fn a_game_is_imported_once_whatever_its_file() {
    let home = Home::new();
    assert_eq!(counts(&home.import(home.write("a.sgf", SGF.repeat(2)))), [1, 1, 0, 0]);
    let mut game = home.library().load_game(id(&home.all().games[0])).unwrap();
    game.title = "Another title".into();
    let retyped = SGF.replace('\n', "\r\n").replace("Ann", "ANN").replace("-0", ".");
    for path in [home.save("b.ron", &[game]), home.write("c.sgf", retyped)] {
        assert_eq!(counts(&home.import(path)), [0, 1, 0, 0]);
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
    assert_eq!(counts(&home.import(home.save("cup.ron", &tournament()))), [3, 1, 0, 0]);
}

#[test]
fn a_cancelled_import_keeps_what_it_read_and_the_next_adds_the_rest() {
    let (home, stop) = (Home::new(), Stop::default());
    let path = home.save("cup.ron", &many(BLOCK + 10));
    let cancel = |report: &ImportReport| {
        assert!(0.0 < report.fraction_done && report.fraction_done < 0.01);
        stop.raise();
    };
    let report =
        home.library().import(std::slice::from_ref(&path), ReadHints::default(), &stop, cancel);
    assert_eq!((report.cancelled, report.added, home.all().results.games()), (true, 1, 1));
    assert_eq!(counts(&home.import(path)), [BLOCK + 9, 1, 0, 0]);
    assert_eq!(home.all().collections[0].games, BLOCK + 10);
}

#[test]
fn several_windows_make_the_database_and_import_at_once() {
    let (home, games) = (Home::new(), many(300));
    let paths = [0, 50, 100].map(|n| home.save(&format!("{n}.ron"), &games[n..n + 200]));
    let added: usize = std::thread::scope(|scope| {
        let windows = paths.map(|path| scope.spawn(|| counts(&home.import(path))[0]));
        assert_eq!(home.all().failure, None);
        windows.into_iter().map(|window| window.join().unwrap()).sum()
    });
    assert_eq!((added, home.all().results.games()), (300, 300));
}
