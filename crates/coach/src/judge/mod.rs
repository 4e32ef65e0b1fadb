//! Judges a move: searches the positions before and after it for a grade, and then looks for the
//! reason why a mistake is one. A *ply* is a move of either side.

mod forced_wins;

use forced_wins::ForcedWins;
use gomoku_engine::{Engine, Limits, Line, Score, Stop};
use gomoku_rules::{Action, ActionError, Point, State};

use crate::comparison::compare_moves;
use crate::game_move::GameMove;
use crate::grade::{Grade, cost};
use crate::judgement::{Advice, Judgement};
use crate::lookahead::after_line;
use crate::reason::Reason;
use crate::row::threat_made;
use crate::search::{SHOWN_PLIES, STANDARD_NODES, thorough_request};
use crate::threat::{five_points, has_four};

const TABLE_BYTES: usize = 8 << 20;
/// A first look at a position takes this many times fewer nodes than a whole search.
const FIRST_LOOK_FACTOR: u64 = 4;
/// A move may be a mistake if a first look finds that it gives away this much of the expected result.
const SUSPICIOUS_COST: f32 = 0.04;
/// The nodes for each search that lengthens a line which was cut short.
const LENGTHENING_NODES: u64 = 2_000;
/// A line that forces nothing is shown for at most this many plies.
const MAX_SHOWN_PLIES: usize = 9;

/// Grades moves, and explains mistakes.
///
/// A game is judged fastest, and best, from its end backwards. The position after each move has
/// then just been searched, and the engine remembers what refutes the move.
pub struct Judge {
    engine: Engine,
    nodes: u64,
    last_search: Option<LastSearch>,
}

struct LastSearch {
    state: State,
    best: Line,
}

/// A move, with what the engine finds before and after it.
struct SearchedMove<'a> {
    before: &'a State,
    /// It is `None` for a pass.
    played: Option<Point>,
    after: State,
    /// The mover's best line.
    best: Line,
    /// The opponent's best answer to the played move. It is `None` if that ended the game.
    reply: Option<Line>,
    /// The mover's score after the played move.
    score: Score,
}

impl Judge {
    /// The nodes that the app and `gomoku-cli review` spend on each position.
    pub const NODES: u64 = STANDARD_NODES;

    /// A text that changes whenever judgements may, so that stored reviews are made again.
    pub fn signature() -> String {
        // Raise the last number with any change to the grades, the reasons or the story.
        format!("search {}, {} nodes, reasons 3", gomoku_engine::SIGNATURE, Self::NODES)
    }

    /// A judge that spends the given number of `nodes` on each position.
    pub fn new(nodes: u64) -> Self {
        Self { engine: Engine::new(TABLE_BYTES), nodes, last_search: None }
    }

    /// Judges a stone, which must be on a free point. It gives `None` if the game is already over,
    /// or if `stop` is raised.
    pub fn judge(&mut self, state: &State, played: Point, stop: &Stop) -> Option<Judgement> {
        let is_in_opening = state.duty().is_some();
        self.judge_move(&state.without_opening_rule(), Some(played), is_in_opening, stop)
    }

    /// Judges a stone or a pass of a game, as [`Self::judge`] does.
    pub(crate) fn judge_in_game(&mut self, played: &GameMove, stop: &Stop) -> Option<Judgement> {
        self.judge_move(&played.before, played.point, played.is_in_opening, stop)
    }

    fn judge_move(
        &mut self,
        state: &State,
        played: Option<Point>,
        is_in_opening: bool,
        stop: &Stop,
    ) -> Option<Judgement> {
        let colour = state.to_move()?;
        let mut after = state.clone();
        match after.apply(played.map_or(Action::Pass, Action::Place)) {
            Ok(()) => {}
            Err(ActionError::Forbidden(point, foul)) => {
                let reason = Reason::Foul { kind: foul.kind, stones: foul.lines.concat() };
                return self.judge_foul(state, point, reason, stop);
            }
            Err(_) => return None,
        }

        // A game's first stone is no real choice. Nor is a stone placed while an opening rule
        // lasts, since that aims at an even game and not at an advantage.
        let is_forced = played.is_some_and(|point| is_only_block(state, point));
        let is_choice = state.has_stones() && !is_in_opening && !is_forced;
        let mut searched = self.search_around(state, played, after, is_forced, stop)?;

        let mut grade = if is_choice { searched.grade() } else { Grade::Best };
        let mut advice = None;
        if !grade.is_good_enough() {
            let wins = ForcedWins::find(&mut searched, stop);
            grade = searched.grade();
            if !grade.is_good_enough() {
                advice = Some(self.advise(&searched, wins, stop));
            }
        }
        let SearchedMove { best, score, .. } = searched;
        let judgement = Judgement {
            colour,
            played,
            grade,
            before: best.score,
            after: score,
            is_choice,
            advice,
        };
        self.last_search = Some(LastSearch { state: state.clone(), best });
        if stop.is_raised() { None } else { Some(judgement) }
    }

