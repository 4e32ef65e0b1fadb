//! Random games in which the network, the players and the host all misbehave.

use std::collections::HashSet;

use gomoku_app::services::online::{Exit, TableEvent};
use gomoku_protocol::{EndReason, GameSnapshot, Offer};
use gomoku_record::GameResult;
use gomoku_rules::TimeControl;
use gomoku_rules::{Action, Duty, OpeningRule, Rule, Seat, Size};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;

const EVENTS: usize = 500;
/// A kill may give a player back this many milliseconds.
const CRASH_REFUND: u32 = 2500;

struct Run {
    world: World,
    random: StdRng,
    seed: u64,
    tokens: [String; 2],
    /// Second connections of the same players.
    tabs: [Option<ClientId>; 2],
    /// Whether each player has been shown the game under way, and has tried to take a step in it.
    has_played: [bool; 2],
    lines_said: usize,
}

impl Run {
    fn new(seed: u64) -> Self {
        let mut random = StdRng::seed_from_u64(seed);
        let world = World::new(Settings {
            rule: *Rule::ALL.choose(&mut random).unwrap(),
            opening_rule: *OpeningRule::ALL.choose(&mut random).unwrap(),
            clock: random.random_bool(0.6).then_some(TimeControl::minutes(1, 1)),
            size: Size::MIN,
            ..Settings::default()
        });
        let token = |end: &End| end.app.cx.settings.online_seat.clone().unwrap().token;
        let tokens = world.ends.each_ref().map(token);
        Self { world, random, seed, tokens, tabs: [None; 2], has_played: [false; 2], lines_said: 0 }
    }

    /// Connects a client that is neither app, and has it follow the game.
    fn open_tab(&mut self, token: Option<String>) -> ClientId {
        let world = &mut self.world;
        world.count += 1;
        world.host.connect(world.count, None);
        let hello = json!({"type": "hello", "version": 1, "token": token});
        for message in [hello, json!({"type": "follow", "game": world.game})] {
            world.host.receive(world.count, serde_json::from_value(message).unwrap(), world.now);
        }
        world.count
    }

    /// The game as the host has it, which must never have vanished.
    fn truth(&mut self) -> GameSnapshot {
        self.world.wait(0);
        let spectator = self.open_tab(None);
        let told = self.world.wait(0);
        self.world.host.disconnect(spectator, self.world.now);
        let game = told.into_iter().rfind(|it| it["type"] == "game");
        serde_json::from_value(game.unwrap_or_else(|| panic!("seed {}: no game", self.seed)))
            .unwrap()
    }

    /// Does something to the host. It may take no time from a clock, and give only `refund`.
    fn trouble_host(mut self, refund: u32, warning: impl FnOnce(Self) -> Self) -> Self {
        let before = self.truth();
        let mut run = warning(self);
        let after = run.truth();
        assert_eq!(before.steps, after.steps, "seed {}", run.seed);
        for (was, is) in before.players.iter().flatten().zip(after.players.iter().flatten()) {
            let (was, is) = (was.time_left.unwrap_or(0), is.time_left.unwrap_or(0));
            assert!((was..=was + refund).contains(&is), "seed {}: {was} ms became {is}", run.seed);
        }
        run
    }

    fn freeze(mut self) -> Self {
        let time = Duration::from_secs(self.random.random_range(1..100));
        self.world.now.instant += time;
        self.world.now.wall += time;
        self
    }

    fn kill_host(self) -> Self {
        let mut run = self.freeze();
        run.world.host = run.world.host.restarted(run.world.now);
        run.tabs = [None; 2];
        [ANN, BO].into_iter().for_each(|end| run.world.cut(end));
        run
    }

    fn set_date(mut self) -> Self {
        let jump = Duration::from_secs(self.random.random_range(0..40 * 86_400));
        let wall = self.world.now.wall;
        self.world.now.wall = if self.random.random() { wall + jump } else { wall - jump };
        self
    }

    /// The players go on for a while with a disk that refuses.
    fn refuse_disk(&mut self) {
        self.world.host.storage().execute("PRAGMA query_only = 1");
        for end in [ANN, BO, ANN, BO] {
            self.play(end);
            self.world.drain();
            self.world.wait(3000);
        }
        self.world.host.storage().execute("PRAGMA query_only = 0");
        self.world.wait(1000);
    }

    fn toggle_tab(&mut self, end: usize) {
        match self.tabs[end].take() {
            Some(tab) => self.world.host.disconnect(tab, self.world.now),
            None => self.tabs[end] = Some(self.open_tab(Some(self.tokens[end].clone()))),
        }
    }

