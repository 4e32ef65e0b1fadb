//! The setting that chooses the app's language.

use gomoku_catalogue::Locale;
use serde::{Deserialize, Serialize};

/// The language that the user has chosen. These names are in the settings' file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// The app follows the operating system.
    System,
    /// English.
    English,
    /// Chinese in simplified characters.
    Chinese,
    /// Chinese in traditional characters.
    TraditionalChinese,
    /// Japanese.
    Japanese,
    /// Korean.
    Korean,
    /// Russian.
    Russian,
    /// Vietnamese.
    Vietnamese,
}

impl Language {
    /// Every choice: the system's language, and then the languages in the order of [`Locale::all`].
    pub const ALL: [Self; 8] = [
        Self::System,
        Self::English,
        Self::Chinese,
        Self::TraditionalChinese,
        Self::Japanese,
        Self::Korean,
        Self::Russian,
        Self::Vietnamese,
    ];

    /// The language to speak, on a system whose own language has a tag such as `zh-TW`.
    pub fn locale(self, system_tag: &str) -> &'static Locale {
        Locale::best_for(match self {
            Self::System => system_tag,
            Self::English => "en",
            Self::Chinese => "zh_CN",
            Self::TraditionalChinese => "zh_TW",
            Self::Japanese => "ja",
            Self::Korean => "ko",
            Self::Russian => "ru",
            Self::Vietnamese => "vi",
        })
    }
}

#[test]
fn a_chosen_language_comes_before_the_systems() {
    assert_eq!(Language::System.locale("ja-JP").code, "ja");
    assert_eq!(Language::English.locale("zh").code, "en");
    assert_eq!(Language::Chinese.locale("en").code, "zh_CN");
}

#[test]
fn every_language_can_be_chosen_and_has_its_place() {
    let chosen = Language::ALL[1..].iter().map(|language| language.locale("").code);
    assert!(chosen.eq(Locale::all().iter().map(|locale| locale.code)));
}
