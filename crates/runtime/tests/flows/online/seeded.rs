//! Random games in which the network, the players and the host all misbehave.
//!
//! Whatever happens in a run, both apps must end up with the game that the host has.

use std::collections::HashSet;

use gomoku_protocol::{EndReason, GameSnapshot, Offer};
use gomoku_record::GameResult;
use gomoku_rules::{Action, OpeningRule, Rule, Seat, Size, TimeControl};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;

const EVENTS_IN_A_RUN: usize = 500;
/// Killing the host may give a player back this many milliseconds.
const CRASH_REFUND_MS: u32 = 2500;

/// One random game, from the invitation to the last check.
struct Run {
    world: World,
    random: StdRng,
    seed: u64,
    /// The secret by which the host knows each player.
    tokens: [String; 2],
    /// Each player's second connection, as from a tab in a browser.
    tabs: [Option<ClientId>; 2],
    /// Whether each player has been shown the game under way, and has tried to take a step in it.
    has_played: [bool; 2],
    /// How many lines of chat there have been. Each says its number, so no two are alike.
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
        let token = |player| world.app(player).cx.settings.online_seat.clone().unwrap().token;
        let tokens = [token(ANN), token(BO)];
        Self { world, random, seed, tokens, tabs: [None; 2], has_played: [false; 2], lines_said: 0 }
    }

    /// Lets one random thing happen. It takes the run by value, since a restart consumes the host.
    fn next_event(mut self) -> Self {
        let player = self.random.random_range(0..2);
        let is_connected = self.world.clients[player].id.is_some();
        // The width of each range is how likely its event is.
        match self.random.random_range(0..400) {
            0..2 => return self.disturb_host(CRASH_REFUND_MS, Self::kill_host),
            2..4 => return self.disturb_host(0, Self::freeze_host),
            4..6 => return self.disturb_host(0, Self::change_date),
            6 => self.play_with_failing_disk(),
            7 => self.stay_away_until_claimed(player),
            8..10 => self.world.restart_app(player),
            10..12 => self.world.send(player, OnlineEvent::ShowLists),
            12..15 => self.toggle_tab(player),
            15..20 => self.world.disconnect(player),
            20..70 if !is_connected => self.world.connect(player),
            // For a connected player, this also takes the range of the arm above.
            20..260 => self.world.deliver_one(player),
            260..310 => {
                self.world.wait_ms(self.random.random_range(0..1000));
            }
            _ => self.play(player),
        }
        self
    }

    /// Connects a client that is neither app, and has it follow the game.
    fn open_tab(&mut self, token: Option<String>) -> ClientId {
        let world = &mut self.world;
        let id = world.next_number();
        world.host.connect(id, None);
        let hello = json!({"type": "hello", "version": 1, "token": token});
        let follow = json!({"type": "follow", "game": world.game_id});
        for message in [hello, follow] {
            world.host.receive(id, serde_json::from_value(message).unwrap(), world.now);
        }
        id
    }

    fn toggle_tab(&mut self, player: usize) {
        match self.tabs[player].take() {
            Some(tab) => self.world.host.disconnect(tab, self.world.now),
            None => self.tabs[player] = Some(self.open_tab(Some(self.tokens[player].clone()))),
        }
    }

    /// The game as the host has it, seen by a passing spectator. The test fails if the game has
    /// vanished.
    fn game_at_host(&mut self) -> GameSnapshot {
        self.world.wait_ms(0);
        let spectator = self.open_tab(None);
        let messages = self.world.wait_ms(0);
        self.world.host.disconnect(spectator, self.world.now);
        let Some(game) = messages.into_iter().rfind(|message| message["type"] == "game") else {
            panic!("seed {}: no game", self.seed);
        };
        serde_json::from_value(game).unwrap()
    }

    /// Does something to the host, and checks that it has lost no step, has taken no time from a
    /// clock, and has given a clock at most `refund` milliseconds.
    fn disturb_host(mut self, refund: u32, disturbance: fn(Self) -> Self) -> Self {
        let before = self.game_at_host();
        let mut run = disturbance(self);
        let after = run.game_at_host();
        assert_eq!(before.steps, after.steps, "seed {}", run.seed);
        for (old, new) in before.players.iter().flatten().zip(after.players.iter().flatten()) {
            let old_time = old.time_left.unwrap_or(0);
            let new_time = new.time_left.unwrap_or(0);
            let is_fair = (old_time..=old_time + refund).contains(&new_time);
            assert!(is_fair, "seed {}: {old_time} ms became {new_time}", run.seed);
        }
        run
    }

    /// Time passes in which the host does not run.
    fn freeze_host(mut self) -> Self {
        let time = Duration::from_secs(self.random.random_range(1..100));
        self.world.now.instant += time;
        self.world.now.wall += time;
        self
    }

    fn kill_host(self) -> Self {
        let mut run = self.freeze_host();
        run.world.host = run.world.host.restarted(run.world.now);
        run.tabs = [None; 2];
        run.world.disconnect(ANN);
        run.world.disconnect(BO);
        run
    }

    /// The calendar jumps forward or back, by up to 40 days.
    fn change_date(mut self) -> Self {
        let jump = Duration::from_secs(self.random.random_range(0..40 * 86_400));
        let wall = self.world.now.wall;
        self.world.now.wall = if self.random.random() { wall + jump } else { wall - jump };
        self
    }

    /// The players go on for a while, though the host's disk refuses to write.
    fn play_with_failing_disk(&mut self) {
        self.world.host.storage().execute("PRAGMA query_only = 1");
        for player in [ANN, BO, ANN, BO] {
            self.play(player);
            self.world.deliver_all();
            self.world.wait_ms(3000);
        }
        self.world.host.storage().execute("PRAGMA query_only = 0");
        self.world.wait_ms(1000);
    }

    fn stay_away_until_claimed(&mut self, player: usize) {
        let opponent = if player == ANN { BO } else { ANN };
        self.world.restart_app(player);
        // A win can be claimed after two minutes of absence.
        self.world.wait_ms(130_000);
        self.world.deliver_all();
        self.world.send(opponent, GameEvent::ClaimWin);
    }

    /// Does something that the game screen offers, or goes back to the game.
    fn play(&mut self, player: usize) {
        let Some(game) = self.world.app(player).online.game() else {
            self.world.send(player, OnlineEvent::Visit(self.world.game_id.clone()));
            return;
        };
        match (self.random.random_range(0..200), game.opponents_offer()) {
            (0, _) => {
                self.world.send(player, GameEvent::Abort);
                self.world.send(player, GameEvent::ConfirmAbort);
            }
            (1..10, _) => self.world.send(player, GameEvent::ClaimWin),
            (10..17, _) => self.world.send(player, GameEvent::Offer(Offer::Takeback)),
            (17..20, _) => self.world.send(player, GameEvent::Offer(Offer::Draw)),
            (20..30, _) => {
                self.lines_said += 1;
                self.world.send(player, OnlineEvent::Say(self.lines_said.to_string()));
            }
            (30..60, Some(offer)) => self.world.send(player, GameEvent::Accept(offer)),
            (60..90, Some(offer)) => self.world.send(player, GameEvent::Decline(offer)),
            _ => self.take_random_step(player),
        }
    }

    /// Makes one of an opening's choices if there is any, and otherwise chooses a legal point.
    fn take_random_step(&mut self, player: usize) {
        let game = self.world.game(player);
        if !game.is_users_turn() {
            return;
        }
        let state = game.referee.state();
        let choices =
            game.snapshot.position.choices.iter().filter(|&&choice| choice != Action::Pass);
        let points = state.size().points().filter(|&point| state.check(point).is_ok());
        let actions_on_board = points.map(|point| state.action_at(point));
        let choice = choices.copied().choose(&mut self.random);
        match choice.or_else(|| actions_on_board.choose(&mut self.random)) {
            Some(Action::Offer(point)) => {
                self.world.send(player, Event::Board(Input::Press(point)));
                self.world.send(player, GameEvent::ConfirmFifthMoves);
            }
            Some(action) => {
                self.has_played[player] = true;
                self.world.send(player, GameEvent::Act(action));
            }
            None => {}
        }
    }

    /// Brings both players back, and checks what they find. Returns the game as the host has it.
    fn finish(mut self) -> GameSnapshot {
        for player in [ANN, BO] {
            self.world.send(player, OnlineEvent::Connect(self.world.link()));
            self.world.connect(player);
        }
        self.world.deliver_all();
        self.world.wait_ms(1000);
        self.world.deliver_all();
        let at_host = self.game_at_host();
        self.world.deliver_all();
        self.check_player(ANN, Seat::First, &at_host);
        self.check_player(BO, Seat::Second, &at_host);
        at_host
    }

    fn check_player(&mut self, player: usize, seat: Seat, at_host: &GameSnapshot) {
        let seed = self.seed;
        let game = self.world.game(player);
        assert_eq!(game.snapshot.steps, at_host.steps, "seed {seed}");
        assert_eq!(game.seat(), Some(seat), "seed {seed}");
        assert!(self.world.session(player).outbox.is_empty(), "seed {seed}");

        let own_colour = game.snapshot.you;
        let has_lost = match at_host.result {
            Some(GameResult::Win(winner)) => own_colour != Some(winner),
            Some(GameResult::Draw) | None => false,
        };
        assert!(self.has_played[player] || !has_lost, "seed {seed}: lost a game unseen");
        let distinct_lines: HashSet<_> = game.chat.iter().map(|line| &line.text).collect();
        assert_eq!(distinct_lines.len(), game.chat.len(), "seed {seed}: a line was said twice");

        let copies = &self.world.app(player).cx.recent.games;
        let lengths: Vec<_> = copies.iter().map(|copy| copy.record.main_line().count()).collect();
        let is_kept = !at_host.steps.is_empty() && !game.is_aborted();
        let expected_lengths = if is_kept { vec![at_host.steps.len()] } else { vec![] };
        assert_eq!(lengths, expected_lengths, "seed {seed}");

        self.world.send_and_deliver(player, OnlineEvent::ShowLists);
        let lists = &self.world.session(player).lists;
        let list = if at_host.ending.is_some() { &lists.finished } else { &lists.yours };
        assert_eq!(list.len(), 1, "seed {seed}: the game is listed");
    }
}

/// `GOMOKU_NETWORK_RUNS` sets how many runs there are.
#[test]
fn both_ends_agree_whatever_the_network_does() {
    let runs = std::env::var("GOMOKU_NETWORK_RUNS").map_or(60, |runs| runs.parse().unwrap());
    let mut games = Vec::new();
    for seed in 0..runs {
        let mut run = Run::new(seed);
        for _ in 0..EVENTS_IN_A_RUN {
            run = run.next_event();
        }
        games.push(run.finish());
    }
    let steps: usize = games.iter().map(|game| game.steps.len()).sum();
    assert!(steps > 5 * games.len(), "the games got under way: {steps} steps");
    for ending in [EndReason::Time, EndReason::Abandoned, EndReason::Aborted] {
        assert!(games.iter().any(|game| game.ending == Some(ending)), "none ended as {ending:?}");
    }
}
