//! The messages that tell a manager what a search has found.

use gomoku_engine::{Line, Score, SearchGoal, SearchResult};
use gomoku_rules::{Point, Size};

use crate::command::Xy;

/// A scan of defences has a line for every point. While it runs, only this many are told.
const LIVE_DEFENCES: usize = 3;

pub struct Report {
    size: Size,
    is_for_yixin: bool,
    goal: SearchGoal,
    /// The points that have been told to lose.
    lost: Vec<Point>,
}

impl Report {
    pub fn new(size: Size, is_for_yixin: bool, goal: SearchGoal) -> Self {
        Self { size, is_for_yixin, goal, lost: Vec::new() }
    }

    /// Only Yixin-Board shows a search as it goes.
    pub fn so_far(&mut self, analysis: &SearchResult) -> Vec<String> {
        let most = if self.goal == SearchGoal::Defences { LIVE_DEFENCES } else { usize::MAX };
        if self.is_for_yixin { self.tell(analysis, most) } else { Vec::new() }
    }

    pub fn finally(&mut self, analysis: &SearchResult) -> Vec<String> {
        self.tell(analysis, usize::MAX)
    }

    fn tell(&mut self, analysis: &SearchResult, most_lines: usize) -> Vec<String> {
        let SearchResult { lines, depth, nodes, elapsed, .. } = analysis;
        let mut messages = self.marks(lines);
        messages.extend(lines.iter().zip(1..=most_lines).map(|(line, rank)| {
            let (score, ms, line) = (line.score, elapsed.as_millis(), self.as_shown(line));
            format!("line {rank} depth {depth} score {score} nodes {nodes} ms {ms} moves {line}")
        }));
        messages.into_iter().map(|message| format!("MESSAGE {message}")).collect()
    }

    /// What Yixin-Board draws on its board, and keeps for its `bestline` command.
    fn marks(&mut self, lines: &[Line]) -> Vec<String> {
        let Some(best) = lines.first().filter(|_| self.is_for_yixin) else { return Vec::new() };
        let value = match best.score {
            Score::Value(value) => value,
            Score::WinIn(plies) => 30_000 - plies as i32,
            Score::LossIn(plies) => plies as i32 - 30_000,
        };
        let mut marks = vec![
            format!("REALTIME BEST {}", Xy::of(best.moves[0], self.size)),
            format!("REALTIME VAL {value}"),
            format!("REALTIME PV {}", self.as_shown(best)),
        ];
        for Line { score, moves } in lines {
            if matches!(score, Score::LossIn(_)) && !self.lost.contains(&moves[0]) {
                self.lost.push(moves[0]);
                marks.push(format!("REALTIME LOSE {}", Xy::of(moves[0], self.size)));
            }
        }
        marks
    }

    /// Yixin-Board gives the row first, so our board is its own, mirrored in the diagonal.
    fn as_shown(&self, line: &Line) -> Line {
        let shown = |&point: &Point| match self.size.top_down(point) {
            (x, y) if self.is_for_yixin => self.size.point_from_top(y, x).unwrap_or(point),
            _ => point,
        };
        Line { score: line.score, moves: line.moves.iter().map(shown).collect() }
    }
}
