//! Fonts that can show every language of the app.

use gomoku_catalogue::Locale;
use slint::fontique_011::shared_collection;

/// The best of a language's own fonts that the system has. The same character is drawn differently
/// in Japanese and in each kind of Chinese, and a fallback cannot know which is meant.
pub fn family(locale: &Locale) -> Option<&'static str> {
    let mut fonts = shared_collection();
    locale.fonts.iter().copied().find(|name| fonts.family_id(name).is_some())
}

/// Puts each language's font straight after the system's main one. Left to fontconfig, Chinese
/// would get Japanese forms, or stray characters from fonts for other scripts, or no font at all.
#[cfg(target_os = "linux")]
pub fn add_fallbacks() {
    use fontique::GenericFamily;

    let mut fonts = shared_collection();
    // On a system with no font at all, nothing is added. The built-in font has no Latin letters,
    // and would only keep the user from being told what is missing.
    let Some(main) = fonts.generic_families(GenericFamily::SansSerif).next() else { return };
    let mut families = vec![main];
    let mut is_a_font_missing = false;
    for locale in Locale::all().iter().filter(|locale| !locale.fonts.is_empty()) {
        match family(locale).and_then(|name| fonts.family_id(name)) {
            Some(family) => families.push(family),
            None => is_a_font_missing = true,
        }
    }
    if is_a_font_missing && let Some(family) = register_built_in_font(&mut fonts) {
        families.push(family);
    }
    fonts.append_generic_families(GenericFamily::SansSerif, families.into_iter());
}

/// Adds Droid Sans Fallback, which has Chinese, Japanese and Korean.
#[cfg(target_os = "linux")]
fn register_built_in_font(fonts: &mut fontique::Collection) -> Option<fontique::FamilyId> {
    // The crate ignores both arguments, and always gives the same font.
    let font = mupdf_fonts_droid::cjk_font(0, false)?;
    let bytes = fontique::Blob::new(std::sync::Arc::new(font.data));
    let (family, _) = fonts.register_fonts(bytes, None).into_iter().next()?;
    Some(family)
}

/// Windows and macOS have fonts for every language, and choose well among them.
#[cfg(not(target_os = "linux"))]
pub fn add_fallbacks() {}
