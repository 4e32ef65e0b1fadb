//! Quitting. The app ends only when every game is on a disk, or when its user gives one up.

use std::path::PathBuf;
use std::sync::Arc;

use super::picker::Want;
use super::{Context, Favour};
use crate::record::{self, Record, Target};
use crate::store::{Fault, outside};

#[derive(Debug)]
pub enum Event {
    SaveElsewhere,
    Write(PathBuf),
    Written(Result<(), Fault>),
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
}

/// How the last try to keep them another way went.
pub enum Rescue {
    Untried,
    /// The app stays open, since on some systems the clipboard is emptied when it ends.
    Copied,
    NoClipboard,
    NotWritten(Fault),
}

/// Returns the event that follows, if any.
pub(super) fn update(
    slot: &mut Option<Unsaved>,
    event: Event,
    cx: &mut Context,
) -> Option<super::Event> {
    let unsaved = slot.as_mut()?;
    match event {
        Event::SaveElsewhere => {
            let name = format!("{}.ron", unsaved.games.first()?.file_stem());
            let write = |mut paths: Vec<_>| super::Event::Unsaved(Event::Write(paths.remove(0)));
            return Some(super::Event::pick(Want::Save(name), write));
        }
        Event::Write(path) => {
            let games = unsaved.games.clone();
            cx.run(move || {
                let bytes = record::export_all(&games, Target::Ron).map_err(std::io::Error::other);
                let written = bytes.and_then(|bytes| outside::write(&path, &bytes));
                super::Event::Unsaved(Event::Written(written.map_err(Fault::from)))
            });
        }
        Event::Written(Err(fault)) => unsaved.rescue = Rescue::NotWritten(fault),
        Event::Written(Ok(())) | Event::GiveUp => cx.quit(),
        Event::Copy => cx.ask_system(Favour::Copy(unsaved.games.clone(), Target::Sgf)),
        Event::Stay => *slot = None,
    }
    None
}
