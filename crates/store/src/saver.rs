//! Replaces files without waiting for the disk.
//!
//! A file that the operating system has taken outlives the app, however that ends. Only a power cut
//! needs it on the disk itself, and a busy disk can take seconds to confirm that. So another thread
//! does the waiting. Until it is done, the file's previous version is kept as a *spare*. If the
//! power went and left the file *torn* (cut short, or filled with zeros), the spare takes its place
//! at the next start.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use crate::file;

/// Saves the files of one folder. Dropping it waits until they are on the disk.
pub struct Saver {
    /// Each spare in this folder has its file's name, with the time of the save as an extension.
    spares_folder: PathBuf,
    /// The thread that waits for the disk, once there has been a file to wait for.
    flusher: Option<Flusher>,
    /// Once the disk has failed to confirm a file, each save waits for it, so as to report the
    /// error.
    flush_has_failed: Arc<AtomicBool>,
}

/// The thread that waits for the disk.
struct Flusher {
    queue: Sender<Unflushed>,
    thread: JoinHandle<()>,
}

/// A file that the disk has yet to confirm, and the spare that can go once it has.
struct Unflushed {
    path: PathBuf,
    spare: PathBuf,
}

impl Saver {
    /// Mends what a power cut has left torn in `folder`.
    pub fn open(folder: &Path, spares_folder: PathBuf) -> Self {
        let all_spares = sorted_files(&spares_folder);
        let mut saver = Self { spares_folder, flusher: None, flush_has_failed: Arc::default() };
        // Sorted by name, the spares of each file lie together, the oldest first.
        for spares in all_spares.chunk_by(|one, next| one.file_stem() == next.file_stem()) {
            let name = spares[0].file_stem().unwrap_or_default();
            let path = file::follow_links(&folder.join(name));
            if mend_if_torn(&path, spares).is_ok() {
                for spare in spares {
                    saver.flush_later(Unflushed { path: path.clone(), spare: spare.clone() });
                }
            }
        }
        saver
    }

    /// Replaces the file at `path` whole or not at all.
    pub fn save(&mut self, path: &Path, text: &str) -> io::Result<()> {
        if self.flush_has_failed.load(Ordering::Relaxed) {
            return file::write(path, text);
        }
        // A spare is a hard link, which some file systems lack and which cannot lead to another
        // disk. Where it fails, the save waits for the disk instead.
        self.save_with_spare(path, text).or_else(|_| file::write(path, text))
    }

    /// Replaces the file and keeps its old version as a spare, without waiting for the disk.
    fn save_with_spare(&mut self, path: &Path, text: &str) -> io::Result<()> {
        file::create_parent(path)?;
        fs::create_dir_all(&self.spares_folder)?;

        // The new text is first written to a *draft* among the spares. The names sort by time and
        // then by their last digit, so a draft that a crash leaves behind counts as the newest
        // spare.
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let base = self.spares_folder.join(path.file_name().unwrap_or_default());
        let spare = base.with_added_extension(format!("{:020}0", now.as_nanos()));
        let draft = base.with_added_extension(format!("{:020}1", now.as_nanos()));

        let path = file::follow_links(path);
        if let Err(error) = swap_in(&path, text, &draft, &spare) {
            let _ = fs::remove_file(draft);
            let _ = fs::remove_file(spare);
            return Err(error);
        }
        self.flush_later(Unflushed { path, spare });
        Ok(())
    }

    /// Hands `file` to the thread that waits for the disk.
    fn flush_later(&mut self, file: Unflushed) {
        let flusher = self.flusher.get_or_insert_with(|| {
            let (queue, waiting) = mpsc::channel();
            let has_failed = self.flush_has_failed.clone();
            let thread = thread::spawn(move || flush_until_closed(&waiting, &has_failed));
            Flusher { queue, thread }
        });
        // Sending cannot fail, since the thread lives as long as the queue.
        let _ = flusher.queue.send(file);
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if let Some(Flusher { queue, thread }) = self.flusher.take() {
            // Closing the queue lets the thread end, once it has flushed what is in it.
            drop(queue);
            let _ = thread.join();
        }
    }
}

