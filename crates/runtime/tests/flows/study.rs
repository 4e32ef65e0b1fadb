//! The study board, its analysis and its files.

use std::fs;

use gomoku_app::screens::game::LocalEvent::Hint;
use gomoku_app::screens::study::Event::*;
use gomoku_app::screens::study::analysis::Event::{
    Inquire, ShowProof, Toggle, ToggleEndless, ToggleInquiry, ToggleLeavingOut, ToggleProof,
};
use gomoku_app::screens::study::analysis::Proof;
use gomoku_app::screens::study::{Study, Tool, tree};
use gomoku_app::services::picker;
use gomoku_coach::analysis::AnalysisUpdate;
use gomoku_engine::{Line, Score, SearchGoal, SolverResult};
use gomoku_piskvork::SearchInfo;
use gomoku_record::{ExportFormat, Loss, ReadError};
use gomoku_rules::{Colour, Mark, OpeningRule, Rule, Symmetry};
use gomoku_store::{BadFile, EngineRole, FileError, FileIssue, FileIssueKind};

use super::*;

impl Rig {
    pub(super) fn pasting(text: &str) -> Self {
        let mut rig = Self::at(Home::new(), Settings::default());
        rig.paste(text);
        rig
    }

    fn paste(&mut self, text: &str) {
        self.system.copy(text.into()).unwrap();
        self.send(Event::Paste);
        self.work();
    }

    pub(super) fn study(&self) -> &Study {
        let Screen::Study(study) = self.app.screen() else { panic!("no study is open") };
        study
    }

    /// Each saved game's main line, and how many moves it has in all.
    fn trees(&self) -> Vec<(String, usize)> {
        let sizes = self.records().into_iter().map(|it| it.game.tree().walk().count());
        let mut trees: Vec<_> = self.saved().into_iter().zip(sizes).collect();
        trees.sort();
        trees
    }
}

fn line(score: Score, moves: &str, depth: usize) -> AnalysisUpdate {
    let lines = vec![Line { score, moves: parse_moves(moves).unwrap() }];
    AnalysisUpdate::Lines(gomoku_engine::SearchResult { lines, depth, ..Default::default() })
}

#[test]
fn a_variation_is_made_promoted_and_deleted_and_each_edit_is_saved() {
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.act([Seek(0)]);
    rig.press("h8");
    assert_eq!(rig.trees(), []);
    rig.press("h9 h10");
    assert_eq!(rig.trees(), [("h8 i9 j10".into(), 5)]);
    rig.act([Seek(2), Promote]);
    assert_eq!(rig.trees(), [("h8 h9 h10".into(), 5)]);
    rig.act([Delete]);
    assert_eq!((rig.moves(), rig.trees()), ("h8".into(), vec![("h8 i9 j10".into(), 3)]));
    rig.act([Undo, Undo, Undo, Undo]);
    assert_eq!(rig.trees(), []);
    rig.act([Redo, Redo, Redo]);
    assert_eq!(rig.trees(), [("h8 h9 h10".into(), 5)]);
}

#[test]
fn stepping_back_past_a_fork_keeps_to_the_variation() {
    let mut rig = Rig::pasting("(;GM[4];B[hh](;W[ig];B[jf])(;W[hg];B[hf]))");
    rig.act([Choose { depth: 1, index: 1 }, Seek(0), Comment("a note".into()), Seek(9)]);
    assert_eq!(rig.moves(), "h8 h9 h10");
    rig.act([Seek(2), Sidestep(1), Sidestep(-1), Sidestep(-1), Seek(9)]);
    assert_eq!(rig.moves(), "h8 i9 j10");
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
        let rows = tree::rows(&rig.study().document);
        assert_eq!((rows[1].skipped, rows[1].hidden, rows[1].chosen), (skipped, 6, Some(column)));
        assert_eq!(rows[1].moves[column], rig.study().document.game().cursor());
        assert_eq!((rows.len(), rows[2].first), (3, column));
    }
}

