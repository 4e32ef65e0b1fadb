//! A file that is over a limit is refused by that limit's name, and no depth of nesting needs a
//! stack.

use super::*;
use crate::ReadLimit;

// Nodes of a RenLib library, each with a stone or a label at h8.
const MOVE_WITH_CHILDREN: &[u8] = b"\x78\x00";
const LAST_MOVE: &[u8] = b"\x78\x40";
const NOTE_WITH_SIBLING: &[u8] = b"\x78\xc2";

/// Runs `test` on a stack that any recursion over a file's depth would overflow.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap();
    thread.join().unwrap();
}

fn assert_refused(file: impl AsRef<[u8]> + Send + 'static, limit: ReadLimit) {
    on_a_small_stack(move || {
        let report = report(file);
        assert!(report.starts_with("error: "), "{report}");
        assert!(report.contains(&limit.to_string()), "{report}");
    });
}

#[test]
fn a_game_has_limits_on_its_nesting_its_lines_and_its_values() {
    assert_refused("(;".repeat(100_000), ReadLimit::Nesting);
    // A line may have 1000 steps.
    assert_refused(format!("({})", ";B[];W[]".repeat(501)), ReadLimit::Line);
    assert_refused("pass ".repeat(1001), ReadLimit::Line);
    assert_refused(format!("(;LB{})", "[aa:a]".repeat(10_001)), ReadLimit::Values);
}

#[test]
fn a_database_has_a_limit_on_its_entries() {
    assert_refused(format!("<database>{}", "<city".repeat(1_000_001)), ReadLimit::Entries);
}

#[test]
fn a_library_has_a_limit_on_its_nodes() {
    // The second move is on a taken point, so the nodes below it are only counted, which is quick.
    let bad_start = MOVE_WITH_CHILDREN.repeat(2);
    let nodes = [bad_start, NOTE_WITH_SIBLING.repeat(ReadLimit::Steps.get())].concat();
    assert_refused(library(&nodes), ReadLimit::Steps);
}

#[test]
fn a_library_with_millions_of_nodes_is_read() {
    let nodes = [&NOTE_WITH_SIBLING.repeat(3_000_000), LAST_MOVE].concat();
    on_a_small_stack(move || assert_eq!(report(library(&nodes)), "h8"));
}

#[test]
fn our_own_format_is_not_parsed_to_any_depth() {
    let file = format!("Gomoku(version: 1, games: [{}", "([".repeat(100_000));
    on_a_small_stack(move || assert!(report(file).starts_with("error")));
}

#[test]
fn the_deepest_tree_is_written_and_read_again() {
    on_a_small_stack(|| {
        // These are 1000 passes, each nested in the one before.
        let deepest = read("(;B[](;W[]".repeat(500) + &")(;)".repeat(999) + ")");
        for format in [ExportFormat::Ron, ExportFormat::Sgf, ExportFormat::Lib] {
            let back = read(write(format, &deepest).bytes);
            assert_eq!(back.main_line().count(), ReadLimit::Line.get());
        }
    });
}
