//! Two copies of the app, over this computer's own loopback.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use gomoku_protocol::link::Link;
use gomoku_store::Folders;
use slint::platform::Key;
use slint::{ComponentHandle, Model};

use super::driver::User;
use super::{first_start, ui, with_settings};

/// Only a test that fails waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Passes on the replies of both apps until `user` sees the text, which needs `other` to act first.
fn both_wait_until_seen(user: &User, other: &User, text: &str) {
    let began = Instant::now();
    while !user.sees(text) {
        assert!(began.elapsed() < TIMEOUT, "no {text:?} among {:?}", user.labels());
        for event in other.desktop.inbox.try_iter() {
            other.desktop.send(event);
        }
        if let Ok(event) = user.desktop.inbox.recv_timeout(Duration::from_millis(10)) {
            user.desktop.send(event);
        }
    }
}

fn wait_until_host_has_stopped(link: &Link) {
    let began = Instant::now();
    while TcpStream::connect(&link.address).is_ok() {
        assert!(began.elapsed() < TIMEOUT, "it still listens");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Waits for the user's turn, plays a stone, and waits until the host has taken it.
fn play(user: &User, point: &str) {
    user.waits_to_see("Your move");
    let stones = user.stones();
    user.type_moves(point);
    user.waits_until(|| user.stones() > stones && !user.sees("Sending"));
}

fn open_link(user: &User, link: &Link) {
    user.click("Join a game");
    user.click("Link or server");
    user.press(format!("{link}\n"));
}

/// The host, who is called Ann, invites the guest to a new game. Returns its link.
fn start_game(host: &User, guest: &User) -> Link {
    host.click("Play a friend online");
    host.waits_to_see("Waiting for your friend");
    let link = host.window().global::<ui::OnlineView>().get_link().parse().unwrap();
    open_link(guest, &link);
    guest.waits_until(|| guest.sees("Ann is thinking") && !guest.sees("Sending"));
    link
}

/// The guest leaves the unfinished game, and the host quits. Each is warned first.
fn leave_and_quit(host: User, guest: User) {
    guest.click("Menu");
    guest.click("Leave");
    guest.double_click("Leave for now");
    guest.expects("Your seat is kept for you");
    drop(guest);
    host.waits_to_see("Your opponent is offline");
    host.click("Quit");
    host.expects("A game is under way");
}

/// The guest asks to take back their last move, which is a4, and the host declines.
fn decline_takeback(host: &User, guest: &User) {
    guest.double_click("Takeback");
    both_wait_until_seen(host, guest, "That takes back a4.");
    host.click("Decline");
    assert!(!host.sees("Sending"), "the question has only just appeared");
    host.click_after_guard_time("Decline");
    guest.waits_to_see("Your offer is declined");
}

/// After a win for the host, the players agree to a rematch, which the host resigns.
fn play_rematch(host: &User, guest: &User) {
    host.click_after_guard_time("Rematch");
    both_wait_until_seen(guest, host, "Play a rematch?");
    guest.click_after_guard_time("Accept");
    both_wait_until_seen(host, guest, "Abort");
    both_wait_until_seen(guest, host, "Abort");
    play(guest, "h8");
    play(host, "h9");
    assert_eq!(scores(host), ["Black, Score: 0", "Ann, Score: 1"]);
    host.click("Resign");
    host.click_after_guard_time("Yes, resign");
    both_wait_until_seen(guest, host, "You won");
    both_wait_until_seen(host, guest, "resigned");
    assert_eq!(scores(host), ["Black, Score: 1", "Ann, Score: 1"]);
}

/// Each player's name, with what stands under it.
fn scores(user: &User) -> Vec<String> {
    let players = user.window().global::<ui::GameView>().get_players();
    players.iter().map(|player| format!("{}, {}", player.name, player.note)).collect()
}

#[test]
fn a_hosted_game_outlasts_a_restart_of_either_end_and_lands_in_both_libraries() {
    let (host_home, host) = with_settings("(name: \"Ann\")");
    let (guest_home, guest) = first_start();
    let link = start_game(&host, &guest);
    play(&host, "h8");
    play(&guest, "a1");
    leave_and_quit(host, guest);
    let log = Folders::under(host_home.path()).hosted().with_extension("db-wal");
    assert!(!log.exists(), "the database is closed");

    let host = User::at(host_home.path());
    let guest = User::at(guest_home.path());
    host.click("Back to the table");
    // The guest goes back by way of the game's copy among the recent ones.
    let mut labels = guest.elements().into_iter().filter_map(|element| element.accessible_label());
    guest.click(&labels.find(|label| label.contains("Ann vs")).unwrap());
    for (hosts_move, guests_move) in [("i8", "a2"), ("j8", "a3"), ("k8", "a4")] {
        play(&host, hosts_move);
        play(&guest, guests_move);
    }
    decline_takeback(&host, &guest);
    play(&host, "l8");
    guest.waits_to_see("Ann won");
    guest.click("Chat");
    guest.press("well played\n");
    host.waits_to_see("well played");

    play_rematch(&host, &guest);
    guest.click_after_guard_time("Leave");
    guest.waits_to_see("9 moves");
    host.click_after_guard_time("Stop hosting");
    host.waits_to_see("9 moves");
    wait_until_host_has_stopped(&link);
    drop(host);
    drop(guest);
    for home in [host_home, guest_home] {
        let files = std::fs::read_dir(Folders::under(home.path()).games()).unwrap();
        assert_eq!(files.count(), 2, "a game has one file, also after a restart");
    }
}

#[test]
fn the_newest_chat_line_is_in_view_below_lines_that_wrap() {
    let (_host_home, host) = with_settings("(name: \"Ann\")");
    let (_guest_home, guest) = first_start();
    start_game(&host, &guest);
    let long_line = "This line is long enough to wrap. ".repeat(8);
    for line in [&long_line, &long_line, &long_line, "newest"] {
        guest.click("Chat");
        guest.press(format!("{line}\n"));
    }
    guest.waits_until(|| guest.sees("newest") && !guest.sees("sending"));

    let mut elements = guest.elements().into_iter();
    let newest = elements.find(|element| element.accessible_label() == Some("newest".into()));
    let newest = newest.unwrap();
    let bottom = newest.absolute_position().y + newest.size().height;
    assert!(bottom <= guest.control("Chat").absolute_position().y);
}

#[test]
fn the_chat_keeps_the_keyboard_until_the_user_leaves_it() {
    let (_host_home, host) = with_settings("(name: \"Ann\")");
    let (_guest_home, guest) = first_start();
    start_game(&host, &guest);
    host.waits_to_see("Your move");
    host.click("Chat");
    host.press("hello\nh8\n");
    host.waits_until(|| host.sees("h8") && !host.sees("sending"));
    assert_eq!(host.stones(), 0);
    host.press(Key::Escape);
    play(&host, "h8");
    guest.click("Chat");
    guest.press("good luck\n\n");
    play(&guest, "h9");

    // The end of the game does not cut a line short.
    guest.click("Chat");
    guest.press("thanks for ");
    host.waits_to_see("Resign");
    host.click_after_guard_time("Resign");
    host.click_after_guard_time("Yes, resign");
    both_wait_until_seen(&guest, &host, "You won");
    guest.press("the game\n");
    both_wait_until_seen(&host, &guest, "thanks for the game");
}

#[test]
fn an_open_offer_does_not_hide_that_the_opponent_is_offline() {
    for does_host_offer in [true, false] {
        let (_host_home, host) = with_settings("(name: \"Ann\")");
        let (_guest_home, guest) = first_start();
        start_game(&host, &guest);
        // No draw can be offered before the third stone.
        for (hosts_move, guests_move) in [("h8", "h9"), ("i8", "i9")] {
            play(&host, hosts_move);
            play(&guest, guests_move);
        }
        host.waits_to_see("Your move");
        let (maker, taker) = if does_host_offer { (&host, &guest) } else { (&guest, &host) };
        maker.click_after_guard_time("Draw");
        both_wait_until_seen(taker, maker, "Your opponent offers a draw");
        drop(guest);
        host.waits_to_see("Your opponent is offline.");
        host.expects(if does_host_offer { "You have offered a draw." } else { "offers a draw" });
    }
}

#[test]
fn the_lobby_shows_the_clock_of_the_game_that_it_would_start() {
    let (_home, user) = with_settings("(clock: Some(Move(30)))");
    user.click("Join a game");
    user.expects("Freestyle · 15×15 · 30 s a move");
}

#[test]
fn a_seat_is_carried_to_another_copy_of_the_app_by_its_code() {
    let (_host_home, host) = with_settings("(name: \"Ann\")");
    let (_first_home, first) = first_start();
    let (_second_home, second) = first_start();
    let link = start_game(&host, &first);
    play(&host, "h8");
    first.click("This table");
    first.click("Show a seat code");
    let code = || first.window().global::<ui::OnlineView>().get_seat_code();
    first.waits_until(|| !code().is_empty());

    open_link(&second, &link);
    second.waits_to_see("You are watching");
    second.click("This table");
    second.click("Seat code");
    second.press(format!("{}\n", code()));
    play(&second, "h9");
    first.waits_until(|| first.stones() == 2);
    first.expects("You are watching");
}
