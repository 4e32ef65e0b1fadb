use std::fs;

use gomoku_coach::insight::OwnNames;
use gomoku_coach::progress::{Attempt, AttemptKey, AttemptResult};
use gomoku_coach::{Review, review};
use gomoku_engine::Stop;
use gomoku_rules::testing::{game, opened};
use gomoku_rules::{OpeningRule, Rule};
use tempfile::TempDir;

use super::*;

const FROZEN_PROGRESS: &str = include_str!("../../../tests/samples/progress-3.ron");
const FROZEN_REVIEW: &str = include_str!("../../../tests/samples/review-1.ron");
const REVIEWED: &str = "c3 h8 d4 i8 o15 j8 a15 k8 g8 l8";

fn window(home: &TempDir) -> Store {
    Store::open(Folders::under(home.path())).store
}

fn solve(store: &mut Store, ids: &[u64]) -> Vec<StoreReply> {
    let solved = Attempt { result: AttemptResult::Solved, rating: None, clock_resets: 0 };
    let attempts = ids.iter().map(|&id| (AttemptKey { at: 1, puzzle: id }, solved)).collect();
    store.handle(StoreRequest::SaveProgress(Progress { attempts, ..Progress::default() }));
    store.flush()
}

fn known(home: &TempDir) -> Progress {
    match solve(&mut window(home), &[]).pop() {
        Some(StoreReply::Progress(progress)) => progress,
        other => panic!("{other:?}"),
    }
}

fn home_with(progress: &str) -> (TempDir, PathBuf) {
    let home = TempDir::new().unwrap();
    let path = home.path().join("progress.ron");
    fs::write(&path, progress).unwrap();
    (home, path)
}

#[test]
fn progress_of_version_1_carries_over_whole() {
    let (home, _) = home_with(include_str!("../../../tests/samples/progress-1.ron"));
    solve(&mut window(&home), &[7]);
    let progress = known(&home);
    assert_eq!((progress.ratings(), progress.solved()), (vec![750, 879, 842], [7, 42].into()));
    assert_eq!(progress.next_lesson().unwrap().id, "fours");
    let [mistake] = &progress.due_puzzles(&OwnNames::default(), 1798191000000)[..] else {
        panic!()
    };
    let position = gomoku_coach::position::write(&mistake.state);
    assert_eq!(format!("{position} {:?}", mistake.line), "renju 15 black c3d4 h8i8 [j8]");
}

#[test]
fn the_frozen_progress_opens_whole_and_is_written_back_the_same() {
    let (home, path) = home_with(FROZEN_PROGRESS);
    solve(&mut window(&home), &[7]);
    let written = fs::read_to_string(path).unwrap();
    assert_eq!(written.replace("        Attempt(1, 7, Solved, None, 0),\n", ""), FROZEN_PROGRESS);
}

