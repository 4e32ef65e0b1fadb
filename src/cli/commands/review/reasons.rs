//! Puts the coach's reasons into English sentences. The app has its own words for them, which are
//! translated. These are not translated, as scripts may read them.

use gomoku_coach::{
    Advice, Benefit, Drawback, ForcedWin, Reason, RowShape, StoneRow, ThreatKind, WinKind,
};
use gomoku_rules::Colour;

pub fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "Black",
        Colour::White => "White",
    }
}

/// Says why a move of `mover`'s was a mistake, in a sentence or two.
pub fn explain(mover: Colour, advice: &Advice) -> String {
    let opponent = colour_name(!mover);
    let better = advice.better;
    match &advice.reason {
        Reason::Missed(win) => format!("You had {}.", describe_win(win)),
        Reason::Allows(win) => format!("{opponent} now has {}.", describe_win(win)),
        Reason::Unblocked(threat) => {
            let name = match threat.kind {
                ThreatKind::Four => "four",
                ThreatKind::OpenThree => "open three",
            };
            let (from, to) = threat.ends();
            format!("This leaves {opponent}'s {name}, {from} to {to}, unblocked.")
        }
        Reason::Foul { kind, .. } => format!("This is a forbidden {kind}."),
        Reason::Differs(comparison) => {
            let mut sentences = Vec::new();
            if let Some(drawback) = &comparison.drawback {
                sentences.push(drawback_sentence(drawback, opponent));
            }
            if let Some(benefit) = &comparison.benefit {
                sentences
                    .push(format!("A stone at {better} {}.", benefit_phrase(benefit, opponent)));
            }
            sentences.join(" ")
        }
        Reason::Preference => format!("The engine prefers {better}."),
    }
}

/// Whether [`explain`] says which move was better.
pub fn names_the_better_move(reason: &Reason) -> bool {
    match reason {
        Reason::Missed(_) | Reason::Preference => true,
        Reason::Differs(comparison) => comparison.benefit.is_some(),
        Reason::Allows(_) | Reason::Unblocked(_) | Reason::Foul { .. } => false,
    }
}

/// Words that can follow "You had", without the last full stop.
fn describe_win(win: &ForcedWin) -> String {
    let first = win.line[0];
    match win.kind {
        WinKind::Five => format!("five at {first}"),
        WinKind::OpenFour => format!("an open four at {first}"),
        WinKind::DoubleFour => format!("a double four at {first}"),
        WinKind::FourThree => format!("a winning four-three at {first}"),
        WinKind::DoubleThree => format!("a winning double three at {first}"),
        WinKind::Fours => format!("a win by fours, starting at {first}"),
        WinKind::Threats => format!("a win by threats, starting at {first}"),
        WinKind::Quiet => format!("a win with a quiet move, starting at {first}"),
        WinKind::Trap { block, foul } => format!(
            "a win by fours, starting at {first}. \
             The only block of the last, {block}, is a forbidden {foul}"
        ),
    }
}

fn drawback_sentence(drawback: &Drawback, opponent: &str) -> String {
    match drawback {
        Drawback::WrongEnd(three) => {
            format!("This is the wrong place to block {}.", opponents_row(three, opponent))
        }
        Drawback::WastedThreat { row, block } => format!(
            "This spends {} for nothing: {opponent} blocks at {block}, \
             and no forced win is found after that.",
            with_article(row)
        ),
        Drawback::AllowsFork { reply, rows } => {
            format!("This leaves {opponent} a fork at {reply}: {}.", describe_fork(rows))
        }
        Drawback::LosesInitiative { reply, row } => format!(
            "This hands over the initiative: {opponent} attacks first, with {} at {reply}.",
            with_article(row)
        ),
        Drawback::AllowsThreat { reply, .. } => {
            format!("This lets {opponent} play {reply}, and threaten a forced win.")
        }
        Drawback::OnlyClosedRow(row) => {
            format!("This stone makes only {}, and blocks nothing.", with_article(row))
        }
        Drawback::Isolated => "This stone joins nothing, and blocks nothing.".to_owned(),
    }
}

/// Words that can follow "A stone at h8".
fn benefit_phrase(benefit: &Benefit, opponent: &str) -> String {
    match benefit {
        Benefit::Forks(rows) => format!("makes {}", describe_fork(rows)),
        Benefit::MakesAndBlocks { makes, blocks } => {
            format!("makes {}, and blocks {}", with_article(makes), opponents_row(blocks, opponent))
        }
        Benefit::Threatens(_) => "threatens a forced win".to_owned(),
        Benefit::Blocks(row) => format!("blocks {}", opponents_row(row, opponent)),
        Benefit::Makes(row) => format!("makes {}", with_article(row)),
    }
}

/// Words such as "a four and an open three at once".
fn describe_fork([first, second]: &[StoneRow; 2]) -> String {
    if first.shape == second.shape {
        format!("two {}s at once", shape_name(first.shape))
    } else {
        format!("{} and {} at once", with_article(first), with_article(second))
    }
}

/// Words such as "White's open two, h8 to i9".
fn opponents_row(row: &StoneRow, opponent: &str) -> String {
    let (from, to) = row.ends();
    format!("{opponent}'s {}, {from} to {to}", shape_name(row.shape))
}

/// Words such as "an open three".
fn with_article(row: &StoneRow) -> String {
    let name = shape_name(row.shape);
    let article = if name.starts_with("open") { "an" } else { "a" };
    format!("{article} {name}")
}

fn shape_name(shape: RowShape) -> &'static str {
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
