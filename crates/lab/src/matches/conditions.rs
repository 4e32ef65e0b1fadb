//! What holds for both sides of a match, and the openings that its games start from.

use std::time::Duration;

use gomoku_engine::internals::balanced_opening;
use gomoku_engine::{Engine, Limits, Stop, splitmix64};
use gomoku_rules::{Action, Colour, Game, OpeningRule, Rule, Size, State};

/// How many positions may be searched to find an even opening.
const OPENING_NODES: u64 = 40_000;
const OPENING_TABLE_BYTES: usize = 1 << 20;
/// Where Black has fouls, Gomocup calls a draw with this many points left, before a foul can be
/// forced.
const POINTS_LEFT_AT_A_RENJU_DRAW: usize = 25;

/// How a match is played.
#[derive(Clone)]
pub struct MatchConditions {
    /// What wins, and what is forbidden.
    pub rule: Rule,
    /// The size of the board.
    pub size: Size,
    /// Under any opening rule but [`OpeningRule::Free`], the contestants open each game themselves.
    pub opening_rule: OpeningRule,
    /// The openings, which are taken in turn. If there are none, even ones are made from the seed.
    pub openings: Vec<Game>,
    /// Decides the openings that are made, and the contestants' random choices.
    pub seed: u64,
    /// How many games are played in all.
    pub games: usize,
    /// How many games are played at once.
    pub jobs: usize,
    /// How long past its time a contestant may answer.
    pub grace: Duration,
    /// A game with this many stones is drawn.
    pub draw_after: Option<usize>,
}

impl MatchConditions {
    /// Where both games of a pair start. Each opening is played twice, with the seats swapped.
    pub(super) fn opening(&self, pair: usize) -> Game {
        if self.opening_rule != OpeningRule::Free {
            return Game::new(State::with_opening_rule(self.rule, self.size, self.opening_rule));
        }
        if !self.openings.is_empty() {
            return self.openings[pair % self.openings.len()].clone();
        }

        let mut engine = Engine::new(OPENING_TABLE_BYTES);
        let empty = State::new(self.rule, self.size);
        // The openings have three to six stones, in turn.
        let stones = 3 + pair % 4;
        let limits = Limits::nodes(OPENING_NODES);
        let seed = splitmix64(self.seed) ^ pair as u64;
        let moves = balanced_opening(&mut engine, &empty, stones, limits, seed, &Stop::default());
        let mut game = Game::new(empty);
        for point in moves {
            game.play(Action::Place(point)).expect("an opening's moves are legal");
        }
        game
    }

    /// Whether a game has gone on long enough to be called a draw.
    pub(super) fn is_drawn(&self, state: &State) -> bool {
        let mut max_stones = self.size.get().pow(2);
        if self.rule.has_fouls(Colour::Black) {
            max_stones -= POINTS_LEFT_AT_A_RENJU_DRAW;
        }
        if let Some(draw_after) = self.draw_after {
            max_stones = max_stones.min(draw_after);
        }
        let is_opening_over = state.duty().is_none();
        is_opening_over && state.board().stones().count() >= max_stones
    }
}
