//! A teacher's lessons, one file each.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use gomoku_coach::course::{self, Lesson, LessonFile, VERSION};

use super::{BadFile, FileError, IoError, file, folder, versioned};

/// Keeps these lessons' ids apart from those of the built-in ones.
const OWN: &str = "own/";

#[derive(Debug, Default)]
pub struct Lessons {
    /// In the order of their files' names.
    pub lessons: Vec<Lesson>,
    pub bad_files: Vec<BadFile>,
}

pub fn read(path: &Path) -> Result<Lesson, FileError> {
    let bytes = file::read(path).map_err(IoError::from)?;
    Ok(versioned::read::<LessonFile>(&bytes, VERSION)?.into_lesson(path)?)
}

/// The names of the lessons' files, in order.
fn names(folder: &Path) -> Result<BTreeSet<OsString>, BadFile> {
    Ok(folder::files(folder)?.into_iter().map(|file| file.name).collect())
}

/// It has the whole name, as `01-week` and `02-week` are two lessons.
fn id(path: &Path) -> String {
    format!("{OWN}{}", path.file_stem().unwrap_or_default().to_string_lossy())
}

pub fn read_all(folder: &Path) -> Lessons {
    let mut found = Lessons::default();
    let names = names(folder).map_err(|bad| found.bad_files.push(bad)).unwrap_or_default();
    for path in names.iter().map(|name| folder.join(name)) {
        match read(&path) {
            Ok(lesson) => found.lessons.push(Lesson { id: id(&path), ..lesson }),
            Err(problem) => found.bad_files.push(BadFile::new(&path, problem)),
        }
    }
    found
}

/// Before version 3, the progress had these lessons without the numbers in their names. Where several
/// have one name, all that is known is that one was done, and lessons are taken in order.
pub(super) fn renumber(done: &mut BTreeSet<String>, folder: &Path) {
    let mut renumbered = Vec::new();
    for name in names(folder).unwrap_or_default() {
        let path = Path::new(&name);
        if done.remove(&format!("{OWN}{}", course::unnumbered_name(path))) {
            renumbered.push(id(path));
        }
    }
    done.extend(renumbered);
}
