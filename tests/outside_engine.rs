//! No outside engine outlives the program that started it.

#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

/// Under the name `hang`, this script starts a child at its second move, writes both process ids to
/// `hang.pids`, and never answers.
const MOCK_ENGINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mock-engine");

fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Whether a process exists and is no zombie, which has ended (state `Z`) but is still listed.
fn is_running(process_id: &str) -> bool {
    fs::read_to_string(format!("/proc/{process_id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn a_hung_engine_and_its_child_end_when_we_are_killed() {
    let folder = TempDir::new().unwrap();
    std::os::unix::fs::symlink(MOCK_ENGINE, folder.path().join("hang")).unwrap();
    fs::write(folder.path().join("openings.txt"), "h8 i9").unwrap();
    let arguments =
        "match engine=./hang level=1 --ms 60000 --games 2 --jobs 1 --openings openings.txt";
    let mut manager = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"))
        .args(arguments.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();

    let ids_file = folder.path().join("hang.pids");
    wait_until("the engine hangs", || ids_file.exists());
    let ids = fs::read_to_string(ids_file).unwrap();
    let running = || ids.split_whitespace().filter(|id| is_running(id)).count();
    assert_eq!(running(), 2);

    manager.kill().unwrap();
    manager.wait().unwrap();
    wait_until("both processes end", || running() == 0);
}
