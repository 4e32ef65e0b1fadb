//! The player's settings, and the file that keeps them.

mod schema;

use std::path::PathBuf;
use std::{fs, io};

use super::{BadFile, Fault, Problem, file};
use crate::game::{Computer, Rule, Size};
use crate::record::ReadError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub computer: Computer,
    pub side: Side,
    pub rule: Rule,
    pub size: Size,
    pub sound: bool,
    pub motion: bool,
    pub appearance: Appearance,
    /// Whether stones show their move numbers.
    pub numbers: bool,
    pub pace: Pace,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            computer: Computer::default(),
            side: Side::Black,
            rule: Rule::default(),
            size: Size::DEFAULT,
            sound: true,
            motion: true,
            appearance: Appearance::System,
            numbers: false,
            pace: Pace::Normal,
        }
    }
}

/// The person's colour against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Black,
    White,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Appearance {
    System,
    Light,
    Dark,
}

/// The speed of a game that plays itself: two computers, or a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Slow,
    Normal,
    Fast,
}

/// Why the defaults apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SettingsTrouble {
    /// The file was damaged, and now has this name.
    SetAside(BadFile),
    /// The file stays where it is, so changes last only until the app quits.
    LeftAlone(BadFile),
}

pub(super) struct SettingsFile {
    /// `None` where the file must not be replaced.
    path: Option<PathBuf>,
}

impl SettingsFile {
    pub fn load(path: PathBuf) -> (Self, Settings, Option<SettingsTrouble>) {
        let read = match file::read(&path) {
            Ok(bytes) => schema::read(&bytes).map_err(Problem::from),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Settings::default()),
            Err(error) => Err(Fault::from(error).into()),
        };
        let problem = match read {
            Ok(settings) => return (Self { path: Some(path) }, settings, None),
            Err(problem) => problem,
        };
        let damaged =
            matches!(problem, Problem::Content(ReadError::Empty | ReadError::Damaged { .. }));
        let aside = (1..)
            .map(|number| path.with_file_name(format!("settings-damaged-{number}.ron")))
            .find(|aside| !aside.exists());
        let (path, trouble) = match aside {
            Some(aside) if damaged && fs::rename(&path, &aside).is_ok() => {
                (Some(path), SettingsTrouble::SetAside(BadFile::new(&aside, problem)))
            }
            _ => (None, SettingsTrouble::LeftAlone(BadFile::new(&path, problem))),
        };
        (Self { path }, Settings::default(), Some(trouble))
    }

    pub fn save(&self, settings: &Settings) -> io::Result<()> {
        self.path.as_ref().map_or(Ok(()), |path| file::write(path, &schema::write(settings)))
    }
}
