//! What only the desktop around the window can do: dialogs, the clipboard, sound and discovery.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gomoku_app::Sound;
use gomoku_app::task::{ClipboardError, DialogKind, SystemTask};
use gomoku_engine::Stop;
use gomoku_host::LocalNetwork;
use gomoku_protocol::link::{Advert, NearbyTable};
use gomoku_record::{ExportFormat, Record};
use gomoku_store::FileOrText;

use crate::Runtime;

/// A sound that has waited longer than this for its turn is not played.
const LATE_SOUND: Duration = Duration::from_millis(500);

/// The desktop around the window. Any of its methods may block.
pub trait System: Send + Sync {
    /// Shows a file dialog. Returns no paths if the user cancels, and `None` if there is no dialog.
    fn pick(&self, kind: DialogKind, folder: Option<PathBuf>) -> Option<Vec<PathBuf>>;

    fn copy(&self, text: String) -> Result<(), ClipboardError>;

    /// The text on the clipboard, or the file that was copied there.
    fn paste(&self) -> Result<FileOrText, ClipboardError>;

    /// Plays a sound. It is always called from the same thread.
    fn play(&self, sound: Sound);

    /// The system's language, such as `zh-CN`.
    fn locale(&self) -> String;

    /// The networks that this computer is on. The one that a friend is likeliest to share comes
    /// first.
    fn networks(&self) -> Vec<LocalNetwork>;

    /// Tells the local network of a game with a free seat, until `stop` is raised.
    fn advertise(&self, port: u16, advert: &Advert, stop: &Stop);

    /// Reports the games on the local network whenever they change, until `stop` is raised.
    fn find_tables(&self, stop: &Stop, report: &dyn Fn(Vec<NearbyTable>));
}

impl Runtime {
    pub(crate) fn start_system_task(&self, task: SystemTask) {
        let system = self.system.clone();
        match task {
            SystemTask::ShowDialog { kind, folder, ticket } => {
                self.replier(ticket).spawn(move |_| system.pick(kind, folder));
            }
            SystemTask::CopyGames { games, target, ticket } => {
                self.replier(ticket).spawn(move |_| system.copy(clipboard_text(&games, target)?));
            }
            SystemTask::CopyText { text, ticket } => {
                self.replier(ticket).spawn(move |_| system.copy(text));
            }
            SystemTask::Paste { ticket } => self.replier(ticket).spawn(move |_| system.paste()),
        }
    }

    /// Queues `sound` for the speaker's thread.
    pub(crate) fn play(&self, sound: Sound) {
        let system = self.system.clone();
        let asked = Instant::now();
        self.speaker.run_silently(self.mailbox.clone(), move |()| {
            if asked.elapsed() < LATE_SOUND {
                system.play(sound);
            }
        });
    }
}

fn clipboard_text(games: &[Arc<Record>], target: ExportFormat) -> Result<String, ClipboardError> {
    let bytes = gomoku_record::export_all(games, target).map_err(|_| ClipboardError)?;
    String::from_utf8(bytes).map_err(|_| ClipboardError)
}

/// A system for tests: an English desktop with a clipboard of its own, and with no file dialog,
/// speakers or network.
#[derive(Default)]
pub struct BareSystem {
    pub clipboard: Mutex<String>,
}

impl System for BareSystem {
    fn pick(&self, _: DialogKind, _: Option<PathBuf>) -> Option<Vec<PathBuf>> {
        None
    }

    fn copy(&self, text: String) -> Result<(), ClipboardError> {
        *self.clipboard.lock().unwrap() = text;
        Ok(())
    }

    fn paste(&self) -> Result<FileOrText, ClipboardError> {
        Ok(FileOrText::Text(self.clipboard.lock().unwrap().clone()))
    }

    fn play(&self, _: Sound) {}

    fn locale(&self) -> String {
        "en-GB".into()
    }

    fn networks(&self) -> Vec<LocalNetwork> {
        Vec::new()
    }

    fn advertise(&self, _: u16, _: &Advert, _: &Stop) {}

    fn find_tables(&self, _: &Stop, _: &dyn Fn(Vec<NearbyTable>)) {}
}
