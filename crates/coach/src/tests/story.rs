//! The story of a game says what beat the loser, and where they could have stopped it.
//!
//! Steps count from 0, so the even ones are Black's moves and the odd ones White's.

use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
use gomoku_record::GameResult;
use gomoku_rules::testing::{game, opened, point};
use gomoku_rules::{Action, Colour, Computer, Game, Level, OpeningRule, Rule, Size, State, Style};

use super::{NODES, points};
use crate::lookahead::{after_line, after_move};
use crate::story::{
    Attack, Ending, FinishShape, Lesson, LinkFailure, Merit, Moment, Save, SaveIdea, Slip,
    SlipCause, WeakLink,
};
use crate::{ForcedWin, Grade, Reason, Review, ReviewEffort, ReviewUpdate, RowShape, review};

/// White leaves Black's open three with the sixth move.
const IGNORED_THREE: &str = "f6 g6 g7 f7 h8 a1 i9 e5 j10";
/// Black has two open twos that meet at h8, and White wanders along the edge.
const TWO_TWOS: &str = "f8 a1 g8 a4 h6 a7 h7 a10";

fn review_of(game: &Game, result: Option<GameResult>) -> Review {
    review(game, result, ReviewEffort { nodes: NODES, threads: 1 }, &Stop::default(), |_| {})
}

fn freestyle(moves: &str) -> Game {
    game(Rule::Freestyle, moves)
}

fn with_steps(mut game: Game, steps: &[Action]) -> Game {
    for &step in steps {
        game.play_recorded(step).unwrap();
    }
    game
}

fn finish_of(rule: Rule, before: &str, line: &str) -> (FinishShape, String) {
    let attack = Attack::describe(game(rule, before).state(), &points(line)).unwrap();
    (attack.finish.shape, attack.finish.point.to_string())
}

#[test]
fn an_attack_is_named_by_the_move_that_made_two_threats() {
    let double_three = finish_of(Rule::Freestyle, TWO_TWOS, "h8 i8 h9 h10 h5");
    assert_eq!(double_three, (FinishShape::DoubleThree, "h8".into()));

    let closed_three = "e8 d8 f8 a1 g8 a4 h6 a7 h7 a10";
    let four_three = finish_of(Rule::Renju, closed_three, "h8 i8 h9 h10 h5");
    assert_eq!(four_three, (FinishShape::FourThree, "h8".into()));

    let (shape, at) = finish_of(Rule::Freestyle, "h8 a1 i8 a4", "j8 a7 k8 l8 g8");
    assert!(matches!(shape, FinishShape::OpenFour(three) if three.stones == points("h8 i8 j8")));
    assert_eq!(at, "k8");

    assert_eq!(Attack::describe(freestyle(TWO_TWOS).state(), &points("h8 i8 h9")), None);
}

#[test]
fn an_open_four_is_no_double_four_where_one_end_makes_six() {
    let (shape, _) = finish_of(Rule::Freestyle, "c5 a1 e5 a4 f5 a7 h5 a10", "g5 d5 i5");
    assert!(matches!(shape, FinishShape::OpenFour(_)), "{shape:?}");
}

#[test]
fn a_save_is_explained_by_the_move_of_the_attack_that_it_spoils() {
    // Black's four at h8 leads to a four-three at h11, with the open two on the diagonal.
    let attacked = freestyle("e8 d8 f8 a1 g8 a4 h9 h7 h10 a7 i12 a10 j13 a13").state().clone();
    let attack = Attack::describe(&attacked, &points("h8 i8 h11 h12 k14 l15 g10")).unwrap();
    let weak_link_after = |defence: &str| {
        let mut defended = attacked.board().clone();
        defended.set(point(defence), Some(Colour::White));
        WeakLink::find(&attacked, &attack, &defended).map(|link| (link.point, link.failure))
    };
    assert_eq!(
        weak_link_after("h8"),
        Some((point("h8"), LinkFailure::Taken(vec![RowShape::Four, RowShape::Three])))
    );
    assert_eq!(
        weak_link_after("k14"),
        Some((point("h11"), LinkFailure::Blocked(RowShape::OpenThree)))
    );
    assert_eq!(weak_link_after("o1"), None);

    // Half a double three is still an open three.
    let attacked = freestyle(TWO_TWOS).state().clone();
    let attack = Attack::describe(&attacked, &points("h8 i8 h9 h10 h5")).unwrap();
    let mut defended = attacked.board().clone();
    defended.set(point("e8"), Some(Colour::White));
    let link = WeakLink::find(&attacked, &attack, &defended).unwrap();
    assert_eq!(link.failure, LinkFailure::HalfBlocked);
}

