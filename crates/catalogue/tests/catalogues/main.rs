//! Every text is in every catalogue with the right gaps, and no catalogue holds anything else.
//!
//! A *catalogue* is one language's file of translations. A *gap* is a placeholder such as `{}`.

mod sources;

use std::collections::BTreeSet;
use std::fs;

use gomoku_catalogue::Locale;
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
