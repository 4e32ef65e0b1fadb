//! The coach's reasons, in English.

use gomoku_coach::{Advice, Contrast, FigureKind, Flaw, Merit, Reason, Row, Shape, Win, WinKind};
use gomoku_rules::Colour;

pub fn side(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "Black",
        Colour::White => "White",
    }
}

/// Why a move of `mover`'s was a mistake.
pub fn sentence(mover: Colour, Advice { better, reason, .. }: &Advice) -> String {
    let foe = side(!mover);
    match reason {
        Reason::Missed(win) => format!("You had {}", means(win)),
        Reason::Allows(win) => format!("{foe} now has {}", means(win)),
        Reason::Unblocked(figure) => {
            let name = if figure.kind == FigureKind::Four { "four" } else { "open three" };
            let (from, to) = figure.ends();
            format!("This leaves {foe}'s {name}, {from} to {to}, unblocked.")
        }
        Reason::Foul(foul, _) => format!("This is a forbidden {foul}."),
        Reason::Differs(Contrast { flaw: wrong, merit: right }) => {
            let right = right.iter().map(|it| format!("A stone at {better} {}.", merit(it, foe)));
            wrong.iter().map(|it| flaw(it, foe)).chain(right).collect::<Vec<_>>().join(" ")
        }
        Reason::Preference => format!("The engine prefers {better}."),
    }
}

/// Whether [`sentence`] says which move was better.
pub fn names_the_better_move(reason: &Reason) -> bool {
    use Reason::{Differs, Missed, Preference};
    matches!(reason, Missed(_) | Preference | Differs(Contrast { merit: Some(_), .. }))
}

fn flaw(flaw: &Flaw, foe: &str) -> String {
    match flaw {
        Flaw::WrongEnd(three) => {
            format!("This is the wrong place to block {}.", theirs(three, foe))
        }
        Flaw::Spent(row, block) => format!(
            "This spends {} for nothing: {foe} blocks at {block}, and no forced win is found after that.",
            a(row)
        ),
        Flaw::Fork(point, rows) => format!("This leaves {foe} a fork at {point}: {}.", both(rows)),
        Flaw::Initiative(point, row) => {
            format!(
                "This hands over the initiative: {foe} attacks first, with {} at {point}.",
                a(row)
            )
        }
        Flaw::Threat(point, _) => {
            format!("This lets {foe} play {point}, and threaten a forced win.")
        }
        Flaw::Cramped(row) => format!("This stone makes only {}, and blocks nothing.", a(row)),
        Flaw::Loose => "This stone joins nothing, and blocks nothing.".into(),
    }
}

fn merit(merit: &Merit, foe: &str) -> String {
    match merit {
        Merit::Forks(rows) => format!("makes {}", both(rows)),
        Merit::Both { makes, blocks } => {
            format!("makes {}, and blocks {}", a(makes), theirs(blocks, foe))
        }
        Merit::Threatens(_) => "threatens a forced win".into(),
        Merit::Blocks(row) => format!("blocks {}", theirs(row, foe)),
        Merit::Makes(row) => format!("makes {}", a(row)),
    }
}

fn name(shape: Shape) -> &'static str {
    match shape {
        Shape::Two => "closed two",
        Shape::OpenTwo => "open two",
        Shape::Three => "closed three",
        Shape::OpenThree => "open three",
        Shape::Four => "four",
        Shape::OpenFour => "open four",
        Shape::Five => "five",
    }
}

fn a(row: &Row) -> String {
    let name = name(row.shape);
    format!("{} {name}", if name.starts_with('o') { "an" } else { "a" })
}

fn both([first, second]: &[Row; 2]) -> String {
    if first.shape == second.shape {
        format!("two {}s at once", name(first.shape))
    } else {
        format!("{} and {} at once", a(first), a(second))
    }
}

fn theirs(row: &Row, foe: &str) -> String {
    let (from, to) = row.ends();
    format!("{foe}'s {}, {from} to {to}", name(row.shape))
}

fn means(Win { kind, line, .. }: &Win) -> String {
    let first = line[0];
    match kind {
        WinKind::Five => format!("five at {first}."),
        WinKind::OpenFour => format!("an open four at {first}."),
        WinKind::DoubleFour => format!("a double four at {first}."),
        WinKind::FourThree => format!("a winning four-three at {first}."),
        WinKind::DoubleThree => format!("a winning double three at {first}."),
        WinKind::Fours => format!("a win by fours, starting at {first}."),
        WinKind::Threats => format!("a win by threats, starting at {first}."),
        WinKind::Trap(block, foul) => format!(
            "a win by fours, starting at {first}. The only block of the last, {block}, is a forbidden {foul}."
        ),
    }
}
