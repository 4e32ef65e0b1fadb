//! What players say. It is never stored, and outlasts a table that is put away for the night.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use gomoku_protocol::limits::{self, Rate};
use gomoku_protocol::{ChatLine, ErrorCode, HostError, sanitise};
use gomoku_rules::Seat;

#[derive(Default)]
pub struct Chats {
    by_game: HashMap<String, Chat>,
    oldest_first: VecDeque<String>,
}

struct Chat {
    /// Each with the reference of the message that said it.
    lines: VecDeque<(ChatLine, Option<String>)>,
    rates: [Rate; 2],
}

impl Chats {
    pub fn lines(&self, game: &str) -> Vec<ChatLine> {
        let lines = self.by_game.get(game).into_iter().flat_map(|chat| &chat.lines);
        lines.map(|(line, _)| line.clone()).collect()
    }

    /// Returns the line to pass on, or `None` if it has been said already.
    pub fn say(
        &mut self,
        game: &str,
        line: ChatLine,
        reference: Option<&str>,
        now: Instant,
    ) -> Result<Option<ChatLine>, HostError> {
        let most = limits::CHAT_CHARACTERS;
        if !(1..=most).contains(&line.text.trim().chars().count()) {
            let why = format_args!("a line of chat has 1 to {most} characters");
            return Err(ErrorCode::Malformed.because(why));
        }
        let chat = self.open(game);
        if reference.is_some_and(|reference| chat.has(line.seat, reference)) {
            return Ok(None);
        }
        if !chat.rates[line.seat as usize].allows(now) {
            return Err(ErrorCode::TooFast.because("that is too much chat; wait a moment"));
        }
        if chat.lines.len() >= limits::CHAT_LINES {
            chat.lines.pop_front();
        }
        let line = ChatLine { text: sanitise(&line.text, most), ..line };
        chat.lines.push_back((line.clone(), reference.map(Into::into)));
        Ok(Some(line))
    }

    fn open(&mut self, game: &str) -> &mut Chat {
        if !self.by_game.contains_key(game) {
            self.oldest_first.push_back(game.into());
        }
        if self.oldest_first.len() > limits::CHATS
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.by_game.remove(&oldest);
        }
        let blank = || Chat { lines: VecDeque::new(), rates: [Rate::CHAT; 2] };
        self.by_game.entry(game.into()).or_insert_with(blank)
    }
}

impl Chat {
    fn has(&self, seat: Seat, reference: &str) -> bool {
        self.lines.iter().any(|(line, its)| line.seat == seat && its.as_deref() == Some(reference))
    }
}
