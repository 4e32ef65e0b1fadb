//! The `MESSAGE` lines that tell a manager what a search has found.
//!
//! A *manager* is the program that runs our engine. Yixin-Board is one that shows an analysis.

use gomoku_engine::SearchResult;
use gomoku_rules::{Line, Point, Score, SearchGoal, Size};

use super::settings::Dialect;
use crate::wire::WirePoint;

/// A search for defences has a line for every point. While it runs, only this many are sent.
const MAX_LIVE_DEFENCES: usize = 3;
/// Yixin-Board shows a win in n plies when the value is this number minus n.
const YIXIN_WIN: i32 = 30_000;

/// Puts the results of one search into messages.
pub(crate) struct SearchReporter {
    size: Size,
    dialect: Dialect,
    goal: SearchGoal,
    /// The losing points that Yixin-Board has already been told of.
    reported_losses: Vec<Point>,
}

impl SearchReporter {
    pub(crate) fn new(size: Size, dialect: Dialect, goal: SearchGoal) -> Self {
        Self { size, dialect, goal, reported_losses: Vec::new() }
    }

    /// The messages for a depth that has been finished. Only Yixin-Board shows a search as it goes.
    pub(crate) fn progress_messages(&mut self, result: &SearchResult) -> Vec<String> {
        if self.dialect != Dialect::YixinBoard {
            return Vec::new();
        }
        let max_lines =
            if self.goal == SearchGoal::Defences { MAX_LIVE_DEFENCES } else { usize::MAX };
        self.messages(result, max_lines)
    }

    pub(crate) fn final_messages(&mut self, result: &SearchResult) -> Vec<String> {
        self.messages(result, usize::MAX)
    }

    fn messages(&mut self, result: &SearchResult, max_lines: usize) -> Vec<String> {
        let mut messages = match self.dialect {
            Dialect::YixinBoard => self.realtime_messages(&result.lines),
            Dialect::Piskvork => Vec::new(),
        };
        let SearchResult { depth, nodes, .. } = result;
        let ms = result.elapsed.as_millis();
        for (line, rank) in result.lines.iter().zip(1..=max_lines) {
            let score = line.score;
            let moves = self.as_the_manager_shows(line);
            messages.push(format!(
                "MESSAGE line {rank} depth {depth} score {score} nodes {nodes} ms {ms} moves {moves}"
            ));
        }
        messages
    }

    /// What Yixin-Board draws on its board, and keeps for its `bestline` command.
    fn realtime_messages(&mut self, lines: &[Line]) -> Vec<String> {
        let Some(best) = lines.first() else { return Vec::new() };
        let value = match best.score {
            Score::Value(value) => value,
            Score::WinIn(plies) => YIXIN_WIN - plies as i32,
            Score::LossIn(plies) => plies as i32 - YIXIN_WIN,
        };
        let mut messages = vec![
            format!("MESSAGE REALTIME BEST {}", WirePoint::new(best.moves[0], self.size)),
            format!("MESSAGE REALTIME VAL {value}"),
            format!("MESSAGE REALTIME PV {}", self.as_the_manager_shows(best)),
        ];
        for line in lines {
            let point = line.moves[0];
            if matches!(line.score, Score::LossIn(_)) && !self.reported_losses.contains(&point) {
                self.reported_losses.push(point);
                messages
                    .push(format!("MESSAGE REALTIME LOSE {}", WirePoint::new(point, self.size)));
            }
        }
        messages
    }

    /// Yixin-Board sends a point's row first, so the board that it shows is ours mirrored in the
    /// diagonal.
    fn as_the_manager_shows(&self, line: &Line) -> Line {
        let mut shown = line.clone();
        if self.dialect == Dialect::YixinBoard {
            for point in &mut shown.moves {
                let (x, y) = self.size.top_down(*point);
                *point = self.size.point_from_top(y, x).unwrap_or(*point);
            }
        }
        shown
    }
}
