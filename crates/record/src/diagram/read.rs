//! A position drawn with characters, as on bulletin boards and in collections of problems.

use gomoku_rules::{Action, Colour, Point, Size};

use crate::builder::Builder;
use crate::error::{LeftOut, excerpt};
use crate::input::Input;
use crate::scan::{self, Token};
use crate::{ContentError, ReadError, ReadLimit, Record};

const BLACK: &str = "●x@#■◆★⚫";
const WHITE: &str = "○o◯〇◎□◇☆⚪";
const EMPTY: &str = ".+·・•‧_,*┌┬┐├┼┤└┴┘┏┯┳┓┠┣╋┨┫┗┷┻┛╔╤╗╟╢╚╧╝";
/// What may stand between the points. Brackets often mark the last stone.
const GAPS: &str = "-─━═|│()[]\u{fe0f}";

/// The points of a row, which may have its number at either end.
fn row(line: &str) -> Option<Vec<Option<Colour>>> {
    let inner = line.trim_matches(|c| scan::is_digit(c) || scan::is_space(c));
    let signs = inner.chars().map(scan::fold).filter(|&c| !c.is_whitespace() && !GAPS.contains(c));
    let point = |c| match c {
        _ if BLACK.contains(c) => Some(Some(Colour::Black)),
        _ if WHITE.contains(c) => Some(Some(Colour::White)),
        _ => EMPTY.contains(c).then_some(None),
    };
    let points: Vec<_> = signs.take(Size::MAX.get() + 1).map(point).collect::<Option<_>>()?;
    Size::new(points.len()).is_ok().then_some(points)
}

/// The letters or numbers of the columns, or a frame.
fn is_margin(line: &str) -> bool {
    let signs: String = line.chars().map(scan::fold).filter(|c| !c.is_whitespace()).collect();
    let is_run = |run: &str, fits: fn(&char) -> bool| {
        signs.contains(run) && signs.chars().filter(|c| c.is_alphanumeric()).all(|c| fits(&c))
    };
    is_run("abcdefgh", char::is_ascii_alphabetic)
        || is_run("12345678", char::is_ascii_hexdigit)
        || signs.chars().all(|c| "+-=".contains(c))
}

/// Where the next diagram's top row is. One or two such lines could be a ruler in a text.
pub fn find(text: &str) -> Option<usize> {
    let mut rows = 0;
    let mut top = text;
    scan::lines(text).find_map(|line| {
        rows = if row(line).is_some() { rows + 1 } else { 0 };
        top = if rows == 1 { line } else { top };
        (rows == 4).then(|| scan::offset(text, top))
    })
}

/// The next diagram. The line above it is its title, and any other text around it is its answer or its
/// comment. `side` is who is to move under the last heading.
pub fn next(input: &mut Input, side: &mut Option<Colour>) -> Option<Result<Record, ReadError>> {
    let mut above = prose(input.take(find(input.rest)?));
    let width = scan::lines(input.rest).next().and_then(row)?.len();
    let lines: Vec<_> = scan::lines(input.rest).take(width).collect();
    // A damaged row may be any of these, so the diagram is passed up to the last row that is sound.
    let last = lines.iter().rfind(|line| row(line).is_some())?;
    input.take(scan::offset(input.rest, last) + last.len());
    let below = prose(input.take(caption_length(input.rest)));

    let title = above.pop().unwrap_or_default();
    *side = above.iter().rev().find_map(|line| named_side(line)).or(*side);
    let mut game = match position(input, &lines, width) {
        Ok(game) => game,
        Err(error) => return Some(Err(error)),
    };
    let own_side = [title].iter().chain(&below).find_map(|line| named_side(line));
    match own_side.or(*side) {
        Some(colour) => game.open_with(colour),
        None => game.guess_opener(input, lines[0]),
    }
    game.comment(&above.join("\n"));
    read_caption(input, &below, lines[0], &mut game);
    Some(Ok(Record { title: scan::field(title), ..game.finish(None) }))
}

fn prose(text: &str) -> Vec<&str> {
    scan::lines(text).filter(|line| !is_margin(line)).collect()
}

