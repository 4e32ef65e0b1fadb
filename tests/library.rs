//! `gomoku-cli library`, from outside.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

fn library(home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    command
        .env("GOMOKU_HOME", home)
        .current_dir(home)
        .arg("library")
        .args(arguments.split_whitespace());
    command
}

fn search(home: &Path, flags: &str) -> Value {
    let done = library(home, &format!("search --json {flags}")).assert().success().stderr("");
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

#[test]
fn each_frozen_database_is_searched_rebuilt_and_knows_its_games() {
    (1..=4).for_each(|version| check_frozen(&format!("library-{version}.db")));
}

/// Each was made by importing `library-1.sgf` and `version-1.ron`.
fn check_frozen(sample: &str) {
    let (home, samples) = (TempDir::new().unwrap(), Path::new(SAMPLES));
    let home = home.path();
    fs::copy(samples.join(sample), home.join("library.db")).unwrap();
    let flags = "--player juri --from 2019-05 --to 2019 --rule renju --result black --opening kagetsu \
        --moves g7g8h8";
    let (all, one) = (search(home, ""), search(home, flags));
    assert_eq!((&all["count"], &one["count"]), (&json!(7), &json!(1)));
    assert_eq!(one["games"][0]["moves"], json!(["h8", "h9", "i9", "g7"]));
    assert_eq!(one["next"][0]["move"], "i9");

    let mut again = library(home, "import");
    again.args(["library-1.sgf", "version-1.ron"].map(|name| samples.join(name)));
    again.assert().success().stdout("0 added, 7 already there, 0 left out, 0 files with no game\n");
    library(home, "rebuild").assert().success().stdout("7 indexed, 0 damaged\n");
    assert_eq!((search(home, ""), search(home, flags)), (all, one));
}

#[test]
fn a_killed_import_loses_nothing_and_can_be_finished() {
    const GAMES: u64 = 12_000;
    let home = TempDir::new().unwrap();
    let home = home.path();
    let count = |flags| search(home, flags)["count"].as_u64().unwrap();
    library(home, "import").arg(Path::new(SAMPLES).join("library-1.sgf")).assert().success();
    let before = search(home, "--player juri");
    let games = (0..GAMES).map(|n| format!("(;GM[4]SZ[15]PB[New {n}];B[aa];W[bb];B[cc])"));
    fs::write(home.join("many.sgf"), games.collect::<String>()).unwrap();

    // The searches also stand for a second window.
    let mut import = library(home, "import many.sgf").stdout(Stdio::null()).spawn().unwrap();
    while count("--player new") == 0 && import.try_wait().unwrap().is_none() {}
    import.kill().and_then(|()| import.wait()).unwrap();
    assert_eq!(search(home, "--player juri"), before);

    let kept = count("--player new");
    assert!(kept > 0);
    let rest =
        format!("{} added, {kept} already there, 0 left out, 0 files with no game\n", GAMES - kept);
    library(home, "import many.sgf").assert().success().stdout(rest);
    assert_eq!(count("--moves a15b14"), GAMES);
}

#[test]
fn bad_input_is_named() {
    let home = TempDir::new().unwrap();
    let error = |arguments, code| {
        let done = library(home.path(), arguments).assert().code(code);
        String::from_utf8(done.get_output().stderr.clone()).unwrap()
    };
    assert!(error("search --from May", 2).contains("write a date as 2019"));
    assert!(error("search --opening D14", 2).contains("expected D1 to D13"));
    assert!(error("search --moves h8h8", 1).contains("h8 is occupied"));
    assert!(error("import nothing.sgf", 1).contains("nothing.sgf: left out"));
    fs::write(home.path().join("library.db"), "Some other file of that name").unwrap();
    assert!(error("search", 1).contains("library.db: it is damaged"));
}

/// Three replies to h8, with a title in the comment, the last in windows-1251.
const LIBRARY: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x78\x08Title\x08Body\0\0\x87\xc1\0\x01c\0\x88\xc0\x01\x48\
    \xd7\xb8\xf0\xed\xfb\xe5 \xe2\xfb\xe8\xe3\xf0\xfb\xe2\xe0\xfe\xf2\0";

#[test]
fn an_imported_library_is_exported_by_its_name_as_it_came() {
    let home = TempDir::new().unwrap();
    let home = home.path();
    fs::write(home.join("Mine.lib"), LIBRARY).unwrap();
    library(home, "import Mine.lib").assert().success();
    library(home, "export out.lib --book Mine").assert().success().stderr("");
    assert_eq!(fs::read(home.join("out.lib")).unwrap(), LIBRARY);
    library(home, "export out.lib --book Mine --to-encoding latin1")
        .assert()
        .success()
        .stderr("warning: RenLib .lib cannot hold some characters in names or comments\n");
    library(home, "export Mine.lib --book Mine").assert().code(1);
    library(home, "export out.sgf --book Mine")
        .assert()
        .stderr("warning: SGF cannot hold the rule\n");
    library(home, "export out.sgf --book Other")
        .assert()
        .code(1)
        .stderr("error: no book is named \"Other\"; you have \"Mine\"\n");
    library(home, "import Mine.lib --rule freestyle").assert().success();
    library(home, "export out.sgf --book Mine").assert().success();
    let sgf = fs::read_to_string(home.join("out.sgf")).unwrap();
    assert!(sgf.contains("RU[Freestyle]") && sgf.contains("Чёрные выигрывают"), "{sgf}");
}
