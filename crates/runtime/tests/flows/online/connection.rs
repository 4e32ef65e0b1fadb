//! The app's connection to a host, and the server that the app runs itself, over loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use gomoku_host::{Access, Host, Server, Storage};
use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use gomoku_protocol::link::Link;
use gomoku_protocol::{ClientMessage, Envelope};
use gomoku_referee::Now;
use gomoku_runtime::client;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, WebSocket};

/// Only a test that fails waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// The app's client, which connects to a port where the test plays the host.
struct ClientUnderTest {
    host_port: TcpListener,
    outgoing: UnboundedSender<Envelope>,
    events: Receiver<ConnectionEvent>,
}

impl ClientUnderTest {
    fn start() -> Self {
        let host_port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let link = Link::local(Ipv4Addr::LOCALHOST, host_port.local_addr().unwrap().port());
        let (outgoing, to_send) = unbounded_channel();
        let (event_sender, events) = mpsc::channel();
        thread::spawn(move || {
            let report = |event| {
                // The test may be over.
                let _ = event_sender.send(event);
            };
            let last_event = client::run(&link, to_send, &report);
            report(last_event);
        });
        Self { host_port, outgoing, events }
    }

    fn accept_stream(&self) -> TcpStream {
        let (stream, _address) = self.host_port.accept().unwrap();
        stream
    }

    fn accept_websocket(&self) -> WebSocket<TcpStream> {
        tungstenite::accept(self.accept_stream()).unwrap()
    }

    fn next_event(&self) -> ConnectionEvent {
        self.events.recv_timeout(TIMEOUT).unwrap()
    }
}

#[test]
fn a_socket_that_has_gone_silent_is_replaced() {
    let client = ClientUnderTest::start();
    let _silent = client.accept_websocket();
    assert!(matches!(client.next_event(), ConnectionEvent::Connected));
    // The host never answers this, so the client gives the socket up and connects again.
    client.outgoing.send(ClientMessage::List.into()).unwrap();
    assert!(matches!(client.next_event(), ConnectionEvent::Lost(ConnectionError::Unreachable)));
    let _replacement = client.accept_websocket();
    assert!(matches!(client.next_event(), ConnectionEvent::Connected));
}

#[test]
fn a_proxy_that_redirects_to_its_secure_address_is_followed() {
    let client = ClientUnderTest::start();
    let mut stream = client.accept_stream();
    // The request ends with an empty line.
    for line in BufReader::new(&stream).lines() {
        if line.unwrap().is_empty() {
            break;
        }
    }
    write!(stream, "HTTP/1.1 308 Moved\r\nLocation: https://127.0.0.1:8443/ws\r\n\r\n").unwrap();
    let ConnectionEvent::Moved(link) = client.next_event() else { panic!("it did not move") };
    assert_eq!(link.socket_url(), "wss://127.0.0.1:8443/ws");
}

/// Whether the server at `address` lets in a page that has been loaded from `site`, if a browser
/// takes `site` to be that server.
fn admits_page_from(site: &str, address: SocketAddr) -> bool {
    let request = ClientRequestBuilder::new(format!("ws://{site}/ws").parse().unwrap())
        .with_header("Origin", format!("http://{site}"));
    tungstenite::client(request, TcpStream::connect(address).unwrap()).is_ok()
}

#[test]
fn the_apps_host_refuses_a_page_whose_name_was_pointed_at_it() {
    let server = Server::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = server.address().unwrap();
    let (stop, stopped) = oneshot::channel();
    let serving = thread::spawn(|| {
        let host = Host::open(Storage::in_memory(), Now::read()).unwrap();
        let shutdown = async { stopped.await.unwrap() };
        server.serve(host, Access::Local(Vec::new()), |_warning| {}, shutdown)
    });
    assert!(admits_page_from(&address.to_string(), address));
    // This is DNS rebinding: a name on the internet that leads to a local address.
    assert!(!admits_page_from(&format!("rebound.example:{}", address.port()), address));
    stop.send(()).unwrap();
    serving.join().unwrap().unwrap();
}
