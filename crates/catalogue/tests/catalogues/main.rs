//! Every text is in every catalogue with the right gaps, and no catalogue holds anything else.
//! Each keeps to the terms in the glossary of `CONTRIBUTING.md`.
//!
//! A *catalogue* is one language's file of translations. A *gap* is a placeholder such as `{}`.

mod sources;

use std::collections::BTreeSet;
use std::fs;

use gomoku_catalogue::{Locale, OPENING_NAME_CONTEXT};
use polib::catalog::Catalog;
use polib::message::MessageView;
use sources::{Text, repository};

/// The languages that have a catalogue: all but English.
fn translated_locales() -> &'static [Locale] {
    &Locale::all()[1..]
}

fn catalogue(locale: &Locale) -> Catalog {
    let path = format!("ui/lang/{}/LC_MESSAGES/gomoku.po", locale.code);
    polib::po_file::parse(&repository().join(path)).unwrap()
}

fn text_of(message: &dyn MessageView) -> Text {
    Text {
        context: message.msgctxt().unwrap_or_default().to_owned(),
        english: message.msgid().to_owned(),
        plural: message.msgid_plural().ok().map(str::to_owned),
    }
}

/// A message's translation, or all of its forms if it has a count.
fn translations(message: &dyn MessageView) -> Vec<String> {
    match message.msgstr_plural() {
        Ok(forms) => forms.clone(),
        Err(_) => vec![message.msgstr().unwrap().to_owned()],
    }
}

/// The values that a text's gaps take, sorted: `["0", "1", "n"]` for "{n} of {} and {}".
fn gaps(text: &str) -> Vec<String> {
    let mut next_numbers = 0..;
    let mut gaps = Vec::new();
    for after_brace in text.split('{').skip(1) {
        let (name, _) = after_brace.split_once('}').expect("a gap is closed");
        gaps.push(match name {
            "" => next_numbers.next().unwrap().to_string(),
            name => name.to_owned(),
        });
    }
    gaps.sort();
    gaps
}

#[test]
fn every_text_is_translated_and_no_translation_is_left_over() {
    let used = sources::all_texts();
    for locale in translated_locales() {
        let catalogue = catalogue(locale);
        let messages = catalogue.messages().filter(|message| message.is_translated());
        let translated: BTreeSet<_> = messages.map(text_of).collect();
        let missing: Vec<_> = used.difference(&translated).collect();
        let left_over: Vec<_> = translated.difference(&used).collect();
        assert!(
            missing.is_empty() && left_over.is_empty(),
            "{}\nmissing: {missing:#?}\nleft over: {left_over:#?}",
            locale.code
        );
    }
}

#[test]
fn a_translation_has_the_gaps_of_its_english() {
    for locale in translated_locales() {
        for message in catalogue(locale).messages() {
            for translation in translations(message) {
                assert_eq!(gaps(&translation), gaps(message.msgid()), "{translation}");
            }
        }
    }
}

#[test]
fn a_text_with_a_count_has_every_form_of_its_language() {
    for locale in translated_locales() {
        let catalogue = catalogue(locale);
        let forms = catalogue.metadata.plural_rules.nplurals;
        for message in catalogue.messages().filter(|message| message.is_plural()) {
            assert_eq!(translations(message).len(), forms, "{}: {}", locale.code, message.msgid());
        }
    }
}

#[test]
fn every_catalogue_belongs_to_a_listed_language() {
    let folders = fs::read_dir(repository().join("ui/lang")).unwrap();
    assert_eq!(folders.count(), translated_locales().len());
}

/// Words that a translator may reach for, each with the glossary's term for the same thing.
fn rival_terms(locale: &Locale) -> &'static [(&'static str, &'static str)] {
    match locale.code {
        "zh_CN" => &[("双三", "三三"), ("双四", "四四"), ("连续做杀", "追胜"), ("对方", "对手")],
        "zh_TW" => &[("三三", "雙三"), ("四四", "雙四"), ("主動權", "先手"), ("對方", "對手")],
        "ja" => &[("交代", "交替"), ("引分", "引き分け"), ("コンピューターと", "CPUと")],
        "ko" => &[("이중 공격", "양수겸장"), ("연속 위협", "연속 공격"), ("오프닝 북", "정석집")],
        "ru" => &[("Бот", "Компьютер"), ("ИИ", "Компьютер"), ("Совет", "Подсказка")],
        "vi" => &[("đôi ba", "nước 3-3"), ("đôi bốn", "nước 4-4"), ("liên kết", "link")],
        _ => &[],
    }
}

#[test]
fn one_thing_has_one_term() {
    for locale in translated_locales() {
        for translation in catalogue(locale).messages().flat_map(translations) {
            for (rival, term) in rival_terms(locale) {
                assert!(!translation.contains(rival), "write {term} for {rival}: {translation}");
            }
        }
    }
}

#[test]
fn each_opening_has_a_name_of_its_own_in_each_language() {
    for locale in translated_locales() {
        let catalogue = catalogue(locale);
        let is_opening =
            |message: &&dyn MessageView| message.msgctxt() == Some(OPENING_NAME_CONTEXT);
        let mut names = BTreeSet::new();
        for opening in catalogue.messages().filter(is_opening) {
            let name = opening.msgstr().unwrap();
            assert_ne!(name, opening.msgid(), "{}", locale.code);
            names.insert(name);
        }
        assert_eq!(names.len(), 26, "{}", locale.code);
    }
}
