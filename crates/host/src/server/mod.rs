//! A host behind a port.
//!
//! The calling thread does all the sockets: [`http`] accepts them, and [`socket`] runs each one
//! that becomes a WebSocket. They pass messages to [`host_thread`], which has the games and the
//! disk. So neither a slow client nor a slow commit holds up the reading of messages.

mod access;
mod connection_counter;
mod host_thread;
mod http;
mod socket;

use std::net::SocketAddr;
use std::{io, panic, thread};

pub use access::{Access, LocalNetwork};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;
use tokio::sync::mpsc;

use crate::host::Host;
use crate::storage::{StorageError, StorageWarning};

/// This many connections may wait to be accepted, as when all clients return after a restart.
const LISTEN_BACKLOG: u32 = 4096;

/// A port that is bound, and ready to serve a [`Host`] and its page.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
}

impl Server {
    /// Starts to listen. Port 0 picks a free port.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        // This lets a server that starts again get its port back at once. On Windows, the same
        // option would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let listener = runtime.block_on(async { socket.listen(LISTEN_BACKLOG) })?;
        Ok(Self { runtime, listener })
    }

    /// Returns the address that is being listened on.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Returns a future for [`serve`](Self::serve), which is ready once the user has pressed Ctrl+C
    /// or the system has asked the process to stop. Those signals are caught from this call on.
    pub fn shutdown_signal(&self) -> io::Result<impl Future<Output = ()> + use<>> {
        #[cfg(unix)]
        use tokio::signal::unix::{SignalKind, signal};

        let _in_runtime = self.runtime.enter();
        #[cfg(unix)]
        let mut interrupt = signal(SignalKind::interrupt())?;
        #[cfg(unix)]
        let mut terminate = signal(SignalKind::terminate())?;
        #[cfg(windows)]
        let mut interrupt = tokio::signal::windows::ctrl_c()?;
        #[cfg(windows)]
        let mut terminate = tokio::signal::windows::ctrl_close()?;
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }

    /// Serves until `shutdown` is ready. Then every socket is closed, and the host with its
    /// database.
    pub fn serve(
        self,
        host: Host,
        access: Access,
        report: impl Fn(StorageWarning) + Send,
        shutdown: impl Future<Output = ()>,
    ) -> Result<(), StorageError> {
        let Self { runtime, listener } = self;
        let (to_host, socket_events) = mpsc::channel(host_thread::EVENTS_PER_COMMIT);
        thread::scope(|scope| {
            let host_thread = scope.spawn(move || host_thread::run(host, socket_events, report));
            runtime.block_on(async {
                tokio::select! {
                    () = http::accept_connections(listener, access, to_host.clone()) => {}
                    () = shutdown => {}
                    // The host's thread ends early only if it has failed.
                    () = to_host.closed() => {}
                }
            });
            // The sockets go with their runtime. With no sender left, the host's thread ends too.
            drop(runtime);
            drop(to_host);
            host_thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }
}
