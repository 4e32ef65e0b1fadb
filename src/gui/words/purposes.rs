//! The words for the *purpose* of a right move in an exercise: the fork that it prepares, or the way
//! in which it spoils the opponent's attack. They follow a sentence on what it makes and blocks.

use gomoku_catalogue::tr;
use gomoku_coach::problem::{Defence, Idea, Purpose, Sequel};
use gomoku_coach::story::{FinishShape, LinkFailure};
use gomoku_coach::{RowShape, WinKind};
use gomoku_rules::Colour;

use super::colour;
use super::reasons::{foul, row_of, sentences, shape, two_sentences, win};
use crate::commentary::slips::broken_link;

/// What a move of `mover` is for, without where it is. Its `idea` has been told already.
pub fn clue(purpose: &Purpose, idea: Option<&Idea>, mover: Colour) -> String {
    let Purpose::Defends(defence) = purpose else { return own_attack(purpose) };
    let effect = match (defence.sequel, &defence.link) {
        (Some(sequel), _) => {
            two_sentences(&threat(sequel, mover), &tr!("That gains you a stone for the defence."))
        }
        // To name a point that is taken would give the move away.
        (None, Some(link)) => match &link.failure {
            LinkFailure::Taken(shapes)
                if let Some(&made) = shapes.first()
                    && made >= RowShape::OpenThree =>
            {
                tr!(
                    "It takes the point where {} would make {} in this attack.",
                    colour(!mover),
                    shape(made)
                )
            }
            LinkFailure::Taken(_) => tr!("It takes a point that this attack needs."),
            _ => broken_link(link, !mover),
        },
        (None, None) => String::new(),
    };
    two_sentences(&untold_block(defence, idea, mover), &effect)
}

/// Puts what the move of `mover` that solved a problem is for around the sentence `rows`, which
/// tells its `idea`.
pub fn of_solution(purpose: &Purpose, rows: String, idea: Option<&Idea>, mover: Colour) -> String {
    let Purpose::Defends(defence) = purpose else {
        return two_sentences(&rows, &own_attack(purpose));
    };
    let start = defence.attack_start;
    let danger = match defence.rival {
        Some(rival) => {
            tr!("A block at {} would lose, to an attack that starts at {}.", rival, start)
        }
        None => tr!("{} threatened a forced win, starting at {}.", colour(!mover), start),
    };
    let sequel = defence.sequel.map(|sequel| {
        let moves = tr!("If the answer is {}, the next move is {}.", sequel.answer, sequel.next);
        two_sentences(&threat(sequel, mover), &moves)
    });
    let link = defence.link.as_ref().map(|link| broken_link(link, !mover));
    let block = untold_block(defence, idea, mover);
    sentences([danger, rows, block, sequel.unwrap_or_default(), link.unwrap_or_default()])
}

fn threat(sequel: Sequel, mover: Colour) -> String {
    tr!("It makes {}, which {} must answer first.", shape(sequel.threat), colour(!mover))
}

/// Names the row that the defence blocks, unless its `idea` has.
fn untold_block(defence: &Defence, idea: Option<&Idea>, mover: Colour) -> String {
    let told = idea.map(Idea::opposing_stones).unwrap_or_default();
    match &defence.blocks {
        Some(row) if !row.stones.iter().all(|stone| told.contains(stone)) => {
            tr!("The same stone blocks {}.", row_of(!mover, row))
        }
        _ => String::new(),
    }
}

/// Names the finish of the attack that a move starts or threatens.
fn own_attack(purpose: &Purpose) -> String {
    let Some(attack) = purpose.attack() else { return String::new() };
    let point = attack.finish.point;
    let kind = match attack.finish.shape {
        FinishShape::Five(_) => WinKind::Five,
        FinishShape::OpenFour(_) => WinKind::OpenFour,
        FinishShape::DoubleFour => WinKind::DoubleFour,
        FinishShape::FourThree => WinKind::FourThree,
        FinishShape::DoubleThree => WinKind::DoubleThree,
        FinishShape::Trap { block, foul: kind } => {
            return tr!(
                "It can lead to a trap: a four at {}, whose only block, {}, will be a forbidden {}.",
                point,
                block,
                foul(kind)
            );
        }
    };
    match purpose {
        Purpose::Threatens(_) if attack.is_immediate() => {
            tr!("It threatens {} at {}.", win(&kind), point)
        }
        Purpose::Threatens(_) => tr!(
            "It threatens a forced win from {}, with {} at {}.",
            attack.line[0],
            win(&kind),
            point
        ),
        _ => tr!("It can lead to {} at {}.", win(&kind), point),
    }
}
