//! What every screen may read and ask for.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::guest::Host;
use super::picker::Want;
use super::search::Job;
use super::study::analyst;
use super::tutor::Inquiry;
use super::{Event, library};
use crate::record::{Record, Target};
use crate::store::{Moment, Pace, Progress, Request, Settings};

#[derive(Clone, Copy, Debug)]
pub struct Now {
    pub instant: Instant,
    pub wall: SystemTime,
}

impl Now {
    pub fn read() -> Self {
        Self { instant: Instant::now(), wall: SystemTime::now() }
    }
}

pub fn moment(time: SystemTime) -> Moment {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as Moment)
}

pub enum Effect {
    Search(Job),
    Analyse(analyst::Job),
    Coach(Box<Inquiry>),
    /// An outside engine's own thread.
    Host(Host),
    Disk(Request),
    Library(library::Job),
    Sound(Sound),
    /// Slow work for a thread of its own.
    Errand(Box<dyn FnOnce() -> Event + Send>),
    System(Favour),
    Quit,
}

/// What only the desktop around the window can do.
pub enum Favour {
    /// A file dialog, and the folder to start in.
    Dialog(Want, Option<PathBuf>),
    /// Puts records on the clipboard, in a format that is text.
    Copy(Vec<Arc<Record>>, Target),
    Paste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Stone,
    /// A person has won.
    Victory,
    LowTime,
    /// Any other end of a game.
    End,
}

pub struct Context {
    pub settings: Settings,
    pub progress: Progress,
    pub rng: StdRng,
    pub now: Now,
    effects: Vec<Effect>,
}

impl Context {
    pub fn new(settings: Settings, seed: u64, now: Now) -> Self {
        Self {
            settings,
            progress: Progress::default(),
            rng: StdRng::seed_from_u64(seed),
            now,
            effects: Vec::new(),
        }
    }

    pub fn ask_disk(&mut self, request: Request) {
        self.effects.push(Effect::Disk(request));
    }

    pub fn ask_library(&mut self, job: library::Job) {
        self.effects.push(Effect::Library(job));
    }

    pub fn ask_engine(&mut self, job: Job) {
        self.effects.push(Effect::Search(job));
    }

    pub fn ask_analyst(&mut self, job: analyst::Job) {
        self.effects.push(Effect::Analyse(job));
    }

    pub fn host(&mut self, host: Host) {
        self.effects.push(Effect::Host(host));
    }

    pub fn ask_system(&mut self, favour: Favour) {
        self.effects.push(Effect::System(favour));
    }

    /// Does `errand` off the UI thread. Its event comes back later.
    pub fn run(&mut self, errand: impl FnOnce() -> Event + Send + 'static) {
        self.effects.push(Effect::Errand(Box::new(errand)));
    }

    pub fn ask_coach(&mut self, inquiry: Inquiry) {
        self.effects.push(Effect::Coach(Box::new(inquiry)));
    }

    pub fn achieve(&mut self, progress: Progress) {
        self.progress.merge(progress.clone());
        self.ask_disk(Request::Achieve(progress));
    }

    pub fn sound(&mut self, sound: Sound) {
        if self.settings.sound {
            self.effects.push(Effect::Sound(sound));
        }
    }

    pub fn quit(&mut self) {
        self.effects.push(Effect::Quit);
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}

/// The time between the moves of a game that plays itself.
pub fn beat(pace: Pace) -> Duration {
    Duration::from_millis(match pace {
        Pace::Slow => 2000,
        Pace::Normal => 900,
        Pace::Fast => 250,
    })
}
