//! The hall, as clients that write JSON meet it.

mod games;
mod guards;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::hall::{ClientId, Hall, Storage};

/// Clients 0 and 1 are the players.
struct Club {
    hall: Hall,
    now: Instant,
    tokens: HashMap<ClientId, String>,
    inboxes: HashMap<ClientId, Vec<Value>>,
    game: String,
}

impl Club {
    fn new() -> Self {
        let (now, (tokens, inboxes, game)) = (Instant::now(), Default::default());
        Self { hall: Hall::open(Storage::in_memory(), now).unwrap(), now, tokens, inboxes, game }
    }

    /// Client 0 has made a game on these terms, and opens it.
    fn inviting(mut terms: Value) -> Self {
        let mut club = Self::new();
        club.enter(0);
        (terms["type"], terms["colour"]) = ("create".into(), "black".into());
        club.game = club.send(0, terms)["id"].as_str().unwrap().into();
        club
    }

    fn playing(terms: Value, moves: &str) -> Self {
        let mut club = Self::inviting(terms);
        club.join(1);
        club.play(moves);
        club
    }

    fn enter(&mut self, client: ClientId) {
        self.hall.connect(client, None);
        let hello = json!({"type": "hello", "version": 1, "name": format!("P{client}"), "token": self.tokens.get(&client)});
        let token = self.send(client, hello)["token"].as_str().unwrap().into();
        self.tokens.insert(client, token);
    }

    fn join(&mut self, client: ClientId) -> Value {
        self.enter(client);
        self.ask(client, "join")
    }

    /// The first answer. A message that names no game is about the club's.
    fn send(&mut self, client: ClientId, mut message: Value) -> Value {
        if message["game"].is_null() {
            message["game"] = self.game.clone().into();
        }
        let before = self.inboxes.entry(client).or_default().len();
        self.hall.hear(client, serde_json::from_value(message).unwrap(), self.now);
        self.wait(0);
        self.inboxes[&client].get(before).cloned().unwrap_or_default()
    }

    fn ask(&mut self, client: ClientId, kind: &str) -> Value {
        self.send(client, json!({"type": kind}))
    }

    fn offer(&mut self, client: ClientId, what: &str) -> Value {
        self.send(client, json!({"type": "offer", "what": what}))
    }

    fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        for (client, text) in self.hall.commit(self.now).0 {
            self.inboxes.entry(client).or_default().push(serde_json::from_str(&text).unwrap());
        }
    }

    /// The last game that a client was told of.
    fn view(&self, client: ClientId) -> &Value {
        self.inboxes[&client].iter().rfind(|it| it["type"] == "game").unwrap()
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

    fn times(&self) -> [u64; 2] {
        [0, 1].map(|seat| self.view(0)["players"][seat]["time_left"].as_u64().unwrap())
    }
}
