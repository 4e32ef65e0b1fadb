//! Tests of who wins, what is refused, and when a game is drawn.

use proptest::prelude::*;

use super::*;
use crate::testing::{any_game, point, seeded, state};
use crate::{Direction, Symmetry};

fn winner(rule: Rule, moves: &str) -> Option<Colour> {
    state(rule, moves).outcome().and_then(Outcome::winner)
}

#[test]
fn who_wins_with_six_depends_on_the_rule() {
    let white_six = "o1 a8 o3 b8 o5 c8 o7 e8 o9 f8 o11 d8";
    assert_eq!(winner(Rule::Freestyle, white_six), Some(Colour::White));
    assert_eq!(winner(Rule::Standard, white_six), None);
    assert_eq!(winner(Rule::Renju, white_six), Some(Colour::White));
}

#[test]
fn under_caro_a_five_capped_at_each_end_does_not_win() {
    // Black's rows are along row 8, and a white stone next to an end caps it. The edge does not.
    let capped = "b8 a8 c8 g8 d8 o1 e8 o3 f8";
    let at_the_edge = "a8 f8 b8 o1 c8 o3 d8 o5 e8";
    let capped_six = "b8 a8 c8 h8 d8 o1 f8 o3 g8 o5 e8";
    for rule in [Rule::Caro, Rule::CaroExact] {
        assert_eq!(winner(rule, capped), None);
        assert_eq!(winner(rule, at_the_edge), Some(Colour::Black));
    }
    assert_eq!(winner(Rule::Caro, capped_six), Some(Colour::Black));
    assert_eq!(winner(Rule::CaroExact, capped_six), None);
}

#[test]
fn an_illegal_action_gives_its_reason_and_changes_nothing() {
    // Black has f8 g8 and h9 h10, so h8 would make two threes.
    let before = state(Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7");
    for (played, reason) in [
        ("f8", "f8 is occupied"),
        ("p1", "p1 is off the 15x15 board"),
        ("h8", "h8 is forbidden to Black: double three"),
    ] {
        let mut after = before.clone();
        let error = after.apply(Action::Place(point(played))).unwrap_err();
        assert_eq!(error.to_string(), reason);
        assert_eq!(after, before);
    }
    assert_eq!(before.forbidden_points(), [point("h8")]);
}

#[test]
fn a_full_board_is_a_draw() {
    let mut board = Board::new(Size::MIN);
    for point in Size::MIN.points().skip(1) {
        // Pairs of stones, shifted from row to row, make no five.
        let colour = Colour::BOTH[(point.column() / 2 + point.row()) % 2];
        board.set(point, Some(colour));
    }
    let mut state = State::set_up(Rule::Freestyle, board, Colour::Black);
    state.apply(Action::Place(point("a1"))).unwrap();
    assert_eq!(state.outcome(), Some(&Outcome::Draw));
    assert_eq!(state.apply(Action::Pass), Err(ActionError::GameOver));
}

#[test]
fn two_passes_in_a_row_draw() {
    let mut state = state(Rule::Renju, "h8");
    state.apply(Action::Pass).unwrap();
    assert_eq!(state.to_move(), Some(Colour::Black));
    state.apply(Action::Pass).unwrap();
    assert_eq!(state.outcome(), Some(&Outcome::Draw));
}

#[test]
fn the_legal_actions_leave_out_fouls_and_end_with_the_game() {
    // Black's h8 would make two threes.
    let actions = state(Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7").legal_actions();
    assert!(actions.contains(&Action::Place(point("i8"))));
    assert!(!actions.contains(&Action::Place(point("h8"))));
    assert_eq!(state(Rule::Renju, "a1 a2 b1 b2 c1 c2 d1 d2 e1").legal_actions(), []);
}

/// A second way to judge a win: whether the five points from `start` on win for `colour`.
fn window_wins(state: &State, start: Point, direction: Direction, colour: Colour) -> bool {
    let stone = |steps| start.step(direction, steps).and_then(|point| state.board().get(point));
    let is_five = (0..5).all(|steps| stone(steps) == Some(colour));
    let is_overline = stone(-1) == Some(colour) || stone(5) == Some(colour);
    let is_capped = stone(-1) == Some(!colour) && stone(5) == Some(!colour);
    let fails_as_overline = is_overline && !state.rule().overline_wins(colour);
    let fails_as_capped = is_capped && state.rule().five_can_be_capped();
    is_five && !fails_as_overline && !fails_as_capped
}

fn foul_kind(board: &Board, point: Point) -> Option<crate::FoulKind> {
    Rule::Renju.foul(board, point, Colour::Black).map(|foul| foul.kind)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_game_is_won_just_when_a_window_of_five_says_so(game in any_game()) {
        let state = game.state();
        let winning_stone = state.board().stones().find(|&(start, colour)| {
            Direction::ALL.into_iter().any(|direction| window_wins(state, start, direction, colour))
        });
        let winner = winning_stone.map(|(_, colour)| colour);
        prop_assert_eq!(state.outcome().and_then(Outcome::winner), winner);
    }

    #[test]
    fn fouls_turn_with_the_board(game in any_game(), symmetry_index in 1..8_usize) {
        let board = game.state().board();
        let symmetry = Symmetry::all().nth(symmetry_index).unwrap();
        let turned = board.transformed(symmetry);
        for point in board.size().points() {
            let image = symmetry.apply(point, board.size());
            prop_assert_eq!(foul_kind(board, point), foul_kind(&turned, image));
        }
    }
}