    /// Does what the screen offers, or goes back to the table.
    fn play(&mut self, end: usize) {
        let session = self.world.ends[end].app.online.session.as_ref();
        let Some(game) = session.and_then(|it| it.game.as_ref()) else {
            return self.world.send(end, Button::Visit(self.world.game.clone()));
        };
        let random = &mut self.random;
        let state = game.referee.state();
        let offer = *[Offer::Takeback, Offer::Takeback, Offer::Draw].choose(random).unwrap();
        let choice = game
            .snapshot
            .position
            .choices
            .iter()
            .filter(|&&choice| choice != Action::Pass)
            .choose(random);
        let point = state.size().points().filter(|&it| state.check(it).is_ok()).choose(random);
        let events = match (random.random_range(0..200), game.their_offer(), choice, point) {
            (0, ..) => vec![TableEvent::Consider(Exit::Abort), TableEvent::Confirm(Exit::Abort)],
            (1..10, ..) => vec![TableEvent::Claim],
            (10..20, ..) => vec![TableEvent::Offer(offer)],
            (20..30, ..) => {
                self.lines_said += 1;
                vec![TableEvent::Say(self.lines_said.to_string())]
            }
            (30..60, Some(what), ..) => vec![TableEvent::Accept(what)],
            (60..90, Some(what), ..) => vec![TableEvent::Decline(what)],
            _ if !game.is_our_turn() => Vec::new(),
            (_, _, Some(choice), _) => vec![TableEvent::Act(*choice)],
            (.., Some(point)) if matches!(state.duty(), Some(Duty::Offer(_))) => {
                vec![TableEvent::ToggleOffer(point), TableEvent::ConfirmFifthMoves]
            }
            (.., point) => Vec::from_iter(point.map(|it| TableEvent::Act(Action::Place(it)))),
        };
        self.has_played[end] |= events.iter().any(|it| matches!(it, TableEvent::Act(_)));
        events.into_iter().for_each(|event| self.world.send(end, event));
    }

    fn next_event(mut self) -> Self {
        let end = self.random.random_range(0..2);
        match self.random.random_range(0..400) {
            0..2 => return self.trouble_host(CRASH_REFUND, Self::kill_host),
            2..4 => return self.trouble_host(0, |run| run.freeze()),
            4..6 => return self.trouble_host(0, Self::set_date),
            6 => self.refuse_disk(),
            7 => {
                self.world.restart_app(end);
                self.world.wait(130_000);
                self.world.drain();
                self.world.send(1 - end, TableEvent::Claim);
            }
            8..10 => self.world.restart_app(end),
            10..12 => self.world.send(end, Button::ShowLists),
            12..15 => self.toggle_tab(end),
            15..20 => self.world.cut(end),
            20..70 if self.world.ends[end].client.is_none() => self.world.connect(end),
            20..260 => drop(self.world.carry(end)),
            260..310 => drop(self.world.wait(self.random.random_range(0..1000))),
            _ => self.play(end),
        }
        self
    }

    /// Brings both players back, and checks what they find. Returns the game.
    fn finish(mut self) -> GameSnapshot {
        let seed = self.seed;
        for end in [ANN, BO] {
            self.world.send(end, Button::Connect(format!("club.example/#{}", self.world.game)));
            self.world.connect(end);
        }
        self.world.drain();
        self.world.wait(1000);
        self.world.drain();
        let truth = self.truth();
        self.world.drain();
        for (end, seat) in [(ANN, Seat::First), (BO, Seat::Second)] {
            let game = self.world.game(end);
            assert_eq!(
                (&game.snapshot.steps, game.seat()),
                (&truth.steps, Some(seat)),
                "seed {seed}"
            );
            assert!(self.world.session(end).outbox.is_empty(), "seed {seed}");
            let has_lost = matches!(truth.result, Some(GameResult::Win(winner)) if game.snapshot.you != Some(winner));
            assert!(self.has_played[end] || !has_lost, "seed {seed}: lost a game unseen");
            let lines: HashSet<_> = game.chat.iter().map(|line| &line.text).collect();
            assert_eq!(lines.len(), game.chat.len(), "seed {seed}: a line was said twice");
            let copies = &self.world.ends[end].app.cx.recent.games;
            let saved = Vec::from_iter(copies.iter().map(|it| it.record.main_line().count()));
            let is_kept = !truth.steps.is_empty() && !game.is_aborted();
            assert_eq!(saved, Vec::from_iter(is_kept.then_some(truth.steps.len())), "seed {seed}");

            self.world.act(end, Button::ShowLists);
            let listing = &self.world.session(end).listing;
            let listed = if truth.ending.is_some() { &listing.finished } else { &listing.yours };
            assert_eq!(listed.len(), 1, "seed {seed}: the game is listed");
        }
        truth
    }
}

/// `GOMOKU_NETWORK_RUNS` sets how many.
#[test]
fn both_ends_agree_whatever_the_network_does() {
    let runs = std::env::var("GOMOKU_NETWORK_RUNS").map_or(60, |it| it.parse().unwrap());
    let play = |seed| (0..EVENTS).fold(Run::new(seed), |run, _| run.next_event()).finish();
    let games: Vec<_> = (0..runs).map(play).collect();
    let steps: usize = games.iter().map(|game| game.steps.len()).sum();
    assert!(steps > 5 * games.len(), "the games got under way: {steps} steps");
    for ending in [EndReason::Time, EndReason::Abandoned, EndReason::Aborted] {
        assert!(games.iter().any(|game| game.ending == Some(ending)), "none ended as {ending:?}");
    }
}
