//! The app against a hall and a page, over a network that delays, cuts and repeats.

use std::collections::VecDeque;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::*;
use crate::app::screens::online::{Event as Button, RemoteGame};
use crate::game::{OpeningRule, Rule, Size};
use crate::online::client::{Cut, News};
use crate::online::hall::{Hall, Storage};
use crate::online::protocol::{Offer, Word};
use crate::record::ron::Clock;

/// One client's connection. The app's is the first, and the page's the second.
#[derive(Default)]
struct Wire {
    /// Its number at the hall, while it is connected.
    client: Option<u64>,
    up: VecDeque<String>,
    down: VecDeque<String>,
}

struct World {
    app: App,
    ticket: Option<Ticket<News>>,
    /// What the page keeps: its token, the game, and a move that is not answered.
    page: [Value; 3],
    hall: Hall,
    wires: [Wire; 2],
    clients: u64,
    now: Now,
}

impl World {
    /// The app has invited the page to a game at a server.
    fn new(settings: Settings) -> Self {
        let (now, (ticket, page, wires, clients)) = (Now::read(), Default::default());
        let hall = Hall::open(Storage::in_memory(), now.instant).unwrap();
        let mut world =
            Self { app: App::new(settings, 5, now), ticket, page, hall, wires, clients, now };
        for event in [
            Button::Browse,
            Button::Connect("club.example".into()),
            Button::Create { public: false },
        ] {
            world.send(event);
        }
        world.connect(0);
        world.drain();
        world.connect(1);
        world.drain();
        world
    }

    fn game(&self) -> &RemoteGame {
        self.app.screens.online.game().unwrap()
    }

    fn send(&mut self, event: impl Into<Event>) {
        for effect in self.app.update(event.into(), self.now) {
            let Effect::Start(task) = effect else { continue };
            match *task {
                Task::Connect(_, ticket) => self.ticket = Some(ticket),
                Task::Send(_, ask) => self.wires[0].up.push_back(json!(ask).to_string()),
                _ => {}
            }
        }
    }

    fn tell_app(&mut self, news: News) {
        self.send(Event::Reply(self.ticket.as_ref().unwrap().reply(Ok(news))));
    }

    fn page_sends(&mut self, mut message: Value) {
        message["game"] = self.page[1]["id"].as_str().unwrap_or(&self.game().view.id).into();
        self.wires[1].up.push_back(message.to_string());
    }

    fn connect(&mut self, end: usize) {
        self.clients += 1;
        self.wires[end] = Wire { client: Some(self.clients), ..Wire::default() };
        self.hall.connect(self.clients, None);
        match end {
            0 => self.tell_app(News::Connected),
            _ => self.page_sends(json!({"type": "hello", "version": 1, "token": self.page[0]})),
        }
    }

    fn cut(&mut self, end: usize) {
        std::mem::take(&mut self.wires[end])
            .client
            .into_iter()
            .for_each(|it| self.hall.disconnect(it, self.now.instant));
        if end == 0 {
            self.tell_app(News::Lost(Cut::Unreachable));
        }
    }

    /// Carries one message each way, and says whether there was any.
    fn carry(&mut self, end: usize, repeats: bool) -> bool {
        let Some(client) = self.wires[end].client else { return false };
        let (up, down) = (self.wires[end].up.pop_front(), self.wires[end].down.pop_front());
        for text in up.iter().cycle().take(1 + usize::from(repeats)) {
            self.hall.hear(client, serde_json::from_str(text).unwrap(), self.now.instant);
        }
        match &down {
            Some(text) if end == 0 => {
                self.tell_app(News::Heard(serde_json::from_str(text).unwrap()))
            }
            Some(text) => self.page_hears(serde_json::from_str(text).unwrap()),
            None => {}
        }
        up.or(down).is_some()
    }

