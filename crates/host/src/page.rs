//! The page for browsers, built into the program from `web/`.

use std::collections::BTreeMap;

use axum::Router;
use axum::http::{HeaderName, StatusCode, header};
use axum::routing::get;
use gomoku_catalogue::Locale;
use serde::Deserialize;

const HTML: &str = "text/html; charset=utf-8";

macro_rules! script {
    ($name:literal) => {{
        let text = include_str!(concat!("../../../web/", $name, ".js"));
        (concat!("/", $name, ".js"), "text/javascript; charset=utf-8", text)
    }};
}

/// Each with its path and its type.
pub const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../../../web/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("../../../web/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../../../ui/images/icon.svg")),
    script!("board"),
    script!("button"),
    script!("calls"),
    script!("chat"),
    script!("connection"),
    script!("controls"),
    script!("dom"),
    script!("extras"),
    script!("fifths"),
    script!("header"),
    script!("invitation"),
    script!("lists"),
    script!("lobby"),
    script!("main"),
    script!("memory"),
    script!("name"),
    script!("new-game"),
    script!("not-found"),
    script!("notice"),
    script!("offer"),
    script!("outbox"),
    script!("players"),
    script!("seat"),
    script!("sound"),
    script!("status"),
    script!("steps"),
    script!("story"),
    script!("table"),
    script!("turn"),
    script!("words"),
];

const NOT_FOUND: &str = include_str!("../../../web/not-found.html");

/// The page loads nothing from elsewhere, and no other site may frame it.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn headers(kind: &'static str) -> [(HeaderName, &'static str); 5] {
    [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ]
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

/// The page's texts in one language, as a JSON object with a field for each text's name.
pub fn words(locale: &Locale) -> String {
    let texts: BTreeMap<String, Text> =
        serde_json::from_str(include_str!("../../../web/words.json"))
            .expect("the tests have parsed the page's texts");
    let mut translations = serde_json::Map::new();
    for (name, text) in texts {
        let translation = match &text {
            Text::English(english) => locale.translate("", english),
            Text::InContext { context, english } => locale.translate(context, english),
        };
        translations.insert(name, translation.into());
    }
    serde_json::Value::Object(translations).to_string()
}

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut files = FILES.iter().fold(Router::new(), |router, &(path, kind, text)| {
        router.route(path, get(move || std::future::ready((headers(kind), text))))
    });
    for locale in Locale::all() {
        // A browser writes a language's code with a hyphen.
        let path = format!("/words/{}.json", locale.code.replace('_', "-"));
        let serve = move || std::future::ready((headers("application/json"), words(locale)));
        files = files.route(&path, get(serve));
    }
    files.fallback(|| std::future::ready((StatusCode::NOT_FOUND, headers(HTML), NOT_FOUND)))
}
