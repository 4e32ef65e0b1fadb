//! Our side of a conversation with another engine: starting it, and telling it the rules and its
//! limits.
//!
//! Engines differ in which parts of the protocol they know. Where one refuses a command, it is
//! started again and asked in a plainer way. `moves` asks for ordinary moves, and `swap2` for that
//! opening rule.

mod moves;
mod swap2;

use std::thread;
use std::time::{Duration, Instant};

use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
use gomoku_rules::{Action, Computer, Game, Point, Rule, Size, State};
use moves::ListedMove;
use swap2::Swap2Form;

use super::error::ProcessError;
use super::process::{ChildEngine, EngineCommand};
use crate::wire::{WirePoint, rule_number};

const START_TIMEOUT: Duration = Duration::from_secs(10);
/// The time for a command that needs no thought.
const QUICK_TIMEOUT: Duration = Duration::from_secs(2);
/// Some engines, Rapfi among them, drop a command that arrives sooner than this after their move.
const PAUSE_AFTER_A_MOVE: Duration = Duration::from_millis(100);
/// What the protocol sends for a time that has no limit.
const UNLIMITED_MS: u128 = i32::MAX as u128;
/// Our own engine *stands in* for the outside one where the protocol has no way to ask for an
/// action. This is the size of its transposition table then.
const STAND_IN_TABLE_BYTES: usize = 4 << 20;

/// A request for an outside engine's next action.
pub struct ActionRequest<'a> {
    /// The game, in which the engine is to act at the cursor.
    pub game: &'a Game,
    /// The engine is told what is left on this clock. Our own engine keeps to all these limits
    /// where it has to stand in.
    pub limits: Limits,
    /// Varies our own engine's play, where it has to stand in.
    pub seed: u64,
    /// How long to wait before the engine is taken to hang.
    pub timeout: Duration,
    /// Ends the wait early.
    pub stop: &'a Stop,
}

/// Another engine, running in its own process for games of one rule and size. It ends when this is
/// dropped.
pub struct OutsideEngine {
    command: EngineCommand,
    rule: Rule,
    size: Size,
    /// The limits that the engine is told at the start of each game.
    limits: Limits,
    threads: usize,
    /// The bytes that it may use. With none, it chooses for itself.
    memory: Option<u64>,
    process: ChildEngine,
    /// The moves on the engine's own board, if we can be sure of them.
    known_moves: Option<Vec<ListedMove>>,
    /// Every action of the game as the engine's last answer leaves it. Under Swap2, one answer is
    /// several actions, which are handed out one at a time.
    planned_actions: Vec<Action>,
    /// The form of `SWAP2BOARD` to try next, or `None` once the engine has refused them all.
    swap2_form: Option<Swap2Form>,
    /// Whether the engine is told of passes, which holds until it refuses one. Rapfi needs them to
    /// know its colour.
    accepts_passes: bool,
    /// When the engine last answered, from which [`PAUSE_AFTER_A_MOVE`] is counted.
    last_reply_at: Option<Instant>,
}

impl OutsideEngine {
    /// Runs the engine, and starts a game under the rule and size of `state`. The engine is told
    /// the limits and the threads of `request`.
    pub fn start(
        command: &EngineCommand,
        state: &State,
        request: &SearchRequest,
        stop: &Stop,
    ) -> Result<Self, ProcessError> {
        let mut engine = Self {
            command: command.clone(),
            rule: state.rule(),
            size: state.size(),
            limits: request.limits,
            threads: request.threads,
            memory: None,
            process: ChildEngine::spawn(command)?,
            known_moves: None,
            planned_actions: Vec::new(),
            swap2_form: Some(Swap2Form::PointsOnly),
            accepts_passes: true,
            last_reply_at: None,
        };
        engine.start_first_game(stop)?;
        Ok(engine)
    }

    /// Waits until the engine is sure to take in the next command. Call this before its clock
    /// starts.
    pub fn wait_until_ready(&self) {
        if let Some(replied) = self.last_reply_at {
            thread::sleep(PAUSE_AFTER_A_MOVE.saturating_sub(replied.elapsed()));
        }
    }

    /// The engine's next action, which may be illegal. `on_message` is given the text of its
    /// messages.
    ///
    /// The protocol has no way to ask for most steps of most opening rules. There, our own engine
    /// decides.
    pub fn choose_action(
        &mut self,
        request: &ActionRequest,
        on_message: &mut dyn FnMut(&str),
    ) -> Result<Action, ProcessError> {
        let state = request.game.state();
        if let Some(action) = self.next_planned_action(request.game) {
            return Ok(action);
        }
        self.planned_actions.clear();
        let is_opening_over = state.duty().is_none();
        if is_opening_over {
            return self.choose_move(request, on_message);
        }
        if let Some(action) = self.choose_under_swap2(request, on_message)? {
            return Ok(action);
        }
        let search = SearchRequest::for_move(Computer::default(), request.limits, request.seed);
        Ok(Engine::new(STAND_IN_TABLE_BYTES).choose_action(state, None, search, request.stop))
    }