#[test]
fn a_teachers_lessons_are_read_in_order_and_a_bad_one_is_named() {
    let home = TempDir::new().unwrap();
    let (folder, sample) = (
        Folders::under(home.path()).lessons(),
        include_str!("../../../tests/samples/lesson-1.ron"),
    );
    for (name, text) in
        [("2-fours", sample), ("1-b", sample), ("3", &sample.replace("f6 g6", "f6 f6"))]
    {
        file::write(&folder.join(format!("{name}.ron")), text).unwrap();
    }
    let found = lessons::read_all(&folder);
    assert!(found.lessons.iter().map(|it| &it.id).eq(["own/1-b", "own/2-fours"]));
    assert_eq!(found.bad_files[0].to_string(), r#""3.ron": step 1: f6 is occupied"#);
}

#[test]
fn lessons_that_differ_only_in_their_numbers_each_have_their_own_progress() {
    let old = include_str!("../../../tests/samples/progress-2.ron");
    let (home, _) = home_with(&old.replace("lessons: [", r#"lessons: ["own/week", "own/forks","#));
    let folder = Folders::under(home.path()).lessons();
    let add = |name: &str| {
        file::write(&folder.join(name), include_str!("../../../tests/samples/lesson-1.ron"))
            .unwrap()
    };
    let ticks = || {
        let done = known(&home).done_lessons;
        Vec::from_iter(lessons::read_all(&folder).lessons.iter().map(|it| done.contains(&it.id)))
    };
    ["01-week.ron", "02-week.ron", "03-forks.ron"].into_iter().for_each(add);
    assert_eq!(ticks(), [true, false, true]);
    assert_eq!((known(&home).attempts.len(), known(&home).reviewed_games.len()), (3, 1));

    fs::remove_file(folder.join("01-week.ron")).unwrap();
    add("00-forks.ron");
    assert_eq!(ticks(), [false, false, true]);
}

#[test]
fn two_windows_add_to_the_same_progress() {
    let home = TempDir::new().unwrap();
    let (mut first, mut second) = (window(&home), window(&home));
    solve(&mut first, &[1]);
    solve(&mut second, &[2]);
    solve(&mut first, &[3]);
    assert!(known(&home).solved().into_iter().eq([1, 2, 3]));
}

#[test]
fn damaged_progress_is_kept_aside_and_costs_only_what_is_damaged() {
    let damaged = FROZEN_PROGRESS.replace("j8", "h8");
    let (home, path) = home_with(&damaged);
    assert!(matches!(solve(&mut window(&home), &[1])[0], StoreReply::ProgressSetAside(_)));
    assert_eq!(fs::read_to_string(path.with_file_name("progress-damaged-1.ron")).unwrap(), damaged);
    let mut expected = known(&home_with(FROZEN_PROGRESS).0);
    expected.kept.clear();
    let mut salvaged = known(&home);
    assert!(salvaged.attempts.remove(&AttemptKey { at: 1, puzzle: 1 }).is_some());
    assert_eq!(salvaged, expected);

    for cut in 0..FROZEN_PROGRESS.find("kept").unwrap() {
        let rest = salvage::salvage::<progress::Stored>(&FROZEN_PROGRESS.as_bytes()[..cut], 3);
        let whole_lines = FROZEN_PROGRESS[..cut]
            .lines()
            .filter(|it| it.ends_with("),") && !it.ends_with("(640),"))
            .count();
        let Progress { rated_games: rated, attempts, .. } =
            versioned::read::<progress::Stored>(rest.as_bytes(), 3).unwrap().progress;
        assert_eq!(rated.len() + attempts.len(), whole_lines, "{rest}");
    }
}

#[test]
fn newer_progress_is_left_alone_and_saving_resumes_once_it_can() {
    let newer = "Progress(version: 99, medals: [Gold])";
    let (home, path) = home_with(newer);
    let mut store = window(&home);
    let reports = solve(&mut store, &[1]);
    assert!(matches!(
        reports[..],
        [StoreReply::ProgressUnread(_), StoreReply::SaveStatus(_, Err(_))]
    ));
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
    fs::write(&path, FROZEN_PROGRESS).unwrap();
    assert!(matches!(
        store.flush().last(),
        Some(StoreReply::SaveStatus(FileKind::Progress, Ok(())))
    ));
    assert_eq!(known(&home).solved().len(), 2);
}

#[test]
fn a_review_comes_back_for_its_own_game_only() {
    let home = TempDir::new().unwrap();
    let (reviews, played) =
        (Folders::under(home.path()).reviews(), game(Rule::Freestyle, REVIEWED));
    let made = review(
        &played,
        gomoku_coach::ReviewEffort { nodes: 1500, threads: 1 },
        &Stop::default(),
        |_, _| {},
    );
    reviews.save(&played, &made);
    assert_eq!(reviews.load(&played), Some(made));
    assert_eq!(reviews.load(&game(Rule::Standard, REVIEWED)), None);
}

#[test]
fn a_review_is_not_reused_under_another_opening_rule_or_engine() {
    let home = TempDir::new().unwrap();
    let reviews = Folders::under(home.path()).reviews();
    let played = opened(OpeningRule::Swap, "h8 h9 h10 black");
    reviews.save(&played, &Review::unjudged(4));
    assert!(reviews.load(&played).is_some());
    assert_eq!(reviews.load(&opened(OpeningRule::Swap, "h8 h9 h10 white")), None);
    assert_eq!(reviews.load(&opened(OpeningRule::Rif, "h8 h9 h10 black")), None);

    let path = fs::read_dir(&reviews.0).unwrap().next().unwrap().unwrap().path();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("search ", "search 1")).unwrap();
    assert_eq!(reviews.load(&played), None);
}

#[test]
fn the_frozen_review_opens_whole_and_a_damaged_one_not_at_all() {
    let home = TempDir::new().unwrap();
    let (reviews, played) =
        (Folders::under(home.path()).reviews(), game(Rule::Freestyle, REVIEWED));
    let path = reviews.0.join("c865004aa53e512c.ron");
    let load = || reviews.load_by(&played, "search 6850, 150000 nodes, reasons 1");
    file::write(&path, include_str!("../../../tests/samples/review-3.ron")).unwrap();
    let advice = load().unwrap().judgements[2].take().unwrap().advice.unwrap();
    assert_eq!(
        format!("{:?} {:?}", advice.reason.stones(), advice.continuation),
        "[h8, i8, h9, i8] [i8, j8]"
    );
    file::write(&path, include_str!("../../../tests/samples/review-2.ron")).unwrap();
    let newest = load().unwrap();
    file::write(&path, FROZEN_REVIEW).unwrap();
    let frozen = load().unwrap();
    assert_eq!(frozen, newest);
    assert_eq!(
        (frozen.judgements.iter().flatten().count(), frozen.losing_move(None)),
        (5, Some(4))
    );
    assert_eq!(reviews.load(&played), None, "a weaker engine's review is made again");
    fs::write(&path, FROZEN_REVIEW.replace("step: 9", "step: 99")).unwrap();
    assert_eq!(load(), None);
}
