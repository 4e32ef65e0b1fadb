//! Judges a move: searches the positions before and after it for a grade, and then asks the solver
//! and the rules for a reason.

use gomoku_engine::{Engine, Limits, Line, Score, SearchRequest, Stop};
use gomoku_rules::{ActionError, Point, State};

use crate::comparison::compare_moves;
use crate::grade::Grade;
use crate::judgement::{Advice, Judgement};
use crate::lookahead::after_move;
use crate::reason::Reason;
use crate::search::{SHOWN_PLIES, STANDARD_NODES, prove_loss, thorough_request};
use crate::win::{ForcedWin, SOLVER_NODES};

const TABLE_BYTES: usize = 8 << 20;

/// Grades moves, and explains mistakes.
///
/// A game is judged fastest, and best, from its end backwards. The position after each move has
/// then just been searched, and the engine remembers what refutes the move.
pub struct Judge {
    engine: Engine,
    request: SearchRequest,
    last_search: Option<LastSearch>,
}

struct LastSearch {
    state: State,
    best: Line,
}

impl Judge {
    /// The nodes that the app and `gomoku-cli review` spend on each position.
    pub const NODES: u64 = STANDARD_NODES;

    /// A text that changes whenever judgements may, so that stored reviews are made again.
    pub fn signature() -> String {
        // Raise the last number with any change to the grades or the reasons.
        format!("search {}, {} nodes, reasons 2", gomoku_engine::SIGNATURE, Self::NODES)
    }

    /// A judge that spends the given number of `nodes` on each position.
    pub fn new(nodes: u64) -> Self {
        Self {
            engine: Engine::new(TABLE_BYTES),
            request: thorough_request(Limits::nodes(nodes)),
            last_search: None,
        }
    }

    /// Judges a move, which must be on a free point. It gives `None` if the game is already over,
    /// or if `stop` is raised.
    pub fn judge(&mut self, state: &State, played: Point, stop: &Stop) -> Option<Judgement> {
        let colour = state.to_move()?;
        // Two kinds of move always count as best: a game's first stone, and a stone placed while an
        // opening rule lasts, since that aims at an even game and not at an advantage.
        let is_in_opening = state.duty().is_some();
        let is_graded = state.has_stones() && !is_in_opening;
        let state = &state.without_opening_rule();
        if let Err(ActionError::Forbidden(_, foul)) = state.check(played) {
            let reason = Reason::Foul { kind: foul.kind, stones: foul.lines.concat() };
            return self.judge_foul(state, played, reason, stop);
        }

        let next = after_move(state, played);
        let reply = self.recall_or_search(&next, stop);
        let after = score_for_last_mover(&next, reply.as_ref());
        let Line { score: before, moves } = self.search(state, stop)?;
        let best = moves[0];

        let grade = if is_graded && played != best {
            Grade::from_scores(before, after)
        } else {
            Grade::Best
        };
        let mut judgement = Judgement { colour, played, grade, before, after, advice: None };
        if !grade.is_good_enough() {
            let mut reply_line = reply.map(|line| line.moves).unwrap_or_default();
            reply_line.truncate(SHOWN_PLIES);
            judgement.advice = Some(advise(state, &judgement, best, reply_line, stop));
        }
        if stop.is_raised() { None } else { Some(judgement) }
    }

    fn judge_foul(
        &mut self,
        state: &State,
        played: Point,
        reason: Reason,
        stop: &Stop,
    ) -> Option<Judgement> {
        let best = self.search(state, stop)?;
        Some(Judgement {
            colour: state.turn(),
            played,
            grade: Grade::Blunder,
            before: best.score,
            after: Score::LossIn(0),
            advice: Some(Advice { better: best.moves[0], reason, continuation: Vec::new() }),
        })
    }

    /// The best line in a position, without a search if that was the last one searched.
    fn recall_or_search(&mut self, state: &State, stop: &Stop) -> Option<Line> {
        match self.last_search.take() {
            Some(last) if last.state == *state => Some(last.best),
            _ => self.search(state, stop),
        }
    }

    /// The best line in a position, or `None` if it has no move.
    fn search(&mut self, state: &State, stop: &Stop) -> Option<Line> {
        let result = self.engine.analyse(state, &self.request, stop, |_| {});
        let best = result.lines.into_iter().next();
        self.last_search = best.clone().map(|best| LastSearch { state: state.clone(), best });
        best
    }
}

/// The score of the side that has just moved, given the other side's best `reply`.
fn score_for_last_mover(state: &State, reply: Option<&Line>) -> Score {
    if state.five().is_some() {
        return Score::WinIn(1);
    }
    reply.map_or(Score::Value(0), |line| line.score.for_last_mover())
}

/// Explains a mistake by a win that it misses, or else by a win that it allows, or else by how it
/// differs from the `best` move. `reply_line` is the engine's line after the mistake.
fn advise(
    state: &State,
    mistake: &Judgement,
    best: Point,
    reply_line: Vec<Point>,
    stop: &Stop,
) -> Advice {
    let next = after_move(state, mistake.played);

    let search_saw_win = matches!(mistake.before, Score::WinIn(_));
    // A win counts as missed if it was obvious, or if the played move is not proved to win too.
    if let Some(win) = find_win(state, search_saw_win, stop)
        && (win.is_obvious() || prove_loss(&next, SOLVER_NODES, stop).is_none())
    {
        let continuation = win.line.clone();
        return Advice { better: win.line[0], reason: Reason::Missed(win), continuation };
    }

    let search_saw_loss = matches!(mistake.after, Score::LossIn(_));
    if let Some(win) = find_win(&next, search_saw_loss, stop) {
        let reason = Reason::for_loss(state, &next, &win);
        return Advice { better: best, reason, continuation: win.line };
    }

    let reply = reply_line.first().copied();
    let reason = match compare_moves(state, mistake.played, best, reply, stop) {
        Some(comparison) => Reason::Differs(comparison),
        None => Reason::Preference,
    };
    Advice { better: best, reason, continuation: reply_line }
}

/// Asks the solver for a win for the side to move, and lets it try harder if one `is_expected`.
fn find_win(state: &State, is_expected: bool, stop: &Stop) -> Option<ForcedWin> {
    if is_expected {
        ForcedWin::find_with_effort(state, stop)
    } else {
        ForcedWin::find(state, stop)
    }
}
