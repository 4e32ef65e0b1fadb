//! The app's connection to a host. It opens a new WebSocket whenever the old one closes or goes
//! silent, and reports what happens as [`ConnectionEvent`]s.
//!
//! A socket whose network has vanished does not close, so a silent host is pinged. The *patience*
//! is how long that ping may go unanswered. It grows on a line that proves slow.

use std::io;
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use gomoku_protocol::link::Link;
use gomoku_protocol::{ClientMessage, Envelope, RateLimiter};
use tokio::net::TcpStream;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::handshake::client::Response;
use tokio_tungstenite::tungstenite::http::{StatusCode, header};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

/// The host is pinged when it has been silent for this long.
const PING_AFTER_SILENCE: Duration = Duration::from_secs(5);
/// The host is pinged when it has not answered a message in this time.
const PING_AFTER_SENDING: Duration = Duration::from_secs(1);
/// The patience starts at the least, and doubles up to the most while sockets go silent early.
const LEAST_PATIENCE: Duration = Duration::from_millis(1500);
const MOST_PATIENCE: Duration = Duration::from_secs(8);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// The wait before the next socket doubles with each failure, between these two.
const SHORTEST_RETRY_DELAY: Duration = Duration::from_millis(100);
const LONGEST_RETRY_DELAY: Duration = Duration::from_secs(3);
/// This is far more than the longest game needs.
const LARGEST_MESSAGE_BYTES: usize = 256 * 1024;
/// After a burst, a host that floods the app is read no faster than one message in this time.
const READ_INTERVAL: Duration = Duration::from_millis(20);
/// How many messages are read at full speed before that limit applies.
const READ_BURST: u32 = 200;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Why one attempt to use a socket has ended.
enum SocketEnd {
    /// The app has dropped its sender, and wants the connection no more.
    Unwanted,
    Failed(ConnectionError),
    /// The host has not answered a ping.
    Silent,
    /// The host has redirected the app to this address.
    Moved(Link),
}

const UNREACHABLE: SocketEnd = SocketEnd::Failed(ConnectionError::Unreachable);

/// Stays connected to the host at `link`, until the sender of `outgoing` is dropped or the host has
/// moved. Returns the last event. A message that is sent while there is no socket is lost.
pub fn run(
    link: &Link,
    mut outgoing: UnboundedReceiver<Envelope>,
    report: &dyn Fn(ConnectionEvent),
) -> ConnectionEvent {
    let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() else {
        return ConnectionEvent::Lost(ConnectionError::Unreachable);
    };
    let new_address = runtime.block_on(stay_connected(link, &mut outgoing, report));
    // Dropping the runtime would wait for a name that is still being looked up.
    runtime.shutdown_background();
    match new_address {
        Some(link) => ConnectionEvent::Moved(link),
        None => ConnectionEvent::Lost(ConnectionError::Unreachable),
    }
}

/// Opens one socket after another. Returns the host's new address if it has moved, and `None` once
/// the app has dropped its sender.
async fn stay_connected(
    link: &Link,
    outgoing: &mut UnboundedReceiver<Envelope>,
    report: &dyn Fn(ConnectionEvent),
) -> Option<Link> {
    let mut retry_delay = Duration::ZERO;
    let mut patience = LEAST_PATIENCE;
    loop {
        let began = Instant::now();
        let end = match connect(link, outgoing).await {
            Ok(socket) => OpenSocket::new(socket, patience, report).run(outgoing).await,
            Err(end) => end,
        };
        // A socket that was dead from the start would have been given up sooner than this. So one
        // that lasted longer has worked, and the delay and the patience start afresh.
        let has_worked = began.elapsed() > PING_AFTER_SILENCE + PING_AFTER_SENDING + patience;
        if has_worked {
            retry_delay = Duration::ZERO;
            patience = LEAST_PATIENCE;
        } else if matches!(end, SocketEnd::Silent) {
            patience = (2 * patience).min(MOST_PATIENCE);
        }
        let error = match end {
            SocketEnd::Unwanted => return None,
            SocketEnd::Moved(link) => return Some(link),
            SocketEnd::Failed(error) => error,
            SocketEnd::Silent => ConnectionError::Unreachable,
        };
        report(ConnectionEvent::Lost(error));

        retry_delay = (2 * retry_delay).clamp(SHORTEST_RETRY_DELAY, LONGEST_RETRY_DELAY);
        tokio::select! {
            () = sleep(retry_delay) => {}
            () = discard_until_unwanted(outgoing) => return None,
        }
    }
}

/// Throws the app's messages away, and returns once the app has dropped its sender.
async fn discard_until_unwanted(outgoing: &mut UnboundedReceiver<Envelope>) {
    while outgoing.recv().await.is_some() {}
}