#[test]
fn notes_are_put_down_taken_away_and_undone() {
    let mut rig = Rig::pasting("h8 i9");
    rig.act([Use(Tool::Label)]);
    rig.press("a1 a2 a1 a3");
    rig.act([SetLabel("五".into())]);
    rig.press("a4");
    rig.act([Use(Tool::Mark(Mark::Cross))]);
    rig.press("a2 h8 i9 i9");
    rig.act(["s", "so", "so!"].map(|text| Comment(text.into())));
    let saved = rig.records()[0];
    let note = saved.game.note(saved.end()).unwrap();
    let labels: Vec<_> = note.labels.iter().map(|(at, text)| format!("{at} {text}")).collect();
    assert_eq!((&*note.comment, labels.join(", ")), ("so!", "a3 A, a4 五".into()));
    assert!(note.marks.iter().map(|mark| mark.0).eq(["a2", "h8"].map(point)));
    rig.act([Undo]);
    assert_eq!(rig.study().document.note().comment, "");
}

#[test]
fn setting_up_a_position_leaves_the_game_that_it_began_from() {
    let mut rig = Rig::pasting("h8 i9");
    rig.press("j10");
    rig.act([Use(Tool::Stone(Colour::White))]);
    rig.press("a1 a2 i9 h8");
    rig.act([SetTurn(Colour::Black).into(), Event::Escape]);
    rig.press("o15");
    let board = rig.study().state().board();
    let stones = ["a1", "i9", "h8", "j10", "o15"].map(|at| board.get(point(at)));
    let (black, white) = (Some(Colour::Black), Some(Colour::White));
    assert_eq!(stones, [white, None, white, black, black]);
    assert_eq!(rig.trees(), [("h8 i9 j10".into(), 3), ("o15".into(), 1)]);
    rig.act((0..6).map(|_| Undo));
    assert_eq!((rig.moves(), rig.trees().len()), ("h8 i9 j10".into(), 1));
}

#[test]
fn a_finished_game_takes_notes_itself_and_an_unfinished_one_is_copied() {
    for (moves, files) in [("h8 a1 i8 a2 j8 a3 k8 a4 l8", 1), ("h8 a1", 2)] {
        let mut rig = Rig::new(GameMode::TwoPlayers);
        rig.press(moves);
        let id = rig.newest();
        rig.open(Route::Saved(id, None));
        rig.act([Edit, Seek(1)]);
        rig.press("o15");
        assert_eq!(rig.saved(), [moves].repeat(files));

        let study = rig.study().document.id();
        assert_eq!(rig.app.cx.recent.unfinished().map(|it| it.id), (files == 2).then_some(id));
        rig.open(Route::Resume(study));
        assert_eq!(rig.moves(), "h8 o15");
    }
}

#[test]
fn a_game_with_a_foul_in_it_can_be_played_on() {
    let mut rig = Rig::pasting("f8 a1 g8 a3 h9 a5 h10 a7 h8 o1");
    rig.act([SetRule(Rule::Renju)]);
    rig.spar(Colour::Black);
    let play = rig.local_game();
    assert_eq!((play.state().board().stones().count(), play.state().rule()), (10, Rule::Renju));
}

#[test]
fn analysis_follows_the_position_and_hears_only_its_own_search() {
    let mut rig = Rig::pasting("h8 i9 j10");
    assert!(rig.held.is_empty());
    rig.act([Analysis(Toggle)]);
    rig.input([Input::Hover(Some(point("a1")))]);
    reply!(rig, Analyse, line(Score::WinIn(5), "a1 a2", 8));
    reply!(rig, Analyse, line(Score::Value(0), "b1", 1));
    let (analysis, end) = (&rig.study().analysis, rig.study().document.node(3));
    assert_eq!(analysis.preview(Some(point("a1"))).unwrap().to_string(), "a1 a2");
    assert_eq!(analysis.chance(end), Some(0.0));

    rig.act([Seek(2)]);
    let (
        Some(Task::Search(SearchTask::Analyse(job, new))),
        Some(Task::Search(SearchTask::Analyse(_, old))),
    ) = (rig.held.pop(), rig.held.pop())
    else {
        panic!()
    };
    rig.send(Event::Reply(old.reply(Ok(line(Score::Value(0), "b1", 9)))));
    assert!(
        old.stop().is_raised()
            && rig.study().analysis.lines().is_empty()
            && job.survey.graph.len() == 3
    );
    rig.act([Analysis(Toggle), Seek(1)]);
    assert!(rig.held.is_empty() && new.stop().is_raised());
}