    fn page_hears(&mut self, tell: Value) {
        if tell["type"] == "welcome" {
            self.page[0] = tell["token"].clone();
            let asks = [json!({"type": "join"}), self.page[2].clone()];
            asks.into_iter().filter(|it| !it.is_null()).for_each(|ask| self.page_sends(ask));
        } else if tell["type"] == "error" || tell["turn"] != self.page[1]["turn"] {
            self.page[2] = Value::Null;
        }
        if tell["type"] == "game" {
            self.page[1] = tell;
        }
    }

    fn commit(&mut self) {
        for (client, text) in self.hall.commit(self.now.instant).0 {
            self.wires
                .iter_mut()
                .filter(|it| it.client == Some(client))
                .for_each(|it| it.down.push_back(text.clone()));
        }
    }

    fn drain(&mut self) {
        self.commit();
        while self.carry(0, false) | self.carry(1, false) {
            self.commit();
        }
    }

    /// Each end picks a move from what the host has told it.
    fn act(&mut self, end: usize, random: &mut StdRng) {
        let view = if end == 0 { json!(self.game().view) } else { self.page[1].clone() };
        let anywhere =
            json!(format!("{}{}", random.random_range('a'..='i'), random.random_range(1..=9)));
        let told = ["choices", "points"]
            .into_iter()
            .flat_map(|it| view[it].as_array())
            .flatten()
            .filter(|it| *it != "pass");
        let word = Vec::from_iter(told).choose(random).map_or(anywhere, |&it| it.clone());
        let offer = random
            .random_bool(0.1)
            .then(|| [Offer::Takeback, Offer::Takeback, Offer::Draw][random.random_range(0..3)]);
        match (end, offer) {
            (0, Some(what)) => self.send(Button::Offer(what)),
            (0, None) => self.send(Button::Act(serde_json::from_value::<Word>(word).unwrap().0)),
            (_, Some(what)) => {
                self.page_sends(json!({"type": "offer", "what": what, "turn": view["turn"]}))
            }
            _ if view["actor"] != view["seat"] || !self.page[2].is_null() => {}
            _ => {
                let ply = view["moves"].as_array().unwrap().len();
                self.page[2] =
                    json!({"type": "move", "point": word, "ply": ply, "turn": view["turn"]});
                self.page_sends(self.page[2].clone());
            }
        }
    }
}

/// `GOMOKU_NETWORK_RUNS` sets how many.
#[test]
fn both_ends_agree_whatever_the_network_does() {
    let (runs, mut steps) =
        (std::env::var("GOMOKU_NETWORK_RUNS").map_or(60, |it| it.parse().unwrap()), 0);
    for seed in 0..runs {
        let random = &mut StdRng::seed_from_u64(seed);
        let (rule, opening_rule) =
            (*Rule::ALL.choose(random).unwrap(), *OpeningRule::ALL.choose(random).unwrap());
        let clock = random.random_bool(0.5).then_some(Clock::Game { total: 15, increment: 1 });
        let mut world = World::new(Settings {
            rule,
            opening_rule,
            clock,
            size: Size::MIN,
            ..Settings::default()
        });
        for _ in 0..400 {
            let end = random.random_range(0..2);
            match random.random_range(0..200) {
                0 => {
                    [0, 1].into_iter().for_each(|end| world.cut(end));
                    world.hall = world.hall.restarted(world.now.instant);
                }
                1..4 => world.cut(end),
                4..24 if world.wires[end].client.is_none() => world.connect(end),
                4..120 => drop(world.carry(end, random.random_bool(0.2))),
                120..155 => world.commit(),
                _ => world.act(end, random),
            }
            world.now.instant += Duration::from_millis(random.random_range(0..200));
        }
        for end in (0..2).filter(|&end| world.wires[end].client.is_none()).collect::<Vec<_>>() {
            world.connect(end);
        }
        world.drain();
        let (game, saved) = (world.game(), world.app.cx.recent.games.len());
        let ours = Vec::from_iter(game.referee.record().game.past().map(|step| Word(step.action)));
        assert_eq!(json!(ours), world.page[1]["steps"], "seed {seed}");
        assert_eq!(
            (game.is_over(), saved),
            (!world.page[1]["result"].is_null(), game.is_over().into()),
            "seed {seed}"
        );
        assert!(
            world.page[2].is_null()
                && (game.is_over() || game.is_our_turn() == (game.view.actor == game.view.seat)),
            "seed {seed}"
        );
        steps += ours.len() as u64;
    }
    assert!(steps > 5 * runs, "the games got under way");
}

