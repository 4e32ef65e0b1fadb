//! Quitting. The app ends only when every game is on a disk, or when its user gives one up.

use std::path::PathBuf;
use std::sync::Arc;

use super::context::{Context, Effect};
use super::pending::{Pending, Reply};
use super::task::Task;
use crate::record::{Record, Target};
use crate::store::Fault;

pub enum Event {
    Copy,
    /// Quits, and loses what is unsaved.
    GiveUp,
    Stay,
}

/// The games that the disk refused when the user asked to quit.
pub struct Unsaved {
    pub games: Vec<Arc<Record>>,
    pub fault: Fault,
    pub rescue: Rescue,
    writing: Option<Pending<Result<(), Fault>>>,
    copying: Option<Pending<Option<()>>>,
}

/// How the last try to keep them another way went.
pub enum Rescue {
    Untried,
    /// The app stays open, since on some systems the clipboard is emptied when it ends.
    Copied,
    NoClipboard,
    NotWritten(Fault),
}

pub(super) fn update(slot: &mut Option<Unsaved>, event: Event, cx: &mut Context) -> Option<()> {
    let Unsaved { games, copying, .. } = slot.as_mut()?;
    match event {
        Event::Copy => *copying = Some(cx.start(|to| Task::Copy(games.clone(), Target::Sgf, to))),
        Event::GiveUp => cx.effects.push(Effect::Quit),
        Event::Stay => *slot = None,
    }
    Some(())
}

impl Unsaved {
    pub(super) fn new(games: Vec<Arc<Record>>, fault: Fault) -> Self {
        Self { games, fault, rescue: Rescue::Untried, writing: None, copying: None }
    }

    /// Saves the games there, and quits if that works.
    pub(super) fn write(&mut self, path: PathBuf, cx: &mut Context) {
        self.writing = Some(cx.start(|to| Task::WriteGames(path, self.games.clone(), to)));
    }

    pub(super) fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<()> {
        if let Some(copied) = reply.settle(&mut self.copying) {
            self.rescue = copied.ok().flatten().map_or(Rescue::NoClipboard, |()| Rescue::Copied);
        }
        match reply.settle(&mut self.writing)?.ok()? {
            Ok(()) => cx.effects.push(Effect::Quit),
            Err(fault) => self.rescue = Rescue::NotWritten(fault),
        }
        Some(())
    }
}
