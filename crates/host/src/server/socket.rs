//! One client's WebSocket.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use gomoku_protocol::limits::{self, Rate};
use gomoku_protocol::{Envelope, ErrorCode, HostError, HostMessage};
use tokio::sync::mpsc;
use tokio::time::{sleep, sleep_until, timeout};

use super::census::{self, Census, Counted};
use crate::host::ClientId;

/// A client that is silent for this long is pinged, and after three such times taken to be gone.
const SILENCE: Duration = Duration::from_secs(15);
/// After a message that came too fast, the next is not read for this long.
const BRAKE: Duration = Duration::from_millis(10);

pub enum Happening {
    Opened(ClientId, Option<IpAddr>, mpsc::Sender<String>),
    Asked(ClientId, Envelope),
    Closed(ClientId),
}

pub struct Gate {
    host: mpsc::Sender<Happening>,
    census: Census,
    clients: AtomicU64,
}

impl Gate {
    pub fn new(host: mpsc::Sender<Happening>) -> Self {
        Self { host, census: Census::default(), clients: AtomicU64::new(0) }
    }
}

pub async fn upgrade(
    State(gate): State<Arc<Gate>>,
    Extension(peer): Extension<IpAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_own_page(&headers) {
        return (StatusCode::FORBIDDEN, "another site's page may not play here").into_response();
    }
    // Only a proxy on this machine is believed, and only in what it added itself.
    let forwarded = || {
        headers
            .get_all("x-forwarded-for")
            .iter()
            .next_back()?
            .to_str()
            .ok()?
            .rsplit(',')
            .next()?
            .trim()
            .parse()
            .ok()
    };
    let address = census::key(peer).or_else(|| census::key(forwarded()?));
    let Some(counted) = gate.census.enter(address) else {
        return (StatusCode::TOO_MANY_REQUESTS, "too many connections; try again later")
            .into_response();
    };
    // Well past the limit, so that a message just over it is answered and not cut off.
    let most = 16 * limits::MESSAGE_BYTES;
    let upgrade = upgrade
        .read_buffer_size(256)
        .write_buffer_size(0)
        .max_message_size(most)
        .max_frame_size(most);
    // In a box, the socket is not copied into each future that it passes through.
    upgrade.on_upgrade(move |socket| attend(Box::new(socket), gate, address, counted))
}

async fn attend(
    socket: Box<WebSocket>,
    gate: Arc<Gate>,
    address: Option<IpAddr>,
    _counted: Counted,
) {
    let client = gate.clients.fetch_add(1, Ordering::Relaxed);
    let (outbox, told) = mpsc::channel(limits::BACKLOG);
    let _ = gate.host.send(Happening::Opened(client, address, outbox)).await;
    converse(socket, client, &gate.host, told).await;
    let _ = gate.host.send(Happening::Closed(client)).await;
}

/// A browser names the page that opens a socket. Any other client sends no `Origin`.
fn is_own_page(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let site = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
    site.zip(headers.get(header::HOST))
        .is_some_and(|(site, host)| host.as_bytes().eq_ignore_ascii_case(site.as_bytes()))
}

async fn converse(
    mut socket: Box<WebSocket>,
    client: ClientId,
    host: &mpsc::Sender<Happening>,
    mut told: mpsc::Receiver<String>,
) -> Option<()> {
    let (mut rate, mut heard, mut pings) = (Rate::MESSAGES, Instant::now(), 0);
    let error = |refused| Message::text(HostMessage::Error(refused).to_json());
    loop {
        let message = tokio::select! {
            // What is told goes first, so that a client that only writes is slowed by its own answers.
            biased;
            text = told.recv() => Message::text(text?),
            message = socket.recv() => {
                (heard, pings) = (Instant::now(), 0);
                let Ok(message) = message? else {
                    let farewell = socket.send(error(too_large()));
                    return timeout(SILENCE, farewell).await.ok()?.ok();
                };
                match read(&message).map(|ask| (ask, rate.allows(heard))) {
                    Some((Ok(ask), true)) => {
                        host.send(Happening::Asked(client, ask)).await.ok()?;
                        continue;
                    }
                    Some((Err(refused), true)) => error(refusal_of(&message, refused)),
                    Some((_, false)) => {
                        sleep(BRAKE).await;
                        let refused = ErrorCode::TooFast.because("that is more than 100 messages a second");
                        error(refusal_of(&message, refused))
                    }
                    None => {
                        if !rate.allows(heard) {
                            sleep(BRAKE).await;
                        }
                        continue;
                    }
                }
            }
            () = sleep_until((heard + SILENCE * (pings + 1)).into()) => {
                pings += 1;
                (pings < 3).then(|| Message::Ping(Default::default()))?
            }
        };
        timeout(SILENCE, socket.send(message)).await.ok()?.ok()?;
    }
}

/// Gives a refusal the message's reference, if that much of it can be read.
fn refusal_of(message: &Message, refused: HostError) -> HostError {
    #[derive(serde::Deserialize)]
    struct Referenced {
        #[serde(rename = "ref")]
        reference: String,
    }
    let read =
        message.to_text().ok().and_then(|text| serde_json::from_str::<Referenced>(text).ok());
    let reference = read.map(|it| it.reference).filter(|it| it.len() <= limits::REFERENCE_BYTES);
    HostError { reference, ..refused }
}

fn too_large() -> HostError {
    ErrorCode::Malformed
        .because(format_args!("a message is JSON text of at most {} bytes", limits::MESSAGE_BYTES))
}

/// `None` for the WebSocket's own messages.
fn read(message: &Message) -> Option<Result<Envelope, HostError>> {
    Some(match message {
        Message::Text(text) if text.len() <= limits::MESSAGE_BYTES => {
            serde_json::from_str(text).map_err(|why| ErrorCode::Malformed.because(why))
        }
        Message::Text(_) | Message::Binary(_) => Err(too_large()),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return None,
    })
}
