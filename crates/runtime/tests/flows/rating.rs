//! Which games count towards the rating, and the advice on what level to play.
//!
//! The user has Black. To *break off* a rated game is to take help in it, or to leave it for another.

use gomoku_app::LevelAdvice;
use gomoku_app::screens::game::Event::{
    ConfirmDrawOffer, ConfirmNewGame, ConfirmResign, KeepPlaying, Offer, Resign,
};
use gomoku_app::screens::game::LocalEvent::{Hint, NewGame, Undo};
use gomoku_app::screens::game::{Question, RatingStatus, Table, UnratedReason, VoidResult};
use gomoku_engine::Stop;
use gomoku_protocol::Offer::Draw;
use gomoku_rules::{Level, Outcome, Size, TimeControl};

use super::*;

/// The computer has an open four.
const LOST: &str = "a1 h8 a15 i8 o1 j8 o15 k8";
/// The user has an open three, and is to move.
const WINNING: &str = "h8 a1 i8 a3 j8 a5";
const WON: &str = "h8 a1 i8 a3 j8 a5 k8 a7 l8";

impl Rig {
    fn against(level: usize) -> Self {
        let level = Level::new(level).unwrap();
        Self::start(GameMode::Computer, Settings { level, ..Settings::default() })
    }

    /// Plays the user's and the computer's moves in turn.
    fn play_in_turn(&mut self, moves: &str) {
        for at in moves.split(' ') {
            if self.local_game().user_to_move().is_some() {
                self.press(at);
            } else {
                self.computer_plays(at);
            }
        }
    }

    /// Starts another game, as the menu does.
    fn start_next_game(&mut self) {
        self.now.wall += Duration::from_secs(60);
        self.open(Route::NewGame(GameMode::Computer));
    }

    fn lose_a_game(&mut self) {
        self.start_next_game();
        self.play_in_turn(&format!("{LOST} g8 l8"));
    }

    /// Has the coach judge every game that was broken off.
    fn adjudicate(&mut self) {
        let is_adjudication =
            |task: &mut Task| matches!(task, Task::Search(SearchTask::Adjudicate(..)));
        let tasks: Vec<Task> = self.held_tasks.extract_if(.., is_adjudication).collect();
        for task in tasks {
            if let Task::Search(SearchTask::Adjudicate(job, ticket)) = task {
                self.send(Event::Reply(ticket.reply(Ok(job.run(&Stop::default())))));
            }
        }
    }

    /// The level and the user's half points, for each game that has counted.
    fn rated_results(&self) -> Vec<(usize, u8)> {
        let games = self.app.cx.progress.rated_games.values();
        games.map(|game| (game.level.get(), game.half_points)).collect()
    }

    fn unrated_reason(&self) -> Option<UnratedReason> {
        match self.local_game().rating_status(&self.app.cx)? {
            RatingStatus::Unrated(reason) => reason,
            RatingStatus::Rated | RatingStatus::CountedAsLoss => None,
        }
    }

    fn open_question(&self) -> Option<Question<'_>> {
        let Screen::Game(screen) = self.app.screen() else { return None };
        screen.question(Table::Local(self.local_game()), self.now.instant)
    }

    /// The advised level, after a check that the game's own card does not name another.
    fn advised_level(&self) -> usize {
        let advice = LevelAdvice::of(&self.app.cx);
        let report = self.local_game().rating_report(&self.app.cx);
        let on_card = report.and_then(|report| report.suggested_level);
        assert!(on_card.is_none_or(|level| level == advice.level));
        advice.level.get()
    }
}

#[test]
fn breaking_off_a_game_counts_as_a_loss_only_if_it_stood_lost() {
    let ways: [fn(&mut Rig); 6] = [
        |rig| rig.send(Undo),
        |rig| rig.send(Hint),
        |rig| rig.configure(|settings| settings.show_threats = true),
        |rig| rig.configure(|settings| settings.level = Level::MAX),
        |rig| rig.send_all([NewGame.into(), Event::from(ConfirmNewGame)]),
        Rig::start_next_game,
    ];
    for break_off in ways {
        for (moves, results) in [(LOST, vec![(3, 0)]), (WINNING, vec![])] {
            let mut rig = Rig::against(3);
            rig.play_in_turn(moves);
            break_off(&mut rig);
            rig.adjudicate();
            assert_eq!(rig.rated_results(), results);
            let is_told = matches!(rig.notices(), [Notice::CountedAsLoss(_)]);
            assert_eq!(is_told, moves == LOST);
        }
    }
}

