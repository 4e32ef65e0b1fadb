//! Runs `gomoku-cli info` as a user would, and checks its output, its messages and its exit status.

use std::fs;
use std::process::Command;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

/// A file that the first release saved, with a finished game and one whose last move was taken back.
const FIRST_RELEASE_FILE: &str = "tests/samples/version-1.ron";

/// What a run that succeeded has printed.
struct Printed {
    stdout: String,
    stderr: String,
}

impl Printed {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// Runs `info` with these `flags` on a file that holds `content`.
fn info(content: &str, flags: &[&str]) -> Printed {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    let output = cargo_bin_cmd!("gomoku-cli").arg("info").arg(file.path()).args(flags).unwrap();
    Printed {
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[test]
fn json_reports_each_game_up_to_its_cursor() {
    let report = info(&fs::read_to_string(FIRST_RELEASE_FILE).unwrap(), &["--json"]).json();
    // These are the players and moves that the file holds.
    let first = json!({
        "size": 15,
        "rule": "renju",
        "rule_is_assumed": false,
        "black": "Player one",
        "white": "Computer (level 3, attacking)",
        "moves": ["h8", "i9", "pass", "o15"],
        "result": "white",
        "won_by": "resignation",
        "opening": null,
    });
    assert_eq!(report["games"][0], first);
    // The move that was taken back is beyond the second game's cursor.
    assert_eq!(report["games"][1]["moves"], json!(["e5", "a1"]));
    assert_eq!(report["games"][1]["result"], Value::Null);
}

#[test]
fn a_game_with_no_rule_is_judged_by_the_flag_or_else_with_a_warning() {
    // The row of six wins under freestyle, and is a foul that loses under Renju.
    let black_makes_six = "a8 a1 b8 a3 c8 a5 e8 o1 f8 o3 d8";

    let by_default = info(black_makes_six, &["--json"]);
    assert_eq!(by_default.json()["games"][0]["result"], "black");
    assert_eq!(by_default.json()["games"][0]["rule_is_assumed"], true);
    assert!(by_default.stderr.contains("freestyle is assumed"));

    let as_renju = info(black_makes_six, &["--json", "--rule", "renju"]);
    assert_eq!(as_renju.json()["games"][0]["result"], "white");
    assert_eq!(as_renju.json()["games"][0]["rule_is_assumed"], true);
    assert!(!as_renju.stderr.contains("freestyle is assumed"));
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let clears_screen_and_turns_text = "\x1b[2J\u{9b}2J\u{202e}";
    let file = fs::read_to_string(FIRST_RELEASE_FILE)
        .unwrap()
        .replace("Player one", clears_screen_and_turns_text);
    for flags in [&[][..], &["--json"]] {
        let stdout = info(&file, flags).stdout;
        assert!(stdout.contains("[2J"), "{stdout}");
        assert!(!stdout.contains(['\x1b', '\u{9b}', '\u{202e}']), "{stdout}");
    }
}

#[test]
fn the_exit_status_tells_failure_from_wrong_usage() {
    cargo_bin_cmd!("gomoku-cli").args(["info", "no-such-file.ron"]).assert().code(1).stdout("");
    cargo_bin_cmd!("gomoku-cli").arg("info").assert().code(2).stdout("");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    let output = command.args(["info", FIRST_RELEASE_FILE]).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr, b"");
}

#[test]
fn a_file_full_of_faults_gets_a_few_messages_unless_all_are_asked_for() {
    let bad_problems = r#"{"size": 6, "stones": "A15"},"#.repeat(50);
    let good_problem = r#"{"rule": 2, "side": 1, "stones": "H8I9"}"#;
    let file = format!(r#"{{"puzzles": [{bad_problems}{good_problem}]}}"#);

    let few_warnings = info(&file, &[]).stderr;
    // Five warnings are shown, and one more line counts the rest.
    assert_eq!(few_warnings.lines().count(), 6, "{few_warnings}");
    assert!(few_warnings.contains("50 of 51 games are left out"), "{few_warnings}");
    assert_eq!(info(&file, &["--all-warnings"]).stderr.lines().count(), 50);
}
