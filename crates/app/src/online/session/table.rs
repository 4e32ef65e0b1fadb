//! An online game as the game screen sees it: the host's latest snapshot of it, together with what
//! the user has sent since and the host has yet to answer.
//!
//! An [`Offer`] is that of a draw, a takeback or a rematch. A *step* is any action in the game,
//! such as a stone or a swap. The snapshot's `turn` is a counter that grows with each change of
//! position: a message quotes it, so that the host can refuse one that comes too late.

use std::time::{Duration, Instant};

use gomoku_protocol::{ClientMessage, EndedOffer, Offer, OfferEnd, Presence};
use gomoku_referee::{RefereeError, SeatRequest};
use gomoku_rules::{Action, Point};

use super::Session;
use crate::online::game::RemoteGame;
use crate::player_request::{GiveUp, PlayerRequest};
use crate::scene::{Highlight, Marks};

// One message both makes and accepts an offer. Its `accept` field says which of those it may do.
const ONLY_OFFER: Option<bool> = Some(false);
const ONLY_ACCEPT: Option<bool> = Some(true);
/// Accepts if the opponent has made the same offer, and otherwise makes it.
const OFFER_OR_ACCEPT: Option<bool> = None;

/// An online game that has both its players, with the session that follows it.
#[derive(Clone, Copy)]
pub struct OnlineTable<'a> {
    pub session: &'a Session,
    pub game: &'a RemoteGame,
}

/// What the user is told of an online game while nothing is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableNews {
    /// The user has no seat.
    Watching,
    /// Something that the user has done is on its way to the host.
    Sending,
    /// The opponent is away on their turn, and the win can be claimed after this time.
    ClaimIn(Duration),
    /// The user's own offer waits for an answer.
    Offered(Offer),
    /// The last offer has ended in this way, without being accepted.
    OfferEnded(OfferEnd),
    /// The opponent is not connected.
    OpponentAway,
    /// The opponent is connected, but looks at something else.
    OpponentElsewhere,
    /// A player's clock does not run until they have taken their first step.
    ClocksNotStarted,
    /// The host has been down, and the clock stands until its player is back.
    ClockWaits,
}

impl<'a> OnlineTable<'a> {
    /// Whether the user can take a step right now.
    pub fn is_users_turn(self) -> bool {
        self.game.is_users_turn() && self.step_being_sent().is_none()
    }

    /// Whether something that the user has done in this game, other than chat, is being sent.
    pub fn is_sending(self) -> bool {
        self.messages_being_sent().any(|message| !matches!(message, ClientMessage::Chat { .. }))
    }

    pub fn stone_being_sent(self) -> Option<Point> {
        match self.step_being_sent()? {
            ClientMessage::Move { action: Action::Place(point), .. } => Some(*point),
            _ => None,
        }
    }

