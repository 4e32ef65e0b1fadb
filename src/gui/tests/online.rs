//! Two copies of the app, over this computer's own loopback.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use gomoku_protocol::link::Link;
use gomoku_store::Folders;
use slint::ComponentHandle;

use super::driver::User;
use super::{first_start, ui, with_settings};

/// Lets both apps hear their news until the first sees the text.
fn sees([user, other]: [&User; 2], text: &str) {
    let began = Instant::now();
    while !user.sees(text) {
        assert!(began.elapsed() < Duration::from_secs(60), "no {text:?}");
        other.0.inbox.try_iter().for_each(|event| other.0.send(event));
        user.0
            .inbox
            .recv_timeout(Duration::from_millis(10))
            .into_iter()
            .for_each(|event| user.0.send(event));
    }
}

fn soon(done: impl Fn() -> bool, otherwise: &str) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < Duration::from_secs(60), "{otherwise}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn play(user: &User, point: &str) {
    user.waits_to_see("Your move");
    let stones = user.stones();
    user.type_moves(point);
    user.waits_until(|| user.stones() > stones && !user.sees("Sending"));
}

/// The guest takes the seat at the host's new table. Returns its link.
fn seat(host: &User, guest: &User) -> Link {
    host.click("Play a friend online");
    host.waits_to_see("Waiting for your friend");
    let link = host.window().global::<ui::OnlineView>().get_link();
    guest.click("Join a game");
    guest.click("Link or server");
    guest.press(format!("{link}\n"));
    guest.waits_until(|| guest.sees("Ann is thinking") && !guest.sees("Sending"));
    link.parse().unwrap()
}

#[test]
fn a_hosted_game_outlasts_a_restart_of_either_end_and_lands_in_both_libraries() {
    let (host_home, host) = with_settings("(name: \"Ann\")");
    let (guest_home, guest) = first_start();
    let link = seat(&host, &guest);
    play(&host, "h8");
    play(&guest, "a1");

    guest.click("Menu");
    guest.click("Leave");
    guest.double_click("Leave for now");
    guest.expects("Your seat is kept for you");
    drop(guest);
    host.waits_to_see("Your opponent is offline");
    host.click("Quit");
    host.expects("A game is under way");
    drop(host);
    let log = Folders::under(host_home.path()).hosted().with_extension("db-wal");
    assert!(!log.exists(), "the database is closed");
    let [host, guest] = [&host_home, &guest_home].map(|home| User::at(home.path()));
    host.click("Back to the table");
    let card = guest
        .elements()
        .iter()
        .filter_map(|it| it.accessible_label())
        .find(|it| it.contains("Ann vs"));
    guest.click(&card.unwrap());
    for (ours, theirs) in [("i8", "a2"), ("j8", "a3"), ("k8", "a4")] {
        play(&host, ours);
        play(&guest, theirs);
    }
    guest.double_click("Takeback");
    sees([&host, &guest], "That takes back a4.");
    host.click("Decline");
    assert!(!host.sees("Sending"), "the question has only just appeared");
    host.click_calmly("Decline");
    guest.waits_to_see("Your offer is declined");
    play(&host, "l8");
    guest.waits_to_see("Ann won");
    guest.click("Chat");
    guest.press("well played\n");
    host.waits_to_see("well played");

    host.click_calmly("Rematch");
    sees([&guest, &host], "Play a rematch?");
    guest.click_calmly("Accept");
    sees([&host, &guest], "Abort");
    sees([&guest, &host], "Abort");
    play(&guest, "h8");
    play(&host, "h9");
    host.expects("Score 0 – 1");
    host.click("Resign");
    host.click_calmly("Yes, resign");
    for (user, other, leave) in [(&guest, &host, "Leave"), (&host, &guest, "Stop hosting")] {
        sees([user, other], "Score 1 – 1");
        user.click_calmly(leave);
        user.waits_to_see("9 moves");
    }
    soon(|| TcpStream::connect(&link.address).is_err(), "it still listens");
    drop((host, guest));
    for home in [host_home, guest_home] {
        let files = std::fs::read_dir(Folders::under(home.path()).games()).unwrap();
        assert_eq!(files.count(), 2, "a game has one file, also after a restart");
    }
}

#[test]
fn a_seat_is_carried_to_another_copy_of_the_app_by_its_code() {
    let (_host_home, host) = with_settings("(name: \"Ann\")");
    let [(_first_home, first), (_second_home, second)] = [first_start(), first_start()];
    let link = seat(&host, &first);
    play(&host, "h8");
    first.click("This table");
    first.click("Show a seat code");
    let code = || first.window().global::<ui::OnlineView>().get_seat_code();
    first.waits_until(|| !code().is_empty());

    second.click("Join a game");
    second.click("Link or server");
    second.press(format!("{link}\n"));
    second.waits_to_see("You are watching");
    second.click("This table");
    second.click("Seat code");
    second.press(format!("{}\n", code()));
    play(&second, "h9");
    first.waits_until(|| first.stones() == 2);
    first.expects("You are watching");
}
