//! The study board's analysis, by the built-in engine and by an outside one.
//!
//! No engine runs here: the rig holds each search back, and the test gives its replies. A *deep*
//! search is one that the user starts, whose findings are kept with the study.

use gomoku_app::Event;
use gomoku_app::cursor::Input;
use gomoku_app::scene::Fate;
use gomoku_app::screens::Route;
use gomoku_app::screens::analysis::Event::{
    ChooseDeepSearch, KeepForcedWin, PlayLine, ShowForcedWin, Toggle, ToggleDeepSearch,
    ToggleEndless, ToggleForcedWin, ToggleLeavingOut,
};
use gomoku_app::screens::analysis::ForcedWin;
use gomoku_app::screens::study::Event::{Edit, Seek};
use gomoku_app::screens::study::GameEdit::{SetRule, Transform, Undo};
use gomoku_app::task::{EngineReply, OutsideEngineTask, SearchTask, Task};
use gomoku_coach::WinKind;
use gomoku_coach::analysis::{AnalysisUpdate, DeepSearch, find_forced_win};
use gomoku_engine::{SearchResult, Stop};
use gomoku_piskvork::SearchInfo;
use gomoku_rules::testing::point;
use gomoku_rules::{Action, Line, Point, Rule, Score, SearchGoal, Symmetry, parse_moves};
use gomoku_store::EngineRole;

use crate::{Rig, reply};

fn line(score: Score, moves: &str) -> Line {
    Line { score, moves: parse_moves(moves).unwrap() }
}

/// The built-in engine's report of one line. The engine has searched to `depth`.
fn found(score: Score, moves: &str, depth: usize) -> AnalysisUpdate {
    let lines = vec![line(score, moves)];
    AnalysisUpdate::Lines(SearchResult { lines, depth, ..SearchResult::default() })
}

fn lines_shown(rig: &Rig) -> Vec<String> {
    rig.study().analysis.lines().iter().map(Line::to_string).collect()
}

fn left_out(rig: &Rig) -> &[Point] {
    &rig.study().analysis.position().unwrap().left_out
}

fn running_deep_search(rig: &Rig) -> Option<&DeepSearch> {
    rig.held_tasks.iter().find_map(|task| match task {
        Task::Search(SearchTask::SearchDeeply(job, ticket)) if !ticket.stop().is_raised() => {
            Some(&job.request)
        }
        _ => None,
    })
}

#[test]
fn analysis_follows_the_position_and_takes_only_its_own_searchs_replies() {
    let mut rig = Rig::pasting("h8 i9 j10");
    assert!(rig.held_tasks.is_empty());
    rig.send(Toggle);
    rig.input([Input::Hover(Some(point("a1")))]);
    // White is to move, and has a win. A shallower report does not replace it.
    reply!(rig, Analyse, found(Score::WinIn(5), "a1 a2", 8));
    reply!(rig, Analyse, found(Score::Value(0), "b1", 1));
    let study = rig.study();
    assert_eq!(study.analysis.previewed_line(Some(point("a1"))).unwrap().to_string(), "a1 a2");
    assert_eq!(study.analysis.black_chance(study.editor.node_after(3)), Some(0.0));

    // A step back starts a new search, and a late reply from the old one is ignored.
    rig.send(Seek(2));
    let Some(Task::Search(SearchTask::Analyse(job, new))) = rig.held_tasks.pop() else { panic!() };
    let Some(Task::Search(SearchTask::Analyse(_, old))) = rig.held_tasks.pop() else { panic!() };
    rig.send(Event::Reply(old.reply(Ok(found(Score::Value(0), "b1", 9)))));
    assert!(old.stop().is_raised());
    assert!(lines_shown(&rig).is_empty());
    assert_eq!(job.request.graph.len(), 3);

    // Once the analysis is off, its search is stopped and no other starts.
    rig.send(Toggle);
    rig.send(Seek(1));
    assert!(rig.held_tasks.is_empty());
    assert!(new.stop().is_raised());
}

