//! A file's name for a record, and a record's from its file.

use std::path::Path;

use gomoku_rules::Colour;

use super::Record;

/// File systems allow 255 bytes, and an extension follows.
const STEM_BYTES: usize = 120;

impl Record {
    /// Gives a game with no title and no players the name of its file, to tell it from others.
    pub fn name_after(&mut self, path: &Path) {
        let names = [self.title.clone(), self.first.to_string(), self.second.to_string()];
        if names.iter().all(String::is_empty) {
            self.title = path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
    }

    /// The title, or else the players, as a name that is safe on any system and names no folder.
    pub fn file_stem(&self) -> String {
        let names = Colour::BOTH.map(|colour| self.player(colour).to_string());
        let text =
            if self.title.trim().is_empty() { names.join(" - ") } else { self.title.clone() };
        let text = text.replace(|c: char| !c.is_alphanumeric() && !"-_(),'".contains(c), " ");
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let stem = text[..text.floor_char_boundary(STEM_BYTES)].trim_matches([' ', '-']);
        // Windows keeps these for devices.
        let device = stem.trim_end_matches(char::is_numeric).to_ascii_lowercase();
        match &*device {
            "" | "con" | "prn" | "aux" | "nul" | "com" | "lpt" => {
                format!("game {stem}").trim().into()
            }
            _ => stem.into(),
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
        assert_eq!([stem(""), stem("COM1")], ["game", "game COM1"]);
        assert_eq!(stem(&"五".repeat(99)).len(), STEM_BYTES);
        assert_eq!(blank().with_names("Ann", "Bo").file_stem(), "Ann - Bo");
    }
}