#[test]
fn a_deep_search_is_kept_as_one_edit_turns_with_the_board_and_shows_again() {
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.act([Analysis(Toggle), Analysis(ToggleLeavingOut)]);
    rig.press("a1 b1 h8 a1");
    rig.act([Analysis(Inquire(SearchGoal::Best))]);
    let asked = |rig: &Rig| {
        rig.held.iter().find_map(|task| match task {
            Task::Search(SearchTask::SearchDeeply(job, it)) if !it.stop().is_raised() => {
                Some(job.inquiry.left_out.clone())
            }
            _ => None,
        })
    };
    assert_eq!((asked(&rig), rig.trees()), (Some(vec![point("b1")]), vec![]));
    reply!(rig, SearchDeeply, line(Score::Value(9), "c1", 5));
    reply!(rig, SearchDeeply, line(Score::Value(40), "c2 c3", 6));
    let shown = |rig: &Rig| {
        let analysis = &rig.study().analysis;
        (analysis.lines().iter().map(Line::to_string).collect(), analysis.left_out().to_vec())
    };
    rig.act([Seek(1)]);
    assert_eq!((asked(&rig), shown(&rig)), (None, (vec![], vec![])));

    rig.open(Route::Saved(rig.newest(), None));
    rig.act([Seek(3), Turn(Symmetry::LEFT_RIGHT), Analysis(Toggle)]);
    assert_eq!((asked(&rig), shown(&rig)), (None, (vec!["m2 m3".to_owned()], vec![point("n1")])));
    rig.act([Analysis(ToggleInquiry)]);
    reply!(rig, SearchDeeply, line(Score::Value(9), "d1", 5));
    assert_eq!(shown(&rig).0, ["m2 m3"]);
    reply!(rig, SearchDeeply, line(Score::Value(9), "d2", 7));
    reply!(rig, SearchDeeply, line(Score::Value(9), "d3", 8));
    rig.act([Undo]);
    assert_eq!((asked(&rig), shown(&rig).0), (None, vec!["m2 m3".to_owned()]));
    rig.act([SetRule(Rule::Standard)]);
    assert!(rig.study().analysis.probe().is_none());
}

#[test]
fn a_scan_says_that_a_point_holds_only_if_it_has_a_chance() {
    use gomoku_app::scene::Fate::*;
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.act([Analysis(Toggle), Analysis(Inquire(SearchGoal::Defences))]);
    let scores = [("a1", Score::Value(-90)), ("a2", Score::Value(-2000)), ("a3", Score::LossIn(8))];
    let lines = scores.map(|(at, score)| Line { score, moves: vec![point(at)] }).into();
    reply!(
        rig,
        SearchDeeply,
        AnalysisUpdate::Lines(gomoku_engine::SearchResult { lines, ..Default::default() })
    );
    let marks = rig.app.scene().unwrap().marks;
    assert_eq!(Vec::from_iter(marks.fates.iter().map(|it| it.1)), [Holds, Unclear, Loses]);
    assert_eq!(marks.candidates.len(), 2);
}

#[test]
fn a_forced_win_is_stepped_through_and_joins_the_tree_as_one_edit() {
    let mut rig = Rig::pasting("h8 a1 i8 a3 j8 a5");
    let moves = parse_moves("k8 l8 g8").unwrap();
    rig.act([Analysis(ToggleProof)]);
    reply!(rig, ProveWin, SolverResult::Win(moves.clone()));
    rig.act([Analysis(ShowProof(7))]);
    assert_eq!(rig.study().analysis.proof(), Some(&Proof::Found { moves, shown: 3 }));
    assert_eq!(rig.trees(), []);
    rig.act([KeepProof]);
    assert!(rig.study().state().outcome().is_some() && rig.study().analysis.proof().is_none());
    rig.act([Undo]);
    assert_eq!(rig.study().document.line.len(), 6);
}

