//! Runs `gomoku-cli library` as a user would, each time in a temporary home folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use assert_cmd::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

const FAILURE: i32 = 1;
const WRONG_USAGE: i32 = 2;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

/// A temporary folder, which is both the app's home and the working directory.
struct Home {
    folder: TempDir,
}

impl Home {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Makes the command `gomoku-cli library ARGUMENTS`.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
        command.env("GOMOKU_HOME", self.folder.path());
        command.current_dir(self.folder.path());
        command.arg("library").args(arguments.split_whitespace());
        command
    }

    fn search(&self, flags: &str) -> Value {
        let run = self.command(&format!("search --json {flags}")).assert().success().stderr("");
        serde_json::from_slice(&run.get_output().stdout).unwrap()
    }

    fn count(&self, flags: &str) -> u64 {
        self.search(flags)["count"].as_u64().unwrap()
    }

    /// Runs a command that must end with `status`, and returns its standard error.
    fn errors(&self, arguments: &str, status: i32) -> String {
        let run = self.command(arguments).assert().code(status);
        String::from_utf8(run.get_output().stderr.clone()).unwrap()
    }
}

#[test]
fn each_frozen_database_is_searched_rebuilt_and_knows_its_games() {
    for version in 1..=4 {
        check_frozen_database(&format!("library-{version}.db"));
    }
}

/// A *frozen* database is a sample of one version of the format, which must always open. Each was
/// made by importing `library-1.sgf` and `version-1.ron`.
fn check_frozen_database(name: &str) {
    let home = Home::new();
    fs::copy(sample(name), home.path("library.db")).unwrap();
    let all_games = home.search("");
    assert_eq!(all_games["count"], 7);

    // `g7g8h8` gives the position after the game's `h8 h9 i9`, mirrored in a diagonal. The game's
    // next move, g7, is mirrored to match, which makes it i9.
    let every_filter = "--player juri --from 2019-05 --to 2019 --rule renju --result black \
        --opening kagetsu --moves g7g8h8";
    let one_game = home.search(every_filter);
    assert_eq!(one_game["count"], 1);
    assert_eq!(one_game["games"][0]["moves"], json!(["h8", "h9", "i9", "g7"]));
    assert_eq!(one_game["next"][0]["move"], "i9");

    // The database knows the games of both files, and a rebuild changes no result.
    home.command("import")
        .args([sample("library-1.sgf"), sample("version-1.ron")])
        .assert()
        .success()
        .stdout("0 added, 7 already there, 0 left out, 0 files with no game\n");
    home.command("rebuild").assert().success().stdout("7 indexed, 0 damaged\n");
    assert_eq!(home.search(""), all_games);
    assert_eq!(home.search(every_filter), one_game);
}

#[test]
fn a_killed_import_loses_nothing_and_can_be_finished() {
    const GAMES: u64 = 12_000;
    let home = Home::new();
    home.command("import").arg(sample("library-1.sgf")).assert().success();
    let earlier_games = home.search("--player juri");
    let game = |number| format!("(;GM[4]SZ[15]PB[New {number}];B[aa];W[bb];B[cc])");
    fs::write(home.path("many.sgf"), (0..GAMES).map(game).collect::<String>()).unwrap();

    // The import is killed as soon as it has written anything. The searches that watch for that
    // also show that another process can read the library meanwhile.
    let mut import = home.command("import many.sgf").stdout(Stdio::null()).spawn().unwrap();
    while home.count("--player new") == 0 && import.try_wait().unwrap().is_none() {}
    import.kill().unwrap();
    import.wait().unwrap();
    assert_eq!(home.search("--player juri"), earlier_games);

    // Running the import again adds just the games that are missing.
    let kept = home.count("--player new");
    assert!(kept > 0);
    let rest = GAMES - kept;
    let summary = format!("{rest} added, {kept} already there, 0 left out, 0 files with no game\n");
    home.command("import many.sgf").assert().success().stdout(summary);
    // These are SGF's `aa` and `bb`.
    assert_eq!(home.count("--moves a15b14"), GAMES);
}

#[test]
fn bad_input_is_reported() {
    let home = Home::new();
    assert!(home.errors("search --from May", WRONG_USAGE).contains("write a date as 2019"));
    assert!(home.errors("search --opening D14", WRONG_USAGE).contains("expected D1 to D13"));
    assert!(home.errors("search --moves h8h8", FAILURE).contains("h8 is occupied"));
    assert!(home.errors("import nothing.sgf", FAILURE).contains("nothing.sgf: left out"));

    fs::write(home.path("library.db"), "Some other file of that name").unwrap();
    assert!(home.errors("search", FAILURE).contains("library.db: it is damaged"));
}

/// A RenLib file with three replies to h8. The comment on h8 has a title, and the comment on the
/// last reply is in Russian, encoded as windows-1251.
const RENLIB_FILE: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x78\x08Title\x08Body\0\0\x87\xc1\0\x01c\0\x88\xc0\x01\x48\
    \xd7\xb8\xf0\xed\xfb\xe5 \xe2\xfb\xe8\xe3\xf0\xfb\xe2\xe0\xfe\xf2\0";

#[test]
fn an_imported_renlib_file_is_exported_by_its_name_as_it_came() {
    let home = Home::new();
    fs::write(home.path("Mine.lib"), RENLIB_FILE).unwrap();
    home.command("import Mine.lib").assert().success();
    home.command("export out.lib --book Mine").assert().success().stderr("");
    assert_eq!(fs::read(home.path("out.lib")).unwrap(), RENLIB_FILE);

    // Latin-1 has no Russian letters.
    home.command("export out.lib --book Mine --to-encoding latin1")
        .assert()
        .success()
        .stderr("warning: RenLib .lib cannot hold some characters in names or comments\n");

    // The file that the book came from is not overwritten.
    home.command("export Mine.lib --book Mine").assert().code(FAILURE);
    home.command("export out.sgf --book Mine")
        .assert()
        .stderr("warning: SGF cannot hold the rule\n");
    assert_eq!(
        home.errors("export out.sgf --book Other", FAILURE),
        "error: no book is named \"Other\"; you have \"Mine\"\n"
    );

    // Importing the file again with a rule gives the book that rule.
    home.command("import Mine.lib --rule freestyle").assert().success();
    home.command("export out.sgf --book Mine").assert().success();
    let sgf = fs::read_to_string(home.path("out.sgf")).unwrap();
    assert!(sgf.contains("RU[Freestyle]"), "{sgf}");
    assert!(sgf.contains("Чёрные выигрывают"), "{sgf}");
}
