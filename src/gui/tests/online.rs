//! Two copies of the app, over this computer's own loopback.

use std::fs::File;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use slint::{ComponentHandle, Model};

use super::driver::User;
use super::{first_start, ui, with_settings};
use crate::online::link::Link;
use crate::store::Folders;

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

#[test]
fn a_hosted_game_outlasts_a_restart_of_either_end_and_lands_in_both_libraries() {
    let ((host_home, host), (guest_home, guest)) =
        (with_settings("(name: \"Ann\")"), first_start());
    host.click("Play a friend online");
    host.waits_to_see("Waiting for your friend");
    let link = host.window().global::<ui::OnlineView>().get_links().row_data(0).unwrap();
    guest.click("Join a game");
    guest.click("Link or server");
    guest.press(format!("{link}\n"));
    guest.waits_to_see("Ann is thinking");
    let play = |user: &User, point| {
        user.waits_to_see("Your move");
        let stones = user.stones();
        user.type_moves(point);
        user.waits_until(|| user.stones() > stones);
    };
    play(&host, "h8");
    play(&guest, "a1");

    drop(guest);
    host.waits_to_see("Your opponent is offline");
    drop(host);
    // A real quit ends the process, which frees the lock at once. Here its thread has yet to end.
    let lock =
        File::open(Folders::under(host_home.path()).hosted().with_extension("lock")).unwrap();
    soon(|| lock.try_lock().is_ok(), "it still hosts");
    lock.unlock().unwrap();
    let [host, guest] = [&host_home, &guest_home].map(|home| User::at(home.path()));
    [&host, &guest].into_iter().for_each(|user| user.click("Back to the table"));
    for (ours, theirs) in [("i8", "a2"), ("j8", "a3"), ("k8", "a4")] {
        play(&host, ours);
        play(&guest, theirs);
    }
    guest.click("Takeback");
    sees([&host, &guest], "Allow a takeback?");
    host.click("Decline");
    guest.waits_to_see("Your offer is declined");
    play(&host, "l8");
    guest.waits_to_see("Ann won");
    guest.click("Chat");
    guest.press("well played\n");
    host.waits_to_see("well played");

    host.click("Rematch");
    sees([&guest, &host], "Play a rematch?");
    guest.click("Accept");
    sees([&host, &guest], "Score 1 – 0");
    host.click("Resign");
    host.click("Yes, resign");
    for (user, other, leave) in [(&guest, &host, "Leave"), (&host, &guest, "Stop hosting")] {
        sees([user, other], "Score 1 – 1");
        user.click(leave);
        user.waits_to_see("9 moves");
    }
    let place = link.parse::<Link>().unwrap().place;
    soon(|| TcpStream::connect(&place).is_err(), "it still listens");
}
