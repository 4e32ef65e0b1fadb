//! The page that is built into the host. `web/tests` plays through it in a browser.

use gomoku_catalogue::Locale;

use crate::page;

#[test]
fn the_page_is_small_and_names_no_other_site() {
    let assets = page::assets();
    let languages: Vec<String> = Locale::all().iter().map(page::texts_as_json).collect();
    let size_of_assets: usize = assets.iter().map(|asset| asset.text.len()).sum();
    // A visitor loads one language.
    let size_of_words = languages.iter().map(String::len).max().unwrap();
    assert!(size_of_assets + size_of_words < 150_000, "{size_of_assets} + {size_of_words}");

    for asset in assets {
        let without_svg_namespace = asset.text.replace("http://www.w3.org/", "");
        assert!(!without_svg_namespace.contains("://"), "{}", asset.path);
    }
    assert!(languages.iter().all(|words| !words.contains("://")));
}

#[test]
fn the_page_has_the_names_of_the_openings_in_its_language() {
    assert!(page::texts_as_json(Locale::best_for("ru")).contains(r#""named-opening-D4":"Кагэцу""#));
}
