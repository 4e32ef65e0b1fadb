//! The coach's reasons, in English.

use gomoku_coach::{
    Advice, Benefit, Drawback, ForcedWin, MoveComparison, Reason, RowShape, StoneRow, ThreatKind,
    WinKind,
};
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
        Reason::Unblocked(threat) => {
            let name = if threat.kind == ThreatKind::Four { "four" } else { "open three" };
            let (from, to) = threat.ends();
            format!("This leaves {foe}'s {name}, {from} to {to}, unblocked.")
        }
        Reason::Foul { kind: foul, .. } => format!("This is a forbidden {foul}."),
        Reason::Differs(MoveComparison { drawback: wrong, benefit: right }) => {
            let right = right.iter().map(|it| format!("A stone at {better} {}.", benefit(it, foe)));
            wrong.iter().map(|it| drawback(it, foe)).chain(right).collect::<Vec<_>>().join(" ")
        }
        Reason::Preference => format!("The engine prefers {better}."),
    }
}

/// Whether [`sentence`] says which move was better.
pub fn names_the_better_move(reason: &Reason) -> bool {
    use Reason::{Differs, Missed, Preference};
    matches!(reason, Missed(_) | Preference | Differs(MoveComparison { benefit: Some(_), .. }))
}

fn drawback(drawback: &Drawback, foe: &str) -> String {
    match drawback {
        Drawback::WrongEnd(three) => {
            format!("This is the wrong place to block {}.", theirs(three, foe))
        }
        Drawback::WastedThreat { row, block } => format!(
            "This spends {} for nothing: {foe} blocks at {block}, and no forced win is found after that.",
            a(row)
        ),
        Drawback::AllowsFork { reply: point, rows } => {
            format!("This leaves {foe} a fork at {point}: {}.", both(rows))
        }
        Drawback::LosesInitiative { reply: point, row } => {
            format!(
                "This hands over the initiative: {foe} attacks first, with {} at {point}.",
                a(row)
            )
        }
        Drawback::AllowsThreat { reply: point, .. } => {
            format!("This lets {foe} play {point}, and threaten a forced win.")
        }
        Drawback::OnlyClosedRow(row) => {
            format!("This stone makes only {}, and blocks nothing.", a(row))
        }
        Drawback::Isolated => "This stone joins nothing, and blocks nothing.".into(),
    }
}

fn benefit(benefit: &Benefit, foe: &str) -> String {
    match benefit {
        Benefit::Forks(rows) => format!("makes {}", both(rows)),
        Benefit::MakesAndBlocks { makes, blocks } => {
            format!("makes {}, and blocks {}", a(makes), theirs(blocks, foe))
        }
        Benefit::Threatens(_) => "threatens a forced win".into(),
        Benefit::Blocks(row) => format!("blocks {}", theirs(row, foe)),
        Benefit::Makes(row) => format!("makes {}", a(row)),
    }
}

fn name(shape: RowShape) -> &'static str {
    match shape {
        RowShape::Two => "closed two",
        RowShape::OpenTwo => "open two",
        RowShape::Three => "closed three",
        RowShape::OpenThree => "open three",
        RowShape::Four => "four",
        RowShape::OpenFour => "open four",
        RowShape::Five => "five",
    }
}

fn a(row: &StoneRow) -> String {
    let name = name(row.shape);
    format!("{} {name}", if name.starts_with('o') { "an" } else { "a" })
}

fn both([first, second]: &[StoneRow; 2]) -> String {
    if first.shape == second.shape {
        format!("two {}s at once", name(first.shape))
    } else {
        format!("{} and {} at once", a(first), a(second))
    }
}

fn theirs(row: &StoneRow, foe: &str) -> String {
    let (from, to) = row.ends();
    format!("{foe}'s {}, {from} to {to}", name(row.shape))
}

fn means(ForcedWin { kind, line, .. }: &ForcedWin) -> String {
    let first = line[0];
    match kind {
        WinKind::Five => format!("five at {first}."),
        WinKind::OpenFour => format!("an open four at {first}."),
        WinKind::DoubleFour => format!("a double four at {first}."),
        WinKind::FourThree => format!("a winning four-three at {first}."),
        WinKind::DoubleThree => format!("a winning double three at {first}."),
        WinKind::Fours => format!("a win by fours, starting at {first}."),
        WinKind::Threats => format!("a win by threats, starting at {first}."),
        WinKind::Trap { block, foul } => format!(
            "a win by fours, starting at {first}. The only block of the last, {block}, is a forbidden {foul}."
        ),
    }
}
