//! Two copies of the app against a hall, over a network that the test controls.

mod connection;
mod seeded;
mod table;

use std::collections::VecDeque;
use std::time::Duration;

use gomoku_app::services::online::{Event as Button, RemoteGame, Session};
use gomoku_app::task::NetworkTask;
use gomoku_host::testing::pass_time;
use gomoku_host::{ClientId, Host, Outgoing, Storage};
use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use serde_json::{Value, json};

use super::{App, Effect, Event, Input, Now, Settings, Sound, Task, Ticket, parse_moves};

const ANN: usize = 0;
const BO: usize = 1;

/// One copy of the app, and its connection.
struct End {
    app: App,
    ticket: Option<Ticket<ConnectionEvent>>,
    /// Its number at the hall, while it is connected.
    client: Option<ClientId>,
    up: VecDeque<String>,
    down: VecDeque<String>,
    sounds: Vec<Sound>,
}

impl End {
    fn new(settings: Settings, seed: u64, now: Now) -> Self {
        Self {
            app: App::new(settings, seed, now),
            ticket: None,
            client: None,
            up: VecDeque::new(),
            down: VecDeque::new(),
            sounds: Vec::new(),
        }
    }
}

struct World {
    ends: [End; 2],
    host: Host,
    /// Numbers the connections, and seeds each start of an app.
    count: u64,
    now: Now,
    game: String,
}

impl World {
    /// Ann has invited Bo to a game at a server, and he has taken his seat.
    fn new(settings: Settings) -> Self {
        let now = Now::read();
        let ends = [End::new(settings, 1, now), End::new(Settings::default(), 2, now)];
        let host = Host::open(Storage::in_memory(), now).unwrap();
        let mut world = Self { ends, host, count: 2, now, game: String::new() };
        world.send(ANN, Button::Browse);
        world.send(ANN, Button::Connect("club.example".into()));
        world.send(ANN, Button::Create { public: false });
        world.connect(ANN);
        world.drain();
        world.game = world.game(ANN).snapshot.id.clone();
        world.send(BO, Button::Browse);
        world.send(BO, Button::Connect(format!("club.example/#{}", world.game)));
        world.connect(BO);
        world.drain();
        world
    }

    fn session(&self, end: usize) -> &Session {
        self.ends[end].app.online.session.as_ref().unwrap()
    }

    fn game(&self, end: usize) -> &RemoteGame {
        self.session(end).game.as_ref().unwrap()
    }

    fn send(&mut self, end: usize, event: impl Into<Event>) {
        let end = &mut self.ends[end];
        for effect in end.app.update(event.into(), self.now) {
            match effect {
                Effect::Sound(sound) => end.sounds.push(sound),
                Effect::Start(task) => match *task {
                    Task::Network(NetworkTask::Connect { ticket, .. }) => end.ticket = Some(ticket),
                    Task::Network(NetworkTask::Send { envelope, .. }) => {
                        end.up.push_back(json!(envelope).to_string())
                    }
                    _ => {}
                },
                Effect::Disk(_) | Effect::Quit => {}
            }
        }
    }

    /// Does something, and lets all its messages arrive.
    fn act(&mut self, end: usize, event: impl Into<Event>) {
        self.send(end, event);
        self.drain();
    }

    /// Whoever's turn it is clicks each point.
    fn press(&mut self, moves: &str) {
        self.wait(500);
        for point in parse_moves(moves).unwrap() {
            let end = if self.game(ANN).is_our_turn() { ANN } else { BO };
            self.act(end, Event::Board(Input::Press(point)));
        }
    }

    fn tell_app(&mut self, end: usize, news: ConnectionEvent) {
        if let Some(reply) = self.ends[end].ticket.as_ref().map(|it| it.reply(Ok(news))) {
            self.send(end, Event::Reply(reply));
        }
    }

    fn connect(&mut self, end: usize) {
        self.cut(end);
        self.count += 1;
        self.ends[end].client = Some(self.count);
        self.host.connect(self.count, None);
        self.tell_app(end, ConnectionEvent::Connected);
    }

    fn cut(&mut self, end: usize) {
        self.ends[end].up.clear();
        self.ends[end].down.clear();
        if let Some(client) = self.ends[end].client.take() {
            self.host.disconnect(client, self.now);
            self.tell_app(end, ConnectionEvent::Lost(ConnectionError::Unreachable));
        }
    }

    /// The app is killed and started again, and its user chooses "Back to the table".
    fn restart_app(&mut self, end: usize) {
        self.cut(end);
        self.count += 1;
        self.ends[end] = End::new(self.ends[end].app.cx.settings.clone(), self.count, self.now);
        self.send(end, Button::Return);
    }

    /// Carries one message each way, and says whether there was any.
    fn carry(&mut self, end: usize) -> bool {
        let Some(client) = self.ends[end].client else { return false };
        let up = self.ends[end].up.pop_front();
        if let Some(text) = &up {
            self.host.receive(client, serde_json::from_str(text).unwrap(), self.now);
        }
        let down = self.ends[end].down.pop_front();
        if let Some(text) = &down {
            self.tell_app(end, ConnectionEvent::Received(serde_json::from_str(text).unwrap()));
        }
        up.or(down).is_some()
    }

    /// Returns the messages for other clients than the two apps.
    fn wait(&mut self, milliseconds: u64) -> Vec<Value> {
        let mut others = Vec::new();
        pass_time(&mut self.host, &mut self.now, Duration::from_millis(milliseconds), |output| {
            for Outgoing { client, json: text } in output.messages {
                match self.ends.iter_mut().find(|end| end.client == Some(client)) {
                    Some(end) => end.down.push_back(text),
                    None => others.push(serde_json::from_str(&text).unwrap()),
                }
            }
        });
        others
    }

    fn drain(&mut self) {
        self.wait(0);
        while self.carry(ANN) | self.carry(BO) {
            self.wait(0);
        }
    }
}
