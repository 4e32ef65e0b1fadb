use std::time::Duration;

use super::Event::{Next, Press, Reveal, Seek, ToggleWork, TryAgain};
use super::*;
use crate::app::play::{self, Activity, HintStep, Mode};
use crate::app::tests::Rig;
use crate::app::tutor::Finding;
use crate::coach::puzzle::{Answer, bank};
use crate::coach::{self, Hint, Reason};
use crate::engine::Stop;
use crate::game::parse_moves;
use crate::game::testing::{point, state};
use crate::store::{Aids, Settings};

impl Rig {
    fn learn(&self) -> &Learn {
        let Screen::Learn(learn) = self.app.screen() else { panic!("the coach is not on screen") };
        learn
    }

    fn steer(&mut self, event: Event) {
        self.send(crate::app::Event::Learn(event));
    }

    fn enter(&mut self, entrance: Entrance) {
        self.send(crate::app::Event::Enter(entrance));
    }

    fn reviewing(&self) -> &Reviewing {
        let Page::Review(reviewing) = self.learn().page() else { panic!("there is no review") };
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
        self.app.progress().rated.len()
    }
}

fn with(aids: Aids) -> Rig {
    Rig::start(Mode::Computer, Settings { aids, ..Settings::default() })
}

#[test]
fn a_game_counts_once_and_only_without_help() {
    let mut rig = Rig::new(Mode::Computer);
    rig.lose();
    let ratings = rig.app.progress().ratings();
    assert!(ratings.len() == 2 && ratings[1] < ratings[0]);
    rig.act(play::Event::Undo);
    rig.act(play::Event::Resign);
    rig.act(play::Event::AnswerResign(true));
    assert_eq!(rig.app.progress().ratings(), ratings);

    for help in [play::Event::Hint, play::Event::Undo] {
        let mut rig = Rig::new(Mode::Computer);
        rig.press("o1");
        rig.answer("a1");
        rig.act(help);
        rig.lose();
        assert!(rig.play().state().outcome().is_some() && rig.rated_games() == 0);
    }
    let mut rig = with(Aids { threats: true, ..Aids::default() });
    rig.lose();
    assert_eq!(rig.rated_games(), 0);
}

#[test]
fn a_hint_comes_whole_or_in_steps_and_is_not_played() {
    let four = state(crate::game::Rule::Freestyle, "a1 h8 a2 h9 a3 o1 a4 o3");
    let hint = Hint::find(&four, &Stop::default()).unwrap();
    let stepwise = [HintStep::Idea, HintStep::Area, HintStep::Move];
    for (hint_steps, steps) in [(false, &[HintStep::Move][..]), (true, &stepwise)] {
        let mut rig = with(Aids { hint_steps, ..Aids::default() });
        rig.act(play::Event::Hint);
        rig.find(Finding::Hint(hint.clone()));
        for step in steps {
            assert!(matches!(rig.play().activity(), Activity::Hinting(_, shown) if shown == step));
            rig.act(play::Event::Hint);
        }
        assert_eq!(rig.moves(), "");
    }
}

#[test]
fn a_warning_holds_the_computer_until_the_move_is_taken_back_or_kept() {
    let mut rig = with(Aids { warnings: true, ..Aids::default() });
    for (choice, moves, searches) in [(play::Event::Undo, 0, 0), (play::Event::PlayOn, 1, 1)] {
        rig.press("a1");
        rig.find(Finding::Danger(Some(Reason::Preference)));
        assert!(matches!(rig.play().activity(), Activity::Warning(_)) && rig.jobs.is_empty());
        rig.act(choice);
        assert_eq!((rig.play().record().game.past().count(), rig.jobs.len()), (moves, searches));
    }
}

#[test]
fn a_review_leads_to_the_losing_move_and_a_mistake_comes_back_until_it_is_solved() {
    let mut rig = Rig::new(Mode::Computer);
    rig.lose();
    let review = coach::review(&rig.play().record().game, (1500, 1), &Stop::default(), |_, _| {});
    rig.act(play::Event::Review);
    rig.find(Finding::Reviewed(review));
    assert_eq!((rig.reviewing().shown(), rig.reviewing().losing_move()), (5, Some(5)));
    let open = |rig: &Rig| rig.app.progress().open_mistakes().len();
    let before = open(&rig);
    assert_eq!(before, rig.reviewing().mistakes().count(), "each listed mistake is kept");

    rig.now.wall += Duration::from_secs(1);
    rig.steer(Next);
    rig.steer(TryAgain);
    rig.steer(Press(point("a1")));
    rig.find(Finding::Answer(Answer::Refuted { line: vec![point("k8")], loses: true }));
    assert_eq!(open(&rig), before);
    rig.steer(TryAgain);
    assert_eq!(rig.learn().game().unwrap().state().board().stones().count(), 6);
    rig.steer(Press(point("g8")));
    rig.find(Finding::Answer(Answer::Solved));
    assert_eq!(open(&rig), before - 1);
}

#[test]
fn a_cancelled_review_hears_no_more_and_can_go_on() {
    let mut rig = Rig::new(Mode::Computer);
    rig.lose();
    rig.act(play::Event::Review);
    rig.steer(Seek(3));
    rig.steer(ToggleWork);
    rig.find(Finding::Reviewed(coach::Review(vec![None; 10])));
    assert!(matches!(rig.reviewing().work(), Work::Stopped));
    rig.steer(ToggleWork);
    rig.find(Finding::Reviewed(coach::Review(vec![None; 10])));
    assert!(matches!(rig.reviewing().work(), Work::Done) && rig.reviewing().shown() == 3);
}

#[test]
fn a_puzzle_counts_unless_its_answer_was_shown() {
    let mut rig = Rig::new(Mode::Computer);
    for (peeks, solved) in [(true, 0), (false, 1)] {
        rig.enter(Entrance::Practice(Theme::Fours));
        if peeks {
            rig.steer(Reveal);
        }
        rig.steer(Press(bank()[0].solution));
        rig.find(Finding::Answer(Answer::Solved));
        assert_eq!(tally(Theme::Fours, rig.app.progress()).0, solved);
    }
    rig.enter(Entrance::Practice(Theme::Fours));
    assert_eq!(rig.learn().exercise().unwrap().puzzle(), &bank()[1]);
}

#[test]
fn each_step_of_the_lesson_refuses_a_miss_and_can_be_done() {
    let mut rig = Rig::new(Mode::Computer);
    rig.enter(Entrance::Lesson);
    for moves in ["h6", "f6", "f8", "h6 i6", "h8", "g5 g4 g8", "f6", "f6"] {
        rig.steer(Press(point("a1")));
        let Page::Lesson(lesson) = rig.learn().page() else { panic!("the lesson is over") };
        assert!(lesson.clue().is_some() && lesson.game().past().count() == 0, "{moves}");
        parse_moves(moves).unwrap().into_iter().for_each(|point| rig.steer(Press(point)));
        assert!(!rig.learn().awaits_move(), "{moves}");
        rig.steer(Next);
    }
    assert!(matches!(rig.learn().page(), Page::Overview) && rig.app.progress().lesson_done);
}

#[test]
fn the_cross_that_the_last_step_speaks_of_is_on_the_board() {
    assert_eq!(Lesson::at(Lesson::STEPS - 1).traps(), [point("f7")]);
}
