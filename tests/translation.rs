//! Every text of the window has its Chinese, with the same gaps to fill.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// A text's context, which may be empty, and its English.
type Key = (String, String);

/// The string at the start of `text`, as it is written, and what follows it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('"')?;
    let (end, _) = text.match_indices('"').find(|&(at, _)| !text[..at].ends_with('\\'))?;
    Some((&text[..end], text[end + 1..].trim_start()))
}

fn collect(folder: &Path, texts: &mut Vec<Key>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect(&path, texts);
        } else if path.extension().is_some_and(|it| it == "slint") {
            for call in fs::read_to_string(path).unwrap().split("@tr(").skip(1) {
                let (first, rest) = quoted(call).unwrap();
                texts.push(match rest.strip_prefix("=>").and_then(quoted) {
                    Some((text, _)) => (first.into(), text.into()),
                    None => (String::new(), first.into()),
                });
            }
        }
    }
}

fn translations() -> BTreeMap<Key, String> {
    let file = include_str!("../ui/lang/zh_CN/LC_MESSAGES/gomoku.po").replace('\r', "");
    let entry = |entry: &str| {
        let field = |name| {
            entry.lines().find_map(|line| Some(quoted(line.strip_prefix(name)?)?.0.to_owned()))
        };
        (
            (field("msgctxt").unwrap_or_default(), field("msgid").unwrap()),
            field("msgstr").or(field("msgstr[0]")).unwrap(),
        )
    };
    file.split("\n\n").skip(1).map(entry).collect()
}

#[test]
fn every_text_is_translated_and_no_translation_is_left_over() {
    let (mut texts, chinese) = (Vec::new(), translations());
    collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("ui"), &mut texts);
    let missing: Vec<_> =
        texts.iter().filter(|&key| chinese.get(key).is_none_or(String::is_empty)).collect();
    let unused: Vec<_> = chinese.keys().filter(|key| !texts.contains(key)).collect();
    assert!(missing.is_empty() && unused.is_empty(), "missing: {missing:#?}\nunused: {unused:#?}");
}

#[test]
fn a_translation_has_as_many_gaps_as_its_text() {
    for ((_, english), chinese) in translations() {
        assert_eq!(english.matches('{').count(), chinese.matches('{').count(), "{english}");
    }
}
