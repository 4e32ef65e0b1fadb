//! The analysis of one position by an outside engine, which is a program that the user has added.
//!
//! The engines' protocol has no search without end, and many engines speak only when they move. So
//! an engine that is to think on is asked for its move again and again, with more time at each go.

use std::time::Duration;

use gomoku_engine::Limits;
use gomoku_piskvork::{OutsideEngineError, SearchInfo};
use gomoku_rules::{Action, Game, Line, Point, Score};

use crate::context::Context;
use crate::engine_process::EngineProcess;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::EngineReply;

/// Each search gets this many times as long as the one before.
const TIME_FACTOR: u32 = 4;
/// Without this limit, an engine that answers at once whatever its time would be asked for ever.
const LONGEST_SEARCH: Duration = Duration::from_secs(7 * 24 * 3600);

/// What an outside engine says of one position.
pub struct OutsideAnalysis {
    pub engine_name: String,
    /// What the engine has said last while thinking.
    pub latest_info: SearchInfo,
    /// The engine's move, or how it has failed, once a search has ended.
    pub answer: Option<Result<Point, OutsideEngineError>>,
    /// The deepest line so far. A new search's lines replace it once they are as deep, or once that
    /// search has ended.
    pub(super) best: Option<BestLine>,
    game: Game,
    /// The time that was given to the last search that has ended.
    last_time: Duration,
    search: Option<TimedSearch>,
}

pub(super) struct BestLine {
    pub line: Line,
    pub depth: usize,
}

impl BestLine {
    fn of(info: &SearchInfo) -> Option<Self> {
        Some(Self { line: info.line.clone()?, depth: info.depth })
    }
}

struct TimedSearch {
    time: Duration,
    pending: Pending<EngineReply>,
}

impl OutsideAnalysis {
    /// Asks the engine about the position at the game's cursor, unless nobody is to move there.
    pub(super) fn start(
        process: &EngineProcess,
        game: &Game,
        cx: &mut Context,
    ) -> Option<Box<Self>> {
        let is_game_over = game.state().to_move().is_none();
        if is_game_over {
            return None;
        }
        let mut analysis = Self {
            engine_name: process.engine.name.clone(),
            latest_info: SearchInfo::default(),
            answer: None,
            best: None,
            game: game.plain_line_to(game.cursor()),
            last_time: Duration::ZERO,
            search: None,
        };
        analysis.search_for(cx.settings.engine_time(), process, cx);
        Some(Box::new(analysis))
    }

    pub fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    /// The engine's move, once it has answered with one.
    pub fn chosen_point(&self) -> Option<Point> {
        match self.answer {
            Some(Ok(point)) => Some(point),
            _ => None,
        }
    }

    /// Starts a longer search, if the last one has ended with a move that more time could improve
    /// on.
    pub(super) fn think_longer(&mut self, process: &EngineProcess, cx: &mut Context) {
        let is_proved =
            self.best.as_ref().is_some_and(|best| !matches!(best.line.score, Score::Value(_)));
        let has_moved = self.chosen_point().is_some() && !self.is_thinking();
        if has_moved && !is_proved && self.last_time < LONGEST_SEARCH / TIME_FACTOR {
            self.search_for(self.last_time * TIME_FACTOR, process, cx);
        }
    }

    /// Stops any search but the first, which always runs to its end.
    pub(super) fn stop_if_answered(&mut self) {
        if self.answer.is_some() {
            self.search = None;
        }
    }

    pub(super) fn on_reply(&mut self, reply: Reply) {
        let Some(search) = &self.search else { return };
        let Some(engine_reply) = search.pending.accept(reply) else { return };
        // Any reply but `Thinking` ends the search.
        self.answer = match engine_reply {
            Ok(EngineReply::Thinking(info)) => return self.on_search_info(info),
            Ok(EngineReply::Acted(Action::Place(point))) => Some(Ok(point)),
            Ok(EngineReply::Failed(error)) => Some(Err(error)),
            // An action that places no stone is no move to show.
            Ok(EngineReply::Acted(_)) | Err(Panicked) => None,
        };
        self.last_time = search.time;
        self.search = None;
        let has_moved = self.chosen_point().is_some();
        self.best = if has_moved { BestLine::of(&self.latest_info) } else { None };
    }

    fn on_search_info(&mut self, info: SearchInfo) {
        if let Some(new) = BestLine::of(&info)
            && self.best.as_ref().is_none_or(|best| best.depth <= new.depth)
        {
            self.best = Some(new);
        }
        self.latest_info = info;
    }

    fn search_for(&mut self, time: Duration, process: &EngineProcess, cx: &mut Context) {
        let pending = process.ask(self.game.clone(), Some(Limits::move_time(time)), cx);
        self.search = Some(TimedSearch { time, pending });
    }
}
