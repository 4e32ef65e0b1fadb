//! Another engine as a child process, which can neither block nor flood us.

use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use gomoku_engine::Stop;

use super::lines;
use super::watchdog::Leash;

#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("it cannot be started: {0}")]
    Launch(io::Error),
    #[error("it exited")]
    Crashed,
    #[error("it did not answer in time")]
    Timeout,
    #[error("it flooded its output")]
    Flood,
    #[error("it answered {0:?}")]
    BadReply(String),
}

const TIME_TO_EXIT: Duration = Duration::from_millis(500);
/// How often a wait looks at its stop flag.
const POLL: Duration = Duration::from_millis(20);
/// More output than this in answer to one command is a flood.
const MOST_BYTES: usize = 4 << 20;

/// What to run. It never goes through a shell.
#[derive(Clone, Debug)]
pub struct EngineCommand {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// Where it runs, if not where we do.
    pub folder: Option<PathBuf>,
}

impl EngineCommand {
    /// A file that the user chose. Many engines look for their data in the working folder.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { folder: path.parent().map(Into::into), arguments: Vec::new(), path }
    }
}

/// The process ends when this is dropped.
pub struct Process {
    child: Child,
    leash: Option<Leash>,
    /// Written by a thread of its own, so that an engine that stops reading cannot block us.
    to_engine: Sender<String>,
    from_engine: Receiver<String>,
    /// Since the last command.
    bytes_heard: Arc<AtomicUsize>,
}

struct Counted<R>(R, Arc<AtomicUsize>);

impl<R: Read> Read for Counted<R> {
    /// A flood ends the stream.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let total = self.1.fetch_add(count, Ordering::Relaxed) + count;
        Ok(if total > MOST_BYTES { 0 } else { count })
    }
}

impl Process {
    pub fn spawn(program: &EngineCommand) -> Result<Self, ProcessError> {
        let extension = program.path.extension().unwrap_or_default().to_ascii_lowercase();
        if cfg!(windows) && (extension == "bat" || extension == "cmd") {
            return Err(ProcessError::Launch(io::Error::other("a batch file needs a shell")));
        }
        let mut command = Command::new(&program.path);
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        let (mut child, leash) = Leash::spawn(&mut command).map_err(ProcessError::Launch)?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(ProcessError::Crashed)?;

        let (to_engine, outgoing) = mpsc::channel::<String>();
        thread::spawn(move || {
            outgoing.iter().try_for_each(|text| input.write_all(text.as_bytes()))
        });
        let ((incoming, from_engine), bytes_heard) = (mpsc::sync_channel(64), Arc::default());
        let output = BufReader::new(Counted(output, Arc::clone(&bytes_heard)));
        thread::spawn(move || lines(output).try_for_each(|line| incoming.send(line)));
        Ok(Self { child, leash: Some(leash), to_engine, from_engine, bytes_heard })
    }

    /// If the engine is gone, the next `reply` says so.
    pub fn send(&self, line: String) {
        if !self.has_flooded() {
            self.bytes_heard.store(0, Ordering::Relaxed);
        }
        let _ = self.to_engine.send(line + "\r\n");
    }

    fn has_flooded(&self) -> bool {
        self.bytes_heard.load(Ordering::Relaxed) > MOST_BYTES
    }

    /// The next line that is not mere talk. `hear` gets the text of each message on the way.
    pub fn reply(
        &self,
        patience: Duration,
        stop: &Stop,
        hear: &dyn Fn(&str),
    ) -> Result<String, ProcessError> {
        let asked = Instant::now();
        while asked.elapsed() < patience && !stop.is_raised() {
            let next =
                self.from_engine.recv_timeout(POLL.min(patience.saturating_sub(asked.elapsed())));
            let line = match next {
                _ if self.has_flooded() => return Err(ProcessError::Flood),
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err(ProcessError::Crashed),
            };
            let (word, text) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            match &*word.to_ascii_uppercase() {
                "MESSAGE" => hear(text.trim()),
                "DEBUG" | "INFO" => {}
                _ => return Ok(line),
            }
        }
        Err(ProcessError::Timeout)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("END".into());
        // Its output closes when it exits; one that lingers is killed.
        let _ = self.reply(TIME_TO_EXIT, &Stop::default(), &|_| {});
        self.leash = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
