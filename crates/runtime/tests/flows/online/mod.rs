//! Online play between two copies of the app, Ann's and Bo's, at a host that runs in the test.
//!
//! This file has the [`World`], in which the test decides when each message arrives, and whether.

mod connection;
mod lobby;
mod seeded;
mod table;

use std::collections::VecDeque;
use std::time::Duration;

use gomoku_app::online::{Event as OnlineEvent, RemoteGame, Session};
use gomoku_app::screens::game::Event as GameEvent;
use gomoku_app::task::NetworkTask;
use gomoku_host::testing::pass_time;
use gomoku_host::{ClientId, Host, Outgoing, Storage};
use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use serde_json::{Value, json};

use super::{
    App, Effect, Event, Input, Now, Settings, Sound, Task, Ticket, parse_moves, steps_as_text,
};

/// The index of each player in [`World::clients`].
const ANN: usize = 0;
const BO: usize = 1;

/// One copy of the app, and its connection.
struct Client {
    app: App,
    /// The ticket of the task that stands for the app's socket.
    socket: Option<Ticket<ConnectionEvent>>,
    /// The host's id for the connection, while there is one.
    id: Option<ClientId>,
    /// The messages that are on their way, in each direction.
    to_host: VecDeque<String>,
    from_host: VecDeque<String>,
    sounds: Vec<Sound>,
}

impl Client {
    fn new(settings: Settings, seed: u64, now: Now) -> Self {
        Self {
            app: App::new(settings, seed, now),
            socket: None,
            id: None,
            to_host: VecDeque::new(),
            from_host: VecDeque::new(),
            sounds: Vec::new(),
        }
    }

    fn start_task(&mut self, task: Task) {
        match task {
            Task::Network(NetworkTask::Connect { ticket, .. }) => self.socket = Some(ticket),
            Task::Network(NetworkTask::Send { envelope, .. }) => {
                self.to_host.push_back(json!(envelope).to_string());
            }
            // These tests need no other task to run.
            _ => {}
        }
    }
}

/// The two apps, the host, and the time.
struct World {
    clients: [Client; 2],
    host: Host,
    /// The last number that was given to a connection, or used as the seed of an app.
    last_number: u64,
    now: Now,
    /// The id of the first game between Ann and Bo.
    game_id: String,
}

impl World {
    /// Ann, who has these settings, has invited Bo to a game at a server. He has taken his seat.
    fn new(settings: Settings) -> Self {
        let now = Now::read();
        let mut world = Self {
            clients: [Client::new(settings, 1, now), Client::new(Settings::default(), 2, now)],
            host: Host::open(Storage::in_memory(), now).unwrap(),
            last_number: 2,
            now,
            game_id: String::new(),
        };
        world.send(ANN, OnlineEvent::Browse);
        world.send(ANN, OnlineEvent::Connect("club.example".into()));
        world.send(ANN, OnlineEvent::Create { public: false });
        world.connect(ANN);
        world.deliver_all();
        world.game_id = world.game(ANN).id().into();

        world.send(BO, OnlineEvent::Browse);
        world.send(BO, OnlineEvent::Connect(world.link()));
        world.connect(BO);
        world.deliver_all();
        world
    }

    /// A freestyle game with no clock, after these moves.
    fn after(moves: &str) -> Self {
        let mut world = Self::new(Settings::default());
        world.press(moves);
        world
    }

    fn link(&self) -> String {
        format!("club.example/#{}", self.game_id)
    }

    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    fn app(&self, player: usize) -> &App {
        &self.clients[player].app
    }

    fn session(&self, player: usize) -> &Session {
        self.app(player).online.session.as_ref().unwrap()
    }

    fn game(&self, player: usize) -> &RemoteGame {
        self.session(player).game.as_ref().unwrap()
    }

    /// The moves of each game in the player's library.
    fn saved_lines(&self, player: usize) -> Vec<String> {
        let games = &self.app(player).cx.recent.games;
        games.iter().map(|game| steps_as_text(game.record.main_line())).collect()
    }

