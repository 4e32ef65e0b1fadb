//! What can still be read of a damaged file. As we write them, each field starts a line, and each
//! entry of a list has a line to itself.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

const INDENT: &str = "    ";

/// The file without the fields and entries that are damaged. A version that is lost counts as `newest`.
pub fn salvage<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut fields = fields(&text);
    let version = fields.remove("version").and_then(|lines| {
        lines[0].trim().strip_prefix("version: ")?.strip_suffix(',')?.parse::<u32>().ok()
    });
    let version = version.unwrap_or(newest).min(newest);
    let file = |fields: &str| format!("(\n{INDENT}version: {version},\n{fields})\n");
    let reads = |field: &String| ron::from_str::<T>(&file(field)).is_ok();
    let sound_part = |lines: Vec<&str>| {
        if !lines[0].trim_end().ends_with('[') {
            return lines.concat();
        }
        let list = |entries: &str| format!("{}{entries}{INDENT}],\n", lines[0]);
        let is_sound = |entry: &&str| entry.trim_end().ends_with(',') && reads(&list(entry));
        list(&lines[1..].iter().copied().filter(is_sound).collect::<String>())
    };
    file(&fields.into_values().map(sound_part).filter(reads).collect::<String>())
}

/// The lines of each field, by its name.
fn fields(text: &str) -> BTreeMap<&str, Vec<&str>> {
    let is_inside = |line: &&str| line.starts_with(INDENT) && !line.contains('\u{fffd}');
    let lines: Vec<_> = text.split_inclusive('\n').filter(is_inside).collect();
    let chunks = lines.chunk_by(|_, next| name(next).is_none());
    chunks.filter_map(|lines| Some((name(lines[0])?, lines.to_vec()))).collect()
}

fn name(line: &str) -> Option<&str> {
    let (name, _) = line.strip_prefix(INDENT)?.split_once(':')?;
    name.chars().all(|c| c.is_ascii_lowercase() || c == '_').then_some(name)
}
