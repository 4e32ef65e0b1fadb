//! The languages that the app speaks.

use serde::{Deserialize, Serialize};

use crate::game::Opening;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    System,
    English,
    Chinese,
}

pub struct Locale {
    pub language: Language,
    /// Its folder in `ui/lang`. The part before a `_` is matched against the system's locale.
    pub code: &'static str,
    /// In its own words, for someone who cannot read the present language.
    pub name: &'static str,
    /// Fonts for its script, the best first, for a system whose main font lacks it.
    pub fonts: &'static [&'static str],
    pub opening_name: fn(Opening) -> String,
}

impl Locale {
    /// The first is for a system whose language is not here.
    pub const ALL: &[Self] = &[
        Self {
            language: Language::English,
            code: "en",
            name: "English",
            fonts: &[],
            opening_name: |opening| opening.name().into(),
        },
        Self {
            language: Language::Chinese,
            code: "zh_CN",
            name: "简体中文",
            fonts: &[
                "Noto Sans CJK SC",
                "Noto Sans SC",
                "Source Han Sans SC",
                "Source Han Sans CN",
                "WenQuanYi Micro Hei",
            ],
            opening_name: Opening::hanzi,
        },
    ];
}

impl Language {
    /// In the order in which they are offered.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::System].into_iter().chain(Locale::ALL.iter().map(|locale| locale.language))
    }

    /// The place in [`Locale::ALL`] that this comes to, on a system whose locale is such as `zh-TW`.
    pub fn resolve(self, system: &str) -> usize {
        let spoken = |code: &str| code.split(['_', '-', '.']).next().map(str::to_owned);
        let fits = |locale: &Locale| match self {
            Self::System => spoken(locale.code) == spoken(system),
            chosen => locale.language == chosen,
        };
        Locale::ALL.iter().position(fits).unwrap_or_default()
    }
}

#[test]
fn a_chosen_language_comes_before_the_systems_and_that_before_english() {
    let code = |language: Language, system| Locale::ALL[language.resolve(system)].code;
    let of_system = ["zh-TW", "zh_CN.UTF-8", "fr-FR", ""].map(|it| code(Language::System, it));
    assert_eq!(of_system, ["zh_CN", "zh_CN", "en", "en"]);
    assert_eq!([code(Language::English, "zh"), code(Language::Chinese, "en")], ["en", "zh_CN"]);
}

#[test]
fn each_language_but_the_first_has_a_catalogue() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("ui/lang");
    assert!(Locale::ALL[1..].iter().all(|locale| folder.join(locale.code).is_dir()));
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), Locale::ALL.len() - 1);
}
