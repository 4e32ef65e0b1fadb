//! A hall behind a port. One thread does all the sockets, and another the hall and its disk, so that
//! neither a slow client nor a slow commit holds up the reading of messages.

mod audience;
mod census;
mod socket;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

pub use audience::{Access, LocalNetwork};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use census::Census;
use gomoku_referee::Now;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use socket::{Gate, Happening};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::host::{Host, Outgoing, StorageError, StorageWarning};
use super::page;

/// For a request of the page, or for a WebSocket to be set up.
const HTTP_PATIENCE: Duration = Duration::from_secs(15);
/// So many messages are stored in one commit at most. As many again may wait for the next.
const BATCH: usize = 1024;

pub struct Server {
    runtime: tokio::runtime::Runtime,
    listener: TcpListener,
}

impl Server {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // A host that starts again gets its port back at once. On Windows this would share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let listener = runtime.block_on(async { socket.listen(4096) })?;
        Ok(Self { runtime, listener })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Watches for Ctrl+C, and for the system's request to stop, from now on.
    pub fn shutdown_signal(&self) -> io::Result<impl Future<Output = ()> + use<>> {
        let _context = self.runtime.enter();
        #[cfg(unix)]
        let (mut interrupt, mut terminate) = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (mut interrupt, mut terminate) =
            (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }

    /// Serves until `end` is ready. Then every socket is closed, and the hall with its database.
    pub fn serve(
        self,
        host: Host,
        audience: Access,
        report: impl Fn(StorageWarning) + Send,
        end: impl Future<Output = ()>,
    ) -> Result<(), StorageError> {
        let Self { runtime, listener } = self;
        let (happenings, inbox) = mpsc::channel(BATCH);
        thread::scope(|scope| {
            let keeper = scope.spawn(move || keep(host, inbox, report));
            let gate = Arc::new(Gate::new(happenings.clone()));
            runtime.block_on(async {
                tokio::select! {
                    () = accept(listener, gate, audience.into()) => {}
                    () = end => {}
                    // The hall has panicked.
                    () = happenings.closed() => {}
                }
            });
            drop((runtime, happenings));
            keeper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

async fn check_name(State(audience): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let name = request.headers().get(header::HOST).and_then(|name| name.to_str().ok());
    if !audience.answers_to(name) {
        let why = "this host answers only to its address on the local network";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    next.run(request).await
}

async fn accept(listener: TcpListener, gate: Arc<Gate>, audience: Arc<Access>) {
    let router: Router = page::routes()
        .route("/ws", get(socket::upgrade))
        .layer(middleware::from_fn_with_state(audience.clone(), check_name))
        .with_state(gate);
    let requests = Census::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The process is out of files, most likely.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let peer = peer.ip().to_canonical();
        let Some(counted) =
            audience.admits(peer).then(|| requests.enter(census::key(peer))).flatten()
        else {
            continue;
        };
        let _ = stream.set_nodelay(true);
        let service =
            TowerToHyperService::new(tower::Layer::layer(&Extension(peer), router.clone()));
        let talk = http1::Builder::new()
            .max_buf_size(16 << 10)
            .serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            let _ = timeout(HTTP_PATIENCE, talk.with_upgrades()).await;
            drop(counted);
        });
    }
}

/// Runs the hall until every sender is gone.
fn keep(
    mut host: Host,
    mut inbox: mpsc::Receiver<Happening>,
    report: impl Fn(StorageWarning),
) -> Result<(), StorageError> {
    let timer = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let mut outboxes: HashMap<_, mpsc::Sender<String>> = HashMap::new();
    let mut batch = Vec::new();
    loop {
        let output = host.commit(Now::read());
        output.warnings.into_iter().for_each(&report);
        for Outgoing { client, json: message } in output.messages {
            // A client that does not read is let go, and gets the true position when it returns.
            if outboxes.get(&client).is_some_and(|outbox| outbox.try_send(message).is_err()) {
                outboxes.remove(&client);
            }
        }
        let wait = async {
            tokio::time::timeout_at(host.deadline().into(), inbox.recv_many(&mut batch, BATCH))
                .await
        };
        if timer.block_on(wait) == Ok(0) {
            return host.close(Now::read());
        }
        for happening in batch.drain(..) {
            match happening {
                Happening::Opened(client, address, outbox) => {
                    outboxes.insert(client, outbox);
                    host.connect(client, address);
                }
                Happening::Asked(client, envelope) => host.receive(client, envelope, Now::read()),
                Happening::Closed(client) => {
                    outboxes.remove(&client);
                    host.disconnect(client, Now::read());
                }
            }
        }
    }
}
