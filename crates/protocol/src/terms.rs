//! What kind of game is played: its rules, its board and its clock.

use gomoku_rules::{Game, OpeningRule, Rule, Size, State, Step, TimeControl};
use serde::{Deserialize, Serialize};

use crate::wire;

/// What the maker of a game settles before anyone joins it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Terms {
    /// What wins, and what is forbidden.
    #[serde(default, with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub rule: Rule,
    /// The number of lines each way.
    #[serde(default = "default_size")]
    #[cfg_attr(test, ts(as = "u8"))]
    pub size: Size,
    /// How the first stones are placed, and who gets which colour.
    #[serde(default, with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub opening: OpeningRule,
    /// The players' time, if it is limited.
    #[serde(default, with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub clock: Option<TimeControl>,
}

fn default_size() -> Size {
    Size::DEFAULT
}

impl Terms {
    /// Plays `steps` from the empty board. Returns `None` if one of them is illegal.
    pub fn replay(self, steps: impl IntoIterator<Item = Step>) -> Option<Game> {
        let mut game = Game::new(State::with_opening_rule(self.rule, self.size, self.opening));
        for step in steps {
            game.play(step).ok()?;
        }
        Some(game)
    }
}
