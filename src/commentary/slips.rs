//! The words for a *slip*, which is a move that lets the opponent win by force.
//!
//! - Its *save* is the move that should have been played.
//! - The *weak link* is the move of the opponent's attack that the save spoils. The words first
//!   point at that move, and then say how the save spoils it, so that danger and remedy meet.
//! - A *row* is some stones of one colour on one line.

use gomoku_catalogue::tr;
use gomoku_coach::story::{
    Attack, FinishShape, LinkFailure, Save, SaveIdea, Slip, SlipCause, WeakLink,
};
use gomoku_coach::{RowShape, StoneRow};
use gomoku_rules::Colour;

use super::attacks::{basis, end_of_win, finish, short_start_of_win, start_of_win, whole_attack};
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
        SlipCause::Unblocked { threat, is_too_slow: false } => reasons::unblocked(threat),
        SlipCause::Unblocked { threat, is_too_slow: true } => two_sentences(
            &tr!("This makes an open three, but the opponent is a move ahead."),
            &reasons::unblocked(threat),
        ),
        SlipCause::OneOfTwo(threat) => two_sentences(
            &tr!("There are two threats, and one block is not enough."),
            &reasons::unblocked(threat),
        ),
        SlipCause::NeedlessFour => {
            tr!("This four gains nothing: {} just blocks it, and has one more stone.", side)
        }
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
    if matches!(slip.cause, SlipCause::Unblocked { .. } | SlipCause::OneOfTwo(_))
        && attack.is_immediate()
    {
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
    if is_too_deep(slip) {
        return two_sentences(
            &short_start_of_win(attack),
            &tr!("That win is long, and very hard to foresee."),
        );
    }
    if let Some(step) = slip.save.weak_link().and_then(|link| later_step(link, attack)) {
        return sentences([short_start_of_win(attack), step, end_of_win(attack)]);
    }
    let is_same_three =
        |three: &StoneRow| attack.builds_on.iter().any(|row| row.stones == three.stones);
    let signs = match &slip.cause {
        SlipCause::WrongEnd(three) if is_same_three(three) => {
            tr!("That three can still become a four.")
        }
        _ => basis(attack),
    };
    sentences([signs, start_of_win(attack), end_of_win(attack)])
}

/// Whether nothing on the board shows why the slip loses and its save does not. Details of the
/// attack would then only confuse.
fn is_too_deep(slip: &Slip) -> bool {
    !slip.is_plain() && slip.attack.as_ref().is_some_and(Attack::is_long)
}

/// What there was to see at the `defender`'s last free move, before the attack that won the game.
pub fn warning_signs(slip: &Slip, defender: Colour) -> String {
    let Some(attack) = &slip.attack else { return String::new() };
    let free_move = tr!(
        "This was {}'s last move before the attack: from {} on, the opponent made one threat after another.",
        colour(defender),
        attack.line[0]
    );
    let step = slip.save.weak_link().and_then(|link| later_step(link, attack));
    sentences([free_move, step.unwrap_or_else(|| basis(attack)), finish(attack)])
}

/// Names a save that would have spoiled the attack that won the game, and says what it does.
pub fn defence_in_hindsight(slip: &Slip, opponent: Colour) -> String {
    let defence = tr!("A stone at {} would have spoiled this attack.", slip.save.point());
    let outlook = tr!(
        "The position was already very hard, but {} would have had to find a longer win.",
        colour(opponent)
    );
    sentences([defence, effect(slip, opponent), outlook])
}

/// What the attack does at its weak link. It is `None` if that is its first move, or no threat.
fn later_step(link: &WeakLink, attack: &Attack) -> Option<String> {
    let made = made_at(link).filter(|&made| link.ply > 0 && made >= RowShape::OpenThree)?;
    match &link.base {
        Some(base) => Some(tr!(
            "On the way, {} uses {}, to make {}.",
            link.point,
            row_of(attack.winner, base),
            shape(made)
        )),
        // The decisive move is named anyway.
        None if link.ply == attack.finish.ply => None,
        None => Some(tr!("On the way, {} makes {}.", link.point, shape(made))),
    }
}

