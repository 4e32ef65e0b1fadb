//! Runs `gomoku-cli convert` as a user would, and checks its files, its messages and its exit status.
//!
//! The inputs are mostly SGF, in which `(…)` is a game, `B[hh]` a black stone on h8, and `C[…]` a
//! comment. Exit status 1 is a failure, and 2 is wrong usage.

use std::fs;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

/// A new folder with one file, called `in`, that holds `text`.
fn folder_with_input(text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in"), text).unwrap();
    folder
}

/// Runs `gomoku-cli` in `folder`, with arguments that are parted by spaces.
fn run(folder: &TempDir, args: &str) -> Assert {
    cargo_bin_cmd!("gomoku-cli").current_dir(folder).args(args.split(' ')).assert()
}

fn read_text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn sgf_and_ron_hold_every_game() {
    let folder = folder_with_input(include_str!("samples/version-1.ron"));
    run(&folder, "convert in a.SGF").success().stderr("warning: SGF cannot hold thinking times\n");
    run(&folder, "convert a.SGF b.ron").success().stdout("").stderr("");
    // The games are described alike after their trip through SGF.
    let before = run(&folder, "info in --json").success().get_output().stdout.clone();
    run(&folder, "info b.ron --json").success().stdout(before);
}

#[test]
fn the_user_is_told_what_is_left_out() {
    let folder = folder_with_input("(;SZ[99])\n(;B[hh]C[good];W[ig])\n(;B[aa])");
    run(&folder, "convert in out.txt --rule renju").success().stderr(
        "warning: in: line 1, column 6: a board has 9 to 22 lines, not 99; game 1 is left out\n\
         warning: a move list cannot hold games after the first; comments\n",
    );
    assert_eq!(read_text(&folder, "out.txt"), "h8 i9\n");

    // This takes the second game up to its first move, in a Chinese contest's format. 未结束 is
    // "unfinished".
    run(&folder, "convert in out.txt --game 2 --after 1 --to contest").success();
    assert_eq!(read_text(&folder, "out.txt"), "{[C5][][][未结束][][];B(H,8)}\n");
}

#[test]
fn a_page_holds_the_first_game() {
    let folder =
        folder_with_input("(;RU[Renju]PB[Ann]PW[Bo];B[hh]C[good]BL[9])\n(;RU[Renju];B[aa])");
    run(&folder, "convert in a.html").success().stderr(
        "warning: HTML cannot hold games after the first; \
         SGF's other properties, such as clocks and move annotations\n",
    );
    run(&folder, "convert in b.HTM").success();
    assert!(read_text(&folder, "a.html").contains("<title>Ann – Bo</title>"));
    assert_eq!(read_text(&folder, "a.html"), read_text(&folder, "b.HTM"));
}

#[test]
fn a_failure_leaves_the_old_file_alone() {
    let folder = folder_with_input("20x20\nh8");
    fs::write(folder.path().join("out.lib"), "old").unwrap();
    // The board is too large for the format, the input is no SGF, and `.doc` is no format.
    run(&folder, "convert in out.lib --rule renju")
        .code(1)
        .stderr("error: cannot write out.lib: the format holds only a 15x15 board, not 20x20\n");
    run(&folder, "convert in out.lib --from sgf").code(1);
    run(&folder, "convert in out.doc").code(2);
    assert_eq!(read_text(&folder, "out.lib"), "old");
    // No temporary file is left beside `in` and `out.lib`.
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = folder_with_input("");
    let file = fs::File::create(folder.path().join("in")).unwrap();
    file.set_len(513 << 20).unwrap();
    run(&folder, "info in")
        .code(1)
        .stderr("error: cannot read in: the limit is 512 MB in a file\n");
}

#[test]
fn an_input_or_a_collection_is_replaced_only_by_force() {
    let games = "(;B[hh])(;B[aa])";
    let folder = folder_with_input(games);
    fs::write(folder.path().join("keep.sgf"), games).unwrap();
    fs::write(folder.path().join("one.txt"), "h8").unwrap();
    fs::hard_link(folder.path().join("one.txt"), folder.path().join("link.txt")).unwrap();
    let match_command =
        "match level=1 level=1 --games 2 --size 9 --opening-rule pro --nodes 50 --out keep.sgf";
    // These would replace the input, a file of several games, and the input by another name.
    for command in [
        "convert in in --to sgf --game 2",
        "convert one.txt keep.sgf",
        "convert one.txt link.txt",
        match_command,
    ] {
        let refusal = run(&folder, command).code(1).get_output().stderr.clone();
        assert!(
            String::from_utf8(refusal).unwrap().ends_with("--force replaces it\n"),
            "{command}"
        );
    }
    assert_eq!(read_text(&folder, "in"), games);
    assert_eq!(read_text(&folder, "keep.sgf"), games);

    // With `--force`, the match's two games replace the file's.
    run(&folder, &format!("{match_command} --force")).success();
    assert_eq!(read_text(&folder, "keep.sgf").matches("(;GM[4]").count(), 2);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_to_and_stays_a_pipe() {
    let folder = folder_with_input("h8 i9");
    run(&folder, "convert in /dev/stdout --to moves").success().stdout("h8 i9\n");
    let pipe = folder.path().join("pipe.txt");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| read_text(&folder, "pipe.txt"));
        run(&folder, "convert in pipe.txt").success();
        assert_eq!(reader.join().unwrap(), "h8 i9\n");
    });
    assert!(!pipe.is_file());
}
