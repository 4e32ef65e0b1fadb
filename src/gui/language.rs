//! The language of the window, and a font that can show it.

use std::sync::LazyLock;

use crate::store::Language;

/// The tests read English, wherever they are run.
static SYSTEM_IS_CHINESE: LazyLock<bool> = LazyLock::new(|| {
    !cfg!(test) && sys_locale::get_locale().is_some_and(|it| it.starts_with("zh"))
});

pub fn is_chinese(language: Language) -> bool {
    match language {
        Language::System => *SYSTEM_IS_CHINESE,
        Language::English => false,
        Language::Chinese => true,
    }
}

pub fn select(language: Language) {
    let name = if is_chinese(language) { "zh_CN" } else { "en" };
    slint::select_bundled_translation(name).expect("both languages are built in");
}

/// Puts a Chinese font straight after the system's main one. Left to fontconfig, Chinese would get
/// Japanese forms, or stray characters from fonts for other scripts, or no font at all.
#[cfg(target_os = "linux")]
pub fn add_chinese_font() {
    use slint::fontique_011::fontique::{Blob, GenericFamily};

    const USUAL: [&str; 5] = [
        "Noto Sans CJK SC",
        "Noto Sans SC",
        "Source Han Sans SC",
        "Source Han Sans CN",
        "WenQuanYi Micro Hei",
    ];
    let mut fonts = slint::fontique_011::shared_collection();
    // Ours has no Latin letters, so it must not hide the lack of any other.
    let Some(main) = fonts.generic_families(GenericFamily::SansSerif).next() else { return };
    let chinese = USUAL.into_iter().find_map(|name| fonts.family_id(name)).or_else(|| {
        let data = std::sync::Arc::new(mupdf_fonts_droid::cjk_font(0, false)?.data);
        Some(fonts.register_fonts(Blob::new(data), None).first()?.0)
    });
    fonts.append_generic_families(GenericFamily::SansSerif, [main].into_iter().chain(chinese));
}

#[cfg(not(target_os = "linux"))]
pub fn add_chinese_font() {}
