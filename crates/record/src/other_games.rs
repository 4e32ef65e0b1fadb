//! Telling five in a row from other games that are written down in the same way.

use gomoku_rules::{Action, Board, Colour, NodeId, Point, Rule};

use super::{Record, scan};

/// The game that SGF's `GM` names, if it cannot be ours. Go editors write 1 for any game, and
/// several Renju programs write 5.
pub fn by_sgf_number(value: &str) -> Option<String> {
    let name = match scan::number(value) {
        Some(2) => "Othello",
        Some(3) => "chess",
        Some(6) => "backgammon",
        Some(7) => "Chinese chess",
        Some(8) => "shogi",
        Some(9) => "Lines of Action",
        Some(11) => "Hex",
        Some(18) => "Amazons",
        Some(21) => "Twixt",
        Some(number @ 10..) => return Some(format!("SGF's game number {number}")),
        Some(_) => return None,
        None => return by_name(value),
    };
    Some(name.into())
}

/// The game that a name begins with. Little Golem writes no `GM`, but events such as `hex.ch.1`.
pub fn by_name(text: &str) -> Option<String> {
    let (word, rest) = scan::span(scan::trim(text), scan::is_letter);
    let games =
        [("hex", "Hex"), ("othello", "Othello"), ("reversi", "Othello"), ("twixt", "Twixt")];
    let game = games.into_iter().find(|game| scan::is(word, game.0))?;
    (rest.is_empty() || rest.starts_with('.')).then(|| game.1.into())
}

fn placed(record: &Record) -> impl Iterator<Item = Point> {
    record.main_line().filter_map(|step| match step.action {
        Action::Place(point) => Some(point),
        _ => None,
    })
}

/// Othello starts with four discs in the middle of an 8x8 board, and grows outwards from them.
pub fn is_othello(record: &Record) -> bool {
    let mut discs: Vec<_> = [(3, 3), (3, 4), (4, 3), (4, 4)].map(|(x, y)| Point::new(x, y)).into();
    let opens = placed(record).next().map(|point| point.to_string());
    let grows = |point: Point| {
        let touches = discs.iter().flatten().map(|disc| disc.distance(point)).min() == Some(1);
        discs.push(Some(point));
        touches && point.column().max(point.row()) < 8
    };
    matches!(opens.as_deref(), Some("f5" | "e6" | "d3" | "c4"))
        && placed(record).count() >= 10
        && placed(record).all(grows)
}

/// What an SGF file shows besides the game that could be read from it.
pub struct SgfSigns {
    /// A stone was played where one had stood, as after a capture.
    pub replays_a_point: bool,
    pub names_its_size: bool,
}

/// Whether an SGF game that does not call itself Gomoku is Go. A Go editor writes its komi and its
/// rules into a game of Gomoku too, so the stones count for more than those.
pub fn is_go(record: &Record, signs: &SgfSigns) -> bool {
    let (game, lines) = (&record.game, record.game.start().size().get());
    let end = game.state_at(record.end());
    let has = |id, names: &[&str]| {
        game.note(id).is_some_and(|note| names.iter().any(|name| note.property(name).is_some()))
    };
    let ends_in_five = end.five().is_some() && record.early_five().is_none();
    if record.stated_rule().is_some() || ends_in_five && !signs.replays_a_point {
        return false;
    }
    // c-gomoku-cli writes `B+1` for any win.
    let margin = record.details.result.split_once('+').and_then(|it| it.1.parse::<f32>().ok());
    if margin.is_some_and(|points| points != 1.0 && points != 0.0)
        || has(record.end(), &["TB", "TW"])
    {
        return true;
    }
    let (blocked, ignored) = fours(record);
    if blocked >= 2 && ignored == 0 && !signs.replays_a_point {
        return false;
    }
    // Go begins in the corners and along the sides, where a row of five has no room.
    let set_up = game.start().board().stones().map(|stone| stone.0);
    let first: Vec<_> = set_up.chain(placed(record).take(20)).collect();
    let is_outer = |point: &&Point| {
        <[usize; 2]>::from(game.start().size().top_down(**point))
            .iter()
            .any(|at| !(4..15).contains(at))
    };
    let keeps_to_the_edge = first.iter().filter(is_outer).count() * 2 > first.len();
    match lines {
        9 | 13 => signs.replays_a_point || ignored > 0 || has(NodeId::ROOT, &["KM", "HA"]),
        19 => first.len() >= 2 && keeps_to_the_edge || signs.replays_a_point && first.len() >= 20,
        // A Go problem in the top left corner fits a smaller board too.
        _ => {
            !signs.names_its_size && game.start().board().stones().count() >= 6 && keeps_to_the_edge
        }
    }
}

/// How often in the main line a threat to make five was blocked, and how often it was ignored.
fn fours(record: &Record) -> (usize, usize) {
    let makes_five = |board: &Board, point, colour: Colour| {
        board.is_free(point) && Rule::Freestyle.winning_row(board, point, colour).is_some()
    };
    let (mut board, mut blocked, mut ignored) = (record.game.start().board().clone(), 0, 0);
    for step in record.game.line_to(record.end()) {
        let Action::Place(point) = step.action else { continue };
        if makes_five(&board, point, !step.turn) {
            blocked += 1;
        } else if !makes_five(&board, point, step.turn) {
            ignored +=
                usize::from(board.size().points().any(|at| makes_five(&board, at, !step.turn)));
        }
        board.set(point, Some(step.turn));
    }
    (blocked, ignored)
}
