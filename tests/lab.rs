//! The lab's commands, run through `gomoku-cli` as a user runs them.
//!
//! The lab is the tools that measure and train the engine. In a match, `best` is the engine at full
//! strength. A *shard* is a file of games to train on.

use std::fs;
use std::path::PathBuf;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

/// An empty folder in which commands run.
struct Sandbox(TempDir);

/// How a command ended.
struct CommandOutput {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn read_text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `gomoku-cli` with these arguments, which are split as a shell would split them.
    fn run(&self, arguments: &str) -> CommandOutput {
        let output = cargo_bin_cmd!("gomoku-cli")
            .current_dir(self.0.path())
            .args(shlex::split(arguments).unwrap())
            .output()
            .unwrap();
        CommandOutput {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a command that must succeed, and returns what it printed.
    fn stdout(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status, 0, "{arguments}: {}", output.stderr);
        output.stdout
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{arguments} --json"))).unwrap()
    }
}

/// The JSON of a command that needs no files.
fn json_of(arguments: &str) -> Value {
    Sandbox::new().json(arguments)
}

#[test]
fn analyze_and_solve_give_a_win_with_its_line() {
    // Black's h8 makes a four along row 8, which White must block at i8, and an open three as well.
    // A VCF is a win by fours alone.
    let position = "--black 'e8 f8 g8 h9 h10' --white d8 --to-move black";
    let analysis = json_of(&format!("analyze {position} --nodes 2000"));
    assert_eq!(analysis["best"], "h8");
    assert_eq!(analysis["verdict"], "win");

    let solution = json_of(&format!("solve {position} --kind vcf"));
    assert_eq!(solution["line"][0], "h8");
    assert_eq!(solution["line"][1], "i8");
    assert_eq!(json_of("solve --moves h8i9 --kind vcf"), json!({ "verdict": "none", "line": [] }));
}

#[test]
fn analyze_draws_each_candidate_with_its_score() {
    let stdout = Sandbox::new().stdout("analyze --moves h8a1i8a3j8 --candidates --depth 2");
    let row_of_the_three = stdout.lines().find(|row| row.contains('X')).unwrap();
    // `X` is a black stone. Only the three's two blocks are scored in its row, each with a sign.
    assert_eq!(row_of_the_three.matches(['+', '-']).count(), 2, "{stdout}");
}

/// Black has an open three, which only g8 and k8 stop.
const ANALYZE_OPEN_THREE: &str = "analyze --moves h8a1i8a3j8 --depth 4";

#[test]
fn analyze_scans_every_point_for_defences() {
    let scan = json_of(&format!("{ANALYZE_OPEN_THREE} --defences"));
    assert_eq!(scan["verdict"], "unknown");
    let lines = scan["lines"].as_array().unwrap();
    // The board has 225 points, of which five are taken.
    assert_eq!(lines.len(), 220);
    for line in lines.iter().filter(|line| line["verdict"] != "loss") {
        let first_move = &line["line"][0];
        assert!(first_move == "g8" || first_move == "k8", "{line}");
    }
}

#[test]
fn analyze_leaves_points_out() {
    assert_eq!(json_of(&format!("{ANALYZE_OPEN_THREE} --leave-out k8"))["best"], "g8");
    assert_eq!(json_of(&format!("{ANALYZE_OPEN_THREE} --leave-out 'g8 k8'"))["verdict"], "loss");
}

#[test]
fn analyze_finds_a_balancing_move_and_gives_odds_that_add_up() {
    let analysis = json_of("analyze --moves h8h9 --balance --depth 4");
    assert!(analysis["lines"][0]["score"].as_i64().unwrap().abs() < 60, "{analysis}");
    let odds = analysis["odds"].as_object().unwrap();
    let total: f64 = odds.values().map(|chance| chance.as_f64().unwrap()).sum();
    assert!((total - 1.0).abs() < 1e-5);
}

#[test]
fn review_gives_the_losing_move_with_its_reason() {
    let review = json_of("review --moves f6g6g7f7h8a1i9e5j10 --nodes 1500");
    assert_eq!(review["losing_move"], 6);
    let sixth = &review["moves"][5];
    assert_eq!(sixth["move"], "a1");
    assert_eq!(sixth["reason"], "This leaves Black's open three, f6 to h8, unblocked.");

    let story = &review["story"];
    assert_eq!(story["last_chance"], 6);
    assert!(story["save"] == "e5" || story["save"] == "i9", "{story}");
    assert_eq!(story["attack"].as_array().unwrap().len(), 3);
    assert!(story["text"].as_str().unwrap().contains("Black made five in a row."));
}

#[test]
fn an_undecided_game_has_no_story_and_no_losing_move() {
    let review = json_of("review --moves h8i9h9 --nodes 1500");
    assert!(review["story"].is_null() && review["losing_move"].is_null(), "{review}");
}

#[test]
fn the_bench_counts_the_same_nodes_on_every_machine() {
    // This count changes with any change to the search.
    assert_eq!(json_of("bench --depth 5")["nodes"], 5700);
}

#[test]
fn a_mistake_is_reported_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "h8i9\nh8 z99\n");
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
    for (arguments, cause) in mistakes {
        let output = sandbox.run(arguments);
        assert!(matches!(output.status, 1 | 2), "{arguments}");
        assert_eq!(output.stdout, "", "{arguments}");
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn a_match_gives_each_opening_to_both_colours_and_saves_the_games() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "h8 i9 # a note\r\rc4e5\r\n");
    let pbrain = env!("CARGO_BIN_EXE_pbrain-gomoku");
    let weak = format!("name=weak,engine='{pbrain}' --level 1 --seed 1");
    let weak = shlex::try_quote(&weak).unwrap();
    let flags = "--nodes 1000 --games 4 --jobs 4 --openings openings.txt --out games.ron";
    let result = sandbox.json(&format!("match best {weak} {flags}"));
    assert_eq!(result["wins"], 4);
    assert_eq!(result["forfeits"], json!([0, 0]));

    let saved = sandbox.json("info games.ron");
    let games = saved["games"].as_array().unwrap();
    let starts: Vec<_> = games.iter().map(|game| [&game["black"], &game["moves"][0]]).collect();
    assert_eq!(starts, [["best", "h8"], ["weak", "h8"], ["best", "c4"], ["weak", "c4"]]);
}

