//! The lab's commands, from outside.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::tempdir;

const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-gomoku");

/// Runs a command line in `folder`, and returns the exit status with both outputs.
fn run_in(folder: &Path, line: &str) -> (i32, String, String) {
    let mut command = cargo_bin_cmd!("gomoku-cli");
    let output = command.current_dir(folder).args(shlex::split(line).unwrap()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn output_in(folder: &Path, line: &str) -> String {
    let (status, output, errors) = run_in(folder, line);
    assert_eq!(status, 0, "{line}: {errors}");
    output
}

fn report_in(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&output_in(folder, &format!("{line} --json"))).unwrap()
}

fn report(line: &str) -> Value {
    report_in(Path::new("."), line)
}

#[test]
fn analyze_and_solve_give_a_win_with_its_line() {
    let position = "--black 'e8 f8 g8 h9 h10' --white d8 --to-move black";
    let analysis = report(&format!("analyze {position} --nodes 2000"));
    assert_eq!((&analysis["best"], &analysis["verdict"]), (&json!("h8"), &json!("win")));
    let solution = report(&format!("solve {position} --kind vcf"));
    assert_eq!(solution["line"].as_array().unwrap()[..2], [json!("h8"), json!("i8")]);
    assert_eq!(report("solve --moves h8i9 --kind vcf"), json!({ "verdict": "none", "line": [] }));
}

#[test]
fn analyze_draws_each_candidate_with_its_score() {
    let shown = output_in(Path::new("."), "analyze --moves h8a1i8a3j8 --candidates --depth 2");
    let row = shown.lines().find(|row| row.contains('X')).unwrap();
    assert_eq!(row.matches(['+', '-']).count(), 2, "{shown}");
}

#[test]
fn analyze_scans_defences_finds_balance_and_leaves_points_out() {
    let three = "analyze --moves h8a1i8a3j8 --depth 4";
    let scan = report(&format!("{three} --defences"));
    let lines = scan["lines"].as_array().unwrap();
    let holding = lines.iter().filter(|line| line["verdict"] != "loss");
    assert!(holding.map(|line| &line["line"][0]).all(|point| point == "g8" || point == "k8"));
    assert_eq!((lines.len(), &scan["verdict"]), (220, &json!("unknown")));
    assert_eq!(report(&format!("{three} --leave-out k8"))["best"], "g8");
    assert_eq!(report(&format!("{three} --leave-out 'g8 k8'"))["verdict"], "loss");

    let even = report("analyze --moves h8h9 --balance --depth 4");
    assert!(even["lines"][0]["score"].as_i64().unwrap().abs() < 60, "{even}");
    let odds = even["odds"].as_object().unwrap().values().map(|it| it.as_f64().unwrap());
    assert!((odds.sum::<f64>() - 1.0).abs() < 1e-5);
}

#[test]
fn review_gives_the_losing_move_with_its_reason() {
    let review = report("review --moves f6g6g7f7h8a1i9e5j10 --nodes 1500");
    let slip = &review["moves"][5];
    assert_eq!(slip["reason"], "This leaves Black's open three, f6 to h8, unblocked.");
    assert_eq!((&slip["move"], &review["losing_move"]), (&json!("a1"), &json!(6)));
}

#[test]
fn the_bench_counts_the_same_nodes_on_every_machine() {
    assert_eq!(report("bench --depth 5")["nodes"], 5700);
}

#[test]
fn a_mistake_is_named() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("openings.txt"), "h8i9\nh8 z99\n").unwrap();
    let mistakes = [
        ("analyze --moves h8h8", "h8"),
        ("analyze --moves h8 --size 40", "40"),
        ("analyze --moves h8 --leave-out p16", "p16"),
        ("solve --moves p16", "p16"),
        ("solve --moves h8 --kind vcx", "vcx"),
        ("match level=11 best", "level=11"),
        ("match best best --openings openings.txt", "line 2"),
        ("match best engine=./absent --no-save", "absent"),
        ("sweep colour 1,2", "colour"),
        ("train openings.txt --out weights.bin", "openings.txt"),
    ];
    for (line, cause) in mistakes {
        let (status, output, errors) = run_in(folder.path(), line);
        assert!(matches!(status, 1 | 2) && output.is_empty() && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_match_gives_each_opening_to_both_colours_and_saves_the_games() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("openings.txt"), "h8 i9 # a note\r\rc4e5\r\n").unwrap();
    let weak = shlex::try_quote(&format!("name=weak,engine='{PBRAIN}' --level 1 --seed 1"))
        .unwrap()
        .into_owned();
    let flags = "--nodes 1000 --games 4 --jobs 4 --openings openings.txt --out games.ron";
    let result = report_in(folder.path(), &format!("match best {weak} {flags}"));
    assert_eq!((&result["wins"], &result["forfeits"]), (&json!(4), &json!([0, 0])));

    let saved = report_in(folder.path(), "info games.ron");
    let games = saved["games"].as_array().unwrap();
    let starts: Vec<_> = games.iter().map(|game| [&game["black"], &game["moves"][0]]).collect();
    assert_eq!(starts, [["best", "h8"], ["weak", "h8"], ["best", "c4"], ["weak", "c4"]]);
}

