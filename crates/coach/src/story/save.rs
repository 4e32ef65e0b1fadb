//! A *save* is the move that should have been played in the place of one that loses by force. The
//! rules say what it does against the opponent's attack.

use gomoku_engine::{Line, Score, Stop};
use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::weak_link::{LinkFailure, WeakLink};
use crate::lookahead::{after_line, after_move, after_pass, legal_moves};
use crate::row::{RowShape, StoneRow, rows_blocked, rows_made, standing_row, threat_made};
use crate::threat::threat_blocked;
use crate::win::ForcedWin;

/// A side that expects less than this result is far behind. A win is 1, and a loss is 0.
const FAR_BEHIND: f32 = 0.15;
/// A counter-attack is shown for at most this many plies, which are moves of either side.
const MAX_COUNTERATTACK_PLIES: usize = 7;
/// The plies of the simplest counter-attack: the threat, its answer, and the defence.
const ONE_THREAT_PLIES: usize = 3;
/// A win of at most this many plies is the plainest reason for a move.
const SHORT_WIN_PLIES: usize = 9;

/// The move that should have been played in the place of one that loses by force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// The save, and the moves after it that show what it does. It is never empty.
    pub line: Vec<Point>,
    /// What it does.
    pub idea: SaveIdea,
    /// The four or open three that it makes, if it makes one.
    pub makes: Option<StoneRow>,
    /// The opponent's four or open three that it blocks, if it blocks one.
    pub blocks: Option<StoneRow>,
    /// A lesser row of the opponent's that it blocks, and that the losing move leaves free.
    pub also_blocks: Option<StoneRow>,
    /// The player's own open two or closed three that it makes, if it makes no threat.
    pub builds: Option<StoneRow>,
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
    /// It gains time by a threat. Its whole line then spoils this move of the attack, if the rules
    /// show one.
    Counterattacks(Option<WeakLink>),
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

    /// The attack up to its weak `link`. That move is included only if it can still be played, and
    /// leaves the defender no threat to answer.
    fn attack_as_far_as(&self, link: &WeakLink) -> &[Point] {
        let is_shown = match link.failure {
            LinkFailure::Taken(_) | LinkFailure::Blocked(RowShape::OpenFour | RowShape::Five) => {
                false
            }
            LinkFailure::Blocked(_) | LinkFailure::HalfBlocked | LinkFailure::CounterFour => true,
        };
        &self.attack.line[..link.ply + usize::from(is_shown)]
    }

    /// The attacker's row, other than a `threat`, that a stone at `point` blocks and the losing move
    /// does not.
    fn row_left_free_but_for(&self, point: Point, threat: Option<&StoneRow>) -> Option<StoneRow> {
        let is_left_free = |row: &StoneRow| {
            standing_row(self.after, self.attack.winner, &row.stones).as_ref() == Some(row)
        };
        rows_blocked(self.before, point)
            .into_iter()
            .find(|row| row.shape >= RowShape::OpenTwo && Some(row) != threat && is_left_free(row))
    }

    /// The moves that block one of the rows which meet at the attack's decisive move.
    pub fn defences_of_finish(&self) -> Vec<Point> {
        let mut defences = self.plain_defences();
        defences.retain(|&point| {
            self.weak_link_after(&[point]).is_some_and(|link| link.ply == self.attack.finish.ply)
        });
        defences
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
        let weak_link = danger.and_then(|danger| danger.weak_link_after(&[point]));
        // A long win is told only if there is no plainer reason for the move.
        if let Score::WinIn(plies) = best.score
            && (plies <= SHORT_WIN_PLIES || weak_link.is_none())
            && let Some(win) = ForcedWin::from_search(state, best, stop)
            && let Some(attack) = Attack::describe(state, &win.line)
        {
            return Self::from_win(attack);
        }

        let makes = threat_made(state, point);
        let mut line = vec![point];
        let idea = match (weak_link, danger) {
            (link, _) if makes.is_some() => {
                line = forcing_start_of(state, &best.moves).to_vec();
                // In a longer line, it may be any of the stones that spoils the attack.
                let later_link =
                    || danger.filter(|_| line.len() == ONE_THREAT_PLIES)?.weak_link_after(&line);
                link.map_or_else(|| SaveIdea::Counterattacks(later_link()), SaveIdea::Breaks)
            }
            (Some(link), Some(danger)) => {
                line.extend(danger.attack_as_far_as(&link));
                end_at_counter_threat(state, &mut line);
                SaveIdea::Breaks(link)
            }
            _ => match ForcedWin::find(&after_pass(&after_move(state, point)), stop) {
                Some(win) => SaveIdea::Threatens(win.line[0]),
                None => SaveIdea::Other,
            },
        };
        let blocks = threat_blocked(state, point);
        let also_blocks =
            danger.and_then(|danger| danger.row_left_free_but_for(point, blocks.as_ref()));
        let strongest = rows_made(state, point).into_iter().next();
        let builds =
            strongest.filter(|row| matches!(row.shape, RowShape::OpenTwo | RowShape::Three));
        let stays_far_behind = best.score.expectation() < FAR_BEHIND;
        Self { line, idea, makes, blocks, also_blocks, builds, stays_far_behind }
    }

    /// The first move of the player's own `win`.
    pub(crate) fn from_win(win: Attack) -> Self {
        Self {
            line: win.line.clone(),
            idea: SaveIdea::Wins(win),
            makes: None,
            blocks: None,
            also_blocks: None,
            builds: None,
            stays_far_behind: false,
        }
    }

    /// The move of the opponent's attack that it spoils, if the rules show one.
    pub fn weak_link(&self) -> Option<&WeakLink> {
        match &self.idea {
            SaveIdea::Breaks(link) => Some(link),
            SaveIdea::Counterattacks(link) => link.as_ref(),
            SaveIdea::Wins(_) | SaveIdea::Threatens(_) | SaveIdea::Other => None,
        }
    }
}

/// Ends a `line` at the first move of the side to move that makes a threat. The opponent could not go
/// on as before after that.
fn end_at_counter_threat(state: &State, line: &mut Vec<Point>) {
    let is_threat = |&ply: &usize| {
        after_line(state, &line[..ply])
            .is_ok_and(|reached| threat_made(&reached, line[ply]).is_some())
    };
    if let Some(ply) = (0..line.len()).step_by(2).find(is_threat) {
        line.truncate(ply + 1);
    }
}

/// The start of a `line`, up to and including the first move of the side to move that makes no
/// threat.
pub(super) fn forcing_start_of<'a>(state: &State, line: &'a [Point]) -> &'a [Point] {
    let line = &line[..line.len().min(MAX_COUNTERATTACK_PLIES)];
    let is_quiet = |&ply: &usize| {
        after_line(state, &line[..ply])
            .is_ok_and(|reached| threat_made(&reached, line[ply]).is_none())
    };
    let first_quiet = (0..line.len()).step_by(2).find(is_quiet);
    &line[..first_quiet.map_or(line.len(), |ply| ply + 1)]
}