#[test]
fn a_position_is_copied_as_its_moves_and_a_game_with_its_variations() {
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.act([Seek(1)]);
    rig.press("h9 h10");
    rig.act([Seek(2)]);
    let [position, game] = [CopyPosition, CopyGame].map(|copy| {
        rig.send(copy);
        rig.work();
        rig.system.clipboard.lock().unwrap().clone()
    });
    assert_eq!(position, "h8 h9\n");
    let again = Rig::pasting(&game);
    assert_eq!(again.moves(), "h8 i9 j10");
    assert_eq!(again.study().document.game().tree().walk().count(), 5);
}

#[test]
fn another_programs_file_changes_only_by_an_export_over_it() {
    let (text, mut rig) = ("(;GM[4];B[hh];W[ig])", Rig::at(Home::new(), Settings::default()));
    let path = rig.home.write("theirs.sgf", text);
    rig.send(Event::Open(FileOrText::file(path.clone())));
    rig.work();
    rig.act([Comment("mine".into()), Turn(Symmetry::LEFT_RIGHT), Prepare(ExportFormat::Moves)]);
    rig.work();
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert_eq!(rig.records()[0].title, "theirs");

    let (_, losses) = rig.study().export.as_ref().unwrap().made.as_ref().unwrap().as_ref().unwrap();
    assert!(losses.contains(&Loss::Comments));
    // No file can have a name as long as the first.
    for target in [path.with_file_name("x".repeat(300)), path.clone()] {
        rig.send(Event::Pick(rig.study().export.as_ref().unwrap().purpose().unwrap()));
        for event in [picker::Event::Submit(target.display().to_string()), picker::Event::Accept] {
            rig.work();
            rig.send(Event::Picker(event));
        }
        rig.work();
    }
    assert!(matches!(rig.notices(), [Notice::NotExported(..)]));
    assert_eq!(fs::read_to_string(&path).unwrap(), "h8 g9\n");
}

