//! Where panics are written down.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

/// A longer log is started afresh.
const LONGEST: u64 = 1 << 20;

pub struct CrashLog {
    pub path: PathBuf,
}

impl CrashLog {
    pub fn add(&self, report: &str) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let is_full = fs::metadata(&self.path).is_ok_and(|it| it.len() > LONGEST);
        let mut log = if is_full {
            File::create(&self.path)
        } else {
            File::options().append(true).create(true).open(&self.path)
        }?;
        writeln!(log, "{report}")?;
        fs::write(self.flag(), "")
    }

    /// Whether there is an entry that the user has not been told of. It says so only once.
    pub fn take_unreported(&self) -> bool {
        fs::remove_file(self.flag()).is_ok()
    }

    fn flag(&self) -> PathBuf {
        self.path.with_extension("new")
    }
}
