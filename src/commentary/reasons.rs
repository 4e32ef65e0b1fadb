//! The coach's reasons why a move was a mistake, and the shapes and wins that they speak of.
//!
//! The *reader* is the user. A *row* is a line of stones, and a *fork* makes two rows at once.

use gomoku_catalogue::tr;
use gomoku_coach::{
    Advice, Benefit, DirectThreat, Drawback, ForcedWin, Reason, RowShape, StoneRow, ThreatKind,
    WinKind,
};
use gomoku_rules::{Colour, FoulKind, Point};

use super::colour;

/// The move that a reason is about, and what the reader may be told of it.
#[derive(Clone, Copy)]
pub struct Mistake {
    pub mover: Colour,
    /// Whether the reader made the move, and so is called "you".
    pub is_readers: bool,
    /// Whether the better move may be named. Until then, the reader may still look for it.
    pub names_better_move: bool,
}

/// Why a move of a reviewed game was a mistake, and what was better.
pub fn advice(advice: &Advice, mistake: Mistake) -> String {
    let explanation = explain_advice(advice, mistake);
    if !mistake.names_better_move || speaks_of_better_move(advice) {
        return explanation;
    }
    two_sentences(&explanation, &tr!("Better was {}.", advice.better))
}

/// Why a move of a reviewed game was a mistake: the win that it allows, and then the win that it
/// misses, if it does both.
pub fn explain_advice(advice: &Advice, mistake: Mistake) -> String {
    let better = mistake.names_better_move.then_some(advice.better);
    let missed = advice.also_missed.as_ref().map(|win| missed_win(win, mistake));
    two_sentences(&explain(&advice.reason, mistake, better), &missed.unwrap_or_default())
}

fn speaks_of_better_move(advice: &Advice) -> bool {
    match &advice.reason {
        Reason::Missed(_) | Reason::Preference => true,
        Reason::Differs(comparison) => comparison.benefit.is_some(),
        Reason::Unblocked(_) | Reason::Allows(_) => advice.also_missed.is_some(),
        Reason::Foul { .. } => false,
    }
}

/// Puts a reason into words. `better` is `None` while the better move must not be named.
pub fn explain(reason: &Reason, mistake: Mistake, better: Option<Point>) -> String {
    let opponent = !mistake.mover;
    match reason {
        Reason::Missed(missed) => missed_win(missed, mistake),
        Reason::Allows(allowed) => allowed_win(allowed),
        Reason::Unblocked(threat) => unblocked(threat),
        Reason::Foul { kind, .. } => tr!("This is a forbidden {}.", foul(*kind)),
        Reason::Differs(comparison) => {
            let this_move = comparison.drawback.as_ref().map(|found| drawback(found, opponent));
            let better_move = comparison.benefit.as_ref().map(|found| match better {
                Some(point) => benefit_of_point(found, point, opponent),
                None => benefit_as_clue(found),
            });
            two_sentences(&this_move.unwrap_or_default(), &better_move.unwrap_or_default())
        }
        Reason::Preference => match better {
            Some(point) => tr!("The engine prefers {}.", point),
            None => tr!("The engine prefers another move."),
        },
    }
}

pub fn unblocked(unblocked: &DirectThreat) -> String {
    let (from, to) = unblocked.ends();
    let owner = colour(unblocked.colour);
    tr!("This leaves {}'s {}, {} to {}, unblocked.", owner, threat(unblocked.kind), from, to)
}

fn allowed_win(allowed: &ForcedWin) -> String {
    let winner = colour(allowed.winner);
    match allowed.kind {
        // To say that they "have" one of these shapes would put it on the board already.
        WinKind::Five | WinKind::OpenFour | WinKind::DoubleFour => {
            tr!("{} can now make {} at {}.", winner, win(&allowed.kind), allowed.line[0])
        }
        _ => tr!("{} now has {}", winner, win_and_its_start(allowed)),
    }
}

fn missed_win(missed: &ForcedWin, mistake: Mistake) -> String {
    let winner = colour(missed.winner);
    match mistake {
        Mistake { is_readers: true, names_better_move: true, .. } => {
            tr!("You had {}", win_and_its_start(missed))
        }
        Mistake { is_readers: false, names_better_move: true, .. } => {
            tr!("{} had {}", winner, win_and_its_start(missed))
        }
        Mistake { is_readers: true, .. } => tr!("You had {}.", win(&missed.kind)),
        Mistake { is_readers: false, .. } => tr!("{} had {}.", winner, win(&missed.kind)),
    }
}

/// The end of a sentence, such as "an open four at h8.", with its full stop.
fn win_and_its_start(found: &ForcedWin) -> String {
    let name = win(&found.kind);
    let start = found.line[0];
    match found.kind {
        WinKind::Trap { block, foul: kind } => {
            tr!(
                "{}, starting at {}. The only block, {}, is a forbidden {}.",
                name,
                start,
                block,
                foul(kind)
            )
        }
        WinKind::Fours | WinKind::Threats | WinKind::Quiet => {
            tr!("{}, starting at {}.", name, start)
        }
        WinKind::Five
        | WinKind::OpenFour
        | WinKind::DoubleFour
        | WinKind::FourThree
        | WinKind::DoubleThree => tr!("{} at {}.", name, start),
    }
}

