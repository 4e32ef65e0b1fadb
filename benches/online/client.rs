//! A player for the load.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

/// Only what the load needs of a message.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Told {
    pub token: String,
    pub id: String,
    pub turn: usize,
    pub moves: Vec<String>,
    message: Option<String>,
}

pub struct Client(pub WebSocketStream<TcpStream>);

pub fn small_buffers() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0))
}

impl Client {
    pub async fn open(address: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let url = format!("ws://{address}/ws");
        Ok(Self(tokio_tungstenite::client_async_with_config(url, stream, small_buffers()).await?.0))
    }

    /// With its token.
    pub async fn greet(address: SocketAddr, token: &str) -> Result<(Self, String)> {
        let mut client = Self::open(address).await?;
        let welcome = client
            .ask(json!({"type": "hello", "version": 1, "name": "Load", "token": token}))
            .await?;
        Ok((client, welcome.token))
    }

    pub async fn send(&mut self, message: Value) -> Result<()> {
        Ok(self.0.send(Message::text(message.to_string())).await?)
    }

    pub async fn ask(&mut self, message: Value) -> Result<Told> {
        self.send(message).await?;
        self.hear().await
    }

    pub async fn hear(&mut self) -> Result<Told> {
        loop {
            if let Message::Text(text) =
                self.0.next().await.context("the connection was closed")??
            {
                let told: Told = serde_json::from_str(&text)?;
                return if let Some(message) = told.message {
                    bail!("refused: {message}")
                } else {
                    Ok(told)
                };
            }
        }
    }

    pub async fn hear_turn(&mut self, turn: usize) -> Result<()> {
        while self.hear().await?.turn < turn {}
        Ok(())
    }
}

/// Two players at a new game of Renju with a clock, Black first.
pub struct Pair {
    pub players: [Client; 2],
    pub token: String,
    pub game: String,
}

impl Pair {
    pub async fn seat(address: SocketAddr) -> Result<Self> {
        let ((mut black, token), (mut white, _)) =
            (Client::greet(address, "").await?, Client::greet(address, "").await?);
        let game = start_game(&mut black, &mut white).await?;
        Ok(Self { players: [black, white], token, game })
    }
}

pub async fn start_game(black: &mut Client, white: &mut Client) -> Result<String> {
    let create = json!({"type": "create", "rule": "renju", "size": 15, "colour": "black", "clock": {"total": 1800}});
    let game = black.ask(create).await?.id;
    white.ask(json!({"type": "join", "game": game})).await?;
    black.hear().await?;
    Ok(game)
}

pub fn next_move(game: &str, ply: usize) -> Value {
    json!({"type": "move", "game": game, "ply": ply, "point": point(ply)})
}

/// The most moves that [`point`] has.
pub const MOVES: usize = 64;

/// Stones on every other point, whose colours alternate along each row and column. That makes no
/// five and no foul.
pub fn point(ply: usize) -> String {
    let (row, along) = (ply / 8, ply % 8);
    let column = if row % 2 == 0 { along } else { 7 - along };
    format!("{}{}", char::from(b'a' + 2 * column as u8), 2 * row + 1)
}
