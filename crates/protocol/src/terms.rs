//! What kind of game is played: its rules, its board and its clock.

use std::time::Duration;

use gomoku_rules::{Game, OpeningRule, Rule, Size, State, Step, TimeControl};
use serde::{Deserialize, Serialize};

use super::Word;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(with = "RuleName", default)]
    pub rule: Rule,
    #[serde(default = "default_size")]
    pub size: Size,
    #[serde(with = "OpeningName", default)]
    pub opening: OpeningRule,
    pub clock: Option<Clock>,
}

fn default_size() -> Size {
    Size::DEFAULT
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rule", rename_all = "kebab-case")]
enum RuleName {
    Freestyle,
    Standard,
    Renju,
    Caro,
    CaroExact,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "OpeningRule", rename_all = "kebab-case")]
enum OpeningName {
    Free,
    Pro,
    LongPro,
    Swap,
    Swap1,
    Swap2,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

/// In seconds. With `each_move`, `total` is the time for each move, and there is no increment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub total: u32,
    #[serde(default)]
    pub increment: u32,
    #[serde(default)]
    pub each_move: bool,
}

impl Terms {
    pub fn new_game(self) -> Game {
        Game::new(State::with_opening_rule(self.rule, self.size, self.opening))
    }

    /// The game after these steps, each with its milliseconds. `None` if one is illegal.
    pub fn replay(self, steps: impl IntoIterator<Item = (Word, u32)>) -> Option<Game> {
        let mut game = self.new_game();
        for (Word(action), took) in steps {
            game.play(Step { action, took: Some(Duration::from_millis(took.into())) }).ok()?;
        }
        Some(game)
    }

    pub fn time_control(self) -> Option<TimeControl> {
        let Clock { total, increment, each_move } = self.clock?;
        let [total, increment] = [total, increment].map(|it| Duration::from_secs(it.into()));
        Some(if each_move {
            TimeControl::Move(total)
        } else {
            TimeControl::Game { total, increment }
        })
    }
}
