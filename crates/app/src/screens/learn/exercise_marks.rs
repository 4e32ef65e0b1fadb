//! Marks on the board all that the coach names in an exercise. What counts against the player is
//! *urgent*, and what counts for them is *calm*.

use gomoku_coach::problem::{Idea, KeyMove, MissedGoal, Refutation, RightMove};
use gomoku_rules::State;

use crate::scene::{Highlight, Marks};
use crate::screens::game::HintStep;

/// Marks why an attempt is wrong, and the clue to a right one. `state` is the position after it.
pub fn add_refutation(marks: &mut Marks, refutation: &Refutation, state: &State) {
    if let Some(clue) = &refutation.clue {
        add_idea(marks, clue);
    }
    for missed in &refutation.missed_goals {
        marks.lit.extend(missed.stones().iter().copied().map(Highlight::urgent));
        marks.targets.extend(missed.reply().map(Highlight::urgent));
        if let MissedGoal::OtherOpening { right, .. } = missed {
            marks.ring = *right;
        }
    }
    if let Some(reason) = &refutation.reason {
        let is_better_move_revealed = false;
        marks.add_reason(reason, state, is_better_move_revealed);
    }
}

/// Marks as much of a right move as `step` gives away.
pub fn add_help(marks: &mut Marks, right: &RightMove, step: HintStep) {
    if let Some(idea) = &right.idea {
        add_idea(marks, idea);
    }
    match step {
        HintStep::Idea => {}
        HintStep::Area => marks.area = Some(right.area),
        HintStep::Move => marks.ring = Some(right.point),
    }
}

/// Lights the moves that explain a solution, with their rows.
pub fn add_key_moves(marks: &mut Marks, key_moves: &[KeyMove]) {
    for key_move in key_moves {
        marks.lit.push(Highlight::calm(key_move.point));
        add_idea(marks, &key_move.idea);
    }
}

fn add_idea(marks: &mut Marks, idea: &Idea) {
    marks.lit.extend(idea.own_stones().into_iter().map(Highlight::calm));
    marks.lit.extend(idea.opposing_stones().into_iter().map(Highlight::urgent));
    if let Idea::Traps { block, .. } = idea {
        marks.traps.push(*block);
    }
}