#[test]
fn each_game_of_a_file_keeps_its_edits_and_a_bad_one_is_counted() {
    let mut rig = Rig::pasting("(;GM[4];B[hh])(;GM[4]SZ[99];B[aa])(;GM[4];B[aa])");
    let contents = &rig.study().contents;
    assert!(matches!(
        contents.issues[..],
        [FileIssue { game_number: 2, kind: FileIssueKind::GameLeftOut(_) }]
    ));
    assert_eq!((contents.games.len(), contents.is_incomplete), (2, true));
    rig.press("i9");
    rig.act([ShowGame(1)]);
    assert_eq!(rig.moves(), "a15");
    rig.act([ShowGame(0)]);
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn what_cannot_be_read_leaves_the_board_as_it_was() {
    let mut rig = Rig::pasting("h8");
    rig.paste("hello");
    let [Notice::NotOpened(BadFile { error: problem, .. })] = rig.notices() else { panic!() };
    assert_eq!((problem, &*rig.moves()), (&FileError::Content(ReadError::NoGame), "h8"));
}

#[test]
fn a_slow_file_does_not_interrupt_what_the_user_has_gone_on_to() {
    let mut rig = Rig::at(Home::new(), Settings::default());
    rig.send(Event::Open(FileOrText::Text("h8".into())));
    let late = rig.run_next().unwrap();
    rig.open(Route::NewGame(GameMode::TwoPlayers));
    rig.act(late);
    assert!(matches!(rig.app.screen(), Screen::Game(_)));
}

#[test]
fn every_game_of_a_large_file_is_reached_and_edits_outlast_the_way_there() {
    let games = (0..10_050).map(|number| format!("(;GM[4]SZ[15]PB[{number}];B[hh])"));
    let mut rig = Rig::pasting(&games.collect::<String>());
    let black = |rig: &Rig| rig.study().document.record().first.to_string();
    rig.press("a1");
    rig.act([ShowGame(10_049)]);
    rig.work();
    assert_eq!((rig.study().current, black(&rig)), (10_049, "10049".into()));
    for index in [5000, 0] {
        rig.send(ShowGame(index));
        rig.work();
    }
    assert_eq!((black(&rig), rig.moves()), ("0".into(), "h8 a1".into()));
}

#[test]
fn an_edit_leaves_an_undated_game_undated() {
    let mut rig = Rig::pasting("(;GM[4]SZ[15];B[hh])");
    rig.press("a1");
    assert_eq!(Vec::from_iter(rig.records().into_iter().map(Record::date)), [""]);
}

#[test]
fn a_game_with_no_rule_takes_the_players_until_they_name_one() {
    let mut rig = Rig::at(Home::new(), Settings::default());
    rig.configure(|it| it.rule = Rule::Renju);
    rig.paste("h8 i9 h9");
    let rules =
        |rig: &Rig| (rig.study().state().rule(), rig.study().document.record().stated_rule());
    assert_eq!(rules(&rig), (Rule::Renju, None));
    rig.act([SetRule(Rule::Standard)]);
    assert_eq!(rules(&rig), (Rule::Standard, Some(Rule::Standard)));
    rig.act([Undo]);
    assert_eq!(rules(&rig), (Rule::Renju, None));
}

#[test]
fn playing_on_makes_the_users_own_game_and_saves_it_with_their_first_move() {
    let mut rig = Rig::pasting("(;GM[4]SZ[15]PB[Ando]BR[9d]PW[Meritee]EV[Final];B[hh];W[ii])");
    rig.spar(Colour::Black);
    rig.send(Hint);
    rig.send(Event::Quit);
    assert!(rig.saved().is_empty());
    rig.press("a1");
    let saved = rig.records();
    let nobody = gomoku_rules::Player::Person(String::new());
    assert_eq!((saved.len(), &saved[0].first), (1, &nobody));
    assert_eq!(saved[0].details, Default::default());
}

fn with_outside_analyst() -> Rig {
    let mut rig = Rig::pasting("h8 i9");
    rig.configure(|it| {
        it.engines.add("Rapfi", "/opt/rapfi".into());
        it.engines.assign(EngineRole::Analyst, Some(0));
        [it.engine_threads, it.engine_megabytes] = [3, 512].map(|it| it.try_into().unwrap());
    });
    rig.act([Analysis(Toggle)]);
    rig
}

fn talk(score: Score, moves: &str, depth: usize) -> EngineReply {
    let line = Some(Line { score, moves: parse_moves(moves).unwrap() });
    EngineReply::Thinking(SearchInfo { line, depth, messages: Vec::new() })
}

/// The seconds of the search that the outside engine is at.
fn seconds_given(rig: &Rig) -> Option<u64> {
    rig.held.iter().find_map(|task| match task {
        Task::OutsideEngine(OutsideEngineTask::Ask { request: asked, ticket: it, .. })
            if !it.stop().is_raised() =>
        {
            assert_eq!((asked.resources.threads, asked.resources.bytes), (3, 512 << 20));
            Some(asked.limits.move_time?.as_secs())
        }
        _ => None,
    })
}

#[test]
fn an_outside_engines_line_shows_as_ours_do_and_deepens_until_it_is_stopped() {
    let mut rig = with_outside_analyst();
    let shown =
        |rig: &Rig| (rig.app.scene().unwrap().marks.candidates, rig.study().analysis.depth());
    let disc = |at, value| vec![(point(at), Some(Score::Value(value)))];
    rig.reply_as_outside_engine(talk(Score::Value(50), "l6 k7", 12));
    assert_eq!((shown(&rig), seconds_given(&rig)), ((disc("l6", 50), 12), Some(2)));
    rig.reply_as_outside_engine(EngineReply::Acted(Action::Place(point("l6"))));
    assert_eq!((shown(&rig), seconds_given(&rig)), ((disc("l6", 50), 12), None));

    rig.act([Analysis(ToggleEndless)]);
    rig.reply_as_outside_engine(talk(Score::Value(0), "a1", 3));
    assert_eq!((shown(&rig), seconds_given(&rig)), ((disc("l6", 50), 12), Some(8)));
    rig.reply_as_outside_engine(talk(Score::Value(70), "g9", 14));
    rig.reply_as_outside_engine(EngineReply::Acted(Action::Place(point("g9"))));
    assert_eq!(seconds_given(&rig), Some(32));
    rig.act([Analysis(ToggleEndless)]);
    assert_eq!((shown(&rig), seconds_given(&rig)), ((disc("g9", 70), 14), None));

    rig.act([Analysis(ToggleEndless), PlayLine(0)]);
    assert_eq!((&*rig.moves(), seconds_given(&rig)), ("h8 i9 g9", Some(2)));
    rig.reply_as_outside_engine(talk(Score::LossIn(8), "a1", 9));
    rig.reply_as_outside_engine(EngineReply::Acted(Action::Place(point("a1"))));
    assert_eq!(seconds_given(&rig), None, "a proof needs no more time");
}

#[test]
fn an_engine_that_is_not_understood_still_shows_its_move() {
    let mut rig = with_outside_analyst();
    rig.reply_as_outside_engine(EngineReply::Thinking(SearchInfo {
        messages: vec!["hm".into()],
        ..SearchInfo::default()
    }));
    rig.reply_as_outside_engine(EngineReply::Acted(Action::Place(point("l6"))));
    assert_eq!(rig.app.scene().unwrap().marks.candidates, [(point("l6"), None)]);
    assert_eq!(rig.study().analysis.opinion().unwrap().talk.messages, ["hm"]);
}

#[test]
fn the_number_of_lines_follows_the_setting_and_a_label_stays_under_a_disc() {
    let mut rig = Rig::pasting("(;GM[4];B[hh]LB[ig:A])");
    rig.act([Analysis(Toggle)]);
    for (chosen, searched) in [(5, 5), (999, 8)] {
        rig.configure(|it| it.analysis_lines = chosen.try_into().unwrap());
        assert!(
            matches!(rig.held.last(), Some(Task::Search(SearchTask::Analyse(job, _))) if job.survey.lines == searched)
        );
    }
    reply!(rig, Analyse, line(Score::Value(0), "i9", 5));
    let marks = rig.app.scene().unwrap().marks;
    assert_eq!((marks.candidates[0].0, marks.labels), (point("i9"), vec![(point("i9"), "A")]));
    rig.act([Analysis(Inquire(SearchGoal::Best))]);
    assert!(rig.held.iter().any(|task| matches!(task, Task::Search(SearchTask::SearchDeeply(job, _)) if job.inquiry.lines == 8)));
}

#[test]
fn a_set_of_offers_takes_one_row() {
    use gomoku_app::screens::game::Event::{Act, ConfirmFifthMoves};
    let settings = Settings { opening_rule: OpeningRule::Taraguchi10, ..Settings::default() };
    let mut rig = Rig::start(GameMode::TwoPlayers, settings);
    let (white, black) = (Action::Choose(Colour::White), Action::Choose(Colour::Black));
    for (stone, choice) in [("h8", white), ("h9", black), ("i9", white), ("k7", Action::Waive)] {
        rig.press(stone);
        rig.send(Act(choice));
    }
    rig.press("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10");
    rig.send(ConfirmFifthMoves);
    rig.press("a4");
    rig.open(Route::Saved(rig.newest(), None));
    let rows = tree::rows(&rig.study().document);
    assert_eq!(
        Vec::from_iter(rows.into_iter().skip(7).map(|row| row.steps)),
        [7..8, 8..18, 18..19]
    );
}
