//! The languages that Gomoku speaks, each with its catalogue, and which of them is the current one.

use std::cell::Cell;
use std::sync::OnceLock;

use polib::catalog::Catalog;
use polib::message::MessageView;

use crate::plural::PluralRule;

/// A language that Gomoku speaks.
pub struct Locale {
    /// The name of the language's folder in `ui/lang`, such as `zh_TW`.
    pub code: &'static str,
    /// The language's name in its own words, for someone who cannot read the current one.
    pub name: &'static str,
    /// Fonts for the language's script, the best first. They are needed where a system's main font
    /// lacks the script, or draws it as another language does.
    pub fonts: &'static [&'static str],
    /// What stands before a number's fraction, as in 9.5 or 9,5.
    pub decimal_separator: &'static str,
    plural_rule: PluralRule,
    /// The catalogue as it is written. English has none.
    po_file: Option<&'static str>,
    /// `po_file`, parsed when its first text is needed.
    catalogue: OnceLock<Catalog>,
}

macro_rules! po_file {
    ($code:literal) => {
        include_str!(concat!("../../../ui/lang/", $code, "/LC_MESSAGES/gomoku.po"))
    };
}

static LOCALES: [Locale; 7] = [
    Locale {
        code: "en",
        name: "English",
        fonts: &[],
        decimal_separator: ".",
        plural_rule: PluralRule::English,
        po_file: None,
        catalogue: OnceLock::new(),
    },
    Locale {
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
        decimal_separator: ".",
        plural_rule: PluralRule::OneForm,
        po_file: Some(po_file!("zh_CN")),
        catalogue: OnceLock::new(),
    },
    Locale {
        code: "zh_TW",
        name: "繁體中文",
        fonts: &[
            "Noto Sans CJK TC",
            "Noto Sans TC",
            "Source Han Sans TC",
            "Microsoft JhengHei UI",
            "PingFang TC",
        ],
        decimal_separator: ".",
        plural_rule: PluralRule::OneForm,
        po_file: Some(po_file!("zh_TW")),
        catalogue: OnceLock::new(),
    },
    Locale {
        code: "ja",
        name: "日本語",
        fonts: &[
            "Noto Sans CJK JP",
            "Noto Sans JP",
            "Source Han Sans JP",
            "Yu Gothic UI",
            "Hiragino Sans",
        ],
        decimal_separator: ".",
        plural_rule: PluralRule::OneForm,
        po_file: Some(po_file!("ja")),
        catalogue: OnceLock::new(),
    },
    Locale {
        code: "ko",
        name: "한국어",
        fonts: &[
            "Noto Sans CJK KR",
            "Noto Sans KR",
            "NanumGothic",
            "Malgun Gothic",
            "Apple SD Gothic Neo",
        ],
        decimal_separator: ".",
        plural_rule: PluralRule::OneForm,
        po_file: Some(po_file!("ko")),
        catalogue: OnceLock::new(),
    },
    Locale {
        code: "ru",
        name: "Русский",
        fonts: &[],
        decimal_separator: ",",
        plural_rule: PluralRule::Russian,
        po_file: Some(po_file!("ru")),
        catalogue: OnceLock::new(),
    },
    Locale {
        code: "vi",
        name: "Tiếng Việt",
        fonts: &[],
        decimal_separator: ",",
        plural_rule: PluralRule::OneForm,
        po_file: Some(po_file!("vi")),
        catalogue: OnceLock::new(),
    },
];

static ENGLISH: &Locale = &LOCALES[0];

thread_local! {
    static CURRENT: Cell<&'static Locale> = Cell::new(ENGLISH);
}

