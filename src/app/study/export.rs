//! Writing a game out. The file is made first, so that the user knows what it lacks before saving.

use std::sync::Arc;

use crate::app::picker::Want;
use crate::app::search::{JobId, Pending};
use crate::app::{self, Context, files, study};
use crate::record::{Losses, Record, Target, WriteError};

/// A file's bytes, and what they lack.
pub type Made = Result<(Arc<[u8]>, Losses), WriteError>;

pub struct Export {
    target: Target,
    name: String,
    pending: Pending,
    made: Option<Made>,
}

impl Export {
    pub(super) fn prepare(record: Record, target: Target, cx: &mut Context) -> Self {
        let name = format!("{}.{}", record.file_stem(), target.extension());
        let pending = Pending::new();
        let id = pending.id();
        cx.run(move || {
            let made = record.export(target).map(|(bytes, losses)| (bytes.into(), losses));
            app::Event::Study(study::Event::Prepared(id, made))
        });
        Self { target, name, pending, made: None }
    }

    pub fn target(&self) -> Target {
        self.target
    }

    pub fn made(&self) -> Option<&Made> {
        self.made.as_ref()
    }

    pub(super) fn hear(&mut self, id: JobId, made: Made) {
        if self.pending.id() == id {
            self.made = Some(made);
        }
    }

    /// The event that asks where to save, and then saves.
    pub fn save_as(&self) -> Option<app::Event> {
        let bytes = self.made.as_ref()?.as_ref().ok()?.0.clone();
        Some(app::Event::pick(Want::Save(self.name.clone()), |mut paths| {
            app::Event::Files(files::Event::Write(paths.remove(0), bytes))
        }))
    }
}
