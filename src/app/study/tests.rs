use std::collections::HashMap;
use std::fs;

use tempfile::TempDir;

use super::analysis::Event::{Found, ShowProof, Toggle, ToggleProof};
use super::analyst::{Finding, Job, Task};
use super::{Event::*, *};
use crate::app::picker;
use crate::app::play::{self, Mode};
use crate::app::{self, App, Effect, Notice, Now, files};
use crate::engine::{self, Line, Score, Verdict};
use crate::game::testing::point;
use crate::game::{Mark, NodeId, parse_moves};
use crate::record::{Loss, ReadError};
use crate::store::{BadFile, GameId, Problem, Request};

/// The app, with the test in the place of the disk, the analyst and the system.
struct Rig {
    app: App,
    files: HashMap<GameId, Record>,
    jobs: Vec<Job>,
    copied: String,
}

impl Rig {
    fn new() -> Self {
        let (files, jobs, copied) = Default::default();
        Self { app: App::new(Settings::default(), 5, Now::read()), files, jobs, copied }
    }

    fn pasting(text: &str) -> Self {
        let mut rig = Self::new();
        rig.send(app::Event::Files(files::Event::Pasted(text.into())));
        rig
    }

    fn send(&mut self, event: app::Event) {
        for effect in self.app.update(event, Now::read()) {
            match effect {
                Effect::Errand(errand) => self.send(errand()),
                Effect::Analyse(job) => self.jobs.push(job),
                Effect::Disk(Request::Save(id, it)) => drop(self.files.insert(id, (*it).clone())),
                Effect::Disk(Request::Discard(id)) => drop(self.files.remove(&id)),
                Effect::System(Favour::Copy(records, target)) => {
                    self.copied = String::from_utf8(records[0].export(target).unwrap().0).unwrap();
                }
                _ => {}
            }
        }
    }

    fn act(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.send(app::Event::Study(event)));
    }

    fn press(&mut self, moves: &str) {
        self.act(parse_moves(moves).unwrap().into_iter().map(Press));
    }

    fn find(&mut self, job: usize, finding: Finding) {
        self.act([Analysis(Found(self.jobs[job].id, finding))]);
    }

    fn study(&self) -> &Study {
        let Screen::Study(study) = self.app.screen() else { panic!("no study is open") };
        study
    }

    fn board(&self) -> String {
        let game = self.study().document().game();
        written(game, game.cursor())
    }

    /// Each file's main line, and how many moves it has in all.
    fn saved(&self) -> Vec<(String, usize)> {
        let describe = |it: &Record| (written(&it.game, it.end()), it.game.tree().walk().count());
        let mut saved: Vec<_> = self.files.values().map(describe).collect();
        saved.sort();
        saved
    }
}

fn written(game: &Game, id: NodeId) -> String {
    game.steps_to(id).filter_map(|step| step.action.notation()).collect::<Vec<_>>().join(" ")
}

fn line(score: Score, moves: &str, depth: usize) -> Finding {
    let lines = vec![Line { score, moves: parse_moves(moves).unwrap() }];
    Finding::Lines(engine::Analysis { lines, depth, ..Default::default() })
}

#[test]
fn a_variation_is_made_promoted_and_deleted_and_each_edit_is_saved() {
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.act([Seek(0)]);
    rig.press("h8");
    assert_eq!(rig.saved(), []);
    rig.press("h9 h10");
    assert_eq!(rig.saved(), [("h8 i9 j10".into(), 5)]);
    rig.act([Seek(2), Promote]);
    assert_eq!(rig.saved(), [("h8 h9 h10".into(), 5)]);
    rig.act([Delete]);
    assert_eq!((rig.board(), rig.saved()), ("h8".into(), vec![("h8 i9 j10".into(), 3)]));
    rig.act([Undo, Undo, Undo, Undo]);
    assert_eq!(rig.saved(), []);
    rig.act([Redo, Redo, Redo]);
    assert_eq!(rig.saved(), [("h8 h9 h10".into(), 5)]);
}

