//! Collects the English texts from where they are written.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use gomoku_catalogue::{COURSE_CONTEXT, OPENING_NAME_CONTEXT};
use gomoku_coach::course::course;
use gomoku_rules::Opening;
use serde_json::Value;

/// What identifies a message in a catalogue.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text {
    /// Empty for a text that has no context.
    pub context: String,
    pub english: String,
    pub plural: Option<String>,
}

impl Text {
    fn new(context: &str, english: &str) -> Self {
        Self { context: context.to_owned(), english: english.to_owned(), plural: None }
    }
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn all_texts() -> BTreeSet<Text> {
    let mut texts = BTreeSet::new();
    texts.extend(texts_in_calls("ui", "slint", "@tr("));
    texts.extend(texts_in_calls("src", "rs", "tr!("));
    texts.extend(texts_of_page());
    texts.extend(texts_of_course());
    texts.extend(Opening::all().map(|opening| Text::new(OPENING_NAME_CONTEXT, opening.name())));
    texts
}

/// The texts of the web page for online play.
fn texts_of_page() -> Vec<Text> {
    let file = fs::read(repository().join("web/words.json")).unwrap();
    let by_name: serde_json::Map<String, Value> = serde_json::from_slice(&file).unwrap();
    let text = |entry: &Value| match entry.as_str() {
        Some(english) => Text::new("", english),
        None => Text::new(entry["context"].as_str().unwrap(), entry["english"].as_str().unwrap()),
    };
    by_name.values().map(text).collect()
}

fn texts_of_course() -> Vec<Text> {
    let mut texts = Vec::new();
    for lesson in course() {
        texts.extend([&lesson.chapter, &lesson.title]);
        for step in &lesson.steps {
            texts.extend([&step.text, &step.praise]);
        }
    }
    texts.retain(|english| !english.is_empty());
    texts.into_iter().map(|english| Text::new(COURSE_CONTEXT, english)).collect()
}

/// The texts of the calls that begin with `call_start`, in the files under `folder`.
fn texts_in_calls(folder: &str, extension: &str, call_start: &str) -> Vec<Text> {
    let mut texts = Vec::new();
    for path in files_under(&repository().join(folder), extension) {
        let source = fs::read_to_string(path).unwrap();
        for (start, _) in source.match_indices(call_start) {
            // `include_str!(` ends in `tr!(` too.
            let is_end_of_longer_name = source[..start].ends_with(char::is_alphanumeric);
            if !is_end_of_longer_name {
                texts.push(parse_call(&source[start + call_start.len()..]));
            }
        }
    }
    texts
}

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files
}

/// Reads `"context" => "english" | "plural"`, in which the context and the plural are optional.
fn parse_call(mut source: &str) -> Text {
    let mut context = String::new();
    let mut english = take_string(&mut source);
    if let Some(rest) = source.strip_prefix("=>") {
        source = rest;
        // The arrow shows that the first string was the context.
        context = english;
        english = take_string(&mut source);
    }
    let plural = source.strip_prefix('|').map(|mut rest| take_string(&mut rest));
    Text { context, english, plural }
}

/// Removes a string literal and the spaces around it from the start of `source`, and returns its
/// value.
fn take_string(source: &mut &str) -> String {
    let mut rest = source.trim_start().strip_prefix('"').expect("a text is a literal").chars();
    let mut value = String::new();
    loop {
        match rest.next().expect("a literal is closed") {
            '"' => break,
            '\\' => match rest.next() {
                Some('n') => value.push('\n'),
                Some(escaped @ ('"' | '\\')) => value.push(escaped),
                // Rust lets a literal go on in the next line.
                Some('\r' | '\n') => rest = rest.as_str().trim_start().chars(),
                other => panic!("the escape {other:?} after {value:?} is not known to this test"),
            },
            character => value.push(character),
        }
    }
    *source = rest.as_str().trim_start();
    value
}