    /// Gives the player's app an event. What the app sends to the host is queued, and does not
    /// arrive yet.
    fn send(&mut self, player: usize, event: impl Into<Event>) {
        let client = &mut self.clients[player];
        for effect in client.app.update(event.into(), self.now) {
            match effect {
                Effect::Sound(sound) => client.sounds.push(sound),
                Effect::Start(task) => client.start_task(*task),
                Effect::Disk(_) | Effect::Quit => {}
            }
        }
    }

    /// Gives the player's app an event, and lets all messages arrive.
    fn send_and_deliver(&mut self, player: usize, event: impl Into<Event>) {
        self.send(player, event);
        self.deliver_all();
    }

    /// Has each point clicked by the player whose turn it is.
    fn press(&mut self, moves: &str) {
        // A click on a board that has only just appeared is ignored.
        self.wait_ms(500);
        for point in parse_moves(moves).unwrap() {
            let player = if self.game(ANN).is_users_turn() { ANN } else { BO };
            self.send_and_deliver(player, Event::Board(Input::Press(point)));
        }
    }

    fn resign(&mut self, player: usize) {
        self.send(player, GameEvent::Resign);
        self.send_and_deliver(player, GameEvent::ConfirmResign);
    }

    /// Has the player's socket report something to their app.
    fn report(&mut self, player: usize, event: ConnectionEvent) {
        if let Some(socket) = &self.clients[player].socket {
            let reply = socket.reply(Ok(event));
            self.send(player, Event::Reply(reply));
        }
    }

    /// Gives the player a new connection, in the place of any old one.
    fn connect(&mut self, player: usize) {
        self.disconnect(player);
        let id = self.next_number();
        self.clients[player].id = Some(id);
        self.host.connect(id, None);
        self.report(player, ConnectionEvent::Connected);
    }

    /// Breaks the player's connection. The messages that are on their way are lost.
    fn disconnect(&mut self, player: usize) {
        let client = &mut self.clients[player];
        client.to_host.clear();
        client.from_host.clear();
        if let Some(id) = client.id.take() {
            self.host.disconnect(id, self.now);
            self.report(player, ConnectionEvent::Lost(ConnectionError::Unreachable));
        }
    }

    /// The app is killed and started again, and its user chooses "Back to the table".
    fn restart_app(&mut self, player: usize) {
        self.disconnect(player);
        let settings = self.app(player).cx.settings.clone();
        let seed = self.next_number();
        self.clients[player] = Client::new(settings, seed, self.now);
        self.send(player, OnlineEvent::Return);
    }

    /// Lets one of the player's messages arrive in each direction.
    fn deliver_one(&mut self, player: usize) {
        let client = &mut self.clients[player];
        let Some(id) = client.id else { return };
        if let Some(text) = client.to_host.pop_front() {
            self.host.receive(id, serde_json::from_str(&text).unwrap(), self.now);
        }
        if let Some(text) = client.from_host.pop_front() {
            self.report(player, ConnectionEvent::Received(serde_json::from_str(&text).unwrap()));
        }
    }

    /// Lets messages arrive until none is on its way. Waiting no time collects the host's answers.
    fn deliver_all(&mut self) {
        let has_messages = |client: &Client| {
            client.id.is_some() && !(client.to_host.is_empty() && client.from_host.is_empty())
        };
        self.wait_ms(0);
        while self.clients.iter().any(has_messages) {
            self.deliver_one(ANN);
            self.deliver_one(BO);
            self.wait_ms(0);
        }
    }

    /// Lets time pass at the host, and puts what it sends on its way. Returns the host's messages
    /// for any clients other than the two apps.
    fn wait_ms(&mut self, milliseconds: u64) -> Vec<Value> {
        let mut for_others = Vec::new();
        pass_time(&mut self.host, &mut self.now, Duration::from_millis(milliseconds), |output| {
            for Outgoing { client: id, json } in output.messages {
                match self.clients.iter_mut().find(|client| client.id == Some(id)) {
                    Some(client) => client.from_host.push_back(json),
                    None => for_others.push(serde_json::from_str(&json).unwrap()),
                }
            }
        });
        for_others
    }
}