/// The strongest shape that the attacker makes at the weak link.
fn made_at(link: &WeakLink) -> Option<RowShape> {
    match &link.failure {
        LinkFailure::Taken(shapes) => shapes.first().copied(),
        LinkFailure::Blocked(made) => Some(*made),
        LinkFailure::HalfBlocked | LinkFailure::CounterFour => None,
    }
}

/// Names a save that holds, and says what it does.
pub fn way_out(slip: &Slip, opponent: Colour) -> String {
    let outlook = if slip.save.stays_far_behind {
        tr!("{} keeps up the pressure, but the game goes on.", colour(opponent))
    } else {
        String::new()
    };
    sentences([tr!("The way out was {}.", slip.save.point()), effect(slip, opponent), outlook])
}

/// Names the save in a position that was lost already, and says what it does.
pub fn longer_defence(slip: &Slip, opponent: Colour) -> String {
    let outlook = tr!(
        "The position was already very hard, but {} would have had to find a longer win.",
        colour(opponent)
    );
    sentences([tr!("Better was {}.", slip.save.point()), effect(slip, opponent), outlook])
}

/// What the save does.
fn effect(slip: &Slip, opponent: Colour) -> String {
    let save = &slip.save;
    if let (SlipCause::Unblocked { .. }, Some(threat)) = (&slip.cause, &save.blocks) {
        return tr!("It blocks {}.", row_of(opponent, threat));
    }
    let reason = match &save.idea {
        SaveIdea::Wins(win) => {
            return two_sentences(&tr!("It attacks first, and wins by force."), &whole_attack(win));
        }
        SaveIdea::Breaks(link) => {
            let threat = save.makes.is_some().then(|| own_row(save, opponent));
            two_sentences(&broken_link(link, opponent), &threat.unwrap_or_default())
        }
        SaveIdea::Counterattacks(link) => {
            let spoils = link.as_ref().map(|link| broken_link(link, opponent));
            two_sentences(&own_row(save, opponent), &spoils.unwrap_or_default())
        }
        SaveIdea::Threatens(start) => tr!(
            "It also prepares an attack from {}, so {} has to defend too.",
            start,
            colour(opponent)
        ),
        SaveIdea::Other => own_row(save, opponent),
    };
    two_sentences(&rows_blocked(slip, opponent), &reason)
}

/// The rows that the save blocks, as far as that sets it apart from the slip.
fn rows_blocked(slip: &Slip, opponent: Colour) -> String {
    let row = |row| row_of(opponent, row);
    match (&slip.cause, &slip.save.blocks, &slip.save.also_blocks) {
        (SlipCause::WrongEnd(_), _, Some(other)) => {
            tr!("It blocks the same three, and also {}.", row(other))
        }
        (SlipCause::WrongEnd(_), _, None) => tr!("It blocks the same three."),
        (_, Some(blocked), _) | (_, None, Some(blocked)) => tr!("It blocks {}.", row(blocked)),
        (_, None, None) => String::new(),
    }
}

/// The player's own row that the save makes. If that is a threat, and gains time for a block which
/// the attack calls for, this names that block too.
fn own_row(save: &Save, opponent: Colour) -> String {
    let Some(threat) = &save.makes else {
        return save
            .builds
            .as_ref()
            .map(|row| tr!("It makes {}.", shape(row.shape)))
            .unwrap_or_default();
    };
    let threat =
        tr!("It makes {}, which {} must answer first.", shape(threat.shape), colour(opponent));
    let sequel = match (&save.idea, &save.line[..]) {
        (SaveIdea::Counterattacks(Some(_)), &[_, _, .., last]) => {
            tr!("That gains the time to play {}.", last)
        }
        _ => String::new(),
    };
    two_sentences(&threat, &sequel)
}

