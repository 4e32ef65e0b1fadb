//! The languages that the app speaks.

use gomoku_rules::Opening;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    System,
    English,
    Chinese,
    TraditionalChinese,
    Japanese,
    Korean,
    Russian,
    Vietnamese,
}

pub struct Locale {
    pub language: Language,
    /// Its folder in `ui/lang`, and its file in `course/words`.
    pub code: &'static str,
    /// In its own words, for someone who cannot read the present language.
    pub name: &'static str,
    /// Fonts for its script, the best first, where a system's main font lacks it, or draws it as
    /// another language does.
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
                "Microsoft YaHei UI",
                "PingFang SC",
            ],
            opening_name: Opening::hanzi,
        },
        Self {
            language: Language::TraditionalChinese,
            code: "zh_TW",
            name: "繁體中文",
            fonts: &[
                "Noto Sans CJK TC",
                "Noto Sans TC",
                "Source Han Sans TC",
                "Microsoft JhengHei UI",
                "PingFang TC",
            ],
            opening_name: |opening| {
                opening
                    .kanji()
                    .replace('渓', "溪")
                    .replace('疎', "疏")
                    .replace('峡', "峽")
                    .replace('残', "殘")
                    .replace('恒', "恆")
            },
        },
        Self {
            language: Language::Japanese,
            code: "ja",
            name: "日本語",
            fonts: &[
                "Noto Sans CJK JP",
                "Noto Sans JP",
                "Source Han Sans JP",
                "Yu Gothic UI",
                "Hiragino Sans",
            ],
            opening_name: |opening| opening.kanji().into(),
        },
        Self {
            language: Language::Korean,
            code: "ko",
            name: "한국어",
            fonts: &[
                "Noto Sans CJK KR",
                "Noto Sans KR",
                "NanumGothic",
                "Malgun Gothic",
                "Apple SD Gothic Neo",
            ],
            opening_name: |opening| opening.hangul().into(),
        },
        Self {
            language: Language::Russian,
            code: "ru",
            name: "Русский",
            fonts: &[],
            opening_name: |opening| opening.name().into(),
        },
        Self {
            language: Language::Vietnamese,
            code: "vi",
            name: "Tiếng Việt",
            fonts: &[],
            opening_name: |opening| opening.name().into(),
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
        let parts: Vec<_> = system.split(['_', '-', '.']).collect();
        let has = |any: &[&str]| parts.iter().any(|part| any.contains(part));
        let spoken = match parts[0] {
            "zh" if has(&["Hant", "TW", "HK", "MO"]) && !has(&["Hans"]) => "zh_TW",
            "zh" => "zh_CN",
            other => other,
        };
        let fits = |locale: &Locale| match self {
            Self::System => locale.code == spoken,
            chosen => locale.language == chosen,
        };
        Locale::ALL.iter().position(fits).unwrap_or_default()
    }
}

#[test]
fn a_chosen_language_comes_before_the_systems_and_that_before_english() {
    let code = |language: Language, system| Locale::ALL[language.resolve(system)].code;
    let of_system = ["zh-TW", "zh-Hans-HK", "zh_CN.UTF-8", "ja-JP", "fr-FR", ""]
        .map(|it| code(Language::System, it));
    assert_eq!(of_system, ["zh_TW", "zh_CN", "zh_CN", "ja", "en", "en"]);
    assert_eq!([code(Language::English, "zh"), code(Language::Chinese, "en")], ["en", "zh_CN"]);
}

#[test]
fn each_language_but_the_first_has_a_catalogue() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/lang");
    assert!(Locale::ALL[1..].iter().all(|locale| folder.join(locale.code).is_dir()));
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), Locale::ALL.len() - 1);
}
