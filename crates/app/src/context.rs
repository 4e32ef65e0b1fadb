//! What every screen may read and ask for.

use std::time::Duration;

use gomoku_coach::progress::Progress;
use gomoku_referee::Now;
use gomoku_store::{Request, Settings};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::notice::Notices;
use super::outbox::Outbox;
use super::pending::{Pending, Ticket};
use super::recent::RecentGames;
use super::task::Task;

/// How long it is until a clock with this much `left` shows another second.
pub fn until_next_second(left: Duration) -> Duration {
    Duration::new((left.subsec_nanos() == 0).into(), left.subsec_nanos())
}

#[expect(clippy::large_enum_variant, reason = "there are only ever a few")]
pub enum Effect {
    Start(Box<Task>),
    Disk(Request),
    Sound(Sound),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Stone,
    /// Someone at this desk has won.
    Victory,
    LowTime,
    /// An online game needs the user.
    Call,
    /// Any other end of a game.
    End,
}

pub struct Context {
    pub settings: Settings,
    pub progress: Progress,
    pub recent: RecentGames,
    pub notices: Notices,
    pub outbox: Outbox,
    pub rng: StdRng,
    /// The time of the last event.
    pub now: Now,
    /// Whether there may be finished games that have not been reviewed.
    pub(super) has_homework: bool,
    pub(super) effects: Vec<Effect>,
}

impl Context {
    pub(super) fn new(settings: Settings, seed: u64, now: Now) -> Self {
        let (progress, recent, notices, outbox, has_homework, effects) = Default::default();
        Self {
            settings,
            progress,
            recent,
            notices,
            outbox,
            rng: StdRng::seed_from_u64(seed),
            now,
            has_homework,
            effects,
        }
    }

    pub(super) fn start<T: 'static>(&mut self, task: impl FnOnce(Ticket<T>) -> Task) -> Pending<T> {
        let pending = Pending::new();
        self.effects.push(Effect::Start(task(pending.ticket()).into()));
        pending
    }

    pub(super) fn ask_disk(&mut self, request: Request) {
        self.has_homework |= matches!(&request, Request::Save(_, it) | Request::SaveOnline(_, _, it) if !it.study && it.result().is_some());
        self.recent.anticipate(&request, self.now.wall);
        self.effects.push(Effect::Disk(request));
    }

    pub(super) fn achieve(&mut self, progress: Progress) {
        self.progress.merge(progress.clone());
        self.ask_disk(Request::Achieve(progress));
    }

    pub(super) fn sound(&mut self, sound: Sound) {
        if self.settings.sound {
            self.effects.push(Effect::Sound(sound));
        }
    }
}
