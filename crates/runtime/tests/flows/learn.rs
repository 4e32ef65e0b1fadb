//! The coach, in play and on its own screens.

use gomoku_app::job::ReviewProgress;
use gomoku_app::screens::game::{Activity, Event as Button, HintStep, LocalEvent};
use gomoku_app::screens::learn::Event::{
    ListAll, PlayOn, Reveal, Seek, ToggleWork, TryAgain, Watch,
};
use gomoku_app::screens::learn::{LearnTab, ReviewScreen, Work};
use gomoku_app::task::BacklogProgress;
use gomoku_coach::problem::{Answer, Refutation};
use gomoku_coach::{Hint, Reason};
use gomoku_engine::Stop;
use gomoku_rules::testing::state;

use super::*;

impl Rig {
    fn reviewing(&self) -> &ReviewScreen {
        let Screen::Review(reviewing) = self.app.screen() else { panic!("there is no review") };
        reviewing
    }

    /// The person ignores the computer's row, and loses.
    fn lose(&mut self) {
        for (ours, theirs) in
            [("c3", "h8"), ("d4", "i8"), ("o15", "j8"), ("a15", "k8"), ("g8", "l8")]
        {
            self.press(ours);
            self.answer(theirs);
        }
    }

    fn rated_games(&self) -> usize {
        self.app.cx.progress.rated_games.len()
    }
}

#[test]
fn a_game_counts_once_and_only_without_help() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.lose();
    let ratings = rig.app.cx.progress.ratings();
    assert!(ratings.len() == 2 && ratings[1] < ratings[0]);
    rig.send(LocalEvent::Undo);
    rig.send(Button::Resign);
    rig.send(Button::ConfirmResign);
    assert_eq!(rig.app.cx.progress.ratings(), ratings);

    for help in [LocalEvent::Hint, LocalEvent::Undo] {
        let mut rig = Rig::new(GameMode::Computer);
        rig.press("o1");
        rig.answer("a1");
        rig.send(help);
        rig.lose();
        assert!(rig.local_game().state().outcome().is_some() && rig.rated_games() == 0);
    }
    let mut rig =
        Rig::start(GameMode::Computer, Settings { show_threats: true, ..Settings::default() });
    rig.lose();
    assert_eq!(rig.rated_games(), 0);
}

#[test]
fn a_hint_comes_whole_or_in_steps_and_is_not_played() {
    let four = state(gomoku_rules::Rule::Freestyle, "a1 h8 a2 h9 a3 o1 a4 o3");
    let hint = Hint::find(&four, &Stop::default()).unwrap();
    let stepwise = [HintStep::Idea, HintStep::Area, HintStep::Move];
    for (hint_steps, steps) in [(false, &[HintStep::Move][..]), (true, &stepwise)] {
        let mut rig =
            Rig::start(GameMode::Computer, Settings { hint_steps, ..Settings::default() });
        rig.send(LocalEvent::Hint);
        reply!(rig, FindHint, Some(hint.clone()));
        for step in steps {
            assert!(
                matches!(&rig.local_game().activity, Activity::Hinting(_, shown) if shown == step)
            );
            rig.send(LocalEvent::Hint);
        }
        assert_eq!(rig.moves(), "");
    }
}

#[test]
fn a_warning_holds_the_computer_until_the_move_is_taken_back_or_kept() {
    let mut rig =
        Rig::start(GameMode::Computer, Settings { warnings: true, ..Settings::default() });
    for (choice, moves, searches) in [(LocalEvent::Undo, 0, 0), (LocalEvent::PlayOn, 1, 1)] {
        rig.press("a1");
        reply!(rig, CheckMove, Some(Reason::Preference));
        assert!(
            matches!(rig.local_game().activity, Activity::Warning(_)) && rig.searches().is_empty()
        );
        rig.send(choice);
        assert_eq!(
            (rig.local_game().record().game.past().count(), rig.searches().len()),
            (moves, searches)
        );
    }
}

