//! Quitting. The app ends only when every game and book is on a disk, or when its user gives one up.

use std::path::PathBuf;
use std::sync::Arc;

use gomoku_record::{ExportFormat, Record};
use gomoku_store::{Fault, Request};

use super::context::{Context, Effect};
use super::pending::{Pending, Reply};
use super::task::Task;

pub enum Event {
    Copy,
    /// Quits, and loses what is unsaved.
    GiveUp,
    Stay,
}

pub enum Hindrance {
    /// Their edits are being saved, or the disk has refused them.
    Books,
    Games(Unsaved),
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

pub(super) fn update(slot: &mut Option<Hindrance>, event: Event, cx: &mut Context) -> Option<()> {
    match (event, slot.as_mut()?) {
        (Event::Stay, _) => *slot = None,
        (Event::Copy, hindrance) => {
            let Unsaved { games, copying, .. } = hindrance.games_mut()?;
            *copying = Some(cx.start(|to| Task::Copy(games.clone(), ExportFormat::Sgf, to)));
        }
        (Event::GiveUp, Hindrance::Books) => {
            *slot = None;
            cx.ask_disk(Request::Settle);
        }
        (Event::GiveUp, Hindrance::Games(_)) => cx.effects.push(Effect::Quit),
    }
    Some(())
}

/// Goes on to the games once the books are saved.
pub(super) fn proceed(slot: &mut Option<Hindrance>, cx: &mut Context) {
    if slot.take_if(|it| matches!(it, Hindrance::Books) && cx.outbox.is_empty()).is_some() {
        cx.ask_disk(Request::Settle);
    }
}

impl Hindrance {
    pub fn games(&self) -> Option<&Unsaved> {
        if let Self::Games(unsaved) = self { Some(unsaved) } else { None }
    }

    pub(super) fn games_mut(&mut self) -> Option<&mut Unsaved> {
        if let Self::Games(unsaved) = self { Some(unsaved) } else { None }
    }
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
