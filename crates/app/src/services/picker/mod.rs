//! Asks the user for files or a folder: in the system's dialog, or else in a browser of our own.

mod browser;

use std::env;
use std::path::{Path, PathBuf};

pub use browser::{Browser, Event};

use crate::context::Context;
use crate::pending::{Panicked, Pending, Reply};
pub use crate::purpose::Purpose;
use crate::task::SystemTask;

/// The user's answer.
pub(crate) struct Picked {
    pub purpose: Purpose,
    /// There is always at least one path.
    pub paths: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Picker {
    /// Our own browser, while it is shown.
    pub browser: Option<Browser>,
    /// What the paths are wanted for, while the dialog or the browser is open.
    purpose: Option<Purpose>,
    system_dialog: Option<Pending<Option<Vec<PathBuf>>>>,
    /// The folder of the last answer, where the next dialog starts.
    last_folder: Option<PathBuf>,
}

impl Picker {
    /// Opens the system's dialog, unless the user is being asked for paths already.
    pub(crate) fn ask(&mut self, purpose: Purpose, cx: &mut Context) {
        if self.purpose.is_some() {
            return;
        }
        let kind = purpose.dialog_kind();
        let folder = self.last_folder.clone();
        let dialog = cx.start(|ticket| SystemTask::ShowDialog { kind, folder, ticket });
        self.system_dialog = Some(dialog);
        self.purpose = Some(purpose);
    }

    /// Handles what the user does in our own browser. Returns their answer, once there is one.
    pub(crate) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Picked> {
        let paths = self.browser.as_mut()?.update(event, cx)?;
        self.finish(paths)
    }

    /// Handles a task's reply. Returns the user's answer, once there is one.
    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Picked> {
        match reply.complete(&mut self.system_dialog) {
            Some(Ok(Some(paths))) => self.finish(paths),
            // The system has no dialog that works.
            Some(Ok(None) | Err(Panicked)) => {
                self.open_browser(cx);
                None
            }
            // The reply is not from the system's dialog, so it may be for the browser.
            None => {
                let path = self.browser.as_mut()?.on_reply(reply)?;
                self.finish(vec![path])
            }
        }
    }

    fn open_browser(&mut self, cx: &mut Context) {
        let Some(purpose) = &self.purpose else { return };
        let folder = self.last_folder.clone().or_else(env::home_dir).unwrap_or(".".into());
        self.browser = Some(Browser::new(purpose.dialog_kind(), folder, cx));
    }

    /// Ends the request, and closes the browser. With no `paths`, the user has cancelled, and there
    /// is no answer.
    fn finish(&mut self, paths: Vec<PathBuf>) -> Option<Picked> {
        self.browser = None;
        let purpose = self.purpose.take()?;
        self.last_folder = paths.first()?.parent().map(Path::to_owned);
        Some(Picked { purpose, paths })
    }
}
