//! The words for a *slip*, which is a move that lets the opponent win by force.
//!
//! - Its *save* is the move that should have been played.
//! - The *weak link* is the move of the opponent's attack that the save spoils. The words first
//!   point at that move, and then say how the save spoils it, so that danger and remedy meet.
//! - A *row* is some stones of one colour on one line.

use gomoku_catalogue::tr;
use gomoku_coach::RowShape;
use gomoku_coach::story::{
    Attack, FinishShape, LinkFailure, Save, SaveIdea, Slip, SlipCause, WeakLink,
};
use gomoku_rules::Colour;

use super::attacks::{basis, end_of_win, short_start_of_win, start_of_win, whole_attack};
use super::colour;
use super::reasons::{self, foul, row_of, sentences, shape, two_sentences};

/// What is wrong with a slip, and how the `opponent` wins after it.
pub fn harm(slip: &Slip, opponent: Colour) -> String {
    let win = slip.attack.as_ref().map(|attack| win_after(slip, attack));
    two_sentences(&cause(&slip.cause, opponent), &win.unwrap_or_default())
}

fn cause(cause: &SlipCause, opponent: Colour) -> String {
    let side = colour(opponent);
    match cause {
        SlipCause::Unblocked { threat, too_slow: None } => reasons::unblocked(threat),
        SlipCause::Unblocked { threat, too_slow: Some(_) } => two_sentences(
            &tr!("This makes an open three, but the opponent is a move ahead."),
            &reasons::unblocked(threat),
        ),
        SlipCause::WrongEnd(three) => {
            tr!("This is the wrong place to block {}.", row_of(opponent, three))
        }
        SlipCause::Backfires(row) => {
            tr!(
                "This makes {}, but {} blocks it with a stone that starts an attack.",
                shape(row.shape),
                side
            )
        }
        SlipCause::BlocksTooLittle(row) => {
            tr!("This blocks {}, but that is not enough.", row_of(opponent, row))
        }
        SlipCause::Foul(kind) => tr!("This is a forbidden {}.", foul(*kind)),
        SlipCause::Unprepared => String::new(),
    }
}

fn win_after(slip: &Slip, attack: &Attack) -> String {
    let side = colour(attack.winner);
    let start = attack.line[0];
    if matches!(slip.cause, SlipCause::Unblocked { .. }) && attack.is_immediate() {
        match attack.finish.shape {
            FinishShape::Five(_) => return tr!("{} can now make five at {}.", side, start),
            FinishShape::OpenFour(_) => {
                return tr!(
                    "{} can now make an open four at {}, and one stone cannot block both of its ends.",
                    side,
                    start
                );
            }
            _ => {}
        }
    }
    match slip.save.weak_link().and_then(|link| later_step(link, attack.winner)) {
        Some(step) => sentences([short_start_of_win(attack), step, end_of_win(attack)]),
        None => sentences([basis(attack), start_of_win(attack), end_of_win(attack)]),
    }
}

/// What the attack does at its weak link. It is `None` if that is its first move, or no threat.
fn later_step(link: &WeakLink, attacker: Colour) -> Option<String> {
    let made = made_at(link).filter(|&made| link.ply > 0 && made >= RowShape::OpenThree)?;
    Some(match &link.base {
        Some(base) => tr!(
            "On the way, {} uses {}, to make {}.",
            link.point,
            row_of(attacker, base),
            shape(made)
        ),
        None => tr!("On the way, {} makes {}.", link.point, shape(made)),
    })
}

/// The shape that the attacker makes at the weak link.
fn made_at(link: &WeakLink) -> Option<RowShape> {
    match link.failure {
        LinkFailure::Taken(made) => made,
        LinkFailure::Blocked(made) => Some(made),
        LinkFailure::AnsweredAhead | LinkFailure::CounterFour => None,
    }
}

/// Names a save that holds, and says what it does.
pub fn way_out(slip: &Slip, opponent: Colour) -> String {
    let outlook = if slip.save.stays_far_behind {
        tr!(
            "There is then no forced loss in sight, though {} keeps the upper hand.",
            colour(opponent)
        )
    } else {
        String::new()
    };
    sentences([tr!("The way out was {}.", slip.save.point()), effect(slip, opponent), outlook])
}

/// Names the save in a position that was lost already, and says what it does.
pub fn longer_defence(slip: &Slip, opponent: Colour) -> String {
    let outlook = tr!(
        "The game was lost against perfect play, but {} would have had to find a longer win.",
        colour(opponent)
    );
    sentences([tr!("Better was {}.", slip.save.point()), effect(slip, opponent), outlook])
}

