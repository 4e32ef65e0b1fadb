//! `gomoku-server` from outside, over loopback.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use gomoku_host::testing::ServerProcess;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

/// Only a test that fails waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

fn start_server(data: &TempDir) -> io::Result<ServerProcess> {
    ServerProcess::start(env!("CARGO_BIN_EXE_gomoku-server"), data.path())
}

struct Client {
    socket: WebSocket<TcpStream>,
    /// This is null until the server has welcomed the client.
    token: Value,
}

impl Client {
    /// Opens a WebSocket with these extra headers. The error names the server's HTTP status.
    fn connect(server: &ServerProcess, headers: &[(&str, &str)]) -> Result<Self, String> {
        let url = format!("ws://{}/ws", server.address);
        let mut request = ClientRequestBuilder::new(url.parse().unwrap());
        for &(name, value) in headers {
            request = request.with_header(name, value);
        }
        let stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        let (socket, _) =
            tungstenite::client(request, stream).map_err(|error| error.to_string())?;
        Ok(Self { socket, token: Value::Null })
    }

    fn new_player(server: &ServerProcess) -> Self {
        Self::returning_player(server, &Value::Null)
    }

    fn returning_player(server: &ServerProcess, token: &Value) -> Self {
        let mut client = Self::connect(server, &[]).unwrap();
        let hello = json!({"type": "hello", "version": 1, "name": "A", "token": token});
        client.token = client.request(hello)["token"].take();
        client
    }

    /// Sends a message, and returns the next one from the server.
    fn request(&mut self, message: impl ToString) -> Value {
        self.socket.send(Message::text(message.to_string())).unwrap();
        self.receive()
    }

    fn receive(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.socket.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }
}

/// Returns the server's whole HTTP response, with its headers.
fn get(server: &ServerProcess, path: &str) -> String {
    let mut stream = TcpStream::connect(server.address).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn an_acknowledged_move_outlasts_a_kill() {
    let data = TempDir::new().unwrap();
    let server = start_server(&data).unwrap();
    let mut black = Client::new_player(&server);
    let mut white = Client::new_player(&server);
    let create = json!({"type": "create", "rule": "renju", "size": 15, "colour": "black"});
    let game = black.request(create)["id"].take();
    // `you` is the colour that the server has given this client.
    assert_eq!(white.request(json!({"type": "join", "game": game}))["you"], "white");
    // Black is told that White has joined. That message is not checked.
    black.receive();
    let first_move = json!({"type": "move", "game": game, "ply": 0, "point": "h8"});
    assert_eq!(black.request(first_move)["moves"], json!(["h8"]));
    assert!(start_server(&data).is_err(), "a second server may not share the folder");
    // Dropping the server kills its process.
    drop(server);

    // A new server has the move, and knows White by their token.
    let server = start_server(&data).unwrap();
    let mut white = Client::returning_player(&server, &white.token);
    assert_eq!(white.request(json!({"type": "join", "game": game}))["moves"], json!(["h8"]));
    assert_eq!(white.request(json!({"type": "resign", "game": game}))["result"], "black");
}

#[cfg(unix)]
#[test]
fn after_a_normal_stop_the_one_file_holds_everything() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        let data = TempDir::new().unwrap();
        let mut server = start_server(&data).unwrap();
        let mut client = Client::new_player(&server);
        let game = client.request(json!({"type": "create"}))["id"].take();
        kill(Pid::from_raw(server.id() as i32), signal).unwrap();
        assert!(server.wait().unwrap().success());

        // A copy of that file alone, with no journal beside it, has the game.
        let elsewhere = TempDir::new().unwrap();
        std::fs::copy(data.path().join("games.db"), elsewhere.path().join("games.db")).unwrap();
        let server = start_server(&elsewhere).unwrap();
        let mut client = Client::returning_player(&server, &client.token);
        assert_eq!(client.request(json!({"type": "list"}))["yours"][0]["id"], game);
    }
}

#[test]
fn bad_messages_are_refused_and_the_connection_goes_on() {
    let data = TempDir::new().unwrap();
    let server = start_server(&data).unwrap();
    let mut client = Client::connect(&server, &[]).unwrap();
    let too_long = json!({"type": "hello", "version": 1, "name": "x".repeat(5000)}).to_string();
    let too_deep = "[".repeat(4000);
    // The `list` comes before a hello, and the `hello` is of an unknown version.
    for text in [
        "",
        "{",
        "[]",
        r#"{"type":"dance"}"#,
        r#"{"type":"list"}"#,
        r#"{"type":"hello","version":2}"#,
        &too_deep,
        &too_long,
    ] {
        assert_eq!(client.request(text)["type"], "error", "{text}");
    }

    // The same connection still works, and an error repeats its message's `ref`.
    assert_eq!(client.request(json!({"type": "hello", "version": 1}))["type"], "welcome");
    let error = client.request(json!({"type": "create", "size": 99, "ref": "a"}));
    assert_eq!(error["code"], "malformed");
    assert_eq!(error["ref"], "a");
}

#[test]
fn a_flood_is_refused_and_others_are_still_served() {
    const FLOOD: usize = 3000;

    let data = TempDir::new().unwrap();
    let server = start_server(&data).unwrap();
    let mut flooder = Client::new_player(&server);
    let mut other = Client::new_player(&server);
    for _ in 0..FLOOD {
        flooder.socket.write(Message::text(r#"{"type":"ping"}"#)).unwrap();
    }
    flooder.socket.flush().unwrap();
    assert_eq!(other.request(json!({"type": "create"}))["type"], "game");
    assert!((0..FLOOD).any(|_| flooder.receive()["code"] == "too-fast"));
}

#[test]
fn only_our_own_page_may_connect() {
    let data = TempDir::new().unwrap();
    let server = start_server(&data).unwrap();
    let error_for = |origin: &str| Client::connect(&server, &[("origin", origin)]).err();
    assert_eq!(error_for(&format!("http://{}", server.address)), None);
    assert!(error_for("https://other.example").unwrap().contains("403"));
    assert!(error_for("null").unwrap().contains("403"));
}

#[test]
fn each_address_behind_a_proxy_has_its_own_limit() {
    let data = TempDir::new().unwrap();
    let server = start_server(&data).unwrap();
    let connect_from = |addresses| Client::connect(&server, &[("x-forwarded-for", addresses)]);
    // One address may have 400 connections.
    let _crowd: Vec<_> = (0..400).map(|_| connect_from("198.51.100.1").unwrap()).collect();
    // Only the last address counts, since the proxy adds that one and a client can make up the
    // others. Status 429 is "too many requests".
    assert!(connect_from("203.0.113.9, 198.51.100.1").err().unwrap().contains("429"));
    assert!(connect_from("198.51.100.2").is_ok());
}

#[test]
fn it_serves_the_page_and_no_file() {
    let data = TempDir::new().unwrap();
    let server = start_server(&data).unwrap();
    let page = get(&server, "/");
    assert!(page.contains("<title>Gomoku"));
    assert!(page.contains("default-src 'self'"));
    assert!(get(&server, "/options.json").contains(r#""default_size":15"#));
    for path in ["/games.db", "/../Cargo.toml"] {
        assert!(get(&server, path).starts_with("HTTP/1.1 404"), "{path}");
    }
}
