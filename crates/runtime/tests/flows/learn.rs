//! The coach in a game (ratings, hints and warnings), and its reviews of a game.

use gomoku_app::job::ReviewProgress;
use gomoku_app::screens::game::{self, Activity, HintStep, LocalEvent};
use gomoku_app::screens::learn::{
    Card, ExerciseEvent, LearnTab, ReviewEvent, ReviewList, ReviewScreen, ReviewStage,
};
use gomoku_app::task::BacklogProgress;
use gomoku_coach::problem::{Answer, Refutation};
use gomoku_coach::{Hint, Reason, Review, ReviewEffort};
use gomoku_engine::Stop;
use gomoku_rules::testing::state;

use super::*;

impl Rig {
    fn review_screen(&self) -> &ReviewScreen {
        let Screen::Review(screen) = self.app.screen() else { panic!("there is no review") };
        screen
    }

    /// The person ignores the computer's row, and loses in ten moves.
    fn lose(&mut self) {
        let turns = [("c3", "h8"), ("d4", "i8"), ("o15", "j8"), ("a15", "k8"), ("g8", "l8")];
        for (persons_move, computers_move) in turns {
            self.press(persons_move);
            self.computer_plays(computers_move);
        }
    }

    /// Opens the finished review of the game that [`Rig::lose`] plays.
    fn in_review_of_loss() -> Self {
        let mut rig = Self::new(GameMode::Computer);
        rig.lose();
        let effort = ReviewEffort { nodes: 1500, threads: 1 };
        let game = &rig.local_game().record().game;
        let review = gomoku_coach::review(game, None, effort, &Stop::default(), |_| {});
        rig.send(game::Event::Review);
        reply!(rig, ReviewGame, ReviewProgress::Finished(Box::new(review)));
        rig
    }

    fn rated_games(&self) -> usize {
        self.app.cx.progress.rated_games.len()
    }

    fn running_background_reviews(&self) -> usize {
        let is_running = |task: &&Task| match task {
            Task::Library(LibraryTask::ReviewBacklog { ticket, .. }) => ticket.is_awaited(),
            _ => false,
        };
        self.held_tasks.iter().filter(is_running).count()
    }
}

#[test]
fn a_game_counts_for_the_rating_only_once() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.lose();
    let ratings = rig.app.cx.progress.ratings();
    // The first is the rating at the start.
    assert_eq!(ratings.len(), 2);
    assert!(ratings[1] < ratings[0]);

    rig.send(LocalEvent::Undo);
    rig.send(game::Event::Resign);
    rig.send(game::Event::ConfirmResign);
    assert_eq!(rig.app.cx.progress.ratings(), ratings);
}

#[test]
fn a_game_with_help_is_not_rated() {
    for help in [LocalEvent::Hint, LocalEvent::Undo] {
        let mut rig = Rig::new(GameMode::Computer);
        rig.press("o1");
        rig.computer_plays("a1");
        rig.send(help);
        rig.lose();
        assert!(rig.local_game().state().outcome().is_some());
        assert_eq!(rig.rated_games(), 0);
    }

    let settings = Settings { show_threats: true, ..Settings::default() };
    let mut rig = Rig::start(GameMode::Computer, settings);
    rig.lose();
    assert_eq!(rig.rated_games(), 0);
}

#[test]
fn a_hint_comes_whole_or_in_steps_and_is_not_played() {
    let four = state(gomoku_rules::Rule::Freestyle, "a1 h8 a2 h9 a3 o1 a4 o3");
    let hint = Hint::find(&four, &Stop::default()).unwrap();
    let whole = vec![HintStep::Move];
    let in_steps = vec![HintStep::Idea, HintStep::Area, HintStep::Move];
    for steps in [whole, in_steps] {
        let settings = Settings { hint_steps: steps.len() > 1, ..Settings::default() };
        let mut rig = Rig::start(GameMode::Computer, settings);
        rig.send(LocalEvent::Hint);
        reply!(rig, FindHint, Some(hint.clone()));
        for step in steps {
            let activity = &rig.local_game().activity;
            assert!(matches!(activity, Activity::Hinting(_, shown) if *shown == step));
            rig.send(LocalEvent::Hint);
        }
        assert_eq!(rig.moves(), "");
    }
}

#[test]
fn a_warning_holds_the_computer_until_the_move_is_taken_back_or_kept() {
    let play_a_losing_move = |rig: &mut Rig| {
        rig.press("a1");
        reply!(rig, CheckMove, Some(Reason::Preference));
        assert!(matches!(rig.local_game().activity, Activity::Warning(_)));
        assert!(rig.move_searches().is_empty());
    };
    let settings = Settings { warnings: true, ..Settings::default() };
    let mut rig = Rig::start(GameMode::Computer, settings);

    play_a_losing_move(&mut rig);
    rig.send(LocalEvent::Undo);
    assert_eq!(rig.moves(), "");
    assert_eq!(rig.move_searches().len(), 0);

    play_a_losing_move(&mut rig);
    rig.send(LocalEvent::PlayOn);
    assert_eq!(rig.moves(), "a1");
    assert_eq!(rig.move_searches().len(), 1);
}

