//! Reads the lessons that a teacher has written, one file each. `docs/lessons.md` has their format.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gomoku_coach::course::{self, Lesson, LessonFile, VERSION};

use crate::error::{BadFile, FileError};
use crate::{file, game_files, versioned};

/// Begins the id of each of these lessons, which keeps it apart from the built-in ones.
const ID_PREFIX: &str = "own/";

/// What a folder of lessons holds.
#[derive(Debug, Default)]
pub struct Lessons {
    /// The lessons, in the order of their files' names.
    pub lessons: Vec<Lesson>,
    /// The files that could not be read as lessons.
    pub bad_files: Vec<BadFile>,
}

/// Reads one lesson.
pub fn read(path: &Path) -> Result<Lesson, FileError> {
    let bytes = file::read(path)?;
    let lesson_file: LessonFile = versioned::parse(&bytes, VERSION)?;
    Ok(lesson_file.into_lesson(path)?)
}

/// Reads every lesson in `folder`.
pub fn read_all(folder: &Path) -> Lessons {
    let paths = match sorted_paths(folder) {
        Ok(paths) => paths,
        Err(bad_folder) => return Lessons { lessons: Vec::new(), bad_files: vec![bad_folder] },
    };
    let mut found = Lessons::default();
    for path in paths {
        match read(&path) {
            Ok(lesson) => found.lessons.push(Lesson { id: lesson_id(&path), ..lesson }),
            Err(error) => found.bad_files.push(BadFile::new(&path, error)),
        }
    }
    found
}

fn sorted_paths(folder: &Path) -> Result<BTreeSet<PathBuf>, BadFile> {
    let files = game_files::list(folder)?;
    Ok(files.iter().map(|file| folder.join(&file.name)).collect())
}

/// The id of the lesson at `path`. It keeps the number in the file's name, since `01-week` and
/// `02-week` are two lessons.
fn lesson_id(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    format!("{ID_PREFIX}{stem}")
}

/// Upgrades the ids of finished lessons from before version 3 of the progress, when an id lacked
/// the number in its file's name. Where several files differ only in their numbers, the first is
/// taken to be the one that was finished.
pub(crate) fn upgrade_ids(done: &mut BTreeSet<String>, folder: &Path) {
    let mut new_ids = Vec::new();
    for path in sorted_paths(folder).unwrap_or_default() {
        let old_id = format!("{ID_PREFIX}{}", course::unnumbered_name(&path));
        if done.remove(&old_id) {
            new_ids.push(lesson_id(&path));
        }
    }
    done.extend(new_ids);
}
