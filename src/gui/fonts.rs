//! Fonts that can show every language of the app.

use gomoku_catalogue::Locale;
use slint::fontique_011::shared_collection;

/// The best of a language's own fonts that the system has. The same character is drawn differently
/// in Japanese and in each kind of Chinese, and a fallback cannot know which is meant.
pub fn family(locale: &Locale) -> Option<&'static str> {
    let mut fonts = shared_collection();
    locale.fonts.iter().copied().find(|name| fonts.family_id(name).is_some())
}

/// Puts each language's font straight after the system's main one. Left to fontconfig, Chinese would
/// get Japanese forms, or stray characters from fonts for other scripts, or no font at all.
#[cfg(target_os = "linux")]
pub fn add_fallbacks() {
    use slint::fontique_011::fontique::{Blob, GenericFamily};

    let mut fonts = shared_collection();
    // The built-in font has no Latin letters, so it must not hide the lack of any other.
    let Some(main) = fonts.generic_families(GenericFamily::SansSerif).next() else { return };
    let needy = Locale::all().iter().filter(|locale| !locale.fonts.is_empty());
    let own: Vec<_> = needy.map(|locale| fonts.family_id(family(locale)?)).collect();
    let built_in = own.contains(&None).then(|| {
        let data = std::sync::Arc::new(mupdf_fonts_droid::cjk_font(0, false)?.data);
        Some(fonts.register_fonts(Blob::new(data), None).first()?.0)
    });
    let families = own.into_iter().chain(built_in).flatten();
    fonts.append_generic_families(GenericFamily::SansSerif, [main].into_iter().chain(families));
}

#[cfg(not(target_os = "linux"))]
pub fn add_fallbacks() {}
