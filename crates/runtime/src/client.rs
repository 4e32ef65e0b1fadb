//! The app's connection to a host. It comes back by itself when it is cut, or goes silent.

use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use gomoku_protocol::limits::Rate;
use gomoku_protocol::link::Link;
use gomoku_protocol::{ClientMessage, Envelope};
use tokio::net::TcpStream;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::http::header;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

/// The host is pinged when it has been silent this long, or that long after a message to it.
const IDLE: Duration = Duration::from_secs(5);
const ANSWER: Duration = Duration::from_secs(1);
/// How long a ping may go unanswered. On a line that proves slower, this grows.
const LEAST_PATIENCE: Duration = Duration::from_millis(1500);
const MOST_PATIENCE: Duration = Duration::from_secs(8);
/// Between two tries to connect.
const SHORTEST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// Far more than the longest game needs.
const MESSAGE_BYTES: usize = 256 << 10;
/// A host that floods is read no faster than this.
const PACE: Duration = Duration::from_millis(20);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Why one connection has ended.
enum End {
    /// The app has no more to say.
    Closed,
    Cut(ConnectionError),
    Silent,
    Moved(Link),
}

/// Runs until the sender of `asks` is dropped, and returns the last news. What is asked with no
/// connection is lost.
pub fn run(
    link: &Link,
    mut asks: UnboundedReceiver<Envelope>,
    tell: &dyn Fn(ConnectionEvent),
) -> ConnectionEvent {
    let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() else {
        return ConnectionEvent::Lost(ConnectionError::Unreachable);
    };
    let moved = runtime.block_on(stay_connected(link, &mut asks, tell));
    // A name may still be being looked up.
    runtime.shutdown_background();
    moved.map_or(ConnectionEvent::Lost(ConnectionError::Unreachable), ConnectionEvent::Moved)
}

/// Returns the host's new address, if it has moved.
async fn stay_connected(
    link: &Link,
    asks: &mut UnboundedReceiver<Envelope>,
    tell: &dyn Fn(ConnectionEvent),
) -> Option<Link> {
    let mut wait = Duration::ZERO;
    let mut patience = LEAST_PATIENCE;
    loop {
        let began = Instant::now();
        let end = match connect(link, asks).await {
            Ok(socket) => converse(socket, patience, asks, tell).await,
            Err(end) => end,
        };
        let has_worked = began.elapsed() > IDLE + ANSWER + patience;
        if has_worked {
            wait = Duration::ZERO;
            patience = LEAST_PATIENCE;
        }
        let cut = match end {
            End::Closed => return None,
            End::Moved(link) => return Some(link),
            End::Cut(cut) => cut,
            End::Silent => {
                if !has_worked {
                    patience = (2 * patience).min(MOST_PATIENCE);
                }
                ConnectionError::Unreachable
            }
        };
        tell(ConnectionEvent::Lost(cut));
        wait = (2 * wait).clamp(SHORTEST_WAIT, LONGEST_WAIT);
        if timeout(wait, discard(asks)).await.is_ok() {
            return None;
        }
    }
}

async fn discard(asks: &mut UnboundedReceiver<Envelope>) {
    while asks.recv().await.is_some() {}
}

async fn connect(link: &Link, asks: &mut UnboundedReceiver<Envelope>) -> Result<Socket, End> {
    let config = WebSocketConfig::default()
        .max_message_size(Some(MESSAGE_BYTES))
        .max_frame_size(Some(MESSAGE_BYTES));
    let connecting =
        tokio_tungstenite::connect_async_with_config(link.socket_url(), Some(config), true);
    tokio::select! {
        connected = timeout(MOST_PATIENCE, connecting) => match connected {
            Ok(Ok((socket, _))) => Ok(socket),
            Ok(Err(error)) => Err(explain(link, error)),
            Err(_) => Err(End::Cut(ConnectionError::Unreachable)),
        },
        () = discard(asks) => Err(End::Closed),
    }
}

async fn converse(
    mut socket: Socket,
    patience: Duration,
    asks: &mut UnboundedReceiver<Envelope>,
    tell: &dyn Fn(ConnectionEvent),
) -> End {
    tell(ConnectionEvent::Connected);
    let mut rate = Rate::new(PACE, 200);
    // When the host is next pinged or, if it has been, given up.
    let mut alarm = Instant::now() + IDLE;
    let mut is_pinged = false;
    loop {
        let envelope = tokio::select! {
            biased;
            envelope = asks.recv() => {
                let Some(envelope) = envelope else {
                    let _ = timeout(patience, socket.close(None)).await;
                    return End::Closed;
                };
                if !is_pinged {
                    alarm = alarm.min(Instant::now() + ANSWER);
                }
                envelope
            }
            message = socket.next() => {
                let Some(Ok(message)) = message else { return End::Cut(ConnectionError::Unreachable) };
                if let Message::Text(text) = message {
                    let Ok(heard) = serde_json::from_str(&text) else { return End::Cut(ConnectionError::NotAHost) };
                    tell(ConnectionEvent::Received(heard));
                }
                if !rate.allows(Instant::now()) {
                    sleep(PACE).await;
                }
                alarm = Instant::now() + IDLE;
                is_pinged = false;
                continue;
            }
            () = sleep_until(alarm.into()) => {
                if is_pinged {
                    return End::Silent;
                }
                alarm = Instant::now() + patience;
                is_pinged = true;
                ClientMessage::Ping.into()
            }
        };
        let text = envelope.to_json();
        if !matches!(timeout(patience, socket.send(Message::text(text))).await, Ok(Ok(()))) {
            return End::Cut(ConnectionError::Unreachable);
        }
    }
}

fn explain(link: &Link, error: Error) -> End {
    End::Cut(match error {
        Error::Http(response) if response.status().is_redirection() => {
            let location = response.headers().get(header::LOCATION).and_then(|it| it.to_str().ok());
            match location.and_then(|location| link.redirected(location)) {
                Some(moved) => return End::Moved(moved),
                None => ConnectionError::NotAHost,
            }
        }
        Error::Http(response) if response.status() == 429 => ConnectionError::Full,
        // That is a proxy whose host is down.
        Error::Http(response) if response.status().is_server_error() => {
            ConnectionError::Unreachable
        }
        Error::Io(error) if error.kind() == std::io::ErrorKind::InvalidData => {
            ConnectionError::Untrusted
        }
        Error::Io(_) | Error::ConnectionClosed | Error::AlreadyClosed => {
            ConnectionError::Unreachable
        }
        Error::Protocol(ProtocolError::HandshakeIncomplete) => ConnectionError::Unreachable,
        Error::Tls(_) => ConnectionError::Untrusted,
        _ => ConnectionError::NotAHost,
    })
}
