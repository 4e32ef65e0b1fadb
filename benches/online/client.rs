//! Starting a server, and the players who put a load on it.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use gomoku_host::testing::ServerProcess;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// How many stones [`point`] puts on one horizontal line of the board.
const STONES_PER_ROW: usize = 8;
/// This many moves fit on the board in the pattern of [`point`].
pub const MOST_MOVES: usize = STONES_PER_ROW * STONES_PER_ROW;

/// Makes a folder for a server's games. It is under `target`, on the real disk, since the system's
/// temporary folder may be in memory.
pub fn data_folder() -> Result<TempDir> {
    Ok(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?)
}

pub fn start_server(data: &TempDir) -> Result<ServerProcess> {
    Ok(ServerProcess::start(env!("CARGO_BIN_EXE_gomoku-server"), data.path())?)
}

/// Settings for a socket with small buffers. Thousands with the usual ones would take gigabytes.
pub fn small_buffers() -> WebSocketConfig {
    WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0)
}

/// The few fields that the benchmarks read, from any type of the host's messages.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Answer {
    token: String,
    /// The game's id.
    id: String,
    /// A counter that grows with each change of position. In these games it counts the moves.
    turn: usize,
    pub moves: Vec<String>,
    #[serde(rename = "message")]
    error: Option<String>,
}

pub struct Client {
    socket: WebSocketStream<TcpStream>,
    /// This is empty until the host has welcomed the client.
    pub token: String,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let url = format!("ws://{address}/ws");
        let (socket, _) = client_async_with_config(url, stream, Some(small_buffers())).await?;
        Ok(Self { socket, token: String::new() })
    }

    /// Connects and says hello: as the player with this token, or else as a new one.
    pub async fn sign_in(address: SocketAddr, token: Option<&str>) -> Result<Self> {
        let mut client = Self::connect(address).await?;
        let hello = json!({"type": "hello", "version": 1, "name": "Load", "token": token});
        client.token = client.request(hello).await?.token;
        Ok(client)
    }

    pub async fn send(&mut self, message: Value) -> Result<()> {
        Ok(self.socket.send(Message::text(message.to_string())).await?)
    }

    /// Sends a message, and returns the next one from the server.
    pub async fn request(&mut self, message: Value) -> Result<Answer> {
        self.send(message).await?;
        self.receive().await
    }

    /// Reads messages until one shows that the move with the index `ply` has been played.
    pub async fn wait_for_move(&mut self, ply: usize) -> Result<()> {
        while self.receive().await?.turn <= ply {}
        Ok(())
    }

    async fn receive(&mut self) -> Result<Answer> {
        loop {
            let frame = self.socket.next().await.context("the connection was closed")?;
            let Message::Text(text) = frame? else { continue };
            let answer: Answer = serde_json::from_str(&text)?;
            if let Some(error) = answer.error {
                bail!("refused: {error}");
            }
            return Ok(answer);
        }
    }
}

/// Two clients that play each other.
pub struct Pair {
    pub black: Client,
    pub white: Client,
}

impl Pair {
    pub async fn sign_in(address: SocketAddr) -> Result<Self> {
        let black = Client::sign_in(address, None).await?;
        let white = Client::sign_in(address, None).await?;
        Ok(Self { black, white })
    }

    /// Starts a game of Renju with a clock, and returns its id.
    pub async fn start_game(&mut self) -> Result<String> {
        let clock = json!({"total": 1800});
        let create = json!({
            "type": "create", "rule": "renju", "size": 15, "colour": "black", "clock": clock,
        });
        let game = self.black.request(create).await?.id;
        self.white.request(json!({"type": "join", "game": game})).await?;
        // Black is told that White has joined.
        self.black.receive().await?;
        Ok(game)
    }

    /// Returns the client that plays the move with the index `ply`.
    pub fn mover(&mut self, ply: usize) -> &mut Client {
        if ply.is_multiple_of(2) { &mut self.black } else { &mut self.white }
    }

    /// Returns the client that waits for the move with the index `ply`.
    pub fn opponent(&mut self, ply: usize) -> &mut Client {
        self.mover(ply + 1)
    }
}

pub fn move_message(game: &str, ply: usize) -> Value {
    json!({"type": "move", "game": game, "ply": ply, "point": point(ply)})
}

/// Returns the point for the move with the index `ply`. The stones go on every other point, to and
/// fro, so that their colours alternate along each row and column. That makes no five and no foul.
pub fn point(ply: usize) -> String {
    let row = ply / STONES_PER_ROW;
    let along = ply % STONES_PER_ROW;
    let column = if row.is_multiple_of(2) { along } else { STONES_PER_ROW - 1 - along };
    let letter = char::from(b'a' + 2 * column as u8);
    format!("{letter}{}", 2 * row + 1)
}
