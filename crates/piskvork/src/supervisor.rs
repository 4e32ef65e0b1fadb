//! An outside engine at a person's desk: tried before it is trusted, and started again as needed.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use gomoku_engine::{Limits, SearchRequest, Stop};
use gomoku_rules::{Action, ActionError, Game, Point, Rule, Size, State};

use super::listener::{Listener, SearchInfo};
use super::message::Notation;
use super::{EngineCommand, OutsideEngine, ProcessError, Turn};

/// How long past its time an engine may answer before it is taken to hang.
const GRACE: Duration = Duration::from_secs(5);
/// What an engine says is passed on no more often than this.
const TALK_PAUSE: Duration = Duration::from_millis(100);
const TRIAL_TIME: Duration = Duration::from_secs(1);
const LONGEST_NAME: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum OutsideEngineError {
    #[error("it is not among the user's engines")]
    NotRegistered,
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error(transparent)]
    IllegalAction(#[from] ActionError),
}

/// What an engine is asked: its action at the game's cursor.
pub struct MoveRequest {
    pub path: String,
    pub game: Game,
    pub limits: Limits,
    pub resources: Resources,
    pub seed: u64,
}

/// How much of the computer an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    pub threads: usize,
    pub bytes: u64,
}

/// Keeps an engine running between its turns.
#[derive(Default)]
pub struct Supervisor {
    /// With the time for a move and the resources that it was started with.
    running: Option<(OutsideEngine, (Option<Duration>, Resources))>,
    notation: Option<Notation>,
}

impl Supervisor {
    /// A legal action. `tell` gets what the engine has said, now and then and at the end.
    pub fn ask(
        &mut self,
        question: &MoveRequest,
        stop: &Stop,
        tell: &dyn Fn(SearchInfo),
    ) -> Result<Action, OutsideEngineError> {
        let listener = RefCell::new(Listener::new(question.game.state().board(), self.notation));
        let told = Cell::new((None::<Instant>, 0));
        let answer = self.act(question, stop, &|text| {
            let mut listener = listener.borrow_mut();
            listener.hear(text);
            // A new depth may be the last word for minutes, so it is never held back.
            let (at, depth) = told.get();
            if at.is_none_or(|at| at.elapsed() >= TALK_PAUSE) || listener.depth > depth {
                told.set((Some(Instant::now()), listener.depth.max(depth)));
                tell(listener.talk());
            }
        });
        let mut listener = listener.into_inner();
        if let Ok(Action::Place(point)) = answer {
            listener.hear_move(point);
        }
        self.notation = listener.notation;
        tell(listener.talk());
        answer
    }

    fn act(
        &mut self,
        question: &MoveRequest,
        stop: &Stop,
        hear: &dyn Fn(&str),
    ) -> Result<Action, OutsideEngineError> {
        let MoveRequest { path, game, limits, resources, seed } = question;
        let (state, terms) = (game.state(), (limits.move_time, *resources));
        // It is put back only after a good answer: otherwise nobody knows what state it is in.
        let mut engine = match self.running.take().filter(|it| it.0.suits(state) && it.1 == terms) {
            Some((engine, _)) => engine,
            None => {
                let request =
                    SearchRequest { threads: resources.threads, ..SearchRequest::new(*limits) };
                OutsideEngine::start(&EngineCommand::file(path), state, &request, stop)?
                    .with_memory(resources.bytes)
            }
        };
        engine.rest();
        let time_left = limits.clock.map(|clock| clock.left);
        let patience = limits.move_time.or(time_left).unwrap_or_default() + GRACE;
        let action = engine.act(&Turn { game, time_left, patience, stop, hear }, *limits, *seed)?;
        state.allows(action)?;
        self.running = Some((engine, terms));
        Ok(action)
    }
}

#[derive(Debug)]
pub struct TrialReport {
    /// Made absolute.
    pub path: String,
    pub own_name: Option<String>,
    /// To a stone in the centre.
    pub reply: Point,
}

/// Starts the program at `path`, and has it answer one stone.
pub fn try_out(path: &Path, stop: &Stop) -> Result<TrialReport, OutsideEngineError> {
    let launch = |error| OutsideEngineError::Process(ProcessError::Launch(error));
    // A bare name would be looked for among the system's programs.
    let path = std::path::absolute(path).map_err(launch)?.into_os_string().into_string();
    let path = path.map_err(|_| launch(io::ErrorKind::InvalidFilename.into()))?;

    // Some engines play only on the board of the Gomocup's main league.
    let large = Size::new(20).expect("the size is in range");
    try_on(Size::DEFAULT, &path, stop).or_else(|failure| match failure {
        OutsideEngineError::Process(ProcessError::BadReply(_)) => {
            try_on(large, &path, stop).or(Err(failure))
        }
        _ => Err(failure),
    })
}

fn try_on(size: Size, path: &str, stop: &Stop) -> Result<TrialReport, OutsideEngineError> {
    let mut game = Game::new(State::new(Rule::Freestyle, size));
    game.play(Action::Place(size.centre()))?;
    let limits = Limits::move_time(TRIAL_TIME);
    let start = || {
        OutsideEngine::start(
            &EngineCommand::file(path),
            game.state(),
            &SearchRequest::new(limits),
            stop,
        )
    };
    // An engine that does not know `ABOUT` may answer it late, so a separate process is asked.
    let own_name = start()?.name(stop);
    let turn =
        Turn { game: &game, time_left: None, patience: TRIAL_TIME + GRACE, stop, hear: &|_| {} };
    let action = start().and_then(|mut engine| engine.act(&turn, limits, 0))?;
    game.play(action)?;

    let tidy =
        |name: String| name.trim().chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
    let own_name = own_name.map(tidy).filter(|name: &String| !name.is_empty());
    let reply = game.state().last_stone().unwrap_or(size.centre());
    Ok(TrialReport { path: path.into(), own_name, reply })
}

#[cfg(all(test, unix))]
#[test]
fn an_engine_is_told_its_resources_and_its_line_is_passed_on() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("rapfi");
    std::os::unix::fs::symlink(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/mock-engine"),
        &path,
    )
    .unwrap();
    let question = MoveRequest {
        path: path.display().to_string(),
        game: gomoku_rules::testing::game(Rule::Freestyle, "h8"),
        limits: Limits::move_time(TRIAL_TIME),
        resources: Resources { threads: 3, bytes: 64 << 20 },
        seed: 0,
    };
    let talk = RefCell::default();
    let action =
        Supervisor::default().ask(&question, &Stop::default(), &|it| *talk.borrow_mut() = it);
    let SearchInfo { line, depth, .. } = talk.into_inner();
    assert_eq!(action.unwrap().notation().unwrap(), "l6");
    assert_eq!((depth, line.unwrap().to_string()), (7, "l6 k7".into()));
    let heard = std::fs::read_to_string(path.with_extension("heard")).unwrap();
    for info in ["thread_num 3", "hash_size 49152", "max_memory 67108864"] {
        assert!(heard.contains(info), "{heard}");
    }
}
