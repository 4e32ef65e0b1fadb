//! A *save* is the move that should have been played in the place of one that loses by force. The
//! rules say what it does against the opponent's attack.

use gomoku_engine::{Line, Stop};
use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::weak_link::{LinkFailure, WeakLink};
use crate::lookahead::{after_line, after_move, after_pass, legal_moves};
use crate::row::{StoneRow, row_hindered, threat_made};
use crate::threat::threat_blocked;
use crate::win::ForcedWin;

/// A side that expects less than this result is far behind. A win is 1, and a loss is 0.
const FAR_BEHIND: f32 = 0.15;
/// The plies (moves of either side) of a counter-attack: the threat, its answer, and the next move.
const COUNTERATTACK_PLIES: usize = 3;

/// The move that should have been played in the place of one that loses by force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// The save, and the moves after it that show what it does. It is never empty.
    pub line: Vec<Point>,
    /// What it does.
    pub idea: SaveIdea,
    /// The opponent's strongest row that it blocks, if it blocks an open two or more.
    pub blocks: Option<StoneRow>,
    /// Whether the engine's estimate is that the opponent would still be far ahead.
    pub stays_far_behind: bool,
}

/// What a [`Save`] does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SaveIdea {
    /// It starts this win, which comes before the opponent's.
    Wins(Attack),
    /// It spoils the opponent's attack.
    Breaks(WeakLink),
    /// It makes a four or an open three, which the opponent must answer first.
    Counterattacks {
        /// That threat.
        makes: StoneRow,
        /// How the player's next move then spoils the attack, if the rules show that.
        then_breaks: Option<WeakLink>,
    },
    /// It threatens a forced win, which starts at this point.
    Threatens(Point),
    /// The rules show nothing that it does.
    Other,
}

/// A losing move's positions, and the attack that it allows.
#[derive(Clone, Copy)]
pub(super) struct Danger<'a> {
    pub before: &'a State,
    pub after: &'a State,
    pub attack: &'a Attack,
}

impl Danger<'_> {
    /// Where the attack fails if these `moves` are played in the place of the losing one.
    fn weak_link_after(&self, moves: &[Point]) -> Option<WeakLink> {
        let defended = after_line(self.before, moves).ok()?;
        WeakLink::find(self.after, self.attack, defended.board())
    }

    /// The moves that spoil the attack in a way that a player can see beforehand.
    pub fn plain_defences(&self) -> Vec<Point> {
        // A stone spoils only what it shares a five with.
        const REACH: usize = 4;
        let is_near =
            |point: &Point| self.attack.line.iter().any(|played| played.distance(*point) <= REACH);
        let is_plain = |point: &Point| {
            self.weak_link_after(&[*point]).is_some_and(|link| link.is_in_plain_view())
        };
        legal_moves(self.before).filter(is_near).filter(is_plain).collect()
    }
}

impl Save {
    /// Where it is.
    pub fn point(&self) -> Point {
        self.line[0]
    }

    /// The first move of the engine's `best` line in `state`, as a defence against the `danger`.
    /// A foul is no such danger, since it loses by itself.
    pub(super) fn from_line(
        state: &State,
        best: &Line,
        danger: Option<Danger>,
        stop: &Stop,
    ) -> Self {
        let point = best.moves[0];
        let threat = threat_made(state, point);
        let counterattack = &best.moves[..best.moves.len().min(COUNTERATTACK_PLIES)];
        let mut line = if threat.is_some() { counterattack.to_vec() } else { vec![point] };

        let weak_link = danger.and_then(|danger| danger.weak_link_after(&[point]));
        let idea = match (weak_link, threat) {
            (Some(link), threat) => {
                if let (None, Some(danger)) = (threat, danger) {
                    // The attack is shown as far as it gets.
                    let is_playable = !matches!(link.failure, LinkFailure::Taken(_));
                    line.extend(&danger.attack.line[..link.ply + usize::from(is_playable)]);
                }
                SaveIdea::Breaks(link)
            }
            (None, Some(makes)) => {
                let danger = danger.filter(|_| counterattack.len() == COUNTERATTACK_PLIES);
                let then_breaks = danger.and_then(|danger| danger.weak_link_after(counterattack));
                SaveIdea::Counterattacks { makes, then_breaks }
            }
            (None, None) => match ForcedWin::find(&after_pass(&after_move(state, point)), stop) {
                Some(win) => SaveIdea::Threatens(win.line[0]),
                None => SaveIdea::Other,
            },
        };
        let blocks = threat_blocked(state, point).or_else(|| row_hindered(state, point));
        Self { line, idea, blocks, stays_far_behind: best.score.expectation() < FAR_BEHIND }
    }

    /// The first move of the player's own `win`.
    pub(super) fn from_win(win: Attack) -> Self {
        Self {
            line: win.line.clone(),
            idea: SaveIdea::Wins(win),
            blocks: None,
            stays_far_behind: false,
        }
    }

    /// The move of the opponent's attack that it spoils, if the rules show one.
    pub fn weak_link(&self) -> Option<&WeakLink> {
        match &self.idea {
            SaveIdea::Breaks(link) => Some(link),
            SaveIdea::Counterattacks { then_breaks, .. } => then_breaks.as_ref(),
            SaveIdea::Wins(_) | SaveIdea::Threatens(_) | SaveIdea::Other => None,
        }
    }
}
