//! A teacher's lessons, one file each.

use std::path::Path;

use super::{BadFile, Fault, Problem, file, folder, versioned};
use crate::coach::course::{Lesson, LessonFile, VERSION};

#[derive(Debug, Default)]
pub struct Lessons {
    /// In the order of their files' names.
    pub lessons: Vec<Lesson>,
    pub bad_files: Vec<BadFile>,
}

pub fn read(path: &Path) -> Result<Lesson, Problem> {
    let bytes = file::read(path).map_err(Fault::from)?;
    Ok(versioned::read::<LessonFile>(&bytes, VERSION)?.named(path)?)
}

pub fn read_all(folder: &Path) -> Lessons {
    let mut found = Lessons::default();
    let mut files =
        folder::files(folder).map_err(|bad| found.bad_files.push(bad)).unwrap_or_default();
    files.sort_by(|one, other| one.name.cmp(&other.name));
    for path in files.iter().map(|file| folder.join(&file.name)) {
        match read(&path) {
            // Its id must not be that of a built-in lesson.
            Ok(lesson) => found.lessons.push(Lesson { id: format!("own/{}", lesson.id), ..lesson }),
            Err(problem) => found.bad_files.push(BadFile::new(&path, problem)),
        }
    }
    found
}
