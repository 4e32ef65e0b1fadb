//! Every value that the window puts into words has a text, and every text is in every catalogue.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// A text's context, which may be empty, and its English.
type Key = (String, String);

/// The values that lead to no `@tr` of their own name. Each says nothing, has its text made
/// elsewhere, or is the only one of its enum to reach the last branch. `none` needs no entry.
const UNNAMED: &str = "
    Behind.menu BoardTool.play BoardTool.white Cause.flaw Cause.other Content.nothing
    Day.yesterday Duty.pick EngineFailureKind.illegal ExerciseStage.open ExerciseStage.solved
    ExportState.preparing ExportState.ready FigureKind.open-three FlawKind.syntax
    FoulKind.double-three Goal.watch HintStep.move Idea.develop LeftOut.nothing LessonState.next
    LessonState.open LessonState.skipped LibraryErrorKind.disk Loss.oversize Manner.unsaid
    MoveKind.stone OpeningRule.taraguchi10 PlaceKind.nowhere Plan.puzzles ProofState.closed
    ReasonKind.differs Remark.hint Rescue.not-written ReviewWork.stopped Rule.caro-exact
    Stakes.unrated Standing.open Style.defending TaskStage.cancelled TrialStage.failed
    Waiver.offers Want.file WorkStage.finished WorkStage.running Zone.beyond";

/// The text of each file under `ui` that has this extension.
fn files(extension: &str) -> Vec<(PathBuf, String)> {
    let (mut paths, mut found) = (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("ui")], vec![]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push((path.clone(), fs::read_to_string(path).unwrap().replace('\r', "")));
        }
    }
    assert!(!found.is_empty());
    found
}

fn source() -> String {
    files("slint").into_iter().map(|(_, text)| text).collect()
}

/// The string at the start of `text`, as it is written, and what follows it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('"')?;
    let (end, _) = text.match_indices('"').find(|&(at, _)| !text[..at].ends_with('\\'))?;
    Some((&text[..end], text[end + 1..].trim_start()))
}

fn texts() -> Vec<Key> {
    let key = |call| {
        let (first, rest) = quoted(call).unwrap();
        match rest.strip_prefix("=>").and_then(quoted) {
            Some((text, _)) => (first.into(), text.into()),
            None => (String::new(), first.into()),
        }
    };
    source().split("@tr(").skip(1).map(key).collect()
}

fn translations(catalogue: &str) -> BTreeMap<Key, String> {
    let entry = |entry: &str| {
        let field = |name| {
            entry.lines().find_map(|line| Some(quoted(line.strip_prefix(name)?)?.0.to_owned()))
        };
        (
            (field("msgctxt").unwrap_or_default(), field("msgid").unwrap()),
            field("msgstr").or(field("msgstr[0]")).unwrap(),
        )
    };
    catalogue.split("\n\n").skip(1).map(entry).collect()
}

#[test]
fn every_text_is_translated_and_no_translation_is_left_over() {
    let texts = texts();
    for (path, catalogue) in files("po") {
        let known = translations(&catalogue);
        let missing: Vec<_> =
            texts.iter().filter(|&key| known.get(key).is_none_or(String::is_empty)).collect();
        let unused: Vec<_> = known.keys().filter(|key| !texts.contains(key)).collect();
        assert!(
            missing.is_empty() && unused.is_empty(),
            "{path:?}\nmissing: {missing:#?}\nunused: {unused:#?}"
        );
    }
}

#[test]
fn the_page_has_every_text_in_every_language() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let gaps = |code: &str| {
        let text =
            fs::read(root.join(format!("web/words/{}.json", code.replace('_', "-")))).unwrap();
        let texts: BTreeMap<String, String> = serde_json::from_slice(&text).unwrap();
        let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
        Vec::from_iter(texts.map(|(name, text)| (name, text.matches('{').count())))
    };
    for language in fs::read_dir(root.join("ui/lang")).unwrap() {
        assert_eq!(gaps(language.unwrap().file_name().to_str().unwrap()), gaps("en"));
    }
}

#[test]
fn a_translation_has_as_many_gaps_as_its_text() {
    for ((_, english), translation) in files("po").iter().flat_map(|(_, it)| translations(it)) {
        assert_eq!(english.matches('{').count(), translation.matches('{').count(), "{english}");
    }
}

/// Whether some branch that tests for `value`, such as `Rule.renju`, leads to a text.
fn has_text(source: &str, value: &str) -> bool {
    source.split(value).skip(1).any(|rest| {
        let is_whole = !rest.starts_with(|it: char| it.is_alphanumeric() || it == '-');
        let mut lines = rest.split(';').next().unwrap_or_default().lines().map(str::trim);
        let branch = lines
            .next()
            .into_iter()
            .chain(lines.take_while(|it| !it.starts_with([':', '}'])).take(1));
        is_whole && branch.into_iter().any(|line| line.contains("@tr("))
    })
}

/// The values with no text, of the enums that have any.
fn values_without_text(source: &str) -> Vec<String> {
    let without = |declaration: &str| {
        let (name, rest) = declaration.split_once(" {").unwrap();
        let values = rest.split('}').next().unwrap().split(',').map(str::trim);
        let values =
            values.filter(|it| !["", "none"].contains(it)).map(|it| format!("{name}.{it}"));
        let (with, without): (Vec<_>, Vec<_>) = values.partition(|it| has_text(source, it));
        // A command goes from a button to Rust, and is never put into words.
        if with.is_empty() || name.ends_with("Command") { Vec::new() } else { without }
    };
    let mut values: Vec<_> = source.split("export enum ").skip(1).flat_map(without).collect();
    values.sort();
    values
}

#[test]
fn every_value_of_a_worded_enum_has_a_text_of_its_own() {
    let source = source();
    assert_eq!(values_without_text(&source), Vec::from_iter(UNNAMED.split_whitespace()));
    let extended = source.replace("enum NoticeKind {", "enum NoticeKind { new-kind,");
    assert!(values_without_text(&extended).contains(&"NoticeKind.new-kind".into()));
}
