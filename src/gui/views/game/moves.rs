//! The list of moves. It has two moves to a row. Any other *step* of the game, such as a choice of
//! colour or a resignation, is a sentence in a row of its own.

use gomoku_catalogue::tr;
use gomoku_record::Record;
use gomoku_rules::{Action, Colour, OpeningRule, PlayedStep};

use crate::gui::ui;
use crate::gui::views::info;
use crate::gui::words::{self, Participant};

/// The rows for the steps that lead to the record's cursor.
pub fn rows(record: &Record) -> Vec<ui::MoveRow> {
    let played = record.game.played();
    let mut rows = Vec::new();
    // This follows the opening rule through the game, to know who had which colour at each step.
    let mut procedure = record.game.start().procedure().clone();
    let mut fifth_moves = Vec::new();
    for (index, step) in played.iter().enumerate() {
        // This is the colour of the player who takes the step. In an opening it need not be
        // `step.turn`, the colour of the next stone.
        let colour_before = procedure.actor(step.turn);
        procedure.advance(step.action);
        if let Action::Offer(point) = step.action {
            // All the fifth moves that Black offers share one row. So the row for the earlier
            // offers is removed here, and one with this offer too is added below.
            if !fifth_moves.is_empty() {
                rows.pop();
            }
            fifth_moves.push(point.to_string());
        }
        match sentence(record, step, colour_before, &fifth_moves) {
            Some(sentence) => {
                rows.push(ui::MoveRow { sentence: sentence.into(), ..Default::default() })
            }
            None => {
                let is_last = index + 1 == played.len();
                add_move(&mut rows, ui::MoveInfo { current: is_last, ..info::step(step) });
            }
        }
    }
    rows
}

/// An odd move goes on the left, and an even one on the right.
fn add_move(rows: &mut Vec<ui::MoveRow>, cell: ui::MoveInfo) {
    if cell.number % 2 == 1 {
        rows.push(ui::MoveRow { left: cell, ..Default::default() });
    } else if let Some(row) = rows.last_mut().filter(|row| row.sentence.is_empty()) {
        row.right = cell;
    } else {
        rows.push(ui::MoveRow { right: cell, ..Default::default() });
    }
}

/// The sentence for a step, or `None` for a stone or a pass. `colour_before` is the colour that its
/// player had before it, and `fifth_moves` are the points that have been offered so far.
fn sentence(
    record: &Record,
    step: &PlayedStep,
    colour_before: Colour,
    fifth_moves: &[String],
) -> Option<String> {
    let state = record.game.state();
    let name = |colour| Participant::new(record, state, colour).name();
    let who = || name(state.colour(step.seat));
    let sentence = match step.action {
        Action::Place(_) | Action::Pass => return None,
        Action::Choose(colour) => match colour {
            Colour::Black if colour == colour_before => tr!("{} stayed Black", who()),
            Colour::White if colour == colour_before => tr!("{} stayed White", who()),
            Colour::Black => tr!("{} swapped to Black", who()),
            Colour::White => tr!("{} swapped to White", who()),
        },
        // To waive is to do something else instead of choosing a colour. Only two rules allow it.
        Action::Waive if state.procedure().rule() == OpeningRule::Swap2 => {
            tr!("{} chose to add two stones", who())
        }
        // The other rule is Taraguchi-10, where Black then offers ten fifth moves.
        Action::Waive => tr!("{} stayed Black, to offer ten", who()),
        Action::Declare(count) => tr!("{} declared {}", who(), count),
        Action::Offer(_) => tr!("{} offered {}", who(), fifth_moves.join(" ")),
        Action::Resign(loser) if words::is_forfeited(record) => {
            tr!("{} left the game", name(loser))
        }
        Action::Resign(loser) => tr!("{} resigned", name(loser)),
        Action::TimeOut(loser) => tr!("{} ran out of time", name(loser)),
        Action::Agree => tr!("Draw agreed"),
        Action::SetUp(_) => words::action(step.action),
    };
    Some(sentence)
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::action;
    use gomoku_rules::{Game, Rule, Size, State};

    use super::*;

    #[test]
    fn the_list_tells_a_swap_from_a_stay() {
        let start = State::with_opening_rule(Rule::Renju, Size::DEFAULT, OpeningRule::Taraguchi10);
        let mut game = Game::new(start);
        for (stone, colour) in [("h8", Colour::Black), ("h9", Colour::Black), ("i9", Colour::White)]
        {
            game.play(action(stone)).unwrap();
            game.play(Action::Choose(colour)).unwrap();
        }
        let rows = rows(&Record::study(game));
        let sentences: Vec<_> =
            rows.iter().map(|row| row.sentence.as_str()).filter(|text| !text.is_empty()).collect();
        assert_eq!(
            sentences,
            ["Player 2 swapped to Black", "Player 2 stayed Black", "Player 1 stayed White"]
        );
    }
}
