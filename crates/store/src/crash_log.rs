//! The log in which panics are written down. An empty marker file beside it says that the user has
//! not yet been told of the last entry.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use crate::file;

/// A log that is longer than this is started afresh.
const MAX_BYTES: u64 = 1 << 20;

/// The app's log of panics.
pub struct CrashLog {
    /// The log's file, which the user is pointed to.
    pub path: PathBuf,
}

impl CrashLog {
    /// Appends the report of a panic.
    pub fn add(&self, report: &str) -> io::Result<()> {
        file::create_parent(&self.path)?;
        let is_full = fs::metadata(&self.path).is_ok_and(|metadata| metadata.len() > MAX_BYTES);
        let mut log = if is_full {
            File::create(&self.path)?
        } else {
            File::options().append(true).create(true).open(&self.path)?
        };
        writeln!(log, "{report}")?;
        fs::write(self.marker(), "")
    }

    /// Whether a report has been added since this was last called, by any run of the app.
    pub fn take_unreported(&self) -> bool {
        fs::remove_file(self.marker()).is_ok()
    }

    /// The path of the marker file.
    fn marker(&self) -> PathBuf {
        self.path.with_extension("new")
    }
}
