//! One client's WebSocket. It passes messages to the host and back, and itself refuses those that
//! cannot be read or that come too fast, so that they never take up the host's time.

use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use gomoku_protocol::{Envelope, ErrorCode, HostError, HostMessage, RateLimiter};
use serde::Deserialize;
use tokio::sync::mpsc;
use tokio::time::{sleep, sleep_until, timeout};

use super::connection_counter::ConnectionPermit;
use super::host_thread::SocketEvent;
use crate::host::ClientId;
use crate::limits;

/// A client is pinged each time that it has been silent for this long.
const PING_INTERVAL: Duration = Duration::from_secs(15);
const MOST_UNANSWERED_PINGS: u32 = 2;
const SEND_TIMEOUT: Duration = Duration::from_secs(15);
/// After a message that came too fast, the next is not read for this long.
const WAIT_WHEN_TOO_FAST: Duration = Duration::from_millis(10);

/// Serves a client until it goes. It counts as a connection for as long as `permit` is held.
pub async fn run(
    socket: Box<WebSocket>,
    client: ClientId,
    to_host: mpsc::Sender<SocketEvent>,
    permit: ConnectionPermit,
) {
    let (to_client, from_host) = mpsc::channel(limits::UNREAD_MESSAGES);
    let mut connection = Connection {
        socket,
        client,
        to_host: &to_host,
        from_host,
        rate: limits::MESSAGE_RATE,
        last_received: Instant::now(),
        unanswered_pings: 0,
    };
    // These sends fail only when the server is shutting down.
    let address = permit.address();
    let _ = to_host.send(SocketEvent::Opened { client, address, to_client }).await;
    connection.run().await;
    drop(connection);
    let _ = to_host.send(SocketEvent::Closed { client }).await;
}

struct Connection<'a> {
    socket: Box<WebSocket>,
    client: ClientId,
    to_host: &'a mpsc::Sender<SocketEvent>,
    /// The JSON texts that the host has for this client.
    from_host: mpsc::Receiver<String>,
    rate: RateLimiter,
    last_received: Instant,
    unanswered_pings: u32,
}

/// What a connection has to do next.
enum Work {
    Send(String),
    Receive(Message),
    Ping,
    CloseAfterError,
}

/// The connection is at an end, whichever side has ended it.
struct ClosedError;

impl Connection<'_> {
    async fn run(&mut self) {
        while let Ok(work) = self.wait_for_work().await {
            // In a box, this future takes no memory in the many connections that are only waiting.
            if Box::pin(self.carry_out(work)).await.is_err() {
                break;
            }
        }
    }

    async fn wait_for_work(&mut self) -> Result<Work, ClosedError> {
        let ping_at = self.last_received + PING_INTERVAL * (self.unanswered_pings + 1);
        tokio::select! {
            // Sending goes first, so that a client that only writes is slowed by its own answers.
            biased;
            json = self.from_host.recv() => json.map(Work::Send).ok_or(ClosedError),
            frame = self.socket.recv() => match frame {
                Some(Ok(frame)) => Ok(Work::Receive(frame)),
                Some(Err(_)) => Ok(Work::CloseAfterError),
                None => Err(ClosedError),
            },
            () = sleep_until(ping_at.into()) => Ok(Work::Ping),
        }
    }

    async fn carry_out(&mut self, work: Work) -> Result<(), ClosedError> {
        match work {
            Work::Send(json) => self.send(Message::text(json)).await,
            Work::Receive(frame) => self.receive(frame).await,
            Work::Ping => self.ping().await,
            Work::CloseAfterError => {
                // If the socket still works, the error was a frame that is too large.
                self.send_error(too_large()).await?;
                Err(ClosedError)
            }
        }
    }

    async fn receive(&mut self, frame: Message) -> Result<(), ClosedError> {
        self.last_received = Instant::now();
        self.unanswered_pings = 0;
        let is_too_fast = !self.rate.try_acquire(self.last_received);
        if is_too_fast {
            sleep(WAIT_WHEN_TOO_FAST).await;
        }
        // The WebSocket library answers these itself.
        if matches!(frame, Message::Ping(_) | Message::Pong(_) | Message::Close(_)) {
            return Ok(());
        }
        let envelope = if is_too_fast { Err(too_fast()) } else { read_envelope(&frame) };
        match envelope {
            Ok(envelope) => {
                let event = SocketEvent::Received { client: self.client, envelope };
                self.to_host.send(event).await.map_err(|_| ClosedError)
            }
            Err(error) => {
                self.send_error(HostError { reference: read_reference(&frame), ..error }).await
            }
        }
    }

    async fn ping(&mut self) -> Result<(), ClosedError> {
        if self.unanswered_pings >= MOST_UNANSWERED_PINGS {
            return Err(ClosedError);
        }
        self.unanswered_pings += 1;
        self.send(Message::Ping(Bytes::new())).await
    }

    async fn send_error(&mut self, error: HostError) -> Result<(), ClosedError> {
        let json = HostMessage::Error(error).to_json();
        self.send(Message::text(json)).await
    }

    async fn send(&mut self, frame: Message) -> Result<(), ClosedError> {
        match timeout(SEND_TIMEOUT, self.socket.send(frame)).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) | Err(_) => Err(ClosedError),
        }
    }
}

fn read_envelope(frame: &Message) -> Result<Envelope, HostError> {
    match frame {
        Message::Text(text) if text.len() <= limits::MESSAGE_BYTES => {
            serde_json::from_str(text).map_err(|error| ErrorCode::Malformed.because(error))
        }
        // The error's text also says that a message is text, which covers a binary frame.
        _ => Err(too_large()),
    }
}

/// Reads only the `ref` of a refused message. That is the client's own id for it, so the client can
/// tell which one was refused.
fn read_reference(frame: &Message) -> Option<String> {
    #[derive(Deserialize)]
    struct OnlyReference {
        #[serde(rename = "ref")]
        reference: String,
    }

    let OnlyReference { reference } = serde_json::from_str(frame.to_text().ok()?).ok()?;
    (reference.len() <= limits::REFERENCE_BYTES).then_some(reference)
}

fn too_large() -> HostError {
    let most = limits::MESSAGE_BYTES;
    ErrorCode::Malformed.because(format_args!("a message is JSON text of at most {most} bytes"))
}

fn too_fast() -> HostError {
    ErrorCode::TooFast.because("that is more than 100 messages a second")
}