#[test]
fn a_trap_is_played_through_to_five() {
    // White's four on the diagonal could be blocked only at h8, where Black has a double three.
    let state = game(Rule::Renju, "f8 e5 g8 f6 h6 g7 h7 a1 d4").state().clone();
    let attack = Attack::describe(&state, &points("i9")).unwrap();
    assert!(matches!(attack.finish.shape, FinishShape::Trap { block, .. } if block == point("h8")));
    assert!(after_line(&state, &attack.line).unwrap().five().is_some());
}

#[test]
fn the_ending_is_reported_before_any_move_is_judged() {
    let mut updates = Vec::new();
    let effort = ReviewEffort { nodes: NODES, threads: 2 };
    review(&freestyle(IGNORED_THREE), None, effort, &Stop::default(), |update| {
        updates.push(update.clone());
    });
    let ReviewUpdate::Ending(Ending::Five(last)) = &updates[0] else { panic!("{updates:?}") };
    assert_eq!(last.steps_before, 4);
    assert_eq!(last.attack.line, points("h8 a1 i9 e5 j10"));
}

#[test]
fn the_last_chance_is_the_three_that_was_left_and_not_an_earlier_inaccuracy() {
    let review = review_of(&freestyle(IGNORED_THREE), None);
    let (step, slip) = review.story.last_chance.clone().unwrap();
    assert_eq!(step, 5);
    assert_eq!(review.losing_move(), Some(5));
    assert!(matches!(slip.cause, SlipCause::Unblocked { .. }));
    assert!(points("e5 i9").contains(&slip.save.point()));
    assert!(slip.save.blocks.is_some());
}

#[test]
fn a_winner_hears_where_the_opponent_lost_and_what_they_did_well() {
    let review = review_of(&freestyle(&format!("{TWO_TWOS} h8 i8 h9 h10 h5")), None);
    let moments = review.story.moments_for(Some(Colour::Black));
    assert_eq!(moments[0].colour, Colour::White);
    assert_eq!(moments.last().unwrap().lesson, Lesson::WellPlayed(Merit::FoundWin(3)));
}

#[test]
fn a_loser_is_not_praised_for_a_win_that_they_let_go() {
    // Black's double three at h8 wins, but Black wanders off, and White makes five on the edge.
    let review = review_of(&freestyle("f8 a1 g8 a2 h6 a3 h7 o15 h8 a4 o1 a5"), None);
    let is_found_win =
        |moment: &&Moment| matches!(moment.lesson, Lesson::WellPlayed(Merit::FoundWin(_)));
    assert_eq!(review.story.moments_for(Some(Colour::Black)).into_iter().find(is_found_win), None);
}

#[test]
fn a_move_that_blocks_one_of_two_threes_is_not_called_careless() {
    // Black has a double three. The save plays no part in the cause, so any will do.
    let state = freestyle("f8 a1 g8 a4 h6 a7 h7 a10 h8").state().clone();
    let attack = Attack::describe(&after_move(&state, point("i8")), &points("h9 h10 h5")).unwrap();
    let save = Save::from_win(attack.clone());
    let slip = Slip::new(&state, Some(point("i8")), attack, save);
    assert!(matches!(slip.cause, SlipCause::OneOfTwo(three) if three.stones == points("h6 h7 h8")));
}

#[test]
fn a_four_whose_block_makes_an_open_four_backfires() {
    // White's four along the row must be blocked at h9, which adds to Black's three on the column.
    let state = freestyle("h6 e9 h7 f9 d9 g9 a1 a4 h8").state().clone();
    let attack = Attack::describe(&after_move(&state, point("i9")), &points("h9 h10 h5")).unwrap();
    let save = Save::from_win(attack.clone());
    let slip = Slip::new(&state, Some(point("i9")), attack, save);
    assert!(matches!(slip.cause, SlipCause::Backfires(four) if four.shape == RowShape::Four));
}

#[test]
fn a_resigned_game_is_played_out() {
    let resigned =
        with_steps(freestyle(&format!("{TWO_TWOS} h8")), &[Action::Resign(Colour::White)]);
    let review = review_of(&resigned, Some(GameResult::Win(Colour::Black)));
    let Some(Ending::LostByForce(last)) = review.story.ending else { panic!("{review:?}") };
    assert_eq!(last.plies_played, 1);
    assert_eq!(last.attack.finish.shape, FinishShape::DoubleThree);
}

