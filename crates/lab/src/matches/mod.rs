//! Matches between two programs. Each opening is played twice, with the seats swapped.

mod game;
mod player;
mod tally;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub use game::{FinishedGame, Forfeit, ForfeitReason, ThinkingTime};
use gomoku_engine::{Engine, Limits, Stop, splitmix64};
use gomoku_rules::{Action, Game, OpeningRule, Rule, Size, State};
pub use player::{Contestant, ContestantEngine};
pub use tally::{ScoreInterval, Sprt, SprtDecision, Tally, elo};

/// What it may cost to find an even opening.
const OPENING_NODES: u64 = 40_000;

/// What holds for both sides.
#[derive(Clone)]
pub struct MatchConditions {
    pub rule: Rule,
    pub size: Size,
    pub opening_rule: OpeningRule,
    /// Taken in turn, where there is no opening rule. If there are none, even ones are made from the seed.
    pub openings: Vec<Game>,
    pub seed: u64,
    pub games: usize,
    /// How many games are played at once.
    pub jobs: usize,
    /// How long past its time a program may answer.
    pub grace: Duration,
    /// A game with this many stones is drawn.
    pub draw_after: Option<usize>,
}

impl MatchConditions {
    fn opening(&self, pair: usize) -> Game {
        if self.opening_rule != OpeningRule::Free {
            return Game::new(State::with_opening_rule(self.rule, self.size, self.opening_rule));
        }
        if !self.openings.is_empty() {
            return self.openings[pair % self.openings.len()].clone();
        }
        let points = Engine::new(1 << 20).balanced_opening(
            (self.rule, self.size),
            3 + pair % 4,
            Limits::nodes(OPENING_NODES),
            splitmix64(self.seed) ^ pair as u64,
            &Stop::default(),
        );
        let mut game = Game::new(State::new(self.rule, self.size));
        for point in points {
            game.play(Action::Place(point)).expect("an opening is made of legal moves");
        }
        game
    }
}

/// Plays the match, and hands over each game as it ends. Once `stop` is raised, the games under way
/// are dropped.
pub fn play(
    contestants: [&Contestant; 2],
    conditions: &MatchConditions,
    stop: &Stop,
    finished: impl FnMut(FinishedGame),
) {
    let (next, (sender, games)) = (&AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        for sender in vec![sender; conditions.jobs.min(conditions.games)] {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let numbers = numbers.take_while(|&number| number < conditions.games);
            let games = numbers.map_while(move |n| game::play(contestants, conditions, n, stop));
            scope.spawn(move || games.map_while(|played| sender.send(played).ok()).count());
        }
        games.into_iter().for_each(finished);
    });
}
