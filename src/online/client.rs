//! The app's connection to a host. It comes back by itself when it is cut.

use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::limits::Rate;
use super::link::Link;
use super::protocol::{Ask, Tell};

/// A host that is silent for this long is pinged, and after as long again taken to be gone.
const SILENCE: Duration = Duration::from_secs(8);
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// Far more than the longest game needs.
const MESSAGE_BYTES: usize = 256 << 10;
/// A host that floods is read no faster than this.
const PACE: Duration = Duration::from_millis(20);

pub enum News {
    /// A new connection is open, and has not said hello.
    Connected,
    Heard(Tell),
    /// It is being tried again.
    Lost(Cut),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Unreachable,
    /// Its certificate is not one that this system trusts.
    Untrusted,
    Full,
    /// Something answers there, but it is no Gomoku host.
    NotAHost,
}

/// Runs until the sender of `asks` is dropped. What is asked with no connection is lost.
pub fn run(link: &Link, mut asks: UnboundedReceiver<Ask>, tell: &dyn Fn(News)) {
    let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() else {
        return tell(News::Lost(Cut::Unreachable));
    };
    runtime.block_on(async {
        let mut wait = Duration::ZERO;
        loop {
            let began = Instant::now();
            let Err(cut) = converse(link, &mut asks, tell).await else { return };
            tell(News::Lost(cut));
            let longer = if began.elapsed() > SILENCE { Duration::ZERO } else { 2 * wait };
            wait = longer.clamp(Duration::from_millis(250), LONGEST_WAIT);
            if timeout(wait, discard(&mut asks)).await.is_ok() {
                return;
            }
        }
    });
    // A name may still be being looked up.
    runtime.shutdown_background();
}

async fn discard(asks: &mut UnboundedReceiver<Ask>) {
    while asks.recv().await.is_some() {}
}

async fn converse(
    link: &Link,
    asks: &mut UnboundedReceiver<Ask>,
    tell: &dyn Fn(News),
) -> Result<(), Cut> {
    let config = WebSocketConfig::default()
        .max_message_size(Some(MESSAGE_BYTES))
        .max_frame_size(Some(MESSAGE_BYTES));
    let connecting = timeout(
        SILENCE,
        tokio_tungstenite::connect_async_with_config(link.socket(), Some(config), true),
    );
    let (mut socket, _) = tokio::select! {
        connected = connecting => connected.map_err(|_| Cut::Unreachable)?.map_err(explain)?,
        () = discard(asks) => return Ok(()),
    };
    tell(News::Connected);
    let (mut rate, mut heard, mut is_pinged) = (Rate::new(PACE, 50), Instant::now(), false);
    loop {
        let ask = tokio::select! {
            ask = asks.recv() => match ask {
                Some(ask) => ask,
                None => { let _ = timeout(SILENCE, socket.close(None)).await; return Ok(()); }
            },
            message = socket.next() => {
                (heard, is_pinged) = (Instant::now(), false);
                if let Message::Text(text) = message.ok_or(Cut::Unreachable)?.map_err(|_| Cut::Unreachable)? {
                    tell(News::Heard(serde_json::from_str(&text).map_err(|_| Cut::NotAHost)?));
                }
                if !rate.allows(heard) {
                    sleep(PACE).await;
                }
                continue;
            }
            () = tokio::time::sleep_until((heard + SILENCE).into()) => {
                if std::mem::replace(&mut is_pinged, true) {
                    return Err(Cut::Unreachable);
                }
                heard = Instant::now();
                Ask::Ping
            }
        };
        let text = serde_json::to_string(&ask).expect("a message has only plain values");
        timeout(SILENCE, socket.send(Message::text(text)))
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(Cut::Unreachable)?;
    }
}

fn explain(error: Error) -> Cut {
    match error {
        Error::Http(response) if response.status() == 429 => Cut::Full,
        // That is a proxy whose host is down.
        Error::Http(response) if response.status().is_server_error() => Cut::Unreachable,
        Error::Io(error) if error.kind() == std::io::ErrorKind::InvalidData => Cut::Untrusted,
        Error::Io(_) | Error::ConnectionClosed | Error::AlreadyClosed => Cut::Unreachable,
        Error::Tls(_) => Cut::Untrusted,
        _ => Cut::NotAHost,
    }
}
