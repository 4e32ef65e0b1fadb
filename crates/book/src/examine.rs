//! Lets the engine work through a branch of a book, and look for a forced win in each position.
//!
//! What it finds is written into the book by the caller, so an examination that was stopped can go
//! on later from where it was.

use gomoku_engine::{Engine, Limits, Score, SearchRequest, Stop};
use gomoku_rules::{Colour, State};

use crate::book::Book;
use crate::compact_tree::Descend;
use crate::key::{PositionSet, SymmetryKeys};
use crate::line::{BookLine, StoneOrPass};

/// A search of this many nodes takes about a second.
const NODES_PER_POSITION: u64 = 1_000_000;
/// The size of the engine's transposition table.
const TABLE_BYTES: usize = 16 << 20;

/// What a running [examination](Book::examine) reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExaminationUpdate {
    /// This many positions are left, including the one whose search now begins.
    Remaining(usize),
    /// A position has been searched. The caller records that with
    /// [`BookEntry::with_engine_result`](crate::BookEntry::with_engine_result).
    Position {
        /// The moves that lead to it.
        line: BookLine,
        /// The side that is proved to win there, if either is.
        winner: Option<Colour>,
    },
    /// No more will follow. Whoever calls `examine` sends this after it has returned.
    Finished,
}

impl Book {
    /// Searches each position of the branch at the end of `start` that has not been searched yet.
    /// It works upwards from the ends of the lines, on every core.
    pub fn examine(&self, start: &[StoneOrPass], stop: &Stop, report: &dyn Fn(ExaminationUpdate)) {
        let mut lines = self.lines_to_examine(start, stop);
        let mut engine = Engine::new(TABLE_BYTES);
        let request = SearchRequest {
            threads: Engine::cores(),
            thorough: true,
            ..SearchRequest::new(Limits::nodes(NODES_PER_POSITION))
        };
        while let Some(line) = lines.pop() {
            report(ExaminationUpdate::Remaining(lines.len() + 1));
            let game = self.game(&line);
            let score = engine.analyse(game.state(), &request, stop, |_| {}).score();
            if stop.is_raised() {
                return;
            }
            let winner = proved_winner(game.state(), score);
            report(ExaminationUpdate::Position { line, winner });
        }
    }

    /// The line to the branch whose examination was begun and not finished, if there is one.
    pub fn unfinished_examination(&self) -> Option<BookLine> {
        // The edits also hold entries that have been replaced since, so each is checked.
        let is_still_being_examined = |line: &BookLine| {
            let current = self.get(SymmetryKeys::of_line(line, self.size).key());
            current.is_some_and(|entry| entry.is_being_examined)
        };
        let mut entries = self.layers.iter().flat_map(|layer| layer.entries.all()).flatten();
        let latest = entries
            .rfind(|entry| entry.is_being_examined && is_still_being_examined(&entry.line))?;
        Some(latest.line.clone())
    }

    /// A line to each position of a branch that needs a search, depth first.
    fn lines_to_examine(&self, start: &[StoneOrPass], stop: &Stop) -> Vec<BookLine> {
        let mut lines = Vec::new();
        let mut listed = PositionSet::default();
        self.walk_branch(start, stop, |position| {
            // At and below a position whose winner is stated or proved, nothing is to be found out.
            if position.entry.own_verdict().is_some() {
                return Descend::No;
            }
            if position.is_in_branch
                && !position.entry.is_examined
                && listed.insert(position.keys.key())
            {
                lines.push(position.line.to_vec());
            }
            Descend::Yes
        });
        lines
    }
}

/// The side that wins a position, where the engine has given the side to move this `score`.
fn proved_winner(state: &State, score: Option<Score>) -> Option<Colour> {
    // The last move was forbidden, so the side that made it has lost.
    if state.last_foul().is_some() {
        return Some(state.turn());
    }
    match score {
        Some(Score::WinIn(_)) => Some(state.turn()),
        Some(Score::LossIn(_)) => Some(!state.turn()),
        Some(Score::Value(_)) | None => state.outcome()?.winner(),
    }
}
