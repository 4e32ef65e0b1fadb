//! An outside engine at the board or the study board, on a thread of its own.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use rand::RngExt;

use super::search::{JobId, Pending};
use super::{Context, Event};
use crate::engine::{Limits, Request, Stop};
use crate::game::{Action, Game, Illegal};
use crate::piskvork::{Fault, OutsideEngine, Program, Turn};
use crate::store::KnownEngine;

/// How long past its time an engine may answer before it is taken to hang.
pub const GRACE: Duration = Duration::from_secs(5);
/// So many of an engine's last messages are kept, and passed on no more often than this.
const TALK_LINES: usize = 3;
const TALK_PAUSE: Duration = Duration::from_millis(100);

/// What can go wrong with an outside engine.
#[derive(Debug)]
pub enum Mishap {
    /// The game names an engine that is not among the user's.
    Unknown,
    Fault(Fault),
    Illegal(Illegal),
}

#[derive(Debug)]
pub struct Report {
    pub id: JobId,
    pub news: News,
}

#[derive(Debug)]
pub enum News {
    /// Its last messages, the oldest first.
    Talk(Vec<String>),
    /// A legal action.
    Acted(Action),
    Failed(Mishap),
}

pub struct Job {
    pub id: JobId,
    stop: Stop,
    game: Game,
    limits: Limits,
    seed: u64,
}

/// The engine starts when it is first asked, and ends when this is dropped.
pub struct Guest {
    engine: KnownEngine,
    jobs: Sender<Job>,
}

/// The other end of a [`Guest`].
pub struct Host {
    program: Program,
    pub jobs: Receiver<Job>,
}

impl Guest {
    /// The guest in `slot`, once that is `engine`.
    pub fn seat<'a>(slot: &'a mut Option<Self>, engine: KnownEngine, cx: &mut Context) -> &'a Self {
        slot.take_if(|guest| guest.engine != engine);
        slot.get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel();
            cx.host(Host { program: Program::file(&engine.path), jobs });
            Self { engine, jobs: sender }
        })
    }

    pub fn name(&self) -> &str {
        &self.engine.name
    }

    /// Asks for the action at the game's cursor.
    pub fn ask(&self, game: Game, limits: Limits, cx: &mut Context) -> Pending {
        let (pending, seed) = (Pending::new(), cx.rng.random());
        let _ = self.jobs.send(Job { id: pending.id(), stop: pending.stop(), game, limits, seed });
        pending
    }
}

impl Host {
    /// Answers until the guest is dropped.
    pub fn serve(self, post: &dyn Fn(Event)) {
        let mut seated = None;
        for job in self.jobs.iter().filter(|job| !job.stop.is_raised()) {
            let tell = |news| post(Event::Guest(Report { id: job.id, news }));
            let (talk, told) = (RefCell::new(Vec::new()), Cell::new(None::<Instant>));
            let hear = |line: &str| {
                let mut talk = talk.borrow_mut();
                let surplus = (talk.len() + 1).saturating_sub(TALK_LINES);
                talk.drain(..surplus);
                talk.push(line.to_owned());
                if told.get().is_none_or(|at| at.elapsed() >= TALK_PAUSE) {
                    told.set(Some(Instant::now()));
                    tell(News::Talk(talk.clone()));
                }
            };
            let answer = self.answer(&mut seated, &job, &hear);
            tell(News::Talk(talk.take()));
            let is_sound = answer.is_ok();
            tell(answer.map_or_else(News::Failed, News::Acted));
            // After a fault, or a search that was broken off, nobody knows what state it is in.
            seated = seated.filter(|_| is_sound);
        }
    }

    fn answer(
        &self,
        seated: &mut Option<(OutsideEngine, Option<Duration>)>,
        Job { stop, game, limits, seed, .. }: &Job,
        hear: &dyn Fn(&str),
    ) -> Result<Action, Mishap> {
        let state = game.state();
        seated.take_if(|(engine, time)| !engine.suits(state) || *time != limits.move_time);
        let (engine, _) = match seated {
            Some(seated) => seated,
            None => {
                let started =
                    OutsideEngine::start(&self.program, state, &Request::new(*limits), stop);
                seated.insert((started.map_err(Mishap::Fault)?, limits.move_time))
            }
        };
        engine.rest();
        let time_left = limits.clock.map(|clock| clock.left);
        let patience = limits.move_time.or(time_left).unwrap_or_default() + GRACE;
        let action = engine.act(&Turn { game, time_left, patience, stop, hear }, *limits, *seed);
        let action = action.map_err(Mishap::Fault)?;
        state.allows(action).map_err(Mishap::Illegal)?;
        Ok(action)
    }
}