impl Locale {
    /// Every language, with English first.
    pub fn all() -> &'static [Self] {
        &LOCALES
    }

    /// The language for a tag such as `ja`, `zh-Hant` or `ru_RU.UTF-8`, or English if Gomoku does
    /// not speak it.
    pub fn best_for(tag: &str) -> &'static Self {
        let parts: Vec<_> = tag.split(['_', '-', '.']).collect();
        let has = |part| parts.contains(&part);
        // Taiwan, Hong Kong and Macao write traditional Chinese (`Hant`), unless the tag asks for
        // simplified (`Hans`).
        let is_traditional = ["Hant", "TW", "HK", "MO"].into_iter().any(has) && !has("Hans");
        let code = match parts[0] {
            "zh" if is_traditional => "zh_TW",
            "zh" => "zh_CN",
            language => language,
        };
        LOCALES.iter().find(|locale| locale.code == code).unwrap_or(ENGLISH)
    }

    /// The language into which [`tr!`](crate::tr) translates on this thread. It starts as English.
    pub fn current() -> &'static Self {
        CURRENT.get()
    }

    /// Makes this the current language of this thread, and of no other.
    pub fn make_current(&'static self) {
        CURRENT.set(self);
    }

    /// The translation of `english` with its gaps unfilled, or `english` itself if there is none.
    /// `context` is empty for a text that has no context.
    pub fn translate<'a>(&'a self, context: &str, english: &'a str) -> &'a str {
        let message = self.message(context, english, None);
        message.and_then(|message| message.msgstr().ok()).unwrap_or(english)
    }

    /// The form of a text that suits `count`, with its gaps unfilled.
    pub(crate) fn translate_counted<'a>(
        &'a self,
        context: &str,
        singular: &'a str,
        plural: &'a str,
        count: i64,
    ) -> &'a str {
        let message = self.message(context, singular, Some(plural));
        let forms = message.and_then(|message| message.msgstr_plural().ok());
        // A text with no translation falls back on its two English forms.
        match forms.and_then(|forms| forms.get(self.plural_rule.form(count))) {
            Some(translation) => translation,
            None if count == 1 => singular,
            None => plural,
        }
    }

    fn message(
        &self,
        context: &str,
        english: &str,
        plural: Option<&str>,
    ) -> Option<&dyn MessageView> {
        let context = (!context.is_empty()).then_some(context);
        let message = self.catalogue()?.find_message(context, english, plural)?;
        message.is_translated().then_some(message)
    }

    fn catalogue(&self) -> Option<&Catalog> {
        let po_file = self.po_file?;
        Some(self.catalogue.get_or_init(|| {
            polib::po_file::parse_from_reader(po_file.as_bytes())
                .expect("the tests have parsed every built-in catalogue")
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tr;

    #[test]
    fn a_systems_tag_leads_to_its_language_or_else_to_english() {
        let code = |tag| Locale::best_for(tag).code;
        assert_eq!(code("zh-TW"), "zh_TW");
        assert_eq!(code("zh-Hans-HK"), "zh_CN");
        assert_eq!(code("zh_CN.UTF-8"), "zh_CN");
        assert_eq!(code("ja-JP"), "ja");
        assert_eq!(code("fr-FR"), "en");
        assert_eq!(code(""), "en");
        for locale in Locale::all() {
            assert_eq!(code(locale.code), locale.code);
        }
    }

    #[test]
    fn each_thread_has_a_language_of_its_own() {
        Locale::best_for("ru").make_current();
        let elsewhere = std::thread::spawn(|| tr!("Board")).join().unwrap();
        assert_eq!(elsewhere, "Board");
        assert_eq!(tr!("Board"), "Доска");
    }

    #[test]
    fn a_count_chooses_among_the_languages_forms() {
        let moves = |count: usize| tr!("{n} move" | "{n} moves" % count);
        assert_eq!([1, 2].map(moves), ["1 move", "2 moves"]);
        Locale::best_for("ru").make_current();
        assert_eq!([21, 2, 5].map(moves), ["21 ход", "2 хода", "5 ходов"]);
    }

    #[test]
    fn a_text_with_no_translation_stays_english() {
        Locale::best_for("ja").make_current();
        assert_eq!(tr!("no such context" => "Board"), "Board");
        assert_eq!(tr!("{n} yak" | "{n} yaks" % 2), "2 yaks");
    }

    #[test]
    fn each_plural_rule_is_the_one_that_its_catalogue_states() {
        for locale in Locale::all() {
            if let Some(catalogue) = locale.catalogue() {
                assert_eq!(catalogue.metadata.plural_rules.expr, locale.plural_rule.formula());
            }
        }
    }
}
