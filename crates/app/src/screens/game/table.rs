//! What the game screen needs to know of its game, whichever kind that is.

use gomoku_protocol::Offer;
use gomoku_referee::Match;
use gomoku_rules::State;
use gomoku_store::Settings;

use super::LocalGame;
use crate::online::OnlineTable;
use crate::player_request::GiveUp;
use crate::scene::Marks;

/// The game on the game screen.
#[derive(Clone, Copy)]
pub enum Table<'a> {
    Local(&'a LocalGame),
    Online(OnlineTable<'a>),
}

impl<'a> Table<'a> {
    /// The game and its clocks. Online, this is a copy of the host's.
    pub fn referee(self) -> &'a Match {
        match self {
            Self::Local(game) => &game.referee,
            Self::Online(table) => &table.game.referee,
        }
    }

    pub fn state(self) -> &'a State {
        self.referee().state()
    }

    pub fn is_over(self) -> bool {
        match self {
            Self::Local(game) => game.is_over(),
            Self::Online(table) => table.game.is_over(),
        }
    }

    /// Whether the user has a seat, and does not only watch.
    pub fn is_user_seated(self) -> bool {
        match self {
            Self::Local(game) => !game.is_watched(),
            Self::Online(table) => table.game.seat().is_some(),
        }
    }

    /// Whether the user can move, or make one of an opening's choices, right now.
    pub fn is_users_turn(self) -> bool {
        match self {
            Self::Local(game) => game.user_to_move().is_some(),
            Self::Online(table) => table.is_users_turn(),
        }
    }

    pub fn can_pass(self) -> bool {
        self.is_users_turn() && gomoku_referee::may_pass(self.state())
    }

    /// How the user may give the game up at present, if at all.
    pub fn way_to_give_up(self) -> Option<GiveUp> {
        match self {
            Self::Local(game) => game.can_resign().then_some(GiveUp::Resign),
            Self::Online(table) => table.game.way_to_give_up(),
        }
    }

    /// The other player's offer of a draw, a takeback or a rematch, while it waits for the user's
    /// answer.
    pub fn offer_to_user(self) -> Option<Offer> {
        match self {
            Self::Local(game) => game.offer_to_user(),
            Self::Online(table) => table.game.opponents_offer(),
        }
    }

    /// An online game gets no analysis until it has a result.
    pub fn can_review(self) -> bool {
        match self {
            Self::Local(_) => true,
            Self::Online(table) => table.game.is_over() && !table.game.is_aborted(),
        }
    }

    /// A number that changes whenever the position does.
    pub(super) fn position_version(self) -> u32 {
        match self {
            Self::Local(game) => game.position_version(),
            // The host's `turn` is such a counter, and not a colour.
            Self::Online(table) => table.game.snapshot.turn,
        }
    }

    /// Whether the board follows the pointer and the keys.
    pub(super) fn takes_input(self) -> bool {
        match self {
            Self::Local(game) => game.state().to_move().is_some(),
            Self::Online(table) => table.game.is_user_playing(),
        }
    }

    /// Adds the marks that only this kind of game has.
    pub(super) fn mark(self, marks: &mut Marks, settings: &Settings) {
        match self {
            Self::Local(game) => game.mark_aids(marks, settings),
            Self::Online(table) => table.mark(marks),
        }
    }
}