    fn search_around<'a>(
        &mut self,
        before: &'a State,
        played: Option<Point>,
        after: State,
        is_forced: bool,
        stop: &Stop,
    ) -> Option<SearchedMove<'a>> {
        let reply = match self.last_search.take() {
            Some(last) if last.state == after => Some(last.best),
            _ => self.search(&after, self.nodes, stop),
        };
        let score = score_for_last_mover(&after, reply.as_ref());
        let played_line = played.map(|point| {
            let mut moves = vec![point];
            moves.extend(reply.iter().flat_map(|line| &line.moves));
            Line { score, moves }
        });

        let best = match played_line {
            Some(line) if is_forced => line,
            Some(line) => self.best_beside(before, line, stop)?,
            None => self.search(before, self.nodes, stop)?,
        };
        Some(SearchedMove { before, played, after, best, reply, score })
    }

    /// The best line in `state`, where the line of the move that was `played` is known already.
    fn best_beside(&mut self, state: &State, played: Line, stop: &Stop) -> Option<Line> {
        // A long search is needed only to explain a mistake in a position that is still open.
        let first_look_nodes = self.nodes / FIRST_LOOK_FACTOR;
        let mut found = self.search(state, first_look_nodes, stop)?;
        let looks_poor =
            found.moves[0] != played.moves[0] && cost(found.score, played.score) >= SUSPICIOUS_COST;
        let walks_into_loss = matches!(played.score, Score::LossIn(_));
        if matches!(found.score, Score::Value(_)) && (looks_poor || walks_into_loss) {
            found = self.search(state, self.nodes - first_look_nodes, stop)?;
        }
        // The search after the move sees a ply further, so it may know of a win first.
        Some(if is_win(played.score) && !is_win(found.score) { played } else { found })
    }

    fn judge_foul(
        &mut self,
        state: &State,
        played: Point,
        reason: Reason,
        stop: &Stop,
    ) -> Option<Judgement> {
        let best = self.search(state, self.nodes, stop)?;
        let advice =
            Advice { better: best.moves[0], reason, continuation: Vec::new(), also_missed: None };
        Some(Judgement {
            colour: state.turn(),
            played: Some(played),
            grade: Grade::Blunder,
            before: best.score,
            after: Score::LossIn(0),
            is_choice: true,
            advice: Some(advice),
        })
    }

    /// The best line in a position, or `None` if it has no move.
    fn search(&mut self, state: &State, nodes: u64, stop: &Stop) -> Option<Line> {
        let request = thorough_request(Limits::nodes(nodes));
        self.engine.analyse(state, &request, stop, |_| {}).lines.into_iter().next()
    }

    /// Explains a mistake by the win that it allows, or else by the win that it misses, or else by
    /// how it differs from the best move.
    fn advise(&mut self, mistake: &SearchedMove, wins: ForcedWins, stop: &Stop) -> Advice {
        let better = wins.missed.as_ref().map_or(mistake.best.moves[0], |win| win.line[0]);
        match wins {
            ForcedWins { allowed: Some(win), missed } => {
                let reason = Reason::for_loss(mistake.before, &mistake.after, &win);
                Advice { better, reason, continuation: win.line, also_missed: missed }
            }
            ForcedWins { allowed: None, missed: Some(win) } => {
                let continuation = win.line.clone();
                Advice { better, reason: Reason::Missed(win), continuation, also_missed: None }
            }
            ForcedWins { allowed: None, missed: None } => {
                let continuation = self.line_to_show(mistake, stop);
                let reply = continuation.first().copied();
                let comparison = mistake.played.and_then(|played| {
                    compare_moves(mistake.before, played, mistake.score, better, reply, stop)
                });
                let reason = comparison.map_or(Reason::Preference, Reason::Differs);
                Advice { better, reason, continuation, also_missed: None }
            }
        }
    }

    /// The play after a mistake that forces nothing. It ends with the opponent's last threat, if
    /// they soon make one, since that is what shows the harm.
    fn line_to_show(&mut self, mistake: &SearchedMove, stop: &Stop) -> Vec<Point> {
        let mut line = mistake.reply.as_ref().map(|reply| reply.moves.clone()).unwrap_or_default();
        // The search cuts its line short wherever it remembers a position.
        while line.len() < MAX_SHOWN_PLIES
            && let Ok(end) = after_line(&mistake.after, &line)
            && let Some(more) = self.search(&end, LENGTHENING_NODES, stop)
        {
            line.extend(more.moves);
        }
        line.truncate(MAX_SHOWN_PLIES);

        let is_threat = |&ply: &usize| {
            after_line(&mistake.after, &line[..ply])
                .is_ok_and(|state| threat_made(&state, line[ply]).is_some())
        };
        let last_threat = (0..line.len()).step_by(2).rfind(is_threat);
        line.truncate(last_threat.map_or(SHOWN_PLIES, |ply| ply + 1));
        line
    }
}

impl SearchedMove<'_> {
    fn grade(&self) -> Grade {
        if self.played == Some(self.best.moves[0]) {
            return Grade::Best;
        }
        Grade::from_scores(self.best.score, self.score)
    }
}

fn is_win(score: Score) -> bool {
    matches!(score, Score::WinIn(_))
}

/// Whether a stone at `point` blocks the opponent's four, where the mover could not make five.
fn is_only_block(state: &State, point: Point) -> bool {
    let blocks_four = five_points(state, !state.turn()).contains(&point);
    blocks_four && !has_four(state, state.turn())
}

/// The score of the side that has just moved, given the other side's best `reply`.
fn score_for_last_mover(state: &State, reply: Option<&Line>) -> Score {
    if state.five().is_some() {
        return Score::WinIn(1);
    }
    reply.map_or(Score::Value(0), |line| line.score.for_last_mover())
}
