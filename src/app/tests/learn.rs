//! The coach, in play and on its own screens.

use super::*;
use crate::app::screens::learn::Event::{Next, Reveal, Seek, ToggleWork, TryAgain};
use crate::app::screens::learn::{Reviewing, Work, tally};
use crate::app::screens::play::{Activity, Event as Button, HintStep};
use crate::app::task::Reviewed;
use crate::coach::puzzle::{Answer, Theme, bank};
use crate::coach::{self, Hint, Reason};
use crate::engine::Stop;
use crate::game::testing::state;

impl Rig {
    fn reviewing(&self) -> &Reviewing {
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
        self.app.cx.progress.rated.len()
    }
}

#[test]
fn a_game_counts_once_and_only_without_help() {
    let mut rig = Rig::new(Mode::Computer);
    rig.lose();
    let ratings = rig.app.cx.progress.ratings();
    assert!(ratings.len() == 2 && ratings[1] < ratings[0]);
    rig.send(Button::Undo);
    rig.send(Button::Resign);
    rig.send(Button::AnswerResign(true));
    assert_eq!(rig.app.cx.progress.ratings(), ratings);

    for help in [Button::Hint, Button::Undo] {
        let mut rig = Rig::new(Mode::Computer);
        rig.press("o1");
        rig.answer("a1");
        rig.send(help);
        rig.lose();
        assert!(rig.play().state().outcome().is_some() && rig.rated_games() == 0);
    }
    let mut rig =
        Rig::start(Mode::Computer, Settings { show_threats: true, ..Settings::default() });
    rig.lose();
    assert_eq!(rig.rated_games(), 0);
}

#[test]
fn a_hint_comes_whole_or_in_steps_and_is_not_played() {
    let four = state(crate::game::Rule::Freestyle, "a1 h8 a2 h9 a3 o1 a4 o3");
    let hint = Hint::find(&four, &Stop::default()).unwrap();
    let stepwise = [HintStep::Idea, HintStep::Area, HintStep::Move];
    for (hint_steps, steps) in [(false, &[HintStep::Move][..]), (true, &stepwise)] {
        let mut rig = Rig::start(Mode::Computer, Settings { hint_steps, ..Settings::default() });
        rig.send(Button::Hint);
        reply!(rig, Hint, Some(hint.clone()));
        for step in steps {
            assert!(matches!(&rig.play().activity, Activity::Hinting(_, shown) if shown == step));
            rig.send(Button::Hint);
        }
        assert_eq!(rig.moves(), "");
    }
}

#[test]
fn a_warning_holds_the_computer_until_the_move_is_taken_back_or_kept() {
    let mut rig = Rig::start(Mode::Computer, Settings { warnings: true, ..Settings::default() });
    for (choice, moves, searches) in [(Button::Undo, 0, 0), (Button::PlayOn, 1, 1)] {
        rig.press("a1");
        reply!(rig, CheckMove, Some(Reason::Preference));
        assert!(matches!(rig.play().activity, Activity::Warning(_)) && rig.searches().is_empty());
        rig.send(choice);
        assert_eq!(
            (rig.play().record().game.past().count(), rig.searches().len()),
            (moves, searches)
        );
    }
}

#[test]
fn a_review_leads_to_the_losing_move_and_a_mistake_comes_back_until_it_is_solved() {
    let mut rig = Rig::new(Mode::Computer);
    rig.lose();
    let review = coach::review(&rig.play().record().game, (1500, 1), &Stop::default(), |_, _| {});
    rig.send(Button::Review);
    reply!(rig, Review, Reviewed::Whole(review));
    assert_eq!((rig.reviewing().shown(), rig.reviewing().losing_move()), (5, Some(5)));
    let open = |rig: &Rig| rig.app.cx.progress.open_mistakes().len();
    let before = open(&rig);
    assert_eq!(before, rig.reviewing().mistakes().count(), "each listed mistake is kept");

    rig.now.wall += Duration::from_secs(1);
    rig.send(Next);
    rig.send(TryAgain);
    rig.press("a1");
    reply!(rig, JudgeAttempt, Answer::Refuted { line: vec![point("k8")], loses: true });
    assert_eq!(open(&rig), before);
    rig.send(TryAgain);
    assert_eq!(rig.app.scene().unwrap().game.state().board().stones().count(), 6);
    rig.press("g8");
    reply!(rig, JudgeAttempt, Answer::Solved);
    assert_eq!(open(&rig), before - 1);
}

#[test]
fn a_cancelled_review_hears_no_more_and_can_go_on() {
    let mut rig = Rig::new(Mode::Computer);
    rig.lose();
    rig.send(Button::Review);
    rig.send(Seek(3));
    rig.send(ToggleWork);
    reply!(rig, Review, Reviewed::Whole(coach::Review(vec![None; 10])));
    assert!(matches!(rig.reviewing().work, Work::Stopped));
    rig.send(ToggleWork);
    reply!(rig, Review, Reviewed::Whole(coach::Review(vec![None; 10])));
    assert!(matches!(rig.reviewing().work, Work::Done) && rig.reviewing().shown() == 3);
}

#[test]
fn a_puzzle_counts_unless_its_answer_was_shown() {
    let mut rig = Rig::new(Mode::Computer);
    for (peeks, solved) in [(true, 0), (false, 1)] {
        rig.open(Route::Practice(Theme::Fours));
        if peeks {
            rig.send(Reveal);
        }
        rig.input([Input::Press(bank()[0].solution)]);
        reply!(rig, JudgeAttempt, Answer::Solved);
        assert_eq!(tally(Theme::Fours, &rig.app.cx.progress).0, solved);
    }
    rig.open(Route::Practice(Theme::Fours));
    assert!(matches!(rig.app.screen(), Screen::Practice(it) if it.exercise.puzzle == bank()[1]));
}

#[test]
fn each_step_of_the_lesson_refuses_a_miss_and_can_be_done() {
    let mut rig = Rig::new(Mode::Computer);
    rig.open(Route::Overview);
    rig.go(Nav::Push(Route::Lesson));
    for moves in ["h6", "f6", "f8", "h6 i6", "h8", "g5 g4 g8", "f6", "f6"] {
        rig.press("a1");
        assert!(rig.app.scene().unwrap().marks.ring.is_some() && rig.moves().is_empty(), "{moves}");
        rig.press(moves);
        assert!(
            matches!(rig.app.screen(), Screen::Lesson(it) if it.lesson.goal().is_none()),
            "{moves}"
        );
        rig.send(Next);
    }
    assert!(matches!(rig.app.screen(), Screen::Overview) && rig.app.cx.progress.lesson_done);
}
