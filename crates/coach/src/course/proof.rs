//! Checks that a lesson teaches nothing false: that each solution is right, and each [`Claim`]
//! holds. The rules, the solver and the engine's search give the answers.

use gomoku_engine::{Limits, Score, SolverResult, Stop, WinBy, solve};
use gomoku_rules::{ActionError, Colour, Opening, Point, Rule, State};

use super::file::Claim;
use super::read::parse_opening;
use super::{Lesson, LessonStep, StepActivity, StepError};
use crate::judge::Judge;
use crate::lookahead::{after_line, after_move, legal_moves, with_turn};
use crate::problem::{Goal, Problem, favoured_side};
use crate::puzzle::Theme;
use crate::row::{RowShape, StoneRow, rows_through};
use crate::search::{best_line, prove_loss, prove_win};
use crate::threat::has_four;
use crate::win::ForcedWin;

/// Lists all that does not hold in a lesson. Each question to the solver or the search gets the
/// given number of `nodes`, and what cannot be proved with them is listed too.
pub fn prove(lesson: &Lesson, nodes: u64, stop: &Stop) -> Vec<StepError> {
    let prover = LessonProver { nodes, stop };
    let mut errors = Vec::new();
    for (number, step) in (1..).zip(&lesson.steps) {
        for why in prover.faults_of_step(step) {
            errors.push(StepError { number, why });
        }
    }
    errors
}

/// The outcome of one check. Its error tells the lesson's author what was found instead.
type CheckResult = Result<(), String>;

struct LessonProver<'a> {
    nodes: u64,
    stop: &'a Stop,
}

