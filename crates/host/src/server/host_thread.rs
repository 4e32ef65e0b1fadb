//! The thread that owns the [`Host`]. It takes what has happened on the sockets in batches, and
//! commits once for each batch, so that a busy server waits for its disk no more than an idle one.

use std::collections::HashMap;
use std::net::IpAddr;

use gomoku_protocol::Envelope;
use gomoku_referee::Now;
use tokio::sync::mpsc;
use tokio::time::timeout_at;

use crate::host::{ClientId, Host, Outgoing};
use crate::storage::{StorageError, StorageWarning};

/// One commit covers at most this many events. As many again may wait for the next.
pub const EVENTS_PER_COMMIT: usize = 1024;

/// Something that has happened on a client's socket.
pub enum SocketEvent {
    Opened { client: ClientId, address: Option<IpAddr>, to_client: mpsc::Sender<String> },
    Received { client: ClientId, envelope: Envelope },
    Closed { client: ClientId },
}

/// Runs the host until every sender of `events` is gone, and then closes it.
pub fn run(
    mut host: Host,
    mut events: mpsc::Receiver<SocketEvent>,
    report: impl Fn(StorageWarning),
) -> Result<(), StorageError> {
    // The channel can only wait with a timeout inside a runtime.
    let timer = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let mut sockets: HashMap<ClientId, mpsc::Sender<String>> = HashMap::new();
    let mut batch = Vec::new();
    loop {
        let output = host.commit(Now::read());
        for warning in output.warnings {
            report(warning);
        }
        for Outgoing { client, json } in output.messages {
            let Some(socket) = sockets.get(&client) else { continue };
            // Dropping the sender closes the socket of a client that has stopped reading. It gets
            // the true position when it returns.
            if socket.try_send(json).is_err() {
                sockets.remove(&client);
            }
        }

        let deadline = host.deadline().into();
        let next_batch = events.recv_many(&mut batch, EVENTS_PER_COMMIT);
        let received = timer.block_on(async { timeout_at(deadline, next_batch).await });
        let are_senders_gone = received == Ok(0);
        if are_senders_gone {
            return host.close(Now::read());
        }
        for event in batch.drain(..) {
            match event {
                SocketEvent::Opened { client, address, to_client } => {
                    sockets.insert(client, to_client);
                    host.connect(client, address);
                }
                SocketEvent::Received { client, envelope } => {
                    host.receive(client, envelope, Now::read());
                }
                SocketEvent::Closed { client } => {
                    sockets.remove(&client);
                    host.disconnect(client, Now::read());
                }
            }
        }
    }
}
