//! The address of a host, and perhaps of a game there, as people pass it on.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use http::Uri;
use http::uri::Authority;

use crate::Terms;

const LONGEST_GAME_ID: usize = 64;

/// A link such as `https://club.example/renju/#GAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Whether the host is reached over TLS.
    is_secure: bool,
    /// The host's name, port and path, with no `/` at the end.
    pub address: String,
    /// The game's id. It stands after a `#`, which browsers do not send, so no proxy logs it.
    pub game: Option<String>,
}

/// What the local network is told of a game with a free seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Advert {
    /// The game's id.
    pub game: String,
    /// The name of the player who is waiting.
    pub player: String,
    /// The game's rules and clock.
    pub terms: Terms,
}

/// A game with a free seat that has been found on the local network.
#[derive(Clone, Debug, PartialEq)]
pub struct NearbyTable {
    /// The name of the player who is waiting.
    pub name: String,
    /// The link to the game.
    pub link: Link,
    /// The game's rules and clock. An older app does not announce them.
    pub terms: Option<Terms>,
}

/// A text is not a link to a host.
#[derive(Debug, PartialEq, Eq)]
pub struct LinkError;

impl Link {
    /// Makes a link to a host on this computer or its network, which has no TLS.
    pub fn local(address: impl Into<IpAddr>, port: u16) -> Self {
        let address = SocketAddr::new(address.into(), port).to_string();
        Self { is_secure: false, address, game: None }
    }

    /// Returns a link to the game with this id, at the same host.
    pub fn to_game(&self, id: &str) -> Self {
        Self { game: Some(id.into()), ..self.clone() }
    }

    /// Returns a link to the same host, and to no game.
    pub fn to_host(&self) -> Self {
        Self { game: None, ..self.clone() }
    }

    /// Returns where a redirect to `location` leads, if that is the same host's secure address. No
    /// other redirect is followed, since the player chose this host.
    pub fn redirected(&self, location: &str) -> Option<Self> {
        let target: Self = location.parse().ok()?;
        let adds_tls = !self.is_secure && target.is_secure;
        if !adds_tls || target.host_name() != self.host_name() {
            return None;
        }
        Some(Self { game: self.game.clone(), ..target })
    }

    /// Returns the port, if the link names one.
    pub fn port(&self) -> Option<u16> {
        let uri: Uri = self.socket_url().parse().ok()?;
        uri.port_u16()
    }

    /// Returns the URL of the host's WebSocket.
    pub fn socket_url(&self) -> String {
        let scheme = if self.is_secure { "wss" } else { "ws" };
        format!("{scheme}://{}/ws", self.address)
    }

    fn host_name(&self) -> Option<String> {
        let uri: Uri = self.socket_url().parse().ok()?;
        uri.host().map(str::to_ascii_lowercase)
    }
}

/// Whether `text` could be the id of a game.
pub fn is_game_id(text: &str) -> bool {
    let has_fitting_length = (1..=LONGEST_GAME_ID).contains(&text.len());
    has_fitting_length && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = trim_punctuation(text);
        let (url, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (scheme, address) = url.split_once("://").unwrap_or(("", url));

        let uri: Uri = format!("http://{address}").parse().map_err(|_| LinkError)?;
        let authority = uri.authority().ok_or(LinkError)?;
        let has_user_name = authority.as_str().contains('@');
        if has_user_name || authority.host().is_empty() {
            return Err(LinkError);
        }
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "https" | "wss" => true,
            "http" | "ws" => false,
            "" => !looks_local(authority),
            _ => return Err(LinkError),
        };
        // The address of the WebSocket itself leads to the same host.
        let path = uri.path().trim_end_matches('/').trim_end_matches("/ws");
        Ok(Self { is_secure, address: format!("{authority}{path}"), game: read_game_id(fragment)? })
    }
}

/// A link in a sentence is often copied with the punctuation around it. Square brackets stay, since
/// they enclose an IPv6 address.
fn trim_punctuation(text: &str) -> &str {
    let can_start_link = |c: char| c.is_alphanumeric() || c == '[' || c == '#';
    let can_end_link = |c: char| c.is_alphanumeric() || c == ']';
    text.trim_start_matches(|c| !can_start_link(c)).trim_end_matches(|c| !can_end_link(c))
}

/// Whether a link with no scheme is more likely to lead to a local host, which has no TLS, than to
/// a site on the internet.
fn looks_local(authority: &Authority) -> bool {
    let host = authority.host();
    authority.port().is_some()
        || host.parse::<IpAddr>().is_ok()
        || !host.contains('.')
        || host.ends_with(".local")
}

/// Reads the part of a link after its `#`, which is empty or a game's id.
fn read_game_id(fragment: &str) -> Result<Option<String>, LinkError> {
    // A closing square bracket may be left of the sentence around the link.
    let id = fragment.trim_end_matches(|c: char| !c.is_alphanumeric());
    if id.is_empty() {
        Ok(None)
    } else if is_game_id(id) {
        Ok(Some(id.into()))
    } else {
        Err(LinkError)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = if self.is_secure { "https" } else { "http" };
        write!(f, "{scheme}://{}/", self.address)?;
        if let Some(game) = &self.game {
            write!(f, "#{game}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_as_people_paste_or_type_it() {
        for (text, socket_url, game) in [
            (" http://192.168.1.5:4567/#abc1\n", "ws://192.168.1.5:4567/ws", Some("abc1")),
            ("192.168.1.5:4567", "ws://192.168.1.5:4567/ws", None),
            ("(https://club.example/#abc1).", "wss://club.example/ws", Some("abc1")),
            ("「https://club.example/#abc1」。", "wss://club.example/ws", Some("abc1")),
            ("club.example.", "wss://club.example/ws", None),
            ("club.example", "wss://club.example/ws", None),
            ("HTTPS://club.example/renju/?from=chat#x", "wss://club.example/renju/ws", Some("x")),
            ("wss://club.example:8443/ws", "wss://club.example:8443/ws", None),
            ("[::1]:80", "ws://[::1]:80/ws", None),
        ] {
            let link: Link = text.parse().unwrap();
            assert_eq!(link.socket_url(), socket_url);
            assert_eq!(link.game.as_deref(), game);
            assert_eq!(link.to_string().parse(), Ok(link));
        }
        for text in ["", "two words", "file:///etc", "http://a@b/", "host:1/#<b>", "#abc"] {
            assert_eq!(text.parse::<Link>(), Err(LinkError), "{text}");
        }
    }

    #[test]
    fn only_a_redirect_to_the_same_hosts_secure_address_is_followed() {
        let link: Link = "http://club.example/#abc".parse().unwrap();
        let secure = link.redirected("https://club.example:8443/ws").unwrap();
        assert_eq!(secure.to_string(), "https://club.example:8443/#abc");
        assert_eq!(link.redirected("https://other.example/ws"), None);
        assert_eq!(secure.redirected("http://club.example/ws"), None);
    }
}
