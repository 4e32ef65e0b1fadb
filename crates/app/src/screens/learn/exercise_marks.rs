//! Marks on the board all that the coach names in an exercise. What counts against the player is
//! *urgent*, and what counts for them is *calm*.

use gomoku_coach::problem::{Idea, KeyMove, MissedGoal, Purpose, Refutation, RightMove};
use gomoku_coach::story::{Attack, FinishShape, LinkFailure};
use gomoku_rules::{Point, State};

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
        // The player's own stones are never a threat to them.
        for lit in &mut marks.lit {
            lit.is_urgent &= state.board().get(lit.point) == Some(state.turn());
        }
    }
    if let Some(attack) = &refutation.attack {
        add_finish(marks, attack, Highlight::urgent);
    }
    if let Some(purpose) = &refutation.purpose {
        add_purpose(marks, purpose);
    }
}

/// Marks what the move that solved a problem is for.
pub fn add_solutions_purpose(marks: &mut Marks, purpose: &Purpose) {
    add_purpose(marks, purpose);
    if let Purpose::Defends(defence) = purpose {
        let dangers = defence.rival.into_iter().chain([defence.attack_start]);
        marks.targets.extend(dangers.map(Highlight::urgent));
        let sequel = defence.sequel.into_iter().flat_map(|sequel| [sequel.answer, sequel.next]);
        marks.targets.extend(sequel.map(Highlight::calm));
    }
}

/// Marks what a right move is for, without giving away where it is.
fn add_purpose(marks: &mut Marks, purpose: &Purpose) {
    match purpose {
        Purpose::Prepares(attack) | Purpose::Threatens(attack) => {
            add_finish(marks, attack, Highlight::calm)
        }
        Purpose::Defends(defence) => {
            let blocked = defence.blocks.iter().flat_map(|row| &row.stones);
            marks.lit.extend(blocked.copied().map(Highlight::urgent));
            if let (Some(link), None) = (&defence.link, defence.sequel)
                && !matches!(link.failure, LinkFailure::Taken(_))
            {
                marks.targets.push(Highlight::urgent(link.point));
            }
        }
    }
}

fn add_finish(marks: &mut Marks, attack: &Attack, highlight: fn(Point) -> Highlight) {
    marks.targets.push(highlight(attack.finish.point));
    if let FinishShape::Trap { block, .. } = attack.finish.shape {
        marks.traps.push(block);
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
        let four = key_move.also_blocks.iter().flat_map(|four| &four.stones);
        marks.lit.extend(four.copied().map(Highlight::urgent));
    }
}

fn add_idea(marks: &mut Marks, idea: &Idea) {
    marks.lit.extend(idea.own_stones().into_iter().map(Highlight::calm));
    marks.lit.extend(idea.opposing_stones().into_iter().map(Highlight::urgent));
    if let Idea::Traps { block, .. } = idea {
        marks.traps.push(*block);
    }
}
