//! `gomoku-cli info`, from outside.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const FROZEN: &str = "tests/samples/version-1.ron";

#[test]
fn json_reports_each_game_up_to_its_cursor() {
    let run = cargo_bin_cmd!("gomoku-cli").args(["info", FROZEN, "--json"]).assert().success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let first = json!({
        "size": 15, "rule": "renju", "rule_is_assumed": false, "won_by": "resignation", "black": "Player one",
        "white": "Computer (level 3, attacking)",
        "moves": ["h8", "i9", "pass", "o15"], "result": "white", "opening": null,
    });
    assert_eq!(report["games"][0], first);
    assert_eq!(report["games"][1]["moves"], json!(["e5", "a1"]));
    assert_eq!(report["games"][1]["result"], Value::Null);
}

#[test]
fn a_game_with_no_rule_is_judged_by_the_flag_or_else_with_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "a8 a1 b8 a3 c8 a5 e8 o1 f8 o3 d8").unwrap();
    for (flags, winner, warns) in [(&[][..], "black", true), (&["--rule", "renju"], "white", false)]
    {
        let run = cargo_bin_cmd!("gomoku-cli")
            .args(["info", "--json"])
            .arg(file.path())
            .args(flags)
            .unwrap();
        let game = &serde_json::from_slice::<Value>(&run.stdout).unwrap()["games"][0];
        assert_eq!((&game["result"], &game["rule_is_assumed"]), (&json!(winner), &json!(true)));
        assert_eq!(String::from_utf8(run.stderr).unwrap().contains("freestyle is assumed"), warns);
    }
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text =
        std::fs::read_to_string(FROZEN).unwrap().replace("Player one", "\x1b[2J\u{9b}2J\u{202e}");
    std::fs::write(&file, text).unwrap();
    for flags in [&[][..], &["--json"]] {
        let run = cargo_bin_cmd!("gomoku-cli").arg("info").arg(file.path()).args(flags).unwrap();
        let shown = String::from_utf8(run.stdout).unwrap();
        assert!(
            shown.contains("[2J") && !shown.contains(['\x1b', '\u{9b}', '\u{202e}']),
            "{shown}"
        );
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
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    let run = command.args(["info", FROZEN]).stdout(writer).output().unwrap();
    assert_eq!((run.status.code(), run.stderr), (Some(0), vec![]));
}

#[test]
fn a_file_full_of_faults_gets_a_few_messages_unless_all_are_asked_for() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let bad = r#"{"size": 6, "stones": "A15"},"#.repeat(50);
    let text = format!(r#"{{"puzzles": [{bad}{{"rule": 2, "side": 1, "stones": "H8I9"}}]}}"#);
    std::fs::write(&file, text).unwrap();
    let messages = |flags: &[&str]| {
        let run = cargo_bin_cmd!("gomoku-cli").arg("info").arg(file.path()).args(flags).unwrap();
        String::from_utf8(run.stderr).unwrap()
    };
    let few = messages(&[]);
    assert!(few.lines().count() == 6 && few.contains("50 of 51 games are left out"), "{few}");
    assert_eq!(messages(&["--all-warnings"]).lines().count(), 50);
}
