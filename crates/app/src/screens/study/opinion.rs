//! What an outside engine says of one position.

use std::time::Duration;

use gomoku_engine::Limits;
use gomoku_piskvork::{OutsideEngineError, SearchInfo};
use gomoku_rules::{Action, Game, Line, Point, Score};

use crate::context::Context;
use crate::engine_process::EngineProcess;
use crate::pending::{Pending, Reply};
use crate::task::EngineReply;

/// The protocol has no search without end, and many engines speak only when they move. So one that
/// is to think on is asked again and again, each time for this many times as long.
const LONGER: u32 = 4;
/// An engine that answers at once, whatever its time, is not asked for ever.
const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);

pub struct Opinion {
    pub name: String,
    pub talk: SearchInfo,
    /// With its depth. It stays until a longer search has caught up with it.
    pub best: Option<(Line, usize)>,
    pub answer: Option<Result<Point, OutsideEngineError>>,
    game: Game,
    /// What the last search that ended was given, and the same for the one under way.
    time: Duration,
    search: Option<(Duration, Pending<EngineReply>)>,
}

impl Opinion {
    /// There is none on a game that is over.
    pub(super) fn ask(process: &EngineProcess, game: &Game, cx: &mut Context) -> Option<Self> {
        game.state().to_move()?;
        let (name, game) = (process.engine.name.clone(), game.plain_line_to(game.cursor()));
        let (talk, best, answer, time, search) = Default::default();
        let mut opinion = Self { name, talk, best, answer, game, time, search };
        opinion.search_for(cx.settings.engine_time(), process, cx);
        Some(opinion)
    }

    pub fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    /// Once there is an answer, starts a longer search if that can improve on it, or stops one.
    pub(super) fn think_on(&mut self, is_wanted: bool, process: &EngineProcess, cx: &mut Context) {
        let is_open = self.best.as_ref().is_none_or(|it| matches!(it.0.score, Score::Value(_)));
        match self.answer {
            Some(_) if !is_wanted => self.search = None,
            Some(Ok(_)) if is_open && self.search.is_none() && self.time < LONGEST / LONGER => {
                self.search_for(self.time * LONGER, process, cx)
            }
            _ => {}
        }
    }

    fn search_for(&mut self, time: Duration, process: &EngineProcess, cx: &mut Context) {
        self.search =
            Some((time, process.ask(self.game.clone(), Some(Limits::move_time(time)), cx)));
    }

    pub(super) fn on_reply(&mut self, reply: Reply) -> Option<()> {
        let (time, pending) = self.search.as_ref()?;
        let line = |talk: &SearchInfo| Some((talk.line.clone()?, talk.depth));
        (self.best, self.answer) = match pending.accept(reply)? {
            Ok(EngineReply::Thinking(talk)) => {
                if talk.line.is_some() && self.best.as_ref().is_none_or(|it| it.1 <= talk.depth) {
                    self.best = line(&talk);
                }
                self.talk = talk;
                return Some(());
            }
            Ok(EngineReply::Acted(Action::Place(point))) => (line(&self.talk), Some(Ok(point))),
            Ok(EngineReply::Failed(failure)) => (None, Some(Err(failure))),
            Ok(EngineReply::Acted(_)) | Err(_) => (None, None),
        };
        (self.time, self.search) = (*time, None);
        Some(())
    }
}