/// Opens a socket, unless that takes too long or the app gives up meanwhile.
async fn connect(
    link: &Link,
    outgoing: &mut UnboundedReceiver<Envelope>,
) -> Result<Socket, SocketEnd> {
    let config = WebSocketConfig::default()
        .max_message_size(Some(LARGEST_MESSAGE_BYTES))
        .max_frame_size(Some(LARGEST_MESSAGE_BYTES));
    let disable_nagle = true;
    tokio::select! {
        connected = connect_async_with_config(link.socket_url(), Some(config), disable_nagle) => {
            let (socket, _response) = connected.map_err(|error| classify_error(link, error))?;
            Ok(socket)
        }
        () = sleep(CONNECT_TIMEOUT) => Err(UNREACHABLE),
        () = discard_until_unwanted(outgoing) => Err(SocketEnd::Unwanted),
    }
}

/// One socket, from when it has opened until it fails or is closed.
struct OpenSocket<'a> {
    socket: Socket,
    patience: Duration,
    report: &'a dyn Fn(ConnectionEvent),
    read_rate: RateLimiter,
    /// If the host stays silent until then, it is pinged or, after a ping, given up.
    deadline: Instant,
    /// Whether a ping has been sent since the host was last heard.
    is_pinged: bool,
}

impl<'a> OpenSocket<'a> {
    fn new(socket: Socket, patience: Duration, report: &'a dyn Fn(ConnectionEvent)) -> Self {
        Self {
            socket,
            patience,
            report,
            read_rate: RateLimiter::new(READ_INTERVAL, READ_BURST),
            deadline: Instant::now() + PING_AFTER_SILENCE,
            is_pinged: false,
        }
    }

    async fn run(mut self, outgoing: &mut UnboundedReceiver<Envelope>) -> SocketEnd {
        (self.report)(ConnectionEvent::Connected);
        loop {
            let outcome = tokio::select! {
                // The branches are tried in order, so the deadline counts only if nothing has come.
                biased;
                envelope = outgoing.recv() => match envelope {
                    Some(envelope) => self.send(envelope).await,
                    None => {
                        // The socket is dropped whether or not it closes politely.
                        let _ = timeout(self.patience, self.socket.close(None)).await;
                        Err(SocketEnd::Unwanted)
                    }
                },
                frame = self.socket.next() => match frame {
                    Some(Ok(frame)) => self.receive(frame).await,
                    Some(Err(_)) | None => Err(UNREACHABLE),
                },
                () = sleep_until(self.deadline.into()) => self.ping_or_give_up().await,
            };
            if let Err(end) = outcome {
                return end;
            }
        }
    }

    /// Sends a message. The host is expected to answer it, so its silence leads to a ping sooner.
    async fn send(&mut self, envelope: Envelope) -> Result<(), SocketEnd> {
        if !self.is_pinged {
            self.deadline = self.deadline.min(Instant::now() + PING_AFTER_SENDING);
        }
        let sending = self.socket.send(Message::text(envelope.to_json()));
        match timeout(self.patience, sending).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) | Err(_) => Err(UNREACHABLE),
        }
    }

    async fn receive(&mut self, frame: Message) -> Result<(), SocketEnd> {
        // Any other kind of frame only shows that the host is there.
        if let Message::Text(json) = frame {
            let Ok(message) = serde_json::from_str(&json) else {
                return Err(SocketEnd::Failed(ConnectionError::NotAHost));
            };
            (self.report)(ConnectionEvent::Received(message));
        }
        if !self.read_rate.try_acquire(Instant::now()) {
            sleep(READ_INTERVAL).await;
        }
        self.deadline = Instant::now() + PING_AFTER_SILENCE;
        self.is_pinged = false;
        Ok(())
    }

    async fn ping_or_give_up(&mut self) -> Result<(), SocketEnd> {
        if self.is_pinged {
            return Err(SocketEnd::Silent);
        }
        self.deadline = Instant::now() + self.patience;
        self.is_pinged = true;
        self.send(ClientMessage::Ping.into()).await
    }
}

/// Works out what it means that a socket to `link` could not be opened.
fn classify_error(link: &Link, error: Error) -> SocketEnd {
    let error = match error {
        Error::Http(response) => return classify_response(link, &response),
        Error::Tls(_) => ConnectionError::Untrusted,
        // This is how rustls reports a certificate that it rejects.
        Error::Io(error) if error.kind() == io::ErrorKind::InvalidData => {
            ConnectionError::Untrusted
        }
        Error::Io(_)
        | Error::ConnectionClosed
        | Error::AlreadyClosed
        | Error::Protocol(ProtocolError::HandshakeIncomplete) => ConnectionError::Unreachable,
        _ => ConnectionError::NotAHost,
    };
    SocketEnd::Failed(error)
}

/// Works out what it means that `link` answered with plain HTTP, and no WebSocket.
fn classify_response(link: &Link, response: &Response) -> SocketEnd {
    let status = response.status();
    if status.is_redirection()
        && let Some(location) = response.headers().get(header::LOCATION)
        && let Ok(location) = location.to_str()
        && let Some(new_link) = link.redirected(location)
    {
        SocketEnd::Moved(new_link)
    } else if status == StatusCode::TOO_MANY_REQUESTS {
        SocketEnd::Failed(ConnectionError::Full)
    } else if status.is_server_error() {
        // A proxy gives such an answer when the host behind it is down.
        UNREACHABLE
    } else {
        SocketEnd::Failed(ConnectionError::NotAHost)
    }
}