#[test]
fn stepping_back_past_a_fork_keeps_to_the_variation() {
    let mut rig = Rig::pasting("(;GM[4];B[hh](;W[ig];B[jf])(;W[hg];B[hf]))");
    rig.act([Choose { depth: 1, index: 1 }, Seek(0), Comment("a note".into()), Seek(9)]);
    assert_eq!(rig.board(), "h8 h9 h10");
    rig.act([Seek(2), Sidestep(1), Sidestep(-1), Sidestep(-1), Seek(9)]);
    assert_eq!(rig.board(), "h8 i9 j10");
}

#[test]
fn a_wide_fork_shows_a_few_moves_around_the_one_on_the_line() {
    let mut rig = Rig::pasting("h8");
    for column in 'a'..='j' {
        rig.act([Seek(1)]);
        rig.press(&format!("{column}1 o15"));
    }
    for (index, skipped, column) in [(0, 0, 0), (5, 3, 2), (9, 6, 3)] {
        rig.act([Choose { depth: 1, index }]);
        let rows = tree::rows(rig.study().document());
        assert_eq!((rows[1].skipped, rows[1].hidden, rows[1].chosen), (skipped, 6, Some(column)));
        assert_eq!(rows[1].moves[column], rig.study().document().game().cursor());
        assert_eq!((rows.len(), rows[2].first), (3, column));
    }
}

#[test]
fn notes_are_put_down_taken_away_and_undone() {
    let mut rig = Rig::pasting("h8 i9");
    rig.act([Use(Tool::Label)]);
    rig.press("a1 a2 a1 a3");
    rig.act([SetLabel("五".into()), Press(point("a4")), Use(Tool::Mark(Mark::Cross))]);
    rig.press("a2 h8 i9 i9");
    rig.act(["s", "so", "so!"].map(|text| Comment(text.into())));
    let saved = rig.files.values().next().unwrap();
    let note = saved.game.note(saved.end()).unwrap();
    let labels: Vec<_> = note.labels.iter().map(|(at, text)| format!("{at} {text}")).collect();
    assert_eq!((&*note.comment, labels.join(", ")), ("so!", "a3 A, a4 五".into()));
    assert!(note.marks.iter().map(|mark| mark.0).eq(["a2", "h8"].map(point)));
    rig.act([Undo]);
    assert_eq!(rig.study().document().note().comment, "");
}

#[test]
fn setting_up_a_position_leaves_the_game_that_it_began_from() {
    let mut rig = Rig::pasting("h8 i9");
    rig.press("j10");
    rig.act([Use(Tool::Stone(Colour::White))]);
    rig.press("a1 a2 i9 h8");
    rig.act([SetTurn(Colour::Black), Escape]);
    rig.press("o15");
    let board = rig.study().state().board();
    let stones = ["a1", "i9", "h8", "j10", "o15"].map(|at| board.get(point(at)));
    let (black, white) = (Some(Colour::Black), Some(Colour::White));
    assert_eq!(stones, [white, None, white, black, black]);
    assert_eq!(rig.saved(), [("h8 i9 j10".into(), 3), ("o15".into(), 1)]);
    rig.act((0..6).map(|_| Undo));
    assert_eq!((rig.board(), rig.saved().len()), ("h8 i9 j10".into(), 1));
}

#[test]
fn a_finished_game_takes_notes_itself_and_an_unfinished_one_is_copied() {
    for (moves, files) in [("h8 a1 i8 a2 j8 a3 k8 a4 l8", 1), ("h8 a1", 2)] {
        let mut rig = Rig::new();
        rig.send(app::Event::Start(Mode::TwoPlayers));
        for point in parse_moves(moves).unwrap() {
            rig.send(app::Event::Play(play::Event::Press(point)));
        }
        let id = *rig.files.keys().next().unwrap();
        rig.send(app::Event::Open(id));
        rig.act([Seek(1), Press(point("o15"))]);
        assert_eq!(
            rig.saved().into_iter().map(|it| it.0).collect::<Vec<_>>(),
            [moves].repeat(files)
        );

        let study = rig.study().document().id();
        assert_eq!(rig.app.shelf().unfinished().map(|it| it.id), (files == 2).then_some(id));
        rig.send(app::Event::Resume(study));
        assert_eq!(rig.board(), "h8 o15");
    }
}

