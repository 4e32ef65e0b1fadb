//! What players say to each other. It is never written to the disk, but it stays in memory even
//! after its game has been unloaded, so that players who return the next day still find it.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use gomoku_protocol::{ChatLine, ErrorCode, HostError, HostMessage, RateLimiter, sanitise};
use gomoku_rules::Seat;

use super::{ClientId, Host};
use crate::by_seat::BySeat;
use crate::limits;
use crate::secrets::HostedGameId;

impl Host {
    /// Adds a line to a game's chat, and passes it on to the clients that follow the game. The
    /// `reference` is the client's id for the message. If it is known already, the line is a
    /// repeat, and is skipped.
    pub(super) fn say(
        &mut self,
        game_id: &str,
        line: ChatLine,
        reference: Option<&str>,
    ) -> Result<(), HostError> {
        let most = limits::CHAT_CHARACTERS;
        let length = line.text.trim().chars().count();
        if !(1..=most).contains(&length) {
            let reason = format_args!("a line of chat has 1 to {most} characters");
            return Err(ErrorCode::Malformed.because(reason));
        }
        let chat = self.chats.get_or_start(game_id);
        if reference.is_some_and(|reference| chat.has_line(line.seat, reference)) {
            return Ok(());
        }
        let line = ChatLine { seat: line.seat, text: sanitise(&line.text, most) };
        chat.add(line.clone(), reference, self.clock.now().instant)?;
        if let Some(room) = self.rooms.get(game_id) {
            let followers = room.followers.iter().map(|follower| follower.client);
            let message =
                HostMessage::Chat { game: game_id.into(), lines: vec![line], whole: false };
            self.outbox.send_to_all(followers, &message);
        }
        Ok(())
    }

    /// Sends all the lines that are kept of a game's chat, even if there are none.
    pub(super) fn send_whole_chat(&mut self, client: ClientId, game_id: &str) {
        let lines = self.chats.lines(game_id).cloned().collect();
        self.outbox.send(client, &HostMessage::Chat { game: game_id.into(), lines, whole: true });
    }

    pub(super) fn send_whole_chat_if_any(&mut self, client: ClientId, game_id: &str) {
        if self.chats.lines(game_id).next().is_some() {
            self.send_whole_chat(client, game_id);
        }
    }
}

/// The chats of all games.
#[derive(Default)]
pub struct Chats {
    by_game: HashMap<HostedGameId, Chat>,
    /// The games in the order in which their chats began.
    oldest_first: VecDeque<HostedGameId>,
}

impl Chats {
    fn lines(&self, game_id: &str) -> impl Iterator<Item = &ChatLine> {
        let kept_lines = self.by_game.get(game_id).into_iter().flat_map(|chat| &chat.lines);
        kept_lines.map(|kept| &kept.line)
    }

    /// Returns a game's chat, and starts one if need be. At the limit, that drops the oldest chat.
    fn get_or_start(&mut self, game_id: &str) -> &mut Chat {
        if !self.by_game.contains_key(game_id) {
            self.oldest_first.push_back(game_id.into());
        }
        if self.oldest_first.len() > limits::CHATS
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.by_game.remove(&oldest);
        }
        self.by_game.entry(game_id.into()).or_insert_with(Chat::new)
    }
}

struct Chat {
    lines: VecDeque<KeptLine>,
    /// These limit how fast each seat may chat.
    limiters: BySeat<RateLimiter>,
}

struct KeptLine {
    line: ChatLine,
    /// The client's reference for the message, by which a line that is sent twice is recognised.
    reference: Option<String>,
}

impl Chat {
    fn new() -> Self {
        // The constant is a whole limiter that has counted nothing yet. Each seat gets its own.
        let limiters = BySeat::new(limits::CHAT_RATE, limits::CHAT_RATE);
        Self { lines: VecDeque::new(), limiters }
    }

    fn has_line(&self, seat: Seat, reference: &str) -> bool {
        self.lines
            .iter()
            .any(|kept| kept.line.seat == seat && kept.reference.as_deref() == Some(reference))
    }

    fn add(
        &mut self,
        line: ChatLine,
        reference: Option<&str>,
        now: Instant,
    ) -> Result<(), HostError> {
        if !self.limiters[line.seat].try_acquire(now) {
            return Err(ErrorCode::TooFast.because("that is too much chat; wait a moment"));
        }
        if self.lines.len() >= limits::CHAT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(KeptLine { line, reference: reference.map(String::from) });
        Ok(())
    }
}