#[test]
fn a_deep_search_is_kept_as_one_edit_turns_with_the_board_and_shows_again() {
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.send_all([Toggle, ToggleLeavingOut]);
    // Only b1 stays left out: h8 has a stone, and the second click on a1 takes it in again.
    rig.press("a1 b1 h8 a1");
    rig.send(ChooseDeepSearch(SearchGoal::Best));
    assert_eq!(running_deep_search(&rig).unwrap().left_out, [point("b1")]);
    assert_eq!(rig.saved_trees(), []);

    // Leaving the position stops the search, and saves its findings.
    reply!(rig, SearchDeeply, found(Score::Value(9), "c1", 5));
    reply!(rig, SearchDeeply, found(Score::Value(40), "c2 c3", 6));
    rig.send(Seek(1));
    assert!(running_deep_search(&rig).is_none());
    assert!(lines_shown(&rig).is_empty());
    assert_eq!(left_out(&rig), []);

    // Opened again and mirrored, the study shows the findings with no new search.
    rig.open(Route::Saved(rig.newest_game_id(), None));
    rig.send_all([Seek(3), Edit(Transform(Symmetry::LEFT_RIGHT))]);
    rig.send(Toggle);
    assert!(running_deep_search(&rig).is_none());
    // These are the mirror images of c2 c3, and of b1.
    assert_eq!(lines_shown(&rig), ["m2 m3"]);
    assert_eq!(left_out(&rig), [point("n1")]);

    // A new search replaces the findings of depth 6 only once it is deeper. One Undo takes back all
    // that it found.
    rig.send(ToggleDeepSearch);
    reply!(rig, SearchDeeply, found(Score::Value(9), "d1", 5));
    assert_eq!(lines_shown(&rig), ["m2 m3"]);
    reply!(rig, SearchDeeply, found(Score::Value(9), "d2", 7));
    reply!(rig, SearchDeeply, found(Score::Value(9), "d3", 8));
    rig.send(Edit(Undo));
    assert!(running_deep_search(&rig).is_none());
    assert_eq!(lines_shown(&rig), ["m2 m3"]);

    // Findings hold only under the rule that they were made for.
    rig.send(Edit(SetRule(Rule::Standard)));
    assert!(rig.study().analysis.deep().is_none());
}

#[test]
fn a_scan_says_that_a_point_holds_only_if_it_has_a_chance() {
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.send_all([Toggle, ChooseDeepSearch(SearchGoal::Defences)]);
    let lines = vec![
        line(Score::Value(-90), "a1"),
        line(Score::Value(-2000), "a2"),
        line(Score::LossIn(8), "a3"),
    ];
    let result = SearchResult { lines, ..SearchResult::default() };
    reply!(rig, SearchDeeply, AnalysisUpdate::Lines(result));

    // The second point is not proved to lose, but its chance is too small to say that it holds.
    let marks = rig.app.scene().unwrap().marks;
    let fates: Vec<_> = marks.fates.iter().map(|&(_, fate)| fate).collect();
    assert_eq!(fates, [Fate::Holds, Fate::Unclear, Fate::Loses]);
    assert_eq!(marks.candidates.len(), 2);
}

#[test]
fn a_forced_win_is_stepped_through_and_joins_the_tree_as_one_edit() {
    let mut rig = Rig::pasting("h8 a1 i8 a3 j8 a5");
    let verdict = find_forced_win(rig.study().state(), &Stop::default());
    rig.send(ToggleForcedWin);
    reply!(rig, ProveWin, verdict);
    // Asking for more moves than the win has shows all three.
    rig.send(ShowForcedWin(7));
    let Some(ForcedWin::Found { kind, moves, shown }) = rig.study().analysis.forced_win() else {
        panic!("no forced win is shown")
    };
    assert_eq!(*kind, WinKind::OpenFour);
    assert_eq!(moves.len(), 3);
    assert_eq!(*shown, 3);
    assert_eq!(rig.saved_trees(), []);

    // One Undo takes all three moves out of the game again.
    rig.send(KeepForcedWin);
    assert!(rig.study().state().outcome().is_some());
    assert!(rig.study().analysis.forced_win().is_none());
    rig.send(Edit(Undo));
    assert_eq!(rig.study().editor.line().len(), 6);
}

#[test]
fn the_number_of_lines_follows_the_setting_and_a_label_stays_under_a_candidate() {
    // The game is h8, with the label A on i9.
    let mut rig = Rig::pasting("(;GM[4];B[hh]LB[ig:A])");
    rig.send(Toggle);
    // The panel has room for at most 8 lines.
    for (chosen, searched) in [(5, 5), (999, 8)] {
        rig.configure(|settings| settings.analysis_lines = chosen.try_into().unwrap());
        let Some(Task::Search(SearchTask::Analyse(job, _))) = rig.held_tasks.last() else {
            panic!()
        };
        assert_eq!(job.request.lines, searched);
    }
    reply!(rig, Analyse, found(Score::Value(0), "i9", 5));
    let marks = rig.app.scene().unwrap().marks;
    assert_eq!(marks.candidates[0], (point("i9"), Some(Score::Value(0))));
    assert_eq!(marks.labels, [(point("i9"), "A")]);

    rig.send(ChooseDeepSearch(SearchGoal::Best));
    assert_eq!(running_deep_search(&rig).unwrap().lines, 8);
}

