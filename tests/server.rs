//! `gomoku-server` from outside, over loopback.

#[allow(dead_code)]
#[path = "../benches/online/server.rs"]
mod server;

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use server::Server;
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

struct Client(WebSocket<TcpStream>);

impl Client {
    fn open(server: &Server, header: Option<(&'static str, &str)>) -> Result<Self, String> {
        let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
        header.map(|(name, value)| request.headers_mut().insert(name, value.parse().unwrap()));
        let stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        tungstenite::client(request, stream).map(|it| Self(it.0)).map_err(|error| error.to_string())
    }

    fn greet(server: &Server, token: &Value) -> (Self, Value) {
        let mut client = Self::open(server, None).unwrap();
        let welcome =
            client.ask(json!({"type": "hello", "version": 1, "name": "A", "token": token}));
        (client, welcome["token"].clone())
    }

    fn ask(&mut self, message: impl ToString) -> Value {
        self.0.send(Message::text(message.to_string())).unwrap();
        self.hear()
    }

    fn hear(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }
}

fn start() -> (TempDir, Server) {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path(), 0).unwrap();
    (data, server)
}

#[test]
fn an_acknowledged_move_outlasts_a_kill() {
    let (data, server) = start();
    let [(mut black, _), (mut white, token)] =
        [(); 2].map(|()| Client::greet(&server, &Value::Null));
    let game = black.ask(json!({"type": "create", "rule": "renju", "size": 15, "colour": "black"}))
        ["id"]
        .clone();
    assert_eq!(white.ask(json!({"type": "join", "game": game}))["you"], "white");
    black.hear();
    assert_eq!(
        black.ask(json!({"type": "move", "game": game, "ply": 0, "point": "h8"}))["moves"],
        json!(["h8"])
    );
    assert!(Server::start(data.path(), 0).is_err(), "a second server may not share the folder");
    drop(server);

    let server = Server::start(data.path(), 0).unwrap();
    let (mut white, _) = Client::greet(&server, &token);
    assert_eq!(white.ask(json!({"type": "join", "game": game}))["moves"], json!(["h8"]));
    assert_eq!(white.ask(json!({"type": "resign", "game": game}))["result"], "black");
}

#[cfg(unix)]
#[test]
fn after_a_normal_stop_the_one_file_holds_everything() {
    use nix::sys::signal::Signal;

    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        let (data, mut server) = start();
        let (mut client, token) = Client::greet(&server, &Value::Null);
        let game = client.ask(json!({"type": "create"}))["id"].clone();
        server.signal(signal).unwrap();
        assert!(server.wait().unwrap().success());

        let elsewhere = TempDir::new().unwrap();
        std::fs::copy(data.path().join("games.db"), elsewhere.path().join("games.db")).unwrap();
        let server = Server::start(elsewhere.path(), 0).unwrap();
        let (mut client, _) = Client::greet(&server, &token);
        assert_eq!(client.ask(json!({"type": "list"}))["yours"][0]["id"], game);
    }
}

#[test]
fn bad_messages_are_refused_and_the_connection_goes_on() {
    let (_data, server) = start();
    let mut client = Client::open(&server, None).unwrap();
    let long = json!({"type": "hello", "version": 1, "name": "x".repeat(5000)}).to_string();
    for text in [
        "",
        "{",
        "[]",
        r#"{"type":"dance"}"#,
        r#"{"type":"list"}"#,
        r#"{"type":"hello","version":2}"#,
        &"[".repeat(4000),
        &long,
    ] {
        assert_eq!(client.ask(text)["type"], "error", "{text}");
    }
    assert_eq!(client.ask(json!({"type": "hello", "version": 1}))["type"], "welcome");
    let refusal = client.ask(json!({"type": "create", "size": 99, "ref": "a"}));
    assert_eq!([&refusal["code"], &refusal["ref"]], ["malformed", "a"]);
}

#[test]
fn a_flood_is_refused_and_others_are_still_served() {
    let (_data, server) = start();
    let [(mut flood, _), (mut other, _)] = [(); 2].map(|()| Client::greet(&server, &Value::Null));
    (0..3000).for_each(|_| flood.0.write(Message::text(r#"{"type":"ping"}"#)).unwrap());
    flood.0.flush().unwrap();
    assert_eq!(other.ask(json!({"type": "create"}))["type"], "game");
    assert!((0..3000).any(|_| flood.hear()["code"] == "too-fast"));
}

#[test]
fn only_our_own_page_may_connect_and_each_address_has_a_limit() {
    let (_data, server) = start();
    let from = |origin: &str| Client::open(&server, Some(("origin", origin))).err();
    assert_eq!(from(&format!("http://{}", server.address)), None);
    assert!(["https://other.example", "null"].iter().all(|it| from(it).unwrap().contains("403")));

    let behind_proxy = |list| Client::open(&server, Some(("x-forwarded-for", list)));
    let _crowd = Vec::from_iter((0..400).map(|_| behind_proxy("198.51.100.1").unwrap()));
    assert!(behind_proxy("203.0.113.9, 198.51.100.1").err().unwrap().contains("429"));
    assert!(behind_proxy("198.51.100.2").is_ok());
}

#[test]
fn it_serves_the_page_and_no_file() {
    let (_data, server) = start();
    let get = |path: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(server.address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    assert!(get("/").contains("<title>Gomoku") && get("/").contains("default-src 'self'"));
    assert!(["/games.db", "/../Cargo.toml"].iter().all(|it| get(it).starts_with("HTTP/1.1 404")));
}
