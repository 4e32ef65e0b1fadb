//! A file's name for a record, and a record's title from the name of its file.

use std::path::Path;

use gomoku_rules::Colour;

use super::Record;

/// File systems allow 255 bytes in a name, and an extension is still to follow.
const MOST_STEM_BYTES: usize = 120;

/// Windows keeps these names for devices, some of them with a number after.
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

impl Record {
    /// Gives a game with no title and no players the name of its file, to tell it from others.
    pub fn name_after(&mut self, path: &Path) {
        let has_players = Colour::BOTH.into_iter().any(|colour| !self.name(colour).is_empty());
        if self.title.is_empty() && !has_players {
            self.title = path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
    }

    /// The title, or else the players, as a file name that is safe on any system and names no
    /// folder.
    pub fn file_stem(&self) -> String {
        let name = if self.title.trim().is_empty() {
            format!("{} - {}", self.name(Colour::Black), self.name(Colour::White))
        } else {
            self.title.clone()
        };
        let is_safe = |c: char| c.is_alphanumeric() || "-_(),'".contains(c);
        let words: Vec<_> = name.split(|c| !is_safe(c)).filter(|word| !word.is_empty()).collect();
        let safe_name = words.join(" ");
        let shortened = &safe_name[..safe_name.floor_char_boundary(MOST_STEM_BYTES)];
        let stem = shortened.trim_matches([' ', '-']);

        let without_number = stem.trim_end_matches(char::is_numeric).to_ascii_lowercase();
        // A name that is empty, only a number, or a device's gets the word "game" before it.
        if without_number.is_empty() || DEVICE_NAMES.contains(&without_number.as_str()) {
            format!("game {stem}").trim().into()
        } else {
            stem.into()
        }
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::Rule;
    use gomoku_rules::testing::game;

    use super::*;

    fn blank() -> Record {
        Record::study(game(Rule::Freestyle, ""))
    }

    #[test]
    fn a_title_stays_text_in_a_file_name() {
        let stem = |title: &str| Record { title: title.into(), ..blank() }.file_stem();
        assert_eq!(stem("../-rf C:\\五子棋\n*.exe"), "rf C 五子棋 exe");
        assert_eq!(stem(""), "game");
        // Windows keeps this name for a device.
        assert_eq!(stem("COM1"), "game COM1");
        assert_eq!(stem(&"五".repeat(99)).len(), MOST_STEM_BYTES);
        assert_eq!(blank().with_names("Ann", "Bo").file_stem(), "Ann - Bo");
    }
}
