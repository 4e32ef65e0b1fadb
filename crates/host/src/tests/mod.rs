//! The hall, as clients that write JSON meet it.

mod attendance;
mod games;
mod guards;
mod keeping;
mod lobby;
mod offers;
mod troubles;

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use gomoku_referee::Now;
use serde_json::{Value, json};

use super::host::{ClientId, Host, Outgoing, Storage};
use crate::testing::pass_time;

const HOUR: u64 = 3_600_000;
const DAY: u64 = 24 * HOUR;

/// Clients 0 and 1 are the players.
struct Club {
    host: Host,
    now: Now,
    tokens: HashMap<ClientId, String>,
    inboxes: HashMap<ClientId, Vec<Value>>,
    warnings: Vec<String>,
    game: String,
    /// Of the clients that enter from now on.
    address: Option<IpAddr>,
    take_calls: bool,
}

impl Club {
    fn new() -> Self {
        Self::with(Storage::in_memory())
    }

    fn with(storage: Storage) -> Self {
        let now = Now::read();
        Self {
            host: Host::open(storage, now).unwrap(),
            now,
            tokens: HashMap::new(),
            inboxes: HashMap::new(),
            warnings: Vec::new(),
            game: String::new(),
            address: None,
            take_calls: false,
        }
    }

    /// Client 0 has made a game on these terms, and opens it.
    fn inviting(terms: Value) -> Self {
        let mut club = Self::new();
        club.enter(0);
        club.invite(0, terms);
        club
    }

    fn playing(terms: Value, moves: &str) -> Self {
        let mut club = Self::inviting(terms);
        club.join(1);
        club.play(moves);
        club
    }

    /// The new game becomes the club's.
    fn invite(&mut self, client: ClientId, mut terms: Value) {
        terms["type"] = "create".into();
        terms["colour"] = "black".into();
        self.game = self.send(client, terms)["id"].as_str().unwrap().into();
    }

    /// Connects afresh, as the same player if this client has been here before.
    fn enter(&mut self, client: ClientId) {
        self.host.disconnect(client, self.now);
        self.host.connect(client, self.address);
        let token = self.tokens.get(&client);
        let name = format!("P{client}");
        let hello = json!({"type": "hello", "version": 1, "name": name, "token": token, "calls": self.take_calls});
        let token = self.send(client, hello)["token"].as_str().unwrap().into();
        self.tokens.insert(client, token);
    }

    fn join(&mut self, client: ClientId) -> Value {
        self.enter(client);
        self.ask(client, "join")
    }

    fn go_away(&mut self, client: ClientId) {
        self.host.disconnect(client, self.now);
        self.wait(0);
    }

    /// The host is killed, and started again after so long.
    fn restart(mut self, downtime: u64) -> Self {
        self.stall(downtime);
        let mut club = Self { host: self.host.restarted(self.now), ..self };
        club.wait(0);
        club
    }

    /// The first answer. A message that names no game is about the club's.
    fn send(&mut self, client: ClientId, message: Value) -> Value {
        self.answers(client, message).into_iter().next().unwrap_or_default()
    }

    fn answers(&mut self, client: ClientId, mut message: Value) -> Vec<Value> {
        if message["game"].is_null() {
            message["game"] = self.game.clone().into();
        }
        self.wait(0);
        let before = self.inboxes.entry(client).or_default().len();
        self.host.receive(client, serde_json::from_value(message).unwrap(), self.now);
        self.wait(0);
        self.inboxes[&client][before..].to_vec()
    }

    fn ask(&mut self, client: ClientId, kind: &str) -> Value {
        self.send(client, json!({"type": kind}))
    }

    fn offer(&mut self, client: ClientId, what: &str) -> Value {
        self.send(client, json!({"type": "offer", "what": what}))
    }

    fn wait(&mut self, milliseconds: u64) {
        pass_time(&mut self.host, &mut self.now, Duration::from_millis(milliseconds), |output| {
            self.warnings.extend(output.warnings.iter().map(ToString::to_string));
            for Outgoing { client, json: text } in output.messages {
                self.inboxes.entry(client).or_default().push(serde_json::from_str(&text).unwrap());
            }
        });
    }

    /// Time passes with the host frozen.
    fn stall(&mut self, milliseconds: u64) {
        self.now.instant += Duration::from_millis(milliseconds);
        self.now.wall += Duration::from_millis(milliseconds);
    }

    /// The last message of this type that a client was told.
    fn last(&self, client: ClientId, kind: &str) -> &Value {
        self.inboxes[&client].iter().rfind(|it| it["type"] == kind).unwrap_or(&Value::Null)
    }

    fn view(&self, client: ClientId) -> &Value {
        self.last(client, "game")
    }

    /// The ids in one of a client's lists.
    fn listed(&mut self, client: ClientId, list: &str) -> Vec<String> {
        let games = self.ask(client, "list")[list].take();
        games.as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap().into()).collect()
    }

    fn try_move(&mut self, client: ClientId, point: &str, took: Option<u32>) -> Value {
        let ply = self.view(client)["moves"].as_array().unwrap().len();
        self.send(client, json!({"type": "move", "ply": ply, "point": point, "took": took}))
    }

    fn play(&mut self, moves: &str) {
        for point in moves.split_whitespace() {
            let answer = self.try_move(self.view(0)["actor"].as_u64().unwrap(), point, None);
            assert_eq!(answer["type"], "game", "{point}: {answer}");
        }
    }

    /// Both clocks, as they stand now.
    fn times(&mut self, client: ClientId) -> [u64; 2] {
        let game = self.ask(client, "follow");
        [0, 1].map(|seat| game["players"][seat]["time_left"].as_u64().unwrap())
    }
}
