//! A local game, from the first click to its end.

use gomoku_rules::Size;
use slint::Model;
use slint::platform::Key;

use super::{BLACK_WINS, User, first_start, ui, with_a_friend, with_settings};

#[test]
fn a_click_snaps_at_any_window_size_and_scale() {
    let (_home, user) = with_a_friend();
    for (width, height, scale) in [(760.0, 560.0, 1.0), (803.0, 997.0, 1.25), (1900.0, 900.0, 2.0)]
    {
        user.resize(width, height, scale);
        // A click reaches 0.45 of a cell. These positions, in cells from the top left point, are
        // too far from any point.
        for (x, y) in [(-0.47, 0.0), (14.0, 14.47), (7.5, 7.0), (7.34, 7.34)] {
            user.click_at(user.on_board(x, y));
        }
        assert_eq!(user.stones(), 0, "at scale {scale}");
        // These are near the four corners, and the last is on a stone.
        for (x, y) in [(-0.43, 0.0), (14.0, 14.43), (14.3, -0.3), (0.0, 13.57), (0.0, 0.0)] {
            user.click_at(user.on_board(x, y));
        }
        let stones: Vec<_> =
            user.board().get_stones().iter().map(|stone| (stone.at.x, stone.at.y)).collect();
        assert_eq!(stones, [(0, 0), (14, 14), (14, 0), (0, 14)], "at scale {scale}");
        user.click("New game");
    }
}

#[test]
fn a_draw_and_a_new_game_are_confirmed_in_a_rated_game() {
    let (_home, user) = first_start();
    user.click("Black");
    for stone in ["h8", "a1"] {
        user.type_moves(stone);
        user.wait_for_engine();
    }
    user.click("Offer a draw");
    user.expects("A draw this early does not count for your rating.");
    user.click_after_guard_time("Play on");
    user.click("New game");
    user.expects("Leave this rated game?");
    assert_eq!(user.stones(), 4);
    user.click_after_guard_time("Yes, leave it");
    assert_eq!(user.stones(), 0);
}

#[test]
fn two_players_play_to_a_win_and_take_it_back() {
    let (_home, user) = with_a_friend();

    // A faint stone follows the pointer, and a typed point must exist.
    user.point_at(user.on_board(3.0, 3.0));
    assert_eq!(user.board().get_preview().row_count(), 1);
    user.press("z99\n");
    user.expects("“z99” is not a point");

    // Black makes five, from h8 to l8.
    user.type_moves(BLACK_WINS);
    user.expects("Black won");
    assert_eq!(user.board().get_winning_line().row_count(), 1);

    // Without l8, Black has an open four, and the hint is either end of it.
    user.click("Undo");
    user.expects("Black to move");
    user.click("Hint");
    user.wait_for_engine();
    assert!(user.sees("Hint: try g8") || user.sees("Hint: try l8"));

    // In the rematch, the first arrow key puts the cursor on the centre, and Enter plays there.
    user.click("Redo");
    user.click("Rematch");
    user.press(Key::UpArrow);
    user.press(Key::Return);
    user.expects("Move 1: Black h8");

    // The side to move resigns.
    user.click("Resign");
    user.click_after_guard_time("Yes, resign");
    user.expects("White resigned");
}

#[test]
fn the_computer_opens_and_answers_and_the_game_outlasts_a_restart() {
    let (home, user) = first_start();
    assert!(!user.sees("Continue"));

    // The user takes White, so the computer moves first.
    user.click("White");
    user.expects("Black is thinking");
    user.wait_for_engine();
    user.type_moves("a1");
    user.wait_for_engine();
    user.expects("Your move");
    drop(user);

    // After a restart, Undo takes back the computer's answer and the user's move.
    let user = User::at(home.path());
    user.click("Continue");
    assert_eq!(user.stones(), 3);
    user.click("Undo");
    assert_eq!(user.stones(), 1);
}

#[test]
fn two_computers_play_until_paused() {
    let (_home, user) = first_start();
    user.click("Watch");
    user.click("Fast");
    user.wait_for_engine();
    user.click("Pause");
    // On a slow machine, more than one move may have been due.
    let played = user.stones();
    user.wait_for_engine();
    user.expects("Paused");
    assert!(played > 0 && user.stones() == played, "no move is made during the pause");
    user.click("Resume");
    user.wait_for_engine();
    assert!(user.stones() > played);
}

#[test]
fn a_foul_is_marked_explained_and_not_played() {
    let (_home, user) = with_settings("(rule: Renju)");
    user.click("Play a friend");
    // Black has f8 g8 and h9 h10, so h8 would make two threes.
    user.type_moves("f8 a1 g8 a3 h9 a5 h10 a7");
    let h8 = ui::Spot { x: 7, y: 7 };
    let forbidden = ui::Mark { at: h8, kind: ui::MarkKind::Forbidden };
    assert_eq!(user.board().get_marks().iter().collect::<Vec<_>>(), [forbidden]);

    // A click there adds no stone to the eight, and draws the lines of both threes.
    user.click_point("h8");
    user.expects("h8 is forbidden: a double three");
    assert_eq!((user.stones(), user.board().get_foul_lines().row_count()), (8, 2));
}

#[test]
fn a_full_board_is_a_draw_and_the_list_follows_a_long_game() {
    let (_home, user) = with_settings("(size: 9)");
    user.click("Play a friend");

    // Pairs of stones, shifted from row to row, make no line.
    let points = Size::MIN.points();
    let (black, white): (Vec<_>, Vec<_>) =
        points.partition(|point| (point.column() + 2 * point.row()) % 4 < 2);
    for turn in 0..81 {
        let points = if turn % 2 == 0 { &black } else { &white };
        user.type_moves(&points[turn / 2].to_string());
    }
    user.expects("The board is full");
    user.expects("Move 81: Black");
}
