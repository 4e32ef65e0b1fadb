//! A hall behind a port. One thread does all the sockets, and another the hall and its disk, so that
//! neither a slow client nor a slow commit holds up the reading of messages.

mod census;
mod socket;

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use axum::routing::get;
use axum::{Extension, Router};
use census::Census;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use socket::{Gate, Happening};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::hall::{Hall, StorageError};
use super::page;

/// For a request of the page, or for a WebSocket to be set up.
const HTTP_PATIENCE: Duration = Duration::from_secs(15);
/// So many messages are stored in one commit at most. As many again may wait for the next.
const BATCH: usize = 1024;

pub struct Host {
    runtime: tokio::runtime::Runtime,
    listener: TcpListener,
}

impl Host {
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

    /// Serves the peers that it `admits`, until `end` is ready. Then every socket is closed.
    pub fn serve(
        self,
        hall: Hall,
        admits: impl Fn(IpAddr) -> bool,
        complain: impl Fn(StorageError) + Send,
        end: impl Future<Output = ()>,
    ) {
        let (Self { runtime, listener }, (happenings, inbox)) = (self, mpsc::channel(BATCH));
        thread::scope(|scope| {
            let keeper = scope.spawn(move || keep(hall, inbox, complain));
            let gate = Arc::new(Gate::new(happenings.clone()));
            runtime.block_on(async {
                tokio::select! {
                    () = accept(listener, gate, admits) => {}
                    () = end => {}
                    // The hall has panicked, and the scope passes that on.
                    () = happenings.closed() => {}
                }
            });
            drop((runtime, happenings, keeper));
        });
    }
}

async fn accept(listener: TcpListener, gate: Arc<Gate>, admits: impl Fn(IpAddr) -> bool) {
    let router: Router = page::routes().route("/ws", get(socket::upgrade)).with_state(gate);
    let requests = Census::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The process is out of files, most likely.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let peer = peer.ip().to_canonical();
        let Some(counted) = admits(peer).then(|| requests.enter(census::key(peer))).flatten()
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
fn keep(mut hall: Hall, mut inbox: mpsc::Receiver<Happening>, complain: impl Fn(StorageError)) {
    let timer = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .expect("a timer needs no resources");
    let (mut outboxes, mut batch) = (HashMap::new(), Vec::new());
    loop {
        let wait = async {
            tokio::time::timeout_at(hall.deadline().into(), inbox.recv_many(&mut batch, BATCH))
                .await
        };
        if timer.block_on(wait) == Ok(0) {
            return;
        }
        for happening in batch.drain(..) {
            match happening {
                Happening::Opened(client, address, outbox) => {
                    outboxes.insert(client, outbox);
                    hall.connect(client, address);
                }
                Happening::Asked(client, ask) => hall.hear(client, ask, Instant::now()),
                Happening::Closed(client) => {
                    outboxes.remove(&client);
                    hall.disconnect(client, Instant::now());
                }
            }
        }
        let (messages, failure) = hall.commit(Instant::now());
        failure.into_iter().for_each(&complain);
        for (client, message) in messages {
            // A client that does not read is let go, and gets the true position when it returns.
            if outboxes.get(&client).is_some_and(|outbox| outbox.try_send(message).is_err()) {
                outboxes.remove(&client);
            }
        }
    }
}