#[test]
fn a_review_keeps_the_answer_back_plays_the_punishment_and_lets_the_player_play_on() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.lose();
    let review = gomoku_coach::review(
        &rig.local_game().record().game,
        gomoku_coach::ReviewEffort { nodes: 1500, threads: 1 },
        &Stop::default(),
        |_, _| {},
    );
    rig.send(Button::Review);
    reply!(rig, ReviewGame, ReviewProgress::Finished(review));
    let moments = rig.reviewing().listed();
    assert_eq!(
        (rig.reviewing().shown(), rig.reviewing().losing_move()),
        (moments[0].main_step + 1, Some(5))
    );
    let due = |rig: &Rig| rig.app.cx.progress.due_puzzles(&Default::default(), u64::MAX).len();
    assert!(moments.len() <= 3 && (1..=moments.len()).contains(&due(&rig)));

    rig.act([ListAll(true), Seek(7), Watch]);
    for stones in [0, 1, 2, 3, 3] {
        let marks = rig.app.scene().unwrap().marks;
        assert_eq!((marks.ghosts.len(), marks.ring, marks.lit.len()), (stones, None, 3));
        rig.wait(1000);
    }
    assert_eq!(rig.app.deadline(), None);
    rig.send(TryAgain);
    rig.press("a1");
    reply!(rig, JudgeAttempt, Answer::Refuted(Refutation::default()));
    rig.send(TryAgain);
    rig.press("g8");
    reply!(rig, JudgeAttempt, Answer::Solved);
    rig.send(PlayOn);
    assert_eq!(
        (rig.moves(), rig.searches().last().unwrap().0.turn()),
        ("c3 h8 d4 i8 o15 j8 g8".into(), gomoku_rules::Colour::White)
    );
    rig.go(Nav::Back);
    rig.act([Seek(5), Reveal]);
    assert!(rig.app.scene().unwrap().marks.ring.is_some());
}

#[test]
fn three_losses_running_bring_an_easier_level_and_no_drop_is_shown() {
    let mut rig = Rig::new(GameMode::Computer);
    for easier in [None, None, Some(2)] {
        rig.now.wall += Duration::from_secs(60);
        rig.send(LocalEvent::NewGame);
        rig.lose();
        assert_eq!(rig.local_game().easier_level(&rig.app.cx).map(|level| level.get()), easier);
        assert!(rig.app.cx.progress.settled_ratings().is_empty());
    }
}

#[test]
fn finished_games_are_reviewed_only_while_nobody_plays() {
    let running = |rig: &Rig| {
        let is_running = |task: &&Task| matches!(task, Task::Library(LibraryTask::ReviewBacklog { ticket, .. }) if ticket.is_awaited());
        rig.held.iter().filter(is_running).count()
    };
    let mut rig = Rig::new(GameMode::Computer);
    rig.lose();
    assert_eq!(running(&rig), 1);
    rig.send(LocalEvent::NewGame);
    assert_eq!(running(&rig), 0);
    rig.open(Route::Learn(LearnTab::Progress));
    assert_eq!(running(&rig), 1);
    let Some(Task::Library(LibraryTask::ReviewBacklog { ticket, .. })) = rig.held.pop() else {
        panic!("no review was started")
    };
    rig.send(Event::Reply(ticket.reply(Ok(BacklogProgress::Finished))));
    rig.wait(1000);
    assert_eq!((running(&rig), rig.app.deadline()), (0, None));
}

#[test]
fn a_cancelled_review_hears_no_more_and_can_go_on() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.lose();
    rig.send(Button::Review);
    rig.send(Seek(3));
    rig.send(ToggleWork);
    reply!(rig, ReviewGame, ReviewProgress::Finished(gomoku_coach::Review::unjudged(10)));
    assert!(matches!(rig.reviewing().work, Work::Stopped));
    rig.send(ToggleWork);
    reply!(rig, ReviewGame, ReviewProgress::Finished(gomoku_coach::Review::unjudged(10)));
    assert!(matches!(rig.reviewing().work, Work::Done) && rig.reviewing().shown() == 3);
}
