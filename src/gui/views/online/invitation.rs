//! The screen of a game that waits for its second player.
//!
//! A *challenge* is such a game that is in a server's public list.

use gomoku_app::online::{Online, RemoteGame};
use gomoku_catalogue::tr;
use slint::ComponentHandle;

use crate::gui::ui::{self, OnlineCommand};
use crate::gui::words;

/// Who is invited.
#[derive(Clone, Copy, PartialEq)]
enum Audience {
    /// The game is in a server's list, for anyone to take.
    Anyone,
    /// The game is at a server, and only its link leads to it.
    FriendWithLink,
    /// This app hosts the game.
    LocalNetwork,
    /// This app hosts the game, on a computer that is on no network.
    ThisComputer,
}

pub fn show(window: &ui::AppWindow, online: &Online, game: &RemoteGame) -> ui::Page {
    let audience = audience(online, game);
    let view = window.global::<ui::InvitationView>();
    view.set_headline(headline(audience).into());
    view.set_terms(words::online::terms_and_clock(game.snapshot.terms).into());
    view.set_explanation(explanation(audience).into());
    view.set_reach(reach(audience).into());
    view.set_is_out_of_reach(audience == Audience::ThisComputer);
    view.set_has_other_networks(online.network_count() > 1);
    if online.is_hosting() {
        view.set_cancel_label(tr!("Stop hosting").into());
        view.set_cancel_command(OnlineCommand::Leave);
    } else {
        view.set_cancel_label(tr!("Cancel").into());
        view.set_cancel_command(OnlineCommand::CancelInvitation);
    }
    ui::Page::Invitation
}

fn audience(online: &Online, game: &RemoteGame) -> Audience {
    if online.is_hosting() {
        if online.network_count() > 0 { Audience::LocalNetwork } else { Audience::ThisComputer }
    } else if game.snapshot.public {
        Audience::Anyone
    } else {
        Audience::FriendWithLink
    }
}

fn headline(audience: Audience) -> String {
    if audience == Audience::Anyone {
        tr!("Waiting for an opponent…")
    } else {
        tr!("Waiting for your friend…")
    }
}

fn explanation(audience: Audience) -> String {
    if audience == Audience::Anyone {
        tr!(
            "Your challenge is in the server's list for as long as you are connected. Anyone there can take it, and so can a friend with this link."
        )
    } else {
        tr!("They scan this code, or open this link in any browser. There is nothing to install.")
    }
}

/// Who can use the link. For a challenge, the explanation has said that already.
fn reach(audience: Audience) -> String {
    match audience {
        Audience::Anyone => String::new(),
        Audience::FriendWithLink => tr!(
            "The link works for a week. One friend takes the free seat, and anyone after that watches."
        ),
        Audience::LocalNetwork => tr!(
            "Until you stop hosting, anyone on your local network can find this table, take the free seat or watch. They can reach nothing else on this computer through it."
        ),
        Audience::ThisComputer => {
            tr!("This computer is on no network, so only it can open the link.")
        }
    }
}