#[test]
fn a_lost_game_waits_in_the_menu_but_is_not_escaped_by_killing_the_app() {
    let mut rig = Rig::against(3);
    rig.play_in_turn(LOST);
    rig.go(Nav::Home);
    rig.open(Route::Resume(rig.newest_game_id()));
    rig.adjudicate();
    assert_eq!(rig.rated_results(), []);
    rig.run_effects();

    let Rig { runtime, home, .. } = rig;
    drop(runtime);
    let mut rig = Rig::at(home, Settings::default());
    rig.start_next_game();
    rig.run_effects();
    rig.adjudicate();
    assert_eq!(rig.rated_results(), [(3, 0)]);
}

#[test]
fn a_rated_game_is_left_only_after_a_question_and_can_still_be_won() {
    let mut rig = Rig::against(3);
    rig.play_in_turn(WINNING);
    let left = rig.newest_game_id();
    rig.send_all([ConfirmNewGame.into(), Event::from(NewGame)]);
    assert!(matches!(rig.open_question(), Some(Question::NewGame)));
    rig.send(KeepPlaying);
    assert_eq!(rig.moves(), WINNING);

    rig.send_all([NewGame.into(), Event::from(ConfirmNewGame)]);
    assert_eq!(rig.moves(), "");
    rig.adjudicate();
    rig.open(Route::Resume(left));
    rig.play_in_turn("k8 a7 l8");
    assert_eq!(rig.rated_results(), [(3, 2)]);
}

#[test]
fn an_offer_of_a_draw_is_confirmed_and_an_early_draw_is_not_rated() {
    let mut rig = Rig::against(10);
    rig.play_in_turn(WINNING);
    rig.send_all([ConfirmDrawOffer, Offer(Draw)]);
    rig.run_effects();
    assert!(matches!(rig.open_question(), Some(Question::OfferDraw)));
    assert!(!rig.local_game().is_over());

    rig.send(ConfirmDrawOffer);
    rig.run_effects();
    assert_eq!(rig.local_game().state().outcome(), Some(&Outcome::Draw));
    assert_eq!(rig.unrated_reason(), Some(UnratedReason::Void(VoidResult::TooShort)));
    assert_eq!(rig.rated_results(), []);
}

#[test]
fn a_resignation_counts_once_the_game_has_been_played() {
    for (moves, results) in [("h8 i9", vec![]), (WINNING, vec![(3, 0)])] {
        let mut rig = Rig::against(3);
        rig.play_in_turn(moves);
        rig.send_all([Resign, ConfirmResign]);
        assert_eq!(rig.rated_results(), results);
    }
}

#[test]
fn a_winning_line_counts_once_even_if_it_is_mirrored() {
    let mut rig = Rig::against(3);
    rig.play_in_turn(WON);
    rig.start_next_game();
    rig.play_in_turn("h8 o1 g8 o3 f8 o5 e8 o7 d8");
    assert_eq!(rig.unrated_reason(), Some(UnratedReason::Void(VoidResult::Repeated)));
    rig.start_next_game();
    rig.play_in_turn("h8 b1 i8 a3 j8 a5 k8 a7 l8");
    assert_eq!(rig.rated_results(), [(3, 2), (3, 2)]);
}

#[test]
fn a_win_on_a_small_board_or_on_the_computers_clock_is_not_rated() {
    let small = Settings { size: Size::new(13).unwrap(), ..Settings::default() };
    let mut rig = Rig::start(GameMode::Computer, small);
    rig.play_in_turn(WON);
    assert_eq!(rig.unrated_reason(), Some(UnratedReason::SmallBoard));
    assert_eq!(rig.rated_results(), []);

    let clock = Some(TimeControl::Move(Duration::from_secs(30)));
    let mut rig = Rig::start(GameMode::Computer, Settings { clock, ..Settings::default() });
    rig.play_in_turn(&format!("{WINNING} o1"));
    rig.wait_ms(31_000);
    assert_eq!(rig.unrated_reason(), Some(UnratedReason::Void(VoidResult::ComputersClock)));
    assert_eq!(rig.rated_results(), []);
}

#[test]
fn losses_bring_the_same_advice_wherever_it_is_shown() {
    // Each case has the level that is played, and the advice after each loss to it.
    for (level, advice) in [(6, [3, 3, 3, 3]), (1, [1, 1, 1, 1]), (3, [3, 2, 2, 2])] {
        let mut rig = Rig::against(level);
        for advised in advice {
            rig.lose_a_game();
            assert_eq!(rig.advised_level(), advised, "against level {level}");
        }
    }
}

#[test]
fn three_unrated_losses_bring_an_easier_level_and_a_win_never_does() {
    let mut rig = Rig::against(3);
    rig.configure(|settings| settings.show_threats = true);
    for advised in [3, 3, 2] {
        rig.lose_a_game();
        assert_eq!(rig.advised_level(), advised);
    }
    assert!(rig.local_game().rating_report(&rig.app.cx).unwrap().is_losing_run);

    let mut rig = Rig::against(6);
    rig.play_in_turn(WON);
    assert_eq!(rig.advised_level(), 6);
}