#[test]
fn a_game_with_a_foul_in_it_can_be_played_on() {
    let mut rig = Rig::pasting("f8 a1 g8 a3 h9 a5 h10 a7 h8 o1");
    rig.act([SetRule(Rule::Renju), PlayOn]);
    let Screen::Play(play) = rig.app.screen() else { panic!("no game is being played") };
    assert_eq!((play.state().board().stones().count(), play.state().rule()), (10, Rule::Renju));
}

#[test]
fn analysis_follows_the_position_and_hears_only_its_own_search() {
    let mut rig = Rig::pasting("h8 i9 j10");
    assert!(rig.jobs.is_empty());
    rig.act([Analysis(Toggle), Point(Some(point("a1")))]);
    rig.find(0, line(Score::WinIn(5), "a1 a2", 8));
    rig.find(0, line(Score::Value(0), "b1", 1));
    let (analysis, end) = (rig.study().analysis(), rig.study().document().node(3));
    assert_eq!(analysis.preview(Some(point("a1"))).unwrap().to_string(), "a1 a2");
    assert_eq!(analysis.chance(end), Some(0.0));

    rig.act([Seek(2)]);
    rig.find(0, line(Score::Value(0), "b1", 9));
    assert!(rig.jobs[0].stop.is_raised() && rig.study().analysis().lines().is_empty());
    assert!(matches!(&rig.jobs[1].task, Task::Analyse { graph, .. } if graph.len() == 3));
    rig.act([Analysis(Toggle), Seek(1)]);
    assert!(rig.jobs.len() == 2 && rig.jobs[1].stop.is_raised());
}

#[test]
fn a_forced_win_is_stepped_through_and_joins_the_tree_as_one_edit() {
    let mut rig = Rig::pasting("h8 a1 i8 a3 j8 a5");
    let moves = parse_moves("k8 l8 g8").unwrap();
    rig.act([Analysis(ToggleProof)]);
    rig.find(0, Finding::Proof(Verdict::Win(moves.clone())));
    rig.act([Analysis(ShowProof(7))]);
    assert_eq!(rig.study().analysis().proof(), Some(&Proof::Found { moves, shown: 3 }));
    assert_eq!(rig.saved(), []);
    rig.act([KeepProof]);
    assert!(rig.study().state().outcome().is_some() && rig.study().analysis().proof().is_none());
    rig.act([Undo]);
    assert_eq!(rig.study().document().line().len(), 6);
}

#[test]
fn a_position_is_copied_as_its_moves_and_a_game_with_its_variations() {
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.act([Seek(1), Press(point("h9")), Press(point("h10")), Seek(2), CopyPosition]);
    assert_eq!(rig.copied, "h8 h9\n");
    rig.act([CopyGame]);
    let again = Rig::pasting(&rig.copied);
    assert_eq!(again.board(), "h8 i9 j10");
    assert_eq!(again.study().document().game().tree().walk().count(), 5);
}

#[test]
fn another_programs_file_changes_only_by_an_export_over_it() {
    let (folder, text) = (TempDir::new().unwrap(), "(;GM[4];B[hh];W[ig])");
    let (path, mut rig) = (folder.path().join("theirs.sgf"), Rig::new());
    fs::write(&path, text).unwrap();
    rig.send(app::Event::Files(files::Event::Open(path.clone())));
    rig.act([Comment("mine".into()), Turn(Symmetry::LEFT_RIGHT), Prepare(Target::Moves)]);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert_eq!(rig.files.values().next().unwrap().title, "theirs");

    let (_, losses) = rig.study().export().unwrap().made().unwrap().as_ref().unwrap();
    assert!(losses.contains(&Loss::Comments));
    for target in [folder.path().join("no/such/folder"), path.clone()] {
        rig.send(rig.study().export().unwrap().save_as().unwrap());
        rig.send(app::Event::Picker(picker::Event::Picked(vec![target])));
    }
    assert!(matches!(rig.app.notices(), [Notice::NotExported(..)]));
    assert_eq!(fs::read_to_string(&path).unwrap(), "h8 g9\n");
}

