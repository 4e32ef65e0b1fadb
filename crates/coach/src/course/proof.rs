//! Checking all that a lesson claims, with the rules, the solver and the engine.

use gomoku_engine::{Limits, Score, SolverResult, Stop, WinBy, solve, solve_defence};
use gomoku_rules::{ActionError, Colour, Opening, Point, State};

use super::file::{opening, played};
use super::{Claim, Lesson, LessonStep, StepActivity, StepError};
use crate::problem::{EVEN, Goal, Problem};
use crate::puzzle::Theme;
use crate::{ForcedWin, Judge, ThreatKind, after, direct_threats, rows, think};

/// What does not hold. Each question to the solver or the engine gets `nodes`.
pub fn prove(lesson: &Lesson, nodes: u64, stop: &Stop) -> Vec<StepError> {
    let prover = Prover { nodes, stop };
    let faults =
        |(step, number)| prover.step(step).into_iter().map(move |why| StepError { number, why });
    lesson.steps.iter().zip(1..).flat_map(faults).collect()
}

type Proof = Result<(), String>;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Proof {
    if holds { Ok(()) } else { Err(otherwise()) }
}

struct Prover<'a> {
    nodes: u64,
    stop: &'a Stop,
}

impl Prover<'_> {
    fn step(&self, step: &LessonStep) -> Vec<String> {
        let (state, task) = match &step.activity {
            StepActivity::Watch { start, line } => {
                let end = played(start, line).expect("the line was played when it was read");
                let is_claimed = !step.claims.is_empty() || !end.has_stones();
                (end, require(is_claimed, || "it shows stones, and claims nothing of them".into()))
            }
            StepActivity::Solve { problem, theme } => {
                (problem.state.clone(), self.task(problem, *theme))
            }
        };
        let claims = step.claims.iter();
        let claims =
            claims.map(|it| self.claim(it, &state).map_err(|why| format!("{it:?}: {why}")));
        [task].into_iter().chain(claims).filter_map(Result::err).collect()
    }

    fn task(&self, Problem { state, goal, solution }: &Problem, theme: Option<Theme>) -> Proof {
        match (goal, *solution, theme) {
            (_, Some(point), Some(theme)) => {
                let line =
                    self.win_from(state, point).ok_or(format!("{point} is no proved win"))?;
                let found = Theme::of_win(state, &line);
                let is_a_kind_of_it = match theme {
                    Theme::Fours => found.goal(point) == Goal::Win(WinBy::Fours),
                    Theme::Threats => found.goal(point) == Goal::Win(WinBy::Threats),
                    _ => found == theme,
                };
                require(is_a_kind_of_it, || format!("the win is {found:?}: {line:?}"))
            }
            (Goal::Hold(listed), ..) => {
                let legal = state.size().points().filter(|&point| state.check(point).is_ok());
                let holding: Vec<_> = legal.filter(|&it| !self.wins(&after(state, it))).collect();
                let is_same =
                    holding.len() == listed.len() && holding.iter().all(|it| listed.contains(it));
                require(is_same, || format!("the moves that hold are {holding:?}"))?;
                listed.iter().try_for_each(|&point| {
                    let is_lost = matches!(self.score(&after(state, point)), Score::WinIn(_));
                    require(!is_lost, || format!("the engine finds a win after {point}"))
                })
            }
            (Goal::Improve, Some(point), _) => match self.better(state, point)? {
                Some(better) => Err(format!("{better} is better than {point}")),
                None => Ok(()),
            },
            (Goal::Even, Some(point), _) => self.leans(&after(state, point), None),
            (&Goal::Choose(colour), ..) => self.leans(state, Some(colour)),
            // The rules found the solution when the step was read.
            _ => Ok(()),
        }
    }

    fn claim(&self, claim: &Claim, state: &State) -> Proof {
        let turn = |colour| State::set_up(state.rule(), state.board().clone(), colour);
        let foul = |point| match turn(Colour::Black).check(point) {
            Ok(_) => Ok(false),
            Err(ActionError::Forbidden(..)) => Ok(true),
            Err(illegal) => Err(illegal.to_string()),
        };
        let holds = match *claim {
            Claim::Is(shape, point) => {
                require(state.size().contains(point), || "that is off the board".into())?;
                let colour = state.board().get(point).unwrap_or(state.turn());
                let made = rows(state.rule(), state.board(), point, colour);
                let is_made = made.iter().any(|row| row.shape == shape);
                return require(is_made, || format!("it makes {made:?}"));
            }
            Claim::Wins(side) => match state.outcome() {
                Some(outcome) => outcome.winner() == Some(side.colour()),
                None if state.turn() == side.colour() => self.wins(state),
                None => self.defence(state).is_some(),
            },
            Claim::Threatens(side) => self.wins(&turn(side.colour())),
            Claim::Harmless(side) => {
                let limits = Limits::nodes(self.nodes);
                solve(&turn(side.colour()), WinBy::Threats, &limits, self.stop)
                    == SolverResult::NoWin
            }
            Claim::Loses(point) => {
                self.wins(&played(state, &[point]).map_err(|illegal| illegal.to_string())?)
            }
            Claim::Weak(point) => self.better(state, point)?.is_some(),
            Claim::Forbidden(point) => foul(point)?,
            Claim::Allowed(point) => !foul(point)?,
            Claim::Opening(ref name) => Opening::of_board(state.board()) == Some(opening(name)?),
            Claim::Favours(side) => return self.leans(state, Some(side.colour())),
            Claim::Even => return self.leans(state, None),
        };
        require(holds, || "this is not shown to hold".into())
    }

    /// For the side to move.
    fn wins(&self, state: &State) -> bool {
        ForcedWin::within(self.nodes, state, self.stop).is_some()
    }

    /// The longest defence of the side to move, if it is lost.
    fn defence(&self, state: &State) -> Option<Vec<Point>> {
        match solve_defence(state, &Limits::nodes(self.nodes), self.stop) {
            SolverResult::Win(line) => Some(line),
            SolverResult::NoWin | SolverResult::Unknown => None,
        }
    }

    /// The win that starts with `first`: by fours alone, where there is one.
    fn win_from(&self, state: &State, first: Point) -> Option<Vec<Point>> {
        let next = after(state, first);
        if next.five().is_some() {
            return Some(vec![first]);
        }
        let rest = self.defence(&next)?;
        let by_fours = || {
            let ours = direct_threats(state.rule(), next.board(), state.turn());
            let block = ours.first().filter(|it| it.kind == ThreatKind::Four).and(rest.first())?;
            let limits = Limits::nodes(self.nodes);
            match solve(&after(&next, *block), WinBy::Fours, &limits, self.stop) {
                SolverResult::Win(line) => Some([vec![*block], line].concat()),
                SolverResult::NoWin | SolverResult::Unknown => None,
            }
        };
        Some([vec![first], by_fours().unwrap_or(rest)].concat())
    }

    fn score(&self, state: &State) -> Score {
        think(state, self.nodes, self.stop).map_or(Score::Value(0), |line| line.score)
    }

    /// The better move, unless `point` is good enough.
    fn better(&self, state: &State, point: Point) -> Result<Option<Point>, String> {
        state.check(point).map_err(|illegal| illegal.to_string())?;
        let judgement = Judge::new(self.nodes).judge(state, point, self.stop);
        Ok(judgement.and_then(|it| Some(it.advice?.better)))
    }

    /// That this colour stands better, or that neither does.
    fn leans(&self, state: &State, colour: Option<Colour>) -> Proof {
        let own = self.score(state).expectation();
        let ahead = if own > 0.5 { state.turn() } else { !state.turn() };
        let ahead = (own.min(1.0 - own) < EVEN).then_some(ahead);
        require(ahead == colour, || format!("{} expects {:.0}%", state.turn(), 100.0 * own))
    }
}
