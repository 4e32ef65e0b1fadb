//! A record's free text, put to use: as a day to search by, and as a file's name.

use jiff::civil::Date;

use super::{Record, scan};
use crate::game::Colour;

/// File systems allow 255 bytes, and an extension follows.
const STEM_BYTES: usize = 120;

impl Record {
    /// The [date](Self::date), if it begins with a year, a month and a day. Any other order is
    /// ambiguous.
    #[allow(dead_code)]
    pub fn day(&self) -> Option<Date> {
        let date = self.date();
        let mut numbers = date.split(|c| !scan::is_digit(c)).filter_map(scan::number);
        let year = numbers.next().filter(|&year| year >= 1000)?.try_into().ok()?;
        Date::new(year, numbers.next()?.try_into().ok()?, numbers.next()?.try_into().ok()?).ok()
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
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::game;

    fn blank() -> Record {
        Record::study(game(Rule::Freestyle, ""))
    }

    #[test]
    fn only_a_date_that_begins_with_its_year_is_a_day() {
        let day = |date: &str| {
            let mut record = blank();
            record.details.date = date.into();
            record.day().map(|day| day.to_string())
        };
        for date in ["2024-04-05", "2024.4.5 14:00", "2024年04月05日"] {
            assert_eq!(day(date).unwrap(), "2024-04-05");
        }
        for date in ["", "05/04/2024", "2024", "2024-13-01"] {
            assert_eq!(day(date), None);
        }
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
