//! The page for browsers, built into the program from `web/`.

use axum::Router;
use axum::http::{HeaderName, StatusCode, header};
use axum::routing::get;

const HTML: &str = "text/html; charset=utf-8";

macro_rules! script {
    ($name:literal) => {{
        let text = include_str!(concat!("../../../web/", $name, ".js"));
        (concat!("/", $name, ".js"), "text/javascript; charset=utf-8", text)
    }};
}

macro_rules! words {
    ($code:literal) => {{
        let text = include_str!(concat!("../../../web/words/", $code, ".json"));
        (concat!("/words/", $code, ".json"), "application/json", text)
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
    words!("en"),
    words!("zh-CN"),
    words!("zh-TW"),
    words!("ja"),
    words!("ko"),
    words!("ru"),
    words!("vi"),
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

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let files = FILES.iter().fold(Router::new(), |router, &(path, kind, text)| {
        router.route(path, get(move || std::future::ready((headers(kind), text))))
    });
    files.fallback(|| std::future::ready((StatusCode::NOT_FOUND, headers(HTML), NOT_FOUND)))
}
