//! Replacing files without waiting for the disk.
//!
//! A file that the system has taken outlives the app, however that ends. Only a power cut needs it on
//! the disk itself, and a busy disk can take seconds to confirm that. So another thread does the
//! waiting. Until it is done, the file's last version is kept as a *spare*, which takes the file's
//! place at the next start if the power went and left that torn.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use super::file;

/// Saves the files of one folder. Dropping it waits until they are on the disk.
pub struct Saver {
    /// Each spare is named after its file, with a number that grows as its extension.
    spares: PathBuf,
    flusher: Option<(Sender<Unflushed>, JoinHandle<()>)>,
    /// Once the disk has failed to confirm a file, each save waits for it, so as to report the fault.
    has_failed: Arc<AtomicBool>,
}

struct Unflushed {
    path: PathBuf,
    spare: PathBuf,
}

impl Saver {
    /// Mends what a power cut has left in `folder`.
    pub fn open(folder: &Path, spares: PathBuf) -> Self {
        let entries = fs::read_dir(&spares).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries.map(|entry| entry.path()).collect();
        found.sort();
        let mut saver = Self { spares, flusher: None, has_failed: Arc::default() };
        for versions in found.chunk_by(|one, next| one.file_stem() == next.file_stem()) {
            let path = file::target(&folder.join(versions[0].file_stem().unwrap_or_default()));
            if mend(&path, versions).is_ok() {
                versions.iter().for_each(|spare| saver.flush_later(path.clone(), spare.clone()));
            }
        }
        saver
    }

    /// Replaces the file at `path` whole or not at all.
    pub fn save(&mut self, path: &Path, text: &str) -> io::Result<()> {
        if !self.has_failed.load(Ordering::Relaxed) && self.replace(path, text).is_ok() {
            return Ok(());
        }
        // Some file systems have no links, and none has links to another.
        file::write(path, text)
    }

    fn replace(&mut self, path: &Path, text: &str) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::create_dir_all(&self.spares)?;
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let name = path.file_name().unwrap_or_default();
        let numbered = |last: u8| {
            self.spares.join(name).with_added_extension(format!("{:020}{last}", now.as_nanos()))
        };
        let (spare, draft, path) = (numbered(0), numbered(1), file::target(path));
        if let Err(error) = swap_in(&path, text, &draft, &spare) {
            let _ = fs::remove_file(draft);
            let _ = fs::remove_file(spare);
            return Err(error);
        }
        self.flush_later(path, spare);
        Ok(())
    }

    fn flush_later(&mut self, path: PathBuf, spare: PathBuf) {
        let (queue, _) = self.flusher.get_or_insert_with(|| {
            let (queue, waiting) = mpsc::channel();
            let has_failed = self.has_failed.clone();
            (queue, thread::spawn(move || flush_all(&waiting, &has_failed)))
        });
        // The thread lives as long as this sender.
        let _ = queue.send(Unflushed { path, spare });
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if let Some((queue, thread)) = self.flusher.take() {
            drop(queue);
            let _ = thread.join();
        }
    }
}

/// Puts `text` at `path` by way of `draft`, and what was there at `spare`. The spare of a new file is
/// empty.
fn swap_in(path: &Path, text: &str, draft: &Path, spare: &Path) -> io::Result<()> {
    let mut new = File::create_new(draft)?;
    match fs::metadata(path) {
        Ok(old) => {
            new.set_permissions(old.permissions())?;
            fs::hard_link(path, spare)?;
        }
        Err(_) => drop(File::create_new(spare)?),
    }
    new.write_all(text.as_bytes())?;
    drop(new);
    fs::rename(draft, path)
}

fn flush_all(waiting: &Receiver<Unflushed>, has_failed: &AtomicBool) {
    while let Ok(first) = waiting.recv() {
        // One flush serves all the saves of a file that have come meanwhile.
        let mut spares = BTreeMap::<_, Vec<_>>::new();
        for Unflushed { path, spare } in [first].into_iter().chain(waiting.try_iter()) {
            spares.entry(path).or_default().push(spare);
        }
        for (path, spares) in spares {
            match flush(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    has_failed.store(true, Ordering::Relaxed)
                }
                _ => spares.into_iter().for_each(|spare| drop(fs::remove_file(spare))),
            }
        }
    }
}

/// Windows flushes only a file that is open for writing, and no folder.
fn flush(path: &Path) -> io::Result<()> {
    File::options().read(true).write(cfg!(windows)).open(path)?.sync_all()?;
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// Gives a torn file its newest whole version back. One that never reached the disk is removed.
fn mend(path: &Path, versions: &[PathBuf]) -> io::Result<()> {
    let bytes = match file::read(path) {
        Ok(bytes) if is_torn(&bytes) => bytes,
        _ => return Ok(()),
    };
    let is_whole = |spare: &&PathBuf| file::read(spare).is_ok_and(|bytes| !is_torn(&bytes));
    match versions.iter().rfind(is_whole) {
        Some(spare) => fs::rename(spare, path),
        None if bytes.is_empty() => fs::remove_file(path),
        None => Ok(()),
    }
}

/// A power cut leaves a file short, or with zeros in it. All that we write ends with a line that
/// closes the first bracket.
fn is_torn(bytes: &[u8]) -> bool {
    bytes.contains(&0) || !bytes.trim_ascii_end().ends_with(b"\n)")
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn text(number: usize) -> String {
        format!("Game(\n    moves: {number},\n)\n")
    }

    fn open(home: &TempDir) -> Saver {
        Saver::open(home.path(), home.path().join("spares"))
    }

    fn spares(home: &TempDir) -> usize {
        fs::read_dir(home.path().join("spares")).unwrap().count()
    }

    /// Saves these versions while the disk confirms none.
    fn save_unflushed(home: &TempDir, versions: &[usize]) -> PathBuf {
        let (mut saver, path) = (open(home), home.path().join("game.ron"));
        let (queue, _stalled) = mpsc::channel();
        saver.flusher = Some((queue, thread::spawn(|| ())));
        for &number in versions {
            saver.save(&path, &text(number)).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text(number));
        }
        path
    }

    #[test]
    fn a_kill_loses_no_save_that_the_disk_has_yet_to_confirm() {
        let home = TempDir::new().unwrap();
        let path = save_unflushed(&home, &[1, 2, 3]);
        assert_eq!(spares(&home), 3);
        drop(open(&home));
        assert_eq!((fs::read_to_string(path).unwrap(), spares(&home)), (text(3), 0));
    }

    #[test]
    fn a_file_that_a_power_cut_has_torn_gets_its_last_whole_version_back() {
        for torn in ["", "Game(\n    mov", "Game(\0\0\0\0\n)\n"] {
            let home = TempDir::new().unwrap();
            let path = save_unflushed(&home, &[1, 2, 3]);
            fs::write(&path, torn).unwrap();
            drop(open(&home));
            assert_eq!((fs::read_to_string(path).unwrap(), spares(&home)), (text(2), 0));
        }
    }

    #[test]
    fn a_new_file_that_never_reached_the_disk_is_gone_and_a_deleted_one_stays_so() {
        let home = TempDir::new().unwrap();
        let path = save_unflushed(&home, &[1]);
        fs::write(&path, "").unwrap();
        drop(open(&home));
        assert!(!path.exists());

        fs::remove_file(save_unflushed(&home, &[1, 2])).unwrap();
        drop(open(&home));
        assert!(!path.exists() && spares(&home) == 0);
    }

    #[test]
    fn a_file_is_saved_where_no_spare_can_be_kept() {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("spares"), "").unwrap();
        assert!(save_unflushed(&home, &[1, 2]).is_file());
    }
}