/// What is wrong with the move that was played.
fn drawback(drawback: &Drawback, opponent: Colour) -> String {
    let side = colour(opponent);
    match drawback {
        Drawback::WrongEnd(row) => {
            tr!("This is the wrong place to block {}.", row_of(opponent, row))
        }
        Drawback::WastedThreat { row, block } => tr!(
            "This spends {} for nothing: {} blocks at {}, and the coach finds no forced win after that.",
            shape(row.shape),
            side,
            block
        ),
        Drawback::AllowsFork { reply, rows: [first, second] } if first.shape == second.shape => {
            tr!(
                "This leaves {} a fork at {}: {} in two directions at once.",
                side,
                reply,
                shape(first.shape)
            )
        }
        Drawback::AllowsFork { reply, rows: [first, second] } => {
            tr!(
                "This leaves {} a fork at {}: {} and {} at once.",
                side,
                reply,
                shape(first.shape),
                shape(second.shape)
            )
        }
        Drawback::LosesInitiative { reply, row } => {
            tr!(
                "This hands over the initiative: {} attacks first, with {} at {}.",
                side,
                shape(row.shape),
                reply
            )
        }
        Drawback::AllowsThreat { reply, start, .. } => {
            tr!(
                "This lets {} play {}, and threaten a forced win that starts at {}.",
                side,
                reply,
                start
            )
        }
        Drawback::OnlyClosedRow(row) => {
            tr!("This stone makes only {}, and blocks nothing.", shape(row.shape))
        }
        Drawback::Isolated => tr!("This stone joins nothing, and blocks nothing."),
    }
}

/// What the better move does, and where it is.
fn benefit_of_point(benefit: &Benefit, point: Point, opponent: Colour) -> String {
    match benefit {
        Benefit::Forks([first, second]) if first.shape == second.shape => {
            tr!("A stone at {} makes {} in two directions at once.", point, shape(first.shape))
        }
        Benefit::Forks([first, second]) => {
            tr!(
                "A stone at {} makes {} and {} at once.",
                point,
                shape(first.shape),
                shape(second.shape)
            )
        }
        Benefit::MakesAndBlocks { makes, blocks } => {
            tr!(
                "A stone at {} makes {}, and blocks {}.",
                point,
                shape(makes.shape),
                row_of(opponent, blocks)
            )
        }
        Benefit::Threatens(_) => tr!("A stone at {} threatens a forced win.", point),
        Benefit::Blocks(row) => tr!("A stone at {} blocks {}.", point, row_of(opponent, row)),
        Benefit::Makes(row) => tr!("A stone at {} makes {}.", point, shape(row.shape)),
    }
}

/// What the better move does, without where it is.
fn benefit_as_clue(benefit: &Benefit) -> String {
    match benefit {
        Benefit::Forks(_) => tr!("Another move makes two lines at once."),
        Benefit::MakesAndBlocks { .. } => tr!("Another move blocks and builds at once."),
        Benefit::Threatens(_) => tr!("Another move threatens a forced win."),
        Benefit::Blocks(_) => tr!("Another move blocks a line that this one leaves free."),
        Benefit::Makes(row) => tr!("Another move makes {}.", shape(row.shape)),
    }
}

/// A row with its owner, such as "White's open three, h8 to j8".
pub fn row_of(owner: Colour, row: &StoneRow) -> String {
    let owner = colour(owner);
    let (from, to) = row.ends();
    match row.shape {
        RowShape::Two => tr!("{}'s closed two, {} to {}", owner, from, to),
        RowShape::OpenTwo => tr!("{}'s open two, {} to {}", owner, from, to),
        RowShape::Three => tr!("{}'s closed three, {} to {}", owner, from, to),
        RowShape::OpenThree => tr!("{}'s open three, {} to {}", owner, from, to),
        // The coach never speaks of a five in this way.
        RowShape::Four | RowShape::OpenFour | RowShape::Five => {
            tr!("{}'s four, {} to {}", owner, from, to)
        }
    }
}

/// Joins two sentences, of which either may be empty. Not every language puts a space between them.
pub fn two_sentences(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() {
        return format!("{first}{second}");
    }
    tr!("two sentences" => "{} {}", first, second)
}

/// Joins sentences, of which any may be empty.
pub fn sentences<const N: usize>(parts: [String; N]) -> String {
    parts.iter().fold(String::new(), |text, part| two_sentences(&text, part))
}

/// A shape with its article, such as "an open three".
pub fn shape(shape: RowShape) -> String {
    match shape {
        RowShape::Two => tr!("a closed two"),
        RowShape::OpenTwo => tr!("an open two"),
        RowShape::Three => tr!("a closed three"),
        RowShape::OpenThree => tr!("an open three"),
        RowShape::Four => tr!("a four"),
        RowShape::OpenFour => tr!("an open four"),
        RowShape::Five => tr!("five in a row"),
    }
}

/// A way to win with its article, such as "a win by fours".
pub fn win(kind: &WinKind) -> String {
    match kind {
        WinKind::Five => tr!("five in a row"),
        WinKind::OpenFour => tr!("an open four"),
        WinKind::DoubleFour => tr!("a double four"),
        WinKind::FourThree => tr!("a winning four-three"),
        WinKind::DoubleThree => tr!("a winning double three"),
        WinKind::Fours | WinKind::Trap { .. } => tr!("a win by fours"),
        WinKind::Threats => tr!("a win by threats"),
        WinKind::Quiet => tr!("a win with a quiet move"),
    }
}

/// A threat with no article, such as "open three".
pub fn threat(kind: ThreatKind) -> String {
    match kind {
        ThreatKind::Four => tr!("four"),
        ThreatKind::OpenThree => tr!("open three"),
    }
}

/// A kind of foul with no article, such as "double three".
pub fn foul(kind: FoulKind) -> String {
    match kind {
        FoulKind::Overline => tr!("overline"),
        FoulKind::DoubleFour => tr!("double four"),
        FoulKind::DoubleThree => tr!("double three"),
    }
}
