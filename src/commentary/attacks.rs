//! The words for an attack, which is a winning line. Its *finish* is its decisive move. A *row* is
//! some stones of one colour on one line.

use gomoku_catalogue::tr;
use gomoku_coach::story::{Attack, FinishShape, Pace};
use gomoku_coach::{RowShape, WinKind};

use super::colour;
use super::reasons::{foul, row_of, shape, two_sentences, win};

/// How an attack that was not played starts and ends.
pub fn whole_attack(attack: &Attack) -> String {
    let end = if attack.is_immediate() { finish(attack) } else { end_of_win(attack) };
    two_sentences(&course_of(attack), &end)
}

/// Points at the rows that an attack starts from, which is what there was to see.
pub fn basis(attack: &Attack) -> String {
    let row = |row| row_of(attack.winner, row);
    match &attack.builds_on[..] {
        [] => String::new(),
        [only] => tr!("Look at {}.", row(only)),
        [first, second, ..] => tr!("Look at {}, and at {}.", row(first), row(second)),
    }
}

/// The first move of a forced win, and what it makes.
pub fn start_of_win(attack: &Attack) -> String {
    let side = colour(attack.winner);
    let start = attack.line[0];
    match attack.first_makes[..] {
        [first, second] if first == second && second >= RowShape::OpenTwo => {
            tr!(
                "{} can now play {}, which makes {} in two directions, and win by force.",
                side,
                start,
                shape(first)
            )
        }
        [first, second] if second >= RowShape::OpenTwo => {
            tr!(
                "{} can now play {}, which makes {} and {}, and win by force.",
                side,
                start,
                shape(first),
                shape(second)
            )
        }
        [first, ..] if first >= RowShape::OpenThree => {
            tr!("{} can now play {}, which makes {}, and win by force.", side, start, shape(first))
        }
        _ => short_start_of_win(attack),
    }
}

/// The first move of a forced win, where what that move makes is beside the point.
pub fn short_start_of_win(attack: &Attack) -> String {
    tr!("{} can now win by force, starting at {}.", colour(attack.winner), attack.line[0])
}

/// How a forced win ends, once its start has been told.
pub fn end_of_win(attack: &Attack) -> String {
    let later = |kind| tr!("That line ends in {} at {}.", win(&kind), attack.finish.point);
    match attack.finish.shape {
        FinishShape::Trap { .. } => finish(attack),
        // Such an end rests on a reply that was no worse than any other, so it teaches nothing.
        FinishShape::Five(_) | FinishShape::OpenFour(_) => String::new(),
        _ if attack.is_immediate() => tr!("One stone cannot block both."),
        FinishShape::DoubleFour => later(WinKind::DoubleFour),
        FinishShape::FourThree => later(WinKind::FourThree),
        FinishShape::DoubleThree => later(WinKind::DoubleThree),
    }
}

/// How an attack gets to its decisive move. It is empty if that is the first.
pub fn course_of(attack: &Attack) -> String {
    if attack.is_immediate() {
        return String::new();
    }
    let side = colour(attack.winner);
    let start = attack.line[0];
    match attack.pace {
        Pace::Fours => tr!("From {} on, each of {}'s moves makes a four.", start, side),
        Pace::Threats => {
            tr!("From {} on, each of {}'s moves makes an open three or a four.", start, side)
        }
        Pace::Quiet => tr!("{}'s attack starts at {}.", side, start),
    }
}

/// The decisive move of an attack, and why it wins.
pub fn finish(attack: &Attack) -> String {
    let point = attack.finish.point;
    match &attack.finish.shape {
        FinishShape::Five(four) => {
            tr!("Nothing blocks {}, so {} makes five.", row_of(attack.winner, four), point)
        }
        FinishShape::OpenFour(three) => tr!(
            "Nothing blocks {}, so {} makes an open four. One stone cannot block both of its ends.",
            row_of(attack.winner, three),
            point
        ),
        FinishShape::DoubleFour => {
            tr!("The decisive move is {}, a double four: one stone cannot block both fours.", point)
        }
        FinishShape::FourThree => {
            tr!(
                "The decisive move is {}, a four-three: one stone cannot block both the four and the open three.",
                point
            )
        }
        FinishShape::DoubleThree => {
            tr!(
                "The decisive move is {}, a double three: one stone cannot block both open threes.",
                point
            )
        }
        FinishShape::Trap { block, foul: kind } => {
            tr!(
                "The decisive move is {}, a four that Black may not block: {} is a forbidden {}.",
                point,
                block,
                foul(*kind)
            )
        }
    }
}