    pub fn chat_being_sent(self) -> impl Iterator<Item = &'a str> {
        self.messages_being_sent().filter_map(|message| match message {
            ClientMessage::Chat { text, .. } => Some(text.as_str()),
            _ => None,
        })
    }

    pub(crate) fn can_claim_win(self, now: Instant) -> bool {
        self.session.is_connected() && self.game.time_until_claim(now) == Some(Duration::ZERO)
    }

    /// The most pressing thing that there is to say.
    pub fn news(self, now: Instant) -> Option<TableNews> {
        let game = self.game;
        if game.seat().is_none() {
            return game.is_under_way().then_some(TableNews::Watching);
        }
        if self.is_sending() {
            return Some(TableNews::Sending);
        }
        if let Some(wait) = game.time_until_claim(now) {
            return Some(TableNews::ClaimIn(wait));
        }
        if let Some(offer) = game.users_offer() {
            return Some(TableNews::Offered(offer));
        }
        // In the opening, the screen says what the user has to do next. The remaining kinds of news
        // would replace that instruction, and matter less.
        if self.is_in_opening() && game.is_users_turn() {
            return None;
        }
        self.news_of_ended_offer().or(self.news_of_opponent()).or(self.news_of_clocks())
    }

    /// Where the opponent is, if not at the table. An offer must not hide this, since it may be
    /// waiting for someone who has gone.
    pub fn news_of_absence(self, now: Instant) -> Option<TableNews> {
        self.game.time_until_claim(now).map(TableNews::ClaimIn).or(self.news_of_opponent())
    }

    /// Whether the opening rule still asks something of a player, which the rules call a *duty*.
    fn is_in_opening(self) -> bool {
        self.game.referee.state().duty().is_some()
    }

    /// The user is not told of what they have declined or withdrawn themselves.
    fn news_of_ended_offer(self) -> Option<TableNews> {
        let EndedOffer { maker, end, .. } = self.game.snapshot.offer_ended?;
        let was_users_offer = self.game.seat() == Some(maker);
        let is_news = match end {
            OfferEnd::Declined => was_users_offer,
            OfferEnd::Withdrawn => !was_users_offer,
            OfferEnd::Lapsed => true,
        };
        is_news.then_some(TableNews::OfferEnded(end))
    }

    fn news_of_opponent(self) -> Option<TableNews> {
        if !self.game.is_under_way() {
            return None;
        }
        match self.game.opponent()?.presence {
            Presence::Table => None,
            Presence::Elsewhere => Some(TableNews::OpponentElsewhere),
            Presence::Away => Some(TableNews::OpponentAway),
        }
    }

    fn news_of_clocks(self) -> Option<TableNews> {
        let snapshot = &self.game.snapshot;
        let is_timed = snapshot.terms.clock.is_some();
        let is_clock_running = snapshot.running;
        let have_both_moved = snapshot.begun;
        // A game is under way from when both seats are taken until it ends.
        if !is_timed || is_clock_running || !self.game.is_under_way() {
            None
        } else if have_both_moved {
            Some(TableNews::ClockWaits)
        } else if self.is_in_opening() {
            None
        } else {
            Some(TableNews::ClocksNotStarted)
        }
    }

    /// Marks the stone that is being sent, and those that a takeback would remove.
    pub(crate) fn mark(self, marks: &mut Marks) {
        if let Some(point) = self.stone_being_sent()
            && self.game.is_user_playing()
        {
            marks.preview = Some((point, self.game.referee.state().turn()));
            marks.ring = Some(point);
        }
        marks.lit.extend(self.game.points_to_take_back().into_iter().map(Highlight::urgent));
    }

    /// The message that asks the host for `request`, unless the app can tell that it is not
    /// allowed.
    pub(super) fn message_for(
        self,
        request: PlayerRequest,
        now: Instant,
    ) -> Result<ClientMessage, RefereeError> {
        let seat = self.game.seat().ok_or(RefereeError::NotAllowed)?;
        let is_step = matches!(request, PlayerRequest::Act(_) | PlayerRequest::FifthMoves(_));
        if is_step && !self.is_users_turn() {
            return Err(RefereeError::NotYourTurn);
        }
        // Any other request waits for the host's answer to the last one, which may change its
        // meaning.
        if !is_step && self.is_sending() {
            return Err(RefereeError::NotAllowed);
        }

        let game = self.game.id().to_owned();
        let turn = self.game.snapshot.turn;
        let took = self.game.thinking_time(now);
        let message = match request {
            PlayerRequest::Act(action) => {
                self.game.referee.check(seat, SeatRequest::Act(action))?;
                // A *ply* is a stone or a pass, so an opening's choices are not counted.
                let ply = self.game.snapshot.steps.iter().filter(|step| step.is_move()).count();
                ClientMessage::Move { game, ply, action, turn: Some(turn), took }
            }
            PlayerRequest::FifthMoves(points) => {
                // In this message, an action that places a stone counts as offering its point.
                let fifth_moves = points.into_iter().map(Action::Place).collect();
                ClientMessage::FifthMoves { game, offers: fifth_moves, turn, took }
            }
            PlayerRequest::GiveUp(GiveUp::Resign) => ClientMessage::Resign { game },
            PlayerRequest::GiveUp(GiveUp::Abort) => ClientMessage::Abort { game },
            PlayerRequest::Offer(what) => {
                // If both players offer a draw or a rematch at once, they have agreed. If both ask
                // for a takeback, each means their own move, so neither has agreed to the other's.
                let accept = if what == Offer::Takeback { ONLY_OFFER } else { OFFER_OR_ACCEPT };
                ClientMessage::Offer { game, what, turn: Some(turn), accept }
            }
            PlayerRequest::Accept(what) => {
                ClientMessage::Offer { game, what, turn: Some(turn), accept: ONLY_ACCEPT }
            }
            PlayerRequest::Decline(what) => ClientMessage::Decline { game, what },
            PlayerRequest::Withdraw(what) => ClientMessage::Withdraw { game, what },
            PlayerRequest::ClaimWin => ClientMessage::Claim { game },
        };
        Ok(message)
    }

    fn messages_being_sent(self) -> impl Iterator<Item = &'a ClientMessage> {
        self.session.outbox.messages().filter(move |message| message.game() == Some(self.game.id()))
    }

    /// The user's step for the present turn, while it is being sent.
    fn step_being_sent(self) -> Option<&'a ClientMessage> {
        let present_turn = self.game.snapshot.turn;
        self.messages_being_sent().find(|message| match message {
            ClientMessage::Move { turn, .. } => *turn == Some(present_turn),
            ClientMessage::FifthMoves { turn, .. } => *turn == present_turn,
            _ => false,
        })
    }
}
