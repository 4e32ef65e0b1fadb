//! The page for browsers, built into the program from `web/`.

use axum::Router;
use axum::http::header;
use axum::routing::get;

const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! words {
    ($code:literal) => {{
        let text = include_str!(concat!("../../web/words/", $code, ".json"));
        (concat!("/words/", $code, ".json"), "application/json", text)
    }};
}

/// Each with its path and its type.
pub const FILES: [(&str, &str, &str); 19] = [
    ("/", "text/html; charset=utf-8", include_str!("../../web/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("../../web/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../../ui/images/icon.svg")),
    ("/board.js", SCRIPT, include_str!("../../web/board.js")),
    ("/connection.js", SCRIPT, include_str!("../../web/connection.js")),
    ("/dom.js", SCRIPT, include_str!("../../web/dom.js")),
    ("/lobby.js", SCRIPT, include_str!("../../web/lobby.js")),
    ("/main.js", SCRIPT, include_str!("../../web/main.js")),
    ("/offers.js", SCRIPT, include_str!("../../web/offers.js")),
    ("/panel.js", SCRIPT, include_str!("../../web/panel.js")),
    ("/table.js", SCRIPT, include_str!("../../web/table.js")),
    ("/words.js", SCRIPT, include_str!("../../web/words.js")),
    words!("en"),
    words!("zh-CN"),
    words!("zh-TW"),
    words!("ja"),
    words!("ko"),
    words!("ru"),
    words!("vi"),
];

/// The page loads nothing from elsewhere, and no other site may frame it.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "no-referrer"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(path, get(move || std::future::ready((headers.clone(), text))))
    })
}
