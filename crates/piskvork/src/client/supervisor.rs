//! An outside engine in a person's game. It is kept running between its turns, and started again
//! whenever it has failed or the terms of the game have changed.

use std::time::{Duration, Instant};

use gomoku_engine::{Limits, SearchRequest, Stop};
use gomoku_rules::{Action, Game};

use super::engine::{ActionRequest, OutsideEngine};
use super::error::OutsideEngineError;
use super::message::PointNotation;
use super::message_log::{MessageLog, SearchInfo};
use super::process::EngineCommand;

/// How long past its time an engine may answer before it is taken to hang.
pub(crate) const GRACE: Duration = Duration::from_secs(5);
/// What an engine says within one depth is passed on no more often than this.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A request for an outside engine's action at a game's cursor.
pub struct MoveRequest {
    /// The engine's program, which runs in its own folder.
    pub path: String,
    /// The game.
    pub game: Game,
    /// How long the engine may think.
    pub limits: Limits,
    /// How much of the computer the engine may use.
    pub resources: Resources,
    /// Varies our own engine's play, where the protocol has no way to ask and it has to stand in.
    pub seed: u64,
}

/// How much of the computer an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// The number of threads.
    pub threads: usize,
    /// The memory for its whole process.
    pub bytes: u64,
}

/// An engine, and the terms that it was told when it started.
struct StartedEngine {
    engine: OutsideEngine,
    move_time: Option<Duration>,
    resources: Resources,
}

impl StartedEngine {
    fn start(request: &MoveRequest, stop: &Stop) -> Result<Self, OutsideEngineError> {
        let MoveRequest { limits, resources, .. } = *request;
        let command = EngineCommand::for_file(&request.path);
        let search = SearchRequest { threads: resources.threads, ..SearchRequest::new(limits) };
        let mut engine = OutsideEngine::start(&command, request.game.state(), &search, stop)?;
        engine.limit_memory(resources.bytes);
        Ok(Self { engine, move_time: limits.move_time, resources })
    }

    fn can_answer(&self, request: &MoveRequest) -> bool {
        self.engine.can_play(request.game.state())
            && self.move_time == request.limits.move_time
            && self.resources == request.resources
    }
}

/// Looks after one outside engine. The engine ends when this is dropped.
#[derive(Default)]
pub struct Supervisor {
    running: Option<StartedEngine>,
    /// How the engine writes points in its messages, once that is known.
    notation: Option<PointNotation>,
}

impl Supervisor {
    /// Asks the engine for a legal action. `report` is given what the engine has said, now and then
    /// and at the end.
    pub fn ask(
        &mut self,
        request: &MoveRequest,
        stop: &Stop,
        report: &dyn Fn(SearchInfo),
    ) -> Result<Action, OutsideEngineError> {
        let mut log = MessageLog::new(request.game.state().board(), self.notation);
        let mut last_report: Option<Instant> = None;
        let mut deepest_reported = 0;
        let answer = self.legal_action(request, stop, &mut |text| {
            log.add_message(text);
            // The engine may say nothing more for minutes after a new depth, so that message is
            // always passed on at once.
            let is_due = last_report.is_none_or(|time| time.elapsed() >= REPORT_INTERVAL);
            if is_due || log.depth() > deepest_reported {
                last_report = Some(Instant::now());
                deepest_reported = deepest_reported.max(log.depth());
                report(log.info());
            }
        });
        if let Ok(Action::Place(point)) = answer {
            log.add_move(point);
        }
        self.notation = log.confirmed_notation();
        report(log.info());
        answer
    }

    fn legal_action(
        &mut self,
        request: &MoveRequest,
        stop: &Stop,
        on_message: &mut dyn FnMut(&str),
    ) -> Result<Action, OutsideEngineError> {
        // The engine is put back only after a good answer, since otherwise nobody knows what state
        // it is in.
        let reusable = self.running.take().filter(|started| started.can_answer(request));
        let mut started = match reusable {
            Some(started) => started,
            None => StartedEngine::start(request, stop)?,
        };
        started.engine.wait_until_ready();

        let MoveRequest { ref game, limits, seed, .. } = *request;
        let on_the_clock = limits.clock.map(|clock| clock.left);
        let timeout = limits.move_time.or(on_the_clock).unwrap_or_default() + GRACE;
        let action_request = ActionRequest { game, limits, seed, timeout, stop };
        let action = started.engine.choose_action(&action_request, on_message)?;
        game.state().allows(action)?;
        self.running = Some(started);
        Ok(action)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::cell::RefCell;
    use std::fs;

    use gomoku_rules::Rule;
    use gomoku_rules::testing::{game, point};

    use super::*;

    /// Under the name `rapfi`, this script talks like Rapfi, and writes each `INFO` to
    /// `rapfi.heard`.
    const MOCK_ENGINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/mock-engine");

    #[test]
    fn an_engine_is_told_its_resources_and_its_line_is_passed_on() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("rapfi");
        std::os::unix::fs::symlink(MOCK_ENGINE, &path).unwrap();
        let request = MoveRequest {
            path: path.display().to_string(),
            game: game(Rule::Freestyle, "h8"),
            limits: Limits::move_time(Duration::from_secs(1)),
            resources: Resources { threads: 3, bytes: 64 << 20 },
            seed: 0,
        };

        let last_info = RefCell::default();
        let keep = |info| *last_info.borrow_mut() = info;
        let action = Supervisor::default().ask(&request, &Stop::default(), &keep).unwrap();
        // The script writes its line as `L10 K9`, with the rows counted from the top.
        assert_eq!(action, Action::Place(point("l6")));

        let SearchInfo { line, depth, .. } = last_info.into_inner();
        assert_eq!(depth, 7);
        assert_eq!(line.unwrap().to_string(), "l6 k7");
        let received = fs::read_to_string(path.with_extension("heard")).unwrap();
        // `hash_size` is three quarters of the memory, in KiB.
        for setting in ["thread_num 3", "hash_size 49152", "max_memory 67108864"] {
            assert!(received.contains(setting), "{received}");
        }
    }
}
