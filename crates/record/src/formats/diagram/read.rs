//! Reading positions that are drawn with characters, as on bulletin boards and in collections of
//! problems.
//!
//! The line just above a board is its title. The text below it, its *caption*, is its answer or its
//! comment. A *heading* such as "Black to play" holds for every board under it.

use gomoku_rules::{Action, Colour, Point};

use super::caption::{named_turn, parse_answer};
use super::grid;
use crate::error::excerpt;
use crate::reading::{Input, RecordBuilder};
use crate::{ContentError, LeftOut, ReadError, Record, scan};

/// Reads the next diagram. `heading_turn` is the colour to move by the latest heading, and is
/// updated if this diagram has a new heading above it.
pub fn read_next(
    input: &mut Input,
    heading_turn: &mut Option<Colour>,
) -> Option<Result<Record, ReadError>> {
    let board_start = grid::find_start(input.rest)?;
    let mut above = prose(input.take(board_start));
    let title = above.pop().unwrap_or_default();
    if let Some(turn) = above.iter().rev().find_map(|line| named_turn(line)) {
        *heading_turn = Some(turn);
    }

    let top_row = scan::lines(input.rest).next()?;
    let width = grid::parse_row(top_row)?.len();
    // A board is square, so it has as many rows as its top row has points.
    let rows: Vec<_> = scan::lines(input.rest).take(width).collect();
    // Any of those lines may be a damaged row, so `input` moves on to just past the last row that
    // is sound.
    let last_row = rows.iter().rfind(|line| grid::parse_row(line).is_some())?;
    input.rest = scan::rest_after(input.rest, last_row);
    let caption = prose(input.take(caption_length(input.rest)));

    let diagram = Diagram { above, title, rows, width, caption };
    Some(diagram.to_record(*heading_turn, input))
}

/// The lines of `text`, without the frames and column names that stand around boards.
fn prose(text: &str) -> Vec<&str> {
    scan::lines(text).filter(|line| !grid::is_margin(line)).collect()
}

/// How much of the `text` under a board is that board's caption, and not the next board's title or
/// heading.
fn caption_length(text: &str) -> usize {
    let Some(next_board) = grid::find_start(text) else {
        return text.len();
    };
    let lines = prose(&text[..next_board]);
    // An answer, and whatever stands above it, is about this board.
    let last_answer = lines.iter().rposition(|line| parse_answer(line).is_some());
    let unclaimed = &lines[last_answer.map_or(0, |index| index + 1)..];

    let is_heading = |line: &str| {
        let follows_blank_line =
            text[..scan::offset(text, line)].trim_end_matches(' ').ends_with("\n\n");
        follows_blank_line && named_turn(line).is_some()
    };
    let next_heading = unclaimed.iter().find(|line| is_heading(line));
    let next_title = unclaimed.last();
    next_heading.or(next_title).map_or(next_board, |line| scan::offset(text, line))
}

/// The lines of one diagram.
struct Diagram<'a> {
    /// The lines above the title.
    above: Vec<&'a str>,
    title: &'a str,
    /// The rows from the top. There is at least one.
    rows: Vec<&'a str>,
    /// The number of points in the top row.
    width: usize,
    caption: Vec<&'a str>,
}

impl<'a> Diagram<'a> {
    fn to_record(
        &self,
        heading_turn: Option<Colour>,
        input: &mut Input,
    ) -> Result<Record, ReadError> {
        let board = grid::parse_board(input, &self.rows, self.width)?;
        let mut builder = RecordBuilder::new(board.size());
        if let Some(start) = builder.game.start_board_mut() {
            *start = board;
        }
        let own_turn = named_turn(self.title)
            .or_else(|| self.caption.iter().find_map(|line| named_turn(line)));
        match own_turn.or(heading_turn) {
            Some(colour) => builder.game.set_first_turn(colour),
            None => builder.guess_first_turn(input, self.rows[0]),
        }
        builder.add_comment(&self.above.join("\n"));
        self.read_caption(&mut builder, input);
        Ok(Record { title: scan::clean_field(self.title), ..builder.finish(None) })
    }

    /// Plays the answer. The rest of the caption becomes the comment, with a warning if it may hold
    /// moves in some other notation.
    fn read_caption(&self, builder: &mut RecordBuilder, input: &mut Input) {
        // Without a certain answer both are empty, and the whole caption becomes the comment.
        let (answer_line, moves) = self.certain_answer(builder).unwrap_or_default();
        let comment: Vec<_> =
            self.caption.iter().copied().filter(|&line| line != answer_line).collect();
        builder.add_comment(&comment.join("\n"));

        let with_digits: Vec<_> =
            comment.iter().filter(|line| line.contains(scan::is_digit)).collect();
        if let Some(first) = with_digits.first() {
            let cause =
                ContentError::NotMoves { first_line: excerpt(first), lines: with_digits.len() };
            input.warn(first, cause, LeftOut::Nothing);
        }
        for point in moves {
            if let Err(cause) = builder.push(Action::Place(point)) {
                input.warn(answer_line, cause, LeftOut::Branch);
                break;
            }
        }
    }

    /// The line of the caption that is the answer, with its moves, if there can be no doubt about
    /// them.
    fn certain_answer(&self, builder: &RecordBuilder) -> Option<(&'a str, Vec<Point>)> {
        let mut answers = self.caption.iter().filter_map(|&line| Some((line, parse_answer(line)?)));
        let (line, moves) = answers.next()?;
        // Several lines of moves could be one answer that goes on, or as many answers.
        let is_only_answer = answers.next().is_none();
        // A board whose rows count from the top names its points in another way than we do.
        let (top_number, _) = scan::split_while(self.rows[0], scan::is_digit);
        let counts_from_bottom = scan::number(top_number) != Some(1);
        let are_free = moves.iter().all(|&point| builder.game.check(point).is_ok());
        let are_distinct =
            moves.iter().enumerate().all(|(index, point)| !moves[..index].contains(point));
        (is_only_answer && counts_from_bottom && are_free && are_distinct).then_some((line, moves))
    }
}
