//! Reading the progress of every version, adding to it, and salvaging it.
//!
//! Each window of the app has a `Store` of its own. The *frozen* files are those in
//! `tests/samples`, each as a version of the app wrote it. A *kept* puzzle is one that the file
//! holds whole, such as one made of the player's own mistake.

use gomoku_coach::insight::OwnNames;
use gomoku_coach::progress::{Attempt, AttemptKey, AttemptResult, Progress};
use gomoku_coach::puzzle::PuzzleId;

use super::{Home, sample};
use crate::progress::StoredProgress;
use crate::salvage::salvage;
use crate::{FileKind, Store, StoreReply, StoreRequest, versioned};

const FILE: &str = "progress.ron";
const VERSION: u32 = 3;
/// A moment, in milliseconds since 1970, by which the mistake in the first sample has come due.
const MISTAKE_IS_DUE: u64 = 1_798_191_000_000;

fn attempt_key(puzzle: PuzzleId) -> AttemptKey {
    AttemptKey { at: 1, puzzle }
}

fn solve(window: &mut Store, puzzle: PuzzleId) -> Vec<StoreReply> {
    let solved = Attempt { result: AttemptResult::Solved, rating: None, clock_resets: 0 };
    let mut progress = Progress::default();
    progress.attempts.insert(attempt_key(puzzle), solved);
    window.handle(StoreRequest::SaveProgress(progress));
    window.flush()
}

#[test]
fn progress_of_version_1_carries_over_whole() {
    let home = Home::with_file(FILE, &sample("progress-1.ron"));
    solve(&mut home.new_window(), 7);
    let progress = home.progress();
    // Puzzle 7 was solved above. All the rest comes from the sample file.
    assert_eq!(progress.ratings(), [750, 879, 842]);
    assert_eq!(progress.solved(), [7, 42].into());
    assert_eq!(progress.next_lesson().unwrap().id, "fours");

    let due = progress.due_puzzles(&OwnNames::default(), MISTAKE_IS_DUE);
    let [mistake] = &due[..] else { panic!("{} puzzles are due", due.len()) };
    assert_eq!(gomoku_coach::position::write(&mistake.state), "renju 15 black c3d4 h8i8");
    assert_eq!(format!("{:?}", mistake.line), "[j8]");
}

#[test]
fn the_frozen_progress_opens_whole_and_is_written_back_the_same() {
    let frozen = sample("progress-3.ron");
    let home = Home::with_file(FILE, &frozen);
    solve(&mut home.new_window(), 7);
    let new_line = "        Attempt(1, 7, Solved, None, 0),\n";
    assert_eq!(home.read(FILE).replace(new_line, ""), frozen);
}

#[test]
fn two_windows_add_to_the_same_progress() {
    let home = Home::new();
    let mut first = home.new_window();
    let mut second = home.new_window();
    solve(&mut first, 1);
    solve(&mut second, 2);
    solve(&mut first, 3);
    assert_eq!(home.progress().solved(), [1, 2, 3].into());
}

#[test]
fn damaged_progress_is_kept_aside_and_costs_only_what_is_damaged() {
    let frozen = sample("progress-3.ron");
    // The solution of the one kept puzzle becomes a point that is occupied.
    let damaged = frozen.replace("j8", "h8");
    let home = Home::with_file(FILE, &damaged);
    let replies = solve(&mut home.new_window(), 1);
    assert!(matches!(replies[0], StoreReply::ProgressSetAside(_)));
    assert_eq!(home.read("progress-damaged-1.ron"), damaged);

    let mut expected = Home::with_file(FILE, &frozen).progress();
    expected.kept.clear();
    let mut salvaged = home.progress();
    assert!(salvaged.attempts.remove(&attempt_key(1)).is_some());
    assert_eq!(salvaged, expected);
}

#[test]
fn progress_that_is_cut_short_keeps_every_whole_entry() {
    let frozen = sample("progress-3.ron");
    // One attempt has `Some(640),` in its middle, where a cut only looks like the end of an entry.
    let is_whole_entry = |line: &&str| line.ends_with("),") && !line.ends_with("(640),");
    // Before the kept puzzles, each entry of the file is one line: a rated game or an attempt.
    for length in 0..frozen.find("kept").unwrap() {
        let cut = &frozen[..length];
        let salvaged = salvage::<StoredProgress>(cut.as_bytes(), VERSION);
        let StoredProgress { progress, .. } =
            versioned::parse(salvaged.as_bytes(), VERSION).unwrap();
        let entries = progress.rated_games.len() + progress.attempts.len();
        assert_eq!(entries, cut.lines().filter(is_whole_entry).count(), "{salvaged}");
    }
}

#[test]
fn newer_progress_is_left_alone_and_saving_resumes_once_it_can() {
    let newer = "Progress(version: 99, medals: [Gold])";
    let home = Home::with_file(FILE, newer);
    let mut window = home.new_window();
    let replies = solve(&mut window, 1);
    assert!(matches!(
        replies[..],
        [StoreReply::ProgressUnread(_), StoreReply::SaveStatus(_, Err(_))]
    ));
    assert_eq!(home.read(FILE), newer);

    home.write(FILE, &sample("progress-3.ron"));
    let replies = window.flush();
    assert!(matches!(replies.last(), Some(StoreReply::SaveStatus(FileKind::Progress, Ok(())))));
    // One puzzle is solved in the sample, and the other by the save that had to wait.
    assert_eq!(home.progress().solved().len(), 2);
}