/// How much of the text under a diagram is its own, and not the next one's title or heading.
fn caption_length(text: &str) -> usize {
    let Some(next) = find(text) else { return text.len() };
    let lines = prose(&text[..next]);
    let is_heading = |line: &&&str| {
        let before = &text[..scan::offset(text, line)];
        named_side(line).is_some() && before.trim_end_matches(' ').ends_with("\n\n")
    };
    // Whatever stands above an answer is about the same diagram.
    let unclaimed = lines.iter().rposition(|line| answer(line).is_some()).map_or(0, |at| at + 1);
    let lines = &lines[unclaimed..];
    lines.iter().find(is_heading).or(lines.last()).map_or(next, |line| scan::offset(text, line))
}

/// Who a line says is to move.
fn named_side(line: &str) -> Option<Colour> {
    const WORDS: [&[&str]; 2] = [
        &[
            "黑先",
            "黒先",
            "黑棋先",
            "黑方先",
            "黒番",
            "흑선",
            "black to",
            "black first",
            "ход черных",
            "ход чёрных",
        ],
        &["白先", "白棋先", "白方先", "白番", "백선", "white to", "white first", "ход белых"],
    ];
    let line = line.to_lowercase();
    match WORDS.map(|words| words.iter().any(|word| line.contains(word))) {
        [true, false] => Some(Colour::Black),
        [false, true] => Some(Colour::White),
        _ => None,
    }
}

/// The moves of a line such as `Answer: 1. h8 i9`, or of one that has nothing but moves.
fn answer(line: &str) -> Option<Vec<Point>> {
    const WORDS: [&str; 9] =
        ["answer", "solution", "答案", "解答", "正解", "정답", "ответ", "Ответ", "Решение"];
    let labelled = WORDS.iter().find_map(|word| scan::strip(line, word));
    let mut moves = Vec::new();
    for (_, token) in scan::tokens(labelled.unwrap_or(line)).take(ReadLimit::Line.get()) {
        match token {
            Token::Point(point) => moves.push(point),
            Token::Number(number) if [moves.len() + 1, moves.len() / 2 + 1].contains(&number) => {}
            _ => return None,
        }
    }
    // A lone `A1` may number a problem, and `h8/i9` or `h8, i9` may be two answers.
    let has_choice = line.contains(|c| "/,;(".contains(scan::narrow(c)));
    let fewest = if labelled.is_some() { 1 } else { 2 };
    (moves.len() >= fewest && !has_choice).then_some(moves)
}

/// Plays the answer under a diagram whose top row is `top`. The rest becomes its comment, with a
/// warning if it may hold moves in some other notation.
fn read_caption(input: &mut Input, lines: &[&str], top: &str, game: &mut Builder) {
    let counts_from_the_top = scan::number(scan::span(top, scan::is_digit).0) == Some(1);
    let fits = |moves: &Vec<Point>| {
        let is_new = |(at, point): (usize, &Point)| !moves[..at].contains(point);
        moves.iter().all(|&point| game.draft.check(point).is_ok())
            && moves.iter().enumerate().all(is_new)
    };
    let mut answers = lines.iter().filter_map(|&line| Some((line, answer(line)?)));
    // Several lines of moves could be one answer that goes on, or as many answers.
    let only = answers.next().filter(|_| answers.next().is_none());
    let (line, moves) = only.filter(|it| fits(&it.1) && !counts_from_the_top).unwrap_or_default();

    let others: Vec<_> = lines.iter().copied().filter(|&other| other != line).collect();
    game.comment(&others.join("\n"));
    let unread: Vec<_> = others.iter().filter(|line| line.contains(scan::is_digit)).collect();
    if let Some(first) = unread.first() {
        input.warn(
            first,
            ContentError::NotMoves { first_line: excerpt(first), lines: unread.len() },
            LeftOut::Nothing,
        );
    }
    if let Err(cause) = moves.into_iter().try_for_each(|point| game.push(Action::Place(point))) {
        input.warn(line, cause, LeftOut::Branch);
    }
}

fn position(input: &Input, lines: &[&str], width: usize) -> Result<Builder, ReadError> {
    let size = scan::square(width, lines.len()).map_err(|cause| input.fail(lines[0], cause))?;
    let mut game = Builder::new(size);
    let board = game.draft.start_board_mut().expect("nothing has been played");
    for (y, line) in lines.iter().enumerate() {
        let points = row(line).filter(|points| points.len() == width);
        let points = points.ok_or_else(|| input.fail(line, ContentError::unlike("┼┼●○┼", line)))?;
        for (x, stone) in points.into_iter().enumerate() {
            size.point_from_top(x, y).into_iter().for_each(|point| board.set(point, stone));
        }
    }
    Ok(game)
}
