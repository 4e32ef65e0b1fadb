//! Soosyrv-8, as Yixin-Board asks for it. Each step comes with all the stones so far, and the board
//! is sent again before play goes on, so nothing is kept between the steps.

use std::time::Instant;

use gomoku_engine::Stop;
use gomoku_rules::{Action, Colour, Duty, OpeningRule, Point, State, are_mirrored};

use super::{Reply, Session};
use crate::command::{Refusal, SoosyrvStep as Step};

impl<Say: FnMut(&str)> Session<Say> {
    pub(super) fn soosyrv(&mut self, step: Step, stones: &[Point], stop: &Stop) -> Reply {
        let started = Instant::now();
        let (empty, mut request) = self.prepare(&[])?;
        let mut state =
            position(&empty, step, stones).ok_or(Refusal::SoosyrvStones(stones.len()))?;

        let wanted = match step {
            Step::Open => 3,
            Step::Fourth => 2,
            Step::Offer(count) => count.into(),
            Step::FirstChoice | Step::SecondChoice(_) | Step::Pick => 1,
        };
        request.limits = request.limits.for_one_move();
        request.limits.move_time = request.limits.move_time.map(|time| time / wanted);
        let mut actions = Vec::new();
        for _ in 0..wanted {
            let action = self.engine.choose_action(&state, self.level, request, stop);
            state.apply(action).map_err(|_| Refusal::NoMove)?;
            actions.push(action);
        }
        self.settings.spend(started.elapsed());

        let word = |action: &Action| match *action {
            Action::Place(point) | Action::Offer(point) => {
                let (x, y) = state.size().top_down(point);
                format!("{x} {y}")
            }
            Action::Declare(count) => count.to_string(),
            // White has the first choice and Black the second, so taking the other colour is a swap.
            Action::Choose(Colour::Black) if step == Step::FirstChoice => "YES".into(),
            Action::Choose(Colour::White) if step != Step::FirstChoice => "YES".into(),
            _ => "NO".into(),
        };
        let lines = messages(step, &Vec::from_iter(actions.iter().map(word)));
        let lines: Vec<_> = lines.iter().map(|line| format!("MESSAGE SOOSORV {line}")).collect();
        Ok((!self.ended.is_raised()).then(|| lines.join("\n")))
    }
}

/// `words` has one for each action that the step took.
fn messages(step: Step, words: &[String]) -> Vec<String> {
    let all = words.join(" ");
    match step {
        Step::Open => (1..).zip(words).map(|(number, at)| format!("MOVE{number} {at}")).collect(),
        Step::FirstChoice => vec![format!("SWAP1 {all}")],
        Step::Fourth => vec![format!("MOVE4 {all}")],
        Step::SecondChoice(_) => vec![format!("SWAP2 {all}")],
        Step::Offer(_) => {
            let offers = words.iter().map(String::as_str);
            let lines = ["REFRESH"].into_iter().chain(offers).chain(["DONE"]);
            lines.map(|line| format!("MOVE5 {line}")).collect()
        }
        Step::Pick => vec![format!("MOVE5C {all}")],
    }
}

/// The game as it stands at `step`, if these stones lead there. Who took which colour does not matter.
fn position(empty: &State, step: Step, stones: &[Point]) -> Option<State> {
    let placed = match step {
        Step::Open => 0,
        Step::FirstChoice | Step::Fourth => 3,
        Step::SecondChoice(_) | Step::Offer(_) | Step::Pick => 4,
    };
    let (stones, offered) = stones.split_at_checked(placed)?;
    if offered.is_empty() == (step == Step::Pick) {
        return None;
    }
    let mut state = State::with_opening_rule(empty.rule(), empty.size(), OpeningRule::Soosyrv8);
    for &point in stones {
        if matches!(state.duty(), Some(Duty::Choose { .. })) {
            state.apply(Action::Choose(Colour::White)).ok()?;
        }
        state.apply(Action::Place(point)).ok()?;
    }
    // Yixin-Board lets a person offer two moves that mirror each other.
    let mut offers: Vec<Point> = Vec::new();
    for &point in offered {
        if !offers.iter().any(|&other| are_mirrored(state.board(), point, other)) {
            offers.push(point);
        }
    }
    let stays = Action::Choose(Colour::Black);
    let decisions = match step {
        Step::Open | Step::FirstChoice => Vec::new(),
        Step::Fourth => vec![Action::Choose(Colour::White)],
        Step::SecondChoice(count) => vec![Action::Declare(count)],
        Step::Offer(count) => vec![Action::Declare(count), stays],
        Step::Pick => vec![Action::Declare(offers.len().try_into().ok()?), stays],
    };
    for action in decisions.into_iter().chain(offers.into_iter().map(Action::Offer)) {
        state.apply(action).ok()?;
    }
    Some(state)
}
