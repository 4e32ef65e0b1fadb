//! Makes puzzles of the problems in a file that the player has opened.
//!
//! Such a file says nothing of where its problems are. Stones that are set up are taken to pose
//! one. In a game without any, the end of each variation poses one.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use gomoku_engine::Stop;
use gomoku_record::Record;
use gomoku_rules::{Action, Game, NodeId, Point, Rule, State};
use serde::{Deserialize, Serialize};

use super::{Puzzle, PuzzleId, Theme};
use crate::row::rows_through;
use crate::win::ForcedWin;

/// The most problems that a file may hold. One with more is an opening book or a collection of
/// games.
pub const MAX_PROBLEMS: usize = 2000;

/// How many characters of a comment are kept. A longer one belongs on the study board.
const LONGEST_COMMENT: usize = 2000;
/// A line of a comment that starts with this gives the answer away. Collections of problems in JSON
/// are read with such a line.
const ANSWER_PREFIX: &str = "Answer:";

/// The puzzles of a player's own file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OwnProblems {
    /// The puzzles, in the file's order, and each position once.
    pub puzzles: Vec<Puzzle>,
    /// What the file says of each puzzle.
    pub notes: BTreeMap<PuzzleId, TeachersNote>,
    /// How many positions have no solution in the file, and no win that the solver finds.
    pub left_out: usize,
    /// How many things the reader of the file had to guess or pass over. The reader fills this in.
    pub warnings: usize,
    /// The rule that was assumed, if the file names none. The reader fills this in.
    pub assumed_rule: Option<Rule>,
}

/// What a file says of one of its problems. Any field may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeachersNote {
    /// The title of the problem's game.
    pub title: String,
    /// The comment on its position, or else that on the start of its game.
    pub comment: String,
    /// The labels that the comment speaks of. Any others might mark the solution.
    pub labels: Vec<(Point, String)>,
    /// What the file says of the solution, to be shown once that is found.
    pub explanation: String,
}

/// A position that a file poses as a problem.
struct PosedPosition {
    state: State,
    note: TeachersNote,
    /// The move that follows it in the file, if there is a legal one.
    given_solution: Option<Point>,
}

impl OwnProblems {
    /// The puzzles of a file's games, or `None` if those pose more than [`MAX_PROBLEMS`].
    pub fn of(records: impl Iterator<Item = Record>, stop: &Stop) -> Option<Self> {
        let posed = records.flat_map(|record| posed_positions(&record));
        let posed: Vec<_> = posed.take(MAX_PROBLEMS + 1).collect();
        if posed.len() > MAX_PROBLEMS {
            return None;
        }
        let mut problems = Self::default();
        for position in posed {
            if stop.is_raised() {
                break;
            }
            let Some(puzzle) = position.puzzle(stop) else {
                problems.left_out += 1;
                continue;
            };
            if let Entry::Vacant(entry) = problems.notes.entry(puzzle.id) {
                entry.insert(position.note);
                problems.puzzles.push(puzzle);
            }
        }
        Some(problems)
    }
}

impl TeachersNote {
    fn at(record: &Record, node: NodeId) -> Self {
        let game = &record.game;
        let comment_at =
            |node| Some(game.note(node)?.comment.trim()).filter(|text| !text.is_empty());
        let whole_comment = comment_at(node).or(comment_at(NodeId::ROOT)).unwrap_or_default();
        let (mut on_solution, on_problem): (Vec<_>, Vec<_>) =
            whole_comment.lines().partition(|line| line.starts_with(ANSWER_PREFIX));
        on_solution.extend(game.tree().children(node).next().and_then(comment_at));

        let paragraph = |lines: Vec<&str>| -> String {
            lines.join("\n").trim().chars().take(LONGEST_COMMENT).collect()
        };
        let comment = paragraph(on_problem);
        let is_spoken_of = |label: &str| {
            comment.split(|letter: char| !letter.is_ascii_alphanumeric()).any(|word| word == label)
        };
        let labels = game.note(node).into_iter().flat_map(|note| note.labels.iter());
        let labels = labels.filter(|(_, label)| is_spoken_of(label));
        Self {
            title: record.title.clone(),
            labels: labels.map(|(point, label)| (point, label.clone())).collect(),
            comment,
            explanation: paragraph(on_solution),
        }
    }
}

impl PosedPosition {
    fn at(record: &Record, node: NodeId) -> Self {
        let game = &record.game;
        let state = game.state_at(node).without_opening_rule();
        let given_solution = match next_action(game, node) {
            Some(Action::Place(point)) if state.check(point).is_ok() => Some(point),
            _ => None,
        };
        Self { state, note: TeachersNote::at(record, node), given_solution }
    }

    /// The puzzle with the solver's win, or else with the file's solution, if there is either.
    fn puzzle(&self, stop: &Stop) -> Option<Puzzle> {
        if let Some(win) = ForcedWin::find_with_effort(&self.state, stop) {
            return Some(Puzzle::of_win(&self.state, win.line));
        }
        Some(Puzzle::new(Theme::Given, &self.state, vec![self.given_solution?]))
    }
}

fn posed_positions(record: &Record) -> Vec<PosedPosition> {
    let game = &record.game;
    let mut nodes = set_up_nodes(game);
    if nodes.is_empty() {
        let all_nodes = game.tree().walk().map(|node| node.id);
        let ends = all_nodes.filter(|&node| next_action(game, node).is_none());
        nodes = ends.take(MAX_PROBLEMS + 1).map(|end| start_of_winning_attack(game, end)).collect();
    }
    nodes.into_iter().take(MAX_PROBLEMS + 1).map(|node| PosedPosition::at(record, node)).collect()
}

/// The nodes at which stones have been set up. Of several set-ups in a row, only the last counts.
fn set_up_nodes(game: &Game) -> Vec<NodeId> {
    let mut nodes = Vec::new();
    if game.start().has_stones() {
        nodes.push(NodeId::ROOT);
    }
    nodes.extend(game.set_ups());
    nodes.retain(|&node| !matches!(next_action(game, node), Some(Action::SetUp(_))));
    nodes
}

/// The action that follows a node in its main variation.
fn next_action(game: &Game, node: NodeId) -> Option<Action> {
    let child = game.tree().children(node).next()?;
    Some(game.tree().get(child)?.action)
}

/// A variation that is played out to five includes its solution, so its problem is the position
/// before the winner's last run of fours and open threes. Any other variation's problem is the
/// position at its `end`.
fn start_of_winning_attack(game: &Game, end: NodeId) -> NodeId {
    if game.state_at(end).five().is_none() {
        return end;
    }
    let mut start = end;
    let mut winners_move = end;
    while is_forcing_move(game, winners_move)
        && let Some(losers_move) = game.tree().parent(winners_move)
    {
        start = losers_move;
        let Some(earlier) = game.tree().parent(losers_move) else { break };
        winners_move = earlier;
    }
    start
}

/// Whether a node's stone makes an open three or more.
fn is_forcing_move(game: &Game, node: NodeId) -> bool {
    let state = game.state_at(node);
    let Some(stone) = state.last_stone() else { return false };
    let rows = rows_through(state.rule(), state.board(), stone, !state.turn());
    rows.iter().any(|row| row.shape.is_forcing())
}
