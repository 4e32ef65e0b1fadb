//! The opening rule Soosyrv-8, as Yixin-Board asks for it. [`SoosyrvStep`] lists its steps.
//!
//! Each step comes with all the stones so far, and the board is sent again before play goes on, so
//! nothing is kept between the steps.
//!
//! Under this rule, one player places three stones, and the other may swap colours. White places
//! the fourth stone and *declares* a number, and Black may swap. Black then *offers* that many
//! fifth moves, and White *picks* one.

use std::time::Instant;

use gomoku_engine::Stop;
use gomoku_rules::{Action, Colour, Duty, OpeningRule, Point, Size, State, are_mirrored};

use super::Session;
use crate::server::command::SoosyrvStep;
use crate::server::error::CommandError;
use crate::server::stones::Stones;
use crate::wire::WirePoint;

impl Session<'_> {
    pub(super) fn answer_soosyrv_step(
        &mut self,
        step: SoosyrvStep,
        given: &[Point],
        stop: &Stop,
    ) -> Result<(), CommandError> {
        let started = Instant::now();
        let empty = self.prepare_search(&Stones::default())?;
        let mut state =
            position_at(step, &empty, given).ok_or(CommandError::SoosyrvStones(given.len()))?;

        let action_count = match step {
            SoosyrvStep::Open => 3,
            // These are the stone, and the number of fifth moves.
            SoosyrvStep::Fourth => 2,
            SoosyrvStep::Offer { fifth_moves } => fifth_moves.into(),
            SoosyrvStep::FirstChoice | SoosyrvStep::SecondChoice { .. } | SoosyrvStep::Pick => 1,
        };
        let request = self.request_for_one_of(action_count);
        let mut words = Vec::new();
        for _ in 0..action_count {
            let action = self.engine.choose_action(&state, self.level, request, stop);
            state.apply(action).map_err(|_| CommandError::NoMove)?;
            words.push(word_for(action, step, state.size()));
        }
        self.settings.charge_clock(started.elapsed());

        let messages = messages(step, &words);
        let lines: Vec<_> = messages.iter().map(|text| format!("MESSAGE SOOSORV {text}")).collect();
        self.output.send_unless_ended(&[lines.join("\n")]);
        Ok(())
    }
}

/// How a message writes one action. A choice of colour is written as whether it is a swap.
fn word_for(action: Action, step: SoosyrvStep, size: Size) -> String {
    match action {
        Action::Place(point) | Action::Offer(point) => {
            let WirePoint { x, y } = WirePoint::new(point, size);
            format!("{x} {y}")
        }
        Action::Declare(count) => count.to_string(),
        _ => {
            // White has the first choice, and Black the second. To swap is to choose the other
            // colour.
            let other_colour =
                if step == SoosyrvStep::FirstChoice { Colour::Black } else { Colour::White };
            let swaps = action == Action::Choose(other_colour);
            String::from(if swaps { "YES" } else { "NO" })
        }
    }
}

/// The messages that answer a step. `words` has one entry for each action that the step took.
fn messages(step: SoosyrvStep, words: &[String]) -> Vec<String> {
    let all = words.join(" ");
    match step {
        SoosyrvStep::Open => {
            words.iter().zip(1..).map(|(point, number)| format!("MOVE{number} {point}")).collect()
        }
        SoosyrvStep::FirstChoice => vec![format!("SWAP1 {all}")],
        SoosyrvStep::Fourth => vec![format!("MOVE4 {all}")],
        SoosyrvStep::SecondChoice { .. } => vec![format!("SWAP2 {all}")],
        SoosyrvStep::Offer { .. } => {
            let mut messages = vec!["MOVE5 REFRESH".to_owned()];
            messages.extend(words.iter().map(|point| format!("MOVE5 {point}")));
            messages.push("MOVE5 DONE".to_owned());
            messages
        }
        SoosyrvStep::Pick => vec![format!("MOVE5C {all}")],
    }
}

/// The game as it stands at `step`, or `None` if the `given` points do not lead there. Who took
/// which colour does not matter, so nobody is taken to have swapped.
fn position_at(step: SoosyrvStep, empty: &State, given: &[Point]) -> Option<State> {
    let stone_count = match step {
        SoosyrvStep::Open => 0,
        SoosyrvStep::FirstChoice | SoosyrvStep::Fourth => 3,
        SoosyrvStep::SecondChoice { .. } | SoosyrvStep::Offer { .. } | SoosyrvStep::Pick => 4,
    };
    let (stones, offered) = given.split_at_checked(stone_count)?;
    let has_offers = !offered.is_empty();
    if has_offers != (step == SoosyrvStep::Pick) {
        return None;
    }

    const KEEP_WHITE: Action = Action::Choose(Colour::White);
    const KEEP_BLACK: Action = Action::Choose(Colour::Black);
    let mut state = State::with_opening_rule(empty.rule(), empty.size(), OpeningRule::Soosyrv8);
    for &point in stones {
        let awaits_choice_of_colour = matches!(state.duty(), Some(Duty::Choose { .. }));
        if awaits_choice_of_colour {
            state.apply(KEEP_WHITE).ok()?;
        }
        state.apply(Action::Place(point)).ok()?;
    }
    let actions = match step {
        SoosyrvStep::Open | SoosyrvStep::FirstChoice => Vec::new(),
        SoosyrvStep::Fourth => vec![KEEP_WHITE],
        SoosyrvStep::SecondChoice { fifth_moves } => vec![Action::Declare(fifth_moves)],
        SoosyrvStep::Offer { fifth_moves } => vec![Action::Declare(fifth_moves), KEEP_BLACK],
        SoosyrvStep::Pick => {
            let offers = without_mirror_images(&state, offered);
            let mut actions = vec![Action::Declare(offers.len().try_into().ok()?), KEEP_BLACK];
            actions.extend(offers.into_iter().map(Action::Offer));
            actions
        }
    };
    for action in actions {
        state.apply(action).ok()?;
    }
    Some(state)
}

/// Yixin-Board lets a person offer two moves that mirror each other, which the rule forbids.
fn without_mirror_images(state: &State, offered: &[Point]) -> Vec<Point> {
    let mut distinct: Vec<Point> = Vec::new();
    for &point in offered {
        if !distinct.iter().any(|&other| are_mirrored(state.board(), point, other)) {
            distinct.push(point);
        }
    }
    distinct
}