/// How a defence spoils a move of an attack.
pub fn broken_link(link: &WeakLink, attacker: Colour) -> String {
    let side = colour(attacker);
    let point = link.point;
    match &link.failure {
        LinkFailure::Taken(shapes) => match shapes[..] {
            [] => tr!("That takes {}, the point that {} needs.", point, side),
            [_, _, ..] if link.ply == 0 => {
                tr!("That takes {}, where two of {}'s lines meet.", point, side)
            }
            [only, ..] => tr!("That takes {}, where {} would make {}.", point, side, shape(only)),
        },
        LinkFailure::Blocked(made) => {
            tr!(
                "{} then no longer gets {} at {}, which this attack needs.",
                side,
                shape(*made),
                point
            )
        }
        LinkFailure::HalfBlocked => {
            tr!("{} then makes only one threat at {}, and not two.", side, point)
        }
        LinkFailure::CounterFour => tr!(
            "If {} attacks in the same way, {}'s block at {} then makes a four, and takes over the attack.",
            side,
            colour(!attacker),
            point
        ),
    }
}

/// What to do next time, so as not to make the same kind of slip. It follows from why the save works.
pub fn rule_of_thumb(slip: &Slip) -> String {
    let save = &slip.save;
    let link = save.weak_link();
    let base =
        link.and_then(|link| link.base.as_ref()).or(save.also_blocks.as_ref()).map(|row| row.shape);
    let is_trap = slip.attack.as_ref().is_some_and(|attack| {
        matches!(attack.finish.shape, FinishShape::Trap { .. }) && !attack.is_long()
    });
    let takes_crossing = link.is_some_and(|link| {
        link.ply == 0 && matches!(&link.failure, LinkFailure::Taken(shapes) if shapes.len() > 1)
    });
    let is_fork = slip
        .attack
        .as_ref()
        .is_some_and(|attack| attack.is_immediate() && attack.builds_on.len() > 1);
    match (&slip.cause, &save.idea) {
        (SlipCause::Foul(_), _) => {
            tr!("As Black, check each move for a double three, a double four and an overline.")
        }
        (_, SaveIdea::Wins(_)) => tr!("Before any other move, check whether you can win first."),
        (SlipCause::Unblocked { .. }, _) if save.blocks.is_some() => {
            tr!("Before each move, look for the opponent's fours and open threes, and answer them.")
        }
        (SlipCause::NeedlessFour, _) => {
            tr!("Do not play a four just because you can: keep it until it wins, or defends.")
        }
        (SlipCause::Backfires(_), _) => {
            tr!("Before you make a threat, see what the opponent's block will make.")
        }
        _ if is_too_deep(slip) => String::new(),
        _ if is_trap => {
            tr!(
                "As Black, watch the points that are forbidden to you: White wins with a four that can be blocked only there."
            )
        }
        (SlipCause::WrongEnd(_), SaveIdea::Counterattacks(_) | SaveIdea::Threatens(_)) => {
            tr!("Block a three where your stone also joins stones of your own.")
        }
        (SlipCause::WrongEnd(_), _)
            if base == Some(RowShape::Three) && save.also_blocks.is_none() =>
        {
            tr!(
                "A blocked three can often still become a four. Before you block, see where that four would be, and what it would start."
            )
        }
        (SlipCause::WrongEnd(_), _) => tr!(
            "Block a three where your stone also gets in the way of the opponent's other lines."
        ),
        (SlipCause::Unblocked { .. } | SlipCause::OneOfTwo(_), _)
        | (_, SaveIdea::Counterattacks(_) | SaveIdea::Threatens(_)) => {
            tr!(
                "When no block is enough, make a threat of your own first: the opponent must answer, and you keep the move."
            )
        }
        _ if is_fork || takes_crossing => {
            tr!(
                "Look for a point where two of the opponent's lines meet, and defend before they play it."
            )
        }
        (SlipCause::BlocksTooLittle(_), _) => {
            tr!(
                "When the opponent has several lines, block the one whose next stone would also join another."
            )
        }
        _ if base == Some(RowShape::Three) => {
            tr!(
                "A closed three gives the opponent a four at any time. Before you move, see what that four would start."
            )
        }
        _ if base == Some(RowShape::OpenTwo) => {
            tr!(
                "An open two is one stone from an open three. Unless you have a strong attack, block it before it grows."
            )
        }
        _ => tr!(
            "Look for the point where the opponent's stones would join up best, and get there first."
        ),
    }
}
