//! Accepting connections, and deciding which of them may fetch the page or become a WebSocket.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tower::Layer;

use super::access::Access;
use super::connection_counter::{ConnectionCounter, counted_address};
use super::host_thread::SocketEvent;
use super::socket;
use crate::{limits, page};

/// A connection that has not become a WebSocket in this time is closed.
const HTTP_TIMEOUT: Duration = Duration::from_secs(15);
const HTTP_BUFFER_BYTES: usize = 16 * 1024;
const WAIT_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);
/// Every WebSocket keeps this buffer for life, and most messages are short.
const READ_BUFFER_BYTES: usize = 256;
/// This is well past the protocol's limit, so that a message just over that gets an answer.
const LARGEST_FRAME_BYTES: usize = 16 * limits::MESSAGE_BYTES;

/// What the handlers of all requests share.
struct Shared {
    access: Access,
    to_host: mpsc::Sender<SocketEvent>,
    websockets: ConnectionCounter,
    next_client_id: AtomicU64,
}

/// Serves whoever is admitted, for as long as the future is polled.
pub async fn accept_connections(
    listener: TcpListener,
    access: Access,
    to_host: mpsc::Sender<SocketEvent>,
) {
    let shared = Arc::new(Shared {
        access,
        to_host,
        websockets: ConnectionCounter::default(),
        next_client_id: AtomicU64::new(0),
    });
    let router: Router = page::routes()
        .route("/ws", get(open_websocket))
        .layer(middleware::from_fn_with_state(shared.clone(), check_host_header))
        .with_state(shared.clone());
    // A connection leaves this count when it becomes a WebSocket, and enters `websockets`.
    let http_connections = ConnectionCounter::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The process is out of file descriptors, most likely.
            sleep(WAIT_AFTER_FAILED_ACCEPT).await;
            continue;
        };
        let peer = peer.ip().to_canonical();
        if !shared.access.admits(peer) {
            continue;
        }
        let Some(permit) = http_connections.try_admit(counted_address(peer)) else { continue };
        // If this fails, the connection still works, and short messages only leave later.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(Extension(peer).layer(router.clone()));
        let connection = http1::Builder::new()
            .max_buf_size(HTTP_BUFFER_BYTES)
            .serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            let _ = timeout(HTTP_TIMEOUT, connection.with_upgrades()).await;
            drop(permit);
        });
    }
}

async fn check_host_header(
    State(shared): State<Arc<Shared>>,
    request: Request,
    next: Next,
) -> Response {
    let name = request.headers().get(header::HOST).and_then(|name| name.to_str().ok());
    if !shared.access.allows_host_header(name) {
        let reason = "this host answers only to its address on the local network";
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    next.run(request).await
}

async fn open_websocket(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<IpAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if is_from_another_site(&headers) {
        return (StatusCode::FORBIDDEN, "another site's page may not play here").into_response();
    }
    // Only a proxy on this machine is believed about where a client is.
    let forwarded = if peer.is_loopback() { forwarded_address(&headers) } else { None };
    let address = counted_address(forwarded.unwrap_or(peer));
    let Some(permit) = shared.websockets.try_admit(address) else {
        let reason = "too many connections; try again later";
        return (StatusCode::TOO_MANY_REQUESTS, reason).into_response();
    };
    let client = shared.next_client_id.fetch_add(1, Ordering::Relaxed);
    let to_host = shared.to_host.clone();
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_message_size(LARGEST_FRAME_BYTES)
        .max_frame_size(LARGEST_FRAME_BYTES)
        // In a box, the socket is not copied into each future that it passes through.
        .on_upgrade(move |websocket| socket::run(Box::new(websocket), client, to_host, permit))
}

/// A browser names the page that opens a socket. Any other client sends no `Origin`.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return false };
    let Some(own_site) = headers.get(header::HOST) else { return true };
    let Some((_scheme, site)) = origin.to_str().unwrap_or_default().split_once("://") else {
        return true;
    };
    !own_site.as_bytes().eq_ignore_ascii_case(site.as_bytes())
}

/// Returns the last address in `X-Forwarded-For`, which is the one that our own proxy has added.
/// A client can put whatever it likes before that.
fn forwarded_address(headers: &HeaderMap) -> Option<IpAddr> {
    let last_header = headers.get_all("x-forwarded-for").iter().next_back()?;
    let last_entry = last_header.to_str().ok()?.rsplit(',').next()?;
    last_entry.trim().parse().ok()
}
