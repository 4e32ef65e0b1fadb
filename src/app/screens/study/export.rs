//! Writing a game out. The file is made first, so that the user knows what it lacks before saving.

use crate::app::context::Context;
use crate::app::pending::{Pending, Reply};
use crate::app::picker::Purpose;
use crate::app::task::{Exported, Task};
use crate::record::{Record, Target};

pub struct Export {
    pub target: Target,
    name: String,
    pending: Pending<Exported>,
    pub made: Option<Exported>,
}

impl Export {
    pub(super) fn prepare(record: Record, target: Target, cx: &mut Context) -> Self {
        let name = format!("{}.{}", record.file_stem(), target.extension());
        Self { target, name, pending: cx.start(|to| Task::Export(record, target, to)), made: None }
    }

    pub(super) fn hear(&mut self, reply: &mut Reply) {
        if let Some(made) = self.pending.accept(reply) {
            self.made = made.ok();
        }
    }

    /// What to ask the user a place for.
    pub fn purpose(&self) -> Option<Purpose> {
        Some(Purpose::Export(self.name.clone(), self.made.as_ref()?.as_ref().ok()?.0.clone()))
    }
}