#[test]
fn each_game_of_a_file_keeps_its_edits_and_a_bad_one_is_counted() {
    let mut rig = Rig::pasting("(;GM[4];B[hh])(;GM[4]SZ[99];B[aa])(;GM[4];B[aa])");
    let contents = rig.study().contents();
    assert!(matches!(contents.flaws[..], [(2, files::Flaw::GameLeftOut(_))]));
    assert_eq!((contents.games.len(), contents.incomplete), (2, true));
    rig.act([Press(point("i9")), ShowGame(1)]);
    assert_eq!(rig.board(), "a15");
    rig.act([ShowGame(0)]);
    assert_eq!(rig.board(), "h8 i9");
}

#[test]
fn what_cannot_be_read_leaves_the_board_as_it_was() {
    let mut rig = Rig::pasting("h8");
    rig.send(app::Event::Files(files::Event::Pasted("hello".into())));
    let [Notice::NotOpened(BadFile { problem, .. })] = rig.app.notices() else { panic!() };
    assert_eq!((problem, &*rig.board()), (&Problem::Content(ReadError::NoGame), "h8"));
}

#[test]
fn a_slow_file_does_not_interrupt_what_the_user_has_gone_on_to() {
    let mut rig = Rig::new();
    let paste = app::Event::Files(files::Event::Pasted("h8".into()));
    let Some(Effect::Errand(read)) = rig.app.update(paste, Now::read()).pop() else { panic!() };
    let late = read();
    rig.send(app::Event::Start(Mode::TwoPlayers));
    rig.send(late);
    assert!(matches!(rig.app.screen(), Screen::Play(_)));
}

#[test]
fn every_game_of_a_large_file_is_reached_and_edits_outlast_the_way_there() {
    let games = (0..10_050).map(|number| format!("(;GM[4]SZ[15]PB[{number}];B[hh])"));
    let mut rig = Rig::pasting(&games.collect::<String>());
    let black = |rig: &Rig| rig.study().document().record().first.to_string();
    rig.press("a1");
    rig.act([ShowGame(10_049)]);
    assert_eq!((rig.study().current(), black(&rig)), (10_049, "10049".into()));
    rig.act([ShowGame(5000), ShowGame(0)]);
    assert_eq!((black(&rig), rig.board()), ("0".into(), "h8 a1".into()));
}

#[test]
fn an_edit_leaves_an_undated_game_undated() {
    let mut rig = Rig::pasting("(;GM[4]SZ[15];B[hh])");
    rig.press("a1");
    assert_eq!(Vec::from_iter(rig.files.values().map(Record::date)), [""]);
}

#[test]
fn a_game_with_no_rule_takes_the_players_until_they_name_one() {
    let mut rig = Rig::new();
    rig.send(app::Event::Configure(Settings { rule: Rule::Renju, ..Settings::default() }));
    rig.send(app::Event::Files(files::Event::Pasted("h8 i9 h9".into())));
    let rules =
        |rig: &Rig| (rig.study().state().rule(), rig.study().document().record().stated_rule());
    assert_eq!(rules(&rig), (Rule::Renju, None));
    rig.act([SetRule(Rule::Standard)]);
    assert_eq!(rules(&rig), (Rule::Standard, Some(Rule::Standard)));
    rig.act([Undo]);
    assert_eq!(rules(&rig), (Rule::Renju, None));
}

#[test]
fn playing_on_makes_the_users_own_game_and_saves_it_with_their_first_move() {
    let mut rig = Rig::pasting("(;GM[4]SZ[15]PB[Ando]BR[9d]PW[Meritee]EV[Final];B[hh];W[ii])");
    rig.act([PlayOn]);
    rig.send(app::Event::Play(play::Event::Hint));
    rig.send(app::Event::Quit);
    assert!(rig.files.is_empty());
    rig.send(app::Event::Play(play::Event::Press(point("a1"))));
    let saved: Vec<_> = rig.files.values().collect();
    let nobody = crate::game::Player::Person(String::new());
    assert_eq!((saved.len(), &saved[0].first, &saved[0].second), (1, &nobody, &nobody));
    assert_eq!(saved[0].details, Default::default());
}