#[test]
fn a_seated_player_reaches_no_analysis_until_the_game_ends() {
    let mut world = World::new(Settings::default());
    world.send(Event::Go(Nav::Home));
    world.send(Event::NewStudy);
    assert!(matches!(
        (world.app.screen(), &world.app.cx.notices.shown[..]),
        (Screen::Home, [Notice::SeatedOnline])
    ));
    world.page_sends(json!({"type": "resign"}));
    world.drain();
    world.send(Event::NewStudy);
    assert!(
        matches!(world.app.screen(), Screen::Study(_))
            && world.app.cx.settings.online_seat.is_none()
    );
}

#[test]
fn a_host_that_lies_gets_no_illegal_game_in_and_cannot_fill_the_library() {
    let mut world = World::new(Settings::default());
    let honest = json!(crate::online::protocol::Tell::Game(world.game().view.clone().into()));
    let lie = |world: &mut World, changes: Value| {
        let mut view = honest.clone();
        view.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        world.tell_app(News::Heard(serde_json::from_value(view).unwrap()));
    };
    for changes in [
        json!({"steps": ["h8", "h8"], "times": [0, 0]}),
        json!({"steps": ["h8"]}),
        json!({"seat": 7, "turn": 9}),
        json!({"offer": [2, "draw"], "turn": 9}),
    ] {
        lie(&mut world, changes);
        assert_eq!((world.game().referee.steps(), world.game().view.turn), (0, 0));
    }
    for number in 0..5 {
        let id = world.app.screens.online.session.as_ref().unwrap().link.game.clone();
        for rematch in [Value::Null, json!(format!("next{number}"))] {
            lie(
                &mut world,
                json!({"id": id, "steps": ["draw"], "times": [0], "actor": null, "rematch": rematch}),
            );
        }
    }
    assert_eq!(world.app.cx.recent.games.len(), 1);
}

#[test]
fn connecting_again_keeps_the_token_at_the_same_host_and_nowhere_else() {
    for (address, is_known) in [("club.example", true), ("other.example", false)] {
        let mut world = World::new(Settings::default());
        world.send(Button::Connect(address.into()));
        world.connect(0);
        let hello: Value = serde_json::from_str(&world.wires[0].up[0]).unwrap();
        assert_eq!(hello["token"].is_string(), is_known, "{hello}");
    }
}

#[test]
fn the_host_hears_of_offers_only_once_they_are_confirmed_and_gets_them_all_despite_a_cut() {
    let (rule, opening_rule) = (Rule::Renju, OpeningRule::Rif);
    let mut world = World::new(Settings { rule, opening_rule, ..Settings::default() });
    let press = |world: &mut World, moves| {
        for point in parse_moves(moves).unwrap() {
            world.send(Event::Board(Input::Press(point)));
            world.drain();
        }
    };
    press(&mut world, "h8 h9 h10");
    for word in [Action::Choose(crate::game::Colour::White), Action::Place(point("h7"))].map(Word) {
        let turn = world.page[1]["turn"].clone();
        world.page_sends(json!({"type": "move", "point": word, "ply": 3, "turn": turn}));
        world.drain();
    }
    let offered = |world: &World| world.game().referee.state().procedure().offers().to_vec();
    press(&mut world, "g8 g9 g8 a1");
    assert_eq!((offered(&world), world.game().offers.0.len()), (vec![], 2));

    world.send(Button::ConfirmOffers);
    world.carry(0, false);
    world.cut(0);
    world.connect(0);
    world.drain();
    assert_eq!(offered(&world), ["g9", "a1"].map(point));
    assert!(world.game().offers.0.is_empty() && !world.game().is_our_turn());
}