#[test]
fn a_sequential_test_ends_a_lopsided_match_early() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("openings.txt"), "h8 i9 f10").unwrap();
    let line = "match level=5 level=1 --sprt 0,200 --games 500 --openings openings.txt --no-save";
    let result = report_in(folder.path(), line);
    assert_eq!(result["sprt"]["verdict"], "passed");
    assert!(result["games"].as_u64().unwrap() < 100);
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_hangs_or_talks_nonsense_forfeits_each_game_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("openings.txt"), "h8").unwrap();
    let faults = [
        ("exit 3", "exited"),
        ("exec sleep 60", "in time"),
        ("echo pardon; exec sleep 60", "pardon"),
        ("echo 7,7; exec sleep 60", "illegal"),
    ];
    for (fault, cause) in faults {
        fs::write(folder.path().join("engine.sh"), format!("read start; echo OK; {fault}"))
            .unwrap();
        let flags = "--games 2 --jobs 2 --ms 20 --grace 2000 --openings openings.txt --no-save";
        let line = format!("match level=1 'engine=sh engine.sh' {flags} --json");
        let (status, output, errors) = run_in(folder.path(), &line);
        let result: Value = serde_json::from_str(&output).unwrap();
        assert_eq!((status, &result["forfeits"]), (0, &json!([0, 2])));
        assert_eq!(errors.matches(cause).count(), 2, "{errors}");
    }
}

#[test]
fn a_sweep_draws_a_bar_for_each_value() {
    let folder = tempdir().unwrap();
    let shown = output_in(folder.path(), "sweep level 1,2,3 --against level=1 --games 2");
    let chart = fs::read_to_string(folder.path().join("sweep.svg")).unwrap();
    assert_eq!((shown.lines().count(), chart.matches("<rect x=").count()), (3, 3));
}

#[test]
fn self_play_resumes_and_training_repeats() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    output_in(folder.path(), "selfplay whole --nodes 20 --games 25");
    fs::write(folder.path().join("cut"), &read("whole")[..read("whole").len() - 300]).unwrap();
    output_in(folder.path(), "selfplay cut --nodes 20 --games 25");
    assert_eq!(read("cut"), read("whole"));

    fs::copy("tests/samples/shard-1.bin", folder.path().join("frozen")).unwrap();
    for weights in ["first", "second"] {
        let shown = output_in(
            folder.path(),
            &format!("train frozen whole --epochs 1 --out {weights} --chart loss.svg"),
        );
        assert!(shown.starts_with("28 games"), "{shown}");
    }
    assert!(read("first") == read("second"));
    assert_eq!(String::from_utf8(read("loss.svg")).unwrap().matches("<polyline").count(), 8);
}

#[cfg(unix)]
#[test]
fn the_training_script_goes_from_nothing_to_weights_that_play() {
    let (folder, cli) = (tempdir().unwrap(), env!("CARGO_BIN_EXE_gomoku-cli"));
    let mut script = assert_cmd::Command::new("crates/engine/src/net/train");
    script.arg(cli).arg(folder.path()).assert().success();
    let line = "match weights=weights.bin best --nodes 100 --games 2 --no-save --shard kept.bin";
    assert_eq!(report_in(folder.path(), line)["forfeits"], json!([0, 0]));
    let (_, _, errors) = run_in(folder.path(), "train kept.bin --out other.bin");
    assert!(errors.contains("at least 25 games, not 2"), "{errors}");
}

#[test]
fn the_completions_and_the_manual_know_every_command() {
    for line in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = output_in(Path::new("."), line);
        assert!(["analyze", "solve", "match", "sweep"].iter().all(|name| text.contains(name)));
    }
}
