//! Another engine, run as a child process.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::command::Xy;
use super::lines;
use super::settings::rule_code;
use crate::engine::{Request, Stop};
use crate::game::{Point, Rule, Size};

const TIME_TO_START: Duration = Duration::from_secs(10);
const TIME_TO_EXIT: Duration = Duration::from_millis(500);
/// Some engines, Rapfi among them, drop a command that arrives just after their move.
const REST: Duration = Duration::from_millis(100);
/// How often a wait looks at its stop flag.
const POLL: Duration = Duration::from_millis(20);
/// What the protocol sends for a clock with no limit.
const UNLIMITED_MS: u128 = i32::MAX as u128;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it cannot be started: {0}")]
    Launch(io::Error),
    #[error("it exited")]
    Crashed,
    #[error("it did not answer in time")]
    Late,
    #[error("it answered {0:?}")]
    Nonsense(String),
}

/// The process ends when this is dropped.
pub struct OutsideEngine {
    child: Child,
    /// Written by a thread of its own, so that an engine that stops reading cannot block us.
    to_engine: Sender<String>,
    from_engine: Receiver<String>,
    size: Size,
    /// The moves that the engine knows of.
    known: Vec<Point>,
    moved: Option<Instant>,
}

impl OutsideEngine {
    /// Runs `program`, never through a shell, and starts a game.
    pub fn start(
        (program, arguments): (&str, &[String]),
        (rule, size): (Rule, Size),
        request: &Request,
        stop: &Stop,
    ) -> Result<Self, Fault> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(Fault::Launch)?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(Fault::Crashed)?;

        let (to_engine, outgoing) = mpsc::channel::<String>();
        thread::spawn(move || {
            outgoing.iter().try_for_each(|text| input.write_all(text.as_bytes()))
        });
        let (incoming, from_engine) = mpsc::sync_channel(64);
        thread::spawn(move || lines(BufReader::new(output)).try_for_each(|l| incoming.send(l)));

        let engine = Self { child, to_engine, from_engine, size, known: Vec::new(), moved: None };
        engine.send(format!("START {}", size.get()));
        match engine.reply(TIME_TO_START, stop)? {
            ok if ok.eq_ignore_ascii_case("OK") => engine.configure(rule, request),
            other => return Err(Fault::Nonsense(other)),
        }
        Ok(engine)
    }

    fn configure(&self, rule: Rule, Request { limits, threads, .. }: &Request) {
        let turn = limits.move_time.or(limits.clock.map(|clock| clock.left));
        let infos = [
            ("rule", Some(rule_code(rule) as u128)),
            ("timeout_turn", Some(turn.map_or(UNLIMITED_MS, |time| time.as_millis()))),
            ("timeout_match", Some(limits.clock.map_or(UNLIMITED_MS, |c| c.left.as_millis()))),
            ("time_increment", limits.clock.map(|clock| clock.increment.as_millis())),
            ("max_node", limits.nodes.map(u128::from)),
            ("max_depth", limits.depth.map(|depth| depth as u128)),
            ("thread_num", Some(*threads as u128)),
        ];
        for (key, value) in infos {
            value.inspect(|value| self.send(format!("INFO {key} {value}")));
        }
    }

    /// Waits until the engine is sure to hear the next command. That is not its thinking time.
    pub fn rest(&self) {
        thread::sleep(self.moved.map_or(Duration::ZERO, |at| REST.saturating_sub(at.elapsed())));
    }

    /// The engine's answer to `moves`, which is on the board but may be illegal.
    pub fn choose(
        &mut self,
        moves: &[Point],
        time_left: Option<Duration>,
        patience: Duration,
        stop: &Stop,
    ) -> Result<Point, Fault> {
        self.send(format!("INFO time_left {}", time_left.map_or(UNLIMITED_MS, |t| t.as_millis())));
        match moves.split_last() {
            None => self.send("BEGIN".into()),
            Some((&last, before)) if before == self.known => {
                self.send(format!("TURN {}", Xy::of(last, self.size)));
            }
            Some(_) => {
                self.send("BOARD".into());
                for (index, &point) in moves.iter().enumerate() {
                    let owner = 1 + (moves.len() - index) % 2;
                    self.send(format!("{},{owner}", Xy::of(point, self.size)));
                }
                self.send("DONE".into());
            }
        }
        let mut reply = self.reply(patience, stop)?;
        if let Some(suggested) = reply.strip_prefix("SUGGEST ") {
            self.send(format!("PLAY {suggested}"));
            reply = self.reply(patience, stop)?;
        }
        let point = Xy::parse(&reply).and_then(|xy| xy.on(self.size));
        let point = point.map_err(|_| Fault::Nonsense(reply.chars().take(80).collect()))?;
        (self.known, self.moved) = ([moves, &[point]].concat(), Some(Instant::now()));
        Ok(point)
    }

    /// If the engine is gone, the next `reply` says so.
    fn send(&self, line: String) {
        let _ = self.to_engine.send(line + "\r\n");
    }

    /// The next line that is not mere talk.
    fn reply(&self, patience: Duration, stop: &Stop) -> Result<String, Fault> {
        let asked = Instant::now();
        while asked.elapsed() < patience && !stop.is_raised() {
            match self.from_engine.recv_timeout(POLL.min(patience.saturating_sub(asked.elapsed())))
            {
                Ok(line) if !is_talk(&line) => return Ok(line),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crashed),
            }
        }
        Err(Fault::Late)
    }
}

fn is_talk(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    ["MESSAGE", "DEBUG", "INFO"].iter().any(|talk| word.eq_ignore_ascii_case(talk))
}

impl Drop for OutsideEngine {
    fn drop(&mut self) {
        self.send("END".into());
        // Its output closes when it exits; one that lingers is killed.
        let _ = self.reply(TIME_TO_EXIT, &Stop::default());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