fn with_outside_analyst() -> Rig {
    let mut rig = Rig::pasting("h8 i9");
    rig.configure(|settings| {
        settings.engines.add("Rapfi", "/opt/rapfi".into());
        settings.engines.assign(EngineRole::Analyst, Some(0));
        settings.engine_threads = 3.try_into().unwrap();
        settings.engine_megabytes = 512.try_into().unwrap();
    });
    rig.send(Toggle);
    rig
}

/// An outside engine's report of its line so far.
fn thinking(score: Score, moves: &str, depth: usize) -> EngineReply {
    EngineReply::Thinking(SearchInfo {
        line: Some(line(score, moves)),
        depth,
        messages: Vec::new(),
    })
}

fn played(at: &str) -> EngineReply {
    EngineReply::Acted(Action::Place(point(at)))
}

/// How many seconds the outside engine's search has been given, if one is running.
fn seconds_given(rig: &Rig) -> Option<u64> {
    let request = rig.held_tasks.iter().find_map(|task| match task {
        Task::OutsideEngine(OutsideEngineTask::Ask { request, ticket, .. })
            if !ticket.stop().is_raised() =>
        {
            Some(request)
        }
        _ => None,
    })?;
    assert_eq!(request.resources.threads, 3);
    assert_eq!(request.resources.bytes, 512 << 20);
    Some(request.limits.move_time?.as_secs())
}

#[track_caller]
fn assert_only_candidate(rig: &Rig, at: &str, score: Score, depth: usize) {
    assert_eq!(rig.app.scene().unwrap().marks.candidates, [(point(at), Some(score))]);
    assert_eq!(rig.study().analysis.position().unwrap().depth(), depth);
}

#[test]
fn an_outside_engines_line_shows_as_ours_do_and_deepens_until_it_is_stopped() {
    let mut rig = with_outside_analyst();
    rig.reply_as_outside_engine(thinking(Score::Value(50), "l6 k7", 12));
    assert_only_candidate(&rig, "l6", Score::Value(50), 12);
    assert_eq!(seconds_given(&rig), Some(2));
    rig.reply_as_outside_engine(played("l6"));
    assert_only_candidate(&rig, "l6", Score::Value(50), 12);
    assert_eq!(seconds_given(&rig), None);

    // An endless analysis searches again, and a shallower line does not replace the deeper one.
    rig.send(ToggleEndless);
    rig.reply_as_outside_engine(thinking(Score::Value(0), "a1", 3));
    assert_only_candidate(&rig, "l6", Score::Value(50), 12);
    // The first search had the default of 2 seconds, and each gets four times as long as the last.
    assert_eq!(seconds_given(&rig), Some(8));
    rig.reply_as_outside_engine(thinking(Score::Value(70), "g9", 14));
    rig.reply_as_outside_engine(played("g9"));
    assert_eq!(seconds_given(&rig), Some(32));
    rig.send(ToggleEndless);
    assert_only_candidate(&rig, "g9", Score::Value(70), 14);
    assert_eq!(seconds_given(&rig), None);

    // In a new position, the time starts again from 2 seconds.
    rig.send_all([ToggleEndless, PlayLine(0)]);
    assert_eq!(rig.moves(), "h8 i9 g9");
    assert_eq!(seconds_given(&rig), Some(2));
    rig.reply_as_outside_engine(thinking(Score::LossIn(8), "a1", 9));
    rig.reply_as_outside_engine(played("a1"));
    assert_eq!(seconds_given(&rig), None, "a proof needs no more time");
}

#[test]
fn an_engine_that_is_not_understood_still_shows_its_move() {
    let mut rig = with_outside_analyst();
    let info = SearchInfo { messages: vec!["hm".into()], ..SearchInfo::default() };
    rig.reply_as_outside_engine(EngineReply::Thinking(info));
    rig.reply_as_outside_engine(played("l6"));
    assert_eq!(rig.app.scene().unwrap().marks.candidates, [(point("l6"), None)]);
    assert_eq!(rig.study().analysis.outside().unwrap().latest_info.messages, ["hm"]);
}