impl LessonProver<'_> {
    fn faults_of_step(&self, step: &LessonStep) -> Vec<String> {
        let mut faults = Vec::new();
        // This is the position that the step's claims are about.
        let state = match &step.activity {
            StepActivity::Watch { start, line } => {
                let end = after_line(start, line).expect("the line was played when it was read");
                if end.has_stones() && step.claims.is_empty() {
                    faults.push("it shows stones, and claims nothing of them".to_owned());
                }
                end
            }
            StepActivity::Solve { problem, theme } => {
                if let Err(why) = self.check_problem(problem, *theme) {
                    faults.push(why);
                }
                problem.state.clone()
            }
        };
        for claim in &step.claims {
            if let Err(why) = self.check_claim(claim, &state) {
                faults.push(format!("{claim:?}: {why}"));
            }
        }
        faults
    }

    fn check_problem(&self, problem: &Problem, theme: Option<Theme>) -> CheckResult {
        let state = &problem.state;
        if let (Some(solution), Some(theme)) = (problem.solution, theme) {
            self.check_win(state, solution, theme)?;
            return self.check_no_plainer_win(state, theme);
        }
        match (&problem.goal, problem.solution) {
            (Goal::Hold(defences), _) => self.check_defences(state, defences),
            (Goal::Improve, Some(solution)) => match self.better_move(state, solution)? {
                Some(better) => Err(format!("{better} is better than {solution}")),
                None => Ok(()),
            },
            (Goal::Even, Some(solution)) => self.check_favoured(&after_move(state, solution), None),
            (Goal::Choose(colour), _) => self.check_favoured(state, Some(*colour)),
            // For the other goals, the rules found the solution when the step was read.
            _ => Ok(()),
        }
    }

    /// Checks that `solution` starts a win, and that the win is of this `theme`.
    fn check_win(&self, state: &State, solution: Point, theme: Theme) -> CheckResult {
        let Some(line) = self.win_starting_with(state, solution) else {
            return Err(format!("{solution} is no proved win"));
        };
        let found = Theme::of_win(state, &line);
        let is_of_theme = match theme {
            // These two themes include their special cases: a four-three is a win by fours too. So
            // it is enough that both themes ask for the same goal.
            Theme::Fours | Theme::Threats => found.goal(solution) == theme.goal(solution),
            _ => found == theme,
        };
        if is_of_theme { Ok(()) } else { Err(format!("the win is {found:?}: {line:?}")) }
    }

    /// Checks that a step cannot be won without its idea. A win of most themes is known by its
    /// first move, and any other is turned down in play. These two are known only by their course.
    fn check_no_plainer_win(&self, state: &State, theme: Theme) -> CheckResult {
        let state = match theme {
            Theme::Threats => state.clone(),
            // Without Renju's fouls, only the wins that need no trap are left.
            Theme::Trap => State::set_up(Rule::Freestyle, state.board().clone(), state.turn()),
            _ => return Ok(()),
        };
        match prove_win(&state, WinBy::Fours, self.nodes, self.stop) {
            Some(line) => Err(format!("ordinary fours win too: {line:?}")),
            None => Ok(()),
        }
    }

    /// Checks that the `listed` moves hold, and that all others lose.
    fn check_defences(&self, state: &State, listed: &[Point]) -> CheckResult {
        let holds = |&point: &Point| !self.mover_wins(&after_move(state, point));
        let holding: Vec<_> = legal_moves(state).filter(holds).collect();
        if holding.len() != listed.len() || holding.iter().any(|point| !listed.contains(point)) {
            return Err(format!("the moves that hold are {holding:?}"));
        }
        // The search may find a win with a quiet move in it, which the solver does not try.
        for &defence in listed {
            if matches!(self.score(&after_move(state, defence)), Score::WinIn(_)) {
                return Err(format!("the engine finds a win after {defence}"));
            }
        }
        Ok(())
    }

    fn check_claim(&self, claim: &Claim, state: &State) -> CheckResult {
        let holds = match *claim {
            Claim::Is(shape, point) => return check_shape(state, shape, point),
            Claim::Favours(colour) => return self.check_favoured(state, Some(colour.into())),
            Claim::Even => return self.check_favoured(state, None),

            Claim::Wins(colour) => self.has_won_or_wins(state, colour.into()),
            Claim::Threatens(colour) => self.mover_wins(&with_turn(state, colour.into())),
            Claim::Harmless(colour) => self.mover_has_no_win(&with_turn(state, colour.into())),
            Claim::Loses(point) => {
                let next = after_line(state, &[point]).map_err(|error| error.to_string())?;
                self.mover_wins(&next)
            }
            Claim::Weak(point) => self.better_move(state, point)?.is_some(),
            Claim::Forbidden(point) => is_forbidden_for_black(state, point)?,
            Claim::Allowed(point) => !is_forbidden_for_black(state, point)?,
            Claim::Opening(ref number) => {
                let claimed = parse_opening(number).map_err(|error| error.to_string())?;
                Opening::of_board(state.board()) == Some(claimed)
            }
        };
        if holds { Ok(()) } else { Err("this is not shown to hold".to_owned()) }
    }

    /// Checks that the `claimed` side stands better or, given `None`, that neither does.
    fn check_favoured(&self, state: &State, claimed: Option<Colour>) -> CheckResult {
        let score = self.score(state);
        if favoured_side(state.turn(), score) == claimed {
            return Ok(());
        }
        Err(format!("{} expects {:.0}%", state.turn(), 100.0 * score.expectation()))
    }

    fn has_won_or_wins(&self, state: &State, colour: Colour) -> bool {
        if let Some(outcome) = state.outcome() {
            outcome.winner() == Some(colour)
        } else if state.turn() == colour {
            self.mover_wins(state)
        } else {
            prove_loss(state, self.nodes, self.stop).is_some()
        }
    }

    fn mover_wins(&self, state: &State) -> bool {
        ForcedWin::find_within(self.nodes, state, self.stop).is_some()
    }

    /// Whether the solver proves that there is no win by threats, and does not just fail to find
    /// one.
    fn mover_has_no_win(&self, state: &State) -> bool {
        solve(state, WinBy::Threats, &Limits::nodes(self.nodes), self.stop) == SolverResult::NoWin
    }

    /// A winning line that starts with `first`. It is by fours alone, where there is such a line.
    fn win_starting_with(&self, state: &State, first: Point) -> Option<Vec<Point>> {
        let next = after_move(state, first);
        if next.five().is_some() {
            return Some(vec![first]);
        }
        let defence = prove_loss(&next, self.nodes, self.stop)?;
        if has_four(&next, state.turn())
            && let Some(&block) = defence.first()
            && let Some(fours) =
                prove_win(&after_move(&next, block), WinBy::Fours, self.nodes, self.stop)
        {
            return Some([vec![first, block], fours].concat());
        }
        Some([vec![first], defence].concat())
    }

    /// The search's score for the side to move.
    fn score(&self, state: &State) -> Score {
        best_line(state, self.nodes, self.stop).map_or(Score::Value(0), |line| line.score)
    }

    /// The move that a review would advise in place of `point`. It is `Ok(None)` if `point` is good
    /// enough, and an error if it is illegal.
    fn better_move(&self, state: &State, point: Point) -> Result<Option<Point>, String> {
        state.check(point).map_err(|error| error.to_string())?;
        let judgement = Judge::new(self.nodes).judge(state, point, self.stop);
        let advice = judgement.and_then(|judgement| judgement.advice);
        Ok(advice.map(|advice| advice.better))
    }
}

/// Checks that the stone on `point` is part of `shape`. If the point is free, a stone of the side
/// to move is imagined there.
fn check_shape(state: &State, shape: RowShape, point: Point) -> CheckResult {
    if !state.size().contains(point) {
        return Err("that is off the board".to_owned());
    }
    let colour = state.board().get(point).unwrap_or(state.turn());
    let rows = rows_through(state.rule(), state.board(), point, colour);
    if rows.iter().any(|row| row.shape == shape) {
        return Ok(());
    }
    // The message is not left to `Debug`, so that renaming `StoneRow` cannot change it.
    let describe =
        |row: &StoneRow| format!("Row {{ shape: {:?}, stones: {:?} }}", row.shape, row.stones);
    let rows: Vec<_> = rows.iter().map(describe).collect();
    Err(format!("it makes [{}]", rows.join(", ")))
}

/// Whether Black may not play `point`. It is an error if the point is taken, or off the board.
fn is_forbidden_for_black(state: &State, point: Point) -> Result<bool, String> {
    match with_turn(state, Colour::Black).check(point) {
        Ok(_) => Ok(false),
        Err(ActionError::Forbidden(..)) => Ok(true),
        Err(error) => Err(error.to_string()),
    }
}
