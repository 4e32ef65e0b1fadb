//! Another engine as a child process, which can neither block nor flood us. One thread writes its
//! input, and another reads its output.

use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use gomoku_engine::Stop;

use super::error::ProcessError;
use super::watchdog::KillGuard;
use crate::lines::lines;
use crate::wire::split_first_word;

/// How long an engine has to exit after `END`, before it is killed.
const TIME_TO_EXIT: Duration = Duration::from_millis(500);
/// How often a wait looks at its stop flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// More output than this in answer to one command is a flood.
const MAX_REPLY_BYTES: usize = 4 << 20;
/// This many of an engine's lines may wait to be read, before the engine is made to wait.
const QUEUE_LENGTH: usize = 64;

/// How to start an engine. It never goes through a shell.
#[derive(Clone, Debug)]
pub struct EngineCommand {
    /// The program.
    pub path: PathBuf,
    /// The program's arguments.
    pub arguments: Vec<String>,
    /// The folder in which it runs, if that is not ours.
    pub folder: Option<PathBuf>,
}

impl EngineCommand {
    /// Runs a file in its own folder, where many engines look for their data.
    pub(super) fn for_file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { folder: path.parent().map(PathBuf::from), arguments: Vec::new(), path }
    }

    fn is_batch_file(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        cfg!(windows) && (extension == "bat" || extension == "cmd")
    }
}

/// A running engine, which ends when this is dropped.
pub(crate) struct ChildEngine {
    child: Child,
    /// This is `None` only during the drop.
    kill_guard: Option<KillGuard>,
    to_engine: Sender<String>,
    from_engine: Receiver<String>,
    /// The bytes that the engine has written since our last line.
    reply_bytes: Arc<AtomicUsize>,
}

impl ChildEngine {
    pub(crate) fn spawn(engine: &EngineCommand) -> Result<Self, ProcessError> {
        if engine.is_batch_file() {
            return Err(ProcessError::Launch(io::Error::other("a batch file needs a shell")));
        }
        let mut command = Command::new(&engine.path);
        command.args(&engine.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        if let Some(folder) = &engine.folder {
            command.current_dir(folder);
        }
        let (mut child, kill_guard) =
            KillGuard::spawn(&mut command).map_err(ProcessError::Launch)?;
        let stdin = child.stdin.take().ok_or(ProcessError::Crashed)?;
        let stdout = child.stdout.take().ok_or(ProcessError::Crashed)?;

        let reply_bytes = Arc::default();
        Ok(Self {
            child,
            kill_guard: Some(kill_guard),
            to_engine: spawn_writer(stdin),
            from_engine: spawn_reader(CountedOutput { stdout, bytes: Arc::clone(&reply_bytes) }),
            reply_bytes,
        })
    }

    /// Sends a line without blocking, and starts a new count of the reply's bytes. If the engine is
    /// gone, the next [`ChildEngine::read_reply`] says so.
    pub(crate) fn send(&self, line: &str) {
        // After a flood the count stays, so that every later reply fails as a flood too.
        if !self.has_flooded() {
            self.reply_bytes.store(0, Ordering::Relaxed);
        }
        let _ = self.to_engine.send(format!("{line}\r\n"));
    }

    fn has_flooded(&self) -> bool {
        self.reply_bytes.load(Ordering::Relaxed) > MAX_REPLY_BYTES
    }

    /// Waits for the engine's next reply. `MESSAGE`, `DEBUG` and `INFO` lines are not replies, and
    /// `on_message` is given the text of each `MESSAGE`.
    pub(crate) fn read_reply(
        &self,
        timeout: Duration,
        stop: &Stop,
        on_message: &mut dyn FnMut(&str),
    ) -> Result<String, ProcessError> {
        let started = Instant::now();
        while started.elapsed() < timeout && !stop.is_raised() {
            let time_left = timeout.saturating_sub(started.elapsed());
            let received = self.from_engine.recv_timeout(time_left.min(POLL_INTERVAL));
            if self.has_flooded() {
                return Err(ProcessError::Flood);
            }
            let line = match received {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err(ProcessError::Crashed),
            };
            let (word, text) = split_first_word(&line);
            match word.to_ascii_uppercase().as_str() {
                "MESSAGE" => on_message(text),
                "DEBUG" | "INFO" => {}
                _ => return Ok(line),
            }
        }
        Err(ProcessError::Timeout)
    }
}

impl Drop for ChildEngine {
    fn drop(&mut self) {
        self.send("END");
        // The engine's output closes when it exits, which ends this wait early.
        let _ = self.read_reply(TIME_TO_EXIT, &Stop::default(), &mut |_| {});
        // Dropping the guard kills the engine, and all that the engine has started.
        self.kill_guard = None;
        // This kills an engine that has escaped the guard. It fails if the engine is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// An engine's output, which ends if the engine floods it.
struct CountedOutput {
    stdout: ChildStdout,
    bytes: Arc<AtomicUsize>,
}

impl Read for CountedOutput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stdout.read(buffer)?;
        let total = self.bytes.fetch_add(count, Ordering::Relaxed) + count;
        Ok(if total > MAX_REPLY_BYTES { 0 } else { count })
    }
}

fn spawn_writer(mut stdin: ChildStdin) -> Sender<String> {
    let (sender, queue) = mpsc::channel::<String>();
    thread::spawn(move || {
        for text in queue {
            if stdin.write_all(text.as_bytes()).is_err() {
                break;
            }
        }
    });
    sender
}

fn spawn_reader(output: CountedOutput) -> Receiver<String> {
    let (sender, queue) = mpsc::sync_channel(QUEUE_LENGTH);
    thread::spawn(move || {
        for line in lines(BufReader::new(output)) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    queue
}
