//! The page for browsers. Its files are built into the program from `web/page`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::future::ready;

use axum::Router;
use axum::http::{HeaderName, StatusCode, header};
use axum::routing::get;
use gomoku_catalogue::{Locale, OPENING_NAME_CONTEXT};
use gomoku_protocol::HostOptions;
use gomoku_rules::Opening;
use include_dir::{Dir, include_dir};
use serde::Deserialize;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../web/page");
const ICON: &str = include_str!("../../../ui/images/icon.svg");
const NOT_FOUND: &str = include_str!("../../../web/page/not-found.html");
const ENGLISH_TEXTS: &str = include_str!("../../../web/words.json");

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const JSON: &str = "application/json";
const SVG: &str = "image/svg+xml";

/// The page loads nothing from elsewhere, and no other site may frame it.
const SECURITY_POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Returns a router that serves the page, and answers every other path with "not found".
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for Asset { path, content_type, text } in assets() {
        router = router.route(&path, get(move || ready((headers(content_type), text))));
    }
    for locale in Locale::all() {
        // A browser writes a language's code with a hyphen.
        let path = format!("/words/{}.json", locale.code.replace('_', "-"));
        router = router.route(&path, get(move || ready((headers(JSON), texts_as_json(locale)))));
    }
    router
        .route("/options.json", get(|| ready((headers(JSON), HostOptions::default().to_json()))))
        .fallback(|| ready((StatusCode::NOT_FOUND, headers(HTML), NOT_FOUND)))
}

/// A file of the page, as it is served.
pub struct Asset {
    pub path: String,
    content_type: &'static str,
    pub text: Cow<'static, str>,
}

pub fn assets() -> Vec<Asset> {
    let mut assets = vec![Asset { path: "/icon.svg".into(), content_type: SVG, text: ICON.into() }];
    for file in FILES.files() {
        let Some(text) = file.contents_utf8() else { continue };
        let path = format!("/{}", file.path().display());
        if path == "/index.html" {
            assets.push(Asset { path: "/".into(), content_type: HTML, text: text.into() });
        } else if path.ends_with(".js") {
            assets.push(Asset {
                path,
                content_type: JAVASCRIPT,
                text: without_comments(text).into(),
            });
        } else if path.ends_with(".css") {
            assets.push(Asset { path, content_type: CSS, text: text.into() });
        }
    }
    assets
}

/// Empties each line of a script that holds nothing but a comment. The types are in comments, so
/// those are a quarter of the page. The lines keep their numbers, for a browser's error messages.
fn without_comments(script: &str) -> String {
    let mut served = String::new();
    let mut is_in_block = false;
    for line in script.lines() {
        let text = line.trim();
        let is_whole_block = text.starts_with("/**") && text.find("*/") == Some(text.len() - 2);
        is_in_block |= text == "/**";
        if !is_in_block && !is_whole_block && !text.starts_with("//") {
            served.push_str(line);
        }
        is_in_block &= text != "*/";
        served.push('\n');
    }
    served
}

/// One of the page's texts, as `web/words.json` gives it.
#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    English(String),
    /// The context tells this text apart from others that have the same English.
    InContext {
        context: String,
        english: String,
    },
}

/// Returns the page's texts in one language, as a JSON object with a field for each text's name.
/// Renju's 26 openings are among them, as in `named-opening-D4`.
pub fn texts_as_json(locale: &Locale) -> String {
    let texts: BTreeMap<String, Text> =
        serde_json::from_str(ENGLISH_TEXTS).expect("the tests have parsed the page's texts");
    let mut translations = serde_json::Map::new();
    for (name, text) in texts {
        let translation = match &text {
            Text::English(english) => locale.translate("", english),
            Text::InContext { context, english } => locale.translate(context, english),
        };
        translations.insert(name, translation.into());
    }
    for opening in Opening::all() {
        let name = locale.translate(OPENING_NAME_CONTEXT, opening.name());
        translations.insert(format!("named-opening-{opening}"), name.into());
    }
    serde_json::Value::Object(translations).to_string()
}

fn headers(content_type: &'static str) -> [(HeaderName, &'static str); 5] {
    [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ]
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_lines_of_nothing_but_comment_are_emptied() {
        let script = "// a\n/** b */\n/**\n * c\n */\n/** @type {D} */ (d).run(); // e\n";
        assert_eq!(super::without_comments(script), "\n\n\n\n\n/** @type {D} */ (d).run(); // e\n");
    }
}