    pub(super) fn limit_memory(&mut self, bytes: u64) {
        self.memory = Some(bytes);
        self.send_settings();
    }

    /// Whether the engine was started for the rule and size of `state`.
    pub(super) fn can_play(&self, state: &State) -> bool {
        self.rule == state.rule() && self.size == state.size()
    }

    /// The name that the engine gives itself, if it answers `ABOUT`.
    pub(super) fn ask_name(&self, stop: &Stop) -> Option<String> {
        self.process.send("ABOUT");
        let about = self.process.read_reply(QUICK_TIMEOUT, stop, &mut |_| {}).ok()?;
        let (_, from_name) = about.split_once("name=\"")?;
        let (name, _) = from_name.split_once('"')?;
        Some(name.to_owned())
    }

    fn start_first_game(&mut self, stop: &Stop) -> Result<(), ProcessError> {
        self.start_game(&format!("START {}", self.size.get()), START_TIMEOUT, stop)
    }

    fn start_game(
        &mut self,
        command: &str,
        timeout: Duration,
        stop: &Stop,
    ) -> Result<(), ProcessError> {
        self.process.send(command);
        let reply = self.process.read_reply(timeout, stop, &mut |_| {})?;
        if !reply.eq_ignore_ascii_case("OK") {
            return Err(ProcessError::bad_reply(&reply));
        }
        self.send_settings();
        self.known_moves = Some(Vec::new());
        Ok(())
    }

    fn send_settings(&self) {
        let Limits { move_time, clock, depth, nodes } = self.limits;
        let game_time = clock.map(|clock| clock.left);
        self.send_info("rule", rule_number(self.rule));
        self.send_info("timeout_turn", milliseconds(move_time.or(game_time)));
        self.send_info("timeout_match", milliseconds(game_time));
        if let Some(clock) = clock {
            self.send_info("time_increment", clock.increment.as_millis());
        }
        if let Some(nodes) = nodes {
            self.send_info("max_node", nodes);
        }
        if let Some(depth) = depth {
            self.send_info("max_depth", depth);
        }
        self.send_info("thread_num", self.threads);
        if let Some(bytes) = self.memory {
            // Some engines take `max_memory` only as a limit, and never grow their table to it.
            // So the table is also asked for, with three quarters of the memory.
            let table_kib = bytes / 4 * 3 / 1024;
            self.send_info("hash_size", table_kib);
            self.send_info("max_memory", bytes);
        }
    }

    fn send_info(&self, key: &str, value: impl std::fmt::Display) {
        self.process.send(&format!("INFO {key} {value}"));
    }

    fn relaunch(&mut self, stop: &Stop) -> Result<(), ProcessError> {
        self.process = ChildEngine::spawn(&self.command)?;
        self.start_first_game(stop)
    }

    fn clear_board(&mut self, stop: &Stop) -> Result<(), ProcessError> {
        let is_clear = self.known_moves.as_ref().is_some_and(Vec::is_empty);
        // `RESTART` is optional, so an engine that refuses it is launched again.
        if !is_clear && self.start_game("RESTART", QUICK_TIMEOUT, stop).is_err() {
            self.relaunch(stop)?;
        }
        Ok(())
    }

    /// Sends the time left and then `lines`, and waits for the reply. The engine's board then
    /// counts as unknown, until the caller has understood that reply.
    fn ask(
        &mut self,
        lines: &[String],
        request: &ActionRequest,
        on_message: &mut dyn FnMut(&str),
    ) -> Result<String, ProcessError> {
        self.send_info("time_left", milliseconds(request.limits.clock.map(|clock| clock.left)));
        for line in lines {
            self.process.send(line);
        }
        self.known_moves = None;
        let reply = self.process.read_reply(request.timeout, request.stop, on_message);
        self.last_reply_at = Some(Instant::now());
        reply
    }

    fn parse_point(&self, text: &str) -> Option<Point> {
        WirePoint::parse(text)?.to_point(self.size)
    }
}

/// A time as the protocol sends it, where `None` is no limit.
fn milliseconds(time: Option<Duration>) -> u128 {
    time.map_or(UNLIMITED_MS, |time| time.as_millis())
}