#[test]
fn no_move_loses_a_drawn_game_and_a_draw_can_give_a_win_away() {
    let agreed = with_steps(freestyle(TWO_TWOS), &[Action::Agree]);
    let passed = with_steps(game(Rule::Renju, "h8 a1 i8 a4 j8"), &[Action::Pass, Action::Pass]);
    for drawn in [agreed, passed] {
        let review = review_of(&drawn, Some(GameResult::Draw));
        assert_eq!(review.losing_move(), None);
        let Some(Ending::DrawnWithWin(last)) = review.story.ending else { panic!("{review:?}") };
        assert_eq!(last.attack.winner, Colour::Black);
    }
}

#[test]
fn a_pass_is_graded_and_can_lose_the_game() {
    let mut steps = vec![Action::Pass];
    steps.extend(points("i9 e5 j10").into_iter().map(Action::Place));
    let review = review_of(&with_steps(game(Rule::Renju, "f6 g6 g7 f7 h8"), &steps), None);
    let pass = review.judgements[5].as_ref().unwrap();
    assert!(pass.played.is_none() && pass.grade >= Grade::Mistake);
    assert_eq!(review.losing_move(), Some(5));
}

#[test]
fn a_foul_is_its_own_last_chance() {
    let fouled = with_steps(game(Rule::Renju, TWO_TWOS), &[Action::Place(point("h8"))]);
    let review = review_of(&fouled, Some(GameResult::Win(Colour::White)));
    assert!(matches!(review.story.ending, Some(Ending::Foul { .. })));
    assert!(matches!(review.story.last_chance.clone(), Some((8, slip)) if slip.attack.is_none()));
}

#[test]
fn a_move_that_misses_a_win_and_loses_is_explained_by_the_loss_first() {
    // Each side has an open three, and Black plays elsewhere.
    let review = review_of(&freestyle("h8 c3 i8 c4 j8 c5 o15"), None);
    let advice = review.judgements[6].as_ref().unwrap().advice.as_ref().unwrap();
    assert!(matches!(advice.reason, Reason::Unblocked(_)));
    assert!(advice.also_missed.is_some());
    assert!(matches!(review.story.last_chance.clone().unwrap().1.save.idea, SaveIdea::Wins(_)));
}

#[test]
fn moves_in_a_decided_game_or_an_opening_do_not_count_for_accuracy() {
    let lost = "f6 g6 g7 f7 h8 a1 i9";
    let accuracy = |moves: &str| review_of(&freestyle(moves), None).accuracy(Colour::White);
    assert_eq!(accuracy(lost), accuracy(&format!("{lost} e5 j10")));

    let opening = review_of(&opened(OpeningRule::Swap, "h8 h9 h10 black"), None);
    assert_eq!(opening.accuracy(Colour::Black), None);
}

#[test]
fn in_games_of_weak_levels_each_attack_wins_and_each_last_chance_has_a_way_out() {
    let stop = Stop::default();
    let mut last_chances = 0;
    for seed in 0..6 {
        let game = game_of_weak_levels(seed);
        let review = review_of(&game, None);
        let state_before = |step| {
            let mut earlier = game.clone();
            earlier.seek(step);
            earlier.state().clone()
        };
        let Some((step, slip)) = review.story.last_chance.clone() else { continue };
        last_chances += 1;

        let end = after_line(&state_before(step + 1), &slip.attack.as_ref().unwrap().line).unwrap();
        assert_eq!(end.outcome().unwrap().winner(), game.state().outcome().unwrap().winner());
        assert_eq!(
            ForcedWin::find(&after_move(&state_before(step), slip.save.point()), &stop),
            None
        );
    }
    assert!(last_chances >= 5);
}

fn game_of_weak_levels(seed: usize) -> Game {
    let level = Level::new(1 + seed % 3).unwrap();
    let computer = Computer { level, style: Style::Balanced };
    let request = SearchRequest::for_move(computer, Limits::default(), seed as u64);
    let rule = [Rule::Freestyle, Rule::Renju][seed % 2];
    let mut game = Game::new(State::new(rule, Size::DEFAULT));
    let mut engine = Engine::new(0);
    while let Some(played) = engine.choose_move(game.state(), level, request, &Stop::default()) {
        game.play(Action::Place(played)).unwrap();
    }
    game
}