/// What the save does.
fn effect(slip: &Slip, opponent: Colour) -> String {
    let Save { idea, blocks, line, .. } = &slip.save;
    let side = colour(opponent);
    let block = match (blocks, &slip.cause) {
        (Some(_), SlipCause::WrongEnd(_)) => tr!("It blocks the same three."),
        (Some(threat), SlipCause::Unblocked { .. }) if threat.shape >= RowShape::OpenThree => {
            return tr!("It blocks {}.", row_of(opponent, threat));
        }
        (Some(threat), _) => tr!("It blocks {}.", row_of(opponent, threat)),
        (None, _) => String::new(),
    };
    let rest = match idea {
        SaveIdea::Wins(win) => {
            two_sentences(&tr!("It starts a forced win, which comes first."), &whole_attack(win))
        }
        SaveIdea::Breaks(link) => broken_link(link, opponent),
        SaveIdea::Counterattacks { makes, then_breaks } => {
            let threat = tr!("It makes {}, which {} must answer first.", shape(makes.shape), side);
            match (then_breaks, &line[..]) {
                (Some(link), &[_, answer, next]) => {
                    let sequel = tr!("If the answer is {}, the next move is {}.", answer, next);
                    sentences([threat, sequel, broken_link(link, opponent)])
                }
                _ => threat,
            }
        }
        SaveIdea::Threatens(start) => {
            tr!("It threatens a forced win from {}, which {} has to reckon with.", start, side)
        }
        SaveIdea::Other => String::new(),
    };
    two_sentences(&block, &rest)
}

/// How a defence spoils a move of an attack.
pub fn broken_link(link: &WeakLink, attacker: Colour) -> String {
    let side = colour(attacker);
    match link.failure {
        LinkFailure::Taken(_) => {
            tr!("{} can then no longer play {}, which this attack needs.", side, link.point)
        }
        LinkFailure::Blocked(made) => tr!(
            "{} then no longer gets {} at {}, which this attack needs.",
            side,
            shape(made),
            link.point
        ),
        LinkFailure::AnsweredAhead => {
            tr!("That answers {} before it is played, and so gains a move.", link.point)
        }
        LinkFailure::CounterFour => {
            tr!(
                "The block at {} then makes a four, and {} has to break off this attack.",
                link.point,
                side
            )
        }
    }
}

/// What to do next time, so as not to make the same kind of slip.
pub fn rule_of_thumb(slip: &Slip) -> String {
    let base = slip.save.weak_link().and_then(|link| link.base.as_ref()).map(|base| base.shape);
    let is_fork = slip
        .attack
        .as_ref()
        .is_some_and(|attack| attack.is_immediate() && attack.builds_on.len() > 1);
    match (&slip.cause, &slip.save.idea) {
        (SlipCause::Foul(_), _) => {
            tr!("As Black, check each move for a double three, a double four and an overline.")
        }
        (_, SaveIdea::Wins(_)) => tr!("Before any other move, check whether you can win first."),
        (SlipCause::Unblocked { .. }, _) => {
            tr!("Before each move, look for the opponent's fours and open threes, and answer them.")
        }
        (SlipCause::WrongEnd(_), _) if base == Some(RowShape::Three) => {
            tr!(
                "A blocked three can often still become a four. Block it on the side where that four would join other stones."
            )
        }
        (SlipCause::WrongEnd(_), _) => {
            tr!(
                "Block a three where your stone also gets in the way of the opponent's other lines."
            )
        }
        (SlipCause::Backfires(_), _) => {
            tr!("Before you make a threat, see what the opponent's block will make.")
        }
        (_, SaveIdea::Counterattacks { .. } | SaveIdea::Threatens(_)) => {
            tr!(
                "When no block is enough, look for a threat of your own that puts a stone where you need one."
            )
        }
        _ if is_fork => tr!(
            "Look for a point where two of the opponent's lines meet, and defend before they play it."
        ),
        _ if base == Some(RowShape::Three) => {
            tr!(
                "A closed three gives the opponent a four at any time. Block it if that four would join other stones."
            )
        }
        _ if base == Some(RowShape::OpenTwo) => {
            tr!(
                "An open two gives the opponent an open three at any time. Block it if that three would join other stones."
            )
        }
        _ => tr!(
            "Look for the point where the opponent's stones would join up best, and get there first."
        ),
    }
}
