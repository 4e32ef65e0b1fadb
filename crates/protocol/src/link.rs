//! The address of a host, and perhaps of a game there, as people pass it on.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use axum::http::Uri;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    is_secure: bool,
    /// The host, its port and its path, with no `/` at the end.
    pub place: String,
    /// It stands after a `#`, which browsers do not send, so no proxy logs it.
    pub game: Option<String>,
}

/// An open table on the local network, with the name of the player who waits at it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearby {
    pub name: String,
    pub link: Link,
}

#[derive(Debug, PartialEq, Eq)]
pub struct NotALink;

impl Link {
    pub fn local(address: impl Into<IpAddr>, port: u16) -> Self {
        let place = std::net::SocketAddr::new(address.into(), port).to_string();
        Self { is_secure: false, place, game: None }
    }

    pub fn to_game(&self, id: &str) -> Self {
        Self { game: Some(id.into()), ..self.clone() }
    }

    /// The host alone.
    pub fn to_host(&self) -> Self {
        Self { game: None, ..self.clone() }
    }

    /// Where a redirect leads, if that is the same host's secure address. Nothing else is followed,
    /// since the player chose this host.
    pub fn redirected(&self, location: &str) -> Option<Self> {
        let target: Self = location.parse().ok()?;
        let name =
            |link: &Self| Some(link.socket().parse::<Uri>().ok()?.host()?.to_ascii_lowercase());
        let is_upgrade = !self.is_secure && target.is_secure && name(&target) == name(self);
        is_upgrade.then(|| Self { game: self.game.clone(), ..target })
    }

    pub fn port(&self) -> Option<u16> {
        self.socket().parse::<Uri>().ok()?.port_u16()
    }

    pub fn socket(&self) -> String {
        format!("{}://{}/ws", if self.is_secure { "wss" } else { "ws" }, self.place)
    }
}

/// Whether `text` could be the id of a game.
pub fn is_id(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_alphanumeric())
}

impl FromStr for Link {
    type Err = NotALink;

    /// With no scheme, a name on the internet is reached over TLS, and an address or a port without.
    fn from_str(text: &str) -> Result<Self, NotALink> {
        // A link in a sentence is often copied with the punctuation around it.
        let text = text.trim_start_matches(|it: char| !it.is_alphanumeric() && !"[#".contains(it));
        let text = text.trim_end_matches(|it: char| !it.is_alphanumeric() && it != ']');
        let (address, game) = text.split_once('#').unwrap_or((text, ""));
        let game = game.trim_end_matches(|it: char| !it.is_alphanumeric());
        let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| NotALink)?;
        let authority = uri.authority().filter(|it| !it.as_str().contains('@')).ok_or(NotALink)?;
        let host = authority.host();
        let is_near = authority.port().is_some()
            || host.parse::<IpAddr>().is_ok()
            || !host.contains('.')
            || host.ends_with(".local");
        let is_secure = match &*scheme.to_ascii_lowercase() {
            "https" | "wss" => true,
            "http" | "ws" => false,
            "" => !is_near,
            _ => return Err(NotALink),
        };
        if host.is_empty() || !game.is_empty() && !is_id(game) {
            return Err(NotALink);
        }
        let path = uri.path().trim_end_matches('/').trim_end_matches("/ws");
        Ok(Self {
            is_secure,
            place: format!("{authority}{path}"),
            game: Some(game.into()).filter(|_| !game.is_empty()),
        })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}/", if self.is_secure { "https" } else { "http" }, self.place)?;
        self.game.iter().try_for_each(|game| write!(f, "#{game}"))
    }
}

#[test]
fn a_link_is_read_as_people_paste_or_type_it() {
    for (text, socket, game) in [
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
        assert_eq!((&*link.socket(), link.game.as_deref()), (socket, game));
        assert_eq!(link.to_string().parse(), Ok(link));
    }
    for text in ["", "two words", "file:///etc", "http://a@b/", "host:1/#<b>", "#abc"] {
        assert_eq!(text.parse::<Link>(), Err(NotALink), "{text}");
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