#[test]
fn a_sequential_test_ends_a_lopsided_match_early() {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "h8 i9 f10");
    let flags = "--sprt 0,200 --games 500 --openings openings.txt --no-save";
    let result = sandbox.json(&format!("match level=5 level=1 {flags}"));
    assert_eq!(result["sprt"]["verdict"], "passed");
    assert!(result["games"].as_u64().unwrap() < 100);
}

/// Plays two games against an engine that starts well and then runs the shell command
/// `misbehaviour`. Asserts that it forfeits each game, with `cause` in the reason.
#[cfg(unix)]
fn assert_forfeits_each_game(misbehaviour: &str, cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("openings.txt", "h8");
    sandbox.write("engine.sh", format!("read start; echo OK; {misbehaviour}"));
    let flags = "--games 2 --jobs 2 --ms 20 --grace 2000 --openings openings.txt --no-save";
    let output = sandbox.run(&format!("match level=1 'engine=sh engine.sh' {flags} --json"));

    assert_eq!(output.status, 0);
    let result: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(result["forfeits"], json!([0, 2]));
    assert_eq!(output.stderr.matches(cause).count(), 2, "{}", output.stderr);
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_forfeits_each_game_alone() {
    assert_forfeits_each_game("exit 3", "exited");
}

#[cfg(unix)]
#[test]
fn an_engine_that_hangs_forfeits_each_game_alone() {
    assert_forfeits_each_game("exec sleep 60", "in time");
}

#[cfg(unix)]
#[test]
fn an_engine_that_talks_nonsense_forfeits_each_game_alone() {
    assert_forfeits_each_game("echo pardon; exec sleep 60", "pardon");
}

#[cfg(unix)]
#[test]
fn an_engine_that_plays_on_a_stone_forfeits_each_game_alone() {
    // `7,7` is h8, where the opening has its stone.
    assert_forfeits_each_game("echo 7,7; exec sleep 60", "illegal");
}

#[test]
fn a_sweep_draws_a_bar_for_each_value() {
    let sandbox = Sandbox::new();
    let stdout = sandbox.stdout("sweep level 1,2,3 --against level=1 --games 2");
    assert_eq!(stdout.lines().count(), 3);
    assert_eq!(sandbox.read_text("sweep.svg").matches("<rect x=").count(), 3);
}

#[test]
fn self_play_resumes_and_training_repeats() {
    let sandbox = Sandbox::new();
    // A shard that was cut short is completed to the same bytes.
    sandbox.stdout("selfplay whole --nodes 20 --games 25");
    let whole = sandbox.read("whole");
    sandbox.write("cut", &whole[..whole.len() - 300]);
    sandbox.stdout("selfplay cut --nodes 20 --games 25");
    assert_eq!(sandbox.read("cut"), whole);

    // This shard has three games, which make 28 with the 25 above.
    sandbox.write("frozen", include_bytes!("samples/shard-1.bin"));
    for weights in ["first", "second"] {
        let stdout = sandbox
            .stdout(&format!("train frozen whole --epochs 1 --out {weights} --chart loss.svg"));
        assert!(stdout.starts_with("28 games"), "{stdout}");
    }
    assert!(sandbox.read("first") == sandbox.read("second"), "two trainings give the same weights");
    // Each of the four models has two curves: for the training games, and the held-out ones.
    assert_eq!(sandbox.read_text("loss.svg").matches("<polyline").count(), 8);
}

#[cfg(unix)]
#[test]
fn the_training_script_goes_from_nothing_to_weights_that_play() {
    let sandbox = Sandbox::new();
    assert_cmd::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/engine/src/net/train"))
        .arg(env!("CARGO_BIN_EXE_gomoku-cli"))
        .arg(sandbox.0.path())
        .assert()
        .success();

    let flags = "--nodes 100 --games 2 --no-save --shard kept.bin";
    let result = sandbox.json(&format!("match weights=weights.bin best {flags}"));
    assert_eq!(result["forfeits"], json!([0, 0]));
    // The refusal shows that the match kept both of its games.
    let refusal = sandbox.run("train kept.bin --out other.bin").stderr;
    assert!(refusal.contains("at least 25 games, not 2"), "{refusal}");
}

#[test]
fn the_completions_and_the_manual_know_every_command() {
    for arguments in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = Sandbox::new().stdout(arguments);
        for command in ["analyze", "solve", "match", "sweep"] {
            assert!(text.contains(command), "{arguments} lacks {command}");
        }
    }
}
