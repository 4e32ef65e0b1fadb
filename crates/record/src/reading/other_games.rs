//! Telling five in a row from other games that are written down in the same way, such as Go.

use gomoku_rules::{Board, Colour, NodeId, Point, Rule, Size};

use crate::{Record, scan};

/// The game that a value of SGF's property `GM` names, if it cannot be five in a row. The proper
/// number is 4, but Go editors write 1 for any game, and several Renju programs write 5.
pub fn by_sgf_number(value: &str) -> Option<String> {
    let Some(number) = scan::number(value) else {
        return by_name(value);
    };
    let name = match number {
        0 | 1 | 4 | 5 => return None,
        2 => "Othello",
        3 => "chess",
        6 => "backgammon",
        7 => "Chinese chess",
        8 => "shogi",
        9 => "Lines of Action",
        11 => "Hex",
        18 => "Amazons",
        21 => "Twixt",
        _ => return Some(format!("SGF's game number {number}")),
    };
    Some(name.into())
}

/// The game that `text` names. The site Little Golem writes no `GM`, but events such as `hex.ch.1`.
pub fn by_name(text: &str) -> Option<String> {
    let (word, rest) = scan::split_while(scan::trim(text), scan::is_letter);
    if !rest.is_empty() && !rest.starts_with('.') {
        return None;
    }
    match scan::to_lower_ascii_text(word).as_str() {
        "hex" => Some("Hex".into()),
        "othello" | "reversi" => Some("Othello".into()),
        "twixt" => Some("Twixt".into()),
        _ => None,
    }
}

/// The points of the main line's stones, in order.
fn stones_played(record: &Record) -> impl Iterator<Item = Point> {
    record.main_line().filter_map(|step| step.action.stone())
}

/// Whether a list of moves is a game of Othello, which starts with four discs in the middle of an
/// 8x8 board, and grows outwards from them.
pub fn is_othello(record: &Record) -> bool {
    const LINES: usize = 8;
    const FIRST_MOVES: [&str; 4] = ["f5", "e6", "d3", "c4"];
    // A shorter game could fit by chance.
    const FEWEST_MOVES: usize = 10;

    let moves: Vec<_> = stones_played(record).collect();
    if moves.len() < FEWEST_MOVES || !FIRST_MOVES.contains(&moves[0].to_string().as_str()) {
        return false;
    }
    let middle = [(3, 3), (3, 4), (4, 3), (4, 4)];
    let mut discs: Vec<_> = middle.into_iter().filter_map(|(x, y)| Point::new(x, y)).collect();
    for point in moves {
        let nearest_disc = discs.iter().map(|disc| disc.distance(point)).min();
        if nearest_disc != Some(1) || point.column() >= LINES || point.row() >= LINES {
            return false;
        }
        discs.push(point);
    }
    true
}

/// What an SGF file shows besides the game that could be read from it.
pub struct SgfClues {
    /// A stone was played where one had stood, as it is after a capture in Go.
    pub replays_a_point: bool,
    /// The game has the property `SZ`.
    pub names_its_size: bool,
}

/// Whether an SGF game that does not call itself Gomoku is Go.
///
/// A Go editor writes Go's properties into a game of Gomoku too, so the stones count for more than
/// those do.
pub fn is_go(record: &Record, clues: &SgfClues) -> bool {
    // Only this many moves are looked at, to see where the play began.
    const OPENING_MOVES: usize = 20;
    const FEWEST_STONES_OF_A_PROBLEM: usize = 6;

    let start = record.game.start();
    let has_five = record.game.state_at(record.end()).five().is_some();
    let ends_in_five = has_five && record.early_five().is_none();
    if record.stated_rule().is_some() || (ends_in_five && !clues.replays_a_point) {
        return false;
    }
    if is_scored_by_territory(record) {
        return true;
    }
    // Players who keep blocking fours, and never ignore one, are playing five in a row.
    let fours = count_fours(record);
    if fours.blocked >= 2 && fours.ignored == 0 && !clues.replays_a_point {
        return false;
    }

    let set_up: Vec<_> = start.board().stones().map(|(point, _)| point).collect();
    let first_stones: Vec<_> =
        set_up.iter().copied().chain(stones_played(record).take(OPENING_MOVES)).collect();
    let keeps_to_the_edge = is_mostly_near_the_edge(&first_stones, start.size());
    // Go is played on 9, 13 and 19 lines.
    match start.size().get() {
        9 | 13 => {
            let has_komi_or_handicap = has_property(record, NodeId::ROOT, &["KM", "HA"]);
            clues.replays_a_point || fours.ignored > 0 || has_komi_or_handicap
        }
        19 => {
            let captures = clues.replays_a_point && first_stones.len() >= OPENING_MOVES;
            captures || (keeps_to_the_edge && first_stones.len() >= 2)
        }
        // A Go problem in the top left corner fits a smaller board too.
        _ => {
            !clues.names_its_size && set_up.len() >= FEWEST_STONES_OF_A_PROBLEM && keeps_to_the_edge
        }
    }
}

/// Whether the note at `id` keeps an SGF property with one of these `names`.
fn has_property(record: &Record, id: NodeId, names: &[&str]) -> bool {
    record.game.note(id).is_some_and(|note| names.iter().any(|name| note.property(name).is_some()))
}

/// Whether the result has a margin of points, as `W+3.5` does, or the last position marks
/// territory.
fn is_scored_by_territory(record: &Record) -> bool {
    let margin =
        record.details.result.split_once('+').and_then(|(_, text)| text.parse::<f32>().ok());
    // c-gomoku-cli writes `B+1` for any win.
    let has_margin = margin.is_some_and(|points| points != 1.0 && points != 0.0);
    has_margin || has_property(record, record.end(), &["TB", "TW"])
}

/// Whether most `stones` are on the outer four lines of a Go board. Go begins in the corners and
/// along the sides, where a row of five has no room.
fn is_mostly_near_the_edge(stones: &[Point], size: Size) -> bool {
    let middle_lines = 4..15;
    let is_near_the_edge = |&&point: &&Point| {
        let (x, y) = size.top_down(point);
        !middle_lines.contains(&x) || !middle_lines.contains(&y)
    };
    2 * stones.iter().filter(is_near_the_edge).count() > stones.len()
}

/// How the threats to make five in a game's main line were met.
#[derive(Default)]
struct Fours {
    /// How many moves took a point on which the opponent would have made five.
    blocked: usize,
    /// How many moves neither did that nor made five, although the opponent could make five.
    ignored: usize,
}

fn count_fours(record: &Record) -> Fours {
    let mut fours = Fours::default();
    let mut board = record.game.start().board().clone();
    for step in record.game.line_to(record.end()) {
        let Some(point) = step.action.stone() else {
            continue;
        };
        let opponent = !step.turn;
        if makes_five(&board, point, opponent) {
            fours.blocked += 1;
        } else if !makes_five(&board, point, step.turn) && can_make_five(&board, opponent) {
            fours.ignored += 1;
        }
        board.set(point, Some(step.turn));
    }
    fours
}

fn makes_five(board: &Board, point: Point, colour: Colour) -> bool {
    board.is_free(point) && Rule::Freestyle.winning_row(board, point, colour).is_some()
}

fn can_make_five(board: &Board, colour: Colour) -> bool {
    board.size().points().any(|point| makes_five(board, point, colour))
}
