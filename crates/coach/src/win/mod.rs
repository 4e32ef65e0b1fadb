//! A proved forced win, with a line that shows it.
//!
//! The engine's *solver* proves wins in which every move is a threat. Its *search* also finds those
//! that need a quiet move. In a line, the loser's replies are *natural*: each works against what the
//! winner threatens, and none is a four that merely delays the end. A *ply* is a move of either
//! side.

mod kind;
mod play_out;

use gomoku_engine::{Line, Score, Stop, WinBy};
use gomoku_rules::{Colour, Point, State};
pub use kind::WinKind;
use kind::{means_of_win, name_of_win};
use serde::{Deserialize, Serialize};

use crate::lookahead::after_move;
use crate::search::{SHORTENING_NODES, STANDARD_NODES, best_line, prove_short_win, prove_win};
use crate::threat::threats_of;

/// How many nodes the solver gets for an ordinary question.
pub const SOLVER_NODES: u64 = 30_000;
/// How many nodes the solver gets where there is reason to expect a win.
const EXPECTED_WIN_NODES: u64 = 10 * SOLVER_NODES;

/// No win by threats is shorter than a double three, which takes this many plies.
const FEWEST_PLIES_BY_THREATS: usize = 5;
/// A win with a quiet move takes at least that move, a reply, and a double three's plies.
const FEWEST_PLIES_WITH_QUIET_MOVE: usize = 2 + FEWEST_PLIES_BY_THREATS;

/// A forced win that the solver or the search has proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ForcedWin {
    /// What a player would call it.
    pub kind: WinKind,
    /// The side that wins, which is to move.
    pub winner: Colour,
    /// The winner's moves, with natural replies. It ends in five, or in a four that Black may not
    /// block, and so is never empty.
    pub line: Vec<Point>,
    /// The stones on the board that the first move joins into a five, fours or open threes.
    pub stones: Vec<Point>,
}

impl ForcedWin {
    /// A win for the side to move, if the solver proves one quickly. It may be far from the
    /// shortest, so [`shorten`](Self::shorten) it before it is shown.
    pub fn find(state: &State, stop: &Stop) -> Option<Self> {
        Self::find_within(SOLVER_NODES, state, stop)
    }

    /// A win for the side to move, with ten times the usual effort. This is for positions in which
    /// there is reason to expect one.
    pub(crate) fn find_with_effort(state: &State, stop: &Stop) -> Option<Self> {
        Self::find_within(EXPECTED_WIN_NODES, state, stop)
    }

    /// A win for the side to move: by fours if there is one, since that is the quicker to prove.
    pub(crate) fn find_within(nodes: u64, state: &State, stop: &Stop) -> Option<Self> {
        [WinBy::Fours, WinBy::Threats].into_iter().find_map(|by| {
            let line = prove_win(state, by, nodes, stop)?;
            Self::from_line(state, Some(by), line)
        })
    }

    /// Whether the solver or the search finds a win for the side to move.
    pub(crate) fn exists(state: &State, stop: &Stop) -> bool {
        let is_win = |best: Line| matches!(best.score, Score::WinIn(_));
        Self::find(state, stop).is_some()
            || best_line(state, STANDARD_NODES, stop).is_some_and(is_win)
    }

    /// A short win for the side to move, if either the solver or the search finds one. Where there
    /// is none, this costs a whole search more than [`find`](Self::find).
    pub fn find_short(state: &State, stop: &Stop) -> Option<Self> {
        match Self::find(state, stop) {
            Some(win) => Some(win.shorten(state, stop)),
            None => Self::find_by_search(state, stop),
        }
    }

    /// A short win for the side to move, if a search of the usual length sees one.
    pub(crate) fn find_by_search(state: &State, stop: &Stop) -> Option<Self> {
        Self::from_search(state, &best_line(state, STANDARD_NODES, stop)?, stop)
    }

    /// The shortest win that can be found quickly in `state`, which is this win's position, against
    /// the most stubborn natural replies. Its first move and its kind may be other ones.
    pub fn shorten(self, state: &State, stop: &Stop) -> Self {
        self.shorten_within(SHORTENING_NODES, state, stop)
    }

    /// Shortens a win as [`shorten`](Self::shorten) does. The solver and the search each get
    /// `nodes`.
    pub(crate) fn shorten_within(self, nodes: u64, state: &State, stop: &Stop) -> Self {
        let by_solver = self.shorten_by_solver(nodes, state, stop);
        if by_solver.line.len() <= FEWEST_PLIES_WITH_QUIET_MOVE {
            return by_solver;
        }
        let by_search = best_line(state, nodes, stop)
            .filter(
                |best| matches!(best.score, Score::WinIn(plies) if plies < by_solver.line.len()),
            )
            .and_then(|best| play_out::play_out(state, best, stop))
            .filter(|line| line.len() < by_solver.line.len());
        by_search.and_then(|line| Self::named(state, line, stop)).unwrap_or(by_solver)
    }

    fn shorten_by_solver(self, nodes: u64, state: &State, stop: &Stop) -> Self {
        let is_by_fours = self.kind.is_by_fours();
        if is_by_fours && self.line.len() <= FEWEST_PLIES_BY_THREATS {
            return self;
        }
        let Some(line) = prove_short_win(state, EXPECTED_WIN_NODES, nodes, stop) else {
            return self;
        };
        // Fours are the easiest to follow, so they are kept unless threats are quicker. Any other
        // line may be short only because its replies are weak.
        if is_by_fours && self.line.len() <= line.len() {
            return self;
        }
        Self::named(state, line, stop).unwrap_or(self)
    }

    /// The whole of the win that the search has seen, where `best` is its best line in `state`. It
    /// is `None` if the score of that line is no win, or if `stop` is raised.
    pub fn from_search(state: &State, best: &Line, stop: &Stop) -> Option<Self> {
        let Score::WinIn(_) = best.score else { return None };
        match play_out::play_out(state, best.clone(), stop) {
            Some(line) => Self::named(state, line, stop),
            None => Some(Self::find_with_effort(state, stop)?.shorten(state, stop)),
        }
    }

    /// The win that a proved `line` shows, whatever its moves are.
    pub(crate) fn named(state: &State, line: Vec<Point>, stop: &Stop) -> Option<Self> {
        Self::from_line(state, means_of_win(state, &line, stop), line)
    }

    /// `by` is what each of the winner's moves is. It is `None` if one of them is quiet.
    fn from_line(state: &State, by: Option<WinBy>, line: Vec<Point>) -> Option<Self> {
        let winner = state.to_move()?;
        let first_move = *line.first()?;
        if let Some(mut stones) = state.rule().winning_row(state.board(), first_move, winner) {
            stones.retain(|&stone| stone != first_move);
            return Some(Self { kind: WinKind::Five, winner, line, stones });
        }

        let mut threats = threats_of(&after_move(state, first_move), winner);
        threats.retain(|threat| threat.stones.contains(&first_move));
        let kind = name_of_win(state, by, &line, &threats);
        let stones = threats.into_iter().flat_map(|threat| threat.stones);
        let stones = stones.filter(|&stone| stone != first_move).collect();
        Some(Self { kind, winner, line, stones })
    }

    /// Whether a beginner could be expected to see it.
    pub(crate) fn is_obvious(&self) -> bool {
        matches!(self.kind, WinKind::Five | WinKind::OpenFour)
    }
}
