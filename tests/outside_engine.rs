//! No outside engine outlives the program that started it.

#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

fn eventually<T>(what: &str, look: impl Fn() -> Option<T>) -> T {
    let mut tries = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(20)));
    tries.find_map(|_| look()).expect(what)
}

fn is_running(id: &str) -> bool {
    fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn a_hung_engine_and_its_child_end_when_we_are_killed() {
    let folder = TempDir::new().unwrap();
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mock-engine");
    std::os::unix::fs::symlink(mock, folder.path().join("hang")).unwrap();
    fs::write(folder.path().join("openings.txt"), "h8 i9").unwrap();
    let mut host = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    host.args([
        "match",
        "engine=./hang",
        "level=1",
        "--ms",
        "60000",
        "--games",
        "2",
        "--jobs",
        "1",
    ]);
    host.args(["--openings", "openings.txt"]).current_dir(&folder).stdout(Stdio::null());
    let mut host = host.spawn().unwrap();

    let ids = eventually("it hangs", || fs::read_to_string(folder.path().join("hang.pids")).ok());
    assert_eq!(ids.split_whitespace().filter(|id| is_running(id)).count(), 2);
    host.kill().unwrap();
    host.wait().unwrap();
    eventually("both end", || (!ids.split_whitespace().any(is_running)).then_some(()));
}
