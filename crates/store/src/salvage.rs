//! Keeps what can still be read of a damaged file of settings or progress.
//!
//! As the app writes such a file, each field starts a line, and each entry of a list has a line to
//! itself. So each can be tried alone, in a file that has nothing else:
//!
//! ```text
//! Progress(
//!     version: 3,
//!     lessons: [
//!         "fours",
//!     ],
//! )
//! ```

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

/// What stands before each field of the file.
const INDENT: &str = "    ";

/// The lines of one field of a file.
struct Field<'a> {
    /// The line that has the field's name.
    first_line: &'a str,
    other_lines: Vec<&'a str>,
}

/// Returns the text of a `T` without the fields and entries that are damaged. If the version is
/// lost, it is taken to be `newest_version`.
pub fn salvage<T: DeserializeOwned>(bytes: &[u8], newest_version: u32) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut fields = split_into_fields(&text);
    let stated_version = fields.remove("version").and_then(|field| parse_version(field.first_line));
    let version = stated_version.unwrap_or(newest_version).min(newest_version);

    let file_with = |fields: &str| format!("(\n{INDENT}version: {version},\n{fields})\n");
    let is_sound = |field: &str| ron::from_str::<T>(&file_with(field)).is_ok();
    let mut sound_fields = String::new();
    for field in fields.values() {
        let field_text = field.without_damaged_entries(is_sound);
        if is_sound(&field_text) {
            sound_fields += &field_text;
        }
    }
    file_with(&sound_fields)
}

impl Field<'_> {
    /// Returns the field's text. A list keeps only the entries that are sound when tried alone.
    fn without_damaged_entries(&self, is_sound: impl Fn(&str) -> bool) -> String {
        let is_list = self.first_line.trim_end().ends_with('[');
        if !is_list {
            return self.first_line.to_owned() + &self.other_lines.concat();
        }
        let list_with = |entries: &str| format!("{}{entries}{INDENT}],\n", self.first_line);
        let mut sound_entries = String::new();
        for entry in &self.other_lines {
            // An entry that was cut short might still parse, but has lost its comma.
            let is_complete = entry.trim_end().ends_with(',');
            if is_complete && is_sound(&list_with(entry)) {
                sound_entries += entry;
            }
        }
        list_with(&sound_entries)
    }
}

/// Returns the fields by their names, without any line that is not valid UTF-8.
fn split_into_fields(text: &str) -> BTreeMap<&str, Field<'_>> {
    let mut fields = BTreeMap::new();
    let mut current_name = None;
    for line in text.split_inclusive('\n') {
        if !line.starts_with(INDENT) || line.contains(char::REPLACEMENT_CHARACTER) {
            continue;
        }
        if let Some(name) = field_name(line) {
            fields.insert(name, Field { first_line: line, other_lines: Vec::new() });
            current_name = Some(name);
        } else if let Some(field) = current_name.and_then(|name| fields.get_mut(name)) {
            field.other_lines.push(line);
        }
    }
    fields
}

/// Returns the name of the field that `line` starts, if it starts one.
fn field_name(line: &str) -> Option<&str> {
    let (name, _) = line.strip_prefix(INDENT)?.split_once(':')?;
    let is_name = name.chars().all(|char| char.is_ascii_lowercase() || char == '_');
    is_name.then_some(name)
}

fn parse_version(line: &str) -> Option<u32> {
    let number = line.trim().strip_prefix("version: ")?.strip_suffix(',')?;
    number.parse().ok()
}
