//! A host with a few clients, whose messages and time a test controls.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use gomoku_referee::Now;
use serde_json::{Value, json};

use crate::testing::pass_time;
use crate::{ClientId, Host, Outgoing, Storage};

/// Ann makes the games, and has the first seat. Ann's and Bo's numbers are also their seats, and
/// each client's name is "P" and its number.
pub const ANN: ClientId = 0;
pub const BO: ClientId = 1;
/// Cy has no seat.
pub const CY: ClientId = 2;

pub const MILLISECOND: Duration = Duration::from_millis(1);
pub const SECOND: Duration = Duration::from_secs(1);
pub const HOUR: Duration = Duration::from_secs(3600);
pub const DAY: Duration = Duration::from_secs(24 * 3600);

pub struct Harness {
    pub host: Host,
    pub now: Now,
    /// A message that names no game is sent about this one.
    pub game: String,
    pub tokens: HashMap<ClientId, String>,
    /// Every message that each client has been sent.
    pub inboxes: HashMap<ClientId, Vec<Value>>,
    pub warnings: Vec<String>,
    /// Clients connect from this address.
    pub address: Option<IpAddr>,
    /// Whether clients ask, when they say hello, to be called to games that need their player.
    pub takes_calls: bool,
}

impl Harness {
    pub fn new() -> Self {
        Self::with_storage(Storage::in_memory())
    }

    pub fn with_storage(storage: Storage) -> Self {
        let now = Now::read();
        Self {
            host: Host::open(storage, now).unwrap(),
            now,
            game: String::new(),
            tokens: HashMap::new(),
            inboxes: HashMap::new(),
            warnings: Vec::new(),
            address: None,
            takes_calls: false,
        }
    }

    /// Ann has made a game on these terms, and waits for an opponent.
    pub fn with_invitation(terms: Value) -> Self {
        let mut harness = Self::new();
        harness.connect(ANN);
        harness.create(ANN, terms);
        harness
    }

    /// Ann and Bo have taken these steps, in a game on these terms.
    pub fn with_game(terms: Value, steps: &str) -> Self {
        let mut harness = Self::with_invitation(terms);
        harness.connect_and_join(BO);
        harness.play(steps);
        harness
    }

    /// Connects afresh and says hello, as the same player if this client has been here before.
    pub fn connect(&mut self, client: ClientId) {
        self.host.disconnect(client, self.now);
        self.host.connect(client, self.address);
        let hello = json!({
            "type": "hello",
            "version": 1,
            "name": format!("P{client}"),
            "token": self.tokens.get(&client),
            "calls": self.takes_calls,
        });
        let token = self.send(client, hello)["token"].as_str().unwrap().into();
        self.tokens.insert(client, token);
    }

    pub fn connect_and_join(&mut self, client: ClientId) -> Value {
        self.connect(client);
        self.request(client, "join")
    }

    pub fn disconnect(&mut self, client: ClientId) {
        self.host.disconnect(client, self.now);
        self.commit();
    }

    /// Makes a game in which `client` has the first seat. Later messages are about that game.
    pub fn create(&mut self, client: ClientId, terms: Value) {
        let mut message = terms;
        message["type"] = "create".into();
        message["colour"] = "black".into();
        self.game = self.send(client, message)["id"].as_str().unwrap().into();
    }

    /// Sends a message, and returns all that its sender gets for it.
    pub fn answers_to(&mut self, client: ClientId, mut message: Value) -> Vec<Value> {
        if message["game"].is_null() {
            message["game"] = self.game.clone().into();
        }
        self.commit();
        let earlier = self.inboxes.entry(client).or_default().len();
        self.host.receive(client, serde_json::from_value(message).unwrap(), self.now);
        self.commit();
        self.inboxes[&client][earlier..].to_vec()
    }

    /// Sends a message, and returns the first answer, or null.
    pub fn send(&mut self, client: ClientId, message: Value) -> Value {
        self.answers_to(client, message).into_iter().next().unwrap_or_default()
    }

    /// Sends a message that has only a type, and returns the first answer.
    pub fn request(&mut self, client: ClientId, message_type: &str) -> Value {
        self.send(client, json!({"type": message_type}))
    }

    pub fn offer(&mut self, client: ClientId, what: &str) -> Value {
        self.send(client, json!({"type": "offer", "what": what}))
    }

    /// Sends a step for the position that the client last saw, and returns the answer.
    pub fn try_step(&mut self, client: ClientId, step: &str) -> Value {
        let ply = self.moves_seen_by(client);
        self.send(client, json!({"type": "move", "ply": ply, "point": step}))
    }

    /// Has each step taken by whoever must act, and checks that it is allowed.
    pub fn play(&mut self, steps: &str) {
        for step in steps.split_whitespace() {
            let actor = self.last_game(ANN)["actor"].as_u64().unwrap();
            let answer = self.try_step(actor, step);
            assert_eq!(answer["type"], "game", "{step}: {answer}");
        }
    }

    /// Lets time pass with the host running.
    pub fn wait(&mut self, time: Duration) {
        pass_time(&mut self.host, &mut self.now, time, |output| {
            self.warnings.extend(output.warnings.iter().map(ToString::to_string));
            for Outgoing { client, json } in output.messages {
                self.inboxes.entry(client).or_default().push(serde_json::from_str(&json).unwrap());
            }
        });
    }

    /// Lets time pass with the host frozen.
    pub fn stall(&mut self, time: Duration) {
        self.now.instant += time;
        self.now.wall += time;
    }

    /// Kills the host, and starts it again after `downtime`.
    pub fn restart_after(mut self, downtime: Duration) -> Self {
        self.stall(downtime);
        self.host = self.host.restarted(self.now);
        self.commit();
        self
    }

    pub fn restart(self) -> Self {
        self.restart_after(Duration::ZERO)
    }

    /// Returns the last message of this type that a client was sent, or null.
    pub fn last(&self, client: ClientId, message_type: &str) -> &Value {
        let mut inbox = self.inboxes[&client].iter();
        inbox.rfind(|message| message["type"] == message_type).unwrap_or(&Value::Null)
    }

    pub fn last_game(&self, client: ClientId) -> &Value {
        self.last(client, "game")
    }

    pub fn moves_seen_by(&self, client: ClientId) -> usize {
        self.last_game(client)["moves"].as_array().unwrap().len()
    }

    /// Asks for the lists, and returns the ids in the one of this name.
    pub fn listed(&mut self, client: ClientId, list: &str) -> Vec<String> {
        let lists = self.request(client, "list");
        let games = lists[list].as_array().unwrap();
        games.iter().map(|game| game["id"].as_str().unwrap().into()).collect()
    }

    /// Asks for the game, and returns the milliseconds on Ann's clock and on Bo's.
    pub fn clocks(&mut self, client: ClientId) -> [u64; 2] {
        let game = self.request(client, "follow");
        let time_left = |seat: usize| game["players"][seat]["time_left"].as_u64().unwrap();
        [time_left(0), time_left(1)]
    }

    fn commit(&mut self) {
        self.wait(Duration::ZERO);
    }
}