#[test]
fn a_review_plays_the_ending_out_and_then_goes_to_the_last_chance() {
    let mut rig = Rig::in_review_of_loss();
    assert!(matches!(rig.review_screen().card(), Some(Card::Ending(_))));
    for _ in 0..5 {
        rig.wait_ms(1000);
    }
    let marks = rig.app.scene().unwrap().marks;
    assert_eq!(marks.ghosts, gomoku_rules::parse_moves("j8 a15 k8 g8 l8").unwrap());
    assert_eq!(marks.lit.len(), 4);

    rig.send(ReviewEvent::Next);
    assert_eq!(rig.review_screen().steps_shown(), 7);
    assert_eq!(rig.review_screen().losing_step(), Some(7));
    let marks = rig.app.scene().unwrap().marks;
    assert!(marks.ring.is_none() && !marks.targets.is_empty());

    rig.send(ReviewEvent::StartRetry);
    rig.send(ReviewEvent::Next);
    assert!(rig.review_screen().retry().is_none());
}

#[test]
fn the_mistakes_of_a_games_story_come_back_as_puzzles() {
    let rig = Rig::in_review_of_loss();
    let cards = rig.review_screen().cards();
    let mistakes = cards.iter().filter(|card| card.better_move().is_some()).count();
    let ever_due = rig.app.cx.progress.due_puzzles(&Default::default(), u64::MAX);
    assert!(mistakes >= 1);
    assert_eq!(ever_due.len(), mistakes);
}

#[test]
fn a_review_plays_out_the_punishment_and_keeps_the_answer_back() {
    let mut rig = Rig::in_review_of_loss();
    rig.send(ReviewEvent::ShowList(ReviewList::Mistakes));
    rig.send(ReviewEvent::Seek(7));
    rig.send(ReviewEvent::WatchContinuation);
    for stones_shown in [0, 1, 2, 3, 3] {
        let marks = rig.app.scene().unwrap().marks;
        assert_eq!(marks.ghosts.len(), stones_shown);
        assert_eq!(marks.ring, None);
        assert_eq!(marks.lit.len(), 3);
        rig.wait_ms(1000);
    }
    assert_eq!(rig.app.deadline(), None);
}

#[test]
fn the_player_can_retry_a_mistake_play_on_from_it_and_return_to_the_review() {
    let mut rig = Rig::in_review_of_loss();
    rig.send(ReviewEvent::Seek(7));
    rig.send(ReviewEvent::StartRetry);
    rig.press("a1");
    reply!(rig, JudgeAttempt, Answer::Refuted(Refutation::default()));
    rig.send(ReviewEvent::Retry(ExerciseEvent::TryAgain));
    rig.press("g8");
    reply!(rig, JudgeAttempt, Answer::Solved);

    rig.send(ReviewEvent::PlayOn);
    assert_eq!(rig.moves(), "c3 h8 d4 i8 o15 j8 g8");
    assert_eq!(rig.move_searches().last().unwrap().state.turn(), Colour::White);

    rig.go(Nav::Back);
    rig.send(ReviewEvent::Seek(5));
    rig.send(ReviewEvent::RevealBetterMove);
    assert!(rig.app.scene().unwrap().marks.ring.is_some());
}

#[test]
fn finished_games_are_reviewed_only_while_nobody_plays() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.lose();
    assert_eq!(rig.running_background_reviews(), 1);
    rig.send(LocalEvent::NewGame);
    assert_eq!(rig.running_background_reviews(), 0);
    rig.open(Route::Learn(LearnTab::Progress));
    assert_eq!(rig.running_background_reviews(), 1);

    let Some(Task::Library(LibraryTask::ReviewBacklog { ticket, .. })) = rig.held_tasks.pop()
    else {
        panic!("no review was started")
    };
    rig.send(Event::Reply(ticket.reply(Ok(BacklogProgress::Finished))));
    rig.wait_ms(1000);
    assert_eq!(rig.running_background_reviews(), 0);
    assert_eq!(rig.app.deadline(), None);
}

#[test]
fn a_cancelled_review_ignores_late_replies_and_can_be_resumed() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.lose();
    rig.send(game::Event::Review);
    rig.send(ReviewEvent::Seek(3));
    rig.send(ReviewEvent::Cancel);
    reply!(rig, ReviewGame, ReviewProgress::Finished(Box::new(Review::unjudged(10))));
    assert!(matches!(rig.review_screen().stage, ReviewStage::Stopped));

    rig.send(ReviewEvent::Resume);
    reply!(rig, ReviewGame, ReviewProgress::Finished(Box::new(Review::unjudged(10))));
    assert!(rig.review_screen().is_done());
    assert_eq!(rig.review_screen().steps_shown(), 3);
}
