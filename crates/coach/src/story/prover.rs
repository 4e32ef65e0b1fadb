//! The engine, as the story uses it: to find forced wins, and to make sure of ways out.

use gomoku_engine::{Engine, Limits, Line, Score, Stop};
use gomoku_rules::{Point, State};

use crate::search::thorough_request;
use crate::win::ForcedWin;

const TABLE_BYTES: usize = 16 << 20;
/// A side that expects this result has nearly won. A win is 1, and a loss is 0.
const NEARLY_WON: f32 = 0.99;
/// A long search has this many times the usual nodes.
const LONG_SEARCH_FACTOR: u64 = 8;
/// A brief search has this many times fewer nodes than usual.
const BRIEF_SEARCH_FACTOR: u64 = 10;

/// Answers questions about a few positions of one game. It remembers its searches, so a question
/// about a nearby position is quick.
pub struct Prover<'a> {
    engine: Engine,
    nodes: u64,
    pub stop: &'a Stop,
}

impl<'a> Prover<'a> {
    /// A prover that spends the given number of `nodes` on a search.
    pub fn new(nodes: u64, stop: &'a Stop) -> Self {
        Self { engine: Engine::new(TABLE_BYTES), nodes, stop }
    }

    /// The best line after half the usual search. It is `None` if there is no move.
    pub fn first_look(&mut self, state: &State) -> Option<Line> {
        self.search(state, &[], self.nodes / 2)
    }

    /// The best line that starts with one of the `moves`. It is `None` if there are none.
    pub fn best_line_among(&mut self, state: &State, moves: &[Point]) -> Option<Line> {
        let left_out: Vec<_> =
            state.size().points().filter(|point| !moves.contains(point)).collect();
        self.search(state, &left_out, self.nodes / 2)
    }

    /// The best line, searched at length if one side is so far ahead that it may well have a forced
    /// win. It is `None` if there is no move.
    pub fn settle(&mut self, state: &State) -> Option<Line> {
        let best = self.best_line(state)?;
        let Score::Value(_) = best.score else { return Some(best) };
        let leaders_expectation =
            best.score.expectation().max(best.score.for_last_mover().expectation());
        if leaders_expectation < NEARLY_WON {
            return Some(best);
        }
        self.search(state, &[], self.nodes * LONG_SEARCH_FACTOR)
    }

    /// The most stubborn move that works against the opponent's threats, in a position that is lost.
    pub fn natural_defence(&mut self, state: &State) -> Option<Point> {
        let request = thorough_request(Limits::nodes(self.nodes));
        self.engine.analyse_natural_replies(state, &request, self.stop).best_move()
    }

    /// Whether a brief search proves that every move but `defence` loses.
    pub fn is_only_defence(&mut self, state: &State, defence: Point) -> bool {
        let other = self.search(state, &[defence], self.nodes / BRIEF_SEARCH_FACTOR);
        other.is_some_and(|line| matches!(line.score, Score::LossIn(_)))
    }

    /// A short win for the side to move, if the solver or the search finds that there is one.
    pub fn win(&mut self, state: &State) -> Option<ForcedWin> {
        if let Some(win) = ForcedWin::find(state, self.stop) {
            return Some(win.shorten(state, self.stop));
        }
        let best = self.best_line(state)?;
        ForcedWin::from_search(state, &best, self.stop)
    }

    /// Whether the side to move has a win that the solver or the search finds.
    pub fn has_win(&mut self, state: &State) -> bool {
        if ForcedWin::find(state, self.stop).is_some() {
            return true;
        }
        self.best_line(state).is_some_and(|best| matches!(best.score, Score::WinIn(_)))
    }

    fn best_line(&mut self, state: &State) -> Option<Line> {
        self.search(state, &[], self.nodes)
    }

    fn search(&mut self, state: &State, left_out: &[Point], nodes: u64) -> Option<Line> {
        let request = thorough_request(Limits::nodes(nodes)).leaving_out(left_out.iter().copied());
        let result = self.engine.analyse(state, &request, self.stop, |_| {});
        result.lines.into_iter().next()
    }
}
