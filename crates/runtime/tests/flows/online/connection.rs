//! The app's connection and its own host, over loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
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
use tokio_tungstenite::tungstenite;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A listener, and a client that connects to it.
fn connect() -> (TcpListener, UnboundedSender<Envelope>, Receiver<ConnectionEvent>) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let link = Link::local(Ipv4Addr::LOCALHOST, listener.local_addr().unwrap().port());
    let (asks, waiting) = unbounded_channel();
    let (post, news) = mpsc::channel();
    thread::spawn(move || {
        let tell = |news| drop(post.send(news));
        tell(client::run(&link, waiting, &tell));
    });
    (listener, asks, news)
}

#[test]
fn a_socket_that_has_gone_silent_is_replaced() {
    let (listener, asks, news) = connect();
    let accept = || tungstenite::accept(listener.accept().unwrap().0).unwrap();
    let _silent = accept();
    assert!(matches!(news.recv_timeout(PATIENCE), Ok(ConnectionEvent::Connected)));
    asks.send(ClientMessage::List.into()).unwrap();
    assert!(matches!(
        news.recv_timeout(PATIENCE),
        Ok(ConnectionEvent::Lost(ConnectionError::Unreachable))
    ));
    let _second = accept();
    assert!(matches!(news.recv_timeout(PATIENCE), Ok(ConnectionEvent::Connected)));
}

#[test]
fn a_proxy_that_redirects_to_its_secure_address_is_followed() {
    let (listener, _asks, news) = connect();
    let (mut stream, _) = listener.accept().unwrap();
    BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
    write!(stream, "HTTP/1.1 308 Moved\r\nLocation: https://127.0.0.1:8443/ws\r\n\r\n").unwrap();
    let Ok(ConnectionEvent::Moved(link)) = news.recv_timeout(PATIENCE) else {
        panic!("it did not move")
    };
    assert_eq!(link.socket_url(), "wss://127.0.0.1:8443/ws");
}

#[test]
fn the_apps_host_refuses_a_page_whose_name_was_pointed_at_it() {
    let server = Server::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let address = server.address().unwrap();
    let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
    let serving = thread::spawn(|| {
        let host = Host::open(Storage::in_memory(), Now::read()).unwrap();
        server.serve(host, Access::Local(Vec::new()), drop, async { _ = stopped.await })
    });
    let is_welcome = |name: &str| {
        let request =
            tungstenite::ClientRequestBuilder::new(format!("ws://{name}/ws").parse().unwrap());
        let request = request.with_header("Origin", format!("http://{name}"));
        tungstenite::client(request, TcpStream::connect(address).unwrap()).is_ok()
    };
    assert!(is_welcome(&address.to_string()));
    assert!(!is_welcome(&format!("rebound.example:{}", address.port())));
    drop(stop);
    serving.join().unwrap().unwrap();
}