fn sorted_files(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Writes `text` to `draft` and moves that to `path`. What was at `path` stays at `spare`, which is
/// empty if the file is new.
fn swap_in(path: &Path, text: &str, draft: &Path, spare: &Path) -> io::Result<()> {
    let mut draft_file = File::create_new(draft)?;
    if let Ok(old) = fs::metadata(path) {
        draft_file.set_permissions(old.permissions())?;
        fs::hard_link(path, spare)?;
    } else {
        File::create_new(spare)?;
    }
    draft_file.write_all(text.as_bytes())?;
    drop(draft_file);
    fs::rename(draft, path)
}

/// Waits for the disk to confirm each file in the queue, and then removes its spares.
fn flush_until_closed(queue: &Receiver<Unflushed>, has_failed: &AtomicBool) {
    while let Ok(first) = queue.recv() {
        // One flush serves all the saves of a file that have come meanwhile.
        let mut spares_by_file = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
        for Unflushed { path, spare } in std::iter::once(first).chain(queue.try_iter()) {
            spares_by_file.entry(path).or_default().push(spare);
        }
        for (path, spares) in spares_by_file {
            // A file that has been deleted meanwhile is no failure, and its spares can go too.
            if flush(&path).is_err_and(|error| error.kind() != io::ErrorKind::NotFound) {
                has_failed.store(true, Ordering::Relaxed);
                continue;
            }
            for spare in spares {
                let _ = fs::remove_file(spare);
            }
        }
    }
}

/// Waits until the file, and on Unix its entry in its folder, are on the disk.
fn flush(path: &Path) -> io::Result<()> {
    // Windows flushes only a file that is open for writing, and no folder.
    File::options().read(true).write(cfg!(windows)).open(path)?.sync_all()?;
    if cfg!(unix)
        && let Some(folder) = path.parent()
    {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// Gives a torn file its newest whole spare back. If it has none and is empty, it never reached the
/// disk, and is removed.
fn mend_if_torn(path: &Path, spares: &[PathBuf]) -> io::Result<()> {
    let Ok(content) = file::read(path) else { return Ok(()) };
    if !is_torn(&content) {
        return Ok(());
    }
    let is_whole = |spare: &&PathBuf| file::read(spare).is_ok_and(|content| !is_torn(&content));
    if let Some(spare) = spares.iter().rfind(is_whole) {
        fs::rename(spare, path)?;
    } else if content.is_empty() {
        fs::remove_file(path)?;
    }
    Ok(())
}

/// Whether a file is cut short or has zeros in it. Every file that the app saves ends with a line
/// that closes its first bracket, and has no zeros.
fn is_torn(content: &[u8]) -> bool {
    content.contains(&0) || !content.trim_ascii_end().ends_with(b"\n)")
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

    /// Does what a start of the app does, and waits until the disk has confirmed it.
    fn restart(home: &TempDir) {
        let saver = open(home);
        drop(saver);
    }

    fn spare_count(home: &TempDir) -> usize {
        fs::read_dir(home.path().join("spares")).unwrap().count()
    }

    /// Saves these versions of a file, while the disk confirms none.
    fn save_unflushed(home: &TempDir, versions: &[usize]) -> PathBuf {
        let mut saver = open(home);
        let path = home.path().join("game.ron");
        // A flusher that never reads its queue stands for a disk that confirms nothing.
        let (queue, _never_read) = mpsc::channel();
        saver.flusher = Some(Flusher { queue, thread: thread::spawn(|| ()) });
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
        assert_eq!(spare_count(&home), 3);
        restart(&home);
        assert_eq!(fs::read_to_string(path).unwrap(), text(3));
        assert_eq!(spare_count(&home), 0);
    }

    #[test]
    fn a_file_that_a_power_cut_has_torn_gets_its_last_whole_version_back() {
        for torn in ["", "Game(\n    mov", "Game(\0\0\0\0\n)\n"] {
            let home = TempDir::new().unwrap();
            let path = save_unflushed(&home, &[1, 2, 3]);
            fs::write(&path, torn).unwrap();
            restart(&home);
            assert_eq!(fs::read_to_string(path).unwrap(), text(2));
            assert_eq!(spare_count(&home), 0);
        }
    }

    #[test]
    fn a_new_file_that_never_reached_the_disk_is_gone_and_a_deleted_one_stays_so() {
        let home = TempDir::new().unwrap();
        let path = save_unflushed(&home, &[1]);
        fs::write(&path, "").unwrap();
        restart(&home);
        assert!(!path.exists());

        fs::remove_file(save_unflushed(&home, &[1, 2])).unwrap();
        restart(&home);
        assert!(!path.exists());
        assert_eq!(spare_count(&home), 0);
    }

    #[test]
    fn a_file_is_saved_where_no_spare_can_be_kept() {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("spares"), "").unwrap();
        assert!(save_unflushed(&home, &[1, 2]).is_file());
    }
}
