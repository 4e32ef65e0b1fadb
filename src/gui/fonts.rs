//! Fonts that can show every language of the app.

/// Puts each language's font straight after the system's main one. Left to fontconfig, Chinese would
/// get Japanese forms, or stray characters from fonts for other scripts, or no font at all.
#[cfg(target_os = "linux")]
pub fn add_fallbacks() {
    use slint::fontique_011::fontique::{Blob, GenericFamily};

    let mut fonts = slint::fontique_011::shared_collection();
    // The built-in font has no Latin letters, so it must not hide the lack of any other.
    let Some(main) = fonts.generic_families(GenericFamily::SansSerif).next() else { return };
    let mut families = vec![main];
    for locale in crate::store::Locale::ALL.iter().filter(|locale| !locale.fonts.is_empty()) {
        families.extend(locale.fonts.iter().find_map(|name| fonts.family_id(name)).or_else(|| {
            let data = std::sync::Arc::new(mupdf_fonts_droid::cjk_font(0, false)?.data);
            Some(fonts.register_fonts(Blob::new(data), None).first()?.0)
        }));
    }
    fonts.append_generic_families(GenericFamily::SansSerif, families.into_iter());
}

#[cfg(not(target_os = "linux"))]
pub fn add_fallbacks() {}
