//! Tries out a program that the user has chosen as an engine, before it is added to their list.

use std::io;
use std::path::{self, Path};
use std::time::Duration;

use gomoku_engine::{Limits, SearchRequest, Stop};
use gomoku_rules::{Action, Game, Point, Rule, Size, State};

use super::engine::{ActionRequest, OutsideEngine};
use super::error::{OutsideEngineError, ProcessError};
use super::process::EngineCommand;
use super::supervisor::GRACE;

const MOVE_TIME: Duration = Duration::from_secs(1);
const MAX_NAME_CHARS: usize = 40;
/// Some engines play only on the board of the Gomocup's main league, which has this many lines.
const GOMOCUP_LINES: usize = 20;

/// What was learned about an engine that passed its trial.
#[derive(Debug)]
pub struct TrialReport {
    /// The program's path, made absolute.
    pub path: String,
    /// The name that the engine gives itself, if it gives one.
    pub own_name: Option<String>,
    /// The engine's answer to a stone in the centre.
    pub reply: Point,
}

/// Starts the program at `path`, and has it answer one stone.
pub fn try_out(path: &Path, stop: &Stop) -> Result<TrialReport, OutsideEngineError> {
    let path = absolute_path_as_text(path).map_err(ProcessError::Launch)?;
    let result = try_on_board(Size::DEFAULT, &path, stop);
    // A bad reply may be the engine's refusal of the board, so it is tried on another.
    let may_refuse_the_size =
        matches!(result, Err(OutsideEngineError::Process(ProcessError::BadReply(_))));
    if may_refuse_the_size
        && let Ok(size) = Size::new(GOMOCUP_LINES)
        && let Ok(report) = try_on_board(size, &path, stop)
    {
        return Ok(report);
    }
    result
}

/// A bare name would be looked for among the system's programs, so the path is made absolute.
fn absolute_path_as_text(path: &Path) -> io::Result<String> {
    let absolute = path::absolute(path)?;
    let text = absolute.to_str().ok_or(io::ErrorKind::InvalidFilename)?;
    Ok(text.to_owned())
}

fn try_on_board(size: Size, path: &str, stop: &Stop) -> Result<TrialReport, OutsideEngineError> {
    let mut game = Game::new(State::new(Rule::Freestyle, size));
    game.play(Action::Place(size.centre()))?;
    let limits = Limits::move_time(MOVE_TIME);
    let command = EngineCommand::for_file(path);
    let start = || OutsideEngine::start(&command, game.state(), &SearchRequest::new(limits), stop);

    // An engine that does not know `ABOUT` may answer it late, and that answer would be taken for
    // its move. So the name and the move are asked of two separate processes.
    let own_name = start()?.ask_name(stop);
    let request = ActionRequest { game: &game, limits, seed: 0, timeout: MOVE_TIME + GRACE, stop };
    let action = start()?.choose_action(&request, &mut |_| {})?;
    game.play(action)?;

    Ok(TrialReport {
        path: path.to_owned(),
        own_name: own_name.as_deref().and_then(tidied_name),
        reply: game.state().last_stone().unwrap_or(size.centre()),
    })
}

/// The name as it may be shown, or `None` if nothing is left of it.
fn tidied_name(name: &str) -> Option<String> {
    let printable = name.trim().chars().filter(|character| !character.is_control());
    let name: String = printable.take(MAX_NAME_CHARS).collect();
    if name.is_empty() { None } else { Some(name) }
}
